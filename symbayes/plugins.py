"""Lets a family of problems join a package by adding a file to it."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def modules_of(package: str) -> tuple[ModuleType, ...]:
    """Import every module of a package, so that each registers what it defines."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return tuple(importlib.import_module(f"{package}.{name}") for name in sorted(module.name for module in found))
