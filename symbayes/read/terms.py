"""Builds events and terms from the trees of grammar/terms.lark."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

from lark import Token, Tree

from symbayes import limits
from symbayes.errors import ErrorKind, Span, SymbayesError
from symbayes.model.events import And, Atom, Event, Not, Or
from symbayes.model.terms import Add, Call, Div, Function, Neg, Num, Pow, Prob, Sym, Term, factors, integer, product
from symbayes.read import numerals
from symbayes.read.names import Names

_FUNCTIONS: dict[str, Function] = {"√": "sqrt", "sqrt": "sqrt", "exp": "exp", "ln": "ln", "log2": "log2"}
_COMPLEMENTS = {"~": "~", "∼": "~", "\\sim": "~", "!": "!", "¬": "¬", "\\neg": "¬", "\\lnot": "¬", "not": "not"}
_CONJUNCTIONS = {"and": "and", ",": ",", "&": "&", "&&": "&", "\\&": "&", "∧": "∧", "\\land": "∧", "\\wedge": "∧"}
_DISJUNCTIONS = {"or": "or", "∨": "∨", "\\lor": "∨", "\\vee": "∨"}


class Letters(NamedTuple):
    """Events written side by side, as in P(AB'). A complement sign after them belongs to the last."""

    events: tuple[Event, ...]
    join: type[And | Or] = And


class TermBuilder:
    """Each method is named for a rule, and is called with that rule's children already built."""

    def __init__(self, source: str, span: Span, names: Names, habits: dict[str, Any]) -> None:
        """The tree was parsed from `span` of the source. `habits` collects the fields of the author's Style."""
        self.source, self.span, self.names, self.habits = source, span, names, habits

    def build(self, tree: Tree[Token] | Token) -> Any:
        if not isinstance(tree, Tree):
            return tree
        if tree.data == "raised":
            return self._raised(*tree.children)
        if tree.data == "product":
            return self._product(tree.children)
        children = [self.build(child) for child in tree.children]
        if tree.data != "postfix_not":
            children = [child.join(child.events) if isinstance(child, Letters) else child for child in children]
        return getattr(self, tree.data)(*children)

    def place(self, token: Token) -> Span:
        return Span(self.span.start + (token.start_pos or 0), self.span.start + (token.end_pos or 0))

    def error(self, kind: ErrorKind, cause: str, advice: str, token: Token | None = None) -> SymbayesError:
        return SymbayesError.at(kind, self.source, self.span if token is None else self.place(token), cause, advice)

    def choose(self, readings: Sequence[Term], token: Token | None = None) -> Term:
        """Of the ways to read something, the one to take. In a problem there has to be only one."""
        if len(readings) > 1:
            options = " or as ".join(map(str, readings))
            raise self.error("syntax", f"this can be read as {options}.", "Write the one that you mean.", token)
        return readings[0]

    def name(self, token: Token) -> str:
        if len(token) > limits.NAME_CHARACTERS:
            cause = f"this name has more than {limits.NAME_CHARACTERS} characters."
            raise self.error("limit", cause, "Use a short one, and give its meaning: A: words.", token)
        if token.type != "QUOTED":
            return self.names.spelled(token)
        typed = self.place(token).text(self.source)
        return typed[1:-1].replace('""', '"') if typed[0] == typed[-1] == '"' else typed

    # Events

    def atom(self, name: Token) -> Event:
        return Atom(self.name(name))

    def valued(self, variable: Token, value: Token) -> Event:
        return Atom(self.name(value), self.name(variable))

    def other_valued(self, variable: Token, value: Token) -> Event:
        return Not(self.valued(variable, value))

    def signed(self, name: Token) -> Event:
        """T+ and T- are the two values of T."""
        return Atom("+" if "+" in name else "-", self.names.spelled(name.rstrip("^{+-}")))

    def joined(self, letters: Token) -> Event | Letters:
        parts = re.findall(r"(\w)('?)", letters)
        # AnB and AUB, as exam papers are typed. U is an event instead if it stands alone somewhere.
        signs = {"".join(part) for part in parts[1::2]} if len(parts) % 2 else set()
        has_signs = signs == {"n"} or (signs == {"U"} and "U" not in self.names.events)
        parts = parts[::2] if has_signs else parts
        if "'" not in letters and not self.names.splits_event(letters, (letter for letter, _ in parts)):
            return Atom(self.name(letters))
        events = tuple(Not(Atom(letter)) if prime else Atom(letter) for letter, prime in parts)
        return Letters(events, Or if has_signs and signs == {"U"} else And)

    def prefix_not(self, sign: Token, event: Event) -> Event:
        self.habits.setdefault("complement", _COMPLEMENTS.get(sign.lower(), "bar"))
        return Not(event)

    def postfix_not(self, event: Event | Letters, sign: Token) -> Event:
        self.habits.setdefault("complement", "'" if sign == "'" or "prime" in sign else "^c")
        return event.join((*event.events[:-1], Not(event.events[-1]))) if isinstance(event, Letters) else Not(event)

    def both(self, *parts: Any) -> Event:
        if len(parts) > 1:
            self.habits.setdefault("conjunction", _CONJUNCTIONS.get(parts[1].lower(), "∩"))
        return And(parts[::2]) if len(parts) > 1 else parts[0]

    def either(self, *parts: Any) -> Event:
        if len(parts) > 1:
            self.habits.setdefault("disjunction", _DISJUNCTIONS.get(parts[1].lower(), "∪"))
        return Or(parts[::2]) if len(parts) > 1 else parts[0]

    def without(self, event: Event, removed: Event) -> Event:
        return And((event, Not(removed)))

    def neither(self, *events: Event) -> Event:
        return And(tuple(map(Not, events)))

    def probability(self, sign: Token, event: Event, given: Event | None = None) -> Term:
        self.habits.setdefault("probability", "Pr" if "pr" in sign.lower() else "P")
        return Prob(event, given)

    # Arithmetic

    def number(self, typed: Token) -> Term:
        if numerals.is_too_long(typed):
            cause = f"this number has more than {limits.LITERAL_DIGITS:,} digits."
            raise self.error("limit", cause, "Write a shorter one.", typed)
        readings = [Num(reading) for reading in numerals.readings(typed)]
        if not readings:
            raise self.error("syntax", f"{typed} is not a number.", "Write one such as 0.4, 40% or 2/5.", typed)
        if not readings[0].text.isdigit():
            self.habits["decimals"] = True
        return self.choose(readings, typed)

    def proportion(self, part: Token, whole: Token) -> Term:
        return Div(self.number(part), self.number(whole))

    def short_fraction(self, typed: Token) -> Term:
        if len(typed) > 1:
            return Div(*map(Num, re.findall("[0-9]", typed)))
        value = Fraction(unicodedata.numeric(typed)).limit_denominator(10)
        return Div(integer(value.numerator), integer(value.denominator))

    def symbol(self, typed: Token) -> Term:
        name = self.name(typed)
        return product(map(Sym, name)) if self.names.splits_symbol(name) else Sym(name)

    def group(self, term: Term) -> Term:
        return term

    def fraction(self, top: Term, bottom: Term) -> Term:
        return Div(top, bottom)

    def binomial(self, top: Term, bottom: Term) -> Term:
        return Call("binomial", (top, bottom))

    def factorial(self, term: Term) -> Term:
        return Call("factorial", (term,))

    def call(self, typed: Token, *arguments: Term) -> Term:
        function = _FUNCTIONS.get(re.sub(r"[\\_{}]", "", typed), "binomial")
        if len(arguments) != (2 if function == "binomial" else 1):
            example = "C(5, 2)" if function == "binomial" else f"{function}(2)"
            raise self.error(
                "syntax", f"{typed} has the wrong number of arguments.", f"Write it like {example}.", typed
            )
        return Call(function, arguments)

    def negative(self, _: Token, term: Term) -> Term:
        return Neg(term)

    def superscript(self, digit: Token) -> Term:
        return integer(unicodedata.digit(digit))

    def _raised(self, base: Tree[Token] | Token, exponent: Tree[Token] | Token) -> Term:
        """In pq^2 only q is squared."""
        built = self.build(base)
        *before, last = factors(built) if isinstance(base, Tree) and base.data == "symbol" else (built,)
        return product((*before, Pow(last, self.build(exponent))))

    def sum(self, *parts: Any) -> Term:
        signed: tuple[Any, ...] = parts if isinstance(parts[0], Token) else ("+", *parts)
        terms = tuple(Neg(term) if sign == "-" else term for sign, term in zip(signed[::2], signed[1::2], strict=True))
        return Add(terms) if len(terms) > 1 else terms[0]

    def _product(self, parts: list[Tree[Token] | Token]) -> Term:
        """Runs of factors that have no sign between them, multiplied and divided from left to right."""
        runs: list[tuple[bool, list[Tree[Token]]]] = [(False, [])]
        for part in parts:
            if isinstance(part, Tree):
                runs[-1][1].append(part)
            else:
                runs.append((part.type == "OVER", []))
        if sum(divides for divides, _ in runs) > limits.NESTING:
            raise self.error("limit", f"this divides more than {limits.NESTING} times in a row.", "Use brackets.")
        if mixed := self._mixed_number(runs):
            return mixed
        done: list[Term] = []
        for divides, run in runs:
            terms = self._side_by_side(run)
            if not divides:
                done += terms
            elif isinstance(done[-1], Num) and isinstance(terms[0], Num) and self._ends_fraction(run):
                done[-1:] = [Div(done[-1], terms[0]), *terms[1:]]
            else:
                loose = product([Div(product(done), terms[0]), *terms[1:]])
                done = [self.choose([loose, Div(product(done), product(terms))] if terms[1:] else [loose])]
        return product(done)

    def _mixed_number(self, runs: list[tuple[bool, list[Tree[Token]]]]) -> Term | None:
        """1 1/2, which may also be a product."""
        shape = [(divides, [tree.data for tree in run]) for divides, run in runs]
        if shape != [(False, ["number", "number"]), (True, ["number"])]:
            return None
        whole, top, bottom = (self.build(tree) for _, run in runs for tree in run)
        return self.choose([Add((whole, Div(top, bottom))), product((whole, Div(top, bottom)))])

    def _side_by_side(self, run: list[Tree[Token]]) -> list[Term]:
        for first, second in itertools.pairwise(run):
            if second.data == "number" and first.data in ("number", "symbol"):
                token = cast(Token, second.children[0])
                raise self.error("syntax", f"nothing joins {token} to what is before it.", "Put + or * there.", token)
        terms = [self.build(tree) for tree in run]
        if [tree.data for tree in run] in (["number", "short_fraction"], ["number", "fraction"]) and _is_plain(
            terms[1]
        ):
            return [self.choose([Add(tuple(terms)), product(terms)])]
        return terms

    def _ends_fraction(self, run: list[Tree[Token]]) -> bool:
        """Whether the divisor is only the run's first factor, as in 1/2 p and 1/2 P(A) but perhaps not 1/2p."""
        if len(run) == 1:
            return True
        divisor = next(run[0].scan_values(lambda _: True))
        return self.source[self.place(divisor).end].isspace() or run[1].data == "probability"


def _is_plain(fraction: Term) -> bool:
    return isinstance(fraction, Div) and isinstance(fraction.top, Num) and isinstance(fraction.bottom, Num)
