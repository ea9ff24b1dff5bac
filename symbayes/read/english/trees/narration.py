"""The words of a story that tell how the news came, when, or where. They say nothing of the one it is about."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, is_verb, listed
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import ends_in_ing, first_index, is_past, subject_and_predicate
from symbayes.read.english.trees.marks import Mark, akin
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.units import is_a_person


def narration(words: Phrase, found: list[Mark], tree: Tree) -> set[Word]:
    """`found` are the marks in the words."""
    if not found and _only_mixes(words):
        return {word for word in words if not is_marked(word) or word.word in ("both", "all")}
    if not found and _only_wonders(words, tree):
        return set(words)
    told = [*_observing(words, found, tree), *_handlers(words), *_dates(words, tree), *_moves(words, tree)]
    told += [*_acting_on_one(words, found, tree), *_whereabouts(words), *_name(words, tree), *_news(words, tree)]
    return {word for word in told if word.tag == "W" and not (is_marked(word) or is_denying(word))}


def _only_mixes(words: Phrase) -> bool:
    """ "The bags burst and the bulbs get mixed" is why one can be picked at random."""
    subject, _ = subject_and_predicate(words)
    is_of_many = any(map(is_plural, subject)) or has(subject, "both", "all", "output")
    mixes = any(listed(word, "content.mixing") for word in words) or has(words, "JOINTLY")
    mixes = mixes or (has(words[-4:-3], "into") and has(words[-2:-1], "same"))
    return is_of_many and mixes and not has(words, "RANDOM", "ONLY", "one")


def _only_wonders(words: Phrase, tree: Tree) -> bool:
    """ "The manager would like to compare the two" says why the question is asked."""
    subject, predicate = subject_and_predicate(words)
    wishes = any(listed(word, "content.wondering") for word in predicate[:2])
    return wishes and _is_an_outsider(subject, tree) and not has(words, "NOT", "N", "Q", "IF")


def _is_an_outsider(subject: Phrase, tree: Tree) -> bool:
    """Whether it is neither a member nor anyone that a number is about."""
    stated = sum((figure.words for figure in tree.figures), ())
    if has(subject[-1:], "you", "we", "i"):
        return not has(stated, subject[-1].word)
    is_plain = all(word.tag in ("A", "THE", "W") for word in subject) and not any(map(is_marked, heavy(subject[-1:])))
    return bool(subject) and subject[-1].tag == "W" and is_plain and not akin(subject[-1], stated)


def _acting_on_one(words: Phrase, found: list[Mark], tree: Tree) -> Iterator[Word]:
    """Who does what to a member says nothing of that member: "a student unearths a sherd with a rim"."""
    words = words[has(words[:1], "IF") :]
    counted = tuple(word for word in tree.setting + tree.conditions if is_plural(word) or tree.is_member(word))
    named = [word for mark in found for word in mark.words]
    article = next((at for at in range(2, len(words)) if has([words[at]], "A", "one", "the", "all")), 0)
    doing, rest = words[:article], words[article + 1 + has(words[article + 1 :][:2], "OF") :]
    noun = tuple(takewhile(lambda word: bool(word.key) or word.tag == "THE", rest))
    verbs = [at for at in range(1, article) if _may_be_the_deed(doing, at)]
    if not verbs or not any(akin(word, counted) for word in noun) or not set(doing).isdisjoint(named):
        return
    is_own_doing = has(doing[:1], "he", "she") and not any(map(is_a_person, counted)) and verbs[0] == 1
    is_plain = not has(doing, "AND", "COMMA", "WHO", "NOT", "N") and not has(
        doing[verbs[0] :][-1:], "from", "by", "WITH"
    )
    if is_plain and (is_own_doing or _is_an_outsider(doing[: verbs[0]], tree)):
        yield from (word for word in doing if not listed(word, "content.attitudes"))


def _may_be_the_deed(doing: Phrase, at: int) -> bool:
    word = doing[at]
    follows_a_noun = doing[at - 1].tag in ("W", "PRONOUN") and word.text.islower()
    is_ongoing = word.tag == "IS" and any(map(ends_in_ing, doing[at + 1 :][:1]))
    return follows_a_noun and (
        is_ongoing or is_plural(word) or is_past(word) or (is_verb(word) and at == len(doing) - 1)
    )


def _whereabouts(words: Phrase) -> Iterator[Word]:
    """Where the one picked was come upon: "is picked from the payroll", "is brought to her office"."""
    for at, word in enumerate(words):
        after = tuple(other for other in words[at + 1 :] if other.word != "RANDOM")
        is_picked = listed(word, "content.picking") and is_past(word) and has(after[:1], "from", "at")
        is_fetched = listed(word, "content.fetching") and (is_past(word) or ends_in_ing(word))
        is_fetched = is_fetched and has(after[:1], "at", "to", "into", "in", "back")
        noun = tuple(takewhile(lambda other: other.tag == "W", after[2:])) if has(after[1:2], "A", "THE") else ()
        place = noun[: next((end + 1 for end in range(len(noun)) if not listed(noun[end], "content.mixing")), 0)]
        if is_fetched:
            yield word
        if is_fetched and has(after[:1], "at") and has(after[1:2], "A") and len(after) == 2 + len(noun):
            place = noun  # "is stopped at a toll booth"
        if (is_picked or is_fetched) and all(map(is_verb, noun[len(place) :][:1])):
            yield from (one for one in place if one.text.islower() and not akin(one, words[:at]))


def _news(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "The paper says ..." is no verdict, unless the rates are of verdicts."""
    is_the_press = has(words[:1], "the") and any(listed(word, "content.press") for word in words[1:2])
    if is_the_press and has(words[2:3], "says", "said") and tree.names.sought is None and not akin(words[1], tree.said):
        yield from words[1:3]


def _name(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "Mr Hughes, a policyholder, ..." is only the one picked, if the numbers name nobody."""
    name = words[: first_index(words, "COMMA") or 0]
    is_unused = not any(word.text.istitle() and word in tree.names.evidence for word in tree.said)
    if is_unused and has(words[len(name) + 1 :][:1], "A", "who") and all(word.text.istitle() for word in name):
        yield from name


def _observing(words: Phrase, found: list[Mark], tree: Tree) -> Iterator[Word]:
    """Whoever finds out, and what they were doing: "you look up from your paper and see that ..."."""
    lead = words[: words.index(found[0].words[0])] if found and found[0].words[0] in words else ()
    verbs = [at for at in range(1, len(lead)) if _finds_out(lead, at)]
    observer = tuple(takewhile(lambda word: not is_verb(word), lead[has(lead[:1], "IF") :]))
    is_an_outsider = has(observer, "you", "we", "i", "he", "she") or any(is_a_person(word) for word in observer)
    stated = sum((figure.words for figure in tree.figures), ())
    is_spoken_of = any(tree.is_member(word) or (word.tag == "PRONOUN" and has(stated, word.word)) for word in observer)
    if not verbs or not is_an_outsider or any(listed(word, "content.marked") for word in observer):
        return
    doings = lead[: verbs[-1] + 1]
    if is_spoken_of or any(listed(word, "content.attitudes") for word in doings[:-1] if word.word != "wants"):
        yield from (word for word in doings[-3:] if has(doings[-2:], "TO"))
        return
    for at, word in enumerate(doings):
        near = (*doings[max(at - 3, 0) : at], *takewhile(lambda other: bool(other.key), doings[at + 1 :]))
        if is_verb(word) or not any(map(tree.is_member, near)):
            yield word


def _finds_out(lead: Phrase, at: int) -> bool:
    word, before = lead[at], lead[at - 1]
    passes_on = (
        (before.tag == "IS" and word.word == "told")
        or (before.tag == "TO" and has([word], "say", "report", "know", "complain"))
        or (listed(word, "content.telling") and has(lead[at + 1 :][:1], "you", "me", "us", "the"))
    )
    is_passive = before.tag == "IS" and is_past(word)
    return passes_on or (word.tag in ("W", "ASK") and listed(word, "content.perceiving") and not is_passive)


def _handlers(words: Phrase) -> Iterator[Word]:
    """Who looks at the one picked, and why: "is checked by the auditor", "is picked for review"."""
    for at, word in enumerate(words):
        after = tuple(other for other in words[at + 1 :] if other.tag != "RANDOM" and other.word != "RANDOM")
        is_examined = is_past(word) and listed(word, "content.examining") and has(after[:1], "by")
        is_picked = is_past(word) and listed(word, "content.picking") and has(after[:1], "for")
        if is_examined or (is_picked and has(words, "RANDOM")):
            noun = after[1 + has(after[1:2], "A", "the") :]
            yield from (one for one in takewhile(lambda other: other.tag == "W", noun) if one.text.islower())


def _dates(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "On Tuesday" is only when it happened, unless the facts tell days apart."""
    stated = tree.setting + sum((rate.figure.words for rate in tree.rates), ())
    if not any(listed(word, "content.dates") or has([word], "night", "daytime") for word in stated):
        for before, word in pairwise(words):
            is_a_day = word.word.endswith("day") and word.text.istitle()
            if listed(word, "content.dates") and not is_plural(word) and (is_a_day or has([before], "this", "that")):
                yield word


def _moves(words: Phrase, tree: Tree) -> Iterator[Word]:
    """ "Walks into class late" is "is late", where nobody's walking is in question."""
    for word, after in pairwise(words):
        is_a_step = listed(word, "content.moving") and has([after], "into", "through", "in", "past")
        if is_a_step and not akin(word, tree.vocabulary):
            yield word
