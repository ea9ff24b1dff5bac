"""The words of the facts that a tree leaves unread. One that could narrow a case or the evidence is a doubt."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.judgements import correctness, jargon
from symbayes.read.english.lexicon import (
    Doubt,
    Phrase,
    Word,
    doubt,
    has,
    is_plural,
    is_verb,
    keys,
    listed,
    stray_doubts,
)
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import ends_in_ing, first_index, is_past, subject_and_predicate
from symbayes.read.english.trees.marks import echoes, marks, names_evidence
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.spans import points_back
from symbayes.read.english.trees.tree import Tree

_CUES = ("EQUALLY", "ALL_BUT", "EXCLUSIVE", "RATHER_THAN")
OPERATORS = ("Q", "BOUND", "NOT", "FORMULA", "REST", "ELSE", "THAN", "GROUP", "whether", *_CUES)
"""Words that change a meaning wherever they are left over."""

_PLAIN_BESIDE_A_NUMBER = ("times", "average", "most", "additional")


def rate_doubts(tree: Tree) -> Iterator[Doubt]:
    for rate in tree.rates:
        yield from rate.doubts
        if rate.figure.size == 1 and points_back(rate.figure.words) and _is_adrift(rate, tree):
            yield doubt(rate.figure.words, "it is not clear what {} is a share of")
        yield from stray_doubts([word for span in rate.spans for word in _in_condition(span, rate, tree)])
        yield from stray_doubts(in_predicate(rate, tree))
    yield from _unread_remarks(tree)


def _is_adrift(rate: Rate, tree: Tree) -> bool:
    """Whether it names a case by other words than its pointer, and what that points at is no case."""
    if rate.named and set(rate.named).isdisjoint(rate.figure.words):
        return False
    if rate.named and not has(rate.figure.words[:2], "these") and not has(rate.figure.after[:2], "these"):
        return False
    earlier = [figure for figure in tree.figures if figure.amount.start < rate.figure.amount.start]
    return bool(earlier) and max(earlier, key=lambda figure: figure.amount.start) not in tree.branching.used


def _unread_remarks(tree: Tree) -> Iterator[Doubt]:
    """ "Cracked eggs are thrown out", among the numbers, may change what they count."""
    read = {word for rate in tree.rates for word in rate.figure.words}
    start = min(figure.amount.start for figure in tree.figures)
    riders = [figure.rider for figure in tree.figures if figure.rider and read.isdisjoint(figure.rider)]
    for words in (*riders, *(aside.words for aside in tree.early if aside.words[0].start > start)):
        _, predicate = subject_and_predicate(words)
        is_of_the_marked = has(words[:1], "these", "those", "they") or marks(
            words[: len(words) - len(predicate)], tree.names
        )
        if is_of_the_marked and any(listed(word, "content.removing") for word in predicate):
            yield doubt(words, "{} may change what the numbers count")
        elif (
            words in riders
            and not ends_in_ing(words[0])
            and any(is_marked(word) for word in words if word.key and not echoes(word, tree.setting + tree.said))
        ):
            yield doubt(words, "nothing in the reading accounts for {}")


def _in_condition(span: Phrase, rate: Rate, tree: Tree) -> Iterator[Word]:
    is_what_it_counts = has(span[:1], "OF") and len(keys(span)) == 1 and is_plural(span[-1]) and len(rate.spans) > 1
    if _sets_the_scene(span, rate, tree) or (is_what_it_counts and not is_marked(span[-1]) and has(span[1:2], "the")):
        return
    others = [other.figure.words for other in tree.rates if other.figure is not rate.figure]
    for at, word in enumerate(span):
        if (
            word in rate.named
            or tree.is_size(word)
            or (rate.case == 1 and tree.branching.is_lone and _is_the_ordinary_case(word, span, tree))
            or has([word], "suffering", "remember", "remembers")
            or (word.tag in ("ELSE", "REST") and rate.case is not None)
        ):
            continue
        if has([word], *OPERATORS, "OR", "may", "might"):
            yield word
        elif word.heavy and not echoes(word, tree.setting):
            is_known = all(echoes(word, other) for other in others) or echoes(word, tree.scene + tree.names.evidence)
            is_known = is_known or _defines_the_case(rate, span, tree) or _opens_them_all(word, span, rate, tree)
            if _is_pointed(word, tree) or not (is_known or _only_carries_the_name(span, at, rate)):
                yield word


def _is_the_ordinary_case(word: Word, span: Phrase, tree: Tree) -> bool:
    """ "With normal hearing" and "noncarriers" only say that what is looked for is not there."""
    is_denied = word.negative and echoes(replace(word, negative=False), tree.names.cases[0])
    return tree.names.sought == 0 and not has(span, "NOT") and (is_denied or listed(word, "senses.ordinary"))


def _defines_the_case(rate: Rate, span: Phrase, tree: Tree) -> bool:
    """A case is told in full where it is first spoken of, and its share may go back to that in fewer words."""
    branching = tree.branching
    is_first = rate is tree.rates[0] and all(
        rate.figure.amount.start < prior.amount.start for prior in branching.priors
    )
    others = [other for other in tree.rates if other is not rate and other.case is not None]
    is_denied = bool(others) and all(has(other.named + other.condition, "NOT", "ELSE") for other in others)
    is_one_thing = not set(span).isdisjoint(rate.named) and not has(span, "AND", "BUT")
    return branching.is_lone and is_first and is_denied and is_one_thing


def _opens_them_all(word: Word, span: Phrase, rate: Rate, tree: Tree) -> bool:
    """ "In their first year, ..." goes with each rate of its sentence, where the question has it too."""
    is_shared = span[0] is rate.figure.piece.words[0] and all(
        one.figure.piece is rate.figure.piece for one in tree.rates
    )
    asked = sum((ask.words for ask in tree.outline.asks), ())
    return is_shared and set(span).isdisjoint(rate.named) and echoes(word, asked)


def _sets_the_scene(span: Phrase, rate: Rate, tree: Tree) -> bool:
    """ "In a recent election, ..."; or a cause that goes with every rate of a list: "due to rain, ..."."""
    if not has(span[:1], "PREP") or has(span, *OPERATORS) or not set(span).isdisjoint(rate.named):
        return False
    is_a_means = has(span[:1], "by") and any(map(ends_in_ing, span[1:2])) and listed(span[1], "content.examining")
    is_a_source = has(span[:1], "from") and listed(span[-1], "content.records")
    is_a_source = is_a_source or (
        rate.case is None and listed(span[-1], "speech.lists.occasions") and has(span, "over")
    )
    return (
        has(span[1:2], "A")
        or is_a_means
        or is_a_source
        or (has(span[:1], "from") and all(span[0] in one.figure.words for one in tree.rates))
    )


def _only_carries_the_name(span: Phrase, at: int, rate: Rate) -> bool:
    """The noun of "wheat acreage", the verb of "travelling by sea", the subject of "if the main rival bids"."""
    word, after = span[at], span[at + 1 :]
    is_subject = has(span[:1], "IF") and word in subject_and_predicate(span[1:])[0]
    if is_subject and (has(span[1:2], "THE") or (at == 1 and (word.text.istitle() or _is_taken_up(rate)))):
        return True
    is_head = not keys(after[:1]) and any(other in rate.named for other in span[:at][-2:] + after)
    is_link = (is_verb(word) or is_past(word) or ends_in_ing(word)) and any(other in rate.named for other in after)
    is_a_title = has(span[:at][-1:], "its", "their", "his", "her") and any(
        other.text.istitle() for other in rate.named
    )  # "its rival Brolly"
    is_a_place = has(span[:at][-3:], "A") and has(span[at - 3 : at - 1], "OF", "in", "at")
    is_a_place = is_a_place and (rate.case is None or _is_last(span, rate))
    return (is_head or is_link or is_a_title or is_a_place) and not has(span[:at], "AND")


def _is_taken_up(rate: Rate) -> bool:
    """Whether a later condition of its sentence goes back to its subject: "if oil prices fall, ... if they rise"."""
    later = (word for word in rate.figure.piece.words if word.start > rate.figure.words[-1].start)
    return any(link.tag == "IF" and has([word], "it", "they") for link, word in pairwise(later))


def _is_last(span: Phrase, rate: Rate) -> bool:
    """Whether it closes a list of rates, and so may be said of them all: "... and 20% of the tenors in a choir"."""
    earlier = (word for word in rate.figure.piece.words if word.start < rate.figure.amount.start)
    later = (word for word in rate.figure.piece.words if word.start > span[-1].start)
    return has(earlier, "Q") and not has(later, "Q") and has(span[:1], "OF")


def _is_pointed(word: Word, tree: Tree) -> bool:
    return is_marked(word) and not tree.is_size(word)


def in_predicate(rate: Rate, tree: Tree) -> list[Word]:
    """The words outside the rate's conditions that the evidence does not account for."""
    words = rate.figure.words
    used = [rate.figure.amount, *(word for mark in marks(words, tree.names) for word in mark.words)]
    is_paired = rate.figure in tree.branching.partners
    used += [word for word in words if word.word == "SOME" or (is_paired and word.tag == "ELSE")]
    used += _attribution(words) + _explanation(rate.figure.after)
    asked = sum((ask.words for ask in tree.outline.asks), ())
    used += [word for word in tree.rates[0].figure.piece.words[:1] if word.tag == "LABEL" and echoes(word, asked)]
    used += [word for word in words if word.tag == "NOT" and not names_evidence(words, tree.names)]
    return [word for word in rate.said if word not in used and _is_unread(word, tree)]


def _attribution(words: Phrase) -> Phrase:
    """The "builder reckons" of "a builder reckons the chance to be 0.2"."""
    opening = words[: first_index(words, "PROB") or 0]
    verbs = [at for at, word in enumerate(opening) if at and listed(word, "speech.lists.believing")]
    is_plain = bool(verbs) and not keys(opening[verbs[-1] + 1 :]) and not has(opening[verbs[-1] - 1 :], "NOT")
    start = verbs[-1] - 1 - (has(opening[:1], "A") and verbs[-1] == 3) if verbs else 0
    return tuple(word for word in opening[start:] if word.tag == "W" and not is_marked(word)) if is_plain else ()


def _explanation(words: Phrase) -> Phrase:
    """Why a rate is what it is changes nothing: "..., because the fin is clipped"."""
    start = first_index(words, "because", "owing")
    reason = () if start is None else words[start:]
    return () if has(reason, "Q", "NOT", "IF") else reason


def _is_unread(word: Word, tree: Tree) -> bool:
    if has([word], *OPERATORS):
        return True
    if echoes(word, tree.setting) or tree.is_size(word):
        return False
    if word.tag == "W" and listed(word, "classes.lists.operators") and word.word not in _PLAIN_BESIDE_A_NUMBER:
        return True
    if not word.heavy or echoes(word, tree.names.evidence) or is_denying(word) or correctness((word,)) is not None:
        return False
    if tree.names.sought is not None:  # any word may name the test, or how it gives its verdict
        return _is_pointed(word, tree) and not (is_reporting(word) or jargon((word,)) or word in tree.judges)
    return _is_pointed(word, tree) or not echoes(word, tree.scene)
