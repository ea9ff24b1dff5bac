"""The command line: a thin door on the public API."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

import symbayes
from symbayes.cli.streams import discard_output, prepare_streams

_COMMANDS = ("solve", "read", "check", "grade", "verify", "build", "sheet", "serve")
_ALLOCATIONS_BETWEEN_COLLECTIONS = 300_000  # importing SymPy makes many objects, and no garbage
_BAD_INPUT, _INTERRUPTED, _CLOSED_PIPE = 2, 130, 141


def main() -> None:
    """Run a command. Exit status: 0 if all is solved or correct, 1 if something is not, 2 for bad input."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or Python walks all of SymPy once more on its way out
    prepare_streams()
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
        discard_output()
        sys.exit(_CLOSED_PIPE) if isinstance(error, BrokenPipeError) else _fail(f"cannot go on: {error.strerror}.")
    except MemoryError:
        _fail("there is not enough memory for this problem. Make it smaller.")
    except Exception as error:
        _fail(f"a fault in symbayes stopped it ({type(error).__name__}: {error}). Please report it with your input.")


class _Commands(click.Group):
    """Each command is imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would exit with 1, which here means that a question is open
            discard_output()
            return _CLOSED_PIPE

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
