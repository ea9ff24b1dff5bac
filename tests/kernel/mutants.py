"""Small faults in the kernel's source, and a way to put one into the running kernel."""

import ast
import gc
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

_OPERATORS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Pow: ast.Mult,
    ast.Mod: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
}
_NAMES = {"all": "any", "any": "all", "min": "max", "max": "min"}
_NOT_CODE = ("annotation", "returns", "decorator_list", "pattern", "target", "targets")


@dataclass(frozen=True)
class Mutant:
    module: ModuleType
    definition: ast.stmt
    """The function, method or constant of the module that holds it."""
    statement: ast.stmt
    original: ast.AST
    replacement: ast.AST
    name: str
    """Where it is and what it changes. No line number is in it, so it outlasts edits elsewhere."""

    @contextmanager
    def applied(self) -> Iterator[None]:
        try:
            self._install(_with(self.definition, self.original, self.replacement))
            yield
        finally:
            self._install(self.definition)

    def _install(self, definition: ast.stmt) -> None:
        code = compile(ast.fix_missing_locations(ast.Module([definition], [])), self.module.__file__, "exec")
        if not isinstance(definition, ast.FunctionDef):
            exec(code, vars(self.module))
            return
        owner = getattr(self.definition, "owner", None)
        if owner:
            inside = ast.ClassDef(owner, [], [], [definition], [])
            code = compile(ast.fix_missing_locations(ast.Module([inside], [])), self.module.__file__, "exec")
        for new in _nested(code):
            for function in _functions().get((new.co_filename, new.co_qualname, new.co_firstlineno), ()):
                function.__code__ = new


def mutants_of(module: ModuleType) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    for top in ast.parse(Path(module.__file__).read_text("utf-8")).body:
        for definition in top.body if isinstance(top, ast.ClassDef) else [top]:
            definition.owner = top.name if top is not definition else None
            if isinstance(definition, ast.FunctionDef):
                parts = [part for statement in definition.body for part in _parts(statement, statement)]
            elif isinstance(definition, ast.Assign) and ast.unparse(definition.targets[0]).isupper():
                parts = list(_parts(definition.value, definition))
            else:
                continue
            place = getattr(definition, "name", None) or ast.unparse(definition.targets[0])
            for node, statement in parts:
                for other, change in _faults(node):
                    name = f"{module.__name__.rpartition('.')[2]}.{place}: {change}"
                    seen[name] += 1
                    yield Mutant(
                        module, definition, statement, node, other, name + f" #{seen[name]}" * (seen[name] > 1)
                    )


def _parts(node: ast.AST, statement: ast.stmt) -> Iterator[tuple[ast.AST, ast.stmt]]:
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, statement
    if isinstance(node, ast.keyword) and isinstance(getattr(node.value, "value", None), bool):
        return
    for field, value in ast.iter_fields(node):
        is_union = field == "args" and isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance"
        for child in value[: 1 if is_union else None] if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _NOT_CODE:
                yield from _parts(child, statement)


def _faults(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """What is left out stays as dead code, so that a closure keeps its variables."""
    match node:
        case ast.Expr(ast.Call()) | ast.AugAssign():
            yield ast.If(ast.Constant(False), [node], []), f"no {_short(node)}"
        case ast.If(test, first, second) | ast.IfExp(test, first, second):
            for truth in (True, False):
                yield type(node)(_always(truth, test), first, second), f"{truth} for if {_short(test)}"
        case ast.comprehension(target, source, [test]):
            yield ast.comprehension(target, source, [_always(True, test)], 0), f"no filter {_short(test)}"
        case ast.BoolOp(operator, values):
            for index, value in enumerate(values):
                neutral = _always(isinstance(operator, ast.And), value)
                yield ast.BoolOp(operator, [*values[:index], neutral, *values[index + 1 :]]), f"no {_short(value)}"
        case ast.keyword(name, ast.Constant(bool(truth))):
            yield ast.keyword(name, ast.Constant(not truth)), f"{name}={not truth}"
        case _:
            yield from ((other, f"{_short(other)} for {_short(node)}") for other in _faulty_values(node))


def _faulty_values(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield operand
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            yield ast.BinOp(left, _OPERATORS[type(operator)](), right)
        case ast.Compare():
            yield from _faulty_comparisons(node)
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield ast.Constant(number + 1)
        case ast.Name(name) if name in _NAMES:
            yield ast.Name(_NAMES[name], ast.Load())
        case ast.Call(ast.Name("shaped"), [item, _]):
            yield item
        case ast.Call(ast.Name("claimed"), [step, _]):
            yield ast.Attribute(step, "claim", ast.Load())


def _short(node: ast.AST) -> str:
    return textwrap.shorten(ast.unparse(node), 64, placeholder=" ...")


def _faulty_comparisons(node: ast.Compare) -> Iterator[ast.AST]:
    sides = [node.left, *node.comparators]
    for index, operator in enumerate(node.ops):
        operators = [*node.ops[:index], _OPERATORS[type(operator)](), *node.ops[index + 1 :]]
        yield ast.Compare(node.left, operators, node.comparators)
        if len(node.ops) == 2:
            yield ast.Compare(sides[index], [operator], [sides[index + 1]])
    if all(isinstance(side, ast.Tuple) for side in sides) and len({len(side.elts) for side in sides}) == 1:
        for index in range(len(node.left.elts)):
            first, *others = (ast.Tuple(side.elts[:index] + side.elts[index + 1 :], ast.Load()) for side in sides)
            yield ast.Compare(first, node.ops, others)


def _always(truth: bool, test: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or() if truth else ast.And(), [ast.Constant(truth), test])


def _with(node, original: ast.AST, replacement: ast.AST):
    """A copy of the tree with one part replaced."""
    if node is original:
        return replacement
    if isinstance(node, list):
        return [_with(part, original, replacement) for part in node]
    if not isinstance(node, ast.AST):
        return node
    copy = type(node)(**{field: _with(value, original, replacement) for field, value in ast.iter_fields(node)})
    return ast.copy_location(copy, node)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


@cache
def _functions() -> dict[tuple[str, str, int], list[FunctionType]]:
    """Every function that is alive, with the closures that rules are made of."""
    found = {}
    for function in (item for item in gc.get_objects() if type(item) is FunctionType):
        code = function.__code__
        found.setdefault((code.co_filename, code.co_qualname, code.co_firstlineno), []).append(function)
    return found
