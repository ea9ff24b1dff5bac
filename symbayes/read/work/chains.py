"""Builds chains of equations from runs, and says what the formulas outside them are."""

import re
from collections.abc import Callable
from dataclasses import replace

from symbayes.model.layout import GREEK
from symbayes.model.terms import Num, Sym, Term
from symbayes.model.work import Chain, Item, Link, Mention, Side
from symbayes.read.work.distributions import is_label
from symbayes.read.work.pieces import Piece, Row, text_of
from symbayes.read.work.runs import Run
from symbayes.read.work.vocabulary import Vocabulary
from symbayes.read.work.words import is_quoting, word_set

Agree = Callable[[Term, Term], bool]
_NO_RUN = Run("words", [])
_OR = Piece("WORD", "or", 0)
_HIDES_MATHEMATICS = re.compile(rf"[0-9]\.[0-9]|^\\(?!{'|'.join(GREEK)}|oplus|ominus)|\([^()]*[-+*/]")


class ChainBuilder:
    def __init__(self, vocabulary: Vocabulary, agree: Agree) -> None:
        self.items: list[Item] = []
        self._vocabulary, self._agree = vocabulary, agree
        self._last: Chain | Mention | None = None
        """What a clause that opens with = goes on from."""
        self._words_since = ""

    def add_clause(self, runs: list[Run], aside: bool, unsure: bool) -> None:
        if len(ratios := _ratios(runs)) > 1:
            for ratio in ratios:
                self.add_clause(ratio, aside, unsure)
            return
        main, chain = self._last, None
        index = 0
        while index < len(runs):
            run, following = runs[index], _run_at(runs, index + 1)
            if run.kind == "sign" and following.pieces and following.kind != "sign":
                chain = chain or self._continued(run.pieces[0].line, following)
                chain = self._add_link(chain, runs, index, unsure)
                index += 1
            elif following.kind == "sign" and run.kind != "sign":
                if not (chain and run.kind == "words" and word_set("units").issuperset(run.words)):
                    chain = self._started(runs, index)
                    unsure = unsure or self._is_qualified(runs, index)
            elif run.kind == "words":
                if not aside and chain and not word_set("reasons").isdisjoint(run.words):
                    aside, main = True, self._last
                self._words_since = run.text if len(runs) == 1 else self._words_since
            elif run.kind != "sign" and not self._is_in_label(runs, index + 1):
                self._mention(run, _run_at(runs, index - 1), following)
            index += 1
        if aside or (runs and runs[0].words[:1] and runs[0].words[0] in word_set("reasons") and main):
            self._last = main

    def _continued(self, line: int, run: Run) -> Chain:
        last = self._interrupted(run) or self._last
        if isinstance(last, Mention) and not self._words_since:
            self.items.remove(last)
            return self._add(Chain(last.side))
        if isinstance(last, Chain) and last.links and not (self._words_since and _is_finished(last)):
            self.items = [item for item in self.items if item is not last]
            return self._add(last)
        return self._add(Chain(Side(line, self._words_since, in_words=True)))

    def _interrupted(self, run: Run) -> Chain | None:
        """A formula that was left while its parts were worked out, if the run is its value."""
        if not (isinstance(self._last, Chain) and self._last.links and _is_finished(self._last)):
            return None
        terms = [term for term in self._side(run).readings if not isinstance(term, Num)]
        chains = (item for item in reversed(self.items) if isinstance(item, Chain) and item.links)
        for chain in chains:
            left_open = any(not term.is_closed for term in chain.links[-1].side.readings)
            if left_open and any(self._agree(head, term) for head in chain.head.readings for term in terms):
                return chain
        return None

    def _started(self, runs: list[Run], index: int) -> Chain:
        run, before = runs[index], _run_at(runs, index - 1)
        defines = not word_set("definers").isdisjoint(before.words[-2:] + run.words[:1])
        if self._is_in_label(runs, index):
            run = Run("words", before.pieces + run.pieces)
        if run.kind == "words":
            words = [piece for piece in run.pieces if piece.text.lower() not in word_set("definers")] or run.pieces
            self._vocabulary.add_label(text_of(words))
            return self._add(Chain(Side(run.pieces[0].line, text_of(words), in_words=_is_label(words)), [], defines))
        lead = before.text if before.kind == "words" and before.pieces else self._words_since
        return self._add(Chain(self._side(run), defines=defines, lead=lead))

    def _add(self, chain: Chain) -> Chain:
        self.items.append(chain)
        self._last, self._words_since = chain, ""
        return chain

    @staticmethod
    def _is_in_label(runs: list[Run], index: int) -> bool:
        """Whether the run is the number in a label such as "machine 2 =", or words after one."""
        run, before = _run_at(runs, index), _run_at(runs, index - 1)
        numeral = [piece.kind for piece in run.pieces] == ["NUMBER"] and run.text.isdigit()
        return numeral and bool(before.words) and before.words[-1] not in word_set("connectives")

    @staticmethod
    def _is_qualified(runs: list[Run], index: int) -> bool:
        run, before = runs[index], _run_at(runs, index - 1)
        if run.kind != "formula" or not before.words:
            return run.unsure
        word = before.words[-1]
        symbolic = not word[0].isalpha() or word in ("p", "pr") or before.pieces[-1].text[-1] == ")"
        return run.unsure or word in word_set("modifiers") or symbolic

    def _add_link(self, chain: Chain, runs: list[Run], index: int, unsure: bool) -> Chain | None:
        sign, run, after = runs[index], runs[index + 1], _run_at(runs, index + 2)
        modified = after.kind == "words" and bool(after.pieces) and _modifies(after, _run_at(runs, index + 3))
        link = Link(sign.sign, self._side(run), unsure or sign.unsure or run.unsure or modified)
        self._words_since = ""
        if _is_head_count(chain, run, after):
            return None
        if after.kind == "sign" and (parts := self._run_on(chain, run)):
            chain.links.append(replace(link, side=parts[0]))
            return self._add(Chain(parts[1]))
        if _is_other_root(chain, sign):
            earlier = chain.links[-1]
            both = replace(earlier.side, readings=earlier.side.readings + link.side.readings)
            chain.links[-1] = replace(earlier, side=both)
        elif self._is_other_case(chain, runs, index):
            self.items.pop()
            return self._add_link(self._resumed(), [replace(sign, pieces=[_OR]), *runs[index + 1 :]], 0, unsure)
        else:
            chain.links.append(link)
        return chain

    def _is_other_case(self, chain: Chain, runs: list[Run], index: int) -> bool:
        """p = 0.3 or p = 0.7."""
        earlier = self.items[-2] if len(self.items) > 1 else None
        repeated = isinstance(earlier, Chain) and bool(earlier.links) and earlier.head.text == chain.head.text
        return repeated and _run_at(runs, index - 2).words == ["or"] and _is_unknown(chain.head)

    def _resumed(self) -> Chain:
        chain = self.items[-1]
        assert isinstance(chain, Chain)
        self._last = chain
        return chain

    def _run_on(self, chain: Chain, run: Run) -> tuple[Side, Side] | None:
        """P(A) = 0.3 P(B) = 0.4, as two statements, if the first of them is then true."""
        *value, last = run.pieces
        if not value or last.kind != "PROBABILITY" or value[-1].kind != "NUMBER" or not last.gap:
            return None
        first, second = self._side(Run("formula", value)), self._side(Run("formula", [last]))
        pairs = ((head, term) for head in chain.head.readings for term in first.readings)
        return (first, second) if any(self._agree(*pair) for pair in pairs) else None

    def _mention(self, run: Run, before: Run, after: Run) -> None:
        side = self._side(run)
        parts = [side] if side.readings or run.has("PROBABILITY") else self._numbers_in(run)
        for part in parts:
            lead = before.text * (before.kind == "words") if before.pieces else self._words_since
            mention = Mention(part, lead, after.text * (after.kind == "words"), alone=not before.pieces + after.pieces)
            self.items.append(mention)
            self._words_since = ""
            if not after.pieces and part.readings and not isinstance(part.readings[0], Num):
                self._last = mention

    def _numbers_in(self, run: Run) -> list[Side]:
        return [self._side(Run("formula", [piece])) for piece in run.pieces if piece.kind == "NUMBER"]

    def _side(self, run: Run) -> Side:
        line = run.pieces[0].line
        if run.kind != "formula":
            return Side(line, run.text, in_words=_is_only_words(run))
        text = text_of([piece for piece in run.pieces if piece.kind != "DOTS"])
        readings = self._vocabulary.formulas(text)
        if any(map(self._vocabulary.has_index, readings)):
            return Side(line, run.text, in_words=True)
        if restated := re.fullmatch(r"(.*/.*[0-9)]) \(([0-9]*\.[0-9]+)\)", text):
            exact, decimal = (self._vocabulary.formulas(part) for part in restated.groups())
            readings = exact if exact and decimal and self._agree(exact[0], decimal[0]) else readings
        return Side(line, run.text, readings, cut_short=run.has("DOTS"))


def _ratios(runs: list[Run]) -> list[list[Run]]:
    """a : b : c = 1 : 2 : 3 as a : b = 1 : 2 and b : c = 2 : 3."""
    cuts = {id(run): [-1, *(i for i, p in enumerate(run.pieces) if p.text == ":"), len(run.pieces)] for run in runs}
    count = max(map(len, cuts.values())) - 2
    if count < 2:
        return [runs]

    def part(run: Run, index: int) -> Run:
        ends = cuts[id(run)]
        return replace(run, pieces=run.pieces[ends[index] + 1 : ends[index + 2]]) if len(ends) == count + 2 else run

    alike = all(len(cuts[id(run)]) == (count + 2 if run.kind == "formula" else 2) for run in runs)
    return [[part(run, index) for run in runs] for index in range(count)] if alike else [runs]


def _run_at(runs: list[Run], index: int) -> Run:
    return runs[index] if 0 <= index < len(runs) else _NO_RUN


def _is_finished(chain: Chain) -> bool:
    return any(isinstance(term, Num) for term in chain.links[-1].side.readings)


def _is_head_count(chain: Chain, run: Run, after: Run) -> bool:
    """2% = 20 people, where = means "stands for"."""
    share = re.fullmatch(r"[0-9]*\.[0-9]+|[0-9.]+ ?%", chain.sides[-1].text)
    noun = after.kind == "words" and after.words[:1] and after.words[0] not in word_set("connectives") | {"bits"}
    return bool(share and noun and re.fullmatch(r"[0-9,]+", run.text) and run.text not in "01")


def _is_unknown(head: Side) -> bool:
    return any(isinstance(term, Sym) for term in head.readings)


def _is_other_root(chain: Chain, sign: Run) -> bool:
    return sign.words == ["or"] and bool(chain.links) and _is_unknown(chain.head)


def _modifies(words: Run, following: Run) -> bool:
    """Whether the words after a formula may be part of it: "3 times as likely", "18 among 67"."""
    first = words.words[0] if words.words else ""
    if first in word_set("modifiers") and (first != "of" or following.kind == "formula"):
        return True
    joins = word_set("connectives").isdisjoint(words.words) and following.kind == "formula"
    return not first[:1].isalpha() or first.endswith(")") or (joins and len(words.words) < 3)


def _is_label(words: Row) -> bool:
    return _is_only_words(Run("words", [piece for piece in words if not piece.text.isdigit()]))


def _is_only_words(run: Run) -> bool:
    """Whether there is nothing in it to check: a label, a formula in words, or a law quoted with an index."""
    if any(is_quoting(word) for word in run.words):
        return True
    numbers = [piece.text for piece in run.pieces if piece.kind == "NUMBER"]
    words = [piece.text for piece in run.pieces if piece.kind == "WORD" and not is_label(piece.text)]
    hidden = any(map(_HIDES_MATHEMATICS.search, words))
    return not run.has("PROBABILITY") and set(numbers) <= {"1", "100"} and not hidden
