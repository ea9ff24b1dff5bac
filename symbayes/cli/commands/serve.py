from importlib.util import find_spec

import click

from symbayes.extras import missing_extra


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="Default 8000; 0 picks a free one."
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen. 0.0.0.0 opens it to your network."
)
@click.option("--allow-host", multiple=True, metavar="NAME", help="A further name that the server goes by. Repeatable.")
@click.option(
    "--seconds", type=click.FloatRange(0.1, 3600), default=10, metavar="S", help="The longest that a job may take."
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in a browser.")
def serve(port: int, host: str, allow_host: tuple[str, ...], seconds: float, open_browser: bool) -> None:
    """Serve a web page for solving problems and checking work."""
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise missing_extra("web", "The web page")
    from symbayes.web.server import run
    from symbayes.web.workers import Limits

    run(host, port, allow_host, Limits(seconds=seconds), open_browser)
