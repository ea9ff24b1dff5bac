"""The command line: a thin door on the public API."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

import symbayes
from symbayes.plugins import modules_of

_ORDER_IN_HELP = ("solve", "read", "check", "grade", "verify", "build", "sheet", "serve")
_ALLOCATIONS_BETWEEN_COLLECTIONS = 300_000  # importing SymPy makes many objects, and no garbage
_BAD_INPUT, _INTERRUPTED, _CLOSED_PIPE = 2, 130, 141


def main() -> None:
    """Run a command. Exit status: 0 if all is solved or correct, 1 if something is not, 2 for bad input."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python walks all of SymPy once more on its way out
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a sign gets an escape for it; a file or a pipe always gets UTF-8.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        try:
            application()(prog_name="symbayes")
        finally:
            sys.stdout.flush()
    except symbayes.SymbayesError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it again on exit
        sys.exit(_CLOSED_PIPE) if isinstance(error, BrokenPipeError) else _fail(f"cannot go on: {error.strerror}.")
    except Exception as error:
        _fail(f"a fault in symbayes stopped it ({type(error).__name__}: {error}). Please report it with your input.")


def application() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_introduction)
    modules = {module.__name__.rpartition(".")[2]: module for module in modules_of("symbayes.cli.commands")}
    for name in sorted(modules, key=_ORDER_IN_HELP.index):
        app.command(name)(getattr(modules[name], name))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"symbayes {symbayes.__version__}")
        raise typer.Exit


def _introduction(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Exact, machine-checked solutions to probability problems, with the steps that a teacher would write.

    \b
    Try:  symbayes solve --text "P(A) = 0.3; P(B|A) = 0.9; P(B|not A) = 0.2; Find P(A|B)."
    """


def _fail(message: str) -> None:
    print(f"symbayes: {message}", file=sys.stderr)
    sys.exit(_BAD_INPUT)
