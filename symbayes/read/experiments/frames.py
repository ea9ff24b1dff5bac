"""Matches the frames of grammar/experiments_english.lark against a run of words.

Lark reads the grammar. Its own parsers want a whole input and one class for each token, whereas a frame is found
anywhere in a sentence, a word has several classes, and a match may be turned down for what it means. So the rules are
followed here, from the top down, and each is tried once at each place.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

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

    @property
    def _matched(self) -> list[Word]:
        return list(self.words[self.start : self.end])

    @property
    def _texts(self) -> list[str]:
        return [word.text for word in self._matched]

    def matches(self, rule: str, at: int) -> list[Match]:
        if (rule, at) not in self._found:
            options = (option for option in _rules()[rule].children if self._may_start(option, at))
            found = dict.fromkeys(match for option in options for match in self._option(rule, option, at))
            if len(found) > _MOST_MEANINGS:
                raise TooAmbiguousError
            self._found[rule, at] = list(found)
        return self._found[rule, at]

    def _may_start(self, node: Any, at: int) -> bool:
        """A quick look at one word, which rules out most frames in most places."""
        start = _start_of(node)
        if start.may_be_empty or at >= len(self.words):
            return start.may_be_empty
        word = self.words[at]
        is_listed = word.text in start.texts or word.stem in start.stems
        return is_listed or any(phrase_ends(name, self.words, at) for name in start.open_classes)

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
        if not self._may_start(node, at):
            return []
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


class _Start(NamedTuple):
    """What a part of a frame can begin with."""

    texts: frozenset[str] = frozenset()
    stems: frozenset[str] = frozenset()
    open_classes: frozenset[str] = frozenset()
    may_be_empty: bool = False


_STARTS: dict[int, _Start] = {}
"""By the identity of the node, since hashing a tree is slow."""


def _start_of(node: Any) -> _Start:
    if id(node) not in _STARTS:
        _STARTS[id(node)] = _find_start(node)
    return _STARTS[id(node)]


def _find_start(node: Any) -> _Start:
    if isinstance(node, NonTerminal):
        return _start_of(_rules()[node.name])
    if isinstance(node, Terminal):
        name = node.name.lstrip("_")
        return _Start(stems=frozenset(classes()[name])) if name in classes() else _Start(open_classes=frozenset({name}))
    if node.data == "literal":
        return _Start(texts=frozenset({node.children[0][1:-1]}))
    if node.data in ("alias", "expr"):
        start = _start_of(node.children[0])
        return start._replace(may_be_empty=True) if node.data == "expr" and node.children[1] != "+" else start
    starts: list[_Start] = []
    for child in node.children:
        starts.append(_start_of(child))
        if node.data != "expansions" and not starts[-1].may_be_empty:
            break
    texts, stems, open_classes = (frozenset[str]().union(*sets) for sets in zip(*(s[:3] for s in starts), strict=True))
    is_empty = any if node.data == "expansions" else all
    return _Start(texts, stems, open_classes, is_empty(start.may_be_empty for start in starts))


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
