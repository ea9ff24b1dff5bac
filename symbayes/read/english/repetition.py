"""The words that say that something was done more than once: "twice", "again", "both tests"."""

from symbayes.read.english.lexicon import Phrase, Word, has, listed
from symbayes.read.english.quantities import ordinal

MOST_TRIALS = 6


def _trial_noun(word: Word) -> bool:
    return word.tag == "W" and listed(word, "content.trials")


def _counts_trials(words: Phrase, at: int) -> int:
    """2 for the "two" of "two independent tests"; 0 for a word that counts none."""
    word = words[at]
    if word.word == "twice":
        return 2
    before_noun = any(map(_trial_noun, words[at + 1 : at + 3]))
    if word.word == "both" and (before_noun or any(_counts_trials(words, other) for other in range(at))):
        return 2
    is_number = word.quantity is not None and word.quantity.kind == "count"
    return int(word.quantity.value) if word.quantity and is_number and before_noun else 0


def trial_counts(words: Phrase) -> set[int]:
    return {_counts_trials(words, at) for at in range(len(words))} - {0}


def _goes_on(words: Phrase, at: int) -> bool:
    word = words[at]
    is_another = (ordinal(word.word) or word.word == "another") and any(map(_trial_noun, words[at + 1 : at + 3]))
    return bool(is_another) or listed(word, "content.again")


def continues(words: Phrase) -> bool:
    """Whether the words tell of a further trial: "a second test", "again"."""
    return any(_goes_on(words, at) and words[at].word != "first" for at in range(len(words)))


def repeats_evidence(words: Phrase) -> bool:
    return bool(trial_counts(words)) or continues(words)


def without_repetition(words: Phrase) -> Phrase:
    if not repeats_evidence(words):
        return words
    return tuple(
        word
        for at, word in enumerate(words)
        if not (
            _counts_trials(words, at)
            or _goes_on(words, at)
            or ordinal(word.word)
            or has([word], "times", "consecutive", "once", "TIME")
        )
    )
