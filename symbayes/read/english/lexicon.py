"""Words as the reader sees them, and when two of them say the same or the opposite."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from symbayes.errors import Span
from symbayes.model.node import Node
from symbayes.read.english.tokens import Quantity, base_forms, stem
from symbayes.read.english.wordlists import table

SAME_WORD, SAME_FAMILY, SAME_SENSE = 1.0, 0.9, 0.8
SLIGHT = 0.7
"""What a doubt costs that is only about a plain word."""


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A token with its class. Content words are tagged W; names such as B, 2 or "over 5" are tagged LABEL."""

    start: int
    end: int
    text: str
    word: str
    tag: str
    key: str = ""
    """What a content word is matched by: its stem, less any denying prefix."""
    negative: bool = False
    light: bool = False
    """Whether it can be passed over without changing which event is meant."""
    quantity: Quantity | None = None
    node: Node | None = None
    """What a stretch of notation says."""
    unit: str = ""
    """What a measurement is in."""
    acts: bool = False
    """Whether the text uses it as a verb somewhere."""

    @property
    def heavy(self) -> bool:
        return bool(self.key) and not self.light


Phrase = tuple[Word, ...]


def span_of(words: Iterable[Word]) -> Span:
    listed = list(words)
    return Span(min((word.start for word in listed), default=0), max((word.end for word in listed), default=0))


def spoken(words: Sequence[Word]) -> str:
    """The words as running text."""
    text = ""
    for word in words:
        tight = not text or word.tag == "OWNER" or word.text in ",;:)" or text.endswith("(")
        text += word.text if tight else f" {word.text}"
    return text


def has(words: Iterable[Word], *names: str) -> bool:
    """Whether any of the words has one of these tags, or is one of these words."""
    for word in words:  # noqa: SIM110 - the reader's hottest loop, and a generator doubles its time
        if word.tag in names or word.word in names:
            return True
    return False


def keys(words: Iterable[Word]) -> set[str]:
    return {word.key for word in words if word.key}


@cache
def tags() -> dict[str, str]:
    return {word: tag for tag, words in table("classes")["tags"].items() for word in words.split()}


@cache
def listed_words(path: str) -> frozenset[str]:
    name, *inner = path.split(".")
    entry = table(name)
    for part in inner:
        entry = entry[part]
    return frozenset(str(entry).split())


@lru_cache(maxsize=4096)
def lemmas(word: str) -> frozenset[str]:
    """The dictionary forms that the word may be an inflection of. Cheaper than stemming every list at start-up."""
    forms = {word, base_forms().get(word, word)}
    for ending in ("s", "es", "ed", "ing", "ly"):
        if word.endswith(ending) and len(base := word.removesuffix(ending)) > 1:
            forms |= {base, base + "e"} if ending in ("ed", "ing") else {base}
            if base[-1] == base[-2] and ending in ("ed", "ing"):
                forms.add(base[:-1])
            if base[-1] == "i":
                forms.add(base[:-1] + "y")
    return frozenset(forms)


def listed(word: Word, path: str) -> bool:
    """Whether the word, in any inflection, is in the list at this path, such as "content.report.saying"."""
    return _is_listed(word.word, path)


@lru_cache(maxsize=1 << 14)
def _is_listed(word: str, path: str) -> bool:
    return not listed_words(path).isdisjoint(lemmas(word))


def is_verb(word: Word) -> bool:
    return word.tag == "W" and (word.acts or listed(word, "content.light_verbs") or listed(word, "content.verbs"))


def is_plural(word: Word) -> bool:
    regular = word.word.endswith("s") and not word.word.endswith(("ss", "us", "is"))
    return word.tag == "W" and (regular or word.word in table("spelling")["plurals"])


@cache
def _senses() -> dict[str, dict[int, bool]]:
    """For each listed word, the groups that it is in and whether it is after the bar."""
    senses: dict[str, dict[int, bool]] = {}
    for number, group in enumerate(table("senses")["groups"]):
        for side, words in enumerate(group.split("|")):
            for word in words.split():
                senses.setdefault(word, {})[number] = bool(side)
    return senses


@lru_cache(maxsize=4096)
def _senses_of(word: str) -> dict[int, bool]:
    forms = {word} if word in listed_words("senses.uninflected") else lemmas(word)
    return {group: side for lemma in sorted(forms) for group, side in _senses().get(lemma, {}).items()}


def is_polar(word: Word) -> bool:
    """Whether the word has an opposite, so that a phrase cannot do without it."""
    groups = table("senses")["groups"]
    return word.heavy and (word.negative or any("|" in groups[group] for group in _senses_of(word.word)))


@lru_cache(maxsize=1 << 14)
def likeness(first: Word, second: Word) -> tuple[float, bool]:
    """How surely two content words are about the same thing (0 if not), and whether they say opposite things of it."""
    opposed = first.negative != second.negative
    if (
        first.key == second.key
        and {first.tag, second.tag} == {"N", "LABEL"}
        and not (first.quantity and second.quantity)
    ):
        return 0, False  # two is not second
    if first.key == second.key:
        return SAME_WORD, opposed
    if first.tag != "W" or second.tag != "W":
        return _beyond(first, second) or _beyond(second, first) or (0, False)
    senses = _senses_of(second.word)
    for group, side in _senses_of(first.word).items():
        if group in senses:
            return SAME_SENSE, opposed != (side != senses[group])
    return (SAME_FAMILY, opposed) if _derived(*sorted((first.key, second.key), key=len)) else (0, False)


def _beyond(word: Word, bound: Word) -> tuple[float, bool] | None:
    """ "Older", beside "under 25", is the other side of that bound."""
    if bound.key.startswith((">", "≥")):
        for side, is_below in (("above", False), ("below", True)):
            if word.word in listed_words(f"senses.{side}"):
                return SAME_SENSE, is_below != bound.negative
    return None


def _derived(short: str, long: str) -> bool:
    if short[:3] != long[:3]:
        return False
    bases = {short, short.rstrip("ei"), short + short[-1]}
    endings = listed_words("senses.endings")
    return any(len(base) >= 4 and long.startswith(base) and long[len(base) :] in endings for base in bases)


def alike(word: Word, others: Iterable[Word]) -> bool:
    """Whether one of the others is about the same thing, to the same or the opposite effect."""
    return any(other.key and likeness(word, other)[0] for other in others)


def repeats(word: Word, others: Iterable[Word]) -> bool:
    """Whether one of the others says the same."""
    return any(found[0] and not found[1] for found in (likeness(word, other) for other in others if other.key))


def heavy(words: Iterable[Word]) -> Phrase:
    return tuple(word for word in words if word.heavy)


@dataclass(frozen=True)
class Doubt:
    """A reason why a reading is only plausible."""

    span: Span
    reason: str
    cost: float
    """How much it counts against the reading, in the search."""


def doubt(words: Sequence[Word], reason: str, *others: str, cost: float = 2.0) -> Doubt:
    """A doubt about these words. They, and then the others, fill the {} of the reason in quotation marks."""
    return Doubt(span_of(words), reason.format(*(f'"{text}"' for text in (spoken(words), *others))), cost)


def stray_doubts(words: Sequence[Word]) -> list[Doubt]:
    """A left-over "not" or number says more against a reading than a left-over noun."""
    cost = SLIGHT if all(word.tag == "W" and not word.negative for word in words) else 2.0
    return [doubt(words, "nothing in the reading accounts for {}", cost=cost)] if words else []


def restated_denial(words: Phrase) -> list[Doubt]:
    """In "opposes it, that is, does not support it" the two denials must not cancel."""
    is_twice = has(words, "RESTATED") and has(words, "NOT")
    return [doubt(words, "{} says one thing twice, which may cancel its denial")] if is_twice else []


def coined(word: str, at: Word, tag: str = "W") -> Word:
    """A word that the text implies at that place but does not spell."""
    return Word(at.start, at.end, word, word, tag, stem(word) if tag in ("W", "LABEL") else "")
