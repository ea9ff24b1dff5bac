"""Evidence with more than two values: of each case's shares, the one for the value that is asked about."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from symbayes.read.english.lexicon import Phrase, has, heavy
from symbayes.read.english.outline import Outline
from symbayes.read.english.trees.figures import Figure
from symbayes.read.english.trees.marks import echoes
from symbayes.read.english.trees.spans import conditions

_FEWEST_VALUES = 3

Row = list[Figure]


def for_one_value(figures: list[Figure], outline: Outline) -> list[Figure]:
    """The figures, less the shares of the other values. Those add up to its complement, which is all that counts."""
    pieces = [list(own) for _, own in groupby(figures, key=lambda figure: figure.piece)]
    whole = [row for row in pieces if _is_whole(row)]
    rows = [row for row in whole if any(other is not row and _are_parallel(row, other) for other in whole)]
    if not rows or not all(_are_parallel(rows[0], row) for row in rows):
        return figures
    story = [piece.words for piece in outline.pieces if piece.words[0].start > rows[-1][-1].amount.start]
    told = sum((*story, *(ask.words for ask in outline.asks)), ())
    places = [place for place, name in enumerate(_values(rows[0])) if any(echoes(word, told) for word in name)]
    if len(places) != 1:
        return figures
    return [kept for own in pieces for kept in ([_in_full(own, places[0])] if own in rows else own)]


def _is_whole(row: Row) -> bool:
    is_shared_out = all(figure.kind == "share" and figure.size == 1 for figure in row)
    return is_shared_out and len(row) >= _FEWEST_VALUES and sum(figure.value or 0 for figure in row) == 1


def _values(row: Row) -> list[Phrase]:
    """The words that tell each share from the others of its sentence."""
    endings = [_ending(figure) for figure in row]
    worded = [heavy(words) or tuple(word for word in words if word.key) for words in endings]
    return [tuple(w for w in words if sum(echoes(w, other) for other in endings) == 1) for words in worded]


def _ending(figure: Figure) -> Phrase:
    among = sum(conditions(figure.words, ()), ())
    return tuple(word for word in figure.after if word not in among)


def _are_parallel(first: Sequence[Figure], second: Sequence[Figure]) -> bool:
    """Whether the two name the same values in the same order, each row under one condition."""
    pairs = zip(_values(list(first)), _values(list(second)), strict=False)
    is_one_row = not any(any(conditions(one.words, ())) or has(one.words, "IF") for one in (*first[1:], *second[1:]))
    return (
        len(first) == len(second) and is_one_row and all(any(echoes(w, theirs) for w in ours) for ours, theirs in pairs)
    )


def _in_full(row: Row, place: int) -> Figure:
    """The share, with the condition that only the first of its sentence has."""
    first, figure = row[0], row[place]
    among = tuple(word for word in first.after if word not in _ending(first))
    return replace(figure, words=(*first.before, figure.amount, *among, *_ending(figure)))
