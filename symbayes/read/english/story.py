"""What has been observed: the condition of a question, and the story told before it."""

from collections import Counter
from itertools import pairwise, takewhile

from symbayes.model.events import Event, Or, atoms, conjuncts, negate
from symbayes.read.english.concepts import Family, Mention, find_mentions
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    alike,
    coined,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    listed,
    repeats,
    restated_denial,
    spoken,
    stray_doubts,
)
from symbayes.read.english.mentions import contrast
from symbayes.read.english.outcomes import impossible
from symbayes.read.english.outline import Aside, is_instruction
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query, Sighting
from symbayes.read.english.repetition import repeats_evidence, without_repetition
from symbayes.read.english.rows import conjunction
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.sense import Sense
from symbayes.read.english.staging import without_staging
from symbayes.read.english.syntax import is_past, split_at, subject_and_predicate

_NEARBY = 7


class Observer:
    def __init__(self, grounding: Grounding) -> None:
        self._grounding = grounding
        self._scheme = grounding.scheme
        rows = grounding.priors + grounding.rows
        shared = Counter(key for row in grounding.priors for key in keys(row.parts.event))
        self._familiar = tuple(
            word for row in rows for word in row.parts.subject + row.parts.context if word.tag == "W"
        )
        self._familiar += tuple(word for row in grounding.priors for word in row.parts.event if shared[word.key] > 1)
        named = tuple(word for concept in self._scheme.concepts for word in concept.words if word not in concept.weak)
        stated = [word for row in rows for word in row.parts.words if word.tag == "W" and not is_marked(word)]
        self._familiar += tuple(word for word in stated if not alike(word, named)) + self._scheme.words_of_every_case
        asked = [find_mentions(ask.words, self._scheme.concepts).mentions for ask in grounding.outline.asks[:1]]
        vocabulary = Sense(mentions=[mention for mentions in asked for mention in mentions]).vocabulary
        self._asked = tuple(word for word in vocabulary if word.tag == "W" and not is_marked(word))

    def strays(self, words: Phrase, sense: Sense) -> Phrase:
        return sense.strays(words, self._scheme, self._familiar + (self._asked if sense.mentions else ()))

    def account(self, words: Phrase, sense: Sense, query: Query) -> None:
        """Notes in the query whatever the words say besides the event that they name."""
        strays = self.strays(words, sense)
        query.doubts += sense.doubts + stray_doubts(strays)
        query.doubts += [impossible(words)] if sense.impossible else []
        own = [word for word in heavy(sense.leftover) if not repeats(word, sense.vocabulary + self._familiar)]
        query.passed_over += tuple(word for word in own if not self._scheme.is_common(word))
        for mention in sense.mentions:
            if dropped := _dropped_modifier(mention, words):
                query.doubts.append(
                    doubt(mention.words, "the facts speak of {} only with {}", spoken(dropped), cost=0.7)
                )
        for mention in sense.mentions if not strays else ():
            near = tuple(
                word for word in _near(mention, sense.leftover) if word.light or not repeats(word, self._familiar)
            )
            if differing := contrast(mention, near, self._scheme):
                words = tuple(sorted(differing + mention.words, key=lambda word: word.start))
                query.doubts.append(doubt(words, "{} is not quite what the facts speak of", cost=0.7))

    def observed(self, words: Phrase, query: Query) -> Event | None:
        """The event that a condition or a piece of story names."""
        event = None
        for piece in split_at(self._with_trials_counted(words), ";"):
            if (
                has(piece, "INDEPENDENT", "EXCLUSIVE", "EQUALLY")
                and not repeats_evidence(piece)
                and not self._counts_others(piece)
            ):
                continue  # cues.py reads it
            query.doubts += restated_denial(piece)
            if has(piece, "whether") or self._denies_knowing(piece):
                query.doubts.append(doubt(piece, "{} does not say what happened"))
            name = _length_of_subject(piece)
            plain = self.without_name(piece[:name]) + piece[name:]
            plain = self._without_picking(without_repetition(plain) if self._grounding.evidence else plain)
            sense = sense_of(plain, self._scheme)
            self.account(plain, sense, query)
            seen = tuple(m.event for m in sense.mentions if atoms(m.event) == [self._grounding.evidence])
            query.sightings += [Sighting(piece, seen)] if seen or repeats_evidence(piece) else []
            event = conjunction(event, sense.event)
        return event

    def _denies_knowing(self, words: Phrase) -> bool:
        """As in "we do not know", unless the verb is one that names an event."""
        named = [word for concept in self._scheme.concepts for word in concept.words]
        denied = [verb for before, verb in pairwise(words) if before.tag == "NOT" and is_verb(verb)]
        return any(listed(verb, "classes.lists.attributing") and verb.key not in keys(named) for verb in denied)

    def _with_trials_counted(self, words: Phrase) -> Phrase:
        """ "Makes two good pots" tells of two trials, where the rates are for making a good pot."""
        evidence = self._grounding.evidence
        stated = [row.parts.event for row in self._grounding.rows if row.is_about(evidence)] if evidence else []
        nouns = keys(event[-1] for event in stated if len(keys(event)) > 1)
        for at, word in enumerate(words[1:], 1):
            is_number = word.word == "both" or (word.tag == "N" and is_verb(words[at - 1]))
            counted = list(takewhile(lambda other: other.tag == "W", words[at + 1 :]))[-1:]
            if is_number and any(is_plural(noun) and noun.key in nouns for noun in counted):
                return (*words[: at + 1], coined("times", word), *words[at + 1 :])
        return words

    def without_name(self, subject: Phrase) -> Phrase:
        """A definite noun, or the only name in the problem, can only stand for the one that the story is about."""
        strays = self.strays(subject, sense_of(subject, self._scheme))
        if len(strays) != 1 or strays[0].tag != "W" or is_marked(strays[0]) or is_plural(strays[0]):
            return subject
        rest = [word for word in subject if word.tag != "CUE"]
        if listed(strays[0], "content.marked") and not has(rest[:1], "her", "his", "your"):
            return subject
        is_name = all(word.text.istitle() and word.tag == "W" for word in rest) and self._names() <= {strays[0].text}
        is_head = heavy(subject) == strays and rest[-1] is strays[0]
        is_definite = is_head and has(rest[:1], "the", "this", "that", "her", "his", "your")
        return tuple(word for word in subject if word is not strays[0]) if is_name or is_definite else subject

    def _names(self) -> set[str]:
        """The capitalised words that stand just before a verb, but for those that name a case."""
        outline, family = self._grounding.outline, self._scheme.hypotheses
        phrases = (
            [s.clause.words for s in outline.statements]
            + [a.words for a in outline.asides]
            + [a.words for a in outline.asks]
        )
        cases = keys(family.words) if family and family.is_partition else set()
        pairs = [
            (word, after)
            for words in phrases
            for word, after in pairwise(words)
            if word.heavy and word.key not in cases
        ]
        return {
            word.text
            for word, after in pairs
            if word.text.istitle() and not is_plural(word) and (is_verb(after) or has([after], "IS", "HAS", "AUX"))
        }

    def _counts_others(self, words: Phrase) -> bool:
        return any(word.tag == "N" and word.key != f"#{len(self._scheme.peers)}" for word in words)

    def _without_picking(self, words: Phrase) -> Phrase:
        """Without the words that only bring one member on stage: "we net a fish and", "one of the two ovens"."""
        words = without_staging(words, self._scheme)
        sizes = self._sizes()
        kept = []
        for at, word in enumerate(words):
            is_size = word.tag == "N" and word.key in sizes and has(words[max(at - 2, 0) : at], "OF", "from", "among")
            is_pool = has(words[:at], "RANDOM") and has(words[max(at - 2, 0) : at - 1], "from") and word.text.islower()
            is_pool = (
                is_pool and not is_marked(word) and not keys(words[at + 1 :][:1]) and self._scheme.strays([word]) != ()
            )
            is_pool = is_pool and not sense_of((word,), self._scheme).mentions
            kept += [] if is_size or is_pool else [word]
        return tuple(kept)

    def _sizes(self) -> set[str]:
        family, priors = self._scheme.hypotheses, self._grounding.priors
        sizes = {row.statement.value for row in self._grounding.rows if row.event is None}
        counted = sum(row.statement.value or 0 for row in priors if row.statement.kind == "count")
        return {f"#{size}" for size in (*sizes, counted, len(family.cases) if family else 0)}

    def add_story(self, query: Query) -> None:
        outline = self._grounding.outline
        told = {row.statement.sentence for row in self._grounding.rows if row.statement.soft}
        seen: Event | None = None
        for aside in sorted(outline.asides, key=lambda aside: aside.words[0].start <= outline.story_start):
            if (
                aside.sentence in told
                or aside.glue
                or aside.part not in (0, query.ask.part)
                or is_instruction(aside.words)
            ):
                continue
            if aside.words[0].start <= outline.story_start:
                seen = conjunction(seen, self._told_early(aside, query, seen))
            elif not self._is_general(aside.words):
                seen = conjunction(seen, self.observed(aside.words, query))
        news = [event for event in conjuncts(seen) if event not in conjuncts(query.given)]
        is_repeated = any(repeats_evidence(sighting.words) for sighting in query.sightings)
        asked = self._families(query.event, None if is_repeated else query.given)
        rules_out = all(self._rules_out_a_case(event, query) for event in news)
        narrows = isinstance(seen, Or) and seen != query.event and self._is_of_one_member()
        if not narrows and (isinstance(seen, Or) or (asked & self._families(*news) and not rules_out)):
            query.doubts.append(doubt(query.ask.words, "the story has already settled part of {}"))
        query.given = conjunction(query.given, *news)
        if not is_repeated and any(negate(part) in conjuncts(query.given) for part in conjuncts(query.given)):
            query.doubts.append(doubt(query.ask.words, "the condition of {} contradicts itself"))

    def _is_of_one_member(self) -> bool:
        outline = self._grounding.outline
        late = outline.story
        return len(late) == 1 and has(late[0][:1], "A") and any(map(is_past, late[0]))

    def _rules_out_a_case(self, event: Event, query: Query) -> bool:
        """ "It did not go by sea", where the question is about another of several ways."""
        family = self._scheme.family_of(negate(event))
        others = [case for case in family.events if case != negate(event)] if family else []
        return len(others) > 1 and query.event in others

    def _families(self, *events: Event | None) -> set[Family | None]:
        return {self._scheme.family_of(atom) for event in events for atom in atoms(event)}

    def _is_general(self, words: Phrase) -> bool:
        """Whether a sentence after the data is about everyone, or is read by cues.py, and so tells no story."""
        if has(words, "EQUALLY", "EXCLUSIVE") or (has(words, "INDEPENDENT") and not has(words, "N", "twice", "again")):
            return True
        if has(words[:1], "every", "each", "there") and has(words, "OR", "ELSE"):
            return True
        subject, predicate = subject_and_predicate(words)
        is_everyone = has(subject, "all") and is_plural(subject[-1]) and has(predicate[:1], "IS")
        is_everyone = is_everyone and not has(words, "NOT")
        excludes = [word.word for word in words[:3]] == ["there", "are", "no"] and len(words) < 6
        return (is_everyone or excludes) and not sense_of(words, self._scheme).mentions

    def _told_early(self, aside: Aside, query: Query, seen: Event | None) -> Event | None:
        """News that comes before the data: "Ann has just tested positive. The test is ..."."""
        words = aside.words
        subject, _ = subject_and_predicate(words)
        is_hedged = has(words, "may", "might", "can", "could", "FOR") or any(
            a.tag == "TO" and is_verb(b) for a, b in pairwise(words)
        )
        is_hedged = is_hedged and not has(words, "positive", "negative")
        if (
            not subject
            or is_hedged
            or has(words, "IF", "OR", "whether", "there")
            or (is_plural(subject[-1]) and not has(subject[:1], "A"))
        ):
            return None
        sense = sense_of(words, self._scheme)
        asked = self._families(query.event, query.given)
        if len(sense.mentions) != 1 or sense.event is None or sense.families[0] in asked:
            return None
        data = keys(word for row in self._grounding.priors + self._grounding.rows for word in row.parts.words)
        named = {word.word for word in subject if _is_particular(word) and word.key not in data}
        comes_back = has(query.ask.words, *named) or has(words, "today")
        is_needed = (query.given or seen) is None and asked == {self._scheme.hypotheses} and bool(self._grounding.rows)
        if not (comes_back or is_needed):
            return None
        query.doubts += sense.doubts
        is_vague = not has(subject[:1], "A", "PRONOUN") or (sense.mentions[0].missing and heavy(sense.leftover))
        is_member = has(subject[:1], "the") and all(map(self._scheme.is_common, heavy(sense.leftover)))
        if is_vague and not (comes_back or is_member):
            query.doubts.append(doubt(words, "{} is taken to be what was observed", cost=0.7))
        return sense.event


def _length_of_subject(words: Phrase) -> int:
    """How many of the opening words may be a name or a definite noun."""
    if has(words[:1], "THE"):
        return len(subject_and_predicate(words)[0])
    return len(list(takewhile(lambda word: word.tag == "W" and word.text.istitle(), words))) or 1


def _dropped_modifier(mention: Mention, words: Phrase) -> Phrase:
    """ "Owns a car" is not "owns a red car", though "the car" may be the red one."""
    concept = mention.concept
    for match in mention.matches if concept.family.is_lone else ():
        if (
            match.word in words
            and match.named.heavy
            and match.word.word == match.named.word
            and not is_polar(match.word)
        ):
            article = words[: words.index(match.word)][-1:]
            is_indefinite = has(article, "a", "an", "any", "no") and not has(words, "such")
            modifiers = [
                w
                for w in mention.missing
                if w.end + 1 == match.named.start and w not in concept.weak and not is_verb(w)
            ]
            if is_indefinite and modifiers and not listed(match.word, "content.ailments"):
                return tuple(modifiers)
    return ()


def _near(mention: Mention, leftover: Phrase) -> Phrase:
    """The leftover words that stand right beside a mention, and so may change it."""
    return tuple(
        w for w in leftover if any(min(abs(m.start - w.end), abs(w.start - m.end)) < _NEARBY for m in mention.words)
    )


def _is_particular(word: Word) -> bool:
    return word.word in ("you", "i") or (word.tag == "W" and word.text.istitle())
