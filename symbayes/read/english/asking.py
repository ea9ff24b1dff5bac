"""What a question asks for, and what the story before it has made known."""

from collections import Counter
from dataclasses import dataclass, field

from symbayes.model.events import Event, Or, atoms, conjuncts
from symbayes.read.english.concepts import Mention
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    keys,
    listed,
    repeats,
    stray_doubts,
)
from symbayes.read.english.mentions import contrast
from symbayes.read.english.outline import Aside, Ask, is_instruction
from symbayes.read.english.phrases import Sense, sense_of
from symbayes.read.english.rows import conjunction
from symbayes.read.english.syntax import first_index, has_verb, split_at, subject_and_predicate
from symbayes.read.english.verdicts import target


@dataclass
class Query:
    ask: Ask
    event: Event | None = None
    given: Event | None = None
    doubts: list[Doubt] = field(default_factory=list)
    passed_over: Phrase = ()
    """Weighty words that name no event, and were taken for scenery."""
    penalty: float = 0

    @property
    def cost(self) -> float:
        return (
            self.penalty
            + sum(found.cost for found in self.doubts)
            + 0.1 * len(self.passed_over)
            + 6 * (self.event is None)
        )


class Asker:
    def __init__(self, grounding: Grounding) -> None:
        self._grounding = grounding
        self._scheme = grounding.scheme
        rows = grounding.priors + grounding.rows
        self._familiar = tuple(
            word for row in rows for word in row.parts.subject + row.parts.context if word.tag == "W"
        )
        shared = Counter(key for row in grounding.priors for key in keys(row.parts.event))
        self._familiar += tuple(word for row in grounding.priors for word in row.parts.event if shared[word.key] > 1)

    def query(self, ask: Ask) -> Query:
        sought = target(self._scheme.hypotheses) if self._scheme.hypotheses else None
        if has(ask.words, "PPV", "NPV") and sought in self._scheme.verdicts and sought and self._scheme.hypotheses:
            case = sought if has(ask.words, "PPV") else self._scheme.hypotheses.opposite(sought)
            return Query(ask, case, self._scheme.verdicts[case])
        query = min((self._read(ask, parts) for parts in ask.options), key=lambda q: q.cost, default=Query(ask))
        if query.event is not None:
            self._add_story(query)
        return query

    def _read(self, ask: Ask, parts: Parts) -> Query:
        query = Query(ask, penalty=parts.cost)
        words, inner = self._event_and_condition(parts.event)
        subject = self._subject(parts.subject)
        for condition in (joined(parts.given, inner), parts.context):
            query.given = conjunction(query.given, self._observed(condition, query))
        predicate, about = sense_of(words, self._scheme), sense_of(subject, self._scheme)
        fresh = [event for event in conjuncts(predicate.event) if event not in conjuncts(query.given)]
        opens = sense_of(split_at(words, "AND", "OR", "BUT")[0], self._scheme).event if fresh else None
        if (
            about.event is not None
            and (opens or has(words, "GROUP"))
            and fresh
            and self._are_apart(about, predicate, subject)
        ):
            self._account(subject, about, query)
            self._account(words, predicate, query)
            swapped = self._is_definite(predicate, words) and about.families == [self._scheme.hypotheses]
            event, given = (about.event, predicate.event) if swapped else (predicate.event, about.event)
            query.given = conjunction(query.given, given)
        else:
            predicate = sense_of(subject + words, self._scheme)
            self._account(words, predicate, query)
            event = predicate.event
        query.event = conjunction(*(part for part in conjuncts(event) if part not in conjuncts(query.given)))
        linked = has(
            (subject + words)[1:], "AND", "OR", "BUT", "COMMA", "WHO", "WITH", "without", "THAT", "GROUP", "ONLY"
        )
        if (
            len(conjuncts(query.event)) > 1
            and not linked
            and not has(subject + words[:1], "IS", "GROUP", "ONLY")
            and len(predicate.mentions) > 1
        ):
            query.doubts.append(doubt(words, "{} may state a condition, or two things at once"))
        if not has(ask.words, "IF") and set(atoms(query.event)) & set(atoms(query.given)):
            query.doubts.append(doubt(ask.words, "{} seems to name one event twice"))
        if query.event is not None and self._excluded(query):
            query.penalty += 10
        return query

    def _event_and_condition(self, words: Phrase) -> tuple[Phrase, Phrase]:
        """Inside what is asked, only "for" and "among" start a condition."""
        for at, word in enumerate(words):
            if word.tag == "FOR" and at:
                before, after = (sense_of(side, self._scheme) for side in (words[:at], words[at + 1 :]))
                if before.event and after.event and set(before.families).isdisjoint(after.families):
                    verdict = before.event in self._scheme.verdicts.values() and not has(words[at:], "A", "WITH", "WHO")
                    if not verdict:
                        return words[:at], words[at + 1 :]
        return words, ()

    def _subject(self, words: Phrase) -> Phrase:
        """Without a new name or definite noun, which can only stand for the one that the story is about."""
        known = sense_of(words, self._scheme)
        strays = self._scheme.strays(known.leftover, known.vocabulary + self._familiar)
        if len(strays) != 1 or strays[0].tag != "W" or listed(strays[0], "content.marked") or is_plural(strays[0]):
            return words
        rest = [word for word in words if word.tag != "CUE"]
        is_name = rest == [strays[0]] and strays[0].text.istitle()
        definite = rest[0].word in ("the", "this", "that") and heavy(words) == strays and rest[-1] is strays[0]
        return tuple(word for word in words if word is not strays[0]) if is_name or definite else words

    def _are_apart(self, about: Sense, predicate: Sense, subject: Phrase) -> bool:
        """Whether the subject names one event and the predicate another, rather than the two naming one together."""
        own = all(not repeats(word, about.vocabulary) for m in predicate.mentions for word in heavy(m.words)[:1])
        distinct = about.event not in conjuncts(predicate.event)
        verdict = predicate.event in self._scheme.verdicts.values()
        return (
            distinct
            and not has(subject, "GROUP", "OR", "ONLY")
            and (own or verdict or set(about.families).isdisjoint(predicate.families))
        )

    def _is_definite(self, sense: Sense, words: Phrase) -> bool:
        """As in "oven 1 baked the burnt pie"."""
        first = min((words.index(word) for m in sense.mentions for word in m.words if word in words), default=0)
        own = any(has(mention.concept.parts.event, "the") for mention in sense.mentions)
        return has(words[max(first - 1, 0) : first], "the", "this") and not own and not has(words[:1], "IS", "HAS")

    def _excluded(self, query: Query) -> bool:
        """One case given another is a question only if the two can happen together."""
        family = self._scheme.family_of(query.event) if query.event else None
        return (
            family is not None
            and any(g in family.events for g in conjuncts(query.given))
            and query.event in family.events
        )

    def _observed(self, words: Phrase, query: Query) -> Event | None:
        """The event that a condition or a piece of story names."""
        event = None
        for piece in split_at(words, ";"):
            if has(piece, "INDEPENDENT", "EXCLUSIVE") and not has(piece, "twice", "again", "times"):
                continue  # cues.py reads it
            sense = sense_of(self._without_choices(piece), self._scheme)
            self._account(piece, sense, query)
            event = conjunction(event, sense.event)
        return event

    def _without_choices(self, words: Phrase) -> Phrase:
        """Drops the "two" of "one of the two ovens"."""
        family = self._scheme.hypotheses
        sizes = {f"#{len(family.cases)}"} if family else set()
        counted = {row.statement.value for row in self._grounding.rows if row.event is None}
        sizes |= {f"#{value}" for value in counted}
        if family and self._grounding.priors and self._grounding.priors[0].statement.kind == "count":
            sizes.add(f"#{sum(row.statement.value or 0 for row in self._grounding.priors)}")

        def is_size(at: int) -> bool:
            return (
                words[at].key in sizes
                and words[at].tag == "N"
                and has(words[max(at - 2, 0) : at], "OF", "from", "among")
            )

        return tuple(word for at, word in enumerate(words) if not is_size(at))

    def _account(self, words: Phrase, sense: Sense, query: Query) -> None:
        strays = sense.strays(words, self._scheme, self._familiar)
        query.doubts += sense.doubts + stray_doubts(strays)
        query.penalty += 10 * sense.impossible
        own = tuple(word for word in heavy(sense.leftover) if not repeats(word, sense.vocabulary + self._familiar))
        query.passed_over += tuple(word for word in own if not self._scheme.is_common(word))
        for mention in sense.mentions if not strays else ():
            if differing := contrast(mention, _near(mention, sense.leftover), self._scheme):
                query.doubts.append(doubt(differing + mention.words, "{} is not quite what the facts speak of"))

    def _add_story(self, query: Query) -> None:
        start = self._grounding.outline.story_start
        told = {row.statement.sentence for row in self._grounding.rows if row.statement.soft}
        asides = [a for a in self._grounding.outline.asides if a.sentence not in told and not is_instruction(a.words)]
        asides = [
            a
            for a in asides
            if a.part in (0, query.ask.part) and not a.glue and not has(a.words, "EQUALLY", "EXCLUSIVE")
        ]
        seen: Event | None = None
        for aside in asides:
            if aside.words[0].start > start and not _is_general(aside, self._grounding):
                seen = conjunction(seen, self._observed(aside.words, query))
            elif aside.words[0].start <= start:
                seen = conjunction(seen, self._told_early(aside, query))
        asked = {self._scheme.family_of(atom) for event in (query.event, query.given) for atom in atoms(event)}
        news = [event for event in conjuncts(seen) if event not in conjuncts(query.given)]
        if any(self._scheme.family_of(atom) in asked for event in news for atom in atoms(event)) or isinstance(
            seen, Or
        ):
            query.doubts.append(doubt(query.ask.words, "the story has already settled part of {}"))
        query.given = conjunction(query.given, *news)

    def _told_early(self, aside: Aside, query: Query) -> Event | None:
        """News that comes before the data: "Ann has just tested positive. The test is ..."."""
        words = aside.words
        subject, _ = subject_and_predicate(words)
        hedged = has(words, "OR", "IF", "whether", "may", "might", "can", "could", "TO", "FOR") and not has(
            words, "positive", "negative"
        )
        if not subject or hedged or has(words, "IF", "OR", "whether") or any(map(is_plural, subject)):
            return None
        sense = sense_of(words, self._scheme)
        if len(sense.mentions) != 1 or sense.event is None or sense.event in conjuncts(query.given):
            return None
        family = sense.families[0]
        asked = {self._scheme.family_of(atom) for event in (query.event, query.given) for atom in atoms(event)}
        data = keys(word for row in self._grounding.priors + self._grounding.rows for word in row.parts.words)
        named = [word for word in subject if _is_particular(word) and word.key not in data]
        returns = any(word.word == other.word for word in named for other in query.ask.words) or has(words, "today")
        needed = query.given is None and asked == {self._scheme.hypotheses} and bool(self._grounding.rows)
        if family in asked or not (returns or needed):
            return None
        query.doubts += sense.doubts
        if (not returns and not has(subject[:1], "A", "PRONOUN")) or (
            sense.mentions[0].missing and not returns and heavy(sense.leftover)
        ):
            query.doubts.append(doubt(words, "{} is taken to be what was observed"))
        return sense.event


def _near(mention: Mention, leftover: Phrase) -> Phrase:
    """The leftover words that stand right beside a mention, and so may change it."""
    gap = 12
    return tuple(
        w for w in leftover if any(-gap < m.start - w.end < gap or -gap < w.start - m.end < gap for m in mention.words)
    )


def _is_particular(word: Word) -> bool:
    return word.word in ("you", "i") or (word.tag == "W" and word.text.istitle())


def _is_general(aside: Aside, grounding: Grounding) -> bool:
    """Whether a sentence after the data is about everyone, or about independence, and names no case of its own."""
    if has(aside.words, "INDEPENDENT") and not has(aside.words, "N", "twice", "again"):
        return True
    subject, _ = subject_and_predicate(aside.words)
    sense = sense_of(aside.words, grounding.scheme)
    if has(aside.words[:1], "every", "each", "there") and has(aside.words, "OR", "ELSE"):
        return True
    everyone = has(subject, "all") or has(aside.words[:1], "all")
    return everyone and not sense.mentions and has_verb(aside.words) and first_index(aside.words, "NOT") is None
