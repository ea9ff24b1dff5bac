"""A table of examples, and the counts and scores of naive Bayes."""

from collections.abc import Iterator, Sequence

from symbayes.model.argmax import Bound
from symbayes.model.events import And, Atom
from symbayes.model.layout import COMMA, TIMES, Box, Digits, Name, Script, Sign, applied, joined, row
from symbayes.model.tables import (
    ApplyNaiveBayes,
    ClassColumn,
    ClassScores,
    Column,
    CountedFactors,
    Examples,
    IgnoredColumns,
    NaiveBayes,
    Normalised,
    NoRows,
    RowCount,
    Smoothing,
)
from symbayes.model.terms import ONE, Add, Div, Mul, Prob, Sym, Term
from symbayes.model.trees import FindMdlTree
from symbayes.render.document import EQUALS, Block, Line, Paragraph, Table, Text, Working, series
from symbayes.render.hooks import Context, closing_sentence, name_question, show_claim, show_facts
from symbayes.render.numbers import approximately, readable

_MOST_ROWS_SHOWN, _MOST_COLUMNS_SHOWN, _MOST_NAMED = 24, 7, 20
_CLASS, _VALUE = Bound("v"), Bound("a_i")
_PRIOR, _LIKELIHOOD = Prob(_CLASS), Prob(_VALUE, _CLASS)
_SCORE = (_PRIOR, TIMES, Script(Sign("∏", "function"), Name("i"), limits=True), _LIKELIHOOD)


@show_facts.register(Column, ClassColumn, IgnoredColumns)
def _table(facts: Sequence[Column | ClassColumn | IgnoredColumns], context: Context) -> Iterator[Block]:
    examples = Examples(facts)
    learns = any(isinstance(question, ApplyNaiveBayes | FindMdlTree) for question in context.problem.questions)
    columns = [*examples.attributes, examples.target] if learns else list(examples.columns.values())
    size = f"a table of {examples.size:,} row{'s' * (examples.size > 1)}"
    if learns and examples.attributes:
        about: Text = (", with the class ", examples.target.name, " and the ", _named("attribute", examples.attributes))
    else:
        about = (", with the ", _named("column", columns))
    yield Paragraph((size, about, "."), "Given")
    if examples.size <= _MOST_ROWS_SHOWN and len(columns) <= _MOST_COLUMNS_SHOWN and context.options.detail != "brief":
        rows = zip(*(column.entries for column in columns), strict=True)
        yield Table(tuple(column.name for column in columns), tuple(rows))


def _named(noun: str, columns: Sequence[Column]) -> Text:
    names = [column.name for column in columns[:_MOST_NAMED]]
    more = [f"{len(columns) - _MOST_NAMED} more"] * (len(columns) > _MOST_NAMED)
    return noun, "s " if len(columns) > 1 else " ", series([*names, *more])


@show_claim.register(NoRows)
def _no_rows(claim: NoRows, context: Context) -> Iterator[Block]:
    yield Paragraph(("No row of the table has ", claim.condition, "."))


@closing_sentence.register(NoRows)
def _undefined(claim: NoRows, context: Context) -> Text:
    return context.subject, " is undefined: no row meets its condition."


@name_question.register(ApplyNaiveBayes)
def _what_is_asked(question: ApplyNaiveBayes, context: Context) -> Text:
    return question.classifier if question.classifier.label else "the class that naive Bayes predicts"


@show_claim.register(CountedFactors)
def _counts(claim: CountedFactors, context: Context) -> Iterator[Block]:
    words, likelihood = _estimator(claim.classifier.smoothing)
    yield Paragraph(("Write ", _CLASS, " for a class and ", _VALUE, " for the value of an attribute. ", words))
    yield Working((Line(_PRIOR, EQUALS, Div(RowCount(_CLASS), RowCount())), Line(_LIKELIHOOD, EQUALS, likelihood)))
    header: tuple[Text, ...] = ("", *((_CLASS, EQUALS, Name(label.name)) for label in claim.classes))
    rows = zip(claim.classifier.evidence, claim.likelihoods, strict=True)
    yield Table(header, ((_PRIOR, *claim.priors), *((Prob(seen, _CLASS), *fractions) for seen, fractions in rows)))


def _estimator(smoothing: Smoothing | None) -> tuple[Text, Term]:
    """How a likelihood is made from the counts, in words and as a formula."""
    matching, rows = RowCount(And((_VALUE, _CLASS))), RowCount(_CLASS)
    values, k, m, p = map(Sym, ("d_i", "k", "m", "p"))
    if smoothing is None:
        return "Each probability is a share of rows, with no smoothing.", Div(matching, rows)
    if smoothing.method == "laplace":
        added, in_all = (ONE, values) if smoothing.weight == ONE else (k, Mul((k, values)))
        amount = ONE if added == ONE else (k, EQUALS, smoothing.weight)
        words: Text = (
            "Laplace smoothing adds ",
            amount,
            " to the count of each of the attribute's ",
            values,
            " values",
        )
        return (words, ", and leaves the prior alone."), Div(Add((matching, added)), Add((rows, in_all)))
    share = (p, EQUALS, smoothing.share) if smoothing.share else (p, " is 1 over the number of the attribute's values")
    words = ("The m-estimate adds ", m, EQUALS, smoothing.weight, " imaginary rows to each class, a share ", p, " of")
    words = (words, " them with the value, and leaves the prior alone. Here ", share, ".")
    return words, Div(Add((matching, Mul((m, p)))), Add((rows, m)))


def _argmax_lines(attributes: int) -> Working:
    """From the most probable class to the product that naive Bayes maximises."""
    values: list[Box] = [Script(Name("a"), Digits(str(index))) for index in range(1, attributes + 1)]
    instance = joined(COMMA, values if attributes < 4 else [values[0], Sign("…", "function"), values[-1]])
    given, label = Sign("|", "relation"), Name(_CLASS.name)
    argmax = Script(Sign("argmax", "function"), label, limits=True)
    forms: list[Text] = [
        applied("P", row(label, given, instance)),
        (_PRIOR, TIMES, applied("P", row(instance, given, label))),
        _SCORE,
    ]
    left = Script(label, Name("NB"))
    return Working(tuple(Line(left, EQUALS, (argmax, form)) for form in forms[: 3 if attributes > 1 else 2]))


@show_claim.register(ClassScores)
def _scores(claim: ClassScores, context: Context) -> Iterator[Block]:
    classifier = claim.subject
    assert isinstance(classifier, NaiveBayes)
    if context.options.detail != "brief":
        yield _argmax_lines(len(classifier.evidence))
    digits, values = context.options.digits, [score.working[-1] for score in claim.scores]
    rows = tuple(
        (Name(score.name), score.working[0], readable(value, digits))
        for score, value in zip(claim.scores, values, strict=True)
    )
    marked = frozenset(index for index, score in enumerate(claim.scores) if score.name in claim.winners)
    yield Table((_CLASS, _SCORE, "Score"), rows, marked)


@closing_sentence.register(ClassScores)
def _predicted(claim: ClassScores, context: Context) -> Text:
    target = Examples(context.problem.facts).target.name
    winners = [Atom(winner, target) for winner in claim.winners]
    if len(winners) > 1:
        return "naive Bayes finds a tie between ", series(winners), "."
    return "naive Bayes predicts ", winners[0], "."


@show_claim.register(Normalised)
def _normalised(claim: Normalised, context: Context) -> Iterator[Block]:
    *steps, result = claim.working
    rights: list[Text] = [*steps, (result, approximately(result, context.options.digits))]
    yield Working(tuple(Line(claim.classifier.posterior, EQUALS, right) for right in rights))


@closing_sentence.register(Normalised)
def _posterior(claim: Normalised, context: Context) -> Text:
    return "by naive Bayes, ", claim.classifier.posterior, EQUALS, context.value(claim.working[-1], percent=True), "."
