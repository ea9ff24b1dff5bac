"""The shorter names by which a question may go back to the cases and the evidence of a tree."""

from collections.abc import Iterator
from dataclasses import replace

from symbayes.read.english.lexicon import Phrase, Word, has, heavy, is_verb, listed
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.syntax import PREPOSITIONS, is_past
from symbayes.read.english.trees.marks import Names, akin, marks
from symbayes.read.english.trees.rates import Rate
from symbayes.read.english.trees.tree import Tree


def with_shorter_names(tree: Tree) -> Iterator[Tree]:
    """The tree itself, and then the same facts under names that have fewer words."""
    told = sum((*(piece.words for piece in tree.story), *(ask.words for ask in tree.outline.asks)), ())
    cores = _cores(tree, told)
    for cases in dict.fromkeys([tree.names.cases, _as_in_rates(tree)]):
        for core in dict.fromkeys([tree.names.core, *cores]):
            fringe = tuple(word for word in tree.names.core + tree.names.fringe if word not in core)
            names = replace(tree.names, cases=cases, core=core, fringe=fringe)
            if names == tree.names or all(_keeps_its_sign(rate, tree.names, names) for rate in tree.rates):
                yield replace(tree, names=names)


def _as_in_rates(tree: Tree) -> tuple[Phrase, ...]:
    """ "Line 1 bottles most of the milk in Leeds" gives its case no name that its rate does not use."""
    named = [
        sum((rate.named for rate in tree.rates if rate.case == case or tree.branching.is_lone), ())
        for case in range(len(tree.names.cases))
    ]
    return tuple(
        tuple(word for word in name if akin(word, used)) or name
        for name, used in zip(tree.names.cases, named, strict=True)
    )


def _cores(tree: Tree, told: Phrase) -> Iterator[Phrase]:
    names = tree.names
    model = next((rate.said for rate in tree.rates if set(names.core) & set(rate.said)), ())
    for word in (word for word in model if word in names.evidence and names.sought is None):
        uses = [at for at, other in enumerate(told) if akin(other, (word,))]
        left_out = [other for other in names.core if other in model and not akin(other, told)]
        if (
            uses
            and (left_out or word in names.core or not heavy(names.core))
            and all(_can_be_left_out(other, word, model, told[: uses[-1]]) for other in left_out)
        ):
            yield (word,)


def _can_be_left_out(word: Word, kept: Word, said: Phrase, lead: Phrase) -> bool:
    """`lead` is what the question has before the word that it keeps."""
    at, place = said.index(word), said.index(kept)
    if has(lead[-1:], "this", "these", "such"):
        return not is_verb(kept)  # "this phrase"
    if word.tag != "W" and word.word != "second":
        return False
    if place < at and has(said[place:at], *PREPOSITIONS) and (kept.heavy or is_verb(kept) or is_past(kept)):
        return not listed(kept, "content.vacuous") and not has(said[at:], "WHO", "THAT")  # "is damaged | by acid rain"
    if is_marked(word):
        return False
    if place < at and is_verb(kept) and has(lead[-2:], "those") and has(lead[-1:], "who"):
        return not listed(kept, "content.vacuous") and not has(said[place:at], "NOT")  # "those who attend"
    if place == at + 1 and has(lead[-1:], "the"):
        return not is_verb(kept)  # "the pool", for "the swimming pool"
    is_had = has(lead[-2:-1], "HAS", "WITH", "without") and has(lead[-1:], "the")
    return is_had and at == place + 1 and listed(word, "content.afflicting")  # "a mite infests 5%"


def _keeps_its_sign(rate: Rate, full: Names, short: Names) -> bool:
    old, new = ({mark.holds for mark in marks(rate.said, names) if mark.case is None} for names in (full, short))
    return not (old and new) or old == new
