"""The problem's own words, turned into a sentence about one member of the population.

Each method knows one construction, and gives nothing where the words do not clearly have it.
"""

import re
from dataclasses import dataclass, replace

from symbayes.read.english.inflection import (
    base_form,
    denied,
    is_adverb,
    is_past_form,
    past_participle,
    singular,
    third_person,
    with_article,
)
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed, tags
from symbayes.read.english.member import Member
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS, first_index
from symbayes.read.english.usage import (
    Usage,
    head_noun,
    is_adjective,
    is_ailment,
    is_gerund,
    is_in,
    is_label,
    is_participle,
    is_person,
    may_be_person,
    noun_run,
)
from symbayes.read.english.wordlists import table

QUOTED = 2.5
"""What a quotation costs: a sentence that costs more is not worth the risk."""
_BEFORE_A_NOUN = ("OF", "A", "PREP", "FOR", "WITH", "IS", "AS")
_POSSESSIVES = {"it": "its", "he": "his", "she": "her"}


@dataclass(frozen=True)
class Saying:
    """A sentence; or, with no subject, a name or a quotation that stands in for one."""

    subject: str
    predicate: str
    cost: float = 0
    """How far it is from what a teacher would write."""

    def __str__(self) -> str:
        return f"{self.subject} {self.predicate}".strip()

    def costing(self, more: float) -> "Saying":
        return replace(self, cost=self.cost + more)

    def denied(self) -> "Saying":
        return replace(self, predicate=denied(self.predicate) if self.subject else f"not {self.predicate}")


class Wording:
    def __init__(self, usage: Usage, member: Member) -> None:
        self.usage = usage
        self.member = member
        self._text = usage.text

    def of_member(self, predicate: str | None, cost: float = 0) -> Saying | None:
        member = self.member
        if not predicate or not member.subject:
            return None
        predicate = re.sub(r"\btheir\b", _POSSESSIVES.get(member.again(member.subject), "their"), predicate)
        return Saying(member.subject, predicate, cost)

    def about(self, counted: Phrase) -> "Wording":
        """The wording for a fact that counts something else than the members: the customers, and not the purchases."""
        noun = head_noun(counted)
        if noun is None or not is_plural(noun) or self.member.is_called(noun) or is_in(noun, "lists.occasions"):
            return self
        one = singular(self._text((noun,)))
        if self.member.noun and may_be_person(one) == may_be_person(self.member.noun):
            return self
        return Wording(self.usage, replace(self.member, noun=one, others=frozenset([one.lower()])))

    def clause(self, subject: Phrase, words: Phrase, is_member: bool = False) -> Saying | None:
        """A subject and what is said of it. With `is_member` the subject only picks out some of the population."""
        if is_in(verb_of(words[has(words[:1], "AUX") :] or words), "lists.weather"):
            return Saying("it", self.verb_phrase(words)) if not subject or has(subject, "it") else None
        name = self.member.subject if is_member or not subject else self.subject(subject)
        if not name or name == self.member.subject:
            return self.of_member(self.verb_phrase(words))
        head = head_noun(subject)
        is_many = name in ("I", "we", "you", "they") or (
            head is not None
            and is_plural(head)
            and name.endswith(self._text(subject[-1:]))
            and not has(subject[-1:], "LABEL")
        )
        if is_many and is_gerund(verb_of(words)):
            return None
        said = self._text(words) if is_many else self.verb_phrase(words)
        if self.member.noun:
            said = re.sub(rf"\ban? {re.escape(self.member.noun)}$", self.member.subject, said)
        return Saying(name, said, 0.2 + (name in ("it", "they", "he", "she")))

    def subject(self, words: Phrase) -> str:
        """ "A bus" is "the bus" from now on, and "ovens B" is "oven B"."""
        member, head = self.member, head_noun(words)
        if len(words) == 1 and words[0].tag == "PRONOUN":
            return self._antecedent(words[0].word) or self._text(words)
        is_labelled = any(map(is_label, words[: words.index(head) + 2] if head else words))
        if head and member.is_called(head) and not is_labelled and member.subject:
            return member.subject
        if head and is_labelled and is_plural(head) and len(words) - has(words[:1], "THE") == 2:
            return self._text(tuple(replace(w, text=singular(w.text)) if w is head else w for w in words))
        if not head and ordinal(words[-1].word):
            noun = next(filter(None, map(self.usage.counted_by, (2, 3, 4))), "")
            return f"the {words[-1].word} {noun}".strip()
        if has(words[:1], "his", "her") and member.hero and not member.noun:
            return f"{member.hero}'s {self._text(words[1:])}"
        if head and member.hero.endswith(f" {head.word}"):
            return member.hero
        is_any = has(words[:1], "A", "this", "any") and head is not None
        is_bare = (
            head is not None
            and words[0].tag == "W"
            and is_person(head.word)
            and not is_plural(head)
            and not is_labelled
        )
        return f"the {self._text(words[is_any:])}" if is_any or is_bare else self._text(words)

    def _antecedent(self, pronoun: str) -> str:
        member = self.member
        if pronoun in ("he", "she"):
            return member.subject if may_be_person(member.noun) or not member.hero else member.hero
        if pronoun == "it":
            return member.subject if member.noun and not member.is_person else ""
        is_anyone = pronoun in ("they", "someone", "somebody", "one") or (pronoun == "you" and member.noun == "person")
        return member.subject if is_anyone else ""

    def starts_with_verb(self, words: Phrase, subject: Phrase = ()) -> bool:
        """Where the lists do not know the first word, its place in the sentence tells."""
        if not words:
            return False
        usage, verb = self.usage, verb_of(words)
        rest = words[words.index(verb) + 1 :]
        if verb.tag in AUXILIARIES:
            return True
        if (
            verb.tag != "W"
            or usage.is_name(verb)
            or "-" in (usage.source[verb.end : verb.end + 1], usage.source[verb.start - 1 : verb.start])
        ):
            return False
        if has(rest[:1], "OWNER", "WHO", "IS") or (has(rest[:1], "OF") and not (is_participle(verb) or is_verb(verb))):
            return False
        before = usage.before(words[0])
        if is_gerund(verb):
            return before == "of" or (bool(subject) and is_verb(verb))
        is_determined = tags().get(before) in _BEFORE_A_NOUN or before in (
            "the",
            "no",
            "its",
            "their",
            "his",
            "her",
            "s",
        )
        if is_determined or re.match(r" (rate|probabilit)", usage.source[words[-1].end :]):
            return False
        if is_participle(verb):
            head = head_noun(words)
            return bool(subject) or not (head and head is not verb and self.member.is_called(head))
        if is_verb(verb) and not is_adjective(verb):
            return (
                not is_plural(verb)
                or bool(subject)
                or before in ("who", "that")
                or has(rest[:1], "A", "THE", *PREPOSITIONS)
            )
        if is_adjective(verb) or any(map(is_label, rest[:1])):
            return False
        if subject:
            head = head_noun(subject)
            is_one = has(subject[:1], "he", "she", "it", "A") and not has(subject, "OWNER")
            is_one = is_one or (head is not None and not is_plural(head))
            return not usage.skipped((subject[-1], words[0])) and (
                is_plural(verb) == is_one or before == "to" or has(subject[-1:], "LABEL")
            )
        return before in ("who", "that") or (not is_plural(verb) and (before.isalnum() or before == "%"))

    def verb_phrase(self, words: Phrase) -> str:
        """What is said of many, said of one."""
        verb = verb_of(words)
        at = words.index(verb)
        adverbs, rest = words[:at], words[at + 1 :]
        if rest and self._is_idle(verb, rest[0]):
            return self.verb_phrase(adverbs + rest)
        first, *particles = verb.text.lower().split()
        if verb.tag == "IS":
            return f"{third_person(first)} {self.complement(rest)}".strip()
        if rest and self.usage.before(rest[0]) in ("no", "without") and not has(rest, "NOT"):
            said = self._indefinite(rest)
        elif len(rest) == 1 and listed(rest[0], "content.ailments") and not is_plural(rest[0]):
            said = f"the {rest[0].word}"
        elif has(rest[:1], "AS", "be", "been"):
            said = f"{rest[0].word} {self.complement(rest[1:])}".strip()
        else:
            said = "".join(self._text((verb, *rest)).split(" ", len(particles) + 1)[len(particles) + 1 :])
        return " ".join(filter(None, [self._text(adverbs), third_person(first), *particles, said]))

    def _is_idle(self, verb: Word, after: Word) -> bool:
        """Whether an auxiliary is only left over: from "does not own", or from "is known to"."""
        if has([verb], "do", "does") and after.tag in ("W", "HAS"):
            is_bare_verb = is_verb(after) and not is_plural(after) and not is_gerund(after)
            return self.usage.before(after) == "not" or after.tag == "HAS" or is_bare_verb
        is_coined = verb.word == "will" and not self.usage.source[verb.start : verb.end].endswith(
            ("ll", "wo", "won", "going to")
        )
        return is_coined or (verb.tag == after.tag == "IS" and after.word != "being")

    def complement(self, words: Phrase) -> str:
        """What follows "is": a plural noun is made singular, and "burnt pies" is just "burnt"."""
        start, end = noun_run(words)
        if start or not end or words[end - 1].tag != "W":
            return self._text(words)
        head, modifiers = words[end - 1], words[: end - 1]
        is_ours = self.member.is_called(head) or is_person(head.word)
        if not self.usage.is_counted(head) or (modifiers and _is_verbal(modifiers[0]) and not is_ours):
            return self._text(words)
        if not (is_plural(head) or self.usage.before(words[0]) in ("are", "were") or len(words) == 1):
            return self._text(words)
        if self._is_just_member(head) and _are_adjectives(modifiers) and not words[end:]:
            return self._text(modifiers)
        if len(words) == 1 and singular(head.word) in ("male", "female"):
            return singular(head.word)
        one = replace(head, text=singular(self._text((head,))), end=head.start + 1 if " " in head.text else head.end)
        return with_article(self._text((*modifiers, one, *words[end:])))

    def _is_just_member(self, noun: Word) -> bool:
        """Whether the noun can go without a word: a heavy drinker is not heavy, unless all are drinkers."""
        return self.member.is_called(noun) and (singular(noun.word) in self.member.noun.split() or noun.light)

    def kind(self, words: Phrase) -> Saying | None:
        """A noun phrase for some of the population: "smokers", "burnt pies", "those who cycle", "pies from Leeds"."""
        start, end = noun_run(words)
        run, after = words[start:end], words[end:]
        if has(after[:1], "ones", "one"):
            return self.of_member(f"is {self._text(run)}", 0.4) if _are_adjectives(run) and not after[1:] else None
        if has(words[:1], "those") and run and _is_verbal(run[0]):
            run, after = (), words[1:]
        if not run:
            return self._restriction(after) if has(words[:start], "those") else None
        head, modifiers = run[-1], run[:-1]
        if self.member.is_called(head) and head.tag == "W":
            if (link := first_index(after, "WITH")) and not has(after[:link], "WHO", "THAT", "W"):
                after = after[link:]
            if after and not has(after[:1], "OF"):
                return None if modifiers and not _are_adjectives(modifiers) else self._restriction(after)
            if after and has(after[1:2], "THE") and not has(after, "LABEL"):
                after = ()
            if after or not modifiers:
                return self._restriction(after)
            if _are_adjectives(modifiers) and self._is_just_member(head):
                return self.of_member(f"is {self._text(modifiers)}", 0.3)
            return self.of_member(f"is {with_article(f'{self._text(modifiers)} {singular(head.word)}')}", 0.7)
        if after:
            return None
        if _are_adjectives(run) or (len(run) == 1 and run[0].tag == "LABEL" and not is_label(run[0])):
            return self.of_member(f"is {self._text(run)}", 0.5)
        if is_person(head.word) and head.tag == "W" and self.member.is_person:
            return self.of_member(f"is {self._one(run)}", 0.3)
        return None

    def counted(self, words: Phrase) -> Saying | None:
        """A noun that the text counts as one of the kinds that there are: "40 cows", "trucks outnumber vans"."""
        start, end = noun_run(words)
        if end < len(words) or end == start or not self.usage.is_counted(words[-1]):
            return None
        return self.of_member(f"is {self._one(words[start:])}", 0.8)

    def _one(self, words: Phrase) -> str:
        one = singular(self._text(words))
        return one if one in ("male", "female") else with_article(one)

    def _restriction(self, words: Phrase) -> Saying | None:
        """What follows a noun and narrows it."""
        if has(words[:1], "WHO", "THAT") and words[1:]:
            is_subject = words[0].word in ("who", "which", "that") and words[1].tag in ("W", *AUXILIARIES)
            return (
                self.of_member(self.verb_phrase(words[1:]), 0.3)
                if is_subject and not self.usage.is_name(words[1])
                else None
            )
        if has(words[:1], "WITH") and words[1:]:
            return self.of_member(f"has {self._text(words[1:])}", 0.4)
        if words and is_gerund(words[0]):
            return self.of_member(self.verb_phrase(words), 0.5)
        if words and (is_participle(words[0]) or words[0].tag == "LABEL" or has(words[:1], "PREP", "OF")):
            return self.of_member(f"is {self._text(words)}", 0.5)
        return None

    def occurrence(self, words: Phrase) -> Saying | None:
        """A noun for what may happen: "rain", "a strike", "an infection", "Ann's selection"."""
        start, end = noun_run(words)
        if end == start:
            return None
        head, after = words[end - 1], words[end:]
        if is_in(words[start], "lists.weather") and not is_plural(words[start]) and not start:
            return Saying("it", self.verb_phrase(words), 0.5)
        deed = table("speech")["deeds"].get(head.text.lower())
        if deed and end - start > 2 and words[end - 2].tag == "OWNER":
            return Saying(self._text(words[: end - 2]), deed, 0.5)
        if is_ailment(head) or (self.member.noun and listed(head, "content.faults") and not deed):
            name = self._text(words[start:end])
            is_definite = (
                is_ailment(head)
                and end - start == 1
                and not is_in(head, "lists.uncounted")
                and listed(head, "content.ailments")
            )
            name = (
                f"the {name}"
                if is_definite
                else name
                if is_ailment(head) and not start
                else self._indefinite(words[start:end], True)
            )
            return self.of_member(f"has {name}", 0.6 + 0.3 * bool(after))
        if deed and end - start == 1:
            return self.of_member(deed, 0.7)
        is_thing = head.tag == "W" and not is_person(head.word) and not self.member.is_called(head)
        if has(words[:start], "A") and is_thing and self.usage.before(words[0]) in ("of", "is"):
            return Saying("there", f"is {self._text(words)}", 1)
        return None

    def done_to_member(self, subject: Phrase, before: Phrase, link: str, after: Phrase) -> Saying | None:
        """A clause that has the members as its object: "oven A bakes [30% of the pies]"."""
        verb, member = before[0], self.member.subject
        if verb.tag == "IS" and before[1:] and is_adjective(before[-1]) and not after:
            return self.clause(subject, before)
        if not self.member.noun or verb.tag == "HAS" or (verb.tag == "IS" and not before[1:]):
            return None
        if is_ailment(subject[-1]):
            return self.occurrence(subject)
        is_source = any(is_label(word) or self.usage.is_name(word) for word in subject[-2:])
        if len(before) == 1 and not link and verb.tag == "W" and " " not in verb.text:
            passive = f"{'was' if is_past_form(verb.word) else 'is'} {past_participle(verb.text.lower())}"
            if is_source and not after:
                return Saying(member, f"{passive} by {self.subject(subject)}", 0.4)
            if has(after[:1], "from") and base_form(verb.word) in ("get", "obtain", "receive", "take", "source"):
                return Saying(member, f"comes {self._text(after)}", 0.4)
            if after and not is_source and base_form(verb.word) not in ("get", "have"):
                return Saying(member, f"{passive} {self._text(after)}", 0.5)
        said = self.clause(subject, before)
        if said is None or said.subject == member:
            return None
        return Saying(
            said.subject, " ".join(filter(None, [said.predicate, link, member, self._text(after)])), 0.5 + said.cost
        )

    def _indefinite(self, words: Phrase, as_one: bool = False) -> str:
        """ "A telephone", where the text has "no telephone"."""
        start, end = noun_run(words)
        head = words[end - 1]
        if start or not end or head.tag != "W" or is_in(head, "lists.uncounted") or is_gerund(head):
            return self._text(words)
        if is_plural(head):
            return with_article(singular(self._text(words))) if as_one else self._text(words)
        return with_article(self._text(words))


def verb_of(words: Phrase) -> Word:
    """The first word that is not an adverb."""
    return next((word for word in words[:-1] if not is_adverb(word.word) or is_verb(word)), words[-1])


def _is_verbal(word: Word) -> bool:
    return is_participle(word) or is_gerund(word)


def _are_adjectives(words: Phrase) -> bool:
    """As "very old", "left-handed" and "sprayed" are."""
    if not words or not (
        is_adjective(words[-1]) or is_participle(words[-1]) or (words[-1].word.endswith("ing") and words[-1].negative)
    ):
        return False
    return all(is_adverb(word.word) or word.word == "very" or word.end + 1 == words[-1].start for word in words[:-1])
