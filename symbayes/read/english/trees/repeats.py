"""Evidence that one member shows several times: "is tested twice, and both are positive", "has 3 pups, all black"."""

from dataclasses import dataclass

from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, listed
from symbayes.read.english.repetition import MOST_TRIALS
from symbayes.read.english.syntax import split_at
from symbayes.read.english.trees.marks import BREAKS, Mark, echoes, marks
from symbayes.read.english.trees.tree import Tree

_OF_ALL = ("both", "all", "ALL", "each")
_OF_NONE = ("neither", "none")


@dataclass(frozen=True)
class Repeats:
    results: tuple[bool, ...]
    """Whether each trial showed the evidence."""
    words: frozenset[Word]
    """The words that say so, and are not to be read again."""
    noun: Phrase
    """What shows the evidence each time, where that is not the member itself: "pups"."""


def repeats_in(told: list[Phrase], tree: Tree) -> Repeats | None:
    """`told` holds the story and the question's conditions. Nothing unless they give the result of every trial."""
    premises = {word for words in told for word in _independence(words)}
    told = [tuple(word for word in words if word not in premises) for words in told]
    counts = [(words, word) for words in told for word in words if _is_a_count(word, words, tree)]
    sizes = {_size(word) for _, word in counts} | {2 for words in told if has(words, "both", "neither")}
    if not counts or len(sizes) != 1 or not 1 < (size := sizes.pop()) <= MOST_TRIALS:
        return None
    chunks = [chunk for words in told for chunk in split_at(words, *BREAKS)]
    seen = [(chunk, mark) for chunk in chunks for mark in marks(chunk, tree.names) if mark.case is None]
    if len(seen) != 1:
        return None
    chunk, mark = seen[0]
    opening = _opening(chunk, chunks)
    quantifiers = [word for word in opening if has([word], *_OF_ALL, *_OF_NONE)]
    is_direct = (
        any(word in chunk for _, word in counts)
        and not has(chunk, "OF", "not")
        and _is_of_each(mark, counts[0][1], chunk)
    )
    if len(quantifiers) > 1 or not (quantifiers or is_direct) or (quantifiers and has(opening, "not")):
        return None
    is_denied = has(quantifiers, *_OF_NONE) and not set(quantifiers) & set(mark.words)
    used = {
        *premises,
        *quantifiers,
        *mark.words,
        *(word for words, count in counts for word in _counting(count, words)),
    }
    noun = _counting(counts[0][1], counts[0][0])[-1]
    is_another = is_plural(noun) and not (listed(noun, "content.trials") or listed(noun, "classes.lists.units"))
    return Repeats((mark.holds != is_denied,) * size, frozenset(used), (noun,) * is_another)


def next_trial(target: Phrase, told: list[Phrase], tree: Tree) -> frozenset[Word]:
    """The words that ask about the same member once more: "this driver claims in the second year"."""
    later = [word for word in target if has([word], "second", "next", "again") and not echoes(word, tree.vocabulary)]
    is_the_same = has(target, "same", "he", "she") or has(target[:1], "this", "his", "her")
    is_seen = any(mark.case is None for words in told for mark in marks(words, tree.names))
    if not (len(later) == 1 and is_the_same and is_seen):
        return frozenset()
    firsts = (word for words in told for word in words if word.word == "first" and not echoes(word, tree.setting))
    premises = (word for words in told for word in _independence(words))
    return frozenset((*later, *firsts, *premises))


def _independence(words: Phrase) -> Phrase:
    """The clause that says that the trials are independent, which the reading then assumes in so many words."""
    clause = next((piece for piece in split_at(words, "COMMA") if has(piece, "INDEPENDENT")), ())
    if has(clause, "N"):  # "in two independent tests"
        return tuple(word for word in clause if word.word == "INDEPENDENT")
    if has(clause[:1], "in", "with") and len(clause) == 3:  # "in independent tosses"
        return clause
    clause = clause[has(clause[:1], "AND") :]
    is_only_that = not has(clause, "NOT", "AND", "RANDOM") and (has(clause, "IS", "AS") or len(clause) == 1)
    return clause if is_only_that else ()


def _size(word: Word) -> int:
    return int(word.quantity.value) if word.quantity else 2


def _is_a_count(word: Word, words: Phrase, tree: Tree) -> bool:
    """Several members would each have a case of their own, so it is trials that must be counted."""
    if word.word == "twice":
        return True
    nouns = [noun for noun in words[words.index(word) + 1 :][:3] if is_plural(noun)][:1]
    if word.quantity is None or word.quantity.kind != "count" or not nouns or echoes(word, tree.vocabulary):
        return False
    return has(words, "same") or not (echoes(nouns[0], tree.setting) or _has_a_case_itself(nouns[0], tree))


def _has_a_case_itself(noun: Word, tree: Tree) -> bool:
    """As "seeds" has, where the rates are for "old seeds" and "new seeds"."""
    pairs = ((rate.named, span) for rate in tree.rates for span in rate.spans if noun.key in (w.key for w in span))
    return any(
        span[at - 1] in named for named, span in pairs for at, word in enumerate(span) if at and word.key == noun.key
    )


def _is_of_each(mark: Mark, count: Word, chunk: Phrase) -> bool:
    """As in "two black pups" and "no claim in two years". "A claim in two years" may be in either."""
    is_a_span = count in chunk and has(chunk[: chunk.index(count)][-3:], "PREP")
    return not is_a_span or (not mark.holds and has(chunk, "no"))


def _opening(chunk: Phrase, chunks: list[Phrase]) -> Phrase:
    """The chunk, with the "none of" of "none of whom is ill"."""
    before = chunks[: chunks.index(chunk)][-1:]
    return (before[0] if before and has(before[0][-1:], "OF") else ()) + chunk


def _counting(count: Word, words: Phrase) -> Phrase:
    """ "The first two loaves"."""
    at = words.index(count)
    noun = next((word for word in words[at + 1 :][:3] if is_plural(word)), count)
    running = (word for word in words[at + 1 :][:3] if word.word == "consecutive")
    return (*(word for word in words[:at][-1:] if word.word == "first"), count, noun, *running)
