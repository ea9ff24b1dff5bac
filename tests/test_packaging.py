"""pyproject.toml lists the packages by hand, and a wheel without one of them would still build."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def name_of(folder):
    return ".".join(folder.relative_to(ROOT).parts)


def test_every_package_is_listed():
    found = {name_of(path.parent) for path in (ROOT / "symbayes").rglob("*.py")}
    assert set(SETUPTOOLS["packages"]) == found | {"symbayes.grammar"}


def test_every_data_file_is_shipped():
    shipped = set()
    for folder in (path.parent for path in (ROOT / "symbayes").rglob("__init__.py")):
        patterns = [*SETUPTOOLS["package-data"]["*"], *SETUPTOOLS["package-data"].get(name_of(folder), [])]
        shipped.update(path for pattern in patterns for path in folder.glob(pattern))
    files = (path for path in (ROOT / "symbayes").rglob("*.*") if not path.name.startswith("."))
    assert {path for path in files if path.suffix not in (".py", ".pyc")} <= shipped
