"""A short name for each event that the text gives none."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise

from symbayes.model.events import Atom, Event
from symbayes.read.english.concepts import Concept
from symbayes.read.english.lexicon import has, is_polar
from symbayes.read.english.scheme import Scheme


def letters(scheme: Scheme, taken: set[str]) -> dict[Event, Event]:
    """An event's own label, or else the initial of the word that tells it apart."""
    firsts: dict[Event, Concept] = {}
    for concept in scheme.concepts:
        if isinstance(concept.event, Atom) and concept.event.name.startswith("@"):
            firsts.setdefault(concept.event, concept)
    names: dict[Event, Event] = {}
    for concept in sorted(firsts.values(), key=lambda concept: not has(concept.words, "LABEL")):
        name = next(name for name in _candidates(concept, scheme) if name not in taken and name != "P")
        taken.add(name)
        names[concept.event] = Atom(name)
    return names


def _candidates(concept: Concept, scheme: Scheme) -> Iterator[str]:
    uses = Counter(word.key for other in scheme.concepts for word in other.words)
    words = sorted(concept.words, key=lambda w: (uses[w.key] > 1, w.light, w in concept.weak, not is_polar(w)))
    spelled = [first for word in words if word.tag == "W" and (first := word.text.split()[0]).isalpha()]
    spelled = ["test", "verdict"] if concept.event in scheme.verdicts.values() else spelled or ["event"]
    common = [
        word.text
        for other in concept.family.concepts[:1]
        for word, after in pairwise(other.words)
        if after.tag == "LABEL"
    ]
    for label in (word.key for word in words if word.tag == "LABEL" and uses[word.key] == 1):
        if label.isalnum():
            yield label
        elif label[0] == "#" and label[1:].isdigit():
            initial = (
                common[0][0]
                if common and common[0][0].isalpha()
                else "H"
                if concept.family.is_partition
                else spelled[0][0]
            )
            yield f"{initial.upper()}{label[1:]}"
    yield from (text[0].upper() for text in spelled[:2])
    yield from (text.capitalize() for text in spelled[:1] if len(text) > 2)
    yield from (f"{spelled[0][0].upper()}{number}" for number in count(1))
