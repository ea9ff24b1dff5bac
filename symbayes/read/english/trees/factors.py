"""A rate that is given only against another case's: "a coastal home is three times as likely to flood"."""

from dataclasses import replace

from symbayes.read.english.clauses import compared
from symbayes.read.english.lexicon import doubt, has, heavy, stray_doubts
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure, UnfitError
from symbayes.read.english.trees.marks import Names, akin, echoes, marks
from symbayes.read.english.trees.rates import Rate, rate_of


def compares_rates(figure: Figure) -> bool:
    """ "Twice as likely to be late" does, and "twice as many" and "twice as likely to be A as B" do not."""
    return figure.kind == "factor" and has(figure.words, "PROB") and not has(figure.words, "less", "fewer")


def factor_rate(figure: Figure, branching: Branching) -> Rate:
    clause = compared(figure.words)
    if has(figure.before[:1], "which", "this", "that"):  # "0.2 in fog, which is four times the chance in sun"
        raise UnfitError(figure.words, "{} does not compare two cases")
    rate = rate_of(replace(figure, words=clause.words), branching)
    rate.rival = clause.versus
    return rate


def set_against(rate: Rate, names: Names, branching: Branching) -> None:
    """Gives the rate the case that it is compared with."""
    found = marks(rate.rival, names)
    if rate.case is None or len({mark.case for mark in found}) > 1 or not all(mark.holds for mark in found):
        raise UnfitError(rate.figure.words, "{} does not compare two cases")
    rate.versus = found[0].case if found else names.other(rate.case)
    if rate.versus in (None, rate.case):
        raise UnfitError(rate.figure.words, "{} does not compare two cases")
    known = rate.figure.words + branching.population + sum(branching.phrases, ())
    named = [word for mark in found for word in mark.words]
    own = [word for word in heavy(rate.rival) if word not in named and not echoes(word, known)]
    is_pointed_at = has(rate.rival, "ELSE") or has(rate.rival[-2:], "NOT", "do", "are", "is", "does")
    is_repeated = any(akin(word, rate.named) for word in rate.rival)
    if own and (found or is_pointed_at or is_repeated):
        rate.doubts += stray_doubts(own)
    elif own or (rate.rival and not (found or is_pointed_at)):
        rate.doubts.append(doubt(own or rate.rival, "{} is taken for the only case left"))
    elif not found and not has(rate.rival, "ELSE") and rate.rival and has(rate.rival, "NOT") == has(rate.named, "NOT"):
        raise UnfitError(rate.figure.words, "{} does not compare two cases")
