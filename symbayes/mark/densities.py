"""Judges what a script says of a parameter's distribution: p(θ | D) ∝ θ^8 (1 - θ)^4, "the posterior is Beta(9, 5)"."""

from contextlib import suppress

from sympy import Expr, Rational, Symbol

from symbayes.mark.feedback import say
from symbayes.mark.key import Key
from symbayes.mark.letters import Letters
from symbayes.mark.margin import Margin
from symbayes.mark.numbers import equal, numeral, rounds_to
from symbayes.mark.progress import Progress
from symbayes.model.continuous import Follows, Proportional
from symbayes.model.distributions import NamedDistribution
from symbayes.model.terms import Term
from symbayes.model.work import Chain, Sentence
from symbayes.read.work.distributions import density_named, distributions_in

_POINTS = (Rational(2, 7), Rational(3, 5), Rational(8, 11))
"""Inside the range of every parameter."""
_ONE_CONVENTION = ("Beta", "Binomial", "Bernoulli", "Poisson")


class Densities:
    def __init__(self, key: Key, letters: Letters, margin: Margin, progress: Progress) -> None:
        self._key, self._letters, self._margin, self._progress = key, letters, margin, progress
        self._asked = {answer: answer.claim.forms[-1] for answer in key.answers if isinstance(answer.claim, Follows)}
        self._last: tuple[NamedDistribution, int] | None = None
        """The last distribution in the script that is neither stated by the problem nor an answer, with its line."""

    def takes(self, chain: Chain) -> bool:
        return bool(self._key.vocabulary.parameters and chain.links and self._kernels(chain))

    def chain(self, chain: Chain) -> None:
        """Each side has to be the solution's function, up to a constant. Symbols of the student's own go unjudged."""
        kernels = self._kernels(chain)
        for link in chain.links:
            side = link.side
            terms = [term for term in self._letters.terms(side) if term.is_closed and not self._letters.undefined(term)]
            if any(_is_multiple(term, kernel) for term in terms for kernel in kernels):
                self._margin.mark(side.line, "true")
            elif terms and self._margin.has_error:
                self._margin.mark(side.line, "follows")
            elif terms and (link.unsure or chain.supposed):
                self._margin.mark(side.line, "unread", say("unread", "formula", text=side.text))
            elif terms:
                self._margin.mark(side.line, "false", say("false", "density", wanted=kernels[0].role, written=terms[0]))
            elif not (side.readings or side.in_words):
                self._margin.mark(side.line, "unread", say("unread", "formula", text=side.text))

    def sentence(self, sentence: Sentence) -> None:
        for written in distributions_in(sentence.text) if self._asked else ():
            if answered := [answer for answer, right in self._asked.items() if _is_same(written, right)]:
                self._progress.reached |= dict.fromkeys(answered, True)
                self._margin.mark(sentence.line, "true")
            elif not any(_is_same(written, stated) for stated in self._key.problem.find(NamedDistribution)):
                self._last = written, sentence.line

    def finish(self) -> None:
        for answer, right in self._asked.items():
            if self._last and answer not in self._progress.reached:
                self._progress.reached[answer] = False
                self._reject(*self._last, right)

    def _reject(self, written: NamedDistribution, line: int, right: NamedDistribution) -> None:
        """Books differ on whether Gamma takes a rate or a scale, and Normal a variance or its root."""
        if written.name not in _ONE_CONVENTION or written.name != right.name or written.symbols - right.symbols:
            self._margin.mark(line, "unread", say("unread", "distribution", written=written))
        elif self._margin.has_error:
            self._margin.mark(line, "follows")
        else:
            self._margin.mark(line, "false", say("false", "distribution", written=written), (right,))

    def _kernels(self, chain: Chain) -> list[Proportional]:
        """What the solution finds the head of the chain to be proportional to."""
        named = density_named(chain.head.text, self._key.vocabulary.parameters) if chain.head.in_words else None
        claims = (step.claim for answer in self._key.answers for step in answer.steps) if named else ()
        return [claim for claim in claims if isinstance(claim, Proportional) and (claim.role, claim.name) == named]


def _is_multiple(term: Term, kernel: Proportional) -> bool:
    with suppress(ArithmeticError):
        ratio: Expr = term.value() / kernel.forms[-1].value()
        first, *others = (ratio.xreplace({Symbol(kernel.name): point}) for point in _POINTS)
        return first != 0 and all(equal(other / first, Rational(1)) for other in others)
    return False


def _is_same(written: NamedDistribution, right: NamedDistribution) -> bool:
    pairs = zip(written.parameters, right.parameters, strict=False)
    return written.name == right.name and all(_agrees(term, other.value()) for term, other in pairs)


def _agrees(term: Term, value: Expr) -> bool:
    number = numeral(term)
    return equal(term.value(), value) or bool(number and "." in number.text and rounds_to(value, term.value(), number))
