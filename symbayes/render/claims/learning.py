"""Criteria, tables of scores, posteriors and answers by cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from symbayes.model.argmax import Best, H, name_of
from symbayes.model.cases import ChoiceByCases, WinningCase
from symbayes.model.facts import Relation
from symbayes.model.layout import COMMA, Digits, Fenced, Name, Sign, Words, joined, row
from symbayes.model.learning import BestHypothesis, GibbsLabel, Learn, Length
from symbayes.model.lessons import (
    EachOf,
    Kinship,
    Limits,
    OpenChoice,
    OpenThrough,
    Outranking,
    Restated,
    Selection,
    Spread,
    Updates,
    WholePosterior,
)
from symbayes.model.numbers import exact_decimal
from symbayes.model.steps import Equation, Score
from symbayes.model.terms import Call, Mul, Pow, Prob, Sym, Term
from symbayes.render.claims.core import score_cells, score_table, working
from symbayes.render.document import ABOUT, EQUALS, Block, Line, Paragraph, Table, Text, Working, separated, series
from symbayes.render.hooks import Context, closing_sentence, name_question, show_claim
from symbayes.render.numbers import approximately, decimal, is_long
from symbayes.render.phrases import as_subject

_MOST_RESTATED = 8
_LONGEST_CELL = 16


@name_question.register(Learn)
def _target(question: Learn, context: Context) -> Text:
    words = (box.text if isinstance(box, Words) else box for box in question.target.phrase())
    return as_subject(question.wording) or tuple(words)


@show_claim.register(Restated)
def _restated(claim: Restated, context: Context) -> Iterator[Block]:
    yield working(claim.lines, context)
    best = claim.result.right
    if isinstance(best, Best) and context.step and context.step.rule.endswith(("definition", "rule-out")):
        members = Fenced(joined(COMMA, (Name(name_of(member)) for member in best.over.members)), "{", "}")
        yield Paragraph(("Here ", row(Name(best.over.name), Sign("=", "relation"), members), "."))


@show_claim.register(Kinship)
def _kinship(claim: Kinship, context: Context) -> Iterator[Block]:
    yield working(claim.lines, context)


@show_claim.register(EachOf)
def _each(claim: EachOf, context: Context) -> Iterator[Block]:
    yield Working(tuple(_on_one_line(equation, context) for equation in claim.equations))


def _on_one_line(equation: Equation, context: Context) -> Line:
    *steps, value = (line.right for line in equation.lines)
    rounding = approximately(value, context.options.digits)
    shown = steps if rounding and is_long(value) and context.options.detail != "full" else [*steps, value]
    return Line(equation.result.left, EQUALS, (separated(EQUALS, shown), rounding))


def _scores(scores: Sequence[Score], heading: Term, context: Context, winners: Sequence[str] = ()) -> Iterator[Block]:
    yield score_table(heading, [(score.name, *_working_and_value(score, context)) for score in scores], winners)


def _working_and_value(score: Score, context: Context) -> tuple[Text, Text]:
    """Logarithms and high powers are their own exact value, so they stand as the working beside a decimal."""
    *steps, value = score.working
    if not steps and value.value().is_number and any(value.find(Call)) | any(value.find(Pow)):
        return value, _short(value, context)
    return score_cells(score, context)


@show_claim.register(Selection)
def _selection(claim: Selection, context: Context) -> Iterator[Block]:
    if claim.heading is not None:
        yield from _scores(claim.scores, claim.heading, context, claim.winners)


@closing_sentence.register(Selection)
def _selected(claim: Selection, context: Context) -> Text:
    winners = series(map(Name, claim.winners), "or")
    if len(claim.winners) > 1:
        return "there is a tie: ", context.subject, " is ", winners, "."
    score = next((score.working[-1] for score in claim.scores if score.name in claim.winners), None)
    if score is not None and claim.heading is not None and any(claim.heading.find(Length)):
        return context.subject, " is ", winners, ", at ", context.value(score), " bits."
    if score is not None and not isinstance(claim.subject, BestHypothesis):
        return context.subject, " is ", winners, ", with probability ", _readable(score, context), "."
    return context.subject, " is ", winners, "."


@show_claim.register(Spread)
def _spread(claim: Spread, context: Context) -> Iterator[Block]:
    yield from _scores(claim.scores, claim.heading, context)


@closing_sentence.register(Spread)
def _spread_found(claim: Spread, context: Context) -> Text:
    shares = [(score.name, score.working[-1]) for score in claim.scores]
    if isinstance(claim.subject, GibbsLabel) and len(shares) <= _MOST_RESTATED:
        chances = ((Name(label), " with probability ", _readable(share, context)) for label, share in shares)
        return context.subject, " is ", series(chances), "."
    return _distribution(shares, context)


@show_claim.register(WholePosterior)
def _whole(claim: WholePosterior, context: Context) -> Iterator[Block]:
    data = claim.subject.given
    assert data is not None
    header = (H, Prob(H), Prob(data, H), Mul((Prob(data, H), Prob(H))), Prob(H, data))
    rows = tuple(
        (
            one.case,
            one.prior,
            "" if one.likelihood is None else _cell(one.likelihood, context),
            _cell(one.product, context),
            _readable(one.posterior, context),
        )
        for one in claim.rows
    )
    yield Table(header, rows, footer=("Total", "1", "", _cell(claim.total, context), "1"))


@closing_sentence.register(WholePosterior)
def _whole_found(claim: WholePosterior, context: Context) -> Text:
    return _distribution([(name_of(one.case), one.posterior) for one in claim.rows], context)


@show_claim.register(Updates)
def _updates(claim: Updates, context: Context) -> Iterator[Block]:
    seen: list[Text] = ["(prior)", *claim.outcomes]
    rows = tuple(
        (str(number), outcome, *(_short(belief, context) for belief in beliefs))
        for number, (outcome, beliefs) in enumerate(zip(seen, claim.beliefs, strict=True))
    )
    yield Table(("", "Observed", *claim.hypotheses), rows)


@closing_sentence.register(Updates)
def _updated(claim: Updates, context: Context) -> Text:
    final = [(name_of(hypothesis), p) for hypothesis, p in zip(claim.hypotheses, claim.beliefs[-1], strict=True)]
    return "after the last observation, the posterior is ", _listed(final, context), "."


def _distribution(shares: Sequence[tuple[str, Term]], context: Context) -> Text:
    return context.subject, " is ", _listed(shares, context), "."


def _listed(shares: Sequence[tuple[str, Term]], context: Context) -> Text:
    if len(shares) > _MOST_RESTATED:
        return "as in the table"
    return series((_readable(share, context), " for ", Name(name)) for name, share in shares)


def _readable(term: Term, context: Context) -> Text:
    """The exact value and its decimal, or the decimal alone where the digits would fill the line."""
    return _short(term, context) if is_long(term) and term.value().is_number else context.value(term)


def _cell(term: Term, context: Context) -> Text:
    return _short(term, context) if len(str(term)) > _LONGEST_CELL and term.value().is_number else term


def _short(term: Term, context: Context) -> Text:
    value, digits = term.value(), context.options.digits
    exact = exact_decimal(value, digits) if value.is_Rational else None
    return (ABOUT, decimal(value, digits)) if exact is None else Digits(exact)


@show_claim.register(ChoiceByCases)
def _by_cases(claim: ChoiceByCases, context: Context) -> Iterator[Block]:
    yield from _scores(claim.scores, claim.heading, context)
    if len(claim.cases) > 1:
        rows = tuple((_when(case, context), series(map(Name, case.winners))) for case in claim.cases)
        yield Table(("When", "Best"), rows)


@closing_sentence.register(ChoiceByCases)
def _depends(claim: ChoiceByCases, context: Context) -> Text:
    if len(claim.cases) == 1:
        winners = series(map(Name, claim.cases[0].winners), "or")
        return context.subject, " is ", winners, " for every value that the facts allow."
    outright = [case for case in claim.cases if len(case.winners) == 1]
    listed = claim.cases if len(claim.cases) <= 3 or not outright else outright
    parts = ((series(map(Name, case.winners), "or"), " if ", _when(case, context)) for case in listed)
    ties = "" if len(listed) == len(claim.cases) else "; otherwise there is a tie"
    return context.subject, " is ", separated("; ", parts), ties, "."


def _when(case: WinningCase, context: Context) -> Text:
    """Two bounds on one symbol read 1/3 < p < 1/2."""
    match case.when:
        case (Relation(Sym() as symbol, low, ">" | ">=" as above), Relation(other, high, "<" | "<=")) if (
            other == symbol
        ):
            rising = Relation(low, symbol, "<" if above == ">" else "<=")
            text: Text = (rising, case.when[1].sign(context.style), high)
        case _:
            text = series(case.when)
    ends = [one.right.value() for one in case.when if isinstance(one.left, Sym)]
    decimals = [decimal(end, context.options.digits) for end in ends if end.is_number and not end.is_Rational]
    lead = " (the root is about " if len(decimals) == 1 else " (the roots are about "
    return (text, lead, series(decimals), ")") if decimals else text


@show_claim.register(Limits)
def _limits(claim: Limits, context: Context) -> Iterator[Block]:
    pairs = zip(claim.lines[::2], claim.lines[1::2], strict=True)
    below = claim.lines[1].sign(context.style)
    yield Working(tuple(Line(low.right, below, (high.left, below, high.right)) for low, high in pairs))


@show_claim.register(OpenThrough)
def _through(claim: OpenThrough, context: Context) -> Iterator[Block]:
    if isinstance(claim.subject, Prob):
        yield Working((Line(claim.subject, EQUALS, claim.source.subject),))


@closing_sentence.register(OpenThrough)
def _open_through(claim: OpenThrough, context: Context) -> Text:
    if isinstance(claim.subject, Prob):
        return closing_sentence(replace(claim.source, subject=claim.subject), context)
    return "the facts do not determine ", context.subject, "."


@show_claim.register(Outranking)
def _outranks(claim: Outranking, context: Context) -> Iterator[Block]:
    yield working(claim.bounds, context)


@closing_sentence.register(Outranking)
def _outranked(claim: Outranking, context: Context) -> Text:
    return context.subject, " is ", Name(claim.winner), ", although the facts do not fix every score."


@show_claim.register(OpenChoice)
def _open(claim: OpenChoice, context: Context) -> Iterator[Block]:
    for lead, scores, winners in zip(("One", "Another"), claim.alternatives, claim.winners, strict=True):
        yield Paragraph(f"{lead} distribution that fits the facts gives:")
        yield from _scores(scores, claim.heading, context, winners)


@closing_sentence.register(OpenChoice)
def _left_open(claim: OpenChoice, context: Context) -> Text:
    first, second = (series(map(Name, winners), "tied with") for winners in claim.winners)
    return "the facts do not determine ", context.subject, ": it could be ", first, ", or it could be ", second, "."
