"""Refuses what a table cannot answer, and says what to write instead."""

import difflib
from collections.abc import Iterable

from symbayes.errors import SymbayesError
from symbayes.model.events import Atom
from symbayes.model.facts import Fact, Independent, Statement, Variable
from symbayes.model.node import Node
from symbayes.model.problem import Problem
from symbayes.model.questions import Question
from symbayes.model.tables import ApplyNaiveBayes, ClassColumn, Column, Examples, IgnoredColumns

MOST_CLASSES = 100
_MOST_NAMED = 12


def examples_of(problem: Problem) -> Examples:
    columns = [fact.name for fact in problem.facts if isinstance(fact, Column)]
    if not columns:
        statement = next(part for part in (*problem.questions, *problem.facts) if part.family == "tables")
        advice = "Give a CSV or xlsx file with --data TABLE (in Python, data=...)."
        raise _error(problem, statement, "this is about a table of examples, but none is given.", advice)
    classes = [fact for fact in problem.facts if isinstance(fact, ClassColumn)]
    ignored: set[str] = set()
    for fact in problem.facts:
        names = (
            (fact.name,) if isinstance(fact, ClassColumn) else fact.names if isinstance(fact, IgnoredColumns) else ()
        )
        if unknown := next((name for name in names if name not in columns), None):
            raise _error(problem, fact, f"the table has no column {unknown}.", _suggestion(unknown, columns))
        if isinstance(fact, ClassColumn) and fact != classes[0]:
            raise _error(problem, fact, f"the class is already {classes[0].name}.", "A problem has one class.")
        ignored.update(names if isinstance(fact, IgnoredColumns) else ())
        if ignored.issuperset([classes[0].name] if classes else columns):
            raise _error(problem, fact, "this leaves no column for the class.", "Ignore only attributes.")
    return Examples(problem.facts)


def is_for_table(statement: Node, examples: Examples) -> bool:
    named = (atom.variable or atom.name for atom in statement.find(Atom))
    return statement.family == "tables" or any(name in examples.columns for name in named)


def facts_apart_from_table(problem: Problem, examples: Examples) -> tuple[Fact, ...]:
    """The table settles every probability of its columns, so no other fact may speak of them."""
    only_naive_bayes = all(isinstance(question, ApplyNaiveBayes) for question in problem.questions)
    classifiers = [question.classifier for question in problem.questions if isinstance(question, ApplyNaiveBayes)]
    granted = {examples.independence(classifier.evidence) for classifier in classifiers if only_naive_bayes}
    apart = []
    for fact in problem.facts:
        restates = isinstance(fact, Variable) and fact.name in examples.columns
        if fact.family == "tables" or restates or (isinstance(fact, Independent) and fact in granted):
            continue
        if is_for_table(fact, examples):
            advice = "Delete the statement, or solve the problem without the table."
            raise _error(problem, fact, "this is about a column, whose probabilities come from the table.", advice)
        apart.append(fact)
    return tuple(apart)


def stray_fact(problem: Problem, fact: Fact) -> SymbayesError:
    advice = "Delete it. A setting goes in its question: Classify ... by naive Bayes with the m-estimate (m = 3)."
    return _error(problem, fact, "no question uses this.", advice)


def known_names(problem: Problem, question: Question, examples: Examples) -> None:
    for atom in question.find(Atom):
        name = atom.variable or atom.name
        if name in examples.columns:
            filled_in(examples.columns[name])
        elif atom.variable:
            raise _error(problem, question, f"the table has no column {name}.", _suggestion(name, examples.columns))
        else:
            values = (value for column in examples.columns.values() for value in column.values[:_MOST_NAMED])
            advice = f"Write a column and its value, as in {examples.target.events[0]}."
            close = _closest(name, values)
            cause = f"{name} is not in the table." + (f" Do you mean {close}?" if close else "")
            raise _error(problem, question, cause, advice)


def classifiable(problem: Problem, question: ApplyNaiveBayes, examples: Examples) -> None:
    target, label = examples.target.name, question.classifier.label
    observed = [seen.variable for seen in question.classifier.evidence]
    if label and label.variable != target:
        raise _error(problem, question, f"the class is {target}.", f"To change it, add: {ClassColumn(label.variable)}.")
    for name in observed:
        if name == target:
            advice = "Leave it out, or name another class: The class is ..."
            raise _error(problem, question, f"{name} is the class, which is to be predicted.", advice)
        if observed.count(name) > 1:
            raise _error(problem, question, f"{name} is given twice.", "Give each attribute one value.")
        if examples.columns[name] not in examples.attributes:
            raise _error(problem, question, f"{name} is to be ignored, but is given a value.", "Leave it out here.")
    learnable(examples)


def learnable(examples: Examples) -> None:
    filled_in(examples.target)
    if len(examples.target.values) > MOST_CLASSES:
        cause = f"The class, {examples.target.name}, has more than {MOST_CLASSES} values."
        raise SymbayesError("limit", f"{cause} If another column is the class, name it: The class is ...")


def filled_in(*columns: Column) -> None:
    for column in columns:
        if lines := column.empty_lines:
            more = f", and on {len(lines) - 1:,} more" if len(lines) > 1 else ""
            raise SymbayesError(
                "file",
                f"The table has an empty cell in the column {column.name} on line {lines[0]}{more}.\n"
                "Fill it in, write a value such as unknown, or delete the row.",
            )


def _suggestion(name: str, columns: Iterable[str]) -> str:
    names = list(columns)
    close = _closest(name, names)
    listed = ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
    return f"Do you mean {close}?" if close else f"Its columns are: {listed}."


def _closest(name: str, names: Iterable[str]) -> str | None:
    folded = {other.casefold(): other for other in names}
    return next((folded[match] for match in difflib.get_close_matches(name.casefold(), folded, 1, 0.75)), None)


def _error(problem: Problem, statement: Statement, cause: str, advice: str) -> SymbayesError:
    return SymbayesError.at("invalid", problem.source, statement.span, cause, advice)
