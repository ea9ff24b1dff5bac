"""What a question asks for."""

from symbayes.model.events import Event, all_of, any_of, atoms, conjuncts, negate
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.judgements import correctness
from symbayes.read.english.lexicon import (
    Phrase,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    repeats,
    stray_doubts,
)
from symbayes.read.english.outcomes import impossible
from symbayes.read.english.outline import Ask
from symbayes.read.english.phrases import sense_of
from symbayes.read.english.query import Query
from symbayes.read.english.rows import conjunction
from symbayes.read.english.sense import Sense
from symbayes.read.english.several import several
from symbayes.read.english.story import Observer
from symbayes.read.english.syntax import AUXILIARIES, first_index, has_verb, split_at
from symbayes.read.english.trials import settle_trials
from symbayes.read.english.verdicts import is_verdict_word, target


class Asker:
    def __init__(self, grounding: Grounding) -> None:
        self._grounding = grounding
        self._scheme = grounding.scheme
        self._observer = Observer(grounding)

    def query(self, ask: Ask) -> Query:
        if ask.kind == "independence":
            return self._independence(ask)
        if has(ask.words, "PPV", "NPV"):
            return self._predictive_value(ask)
        if ask.kind == "probability" and (group := several(ask, self._grounding, self._observer)):
            return group
        ways = [self._choice(ask)] if ask.kind == "choice" else [self._read(ask, parts) for parts in ask.options]
        query = min(ways, key=lambda way: way.cost, default=Query(ask))
        query = next((way for way in ways if _asks_further(way, query)), query)
        if query.is_read:
            self._observer.add_story(query)
            settle_trials(query, self._grounding)
        if has(ask.words, "odds"):
            query.doubts.append(doubt(ask.words, "{} may ask for odds, such as 3 to 1, and not for a probability"))
        return query

    def _predictive_value(self, ask: Ask) -> Query:
        family = self._scheme.hypotheses
        sought = target(family) if family else None
        if family is None or sought is None or sought not in self._scheme.verdicts:
            return Query(ask)
        case = sought if has(ask.words, "PPV") else family.opposite(sought)
        query = Query(ask, case, self._scheme.verdicts[case])
        self._observer.observed(tuple(word for word in ask.words if not word.word.isupper()), query)
        self._observer.add_story(query)
        return query

    def _independence(self, ask: Ask) -> Query:
        query = Query(ask)
        for words in split_at(ask.words, "AND", "INDEPENDENT", "COMMA"):
            sense = sense_of(words, self._scheme)
            self._observer.account(words, sense, query)
            query.among += (sense.event,) if sense.event else ()
        query.among = query.among or tuple(self._scheme.peers[:3])
        return query if len(set(query.among)) == 2 else Query(ask)

    def _choice(self, ask: Ask) -> Query:
        """ "Which oven most likely baked the burnt pie?": whatever it names besides the cases has been observed."""
        query, family = Query(ask), self._scheme.hypotheses
        named: list[Event] = []
        words = tuple(word for word in ask.words if word.word not in ("more", "most", "likelier", "probable"))
        for piece in split_at(words, "OR", "COMMA", "THAN", "WHO") if family else ():
            cases = [
                event for event in conjuncts(sense_of(piece, self._scheme).event) if family and event in family.cases
            ]
            seen = [event for event in conjuncts(self._observer.observed(piece, query)) if event not in cases]
            named += cases
            query.given = conjunction(query.given, *seen)
        if family and len(named) != 1:
            query.among = tuple(dict.fromkeys(named or family.cases))
        return query

    def _read(self, ask: Ask, parts: Parts) -> Query:
        query = Query(ask, penalty=parts.cost)
        words, inner = self._event_and_condition(self._without_alternative(parts.event))
        for condition in (parts.context, joined(parts.given, inner)):
            query.given = conjunction(query.given, self._observer.observed(condition, query))
        subject = self._observer.without_name(parts.subject)
        everyone = tuple(word for word in subject[:1] if has([word], "all", "no") and has(ask.words, "PROB"))
        query.doubts += stray_doubts(everyone + self._whole_population(words))
        about, predicate = sense_of(subject, self._scheme), sense_of(words, self._scheme)
        if words and not keys(words) and all(has([word], "NOT", *AUXILIARIES) for word in words):
            return self._as_claimed(query, subject, about, has(words, "NOT"))
        if self._are_apart(subject, about, words, predicate, query.given):
            self._observer.account(subject, about, query)
            if self._is_definite(predicate, words) and about.families == [self._scheme.hypotheses]:
                about, predicate, words = predicate, about, subject
            query.given = conjunction(query.given, about.event)
        else:
            if about.mentions and predicate.event is None and has(subject, "WHO") and keys(words):
                query.doubts += stray_doubts(words)  # the subject only says who is meant
            elif about.mentions and predicate.event is None and has(subject[:1], "A"):
                query.doubts += stray_doubts(_said_besides(words, about.mentions[0].concept.words))
            words = subject + words
            predicate = sense_of(words, self._scheme)
        if predicate.event is None and (judged := self._rightness(words)):
            predicate = Sense(judged, leftover=tuple(word for word in words if not is_verdict_word(word)))
        self._observer.account(words, predicate, query)
        query.event = conjunction(*(part for part in conjuncts(predicate.event) if part not in conjuncts(query.given)))
        self._check(query, words, predicate)
        return query

    def _as_claimed(self, query: Query, subject: Phrase, about: Sense, is_denied: bool) -> Query:
        """ "That a pie classed as burnt really is" asks for the case that the verdict names."""
        self._observer.account(subject, about, query)
        query.given = conjunction(query.given, about.event)
        claims = [case for case, verdict in self._scheme.verdicts.items() if verdict in conjuncts(query.given)]
        query.event = (negate(claims[0]) if is_denied else claims[0]) if len(claims) == 1 else None
        return query

    def _check(self, query: Query, words: Phrase, sense: Sense) -> None:
        if len(conjuncts(query.event)) > 1 and len(sense.mentions) > 1 and not _says_both(words, sense):
            query.doubts.append(doubt(words, "{} may state a condition, or two things at once"))
        if query.given is None and len(sense.mentions) == 1 and (said := _said_of_those_named(query.ask.words, sense)):
            query.doubts += stray_doubts(said)
        if not has(query.ask.words, "IF") and set(atoms(query.event)) & set(atoms(query.given)):
            query.doubts.append(doubt(query.ask.words, "{} seems to name one event twice"))
        # One case given another is a question only if the two can happen together.
        family = self._scheme.family_of(query.event) if query.event else None
        if family and query.event in family.events and any(part in family.events for part in conjuncts(query.given)):
            query.doubts.append(impossible(query.ask.words))

    def _without_alternative(self, words: Phrase) -> Phrase:
        """ "Is brown rather than white", where those are the only cases."""
        at, family = first_index(words, "RATHER_THAN"), self._scheme.hypotheses
        if at is None or family is None or len(family.cases) != 2:
            return words
        asked, other = (sense_of(side, self._scheme) for side in (words[:at], words[at + 1 :]))
        is_other_case = {asked.event, other.event} == set(family.cases) and not self._scheme.strays(other.leftover)
        return words[:at] if is_other_case else words

    def _rightness(self, words: Phrase) -> Event | None:
        """That the verdict is right, or wrong, whichever case holds."""
        right, family, verdicts = correctness(words), self._scheme.hypotheses, self._scheme.verdicts
        if right is None or family is None or not verdicts:
            return None
        return any_of(*(all_of(case, verdicts[case] if right else negate(verdicts[case])) for case in family.cases))

    def _event_and_condition(self, words: Phrase) -> tuple[Phrase, Phrase]:
        """Inside what is asked, only "for" and "among" start a condition."""
        for at, word in enumerate(words):
            if word.tag == "FOR" and at:
                before, after = (sense_of(side, self._scheme) for side in (words[:at], words[at + 1 :]))
                is_tested_for = word.word == "for" and has(words[at - 1 : at], "positive", "negative")
                if (
                    before.event
                    and after.event
                    and set(before.families).isdisjoint(after.families)
                    and not is_tested_for
                ):
                    return words[:at], words[at + 1 :]
        return words, ()

    def _whole_population(self, predicate: Phrase) -> Phrase:
        """ "Is a girl", in a reading that has counted only girls."""
        if not has(predicate[:1], "IS") or not has(predicate[1:2], "A") or has(predicate[3:4], "W", "LABEL"):
            return ()
        return tuple(word for word in predicate[2:3] if is_polar(word) and repeats(word, self._scheme.population))

    def _are_apart(self, subject: Phrase, about: Sense, words: Phrase, predicate: Sense, given: Event | None) -> bool:
        """Whether the subject names one event and the predicate another, rather than the two naming one together."""
        if about.event is None or about.event in conjuncts(predicate.event) or has(subject, "GROUP", "OR", "ONLY"):
            return False
        if all(event in conjuncts(given) for event in conjuncts(predicate.event)):
            return False
        opening = split_at(words, "AND", "OR", "BUT")[0]
        if not has(words, "GROUP") and sense_of(opening, self._scheme).event is None:
            return False  # "A occurs but B does not"
        is_own = not any(repeats(word, about.vocabulary) for m in predicate.mentions for word in heavy(m.words)[:1])
        is_verdict = predicate.event in self._scheme.verdicts.values()
        return is_own or is_verdict or set(about.families).isdisjoint(predicate.families)

    def _is_definite(self, sense: Sense, words: Phrase) -> bool:
        """As in "oven 1 baked the burnt pie", where the pie is known to be burnt."""
        first = min(
            (words.index(word) for m in sense.mentions for word in m.words if word in words and word.heavy), default=0
        )
        is_own = any(has(mention.concept.parts.event, "the") for mention in sense.mentions)
        return has(words[max(first - 1, 0) : first], "the", "this") and not is_own and not has(words[:1], "IS", "HAS")


def _asks_further(way: Query, cheapest: Query) -> bool:
    """Of "a cow whose test is clear is free of TB", the verdict is only the subject."""
    is_narrowed = has(way.ask.words, "WHO") or has(way.ask.words[:2], "RATE")
    is_cut_short = cheapest.given is None and cheapest.event is not None and way.given == cheapest.event
    return is_narrowed and is_cut_short and way.is_read and not way.doubts and way.cost < cheapest.cost + 1


def _says_both(words: Phrase, sense: Sense) -> bool:
    """Whether two events named in one phrase are both asserted: "is a burnt pie from oven 2", not "a burnt pie is"."""
    if has(words[1:], "AND", "OR", "BUT", "COMMA"):
        return True
    first, second = (min(word.start for word in heavy(m.words) or m.words) for m in sense.mentions[:2])
    between = [word for word in words if first < word.start < second]
    opening = [word for word in words if word.start < first]
    is_inside_subject = has(opening, "WHO", "THAT") or not has_verb(
        [*opening, *(w for w in words if w.start >= first)][: len(opening) + 2]
    )
    if is_inside_subject and has_verb(words) and not has(words[:1], "being"):
        return False
    return has(between, "WHO", "THAT", "WITH", "without") or (has(opening, "IS") and not has(between, "TO", "by", "OF"))


def _said_besides(predicate: Phrase, named: Phrase) -> Phrase:
    """What is said of a subject that names the event all by itself. It may only go on with the same verb."""
    content = tuple(word for word in predicate if word.key)
    goes_on = all(repeats(word, named) for word in content[:1])
    is_a_kind = [word.tag for word in predicate] == ["IS", "A", "W"] and not goes_on
    if not heavy(content) and (has(predicate[:1], "HAS") or has(predicate[-1:], "PRONOUN") or is_a_kind):
        return predicate  # "has one", of something that was not recognised
    return tuple(word for word in heavy(content) if not (goes_on and repeats(word, named)))


def _said_of_those_named(question: Phrase, sense: Sense) -> Phrase:
    """In "that a cow who limps has one", limping only says who is meant, and the rest is what is asked."""
    last = max(word.start for word in sense.mentions[0].words)
    start = first_index(question, "PROB", "RATE") or 0
    lead = tuple(word for word in question[start + 2 :] if word.start <= last)
    relative = first_index(lead, "WHO")
    if relative is None or has_verb(lead[:relative]) or has_verb(lead[relative + 3 :]):
        return ()
    rest = tuple(word for word in question if word.start > last)
    rest = rest[: first_index(rest, "IF", "COMMA", "AND", "OR", "WHO", "THAT")]
    verbs = [at for at, word in enumerate(rest[:-1]) if word.tag in AUXILIARIES or (is_verb(word) and is_plural(word))]
    return rest[verbs[0] :] if verbs else ()
