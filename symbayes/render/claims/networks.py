"""Bayesian networks: the factorisation, the nested sums, the factors, and the outline of a large elimination."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from symbayes.model.events import Atom, Event, conjuncts, nested
from symbayes.model.facts import Edge, Fact
from symbayes.model.graph import Graph, Slice, World
from symbayes.model.layout import COMMA, TIMES, Box, Fenced, Name, Script, Sign, joined, row
from symbayes.model.networks import (
    Elimination,
    Explain,
    Explanation,
    Factorisation,
    FactorTables,
    LikeliestValues,
    Maximisation,
    Network,
    OpenPath,
    Separation,
)
from symbayes.model.steps import Step
from symbayes.model.tabulation import Tabulation, network_of
from symbayes.model.terms import Sym
from symbayes.render.claims.core import abridged
from symbayes.render.document import EQUALS, Block, Line, Paragraph, Table, Text, Working, separated, series
from symbayes.render.hooks import Context, closing_sentence, name_question, show_certificate, show_claim, show_facts
from symbayes.render.numbers import readable

_MOST_IN_A_FORMULA = 10
_MOST_STAGES = 60
_MOST_NAMED = 12
_BAR, _PROPORTIONAL = Sign("|", "relation"), Sign("∝", "relation")


def _facts(context: Context) -> tuple[Fact, ...]:
    return (*context.problem.all_facts, *(fact for assumption in context.answer.assumed for fact in assumption.facts))


class _Writer:
    """Writes the factors of the elimination that a step belongs to."""

    def __init__(self, context: Context) -> None:
        self.graph: Graph = network_of(_facts(context))[0]
        self.style = context.style
        steps: Sequence[Step] = context.answer.steps
        claims = [step.claim for step in steps[: steps.index(context.step) + 1]] if context.step else []
        last = max(index for index, claim in enumerate(claims) if isinstance(claim, Factorisation))
        self.names = next(claim.variables for claim in claims[last:] if isinstance(claim, Factorisation))
        self.plan = next((claim for claim in claims[last:] if isinstance(claim, Elimination)), Elimination((), (), ()))
        self.slice = Slice(self.graph, self.plan.evidence)
        self._taken = {*self.graph.families, *(atom.name for atom in self.graph.places if isinstance(atom, Atom))}
        self._taken |= {symbol.name for symbol in context.problem.find(Sym)}
        self._letter = next((letter for letter in "fgh" if self._taken.isdisjoint((letter, letter.upper()))), "phi")
        # The factors of one answer are numbered through, however many eliminations it has.
        self._earlier = sum(len(claim.stages) for claim in claims[:last] if isinstance(claim, Elimination))

    def running(self, name: str) -> Box:
        """What stands for any one of a variable's cases. An event's own name cannot, as it stands for the first."""
        if self.graph[name].cases[0] != Atom(name):
            return Name(name)
        other = name.lower() if name != name.lower() else name.upper()[0] + name[1:]
        alike = sum(taken.lower() == name.lower() for taken in self._taken)
        return Name(other) if other != name and alike == 1 else Script(Name("v"), Name(name))

    def argument(self, name: str, world: World) -> Box:
        return self.event(self.graph[name].cases[world[name]]) if name in world else self.running(name)

    def event(self, event: Event) -> Box:
        return nested(event, self.style)

    def probability(self, arguments: Iterable[Box], conditions: Sequence[Box] = ()) -> Box:
        given = (_BAR, joined(COMMA, conditions)) if conditions else ()
        return row(Sign(self.style.probability, "function"), Fenced(row(joined(COMMA, arguments), *given)))

    def factor(self, index: int, world: World | None = None) -> Box:
        """A table or the result of a stage, by its name."""
        world = self.slice.fixed if world is None else world
        if index < len(self.names):
            *parents, own = (self.argument(name, world) for name in self.graph[self.names[index]].members)
            return self.probability([own], parents)
        number = index - len(self.names)
        name, scope = Name(f"{self._letter}{self._earlier + number + 1}"), self.plan.stages[number].scope
        return row(name, Fenced(joined(COMMA, (self.argument(one, world) for one in scope)))) if scope else name

    def operator(self, names: Iterable[str]) -> Box:
        sign = Sign("max" if isinstance(self.plan, Maximisation) else "Σ", "function")
        return Script(sign, joined(COMMA, map(self.running, names)), limits=True)

    def stage(self, number: int) -> Box:
        stage = self.plan.stages[number]
        return row(self.operator([stage.variable]), joined(TIMES, map(self.factor, stage.inputs)))

    def nest(self, factors: Sequence[int]) -> list[Box]:
        """The factors with each stage written out. A sum reaches to the end, unless it is in brackets."""
        tables = [self.factor(index) for index in factors if index < len(self.names)]
        stages = [self.plan.stages[index - len(self.names)] for index in factors if index >= len(self.names)]
        sums = [row(self.operator([stage.variable]), *self.nest(stage.inputs)) for stage in stages]
        boxes: list[Box] = [*tables, *(Fenced(box, "[", "]") for box in sums[:-1])]
        return [*joined(TIMES, [*boxes, *sums[-1:]]).items]

    def result(self) -> Box:
        """What the elimination gives: the joint probability of the kept variables and the evidence."""
        left = self.plan.kept or [stage.variable for stage in self.plan.stages if isinstance(self.plan, Maximisation)]
        joint = self.probability([*map(self.running, left), *map(self.event, self.plan.evidence)])
        return row(self.operator(left), joint) if isinstance(self.plan, Maximisation) else joint

    def ranges(self) -> Text:
        """Says which cases a sum leaves out."""
        partial = [name for name in self.slice.restricted if name not in self.slice.fixed]
        return (
            (series(map(self.running, partial)), " may take only the values that the evidence allows.")
            if partial
            else ()
        )


@show_facts.register(Network)
def _network(networks: Sequence[Network], context: Context) -> Iterator[Block]:
    for network in networks:
        edges = sum(len(table.parents) for table in network.tables)
        size = f"{_count(len(network.tables), 'variable')} and {_count(edges, 'edge')}"
        yield Paragraph(f"a Bayesian network of {size}, with a table for each variable.", "Given")


@show_facts.register(Edge)
def _edges(edges: Sequence[Edge], context: Context) -> Iterator[Block]:
    yield Paragraph(separated(", ", abridged(edges, context)), "Network")


@show_claim.register(Factorisation)
def _factorisation(claim: Factorisation, context: Context) -> Iterator[Block]:
    writer, names = _Writer(context), claim.variables
    if dropped := [name for name in writer.graph.families if name not in writer.names]:
        subject = series(map(Name, dropped)) if len(dropped) <= _MOST_NAMED else f"{len(dropped):,} of the variables"
        verbs = ("are not ancestors", "their tables sum") if dropped[1:] else ("is not an ancestor", "its table sums")
        yield Paragraph((subject, f" {verbs[0]} of what is asked or given, so {verbs[1]} to 1 and can be left out."))
    if len(names) > _MOST_IN_A_FORMULA:
        listed = separated(", ", abridged(list(map(Name, names)), context))
        yield Paragraph(
            (f"The joint distribution is the product of the tables of {len(names):,} variables: ", listed, ".")
        )
        return
    if events := [name for name in names if writer.running(name) != Name(name)]:
        first = writer.graph[events[0]].cases
        others = ", and likewise for the others:" if events[1:] else ":"
        yield Paragraph(("Writing ", writer.running(events[0]), " for either ", series(first, "or"), others))
    if len(names) > 1:
        factors = joined(TIMES, map(writer.factor, range(len(names))))
        yield Working((Line(writer.probability(map(writer.running, names)), EQUALS, factors),))
    else:
        yield Paragraph(("Only the table ", writer.factor(0), " is needed."))


@show_claim.register(Elimination, Maximisation)
def _elimination(plan: Elimination, context: Context) -> Iterator[Block]:
    writer = _Writer(context)
    leftovers = plan.leftovers(len(writer.names))
    sign = _PROPORTIONAL if plan.cancelled else EQUALS
    if ranges := writer.ranges():
        yield Paragraph(ranges)
    if plan.cancelled:
        few = len(plan.cancelled) <= _MOST_NAMED // 2
        tables = series(map(writer.factor, plan.cancelled)) if few else f"{len(plan.cancelled):,} of the tables"
        asked = series(map(writer.running, plan.kept))
        yield Paragraph(
            (
                "No unobserved variable links ",
                tables,
                " to ",
                asked,
                ". That part is a constant above 0, which cancels when we normalise.",
            )
        )
    nested_in_full = len(writer.names) - len(plan.cancelled) <= _MOST_IN_A_FORMULA
    if nested_in_full:
        yield Working((Line(writer.result(), sign, row(*writer.nest(leftovers))),))
    if not _is_written_out(context) and (plan.stages or not nested_in_full):
        yield from _outline(writer, context)
        left: Text = "the greatest joint probability " if isinstance(plan, Maximisation) else writer.result()
        yield Paragraph(("That leaves ", left, sign, joined(TIMES, map(writer.factor, leftovers)), "."))


def _is_written_out(context: Context) -> bool:
    pairs = itertools.pairwise(context.answer.steps)
    return any(step == context.step and isinstance(after.certificate, FactorTables) for step, after in pairs)


def _outline(writer: _Writer, context: Context) -> Iterator[Block]:
    stages = writer.plan.stages
    if not stages:
        return
    largest = _count(max(writer.slice.cells(stage.scope) for stage in stages), "entry")
    yield Paragraph(f"The variables are taken out one at a time. The largest new table has {largest}.")

    def lines(numbers: range) -> Working:
        return Working(tuple(Line(writer.factor(len(writer.names) + n), EQUALS, writer.stage(n)) for n in numbers))

    every = range(len(stages))
    if len(stages) <= _MOST_STAGES or context.options.detail == "full":
        yield lines(every)
    else:
        first, last = every[:_MOST_NAMED], every[-2:]
        yield from (lines(first), Paragraph(f"After {last.start - first.stop:,} more of the same kind:"), lines(last))


@show_certificate.register(FactorTables)
def _factor_tables(tables: FactorTables, context: Context) -> Iterator[Block]:
    writer = _Writer(context)
    for number, (stage, entries) in enumerate(zip(writer.plan.stages, tables.stages, strict=True)):
        index = len(writer.names) + number
        lines = [Line(writer.factor(index), EQUALS, writer.stage(number))]
        for world, entry in zip(writer.slice.worlds(stage.scope), entries, strict=True):
            lines.append(
                Line(
                    writer.factor(index, world), EQUALS, separated(EQUALS, dict.fromkeys([entry.working, entry.value]))
                )
            )
        yield Working(tuple(lines))
    if writer.plan.stages:
        last = joined(TIMES, map(writer.factor, writer.plan.leftovers(len(writer.names))))
        yield Paragraph(("That leaves ", writer.result(), EQUALS, last, ":"))


@name_question.register(Explain)
def _asked(question: Explain, context: Context) -> Text:
    return _in_words(LikeliestValues(question.variables, question.given))


def _in_words(asked: LikeliestValues) -> Text:
    of: Text = (
        ("assignment to " if asked.variables[1:] else "value of ", series(map(Name, asked.variables)))
        if asked.variables
        else "explanation"
    )
    return "the most probable ", of, (" given ", asked.given) if asked.given else ()


@show_claim.register(Explanation)
def _explanation(claim: Explanation, context: Context) -> Iterator[Block]:
    digits, style = context.options.digits, context.style
    if context.step and context.step.rule == "maximise":
        yield Paragraph(("The greatest joint probability is ", readable(claim.scores[0].working[-1], digits), "."))
        return
    writer = _Writer(context)
    names = writer.graph.variables(claim.cases[0])
    running = list(map(writer.running, names))
    given = [nested(part, style) for part in conjuncts(getattr(claim.subject, "given", None))]
    argmax = Script(Sign("argmax", "function"), joined(COMMA, running), limits=True)
    joint = writer.probability([*running, *given])
    if given:
        yield Working((Line(row(argmax, writer.probability(running, given)), EQUALS, row(argmax, joint)),))
    rows = tuple(
        (case, readable(score.working[-1], digits)) for case, score in zip(claim.cases, claim.scores, strict=True)
    )
    marked = frozenset(index for index, score in enumerate(claim.scores) if score.name in claim.winners)
    yield Table((joined(COMMA, running), joint), rows, marked)


@closing_sentence.register(Explanation)
def _explained(claim: Explanation, context: Context) -> Text:
    winners = [case for case, score in zip(claim.cases, claim.scores, strict=True) if score.name in claim.winners]
    spelled = [separated(", ", conjuncts(case)) for case in winners]
    if claim.ties == 1:
        return context.subject, " is: ", spelled[0], "."
    if claim.ties > len(spelled) or len(conjuncts(winners[0])) > _MOST_NAMED:
        return "there is a tie: ", context.subject, f" is any of {claim.ties:,}, one of which is: ", spelled[0], "."
    return "there is a tie: ", context.subject, " is either ", separated("; or ", spelled), "."


@show_certificate.register(Separation)
def _separation(separation: Separation, context: Context) -> Iterator[Block]:
    groups = (Fenced(joined(COMMA, map(Name, side)), "{", "}") for side in separation.sides)
    yield Paragraph(
        (
            "Every path between them is blocked. Keep only the variables in the question and their ancestors, link "
            "each to its parents and its parents to each other, and remove those that are given. No link then joins ",
            series(groups),
            ".",
        )
    )


@show_claim.register(OpenPath)
def _open_path(claim: OpenPath, context: Context) -> Iterator[Block]:
    structure = Tabulation(_facts(context)).structure()
    boxes: list[Box] = [Name(claim.path[0])]
    for before, name in itertools.pairwise(claim.path):
        boxes += Sign("→" if before in structure[name].parents else "←", "relation"), Name(name)
    yield Paragraph(("The path ", row(*boxes), " is not blocked, so they are not d-separated."))


@closing_sentence.register(OpenPath)
def _not_separated(claim: OpenPath, context: Context) -> Text:
    return (
        "the edges do not guarantee that ",
        claim.subject,
        ": for most tables it is false. The tables would settle it.",
    )


def _count(number: int, noun: str) -> str:
    plural = noun.removesuffix("y") + ("ies" if noun.endswith("y") else "s")
    return f"{number:,} {noun if number == 1 else plural}"
