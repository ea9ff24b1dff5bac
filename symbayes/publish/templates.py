"""A problem with {{slots}}, and the texts that it stands for."""

import math
import operator
import random
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from lark import Lark, Token, Tree, UnexpectedInput
from sympy import Rational

from symbayes import limits
from symbayes.errors import Span, SymbayesError
from symbayes.model.numbers import exact_decimal
from symbayes.read.text import clean

_SLOT = re.compile(r"^ *#.*|\{\{(?!\{)([^{}\n]*)\}\}|(\{\{(?!\{)[^{}\n]*\.\.)", re.MULTILINE)
_LONGEST_SLOT = 5 * limits.NESTING
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_EXAMPLES = "Write {{0.1..0.5 step 0.05}}, {{red | blue}}, {{n = 2..9}} or {{10 - n}}."
_MOST_TO_SHUFFLE = 50_000
_THOUSANDS_OR_DECIMAL = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)")
_DASHED_RANGE = re.compile(r"\s*(?:\w+\s*=)?\s*([\d.,/]+%?)\s*-\s*([\d.,/]+%?)\s*")


@dataclass(frozen=True)
class Number:
    value: Fraction
    form: Literal["decimal", "fraction", "percent"] = "decimal"

    @classmethod
    def read(cls, text: str) -> "Number":
        text = _plain(text)
        if text.endswith("%"):
            return cls(Fraction(text.rstrip("%")) / 100, "percent")
        return cls(Fraction(text), "fraction" if "/" in text else "decimal")

    def combined(self, sign: str, other: "Number") -> "Number":
        form = other.form if self.form == "decimal" else self.form
        return Number(_OPERATIONS[sign](self.value, other.value), form)

    def __str__(self) -> str:
        scaled = self.value * (100 if self.form == "percent" else 1)
        digits = None if self.form == "fraction" else exact_decimal(Rational(*scaled.as_integer_ratio()), 30)
        return str(self.value) if digits is None else digits + "%" * (self.form == "percent")


Value = Number | str


@dataclass(frozen=True)
class Slot:
    span: Span
    size: int
    """How many values it can take. One that is computed from others has 1."""
    value: Callable[[int, Mapping[str, Value]], Value]
    """From an index below `size` and the named values so far."""
    name: str = ""


class Template:
    def __init__(self, text: str) -> None:
        self._source = clean(text)
        self._slots: list[Slot] = []
        for found in _SLOT.finditer(self._source):
            if found.lastindex:
                self._slots.append(self._slot(found))
        self.size = math.prod(slot.size for slot in self._slots)

    def shuffled(self, seed: int) -> Iterator[int]:
        """Every index of a text once, in an order that the seed fixes."""
        chance = random.Random(seed)
        if self.size <= _MOST_TO_SHUFFLE:
            yield from chance.sample(range(self.size), self.size)
            return
        seen: set[int] = set()
        while len(seen) < self.size:
            if (index := chance.randrange(self.size)) not in seen:
                seen.add(index)
                yield index

    def text(self, index: int) -> str:
        """ZeroDivisionError if a computed slot has no value."""
        named: dict[str, Value] = {}
        parts, position = [], 0
        for slot in self._slots:
            index, own = divmod(index, slot.size)
            named[slot.name] = slot.value(own, named)
            parts += [self._source[position : slot.span.start], str(named[slot.name])]
            position = slot.span.end
        return "".join([*parts, self._source[position:]])

    def _slot(self, found: re.Match[str]) -> Slot:
        span = Span(*found.span())
        if found[1] is None:
            raise self._error(span, "this slot is not closed.", "End it with }} on the same line.")
        try:
            if len(found[1]) > _LONGEST_SLOT and "|" not in found[1]:
                raise self._error(span, "this slot is too long.", f"Keep it under {_LONGEST_SLOT} characters.")
            if "|" not in found[1]:
                self._refuse_ambiguity(found[1], span)
            tree = _parser().parse(found[1])
            name, body = (str(tree.children[0]), tree.children[1]) if tree.data == "named" else ("", tree)
            if name and name in (slot.name for slot in self._slots):
                raise self._error(span, f"{name} is set twice.", f"Write {{{{{name}}}}} to use its value again.")
            assert isinstance(body, Tree)
            kind = {"range": self._range, "choices": self._choices, "computed": self._computed}[str(body.data)]
            return Slot(span, *kind(body, span), name)
        except (UnexpectedInput, ZeroDivisionError) as error:
            raise self._error(span, "this slot cannot be read.", _EXAMPLES) from error

    def _refuse_ambiguity(self, slot: str, span: Span) -> None:
        if number := _THOUSANDS_OR_DECIMAL.search(slot):
            whole, decimal = number[0].replace(",", ""), number[0].replace(",", ".")
            raise self._error(span, f"{number[0]} can be read in two ways.", f"Write {whole} or {decimal}.")
        if ends := _DASHED_RANGE.fullmatch(slot):
            raise self._error(span, "this is a subtraction.", f"For a range, write {ends[1]}..{ends[2]}.")

    def _range(self, tree: Tree[Token], span: Span) -> tuple[int, Callable[[int, Mapping[str, Value]], Value]]:
        texts = ["".join(part.scan_values(bool)) if isinstance(part, Tree) else str(part) for part in tree.children]
        texts = list(map(_plain, texts))
        if any(text.endswith("%") for text in texts):
            # The 10 of 10..40% can only be a percentage, but the 0.1 of 0.1..40% could be either.
            if any("/" in text or 0 < abs(Fraction(text)) < 1 for text in texts if not text.endswith("%")):
                raise self._error(span, "only some of these numbers have a % sign.", "Give it to all, or to none.")
            texts = [text.removesuffix("%") + "%" for text in texts]
        low, high, step = map(Number.read, texts if len(texts) == 3 else [*texts, _last_place(texts)])
        if step.value == 0 or high.value < low.value:
            raise self._error(span, "this range is empty.", "Put the smaller end first, and give a step above 0.")
        size = int((high.value - low.value) / step.value) + 1
        return size, lambda index, _: low.combined("+", Number(index * step.value, step.form))

    def _choices(self, tree: Tree[Token], span: Span) -> tuple[int, Callable[[int, Mapping[str, Value]], Value]]:
        choices = list(dict.fromkeys(map(str, tree.children)))
        return len(choices), lambda index, _: choices[index]

    def _computed(self, tree: Tree[Token], span: Span) -> tuple[int, Callable[[int, Mapping[str, Value]], Value]]:
        known = {slot.name for slot in self._slots}
        for name in tree.scan_values(lambda token: isinstance(token, Token) and token.type == "NAME"):
            if name not in known:
                raise self._error(span, f"{name} has no value yet.", f"Set it earlier, as in {{{{{name} = 1..9}}}}.")

        def value(_: int, named: Mapping[str, Value]) -> Value:
            try:
                return _evaluated(tree.children[0], named)
            except ValueError as error:
                raise self._error(
                    span, "this slot does arithmetic on a choice that is no plain number.", _EXAMPLES
                ) from error

        return 1, value

    def _error(self, span: Span, cause: str, advice: str) -> SymbayesError:
        return SymbayesError.at("syntax", self._source, span, cause, advice)


def _plain(number: str) -> str:
    """With a decimal point for a comma, and nothing between the digits and a % sign."""
    return re.sub(r"[\s\\]", "", number).replace(",", ".")


def _last_place(ends: list[str]) -> str:
    """The step of a range that gives none: one in the last digit, or in the common denominator."""
    if any("/" in end for end in ends):
        return f"1/{math.lcm(*(int(end.partition('/')[2] or 1) for end in ends))}"
    places = max(len(end.rstrip("%").partition(".")[2]) for end in ends)
    return ("." + "1".zfill(places) if places else "1") + "%" * ends[0].endswith("%")


def _evaluated(tree: Tree[Token] | Token, named: Mapping[str, Value]) -> Value:
    if isinstance(tree, Token):
        return named[tree] if tree.type == "NAME" else Number.read(tree)
    operands = (_evaluated(child, named) for child in tree.children[::2])
    result, *others = (_as_number(operand) if isinstance(operand, str) else operand for operand in operands)
    for sign, operand in zip(tree.children[1::2], others, strict=True):
        result = result.combined(str(sign), operand)
    return result


def _as_number(choice: str) -> Number:
    if " " in choice.rstrip(" \\%") or _THOUSANDS_OR_DECIMAL.search(choice):
        raise ValueError(choice)
    return Number.read(choice)


@cache
def _parser() -> Lark:
    """Earley, since only a | further on tells a choice of words from a name or a number."""
    return Lark.open_from_package("symbayes.grammar", "template.lark", [""], maybe_placeholders=False)
