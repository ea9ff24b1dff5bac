"""A student's own letters and labels: where they are defined, and what they then stand for."""

from collections.abc import Mapping
from contextlib import suppress

from sympy import Dummy

from symbayes.mark.aliases import renamed
from symbayes.mark.memory import Memory
from symbayes.mark.numbers import NoValueError, evaluate, root
from symbayes.model.events import Event
from symbayes.model.node import Node
from symbayes.model.spelling import spell
from symbayes.model.terms import Prob, Quantity, Sym, Term
from symbayes.model.work import Chain, Side, Work


class Letters:
    def __init__(self, work: Work, memory: Memory, events: Mapping[Event, Event]) -> None:
        self._key, self._events = memory.key, events
        self._chains = [item for item in work.items if isinstance(item, Chain) and item.links]
        self._meanings: dict[str, Term] = {}
        self.implied: dict[Sym, int] = {}
        """The letters that only an equation defines, with its line."""
        # A letter for a quantity may be used before it is defined: "..., where x = P(B)".
        for chain in self._chains:
            self.define_by(chain, again=False)

    def terms(self, side: Side) -> list[Term]:
        """The readings of a side, in the problem's own names."""
        return [self.expanded(renamed(term, self._events)) for term in side.readings]

    def expanded(self, term: Term) -> Term:
        def meaning(node: Node) -> Node | None:
            return self._meanings.get(node.name) if isinstance(node, Sym) else None

        return term.rewrite(meaning) if any(symbol.name in self._meanings for symbol in term.find(Sym)) else term

    def undefined(self, term: Term) -> list[Sym]:
        return list(dict.fromkeys(one for one in term.find(Sym) if one.name not in self._key.vocabulary.symbols))

    def define(self, name: str, meaning: Term) -> None:
        self._meanings[name] = meaning

    def define_by(self, chain: Chain, again: bool) -> None:
        """Take "x = P(B)" or "P(B) = x" as a definition, if x is new or may be defined `again`."""
        first, second = (side.readings[0] if side.readings else None for side in (chain.sides * 2)[:2])
        for letter, written in ((first, second), (second, first)):
            if isinstance(letter, Sym) and isinstance(written, Quantity) and self.undefined(letter):
                meaning = renamed(written, self._events)
                if (again or letter.name not in self._meanings) and not self._key.vocabulary.strangers(meaning):
                    self.define(letter.name, meaning)

    def label_of(self, chain: Chain) -> str | None:
        """The head, if it only names the value: words, a new letter, or the probability of an unknown event."""
        if not chain.links or chain.links[0].sign not in "=≈":
            return None
        head, terms = chain.head, self.terms(chain.head)
        if head.in_words or (
            len(terms) == 1 and isinstance(terms[0], Prob) and self._key.vocabulary.strangers(terms[0])
        ):
            return head.text
        letter = head.readings[0] if len(terms) == 1 else None
        if not isinstance(letter, Sym) or not self.undefined(letter):
            return None
        recursive = any(letter in term.find(Sym) for term in chain.links[0].side.readings)
        is_new = letter.name not in self._meanings or (chain.defines and terms[0].is_closed)
        return letter.name if is_new and not recursive else None

    def may_be_reused(self, head: Side) -> bool:
        """Whether the head is a letter for a mere number, which a student may give another value later."""
        letter = head.readings[0] if head.readings else None
        defined = self._meanings.get(letter.name) if isinstance(letter, Sym) and letter not in self.implied else None
        return defined is not None and defined.is_closed

    def solve(self, left: Term, right: Term, line: int) -> None:
        """An equation defines its one new letter, if the student goes on to solve for it."""
        letters = list(dict.fromkeys(self.undefined(left) + self.undefined(right)))
        if len(letters) != 1 or not any(letters[0] in chain.head.readings for chain in self._chains):
            return
        unknown = Dummy()
        with suppress(NoValueError):
            first, second = (
                evaluate(side, lambda part: unknown if part == letters[0] else self._key.lookup(part))
                for side in (left, right)
            )
            if (value := root(first - second, unknown)) is not None:
                self.define(letters[0].name, spell(value, decimals=True))
                self.implied[letters[0]] = line
