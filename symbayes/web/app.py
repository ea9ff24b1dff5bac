"""The routes. docs/web.md describes the two that other programs may rely on."""

import inspect
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from symbayes.errors import SymbayesError
from symbayes.render.printers.html import STYLESHEET
from symbayes.web import jobs
from symbayes.web.guard import Guard
from symbayes.web.workers import Limits, Pool

Job = Callable[..., Any]
Endpoint = Callable[[Request], Awaitable[Response]]

_JOBS: dict[str, Job] = {
    "/api/solve": jobs.solve,
    "/api/check": jobs.check,
    "/page/solution": jobs.show_solution,
    "/page/pdf": jobs.show_pdf,
    "/page/marks": jobs.show_marks,
}
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


def create_app(limits: Limits, names: Iterable[str] = (), any_address: bool = False) -> Starlette:
    """It answers to loopback and to `names`, and with `any_address` to any numeric address."""

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Any]]:
        pool = Pool(limits)
        yield {"desk": _Desk(pool, limits)}
        pool.close()

    static = files(__package__).joinpath("static")
    routes = [
        *(Route(path, _running(job), methods=["POST"]) for path, job in _JOBS.items()),
        *(Route(path, _serving(static.joinpath(name).read_bytes(), kind)) for path, (name, kind) in _FILES.items()),
        Route("/solution.css", _serving(STYLESHEET.encode(), "text/css")),
        Route("/page/examples", _serving(json.dumps(jobs.examples()).encode(), "application/json")),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, names, any_address)], lifespan=lifespan)


class _Desk:
    """Takes a request for a job, and turns each way that it can end into a response."""

    def __init__(self, pool: Pool, limits: Limits) -> None:
        self._pool, self._limits, self._in_hand = pool, limits, 0

    async def answer(self, job: Job, request: Request) -> Response:
        body = await self._body(request)
        if body is None:
            return _failure(413, "limit", f"The request is larger than {self._limits.body_bytes:,} bytes. Shorten it.")
        if self._in_hand >= self._limits.waiting:
            return _failure(503, "busy", "The server is busy. Try again in a moment.", {"Retry-After": "2"})
        self._in_hand += 1
        try:
            result = await run_in_threadpool(self._pool.run, job, _arguments(job, body))
        except SymbayesError as error:
            return _json({"error": jobs.described(error)}, 422)
        except RuntimeError as error:
            return _failure(500, "fault", f"A fault in symbayes stopped it ({error}). Please report it.")
        finally:
            self._in_hand -= 1
        return Response(result, media_type="application/pdf") if isinstance(result, bytes) else _json(result)

    async def _body(self, request: Request) -> bytes | None:
        body = b""
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > self._limits.body_bytes:
                    return None
        except ClientDisconnect:
            return b""
        return body


def _arguments(job: Job, body: bytes) -> dict[str, Any]:
    """The fields of the request, which have to be the job's own parameters, each of its type."""
    parameters = inspect.signature(job).parameters
    needed = [name for name, parameter in parameters.items() if parameter.default is parameter.empty]
    advice = f"Send JSON such as {json.dumps(dict.fromkeys(needed, '...'))}."
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise SymbayesError("syntax", f"The request is not JSON. {advice}") from error
    if not isinstance(fields, dict) or not fields.keys() >= set(needed):
        raise SymbayesError("invalid", f"The request lacks a field. {advice}")
    for name, value in fields.items():
        if name not in parameters:
            raise SymbayesError("invalid", f"There is no field {name[:40]!r}. The fields are {', '.join(parameters)}.")
        if type(value) is not parameters[name].annotation:
            wanted = "text" if parameters[name].annotation is str else "true or false"
            raise SymbayesError("invalid", f"The field {name!r} has to be {wanted}.")
    return fields


def _running(job: Job) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        desk: _Desk = request.state.desk
        return await desk.answer(job, request)

    return endpoint


def _serving(content: bytes, kind: str) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=kind)

    return endpoint


def _json(content: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps(content), status, headers, JSONResponse.media_type)


def _failure(status: int, kind: str, message: str, headers: dict[str, str] | None = None) -> Response:
    return _json({"error": {"kind": kind, "line": None, "message": message}}, status, headers)
