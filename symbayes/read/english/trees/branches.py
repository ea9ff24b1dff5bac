"""Guesses at which numbers are the shares of the cases: several of them, one, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from symbayes.read.english.clauses import position
from symbayes.read.english.lexicon import Phrase, has, heavy, is_plural, keys, listed
from symbayes.read.english.lists import enumerations
from symbayes.read.english.outline import Aside
from symbayes.read.english.syntax import (
    first_index,
)
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.lone import of_one_share
from symbayes.read.english.trees.marks import akin, echoes, kinship
from symbayes.read.english.trees.pairs import pairings
from symbayes.read.english.trees.shares import (
    among_whom,
    counted_in,
    is_conditional,
    own_clause,
    weighty,
    with_relative,
)
from symbayes.read.english.trees.spans import conditions
from symbayes.read.english.trees.telling import namings

_MOST_FIGURES = 12
_MOST_BESIDE_ONE_SHARE = 5

Group = tuple[Figure, ...]


def branchings(figures: Sequence[Figure], remarks: Sequence[Aside]) -> Iterator[list[Branching]]:
    """For each guess at the priors, the ways to name the cases, likeliest first."""
    firm = [figure for figure in figures if figure.kind != "soft"]
    if not firm or len(figures) < 2 or len(firm) > _MOST_FIGURES:
        return
    for group, total in (*((group, None) for group in _share_groups(firm)), *_count_groups(firm)):
        others = [figure for figure in firm if figure not in group and figure is not total]
        yield [replace(found, total=total) for found in _of_shares(group, others, remarks)]
    yield list(pairings(firm))
    shares = [figure for figure in firm if figure.kind == "share"]
    for figure in shares if len(firm) <= _MOST_BESIDE_ONE_SHARE else ():
        yield list(of_one_share(figure, [other for other in firm if other is not figure]))
    yield list(_of_rates(shares, [figure.words for figure in firm if figure.kind == "factor"]))
    if len(shares) == len(firm) == 1:  # "if he trains, he is sure to be picked"
        yield list(_of_rates([figure for figure in figures if figure.kind == "share" or has(figure.words, "IF")]))


def _share_groups(figures: Sequence[Figure]) -> Iterator[Group]:
    """Shares that add up to 1, or would with a rest. They split no list, and leave enough numbers to be the rates."""
    runs: list[Group] = []
    for figure in (figure for figure in figures if figure.kind in ("share", "rest")):
        runs += [(*runs.pop(), figure)] if figure.place and runs else [(figure,)]
    for group in (sum(chosen, ()) for size in range(len(runs), 0, -1) for chosen in combinations(runs, size)):
        added, rests = sum(one.value or 0 for one in group), tuple(one for one in group if one.kind == "rest")
        is_whole = (added == 1 and not rests) or (added < 1 and rests == group[len(group) - len(rests) :])
        follows = all(_follows_a_share(rest, group, figures) for rest in rests)
        if is_whole and follows and 1 < len(group) <= len(figures) // 2 + 1:
            yield group


def _follows_a_share(rest: Figure, group: Group, figures: Sequence[Figure]) -> bool:
    """ "The rest" is what a share in its own sentence leaves, if there is one."""
    beside = [one for one in figures[: figures.index(rest)] if one.piece is rest.piece and one.kind == "share"]
    return not beside or any(one in group for one in beside)


def _count_groups(figures: Sequence[Figure]) -> Iterator[tuple[Group, Figure | None]]:
    """The counts, with their total if it is one of them."""
    counts, rests = ([figure for figure in figures if figure.kind == kind] for kind in ("count", "rest"))
    if total := max(counts, key=lambda figure: figure.value or 0, default=None):
        parts = [figure for figure in counts if figure is not total]
        left = (total.value or 0) - sum(figure.value or 0 for figure in parts)
        if (parts and left > 0) if len(rests) == 1 else (parts[1:] and not left):
            yield (*parts, *rests), total
    is_sized = len(counts) > 2 and counts[0].value == len(counts) - 1  # "from two dairies, 30 tins and 50 tins"
    is_a_part = any(has(one.after[:1], "OF") and has(one.after[1:2], "them", "these", "WHO") for one in counts[1:2])
    if len(counts) > 1 and not rests and not is_a_part:
        yield tuple(counts[is_sized:]), None


def _of_shares(group: Group, others: Sequence[Figure], remarks: Sequence[Aside]) -> Iterator[Branching]:
    counted = [with_relative(figure) or counted_in(figure) for figure in group]
    if any(is_conditional(_without_occasion(figure, group, others)) for figure in group) or not _are_one_population(
        counted
    ):
        return
    population = tuple(word for words in counted for word in words if word.key)
    phrases = [_without(population, one.item or own_clause(_without_occasion(one, group, others))) for one in group]
    if group[0].size > 1 and not group[0].item:
        phrases = [(position(place, figure.amount),) for place, figure in enumerate(group)]
    if sum(figure.value or 0 for figure in group) < 1 and group[-1].kind == "share":
        phrases.append(_left_in_a_list(phrases, remarks) if len({one.piece for one in group}) == 1 else ())
    rates = [figure.words for figure in others if figure.size == 1 or figure.item]
    for names in namings(phrases, [figure.amount for figure in group], rates) if all(phrases) else ():
        yield Branching(names, group, tuple(phrases), population)


def _without_occasion(figure: Figure, group: Group, others: Sequence[Figure]) -> Figure:
    """ "When the car stalls, the cause is ..." opens all the shares of its sentence, and so is no case."""
    comma = first_index(figure.before, "COMMA")
    is_of_all = figure is group[0] and all(one.piece is figure.piece for one in group)
    if comma is None or not (is_of_all and has(figure.words[:1], "when", "whenever")):
        return figure
    occasion = figure.words[:comma]
    is_a_case = has(occasion, "NOT") or any(echoes(heavy(occasion)[-1], one.words) for one in others if heavy(occasion))
    return figure if is_a_case else replace(figure, words=figure.words[comma + 1 :])


def _without(population: Phrase, words: Phrase) -> Phrase:
    """Nor is "young drivers" told by "drivers", where they are what is counted."""
    is_named = len(heavy(words)) > 1
    return tuple(
        w for w in words if w not in population and not (is_named and is_plural(w) and w.key in keys(population))
    )


def _are_one_population(counted: list[Phrase]) -> bool:
    """Shares of men and of women are not shares of one thing."""
    for first, second in combinations(filter(None, map(heavy, counted)), 2):
        is_nested = all(echoes(word, second) for word in first) or all(echoes(word, first) for word in second)
        if not is_nested or any(akin(word, second) and not echoes(word, second) for word in first):
            return False
    return not any(has(words, "NOT", "ELSE") for words in counted)


def _left_in_a_list(phrases: list[Phrase], remarks: Sequence[Aside]) -> Phrase:
    """The one item of a list of the cases that has no share."""
    for found in (found for aside in remarks for found in enumerations(aside.words, len(phrases) + 1)):
        telling = [[w for w in heavy(item) if sum(echoes(w, one) for one in found.items) == 1] for item in found.items]
        left = [item for item in telling if not any(echoes(word, phrase) for word in item for phrase in phrases)]
        if len(left) == 1 and left[0]:
            return tuple(left[0])
    return ()


def _of_rates(shares: Sequence[Figure], compared: Sequence[Phrase] = ()) -> Iterator[Branching]:
    """The cases of a problem that gives no shares, by the words in which its rates differ."""
    rates = [figure for figure in shares if not has(figure.words, "overall", "each")]
    plain = [one for one in rates if not _condition(one) or _is_of_all(one)]
    plain = [one for one in plain if has(one.words, "all")] or plain
    if len(rates) == 3 and len(plain) != 1 and (apart := _set_apart(rates)):
        rates.remove(apart)
    elif len(rates) == 3 and len(plain) == 1:
        rates.remove(plain[0])
    elif len(rates) == 3 and rates[0].piece is not rates[1].piece and _are_opposites(*map(_condition, rates[1:])):
        del rates[0]  # two opposites leave no room for a third case
    elif len(rates) == 3 and rates[1].piece is not rates[2].piece and _are_opposites(*map(_condition, rates[:2])):
        del rates[2]
    if rates[1:] and all(figure.size == len(rates) and not figure.item for figure in rates):  # known only by place
        places = tuple((position(figure.place, figure.amount),) for figure in rates)
        yield Branching(places, (), places)
    phrases = tuple(figure.item or _condition(figure) or figure.words for figure in rates)
    for names in namings(phrases, [figure.amount for figure in rates], compared) if rates[1:] else ():
        yield Branching(names, (), phrases)
    if len(rates) == 2 and compared and sum(bool(_condition(figure)) for figure in rates) == 1:
        whole = tuple(figure.words for figure in rates)
        for names in namings(whole, [figure.amount for figure in rates], compared):
            yield Branching(names, (), whole)
    if len(rates) == 2 and has(phrases[1], "NOT", "ELSE") and (own := heavy(phrases[0])):
        overall = sum((figure.words for figure in shares if figure not in rates), ())
        own = tuple(word for word in own if not echoes(word, overall)) or own
        name = tuple(word for word in own if not is_plural(word) or word is own[-1])
        yield Branching(
            (name, ()), (), phrases[:1], tuple(word for word in phrases[0] if word.key and word not in name)
        )


def _set_apart(rates: Sequence[Figure]) -> Figure | None:
    """The overall rate, where the other two share a sentence and the second of them is for all the others."""
    for overall, first, second in (rates, (rates[2], *rates[:2])):
        is_a_pair = first.piece is second.piece is not overall.piece and has(second.words, "NOT", "ELSE", "REST")
        if is_a_pair and not has(overall.words, "IF", "WHO"):
            return overall
    return None


def _are_opposites(first: Phrase, second: Phrase) -> bool:
    return any(kinship(word, other)[1] for word in heavy(first) for other in heavy(second))


def _is_of_all(figure: Figure) -> bool:
    among = among_whom(figure)
    return has(among[1:2], "all") and len(heavy(among)) < 2


def _condition(figure: Figure) -> Phrase:
    return sum(filter(_may_name_a_case, conditions(figure.words, ())), ())


def _may_name_a_case(span: Phrase) -> bool:
    """As "of all the shop's pies" and "over a long period" do not."""
    is_plain = not has(span, "WHO", "THAT", "WITH", "ELSE", "NOT") and (len(heavy(span)) < 2 or has(span, "OWNER"))
    is_a_period = has(span[:1], "over") and listed(span[-1], "speech.lists.occasions")
    if (has(span[1:2], "his", "her", "hers", "its") and not has(span[:1], "IF")) or is_a_period:
        return False
    is_setting = (has(span[:2], "all") and is_plain) or (has(span[:1], "PREP") and has(span[1:2], "A"))
    return not is_setting and (bool(weighty(span)) or has(span, "NOT", "ELSE"))
