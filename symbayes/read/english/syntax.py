"""Where a run of words divides: subject from predicate, and the head of a noun phrase from what follows it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed
from symbayes.read.english.tokens import base_forms

AUXILIARIES = ("IS", "HAS", "AUX")
PREPOSITIONS = ("PREP", "FOR", "TO", "WITH")
NOT_BEFORE_A_VERB = ("A", "OWNER", "OF", "AS", "AND", "OR", "BUT", *PREPOSITIONS, *AUXILIARIES)
_DEMONSTRATIVES = ("this", "these", "those", "all", "each")
_NEAR = 1.5


def verb_positions(words: Sequence[Word]) -> list[tuple[int, float]]:
    """Where the predicate may begin, likeliest first, each with how much less likely it is than the first."""
    costs = sorted(_known_costs(tuple(words)), key=lambda found: found[1])
    return [(with_adverbs(words, at), cost - costs[0][1]) for at, cost in costs if cost - costs[0][1] <= _NEAR]


def has_verb(words: Sequence[Word]) -> bool:
    return any(cost < 2 for _, cost in _known_costs(tuple(words)))


def is_gerund(word: Word) -> bool:
    return ends_in_ing(word) and (word.tag in AUXILIARIES or is_verb(word))


def ends_in_ing(word: Word) -> bool:
    """As "going" does, and "ring" and "sting" do not."""
    return word.word.endswith("ing") and any(vowel in word.word[:-3] for vowel in "aeiouy")


def subject_and_predicate(words: Phrase) -> tuple[Phrase, Phrase]:
    """The likeliest cut. Words without a verb are all predicate."""
    positions = verb_positions(words)
    cut = positions[0][0] if positions else 0
    return words[:cut], words[cut:]


@lru_cache(maxsize=1 << 11)
def _known_costs(words: Phrase) -> tuple[tuple[int, float], ...]:
    """Each guess at a reading asks about the same phrases again."""
    return tuple(_verb_costs(words))


def _verb_costs(words: Sequence[Word]) -> Iterator[tuple[int, float]]:
    relative = False  # the next verb belongs to a relative clause
    seen, likeliest = 0.0, 9.0
    for index, word in enumerate(words):
        if word.tag in ("AND", "OR", "BUT") and likeliest < 1.6:
            return
        if word.tag in ("WHO", "THAT") and index:
            relative = True
            continue
        if index and has([word], "he", "she", "it", "they", "we", "you") and _is_an_antecedent(words[:index]):
            relative = True  # "the days she cycles"
            continue
        if index > 1 and words[index - 2].word == "whose" and is_plural(word):
            relative = False
            continue
        cost = None if has(words[:index][-1:], "whose") else _verb_cost(words, index)
        opens = relative and word.tag == "W" and words[index - 1].tag in ("WHO", "THAT")
        is_its_verb = opens and word.text.islower() and (words[index - 1].word in ("who", "that") or is_plural(word))
        if is_its_verb and cost is None:
            relative = False
        if cost is None:
            continue
        if relative and (cost <= 2 or words[with_adverbs(words, index) - 1].tag in ("WHO", "THAT", "PRONOUN")):
            relative = False
        elif not relative:
            yield index, cost + seen
            likeliest = min(likeliest, cost)
            seen += 1.2 if cost == 0 else 0.1


def _is_an_antecedent(words: Sequence[Word]) -> bool:
    """Whether a clause without "that" may follow the words: "the days", "they say"."""
    is_noun = has(words[-2:-1], "the") and words[-1].tag == "W" and not is_past(words[-1])
    return is_noun or (len(words) > 1 and has(words[-1:], "say", "says", "said", "think", "thinks"))


def _verb_cost(words: Sequence[Word], index: int) -> float | None:
    """How unlike a main verb the word looks here: 0 for "is", more for a word that may be a noun."""
    word = words[index]
    start = with_adverbs(words, index)
    before = words[max(start - 1, 0) : start]
    if word.tag not in ("W", *AUXILIARIES) or _is_modifier(words, start, index):
        return None
    if word.tag in AUXILIARIES and not word.word.endswith("ing"):
        is_stranded = has(before, "do", "does", "did") and has([word], "IS", "will", "can")  # "those who do not are"
        is_stranded = is_stranded or (has(before, "OWNER") and has([word], "are", "were", "have", "do"))  # "B's are"
        return None if has(before, *NOT_BEFORE_A_VERB) and not is_stranded else has([word], "be", "been")
    if word.word == "being":
        return 1
    if has(before, *NOT_BEFORE_A_VERB):
        return 3 if has(before, "TO") and start > 1 and is_verb(word) else None
    if word.word.isupper() or (index and word.text[0].isupper()):
        return 1 if listed(word, "content.verbs") and word.word.isupper() else None
    if ends_in_ing(word):
        return 3 if before else None
    if has(before, "RANDOM") or (start > 1 and words[start - 2].word == "RANDOM" and is_past(words[start - 1])):
        return None if has(words[:1], "A", "THE") and start < 4 else _content_verb_cost(words, start, index)
    return _content_verb_cost(words, start, index)


def _is_modifier(words: Sequence[Word], start: int, index: int) -> bool:
    """Whether the word stands where only a noun or adjective can; `start` is where its adverbs begin."""
    word, before, after = words[index], words[max(start - 2, 0) : start], words[index + 1 :]
    if has(before[-1:], "THE") and not has(before[-1:], *_DEMONSTRATIVES):
        return True
    if word.tag != "W":
        return False
    is_picked = has(after[:1], "RANDOM") or (has(before[-1:], "RANDOM") and has(before[:1], "A", "THE"))
    if (is_picked and before and before[-1].tag != "PRONOUN") or (has(before[-1:], "those", "these") and is_past(word)):
        return has_verb(after) or not has(after[:1], "RANDOM", "A", "THE")
    is_last_noun = (
        not after
        and [other.tag for other in before] == ["A", "W"]
        and not (is_past(word) or is_plural(word) or word.word.isupper())
    )
    return is_last_noun or (not before and has(after[:1], "LABEL"))


def is_past(word: Word) -> bool:
    return (word.word.endswith("ed") and len(word.word) > 3) or (word.word in base_forms() and not is_plural(word))


def _content_verb_cost(words: Sequence[Word], start: int, index: int) -> float | None:
    word, after = words[index], words[index + 1 : index + 2]
    if not start and is_plural(word) and has(after, "A"):
        return 1.2  # "... and acquits an innocent one"
    if not start:
        is_noun = has(after, "WHO", "OF", *AUXILIARIES) or not (is_verb(word) or is_past(word))
        return None if is_noun else 1.9 if (is_past(word) and has(after, "W")) or is_plural(word) else 1
    before = words[start - 1]
    ends_subject = (
        is_plural(before) or before.tag in ("PRONOUN", "LABEL") or (is_past(before) and has(words[:2], "those"))
    )
    agrees = before.tag != "W" or is_plural(before) != is_plural(word) or (ends_subject and not is_plural(word))
    agrees = agrees or (is_verb(word) and not is_plural(word) and _has_a_plural_head(words[:start]))
    opening = [other.tag for other in words[max(index - 4, 0) : index] if other.tag != "NOT"]
    if (
        opening[-3:] in (["THAT", "IS", "W"], ["WHO", "IS", "W"])
        and not has_verb(words[index + 1 :])
        and not is_plural(word)
    ):
        return 1.3  # "pies that are burnt | crumble"
    if not (is_verb(word) or is_past(word)):
        if (
            has(words[index - 3 : index - 2], "with", "without")
            and has(words[index - 2 : index - 1], "A", "THE")
            and not has_verb(words[index + 1 :])
        ):
            return 1.9  # "mice with the gene glow"
        if is_plural(before) and not is_plural(word) and not has(words[index + 1 :], *AUXILIARIES):
            return 1.7  # "members row"
        if agrees and has(after, "A", "the", "their", "its", "themselves"):
            return 1.4
        return 2.5 - 0.4 * ends_subject if agrees and before.tag in ("W", "PRONOUN", "LABEL") else None
    if has(after, "WHO", "OF", *AUXILIARIES) and not after[0].word.endswith("ing"):
        return 3.5
    if is_past(word):
        return 1.8 if has(after, *PREPOSITIONS) else 1.2 if ends_subject or not after else 1.5
    if has([before], "those", "these") and has(after, "A", "THE"):
        return 1.2
    if before.tag in ("THE", "CUE") or (before.word.endswith("ed") and not ends_subject):
        return 2.4
    return (0.9 if agrees else 1.6) + 0.4 * listed(word, "content.light_words")


def _has_a_plural_head(subject: Sequence[Word]) -> bool:
    """As "the people in an office" has."""
    ending = [word for word in subject if word.tag not in ("A", "THE")][-3:]
    return len(ending) == 3 and is_plural(ending[0]) and has(ending[1:2], "in", "at") and not is_verb(ending[0])


def with_adverbs(words: Sequence[Word], index: int) -> int:
    """The index moved back over "not", "always" and the like."""
    start = index
    while start and _is_adverb(words[start - 1], words[index]) and not (start == 1 and words[0].tag == "GROUP"):
        start -= 1
    return start


def _is_adverb(word: Word, verb: Word) -> bool:
    is_manner = word.word.endswith("ly") and not word.word.endswith(("ily", "ply", "bly")) and verb.tag != "IS"
    return is_manner or has([word], "NOT", "ONLY", "GROUP", "always", "INDEPENDENT")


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
