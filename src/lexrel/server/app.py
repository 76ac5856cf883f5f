"""The application, its guards, and the server that runs it."""

from __future__ import annotations

import socket
import sys
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexrel import __version__
from lexrel.errors import LexrelError, UnknownWordError
from lexrel.language.words import as_words
from lexrel.query.completion import Completer
from lexrel.query.model import Model
from lexrel.server import api, datamuse
from lexrel.server.limits import MAX_BODY_BYTES
from lexrel.server.views import routes as views
from lexrel.server.workers import Workers

_PAGES = Path(__file__).with_name("explorer")
_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}


def create_app(model: Model, origins: Sequence[str] = (), hosts: Sequence[str] = ()) -> FastAPI:
    """The service as an ASGI application.

    Args:
        model: The model that answers.
        origins: The sites whose pages may call it.
        hosts: The names that it answers to; by default any.
    """
    app = FastAPI(title="lexrel", version=__version__, docs_url=None, redoc_url=None)
    workers, completer = Workers(), Completer(model)
    app.include_router(api.routes(model, workers, completer))
    app.include_router(datamuse.routes(model, workers, completer))
    app.include_router(views.routes(model, workers))
    app.mount("/explorer", StaticFiles(directory=_PAGES))

    @app.get("/", include_in_schema=False)
    async def explorer() -> FileResponse:
        return FileResponse(_PAGES / "index.html", headers=_POLICY)

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(_PAGES / "docs.html", headers=_POLICY)

    @app.exception_handler(LexrelError)
    async def refuse(_: Request, error: LexrelError) -> JSONResponse:
        if isinstance(error, UnknownWordError):
            unknown = {"word": error.word, "suggestions": error.suggestions}
            return JSONResponse({"detail": str(error), **unknown}, 404)
        return JSONResponse({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    async def explain(_: Request, error: RequestValidationError) -> JSONResponse:
        """Without the input, which may be huge or not fit in JSON."""
        found = [
            {key: fault[key] for key in ("type", "loc", "msg")} for fault in error.errors()[:10]
        ]
        return JSONResponse({"detail": found}, 422)

    app.add_middleware(_BodyLimit)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=as_words(origins), allow_methods=["GET", "POST"]
        )
    if hosts:
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=as_words(hosts))
    return app


def run(model: Model, host: str, port: int, origins: Sequence[str]) -> None:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise LexrelError(
            f"cannot listen on {host}:{port} ({error.strerror}); try --port"
        ) from error
    address, port = listener.getsockname()[:2]
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A site must not reach a local model by pointing its own name at this machine.
    hosts = [host, "localhost", "127.0.0.1", "[::1]"] if ip_address(address).is_loopback else []
    print(f"lexrel: serving on http://{host}:{port}", file=sys.stderr, flush=True)
    config = uvicorn.Config(
        create_app(model, origins, hosts), access_log=False, log_level="warning"
    )
    uvicorn.Server(config).run([listener])


class _BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            if (size := size + len(message.get("body", b""))) > MAX_BODY_BYTES:
                raise HTTPException(413, "the request is over 1 MB; send smaller batches")
            return message

        await self.app(scope, limited, send)
