"""A clause of the problem, turned to speak of one member of the population."""

import re
from dataclasses import dataclass, replace

from symbayes.read.english.describing.member import Member
from symbayes.read.english.describing.usage import (
    Usage,
    are_adjectives,
    head_noun,
    is_gerund,
    is_in,
    is_label,
    is_participle,
    is_person,
    is_verbal,
    may_be_person,
    noun_run,
    verb_of,
)
from symbayes.read.english.inflection import (
    base_form,
    denied,
    is_past_form,
    singular,
    third_person,
    with_article,
)
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, is_verb, listed, listed_words
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import first_index
from symbayes.read.english.wordlists import table

STILTED = 1.5
"""From this cost on, the question's own words make a better closing sentence."""
QUOTED = 2.5
"""What a quotation costs: a sentence that costs more is not worth the risk."""
_FOR_MANY = {"is": "are", "was": "were", "has": "have"}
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

    def about(self, counted: Phrase, is_case: bool = False) -> "Wording":
        """The wording for a fact that counts something else than the members: the customers, and not the purchases."""
        noun, member = head_noun(counted), self.member
        if (
            noun is None
            or not is_plural(noun)
            or member.is_called(noun)
            or (is_case and not member.noun)
            or noun.word == "times"
        ):
            return self
        one = singular(self._text((noun,)))
        if len(one) < 3:
            one = f"{self.usage.before(noun)} {one}"  # "set ups"
        elif not (one in member.counted or is_in(noun, "lists.occasions")):
            return self
        if may_be_person(one) == may_be_person(member.noun) and (is_case or may_be_person(one)):
            return self
        return Wording(self.usage, replace(member, noun=one, others=frozenset([one.lower()])))

    def clause(self, subject: Phrase, words: Phrase, is_member: bool = False) -> Saying | None:
        """A subject and what is said of it. With `is_member` the subject only picks out some of the population."""
        if is_in(verb_of(words[has(words[:1], "AUX") :] or words), "lists.weather"):
            return Saying("it", self.verb_phrase(words)) if not subject or has(subject, "it") else None
        name = self.member.subject if is_member or not subject else self.subject(subject)
        if not name or name == self.member.subject:
            return self.of_member(self.verb_phrase(words))
        head = head_noun(subject)
        is_many = head is not None and self.usage.is_many(head) and self._text((head,)) in name.split()
        is_many = is_many or name in ("I", "we", "you", "they")
        if is_many and is_gerund(verb_of(words)):
            return None
        said = self._text(words) if is_many else self.verb_phrase(words)
        if is_many and name != "I":
            said = re.sub(r"^(is|was|has)\b", lambda verb: _FOR_MANY[verb[0]], said)
        if name == "there" and re.match(r"\w+ (?:no|at|exactly|\d+|two|three)\b[^,]*?s$", said):
            said = re.sub(r"^(is|was)\b", lambda verb: _FOR_MANY[verb[0]], said)
        if self.member.noun:
            said = re.sub(rf"\ban? {re.escape(self.member.noun)}$", self.member.subject, said)
        return Saying(name, said, 0.2 + (name in ("it", "they", "he", "she")))

    def subject(self, words: Phrase) -> str:
        """ "A bus" is "the bus" from now on, and "ovens B" is "oven B"."""
        words = words[words[0].word == "that" and len(words) > 2 and words[1].tag == "THE" :]
        member, head = self.member, head_noun(words[words[0].word == "that" :])
        if len(words) == 1 and words[0].tag == "PRONOUN":
            return self._antecedent(words[0].word, words[0].start) or self._text(words)
        near = words[: words.index(head) + 2] if head else words
        is_labelled = any(is_label(word) and self.usage.source[word.end : word.end + 1] != "-" for word in near)
        is_owned = has(words[:1], "his", "her") and head is not None and singular(head.word) != member.noun
        is_anyone = (
            head is not None
            and is_plural(head)
            and is_person(head.word)
            and member.is_person
            and not has(words, "THE", "OWNER")
        )
        if (
            head
            and (member.is_called(head) or (is_anyone and not member.is_kind(head)))
            and not is_labelled
            and not is_owned
            and member.subject
        ):
            return member.subject
        if head and is_labelled and is_plural(head) and len(words) - has(words[:1], "THE") == 2:
            return self._text(tuple(replace(w, text=singular(w.text)) if w is head else w for w in words))
        if not head and ordinal(words[-1].word):
            noun = next(filter(None, map(self.usage.counted_by, (2, 3, 4))), "")
            return f"the {words[-1].word} {noun}".strip()
        if len(words) == 1 and has(words, "his", "her"):  # "the chance of his winning"
            return self._antecedent("he", words[0].start) or self._text(words)
        if has(words[:1], "his", "her") and member.hero and not member.noun:
            return f"{member.hero}'s {self._text(words[1:])}"
        if head and member.hero.endswith(f" {head.word}"):
            return member.hero
        if head and has(words[:1], "A", "this", "that", "any", "its"):
            return f"the {self._text(words[1:])}"
        is_bare = (
            head is not None
            and not is_labelled
            and words[0].tag == "W"
            and is_person(head.word)
            and not is_plural(head)
        )
        return f"the {self._text(words)}" if is_bare and not self.usage.is_name(words[0]) else self._text(words)

    def _antecedent(self, pronoun: str, place: int) -> str:
        member = self.member
        if pronoun in ("he", "she"):
            is_met = not member.hero or re.search(rf"\b{re.escape(member.noun)}\b", self.usage.source[:place])
            return member.subject if may_be_person(member.noun) and (is_met or member.hero.istitle()) else member.hero
        if pronoun == "it":
            return member.subject if member.noun and not member.is_person and member.subject != member.hero else ""
        is_anyone = (
            pronoun in ("they", "one")
            or (pronoun in ("someone", "somebody") and member.may_be_person)
            or (pronoun == "you" and member.others == {"person"})
        )
        return member.subject if is_anyone and (member.noun or pronoun != "they") else ""

    def verb_phrase(self, words: Phrase) -> str:
        """What is said of many, said of one."""
        verb = verb_of(words)
        at = words.index(verb)
        adverbs, rest = words[:at], words[at + 1 :]
        if rest and self._is_idle(verb, rest[0]):
            return self.verb_phrase(adverbs + rest)
        is_state = (verb.word == "aged" and not has(rest[:1], "W")) or self.usage.before(words[0]) in (
            "get",
            "gets",
            "got",
            "be",
            "being",
        )
        if is_participle(verb) and is_state:
            return f"is {self._text(words)}"
        first, *particles = verb.text.lower().split()
        if verb.tag == "IS" and rest and re.search(r"\bfree (of|from) $", self.usage.source[: rest[0].start][-10:]):
            return f"has {self._text(rest)}"  # an event is named in the affirmative
        if verb.tag == "IS" and has(rest[:1], "been"):
            return f"has {self._text(rest)}"
        if verb.tag == "IS":
            return f"{third_person(first)} {self.complement(rest)}".strip()
        if rest and self.usage.before(rest[0]) in ("no", "without") and not has(rest, "NOT"):
            said = self.indefinite(rest)
        elif len(rest) == 1 and listed(rest[0], "content.ailments") and not is_plural(rest[0]):
            said = f"the {rest[0].word}"
        elif rest and base_form(first) == "become":
            said = self.complement(rest)
        elif len(rest) == 1 and verb.tag == "W" and self._has_lost_article(rest[0]):
            said = f"the {self._text(rest)}"
        elif has(rest[:1], "AS", "be", "been"):
            said = f"{rest[0].word} {self.complement(rest[1:])}".strip()
        else:
            said = "".join(self._text((verb, *rest)).split(" ", len(particles) + 1)[len(particles) + 1 :])
        return " ".join(filter(None, [self._text(adverbs), third_person(first), *particles, said]))

    def _has_lost_article(self, noun: Word) -> bool:
        """As "witness" has in "believes a truthful witness", once its case is taken out."""
        opening = self.usage.source[max(noun.start - 30, 0) : noun.start]
        return noun.tag == "W" and not is_plural(noun) and re.search(r"\b(?:an?|the) [\w-]+ $", opening) is not None

    def _is_idle(self, verb: Word, after: Word) -> bool:
        """Whether an auxiliary is only left over: from "does not own", or from "is known to"."""
        if has([verb], "do", "does") and after.tag in ("W", "HAS"):
            is_bare_verb = is_verb(after) and not is_plural(after) and not is_gerund(after)
            return self.usage.before(after) == "not" or after.tag == "HAS" or is_bare_verb
        is_coined = verb.word == "will" and not self.usage.source[verb.start : verb.end].endswith(
            ("ll", "wo", "won", "going to")
        )
        return is_coined or (verb.tag == after.tag == "IS" and after.word not in ("being", "been"))

    def complement(self, words: Phrase) -> str:
        """What follows "is": a plural noun is made singular, and "burnt pies" is just "burnt"."""
        if (link := first_index(words, "AS")) and words[link + 1 :]:
            return f"{self._text(words[: link + 1])} {self.complement(words[link + 1 :])}"
        start, end = noun_run(words)
        if start or not end or words[end - 1].tag != "W" or (words[0].tag == "LABEL" and not is_label(words[0])):
            return self._text(words)
        head, modifiers = words[end - 1], words[: end - 1]
        is_hyphenated = self.usage.source[words[0].end : words[0].end + 1] == "-"
        is_ours = (
            self.member.is_called(head) or is_person(head.word) or (self.member.is_person and may_be_person(head.word))
        )
        if (
            is_past_form(head.text)
            or head.word in listed_words("speech.lists.plural_only")
            or (has(words[end : end + 1], "TO") and not is_plural(head))
        ):
            return self._text(words)
        if not self.usage.is_counted(head) or (
            modifiers and is_verbal(modifiers[0]) and not is_ours and not is_hyphenated
        ):
            return self._text(words)
        if not (is_plural(head) or self.usage.before(words[0]) in ("are", "were") or len(words) == 1):
            return self._text(words)
        if self.is_just_member(head) and are_adjectives(modifiers) and not words[end:]:
            return self._text(modifiers)
        if len(words) == 1 and singular(head.word) in ("male", "female"):
            return singular(head.word)
        one = replace(head, text=singular(self._text((head,))), end=head.start + 1 if " " in head.text else head.end)
        if len(words) == end + 2 and has([words[end]], "AND", "OR") and is_plural(head) and is_plural(words[-1]):
            return f"{with_article(self._text((*modifiers, one)))} or {with_article(singular(self._text(words[-1:])))}"
        return with_article(self._text((*modifiers, one, *words[end:])))

    def is_just_member(self, noun: Word) -> bool:
        """Whether the noun can go without a word: a heavy drinker is not heavy, unless all are drinkers."""
        return self.member.is_called(noun) and (
            singular(noun.word) in self.member.noun.split() or noun.light or noun.word in table("speech")["one_of"]
        )

    def indefinite(self, words: Phrase, as_one: bool = False) -> str:
        """ "A telephone", where the text has "no telephone"."""
        start, end = noun_run(words)
        head = words[end - 1]
        if start or not end or head.tag != "W" or is_in(head, "lists.uncounted") or is_gerund(head):
            return self._text(words)
        if is_plural(head):
            return with_article(singular(self._text(words))) if as_one else self._text(words)
        return with_article(self._text(words))
