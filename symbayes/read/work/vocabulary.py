"""Which words of a script are mathematics: the problem's symbols, and the letters and labels that the student adds."""

import copy
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from symbayes.errors import SymbayesError
from symbayes.model.continuous import Distributed
from symbayes.model.events import Atom, Event
from symbayes.model.experiments import Drawing
from symbayes.model.facts import Variable
from symbayes.model.layout import GREEK
from symbayes.model.node import AnyNode, Node
from symbayes.model.problem import Problem
from symbayes.model.questions import Find
from symbayes.model.terms import Call, Pow, Prob, Sym, Term
from symbayes.read.names import Names, canonical
from symbayes.read.parsing import dialects_for
from symbayes.read.text import masked
from symbayes.read.work.distributions import is_density
from symbayes.read.work.draws import DrawWords
from symbayes.read.work.formulas import readings
from symbayes.read.work.words import label_key, word_set

_CONNECTIVE = r"(?:and|or|not|given|that|union|intersect|intersection|n|u|U|AND|OR|NOT)\b"
_WORD = rf"(?<![\\\w])(?!{_CONNECTIVE})[^\W_][\w']*"
_STANDS_IN = re.compile(r"label_|(?<![^\W\d])e\^|π|\\pi\b")
_NAMED_EVENT = re.compile(r"(?<![(|])\b([A-Z]_?[0-9]) *(?:=|:|be\b|denotes?\b) *[A-Za-z{]")
_PHRASE = re.compile(rf"{_WORD}(?:[ -]+{_WORD})+")
_EVENT_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"^[^(\[{]*?(?=\\?[(\[{])", "P"),
    (r"\bbut\b", "and"),
    (r"\$", ""),
    (r"\bneither +(\w+) +nor\b", r"not \1 and not"),
    (r"\b(?:both|either) +(?=\w+ +(?:and|or)\b)", ""),
    (r"\b(?:no +|non(?!e\b)-? ?|not[-_]|not(?=[A-Z]))(?=\w)|(?<=[(|,∩])\s*-(?=[A-Z]|[a-z] *[,|)])", "not "),
    (r"(?<=[(|,])\s*\+(?=[A-Za-z] *[,|)])", ""),
    (r"(?<=[A-Z'])\s*[.·]\s*(?=[A-Z])", " and "),
    (r"\b([A-Z])\s*(?:[Δ∆△⊕]|xor\b|XOR\b|\\(?:Delta|triangle|oplus)\b)\s*([A-Z])\b", r"((\1 - \2) or (\2 - \1))"),
    (r"(?<=[\w')]) *\^ *(?=[A-BD-Z~¬(]|not\b)", " and "),
    (r"(?<=[A-Z')]) +v +(?=[A-Z~¬(])", " or "),
    (
        r"(?<![A-Za-z])[A-Z][0-9]?'?(?:[nuU][A-Z][0-9]?'?)+(?![A-Za-z])",
        lambda run: re.sub("(?<=.)[nuU]", r" \g<0> ", run[0]),
    ),
    (r"(?<![\w\\])([A-TV-Z][0-9]?'?) +(?=[A-TV-Z][0-9]?\b)", r"\1 and "),
    (r"(?<![\w])([+-])ve\b", r"\1"),
)


class Vocabulary:
    def __init__(self, problem: Problem, implicit: Iterable[Atom] = ()) -> None:
        """`implicit` are events that only the solution names, such as the data."""
        self._problem = problem
        self.atoms = tuple(dict.fromkeys((*problem.find(Atom), *implicit)))
        variables = [fact for fact in problem.all_facts if isinstance(fact, Variable)]
        self.atoms += tuple(e for v in variables for e in v.events if isinstance(e, Atom) and e not in self.atoms)
        self.symbols = {symbol.name for symbol in problem.find(Sym)}
        self._names = Names({atom.name for atom in self.atoms}, set(self.symbols))
        self._names.verbatim = {
            n for atom in self.atoms for n in (atom.name, atom.variable) if canonical(n or "_") != n
        }
        self.dialects = dialects_for(masked(f"{problem.source}\n{problem}"))
        self.parameters = {name for fact in problem.find(Distributed) for name in fact.distribution.symbols}
        """The symbols of named distributions, which densities are functions of."""
        self._draws = DrawWords(problem) if any(problem.find(Drawing)) else None
        self._counters: dict[str, str] = {}
        self._own_events: set[str] = set()
        self._labels: dict[str, str] = {}

    def fresh(self, script: str) -> "Vocabulary":
        """A copy for one script to add to."""
        twin = copy.copy(self)
        twin._names, twin._labels = replace(self._names, symbols=set(self.symbols)), {}
        if self._draws:
            twin._counters, twin._own_events = self._draws.counters(script), set(_NAMED_EVENT.findall(script))
        return twin

    def is_event(self, word: str) -> bool:
        return word in self._names.events or _spelled(word) in self._names.events

    def is_symbol(self, word: str, is_operand: bool = False) -> bool:
        """A word such as "at" is the product of a and t only between signs."""
        name, may_split = _spelled(word), is_operand or word not in word_set("short")
        return name in self._names.symbols or (may_split and self._names.splits_symbol(name))

    def may_be_letter(self, word: str) -> bool:
        name = _spelled(word)
        return (bool(re.fullmatch(r"[a-z][0-9]?", name)) or name in GREEK) and not self.is_event(word)

    def add_letter(self, word: str) -> None:
        self._names.symbols.add(canonical(word))

    def add_label(self, words: str) -> None:
        self._labels.setdefault(label_key(words), f"label_{{{len(self._labels)}}}")

    def stand_in(self, words: str) -> str | None:
        """A symbol that the grammar can read in the place of a label."""
        return self._labels.get(label_key(words)) if label_key(words).count(" ") == words.count(" ") else None

    def formulas(self, text: str) -> tuple[Term, ...]:
        labels = {canonical(symbol): Sym(words) for words, symbol in self._labels.items()}

        def restored(node: Node) -> Node | None:
            match node:
                case Pow(Sym("e"), exponent) if "e" not in self.symbols:
                    return Call("exp", (exponent.rewrite(restored),))
                case Sym("pi") if "pi" not in self.symbols and self.parameters:
                    return Call("pi", ())
            return labels.get(node.name) if isinstance(node, Sym) else None

        found = map(self._finished, readings(text, self._names, self.dialects))
        return tuple(self.resolved(term.rewrite(restored) if _STANDS_IN.search(text) else term) for term in found)

    def is_density(self, text: str) -> bool:
        if not self.parameters or self.is_symbol(re.split(r"[(\[]", text)[0] or "?"):
            return False  # θ(1 - θ) is a product
        return is_density(text, self.parameters)

    def about_draws(self, text: str) -> str | None:
        """A probability as notation, if it is in the student's own words for draws. That is always partly a guess."""
        found = re.fullmatch(r"[^(\[{]*\\?[(\[{](.*?)\\?[)\]}]", text) if self._draws else None
        names = re.findall(r"\w+", found[1]) if found else []
        if not (self._draws and found) or not self._own_events.isdisjoint(names):
            return None
        notation = self._draws.notation(found[1], self._counters)
        return notation and f"P({notation})"

    def probability(self, text: str) -> str:
        """A probability in a spelling that the grammar reads, with any phrase in it as one name."""
        if about_draws := self.about_draws(text):
            return about_draws
        if any(isinstance(term, Prob) and not self.strangers(term) for term in self.formulas(text)):
            return text
        for pattern, replacement in _EVENT_SPELLINGS:
            text = re.sub(pattern, replacement, text)
        return text if self.formulas(text) else _PHRASE.sub(lambda phrase: f'"{phrase[0]}"', text)

    def strangers(self, node: Node) -> list[Atom]:
        """The events in it that the problem does not have."""
        return [atom for atom in node.find(Atom) if atom not in self.atoms and not self._is_value(atom)]

    def has_index(self, term: Term) -> bool:
        """Whether it speaks of hi, meaning each of h1, h2 and so on."""
        stems = {atom.name[:-1].lower() for atom in self.atoms if atom.name[-1].isdigit()}
        names = (atom.name.lower() for atom in self.strangers(term))
        return any(name[-1] in "ijk" and name[:-1].rstrip("_") in stems for name in names)

    def resolved(self, node: AnyNode) -> AnyNode:
        """With each bare value (h1) tied to its variable (H = h1)."""

        def tied(part: Node) -> Node | None:
            if not isinstance(part, Atom) or part.variable or part in self.atoms:
                return None
            owners = [atom for atom in self.atoms if atom.name == part.name]
            return owners[0] if len(owners) == 1 else None

        return node.rewrite(tied) if any(atom.variable for atom in self.atoms) else node

    def _finished(self, term: Term) -> Term:
        """The term as the problem's family would take it in a question: D for the data, red for a red draw."""
        finishes = [dialect.finish for dialect in self.dialects if dialect.finish]
        if finishes and (self.strangers(self.resolved(term)) or any(e.family for e in term.find(Event))):
            with suppress(SymbayesError):
                problem = replace(self._problem, questions=(Find(term),))
                for finish in finishes:
                    problem = finish(problem)
                return next(question.term for question in problem.find(Find))
        return term

    def _is_value(self, atom: Atom) -> bool:
        return bool(atom.variable) and any(atom.variable == known.variable for known in self.atoms)


def _spelled(word: str) -> str:
    return canonical(word) if word.strip("\\") else word
