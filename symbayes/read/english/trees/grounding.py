"""A tree in the terms of any other reading: events, facts and queries, with the clauses that describe them."""

from collections.abc import Callable
from fractions import Fraction

from symbayes.model.events import Atom, Event, all_of, any_of, negate
from symbayes.model.facts import Fact, Partition, Relation
from symbayes.model.problem import Assumption
from symbayes.model.terms import Mul, Prob, Term
from symbayes.read.english.clauses import Clause
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.facts import like, term
from symbayes.read.english.frames import Parts, readings
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.hypotheses import Proposal
from symbayes.read.english.inflection import is_adverb
from symbayes.read.english.lexicon import Phrase, has, is_verb, span_of, spoken
from symbayes.read.english.query import Query
from symbayes.read.english.reading import Reading
from symbayes.read.english.rows import Row, conjunction
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import has_verb, is_past
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import akin
from symbayes.read.english.trees.question import Asked, Known
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.reading import TreeReading
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trials import trial, trial_facts

_EVIDENCE = Atom("@evidence")


def as_reading(reading: TreeReading) -> Reading:
    tree = reading.tree
    cases = _cases(tree)
    scheme = Scheme(population=tree.branching.population)
    grounding = Grounding(tree.outline, scheme, Proposal())
    named = [_case_parts(tree, place) for place in range(len(tree.branching.phrases))]
    priors = zip(tree.branching.priors, named, cases, strict=False)
    grounding.priors = [Row(_statement(tree, figure), parts, case) for figure, parts, case in priors]
    grounding.rows = [_row(tree, rate, cases) for rate in tree.rates]
    scheme.hypotheses = Family(
        [_concept(scheme, *own, len(cases) > 2) for own in zip(named, cases, tree.names.cases, strict=False)],
        len(named) > 1,
    )
    for place, concept in enumerate(scheme.hypotheses.concepts):
        concept.caption = _caption(tree, place)
    scheme.families = [scheme.hypotheses, Family([_evidence(tree, grounding)])]
    if tree.names.sought is not None:
        scheme.verdicts = {cases[tree.names.sought]: _EVIDENCE}
        scheme.verdicts |= {cases[1 - tree.names.sought]: negate(_EVIDENCE)} if len(cases) == 2 else {}
    facts = [
        *_priors(tree, cases),
        *(_rate(row, rate, cases) for row, rate in zip(grounding.rows, tree.rates, strict=True)),
    ]
    facts.sort(key=lambda fact: fact.span.start if fact.span else 0)
    if scheme.hypotheses.is_partition:
        partition = Partition(tuple(cases))
        is_stated = (
            bool(tree.shares.values) and not tree.shares.factor and (len(tree.branching.priors) in (0, len(cases)))
        )
        is_stated = is_stated and not (
            tree.branching.priors and all(one.kind == "share" for one in tree.branching.priors)
        )
        facts = [partition, *facts] if is_stated else facts
        grounding.assumptions += [] if is_stated else [Assumption("", (partition,))]
    if tree.sequel:
        grounding.assumptions.append(Assumption(f'"{spoken(tree.sequel.piece.words)}" holds for no others'))
    grounding.trials = max(len(asked.results) + asked.is_of_the_next for asked in reading.questions)
    grounding.tried = reading.questions[-1].tried
    facts = trial_facts(facts, grounding, not all(asked.results for asked in reading.questions))
    return Reading(grounding, facts, [_query(asked, cases, tree) for asked in reading.questions], reading.doubts)


def _cases(tree: Tree) -> list[Event]:
    """Two cases with opposite names are one event and its complement."""
    names = tree.names.cases
    cases: list[Event] = [Atom(f"@case {place}") for place in range(len(names))]
    is_one = tree.branching.is_lone or (len(names) == 2 and any(akin(word, names[0]) for word in names[1]))
    return [cases[0], negate(cases[0])] if is_one else cases


def _statement(tree: Tree, figure: Figure) -> Statement:
    """The clause as the frames read it, for the describer: with the words that it leaves out put back, or as it is."""
    own = _starts(sum((one.words for one in tree.figures if one.piece is figure.piece), ()))
    same = [one for one in tree.outline.statements if one.amount.start == figure.amount.start]
    full = [parts for one in same for parts in one.options if _starts(parts.subject + parts.event) <= own]
    full = [parts for parts in full if not any(word.start == figure.amount.start for word in parts.subject)]
    options = (*full, *readings(figure.words, "statement"))
    return Statement(Clause(figure.words), tuple(filter(_is_plain, options)), figure.piece.sentence)


def _is_plain(parts: Parts) -> bool:
    """A clause with another inside it would be described wrongly."""
    words = parts.subject + parts.event
    return not has(words, "WHO", "COMMA", "BUT") and not (has(words, "there") and has(words, "THAT"))


def _starts(words: Phrase) -> set[int]:
    return {word.start for word in words}


def _option(statement: Statement, fits: Callable[[Parts], bool]) -> Parts | None:
    return next(filter(fits, statement.options), None)


def _case_parts(tree: Tree, place: int) -> Parts:
    branching = tree.branching
    name = _name(tree, place)
    others = _starts(tuple(word for other in branching.names for word in other)) - _starts(name)

    def names_it(parts: Parts) -> bool:
        said = _starts(parts.subject + parts.event)
        return (
            _starts(name) <= said
            and others.isdisjoint(said)
            and (branching.is_lone or not has(parts.event, "AND", "NOT"))
        )

    priors = [one for one in branching.priors[place:][:1] if one.kind != "count" or has_verb(one.after)]
    found = _option(_statement(tree, priors[0]), names_it) if priors else None
    return found or Parts(_caption(tree, place))


def _name(tree: Tree, place: int) -> Phrase:
    phrase = tree.branching.phrases[place]
    return tuple({word.key: word for word in phrase if word in tree.branching.names[place]}.values()) or phrase


def _caption(tree: Tree, place: int) -> Phrase:
    """The fewest words that tell the case."""
    phrase = tree.branching.phrases[place]
    words = _with_noun(phrase, _stretch(phrase, _name(tree, place)))
    while has(words[-1:], "OF", "PREP") and words[1:]:
        words = words[:-1]
    denial = tuple(word for word in phrase if word.word == "no" and word.end + 1 == words[0].start)
    return denial + words if len(tree.names.cases) > 2 else words


def _with_noun(words: Phrase, name: Phrase) -> Phrase:
    """ "Day shift", for "day"."""
    for word in words[words.index(name[-1]) + 1 :] if name[-1] in words else ():
        is_open = (is_adverb(name[-1].word) and word.word.endswith("ed")) or (
            len(name) > 1 and is_past(name[-1])
        )  # "privately | owned | planes"
        if word.tag != "W" or word.start != name[-1].end + 1 or (is_verb(word) and not is_open):
            break
        name += (word,)
        if not is_open:
            break
    return name


def _stretch(words: Phrase, named: Phrase) -> Phrase:
    """From the first of the named words to the last."""
    places = [at for at, word in enumerate(words) if word in named]
    return tuple(word for word in words[places[0] : places[-1] + 1] if word.tag != "Q") if places else named


def _concept(scheme: Scheme, parts: Parts, event: Event, name: Phrase, is_class: bool = False) -> Concept:
    """An event is named in the affirmative, unless it is one class of many: "no claims"."""
    said = tuple(word for word in parts.event if word.tag != "NOT" or is_class)
    concept = scheme.concept(Parts(said, parts.subject, parts.given), event=event)
    concept.words += tuple(word for word in name if not akin(word, concept.words))
    return concept


def _row(tree: Tree, rate: Rate, cases: list[Event]) -> Row:
    statement = _statement(tree, rate.figure)
    core, named = _starts(tree.names.core) & _starts(rate.said), _starts(rate.named)

    def says_it(parts: Parts) -> bool:
        is_cut_short = not _starts(parts.event[:1]).isdisjoint(_starts(rate.condition))
        return (
            core <= _starts(parts.subject + parts.event) and named.isdisjoint(_starts(parts.event)) and not is_cut_short
        )

    parts = _option(statement, says_it) or Parts(
        _stretch(rate.said, tuple(w for w in rate.said if w.start in core)), given=rate.condition
    )
    if named & _starts(parts.subject) or any(akin(word, sum(tree.names.cases, ())) for word in parts.subject):
        parts = Parts(parts.event, given=parts.given + parts.subject)
    event = _EVIDENCE if rate.holds else negate(_EVIDENCE)
    return Row(statement, parts, event, None if rate.case is None else cases[rate.case])


def _evidence(tree: Tree, grounding: Grounding) -> Concept:
    core = tree.names.core
    model = next((row for row in grounding.rows if _starts(core) & _starts(row.parts.words)), grounding.rows[0])
    if tree.names.sought is not None:
        return Concept(_EVIDENCE, core, model.parts)
    return _concept(grounding.scheme, model.parts, _EVIDENCE, core)


def _fact(event: Event | None, given: Event | None, figure: Figure) -> Fact:
    assert event is not None and figure.amount.quantity is not None
    return Relation(Prob(event, given), term(figure.amount.quantity.written), span=span_of(figure.words))


def _rate(row: Row, rate: Rate, cases: list[Event]) -> Fact:
    if rate.versus is None or row.event is None or rate.figure.amount.quantity is None:
        return _fact(row.event, row.given, rate.figure)
    multiple = Mul((term(rate.figure.amount.quantity.written), Prob(row.event, cases[rate.versus])))
    return Relation(Prob(row.event, row.given), multiple, span=span_of(rate.figure.words))


def _priors(tree: Tree, cases: list[Event]) -> list[Fact]:
    branching, shares = tree.branching, tree.shares
    if shares.factor and shares.factor.amount.quantity:
        more, fewer = cases if shares.values[0] / shares.values[1] == shares.factor.value else cases[::-1]
        factor = Mul((term(shares.factor.amount.quantity.written), Prob(fewer)))
        return [Relation(Prob(more), factor, span=span_of(shares.factor.words))]
    if not branching.priors:
        span = span_of(shares.pieces[0].words) if shares.pieces else None
        return [
            Relation(Prob(case), term(str(value)), span=span)
            for case, value in zip(cases, shares.values, strict=False)
            if isinstance(case, Atom)
        ]
    if branching.is_lone:
        return [_fact(cases[shares.values[0] != branching.priors[0].value], None, branching.priors[0])]
    return [
        Relation(Prob(case), _share(figure, value, branching.priors), span=span_of(figure.words))
        for case, figure, value in zip(cases, branching.priors, shares.values, strict=False)
    ]


def _share(figure: Figure, value: Fraction, priors: tuple[Figure, ...]) -> Term:
    """A count is written over its total, and the rest in the manner of the first share."""
    first = priors[0]
    if figure.kind == "count" and figure.value:
        return term(f"{figure.value}/{figure.value / value}")
    return term(figure.amount.quantity.written) if figure.amount.quantity else like(value, first.amount.quantity)


def _query(asked: Asked, cases: list[Event], tree: Tree) -> Query:
    event = _event(asked.event, cases)
    if asked.is_right is not None:
        verdicts = [
            _EVIDENCE if (place == tree.names.sought) == asked.is_right else negate(_EVIDENCE) for place in (0, 1)
        ]
        event = any_of(*map(all_of, cases, verdicts))
    if asked.is_of_the_next:
        following = trial(_EVIDENCE, len(asked.results) + 1)
        event = following if asked.event.evidence else negate(following)
    trials = (trial(_EVIDENCE, number) for number in range(1, len(asked.results) + 1))
    seen = (one if holds else negate(one) for one, holds in zip(trials, asked.results, strict=True))
    return Query(asked.ask, event, conjunction(_event(asked.given, cases), *seen))


def _event(known: Known, cases: list[Event]) -> Event | None:
    evidence = None if known.evidence is None else _EVIDENCE if known.evidence else negate(_EVIDENCE)
    if known.cases is None:
        return evidence
    left = [case for place, case in enumerate(cases) if place not in known.cases]
    is_denial = len(left) == 1 < len(known.cases)
    return conjunction(
        negate(left[0]) if is_denial else any_of(*(cases[place] for place in sorted(known.cases))), evidence
    )
