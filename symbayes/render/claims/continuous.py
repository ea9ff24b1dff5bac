"""Named distributions, likelihoods and posteriors, and the calculus of an estimate."""

from collections.abc import Iterator, Sequence

from symbayes.model.areas import Area, StandardNormal
from symbayes.model.continuous import (
    Distributed,
    FlatPrior,
    Follows,
    ImpossibleData,
    Infer,
    LawOf,
    LogDerivative,
    ManyPeaks,
    MarginalLikelihood,
    NoPeak,
    Peak,
    PointEstimate,
    Proportional,
    Sample,
)
from symbayes.model.distributions import PARAMETERS, Family, NamedDistribution
from symbayes.model.hierarchy import Hierarchy
from symbayes.model.layout import TIMES, Box, Digits, Fenced, Name, Sign, applied, row
from symbayes.model.terms import Div, Sym, Term
from symbayes.render.document import EQUALS, Block, Line, Paragraph, Text, Working, separated, series
from symbayes.render.hooks import Context, closing_sentence, name_question, show_certificate, show_claim, show_facts
from symbayes.render.numbers import approximately

_PROPORTIONAL, _FOLLOWS = Sign("∝", "relation"), Sign("~", "relation")
_GIVEN, _UP_TO, _DATA = Sign("|", "relation"), Sign("≤", "relation"), Name("D")
_LOGARITHM = Name("g")
_LETTERS: dict[Family, str] = {
    "Beta": "a b",
    "Uniform": "a b",
    "Gamma": "a b",
    "Normal": "m v",
    "Exponential": "r",
    "Binomial": "n p",
    "Bernoulli": "p",
    "Poisson": "m",
    "BetaBinomial": "n a b",
    "NegativeBinomial": "r p",
}
_WITH_TWO_CONVENTIONS: tuple[Family, ...] = ("Gamma", "Normal", "Exponential")
_MOST_VALUES_WRITTEN = 3


def _density(of: Box, given: Box | None = None) -> Box:
    return applied("p", of if given is None else row(of, _GIVEN, given))


@show_facts.register(Distributed, FlatPrior)
def _distributions(facts: Sequence[Distributed | FlatPrior], context: Context) -> Iterator[Block]:
    laws = {fact.distribution.name for fact in facts if isinstance(fact, Distributed)}
    conventions = [(name, f"({', '.join(PARAMETERS[name])})") for name in _WITH_TWO_CONVENTIONS if name in laws]
    reminder = (", written as ", series(conventions)) if conventions else ()
    yield Paragraph((separated("; ", facts), reminder), "Given")


@show_certificate.register(NamedDistribution)
def _law_used(law: NamedDistribution, context: Context) -> Iterator[Block]:
    assert context.step is not None
    rule = context.step.rule
    if rule in ("mean", "variance"):
        general = NamedDistribution(law.name, tuple(map(Sym, _LETTERS[law.name].split())))
        yield Paragraph((f"The {rule} of ", general, " is ", general.moments[rule == "variance"], "."))
    elif any(context.step.claim.find(StandardNormal)):
        yield Paragraph(("Write ", applied("Φ", Name("z")), " for the standard normal area below ", Name("z"), "."))
    elif not law.is_discrete and any(area.distribution.is_discrete for area in context.step.claim.find(Area)):
        yield Paragraph("Integrating by parts, again and again, turns the area above a point into a sum.")


@name_question.register(Infer)
def _what_is_asked(question: Infer, context: Context) -> Text:
    target = question.target
    if isinstance(target, MarginalLikelihood):
        return "the evidence ", target
    noun = f"{target.criterion} estimate" if isinstance(target, PointEstimate) else "distribution"
    return f"the {noun} of ", Name(target.name)


@show_claim.register(Proportional)
def _function(claim: Proportional, context: Context) -> Iterator[Block]:
    name, data = Name(claim.name), _DATA if claim.given else None
    if claim.role == "likelihood":
        left = _density(_DATA, name)
        yield Paragraph(("The data ", _DATA, " are ", claim.given or (), ".", _pooling(claim, context)))
        lines = [Line(left, EQUALS, claim.in_full)] if claim.in_full else []
    else:
        left = _density(name, data)
        lines = [Line(left, _PROPORTIONAL, (_density(_DATA, name), TIMES, _density(name)))] if data else []
        lines += [Line((), _PROPORTIONAL, claim.in_full)] if claim.in_full else []
    lines += [Line((), _PROPORTIONAL, form) for form in claim.forms if form != claim.in_full]
    yield Working((Line(left, lines[0].sign, lines[0].right), *lines[1:]))
    if claim.low or claim.high:
        ends = ((claim.low, _UP_TO) if claim.low else (), name, (_UP_TO, claim.high) if claim.high else ())
        yield Paragraph(("for ", ends if claim.high else (name, Sign("≥", "relation"), claim.low or ()), "."))


def _pooling(claim: Proportional, context: Context) -> Text:
    hierarchy = Hierarchy(context.problem.facts)
    laws = [seen.distribution for seen in hierarchy.observations(claim.given)]
    if any(law.name == "Normal" and law.is_summed_up_by_mean(claim.name) and laws.count(law) > 1 for law in laws):
        return " Up to a constant factor, normal observations matter only through their number and their mean."
    return ()


@show_claim.register(LogDerivative)
def _log_derivative(claim: LogDerivative, context: Context) -> Iterator[Block]:
    at = Fenced(Name(claim.name))
    yield Paragraph(("Up to a constant, the logarithm of the ", claim.role, " is ", _LOGARITHM, at, ":"))
    slopes = (Line(_slope(claim.name), EQUALS, form) for form in claim.derivative)
    yield Working((Line((_LOGARITHM, at), EQUALS, claim.logarithm), *slopes))


def _slope(name: str) -> Text:
    return _LOGARITHM, Sign("'", "postfix"), Fenced(Name(name))


@show_claim.register(Peak, NoPeak, ManyPeaks)
def _peak(claim: Peak, context: Context) -> Iterator[Block]:
    slope, function = _slope(claim.subject.name), _function_of(claim)
    if claim.course == "turns":
        last = next(step.claim for step in context.answer.steps if isinstance(step.claim, LogDerivative)).derivative[-1]
        line: Term = last.top if isinstance(last, Div) else last
        zero = ("The derivative is 0 where ", line, EQUALS, Digits("0"), ". It is positive before that point and ")
        yield Paragraph((zero, f"negative after it, so there the {function} is greatest:"))
        *steps, result = claim.places
        rights: list[Text] = [*steps, (result, approximately(result, context.options.digits))]
        yield Working(tuple(Line(claim.subject, EQUALS, right) for right in rights))
        return
    sign, effect = {
        "falls": ("negative", "only falls"),
        "rises": ("positive", "only rises"),
        "dips": ("first negative and then positive", "falls and rises again"),
        "flat": ("0", "is flat"),
    }[claim.course]
    yield Paragraph(("Inside the range ", slope, f" is {sign}, so the {function} {effect}."))
    if type(claim) is Peak:
        end = "lower" if claim.course == "falls" else "upper"
        yield Paragraph(
            (f"It is greatest on the boundary, at the {end} end: ", claim.subject, EQUALS, claim.places[-1], ".")
        )


def _function_of(claim: Peak) -> str:
    return "posterior" if claim.subject.criterion == "MAP" else "likelihood"


def _estimate(claim: Peak) -> Text:
    return f"{claim.subject.criterion} estimate of ", Name(claim.subject.name)


@closing_sentence.register(Peak)
def _estimate_found(claim: Peak, context: Context) -> Text:
    return "the ", _estimate(claim), " is ", context.value(claim.places[-1]), "."


@closing_sentence.register(NoPeak)
def _no_estimate(claim: NoPeak, context: Context) -> Text:
    return "there is no ", _estimate(claim), f": the {_function_of(claim)} has no greatest value."


@closing_sentence.register(ManyPeaks)
def _no_single_estimate(claim: ManyPeaks, context: Context) -> Text:
    where = series(claim.places) if claim.places else "its ends"
    reason = ("every value", (" between ", where) if claim.places else (), " is as good as any other.")
    unbounded = (f"the {_function_of(claim)} grows without bound towards both ", where, ".")
    return "there is no single ", _estimate(claim), ": ", reason if claim.course == "flat" else unbounded


def _variable(subject: LawOf) -> Text:
    """The variable given the data, which are written out if they are few."""
    if subject.given is None:
        return Name(subject.name)
    samples = list(subject.given.find(Sample))
    few = 0 < sum(len(sample.runs) for sample in samples) <= _MOST_VALUES_WRITTEN
    upcoming = Sign("next", "prefix") if any(sample.name == subject.name for sample in samples) else ()
    return upcoming, Name(subject.name), _GIVEN, subject.given if few else _DATA


@show_claim.register(Follows)
def _follows(claim: Follows, context: Context) -> Iterator[Block]:
    if context.step and context.step.rule == "parameter-averaged":
        (parameter,) = Hierarchy(context.problem.facts).unknowns(claim.subject.name)
        x, unknown, data = Name(claim.subject.name), Name(parameter), _DATA if claim.subject.given else None
        integrand = (_density(x, unknown), TIMES, _density(unknown, data), TIMES, Sign("d", "function"), unknown)
        yield Working((Line(_density(x, data), EQUALS, (Sign("∫", "function"), TIMES, integrand)),))
    first, *others = claim.forms
    yield Working((Line(_variable(claim.subject), _FOLLOWS, first), *(Line((), EQUALS, form) for form in others)))


@closing_sentence.register(Follows)
def _distribution_found(claim: Follows, context: Context) -> Text:
    return "so ", _variable(claim.subject), _FOLLOWS, claim.forms[-1], "."


@show_claim.register(ImpossibleData)
def _impossible(claim: ImpossibleData, context: Context) -> Iterator[Block]:
    law = Hierarchy(context.problem.facts).laws[claim.observation.name]
    yield Paragraph((law, " cannot give ", claim.observation, "."))


@closing_sentence.register(ImpossibleData)
def _undefined(claim: ImpossibleData, context: Context) -> Text:
    return context.subject, " is undefined, since its condition cannot happen."
