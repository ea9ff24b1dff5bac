"""Guesses at which numbers are the priors, and so at the cases that the rest of the problem is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

from symbayes.read.english.alternatives import (
    cost_as_cases,
    cost_of_difference,
    cost_of_one_population,
    name_of,
)
from symbayes.read.english.frames import Parts
from symbayes.read.english.judgements import correctness, jargon
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    alike,
    has,
    heavy,
    is_plural,
    is_polar,
    keys,
    listed,
    repeats,
)
from symbayes.read.english.lists import enumerations
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import PREPOSITIONS, first_index, has_verb

_MOST_FOR_ALL_SUBSETS = 9
_MOST_COMBINATIONS = 64


@dataclass(frozen=True)
class Proposal:
    cases: tuple[Parts, ...] = ()
    """The clause that names each case."""
    priors: tuple[Statement, ...] = ()
    """The statement that gives each its probability or its count, if any does."""
    population: Phrase = ()
    cost: float = 0


def proposals(statements: Sequence[Statement], asides: Sequence[Phrase]) -> Iterator[Proposal]:
    firm = [s for s in statements if s.options and not s.soft and not _is_about_verdicts(s)]
    everyone = _counted_by_all(firm)
    for proposal in _guesses(statements, firm, asides):
        is_the_same = any(repeats(noun, proposal.population) for noun in everyone if is_plural(noun))
        is_all = bool(everyone) and has(firm[0].options[0].given[:1], "all")
        adds = not heavy(proposal.population) or (_stands_alone(firm) and (is_the_same or is_all))
        yield replace(proposal, population=proposal.population + _unlike(everyone, proposal)) if adds else proposal


def _stands_alone(statements: Sequence[Statement]) -> bool:
    """Whether the first number has a sentence to itself, before any other."""
    return all(statement.sentence > statements[0].sentence for statement in statements[1:])


def _guesses(statements: Sequence[Statement], firm: list[Statement], asides: Sequence[Phrase]) -> Iterator[Proposal]:
    shares = [statement for statement in firm if statement.kind in ("share", "rest")]
    for group in (*_share_groups(shares), *_count_groups([s for s in firm if s.kind in ("count", "rest")])):
        yield from _as_cases(group)
    yield from _from_a_list(shares, asides)
    yield from _from_conditions([s for s in statements if s.options and s.kind == "share"])
    for statement in firm:
        is_largest = statement.kind == "count" and all((s.value or 0) <= (statement.value or 0) for s in firm)
        if statement.kind in ("share", "count") and not is_largest:
            yield from _as_event(statement, firm)
    yield Proposal(cost=0.6)


def _unlike(words: Phrase, proposal: Proposal) -> Phrase:
    named = [word for case in proposal.cases for word in name_of(case) if not _is_head(word, [heavy(case.subject)])]
    return () if any(alike(word, named) for word in heavy(words)) else words


def _from_a_list(shares: Sequence[Statement], asides: Sequence[Phrase]) -> Iterator[Proposal]:
    """Where the text lists three or more cases and gives numbers for all but one, that one has the rest."""
    for found in (found for words in asides for found in enumerations(words) if len(found.items) > 2):
        telling = [
            [w for w in heavy(item) if sum(repeats(w, other) for other in found.items) == 1] for item in found.items
        ]
        named = [
            next((s for s in shares if any(repeats(w, name_of(s.options[0])) for w in item)), None) for item in telling
        ]
        group = tuple(dict.fromkeys(s for s in shares if s in named))
        if len(group) == len(found.items) - 1 and sum(s.value or 1 for s in group) < 1:
            for proposal in _as_cases(group):
                last = Parts(found.items[named.index(None)]) if None in named else None
                yield from [replace(proposal, cases=(*proposal.cases, last), cost=proposal.cost + 0.3)] if last else []


def _is_about_verdicts(statement: Statement) -> bool:
    """How often a test is right is never a prior."""
    words = statement.options[0].event
    judges = any(
        word.word.endswith("ly") or len(keys(words)) == 1 or word.word == "effective"
        for word in words
        if correctness((word,)) is not None and word.word != "lie"
    )
    return judges or jargon(words) is not None


def _counted_by_all(statements: Sequence[Statement]) -> Phrase:
    """The nouns for what the first number is of, unless they are also said of something."""
    said = [word for statement in statements for word in heavy(statement.options[0].event)]
    first = statements[0].options[0] if statements else Parts()
    given = first.given or _anyone(first)
    others = [s.options[0].given for s in statements[1:] if heavy(s.options[0].given)]
    contrasted = any(cost_of_one_population(Parts(given=given), Parts(given=other)) != 0 for other in others)
    if (
        any(alike(word, said) for word in heavy(given))
        or has(given, "NOT", "WHO")
        or (statements and has(statements[0].clause.words, "IF"))
    ):
        return ()
    return tuple(word for word in given if word.key and not _is_pointed(word) and (is_plural(word) or not contrasted))


def _is_pointed(word: Word) -> bool:
    return is_polar(word) and (word.negative or not listed(word, "senses.mild"))


def _runs(statements: Sequence[Statement]) -> Iterator[tuple[Statement, ...]]:
    """Priors come one after another, or each followed by its own likelihoods."""
    count = len(statements)
    if count <= _MOST_FOR_ALL_SUBSETS:
        for size in range(count, 1, -1):
            yield from combinations(statements, size)
        return
    for step, start in product((1, 2, 3), range(count)):
        run = statements[start::step]
        yield from (tuple(run[:size]) for size in range(2, len(run) + 1))


def _share_groups(statements: Sequence[Statement]) -> Iterator[tuple[Statement, ...]]:
    for run in _runs(statements):
        total = sum(statement.value or 0 for statement in run)
        rests = [statement for statement in run if statement.kind == "rest"]
        if (total == 1 and not rests) or (
            total < 1 and rests and tuple(rests) == run[-len(rests) :] and _is_whole(run, statements)
        ):
            yield run


def _is_whole(run: tuple[Statement, ...], statements: Sequence[Statement]) -> bool:
    """Whether "the rest" is the rest of just these: no statement of the same form is left out."""
    rests = [statement for statement in run if statement.kind == "rest"]
    if len(rests) > 1 and not all(has(statement.clause.words, "EQUALLY") for statement in rests):
        return False
    first = run[0].options[0]
    for other in statements[: statements.index(run[-1])]:
        parts = other.options[0]
        same_form = keys(parts.given) <= keys(first.given) and bool(parts.subject) == bool(first.subject)
        repeats_case = any(_labels(parts) & _labels(member.options[0]) for member in run)
        if (
            other not in run
            and other.sentence in (run[0].sentence, run[-1].sentence)
            and same_form
            and not repeats_case
        ):
            return False
    return True


def _labels(parts: Parts) -> set[str]:
    return {
        word.key
        for word in name_of(parts)
        if word.tag == "LABEL" or (word.text.istitle() and word.heavy and word in parts.subject[-1:])
    }


def _count_groups(statements: Sequence[Statement]) -> Iterator[tuple[Statement, ...]]:
    counts = [statement.value for statement in statements if statement.kind == "count"]
    for run in _runs(statements):
        if any(statement.kind == "rest" for statement in run[:-1]):
            continue
        total = sum(statement.value or 0 for statement in run)
        if run[-1].kind == "rest":
            fits = any(count and count > total for count in counts)
        else:
            fits = total in counts or all(counts_a_kind(s) or (s.is_gapped and counts_a_kind(run[0])) for s in run)
        # Counts that are scattered over sentences, and of which one is the sum of the others, include the total.
        has_total = any(s.is_whole or 2 * (s.value or 0) == total for s in run) and len({s.sentence for s in run}) > 1
        if fits and not (has_total and not all(_labels(s.options[0]) or s.is_whole for s in run)):
            yield run


def counts_a_kind(statement: Statement) -> bool:
    """ "Has 40 cows" counts things of a kind, which cannot also be sheep; "40 own a cow" does not."""
    after = statement.clause.words[statement.clause.words.index(statement.amount) + 1 :]
    is_said_of = has(after[:1], "OF", "WHO", "IS", "HAS", "AUX") or (has_verb(after[:1]) and not is_plural(after[0]))
    return statement.clause.place is not None or not is_said_of


def _as_cases(group: tuple[Statement, ...]) -> Iterator[Proposal]:
    """The cheapest reading of the statements in which they count one population and name different things, and the
    cheapest for each other way to fill their gaps."""
    seen = []
    for gap in dict.fromkeys(["", *(parts.gap for statement in group for parts in statement.options)]):
        choices = product(*([_counted(s, parts) for parts in _filled_as(gap, s)[:4]] for s in group))
        costed = [(cost_as_cases(parts), parts) for parts in islice(choices, _MOST_COMBINATIONS)]
        valid = [(cost, cases) for cost, cases in costed if cost is not None]
        if valid and (names := list(map(name_of, min(valid, key=lambda pair: pair[0])[1]))) not in seen:
            seen.append(names)
            cost, cases = min(valid, key=lambda pair: pair[0])
            cases = _without_closing_setting(cases)
            yield Proposal(cases, group, _population_of(cases), cost)


def _filled_as(gap: str, statement: Statement) -> list[Parts]:
    return [parts for parts in statement.options if parts.gap == gap] or [p for p in statement.options if not p.gap]


def _population_of(cases: Sequence[Parts]) -> Phrase:
    counted = [word for case in cases for word in case.given + case.scope + _anyone(case) if word.key]
    names = [heavy(case.event) for case in cases]
    return tuple(
        word
        for word in counted
        if not any(word in name for name in names) and (not _tells(word.key, cases) or _is_head(word, names))
    )


def _is_head(noun: Word, names: list[Phrase]) -> bool:
    """Whether every name that has the noun has a word before it: "30% of the books are children's books"."""
    named = [name for name in names if noun.key in keys(name)]
    return is_plural(noun) and bool(named) and all(name[-1].key == noun.key and name[1:] for name in named)


def _without_closing_setting(cases: tuple[Parts, ...]) -> tuple[Parts, ...]:
    """In "30 altos and 20 tenors in a choir", they are all in the choir."""
    *others, last = cases
    at = first_index(last.event, *PREPOSITIONS)
    if not at or not is_plural(last.event[at - 1]) or has(last.event[at:], "LABEL", "NOT"):
        return cases
    if any(has(case.event, *PREPOSITIONS) or repeats(last.event[at - 1], case.event) for case in others):
        return cases
    return (*others, replace(last, event=last.event[:at], context=last.context + last.event[at:]))


def _anyone(parts: Parts) -> Phrase:
    """The subject of "a driver is young", who is any one of the population."""
    is_any = has(parts.subject[:1], "A", "any") and not has(parts.subject, "LABEL", "WHO", "WITH")
    return parts.subject if is_any and heavy(parts.event) and not parts.given else ()


def _counted(statement: Statement, parts: Parts) -> Parts:
    """What "40 cows are in the barn" counts is named before the verb too."""
    words = statement.clause.words
    if statement.kind == "count" and parts.given and parts.given[0] in words[words.index(statement.amount) :][1:2]:
        return replace(parts, given=(), event=parts.given + parts.event)
    return parts


def _tells(key: str, cases: Sequence[Parts]) -> bool:
    """Whether the word is in the names of some cases but not all."""
    return 0 < sum(key in keys(case.subject + case.event) for case in cases) < len(cases)


def _as_event(statement: Statement, statements: Sequence[Statement]) -> Iterator[Proposal]:
    """One number as the prior of an event and its complement."""
    said = [word for other in statements if other is not statement for word in heavy(other.options[0].event)]
    for parts in _filled_as("", statement)[:3]:
        parts = _counted(statement, parts)
        restricted = any(alike(word, said) for word in heavy(parts.given))
        if (
            keys(name_of(parts))
            and not has(parts.event, "GROUP", "ELSE")
            and not has(parts.given, "NOT", "ELSE")
            and not has(parts.context, "NOT", "otherwise", "elsewhere")
            and not _narrows_an_earlier(statement, parts, statements[0])
        ):
            cost = parts.cost + 0.1 * len(heavy(parts.given)) + restricted + 0.5 * has(parts.event, "AND", "OR")
            cost += bool(parts.scope) + has(statement.clause.words, "IF") + (not keys(parts.event))
            cost += has(parts.subject[:1], "A") and has(parts.subject, "WHO", "WITH", "LABEL", "NOT")
            cost += 1.5 * _is_one_of_a_series(statement, parts, statements)
            own = keys(name_of(parts)) if statement.kind == "count" else set()
            population = tuple(word for word in parts.given + _anyone(parts) if word.key and word.key not in own)
            yield Proposal((parts,), (statement,), population, cost)


def _narrows_an_earlier(statement: Statement, parts: Parts, first: Statement) -> bool:
    """After a share "of the shops", "the shops that closed" are not all that the problem counts."""
    at, earlier = first_index(parts.given, "WHO", "THAT"), first.options[0].given
    if statement is first or not at or not heavy(parts.given[at:]):
        return False
    is_the_same_noun = any(repeats(word, earlier) for word in parts.given[:at] if word.key)
    is_new = not any(alike(word, first.clause.words) for word in heavy(parts.given[at:]))
    return is_the_same_noun and is_new and not has(earlier, "WHO", "THAT")


def _is_one_of_a_series(statement: Statement, parts: Parts, statements: Sequence[Statement]) -> bool:
    """Whether a clause of the same sentence says the same of others: "90% of these and 7% of those"."""
    beside = [s.options[0] for s in statements if s.sentence == statement.sentence and s is not statement]
    is_set = any(word.start > statement.amount.start for word in parts.context)  # "0.6 on land and 0.4 at sea"
    if is_set and any(s.is_gapped for s in statements if s.sentence == statement.sentence):
        return True
    others = [other for other in beside if other.given and other.given[0] not in parts.words]
    return bool(parts.given) and any(not keys(other.event) or other.event == parts.event for other in others)


def _from_conditions(statements: Sequence[Statement]) -> Iterator[Proposal]:
    """The cases that the statements are conditional on, when no number is a prior."""
    cases: list[Parts] = []
    rates = [s for s in statements if not has(s.clause.words, "overall") and not _is_of_all(s, statements)]
    for statement in rates:
        parts = statement.options[0]
        others = [other.clause.words + other.clause.item for other in rates if other is not statement]
        remnants = [other.given for other in statement.options if other.gap == "condition"]
        for words in (*remnants, parts.given, parts.subject, parts.context):
            is_own = any(not all(repeats(word, other) for other in others) for word in heavy(words))
            if is_own or (words is parts.given and has(words, "NOT") and heavy(words)):
                if all(cost_of_difference(words, case.event) is not None for case in cases):
                    cases.append(Parts(words))
                break
    if len(cases) > 1:
        first = cases[0].event
        shared = [word for word in first if is_plural(word) and all(_has_noun(word, case.event) for case in cases)]
        shared += [word for s in statements if s not in rates for word in s.options[0].given if word.key]
        yield Proposal(tuple(cases), population=tuple(shared), cost=0.4)
    named = next((s.options[0].given for s in statements if heavy(s.options[0].given)), None)
    if named and len(cases) < 2:
        rest = [s.options[0].given for s in statements if has(s.options[0].given, "ELSE")]
        yield Proposal((Parts(named),), population=tuple(w for words in rest for w in words if w.key), cost=0.9)


def _has_noun(noun: Word, words: Phrase) -> bool:
    return repeats(noun, words) or has(words, "those", "ones")


def _is_of_all(statement: Statement, statements: Sequence[Statement]) -> bool:
    """Whether it is "of all the pies", among statements about some of them."""
    given = statement.options[0].given
    return len(statements) > 2 and has(given[:1], "all") and len(heavy(given)) < 2 and not has(given, "ELSE")
