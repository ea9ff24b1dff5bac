"""The command line: a thin door on the public API."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

import click

import symbayes

_COMMANDS = ("solve", "read", "check", "grade", "verify", "build", "sheet", "serve")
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
            sys.exit(_program.main(prog_name="symbayes", standalone_mode=False))
        finally:
            sys.stdout.flush()
    except symbayes.SymbayesError as error:
        _fail(str(error))
    except click.ClickException as error:
        error.show()
        sys.exit(_BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it again on exit
        sys.exit(_CLOSED_PIPE) if isinstance(error, BrokenPipeError) else _fail(f"cannot go on: {error.strerror}.")
    except Exception as error:
        _fail(f"a fault in symbayes stopped it ({type(error).__name__}: {error}). Please report it with your input.")


class _Commands(click.Group):
    """Imports a command only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"symbayes.cli.commands.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(symbayes.__version__, message="symbayes %(version)s")
def _program() -> None:
    """Exact, machine-checked solutions to probability problems, with the steps that a teacher would write.

    \b
    Try:  symbayes solve --text "P(A) = 0.3; P(B|A) = 0.9; P(B|not A) = 0.2; Find P(A|B)."
    """


def _fail(message: str) -> None:
    print(f"symbayes: {message}", file=sys.stderr)
    sys.exit(_BAD_INPUT)
