"""Signs that a question speaks of something other than what the rates do, though in their words."""

from collections.abc import Iterator
from itertools import pairwise, permutations, takewhile

from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_verb,
    keys,
    listed,
    listed_words,
    stray_doubts,
)
from symbayes.read.english.mentions import periods_in
from symbayes.read.english.outline import is_instruction
from symbayes.read.english.trees.marks import akin, echoes, kinship
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import is_a_person


def mismatches(tree: Tree, told: list[Phrase]) -> Iterator[Doubt]:
    """`told` holds the story and the questions."""
    asked = sum(told, ())
    yield from _lost_governors(tree, asked)
    yield from _middles(tree, asked)
    yield from _changes(tree, asked)
    yield from _other_period(tree, told)
    yield from _other_phase(tree, asked)
    yield from _other_bounds(tree, asked)
    yield from _other_doers(tree, asked)
    yield from _lost_degree(tree, asked)
    yield from _other_side(tree, asked)


def is_bound(word: Word) -> bool:
    return word.key[:1] in (">", "≥")


def _lost_governors(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """To intend to vote, or to have a parent who votes, is not to vote."""
    core = tree.names.core
    for rate in tree.rates:
        said = rate.said
        end = max((at + 1 for at, word in enumerate(said) if word in core and akin(word, asked)), default=0)
        for word, after in pairwise(said[:end]):
            is_limited = after.tag == "THAN" or (word in core and is_bound(word))
            if (is_limited and not akin(word, asked)) or (_governs(word, after, core) and not akin(word, asked)):
                yield doubt((word,), "the rates speak of {}, and the question does not")
        is_either = has(said[: said.index(rate.figure.amount)], "OR") and not set(said).isdisjoint(tree.names.evidence)
        if is_either and not has(asked, "OR"):
            yield doubt(rate.figure.words, "{} names two things, and only one comes up again")


def _governs(word: Word, after: Word, core: Phrase) -> bool:
    if word.tag == "PROB":
        return False
    is_wish = listed(word, "content.attitudes") or listed(word, "rules.tables.wishing") or word.word == "used"
    if is_wish:
        return after.tag in ("TO", "FOR")
    return word in core and word.heavy and not is_verb(word) and after.tag in ("FOR", "WHO")


def _middles(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """ "For" is not the complement of "against" where some are undecided."""
    core, cases = tree.names.core, sum(tree.names.cases, ())
    pairs = (pair for piece in tree.outline.pieces for pair in pairwise((piece.words[0], *piece.words)))
    text = (word for before, word in pairs if not is_verb(word) and (before.word, word.word) != ("the", "middle"))
    middles = [word for word in text if word.text in listed_words("senses.middles") and not akin(word, cases)]
    for word in asked + tree.said if middles else ():
        if word.key and not echoes(word, core) and any(kinship(word, own)[1] and own.key != word.key for own in core):
            yield doubt((word,), "{} may not be the exact opposite, since there is also {}", middles[0].text)


def _changes(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    for aside in tree.asides:
        changes = (listed(word, "classes.lists.changes") for word in heavy(aside.words))
        if has(aside.words, "RATE", "PROB") and any(changes) and not is_instruction(aside.words):
            yield doubt(aside.words, "{} may change the numbers")
    stated = sum((figure.words + figure.remarks for figure in tree.figures), ())
    past = _dated(stated, "last") + [word for word in stated if has([word], "ago", "until", "formerly")]
    past += [word for link, word in pairwise(stated) if link.word == "in" and word.light and word.word.isdigit()]
    if past and (has(asked, "today", "now") or _dated(asked, "this")) and not has(stated, "today", "this"):
        yield doubt(past[:1], "{} dates a number, and the question is about now")
    elif past and has(stated, "today"):
        yield doubt(past[:1], "{} dates one number, and another is about today")


def _dated(words: Phrase, which: str) -> list[Word]:
    return [word for word, unit in pairwise(words) if word.word == which and listed(unit, "classes.lists.units")]


def _other_period(tree: Tree, told: list[Phrase]) -> Iterator[Doubt]:
    """To fail within a year is not to fail within a month."""
    stated = periods_in(tree.said)
    asked = tuple(word for words in told if has(words, "within", "per") for word in periods_in(words))
    if stated and asked and keys(stated).isdisjoint(keys(asked)):
        yield doubt(asked[:1], "the rates are for another period than a {}")


def _other_phase(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """To set off late is not to arrive late."""
    for ours, theirs in permutations(("content.starting", "content.finishing")):
        if any(listed(word, ours) for word in tree.said) and not any(listed(word, theirs) for word in tree.vocabulary):
            yield from stray_doubts([word for word in asked if listed(word, theirs)])


def _other_bounds(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """ "Over 65" is not "the older group" where that is 40 and over."""
    stated = keys(filter(is_bound, tree.setting))
    yield from stray_doubts(
        [word for word in asked if stated and is_bound(word) and word.key not in keys(tree.vocabulary)]
    )


def _other_doers(tree: Tree, told: Phrase) -> Iterator[Doubt]:
    """What "her rival wins" is not what "Ann wins"."""
    openings = [(rate, rate.figure.words[0]) for rate in tree.rates if rate.figure.before]
    named = [
        word for rate, word in openings if word.text.istitle() and word not in rate.named and echoes(word, tree.setting)
    ]
    for rate, word in openings:
        kin = () if has(rate.figure.before, "PROB") and not has(rate.figure.before, "HAS") else rate.figure.before[1:2]
        if has([word], "his", "her") and any(is_a_person(noun) and not akin(noun, told + tree.setting) for noun in kin):
            yield doubt(rate.figure.words, "{} is about someone else")
    for rate, word in openings if named else ():
        if has([word], "his", "her") and any(listed(noun, "content.rivals") for noun in rate.figure.before[1:2]):
            yield doubt(rate.figure.words, "{} is about someone else")


def _lost_degree(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """To be late by more than an hour is not just to be late."""
    for link, word in pairwise(tree.said):
        if link.word == "by" and (is_bound(word) or has([word], "more", "over")) and not akin(word, asked):
            yield doubt((link, word), "the rates speak of {}, and the question does not")


def _other_side(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """ "Over budget" is not "within budget", though "budget" is all that names the evidence."""
    for ours, theirs in permutations(("senses.inside", "senses.outside")):
        limits = tuple(noun for _, noun in _limits(tree.said, ours) if noun in tree.names.core)
        for link, noun in _limits(asked, theirs):
            if not akin(link, tree.said) and not has(tree.said, link.word) and akin(noun, limits):
                yield doubt((link, noun), "{} is not quite what the facts speak of")


def _limits(words: Phrase, side: str) -> Iterator[tuple[Word, Word]]:
    """Each word for that side, with each word of the noun after it."""
    for at, link in enumerate(words):
        after = words[at + 1 + has(words[at + 1 :][:1], "the") :]
        yield from ((link, noun) for noun in takewhile(lambda word: bool(word.key), after) if listed(link, side))
