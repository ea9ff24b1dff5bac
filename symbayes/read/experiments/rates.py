"""What a stated chance is the chance of, and whether a question asks about just that."""

import itertools
from dataclasses import dataclass

from symbayes.read.english.tokens import base_forms
from symbayes.read.experiments.text import UnreadError
from symbayes.read.experiments.words import NOTHING, Word, listed

_RELATIVES = frozenset({"that", "which", "who"})
_SUBJECTS = frozenset({"it", "he", "she", "each", "they", "i", "you", "we", "one", "them"})
_PARTICLES = frozenset({"up", "down", "out", "off", "over"})
_CONDITIONS = frozenset({"when", "if", "during", "after", "before", "while", "given"})
_QUANTIFIERS = frozenset({"all", "some", "both", "no", "none", "neither", "most", "least", "other", "another", "next"})
_UNCLEAR = "it is not clear what has this chance"


@dataclass(frozen=True)
class Happening:
    """In "30% of the cars in town have a flat tyre", the subject is "the cars in town" and the head is "flat"."""

    subject: list[Word]
    predicate: list[Word]

    @property
    def content(self) -> list[Word]:
        content = [word for word in self.predicate if word.is_content]
        return [word for word in content if not word.among("light")] or content

    @property
    def head(self) -> Word:
        return self.content[0]

    @property
    def is_denied(self) -> bool:
        return any(word.text == "not" for word in self.predicate)


def split(words: list[Word], asked: set[str], nouns: set[str]) -> Happening | None:
    """Cuts the words at their verb, if they have one. `asked` are the stems of the question, `nouns` the trials."""
    for at, word in enumerate(words):
        subject, before = words[:at], words[at - 1] if at else NOTHING
        has_subject = any(other.is_content or other.text in _SUBJECTS for other in subject)
        if word.text in listed("auxiliaries") and (
            word.text != "to" or "be" in [w.text for w in words[at + 1 : at + 2]]
        ):
            is_verb = not (has_subject and before.text in _RELATIVES)
        elif word.is_content and word.stem not in nouns:
            is_verb = (
                _agrees(subject, word, word.stem in asked or word.among("light"))
                if has_subject
                else word.text.endswith("ing")
            )
        else:
            continue
        if is_verb and any(other.is_content for other in words[at:]):
            return Happening(subject, words[at:])
    return None


def _agrees(subject: list[Word], word: Word, is_asked: bool) -> bool:
    """Whether the word looks like the verb of this subject."""
    before, plurals = subject[-1], [other for other in subject if other.is_content and other.is_plural]
    if not (before.is_content or before.text in _SUBJECTS or (before.text == "'s" and word.text.endswith("ing"))):
        return False
    if word.text.endswith(("ing", "ed")) or word.text in base_forms():
        return is_asked and not word.is_plural  # otherwise it may describe the subject: "cars made here"
    if plurals or before.text in ("i", "you", "we", "they"):
        return not word.is_plural and (is_asked or plurals in ([], [before]))
    is_whole_subject = subject[0].text in ("a", "an", "each", "any", "every") or before.text in _SUBJECTS
    return word.is_plural and (is_whole_subject or before.is_name or is_asked)


def check_plain(happening: Happening, is_share: bool) -> None:
    """The chance is that of one thing's happening at any one trial."""
    words = [*happening.subject, *happening.predicate]
    denials = [word for word in happening.predicate if word.text == "not"]
    odd = [
        word
        for word in words
        if word.among("ORDINAL")
        or word.quantity
        or (word.text in _QUANTIFIERS and word in happening.subject and not is_share)
        or (word.among("loaded") and word not in denials and word.text != "left" and not word.among("also_things"))
    ]
    if odd or len(denials) > 1 or any(word.span.start > happening.head.span.start for word in denials):
        raise UnreadError(_UNCLEAR, odd[:1] or denials)


def left_out(happening: Happening, asked: list[Word], known: set[str]) -> list[Word]:
    """The end of the predicate, where the question stops short of it: "are covered" for "are covered by a policy".

    `known` are the stems that say only which trials are meant.
    """
    # In "4 parts tested survive", "tested" only says which parts.
    pairs = list(itertools.pairwise([NOTHING, *asked]))
    stems = {word.stem for before, word in pairs if not (before.is_plural and word.text.endswith("ed"))}
    stems |= {word.stem for word in asked if word.stem == happening.head.stem}
    kept = [
        word for word in happening.content if word.stem in stems and (word.stem not in known or word is happening.head)
    ]
    _check_roles(happening, asked)
    last = kept[-1] if kept else happening.head
    rest = happening.predicate[happening.predicate.index(last) + 1 :]
    skipped = [
        w for w in happening.content if w.stem not in stems and w not in rest and w is not last and w.stem not in known
    ]
    particles = {word.text for word in asked} & _PARTICLES - {"out"} - {word.text for word in happening.predicate}
    is_definite = any(word.stem == last.stem and before.text in ("the", "this", "such") for before, word in pairs)
    if (skipped and not is_definite) or particles:
        raise UnreadError("the question does not ask about what has this chance", skipped or [happening.head])
    missing = [w for w in happening.content if w in rest and w.stem not in stems | known and not w.among("plain")]
    if not missing:
        return []
    spots = [at for at, word in enumerate(asked) if word.stem == last.stem] or [len(asked) - 1]
    padded = [*asked, NOTHING, NOTHING, NOTHING]
    is_referred_to = all(padded[at + 1].text in ("it", "them") or padded[at - 1].among("ORDINAL") for at in spots)
    names_trial = rest[0].is_content and rest[-1].stem in known
    goes_on = any(
        w.is_content and w.stem not in known for at in spots for w in padded[at + 1 : at + 3] if not w.among("light")
    )
    is_conditional = any(word.text in _CONDITIONS or word.is_name for word in rest)
    if (
        (rest[0].is_content and not (is_referred_to or names_trial))
        or (goes_on and not is_referred_to)
        or is_conditional
    ):
        raise UnreadError("the question leaves this out", missing[:1])
    return rest


def _check_roles(happening: Happening, asked: list[Word]) -> None:
    """That a dog bites a cat is not that a cat bites a dog."""
    stems = [word.stem for word in asked]
    if happening.head.stem not in stems or "by" in stems:
        return
    at = stems.index(happening.head.stem)
    doers, objects = (
        {w.stem for w in words if w.is_content or w.among("TAG")} for words in (happening.subject, happening.predicate)
    )
    if (doers - objects) & set(stems[at + 1 :]) and (objects - doers) & set(stems[:at]):
        raise UnreadError("the question may be about the opposite", asked)
