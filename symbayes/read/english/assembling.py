"""A reading as a Problem, with letters for its events and words for its questions."""

from collections.abc import Iterator
from dataclasses import replace

from symbayes.model.events import Atom, Event
from symbayes.model.facts import Independent, Partition
from symbayes.model.problem import Assumption, Meaning, Problem
from symbayes.model.questions import AreIndependent, Find, Question
from symbayes.model.terms import ONE, Mul, Num, Pow, Prob, Sym, Term, minus
from symbayes.read.english.describing.describer import Describer
from symbayes.read.english.describing.joining import closing, one_of
from symbayes.read.english.describing.lettering import letters
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import span_of
from symbayes.read.english.query import Query
from symbayes.read.english.reading import Reading
from symbayes.read.english.trials import trial
from symbayes.read.passage import Passage


def as_problem(reading: Reading, notation: Problem, passage: Passage) -> Problem:
    """The reading together with what the notation said."""
    grounding = reading.grounding
    describer = Describer(grounding, passage.source)
    trials = [trial(grounding.evidence, n) for n in range(1, grounding.trials + 1)] if grounding.evidence else []
    describer.add_trials(trials)
    asked = [question.subject for question in notation.questions]
    questions = [_question(query, describer, grounding) for query in reading.queries if query.is_read]
    questions = [*notation.questions, *(question for question in questions if question.subject not in asked)]
    assumptions = [] if passage.strict else [_in_words(taken, describer) for taken in grounding.assumptions]
    problem = replace(
        notation,
        facts=(*notation.facts, *reading.facts),
        questions=tuple(sorted(questions, key=lambda question: question.span.start if question.span else 0)),
        assumptions=(*assumptions, *notation.assumptions),
        doubts=(*notation.doubts, *(found.reason for found in reading.doubts)),
    )
    problem = replace(problem, meanings=(*notation.meanings, *_meanings(problem, describer, grounding)))
    used = [*problem.find(Atom), *filter(None, [grounding.evidence])]
    unnamed = [
        atom
        for atom in dict.fromkeys(used)
        if isinstance(atom, Atom) and atom.name.startswith("@") and atom not in trials
    ]
    taken = {atom.name for atom in problem.find(Atom)} | {symbol.name for symbol in problem.find(Sym)}
    names = letters(unnamed, describer, taken)
    if grounding.evidence:
        plain = names.get(grounding.evidence, grounding.evidence)
        names |= {event: Atom(f"{plain}{number}") for number, event in enumerate(trials, 1)}
    decimals = any(not number.text.isdigit() for number in problem.find(Num))
    lettered = problem.rewrite(lambda node: names.get(node) if isinstance(node, Event) else None)
    return replace(lettered, style=replace(notation.style, decimals=decimals))


def _question(query: Query, describer: Describer, grounding: Grounding) -> Question:
    label, span = query.ask.label, span_of(query.ask.words)
    if query.ask.kind == "independence":
        return AreIndependent(Independent(query.among), label=label, span=span)
    if query.event is None:
        from symbayes.model.learning import BestHypothesis, Learn  # slow to import, and seldom asked for

        return Learn(BestHypothesis(data=query.given, among=query.among), label=label, span=span)
    term: Term = Prob(query.event, query.given)
    wording = closing(query, describer, grounding)
    if query.is_of_one:
        others = minus(ONE, term) if query.draws == 2 else Pow(minus(ONE, term), Num(str(query.draws - 1)))
        term = Mul((Num(str(query.draws)), term, others))
    elif query.draws > 1:
        term = Pow(term, Num(str(query.draws)))
        term = minus(ONE, term) if query.is_negated else term
    return Find(term, wording=wording, label=label, span=span)


def _in_words(taken: Assumption, describer: Describer) -> Assumption:
    match taken:
        case Assumption("", (Partition(events),)):
            return replace(taken, words=one_of(events, describer))
    return taken


def _meanings(problem: Problem, describer: Describer, grounding: Grounding) -> Iterator[Meaning]:
    """In the order in which the facts use them."""
    places = {c.event: span_of(c.parts.words) for c in reversed(grounding.scheme.concepts) if c.parts.words}
    explained = {meaning.event for meaning in problem.meanings}
    for event in dict.fromkeys(problem.find(Atom)):
        if event not in explained and event in describer.sayings:
            yield Meaning(event, str(describer.sayings[event]), span=places.get(event))
