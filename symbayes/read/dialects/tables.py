"""Builds statements from the trees of grammar/tables.lark."""

import re
from typing import Any

from lark import Token

from symbayes.model.events import Atom, conjuncts
from symbayes.model.facts import Statement
from symbayes.model.tables import ApplyNaiveBayes, ClassColumn, IgnoredColumns, NaiveBayes, Smoothing
from symbayes.model.terms import ONE, Div, Num, Prob, Term
from symbayes.model.trees import FindMdlTree
from symbayes.read.notation import NotationBuilder
from symbayes.read.parsing import Dialect

_LISTED_NAME = re.compile(r'"(?:[^"]|"")+"|(?:(?!\s+and\s)[^,])+')
_SETTING_NAME = re.compile(r"(\w+)\s*=")
_METHOD_EXAMPLES = "Write with Laplace smoothing, with Laplace smoothing (k = 2), or with the m-estimate (m = 3)."
Method = tuple[Smoothing, ...]


class TableBuilder(NotationBuilder):
    def class_column(self, column: Token) -> list[Statement]:
        return [ClassColumn(_unquoted(self.place(column).text(self.source)))]

    tree_target = class_column

    def ignored_columns(self, columns: Token) -> list[Statement]:
        typed = self.place(columns).text(self.source)
        if typed in self.names.verbatim:
            return [IgnoredColumns((typed,))]
        listed = (name.strip().removeprefix("and ") for name in _LISTED_NAME.findall(typed))
        return [IgnoredColumns(tuple(_unquoted(name) for name in listed if name))]

    def mdl_tree(self, target: list[Statement] | None = None) -> list[Statement]:
        return [*(target or ()), FindMdlTree()]

    def classify(self, *parts: Any) -> list[Statement]:
        evidence = next(part for part in parts if isinstance(part, list))
        return [ApplyNaiveBayes(NaiveBayes(tuple(evidence), self._one_smoothing(parts)))]

    def posterior(self, *parts: Any) -> list[Statement]:
        asked = next(part for part in parts if isinstance(part, Prob))
        evidence = tuple(seen for seen in conjuncts(asked.given) if isinstance(seen, Atom))
        if not (isinstance(asked.event, Atom) and evidence and evidence == conjuncts(asked.given)):
            cause = "naive Bayes gives the probability of one class, given values of attributes."
            raise self.error("syntax", cause, "Write it like P(Class = yes | A = x, B = y).")
        return [ApplyNaiveBayes(NaiveBayes(evidence, self._one_smoothing(parts), asked.event))]

    def instance(self, *evidence: Atom) -> list[Atom]:
        return list(evidence)

    def observed(self, first: Token, value: Token | None = None) -> Atom:
        return Atom(self.name(first)) if value is None else Atom(self.name(value), self.name(first))

    def method(self, *parts: Any) -> Method:
        return tuple(part for part in parts if isinstance(part, Smoothing))

    def smoothing(self, *parts: Any) -> Smoothing | None:
        named = next((part for part in parts if isinstance(part, Token)), Token("", ""))
        if named.type == "UNSMOOTHED":
            return None
        if named.type == "ADD_K":
            return self._checked(Smoothing("laplace", Num(re.findall(r"[0-9.]+", named)[0])))
        given = [part for part in parts if isinstance(part, tuple)]
        settings: dict[str, Term] = dict(given)
        if len(settings) == len(given):
            if named.type != "M_ESTIMATE" and settings.keys() <= {"k"}:
                return self._checked(Smoothing("laplace", settings.get("k", ONE)))
            if named.type != "LAPLACE" and settings.keys() - {"p"} == {"m"}:
                return self._checked(Smoothing("m-estimate", settings["m"], settings.get("p")))
        raise self.error("syntax", "this does not say how much to smooth.", _METHOD_EXAMPLES)

    def setting(self, typed: Token, amount: Term) -> tuple[str, Term]:
        name = _SETTING_NAME.findall(typed)[0]
        return name if name in ("m", "p") else "k", amount

    def amount(self, top: Token, _: Token | None = None, bottom: Token | None = None) -> Term:
        if bottom is not None and self.number(bottom).value() == 0:
            raise self.error("invalid", "this divides by zero.", "Check its numbers.", bottom)
        return self.number(top) if bottom is None else Div(self.number(top), self.number(bottom))

    def _checked(self, smoothing: Smoothing) -> Smoothing:
        if smoothing.share and smoothing.share.value() > 1:
            raise self.error("invalid", "p is a probability, so it cannot be above 1.", "Write a value from 0 to 1.")
        return smoothing

    def _one_smoothing(self, parts: tuple[Any, ...]) -> Smoothing | None:
        asked = [smoothing for part in parts if isinstance(part, tuple) for smoothing in part]
        if len(asked) > 1:
            raise self.error("syntax", "this asks for smoothing twice.", _METHOD_EXAMPLES)
        return asked[0] if asked else None


def _unquoted(typed: str) -> str:
    return typed[1:-1].replace('""', '"') if len(typed) > 2 and typed[0] == typed[-1] == '"' else typed


DIALECT = Dialect(("terms", "notation", "tables"), ("about_table",), TableBuilder)
