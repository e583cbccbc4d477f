"""Serve the report on loopback, until a signal ends it.

The work is done on the event loop's own thread. So requests are answered one at a time, indexing may fork, and a signal
never interrupts a write.
"""

from __future__ import annotations

import errno
import json
import signal
import socket
from collections.abc import Awaitable, Callable

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from myc.cli.report import page
from myc.cli.report.guard import LOOPBACK, Guard, Refusal, read_object
from myc.cli.report.handlers import Document, Handlers
from myc.workspace.errors import InputError, MycError, StorageError
from myc.workspace.text import printable

_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
# For a request that was only partly sent when the signal came.
_SHUTDOWN_SECONDS = 2


def serve(handlers: Handlers, port: int, announce: Callable[[str], None]) -> None:
    """`announce` is told the address once it can be opened. Port 0 means any that is free."""
    with _listener(port) as listener:
        # Connections inherit this. Without it, a body can be held back until its headers are acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        guard = Guard(listener.getsockname()[1])
        application = Starlette(routes=[Route("/{name:path}", _endpoint(handlers, guard), methods=_METHODS)])
        settings = uvicorn.Config(
            application,
            loop="asyncio",
            ws="none",
            lifespan="off",
            workers=1,
            # A log of requests would hold the token.
            access_log=False,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        server = uvicorn.Server(settings)
        # Uvicorn has no handlers before it runs, and afterwards it raises the signal again for these.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(server, "should_exit", True))
        announce(guard.url)
        server.run([listener])


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if not port:
            raise StorageError("cannot_listen", f"Cannot listen on {LOOPBACK}: {error.strerror}.") from error
        cause = {errno.EADDRINUSE: "it is in use", errno.EACCES: "that is not permitted"}.get(error.errno or 0)
        raise InputError(
            "bad_port",
            f"Cannot listen on port {port}: {cause or error.strerror}. Give another --port, or none for a free one.",
        ) from error


def _endpoint(handlers: Handlers, guard: Guard) -> Callable[[Request], Awaitable[Response]]:
    questions: dict[str, Callable[[Document], Document]] = {
        "settle": handlers.settle,
        "undo": handlers.undo,
        "graph": handlers.graph,
    }
    headers = {
        "Content-Security-Policy": f"{page.policy(is_served=True)}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Cross-Origin-Opener-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }

    async def answer(request: Request) -> Response:
        guard.check(request)
        name = request.path_params["name"]
        if name and name not in questions:
            raise Refusal(404, "not_found", "There is no such page.")
        if request.method not in (("POST",) if name else ("GET", "HEAD")):
            raise Refusal(405, "bad_request", f"{request.method} is not answered here.")
        if not name:
            return HTMLResponse(handlers.page())
        asked = await read_object(request)
        try:
            return _json(questions[name](asked))
        except InputError as error:
            return _json({**_described(error), **handlers.after_refusal(asked)}, _status(error))

    async def endpoint(request: Request) -> Response:
        try:
            response = await answer(request)
        except Exception as failure:
            bug = MycError("internal", f"This is a bug in myc: {failure!r}.")
            error = failure if isinstance(failure, MycError) else bug
            if request.method == "POST":
                response = _json(_described(error), _status(error))
            else:
                response = PlainTextResponse(f"myc: {printable(error.message)}\n", _status(error))
        response.headers.update(headers)
        return response

    return endpoint


def _status(error: MycError) -> int:
    if isinstance(error, Refusal):
        return error.status
    if isinstance(error, InputError):
        return 409 if error.code in ("changed", "cannot_undo") else 400
    return 500


def _described(error: MycError) -> Document:
    return {"error": {"code": error.code, "message": printable(error.message)}}


def _json(document: Document, status: int = 200) -> Response:
    """Starlette's own encoding fails on a file's name that is not UTF-8."""
    return Response(json.dumps(document), status, media_type="application/json")
