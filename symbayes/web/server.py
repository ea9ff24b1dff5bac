"""Listens for the page."""

import socket
import sys
from collections.abc import Iterable

import uvicorn

from symbayes.errors import SymbayesError
from symbayes.web.app import create_app
from symbayes.web.guard import is_loopback
from symbayes.web.workers import Limits


def run(host: str, port: int, names: Iterable[str], limits: Limits, open_browser: bool) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = error.strerror.partition(" (")[0] if error.strerror else error
        raise SymbayesError("file", f"Cannot listen on {host}, port {port}: {cause}. Try another --port.") from error
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"http://{shown}:{listener.getsockname()[1]}/"
    print(f"symbayes is at {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    if not is_loopback(host):
        print("Anyone who can reach this machine can use it.", file=sys.stderr)
    if open_browser:
        import webbrowser

        webbrowser.open(address)
    app = create_app(limits, [host, *names], any_address=not is_loopback(host))
    config = uvicorn.Config(app, log_level="warning", ws="none", server_header=False, proxy_headers=False)
    uvicorn.Server(config).run([listener])
