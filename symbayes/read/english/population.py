"""The words for everything that a problem counts, where its priors do not say."""

from collections import Counter

from symbayes.read.english.hypotheses import Proposal
from symbayes.read.english.lexicon import Phrase, Word, alike, has, heavy, is_plural, is_polar, is_verb, keys, repeats
from symbayes.read.english.outline import Outline
from symbayes.read.english.syntax import has_verb


def common_nouns(outline: Outline, proposal: Proposal) -> Phrase:
    """The noun that the conditions share, as "flights" in "domestic flights" and "foreign flights"; or else the
    noun for the one that is picked, as "a child" from boys and girls."""
    names = [case.subject + case.event for case in proposal.cases]
    conditions = [s.options[0].given for s in outline.statements if s.options and s not in proposal.priors]
    nouns = [word for words in conditions for word in words if is_plural(word) and not is_polar(word)]
    uses = Counter(word.key for word in nouns)
    shared = tuple(word for word in nouns if uses[word.key] > 1 and not _tells_apart(word, names))
    return shared or (_picked(outline, names) if len(names) > 1 else ())


def _tells_apart(word: Word, names: list[Phrase]) -> bool:
    named = sum(repeats(word, name) for name in names)
    return any(alike(word, name) for name in names) and (named < len(names) or len(names) == 1)


def _picked(outline: Outline, names: list[Phrase]) -> Phrase:
    stated = [word for statement in outline.statements for word in statement.clause.words]
    late = outline.story
    asked = [words for ask in outline.asks for parts in ask.options[:1] for words in (parts.given, parts.subject)]
    objects = [words[-2:] for words in late]
    for words in (*late, *asked, *objects):
        modified = len(words) == 3 and words[1].heavy and alike(words[1], stated) and not has_verb(words[2:])
        words = words[:1] + words[2:] if modified else words  # "a split fruit"
        noun = words[1:2] if has(words[:1], "A") else ()
        is_new = bool(heavy(noun)) and not alike(noun[0], stated) and not is_polar(noun[0])
        if is_new and noun[0].text.islower() and _is_head(words) and all(_is_a_kind(name, stated) for name in names):
            return noun
    return ()


def _is_head(words: Phrase) -> bool:
    """Whether the second word ends its noun phrase."""
    return words[2:3] == () or words[2].tag != "W" or has(words[3:4], "RANDOM")


def _is_a_kind(name: Phrase, stated: list[Word]) -> bool:
    """Whether the case is named by a noun for things that can be counted."""
    return any(is_plural(word) and not is_verb(word) and word.key in keys(name) for word in stated)
