"""The words of a story that tell how the news came, when, or where. They say nothing of the one it is about."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import is_past, subject_and_predicate
from symbayes.read.english.trees.marks import Mark, akin
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import is_a_person


def narration(words: Phrase, found: list[Mark], tree: Tree) -> set[Word]:
    """`found` are the marks in the words."""
    if not found and _only_mixes(words):
        return {word for word in words if not is_marked(word) or word.word in ("both", "all")}
    told = (*_observing(words, found, tree), *_handlers(words), *_dates(words, tree), *_moves(words, tree))
    return {word for word in told if word.tag == "W" and not (is_marked(word) or is_denying(word))}


def _only_mixes(words: Phrase) -> bool:
    """ "The bags burst and the bulbs get mixed" is why one can be picked at random."""
    subject, _ = subject_and_predicate(words)
    is_of_many = any(map(is_plural, subject)) or has(subject, "both", "all", "output")
    mixes = any(listed(word, "content.mixing") for word in words) or has(words, "JOINTLY")
    return is_of_many and mixes and not has(words, "RANDOM", "ONLY", "one")


def _observing(words: Phrase, found: list[Mark], tree: Tree) -> Iterator[Word]:
    """Whoever finds out, and what they were doing: "you look up from your paper and see that ..."."""
    lead = words[: words.index(found[0].words[0])] if found and found[0].words[0] in words else ()
    verbs = [at for at in range(1, len(lead)) if _finds_out(lead, at)]
    observer = tuple(takewhile(lambda word: not is_verb(word), lead[has(lead[:1], "IF") :]))
    is_an_outsider = has(observer, "you", "we", "i") or any(is_a_person(word) for word in observer)
    stated = sum((figure.words for figure in tree.figures), ())
    is_spoken_of = any(tree.is_member(word) or (word.tag == "PRONOUN" and has(stated, word.word)) for word in observer)
    if not verbs or not is_an_outsider or any(listed(word, "content.marked") for word in observer):
        return
    doings = lead[: verbs[-1] + 1]
    if is_spoken_of or any(listed(word, "content.attitudes") for word in doings[:-1] if word.word != "wants"):
        yield from (word for word in doings[-3:] if is_verb(word) and has(doings[-2:], "TO"))
        return
    for at, word in enumerate(doings):
        near = (*doings[max(at - 3, 0) : at], *takewhile(lambda other: bool(other.key), doings[at + 1 :]))
        if is_verb(word) or not any(map(tree.is_member, near)):
            yield word


def _finds_out(lead: Phrase, at: int) -> bool:
    word, before = lead[at], lead[at - 1]
    passes_on = (before.tag == "TO" and has([word], "say", "report", "know")) or (
        listed(word, "content.telling") and has(lead[at + 1 :][:1], "you", "me", "us")
    )
    is_passive = before.tag == "IS" and is_past(word)
    return passes_on or (word.tag in ("W", "ASK") and listed(word, "content.perceiving") and not is_passive)


def _handlers(words: Phrase) -> Iterator[Word]:
    """Who looks at the one picked, and why: "is checked by the auditor", "is picked for review"."""
    for at, word in enumerate(words):
        after = tuple(other for other in words[at + 1 :] if other.tag != "RANDOM" and other.word != "RANDOM")
        is_examined = is_past(word) and listed(word, "content.examining") and has(after[:1], "by")
        is_picked = is_past(word) and listed(word, "content.picking") and has(after[:1], "for")
        if is_examined or (is_picked and has(words, "RANDOM")):
            noun = after[1 + has(after[1:2], "A", "the") :]
            yield from (one for one in takewhile(lambda other: other.tag == "W", noun) if one.text.islower())


def _dates(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "On Tuesday" is only when it happened, unless the facts tell days apart."""
    stated = tree.setting + sum((rate.figure.words for rate in tree.rates), ())
    if not any(listed(word, "content.dates") or has([word], "night", "daytime") for word in stated):
        for before, word in pairwise(words):
            is_a_day = word.word.endswith("day") and word.text.istitle()
            if listed(word, "content.dates") and not is_plural(word) and (is_a_day or has([before], "this", "that")):
                yield word


def _moves(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "Walks into class late" is "is late", where nobody's walking is in question."""
    for word, after in pairwise(words):
        is_a_step = listed(word, "content.moving") and has([after], "into", "through", "in", "past")
        if is_a_step and not akin(word, tree.vocabulary):
            yield word
