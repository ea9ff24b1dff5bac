"""A number as the rate of the evidence in one case, where its own clause names that case."""

from dataclasses import dataclass, field
from fractions import Fraction

from symbayes.read.english.concepts import is_denying
from symbayes.read.english.judgements import jargon
from symbayes.read.english.lexicon import Doubt, Phrase, Word, has, heavy, is_plural, is_verb, keys, listed
from symbayes.read.english.syntax import PREPOSITIONS
from symbayes.read.english.trees.branching import Branching
from symbayes.read.english.trees.figures import Figure, UnfitError
from symbayes.read.english.trees.marks import marks
from symbayes.read.english.trees.spans import around, conditions


@dataclass(eq=False)
class Rate:
    figure: Figure
    spans: list[Phrase]
    """Its conditions, of which one names the case."""
    case: int | None = None
    """None for a rate over all the cases."""
    named: Phrase = ()
    holds: bool = True
    """Whether it is the rate of the evidence, and not of its opposite."""
    doubts: list[Doubt] = field(default_factory=list)
    rival: Phrase = ()
    versus: int | None = None
    """For a factor, the words for the case whose rate it multiplies, and that case."""

    @property
    def is_firm(self) -> bool:
        """Whether it has a number, and not just a word such as "never"."""
        return self.figure.kind != "soft"

    @property
    def value(self) -> Fraction:
        """The probability of the evidence itself."""
        stated = self.figure.value or Fraction(0)
        return stated if self.holds else 1 - stated

    @property
    def condition(self) -> Phrase:
        return sum(self.spans, ())

    @property
    def said(self) -> Phrase:
        condition = self.condition
        return tuple(word for word in self.figure.words if word not in condition)


def rate_of(figure: Figure, branching: Branching) -> Rate:
    """A case is a condition only where the words put it as one: after "if" or "of", as subject, or as a setting."""
    words, names = figure.words, branching.named
    found = [mark for mark in marks(words, names) if not branching.is_claim(mark.words, words)]
    named = [word for mark in found for word in mark.words if word.key and not is_denying(word)]
    rate = Rate(figure, list(conditions(words, named)))
    if jargon(words) and not any(set(span) & set(named) for span in rate.spans):
        return rate  # the "drug" of "a drug test has a sensitivity of 90%" is no condition
    inside = [mark for span in rate.spans for mark in marks(span, names) if mark.words[-1] in named]
    if found and not inside:
        best = max(found, key=lambda mark: len(heavy(mark.words)))
        nouns = sum(branching.phrases if branching.priors else (), branching.population)
        span = around(words, best.words, nouns)
        is_the_verb = span == words[:1] and is_verb(words[0]) and words[0].text.islower() and not is_plural(words[0])
        is_the_verb = is_the_verb or any(_is_pointed(own, best.words[-1]) for own in rate.spans)
        is_the_verb = is_the_verb or _is_what_these_do(best.words[0], words)
        if span is None or is_the_verb or _is_a_part_of_all(figure) or _is_what_they_have(span, figure):
            raise UnfitError(words, "{} says which case holds, and is no rate")
        if span and has(span[:1], "OF") and has(words[: words.index(span[0])][-1:], "PROB") and has(span, "being"):
            raise UnfitError(words, "{} says which case holds, and is no rate")
        if span and has(words[: words.index(span[0])][-1:], "BUT") and span[0] in figure.after:
            raise UnfitError(words, "{} names two things")
        if span and has(words[: words.index(span[0])], "THAT") and has(words[words.index(span[-1]) + 1 :][:2], "AND"):
            raise UnfitError(words, "{} names two things")
        rate.spans.append(tuple(word for word in span if word not in rate.condition))
        inside = marks(span, names)
    if len({mark.case for mark in inside}) > 1 or not all(mark.holds for mark in inside):
        raise UnfitError(words, "{} names more than one case")
    if inside:
        rate.case, rate.named = inside[0].case, tuple(word for mark in inside for word in mark.words)
    return rate


def _is_a_part_of_all(figure: Figure) -> bool:
    """ "Women who cycle make up 18% of the staff" is a joint probability."""
    verb = figure.before[-1:]
    makes_up = has(verb, "makes", "IS") or any(listed(word, "speech.lists.constituting") for word in verb)
    return makes_up and has(figure.after[:1], "OF")


def _is_what_they_have(span: Phrase, figure: Figure) -> bool:
    """ "5% of the crates hold fruit" says of the crates which case they are of."""
    after = figure.after
    if not span or span[0] not in after or not has(after[:1], "OF") or has(figure.words, "PROB", "RATE", "TIME"):
        return False
    verb = after[: after.index(span[0])][-1:]
    return not has(span[:1], *PREPOSITIONS) and (has(verb, "HAS") or any(is_verb(word) for word in verb))


def _is_what_these_do(word: Word, words: Phrase) -> bool:
    """ "These sell 80% of the time" is no rate among those that sell."""
    at = words.index(word)
    return has(words[:at][-1:], "these") and is_verb(word) and not (is_plural(word) or keys(words[at + 1 :][:1]))


def _is_pointed(condition: Phrase, name: Word) -> bool:
    """Whether the condition already picks a case, so that a verb which names one is what the rate is of."""
    is_cut_short = has(condition, "IF", "WHO") and has(condition[-2:], "AUX") and not keys(condition)
    return is_cut_short or (has(condition, "IF", "ELSE") and is_verb(name))
