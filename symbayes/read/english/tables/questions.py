"""A question about a table: which of its words are the event, and which the condition."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from symbayes.model.events import atoms, conjuncts
from symbayes.read.english.frames import Parts, joined
from symbayes.read.english.lexicon import Doubt, Phrase, doubt, has, is_plural, keys, listed
from symbayes.read.english.logic import JOINTS, combined
from symbayes.read.english.outline import Ask, Outline, is_instruction
from symbayes.read.english.query import Query
from symbayes.read.english.rows import conjunction
from symbayes.read.english.syntax import first_index, has_verb, split_at, subject_and_predicate
from symbayes.read.english.tables.lookups import Lookup, TableIndex
from symbayes.read.english.tables.screening import measure_of_test

_RIVAL = 0.3
"""Ways to cut a question into subject and predicate that are this close in cost must agree."""
_AMBIGUOUS = "{} may state a condition, or two things at once"


class TableAsker:
    def __init__(self, index: TableIndex) -> None:
        self._index = index
        self._table = index.table

    def query(self, ask: Ask, outline: Outline) -> Query:
        if ask.kind == "independence":
            return self._independence(ask)
        has_story = any(aside.words[0].start >= self._table.span.end for aside in outline.asides)
        if not has_story and (measured := measure_of_test(ask, self._index)):
            return measured
        told = [aside.words for aside in outline.asides if aside.part in (0, ask.part) and not aside.asks]
        told = [words for words in told if not is_instruction(words)]
        hero = _hero(told, ask, self._table.span.end)
        ways = sorted((self._read(ask, _without(hero, parts)) for parts in ask.options), key=lambda way: way.cost)
        query = ways[0] if ways else Query(ask)
        rivals = [way for way in ways[1:] if way.is_read and way.cost <= query.cost + _RIVAL]
        if any((way.event, way.given) != (query.event, query.given) for way in rivals):
            query.doubts.append(doubt(ask.words, _AMBIGUOUS))
        for story in (self._story(words, hero) for words in told):
            query.given = conjunction(query.given, story.event)
            query.doubts += self._doubts([story]) if story.event is None else story.doubts
        if set(conjuncts(query.event)) & set(conjuncts(query.given)):
            query.doubts.append(doubt(ask.words, "{} seems to name one event twice"))
        if has(ask.words, "odds"):
            query.doubts.append(doubt(ask.words, "{} may ask for odds, such as 3 to 1, and not for a probability"))
        return query

    def _independence(self, ask: Ask) -> Query:
        found = [self._index.lookup(words) for words in split_at(ask.words, "AND", "INDEPENDENT", "COMMA")]
        among = tuple(one.event for one in found if one.event)
        doubts = [each for one in found for each in one.doubts]
        return Query(ask, among=among if len(set(among)) == 2 else (), doubts=doubts)

    def _read(self, ask: Ask, parts: Parts) -> Query:
        index = self._index
        parts = self._with_inner_condition(self._with_subject_asked(self._with_adverb(_with_last_relative(parts))))
        context, given = index.lookup(parts.context), index.lookup(parts.given)
        if shared := self._shared_predicate(parts):
            about, said = Lookup(), shared
        else:
            about = index.lookup(parts.subject)
            head = parts.subject[: first_index(parts.subject, "WHO", "WITH")]
            unused = [axis for axis in self._table.axes if axis not in context.axes + given.axes + about.axes]
            said = index.lookup(parts.event, index.titled(head) or (unused[0] if len(unused) == 1 else None))
        query = Query(ask, said.event, conjunction(context.event, given.event, about.event), penalty=parts.cost)
        query.doubts = self._doubts([context, given, about, said])
        if given.event is None and has(ask.words, "IF") and keys(parts.given) and not _picks(parts.given):
            query.doubts.append(doubt(parts.given, "{} may be a condition that the reading lacks"))
        query.doubts += [] if shared else _subject_doubts(ask, parts, about, said)
        return query

    def _doubts(self, found: list[Lookup]) -> list[Doubt]:
        doubts = [each for one in found for each in one.doubts]
        unsure = [word for one in found for word in one.unsure]
        if unsure and len({axis for one in found for axis in one.axes}) < len(self._table.axes):
            doubts.append(doubt(unsure, "{} may be a condition that the reading lacks", cost=0.7))
        return doubts

    def _with_adverb(self, parts: Parts) -> Parts:
        """In "a member seldom swims" the heading goes with the verb, which is its title."""
        marks = self._index.marks_in(parts.subject)
        if not marks or marks[-1].words[-1] is not parts.subject[-1] or self._index.marks_in(parts.event):
            return parts
        at = parts.subject.index(marks[-1].words[0])
        if self._index.titled(parts.event) not in marks[-1].events or not keys(parts.subject[:at]):
            return parts
        return replace(parts, subject=parts.subject[:at], event=parts.subject[at:] + parts.event)

    def _with_subject_asked(self, parts: Parts) -> Parts:
        """ "A nurse is chosen" and "Ann or Bob wins" say nothing of the table but in their subjects."""
        only_picks = bool(keys(parts.event)) and all(_picks((word,)) for word in parts.event if word.key)
        if only_picks and not has(parts.event, "NOT"):
            return replace(parts, subject=(), event=parts.subject)
        if self._table.is_prose and not self._index.marks_in(parts.event):
            return replace(parts, subject=(), event=parts.subject + parts.event)
        return parts

    def _with_inner_condition(self, parts: Parts) -> Parts:
        """Inside what is asked, "for" and "among" start a condition, and so does the "in" of "gout in men"."""
        words = parts.event
        for at, word in enumerate(words):
            is_among = word.word == "in" and _is_many(words[at:]) and not parts.subject and not has(words[:at], "A")
            if (word.tag == "FOR" or is_among) and all(
                self._index.lookup(side).event for side in (words[:at], words[at:])
            ):
                return replace(parts, event=words[:at], given=joined(parts.given, words[at + 1 :]))
        return parts

    def _shared_predicate(self, parts: Parts) -> Lookup | None:
        """ "The mother or the daughter is tall", where the axes differ only in their titles."""
        index, axes, subject = self._index, self._table.axes, parts.subject
        sides = {index.titled(side) for side in split_at(subject, "AND", "OR")}
        is_pair = sides == set(axes) or has(subject[:1], "both", "neither")
        if not (is_pair and axes[0].is_qualified) or has(parts.event, "NOT") or index.marks_in(subject):
            return None
        found = [index.lookup(parts.event, axis) for axis in axes]
        events = [one.event for one in found if one.event]
        if len(set(events)) < 2:
            return None
        shape = "none" if has(subject, "neither") else "some" if has(subject, "OR") else "every"
        nouns = tuple(word for word in subject if word.tag not in ("GROUP", *JOINTS))
        return Lookup(combined(shape, events), found[0].doubts + index.lookup(nouns).doubts, axes)

    def _story(self, words: Phrase, hero: str) -> Lookup:
        """What a sentence besides the question says of the one who is picked."""
        subject, predicate = subject_and_predicate(words)
        is_one = has(subject[:1], "A", "one")
        if words[0].start < self._table.span.start:
            is_member = is_one and has(predicate[:1], "IS") and not any(map(is_plural, subject))
            is_few = any(word.quantity and 1 < word.quantity.value < 10 for word in subject[:1])
            if not (_picks(words) and (is_member or is_few)) or has(subject, "sample", "survey", "group"):
                return Lookup()
            words = subject
        told = tuple(word for word in _without_purpose(words) if word.text != hero and not _picks((word,)))
        found = self._index.lookup(told)
        is_general = not is_one and (any(map(is_plural, subject)) or has(subject, "all", "every", "each", "some"))
        if found.event and (is_general or (not _picks(words) and (not subject or has(words, "IF")))):
            found.doubts.append(doubt(words, "{} is taken to be what was observed"))
        return found


def _subject_doubts(ask: Ask, parts: Parts, about: Lookup, said: Lookup) -> Iterator[Doubt]:
    subject, event = parts.subject, parts.event
    if set(atoms(about.event)) & set(atoms(said.event)):
        yield doubt(ask.words, "{} seems to name one event twice")
    if has(subject[:1], "both", "all", "no", "neither", "every", "each") and has(ask.words, "PROB"):
        yield doubt(subject, "{} may mean that more than one is picked")
    if about.event and has(subject, "OR", "AND", "COMMA", "IS") and not has(subject, "WHO", "WITH", "THAT"):
        yield doubt(subject, "it is not clear what {} joins, or how")
    if not subject and len(set(said.axes)) > 1 and not has(event, *JOINTS, "WHO"):
        is_among = any(has([word], "PREP", "OF") and _is_many(event[at:]) for at, word in enumerate(event) if at)
        yield from [doubt(event, _AMBIGUOUS)] if is_among or (has_verb(event[1:]) and not _picks(event[:1])) else []


def _is_many(words: Phrase) -> bool:
    return is_plural(words[-1]) or has(words, "those")


def _picks(words: Phrase) -> bool:
    return has(words, "RANDOM") or any(listed(word, "rules.tables.picking") and not is_plural(word) for word in words)


def _with_last_relative(parts: Parts) -> Parts:
    """In "the share of men with beards who sing" only the last clause is asked about."""
    at = first_index(parts.event[1:], "WHO")
    if at is None or parts.subject or not has(parts.event[:1], "WITH", "WHO") or has(parts.event[at : at + 1], *JOINTS):
        return parts
    return replace(parts, given=parts.given + parts.event[: at + 1], event=parts.event[at + 1 :])


def _hero(told: list[Phrase], ask: Ask, start: int) -> str:
    """The name in "Ann is a nurse", after the table, if the question goes back to her."""
    names = [words[0].text for words in told if words[0].start >= start and has(words[1:2], "IS", "HAS")]
    names = [name for name in names if name.istitle() and not name.endswith("s") and name not in ("It", "There")]
    goes_back = has(ask.words, "he", "she") or any(word.text in names for word in ask.words)
    return names[0] if len(names) == 1 and goes_back and not has(ask.words, "RANDOM") else ""


def _without(hero: str, parts: Parts) -> Parts:
    stand_in = tuple(replace(w, tag="PRONOUN", key="") if w.text == hero else w for w in parts.subject)
    return replace(parts, subject=stand_in)


def _without_purpose(words: Phrase) -> Phrase:
    """ "One is picked at random to win a prize" says nothing of who is picked."""
    for at, (word, after) in enumerate(pairwise(words)):
        if at and _picks((word,)) and after.tag == "TO" and not has(words[at:], *JOINTS):
            return words[: at + 1]
    return words
