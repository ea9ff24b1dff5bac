"""One statement as a probability of the scheme's events."""

from bisect import bisect
from dataclasses import dataclass, field, replace

from symbayes.model.events import Event, all_of, atoms, conjuncts, negate
from symbayes.read.english.concepts import Concept, Found, Mention, find_mentions
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.lexicon import Doubt, Phrase, Word, doubt, has, heavy, is_verb, keys, repeats, spoken
from symbayes.read.english.phrases import Sense, contrast, is_denied, new_concept, sense_of
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.statements import Statement
from symbayes.read.english.syntax import PREPOSITIONS, has_verb

NEW_CONCEPT, DOUBT = 1.0, 2.0


@dataclass
class Row:
    """P(event | given) is the statement's number. For a count, so many of `given` are `event`."""

    statement: Statement
    parts: Parts
    event: Event | None
    given: Event | None = None
    new: list[Concept] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    penalty: float = 0
    unnamed: Phrase = ()
    """The words of a condition that names nothing known."""

    @property
    def cost(self) -> float:
        return self.parts.cost + self.penalty + NEW_CONCEPT * len(self.new) + DOUBT * len(self.doubts)


def conjunction(*events: Event | None) -> Event | None:
    present = [event for event in events if event is not None]
    return all_of(*present) if present else None


def stray_doubts(words: Phrase) -> list[Doubt]:
    return [doubt(words, "nothing in the reading accounts for {}")] if words else []


class RowReader:
    def __init__(self, scheme: Scheme, rows: list[Row], priors: list[Row], others: list[Statement]) -> None:
        self.scheme = scheme
        self.rows = rows
        self._priors = priors
        self._listed_cases = [row.event for row in priors]
        self._others = [statement for statement in others if not statement.soft]

    def read(self, statement: Statement, parts: Parts) -> Row:
        """The row has no event if the statement leaves it to a neighbour."""
        parts = self._with_inner_condition(statement, parts)
        row = self.conditions(statement, parts)
        parts = row.parts
        subject = sense_of(parts.subject, self.scheme, claims=False)
        own = [word for word in parts.event if word.key and not repeats(word, subject.vocabulary)]
        is_condition = subject.event is not None and (bool(heavy(own)) or self._is_hypothesis(subject))
        is_condition = (
            is_condition
            and not has(parts.subject, "GROUP")
            and not (len(subject.mentions) > 1 and has(parts.subject, "AND", "OR"))
        )
        if is_condition and subject.event not in conjuncts(row.given):
            row.given = conjunction(row.given, subject.event)
        if is_condition:
            row.doubts += subject.doubts
            row.doubts += stray_doubts(
                tuple(w for w in self.scheme.strays(subject.leftover, subject.vocabulary) if not w.key)
            )
        if row.given is None and not row.unnamed:
            row.given = self._case_before(statement)
        self._read_event(row, () if is_condition else parts.subject)
        if row.given is None and row.event in self._listed_cases and statement.kind == "share":
            row.penalty += 2.5
        return row

    def _case_before(self, statement: Statement) -> Event | None:
        """Where each prior is followed by its own rate, as in "A bakes 60%, and 2% burn; B bakes 40%, and 5% burn"."""
        starts = [row.statement.amount.start for row in self._priors]
        places = [bisect(starts, other.amount.start) for other in self._others]
        if len(starts) < 2 or sorted(set(places)) != list(range(1, len(starts) + 1)) or len(places) % len(starts):
            return None
        prior = self._priors[bisect(starts, statement.amount.start) - 1]
        return prior.event if statement.sentence - prior.statement.sentence <= 1 else None

    def _is_hypothesis(self, sense: Sense) -> bool:
        hypotheses = self.scheme.hypotheses
        return hypotheses in sense.families and (not hypotheses.is_lone or not sense.mentions[0].concept.weak)

    def conditions(self, statement: Statement, parts: Parts) -> Row:
        """A row with the condition that the statement's given and context name, and no event yet."""
        row = Row(statement, parts, None)
        family, nth_of = self.scheme.hypotheses, statement.clause.nth_of
        if family and nth_of and nth_of[1] == len(family.cases):
            row.given = (
                self._listed_cases[nth_of[0]] if len(self._listed_cases) == nth_of[1] else family.cases[nth_of[0]]
            )
            row.parts = replace(parts, subject=parts.subject[:-1])
        for words in (parts.given, parts.context):
            sense = sense_of(words, self.scheme, claims=False)
            strays = self.scheme.strays(sense.leftover, sense.vocabulary + self._said())
            event = sense.event
            row.doubts += sense.doubts
            if event is None and (pointed := self._pointed_at(words, statement, words is parts.given)):
                event, strays = pointed, tuple(word for word in strays if word.key)
            if event is None and (unnamed := tuple(w for w in heavy(words) if not self.scheme.is_common(w))):
                row.unnamed += unnamed if words is parts.given or has(words[:1], *PREPOSITIONS, "OF") else ()
                strays = tuple(word for word in strays if not word.key)
            if sense.mentions and _is_proper(sense.mentions[0]) and not has(words, "WHO", "THAT", "WITH", "AND"):
                name = heavy(sense.mentions[0].words)[-1]
                strays = tuple(word for word in strays if is_marked(word) or word.start > name.start)
            if words is parts.context and row.given is not None and event is None:
                strays, row.unnamed = tuple(filter(is_marked, strays + self.scheme.strays(row.unnamed))), ()
            row.given = conjunction(row.given, event)
            row.doubts += stray_doubts(strays)
        return row

    def _said(self) -> Phrase:
        return tuple(word for row in self.rows for word in row.parts.subject if word.tag == "W")

    def _pointed_at(self, words: Phrase, statement: Statement, is_given: bool) -> Event | None:
        """The case meant by "otherwise", "the other pies" or "those who do not"."""
        family = self.scheme.hypotheses
        if family is None or not words:
            return None
        earlier = [row for row in self.rows if row.given and row.statement.amount.start < statement.amount.start]
        last = max(earlier, key=lambda row: row.statement.amount.start, default=None)
        if has(words, "ELSE"):
            taken = [row.given for row in earlier if last and row.event and atoms(row.event) == atoms(last.event)]
            left = [case for case in family.cases if case not in taken]
            if len(left) == 1 or len(family.cases) == 2:
                return left[-1] if left else None
            return all_of(*(negate(event) for event in taken if event)) if taken else None
        if any(not self.scheme.is_common(word) for word in heavy(words)) or len(family.cases) != 2 or not is_given:
            return None
        if not has(words, "NOT") and not has(words[-2:], "it", "AUX", "IS", "HAS", "present"):
            return None
        affirmed = family.cases[0]
        if last and last.given in family.cases:
            affirmed = family.opposite(last.given) if has(last.parts.given, "NOT") else last.given
        return family.opposite(affirmed) if has(words, "NOT") else affirmed

    def _with_inner_condition(self, statement: Statement, parts: Parts) -> Parts:
        """In "the chance of a burnt pie in oven 2", the oven is a condition."""
        words, family = parts.event, self.scheme.hypotheses
        named = [m for m in find_mentions(words, self.scheme.concepts).mentions if m.concept.family is family]
        outside = sense_of(joined(parts.given + parts.context, parts.subject), self.scheme, claims=False)
        if not named or family in outside.families or has(words, "AND", "OR", "BUT"):
            return parts
        places = [words.index(word) for word in heavy(named[0].words) or named[0].words]
        start, end = min(places), max(places) + 1
        while (
            start
            and words[start - 1].tag not in ("OF", *PREPOSITIONS)
            and not _is_own(words[start - 1], named[0].concept, self.scheme)
        ):
            start -= 1
        opener = words[start - 1] if start else None
        chance = has(statement.clause.words, "PROB", "RATE", "TIME")
        if opener and (
            opener.tag == "FOR" or (chance and opener.tag in ("PREP", "OF") and not _is_noun_predicate(words))
        ):
            start -= 1
        elif not (_is_object(words, start) if start else has(statement.clause.words, "RATE") and not has_verb(words)):
            return parts
        while end < len(words) and words[end].key and self.scheme.is_common(words[end]) and not is_verb(words[end]):
            end += 1
        rest = words[:start] + words[end:]
        if not any(_is_own(word, named[0].concept, self.scheme) for word in rest):
            return parts
        return replace(parts, event=rest, given=joined(parts.given, words[start:end]))

    def _read_event(self, row: Row, subject: Phrase) -> None:
        words = row.parts.event
        known = sense_of(subject + words, self.scheme)
        if row.given is not None and known.event in conjuncts(row.given):
            known = Sense(leftover=known.leftover)
        if not known.mentions and not has(words, "GROUP") and self._leaves_event_out(row, subject + words):
            return
        whole = has(words, "AND", "OR") and not known.mentions and known.event is None and not has(words, "GROUP")
        if whole:
            concept = new_concept(words, subject, self.scheme)
            row.event, row.new = negate(concept.event) if is_denied(words) else concept.event, [concept]
            return
        sense = sense_of(subject + words, self.scheme, lambda run, found: self._naming(row, run, found, subject))
        stated = [event for event in conjuncts(sense.event) if event not in conjuncts(row.given)]
        row.event, row.new = conjunction(*stated), sense.new
        row.doubts += sense.doubts
        row.penalty += 10 * sense.impossible
        in_subject = tuple(word for word in subject if word.tag == "W")
        strays = self.scheme.strays(sense.leftover, sense.vocabulary + in_subject + self._trailing(row, words))
        if sense.families == [self.scheme.hypotheses] and row.given is None:
            strays = tuple(
                w for w in sense.leftover if w in strays or _is_own(w, sense.mentions[0].concept, self.scheme)
            )
        row.doubts += stray_doubts(strays)
        if len(set(sense.families)) > 1 and not has(subject + words, "AND", "OR", "BUT", "COMMA", "WHO", "WITH"):
            row.doubts.append(doubt(words, "{} may state a condition, or two things at once"))
        if len(stated) == 1 and not has(words, "OR", "GROUP") and self._conflicts(row, sense):
            row.penalty += 10

    def _conflicts(self, row: Row, sense: Sense) -> bool:
        """Whether one case is said to be so likely given another, which is no use of cases that exclude each other."""
        family = self.scheme.family_of(row.given) if row.given else None
        return family is not None and family in sense.families

    def _trailing(self, row: Row, words: Phrase) -> Phrase:
        """A closing phrase such as "in the final year" goes with every clause of its sentence."""
        if not any(other.statement.sentence == row.statement.sentence for other in self.rows):
            return ()
        starts = [
            at for at, word in enumerate(words) if word.word in ("in", "during", "at", "on") and heavy(words[:at])
        ]
        return tuple(word for word in words[starts[-1] :] if word.tag == "W") if starts else ()

    def _leaves_event_out(self, row: Row, words: Phrase) -> bool:
        """As in "and 5% of the buns", "so do 5% of the buns" and "in oven 2 the rate is 5%"."""
        content = [word for word in words if word.key and not repeats(word, self.scheme.population)]
        if (
            row.statement.kind in ("count", "factor")
            and not heavy(content)
            and not has(row.statement.clause.words, "PROB")
        ) or (has(words[:2], "same") and len(content) == 1):
            return True
        family = self.scheme.hypotheses
        own = tuple(word for concept in family.concepts for word in concept.parts.words) if family else ()
        said = tuple(word for other in self.rows if other.given for word in other.parts.words)
        if row.given is None and not row.unnamed:
            return not content
        return all(
            repeats(word, own) or (word.light and (said or word not in row.parts.event)) for word in content
        ) or (bool(said) and not keys(row.parts.event))

    def _naming(self, row: Row, run: Phrase, found: Found, subject: Phrase) -> Concept | None:
        """A run names a new concept if it names no known one, or cannot mean the one that it resembles."""
        predicate = tuple(word for word in run if word not in subject)
        own_subject = tuple(word for word in run if word in subject)
        fresh = [m for m in found.mentions if m.event not in conjuncts(row.given)]
        if not fresh:
            content = [word for word in found.leftover if word.key and word in predicate]
            is_whole = len(predicate) == len(row.parts.event)
            worth_naming = any(not self.scheme.is_common(word) for word in content) or (is_whole and content)
            return new_concept(predicate, own_subject, self.scheme) if worth_naming else None
        mention = fresh[0]
        differing = contrast(mention, found.leftover, self.scheme) if len(fresh) == 1 else ()
        about = [other for other in self.rows if atoms(other.event) == atoms(mention.event)]
        is_whole = len(fresh) == 1 and len(predicate) == len(row.parts.event)
        clashing = [
            o
            for o in about
            if o.given == row.given and is_whole and not row.unnamed and not _agree(o, row, mention.event)
        ]
        if clashing and (
            keys(run) != keys(clashing[0].parts.subject + clashing[0].parts.event) or mention.event != clashing[0].event
        ):
            return new_concept(predicate, own_subject, self.scheme)
        if not differing:
            return None
        parallel = row.given is not None and any(other.given not in (None, row.given) for other in about)
        if not parallel or has(differing, "LABEL"):
            return new_concept(predicate, own_subject, self.scheme)
        first = spoken(mention.concept.parts.subject + mention.concept.parts.event).replace("{", "").replace("}", "")
        row.doubts.append(doubt(run, f'{{}} is taken to mean "{first}"'))
        return None


def _agree(other: Row, row: Row, event: Event) -> bool:
    """Whether two rows about one event under one condition are the same fact, said twice."""
    first, second = other.statement.value, row.statement.value
    if "factor" in (other.statement.kind, row.statement.kind) or other.statement.kind != row.statement.kind:
        return True
    if first is None or second is None or row.statement.kind == "count":
        return other.event != event
    if other.event != event:
        return first + second == 1
    return first == second and keys(heavy(row.parts.subject + row.parts.event)) <= keys(other.parts.words)


def _is_own(word: Word, concept: Concept, scheme: Scheme) -> bool:
    """Whether the word says something beyond the concept and the population."""
    return word.heavy and not scheme.is_common(word) and not repeats(word, concept.family.words)


def _is_noun_predicate(words: Phrase) -> bool:
    return len(words) > 1 and words[0].tag == "IS" and words[1].tag == "A"


def _is_object(words: Phrase, start: int) -> bool:
    """Whether what starts here is the object of a verb, as in "rejects a good pie"."""
    return (is_verb(words[start - 1]) or words[start - 1].word.endswith("ing")) and words[start].tag != "THE"


def _is_proper(mention: Mention) -> bool:
    """Whether it is by a label or a name, which the words before cannot narrow."""
    return any(
        (word.tag == "LABEL" and word.key[0] not in ">≥") or word.text.istitle() for word in heavy(mention.words)
    )
