"""One guess at the cases that a tree branches into."""

from dataclasses import dataclass
from functools import cached_property

from symbayes.read.english.lexicon import Phrase, has
from symbayes.read.english.mentions import is_reporting
from symbayes.read.english.syntax import is_past
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import Names, echoes, is_claimed
from symbayes.read.english.trees.telling import own_words


@dataclass(frozen=True)
class Branching:
    names: tuple[Phrase, ...]
    priors: tuple[Figure, ...] = ()
    """The share or count of each case, from the first on. There may be fewer than there are cases."""
    phrases: tuple[Phrase, ...] = ()
    """The words that bring in each case."""
    population: Phrase = ()
    total: Figure | None = None
    listed: Phrase = ()
    """The nouns that the text counts as many of as there are cases."""
    partners: tuple[Figure, ...] = ()
    """The rate of each case, where that is known only by standing beside its share."""
    reporting: Phrase = ()
    """The verbs in which the rates give a verdict."""
    compared: Phrase = ()
    """The clause that says how many more there are of one case than of the other."""

    @cached_property
    def named(self) -> Names:
        shared = set(sum(self.phrases, ())) - set(sum(own_words(self.phrases), ()))
        nested = tuple(word for name in self.names for word in name if word in shared)
        pairs = enumerate(zip(self.names, self.phrases, strict=False))
        denied = frozenset(case for case, pair in pairs if len(self.names) > 2 and _is_denied(*pair))
        return Names(self.names, nested, sum(self.phrases, self.listed), denied=denied, members=self.population)

    @property
    def is_lone(self) -> bool:
        """Whether the second case is only the first denied."""
        return len(self.names) == 2 and len(self.phrases) == 1

    @property
    def used(self) -> tuple[Figure, ...]:
        return (*self.priors, *filter(None, [self.total]))

    def is_claim(self, named: Phrase, words: Phrase) -> bool:
        """Whether the case is only reported. Where the priors are of what is "classed as" good, that is the case."""
        own = sum((figure.words for figure in self.priors), ())
        verbs = [word for word in words if is_reporting(word) and word.start < named[-1].start]
        is_as_in_priors = bool(verbs) and all(is_past(verb) and echoes(verb, own) for verb in verbs)
        is_possible = len(self.names) == 2 or bool(self.reporting)
        return is_possible and is_claimed(named, words, self.reporting) and not is_as_in_priors


def _is_denied(name: Phrase, phrase: Phrase) -> bool:
    return bool(name) and name[-1] in phrase and has(phrase[: phrase.index(name[-1])][-4:], "NOT")
