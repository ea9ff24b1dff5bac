"""Nodes to and from JSON values. Decoding builds only registered nodes with well-typed fields, and runs no text."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from symbayes import limits
from symbayes.model.node import AnyNode, Node, saved_fields
from symbayes.plugins import modules_of

_DEEPEST = limits.OPERATOR_DEPTH + 30  # the answer, its steps and their claims lie above a formula


class MalformedError(ValueError):
    """Saved data that does not have the shape of the model."""


def encode(item: object) -> Any:
    if isinstance(item, Node):
        values = {name: getattr(item, name) for name in saved_fields(item)}
        return {"kind": item.kind, **{name: encode(value) for name, value in values.items() if value is not None}}
    return [encode(part) for part in item] if isinstance(item, tuple) else item


def decode(data: object, expected: type[AnyNode]) -> AnyNode:
    node: AnyNode = _decode(data, expected, 0)
    return node


def _decode(data: object, expected: Any, depth: int) -> Any:
    origin, arguments = get_origin(expected), get_args(expected)
    if origin in (Union, UnionType):
        return _decode_either(data, arguments, depth)
    if origin is tuple and isinstance(data, list):
        types = [arguments[0]] * len(data) if arguments[-1] is Ellipsis else arguments
        if len(types) == len(data):
            return tuple(_decode(part, part_type, depth) for part, part_type in zip(data, types, strict=True))
    elif origin is Literal:
        if data in arguments:
            return data
    elif expected in (str, int, bool, NoneType):
        if type(data) is expected:
            return data
    elif origin is None and isinstance(data, dict) and depth < _DEEPEST:
        return _decode_node(data, expected, depth + 1)
    raise MalformedError(f"a {type(data).__name__} stands where {getattr(expected, '__name__', expected)} belongs")


def _decode_either(data: object, options: tuple[Any, ...], depth: int) -> Any:
    if isinstance(data, dict):
        kind = _kind(data)
        options = tuple(option for option in options if isinstance(option, type) and issubclass(kind, option))[:1]
    errors = []
    for option in options:
        try:
            return _decode(data, option, depth)
        except MalformedError as error:
            errors.append(error)
    raise errors[0] if errors else MalformedError("a part is of the wrong kind")


def _decode_node(data: dict[str, object], expected: type, depth: int) -> Node:
    kind = _kind(data)
    if not issubclass(kind, expected):
        raise MalformedError(f"a {kind.kind} stands where {expected.__name__} belongs")
    types = _field_types(kind.kind)
    if unknown := data.keys() - types.keys() - {"kind"}:
        raise MalformedError(f"a {kind.kind} has no part called {min(map(str, unknown))}")
    values = {name: _decode(data[name], types[name], depth) for name in types if name in data}
    values |= {name: None for name, hint in types.items() if name not in data and NoneType in get_args(hint)}
    try:
        return kind(**values)
    except TypeError as error:
        raise MalformedError(f"a {kind.kind} lacks a part") from error


def _kind(data: dict[str, object]) -> type[Node]:
    name = data.get("kind")
    if not isinstance(name, str):
        raise MalformedError("a part has no kind")
    if name not in Node.kinds:
        modules_of("symbayes.model")
    if name not in Node.kinds:
        raise MalformedError(f"there is no kind of part called {name[:40]}")
    return Node.kinds[name]


@cache
def _field_types(name: str) -> dict[str, Any]:
    kind = Node.kinds[name]
    hints = get_type_hints(kind)
    return {name: hints[name] for name in saved_fields(kind)}
