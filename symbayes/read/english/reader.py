"""Joins the stages, and says what was not understood when there is no reading."""

from dataclasses import replace

from symbayes.errors import Span, SymbayesError
from symbayes.model.events import Atom
from symbayes.model.problem import Problem
from symbayes.read.english.assembling import as_problem
from symbayes.read.english.comparisons import without_comparisons
from symbayes.read.english.definitions import Defined, defined, misread_meaning, with_declarations, without_declarations
from symbayes.read.english.formulas import with_formulas
from symbayes.read.english.lexicon import has, heavy, span_of
from symbayes.read.english.outline import Outline, outline
from symbayes.read.english.overlaps import as_shares
from symbayes.read.english.reading import Reading, best_readings
from symbayes.read.english.sentences import Sentence, sentences_of
from symbayes.read.english.tables.cells import Table, with_headings, without_table
from symbayes.read.english.tables.distributions import distribution
from symbayes.read.english.tables.ratios import ratio_table
from symbayes.read.english.trees.grounding import as_reading
from symbayes.read.english.trees.reading import trees_of
from symbayes.read.passage import Passage

MOST_CHARACTERS = 6_000
MOST_NUMBERS = 60


def read(passage: Passage) -> tuple[Problem, ...]:
    source = passage.source
    spans, declared = without_declarations(source, passage.prose)
    spans, table = without_table(source, spans)
    if sum(span.end - span.start for span in spans) > MOST_CHARACTERS:
        raise SymbayesError(
            "limit", f"English is read up to {MOST_CHARACTERS:,} characters. Give one problem at a time."
        )
    notation, stretches = with_formulas(passage, spans)
    known = defined(with_declarations(sentences_of(stretches, source), declared, source), notation, source)
    notation = replace(notation, facts=tuple(fact for fact in notation.facts if not misread_meaning(fact, notation)))
    known.sentences = [sentence for sentence in known.sentences if not (table and _repeats(sentence, table))]
    if table is None:
        known.sentences, compared = without_comparisons(known.sentences, known.families)
        notation = replace(notation, facts=(*notation.facts, *compared))
    outlines = _outlines(known, notation, table)
    is_prose = table is None and not (notation.facts or notation.questions or known.families)
    found = trees_of(outlines) if is_prose else []
    found = [replace(tree, strays=tree.strays + tree.assumed) for tree in found] if passage.strict else found
    priors = [prior.amount.start for tree in found[:1] if not tree.doubts for prior in tree.tree.branching.priors]
    notation, readings = _readings(outlines, known, notation, table, source, priors)
    if passage.strict:
        notation = replace(notation, doubts=tuple(f"it is not stated that {rule.words}" for rule in known.rules))
    else:
        notation = replace(notation, assumptions=(*notation.assumptions, *known.rules))
    problems = [as_problem(reading, notation, passage) for reading in _contenders(readings)]
    cautions = tuple(caution.reason for tree in found[:1] for caution in tree.cautions)
    problems[0] = replace(problems[0], doubts=(*problems[0].doubts, *cautions))
    try:
        _refuse_if_unread(readings[0], problems[0], passage)
    except SymbayesError:
        if not found:
            raise
        problems = []
    others = _contenders([as_reading(tree) for tree in found])
    if problems and not problems[0].doubts:
        is_heard = len(found) == 1 and found[0].is_nearly_sure
        others = [other for other in others if (is_heard or not other.doubts) and other.gist != readings[0].gist]
    trees = [as_problem(other, notation, passage) for other in others]
    return tuple(_distinct(_ranked(problems[:1] + _rivals(problems), trees)))


def _contenders(readings: list[Reading]) -> list[Reading]:
    return readings[:1] + [reading for reading in readings[1:] if not reading.doubts]


def _rivals(problems: list[Problem]) -> list[Problem]:
    """One with more events than the first, or fewer mentions of them, has only missed that two phrases are one."""
    mentions = [list(problem.find(Atom)) for problem in problems]
    return [
        problem
        for problem, own in zip(problems[1:], mentions[1:], strict=True)
        if not problem.doubts
        and problem.questions
        and len(set(own)) <= len(set(mentions[0]))
        and len(own) >= len(mentions[0])
    ]


def _ranked(by_clauses: list[Problem], trees: list[Problem]) -> list[Problem]:
    """The reading by clauses leads, with the trees as its rivals, unless it has a doubt or has missed a link."""
    if not by_clauses or not trees:
        return by_clauses or trees
    best, tree = by_clauses[0], trees[0]
    is_looser = len(set(best.find(Atom))) > len(set(tree.find(Atom))) or len(best.all_facts) < len(tree.all_facts) - 1
    return trees if best.doubts or (is_looser and not tree.doubts) else [*by_clauses, *trees]


def _outlines(known: Defined, notation: Problem, table: Table | None) -> list[Outline]:
    """With whole numbers as words, and with them as counts."""
    found = [replace(one, words=with_headings(one.words, table)) if table else one for one in known.sentences]
    data = [fact.span.start for fact in (*notation.facts, *(table.facts if table else ())) if fact.span]
    outlines = [outline(found, False, data)]
    if not table and (shares := as_shares(found)):
        outlines.append(outline(shares, False, data))
    if not table and sum(word.tag == "N" for sentence in found for word in sentence.words) > 1:
        counted = outline(found, True, data)
        outlines += [counted] if any(statement.kind == "count" for statement in counted.statements) else []
    if any(len(one.statements) > MOST_NUMBERS for one in outlines):
        raise SymbayesError(
            "limit", f"English is read up to {MOST_NUMBERS} numbers. Write a longer problem in notation."
        )
    return outlines


def _readings(
    outlines: list[Outline], known: Defined, notation: Problem, table: Table | None, source: str, priors: list[int]
) -> tuple[Problem, list[Reading]]:
    """The notation with the table's facts added, and the best readings of the prose."""
    found = known.sentences
    table = table or (None if notation.facts else distribution(found, source) or ratio_table(found))
    if table is None:
        return notation, best_readings(outlines, known.families, priors)
    from symbayes.read.english.tables.reading import holds_every_number, table_reading  # most problems have no table

    if holds_every_number(table, outlines[0]):
        readings = [table_reading(table, known, notation, source)]
    else:
        outlines[0].scene = table.scene
        readings = best_readings(outlines, known.families + table.families)
    return replace(notation, facts=(*notation.facts, *table.facts)), readings


def _distinct(problems: list[Problem]) -> list[Problem]:
    firsts: dict[object, Problem] = {}
    for problem in problems:
        firsts.setdefault((frozenset(problem.all_facts), problem.questions), problem)
    best = problems[0]
    weaker = [p for p in firsts.values() if set(p.all_facts) < set(best.all_facts) and p.questions == best.questions]
    return [problem for problem in firsts.values() if problem not in weaker]


def _own_part(problem: Problem) -> Problem:
    """What was read from the text, without what a table or network file said."""
    return replace(problem, doubts=(), facts=tuple(fact for fact in problem.facts if fact.span))


def _repeats(sentence: Sentence, table: Table) -> bool:
    """Whether the sentence only points out some of the table's numbers."""
    numbers = [word.quantity.value for word in sentence.words if word.quantity]
    after = sentence.words[0].start > table.span.start
    return (
        after
        and bool(numbers)
        and set(numbers) <= table.numbers
        and has(sentence.words, "total", "totals", "sum", "overall", "+", "=")
        and not any(word.tag in ("ASK", "PROB") for word in sentence.words)
    )


def _refuse_if_unread(reading: Reading, problem: Problem, passage: Passage) -> None:
    has_counts = any(statement.kind == "count" for statement in reading.grounding.outline.statements)

    def refusal(span: Span, cause: str) -> SymbayesError:
        sensible = bool(problem.facts) and len(reading.grounding.all_doubts) + len(reading.grounding.unread) <= 1
        sensible = sensible and (bool(problem.questions) or bool(reading.queries) or not has_counts)
        understood = "".join(f"\n    {line}" for line in str(_own_part(problem)).splitlines())
        advice = "Reword it, or write it in notation, such as P(B | A) = 0.9 or Find P(A | B)."
        advice += f" The rest reads as:{understood}" if sensible else ""
        return SymbayesError.at("unread", passage.source, span, cause, advice)

    for statement in reading.grounding.unread:
        raise refusal(statement.span, "it is not clear what this number is the probability of.")
    for query in reading.queries:
        if not query.is_read:
            raise refusal(span_of(query.ask.words), "this does not ask about any event that the facts name.")
    outline = reading.grounding.outline
    for aside in outline.asides:
        is_question = aside.asks or (has(aside.words[:1], "ASK", "how") and not aside.glue and bool(heavy(aside.words)))
        if is_question and aside.words[0].start > outline.story_start:
            raise refusal(span_of(aside.words), "this is not a question about a probability.")
    if not problem.questions:
        raise refusal(passage.prose[-1], "this is not a question about a probability.")
