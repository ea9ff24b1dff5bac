"""What a phrase was taken to say, and which of its other words may matter."""

from dataclasses import dataclass, field
from itertools import takewhile

from symbayes.model.events import Event
from symbayes.read.english.concepts import Concept, Family, Mention
from symbayes.read.english.lexicon import Doubt, Phrase, Word, has, heavy, is_plural, is_verb, keys, listed, repeats
from symbayes.read.english.logic import JOINTS
from symbayes.read.english.scheme import Scheme, is_marked
from symbayes.read.english.syntax import PREPOSITIONS


@dataclass
class Sense:
    event: Event | None = None
    mentions: list[Mention] = field(default_factory=list)
    leftover: Phrase = ()
    new: list[Concept] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    impossible: bool = False
    """Whether it asks for two cases that were taken to exclude each other."""

    @property
    def families(self) -> list[Family]:
        return [mention.concept.family for mention in self.mentions]

    @property
    def vocabulary(self) -> Phrase:
        """Every word of the clauses that named what it mentions."""
        return tuple(w for family in self.families for c in family.concepts for w in (*c.parts.words, *c.words))

    def strays(self, words: Phrase, scheme: Scheme, explained: Phrase) -> Phrase:
        """The left-over words that may matter. Those that only lead up to a name, or to one of the cases, do not."""
        strays = scheme.strays(self.leftover, self.vocabulary + explained)
        strays += tuple(word for word in self.leftover if self._adds_something(word, scheme, explained))
        strays += tuple(word for word in self.leftover if self._is_of_another_case(word))
        strays = tuple(word for word in strays if not self._only_completes(word, words))
        ends = {word.end + 1 for mention in self.mentions for word in mention.words}
        strays = tuple(word for word in strays if not (word.start in ends and listed(word, "content.takers")))
        if self.mentions and all(family.is_partition for family in self.families):
            last = max(word.start for mention in self.mentions for word in mention.words)
            strays = tuple(word for word in strays if is_marked(word) or not _governs(word) or word.start > last)
        names = [word for mention in self.mentions for word in heavy(mention.words) if _is_name(word)]
        if len(self.mentions) != 1 or not names or has(words, "WHO", "WITH", *JOINTS):
            return strays
        later = [word for word in strays if word.start > names[-1].start and not _is_passive(word, words)]
        return tuple(
            word
            for word in strays
            if is_marked(word) or _is_name(word) or listed(word, "content.roles") or word in later or word not in words
        )

    def _is_of_another_case(self, word: Word) -> bool:
        """ "A four-berth cabin" is not "a single cabin", though "cabin" is all that was matched."""
        if len(self.mentions) != 1 or not self.families[0].is_partition or not self.mentions[0].missing:
            return False
        concept = self.mentions[0].concept
        others = [own for other in concept.family.concepts if other is not concept for own in other.words]
        return word.heavy and word.key in keys(others) - keys(concept.parts.words + concept.words)

    def _only_completes(self, word: Word, words: Phrase) -> bool:
        """Whether the word only fills a place that the grammar needs: the object in "misses a shot", where the facts
        say "misses", or the verb in "Bob served her"."""
        if word not in words or is_marked(word) or not word.text.islower():
            return False
        if self._leads_to_a_mention(word, words):
            return True
        follows_a_name = any(_is_name(m.words[-1]) and m.words[-1].end + 1 == word.start for m in self.mentions)
        if follows_a_name and _is_a_noun(word, words):
            return True
        if len(self.mentions) != 1:
            return False
        mention, at = self.mentions[0], words.index(word)
        last = words.index(mention.words[-1]) if mention.words[-1] in words else len(words)
        between, after = words[last + 1 : at], words[at + 1 :]
        if mention.concept.family.is_partition and _is_name(mention.words[-1]):
            return last + 1 == at and len(after) == 1 and has(after, "PRONOUN")
        stated = [w for w in mention.concept.parts.event if w.key]
        has_no_object = len(stated) == 1 and is_verb(stated[0]) and stated[0].key == mention.words[-1].key
        is_object = has(between[:1], "A", "THE") or has(between, "OWNER")
        return has_no_object and is_object and not after and not has(between, *PREPOSITIONS, *JOINTS)

    def _leads_to_a_mention(self, verb: Word, words: Phrase) -> bool:
        """As "lives" does in "lives in poverty". A verb of attitude does not say that the thing is so."""
        named = [word for mention in self.mentions for word in heavy(mention.words)]
        between = list(takewhile(lambda word: word not in named, words[words.index(verb) + 1 :]))
        links = 0 < len(between) < 3 and has(between[:1], "in", "on", "at", "WITH") and not keys(between)
        is_last = len(between) == len(words) - words.index(verb) - 1
        return links and not is_last and is_verb(verb) and not listed(verb, "content.attitudes")

    def _adds_something(self, word: Word, scheme: Scheme, explained: Phrase) -> bool:
        """A light word that the problem has not used is harmless only as a mere link, or as a word for anyone."""
        if listed(word, "content.report.quoting") and not repeats(word, self.vocabulary):
            return bool(self.mentions)
        if not word.light:
            is_always = word.word == "every" and any(
                w.start == word.end + 1 and listed(w, "classes.lists.units") for w in self.leftover
            )
            is_always = is_always or (word.word == "each" and has(self.leftover, "at", "on"))
            return (is_always or has([word], "might", "may")) and not has(self.vocabulary, word.word)
        named = [other for concept in scheme.concepts for other in concept.words]
        if listed(word, "content.particular_verbs") and word.key in keys(named) - keys(self.vocabulary):
            return not scheme.hypotheses or not scheme.hypotheses.is_partition  # "rents", for "rents a flat"
        if word.key in keys((*self.vocabulary, *explained, *named, *scheme.scene, *scheme.population)):
            return False
        if listed(word, "content.roles"):
            is_anyone = all(_is_anyone(other) or not is_plural(other) for other in scheme.population)
            return not is_anyone and not repeats(word, scheme.population)
        return is_verb(word) and not listed(word, "content.linking") and not listed(word, "content.light_words")


def _is_a_noun(word: Word, words: Phrase) -> bool:
    """As in "takes a Latin course"."""
    at = words.index(word)
    return has(words[max(at - 2, 0) : at - 1], "A") and not is_verb(word) and not listed(word, "content.roles")


def _is_anyone(noun: Word) -> bool:
    return has([noun], "people", "persons", "individuals", "holders")


def _governs(word: Word) -> bool:
    return is_verb(word) and (word.light or not word.word.endswith(("ed", "ing")))


def _is_passive(word: Word, words: Phrase) -> bool:
    """As in "B was appointed"."""
    return word in words and word.word.endswith("ed") and has(words[: words.index(word)][-1:], "was", "were", "been")


def _is_name(word: Word) -> bool:
    return (word.tag == "LABEL" and word.key[0] not in ">≥") or word.text.istitle()
