"""What follows for all those with the evidence, and so may stand for it: "all who pass are invited to a dinner"."""

from dataclasses import replace

from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_plural, listed
from symbayes.read.english.outline import Aside
from symbayes.read.english.syntax import first_index, is_past, subject_and_predicate, trimmed
from symbayes.read.english.trees.marks import akin, echoes, marks
from symbayes.read.english.trees.tree import Sequel, Tree


def with_sequel(tree: Tree) -> Tree:
    """The tree, with the sequel's words as further names of the evidence, if the question has no other."""
    asked = tree.outline.asks[-1].words
    if any(mark.case is None for mark in marks(asked, tree.names)):
        return tree
    first = min(figure.amount.start for figure in tree.figures)
    for aside in (aside for aside in tree.asides if aside.words[0].start > first):
        who, deed = _who_and_deed(aside.words)
        new = tuple(word for word in deed if _is_new(word, tree) and (word.heavy or is_past(word)))
        shared = tuple(word for word in new if echoes(word, asked))
        is_plain = not has(deed, "NOT", "OR", "Q", "N", "IF", "may", "might", "some") and not marks(deed, tree.names)
        is_alone = not any(
            akin(word, other.words) for word in shared for other in tree.asides if _is_general(other, aside)
        )
        are_the_others = _are_the_others(who, aside, tree)
        if shared and is_plain and is_alone and (are_the_others or _are_those_with_it(who, aside, tree)):
            shared = tuple(replace(word, negative=word.negative != are_the_others) for word in shared)
            fringe = tree.names.fringe + tuple(word for word in new if not akin(word, shared))
            names = replace(tree.names, aliases=shared, fringe=fringe)
            return replace(tree, names=names, sequel=Sequel(aside, deed))
    return tree


def _is_general(other: Aside, sequel: Aside) -> bool:
    """Whether another sentence may tell of more who have the sequel."""
    subject, _ = subject_and_predicate(other.words)
    return other is not sequel and not has(subject[:1], "A", "one")


def _who_and_deed(words: Phrase) -> tuple[Phrase, Phrase]:
    """ "I cover my plants whenever it freezes" has them the other way round."""
    end = first_index(words, "COMMA", "AND") or len(words)
    words = () if heavy(words[end:]) or has(words[end:], "ELSE", "REST") else words[:end]  # "as are the juniors"
    if has(words[:1], "otherwise"):
        return words[:1], words[1:]
    if at := first_index(words, "whenever"):
        return words[at:], words[:at]
    subject, predicate = subject_and_predicate(words)
    return subject, trimmed(tuple(word for word in predicate if word.word != "all"))


def _is_new(word: Word, tree: Tree) -> bool:
    stated = sum((figure.words for figure in tree.figures), ())
    return word.tag == "W" and not akin(word, stated) and not listed(word, "content.removing")


def _are_those_with_it(who: Phrase, aside: Aside, tree: Tree) -> bool:
    found = marks(who, tree.names)
    named = [word for mark in found for word in mark.words]
    stated = sum((figure.words for figure in tree.figures), ())
    if has(who, "NOT", "N", "some", "many", "most", "few") or not all(
        w in named or akin(w, stated) for w in heavy(who)
    ):
        return False
    is_general = has(aside.words, "all", "every", "whenever", "only") or any(map(is_plural, who)) or has(who, "those")
    if found:
        return is_general and [(mark.case, mark.holds) for mark in found] == [(None, True)]
    before = tree.outline.pieces[tree.outline.pieces.index(aside) - 1]
    return has(who[:1], "these") and all(rate.figure.piece is before and rate.holds for rate in tree.rates)


def _are_the_others(who: Phrase, aside: Aside, tree: Tree) -> bool:
    """ "All other calls go to a specialist", straight after the rates."""
    before = tree.outline.pieces[tree.outline.pieces.index(aside) - 1]
    is_next = tree.rates[-1].figure.piece is before and all(rate.holds for rate in tree.rates if rate.is_firm)
    return is_next and has(who, "ELSE", "REST") and all(tree.is_member(word) for word in heavy(who))
