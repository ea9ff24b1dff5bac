"""Cases that have no names, since each share stands beside its own rate: "0.3 against half of the players"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.clauses import position
from symbayes.read.english.lexicon import has, heavy, is_plural, keys
from symbayes.read.english.syntax import PREPOSITIONS
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure


def with_predicate_passed_on(figures: list[Figure]) -> list[Figure]:
    """In "5 hit the mark with probability 0.8, 7 with probability 0.7", the hitting goes with the rate."""
    firm = [figure for figure in figures if figure.kind != "soft"]
    for at, (share, rate) in enumerate(pairwise(firm)):
        rest = [one for one in firm[at + 2 :] if one.piece is share.piece]
        are_bare = len(rest) > 1 and not any(keys(one.words) for one in (rate, *rest))
        if are_bare and rate.piece is share.piece and has(rate.before[:1], "WITH") and has(rate.before, "PROB"):
            moved = {
                share: replace(share, words=(*share.before, share.amount)),
                rate: replace(rate, words=share.after + rate.words),
            }
            return [moved.get(figure, figure) for figure in figures]
    return figures


def pairings(figures: Sequence[Figure]) -> Iterator[Branching]:
    """`figures` are those with a number."""
    total = figures[0] if figures[0].kind == "count" and len(figures) % 2 else None
    paired = figures[total is not None :]
    if len({figure.piece for figure in figures}) > 1 or len(paired) < 4:
        return
    rates_lead = has(paired[0].after[-1:], *PREPOSITIONS) or has(paired[1].before[:1], *PREPOSITIONS)
    rates_lead = rates_lead and not has(paired[1].before, "PROB")
    priors, rates = tuple(paired[rates_lead::2]), paired[not rates_lead :: 2]
    nouns = [heavy(prior.after) or tuple(word for word in prior.after if word.key) for prior in priors]
    added = sum(prior.value or 0 for prior in priors)
    has_a_rest = priors[-1].kind == "rest" or (len(rates) > len(priors) and has(rates[-1].words, "ELSE"))
    whole = (total and total.value) or (added if priors[0].kind == "count" else 1)
    is_whole = added < whole if has_a_rest else (added == whole and len(rates) == len(priors))
    if is_whole and len({frozenset(keys(own)) for own in nouns if own}) < 2:
        places = tuple((position(place, rate.amount),) for place, rate in enumerate(rates))
        population = tuple(word for one in (total, *priors) if one for word in one.words if is_plural(word))
        yield Branching(places, priors, places, population, total, partners=tuple(rates))
