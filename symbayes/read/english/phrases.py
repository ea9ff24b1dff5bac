"""A phrase to the event that it names, with whatever in it is not accounted for."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations, pairwise

from lark.exceptions import UnexpectedInput

from symbayes.model.events import Event, Not, all_of, any_of, atoms, negate
from symbayes.read.english.concepts import Concept, Family, Found, Mention, find_mentions
from symbayes.read.english.frames import Parts, parser
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    is_verb,
    keys,
    listed,
    repeats,
)
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.syntax import AUXILIARIES, split_at, subject_and_predicate

_JOINTS = {"AND": "AND", "OR": "OR", "BUT": "BUT", "COMMA": "COMMA"}
_QUANTIFIERS = {"both": "BOTH", "either": "EITHER", "neither": "NEITHER", "none": "NEITHER", "JOINTLY": "BOTH"}
Naming = Callable[[Phrase, Found], Concept | None]
"""Says which new concept a run of words names, if it names none that is known."""


@dataclass
class Sense:
    event: Event | None = None
    mentions: list[Mention] = field(default_factory=list)
    leftover: Phrase = ()
    new: list[Concept] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    impossible: bool = False
    """Whether it asks for two cases that were taken to exclude each other."""

    @property
    def families(self) -> list[Family]:
        return [mention.concept.family for mention in self.mentions]

    @property
    def vocabulary(self) -> Phrase:
        """Every word of the clauses that named what it mentions."""
        return tuple(w for family in self.families for c in family.concepts for w in (*c.parts.words, *c.words))

    def strays(self, words: Phrase, scheme: Scheme, explained: Phrase) -> Phrase:
        """The left-over words that may matter. Those that only lead up to a name cannot narrow it."""
        strays = scheme.strays(self.leftover, self.vocabulary + explained)
        names = [word for mention in self.mentions for word in heavy(mention.words) if _is_name(word)]
        if len(self.mentions) != 1 or not names or has(words, "WHO", "WITH", "AND", "OR", "COMMA"):
            return strays
        return tuple(word for word in strays if is_marked(word) or word.start > names[-1].start or word not in words)


def _is_name(word: Word) -> bool:
    return (word.tag == "LABEL" and word.key[0] not in ">≥") or word.text.istitle()


def sense_of(words: Phrase, scheme: Scheme, naming: Naming | None = None, claims: bool = True) -> Sense:
    """With `claims`, "is classed as faulty" is a verdict wherever the problem has verdicts."""
    sense = Sense()
    items: list[tuple[str, Event | None]] = []
    for run in _runs(words):
        if run[0].tag in _JOINTS:
            items.append((_JOINTS[run[0].tag], None))
        else:
            items += _read_run(run, scheme, sense, naming, claims, first=not any(event for _, event in items))
    _connect(words, _without_idle_joints(items), scheme, sense)
    for mention in sense.mentions:
        if mention.concept.is_compound and not has(words, "AND", "OR") and mention.missing:
            sense.doubts.append(doubt(mention.concept.parts.event, "{} names two things, and only one comes up again"))
    return sense


def _runs(words: Phrase) -> list[Phrase]:
    runs: list[list[Word]] = []
    for word in words:
        if word.tag in _JOINTS or not runs or runs[-1][0].tag in _JOINTS:
            runs.append([word])
        else:
            runs[-1].append(word)
    return [tuple(run) for run in runs]


def _read_run(
    run: Phrase, scheme: Scheme, sense: Sense, naming: Naming | None, claims: bool, first: bool
) -> list[tuple[str, Event | None]]:
    """The terminals of english_logic.lark for a run of words without connectives."""
    markers = [word for word in run if _marker(word, run, scheme)]
    opening = [word for word in run if word.tag == "NOT" and markers and word not in markers]
    opening = [word for word in opening if run.index(word) < run.index(markers[0]) and markers[0].tag != "ONLY"]
    body = tuple(word for word in run if word not in markers and word not in opening)
    found = _found(body, scheme, claims)
    if naming and not (markers and markers[0].tag != "ONLY" and not has(markers, "both", "either", "neither")):
        bare_group = markers and (has(body, "OF") or not heavy(body) or body[-1].word.endswith("s"))
        concept = None if bare_group and not found.mentions else naming(body, found)
        if concept:
            Family([concept])
            sense.new.append(concept)
            found = find_mentions(body, [concept])
    events = [mention.event for mention in found.mentions]
    sense.mentions += found.mentions
    sense.leftover += found.leftover
    terminals: list[tuple[str, Event | None]] = [("NOT", None) for _ in opening]
    terminals += [(_marker(word, run, scheme), None) for word in markers]
    if markers:  # "both subjects", "neither of the two papers"
        sense.leftover = tuple(word for word in sense.leftover if word not in body or not _is_cover_term(word))
    if not events:
        return terminals
    if len(set(events)) > 1 and len({id(mention.concept.family) for mention in found.mentions}) == 1:
        sense.doubts.append(doubt(run, "{} names more than one case"))
    verbal = first or any(word.tag in AUXILIARIES or (is_verb(word) and word is body[0]) for word in body)
    denied = len(events) == 1 and found.mentions[0].denied
    return [*terminals, ("NO" if denied else "YES" if verbal else "BARE", all_of(*events))]


def _is_cover_term(word: Word) -> bool:
    return (word.tag == "N" and word.key in ("#2", "#3")) or (word.tag == "W" and word.word.endswith("s"))


def _marker(word: Word, run: Phrase, scheme: Scheme) -> str:
    if word.tag == "ONLY":
        return "ONLY" if len(scheme.peers) > 1 else ""
    if word.word == "none" and not has(run[run.index(word) + 1 :][:1], "OF") and word is not run[-1]:
        return ""
    if word.word == "any" and has(run, "NOT") and has(run[run.index(word) + 1 :][:1], "OF"):
        return "SOME"
    if word.word == "all" and len(scheme.peers) > 2 and has(run[run.index(word) + 1 :][:1], "OF", "AUX", "IS"):
        return "ALL"
    named = any(has(concept.parts.event, word.word) for concept in scheme.concepts)
    return "" if named else _QUANTIFIERS.get(word.word, word.word if word.tag == "GROUP" else "")


def _found(words: Phrase, scheme: Scheme, claims: bool) -> Found:
    """Mentions are sought in each relative clause by itself, so that a "not" stays in its own."""
    mentions: list[Mention] = []
    leftover: Phrase = ()
    whole = find_mentions(words, scheme.concepts)
    pieces = split_at(words, "WHO") if len(whole.mentions) > 1 else []
    for piece, found in [(piece, find_mentions(piece, scheme.concepts)) for piece in pieces] or [(words, whole)]:
        stated = [mention for mention in found.mentions if not is_looked_for(mention, piece)]
        mentions += [_as_verdict(mention, piece, scheme) if claims else mention for mention in stated]
        leftover += found.leftover
    if mentions:
        leftover = tuple(word for word in leftover if not listed(word, "content.report.neutral"))
    if mentions:
        idle = ("correctly", "properly") if not scheme.verdicts else ()
        leftover = tuple(word for word in leftover if word.tag != "ELSE" and word.word not in idle)
    return Found(mentions, leftover)


def is_looked_for(mention: Mention, words: Phrase) -> bool:
    """ "A test for gout", "tests positive for gout" and "a gout clinic" do not say that there is gout."""
    places = [words.index(word) for word in heavy(mention.words) or mention.words]
    start, end = min(places), max(places) + 1
    if end < len(words) and listed(words[end], "content.about") and words[end].start - words[end - 1].end == 1:
        is_noun = has(words[max(start - 1, 0) : start], "A", "THE") and not has(words[:start], "WITH", "HAS", "NOT")
        return is_noun or not is_verb(words[end]) or words[end].word == "like"
    if has(words[:start], "WITH", "WHO") or any(map(is_plural, words[start:][:2])):
        return False
    if has(mention.concept.parts.event, "for", "detect"):
        return False
    opening = words[max(start - 6, 0) : start]
    return any(
        (word.word == "for" and listed(before, "content.looking")) or (before.tag == "TO" and word.word == "detect")
        for before, word in pairwise(opening)
    )


def _as_verdict(mention: Mention, words: Phrase, scheme: Scheme) -> Mention:
    if mention.concept.family is not scheme.hypotheses or not scheme.verdicts:
        return mention
    own = mention.concept.parts.words
    at = min(words.index(word) for word in heavy(mention.words) or mention.words)
    reporting = [word for word in words if is_reporting(word) and not repeats(word, own)]
    passive = bool(reporting) and reporting[-1] is words[-1] and has(words[at:], "IS")
    if not passive and not any(words.index(word) < at and _is_used_as_verb(word, words) for word in reporting):
        return mention
    claimed = scheme.verdicts.get(mention.event) or negate(scheme.verdicts[negate(mention.event)])
    family = scheme.family_of(claimed)
    return replace(mention, event=claimed, concept=family.concepts[0] if family else mention.concept)


def is_reporting(word: Word) -> bool:
    return word.tag == "W" and (listed(word, "content.report.neutral") or listed(word, "content.report.positive"))


def _is_used_as_verb(word: Word, words: Phrase) -> bool:
    subject, _ = subject_and_predicate(words)
    return not (word in subject and word.word.endswith("ed") and word is subject[-1])


def _without_idle_joints(items: list[tuple[str, Event | None]]) -> list[tuple[str, Event | None]]:
    """Drops the commas and conjunctions left by runs that name nothing. An "or" is kept, to be refused."""
    kept: list[tuple[str, Event | None]] = []
    for name, event in items:
        if name in _JOINTS and kept and kept[-1][0] in _JOINTS and kept[-1][0] != "OR":
            kept.pop()
        if name not in ("AND", "BUT", "COMMA") or (kept and kept[-1][0] != "OR"):
            kept.append((name, event))
    while kept and kept[-1][0] in ("AND", "BUT", "COMMA"):
        kept.pop()
    return kept


@lru_cache(maxsize=256)
def _shape(terminals: str) -> str | None:
    try:
        return str(next(parser("english_logic.lark", "start").parse(terminals).iter_subtrees()).data)
    except UnexpectedInput:
        return None


def _connect(words: Phrase, items: list[tuple[str, Event | None]], scheme: Scheme, sense: Sense) -> None:
    events = list(dict.fromkeys(event for _, event in items if event is not None))
    names = [name for name, _ in items]
    plain = set(names) <= {"YES", "NO", "BARE", "AND", "COMMA", "BUT"}
    repeated = len(events) == 1 and (plain or all(mention.concept.is_compound for mention in sense.mentions))
    if repeated or (not events and set(names) <= {"OR"}):
        sense.event = events[0] if events else None
        return
    if len(events) > 1 and not {"OR", "NOT"} & set(names):  # "A and B both occur"
        names = [name for at, name in enumerate(names) if name != "BOTH" or not at]
    if "OR" in names and sum(len(atoms(event)) for event in events) > len(
        {a for event in events for a in atoms(event)}
    ):
        sense.doubts.append(doubt(words, "{} seems to name one event twice"))
    shape = _shape(" ".join(names))
    if shape == "only":
        others = [peer for peer in scheme.peers if peer not in events]
        sense.event = all_of(*events, *map(negate, others)) if set(events) <= set(scheme.peers) else all_of(*events)
        return
    members = events or scheme.peers
    pair = "BOTH" in names or ("EITHER" in names and not events)
    if shape is None or len(members) < 2 or (pair and not events and len(members) != 2):
        sense.event = all_of(*events) if events else None
        sense.doubts.append(doubt(words, "it is not clear what {} joins, or how"))
        sense.impossible = not events and len(scheme.peers) < 2
        return
    sense.event = _COMBINED[shape](members)
    families = [id(scheme.family_of(member)) for member in members if not isinstance(member, Not)]
    sense.impossible = shape == "every" and len(set(families)) < len(families) and not sense.new


def _exactly_one(events: list[Event]) -> Event:
    return any_of(*(all_of(*(e if e is chosen else negate(e) for e in events)) for chosen in events))


_COMBINED: dict[str, Callable[[list[Event]], Event]] = {
    "every": lambda events: all_of(*events),
    "some": lambda events: any_of(*events),
    "none": lambda events: all_of(*map(negate, events)),
    "shared_not": lambda events: all_of(events[0], *map(negate, events[1:])),
    "one": _exactly_one,
    "not_every": lambda events: Not(all_of(*events)),
    "at_most_one": lambda events: Not(any_of(*(all_of(*pair) for pair in combinations(events, 2)))),
}


def contrast(mention: Mention, leftover: Phrase, scheme: Scheme) -> Phrase:
    """The phrase's own words, if it and the concept each have some that the other lacks: a dog is not a cat."""
    if not mention.concept.family.is_lone or (has(mention.words, "LABEL") and not has(leftover, "LABEL")):
        return ()
    own = [w for w in leftover if w.key and not repeats(w, mention.concept.parts.words)]
    extra = tuple(word for word in own if not scheme.is_common(word))
    if extra and any(not scheme.is_common(word) for word in mention.missing):
        return extra
    said = keys(match.named for match in mention.matches)
    unsaid = [word for word in mention.concept.words if word.key not in said]
    particular = [[w for w in side if listed(w, "content.particular_verbs")] for side in (own, unsaid)]
    return tuple(particular[0]) if all(particular) and mention.concept.family is not scheme.hypotheses else ()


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
