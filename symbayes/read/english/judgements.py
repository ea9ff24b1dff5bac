"""Words that say whether a verdict is right: "correctly", "error", "specificity"."""

from symbayes.read.english.lexicon import Phrase, Word, has, listed
from symbayes.read.english.wordlists import table


def correctness(words: Phrase) -> bool | None:
    """True for "correctly", False for "wrongly" or "not accurate", None if the words do not judge."""
    for word in words:
        for name, right in (("right", True), ("wrong", False)):
            if word.tag == "W" and listed(word, f"content.report.{name}"):
                return (right != word.negative) != has(words[: words.index(word)][-2:], "not")
    return None


def jargon(words: Phrase) -> str | None:
    """The signs of the verdict and the truth, for a term such as "specificity"."""
    terms: dict[str, str] = table("content")["report"]["terms"]
    return next((terms[word.word] for word in words if word.word in terms), None)


def is_manner(word: Word) -> bool:
    """ "Correctly", "wrongly"."""
    return word.word.endswith("ly") and correctness((word,)) is not None
