"""The rows of a reading as facts of the model. Counts become fractions of whatever they were counted among."""

from fractions import Fraction

from symbayes.model.events import Event, atoms, conjuncts, negate
from symbayes.model.facts import Comparison, Fact, Partition, Relation
from symbayes.model.terms import Div, Mul, Num, Prob, Term
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import doubt, has, stray_doubts
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.rows import Row, conjunction
from symbayes.read.english.tokens import Quantity

_COMPARISONS: dict[str, Comparison] = {">": ">", ">=": ">=", "<": "<", "<=": "<="}


def term(written: str) -> Term:
    top, _, bottom = written.partition("/")
    return Div(Num(top), Num(bottom)) if bottom else Num(top)


def like(value: Fraction, model: Quantity | None) -> Term:
    """A number that the text implies, written in the manner of one that it states."""
    scale, sign = (100, "%") if model and model.kind == "percent" else (1, "")
    places = next((n for n in range(12) if (value * scale * 10**n).denominator == 1), None)
    if places is None or model is None or model.kind in ("fraction", "count"):
        return term(str(value))
    digits = str(int(value * scale * 10**places)).rjust(places + 1, "0")
    return Num((f"{digits[:-places]}.{digits[-places:]}" if places else digits) + sign)


def facts_of(grounding: Grounding) -> list[Fact]:
    """Whatever cannot be put as a fact is added to the grounding's doubts."""
    rows = sorted(grounding.priors + grounding.rows, key=lambda row: row.statement.amount.start)
    sizes = _sizes(rows, grounding)
    facts: list[Fact] = []
    family = grounding.scheme.hypotheses
    if family and family.is_partition and any(row.statement.kind != "share" for row in grounding.priors):
        facts.append(Partition(tuple(family.events), span=grounding.priors[-1].statement.span))
    for row in rows:
        if row.event is None:
            continue
        kind = row.statement.kind
        if kind == "count" or (kind == "rest" and any(p.statement.kind == "count" for p in grounding.priors)):
            fact = _from_count(row, sizes)
        else:
            fact = _from_factor(row, grounding) if kind == "factor" else _from_share(row, rows, grounding.priors)
        if fact is None:
            grounding.doubts.append(doubt(row.statement.clause.words, "{} does not give one probability"))
        elif fact not in facts:
            if any(_clash(fact, other) for other in facts):
                grounding.doubts.append(doubt(row.statement.clause.words, "{} gives a second value to one probability"))
            facts.append(fact)
    return facts


def _clash(first: Fact, second: Fact) -> bool:
    if not (
        isinstance(first, Relation) and isinstance(second, Relation) and first.comparison == second.comparison == "="
    ):
        return False
    closed = first.right.is_closed and second.right.is_closed
    return closed and first.left == second.left and first.right.value() != second.right.value()


def _from_share(row: Row, rows: list[Row], priors: list[Row]) -> Fact | None:
    assert row.event is not None
    statement = row.statement
    words = statement.clause.words
    event = negate(row.event) if has(words, "ALL_BUT") else row.event
    if statement.amount.quantity is not None:
        bound = next((word.word for word in words if word.tag == "BOUND"), "")
        if bound and bound not in _COMPARISONS:
            return None
        number = term(statement.amount.quantity.written)
        return Relation(Prob(event, row.given), number, _COMPARISONS.get(bound, "="), span=statement.span)
    beside = priors if row in priors else [other for other in rows if other.statement.sentence == statement.sentence]
    beside = [other for other in beside if other.given == row.given]
    shares = [other.statement for other in beside if other.statement.kind == "share"]
    sharing = sum(other.statement.kind == "rest" for other in beside)
    left = 1 - sum(share.value or 0 for share in shares)
    if not shares or left < 0 or any(has(share.clause.words, "BOUND", "ALL_BUT") for share in shares):
        return None
    return Relation(
        Prob(event, row.given), like(Fraction(left) / sharing, shares[-1].amount.quantity), span=statement.span
    )


def _from_factor(row: Row, grounding: Grounding) -> Fact | None:
    """ "Twice as likely as B" is the same probability with B in the place of its own case."""
    assert row.event is not None and row.statement.amount.quantity is not None
    scheme = grounding.scheme
    versus = sense_of(row.statement.clause.versus, scheme, claims=False)
    grounding.doubts += (
        stray_doubts(scheme.strays(versus.leftover, versus.vocabulary + row.parts.words)) if versus.event else []
    )
    family = scheme.family_of(row.given) if row.given else None
    other = versus.event
    if (
        other is None
        and family
        and len(family.cases) == 2
        and (not row.statement.clause.versus or has(row.statement.clause.versus, "NOT", "ELSE"))
    ):
        other = family.opposite(row.given) if row.given else None
    if (
        other is None
        or other in (row.event, row.given)
        or (len(versus.mentions) > 1 and not has(row.statement.clause.versus, "AND", "OR"))
    ):
        return None
    if row.given is not None and scheme.family_of(other) is family:
        compared = Prob(row.event, other)
    else:
        compared = Prob(other, row.given)
    factor = term(row.statement.amount.quantity.written)
    return Relation(Prob(row.event, row.given), Mul((factor, compared)), span=row.statement.span)


Sizes = dict[frozenset[Event], Fraction]
"""How many there are of each kind; the empty set stands for everything."""


def _kind(*events: Event | None) -> frozenset[Event]:
    return frozenset(part for event in events for part in conjuncts(event))


def _sizes(rows: list[Row], grounding: Grounding) -> Sizes:
    sizes: Sizes = {}
    counts = [row for row in rows if row.statement.kind == "count"]
    for row in sorted(counts, key=lambda row: -(row.statement.value or 0)):
        value = row.statement.value or Fraction(0)
        if sizes.setdefault(_kind(row.event, row.given), value) != value:
            grounding.doubts.append(doubt(row.statement.clause.words, "it is not clear what {} counts"))
    priors = [row for row in grounding.priors if row.statement.kind == "count"]
    counted = sum((row.statement.value or Fraction(0) for row in priors), Fraction(0))
    if len(priors) > 1 and len(priors) == len(grounding.priors) and sizes.setdefault(_kind(), counted) != counted:
        grounding.doubts.append(doubt(priors[0].statement.clause.words, "{} and the counts beside it miss the total"))
    family = grounding.scheme.hypotheses
    if family and priors and _kind() in sizes:
        unsized = [case for case in family.cases if _kind(case) not in sizes]
        if len(unsized) == 1:
            sizes[_kind(unsized[0])] = sizes[_kind()] - counted
    return sizes


def _from_count(row: Row, sizes: Sizes) -> Fact | None:
    assert row.event is not None
    count = sizes.get(_kind(row.event, row.given))
    among = sizes.get(_kind(row.given))
    probability = Prob(row.event, row.given)
    if among is None and row.given is not None:
        among, probability = sizes.get(_kind()), Prob(conjunction(row.given, row.event) or row.event)
    if count is None or not among or count > among or not atoms(row.event):
        return None
    return Relation(probability, term(f"{count}/{among}"), span=row.statement.span)
