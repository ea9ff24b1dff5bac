"""Random networks, and brute force over their joint distributions. It shares no code with the package."""

import itertools
import math
from fractions import Fraction
from functools import cached_property


class RandomNetwork:
    """Connected, with about one row in six holding a 0. Variable Vi has the values s0, s1, ..."""

    def __init__(self, chance, size, most_values=3):
        self.chance = chance
        self.names = [f"V{index}" for index in range(size)]
        self.values = {name: [f"s{i}" for i in range(chance.randint(2, most_values))] for name in self.names}
        self.parents = {
            name: chance.sample(self.names[:index], min(index, chance.randint(1, 2)))
            for index, name in enumerate(self.names)
        }
        self.rows = {
            name: {case: self._row(name) for case in itertools.product(*(self.values[p] for p in self.parents[name]))}
            for name in self.names
        }

    def _row(self, name):
        low = 0 if self.chance.random() < 0.5 else 1
        cuts = sorted(self.chance.sample(range(low, 10), len(self.values[name]) - 1))
        shares = [Fraction(high - low, 10) for low, high in itertools.pairwise([0, *cuts, 10])]
        self.chance.shuffle(shares)
        return dict(zip(self.values[name], shares, strict=True))

    @cached_property
    def joint(self):
        worlds = (dict(zip(self.names, case, strict=True)) for case in itertools.product(*self.values.values()))
        return [(world, math.prod(self._entry(name, world) for name in self.names)) for world in worlds]

    def _entry(self, name, world):
        return self.rows[name][tuple(world[parent] for parent in self.parents[name])][world[name]]

    def probability(self, event, given=lambda world: True):
        """None if it is undefined."""
        whole = sum(weight for world, weight in self.joint if given(world))
        return sum(weight for world, weight in self.joint if given(world) and event(world)) / whole if whole else None

    def event(self, width):
        """Its notation, and its test."""
        if width == 1:
            name = self.chance.choice(self.names)
            value, denied = self.chance.choice(self.values[name]), self.chance.random() < 0.25
            return f"{'not ' * denied}({name} = {value})", lambda world: (world[name] == value) != denied
        texts, tests = zip(*(self.event(self.chance.choice([1, 1, 1, width - 1])) for _ in range(width)), strict=True)
        word, holds = self.chance.choice([("and", all), ("and", all), ("or", any)])
        return "(" + f" {word} ".join(texts) + ")", lambda world: holds(test(world) for test in tests)

    def notation(self):
        lines = [f"{name} = {{{', '.join(values)}}}" for name, values in self.values.items()]
        lines += [f"{parent} -> {name}" for name in self.names for parent in self.parents[name]]
        for name in self.names:
            for case, row in self.rows[name].items():
                given = ", ".join(map("{} = {}".format, self.parents[name], case))
                lines += [f"P({name} = {v}{' | ' * bool(given)}{given}) = {p}" for v, p in list(row.items())[1:]]
        return "\n".join(lines) + "\n"

    def bif(self):
        """With the blocks and rows in any order."""
        blocks = [
            f"variable {n} {{ type discrete [ {len(v)} ] {{ {', '.join(v)} }}; }}" for n, v in self.values.items()
        ]
        for name, parents in self.parents.items():
            rows = [
                (f"({', '.join(case)})" if case else "table") + f" {', '.join(str(float(p)) for p in row.values())};"
                for case, row in self.rows[name].items()
            ]
            self.chance.shuffle(rows)
            blocks.append(f"probability ( {name}{' | ' * bool(parents)}{', '.join(parents)} ) {{ {' '.join(rows)} }}")
        self.chance.shuffle(blocks)
        return "network random { }\n" + "\n".join(blocks)
