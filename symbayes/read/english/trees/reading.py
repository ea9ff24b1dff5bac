"""Tries each guess at a tree, and keeps the readings whose facts fit and whose questions can be put."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symbayes.read.english.lexicon import Doubt
from symbayes.read.english.outline import Outline
from symbayes.read.english.trees.audit import rate_doubts
from symbayes.read.english.trees.branches import branchings
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.cautions import cautions
from symbayes.read.english.trees.figures import Figure, UnfitError, layouts, unnumbered
from symbayes.read.english.trees.fitting import fitted
from symbayes.read.english.trees.question import Asked, questions_of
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
    def doubts(self) -> list[Doubt]:
        return self.cautions + self.strays


def trees_of(outlines: Sequence[Outline]) -> list[TreeReading]:
    """The readings under the first way to cut the sentences that has any, least doubtful first."""
    for outline in outlines:
        for layout in layouts(outline) if outline.asks else ():
            figures = for_one_value(layout, outline)
            guesses = branchings(figures, unnumbered(outline, figures))
            if found := [reading for ways in guesses for reading in _first_fit(ways, figures, outline)]:
                ranked = sorted(found, key=lambda reading: len(reading.strays))
                return [replace(reading, cautions=found[0].cautions) for reading in ranked]
    return []


def _first_fit(ways: list[Branching], figures: list[Figure], outline: Outline) -> list[TreeReading]:
    """The facts alone settle the tree. Its question is then read in any of the names that give those same facts."""
    found: list[TreeReading] = []
    first = None
    for branching in ways:
        try:
            tree = fitted(branching, figures, outline)
        except UnfitError:
            continue
        first = first or tree
        for shortened in with_shorter_names(tree) if tree.gist == first.gist else ():
            with suppress(UnfitError):
                found.append(_with_questions(shortened))
                if not found[-1].strays:
                    return found[-1:]
    return found[:1]


def _with_questions(tree: Tree) -> TreeReading:
    questions = questions_of(tree)
    strays = [*rate_doubts(tree), *(found for asked in questions for found in asked.doubts)]
    return TreeReading(tree, questions, strays, list(cautions(tree)))
