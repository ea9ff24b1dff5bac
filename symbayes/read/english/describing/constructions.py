"""The sentences that one phrase of the problem can be turned into, each with what it costs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from symbayes.read.english.describing.backing import checked
from symbayes.read.english.describing.nouns import Nouns, deed
from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.recutting import later_verbs, recut
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.usage import (
    head_noun,
    is_adjective,
    is_ailment,
    is_gerund,
    is_in,
    is_label,
    is_participle,
    is_person,
    is_verbal,
    plain,
    verb_of,
)
from symbayes.read.english.describing.wording import QUOTED, Saying, Wording
from symbayes.read.english.inflection import (
    base_form,
    is_past_form,
    past_participle,
    singular,
)
from symbayes.read.english.lexicon import Phrase, Word, coined, has, is_plural, is_verb, listed, listed_words
from symbayes.read.english.syntax import AUXILIARIES

_OF_THE_FRAME = ("Q", "PROB", "GROUP", "REST", "FORMULA", "IF", "ASK", "TIME", "COMMA", "again", "twice", "either")
_NEVER_LAST = (
    "A",
    "THE",
    "OF",
    "AND",
    "OR",
    "BUT",
    "TO",
    "WHO",
    "THAT",
    "AS",
    "WITH",
    "FOR",
    "NOT",
    "THAN",
    "IS",
    "AUX",
)
_POINTING = re.compile(r" (?:it|them|ones?$|this|these|those|such|so|us|him|the (?:first|second|third)$)\b")
_LINKS = ("in", "by", "to", "on", "for", "among", "from", "at")
_NO_MEMBERS = ("chance", "probab", "likel", "rate", "more", "less", "as")
_COUNTED = re.compile(r" ?(?:of (?:the |all |its |his |her )?)?([a-z]*)(?: ([a-z]+s)\b)?")
_OTHER_AMOUNTS = re.compile(r",? respectively,?")
_LONG = 10


@dataclass(frozen=True)
class Clause:
    subject: Phrase
    words: Phrase
    counted: Phrase = ()
    """Those whom its number is a share of."""
    is_conditional: bool = False
    """Whether those are only one case of several."""
    is_member: bool = False
    """Whether the subject only picks out some of the population."""
    is_noun: bool = False
    is_kind: bool = False
    """Whether its noun is one of the kinds that the members are of."""
    is_elliptic: bool = False
    """Whether it has words of an earlier clause put back."""


@dataclass(frozen=True)
class _Gap:
    """A predicate with a number for its object: "sends | to | [30% of the homes] | by post"."""

    before: Phrase
    link: str
    after: Phrase


def sayings(clause: Clause, wording: Wording, amounts: list[Word]) -> list[Saying]:
    """`amounts` are the numbers of the problem, in order."""
    subject, words = recut(plain(clause.subject), plain(clause.words), wording.usage)
    counts = [word for word, noun in pairwise(words) if word.word.isupper() and noun.tag == "W"]
    is_garbled = has(subject[:1], "PREP", "WHO") or (len(subject) > 1 and has(subject, "he", "she", "it", "they"))
    is_garbled = is_garbled or any(
        is_verb(a) and has([b], "A", "THE", "THAT") and not is_verbal(a) for a, b in pairwise(subject[1:])
    )
    if is_garbled or has((word for word in subject + words if word not in counts), *_OF_THE_FRAME):
        return []
    if not subject and len(clause.counted) == 1 and has(clause.counted, "i", "we", "you"):
        subject = clause.counted
    if not subject and has(words[:1], "IS") and wording.usage.before(words[0]) == "there":
        subject = (coined("there", words[0], "PRONOUN"),)
    is_occasion = any(is_in(word, "lists.occasions") for word in clause.counted)
    counted = clause.counted if has(words[:1], "IS") or not is_occasion else ()
    about = wording.about(counted, clause.is_conditional)
    maker = _Maker(replace(clause, subject=subject, words=words), about)
    found = [said for said in maker.sayings(amounts) if said and not said.predicate.endswith((" a", " an", " the"))]
    found = [one for said in found for one in checked(said, about)]
    return [said.costing(_awkwardness(said, wording)) for said in found]


class _Maker:
    def __init__(self, clause: Clause, wording: Wording) -> None:
        self._clause, self._subject, self._words = clause, clause.subject, clause.words
        self._wording, self._usage, self._member = wording, wording.usage, wording.member
        self._nouns, self._prose = Nouns(wording), prose_of(wording.usage.source)

    def sayings(self, amounts: list[Word]) -> Iterator[Saying | None]:
        clause, subject, words = self._clause, self._subject, self._words
        if not words or (subject and self._constitutes()):
            yield from (self._nouns.kind(subject), self._nouns.counted(subject)) if subject else ()
            return
        if self._consists():
            yield from (self._nouns.kind(words[1:]), self._nouns.counted(words[1:]))
            return
        has_verb = not clause.is_noun and self._starts_with_verb()
        if has_verb and not clause.is_member and (gap := self._gap(amounts)):
            yield from self._with_gap(gap)
        elif not has(words[-1:], *_NEVER_LAST) or words[-1].word == "same":
            leaps = 0 if clause.is_elliptic else self._usage.skipped(words[has_verb:])
            for said in self._with_verb() if has_verb else self._without_verb():
                yield said and said.costing(1.5 * leaps)

    def _starts_with_verb(self) -> bool:
        """ "Burnt pies" does not, though "burnt toast" might."""
        words, head = self._words, head_noun(self._words)
        prose, own = self._prose, self._prose.place_of(words[0])
        is_in_a_noun = prose.opening(own).tag == "A" and not is_plural(prose[own - 1]) and prose.role(own) is Role.OTHER
        if is_in_a_noun and not self._subject and words[0].tag == "W" and not is_plural(words[0]):
            return False  # "a quick | test for a virus"
        places = prose.places(verb_of(words).word)
        is_unknown = verb_of(words).tag == "W" and not is_verb(verb_of(words))
        if is_unknown and places and all(prose.role(at) is Role.OTHER for at in places):
            return False
        if not self._subject and is_participle(words[0]) and head and head is not words[0]:
            return not self._member.is_called(head) and self._usage.starts_with_verb(words)
        return self._usage.starts_with_verb(words, self._subject)

    def _constitutes(self) -> bool:
        """As in "tenors make up 25% of the choir"."""
        verb, *rest = self._words
        typed = self._usage.source[verb.start : verb.end]
        is_idiom = typed.endswith(" up") or typed.startswith("account")
        return not rest and (verb.tag == "IS" or is_idiom or listed(verb, "speech.lists.constituting"))

    def _consists(self) -> bool:
        """As in "the choir consists of 12 tenors and 20 altos"."""
        verb = self._words[0]
        is_idiom = re.match(
            r"consist|(is |are )?(made up|composed|comprised)", self._usage.source[verb.start : verb.end]
        )
        return bool(is_idiom and self._words[1:]) and self._prose[self._prose.place_of(self._words[1]) - 1].tag != "OF"

    def _gap(self, amounts: list[Word]) -> _Gap | None:
        words, source, verb = self._words, self._usage.source, verb_of(self._words)
        amount = next((word for word in amounts if word.start >= verb.end), None)
        if amount is None or amount in words:
            return None
        before = tuple(word for word in words if verb.start <= word.start < amount.start)
        between = set(
            re.findall(r"[\w,;.]+", _OTHER_AMOUNTS.sub(" ", source[before[-1].end : amount.start]))
        ) - listed_words("speech.lists.hedges")
        counted = found.groups("") if (found := _COUNTED.match(source, amount.end)) else ("",)
        is_occasion = not listed_words("speech.lists.occasions").isdisjoint(map(singular, counted))
        is_idle = (
            any(is_person(word) and singular(word) != word for word in counted)
            and bool(self._member.noun)
            and not self._member.may_be_person
        )
        is_idle |= not self._subject and words[-1].start < amount.start
        if (
            is_occasion
            or is_idle
            or counted[0].startswith(_NO_MEMBERS)
            or len(between) > 1
            or not between <= set(_LINKS)
        ):
            return None
        return _Gap(before, "".join(between), tuple(word for word in words if word.start > amount.start))

    def _with_gap(self, gap: _Gap) -> Iterator[Saying | None]:
        if (has(gap.after[-2:-1], "a", "per", "each") and is_in(gap.after[-1], "lists.occasions")) or has(
            gap.after[-2:-1], "per"
        ):
            gap = replace(gap, after=gap.after[:-2])  # "bakes 90 loaves | a day"
        after, noun = gap.after, head_noun(gap.after)
        if has(after[:1], "W") and not gap.link and all(is_in(word, "lists.particles") for word in gap.before[1:]):
            kind = self._nouns.kind(after)  # "the line makes 2% faulty parts"
            yield from (kind, self._nouns.counted(after))
            if noun and self._member.is_called(noun) and self._subject and not kind:
                yield self._done_to_member(replace(gap, after=after[after.index(noun) + 1 :]))
        elif self._subject:
            yield self._done_to_member(replace(gap, after=()) if has(after[:1], "OF", "them") else gap)

    def _done_to_member(self, gap: _Gap) -> Saying | None:
        subject, (verb, *rest), member = self._subject, gap.before, self._member.subject
        if rest and is_gerund(rest[-1]) and not gap.link:
            return None
        if verb.tag == "IS" and rest and is_adjective(rest[-1]) and not gap.after:
            return self._wording.clause(subject, gap.before)
        if is_ailment(subject[-1]):
            return self._nouns.occurrence(subject)
        if not self._member.noun or (verb.tag != "W" and not rest):
            said = self._wording.clause(subject, gap.before) if rest and not gap.after else None
            return said and said.costing(1)
        if has(gap.after[:1], "WITH") and base_form(verb.word) in ("include", "contain"):
            return Saying(member, f"has {self._usage.text(gap.after[1:])}", 0.4)
        if not rest and not gap.link and " " not in verb.text and (passive := self._passive(verb, gap.after)):
            return passive
        if (
            rest
            and not gap.link
            and has(rest[-2:-1], "W", "LABEL", "THE", "A")
            and rest[-1].tag == "W"
            and not is_verbal(rest[-1])
        ):
            return self._wording.clause(subject, gap.before)  # it has its object already
        said = self._wording.clause(subject, gap.before)
        if said is None or said.subject == member:
            return said and said.costing(1)
        predicate = " ".join(filter(None, [said.predicate, gap.link, member, self._usage.text(gap.after)]))
        return Saying(said.subject, predicate, 0.5 + said.cost)

    def _passive(self, verb: Word, after: Phrase) -> Saying | None:
        """Where the doer is one of the cases, or does not matter."""
        subject, member, rest = self._subject, self._member.subject, self._usage.text(after)
        rest = f"as {self._wording.complement(after[1:])}" if has(after[:1], "AS") else rest
        done = f"{'was' if is_past_form(verb.word) else 'is'} {past_participle(verb.text.lower())}"
        if any(is_label(word) or self._usage.is_name(word) for word in subject[-2:]):
            if base_form(verb.word) == "get" and not after:
                return Saying(member, f"goes to {self._wording.subject(subject)}", 0.5)
            return None if after else Saying(member, f"{done} by {self._wording.subject(subject)}", 0.4)
        if base_form(verb.word) in ("get", "obtain", "receive", "take", "source"):
            return Saying(member, f"comes {rest}", 0.4) if has(after[:1], "from") else None
        return Saying(member, f"{done} {rest}".strip(), 0.5) if after or has(subject, "it", "they") else None

    def _with_verb(self) -> Iterator[Saying | None]:
        subject, words = self._subject, self._words
        if subject and is_ailment(subject[-1]) and listed(words[-1], "content.linking"):
            yield self._nouns.occurrence(subject)
        elif is_gerund(words[0]) and listed(words[0], "speech.lists.picking") and (kind := self._nouns.kind(words[1:])):
            yield kind
        elif said := self._wording.clause(subject, words, self._clause.is_member):
            is_cut_short = len(words) == 1 and (words[0].tag in AUXILIARIES or listed(words[0], "content.making"))
            kind = self._kind_of_object()
            yield kind
            yield said.costing(bool(kind) + 2 * is_cut_short + 0.4 * bool(later_verbs(words)))

    def _kind_of_object(self) -> Saying | None:
        """ "A shop buys its eggs from farm A" says of an egg that it is from farm A."""
        head, doer = head_noun(self._words[1:]), head_noun(self._subject)
        if not (head and doer and is_plural(head)) or self._member.is_called(doer) or not self._member.is_called(head):
            return None
        return self._nouns.kind(self._words[1:])

    def _without_verb(self) -> Iterator[Saying | None]:
        subject, words, nouns = self._subject, self._words, self._nouns
        head = head_noun(subject)
        if not subject or self._clause.is_member or (head and self._member.is_called(head)):
            is_share = is_plural(words[-1]) and re.fullmatch(r"\d+|%|percent", self._usage.before(words[0]))
            yield nouns.kind(words)
            yield nouns.counted(words) if self._clause.is_kind or is_share else nouns.occurrence(words)
        elif len(words) == 1 + has(words[:1], "THE") and (done := deed(words[-1])):
            yield Saying(self._wording.subject(subject), done, 0.5)
        elif is_ailment(subject[-1]) or is_in(words[0], "lists.weather"):
            yield nouns.occurrence(subject if is_ailment(subject[-1]) else words)
        elif self._clause.is_kind and not self._clause.counted:
            yield nouns.counted(words)


def _awkwardness(said: Saying, wording: Wording) -> float:
    """A word that points at something unsaid, a plural left over, length, or the member named twice."""
    words, member = said.predicate.split(), wording.member
    pointing = len(_POINTING.findall(said.predicate)) + said.subject.endswith((" first", " second"))
    is_many = len(words) > 2 and singular(words[-1]) != words[-1]
    circular = float(member.noun in words and said.subject == member.subject and words[0] not in ("is", "was"))
    counts_itself = said.subject == member.subject and re.search(
        rf"(\d|more|no) {re.escape(member.noun)}s?\b", said.predicate
    )
    has_itself = said.subject == member.subject and re.search(
        rf"\b(its|their) {re.escape(member.noun)}s\b", said.predicate
    )
    circular += QUOTED * bool(member.noun and (counts_itself or has_itself))
    excess = max(len(str(said).split()) - _LONG, 0)
    return 1.2 * pointing + 0.15 * is_many + 0.2 * excess + circular + 0.1 * (words[0] in ("will", "would"))
