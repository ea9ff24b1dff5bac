"""One reading of a problem's numbers as a tree, and the words that it takes as known."""

from dataclasses import dataclass
from functools import cached_property

from symbayes.read.english.lexicon import Phrase, Word, has
from symbayes.read.english.outline import Aside, Outline
from symbayes.read.english.remarks import is_change
from symbayes.read.english.syntax import first_index, subject_and_predicate
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import Names, echoes
from symbayes.read.english.trees.priors import Shares
from symbayes.read.english.trees.rates import Rate


@dataclass(frozen=True)
class Sequel:
    """What is said to follow from the evidence, and is taken to happen only then."""

    piece: Aside
    deed: Phrase


@dataclass(frozen=True)
class Tree:
    outline: Outline
    branching: Branching
    names: Names
    shares: Shares
    rates: list[Rate]
    sequel: Sequel | None = None

    @property
    def figures(self) -> list[Figure]:
        return [*self.branching.used, *(rate.figure for rate in self.rates)]

    @property
    def gist(self) -> object:
        """What the numbers are taken to say, whatever the names."""
        return self.shares.values, [(rate.case, rate.value) for rate in self.rates]

    @cached_property
    def _numbered(self) -> set[Aside]:
        stated = {piece for piece in self.outline.pieces if has(piece.words, "Q") and not is_change(piece.words)}
        stated |= {self.sequel.piece} if self.sequel else set()
        return {*stated, *self.shares.pieces, *(figure.piece for figure in self.figures)}

    @cached_property
    def asides(self) -> list[Aside]:
        """The sentences that gave no number."""
        return [piece for piece in self.outline.pieces if piece not in self._numbered]

    @cached_property
    def story(self) -> list[Aside]:
        """Those that come after the numbers."""
        asked = min((ask.words[-1].start for ask in self.outline.asks), default=0)
        last = max((piece.words[0].start for piece in self._numbered if piece.words[0].start < asked), default=0)
        return [piece for piece in self.asides if piece.words[0].start >= last]

    @cached_property
    def early(self) -> list[Aside]:
        return [piece for piece in self.asides if piece not in self.story]

    @cached_property
    def scene(self) -> Phrase:
        """The words that come before the story, and are in no clause with a number."""
        pieces = (*self.early, *self.shares.pieces, *([self.sequel.piece] if self.sequel else []))
        told = (word for piece in pieces for word in piece.words)
        return (*told, *(word for figure in self.figures for word in figure.remarks))

    @cached_property
    def setting(self) -> Phrase:
        """The words that bring in the cases."""
        branching = self.branching
        return sum((*(figure.words for figure in branching.used), *branching.phrases), branching.population)

    @cached_property
    def said(self) -> Phrase:
        """The words of the rates, outside their conditions."""
        return sum((rate.said for rate in self.rates), ())

    @cached_property
    def conditions(self) -> Phrase:
        return sum((rate.condition for rate in self.rates), ())

    @cached_property
    def judges(self) -> Phrase:
        """The words for whoever gives the verdicts: "an expert", "a home testing kit"."""
        openings = (rate.figure.before for rate in self.rates)
        subjects = (words[: first_index(words, "WHO", "IF", "PROB", "RATE")] for words in openings)
        return tuple(word for words in subjects for word in subject_and_predicate(words)[0] or words[-2:-1])

    @cached_property
    def vocabulary(self) -> Phrase:
        """Every word before the story."""
        return self.setting + self.scene + sum((rate.figure.words for rate in self.rates), ())

    def is_member(self, word: Word) -> bool:
        """Whether it is a word for those who are counted."""
        return echoes(word, self.branching.population)

    def is_size(self, word: Word) -> bool:
        """Whether it is the number of cases, or of members."""
        branching = self.branching
        sizes = [len(branching.names), sum(prior.value or 0 for prior in branching.priors)]
        sizes += [branching.total.value or 0] if branching.total else []
        return word.tag == "N" and word.key in (f"#{size}" for size in sizes)
