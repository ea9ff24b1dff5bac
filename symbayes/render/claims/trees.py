"""Decision trees, their code and their lengths."""

from collections.abc import Iterator

from sympy import Expr

from symbayes.model.layout import Digits, Fenced, Name, Script, Sign, Stack, applied, row
from symbayes.model.terms import Add, Call, Mul, Num, Sym, Term, minus
from symbayes.model.trees import DecisionTree, ShortestTree, TreeCode, TreeLeaf, TreeLength, TreeRole, TreeTest
from symbayes.render.document import (
    ABOUT,
    EQUALS,
    Block,
    Item,
    Line,
    Outline,
    Paragraph,
    Strong,
    Table,
    Text,
    Working,
    separated,
)
from symbayes.render.hooks import Context, closing_sentence, show_claim
from symbayes.render.numbers import decimal

_MOST_LEAVES_SHOWN = 30
_BITS_PLACES = 2
_LONGEST_NUMERAL = 12
_TREE = applied("L", Name("h"))
_DATA = applied("L", row(Name("D"), Sign("|", "relation"), Name("h")))
_BOTH = row(_TREE, Sign("+"), _DATA)
_NAMES = {"single-leaf": "Single leaf", "fitted-tree": "Fitted tree", "shortest-split": "Shortest with a test"}


@show_claim.register(TreeCode)
def _code(claim: TreeCode, context: Context) -> Iterator[Block]:
    n, k, b, c, a = map(Sym, "nkbca")
    argmin = Script(Sign("argmin", "function"), Name("h"), limits=True)
    yield Working((Line(Script(Name("h"), Name("MDL")), EQUALS, row(argmin, Fenced(_BOTH))),))
    classes = (c, EQUALS, Digits(str(claim.classes)), " class" + "es" * (claim.classes > 1))
    yield Paragraph(
        (
            (
                "With ",
                classes,
                ", a tree ",
                Name("h"),
                " costs 1 bit for each node, ",
                _log(c),
                " for each leaf's label",
            ),
            (
                ", and ",
                _log(a),
                " for each test, where ",
                a,
                f" of the {claim.attributes} attributes are not yet tested",
            ),
            " on its path. A test has a branch for every value. Given the tree, a leaf with ",
            (
                n,
                " rows, ",
                k,
                " of them errors, says how many errors there are, which rows they are, and their classes:",
            ),
        )
    )
    one = Num("1")
    listing = Add((_log(Add((b, one))), _log(Call("binomial", (n, k))), Mul((k, _log(minus(c, one))))))
    yield Working((Line("bits for the leaf", EQUALS, listing),))
    most = row(Name("n"), Sign("-"), Fenced(Stack(Name("n"), Name("c")), "⌈", "⌉"))
    yield Paragraph(
        ("Here ", b, EQUALS, most, " is the most that ", k, " could be. ", _DATA, " is the sum over leaves.")
    )


def _log(number: Term) -> Term:
    return Call("log2", (number,))


@show_claim.register(TreeLength)
def _length(claim: TreeLength, context: Context) -> Iterator[Block]:
    earlier = (other for other in _measured(context) if other is not claim and other.role == "fitted-tree")
    if any(other.tree == claim.tree for other in earlier):
        yield Paragraph("It is the fitted tree above.")
        return
    leaves = len(list(claim.tree.leaves()))
    if leaves <= _MOST_LEAVES_SHOWN or claim.role != "fitted-tree" or context.options.detail == "full":
        yield _outline(claim.tree)
    else:
        yield Paragraph(f"It has {leaves:,} leaves, too many to print here.")
    lines = [*_chain(_TREE, claim.tree_bits), *_chain(_DATA, claim.data_bits), *_chain(_BOTH, (claim.total_bits,))]
    yield Working(tuple(lines))


def _outline(tree: DecisionTree) -> Outline:
    return Outline((Item(("Always ", _verdict(tree))),) if isinstance(tree, TreeLeaf) else _branches(tree))


def _branches(test: TreeTest) -> tuple[Item, ...]:
    return tuple(
        Item((f"{test.attribute} = {value}: ", _verdict(below)))
        if isinstance(below, TreeLeaf)
        else Item(f"{test.attribute} = {value}", _branches(below))
        for value, below in test.branches
    )


def _verdict(leaf: TreeLeaf) -> Text:
    errors = f", {_counted(leaf.errors, 'error')}" if leaf.errors else ""
    return Strong(leaf.label), f" ({_counted(leaf.rows, 'row')}{errors})"


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _chain(left: Text, terms: tuple[Term, ...]) -> Iterator[Line]:
    """The terms that are short enough to read, and then the decimal."""
    shown = [term for term in terms if _is_short(term)]
    if not shown:
        yield Line(left, ABOUT, _bits(terms[-1]))
    else:
        rounding = () if isinstance(terms[-1], Num) else (ABOUT, _bits(terms[-1]))
        yield Line(left, EQUALS, (separated(EQUALS, shown), rounding))


def _is_short(term: Term) -> bool:
    return all(len(number.text) <= _LONGEST_NUMERAL for number in term.find(Num))


def _bits(length: Term) -> Text:
    return length if isinstance(length, Num) else decimal(length.value(), _BITS_PLACES)


def _measured(context: Context) -> list[TreeLength]:
    return [step.claim for step in context.answer.steps if isinstance(step.claim, TreeLength)]


@show_claim.register(ShortestTree)
def _comparison(claim: ShortestTree, context: Context) -> Iterator[Block]:
    trees = _measured(context)
    rows = tuple(
        (
            _NAMES[one.role],
            f"{len(list(one.tree.leaves())):,}",
            f"{_errors(one):,}",
            *map(_bits, (one.tree_bits[-1], one.data_bits[-1], one.total_bits)),
        )
        for one in trees
    )
    marked = frozenset(index for index, one in enumerate(trees) if one.total_bits == claim.bits)
    yield Table(("Tree", "Leaves", "Errors", _TREE, _DATA, "Total"), rows, marked)
    yield Paragraph(_trade(claim, {one.role: one for one in trees}))


def _errors(claim: TreeLength) -> int:
    return sum(leaf.errors for leaf in claim.tree.leaves())


def _trade(claim: ShortestTree, trees: dict[TreeRole, TreeLength]) -> Text:
    """Why each rival loses: what its size costs against what its errors cost."""
    winner = trees[claim.role]
    sentences: list[Text] = ["Bits are rounded here, and compared exactly."]
    for role, rival in trees.items():
        if role == "shortest-split" or rival.total_bits == claim.bits:
            continue
        size = rival.tree_bits[-1].value() - winner.tree_bits[-1].value()
        data = rival.data_bits[-1].value() - winner.data_bits[-1].value()
        name = f" The {_NAMES[role].lower()} "
        if data.evalf() < 0:
            costs: Text = (
                "saves about ",
                _about(-data),
                " bits on errors, but spends about ",
                _about(size),
                " more on its size",
            )
        elif size.evalf() < 0:
            costs = (
                "saves about ",
                _about(-size),
                " bits on its size, but spends about ",
                _about(data),
                " more on errors",
            )
        else:
            costs = ("saves nothing on errors or on its size",)
        sentences.append((name, costs, "."))
    return tuple(sentences)


def _about(bits: Expr) -> Text:
    return decimal(bits, _BITS_PLACES)


@closing_sentence.register(ShortestTree)
def _winner(claim: ShortestTree, context: Context) -> Text:
    tree = next(one.tree for one in _measured(context) if one.role == claim.role)
    if isinstance(tree, TreeLeaf):
        shape = f"is the single leaf that always says {tree.label}"
    else:
        shape = f"tests {tree.attribute} first and has {_counted(len(list(tree.leaves())), 'leaf', 'leaves')}"
    total = context.value(claim.bits) if _is_short(claim.bits) else ("about ", _bits(claim.bits))
    return f"the MDL decision tree {shape}. It describes the classes in ", total, " bits."
