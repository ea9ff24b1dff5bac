"""The problem's own words, turned to speak of one member of the population."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from symbayes.read.english.inflection import singular, third_person, with_article
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index, is_past

_ADJECTIVE = re.compile(r".{3,}(ive|ed|ous|ful|ic|less|able|ty|ny|dy|ing)")


@dataclass(frozen=True)
class Saying:
    subject: str
    predicate: str

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate}".strip()


def plain(words: Phrase) -> Phrase:
    """Without what belongs to the arithmetic and not to the event: "randomly selected", a closing comma."""
    picked = [after for word, after in itertools.pairwise(words) if word.word == "RANDOM" and is_past(after)]
    picked += [word for word, after in itertools.pairwise(words) if after.word == "RANDOM" and is_past(word)]
    kept = tuple(w for w in words if w.tag not in ("CUE", "WHOLE", "ONLY", "COMMA", "ELSE") and w not in picked)
    return kept[1:] if has(kept[:1], "TO", "WHO", "THAT", "OF") else kept


def head_noun(words: Phrase) -> Word | None:
    """The noun that the first noun phrase is about."""
    words = plain(words)
    opening = next((at for at, word in enumerate(words) if word.tag == "W"), len(words))
    run: list[Word] = []
    for word in words[opening:]:
        if word.tag == "OWNER":
            run = []
        elif word.tag != "W" or (run and (is_plural(run[-1]) or is_past(word) or word.word.endswith("ing"))):
            break
        else:
            run.append(word)
    rest = words[words.index(run[-1]) + 1 :] if run else ()
    if run and listed(run[-1], "content.collections") and has(rest[:1], "OF"):
        return head_noun(rest[1:]) or run[-1]
    return run[-1] if run else None


class Wording:
    def __init__(self, source: str, candidates: list[Phrase]) -> None:
        """`candidates` are the phrases that may name the kind of thing that the problem is about, best first."""
        self._source = source
        nouns = [noun for words in candidates if (noun := head_noun(words)) and self._is_common_noun(noun)]
        members = [noun for noun in nouns if not listed(noun, "content.collections")]
        is_people = any(has([noun], "population", "community") for noun in nouns) or re.search(
            r"\b(s?he|people)\b", source
        )
        self.noun = (
            singular(self.text((members[0],))) if members else "person" if is_people else self._commonest_plural()
        )

    def _is_common_noun(self, word: Word) -> bool:
        is_name = word.text.istitle() and word.word not in self._source
        return is_plural(word) or not (is_name or _ADJECTIVE.fullmatch(word.word))

    def _commonest_plural(self) -> str:
        counts = Counter(re.findall(r"\bof (?:the|its|all) ([a-z]{3,}s)\b", self._source))
        return singular(counts.most_common(1)[0][0]) if counts else "item"

    @property
    def thing(self) -> str:
        return f"the {self.noun}"

    @property
    def is_person(self) -> bool:
        return self.noun.endswith(("er", "or", "ist", "ant", "ent", "yee", "man", "ian")) or self.noun in _PEOPLE

    def text(self, words: Phrase) -> str:
        """The words as typed, with their hyphens, but without a capital that only opens a sentence."""
        text = ""
        for before, word in zip((None, *words), words, strict=False):
            gap = self._source[before.end : word.start] if before else ""
            is_tight = before is None or word.tag == "OWNER" or word.text in ",)" or text.endswith("(")
            text += ("-" if gap == "-" else "" if is_tight else " ") + self._uncapitalised(word)
        return re.sub(r"\ba ([aeio])", r"an \1", text)  # "a certain infection" has lost a word

    def _uncapitalised(self, word: Word) -> str:
        opens = re.search(r"(^|[.?:\n])[\s\"'*-]*$", self._source[: word.start][-12:]) is not None
        is_common = word.tag != "W" or word.light or word.word in self._source or is_plural(word)
        is_label = word.tag == "LABEL" or word.text == "I"
        return word.text.lower() if opens and is_common and word.text.istitle() and not is_label else word.text

    def subject(self, words: Phrase) -> str:
        """ "A bus" is "the bus" from now on, and "ovens B" is "oven B"."""
        words = plain(words)
        if len(words) > 1 and words[-1].tag == "LABEL" and is_plural(words[-2]):
            return f"{singular(self.text(words[-2:-1]))} {words[-1].text}"
        if len(words) > 1 and has(words[-2:-1], "LABEL") and is_plural(words[-1]):
            return f"the {words[-2].text} {singular(words[-1].text)}"
        return f"the {self.text(words[1:])}" if has(words[:1], "A", "this", "any") and words[1:] else self.text(words)

    def predicate(self, words: Phrase) -> str:
        """What is said of many, said of one."""
        adverbs = 0
        while adverbs + 1 < len(words) and words[adverbs].word.endswith("ly") and is_verb(words[adverbs + 1]):
            adverbs += 1
        verb, rest = words[adverbs], words[adverbs + 1 :]
        if verb.tag == "IS":
            return f"{third_person(verb)} {self.complement(rest)}".strip()
        if acts(words[adverbs:]):
            return " ".join(filter(None, [self.text(words[:adverbs]), third_person(verb), self.text(rest)]))
        return f"is {self.complement(words)}"

    def complement(self, words: Phrase) -> str:
        """What follows "is": a plural noun is made singular, and "burnt pies" is just "burnt"."""
        end = next((at for at, word in enumerate(words) if word.tag not in ("W", "LABEL")), len(words))
        if not end or (is_past(words[0]) and words[end:]):
            return self.text(words)
        head = words[end - 1]
        if end == 2 and singular(head.word) == self.noun and _ADJECTIVE.fullmatch(words[0].word):
            return self.text(words[:1])
        if not (is_plural(head) or self.is_counted(head) or head.word.endswith(self.noun)):
            return self.text(words)
        return with_article(
            " ".join(filter(None, [self.text(words[: end - 1]), singular(head.text), self.text(words[end:])]))
        )

    def is_counted(self, word: Word) -> bool:
        """Whether the text uses the word as a noun: after "a", and before no other word."""
        return re.search(rf"\ban? {re.escape(word.word)}[?.,]", self._source.lower()) is not None

    def occurrence(self, words: Phrase) -> Saying:
        """A noun as an event: "rain", "a claim", "defective"."""
        cut = first_index(words, *PREPOSITIONS, "OF")
        core = words[:cut] if cut and has(words[cut:], "THE") else words
        bare = core[1:] if has(core[:1], "A", "THE") else core
        if bare and (listed(bare[-1], "content.ailments") or listed(bare[-1], "content.faults")):
            return Saying(self.thing, f"has {with_article(singular(self.text(bare)))}")
        if not bare or _ADJECTIVE.fullmatch(bare[0].word):
            return Saying(self.thing, f"is {self.complement(bare or core)}")
        if is_plural(bare[-1]):
            return Saying("there", f"is {self.complement(bare)}")
        return Saying("there", f"is {self.text(core)}")


def acts(words: Phrase) -> bool:
    """Whether the words start with a verb."""
    if not words or words[0].tag not in ("W", *AUXILIARIES):
        return False
    verb, rest = words[0], words[1:]
    is_noun = is_plural(verb) and has(rest[:1], "OF")
    return verb.tag in AUXILIARIES or (is_verb(verb) and not is_noun) or has(rest[:1], "A", "THE")


_PEOPLE = (
    "person",
    "child",
    "adult",
    "pupil",
    "baby",
    "individual",
    "suspect",
    "guest",
    "athlete",
    "male",
    "female",
    "friend",
)
