"""Reads every statement against one guess at the problem's cases."""

from collections.abc import Iterator
from dataclasses import replace

from symbayes.model.events import Event, atoms, negate
from symbayes.read.english.alternatives import are_opposite
from symbayes.read.english.cases import set_up_cases
from symbayes.read.english.concepts import Concept, Family
from symbayes.read.english.conditions import ConditionReader
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.hypotheses import Proposal, counts_a_kind
from symbayes.read.english.judgements import correctness
from symbayes.read.english.lexicon import (
    Phrase,
    alike,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    listed,
    stray_doubts,
)
from symbayes.read.english.outcomes import OutcomeReader
from symbayes.read.english.outline import Outline
from symbayes.read.english.phrases import is_denied, new_concept
from symbayes.read.english.population import common_nouns
from symbayes.read.english.rows import Row, conjunction
from symbayes.read.english.scheme import Scheme
from symbayes.read.english.statements import Statement, generality
from symbayes.read.english.syntax import has_verb, split_at
from symbayes.read.english.verdicts import VerdictReader, add_verdicts, learn_verdict_words


def ground(outline: Outline, proposal: Proposal, known: list[Family], limit: float) -> Grounding | None:
    """`known` holds the events that have letters or stand in a table. None if the reading costs more than `limit`."""
    general = [a for a in outline.asides if a.words[0].start < outline.story_start or has(a.words, "EQUALLY")]
    scene = outline.scene + tuple(word for aside in general for word in aside.words)
    scene += tuple(word for statement in outline.statements for word in statement.clause.remarks)
    scene += tuple(word for parts in proposal.cases for word in parts.context + parts.given + parts.scope)
    scene += _opening_setting(outline)
    families = [Family([replace(concept) for concept in family.concepts], family.exhaustive) for family in known]
    total = _total(outline, proposal)
    counted = tuple(word for word in total.clause.words if word.tag == "W") if total else ()
    population = proposal.population + counted
    population += () if any(map(is_plural, heavy(population))) else common_nouns(outline, proposal)
    grounding = Grounding(outline, Scheme(scene, tuple(dict.fromkeys(population)), families), proposal)
    grounding.rows += [Row(total, Parts(), None)] if total else []
    grounding.scheme.peers = [family.events[0] for family in families if len(family.events) == 1]
    set_up_cases(grounding)
    _Grounder(grounding, limit).read()
    return grounding if grounding.cost <= limit else None


def _opening_setting(outline: Outline) -> Phrase:
    """ "At a large school, ..." sets the scene for the whole problem."""
    contexts = [parts.context for statement in outline.statements[:1] for parts in statement.options[:1]]
    return next((words for words in contexts if has(words[:2], "A", "according")), ())


def _total(outline: Outline, proposal: Proposal) -> Statement | None:
    """The count of the whole population: the largest, if it counts things and not what they do."""
    counts = sorted((s for s in outline.statements if s.kind == "count"), key=lambda s: -(s.value or 0))
    if len(counts) < 2 or counts[0] in proposal.priors or not (counts[0].is_whole or counts_a_kind(counts[0])):
        return None
    cases = [word for parts in proposal.cases for word in heavy(parts.event)]
    is_case = len(proposal.cases) > 1 and any(
        word.tag == "LABEL" and alike(word, cases) for word in counts[0].clause.words
    )
    counted = split_at(counts[0].clause.words, "PREP")[0]
    return None if is_case or any(map(is_polar, counted)) else counts[0]


class _Grounder:
    def __init__(self, grounding: Grounding, limit: float) -> None:
        self._limit = limit
        self._tried: dict[tuple[Statement, int, int], list[Row]] = {}
        self._grounding = grounding
        self._scheme = grounding.scheme
        self._statements = [s for s in grounding.outline.statements if s not in grounding.proposal.priors]
        self._statements = [s for s in self._statements if s not in [row.statement for row in grounding.rows]]
        conditions = ConditionReader(self._scheme, grounding.priors, grounding.rows, self._statements)
        self._rows = OutcomeReader(conditions)
        outline = grounding.outline
        asked = [ask.words for ask in outline.asks]
        asked += outline.story
        self._verdicts = VerdictReader(conditions, judging=all(correctness(words) is None for words in asked))

    def read(self) -> None:
        """Statements that name their events plainly go first; the others may lean on them."""
        statements = self._statements
        self._grounding.unread = [s for s in statements if not s.options and not s.soft]
        if self._grounding.cost > self._limit:
            return
        pending = [statement for statement in statements if statement.options and not self._as_verdict(statement)]
        for patience in (2, 1, 0):
            if not patience and any(has(statement.clause.words, "both") for statement in pending):
                self._add_second()
            pending = [s for s in pending if (s.soft and patience) or not self._as_row(s, patience)]
        self._grounding.unread += [statement for statement in pending if not statement.soft]
        self._read_generalities()
        self._read_only()
        self._grounding.rows.sort(key=lambda row: row.statement.amount.start)

    def _read_only(self) -> None:
        """ "30% have a massage only" can be read once it is known what else there is."""
        rows, peers = self._grounding.priors + self._grounding.rows, self._scheme.peers
        for row in rows:
            if has(row.parts.event, "ONLY") and row.given is None and row.event in peers:
                if any(other.given for other in rows) and has(row.parts.event[:1], "ONLY"):
                    continue
                row.event = conjunction(row.event, *(negate(peer) for peer in peers if peer != row.event))

    def _add_second(self) -> None:
        """ "Both tests", where only the first has been named, are the first and the second."""
        first = self._scheme.concept_of(self._scheme.peers[0]) if len(self._scheme.peers) == 1 else None
        if first and has(first.parts.event, "first"):
            second = [
                replace(w, start=w.start + 1, word="second", text="second", key="#2") if w.word == "first" else w
                for w in first.parts.event
            ]
            self._scheme.add(self._scheme.concept(replace(first.parts, event=tuple(second))))

    def _read_generalities(self) -> None:
        """A case with no rate may have a plain sentence: "pies from the old oven are burnt"."""
        family, rows = self._scheme.hypotheses, self._grounding.rows
        missing = [case for case in family.cases if case not in [row.given for row in rows]] if family else []
        if len(missing) != 1 or not rows or any(row.given is None for row in rows):
            return
        for aside in self._grounding.outline.asides:
            statement = generality(aside.words, aside.sentence)
            row = self._rows.read(statement, statement.options[0]) if statement else None
            if (
                row
                and row.given == missing[0]
                and atoms(row.event) == atoms(rows[0].event)
                and not (row.new or row.doubts)
            ):
                rows.append(row)
                return

    def _as_verdict(self, statement: Statement) -> bool:
        ways = [rows for parts in statement.options if (rows := self._verdicts.read(statement, parts))]
        if not ways:
            return False
        rows = min(ways, key=lambda rows: rows[0].cost + 0.4 * (len(rows) - 1))
        if statement.soft and rows[0].doubts:
            return False
        if not self._scheme.verdicts:
            add_verdicts(self._scheme, rows[0].parts)
        if len(rows) == 1:
            learn_verdict_words(self._scheme, rows[0])
        self._grounding.rows += rows
        return True

    def _as_row(self, statement: Statement, patience: int) -> bool:
        """With patience 2 only a simple statement is taken, with 1 also a compound one, and with 0 any."""
        if self._grounding.cost > self._limit:
            return False
        ways = self._ways(statement)
        best = min(ways, key=_promise)
        has_model = any(row.given or row.unnamed for row in self._grounding.rows)
        if not patience and best.event is None and not has_model and statement.kind == "share":
            best = min((way for way in ways if way.event is not None), key=_promise, default=best)
        waits = (best.event is None and statement.kind != "count") or bool(best.unnamed)
        if patience and (
            waits or best.event is None or (patience == 2 and has(best.parts.event, "AND", "OR", "GROUP", "ONLY"))
        ):
            return False
        if statement.soft and (best.new or best.doubts or best.unnamed or best.event is None or best.given is None):
            return False
        if best.event is None and not self._borrow_event(best):
            return False
        if best.unnamed:
            self._name_condition(best)
        for concept in best.new:
            concept.parts = replace(concept.parts, given=best.parts.given if best.given is None else ())
            self._scheme.add(concept)
        self._grounding.rows.append(best)
        return True

    def _ways(self, statement: Statement) -> list[Row]:
        """A statement that had to wait reads as it did, unless a row or an event has been added since."""
        state = (statement, len(self._grounding.rows), len(self._scheme.concepts))
        if state not in self._tried:
            ways = [self._rows.read(statement, parts) for parts in statement.options]
            fitting = [way for way in ways if not way.parts.gap or (way.given and not way.unnamed and not way.new)]
            self._tried[state] = fitting or ways
        return self._tried[state]

    def _borrow_event(self, row: Row) -> bool:
        """A clause that names only a case is about the event of the clause beside it."""
        statement = row.statement
        donors = [other for other in self._grounding.rows if other.event and (other.given or other.unnamed)]
        donors = [other for other in donors if other.statement.kind == statement.kind or statement.kind != "count"]
        reach = 0 if statement.kind == "count" else 2
        near = [other for other in donors if 0 <= statement.sentence - other.statement.sentence <= reach]
        if statement.kind == "count" and (row.given is None or not near or statement.is_whole):
            row.event, row.given = row.given, None
            return True
        if statement.kind == "factor" and row.given is not None and not has(statement.clause.words, "RATE"):
            row.event, row.given = row.given, None  # "oven A bakes twice as many"
            return True
        if not near and row.given is not None and not row.parts.given and not row.parts.context:
            row.event, row.given = row.given, None  # "A has probability 0.4"
            return self._scheme.family_of(row.event) is not self._scheme.hypotheses or not self._grounding.priors
        if not near or (row.given is None and not row.unnamed):
            return False
        before = [other for other in near if other.statement.amount.start < statement.amount.start]
        donor = max(before, key=lambda other: other.statement.amount.start) if before else near[0]
        assert donor.event is not None
        event: Event = donor.event
        verdicts = self._scheme.verdicts
        said = tuple(word for word in heavy(row.parts.event) if row.parts.given and word.tag == "W")
        if donor.given in verdicts and donor.is_judged and row.given in verdicts:
            follows = donor.event == verdicts[donor.given]  # the words are copied, not their value
            event = verdicts[row.given] if follows else negate(verdicts[row.given])
        elif row.given in verdicts and any(alike(word, self._scheme.concept_of(row.given).words) for word in said):
            row.doubts.append(doubt(said, "it is not clear what {} is the probability of"))
        own, its_own = (has(one.parts.event, "NOT") for one in (row, donor))
        has_its_verb = not keys(row.parts.event).isdisjoint(keys(filter(is_verb, donor.parts.event)))
        if own != its_own and (has_its_verb or (own and not keys(row.parts.event))):
            event = negate(event)
        elif own and not its_own:
            row.doubts.append(doubt(statement.clause.words, "it is not clear what {} denies"))
        row.event, row.penalty = event, row.penalty + 0.2
        if any(other.given == row.given and atoms(other.event) == atoms(event) for other in donors) and not row.unnamed:
            row.doubts.append(doubt(statement.clause.words, "it is not clear what {} is the probability of"))
        return True

    def _name_condition(self, row: Row) -> None:
        """A condition in new words is the one case left, or the population again, or an event of its own."""
        scheme, rows = self._scheme, self._grounding.rows
        phrase, family = row.unnamed, scheme.hypotheses
        words = tuple(word for word in heavy(phrase) if not scheme.is_common(word))
        taken = [other.given for other in rows if other.given and atoms(other.event) == atoms(row.event)]
        left = [case for case in family.cases if case not in taken] if family else []
        says_or = any(has(words, "OR") for words in self._asides())
        if (
            family
            and family.is_lone
            and not taken
            and says_or
            and self._lists_both(family, scheme.concept(Parts(phrase)))
        ):
            taken, left = family.cases[:1], family.cases[1:]  # "every driver is a novice or experienced"
        if family and taken and len(left) == 1 and row.given is None:
            row.given = left[0]
            row.penalty += 0.5
            other = scheme.concept(Parts(phrase), has(phrase, "NOT"), left[0])
            is_ordinary = family.is_lone and any(listed(word, "senses.ordinary") for word in phrase)
            if not (is_ordinary or self._lists_both(family, other) or self._opposes(phrase, taken[0], family)):
                row.doubts.append(doubt(phrase, "{} is taken for the only case left", cost=1))
            if len(family.events) == 1:
                family.add(other)
                family.exhaustive = True
        elif not scheme.strays(words) and not has(phrase, "WHO", "NOT") and not has(row.statement.clause.words, "IF"):
            row.penalty += 0.3
            if taken and row.given is None:
                row.doubts.append(doubt(phrase, "{} is taken for the whole population"))
        elif phrase[0] in row.parts.given and row.given is None and not taken:
            concept = new_concept(phrase, (), scheme)
            row.given = negate(concept.event) if is_denied(phrase) else concept.event
            row.new.append(concept)
            row.penalty += 0.6
        else:
            row.doubts += stray_doubts(words)

    def _opposes(self, phrase: Phrase, case: Event, family: Family) -> bool:
        """Whether it is the opposite of the words by which the other of two cases was last named."""
        named = [row.parts.given for row in self._grounding.rows if row.given == case]
        return len(family.cases) == 2 and are_opposite(Parts(named[-1]), Parts(phrase))

    def _lists_both(self, family: Family, other: Concept) -> bool:
        """Whether the text sets the two side by side as the only choices: "either by bus or on foot"."""
        shared = [word for word in other.words if word.tag == "W" and alike(word, family.words)]
        own = [word for word in other.words if word not in shared]
        for words in self._asides():
            if any(
                a.key == "#2" and a.tag == "N" and any(alike(b, shared) for b in words[at + 1 : at + 4] if b.key)
                for at, a in enumerate(words)
            ):
                return True
            for at in (at for at, word in enumerate(words) if word.tag in ("AND", "OR")):
                sides = [heavy(words[max(at - 3, 0) : at]), heavy(words[at + 1 : at + 5])]
                for first, second in (sides, sides[::-1]):
                    if any(alike(word, family.words) for word in first) and any(alike(word, own) for word in second):
                        return True
        return False

    def _asides(self) -> Iterator[Phrase]:
        yield from (aside.words for aside in self._grounding.outline.asides)
        yield from (parts.context for parts in self._grounding.proposal.cases)


def _promise(row: Row) -> float:
    """The row's cost, with what it will cost to settle its condition and to find an event that it leaves out."""
    swallowed_verb = (
        has_verb(row.parts.given)
        and not has(row.parts.given, "WHO", "THAT")
        and not has(row.statement.clause.words, "IF")
    )
    return row.cost + 1.6 * bool(row.unnamed) + (row.event is None) * (2 if swallowed_verb else 0.9)
