"""Where a run of words divides: subject from predicate, and the head of a noun phrase from what follows it."""

from collections.abc import Iterator, Sequence

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed
from symbayes.read.english.tokens import base_forms

AUXILIARIES = ("IS", "HAS", "AUX")
PREPOSITIONS = ("PREP", "FOR", "TO", "WITH")
NOT_BEFORE_A_VERB = ("A", "OWNER", "OF", "AS", "AND", "OR", "BUT", *PREPOSITIONS, *AUXILIARIES)
_DEMONSTRATIVES = ("this", "these", "those", "all", "each")
_NEAR = 1.5


def verb_positions(words: Sequence[Word]) -> list[tuple[int, float]]:
    """Where the predicate may begin, likeliest first, each with how much less likely it is than the first."""
    costs = sorted(_verb_costs(words), key=lambda found: found[1])
    return [(with_adverbs(words, at), cost - costs[0][1]) for at, cost in costs if cost - costs[0][1] <= _NEAR]


def has_verb(words: Sequence[Word]) -> bool:
    return any(cost < 2 for _, cost in _verb_costs(words))


def is_gerund(word: Word) -> bool:
    return word.word.endswith("ing") and (word.tag in AUXILIARIES or is_verb(word))


def subject_and_predicate(words: Phrase) -> tuple[Phrase, Phrase]:
    """The likeliest cut. Words without a verb are all predicate."""
    positions = verb_positions(words)
    cut = positions[0][0] if positions else 0
    return words[:cut], words[cut:]


def _verb_costs(words: Sequence[Word]) -> Iterator[tuple[int, float]]:
    relative = False  # the next verb belongs to a relative clause
    seen, likeliest = 0.0, 9.0
    for index, word in enumerate(words):
        if word.tag in ("AND", "OR", "BUT") and likeliest < 1.6:
            return
        if word.tag in ("WHO", "THAT") and index:
            relative = True
            continue
        cost = _verb_cost(words, index)
        if cost is None:
            continue
        if relative and (cost <= 2 or words[index - 1].tag in ("WHO", "THAT")):
            relative = False
        elif not relative:
            yield index, cost + seen
            likeliest = min(likeliest, cost)
            seen += 1.2 if cost == 0 else 0.1


def _verb_cost(words: Sequence[Word], index: int) -> float | None:
    """How unlike a main verb the word looks here: 0 for "is", more for a word that may be a noun."""
    word = words[index]
    start = with_adverbs(words, index)
    before = words[start - 1] if start else None
    after = words[index + 1] if index + 1 < len(words) else None
    if before and before.tag == "THE" and before.word not in _DEMONSTRATIVES:
        return None
    if (
        after
        and after.word == "RANDOM"
        and word.tag == "W"
        and before
        and before.tag == "W"
        and has_verb(words[index + 2 :])
    ):
        return None
    if (
        before
        and before.word == "RANDOM"
        and before.text.endswith("ly")
        and start > 1
        and words[start - 2].tag in ("A", "THE")
    ):
        return None
    if word.tag in AUXILIARIES and not word.word.endswith("ing"):
        stranded = before and before.word in ("do", "does", "did") and word.tag != "HAS"  # "those who do not are"
        if before and before.tag in NOT_BEFORE_A_VERB and not stranded:
            return None
        return 0 if word.word not in ("be", "been") else 1
    if word.word == "being":
        return 1
    if before and before.tag == "TO" and start > 1 and is_verb(word):
        return 3
    if word.tag not in ("W", "HAS") or (before and before.tag in NOT_BEFORE_A_VERB):
        return None
    if word.word.isupper():
        return 1 if word.word in ("SOUNDS", "BREAKDOWN", "TRUTHFUL") else None
    if index and word.text[0].isupper():
        return None
    is_base_form = word.tag == "W" and not word.word.endswith(("s", "ed", "ing")) and word.word not in base_forms()
    if is_base_form and index > 1 and words[index - 2].tag == "A" and words[index - 1].tag == "W" and not after:
        return None  # "a positive result"
    if not before and after and after.tag == "LABEL":
        return None
    if before and before.word in ("those", "these") and word.word.endswith("ed") and has_verb(words[index + 1 :]):
        return 2.6
    if word.word.endswith("ing"):
        return 3 if before else None
    return _content_verb_cost(word, before, after)


def _content_verb_cost(word: Word, before: Word | None, after: Word | None) -> float | None:
    past = word.word.endswith("ed") or (word.word in base_forms() and not is_plural(word))
    after_subject = before is not None and (is_plural(before) or before.tag in ("PRONOUN", "LABEL"))
    if not (is_verb(word) or past):
        plausible = (
            before is not None and before.tag in ("W", "PRONOUN", "LABEL") and is_plural(word) != is_plural(before)
        )
        return 2.5 - 0.4 * after_subject if plausible else None
    if after and after.tag in (*AUXILIARIES, "WHO", "OF") and not after.word.endswith("ing"):
        return 3.5
    if before is None:
        return 1.9 if (past and after and after.tag == "W") or is_plural(word) else 1
    if past:
        return 1.8 if after and after.tag in PREPOSITIONS else 1.2 if after_subject or not after else 1.5
    if before.tag in ("THE", "CUE") or (before.word.endswith("ed") and not after_subject):
        return 2.4
    agrees = before.tag != "W" or is_plural(before) != is_plural(word)
    return (0.9 if agrees else 1.6) + 0.4 * listed(word, "content.light_words")


def with_adverbs(words: Sequence[Word], index: int) -> int:
    """The index moved back over "not", "always" and the like."""
    while index and (
        words[index - 1].tag in ("NOT", "ONLY", "GROUP")
        or words[index - 1].word in ("always", "INDEPENDENT")
        or (words[index - 1].word.endswith("ly") and not words[index - 1].word.endswith(("ily", "ply", "bly")))
    ):
        if words[index - 1].tag == "GROUP" and index == 1:
            break
        index -= 1
    return index


def split_at(words: Phrase, *names: str) -> list[Phrase]:
    """The runs between words of these classes, without the empty ones."""
    runs: list[list[Word]] = [[]]
    for word in words:
        if has([word], *names):
            runs.append([])
        else:
            runs[-1].append(word)
    return [tuple(run) for run in runs if run]


def trimmed(words: Phrase) -> Phrase:
    """Without commas and conjunctions at either end."""
    loose = ("COMMA", "AND", "BUT", "MARK")
    start, end = 0, len(words)
    while start < end and words[start].tag in loose:
        start += 1
    while start < end and words[end - 1].tag in loose:
        end -= 1
    return words[start:end]


def first_index(words: Sequence[Word], *names: str) -> int | None:
    return next((index for index, word in enumerate(words) if word.tag in names or word.word in names), None)
