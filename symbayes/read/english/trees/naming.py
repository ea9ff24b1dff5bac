"""The other names of a case that has a share to itself, and of its complement."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from symbayes.read.english.lexicon import Phrase, has, heavy, is_polar, is_verb, keys, listed
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.outline import Aside, Outline
from symbayes.read.english.syntax import first_index, has_verb, subject_and_predicate
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.marks import Names, akin, echoes
from symbayes.read.english.trees.rates import Rate


def with_other_case(branching: Branching, pieces: Sequence[Aside]) -> Branching:
    """With a name for the second case, where the text sets two side by side as the only choices."""
    first = branching.names[0]
    if branching.is_lone and (other := _set_against(first, pieces)):
        return replace(branching, names=(first, other))
    last = max(at for at, piece in enumerate(pieces) if has(piece.words, "Q", "N") or not at)
    for words in (piece.words for piece in pieces[: last + 1] if branching.is_lone):
        for at in (at for at, word in enumerate(words) if word.tag in ("AND", "OR") and _joins_two(words, at)):
            is_offered = words[at].tag == "OR" and has(words[:at][-3:], "either", "AS")
            sides = [_side(words[:at][::-1], is_offered), _side(words[at + 1 :], is_offered)]
            own = [tuple(word for word in side if word.key not in keys(other)) for side, other in (sides, sides[::-1])]
            own[1] = own[1][:1] if any(akin(noun, branching.phrases[0]) for noun in own[1][1:]) else own[1]
            others = [side for side in own if not any(echoes(word, first) for word in side)]
            if all(own) and len(others) == 1 and not has(others[0], "N"):
                return replace(branching, names=(first, others[0][:2]))
    return branching


def _set_against(first: Phrase, pieces: Sequence[Aside]) -> Phrase:
    """ "Dug rather than drilled"; "all other calls come by post"; "otherwise she walks"."""
    for words in (piece.words for piece in pieces):
        at = first_index(words, "RATHER_THAN")
        if at and any(echoes(word, first) for word in words[:at]):
            return _side(words[at + 1 :])
        subject, predicate = subject_and_predicate(words)
        if has(words[:1], "otherwise") and len(heavy(words)) == 1 and not has(words, "Q", "NOT", "OR"):
            return heavy(words)
        if has(subject[:1], "all") and has(subject[1:3], "other") and not has(words, "Q", "NOT", "OR"):
            return heavy(predicate) if len(heavy(predicate)) == 1 else ()
    return ()


def _joins_two(words: Phrase, at: int) -> bool:
    """Whether the conjunction joins the only two items of a list that is complete."""
    before, after = words[:at], words[at + 1 :]
    if has(words, "including", "such", "ELSE", "many", "several", "some", "NOT"):
        return False
    if has(before, "either", "whether") or "#2" in keys(before):
        return True
    is_longer = has(before[-5:], ",") or has(after, "AND", "OR")
    return not is_longer and not has_verb(after[:1]) and (words[at].tag == "OR" or not has(words, "Q"))


def _side(words: Phrase, is_offered: bool = False) -> Phrase:
    """The first few words of content, past any that only lead up to them. After "either" even a light verb counts."""
    start = next((at for at, word in enumerate(words[:4]) if word.key), len(words))
    run = tuple(takewhile(lambda word: bool(word.key), words[start : start + 3]))
    return heavy(run) or tuple(word for word in run[:1] if is_offered or not is_verb(word))


def as_named(names: Names, rates: list[Rate], branching: Branching, text: Phrase) -> Names:
    """A lone case is known by the words with which its rates tell it, and by the text's other words for those."""
    if not branching.is_lone:
        return names
    name, phrase = _as_in_rates(names, rates), branching.phrases[0]
    verb = tuple(word for word in phrase if is_verb(word) and word.start < name[0].start)[-1:]
    doers = tuple(w for w in text if w.word.endswith(("er", "ers")) and not w.negative and echoes(w, verb))
    name += doers[:1]  # "a user", of someone who uses something
    return replace(names, cases=(name + _as_an_ailment(name, phrase, text), names.cases[1]))


def _as_in_rates(names: Names, rates: list[Rate]) -> Phrase:
    """Without the words that the other case has too: "latex paint", against "semigloss", is told by "latex"."""
    named = sum((rate.named for rate in rates), ())
    name = tuple(word for word in names.cases[0] if akin(word, named)) or names.cases[0]
    others = sum((rate.condition for rate in rates if rate.case == 1 and not has(rate.condition, "NOT")), ())
    name = tuple(word for word in name if not echoes(word, others)) or name
    if others and names.cases[1]:
        return tuple(word for word in name if not any(word.start == other.end + 1 for other in name))
    return name


def _as_an_ailment(name: Phrase, phrase: Phrase, text: Phrase) -> Phrase:
    """What people have is also "the disease", and the disease is also what they are tested for."""
    if any(listed(word, "content.ailments") for word in name):
        triples = zip(text, text[1:], text[2:], strict=False)
        sought = [word for test, link, word in triples if link.word == "for" and listed(test, "content.looking")]
        return tuple(word for word in heavy(sought[:1]) if not (is_polar(word) or is_verb(word)))
    if not has(phrase, "HAS", "WITH", "present", "prevalence") or any(map(is_polar, name)):
        return ()
    general = [noun for the, noun in pairwise(text) if has([the], "the", "this") and listed(noun, "content.ailments")]
    return tuple(replace(noun, light=False) for noun in general[:1])


def with_ordinary_case(names: Names, outline: Outline) -> Names:
    """What a test does not look for is "sound", "harmless" or "fine", whether or not the rates say so."""
    told = sum((*(piece.words for piece in outline.pieces[-2:]), *(ask.words for ask in outline.asks)), ())
    is_special = names.sought == 0 and not any(listed(word, "senses.ordinary") for word in names.cases[0])
    said = (
        word
        for at, word in enumerate(told)
        if (listed(word, "senses.ordinary") or word.word == "free") and not word.word.endswith("s")
        if _is_said_of_one(told[max(at - 2, 0) : at])
    )
    return replace(names, cases=(names.cases[0], names.cases[1] + tuple(said))) if is_special else names


def _is_said_of_one(lead: Phrase) -> bool:
    lead = lead[:-1] if has(lead[-1:], "A", "it", "not") else lead
    return has(lead[-1:], "IS", "AS") or any(is_reporting(word) for word in lead[-1:])
