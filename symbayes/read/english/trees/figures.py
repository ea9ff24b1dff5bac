"""The numbers of a problem, each with the words around it, for each likely way to cut the sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, pairwise, product

from symbayes.read.english.amounts import is_soft, kind_of, with_amounts
from symbayes.read.english.clauses import certainty, cuts_between
from symbayes.read.english.lexicon import Doubt, Phrase, Word, doubt, has, is_plural, is_verb, keys
from symbayes.read.english.lists import Enumeration, enumerations, number_lists
from symbayes.read.english.outline import Aside, Outline
from symbayes.read.english.remarks import is_change
from symbayes.read.english.syntax import ends_in_ing, first_index, has_verb, subject_and_predicate, trimmed
from symbayes.read.english.tidying import tidied
from symbayes.read.english.tokens import Quantity
from symbayes.read.english.trees.parts import with_parts, with_ratio

_MOST_LAYOUTS = 8


class UnfitError(Exception):
    """The words are not those of the tree that is being tried."""

    def __init__(self, words: Phrase, reason: str) -> None:
        super().__init__(reason)
        self.doubt: Doubt = doubt(words, reason)


@dataclass(frozen=True, eq=False)
class Figure:
    amount: Word
    words: Phrase
    """Its clause. The numbers of a list share theirs."""
    piece: Aside
    place: int = 0
    size: int = 1
    """The length of the list that it is in."""
    item: Phrase = ()
    """Its partner in a list of names, in its clause or in an earlier sentence."""
    remarks: Phrase = ()
    """The words that only introduce its clause, or comment on it."""
    rider: Phrase = ()
    """Those of them that run on from it as a sentence of their own."""

    @property
    def value(self) -> Fraction | None:
        """None for "the rest"."""
        return self.amount.quantity.value if self.amount.quantity else None

    @property
    def kind(self) -> str:
        """As `kind_of`, but soft for "all" and "never"."""
        return "soft" if self.amount.quantity and is_soft(self.amount) else kind_of(self.amount)

    @property
    def before(self) -> Phrase:
        return self.words[: self.words.index(self.amount)]

    @property
    def after(self) -> Phrase:
        return self.words[self.words.index(self.amount) + 1 :]


def layouts(outline: Outline) -> Iterator[list[Figure]]:
    """The figures of the whole text, with the likeliest cuts first."""
    lists: dict[int, tuple[Phrase, ...]] = {}
    choices = [list(_ways(piece, outline.counting, lists)) for piece in outline.pieces]
    ranked = sorted(islice(product(*choices), 64), key=lambda ways: sum(rank for rank, _ in ways))
    for ways in ranked[:_MOST_LAYOUTS]:
        yield [figure for _, figures in ways for figure in figures]


def unnumbered(outline: Outline, figures: Sequence[Figure]) -> list[Aside]:
    numbered = {figure.piece for figure in figures if figure.kind != "soft"}
    return [piece for piece in outline.pieces if piece not in numbered]


def _ways(piece: Aside, counting: bool, lists: dict[int, tuple[Phrase, ...]]) -> Iterator[tuple[int, list[Figure]]]:
    """`lists` holds the latest list of names of each length, and is brought up to date."""
    words = (
        ()
        if is_change(piece.words)
        else with_amounts(with_ratio(piece.words if counting else with_parts(piece.words)), counting)
    )
    members: dict[Word, tuple[Phrase, ...]] = {}
    for found in reversed(list(number_lists(words, ["Q"]))):
        members[words[found.start]] = found.items
        words = words[: found.start + 1] + words[found.end :]
    anchors = [at for at, word in enumerate(words) if word.tag == "Q"]
    gaps = [list(enumerate(_different(words, cuts_between(words, *pair))[:2])) for pair in pairwise(anchors)]
    ways = sorted(islice(product(*gaps), 32), key=lambda cuts: sum(rank for rank, _ in cuts))[:4]
    for cuts in ways if anchors else ():
        edges = [0, *(at for _, at in cuts), len(words)]
        figures = []
        for at, (start, end) in zip(anchors, pairwise(edges), strict=True):
            clause, rider = _with_rider(words[start:end], at - start)
            tidy = tidied(_from_where(clause))
            figure = Figure(
                words[at], tidy, piece, remarks=tuple(word for word in clause + rider if word not in tidy), rider=rider
            )
            figures += [Figure(whole, (whole,), piece) for whole in _wholes(clause)]
            figures += [*_figures(figure, members.get(words[at], ()), lists), *_certain(rider, piece)]
        yield sum(rank for rank, _ in cuts), figures
    if not members:
        lists |= {len(found.items): found.items for found in enumerations(piece.words)}
    if not anchors:
        yield 0, _certain(piece.words, piece) if has(piece.words, "IF") or _is_about_a_kind(piece.words) else []


def _from_where(clause: Phrase) -> Phrase:
    """ "You enter a contest where your chance is ..." only sets the scene."""
    at = first_index(clause, "where")
    is_a_scene = at and has(clause[:at][-3:], "A") and has_verb(clause[:at]) and not has(clause[:at], "Q", "IF", "PREP")
    return clause[at + 1 :] if at and is_a_scene and has(clause[at + 1 : at + 3], "PROB") else clause


def _wholes(clause: Phrase) -> list[Word]:
    """The "30" of "of the 30 pupils, 12 ..." is a count too."""
    return [replace(word, tag="Q") for word in clause if word.tag == "WHOLE"]


def _with_rider(clause: Phrase, amount: int) -> tuple[Phrase, Phrase]:
    """The clause, and any sentence that runs on from it: "... but by taxi he is never late"."""
    for at in range(amount + 1, len(clause) - 1):
        rest = trimmed(clause[at:])
        is_joint = clause[at].tag == "BUT" or (clause[at].tag == "COMMA" and has(clause[at + 1 : at + 2], "AND", "BUT"))
        goes_on = clause[at].tag == "COMMA" and any(ends_in_ing(word) and is_verb(word) for word in rest[:1])
        if ((is_joint or goes_on) and (has_verb(rest) or goes_on) and not has(rest[:1], "NOT")) or (
            is_joint and has(rest[:1], "never")
        ):
            return clause[:at], rest
    return clause, ()


def _is_about_a_kind(words: Phrase) -> bool:
    """As "pies from the old oven are burnt" is."""
    subject, _ = subject_and_predicate(words)
    return any(map(is_plural, subject)) and not has(subject, "some", "many", "most", "few", "N", "the", "A")


def _certain(words: Phrase, piece: Aside) -> list[Figure]:
    """A sentence with no number and no hedge, as a rate of 1 that may or may not be needed."""
    clause = certainty(words, has(words, "IF")) if words and not piece.asks else None
    return [Figure(clause.amount, clause.words, piece)] if clause else []


def _different(words: Phrase, cuts: list[int]) -> list[int]:
    """Without the second of two cuts that have only a comma between them."""
    kept: list[int] = []
    for at in cuts:
        if all(keys(words[min(at, other) : max(at, other)]) for other in kept):
            kept.append(at)
    return kept


def _figures(first: Figure, numbers: tuple[Phrase, ...], lists: dict[int, tuple[Phrase, ...]]) -> Iterator[Figure]:
    """One for each number of a list, with its own item in the place of each list of names."""
    if not numbers:
        yield from _shared_out(first)
        return
    size, at = len(numbers), first.words.index(first.amount)
    found = _apart([names for names in enumerations(first.words, size) if not names.start <= at < names.end])
    if found:
        lists[size] = min(found, key=lambda names: abs(names.start - at)).items
    for place, (number,) in enumerate(numbers):
        words = [number if word is first.amount else word for word in first.words]
        for names in reversed(found):
            words[names.start : names.end] = names.items[place]
        own = tuple(word for word in words if not has([word], "respectively"))
        yield replace(first, amount=number, words=own, place=place, size=size, item=lists.get(size, [()] * size)[place])


def _apart(found: list[Enumeration]) -> list[Enumeration]:
    return [names for names, last in zip(found, [None, *found], strict=False) if not last or last.end <= names.start]


def _shared_out(figure: Figure) -> list[Figure]:
    """One for each name in "B and C each bake 20%" and "B and C share the rest equally"."""
    if has(figure.after, "EQUALLY") and figure.kind == "rest":  # "equally likely to be wet as dry"
        figure = replace(figure, words=tuple(replace(w, tag="OR") if w.tag == "AS" else w for w in figure.words))
    found = [names for names in enumerations(figure.words) if not has(figure.words[names.start : names.end], "Q")]
    if len(found) != 1 or figure.kind not in ("share", "rest"):
        return [figure]
    beside = (
        figure.words[found[0].end :][:1] + figure.words[: found[0].start][-2:] + figure.after[:1] + figure.after[-1:]
    )
    if not has(figure.words, "EQUALLY") and not has(beside, "each", "both"):
        return [figure]
    names, amount, size = found[0], figure.amount, len(found[0].items)
    if amount.quantity and has(figure.words, "EQUALLY"):
        part = amount.quantity.value / size
        amount = replace(amount, quantity=Quantity(part, "fraction", str(part)))
    figures = []
    for place, item in enumerate(names.items):
        own = replace(amount)
        words = tuple(
            own if w is figure.amount else w
            for w in figure.words[: names.start] + item + figure.words[names.end :]
            if w.word != "both"
        )
        figures.append(replace(figure, amount=own, words=words, place=place, size=size, item=item))
    return figures
