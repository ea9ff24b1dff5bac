"""Sorts the pieces of a row into words and mathematics, and cuts the row into clauses."""

import itertools
import re
from collections.abc import Iterator

from symbayes.model.terms import Sym
from symbayes.read.work.pieces import ENDS_OPERAND, MATHEMATICS, STARTS_OPERAND, Piece, Row, at, is_table_row, text_of
from symbayes.read.work.vocabulary import Vocabulary
from symbayes.read.work.words import is_factor, table, word_set

_LONGEST_LABEL = 5
_SIGNS = ("OPERATOR", "RELATION")


def clauses(row: Row, vocabulary: Vocabulary) -> Iterator[tuple[Row, bool]]:
    """Each clause, and whether it is a remark in brackets."""
    row, remarks = _without_remarks(_sorted(row, vocabulary))
    clause: Row = []
    in_table = bool(row) and is_table_row(row)
    for index, piece in enumerate(row):
        opens_cell = in_table and piece.kind == "RELATION" and (not clause or piece.gap > 1)
        if opens_cell or _ends_clause(row, index, clause):
            yield clause, False
            clause = []
        elif _starts_clause(row, index, clause):
            yield clause, False
            clause = [piece]
        else:
            clause.append(piece._replace(kind="OPERATOR") if piece.kind == "COLON" else piece)
    yield clause, False
    for remark in remarks:
        yield from ((inner, True) for inner, _ in clauses(remark, vocabulary))


def with_labels(clause: Row, vocabulary: Vocabulary) -> Row:
    """The clause with a symbol for each label that is used in a formula, as in "posterior odds = prior odds × 9"."""
    found: Row = []
    index = 0
    while index < len(clause):
        length, symbol = _label_at(clause, index, vocabulary)
        found.append(clause[index]._replace(kind="SYMBOL", text=symbol, gap=1) if length else clause[index])
        index += length or 1
    return _with_operators(found, vocabulary)


def _label_at(clause: Row, index: int, vocabulary: Vocabulary) -> tuple[int, str]:
    for length in range(_LONGEST_LABEL, 0, -1) if clause[index].kind == "WORD" else ():
        words = clause[index : index + length]
        if len(words) == length and all(word.kind == "WORD" for word in words):
            before, after = at(clause, index - 1), at(clause, index + length)
            used = "OPERATOR" in (before.kind, after.kind) or "x" in (before.text, after.text) or before.text == "{"
            used |= before.kind in ("NUMBER", "CLOSE") and not words[0].gap
            alone = before.kind == "RELATION" and after.kind in ("RELATION", "")
            if (used or alone) and (symbol := vocabulary.stand_in(" ".join(word.text for word in words))):
                return length, symbol
    return 0, ""


def _sorted(row: Row, vocabulary: Vocabulary) -> Row:
    row = [_by_itself(piece, vocabulary) for piece in row]
    for index, piece in enumerate(row):
        if piece.kind == "WORD" and _is_symbol(row, index, vocabulary):
            row[index] = piece._replace(kind="SYMBOL")
            if vocabulary.may_be_letter(piece.text):
                vocabulary.add_letter(piece.text)
        elif piece.text == "!" and _is_exclamation(row, index):
            row[index] = piece._replace(kind="STOP")
        elif piece.kind == "DOTS" and (piece.gap or at(row, index - 1).kind != "NUMBER"):
            row[index] = piece._replace(kind="WORD" if at(row, index - 1).kind == "OPERATOR" else "STOP")
    return row


def _is_exclamation(row: Row, index: int) -> bool:
    before = at(row, index - 1)
    if not (before.text.isdigit() or before.kind in ("SYMBOL", "CLOSE")):
        return True
    others = any(piece.kind == "POSTFIX" and piece.text == "!" for piece in row[:index])
    return not others and at(row, index + 1).kind in ("", "WORD") and at(row, index - 2).text == "/"


def _by_itself(piece: Piece, vocabulary: Vocabulary) -> Piece:
    if piece.kind in ("PROBABILITY", "APPLIED") and (is_factor(piece.text) or vocabulary.is_density(piece.text)):
        return piece._replace(kind="WORD")
    small_p = piece.kind == "APPLIED" and piece.text[:2] in ("p(", "p[") and not vocabulary.is_symbol("p")
    if piece.kind == "PROBABILITY" or (small_p and not re.search(r"^p.[0-9 .]+[-+]", piece.text)):
        return piece._replace(kind="PROBABILITY", text=vocabulary.probability(piece.text))
    if piece.kind == "APPLIED":
        terms = vocabulary.formulas(piece.text)
        names = [symbol.name for term in terms for symbol in term.find(Sym)]
        is_product = not re.fullmatch(r"\w+\(\\?[a-z]+\)", piece.text)  # b(1 - b) is one, but f(x) is not
        known = all(vocabulary.is_symbol(name) or (is_product and vocabulary.may_be_letter(name)) for name in names)
        return piece._replace(kind="SYMBOL" if terms and known else "WORD")
    return piece._replace(kind="WORD") if piece.kind in ("OTHER", "OUTCOMES") else piece


def _is_symbol(row: Row, index: int, vocabulary: Vocabulary) -> bool:
    piece, before, after = row[index], at(row, index - 1), at(row, index + 1)
    is_operand = before.kind in _SIGNS and after.kind in (*_SIGNS, "CLOSE", "STOP", "")
    known = vocabulary.is_symbol(piece.text, is_operand)
    if _is_times(row, index, vocabulary) or not (known or vocabulary.may_be_letter(piece.text)):
        return False
    glued = (before.kind in MATHEMATICS and not piece.gap) or (after.kind in MATHEMATICS and not after.gap)
    if piece.text in ("a", "i") and after.kind == "WORD" and not (known and before.kind in MATHEMATICS):
        return False
    beside = known and (
        before.kind in MATHEMATICS or after.kind in MATHEMATICS or vocabulary.is_symbol(after.text or "?")
    )
    return glued or beside or before.kind in _SIGNS or after.kind in _SIGNS


def _is_times(row: Row, index: int, vocabulary: Vocabulary) -> bool:
    """0.9 x 0.02."""
    before, after = at(row, index - 1), at(row, index + 1)
    if before.kind not in ENDS_OPERAND | {"WORD"}:
        return False
    follows = after.kind in STARTS_OPERAND or (after.kind == "WORD" and before.kind != "WORD" and after.gap > 0)
    return row[index].text in ("x", "X") and follows and (not vocabulary.is_symbol("x") or after.kind == "NUMBER")


def _with_operators(clause: Row, vocabulary: Vocabulary) -> Row:
    """Words between two operands as the signs that they stand for."""
    found: Row = []
    index = 0
    while index < len(clause):
        end = index
        while at(clause, end).kind == "WORD":
            end += 1
        between = end > index and at(clause, index - 1).kind in ENDS_OPERAND and at(clause, end).kind in STARTS_OPERAND
        sign = _operator(clause, index, end) if between else None
        found += [clause[index]._replace(kind="OPERATOR", text=sign)] if sign else clause[index : max(end, index + 1)]
        index = max(end, index + 1)
    return found


def _operator(clause: Row, start: int, end: int) -> str | None:
    words, before = text_of(clause[start:end]).lower(), clause[start - 1]
    if words == "x":
        return "*"
    if words in ("of", "of the"):
        share = "%" in before.text or "." in before.text or at(clause, start - 2).text == "/"
        return "*" if share else None
    if words == "in" and before.text.isdigit() and clause[end].kind == "NUMBER":
        return "/" if before.text == "1" or any(piece.kind == "RELATION" for piece in clause[:start]) else None
    if words == "to" and "odds" in text_of(clause[:start]).lower():
        return ":"
    operator: str | None = table()["operators"].get(words)
    return operator


def _without_remarks(row: Row) -> tuple[Row, list[Row]]:
    """Takes out each bracket that holds words or an equation, and is not an operand."""
    kept: Row = []
    remarks: list[Row] = []
    opened: list[int] = []
    for piece in row:
        kept.append(piece)
        if piece.kind == "OPEN":
            opened.append(len(kept) - 1)
        elif piece.kind == "CLOSE" and opened:
            start = opened.pop()
            before, inside = at(kept, start - 1), kept[start + 1 : -1]
            if _restates(before, kept[start], inside):
                kept[start:] = [kept[start]._replace(kind="RELATION", text="≈"), *_after_hedges(inside)]
            elif _is_remark(before, kept[start], inside):
                remarks.append(inside)
                del kept[start:]
            else:
                kept[start + 1 : -1] = [
                    p._replace(kind="OPERATOR") if p.kind in ("COMMA", "COLON") else p for p in inside
                ]
        elif piece.kind == "CLOSE" and at(kept, len(kept) - 2).kind not in MATHEMATICS:
            kept[-1] = piece._replace(kind="STOP")
    return kept, remarks


def _after_hedges(inside: Row) -> Row:
    fillers = word_set("hedges") | word_set("restaters")
    while inside and (inside[0].text.lower() in fillers or inside[0].kind == "RELATION"):
        inside = inside[1:]
    return inside


def _restates(before: Piece, opening: Piece, inside: Row) -> bool:
    """0.269 (26.9%), or 18/67 (about 0.27)."""
    rest = _after_hedges(inside)
    if not (before.kind in ("NUMBER", "CLOSE") and opening.gap and len(rest) == 1 and rest[0].kind == "NUMBER"):
        return False
    if len(rest) < len(inside):
        return True
    return "%" in rest[0].text and "%" not in before.text


def _is_remark(before: Piece, opening: Piece, inside: Row) -> bool:
    if before.kind in ("OPERATOR", "COMMAND", "RELATION", "OPEN") or opening.text == "{":
        return False
    words = [piece for piece in inside if piece.kind == "WORD" and piece.text not in ("x", "X")]
    in_formula = any(piece.kind == "OPERATOR" for piece in inside) and not opening.gap and before.kind != ""
    return any(piece.kind == "RELATION" for piece in inside) or (bool(words) and not in_formula)


def _ends_clause(row: Row, index: int, clause: Row) -> bool:
    piece, before, after = row[index], at(row, index - 1), at(row, index + 1)
    if piece.kind == "COLON":
        in_equation = any(earlier.kind == "RELATION" for earlier in clause)
        even = bool(piece.gap) == bool(after.gap) and (
            before.kind == after.kind or "SYMBOL" in (before.kind, after.kind)
        )
        labelled = at(row, index - 2).kind == "WORD" and before.kind == "NUMBER" and bool(after.gap)
        between = before.kind in ENDS_OPERAND and after.kind in STARTS_OPERAND
        introduces = not piece.gap and bool(after.gap) and "." in before.text
        return introduces or not (between and (in_equation or (even and not labelled)))
    return piece.kind in ("STOP", "COMMA")


def _starts_clause(row: Row, index: int, clause: Row) -> bool:
    """A wide gap parts two statements, or two cells of a table."""
    piece, before = row[index], at(row, index - 1)
    if piece.gap < 2 or before.kind not in ENDS_OPERAND or piece.kind not in STARTS_OPERAND | {"WORD"}:
        return False
    if sum((earlier.kind == "OPEN") - (earlier.kind == "CLOSE") for earlier in clause):
        return False
    rest = itertools.takewhile(lambda later: later.kind not in ("STOP", "COMMA"), row[index:])
    earlier, later = (any(one.kind == "RELATION" for one in part) for part in (clause, rest))
    ends_cell = before.kind == "NUMBER" or (before.kind == "CLOSE" and piece.gap > 2)
    cells = (ends_cell and piece.kind == "NUMBER") or (piece.gap > 5 and piece.kind != "WORD")
    return cells or (piece.kind not in ("WORD", "OPEN") and earlier == later)
