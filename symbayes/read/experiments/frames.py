"""Matches the frames of grammar/experiments_english.lark against a run of words.

Lark reads the grammar. Its own parsers want a whole input and one class for each token, whereas a frame is found
anywhere in a sentence, a word has several classes, and a match may be turned down for what it means. So the rules are
followed here, from the top down, and each is tried once at each place.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Tree
from lark.grammar import NonTerminal, Terminal
from lark.load_grammar import load_grammar

from symbayes.read.experiments.words import Word, classes, phrase_ends

_MOST_MEANINGS = 200
_OPEN_CLASSES = "COUNT COUNTS CHANCE ORDINAL WORD TAG PLURAL CAPITALS COLOUR ANY RANDOMLY_DONE LABEL PLACE NUMBERS BIAS"

Match = tuple[int, tuple[Hashable, ...]]
"""Where a match ends, and what its parts mean."""


class TooAmbiguousError(Exception):
    pass


class Frames:
    """A subclass says what rules mean, each by a method of the rule's name that returns None to turn a match down.

    A rule with no method hands its parts on. Quoted words, and terminals that begin with _, mean nothing.
    """

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.start = self.end = 0
        """The match whose meaning is being built."""
        self._found: dict[tuple[str, int], list[Match]] = {}

    def matches(self, rule: str, at: int) -> list[Match]:
        if (rule, at) not in self._found:
            found = dict.fromkeys(
                match for option in _rules()[rule].children for match in self._option(rule, option, at)
            )
            if len(found) > _MOST_MEANINGS:
                raise TooAmbiguousError
            self._found[rule, at] = list(found)
        return self._found[rule, at]

    def _option(self, rule: str, option: Any, at: int) -> Iterator[Match]:
        body, name = (option.children[0], option.children[1].name) if option.data == "alias" else (option, rule)
        meaning = getattr(self, f"on_{name}", None)
        for end, parts in self._follow(body, at):
            self.start, self.end = at, end
            if meaning is None:
                yield end, parts
            elif (meant := meaning(*parts)) is not None:
                yield end, (meant,)

    def _follow(self, node: Any, at: int) -> list[Match]:
        if isinstance(node, NonTerminal):
            return self.matches(node.name, at)
        if isinstance(node, Terminal):
            ends = phrase_ends(node.name.lstrip("_"), self.words, at)
            return [(end, () if node.name[0] == "_" else (self.words[end - 1],)) for end in ends]
        if node.data == "literal":
            return [(at + 1, ())] if at < len(self.words) and self.words[at].text == node.children[0][1:-1] else []
        if node.data == "expr":
            return self._repeated(node.children[0], node.children[1], at)
        if node.data == "expansions":
            return [match for option in node.children for match in self._follow(option, at)]
        found: list[Match] = [(at, ())]
        for child in node.children:
            if not (found := self._extended(found, child)):
                break
        return found

    def _extended(self, found: list[Match], node: Any) -> list[Match]:
        longer = dict.fromkeys((end, so_far + more) for at, so_far in found for end, more in self._follow(node, at))
        if len(longer) > _MOST_MEANINGS:
            raise TooAmbiguousError
        return list(longer)

    def _repeated(self, node: Any, operator: str, at: int) -> list[Match]:
        latest: list[Match] = [(at, ())]
        found = [] if operator == "+" else list(latest)
        while latest := self._extended(latest, node):
            found += latest
            if operator == "?":
                break
        return found


def grammar_text() -> str:
    """The frames, after a declaration of every class of word."""
    names = [*classes(), *_OPEN_CLASSES.split()]
    declared = " ".join([*names, *(f"_{name}" for name in names)])
    text = files("symbayes.grammar").joinpath("experiments_english.lark").read_text("utf-8")
    return f"%declare {declared}\n{text}"


@cache
def _rules() -> dict[str, Tree[Any]]:
    grammar, _ = load_grammar(grammar_text(), "experiments_english.lark", [], False)  # type: ignore[no-untyped-call]
    return {str(name): tree for name, _, tree, _ in grammar.rule_defs}
