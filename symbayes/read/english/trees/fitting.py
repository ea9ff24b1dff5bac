"""Reads every number against one guess at the cases. It fits only if each is used, and each case has one rate."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.judgements import correctness, jargon
from symbayes.read.english.lexicon import has, heavy, is_plural, keys, listed
from symbayes.read.english.outline import Outline
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.evidence import sign_rates, with_evidence
from symbayes.read.english.trees.factors import compares_rates, factor_rate, set_against
from symbayes.read.english.trees.figures import Figure, UnfitError, unnumbered
from symbayes.read.english.trees.marks import Names, echoes, marks, names_evidence
from symbayes.read.english.trees.naming import as_named, with_ordinary_case, with_other_case
from symbayes.read.english.trees.pointers import with_cases
from symbayes.read.english.trees.priors import is_even_share, repeats_the_prior, shares_of
from symbayes.read.english.trees.rates import Rate, rate_of
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.verdicts import (
    are_verdicts,
    as_verdicts,
    has_one_deed,
    one_verdict,
    verbs_of_verdict,
    with_verdicts,
)


def fitted(branching: Branching, figures: Sequence[Figure], outline: Outline) -> Iterator[Tree]:
    """With the evidence as a verdict on the cases, and as an event of its own, wherever the numbers fit."""
    pairs = (pair for piece in outline.pieces for pair in pairwise(piece.words))
    listed = tuple(noun for number, noun in pairs if (number.tag, number.key) == ("N", f"#{len(branching.names)}"))
    compared = sum((figure.words for figure in figures if figure.kind == "factor" and not branching.priors), ())
    branching = with_other_case(replace(branching, listed=listed, compared=compared), outline.pieces)
    others = [figure for figure in figures if figure not in branching.used and figure.kind == "share"]
    branching = replace(branching, reporting=verbs_of_verdict(others, branching.named))
    try:
        rates, names = _named_rates(branching, figures, outline)
    except UnfitError:
        return
    firm = [rate for rate in rates if rate.is_firm]
    is_judged = are_verdicts(firm, names, branching, _is_about_being_right(outline))
    ways = [_with_verdicts] * is_judged + [_with_event] * (not is_judged or has_one_deed(firm))
    for way in ways:
        with suppress(UnfitError):
            signed, named = way([replace(rate) for rate in rates], branching, names)
            named = with_ordinary_case(named, outline) if branching.is_lone else named
            for rate in (rate for rate in signed if rate.figure.kind == "factor"):
                set_against(rate, named, branching)
            others = [figure for figure in figures if not (branching.priors and compares_rates(figure))]
            shares = shares_of(branching, named, others, unnumbered(outline, figures), outline)
            tree = Tree(outline, branching, named, shares, _without_complements(signed))
            _check_shape(tree)
            yield tree


def _is_about_being_right(outline: Outline) -> bool:
    story = (piece.words for piece in outline.pieces if piece.words[0].start > outline.story_start)
    return correctness(sum(story, outline.asks[-1].words)) is not None


def _named_rates(branching: Branching, figures: Sequence[Figure], outline: Outline) -> tuple[list[Rate], Names]:
    rates = _rates(branching, figures)
    firm = [rate for rate in rates if rate.is_firm]
    if not firm:
        raise UnfitError((), "there are no rates")
    text = sum(outline.phrases, ())
    return rates, as_named(with_cases(rates, branching, outline.pieces), firm, branching, text)


def _with_verdicts(rates: list[Rate], branching: Branching, names: Names) -> tuple[list[Rate], Names]:
    names = with_verdicts([rate for rate in rates if rate.is_firm], names)
    names = replace(names, reporting=names.reporting + branching.reporting)
    return as_verdicts(rates, names), names


def _with_event(rates: list[Rate], branching: Branching, names: Names) -> tuple[list[Rate], Names]:
    firm = [rate for rate in rates if rate.is_firm]
    if judged := one_verdict(firm, names, branching):
        return firm, judged
    names = with_evidence(rates, branching, names)
    rates = [rate for rate in rates if rate.is_firm or _is_needed(rate, firm, names)]
    sign_rates(rates, names)
    return rates, names


def _rates(branching: Branching, figures: Sequence[Figure]) -> list[Rate]:
    rates: list[Rate] = []
    for figure in figures:
        if figure in branching.used or is_even_share(figure, branching) or repeats_the_prior(figure, branching):
            continue
        if rates and _is_how_often_wrong(figure, rates[-1], branching):
            continue
        if figure.kind == "share":
            rates.append(rate_of(figure, branching))
        elif branching.priors and compares_rates(figure):
            rates.append(factor_rate(figure, branching))
        elif figure.kind == "soft":
            with suppress(UnfitError):  # "all" and "never" need not state a rate
                rates.append(rate_of(figure, branching))
        elif figure.kind != "factor" and not _is_idle(figure, branching, figures):
            raise UnfitError(figure.words, "{} is not used")
    return rates


def _is_how_often_wrong(figure: Figure, last: Rate, branching: Branching) -> bool:
    """ "... and names the other colour 25% of the time", after being right 75% of the time."""
    is_the_rest = figure.piece is last.figure.piece and figure.value == 1 - (last.figure.value or 0)
    is_of_both = last.case is None and correctness(last.said) is True
    is_wrong = has(figure.before, "other") or correctness(figure.words) is False
    return is_the_rest and is_of_both and is_wrong and not marks(figure.words, branching.named)


def _is_idle(figure: Figure, branching: Branching, figures: Sequence[Figure]) -> bool:
    """A count of all the members or all the cases; or "the remaining pies" in a sentence with no number."""
    if figure.kind == "rest":
        return all(other.piece is not figure.piece for other in figures if other is not figure)
    return figure.value in (sum(prior.value or 0 for prior in branching.priors), len(branching.names))


def _is_needed(soft: Rate, firm: list[Rate], names: Names) -> bool:
    """Whether "all", "never" or a plain sentence gives the rate of a case that has none."""
    is_elided = not keys(soft.said) and soft.figure.piece is firm[-1].figure.piece
    return (is_elided or names_evidence(soft.said, names)) and soft.case not in (None, *(rate.case for rate in firm))


def _without_complements(rates: list[Rate]) -> list[Rate]:
    """ "... and misses 10%" only repeats "finds 90%"."""
    kept: list[Rate] = []
    for rate in rates:
        is_restated = any(
            (rate.case, rate.value, rate.figure.piece) == (other.case, other.value, other.figure.piece)
            for other in kept
        )
        if not (
            kept and (_complements(rate, kept[-1]) or _glosses(rate, kept[-1]) or (is_restated and _restates(rate)))
        ):
            kept.append(rate)
    return kept


def _restates(rate: Rate) -> bool:
    """ "That is, ..." and "... and is wrong 10% of the time" say again what their sentence has said."""
    return rate.case is not None and (has(rate.figure.piece.words, "RESTATED") or correctness(rate.said) is not None)


def _glosses(rate: Rate, last: Rate) -> bool:
    """The same number again, straight after a term such as "sensitivity", says what that term means."""
    is_a_term = jargon(last.said) or any(listed(word, "content.report.accurate") for word in last.said)
    is_next = rate.figure.piece.sentence - last.figure.piece.sentence in (0, 1) and rate.figure is not last.figure
    is_alike = rate.case == last.case or (rate.case is None and has(rate.figure.words, "such"))
    return bool(is_a_term) and is_next and is_alike and rate.value == last.value and not has(rate.said, "BOUND")


def _complements(rate: Rate, last: Rate) -> bool:
    is_beside = rate.figure.piece is last.figure.piece and rate.figure is not last.figure
    is_same_case = last.case is not None and rate.case in (None, last.case)
    return is_beside and is_same_case and rate.holds != last.holds and rate.value == last.value


def _check_shape(tree: Tree) -> None:
    """Of the shares, the rate for each case and the overall rate, exactly one may be missing."""
    cases, last = [rate.case for rate in tree.rates], tree.rates[-1].figure.words
    if len(set(cases)) < len(cases):
        raise UnfitError(last, "{} gives a second value to one probability")
    are_factors = all(rate.versus is not None for rate in tree.rates)  # their common scale cancels in Bayes' rule
    if len(cases) + bool(tree.shares.values) + are_factors != len(tree.names.cases) + 1:
        raise UnfitError(last, "{} leaves a case without a rate")
    for rate in tree.rates:
        if rate.case is None and not _is_overall(rate, tree):
            raise UnfitError(rate.figure.words, "{} is taken for the overall rate")
        is_too_large = rate.versus is None and (rate.figure.value or 0) > 1
        if is_too_large or (rate.case is not None and has(rate.figure.before, "overall")):
            raise UnfitError(rate.figure.words, "{} is no rate for one case")


def _is_overall(rate: Rate, tree: Tree) -> bool:
    """It says so, or comes first, or has a sentence to itself; and it has no word that could name a case."""
    words, others = rate.figure.words, [other.figure for other in tree.rates if other is not rate]
    shared = sum((other.words for other in others), tree.branching.population)
    is_first = rate is tree.rates[0]
    own = [word for word in heavy(rate.condition) if not (listed(word, "speech.lists.occasions") or _is_a_while(rate))]
    has_own_words = not is_first and not all(echoes(word, shared) for word in own)
    if has_own_words or rate.figure.size > 1 or has(words, "IF") or has(rate.condition, "NOT", "ELSE"):
        return False
    if _is_pointed_at(rate.figure) or any(_have_like_subjects(rate.figure, other) for other in others):
        return False
    is_apart = all(other.piece is not rate.figure.piece for other in others)
    is_meant = is_first or is_apart or has(words, "overall", "all", "any", "total")
    is_elided = has(rate.figure.after[:2], "all") and not keys(rate.said)  # "and 31% of all graduates do"
    return is_meant and (is_elided or names_evidence(rate.said, tree.names))


def _is_pointed_at(figure: Figure) -> bool:
    """ "... and these sell 80% of the time" is of those just counted, wherever the sentence was cut."""
    lead = tuple(word for word in figure.piece.words if word.start < figure.amount.start)[-3:]
    return any(has([these], "these") and not is_plural(word) for these, word in pairwise(lead))


def _have_like_subjects(figure: Figure, other: Figure) -> bool:
    """In "his aunt burns 5%, his uncle 9%" neither is everyone."""
    openings = {one.words[0].word for one in (figure, other)}
    return figure.piece is other.piece and len(openings) == 1 and has(figure.words[:1], "his", "her", "my", "your")


def _is_a_while(rate: Rate) -> bool:
    """As "over a long period" is."""
    return has(rate.condition[:1], "over") and has(rate.condition[:4], "period", "run")
