"""A phrase to the event that it names, with whatever in it is not accounted for."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, pairwise

from symbayes.model.events import Event, Not, all_of, atoms, negate
from symbayes.read.english.concepts import Concept, Family, Found, Mention, find_mentions, is_denying, said_of
from symbayes.read.english.frames import Parts
from symbayes.read.english.lexicon import (
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    is_polar,
    is_verb,
    keys,
    listed,
    spoken,
    stray_doubts,
)
from symbayes.read.english.logic import JOINTS, Item, combined, shape_of, without_idle_joints
from symbayes.read.english.mentions import mentions_in, turned
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.sense import Sense
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index, has_verb, subject_and_predicate

_QUANTIFIERS = {"both": "BOTH", "either": "EITHER", "neither": "NEITHER", "none": "NEITHER", "JOINTLY": "BOTH"}
Naming = Callable[[Phrase, Found], Concept | None]
"""Says which new concept a run of words names, if it names none that is known."""


def sense_of(words: Phrase, scheme: Scheme, naming: Naming | None = None, claims: bool = True) -> Sense:
    """With `claims`, "is classed as faulty" is a verdict wherever the problem has verdicts."""
    if not words:
        return Sense()
    reader = _PhraseReader(words, scheme, naming, claims)
    return reader.as_group() or reader.as_joined()


class _PhraseReader:
    def __init__(self, words: Phrase, scheme: Scheme, naming: Naming | None, claims: bool) -> None:
        self._words = words
        self._scheme = scheme
        self._naming = naming
        self._claims = claims
        self._sense = Sense()

    def as_group(self) -> Sense | None:
        """ "Both fail", "passes at least one of them": a quantifier with no list is about all the peers."""
        words, sense = self._words, self._sense
        peers = [peer for peer in self._scheme.peers if self._scheme.family_of(peer)]
        markers, opening, body = self._markers(words)
        achieved = len(peers) > 1 and not markers and self._is_achieved()
        if not (markers or achieved) or has(markers, "ONLY") or has(words, "AND", "OR", "BUT"):
            return None
        said = [said_of(body, self._scheme.concept_of(peer)) for peer in peers]
        members = _members(said)
        used = {word for mention in said for word in mention.words}
        used |= {word for word in _covers(words, markers) if self._can_cover(word)}
        used |= {word for word in body if word.word == "done"}
        sense.leftover = tuple(
            word
            for word in body
            if word not in used and word.tag != "NOT" and not is_denying(word) and not _is_cover_term(word)
        )
        verbs = [
            word for word in body if is_verb(word) and word not in used and has_verb(body) and not has(body, "into")
        ]
        if (
            any(is_polar(word) for mention in said for word in mention.missing)
            and verbs
            and not any(m.matches for m in said if heavy(m.words))
        ):
            sense.doubts += stray_doubts(verbs)
        covers = _covers(words, markers)
        is_said = any(word.heavy and word not in covers for mention in said for word in mention.words)
        if is_said and not all(mention.matches or not _has_own_verb(mention.concept) for mention in said):
            sense.doubts.append(doubt(words, "{} fits only some of the events"))
        if has(words[: words.index(markers[0])] if markers else (), "WHO") and _name_one_of(said, covers):
            sense.doubts.append(doubt(words, "{} may state a condition, or two things at once"))
        if _are_unevenly_denied(said):
            sense.doubts.append(doubt(words, "it is not clear which events {} is about"))
        shape = (
            "some"
            if achieved
            else shape_of([*("NOT" for _ in opening), *(self._marker(word, words) for word in markers)])
        )
        sizes = {"#2"} if has(markers, "both", "either") else {word.key for word in body if word.tag == "N"}
        if shape is None or len(peers) < 2 or not sizes <= {f"#{len(peers)}"}:
            sense.doubts.append(doubt(words, "it is not clear which events {} is about"))
        else:
            sense.event = combined(shape, members)
            sense.event = all_of(*members) if achieved and has(body, "NOT") else sense.event
        return sense

    def _can_cover(self, word: Word) -> bool:
        """ "At least one paper" is about the papers that the facts name; "at least one child" is something new."""
        scheme = self._scheme
        is_an_illness = is_plural(word) and listed(word, "content.ailments")
        if word.key == f"#{len(scheme.peers)}" or listed(word, "content.faults") or is_an_illness:
            return True
        is_object = has_verb(self._words[: self._words.index(word)])
        is_named = word.key in keys((*scheme.scene, *(w for concept in scheme.concepts for w in concept.parts.words)))
        is_kin = listed(word, "content.marked") or listed(word, "rules.relatives")
        is_of_a_kind = has(self._words[: self._words.index(word)][-1:], "OF") and not is_plural(word)
        is_of_a_kind = is_of_a_kind and not any(map(is_plural, self._words[: self._words.index(word)][-2:-1]))
        return not is_marked(word) and (is_named or not (is_object and (is_kin or is_of_a_kind)))

    def _is_achieved(self) -> bool:
        """ "The target is hit" is true if anyone hits it."""
        words = self._words
        verbs = [word for word in words if listed(word, "content.achievements")]
        if not verbs or not has(words, "IS") or has(words, "by", "LABEL") or any(word.text.istitle() for word in words):
            return False
        return all(said_of((verbs[0],), self._scheme.concept_of(peer)).matches for peer in self._scheme.peers)

    def as_joined(self) -> Sense:
        runs = [tuple(run) for _, run in groupby(self._words, key=lambda word: word.tag in JOINTS)]
        named = [run for run in runs if run[0].tag not in JOINTS]
        items: list[Item] = []
        for run in runs:
            items += self._read_run(run, named) if run in named else [Item(word.tag) for word in run]
        self._connect(without_idle_joints(items))
        for mention in self._sense.mentions:
            is_partial = set(mention.missing) - set(mention.concept.weak) or has(self._words[:1], "A")
            if mention.concept.is_compound and not has(self._words, "AND", "OR") and is_partial:
                reason = "{} names two things, and only one comes up again"
                self._sense.doubts.append(doubt(mention.concept.parts.event, reason))
        return self._sense

    def _markers(self, run: Phrase) -> tuple[Phrase, Phrase, Phrase]:
        """The run's quantifiers, any "not" before them, and the rest."""
        markers = tuple(word for word in run if self._marker(word, run))
        if has(markers, "both") and has(markers, "JOINTLY"):  # "both occur together"
            return self._markers(tuple(word for word in run if word.word != "JOINTLY"))
        reach = run.index(markers[0]) if markers and markers[0].tag != "ONLY" else 0
        opening = tuple(word for word in run[:reach] if word.tag == "NOT")
        return markers, opening, tuple(word for word in run if word not in markers + opening)

    def _marker(self, word: Word, run: Phrase) -> str:
        if word.tag in ("N", "LABEL"):
            return self._how_many(word, run)
        if word.tag not in ("GROUP", "ONLY", "THE", "NOT", "CUE"):
            return ""
        peers, following = self._scheme.peers, run[run.index(word) + 1 :][:1]
        if word.tag == "ONLY":
            return "ONLY" if len(peers) > 1 else ""
        if word.word == "any" and has(following, "OF") and len(peers) > 1:
            return "SOME"
        if word.word == "all" and len(peers) > 2 and has(following, "OF", "AUX", "IS"):
            return "ALL"
        owners = [concept for concept in self._scheme.concepts if keys(following) & keys(concept.parts.event)]
        if (
            word.word == "SOME"
            and len(peers) == 2
            and len({concept.event for concept in owners}) == 1
            and following[0].light
        ):
            return ""  # "at least one class", where only one of the events has classes
        name = _QUANTIFIERS.get(word.word, word.word if word.tag == "GROUP" else "")
        return "" if name and any(has(concept.parts.event, word.word) for concept in self._scheme.concepts) else name

    def _how_many(self, word: Word, run: Phrase) -> str:
        """ "Exactly two of them" and "more than one", of several events none of which has such a number itself."""
        peers = self._scheme.peers
        if word.key not in ("#2", "≥2", ">1") or len(peers) < 3 or has(self._words, *JOINTS[:3]):
            return ""
        if any(word.key in keys(concept.words) for concept in self._scheme.concepts):
            return ""
        if word.key != "#2":
            return "AT_MOST_ONE" if word.negative else "TWO_OR_MORE"
        is_exact = word.tag == "N" and has(run[run.index(word) + 1 :][:1], "OF") and not has(run, "GROUP", "any")
        return "JUST_TWO" if is_exact and not has(run[: run.index(word)][-1:], "THE") else ""

    def _read_run(self, run: Phrase, runs: list[Phrase]) -> list[Item]:
        """The terminals for a run of words without connectives."""
        sense = self._sense
        markers, opening, body = self._markers(run)
        found = self._found(body, run, runs)
        found = self._by_subject(body, found)
        if len(runs) > 1 and not found.mentions:
            found = self._by_one_word(body, found)
        is_cover = bool(markers) and not found.mentions and (has(body, "OF") or all(map(_is_cover_term, heavy(body))))
        if self._naming and self._is_another(body, found):
            found = Found([], body)
        if self._naming and not is_cover and (concept := self._naming(body, found)):
            if sense.mentions and not has_verb(body):
                _share_words(concept, sense.mentions[-1])
            Family([concept])
            sense.new.append(concept)
            found = find_mentions(body, [concept])
        is_first = not sense.mentions
        sense.mentions += found.mentions
        for mention in found.mentions:
            if sum(word.tag == "NOT" for word in body) > len(found.mentions):
                sense.doubts.append(doubt(body, "{} is denied twice"))
            if turned(mention, body):
                first = spoken(mention.concept.parts.subject + mention.concept.parts.event)
                sense.doubts.append(doubt(body, "{} is taken to mean {}", first))
        sense.leftover += tuple(
            word for word in found.leftover if word in body and not (markers and _is_cover_term(word))
        )
        items = [Item("NOT") for _ in opening] + [Item(self._marker(word, run)) for word in markers]
        if not found.mentions:
            if not is_first and not markers and self._is_an_item(run):
                sense.doubts += stray_doubts([word for word in body if word.key])
            return items
        events = [mention.event for mention in found.mentions]
        if has(markers, "either", "neither") and events[1:] and found.mentions[0].words[0].start < markers[0].start:
            sense.doubts.append(doubt(run, "{} may state a condition, or two things at once"))
        if len(set(events)) > 1 and len({mention.concept.family for mention in found.mentions}) == 1:
            sense.doubts.append(doubt(run, "{} names more than one case"))
        is_denied = len(events) == 1 and found.mentions[0].denied and has(body, "NOT")
        has_own_verb = is_first or has(body, *AUXILIARIES) or has_verb(body[:1])
        return [*items, Item("NO" if is_denied else "YES" if has_own_verb else "BARE", all_of(*events))]

    def _found(self, body: Phrase, run: Phrase, runs: list[Phrase]) -> Found:
        """A run with no verb shares one: "A and B fail", "fails maths and physics"."""
        found = mentions_in(body, self._scheme, self._claims)
        if len(runs) < 2 or has(body, *AUXILIARIES) or (has_verb(body) and found.mentions):
            return found
        first = subject_and_predicate(runs[0])[1]
        last_subject, last = subject_and_predicate(runs[-1])
        if run is not runs[0] and has_verb(runs[0]):
            shared = tuple(word for word in first if word.tag == "W")[:1] + body
            shared += runs[-1][-1:] if run is not runs[-1] and not found.mentions else ()
        elif run is not runs[-1] and last_subject and has_verb(runs[-1]):
            shared = body + tuple(word for word in last if not self._marker(word, last))
        else:
            return found
        fuller = mentions_in(shared, self._scheme, self._claims)
        is_own = len(fuller.mentions) == 1 and any(word in body for word in fuller.mentions[0].words)
        return fuller if is_own and len(found.mentions) < 2 else found

    def _is_an_item(self, run: Phrase) -> bool:
        """ "Has a garage and a pool table" names a second thing, however slight its words."""
        joint = self._words[self._words.index(run[0]) - 1]
        return joint.tag in ("AND", "BUT") and has(run[:1], "A", "no") and not has_verb(run) and not heavy(run)

    def _by_subject(self, body: Phrase, found: Found) -> Found:
        """ "The husband votes" is not "the wife votes", though the facts say more of him: "votes on the levy"."""
        if len(found.mentions) != 1 or not found.mentions[0].concept.family.is_lone:
            return found
        mention = found.mentions[0]
        own = keys(mention.concept.parts.subject)
        for peer in (concept for concept in self._scheme.concepts if concept.family.is_lone):
            is_its_subject = any(word.key in keys(peer.parts.subject) - own for word in heavy(found.leftover))
            said = said_of(body, peer)
            if is_its_subject and own and own.isdisjoint(keys(body)) and set(mention.words) < set(said.words):
                return Found([said], tuple(word for word in found.leftover if word not in said.words))
        return found

    def _is_another(self, body: Phrase, found: Found) -> bool:
        """In "day care or home care" the second is not the first again, however slight the word that differs."""
        earlier = [mention.concept for mention in self._sense.mentions]
        is_again = len(found.mentions) == 1 and found.mentions[0].concept in earlier
        return is_again and has(self._words, "OR", "both") and any(word.key for word in found.leftover if word in body)

    def _by_one_word(self, body: Phrase, found: Found) -> Found:
        """In a list, a word of just one event names it, however slight: "has a pool but no garage"."""
        peers = [concept for concept in self._scheme.concepts if concept.event in self._scheme.peers]
        content = [word for word in body if word.key and not self._scheme.is_common(replace(word, light=False))]
        owners = {c for word in content[-1:] for c in peers if word.key in keys(c.parts.event)}
        if len(owners) != 1 or (concept := owners.pop()) in [mention.concept for mention in self._sense.mentions]:
            return found
        said = keys(self._words)
        if any((is_polar(word) or is_marked(word)) and word.key not in said for word in heavy(concept.words)):
            return found
        mention = said_of(body, concept)
        leftover = tuple(word for word in body if word not in mention.words and word.tag != "NOT")
        is_modified = any(word.heavy and word.end + 1 == content[-1].start and not is_verb(word) for word in leftover)
        return Found([mention], leftover) if mention.words and not is_modified else found

    def _connect(self, items: list[Item]) -> None:
        words, scheme, sense = self._words, self._scheme, self._sense
        events = list(dict.fromkeys(item.event for item in items if item.event))
        names = [item.name for item in items]
        sense.event = all_of(*events) if events else None
        plain = set(names) <= {"YES", "NO", "BARE", "AND", "COMMA", "BUT"}
        repeated = len(events) == 1 and (plain or all(mention.concept.is_compound for mention in sense.mentions))
        if repeated or (not events and set(names) <= {"OR", "ONLY"}):
            return
        named = [atom for event in events for atom in atoms(event)]
        if "OR" in names and len(named) > len(set(named)):
            sense.doubts.append(doubt(words, "{} seems to name one event twice"))
        if "ONLY" in names and len(events) > 1 and any(m.concept.excluded for m in sense.mentions):
            names.remove("ONLY")  # "speaks only English", where some speak another language
        shape = shape_of(names)
        if shape == "only" and set(events) <= set(scheme.peers):
            sense.event = all_of(*events, *(negate(peer) for peer in scheme.peers if peer not in events))
        elif shape is None or (len(events) < 2 and shape != "only"):
            sense.doubts.append(doubt(words, "it is not clear what {} joins, or how"))
        elif shape != "only":
            sense.event = combined(shape, events)
            families = [scheme.family_of(event) for event in events if not isinstance(event, Not)]
            sense.impossible = shape == "every" and len(set(families)) < len(families) and not sense.new


def _share_words(concept: Concept, model: Mention) -> None:
    """In "passes physics and chemistry" the second event is that of passing chemistry."""
    parts = model.concept.parts
    last = max(model.matches, key=lambda match: match.word.start).named
    if last not in parts.event[1:] or concept.parts.subject or not _is_verbal(parts.event[0]) or model.denied:
        return
    head = parts.event[: parts.event.index(last)]
    head = head[: max(at for at, word in enumerate(head) if not at or word.tag in (*AUXILIARIES, *PREPOSITIONS)) + 1]
    tail = parts.event[parts.event.index(last) + 1 :] if last.text[0].isupper() else ()
    if has(concept.parts.event[:1], *PREPOSITIONS) or has(head + tail, "NOT", "LABEL") or len(concept.words) > 2:
        return
    shared = tuple(word for word in parts.subject + head + tail if word.key and word.key not in keys(concept.words))
    concept.parts = Parts(head + concept.parts.event + tuple(word for word in tail if word in shared), parts.subject)
    concept.words, concept.weak = shared + concept.words, shared + concept.weak


def _is_verbal(word: Word) -> bool:
    return is_verb(word) or word.tag in AUXILIARIES


def _members(said: list[Mention]) -> list[Event]:
    """An event with no verb of its own shares that of its peers, and so is affirmed or denied with them."""
    model = next((mention for mention in said if mention.matches and _has_own_verb(mention.concept)), None)
    if model is None:
        return [mention.event for mention in said]
    is_affirmed = model.event == model.concept.event
    shared = {mention: mention.concept.event for mention in said if not _has_own_verb(mention.concept)}
    return [m.event if m not in shared else shared[m] if is_affirmed else negate(shared[m]) for m in said]


def _name_one_of(said: list[Mention], covers: Phrase) -> bool:
    """Whether the words say more of one of the events than of the others."""
    return len({frozenset(heavy(mention.words)) - set(covers) for mention in said}) > 1


def _are_unevenly_denied(said: list[Mention]) -> bool:
    """What is said of two things that both "fail" cannot affirm the one and deny the other."""
    are_failures = all(any(map(is_denying, mention.concept.words)) for mention in said)
    return are_failures and len({mention.event == mention.concept.event for mention in said}) > 1


def _covers(words: Phrase, markers: Phrase) -> Phrase:
    """The words for all the events together: "crossing", in "at exactly one crossing"; "the two types of card"."""
    if not markers:
        return ()
    at = words.index(markers[-1])
    after = words[at + 1 :]
    if has(words[:at][-1:], "OF") and any(listed(word, "classes.lists.kinds") for word in after[:1]):
        return (*words[:at][-2:-1], after[0])  # "a loss of either kind"
    after = after[: first_index(after, *AUXILIARIES, *PREPOSITIONS, "COMMA", "WHO", "THAT")]
    content = tuple(word for word in after if word.key)
    is_subject = not has_verb(words[: words.index(markers[-1])])
    nouns = [word for word in content if word.tag == "W" and not word.light]
    if any(listed(kind, "classes.lists.kinds") and link.tag == "OF" for kind, link in pairwise(after[-3:-1])):
        return content  # "the three types of pet"
    if (is_subject and after and after[-1] is words[-1]) or len(nouns) > 1:
        return content[:-1] if is_subject and len(nouns) < 3 else ()
    return content


def _has_own_verb(concept: Concept) -> bool:
    """Without one it shares the verb of its peers: "passes physics and chemistry"."""
    return has_verb(concept.parts.subject + concept.parts.event) or not concept.parts.words


def _is_cover_term(word: Word) -> bool:
    """As in "both subjects" and "neither of the two papers"."""
    return (word.tag == "N" and word.key in ("#2", "#3", "#4")) or (is_plural(word) and not is_marked(word))


def new_concept(words: Phrase, subject: Phrase, scheme: Scheme) -> Concept:
    """The concept that a clause names, in the affirmative."""
    inner = inner_denial(words)
    concept = scheme.concept(Parts(tuple(word for word in words if word.tag != "NOT" or word is inner), subject))
    concept.excluded = next((word for word in concept.words if inner and word.start > inner.start), None)
    return concept


def inner_denial(words: Phrase) -> Word | None:
    """A "not" that denies only a part of the predicate, as in "speaks a language other than English"."""
    return next(
        (word for at, word in enumerate(words) if word.tag == "NOT" and heavy(words[:at]) and heavy(words[at:])), None
    )


def is_denied(words: Phrase) -> bool:
    return any(word.tag == "NOT" and word is not inner_denial(words) for word in words)
