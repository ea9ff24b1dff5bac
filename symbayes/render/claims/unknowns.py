"""Unknowns: the equations for them, their roots, and cases."""

from collections.abc import Iterator

from symbayes.model.cells import CellArgument
from symbayes.model.facts import Fact, Relation
from symbayes.model.steps import Equation
from symbayes.model.unknowns import ByCases, Case, Constraint, Finding, Naming, Roots, values_in
from symbayes.render.claims.core import working
from symbayes.render.document import EQUALS, Block, Line, Paragraph, Text, Working, series
from symbayes.render.hooks import Context, closing_sentence, show_claim


@show_claim.register(Naming)
def _naming(claim: Naming, context: Context) -> Iterator[Block]:
    yield Paragraph(("Let ", claim.symbol, EQUALS, claim.probability, "."))


@show_claim.register(Constraint)
def _constraint(claim: Constraint, context: Context) -> Iterator[Block]:
    yield Working(tuple(Line(line.left, line.sign(context.style), line.right) for line in dict.fromkeys(claim.lines)))


@show_claim.register(Roots)
def _roots(claim: Roots, context: Context) -> Iterator[Block]:
    roots = [*claim.kept, *(case.value for case in claim.rejected)]
    if len(roots) == 1:
        yield working(list(dict.fromkeys([claim.equation, Relation(claim.unknown, roots[0])])), context)
    else:
        yield working([claim.equation], context)
        listed = series(((claim.unknown, EQUALS, context.value(root)) for root in roots), "or") if roots else ()
        yield Paragraph(("So ", listed, ".") if roots else "This has no real root.")
    for case in claim.rejected:
        against = _contradicted(case, context)
        yield Paragraph(
            ("But ", claim.unknown, EQUALS, case.value, " does not fit ", series(against or ["the facts"]), ".")
        )


def _contradicted(case: Case, context: Context) -> list[Fact]:
    cited = {premise for step in case.steps for premise in step.premises}
    derived = context.step.premises if context.step else ()
    return [fact for fact in dict.fromkeys((*context.problem.all_facts, *derived)) if fact in cited]


@show_claim.register(ByCases)
def _by_cases(claim: ByCases, context: Context) -> Iterator[Block]:
    for case in claim.cases:
        last = case.steps[-1].claim
        values = values_in(last.conclusions[-1], claim.term) or ()
        yield Paragraph(("If ", claim.unknown, EQUALS, case.value, ":"))
        if isinstance(last, Equation):
            yield working(last.lines, context)
        else:
            yield Paragraph((claim.term, EQUALS, series(map(context.value, values), "or"), "."))


@closing_sentence.register(Roots, ByCases, Constraint, CellArgument)
def _found(claim: Finding, context: Context) -> Text:
    assert claim.result is not None
    return closing_sentence(Equation((claim.result,)), context)
