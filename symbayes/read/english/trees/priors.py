"""The probability of each case: from its share or count, from a factor, or from words that make them equal."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from symbayes.read.english.lexicon import Phrase, has, is_plural, keys
from symbayes.read.english.outline import Aside, Outline
from symbayes.read.english.syntax import first_index, split_at
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure, UnfitError
from symbayes.read.english.trees.marks import Names, marks
from symbayes.read.english.trees.spans import conditions


@dataclass(frozen=True)
class Shares:
    values: tuple[Fraction, ...] = ()
    """Nothing, if the text leaves them to be worked out."""
    pieces: tuple[Aside, ...] = ()
    """The sentences that gave them without a share or a count."""
    factor: Figure | None = None


def shares_of(
    branching: Branching, names: Names, figures: Sequence[Figure], remarks: Sequence[Aside], outline: Outline
) -> Shares:
    factors = [figure for figure in figures if figure.kind == "factor"]
    if factors and (branching.priors or len(factors) > 1):
        raise UnfitError(factors[0].words, "{} is not used")
    if factors:
        return _by_factor(factors[0], names)
    if not branching.priors:
        even = [figure.piece for figure in figures if is_even_share(figure, branching)]
        return (
            Shares((Fraction(1, len(names.cases)),) * len(names.cases), tuple(even))
            if even
            else _equal(names, [*remarks, *_premises(outline)])
        )
    for figure in branching.priors:
        found = [
            mark for mark in marks(figure.words, names) if mark.case is None and keys(mark.words) & keys(names.core)
        ]
        found = [
            mark for mark in found if not has(figure.words[: figure.words.index(mark.words[0])][-1:], "against", "for")
        ]
        if any(not set(mark.words) <= set(branching.population) for mark in found) and names.sought is None:
            raise UnfitError(figure.words, "{} names two things")
    if branching.is_lone:
        prior = branching.priors[0]
        found = marks(branching.phrases[0], branching.named)
        denials = [
            word for word in branching.phrases[0] if word.tag == "NOT" and not any(word in mark.words for mark in found)
        ]
        denials += [word for word in prior.before[: first_index(prior.before, "COMMA") or 0] if word.tag == "NOT"]
        if len({mark.case for mark in found}) != 1 or denials or has(prior.words, "ALL_BUT") or prior.value is None:
            raise UnfitError(prior.words, "{} does not give one probability")
        return Shares((prior.value, 1 - prior.value) if found[0].case == 0 else (1 - prior.value, prior.value))
    if excepted := [prior for prior in branching.priors if has(prior.words + prior.remarks, "ALL_BUT", "never")]:
        raise UnfitError(excepted[0].words, "{} does not give one probability")
    values = [figure.value for figure in branching.priors] + [None] * (len(names.cases) - len(branching.priors))
    known = sum((value for value in values if value is not None), Fraction(0))
    whole = (branching.total and branching.total.value) or (known if branching.priors[0].kind == "count" else 1)
    rests = values.count(None)
    if rests > 1 and not all(has(figure.words, "EQUALLY") for figure in branching.priors if figure.value is None):
        raise UnfitError(branching.priors[-1].words, "{} does not give one number")
    return Shares(tuple(((whole - known) / rests if value is None else value) / whole for value in values))


def _premises(outline: Outline) -> list[Aside]:
    """What a question takes for granted: "assuming that there are as many men as women, ..."."""
    found = (piece for ask in outline.asks for piece in split_at(ask.words, "IF", "ASK", "COMMA"))
    return [
        Aside(words, -1) for words in found if (has(words, "EQUALLY") or _are_as_many(words)) and not has(words, "PROB")
    ]


def is_even_share(figure: Figure, branching: Branching) -> bool:
    """ "A chance of 1/3 for each of the three ways"."""
    return not branching.priors and has(figure.words, "each") and figure.value == Fraction(1, len(branching.names))


def _by_factor(figure: Figure, names: Names) -> Shares:
    """ "A makes twice as many as B"."""
    words, cases = figure.words, Names(names.cases, names.nested, names.nouns)
    pivot = max((at for at, word in enumerate(words) if word.tag in ("AS", "THAN")), default=0)
    sides = [{mark.case for mark in marks(side, cases) if mark.holds} for side in (words[:pivot], words[pivot:])]
    is_rate = has(words, "PROB") and any(mark.case is None for mark in marks(words, names))
    if (
        sides not in ([{0}, {1}], [{1}, {0}])
        or len(names.cases) != 2
        or not figure.value
        or is_rate
        or has(words, "NOT", "less", "fewer")
    ):
        raise UnfitError(words, "{} does not compare two cases")
    share = figure.value / (1 + figure.value)
    return Shares((share, 1 - share) if sides[0] == {0} else (1 - share, share), (figure.piece,), figure)


def _equal(names: Names, remarks: Sequence[Aside]) -> Shares:
    size = len(names.cases)
    counted = {
        noun.key
        for aside in remarks
        for at, number in enumerate(aside.words)
        if number.key == f"#{size}" and number.tag == "N"
        for noun in [word for word in aside.words[at + 1 : at + 3] if is_plural(word)][:1]
    }
    if any(
        has(aside.words, "N")
        and marks(aside.words, names)
        and len({w.key for w in aside.words if w.tag == "N"} - {f"#{size}"}) > 1
        for aside in remarks
    ):
        return Shares()
    for aside in remarks:
        if _evens(aside.words, names, counted):
            return Shares((Fraction(1, size),) * size, (aside,))
        if _evens(picking := _picking(aside.words), names, counted):  # the rest of it is still part of the story
            return Shares((Fraction(1, size),) * size, (Aside(picking, aside.sentence),))
    return Shares()


def _picking(words: Phrase) -> Phrase:
    """The opening of "she picks a jar at random and draws a sweet, which is red"."""
    at = first_index(words, "RANDOM")
    return words[: at + 1] if at and has(words[at + 1 :][:1], "AND", "COMMA") else ()


def _evens(words: Phrase, names: Names, counted: set[str]) -> bool:
    """Whether the words say that the cases are equally likely, or that one of them is picked at random."""
    found = [
        mark for mark in marks(words, names) if not any(word.key in counted or word.tag == "N" for word in mark.words)
    ]
    cases = {mark.case for mark in found}
    is_counted = any(
        word.quantity and word.key != f"#{len(names.cases)}" and not any(word in m.words for m in found)
        for word in words
    )
    if None in cases or is_counted or (cases and len(cases) != len(names.cases)):
        return False
    if has(words, "EQUALLY") or _are_as_many(words):
        return bool(cases or counted & keys(words)) or (has(words, "both") and len(names.cases) == 2)
    if cases and has(words, "RANDOM") and has(words, "among") and has(words, "them"):
        return not has(words, "NOT")
    nouns = [at for at, word in enumerate(words) if word.key in counted]
    picked = [at for at in nouns if has(words[max(at - 4, 0) : at], "one") or has(words[max(at - 2, 0) : at], "A")]
    return has(words, "RANDOM") and bool(picked) and not has(words, "NOT")


def _are_as_many(words: Phrase) -> bool:
    """ "The numbers of ewes and rams are equal", "is as likely to try the front as the back"."""
    is_equal = has(words, "equal", "same") and has(words, "number", "numbers", "quantity", "size")
    is_as_likely = any(a.tag == "AS" and b.word == "likely" for a, b in pairwise(words)) and has(words, "TO")
    return (is_equal or is_as_likely) and not has(words, "NOT", "Q", "twice", "times", "half")


def repeats_the_prior(figure: Figure, branching: Branching) -> bool:
    """ "... and 35% are not", after "65% are qualified"."""
    if not (branching.is_lone and branching.priors and figure.kind == "share") or has(figure.words, "IF"):
        return False
    prior = branching.priors[0]
    if not keys(figure.words):
        return figure.piece is prior.piece and has(figure.words, "NOT") and figure.value == 1 - (prior.value or 0)
    own, first = ({mark.case for mark in marks(one.words, branching.named)} for one in (figure, prior))
    is_plain = len(own) == 1 and not any(marks(span, branching.named) for span in conditions(figure.words, ()))
    return (
        is_plain
        and figure.value == (prior.value if own == first else 1 - (prior.value or 0))
        and has(figure.words[-2:], *(w.word for m in marks(figure.words, branching.named) for w in m.words))
    )
