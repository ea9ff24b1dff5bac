"""Whether the shares, the rates and the question all count the same things."""

from collections.abc import Iterator
from itertools import pairwise

from symbayes.read.english.lexicon import Doubt, Phrase, Word, doubt, has, is_plural, is_verb, keys, listed
from symbayes.read.english.syntax import PREPOSITIONS, first_index, has_verb, subject_and_predicate
from symbayes.read.english.trees.marks import akin, marks
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.tree import Tree

_VAGUE = ("classes.lists.kinds", "speech.anyone", "content.goods", "speech.lists.occasions")
_ENDINGS_FOR_PEOPLE = ("ers", "ors", "ists", "ees", "ians", "ist", "ian", "keeper")


def other_units(tree: Tree, told: list[Phrase]) -> Iterator[Doubt]:
    """`told` holds the story and the questions."""
    members = _members(tree)
    yield from _in_rates(tree, members)
    yield from _by_measure(tree)
    yield from _in_sizes(tree)
    for words in told:
        yield from _in_story(tree, members, words)
        if tree.branching.priors and _picks_a_case(tree, words):
            yield doubt(words, "{} picks a case first, whatever its share")


def _by_measure(tree: Tree) -> Iterator[Doubt]:
    """Shares "by weight" are not shares of the number."""
    for by, measure in (pair for prior in tree.branching.priors[:1] for pair in pairwise(prior.piece.words)):
        if by.word == "by" and (listed(measure, "content.amounts") or has([measure], "weight", "mass")):
            yield doubt((by, measure), "shares {} are not shares of the things that the rates count")


def _in_sizes(tree: Tree) -> Iterator[Doubt]:
    """Where hens are counted and "a Leghorn lays 6 eggs", rates for eggs are weighted by that number too."""
    counted = tuple(
        word for rate in tree.rates for word in rate.condition if is_plural(word) and word not in rate.named
    )
    for aside in tree.asides if tree.branching.priors else ():
        sized = [noun for number, noun in pairwise(aside.words) if number.tag == "N" and akin(noun, counted)]
        are_several = sum(word.tag in ("N", "LABEL") and word.quantity is not None for word in aside.words) > 1
        if sized and are_several and marks(aside.words, tree.names) and sized[0].key not in keys(tree.setting):
            yield doubt(sized[:1], "the rates count {}, and the shares count something else")


def _members(tree: Tree) -> Phrase:
    """The nouns for what the shares count, be they after "of" or as in "the planes are 60% small and 40% large"."""
    priors = tree.branching.priors
    before = priors[0].before if priors[1:] else ()
    subject = tuple(filter(is_plural, before[-2:-1])) if has(before[-1:], "are") else ()
    return tuple(filter(_is_particular, tree.branching.population)) or subject


def _is_particular(noun: Word) -> bool:
    """Whether it is a noun for things of one kind, and not for any goods or any group."""
    return (is_plural(noun) or listed(noun, "content.amounts")) and not any(listed(noun, path) for path in _VAGUE)


def is_a_person(noun: Word) -> bool:
    return listed(noun, "speech.people") or noun.word.endswith(_ENDINGS_FOR_PEOPLE)


def _is_a_member(noun: Word, members: Phrase) -> bool:
    """By the same word, a part of it ("loads" for "truckloads"), or another word for people."""
    is_part = any(word.word.endswith(noun.word) or noun.word.endswith(word.word) for word in members)
    is_personal = any(is_a_person(word) or listed(word, "content.dealings") for word in members)
    is_general = noun.light and not is_a_person(noun) and listed(noun, "content.light_words")
    return (
        akin(noun, members)
        or listed(noun, "content.buyers")
        or is_part
        or is_general
        or (is_a_person(noun) and is_personal)
    )


def _in_rates(tree: Tree, members: Phrase) -> Iterator[Doubt]:
    """Shares of schools do not weigh rates for pupils, nor shares of revenue rates for items."""
    stated = sum((rate.figure.words for rate in tree.rates), ())
    if not any(akin(noun, stated) for noun in members):
        counted = [word for prior in tree.branching.priors for word in prior.after[:5] if has(prior.after[:1], "OF")]
        amounts = [noun for noun in members if listed(noun, "content.amounts") and noun in counted]
        yield from [doubt(amounts[:1], "shares of {} are not shares of the things that the rates count")] * bool(
            amounts
        )
    priors = sum((prior.words + prior.remarks for prior in tree.branching.priors), ())
    shared = tuple(word for before, word in pairwise(priors) if before.tag != "N")  # "guests get rooms" counts rooms
    asked = (pair for ask in tree.outline.asks for pair in pairwise(ask.words))
    shared += tuple(noun for owner, noun in asked if has([owner], "whose", "his", "her"))  # one to each member
    for noun in (noun for rate in tree.rates for noun in _counted_by(rate) if not akin(noun, shared)):
        is_a_dealing = listed(noun, "content.dealings") and any(listed(w, "content.collections") for w in priors)
        if listed(noun, "content.amounts") or is_a_dealing or (members and not _is_a_member(noun, members)):
            yield doubt((noun,), "the rates count {}, and the shares count something else")


def _counted_by(rate: Rate) -> Iterator[Word]:
    """The noun that a rate is of, unless it is the name of its case."""
    for span in (span[1:] for span in rate.spans if has(span[:1], "OF")):
        words = span[: first_index(span, "OF", "WHO", "THAT", *PREPOSITIONS)]
        nouns = [word for word in words if _is_particular(word) and word not in rate.named]
        yield from (noun for noun in nouns[:1] if noun is words[-1] or not has_verb(words))


def _in_story(tree: Tree, members: Phrase, words: Phrase) -> Iterator[Doubt]:
    """Where boats are counted, and each holds so many passengers, a passenger picks them by their size."""
    stated = sum((figure.words for figure in tree.figures), ()) + sum((m.words for m in marks(words, tree.names)), ())
    sized = sum((aside.words for aside in tree.asides if has(aside.words, "N", "LABEL")), ())
    for noun in _picked_nouns(words) if members else ():
        if akin(noun, sized) and not (akin(noun, stated) or _is_a_member(noun, members)):
            yield doubt((noun,), "{} is what is picked, but not what was counted")


def _picked_nouns(words: Phrase) -> Iterator[Word]:
    """The nouns of "a randomly chosen passenger", "a passenger picked at random" and "what share of the milk"."""
    for at, word in enumerate(words):
        lead = words[max(at - 3, 0) : at]
        is_picked = has(lead[-2:-1], "RANDOM") or (has(lead[-1:], "A") and has(words[at + 1 : at + 4], "RANDOM"))
        if word.tag == "W" and not is_verb(word) and (is_picked or (has(lead[:1], "RATE") and has(lead[1:2], "OF"))):
            yield word


def _picks_a_case(tree: Tree, words: Phrase) -> bool:
    """ "One of the two schools is picked at random, and then a pupil" sets aside how many pupils each has."""
    branching = tree.branching
    labelled = [noun for phrase in branching.phrases for noun, label in pairwise(phrase) if label.tag == "LABEL"]
    nouns = keys((*labelled, *branching.listed)) - keys(branching.population)
    subject, predicate = subject_and_predicate(words)
    is_picked = has(subject[:1], "one", "A") and has(predicate[:4], "RANDOM") and bool(keys(subject[-1:]) & nouns)
    return is_picked and has(predicate, "AND") and has(predicate, "A", "one")
