"""What all the theories of one problem share: its logic, and the names in use."""

import itertools
import string
from dataclasses import dataclass, field

from sympy import Dummy, Expr

from symbayes.model.events import Atom
from symbayes.model.space import Logic
from symbayes.model.terms import Prob, Sym


@dataclass
class Setting:
    logic: Logic
    decimals: bool = True
    taken: set[str] = field(default_factory=set)
    """The names that the problem uses."""
    names: dict[Prob, Sym] = field(default_factory=dict)
    """The symbols that the solver has given to probabilities."""

    def name(self, prob: Prob) -> Sym:
        if prob not in self.names:
            initial = prob.event.name[:1].lower() if isinstance(prob.event, Atom) else "u"
            letters = [initial] * (initial in string.ascii_lowercase and initial not in "elo") + list("uvwst")
            options = itertools.chain(letters, (f"u{number}" for number in itertools.count(1)))
            self.names[prob] = Sym(next(name for name in options if name not in self.taken))
            self.taken.add(self.names[prob].name)
        return self.names[prob]

    @property
    def cell_letter(self) -> str:
        stems = {name.rstrip(string.digits) for name in self.taken}
        return next((letter for letter in "xyzwc" if letter not in stems), "cell")

    def is_private(self, value: Expr) -> bool:
        """Whether the value holds something that the problem has no name for."""
        own = {symbol.value() for symbol in self.names.values()}
        return any(isinstance(symbol, Dummy) or symbol in own for symbol in value.free_symbols)
