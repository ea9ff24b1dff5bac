"""A noun phrase as a sentence: "smokers" is "the adult is a smoker", and "rain" is "it rains"."""

from symbayes.read.english.describing.usage import (
    are_adjectives,
    is_adjective,
    is_ailment,
    is_gerund,
    is_in,
    is_label,
    is_participle,
    is_person,
    is_verbal,
    noun_run,
)
from symbayes.read.english.describing.wording import Saying, Wording
from symbayes.read.english.inflection import singular, third_person, with_article
from symbayes.read.english.lexicon import Phrase, Word, has, is_plural, listed, listed_words
from symbayes.read.english.syntax import AUXILIARIES, first_index
from symbayes.read.english.wordlists import table


class Nouns:
    """Each method knows one construction, and gives nothing where the words do not clearly have it."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._member, self._usage = wording.member, wording.usage
        self._said, self._text = wording.of_member, wording.usage.text

    def kind(self, words: Phrase) -> Saying | None:
        """A noun phrase for some of the population: "smokers", "burnt pies", "those who cycle", "pies from Leeds"."""
        start, end = noun_run(words)
        run, after = words[start:end], words[end:]
        if has(after[:1], "ones", "one"):
            return self._said(f"is {self._text(run)}", 0.4) if are_adjectives(run) and not after[1:] else None
        if has(words[:1], "those") and run and is_verbal(run[0]):
            run, after = (), words[1:]
        if not run:
            return self._restriction(after) if has(words[:start], "those") else None
        head, modifiers = run[-1], run[:-1]
        is_anyone = self._member.noun == "person" and is_person(head.word) and has(after, "WITH")
        if (self._member.is_called(head) or is_anyone) and head.tag == "W":
            if (
                (link := first_index(after, "WITH"))
                and not has(after[:link], "WHO", "THAT")
                and not any(map(_says_more, after[:link]))
            ):
                after = after[link:]
            if after and not has(after[:1], "OF"):
                return None if modifiers and not are_adjectives(modifiers) else self._restriction(after)
            if after and has(after[1:2], "THE") and not has(after, "LABEL"):
                after = ()
            if after and not any(
                is_in(word, "lists.kinds") or is_in(word, "lists.makes") or word.tag == "LABEL" for word in after[1:3]
            ):
                link = first_index(after, "PREP", "WITH")  # "pairs | of jeans | from Leeds"
                is_quality = not link and any(map(is_adjective, after[1:2]))
                return self._restriction(after[link:]) if link or is_quality else None
            if after or not modifiers:
                return self._restriction(after)
            if are_adjectives(modifiers) and self._wording.is_just_member(head):
                return self._said(f"is {self._text(modifiers)}", 0.3)
            return self._said(f"is {with_article(f'{self._text(modifiers)} {singular(head.word)}')}", 0.7)
        if after:
            return None
        if are_adjectives(run) or (len(run) == 1 and run[0].tag == "LABEL" and not is_label(run[0])):
            return self._said(f"is {self._text(run)}", 0.5) if self._member.noun else None
        if is_person(head.word) and head.tag == "W" and self._member.is_person:
            return self._said(f"is {self._one(run)}", 0.3)
        return None

    def counted(self, words: Phrase) -> Saying | None:
        """A noun that the text counts as one of the kinds that there are: "40 cows", "trucks outnumber vans"."""
        start, end = noun_run(words)
        if end < len(words) or end == start or not self._usage.is_counted(words[-1]):
            return None
        return self._said(f"is {self._one(words[start:])}", 0.8)

    def _one(self, words: Phrase) -> str:
        one = singular(self._text(words))
        if one.endswith("staff"):
            return f"{with_article(one)} member"
        return one if one in ("male", "female") else with_article(one)

    def _restriction(self, words: Phrase) -> Saying | None:
        """What follows a noun and narrows it."""
        if has(words[:1], "PREP") and (relative := first_index(words, "who")):
            words = words[relative:]  # "adults | in Kent | who smoke"
        if has(words[:1], "WHO", "THAT") and words[1:]:
            is_subject = words[0].word in ("who", "which", "that") and words[1].tag in ("W", *AUXILIARIES)
            return (
                self._said(self._wording.verb_phrase(words[1:]), 0.3)
                if is_subject and not self._usage.is_name(words[1])
                else None
            )
        if has(words[:1], "WITH") and words[1:]:
            return self._said(f"has {self._text(words[1:])}", 0.4)
        if words and is_gerund(words[0]):
            return self._said(self._wording.verb_phrase(words), 0.5)
        if has(words[:2], "A") and is_in(words[-1], "lists.occasions"):
            return None  # "a flood | on a given day"
        if words and (is_participle(words[0]) or words[0].tag == "LABEL" or has(words[:1], "PREP", "OF")):
            return self._said(f"is {self._text(words)}", 0.5)
        return None

    def occurrence(self, words: Phrase) -> Saying | None:
        """A noun for what may happen: "rain", "a strike", "an infection", "Ann's selection"."""
        start, end = noun_run(words)
        run, head = words[start:end], words[max(end - 1, 0)]
        if not run or head.tag != "W":
            return None
        if not start and is_in(run[0], "lists.weather") and not is_plural(run[0]):
            return Saying("it", self._wording.verb_phrase(words), 0.5)
        if said := deed(head):
            if has(run[-2:-1], "OWNER"):
                return Saying(self._text(words[: end - 2]), said, 0.5)
            if len(run) == 1 and self._member.subject:
                return self._said(said, 0.7)
        if len(run) == 1 and listed(head, "content.ailments"):
            return self._said(f"has the {singular(head.word)}", 0.6)
        if is_ailment(head) and not start:
            return self._said(f"has {self._text(run)}", 0.6)
        if is_ailment(head) or (self._member.noun and listed(head, "content.faults")):
            return self._said(f"has {self._wording.indefinite(run, as_one=True)}", 0.6 + 0.3 * (end < len(words)))
        is_thing = not is_person(head.word) and not self._member.is_called(head)
        if has(words[:start], "A") and is_thing and self._usage.before(words[0]) in ("of", "is"):
            return Saying("there", f"is {self._text(words)}", 1)
        return None


def deed(noun: Word) -> str:
    """What is said of the doer: "fails", for "failure" and for the "fail" of "fail rate"."""
    word = noun.text.lower()
    is_own_verb = word in listed_words("speech.lists.intransitive")
    return third_person(word) if is_own_verb else str(table("speech")["deeds"].get(word, ""))


def _says_more(word: Word) -> bool:
    """Than "over 40 years of age" does."""
    return word.tag == "W" and word.word != "age" and not listed(word, "classes.lists.units")
