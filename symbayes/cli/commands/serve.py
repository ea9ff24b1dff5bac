from importlib.util import find_spec
from typing import Annotated

import typer

import symbayes


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 opens it to your network.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further name that the server goes by. Repeatable.")
    ] = None,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="The longest that one job may take.")] = 10,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in a browser.")] = False,
) -> None:
    """Serve a web page for solving problems and checking work."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise symbayes.SymbayesError("file", 'The web page needs more packages. In the checkout: pip install ".[web]"')
    from symbayes.web.server import run
    from symbayes.web.workers import Limits

    run(host, port, allow_host or (), Limits(seconds=seconds), open_browser)
