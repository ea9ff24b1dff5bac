"""Tries each guess at a tree, and keeps the readings whose facts fit and whose questions can be put."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symbayes.read.english.lexicon import SLIGHT, Doubt, doubt
from symbayes.read.english.outline import Outline
from symbayes.read.english.scheme import is_marked
from symbayes.read.english.trees.audit import rate_doubts
from symbayes.read.english.trees.branches import branchings
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.cautions import cautions, prior_among_the_evidence
from symbayes.read.english.trees.figures import Figure, UnfitError, layouts, unnumbered
from symbayes.read.english.trees.fitting import fitted
from symbayes.read.english.trees.pairs import with_predicate_passed_on
from symbayes.read.english.trees.question import Asked, questions_of
from symbayes.read.english.trees.sequels import with_sequel
from symbayes.read.english.trees.shortening import with_shorter_names
from symbayes.read.english.trees.tree import Tree
from symbayes.read.english.trees.values import for_one_value


@dataclass(frozen=True)
class TreeReading:
    tree: Tree
    questions: list[Asked]
    strays: list[Doubt]
    cautions: list[Doubt]
    """The doubts that hold against any reading of the problem."""

    @property
    def assumed(self) -> list[Doubt]:
        """What may be taken for granted, unless the reading is strict."""
        sequel = self.tree.sequel
        return [doubt(sequel.piece.words, "it is not stated that {} holds for no others")] if sequel else []

    @property
    def is_nearly_sure(self) -> bool:
        """Whether only plain words keep it from being certain, so that no other reading should contradict it."""
        text = sum(self.tree.outline.phrases, ())
        edges = {edge for found in self.strays for edge in (found.span.start, found.span.end)}
        is_pointed = any(is_marked(word) for word in text if word.key and edges & {word.start, word.end})
        return not is_pointed and all(found.cost <= SLIGHT for found in self.doubts)

    @property
    def doubts(self) -> list[Doubt]:
        return self.cautions + self.strays


def trees_of(outlines: Sequence[Outline]) -> list[TreeReading]:
    """The readings under the first way to cut the sentences that has any, least doubtful first."""
    for outline in outlines:
        for layout in layouts(outline) if outline.asks else ():
            figures = with_predicate_passed_on(for_one_value(layout, outline))
            guesses = branchings(figures, unnumbered(outline, figures))
            if found := [reading for ways in guesses for reading in _first_fit(ways, figures, outline)]:
                found = [reading for reading in found if not _takes_shares_for_rates(reading.tree, found[0].tree)]
                found[1:] = [reading for reading in found[1:] if not any(prior_among_the_evidence(reading.tree))]
                ranked = sorted(found, key=lambda reading: len(reading.strays))
                return [replace(reading, cautions=found[0].cautions) for reading in ranked]
    return []


def _takes_shares_for_rates(tree: Tree, first: Tree) -> bool:
    """Numbers that add up to 1, and fit as the shares of the cases, are hardly the rates of a lone one."""
    shares = set(first.branching.priors)
    return tree.branching.is_lone and len(shares) > 1 and shares <= {rate.figure for rate in tree.rates}


def _first_fit(ways: list[Branching], figures: list[Figure], outline: Outline) -> list[TreeReading]:
    """The facts alone settle the tree. Its question is then read in any of the names that give those same facts."""
    found: list[TreeReading] = []
    first = None
    for tree in (tree for branching in ways for tree in fitted(branching, figures, outline)):
        first = first or tree
        for shortened in with_shorter_names(with_sequel(tree)) if tree.gist == first.gist else ():
            with suppress(UnfitError):
                found.append(_with_questions(shortened))
                if not found[-1].strays:
                    return found[-1:]
    return found[:1]


def _with_questions(tree: Tree) -> TreeReading:
    questions = questions_of(tree)
    strays = [*rate_doubts(tree), *(found for asked in questions for found in asked.doubts)]
    return TreeReading(tree, questions, strays, list(cautions(tree)))
