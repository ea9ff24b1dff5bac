"""Signs that a problem only looks like a tree. They count against any reading of it, however it was found."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from symbayes.read.english.concepts import is_denying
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
from symbayes.read.english.syntax import subject_and_predicate
from symbayes.read.english.trees.audit import in_predicate
from symbayes.read.english.trees.marks import akin, echoes, kinship, marks
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import is_a_person, other_units


def cautions(tree: Tree) -> Iterator[Doubt]:
    told = [*(piece.words for piece in tree.story), *(ask.words for ask in tree.outline.asks)]
    asked = sum(told, ())
    yield from other_units(tree, told)
    yield from _narrower_cases(tree)
    yield from _other_outcomes(tree)
    yield from _overlap(tree)
    yield from _lost_governors(tree, asked)
    yield from _middles(tree, asked)
    yield from _changes(tree, asked)
    yield from _other_period(tree, told)
    yield from _other_phase(tree, asked)
    yield from _other_bounds(tree, asked)
    yield from _overall_among_cases(tree)
    yield from _other_doers(tree)


def _is_bound(word: Word) -> bool:
    return word.key[:1] in (">", "≥")


def _narrower_cases(tree: Tree) -> Iterator[Doubt]:
    """ "Of the men over sixty" and "of the men who drive" are not of all the men."""
    known = tree.setting + tuple(word for prior in tree.branching.priors for word in prior.remarks)
    told = sum((aside.words for aside in tree.asides), ())
    for rate in tree.rates if tree.branching.priors else ():
        for span in (span for span in rate.spans if has(span[:1], "OF") and set(span) & set(rate.named)):
            tail = _qualifier(span[max(span.index(word) for word in rate.named if word in span) + 1 :])
            own = [word for word in heavy(tail) if not akin(word, known)]
            is_setting = has(tail[:1], "PREP") and (has(tail[1:2], "A") or all(akin(word, told) for word in own))
            if own and not is_setting:
                yield doubt(own, "{} may narrow the case that the rate is for")


def _qualifier(words: Phrase) -> Phrase:
    """From the first relative clause, preposition or bound on."""
    openings = ("WHO", "THAT", "WITH", "PREP", "along", "near")
    return next((words[at:] for at, word in enumerate(words) if has([word], *openings) or _is_bound(word)), ())


def _other_outcomes(tree: Tree) -> Iterator[Doubt]:
    """A rate with a verb of its own, and none of the first rate's words, is not a rate of the same thing."""
    for rate in tree.rates if tree.names.sought is None else ():
        verb = rate.figure.before[-1:]
        is_its_own = any(word in verb and word.word.endswith("s") for word in in_predicate(rate, tree))
        known = tree.names.evidence + tree.setting
        verbs = [word for word in rate.said if is_verb(word) and not (akin(word, known) or is_denying(word))]
        is_denied = has(rate.said, "NOT") or any(is_denying(word) for other in tree.rates for word in other.said)
        is_its_own = is_its_own or (
            rate.is_firm and is_denied and any(not listed(w, "content.light_words") for w in verbs)
        )
        if is_its_own and not marks(rate.said, tree.names):
            yield doubt(rate.figure.words, "it is not clear what {} is the probability of")


def _overlap(tree: Tree) -> Iterator[Doubt]:
    """Shares that add up to 1 may still be of events that can happen together."""
    priors, names = tree.branching.priors, tree.branching.names
    for words in (*(aside.words for aside in tree.asides), *(prior.remarks for prior in priors)) if priors[1:] else ():
        if has(words, "both") and has(words, "some", "many", "may", "can", "few"):
            yield doubt(words, "{} says that the cases overlap")
    is_pair = len(priors) == len(names) == 2 and not akin(names[0][0], names[1])
    if is_pair and all(_is_the_subject(name[0], prior.before) for name, prior in zip(names, priors, strict=True)):
        yield doubt(priors[0].words, "{} and the next number may overlap")


def _is_the_subject(name: Word, clause: Phrase) -> bool:
    """As "prices" is in "the chance that prices rise is"; wages may rise too, where two people cannot both win."""
    subject, predicate = subject_and_predicate(tuple(w for w in clause[:-1] if w.tag not in ("PROB", "THAT", "THE")))
    return (
        has(clause, "THAT") and name in subject and name.tag == "W" and name.text.islower() and bool(heavy(predicate))
    )


def _lost_governors(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    """To intend to vote, or to have a parent who votes, is not to vote."""
    core = tree.names.core
    for rate in tree.rates:
        said = rate.said
        end = max((at + 1 for at, word in enumerate(said) if word in core and akin(word, asked)), default=0)
        for word, after in pairwise(said[:end]):
            is_bound = after.tag == "THAN" or (word in core and _is_bound(word))
            if (is_bound and not akin(word, asked)) or (_governs(word, after, core) and not akin(word, asked)):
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
    text = (word for piece in tree.outline.pieces for word in piece.words if not is_verb(word))
    middles = [word for word in text if word.text in listed_words("senses.middles") and not akin(word, cases)]
    for word in asked + tree.said if middles else ():
        if word.key and not echoes(word, core) and any(kinship(word, own)[1] and own.key != word.key for own in core):
            yield doubt((word,), "{} may not be the exact opposite, since there is also {}", middles[0].text)


def _changes(tree: Tree, asked: Phrase) -> Iterator[Doubt]:
    for aside in tree.asides:
        changes = (listed(word, "classes.lists.changes") for word in heavy(aside.words))
        if has(aside.words, "RATE", "PROB") and any(changes):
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
    stated = keys(filter(_is_bound, tree.setting))
    yield from stray_doubts(
        [word for word in asked if stated and _is_bound(word) and word.key not in keys(tree.vocabulary)]
    )


def _overall_among_cases(tree: Tree) -> Iterator[Doubt]:
    """A rate that seems to be for all the cases, beside words that name one, has probably lost its own."""
    for rate in (rate for rate in tree.rates if rate.case is None):
        piece, place = rate.figure.piece, tree.outline.pieces.index(rate.figure.piece)
        lead = tree.outline.pieces[max(place - 1, 0)]
        words = piece.words + (lead.words if lead in tree.asides and not piece.words[0].text.istitle() else ())
        others = [other.figure for other in tree.rates if other is not rate and other.figure.piece is piece]
        is_beside = (bool(others) and tree.names.sought is not None) or (
            words != piece.words and any(m.case is not None for m in marks(words, tree.names))
        )
        if is_beside and not has(rate.figure.words, "overall", "all", "any", "total"):
            yield doubt(rate.figure.words, "{} is taken for the overall rate")


def _other_doers(tree: Tree) -> Iterator[Doubt]:
    """What "her rival wins" is not what "Ann wins"."""
    openings = [(rate, rate.figure.words[0]) for rate in tree.rates if rate.figure.before]
    named = [
        word for rate, word in openings if word.text.istitle() and word not in rate.named and echoes(word, tree.setting)
    ]
    told = sum((*(aside.words for aside in tree.story), *(ask.words for ask in tree.outline.asks)), ())
    for rate, word in openings:
        kin = () if has(rate.figure.before, "PROB") and not has(rate.figure.before, "HAS") else rate.figure.before[1:2]
        if has([word], "his", "her") and any(is_a_person(noun) and not akin(noun, told + tree.setting) for noun in kin):
            yield doubt(rate.figure.words, "{} is about someone else")
    for rate, word in openings if named else ():
        if has([word], "his", "her") and any(listed(noun, "content.rivals") for noun in rate.figure.before[1:2]):
            yield doubt(rate.figure.words, "{} is about someone else")
