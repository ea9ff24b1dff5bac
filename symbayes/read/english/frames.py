"""A clause to its parts: what it says, and of whom. grammar/english.lark holds the frames."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby, product
from typing import Any, Literal

from lark import Lark, Token
from lark.exceptions import UnexpectedInput
from lark.lexer import Lexer

from symbayes.read.english.judgements import jargon
from symbayes.read.english.lexicon import Phrase, Word, coined, has, heavy, is_plural, is_polar, is_verb, keys, listed
from symbayes.read.english.syntax import (
    AUXILIARIES,
    NOT_BEFORE_A_VERB,
    PREPOSITIONS,
    first_index,
    has_verb,
    is_gerund,
    subject_and_predicate,
    trimmed,
    verb_positions,
    with_adverbs,
)

Start = Literal["statement", "question"]
_MOST_CLASSES = 24
_FIELDS = {"condition": "given", "setting": "context", "quality": "event"}


@dataclass(frozen=True)
class Parts:
    """One way to read a clause."""

    event: Phrase = ()
    subject: Phrase = ()
    """Who or what the event is said of: a condition, if it names an event of its own."""
    given: Phrase = ()
    context: Phrase = ()
    """A setting, such as "on the night shift": a condition, if it names an event."""
    cost: float = 0
    scope: Phrase = ()
    """A condition that opens the sentence, and holds unless this clause names another case."""
    gap: str = ""
    """For a guess at a clause with no verb, the part that its words were taken for."""

    def __add__(self, other: "Parts") -> "Parts":
        return Parts(
            self.event + other.event,
            other.subject if keys(other.subject) and not has(self.subject, "LABEL") else self.subject + other.subject,
            joined(self.given, other.given),
            joined(self.context, other.context),
            self.cost + other.cost,
        )

    @property
    def words(self) -> Phrase:
        return self.context + self.given + self.subject + self.event


def joined(first: Phrase, second: Phrase) -> Phrase:
    """Two conditions as one."""
    return (*first, coined(";", second[0], "COMMA"), *second) if first and second else first + second


class _Classes(Lexer):
    """The "text" that Lark is given is already a string of classes."""

    def __init__(self, _: Any) -> None: ...

    def lex(self, classes: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(name, index) for index, name in enumerate(classes.split()))


@cache
def parser(grammar: str, *starts: str) -> Lark:
    return Lark.open_from_package("symbayes.grammar", grammar, [""], lexer=_Classes, start=list(starts))


@lru_cache(maxsize=1024)
def _roles(classes: str, start: Start) -> tuple[tuple[str, int], ...] | None:
    try:
        tree = parser("english.lark", "statement", "question").parse(classes, start=start)
    except UnexpectedInput:
        return None
    slots = [slot for slot in tree.children if not isinstance(slot, Token)]
    return tuple((str(slot.data), slot.children[0].value) for slot in slots)  # type: ignore[union-attr]


def readings(words: Phrase, start: Start) -> list[Parts]:
    """Each way to read the clause, likeliest first; none if it fits no frame."""
    otherwise = tuple(word for word in words[1:] if word.word == "otherwise")
    runs = _runs(tuple(word for word in words if word not in otherwise))
    roles = _roles(" ".join(name for name, _ in runs), start) if len(runs) <= _MOST_CLASSES else None
    if roles is None:
        return []
    terms = tuple(
        replace(word, tag="W", key=word.word)
        for name, run in runs
        for word in run
        if name in ("RATE", "PROB") and listed(word, "content.report.measures")
    )
    if has(words, "prevalence") and not any(role in ("event", "clause", "topic", "portion") for role, _ in roles):
        terms += tuple(coined("disease", word) for word in words if word.word == "prevalence")
    choices = []
    has_topic = any(role == "topic" and keys(runs[index][1]) for role, index in roles)
    for role, index in roles:
        marker = runs[index - 1][1][-1] if index and runs[index - 1][1] else None
        if role == "clause" and marker and marker.tag == "FOR":
            is_given = has_topic or (start == "statement" and _is_a_kind(runs[index][1]))
            role = "given" if is_given else role  # "the failure rate among old ovens", "the chance for old ovens"
        choices.append(list(_filled(role, trimmed(runs[index][1]), marker, start)))
    return sorted(
        (sum(parts, Parts(terms, context=otherwise)) for parts in product(*choices)), key=lambda parts: parts.cost
    )


def _is_a_kind(words: Phrase) -> bool:
    return not (has_verb(words) or jargon(words) or has(words, "TO", "same")) and not any(map(is_gerund, words[1:]))


def _runs(words: Phrase) -> list[tuple[str, Phrase]]:
    """The classes that the grammar sees, each with its words."""
    runs: list[tuple[str, Phrase]] = []
    kept = [(name, word) for name, word in zip(_classes(words), words, strict=True) if name]
    for name, group in groupby(kept, key=lambda pair: pair[0]):
        run = tuple(word for _, word in group)
        if name == "W" and runs and runs[-1][0] in ("Q", "PROB", "RATE", "TIME") and _is_setting(trimmed(run)):
            runs.append(("PP", run))
        elif name != "W" or trimmed(run):
            runs.append((name, run))
    return runs


def _is_setting(words: Phrase) -> bool:
    return has(words[:1], "PREP") or (has(words[:1], "WITH", "without") and not has_verb(words))


def _classes(words: Phrase) -> list[str]:
    """A function word is part of the frame only beside the number or the word for chance; elsewhere it is a W."""
    names = [word.tag if word.tag in ("Q", "IF", "TIME") else "W" for word in words]
    ask = first_index(words, "ASK")
    number = first_index(words, "Q")
    chance = _chance_at(words, number, ask if number is None else None)
    if number is None and ask is not None and chance is not None and ask < chance:
        names[ask] = "ASK"
        if has(words[ask + 1 : ask + 2], "IS"):
            names[ask + 1] = "IS"
    if chance is not None:
        is_chance = number is None and words[chance].word in ("rate", "prevalence", "incidence")
        names[chance] = "PROB" if is_chance else words[chance].tag
    anchors = [at for at, name in enumerate(names) if name in ("Q", "PROB", "RATE", "TIME", "ASK")]
    for at in anchors:
        _mark_beside(words, names, at)
    if chance is not None and number is not None and chance < number:
        owner = max((at for at in range(chance) if words[at].tag in ("HAS", "WITH")), default=None)
        is_owned = owner is not None and (has(words[owner + 1 :][:1], "A") or words[chance].word == "rates")
        if owner is not None and words[number - 1].tag == "OF" and is_owned:
            names[owner] = words[owner].tag
    if number is None and words[-1].tag == "IS" and "ASK" not in names:
        names[-1] = "IS"
    comma = first_index(words, ",")
    if number == 1 and words[0].tag == "PREP" and names[2:3] == ["OF"] and comma and has_verb(words[comma:]):
        names[comma] = "COMMA"
    _mark_fronts(words, names, anchors[0] if anchors else 0)
    return names


def _chance_at(words: Phrase, number: int | None, ask: int | None) -> int | None:
    """The word for chance that goes with the number or the question; any other is an ordinary word."""
    found = [at for at, word in enumerate(words) if word.tag in ("PROB", "RATE")]
    if number is None:
        return next((at for at in found if ask is None or at > ask), found[0] if found else None)
    after = [at for at in found if number < at <= number + 3 and not has(words[number + 1 : at], "OF", "IS", "HAS")]
    before = [at for at in found if at < number]
    adjacent = [at for at in before if at >= number - 2]
    return next(iter(adjacent[-1:] + after + [at for at in before if words[at].tag == "PROB"] + before), None)


def _mark_beside(words: Phrase, names: list[str], anchor: int) -> None:
    before = anchor - 1
    while before >= 0 and names[before] == "W" and has([words[before]], "A", "THE", "ONLY", "BOUND", "ALL_BUT"):
        names[before] = ""
        before -= 1
    if before >= 0 and names[before] == "W":
        tag = words[before].tag
        if tag in ("HAS", "WITH") or (tag == "IS" and names[anchor] in ("Q", "PROB")):
            names[before] = tag
        elif words[before].word == "at" and names[anchor] == "Q" and "PROB" in names[:before]:
            names[before] = "IS"  # "they put the chance of rain at 40%"
        elif tag in ("FOR", "PREP") and names[anchor] == "Q":
            names[before] = ""
    after = anchor + 1
    if after < len(words) and names[after] == "W" and names[anchor] != "ASK":
        tag = words[after].tag
        if tag == "FOR" or (tag in ("OF", "THAT", "TO") and names[anchor] != "TIME"):
            names[after] = tag
        elif tag == "COMMA" and names[anchor] in ("TIME", "Q") and has(words[:1], "WITH", "Q"):
            names[after] = "COMMA"


def _mark_fronts(words: Phrase, names: list[str], anchor: int) -> None:
    commas = [at for at in range(anchor) if words[at].word in (",", ";", ":")]
    if (
        has(words[anchor - 1 : anchor], ",")
        and not has(words[:1], "IF", "OF", "ELSE", *PREPOSITIONS)
        and names[anchor] == "Q"
    ):
        commas = commas if len(commas) == 1 else commas[:-2]
    if commas and has_verb(words[commas[-1] + 1 : anchor][:1]) and not has(words[commas[-1] + 1 :][:1], "being"):
        commas = commas[:-2]  # "three ovens, A, B and C, bake ..."
    if commas and has(words[commas[-1] + 1 :][:2], "WITH") and has(words[commas[-1] + 1 :][:3], "PROB"):
        commas = commas[
            : -1 if commas[1:] or not has(words[:1], "IF", "ELSE") else None
        ]  # "it snows, with probability ..."
    for at in commas:
        names[at] = "COMMA"
    for at in (0, *(comma + 1 for comma in commas)):
        if at < anchor and words[at].tag in ("OF", "FOR") and names[at] == "W":
            names[at] = words[at].tag


def _filled(role: str, words: Phrase, marker: Word | None, start: Start) -> Iterator[Parts]:
    """The ways in which the words of one slot divide among the parts."""
    if role == "clause":
        yield from _clauses(words, marker)
    elif role == "portion":
        yield from _portions(words, marker, start)
    elif role == "object":
        yield from _objects(words)
        if words[0].tag not in ("THE", "A") and not has(words, "WITH", "WHO", "NOT") and not _is_everyone(words):
            yield Parts(words, cost=0.5)  # "the line makes 2% of faulty parts"
    elif role == "actor":
        words = words[1:] if has(words[:1], "TO") and words[1:] else words
        subject, predicate = subject_and_predicate(words)
        if not has_verb(words) and (at := _unknown_verb(words)):
            yield Parts(words[at:], words[:at])
        if (
            has_verb(words)
            or (subject and not is_plural(words[-1]))
            or (has(words[-1:], "W") and has(subject[-1:], "LABEL"))
        ):
            yield Parts(predicate, subject)
        else:
            yield Parts(context=words) if not heavy(words) or has(words[:1], "PREP") else Parts(subject=words)
    elif role == "subject" and has(words[-1:], "there"):
        yield Parts(context=words[:-1])
    elif role == "topic":
        yield _topic(words)
    else:
        yield Parts(**{_FIELDS.get(role, role): words})  # type: ignore[arg-type]


def _is_everyone(words: Phrase) -> bool:
    return len(words) == 1 and is_plural(words[0]) and not is_polar(words[0])


def _unknown_verb(actor: Phrase) -> int | None:
    """The "blocks" of "a scanner blocks 90% of ...", which no list has."""
    at = len(actor) - 1
    agrees = at > 0 and actor[at - 1].key and not is_plural(actor[at - 1]) and is_plural(actor[at])
    is_named = at > 0 and (has(actor[:1], "A", "THE") or actor[at - 1].text.istitle())
    return at if agrees and is_named and actor[at].text.islower() else None


def _clauses(words: Phrase, marker: Word | None) -> Iterator[Parts]:
    """After "the chance of" the verb, if there is one, ends in -ing."""
    positions = verb_positions(words)
    if marker is not None and marker.tag in ("OF", "TO", "FOR"):
        start = next((word for word in words if not word.word.endswith("ly") and word.tag != "NOT"), words[0])
        gerunds = [
            at
            for at, word in enumerate(words)
            if at > 0 and is_gerund(word) and words[at - 1].tag not in NOT_BEFORE_A_VERB
        ]
        infinitives = [
            at
            for at, word in enumerate(words[:-1])
            if at > 0 and word.tag == "TO" and (is_verb(words[at + 1]) or words[at + 1].tag in AUXILIARIES)
        ]
        finite = [
            (at, cost + 0.3) for at, cost in positions if words[at].tag in AUXILIARIES and words[at - 1].tag != "WHO"
        ]
        gerunds = [at for at in gerunds if not infinitives or at > infinitives[-1]]
        opens = marker.tag == "TO" or (is_gerund(start) and not has(words, "being"))
        positions = [] if opens else [(with_adverbs(words, at), 0.0) for at in gerunds + infinitives] or finite
    for at, cost in positions[:1]:  # "gout is found in men": those among whom, not a second event
        among = first_index(words[at:], "in", "among")
        occurs = among and has(words[at + among - 1 :][:1], "found", "occurs", "occur", "present", "seen")
        if (
            among
            and occurs
            and heavy(words[:at])
            and not has(words, "AND", "OR")
            and any(map(is_plural, words[at + among :]))
        ):
            yield Parts(words[at : at + among], words[:at], words[at + among + 1 :], cost=cost)
    yield from (Parts(words[at:], words[:at], cost=cost) for at, cost in positions)
    if marker is None and has(words[:1], *PREPOSITIONS) and has(words, "ELSE") and not has_verb(words):
        yield Parts(context=words)  # "and on other days with probability 0.1"
    elif not has_verb(words) or not positions:
        yield Parts(words, cost=0.2 if positions else 0)


def _portions(words: Phrase, marker: Word | None, start: Start) -> Iterator[Parts]:
    """ "Of the pies baked at night are burnt": those counted, then what is said of them."""
    counted = marker is not None and (marker.tag == "OF" or marker.word in ("all", "every", "no", "REST", "half"))
    counted = counted and not has(words[:1], *PREPOSITIONS)
    counted = counted and not (marker and marker.tag == "Q" and has(words[:1], "A") and not has_verb(words))
    positions = verb_positions(words)
    if counted:
        positions = [
            (at, cost) for at, cost in positions if at or has(words[:1], *AUXILIARIES) or (marker and marker.tag == "Q")
        ]
    else:
        positions = [(at, cost) for at, cost in positions if not at or is_plural(words[at - 1]) or words[at].tag != "W"]
    for at, cost in positions:
        yield Parts(words[at:], given=words[:at], cost=cost if has_verb(words) else cost + 0.4)
    sure = bool(positions) and words[positions[0][0]].tag != "W"
    if sure:
        return
    doubt = 1.0 if positions and has_verb(words) else 0.0
    if not counted:
        yield Parts(words, cost=doubt)
    elif start == "question" and (among := first_index(words, "in", "among")) and not has(words[:among], "WHO", "THAT"):
        yield Parts(words[:among], given=words[among + 1 :], cost=doubt)  # "the share of burnt pies in the output"
    elif start == "question" and (relative := first_index(words, "WHO", "THAT", "WITH")) and keys(words[:relative]):
        yield Parts(words[relative:], given=words[:relative], cost=doubt)
    else:
        yield from (replace(parts, cost=parts.cost + doubt) for parts in _objects(words))


def _objects(words: Phrase) -> Iterator[Parts]:
    """ "Of its flour from the north mill": what follows the noun may restrict it, or go with the verb."""
    yield Parts(given=words, cost=has(words, "AS"))
    verbs = {at for at, _ in verb_positions(words)}
    for at, word in enumerate(words):
        if (keys(words[:at]) or has(words[:at], "PRONOUN")) and (word.tag in ("AS", *PREPOSITIONS) or at in verbs):
            yield Parts(words[at:], given=words[:at], cost=0.3 if has([word], "WITH", "without") else 0.2)


def _topic(words: Phrase) -> Parts:
    """ "At the north mill the failure", before "rate"."""
    opening = max((at for at, word in enumerate(words) if word.tag in ("THE", "A", "OWNER")), default=-1)
    if has(words[:1], *PREPOSITIONS) and opening < 2:
        return Parts(context=words)
    if opening > 0 and words[opening].tag == "OWNER":
        return Parts(words[opening + 1 :], words[:opening])
    return Parts(words[opening + 1 :], context=words[: max(opening, 0)])
