"""Random small experiments, against a listing of every way in which they can go."""

import itertools
import math
import operator
import random
from fractions import Fraction

import pytest

import symbayes

COLOURS = ("red", "blue", "green")
SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}


class Experiment:
    """Its text, and every history: a probability, what each bag then holds, and what each drawing gave."""

    def __init__(self, rng):
        self.rng, self.numbered, self.sizes = rng, rng.random() < 0.5, {}
        labels = (1, 2, 3, 4) if self.numbered else COLOURS
        bags = {name: [*labels[:3], *rng.choices(labels, k=rng.randint(1, 2))] for name in ("A", "B")}
        self.labels = labels[:3]
        self.lines = [f"{name} holds {', '.join(map(str, things))}" for name, things in bags.items()]
        self.histories = [(Fraction(1), bags, {})]
        budget = 4
        for name in "XYZ"[: rng.randint(1, 3)]:
            if budget:
                size = rng.randint(1, min(3, budget))
                budget -= size
                if self.sizes and rng.random() < 0.5:
                    self.put()
                self.draw(name, size)

    def draw(self, name, size):
        replaced, (first, second) = self.rng.random() < 0.4, self.rng.sample("AB", 2)
        words, chooses_first = self.event(0) if self.sizes and self.rng.random() < 0.4 else ("", lambda _: True)
        source = f"{first} if {words}, from {second} otherwise" if words else first
        self.lines.append(f"{name} = {size} draws with{'' if replaced else 'out'} replacement from {source}")
        after = []
        for chance, bags, drawn in self.histories:
            bag = first if chooses_first(drawn) else second
            places = range(len(bags[bag]))
            picks = list(itertools.product(places, repeat=size) if replaced else itertools.permutations(places, size))
            for pick in picks:
                left = [thing for place, thing in enumerate(bags[bag]) if replaced or place not in pick]
                after.append((chance / len(picks), bags | {bag: left}, drawn | {name: [bags[bag][p] for p in pick]}))
        self.histories, self.sizes[name] = after, size

    def put(self):
        bag, drawing, label = self.rng.choice("AB"), self.rng.choice(list(self.sizes)), self.rng.choice(self.labels)
        moves = self.rng.random() < 0.6
        words, holds = self.event(0) if self.rng.random() < 0.5 else ("", lambda _: True)
        things = drawing if moves else f"2 {'marked ' * self.numbered}{label}"
        self.lines.append(f"Put {things} in {bag}" + f" if {words}" * bool(words))
        self.histories = [
            (chance, bags | {bag: bags[bag] + (drawn[drawing] if moves else [label] * 2) * holds(drawn)}, drawn)
            for chance, bags, drawn in self.histories
        ]

    def trait(self):
        one, other = self.rng.sample(self.labels, 2)
        options = [
            (f"{one}", lambda thing: thing == one),
            (f"not {one}", lambda thing: thing != one),
            (f"({one} or {other})", lambda thing: thing in (one, other)),
        ]
        if self.numbered:
            options += [("even", lambda thing: thing % 2 == 0), (f"above {one}", lambda thing: thing > one)]
        return self.rng.choice(options)

    def draws(self, single=False):
        name = self.rng.choice(list(self.sizes))
        first = self.rng.randint(1, self.sizes[name])
        last = first if single else self.rng.randint(first, self.sizes[name])
        if single or self.rng.random() < 0.3:
            return f"{name}{first}" + f" to {name}{last}" * (not single), lambda drawn: drawn[name][first - 1 : last]
        names = self.rng.sample(list(self.sizes), self.rng.randint(1, len(self.sizes)))
        return ", ".join(names), lambda drawn: [thing for one in names for thing in drawn[one]]

    def statistic(self):
        (names, things), (trait, has) = self.draws(), self.trait()
        options = [(f"count({trait} in {names})", lambda drawn: sum(map(has, things(drawn))))] * 3
        options.append((f"distinct({names})", lambda drawn: len(set(things(drawn)))))
        for word, function in {"sum": sum, "product": math.prod, "max": max, "min": min}.items():
            options += [(f"{word}({names})", lambda drawn, f=function: f(things(drawn)))] * self.numbered
        return self.rng.choice(options)

    def event(self, depth):
        kind = self.rng.choice(["is", "is", "number", "number", "two", "first", *["and", "or", "not"] * depth])
        sign, number = self.rng.choice(list(SIGNS)), self.rng.randint(0, 3)
        (trait, has), (left, measure), (right, other) = self.trait(), self.statistic(), self.statistic()
        if kind == "is":
            name, things = self.draws(single=True)
            return f"{name} is {trait}", lambda drawn: has(things(drawn)[0])
        if kind == "number":
            return f"{left} {sign} {number}", lambda drawn: SIGNS[sign](measure(drawn), number)
        if kind == "two":
            return f"{left} {sign} 2 {right} - 1", lambda drawn: SIGNS[sign](measure(drawn), 2 * other(drawn) - 1)
        if kind == "first":
            name = self.rng.choice(list(self.sizes))
            place = self.rng.randint(1, self.sizes[name])
            return f"first({trait} in {name}) {sign} {place}", lambda drawn: SIGNS[sign](
                next((index for index, thing in enumerate(drawn[name], 1) if has(thing)), math.inf), place
            )
        (first, one), (second, two) = self.event(depth - 1), self.event(depth - 1)
        if kind == "not":
            return f"not ({first})", lambda drawn: not one(drawn)
        return f"({first}) {kind} ({second})", lambda drawn: (all if kind == "and" else any)((one(drawn), two(drawn)))

    def chance(self, *events):
        return sum(chance for chance, _, drawn in self.histories if all(event(drawn) for event in events))


def check_against_enumeration(seed):
    experiment = Experiment(random.Random(seed))
    (event, holds), (given, given_holds) = experiment.event(2), experiment.event(1)
    expected = [experiment.chance(holds)]
    lines = [*experiment.lines, f"Find P({event})."]
    if evidence := experiment.chance(given_holds):
        lines.append(f"Find P({event} | {given}).")
        expected.append(experiment.chance(holds, given_holds) / evidence)
    text = "\n".join(lines)
    saved = symbayes.solve(text).to_dict()
    assert [Fraction(answer["exact"]) for answer in saved["answers"]] == expected, text
    assert symbayes.reading(saved["reading"]) == saved["reading"], text


@pytest.mark.parametrize("seed", range(60))
def test_answers_agree_with_enumeration(seed):
    check_against_enumeration(seed)
