"""Groups the pieces of a clause into runs: formulas, words, the two mixed, and the signs between them."""

import itertools
from dataclasses import dataclass
from typing import Literal

from symbayes.model.work import Sign
from symbayes.read.notation import comparison
from symbayes.read.work.pieces import ENDS_OPERAND, MATHEMATICS, STARTS_OPERAND, Row, at, text_of
from symbayes.read.work.words import is_quoting, word_set

Kind = Literal["formula", "words", "mixed", "sign"]
_SIGNS: dict[Sign, str] = {
    "≈": "≈ ≃ ≅ ≐ ~ ~= =~ \\approx \\simeq \\cong \\doteq \\sim",
    "∝": "∝ \\propto",
    "=": ":= ≡ \\equiv",
    "!=": "=/=",
    "<": "≪ \\ll",
    ">": "≫ \\gg",
}


@dataclass
class Run:
    kind: Kind
    pieces: Row
    unsure: bool = False
    """Whether words that may matter were left out of it, or for a sign, stood in its place."""

    @property
    def text(self) -> str:
        return text_of(self.pieces)

    @property
    def words(self) -> list[str]:
        return [piece.text.lower() for piece in self.pieces if piece.kind == "WORD"]

    @property
    def sign(self) -> Sign:
        if self.pieces[0].kind == "WORD":
            return "=" if word_set("hedges").isdisjoint(self.words) else "≈"
        return next((sign for sign, typed in _SIGNS.items() if self.text in typed.split()), None) or comparison(
            self.text
        )

    def has(self, *kinds: str) -> bool:
        return any(piece.kind in kinds for piece in self.pieces)


def runs(clause: Row) -> list[Run]:
    found = [Run(kind, list(group)) for kind, group in itertools.groupby(clause, lambda piece: _kind(piece.kind))]
    found = [part for run in found for part in _single_signs(run)]
    return _with_verbal_signs(_mixed(_without_nouns(found)))


def _kind(piece: str) -> Kind:
    return "sign" if piece == "RELATION" else "formula" if piece in MATHEMATICS else "words"


def _single_signs(run: Run) -> list[Run]:
    """Of "= ≈", the last. A formula with no operand is words, as the + of "tests +" is."""
    if run.kind == "formula" and not run.has("NUMBER", "PROBABILITY", "SYMBOL"):
        return [Run("words", run.pieces)]
    return [Run("sign", run.pieces[-1:])] if run.kind == "sign" else [run]


def _without_nouns(found: list[Run]) -> list[Run]:
    """18 sick + 49 healthy."""
    kept: list[Run] = []
    for run in found:
        if run.kind == "words" and kept and kept[-1].kind == "words":
            kept[-1].pieces += run.pieces
        elif len(kept) > 1 and _is_noun(kept[-2], kept[-1], run):
            noun = kept.pop()
            kept[-1].pieces += run.pieces
            kept[-1].unsure |= not word_set("units").issuperset(noun.words)
        else:
            kept.append(run)
    return kept


def _is_noun(before: Run, words: Run, after: Run) -> bool:
    if (before.kind, words.kind, after.kind) != ("formula", "words", "formula") or before.pieces[-1].kind != "NUMBER":
        return False
    goes_on = after.pieces[0].kind == "CLOSE" or (after.pieces[0].kind == "OPERATOR" and len(after.pieces) > 1)
    harmless = word_set("modifiers").isdisjoint(words.words) and word_set("connectives").isdisjoint(words.words)
    return goes_on and harmless and words.pieces[0].gap > 0 and not words.has("OPERATOR")


def _mixed(found: list[Run]) -> list[Run]:
    """Joins a formula to the words that one of its operators reaches, as in 1 - specificity."""
    kept: list[Run] = []
    for index, run in enumerate(found):
        last = kept[-1] if kept else None
        if last is None or "sign" in (last.kind, run.kind) or not _reaches(last, run):
            kept.append(run)
        elif run.kind == "words" and _is_dash_and_remark(last, run, found[index + 1 :]):
            last.pieces, last.unsure = last.pieces[:-1], last.pieces[-2].text == "1"
            kept.append(run)
        elif run.pieces[0].text == "-" and len(kept) == 1 and at(run.pieces, 1).gap and not last.has("OPERATOR"):
            kept.append(Run(run.kind, run.pieces[1:], unsure=[p.kind for p in run.pieces[1:]] != ["PROBABILITY"]))
        else:
            kept[-1] = Run("mixed", last.pieces + run.pieces)
    return kept


def _reaches(first: Run, second: Run) -> bool:
    last, following = first.pieces[-1], second.pieces[0]
    unclosed = sum((piece.kind == "OPEN") - (piece.kind == "CLOSE") for piece in first.pieces) > 0
    quoting = any(map(is_quoting, first.words[-2:]))
    if (
        unclosed
        or any(map(is_quoting, second.words[:1]))
        or (quoting and second.kind == "formula" and second.pieces[0].kind != "NUMBER")
    ):
        return True
    if first.kind == "words" and second.kind == "formula" and following.text == "-" and not second.pieces[1].gap:
        return False  # "is -0.3"
    glued = not following.gap and last.kind in ENDS_OPERAND | {"WORD"} and following.kind in STARTS_OPERAND | {"WORD"}
    if (
        glued
        and following.text.lower() not in word_set("units")
        and (last.text[-1].isalnum() or following.kind == "WORD")
    ):
        return last.kind != "WORD" or following.kind != "NUMBER" or last.text[-1].isalpha()
    return last.kind in ("OPERATOR", "COMMAND") or following.kind in ("OPERATOR", "CLOSE")


def _is_dash_and_remark(formula: Run, words: Run, rest: list[Run]) -> bool:
    dash = formula.kind == "formula" and formula.pieces[-1].text == "-" and at(formula.pieces, 0).kind != "OPERATOR"
    return dash and len(words.words) > 1 and not rest and words.pieces[0].gap > 0


def _with_verbal_signs(found: list[Run]) -> list[Run]:
    """P(A) is about 0.3; 0.8 or 80%; = roughly 0.3."""
    fillers = word_set("hedges") | word_set("equals") | word_set("fillers")
    kept: list[Run] = []
    for index, run in enumerate(found):
        before, after = kept[-1] if kept else None, found[index + 1] if index + 1 < len(found) else None
        if run.kind != "words" or before is None or after is None or after.kind != "formula" or not run.words:
            kept.append(run)
            continue
        heads_another = index + 2 < len(found) and found[index + 2].kind == "sign"
        in_chain = len(kept) > 1 and kept[-2].kind == "sign"
        if before.kind == "sign" and fillers.issuperset(run.words):
            if before.sign == "=" and not word_set("hedges").isdisjoint(run.words):
                before.pieces = [before.pieces[0]._replace(text="≈")]
        elif before.kind != "formula" or not (fillers | word_set("restaters")).issuperset(run.words):
            kept.append(run)
        elif not word_set("equals").isdisjoint(run.words):
            kept.append(Run("sign", run.pieces, unsure=not in_chain and not before.has("PROBABILITY", "SYMBOL")))
        elif in_chain and not heads_another and not after.has("PROBABILITY") and run.words[0] not in ("then", "to"):
            kept.append(Run("sign", run.pieces))
        elif (
            run.words[0] in word_set("restaters") and "%" in after.text and "%" not in before.text and not heads_another
        ):
            kept.append(Run("sign", run.pieces, unsure=True))
        else:
            kept.append(run)
    return kept
