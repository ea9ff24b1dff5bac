"""Guesses at which numbers are the shares of the cases: several of them, one, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from symbayes.read.english.clauses import position
from symbayes.read.english.judgements import correctness, is_manner, jargon
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, is_polar, is_verb, keys, listed
from symbayes.read.english.lists import enumerations
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.outline import Aside
from symbayes.read.english.syntax import (
    AUXILIARIES,
    PREPOSITIONS,
    ends_in_ing,
    first_index,
    has_verb,
    split_at,
    verb_positions,
)
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import akin, echoes, kinship
from symbayes.read.english.trees.pairs import pairings
from symbayes.read.english.trees.spans import conditions, points_back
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
        yield list(_of_one_share(figure, [other for other in firm if other is not figure]))
    yield list(_of_rates(shares))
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
    if len(counts) > 1 and not rests:
        yield tuple(counts[is_sized:]), None


def _of_shares(group: Group, others: Sequence[Figure], remarks: Sequence[Aside]) -> Iterator[Branching]:
    counted = [_with_relative(figure) or _counted(figure) for figure in group]
    if any(_is_conditional(_without_occasion(figure, group, others)) for figure in group) or not _are_one_population(
        counted
    ):
        return
    population = tuple(word for words in counted for word in words if word.key)
    phrases = [_without(population, one.item or _own_clause(_without_occasion(one, group, others))) for one in group]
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


def _is_conditional(figure: Figure) -> bool:
    is_premise = has(figure.words[:1], "IF") and not has(figure.before, "COMMA")
    return has(figure.words[is_premise:], "IF", "BOUND", "THAN") or jargon(figure.words) is not None


def _counted(figure: Figure) -> Phrase:
    """The noun that the number is a share of: "the pies", in "30% of the pies from oven A"."""
    if not has(figure.after[:1], "OF") or figure.kind == "count":
        is_fronted = has(figure.before[:1], "OF", "among") and has(figure.before, "COMMA")
        return split_at(figure.before[1:], "COMMA")[0] if is_fronted else ()
    words = figure.after[1:]
    if has(figure.before[-3:], "PROB") and words and (ends_in_ing(words[0]) or words[0].tag == "A"):
        return ()  # "a chance of 0.6 of batting first"
    words = words[
        : first_index(words, "COMMA", "AND", "WHO", "THAT", "IF", "AS", "without", *AUXILIARIES, *PREPOSITIONS)
    ]
    plurals = [at + 1 for at, word in enumerate(words) if is_plural(word) and not has(words[at + 1 :][:1], "OWNER")]
    verbs = [at for at, _ in verb_positions(words) if at] if has_verb(words) else []
    return words[: min([*verbs[:1], *plurals[:1], len(words)])]


def _are_one_population(counted: list[Phrase]) -> bool:
    """Shares of men and of women are not shares of one thing."""
    for first, second in combinations(filter(None, map(heavy, counted)), 2):
        is_nested = all(echoes(word, second) for word in first) or all(echoes(word, first) for word in second)
        if not is_nested or any(akin(word, second) and not echoes(word, second) for word in first):
            return False
    return not any(has(words, "NOT", "ELSE") for words in counted)


def _own_clause(figure: Figure) -> Phrase:
    """Without a sentence that only runs on from it: "... and 60% from mill B and mixes the two"."""
    after = figure.after
    joints = (at for at, word in enumerate(after) if word.tag in ("AND", "COMMA", "BUT") and keys(after[:at]))
    end = next((at for at in joints if has_verb(after[at + 1 :]) or has(after[at + 1 :][:1], "WHO")), len(after))
    return (*figure.before, figure.amount, *after[:end])


def _left_in_a_list(phrases: list[Phrase], remarks: Sequence[Aside]) -> Phrase:
    """The one item of a list of the cases that has no share."""
    for found in (found for aside in remarks for found in enumerations(aside.words, len(phrases) + 1)):
        telling = [[w for w in heavy(item) if sum(echoes(w, one) for one in found.items) == 1] for item in found.items]
        left = [item for item in telling if not any(echoes(word, phrase) for word in item for phrase in phrases)]
        if len(left) == 1 and left[0]:
            return tuple(left[0])
    return ()


def _of_one_share(figure: Figure, others: Sequence[Figure]) -> Iterator[Branching]:
    """An event and its complement, by all of the words that come up again, or else by one of them."""
    is_of_some = has(figure.before, "who", "without") and has(figure.words, "PROB", "TIME")
    if figure.size > 1 or is_of_some or _is_conditional(figure) or has(figure.words, "GROUP", "OR") or _judges(figure):
        return
    if _is_a_part(_counted(figure), others) or any(_errs_in_it(other, figure) for other in others):
        return
    if any(_are_contrasted(figure, other) for other in others):
        return
    population = _with_relative(figure) or _counted(figure)
    words = tuple(word for word in _own_clause(figure) if word not in population)
    words = words[: first_index(words, "should", "RATHER_THAN")]
    subject, predicate = _subject_and_predicate(tuple(word for word in words if word is not figure.amount))
    later = sum((other.words for other in others), ())
    told = [tuple(word for word in side if akin(word, later)) for side in (predicate, subject)]
    ways = [
        way for side in map(_weighty, told) for way in (side, *((word,) for word in _rarest_first(side, others)))
    ] + told[:1]
    following = [other for other in others if other.amount.start > figure.amount.start][:1]
    is_a_front = has(figure.before[:1], "FOR", "OF") and has(figure.before[1:], "the") and len(figure.before) == 2
    is_pointed_at = any(points_back(other.words) or (is_a_front and other.piece is figure.piece) for other in following)
    is_pointed_at = is_pointed_at or any(_is_cut_short(span) for one in following for span in conditions(one.words, ()))
    if is_pointed_at or any(jargon(one.words) or _judges(one) for one in others):  # such rates need name no case
        ways.append(heavy(predicate) or heavy(subject))
        ways += [(word,) for word in heavy(predicate) or heavy(subject)] * is_pointed_at
    for name in dict.fromkeys(filter(None, ways)):
        everyone = tuple(word for word in population + subject if word.key and word not in name)
        yield Branching((name, ()), (figure,), (words,), everyone)


def _is_cut_short(condition: Phrase) -> bool:
    """As "if it is" and "when he does not" are."""
    return has(condition[:1], "IF") and has(condition[-2:], *AUXILIARIES) and not keys(condition)


def _rarest_first(words: Phrase, others: Sequence[Figure]) -> list[Word]:
    """A word that stands beside "all" is about everyone."""
    everyone = sum((figure.words for figure in others if has(figure.after[:2], "all")), ())
    return sorted(words, key=lambda word: echoes(word, everyone))


def _with_relative(figure: Figure) -> Phrase:
    """ "1% of those who cough have flu" is no share of those who cough."""
    among = next((span for span in conditions(figure.words, ()) if span[:1] == figure.after[:1]), ())
    return among if has(among[:1], "OF") and has(among, "WHO", "THAT") and keys(figure.after[len(among) :]) else ()


def _weighty(words: Phrase) -> Phrase:
    """With the light nouns that have an opposite, such as "day"."""
    return tuple(word for word in words if word.heavy or (is_polar(replace(word, light=False)) and not is_verb(word)))


def _is_a_part(population: Phrase, others: Sequence[Figure]) -> bool:
    """Whether those counted are set against others, or are themselves what another number counts."""
    stated = [word for one in others for word in one.words if word.key]
    counted = tuple(one.words[-1] for one in others if has(one.words[-2:-1], "IS"))
    is_opposed = any(kinship(word, other)[1] for word in heavy(population) for other in stated)
    return has(population, "NOT", "ELSE") or is_opposed or any(echoes(word, counted) for word in heavy(population[:-1]))


def _are_contrasted(figure: Figure, other: Figure) -> bool:
    """Two numbers that are set against each other are rates: "of those with it" and "of those without it"."""
    is_bare = not (has_verb(figure.words) or has(figure.words, "PROB", "RATE", "TIME", "OF") or keys(figure.before))
    if is_bare and other.piece is figure.piece and has(figure.after[:1], "FOR", "PREP") and other.kind == "share":
        return True  # "12% for A and 5% for B"
    ours, theirs = _among(figure), _among(other)
    shared = [word for word in heavy(ours) if echoes(word, theirs)]
    is_denied = has(ours, "NOT") != has(theirs, "NOT") and has(ours, "WITH", "WHO", "NOT")
    is_opposed = any(kinship(word, own)[1] and own.key != word.key for word in heavy(ours) for own in heavy(theirs))
    said, its_said = (tuple(w for w in one.words if w.key and w not in _among(one)) for one in (figure, other))
    is_parallel = any(akin(word, its_said) for word in said) or (
        other.piece is figure.piece and not (said and its_said)
    )
    return (is_denied and bool(shared) and shared[-1] is heavy(ours)[-1]) or (is_opposed and is_parallel)


def _among(figure: Figure) -> Phrase:
    """All the words for those that the number is a share of."""
    return next((span for span in conditions(figure.words, ()) if has(span[:1], "OF", "among")), ())


def _errs_in_it(other: Figure, figure: Figure) -> bool:
    """Beside a chance of "wrongly barking", the chance of barking is a rate too."""
    deeds = (verb for manner, verb in pairwise(other.words) if is_manner(manner))
    return other.piece is figure.piece and any(echoes(verb, figure.words) for verb in deeds)


def _judges(figure: Figure) -> bool:
    """How often a test is right is never a prior."""
    words = figure.words
    is_reported = any(map(is_manner, words)) and any(map(is_reporting, words))
    is_a_result = correctness(words) is not None and has(words, "result", "results")
    return (
        is_reported
        or is_a_result
        or has(words, "TRUTHFUL")
        or any(listed(word, "content.report.accurate") for word in words)
    )


def _subject_and_predicate(words: Phrase) -> tuple[Phrase, Phrase]:
    """Of the clause after "the probability that", if there is one."""
    chance = first_index(words, "PROB", "RATE")
    clause = words[chance + 1 :] if chance is not None and has(words[chance + 1 :][:2], "THAT") else words
    clause = clause[(first_index(clause[:3], "THAT") or 0) + has(clause[:3], "THAT") :]
    cut = verb_positions(clause)[0][0] if has_verb(clause) else 0
    return clause[:cut], clause[cut:]


def _of_rates(shares: Sequence[Figure]) -> Iterator[Branching]:
    """The cases of a problem that gives no shares, by the words in which its rates differ."""
    rates = [figure for figure in shares if not has(figure.words, "overall", "each")]
    plain = [one for one in rates if not _condition(one) or _is_of_all(one)]
    plain = [one for one in plain if has(one.words, "all")] or plain
    if len(rates) == 3 and len(plain) == 1:
        rates.remove(plain[0])
    elif len(rates) == 3 and rates[0].piece is not rates[1].piece and _are_opposites(*map(_condition, rates[1:])):
        del rates[0]  # two opposites leave no room for a third case
    elif len(rates) == 3 and rates[1].piece is not rates[2].piece and _are_opposites(*map(_condition, rates[:2])):
        del rates[2]
    if rates[1:] and all(figure.size == len(rates) and not figure.item for figure in rates):  # known only by place
        places = tuple((position(figure.place, figure.amount),) for figure in rates)
        yield Branching(places, (), places)
    phrases = tuple(figure.item or _condition(figure) or figure.words for figure in rates)
    for names in namings(phrases, [figure.amount for figure in rates], ()) if rates[1:] else ():
        yield Branching(names, (), phrases)
    if len(rates) == 2 and has(phrases[1], "NOT", "ELSE") and (own := heavy(phrases[0])):
        name = tuple(word for word in own if not is_plural(word) or word is own[-1])
        yield Branching(
            (name, ()), (), phrases[:1], tuple(word for word in phrases[0] if word.key and word not in name)
        )


def _are_opposites(first: Phrase, second: Phrase) -> bool:
    return any(kinship(word, other)[1] for word in heavy(first) for other in heavy(second))


def _is_of_all(figure: Figure) -> bool:
    among = _among(figure)
    return has(among[1:2], "all") and len(heavy(among)) < 2


def _condition(figure: Figure) -> Phrase:
    return sum(filter(_may_name_a_case, conditions(figure.words, ())), ())


def _may_name_a_case(span: Phrase) -> bool:
    """As "of all the shop's pies" and "over a long period" do not."""
    is_plain = not has(span, "WHO", "THAT", "WITH", "ELSE", "NOT") and (len(heavy(span)) < 2 or has(span, "OWNER"))
    if has(span[1:2], "his", "her", "hers", "its"):
        return False
    is_setting = (has(span[:2], "all") and is_plain) or (has(span[:1], "PREP") and has(span[1:2], "A"))
    return not is_setting and (bool(_weighty(span)) or has(span, "NOT", "ELSE"))
