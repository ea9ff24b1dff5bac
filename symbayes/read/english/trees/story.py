"""The words of a story or a question that a tree leaves unread. One that could be a further condition is a doubt."""

from collections.abc import Iterator
from itertools import pairwise

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    heavy,
    is_plural,
    is_verb,
    listed,
    restated_denial,
    stray_doubts,
)
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.scheme import is_marked, is_short_for
from symbayes.read.english.staging import without_source
from symbayes.read.english.syntax import PREPOSITIONS, first_index, has_verb, is_past, split_at, subject_and_predicate
from symbayes.read.english.trees.audit import OPERATORS
from symbayes.read.english.trees.marks import BREAKS, Mark, akin, echoes, marks
from symbayes.read.english.trees.narration import narration
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import is_a_person

_REACH = 4
"""How many words a verb may stand before what it governs."""


def story_doubts(words: Phrase, found: list[Mark], tree: Tree) -> list[Doubt]:
    """`found` are the marks in the words."""
    words = without_source(words, lambda part: bool(marks(part, tree.names)))
    if not found and _is_of_everyone(words, tree):
        return []
    cases = [mark.words[-1].start for mark in found if mark.case is not None]
    loose = [word for word in words if word.tag == "OR" and not (cases and cases[0] < word.start < cases[-1])]
    words = _without_attempt(words, found)
    told = narration(words, found, tree)
    pieces = (_Piece(piece, words, found, tree) for piece in split_at(words, *BREAKS))
    strays = [word for piece in pieces for word in piece.strays() if word not in told]
    return [
        *stray_doubts(loose),
        *restated_denial(words),
        *_other_member(words, tree),
        *_other_modifiers(words, found, tree),
        *stray_doubts(strays),
    ]


def _is_of_everyone(words: Phrase, tree: Tree) -> bool:
    """What is so of all tells nothing about one: "the bulbs are mixed together"."""
    subject, predicate = subject_and_predicate(words)
    is_bare = all(word.word == "the" or (is_plural(word) and tree.is_member(word)) for word in subject)
    is_everyone = bool(subject) and (is_bare or has(subject[-3:], "all"))
    return is_everyone and has(predicate[:1], "IS") and not has(words, "NOT", "N", "ONLY")


def _without_attempt(words: Phrase, found: list[Mark]) -> Phrase:
    """ "Ann shoots an arrow and misses" says only that she misses."""
    endings = [
        mark.words[0] for mark in found if mark.words[0] in words[4:] and listed(mark.words[0], "content.endings")
    ]
    for at in map(words.index, endings):
        if [word.word for word in words[at - 4 : at : 2]] == [",", ","] and not is_marked(words[at - 3]):
            return words[: at - 3] + words[at - 1 :]  # "takes a bow, shoots, and misses"
        verb, article, noun, joint = words[at - 4 : at]
        if (article.tag, joint.tag) == ("A", "AND") and verb.tag == "W" and not is_marked(noun):
            return words[: at - 4] + words[at:]
    return words


def _other_member(words: Phrase, tree: Tree) -> Iterator[Doubt]:
    """Where families are counted, "a child belongs to a family that ..." picks them in proportion to their size."""
    subject, predicate = subject_and_predicate(words)
    counted = tuple(word for word in tree.branching.population if is_plural(word))
    if has(subject[:1], "A") and not any(echoes(word, counted + tree.said) for word in subject):
        for link, article, noun in zip(predicate, predicate[1:], predicate[2:], strict=False):
            if link.tag in PREPOSITIONS and article.tag == "A" and echoes(noun, counted):
                yield doubt((noun,), "{} is what was counted, but not what is picked")


def _other_modifiers(words: Phrase, found: list[Mark], tree: Tree) -> Iterator[Doubt]:
    """ "The night shift" is not "the day shift", though the text has both words."""
    marked = [word for mark in found for word in mark.words]
    named = sum(tree.names.cases, tree.names.core)
    stated = [pair for phrase in (*tree.branching.phrases, tree.said) for pair in pairwise(phrase) if pair[1] in named]
    for word, noun in pairwise(words):
        if noun in marked and word not in marked and _may_modify(word) and not akin(word, tree.branching.population):
            own = [before for before, head in stated if head.key == noun.key and _may_modify(before)]
            if own and not any(akin(before, words) for before in own):
                yield doubt((word, noun), "{} is not quite what the facts speak of")


def _replaces_the_verb(between: Phrase, tree: Tree) -> bool:
    """Where the one prior is of hearing "the bell", to sleep through the bell is not that case."""
    phrase = tree.branching.phrases[0]
    is_an_object = any(has([word], "the", "his", "her") for word in between[-1:]) and has_verb(phrase)
    lead = phrase[: max((at for at, word in enumerate(phrase) if word in tree.names.cases[0]), default=0)]
    return tree.branching.is_lone and is_an_object and not has(lead, "IS", "from", "by")


def _asks_for_a_case(tree: Tree) -> bool:
    question = tree.outline.asks[-1].words
    return has(question[-1:], "IS") or any(mark.case is not None for mark in marks(question, tree.names))


def _is_only_the_first(after: Phrase, tree: Tree) -> bool:
    """The first part made, or the first year, is as any other where nothing is numbered."""
    text = (*tree.vocabulary, *(word for ask in tree.outline.asks for word in ask.words))
    is_numbered = any(word.key.startswith("#") and word.tag == "LABEL" and word.word != "first" for word in text)
    is_stated = any(noun.tag == "W" and echoes(noun, tree.said + tree.conditions) for noun in after[:1])
    return is_stated and not is_numbered and not has(text, "next", "again", "another", "later")


def _with_opening(rate: Rate) -> Phrase:
    """Its words, with a bound that opens its sentence: "within a year, 5% of ... and 9% of ..."."""
    return rate.figure.words + tuple(word for word in rate.figure.piece.words[:1] if word.tag == "LABEL")


def _may_modify(word: Word) -> bool:
    return word.tag in ("W", "LABEL") and not (is_verb(word) or is_plural(word) or word.word.endswith("ly"))


class _Piece:
    """A run of words without connectives."""

    def __init__(self, words: Phrase, whole: Phrase, found: list[Mark], tree: Tree) -> None:
        self._words, self._tree = words, tree
        self._next = whole[whole.index(words[-1]) + 1 :][:1]
        self._is_relative = has(whole[: whole.index(words[0])][-1:], "WHO", "THAT")
        self._marks = [mark for mark in found if mark.words[-1] in words]
        self._subject, self._predicate = subject_and_predicate(words)

    def strays(self) -> Iterator[Word]:
        used = [word for mark in self._marks for word in mark.words]
        for at, word in enumerate(self._words):
            if word in used or (word.word != "whether" and self._is_repeated(at)):
                continue
            if (
                has([word], *OPERATORS, "may", "might")
                or self._is_of_each(at)
                or (word.key and not self._is_harmless(at))
            ):
                yield word

    def _is_of_each(self, at: int) -> bool:
        """ "That all eggs are cracked" is not about one egg, though "what share of all eggs" is."""
        return (
            has(self._words[at:][:1], "all", "every")
            and bool(self._marks)
            and not has(self._words[:at][-1:], "OF", "among")
        )

    def _is_repeated(self, at: int) -> bool:
        """Whether the facts have the word, or it is one that says nothing."""
        word, tree = self._words[at], self._tree
        if word.word == "after" and all(
            one.light or echoes(one, tree.vocabulary) for one in self._words[at + 1 :] if one.key
        ):
            return not has(tree.vocabulary, "before") and not has(self._words, "N", "LABEL")
        if tree.is_size(word):
            return has(self._words[:at][-2:], "OF", "from", "among", "THE")
        if not word.key:
            noun = self._words[at + 1 :][:1]
            is_an_article = at > 0 and any(one.tag == "W" and echoes(one, tree.said) for one in noun)
            return word.word == "SOME" and bool(self._marks) and (has(tree.said, "SOME") or is_an_article)
        if word.word == "first" and _is_only_the_first(self._words[at + 1 :], tree):
            return True
        if tree.names.sought is not None and is_reporting(word):
            return True
        if listed(word, "content.handling") and self._is_a_first_step(at):
            return True
        if word.light:
            is_idle = not is_verb(word) or listed(word, "content.linking") or listed(word, "content.light_words")
            return is_idle or echoes(word, tree.vocabulary)
        if listed(word, "content.collections") and has(self._words[:at][-1:], "the", "whole", "entire"):
            return True
        if tree.is_member(word) or any(is_short_for(word, noun) for noun in tree.branching.population):
            return True
        if is_marked(word):
            beside = self._words[max(at - 2, 0) : at + 3]
            is_by_a_name = any(one in mark.words for mark in self._marks for one in beside) and not has(
                [word], "positive", "negative"
            )
            is_part_of_a_name = bool(self._marks) and echoes(word, tree.names.fringe + tree.setting * is_by_a_name)
            is_the_judge = tree.names.sought is not None and word in self._subject and echoes(word, tree.judges)
            return is_part_of_a_name or is_the_judge or all(echoes(word, _with_opening(rate)) for rate in tree.rates)
        return word.word == "new" or echoes(word, tree.vocabulary)

    def _is_a_first_step(self, at: int) -> bool:
        """ "A tin is opened and ..." only leads up to what is found."""
        is_passive = has(self._words[:at][-1:], "is", "was") and (
            not self._words[at + 1 :] or has(self._words[at + 1 :][:1], "from")
        )
        return is_passive and has(self._next, "AND") and not akin(self._words[at], self._tree.vocabulary)

    def _is_harmless(self, at: int) -> bool:
        """Whether a new word stands where it can only be a name for the one picked, or for how the news came."""
        word, before, after = self._words[at], self._words[:at][-1:], self._words[at + 1 :][:1]
        if word.tag != "W" or is_marked(word) or is_denying(word) or listed(word, "content.attitudes"):
            return False
        if not after and has(before, "A") and has(self._next, "THAT", "which"):
            return True  # "a coat that costs ..."
        if (
            has(before, "A")
            and has(after, "OF")
            and any(echoes(w, self._tree.setting) for w in self._words[at + 2 :][:1])
        ):
            return listed(word, "content.portions")  # "a can of paint"
        if has([word], "sign", "signs") and has(after, "OF") and self._marks:
            return True
        if has(after, "OWNER") and word.text.istitle() and at and _asks_for_a_case(self._tree):
            return any(map(self._tree.is_member, self._words[at + 2 :][:1]))  # "flags Ann's essay"
        if has(after, "OWNER") and has(before, "your", "my") and word.text.islower():
            return any(map(self._tree.is_member, self._words[at + 2 :][:1]))  # "my cousin's parcel"
        if has(before, "for") and not after and any(listed(one, "content.picking") for one in self._words[:at][-3:]):
            return True  # "chosen for inspection"
        if self._names_someone(at) or self._is_of_another_kind(at):
            return not self._is_other_subject()
        is_picking = (has(after, "RANDOM") and is_past(word)) or (
            word.word.endswith("ly") and bool(after) and after[0].light
        )
        if is_picking or any(
            other.light and other is not word and other.word.startswith(word.word) for other in self._words
        ):
            return True
        if has(self._words, "RANDOM") and not self._marks:
            return is_verb(word) or is_past(word) or not (heavy(after) or word.text.istitle())
        return self._only_links(at) or self._ends_a_name(at) or self._brings_one_in(at)

    def _is_of_another_kind(self, at: int) -> bool:
        """ "One of the borrowers" is no kind of loan, so it cannot be a further condition on loans."""
        word, counted = self._words[at], tuple(filter(is_plural, self._tree.setting))
        is_picked = has(self._words[:at], "one") and has(self._words[:at][-2:], "OF") and is_plural(word)
        is_the_only_noun = not any(map(is_plural, self._tree.branching.population))  # the cases are counted by name
        is_of_dealings = is_a_person(word) and any(listed(noun, "content.dealings") for noun in counted)
        return is_picked and (is_of_dealings or (is_the_only_noun and self._tree.branching.priors[1:] != ()))

    def _brings_one_in(self, at: int) -> bool:
        """Whatever someone does to a member, as in "nets a trout whose fin ...", tells nothing about that member."""
        words, word, tree = self._words, self._words[at], self._tree
        noun = words[at + 2 :][: first_index(words[at + 2 :], *PREPOSITIONS, "OF")]
        is_member = any(map(tree.is_member, noun[-1:])) or (
            bool(noun) and all(echoes(one, tree.vocabulary) and not echoes(one, tree.said) for one in noun[-1:])
        )
        is_told_of = any(mark.words[0].start > word.start for mark in self._marks) or has(self._next, "WHO", "THAT")
        is_by_another = 0 < at < _REACH + 1 and not any(map(tree.is_member, words[:at])) and not self._is_relative
        is_first = not any(mark.words[0].start < word.start for mark in self._marks)
        return has(words[at + 1 :][:1], "A") and is_member and is_told_of and is_by_another and is_first

    def _names_someone(self, at: int) -> bool:
        """Whether it is the subject's own noun. "A manager" among the staff would be a condition, and is not."""
        words, word, tree = self._words, self._words[at], self._tree
        if word not in self._subject or not has(words[:1], "A", "THE", "W") or has(words[:at], *PREPOSITIONS, "OF"):
            return False
        if is_past(word) or listed(word, "content.marked") or self._may_own_a_case(at):
            return False
        if word.text.islower() and words[0].tag == "W" and self._is_relative:
            return False  # the verb of "an egg that travels"
        acts_on_one = any(map(tree.is_member, self._predicate))
        has_noun = any(is_plural(noun) or noun.heavy for noun in tree.branching.population)
        if has(words[:1], "A") and self._marks and has_noun and not acts_on_one:
            return False
        is_head = all(map(is_past, heavy(self._subject[at + 1 :])))
        return is_head or word.text.istitle() or (acts_on_one and has(words, "RANDOM"))

    def _may_own_a_case(self, at: int) -> bool:
        """ "Acme's bolt" may be of a case that has no rate. Where the case is what is asked, it is only someone's."""
        words, tree = self._words, self._tree
        is_a_name = words[at].text.istitle() and has(words[at + 1 :][:1], "OWNER")
        return is_a_name and not (_asks_for_a_case(tree) and words[at].start < tree.outline.asks[-1].words[0].start)

    def _is_other_subject(self) -> bool:
        """Rates for "the bus is late" say nothing of "the train is late", nor those for Ann of Bea or "her rival"."""
        tree, subject = self._tree, self._subject
        stated = sum((rate.figure.words for rate in tree.rates), ())
        triples = zip(stated, stated[1:], stated[2:], strict=False)
        things = [noun for the, noun, verb in triples if the.word == "the" and noun.heavy and has_verb((noun, verb))]
        things = [noun for noun in things if not (tree.is_member(noun) or akin(noun, tree.setting))]
        things += [noun for the, noun in pairwise(tree.said) if the.word == "the" and noun in heavy(tree.names.fringe)]
        people = [
            word
            for word in heavy(tree.names.fringe)
            if word.text.istitle() and not akin(word, tree.branching.population)
        ]
        others = (
            things if has(subject[:1], "the") else people if subject[0].text.istitle() and subject[0].tag == "W" else []
        )
        is_replaced = bool(others) and not any(echoes(noun, self._words) for noun in others)
        is_anothers = has(subject[:1], "his", "her", "their") and has(tree.said, "he", "she")
        return (is_replaced or is_anothers) and any(mark.case is None for mark in self._marks)

    def _only_links(self, at: int) -> bool:
        """An unknown verb may undo its object, as in "dodges the fine". It cannot undo what is said of a member."""
        words, word = self._words, self._words[at]
        mark = next((mark for mark in self._marks if words.index(mark.words[0]) > at), None)
        between = words[at + 1 : words.index(mark.words[0])] if mark else ()
        if mark is None or word in self._subject or len(between) > _REACH:
            return False
        if any(mark.case is None or not echoes(noun, self._tree.setting) for noun in heavy(between)):
            return False
        is_of_a_member = any(map(self._tree.is_member, between + words[words.index(mark.words[-1]) + 1 :][:1]))
        is_adverbial = mark.words[0].word.isupper() or mark.words[0].key[:1] in ">≥"  # "leaves on time"
        is_its_noun = has(words[:at][-1:], "A", "THE") and not is_verb(word)
        leads_to_a_case = mark.case is not None and (
            (is_verb(word) and not _replaces_the_verb(between, self._tree))
            or ((is_past(word) or has(words[:at][-1:], "IS")) and has(between[:1], "by", "from", "on"))
            or (is_past(word) and has(between[:1], *PREPOSITIONS))
        )
        return is_of_a_member or is_adverbial or is_its_noun or leads_to_a_case or listed(word, "content.showing")

    def _ends_a_name(self, at: int) -> bool:
        """The "grade" of "a failing grade"."""
        words, word = self._words, self._words[at]
        follows = at > 0 and any(mark.words[-1] is words[at - 1] for mark in self._marks)
        is_last = all(map(is_verb, heavy(words[at + 1 :][:1])))
        is_its_verb = is_plural(word) and not has_verb(words[:at]) and not has_verb(words[at + 1 :])  # "the pot cracks"
        return (
            follows
            and is_last
            and not is_its_verb
            and has(words[:at], "A", "THE")
            and not (is_past(word) or word.text.istitle())
        )
