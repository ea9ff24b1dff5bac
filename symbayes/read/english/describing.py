"""Letters and sentences for the events of a reading, made from the problem's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from symbayes.model.events import And, Atom, Event, Not, Or, negate
from symbayes.read.english.concepts import Concept
from symbayes.read.english.frames import Parts
from symbayes.read.english.grounding import Grounding
from symbayes.read.english.inflection import denied, singular, third_person, with_article
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, is_verb, listed, repeats, spoken
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, subject_and_predicate
from symbayes.read.english.verdicts import target
from symbayes.read.english.wordlists import table

_PERSON_ENDINGS = ("er", "or", "ist", "ant", "ent", "ee", "man", "ian", "an")


@dataclass(frozen=True)
class Saying:
    subject: str
    predicate: str

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate}".strip()


class Describer:
    def __init__(self, grounding: Grounding, source: str) -> None:
        scheme = self._scheme = grounding.scheme
        self._source = source
        self._evidence = grounding.evidence
        asked = next((ask.options[0] for ask in grounding.outline.asks if ask.options), Parts())
        self._noun = (
            _head_noun(scheme.population) or _head_noun(asked.subject or asked.given, singular_too=True) or "item"
        )
        self.sayings: dict[Event, Saying] = {}
        for concept in scheme.concepts:
            if concept.event not in (*self.sayings, *scheme.verdicts.values()) and concept.parts.words:
                self.sayings[concept.event] = self._saying(concept)
        for claim, verdict in scheme.verdicts.items():
            self._describe_verdict(claim, verdict)

    @property
    def thing(self) -> str:
        return f"the {self._noun}"

    def sentence(self, event: Event, after: str = "") -> str:
        """The event in words. `after` is a subject just spoken of, which need not be named again."""
        if isinstance(event, And | Or):
            joint = " and " if isinstance(event, And) else " or "
            parts = [self._said(part) for part in event.events]
            if all(part and part.subject == parts[0].subject for part in parts if parts[0]) and parts[0]:
                return f"{self._again(parts[0].subject, after)} {joint.join(p.predicate for p in parts if p)}"
            joint = f",{joint}" if any(part is None for part in parts) else joint
            return joint.join(self.sentence(part) for part in event.events)
        saying = self._said(event)
        if saying is None:
            return f"it is not so that {self.sentence(event.event)}" if isinstance(event, Not) else str(event)
        return str(replace(saying, subject=self._again(saying.subject, after)))

    def wording(self, event: Event, given: Event | None) -> str:
        """The subject of the closing sentence; none if an event has only a letter."""
        if any(self._said(atom) is None for part in (event, given) if part for atom in part.find(Atom)):
            return ""
        first = self._said(next(event.find(Atom)))
        asked = f"the probability that {self.sentence(event)}"
        return f"{asked}, given that {self.sentence(given, first.subject if first else '')}," if given else asked

    def one_of(self, events: Sequence[Event]) -> str:
        """That the events partition the space: "every fish is a catfish or a striper"."""
        said = [saying for event in events if (saying := self._said(event))]
        if len(said) < len(events):
            return ""
        if any(saying.subject != self.thing for saying in said):
            return f"either {_or([str(saying) for saying in said])}"
        first, *others = (saying.predicate.split() for saying in said)
        shared = 0
        while all(
            words[shared + 1 :] and words[shared] == first[shared] not in ("a", "an") for words in (first, *others)
        ):
            shared += 1
        return f"every {self._noun} {_or([' '.join(first), *(' '.join(words[shared:]) for words in others)])}"

    def add_trials(self, trials: Sequence[Event]) -> None:
        if self._evidence and (said := self._said(self._evidence)):
            for event, place in zip(trials, table("numbers")["ordinals"], strict=False):
                self.sayings[event] = replace(said, predicate=f"{said.predicate} the {place} time")

    def _said(self, event: Event) -> Saying | None:
        if event in self.sayings:
            return self.sayings[event]
        opposite = self.sayings.get(negate(event))
        return replace(opposite, predicate=denied(opposite.predicate)) if opposite and opposite.subject else None

    def _again(self, subject: str, after: str) -> str:
        is_person = self._noun.endswith(_PERSON_ENDINGS) or self._noun in _people()
        return "it" if subject == after == self.thing and not is_person else subject

    def _saying(self, concept: Concept) -> Saying:
        parts = concept.parts
        subject, words = _plain(parts.subject), _plain(parts.event)
        if not subject and has(words[:1], "THE", "A", "PRONOUN", "LABEL"):
            subject, words = subject_and_predicate(words)
        if not words:
            return Saying(
                self.thing, f"is from {self._text(subject)}" if has(subject, "LABEL") else self._being(subject)
            )
        if not subject or (has(subject, "it", "they") and self._scheme.population and len(subject) == 1):
            return Saying(self.thing, self._predicate(words))
        number = next(
            (at for at, word in enumerate(words) if parts.given and word.start > parts.given[0].start), len(words)
        )
        acts = bool(parts.given) and subject[0].start < parts.given[0].start and words[0].start < parts.given[0].start
        named = self._text(subject)
        if subject[0].tag == "A" and not has(subject[1:2], "LABEL"):
            named = f"the {self._text(subject[1:])}"
        if acts and parts.given[0].start - words[number - 1].end < 30 and not has(words[:1], "IS"):
            return Saying(
                named, " ".join(filter(None, [self._text(words[:number]), self.thing, self._text(words[number:])]))
            )
        verbless = not (words[0].tag in AUXILIARIES or is_verb(words[0]) or words[0].word.endswith(("s", "ed", "ly")))
        needs_tense = verbless or words[0].word.endswith("ing") or words[0].start - subject[-1].end > 12
        return Saying(
            named, self._predicate(words) if needs_tense and named not in ("you", "we", "I") else self._text(words)
        )

    def _predicate(self, words: Phrase) -> str:
        """What is said of many, said of one."""
        adverbs = 0
        while adverbs + 1 < len(words) and words[adverbs].word.endswith("ly") and is_verb(words[adverbs + 1]):
            adverbs += 1
        verb, rest = words[adverbs], words[adverbs + 1 :]
        if verb.tag == "IS":
            return third_person(verb) + self._being(rest).removeprefix("is") if rest else third_person(verb)
        acts = (is_verb(verb) and not (is_plural(verb) and not rest)) or verb.word in (
            "SOUNDS",
            "BREAKDOWN",
            "TRUTHFUL",
        )
        if verb.tag in AUXILIARIES or acts or (verb.tag == "W" and has(rest[:1], "A", "THE")):
            return " ".join(filter(None, [self._text(words[:adverbs]), third_person(verb), self._text(rest)]))
        return self._being(words)

    def _being(self, words: Phrase) -> str:
        """ "Is" with the words; a plural noun is made singular."""
        end = next((at for at, word in enumerate(words) if word.tag not in ("W", "LABEL")), len(words))
        if not end:
            return f"is {self._text(words)}"
        head = words[end - 1]
        if repeats(head, self._scheme.population) and end == 2 and words[0].word.endswith(("ive", "ed", "y")):
            return f"is {self._text(words[:1])}"
        is_noun = is_plural(head) or self._is_counted(head) or head.word.endswith(self._noun)
        if not is_noun or (words[0].word.endswith(("ed", "ing")) and end > 1 and not is_plural(head)):
            return f"is {self._text(words)}"
        named = " ".join(filter(None, [self._text(words[: end - 1]), singular(head.text), self._text(words[end:])]))
        return f"is {with_article(named)}"

    def _is_counted(self, word: Word) -> bool:
        """Whether the text uses the word as a noun: after "a", and before no other noun."""
        return any(f" {article} {word.word}{end}" in self._source.lower() for article in ("a", "an") for end in "?.,")

    def _text(self, words: Phrase) -> str:
        """The words as typed, with their hyphens, but without a capital that only opens a sentence."""
        text = ""
        for before, word in zip((None, *words), words, strict=False):
            opens = not self._source[: word.start].rstrip(" \"'").rpartition("\n")[2].strip("-* ") or self._source[
                : word.start
            ].rstrip().endswith((".", "?", ":"))
            common = word.tag not in ("W", "LABEL") or word.light or word.word in self._source
            shown = (
                word.text.lower()
                if opens and common and word.text.istitle() and word.tag != "LABEL" and word.text != "I"
                else word.text
            )
            hyphened = before is not None and self._source[before.end : word.start] == "-"
            text += (
                "-" + shown
                if hyphened
                else spoken([replace(word, text=shown)])
                if not text or word.tag == "OWNER" or shown in ",)" or text.endswith("(")
                else f" {shown}"
            )
        return text

    def _describe_verdict(self, claim: Event, verdict: Event) -> None:
        family = self._scheme.hypotheses
        if family and target(family) and ("positive" in self._source or "negative" in self._source):
            self.sayings[verdict] = Saying("the test", "is positive" if claim == target(family) else "is negative")
        elif said := self._said(claim):
            self.sayings[verdict] = Saying("the verdict", f"is that {said}")


def _or(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}"


def _people() -> set[str]:
    return {"person", "child", "adult", "pupil", "baby", "individual", "suspect", "guest", "athlete", "graduate"}


def _plain(words: Phrase) -> Phrase:
    kept = tuple(word for word in words if word.tag not in ("CUE", "WHOLE", "ONLY", "MARK") or word.word == "only")
    return kept[1:] if has(kept[:1], "TO", "WHO", "THAT", "OF") else kept


def _head_noun(words: Phrase, singular_too: bool = False) -> str:
    """The noun for one member of the population."""
    for word in words:
        if is_plural(word) and not listed(word, "content.collections"):
            return singular(word.word if not word.text.istitle() or word.light else word.text)
    nouns = [word for word in words if word.tag == "W" and not listed(word, "content.collections")]
    end = next((at for at, word in enumerate(words) if word.tag in ("WHO", *PREPOSITIONS)), len(words))
    nouns = [word for word in nouns if word in words[:end] and not word.word.endswith("ed")]
    if has(words, "population", "community") and not singular_too:
        return "person"
    return (nouns[-1] if singular_too else nouns[0]).word if nouns and (singular_too or heavy(nouns)) else ""
