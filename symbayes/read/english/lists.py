"""Lists: "ovens A, B and C bake 50%, 30% and 20% respectively" says three things."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, keys, listed
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index, trimmed

_LONGEST_ITEM = 6
_LEADING = ("A", "THE", "OF", "ELSE", "NOT", *PREPOSITIONS)


@dataclass(frozen=True)
class Enumeration:
    """The items of a list that fills words[start:end]."""

    start: int
    end: int
    items: tuple[Phrase, ...]


def number_lists(words: Phrase, kinds: Sequence[str]) -> Iterator[Enumeration]:
    """Each run of two or more numbers, tagged as one of `kinds`, with only commas and conjunctions between them."""
    index = 0
    while index < len(words):
        members = [index] if words[index].tag in kinds else []
        while members and (following := _next_number(words, members[-1])):
            members.append(following)
        if len(members) > 2 or (len(members) == 2 and _is_pair(words, *members)):
            yield Enumeration(members[0], members[-1] + 1, tuple((words[at],) for at in members))
            index = members[-1]
        index += 1


def _next_number(words: Phrase, at: int) -> int | None:
    following = at + 1
    while following < len(words) and following < at + 3 and has([words[following]], ",", ":", "AND", "OR"):
        following += 1
    return following if at + 1 < following < len(words) and words[following].tag == words[at].tag else None


def _is_pair(words: Phrase, first: int, second: int) -> bool:
    """In "the chance is 0.6 and 30% of ..." the two numbers only happen to meet."""
    if has(words, "respectively") or words[first + 1].word == ":":
        return True
    if words[first].word == "REST" or (words[second].word == "REST" and has(words[second + 1 :][:1], "IS")):
        return False
    singular = first > 0 and words[first - 1].word in ("is", "was", "probability", "of")
    return not singular and second == first + 2 and words[first + 1].tag == "AND"


def enumerations(words: Phrase, size: int | None = None) -> Iterator[Enumeration]:
    """The lists of names in the words; with `size`, those of that many items."""
    for index, word in enumerate(words):
        if word.tag in ("AND", "OR") and index:
            found = _parallel(words, index) or _around(words, index, size)
        else:
            found = _labels_from(words, index)
        if found and size in (None, len(found.items)):
            yield found


def _parallel(words: Phrase, conjunction: int) -> Enumeration | None:
    """Items that each open with the same word: "when she cycles and when she takes the bus"."""
    opener = words[conjunction + 1 : conjunction + 2]
    starts = [at for at in range(conjunction) if has(opener, "IF", "FOR") and words[at].word == opener[0].word]
    if not starts or has(words[starts[0] : conjunction], "Q", "PROB", "RATE"):
        return None
    end = next((at for at in range(conjunction + 3, len(words)) if _ends_list(words, at)), len(words))
    edges = [*starts, conjunction + 1, end]
    items = tuple(trimmed(words[left:right]) for left, right in pairwise(edges))
    return Enumeration(starts[0], end, items) if all(map(keys, items)) else None


def _ends_list(words: Phrase, at: int) -> bool:
    return has([words[at]], "Q", "COMMA", "respectively") or (
        words[at].tag == "IS" and has(words[at + 1 : at + 2], "Q")
    )


def _labels_from(words: Phrase, start: int) -> Enumeration | None:
    """A list of labels needs no "and"."""
    if words[start].tag != "LABEL" or (start > 1 and words[start - 1].word == "," and words[start - 2].tag == "LABEL"):
        return None
    end = start + 1
    while end + 1 < len(words) and words[end].word == "," and words[end + 1].tag == "LABEL":
        end += 2
    if end == start + 1 or has(trimmed(words[end : end + 1]) or words[end : end + 2], "AND", "OR"):
        return None
    return Enumeration(start, end, tuple((word,) for word in words[start:end:2]))


def _around(words: Phrase, conjunction: int, size: int | None) -> Enumeration | None:
    """The list whose last item follows this conjunction."""
    end = conjunction - (words[conjunction - 1].word == ",")
    middle: list[Phrase] = []
    while size is None or len(middle) < size - 2:
        comma = next((at for at in range(end - 1, max(end - _LONGEST_ITEM - 2, 0), -1) if words[at].word == ","), None)
        if comma is None or not _is_item(words[comma + 1 : end]):
            break
        middle.insert(0, tuple(word for word in words[comma + 1 : end] if word.tag != "AND"))
        end = comma
    if middle and (deeds := _deeds(words, end, middle, conjunction)):
        return deeds
    last = _last_item(words, conjunction + 1)
    width = max((sum(bool(word.key) for word in item) for item in middle), default=_pair_width(words, end, last))
    last = _shortened(last, width)
    start = end
    while start and end - start < width and words[start - 1].key and not (start < end and is_verb(words[start - 1])):
        start -= 1
        if words[start].tag == "LABEL" and has(last, "LABEL"):
            break
    if start == end or not keys(last):
        return None
    return Enumeration(start, conjunction + 1 + len(last), (words[start:end], *middle, last))


def _deeds(words: Phrase, end: int, middle: list[Phrase], conjunction: int) -> Enumeration | None:
    """Items that each open with a verb: "rows to work, takes the bus or stays at home". The first ends at `end`."""

    def acts(word: Word) -> bool:
        return is_verb(word) and is_plural(word)

    starts = [at for at in range(max(end - _LONGEST_ITEM, 1), end) if acts(words[at])]
    rest = words[conjunction + 1 :]
    last = rest[: first_index(rest, "COMMA", "WITH", "Q")]
    if not (starts and all(item[1:] and acts(item[0]) for item in (*middle, last))) or len(last) > _LONGEST_ITEM:
        return None
    return Enumeration(starts[0], conjunction + 1 + len(last), (words[starts[0] : end], *middle, last))


def _is_item(words: Phrase) -> bool:
    return bool(keys(words)) and not has(words, "Q", "N", "PROB", "IF", "WHO", ":", *AUXILIARIES)


def _last_item(words: Phrase, start: int) -> Phrase:
    end = start
    while end < len(words) and words[end].tag in _LEADING:
        end += 1
    while end < len(words) and words[end].key and words[end].tag != "N":
        end += 1
    return words[start:end]


def _pair_width(words: Phrase, end: int, last: Phrase) -> int:
    """How many words each of two items has: as many as it takes to reach a label or a repeated noun."""
    content = [word for word in last if word.key]
    first_ends = words[end - 1]
    if content and listed(content[0], "content.titles"):
        return 2
    for width, word in enumerate(content, 1):
        if word.key == first_ends.key or word.tag == first_ends.tag == "LABEL":
            return width
    return 1


def _shortened(item: Phrase, width: int) -> Phrase:
    kept: list[Word] = []
    for word in item:
        if sum(bool(other.key) for other in kept) == width:
            break
        kept.append(word)
    return tuple(kept)
