"""Equations and choices, and what is shown for a node whose family says nothing."""

import itertools
from collections.abc import Iterator, Sequence

from symbayes.model.facts import Exclusive, Fact, Independent, Partition, Relation, Variable, event_list
from symbayes.model.layout import Name
from symbayes.model.node import Node
from symbayes.model.questions import AreIndependent, Find, Question
from symbayes.model.steps import Choice, Claim, Equation, Equations, Score
from symbayes.model.terms import Num, Prob, Term
from symbayes.render.document import ABOUT, EQUALS, Block, Line, Paragraph, Table, Text, Working, separated, series
from symbayes.render.hooks import Context, closing_sentence, name_question, show_certificate, show_claim, show_facts
from symbayes.render.numbers import approximately, decimal, is_long, readable, rounded_off
from symbayes.render.phrases import as_subject, probability_in_words

_MOST_LISTED = 100
_KEPT_FIRST, _KEPT_LAST = 12, 2
_LONGEST_RESTATED = 200
_MOST_DIGITS_RESTATED = 20


def abridged(items: Sequence[Text], context: Context) -> list[Text]:
    """The items, less the middle of a list too long to read. Full detail leaves nothing out."""
    if len(items) <= _MOST_LISTED or context.options.detail == "full":
        return list(items)
    return [*items[:_KEPT_FIRST], f"… ({len(items) - _KEPT_FIRST - _KEPT_LAST:,} more) …", *items[-_KEPT_LAST:]]


def proviso(conditions: Sequence[Relation]) -> Text:
    return (" This holds provided that ", series(conditions), ".") if conditions else ()


def value_sentence(value: Text, context: Context) -> Text:
    subject = context.subject
    return ("so ", subject, EQUALS, value, ".") if isinstance(subject, Term) else (subject, " is ", value, ".")


def working(relations: Sequence[Relation], context: Context) -> Working:
    """The relations as aligned lines, with a decimal after each result that needs one."""
    digits = context.options.digits
    lines = []
    for relation, following in itertools.zip_longest(relations, relations[1:]):
        left, right = relation.left, relation.right
        rounding = approximately(right, digits) if following is None or following.left != left else ()
        if relation.comparison != "=" or context.options.detail == "full" or not is_long(right):
            lines.append(Line(left, relation.sign(context.style), (right, rounding)))
        else:
            lines.append(Line(left, ABOUT, decimal(right.value(), digits) if rounding else rounded_off(right, digits)))
    return Working(tuple(lines))


@show_facts.register(Fact, Relation, Variable, Partition, Exclusive, Independent)
def _given(facts: Sequence[Fact], context: Context) -> Iterator[Block]:
    if context.options.detail != "full" and any(fact.kind == "network" for fact in context.problem.facts):
        facts = [fact for fact in facts if not isinstance(fact, Variable) or fact.span]  # a file's are summed up
    stretches = itertools.groupby(abridged(facts, context), lambda fact: isinstance(fact, Relation | str))
    parts = (separated(", " if formulas else "; ", stretch) for formulas, stretch in stretches)
    if facts:
        yield Paragraph(separated("; ", parts), "Given")


@show_certificate.register(Node)
def _no_certificate(certificate: Node, context: Context) -> tuple[Block, ...]:
    return ()


@name_question.register(Question)
def _any_question(question: Question, context: Context) -> Text:
    return as_subject(question.wording) or question.subject


@name_question.register(Find)
def _find(question: Find, context: Context) -> Text:
    from_meanings = probability_in_words(question.term, context.problem) if isinstance(question.term, Prob) else None
    return as_subject(question.wording or from_meanings or "") or question.term


@name_question.register(AreIndependent)
def _whether_independent(question: AreIndependent, context: Context) -> Text:
    return "whether ", question.independence


@show_claim.register(Claim)
def _any_claim(claim: Claim, context: Context) -> Iterator[Block]:
    yield Paragraph(claim)


@closing_sentence.register(Claim)
def _any_closing(claim: Claim, context: Context) -> Text:
    return claim, "."


@show_claim.register(Equation)
def _equation(claim: Equation, context: Context) -> Iterator[Block]:
    brief = context.options.detail == "brief" and len(claim.lines) > 2
    yield working(claim.lines[1:] if brief else claim.lines, context)


@show_claim.register(Equations)
def _equations(claim: Equations, context: Context) -> Iterator[Block]:
    if len(claim.lines) > 1 and len({(line.comparison, line.right) for line in claim.lines}) == 1:
        first, *others = claim.lines
        if first.comparison == "=":
            sides = separated(EQUALS, [*(line.left for line in others), first.right])
            yield Working((Line(first.left, EQUALS, (sides, approximately(first.right, context.options.digits))),))
            return
    yield working(claim.lines, context)


@closing_sentence.register(Equation, Equations)
def _value_found(claim: Equation, context: Context) -> Text:
    left = claim.result.left
    forms = [line.right for line in claim.lines if line.left == left and line.right.is_closed]
    form, subject = _most_readable(forms), context.subject
    unwieldy = is_long(form, _MOST_DIGITS_RESTATED) and context.options.detail != "full"
    if unwieldy and (rounding := approximately(form, context.options.digits)):
        opening = ("so ", subject) if isinstance(subject, Term) else (subject, " is ", left)
        return opening, rounding, ".", " The exact value has too many digits to print here." * is_long(form)
    return value_sentence(context.value(form, percent=isinstance(left, Prob)), context)


def _most_readable(forms: Sequence[Term]) -> Term:
    """The result, or where that has too many digits the powers that it came from."""
    short = (form for form in reversed(forms) if not is_long(form) and len(str(form)) <= _LONGEST_RESTATED)
    return next(short, forms[-1]) if is_long(forms[-1]) else forms[-1]


@show_claim.register(Choice)
def _choice(claim: Choice, context: Context) -> Iterator[Block]:
    if _is_yes_or_no(claim):
        if claim.scores:
            yield Working(tuple(_score_line(score, context) for score in claim.scores))
        return
    cells = [(score.name, *score_cells(score, context)) for score in claim.scores]
    yield score_table(claim.heading or "Score", cells, claim.winners)


def score_table(heading: Text, scores: Sequence[tuple[str, Text, Text]], winners: Sequence[str]) -> Table:
    """Each candidate's name, working and value. Where none has any working, that column is left out."""
    best = set(winners)
    marked = frozenset(index for index, (name, _, _) in enumerate(scores) if name in best)
    if any(steps for _, steps, _ in scores):
        return Table(("", heading, "Value"), tuple((Name(name), *cells) for name, *cells in scores), marked)
    return Table(("", heading), tuple((Name(name), value) for name, _, value in scores), marked)


def score_cells(score: Score, context: Context) -> tuple[Text, Text]:
    *steps, value = dict.fromkeys(score.working)
    if isinstance(value, Num):  # 0.80 is no step on the way to 0.8
        steps = [step for step in steps if not (isinstance(step, Num) and step.text.rstrip("0") == value.text)]
    return separated(EQUALS, (step for step in steps if not is_long(step))), readable(value, context.options.digits)


def _score_line(score: Score, context: Context) -> Line:
    first, *others = dict.fromkeys(score.working)
    rounding = approximately(score.working[-1], context.options.digits)
    return Line(first if others else score.name, EQUALS, (separated(EQUALS, others or [first]), rounding))


def _is_yes_or_no(claim: Choice) -> bool:
    return isinstance(claim.subject, Fact) and claim.winners in (("yes",), ("no",))


@closing_sentence.register(Choice)
def _chosen(claim: Choice, context: Context) -> Text:
    fact, yes = claim.subject, claim.winners == ("yes",)
    if isinstance(fact, Independent):
        verdict = " are independent" if yes else " are not independent"
        return (
            "yes: " if yes else "no: ",
            event_list(fact.events, context.style),
            verdict,
            fact.condition(context.style),
            ".",
        )
    if _is_yes_or_no(claim):
        return "yes: " if yes else "no: it is not true that ", fact, "."
    winners = series(map(Name, claim.winners), "or")
    if len(claim.winners) > 1:
        return "there is a tie: ", context.subject, " is ", winners, "."
    return value_sentence(winners, context)
