"""Who does what a verb of the text says, and to whom."""

from collections.abc import Iterable

from symbayes.read.english.describing.prose import prose_of
from symbayes.read.english.describing.roles import Role
from symbayes.read.english.describing.typed import is_aside
from symbayes.read.english.describing.usage import is_ailment, is_in, is_person, is_whole, may_be_person
from symbayes.read.english.describing.wording import Wording
from symbayes.read.english.inflection import singular
from symbayes.read.english.lexicon import Word, has, is_plural, listed
from symbayes.read.english.quantities import ordinal
from symbayes.read.english.syntax import AUXILIARIES, PREPOSITIONS

_PERSONAL = ("he", "she", "i", "we", "you")
_MOST_CASES = 5


class Doers:
    def __init__(self, wording: Wording) -> None:
        self._prose, self._member, self._usage = prose_of(wording.usage.source), wording.member, wording.usage

    def may_be_member(self, verbs: Iterable[int]) -> bool:
        """Whether the text says one of these verbs of the member, or at least none of anything else."""
        found = {self._is_member(verb) for verb in verbs}
        return True in found or found == {None}

    def is_of_a_pronoun(self, verb: int) -> bool:
        head = self._head(verb)
        return head is not None and self._prose[head].tag == "PRONOUN"

    def is_member(self, verbs: Iterable[int]) -> bool:
        return any(map(self._is_member, verbs))

    def _is_member(self, verb: int) -> bool | None:
        """None where the text does not say whose verb it is."""
        prose, member = self._prose, self._member
        head = self._head(verb)
        is_named = any(map(self._names_member, prose.clause_before(verb)))
        if head is None:
            is_share = prose[prose.previous(verb)].tag == "Q" and not member.noun  # no share is of the hero
            return is_named or (False if is_share else None)
        word = prose[head]
        if self._names_member(word):
            return True
        if is_in(word, "lists.kinds") or is_in(word, "lists.makes"):
            return None
        if word.tag == "PRONOUN":
            return self._is_member_pronoun(word, verb)
        if self._is_name(head):
            return member.may_be_person and word.tag == "W" and prose[head + 1].tag != "LABEL" and not member.hero
        if is_person(word.word) or (member.is_kind(word) and not self._is_a_cause(head)):
            is_another = prose.opening(head).word == "the" and not is_plural(word) and not member.is_kind(word)
            is_another = is_another or (
                len(prose.places(word.word)) == 1 and not is_plural(word) and not member.is_kind(word)
            )
            is_another = is_another or member.hero.endswith(f" {word.word}")
            return bool(member.noun) and not is_another and (member.may_be_person or not is_person(word.word))
        if is_whole(word) or is_in(word, "anyone") or (prose[head + 1].tag == "OF" and is_named):
            return is_named or (None if has(prose.clause_before(verb), "Q", "RATE") or is_plural(word) else False)
        is_plain = prose.opening(head).tag in ("A", "THE") or member.is_kind(word) or not member.noun
        return False if is_plain and not (is_plural(word) and member.noun) else None

    def _names_member(self, word: Word) -> bool:
        return self._member.is_called(word) or (word.tag == "W" and word.word in self._member.subject.lower().split())

    def _is_member_pronoun(self, pronoun: Word, verb: int) -> bool | None:
        member = self._member
        if has([pronoun], *_PERSONAL):
            return member.may_be_person and (has([pronoun], "he", "she") or None)
        if pronoun.word == "it":
            return False if member.is_person else None
        start = self._prose.clause_start(verb)
        is_joined = pronoun.word == "they" and self._prose[start - 1].tag == "AND"
        earlier = [at for at in range(self._sentence_start(start), start) if self._prose.is_finite(at)]
        return self._is_member(earlier[0]) if is_joined and earlier else None

    def _is_a_cause(self, head: int) -> bool:
        """Whether the case is one that a member has or comes from, and not one that it is."""
        word = self._prose[head]
        is_counted = is_plural(word) or self._prose.opening(head).tag in ("A", "THE")
        return not is_counted or is_ailment(word) or is_in(word, "lists.origins")

    def _sentence_start(self, at: int) -> int:
        while not has([self._prose[at - 1]], "STOP", ";"):
            at -= 1
        return at

    def _head(self, verb: int) -> int | None:
        """The noun or pronoun that the verb is said of; nothing for "those", "the rest" or a bare number."""
        prose = self._prose
        if prose[verb].tag == "AS":
            return None
        while prose[prose.previous(verb)].tag in AUXILIARIES:
            verb = prose.previous(verb)
        start, before = prose.clause_start(verb), prose[prose.previous(verb)]
        if before.tag in ("WHO", "THAT"):
            return None
        share = prose.previous(verb) - (before.word == "," and prose[prose.previous(verb) - 1].tag == "Q")
        if has([prose[share]], "Q", "ELSE") and prose[share].word != "one":  # "of the adults, 40% | buy"
            start = self._sentence_start(verb)
            return self._first_noun(start, verb) if prose[start].tag == "OF" else None
        if self._is_subject(prose.previous(verb)):
            return prose.previous(verb)
        if before.tag in ("AND", "BUT", "COMMA"):  # it shares its subject with an earlier verb
            return self._first_noun(self._sentence_start(verb), verb)
        for at in range(start, verb - 1):  # "records show | 30% of them smoke"
            if prose.is_finite(at) and has([prose[at + 1]], "THAT", "Q") and before.tag not in ("TO", "OF"):
                start = at + 1 if prose[prose.previous(at)].tag not in ("WHO", "THAT") else start
        return self._first_noun(start, verb)

    def _is_subject(self, at: int) -> bool:
        """Whether the word just before a verb is its subject, and not the end of a phrase such as "from oven B"."""
        prose, word = self._prose, self._prose[at]
        if word.tag == "LABEL":
            return has([prose[at - 1]], "COMMA", "AND") and prose[at - 2].tag != "LABEL"
        start = at
        while has([prose[start]], "W", "LABEL", "A", "THE") and prose.role(start) is not Role.ACTIVE:
            start -= 1
        is_free = prose[start].tag not in ("OF", *PREPOSITIONS) or prose[start - 1].tag in ("Q", "RATE")
        is_object = prose.role(start) is Role.ACTIVE and not listed(prose[start], "content.report.saying")
        return has([word], *_PERSONAL, "it") or (self._names_member(word) and is_free and not is_object)

    def _first_noun(self, start: int, end: int) -> int | None:
        prose, is_many = self._prose, False
        if has([prose[start]], "PREP", "WITH", "TO", "IF", "after", "according") or is_aside(prose[start]):
            start = next((at for at in range(start, end - 1) if prose[at].word == ","), start)
        for at in range(start, end):
            word = prose[at]
            if word.tag in ("PRONOUN", "LABEL") and word.word != "there" and prose[at + 1].word != ")":
                return at
            if listed(word, "content.titles") and prose[at + 1].text.istitle():
                return at
            if has([word], "those", "these", "WHO", "PREP", "TO", "WITH") or prose.is_finite(at):
                return None
            is_opened = (
                has([prose[at - 1]], "A", "THE", "Q", "OF", "OWNER", "THAT", "COMMA", "IF") or word.text.istitle()
            )
            if word.tag == "W" and is_opened and prose.role(at) is not Role.ACTIVE and not is_aside(word):
                head = prose.head(at, is_many)
                if head is not None and head < end and not self._is_of_the_frame(head):
                    return head
            is_many = is_many or word.tag in ("Q", "RATE")
        return None

    def _is_of_the_frame(self, at: int) -> bool:
        word = self._prose[at]
        is_idle = listed(word, "classes.lists.glue") or is_in(word, "lists.particles") or word.word == "total"
        return is_idle or has([self._prose[at + 1]], "PROB", "RATE")

    def _is_name(self, at: int) -> bool:
        word = self._prose[at]
        return (
            listed(word, "content.titles")
            or has([word, self._prose[at + 1]], "LABEL")
            or (self._usage.is_name(word) and not is_plural(word) and not listed(word, "content.light_words"))
        )

    def is_done_to_member(self, verb: int) -> bool:
        """Whether the member is the verb's object, or the subject of its passive."""
        prose, member = self._prose, self._member
        if prose.role(verb) is Role.PASSIVE:
            return self._is_member(verb) is not False and not listed(prose[verb], "speech.lists.intransitive")
        head = self.object_of(verb)
        if head is None:
            return False
        is_share = has(prose.words[verb:head], "Q")
        if is_share:
            return member.is_called(prose[head])
        return singular(prose[head].word) == member.noun and prose.role(verb) is Role.ACTIVE

    def object_of(self, verb: int) -> int | None:
        prose = self._prose
        at = prose.next(verb)
        at += is_in(prose[at], "lists.particles")
        at += 2 * (prose[at].tag == "FOR" and prose[at + 1].tag == "W" and prose[at + 2].tag == "Q")
        is_share = prose[at].tag == "Q"
        while is_share and has([prose[at]], "Q", "OF", ",", "AND", "respectively"):
            at += 1
        return prose.head(at, is_share)

    def noun(self, verb: int) -> str:
        """What the doer is called, whichever case holds: "clerk", for "clerk U"."""
        prose, member = self._prose, self._member
        at = self._head(verb)
        if at is None:
            return ""
        word = prose[at]
        if prose[at + 1].tag == "LABEL" and word.tag == "W":
            return singular(word.word)
        if self._is_name(at) or ordinal(word.word) or word.word == "they":
            return next(filter(None, map(self._usage.counted_by, range(2, _MOST_CASES + 1))), "")
        if word.tag == "PRONOUN":
            return member.hero.removeprefix("the ") * (member.hero.startswith("the ") and has([word], "he", "she"))
        if member.is_kind(word):
            return "person" if is_person(word.word) else ""
        return singular(word.word) if is_person(word.word) or has([prose.opening(at)], "A", "THE") else ""

    def reporters(self) -> list[str]:
        """The nouns for whoever gives a verdict: "the vet declares"."""
        prose = self._prose
        verbs = [at for at, word in enumerate(prose.words) if listed(word, "content.report.claiming")]
        heads = [self._head(at) for at in verbs if prose.role(at) is Role.ACTIVE]
        nouns = [prose[at] for at in heads if at is not None and prose[at].tag == "W" and prose[at].text.islower()]
        nouns = [noun for noun in nouns if not is_plural(noun) and not self._member.is_called(noun)]
        return [noun.word for noun in nouns if noun.word == "test" or may_be_person(noun.word)]
