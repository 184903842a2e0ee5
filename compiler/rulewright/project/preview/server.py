"""Serves a site from memory, to this computer only. No request ever reaches the disk."""

from __future__ import annotations

import errno
import json
import mimetypes
import secrets
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib import resources
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ...diagnostics import Diagnostic
from ..errors import UsageError
from ..writing import Content

LOOPBACK = "127.0.0.1"

_USUAL_PORTS = range(8000, 8100)
_HOSTS = (LOOPBACK, "localhost")
_OWN = "/.rulewright/"
_HEARTBEAT_SECONDS = 15
_MOST_PROBLEMS = 50
_FILES = resources.files(__package__)
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's may be wrong about scripts

Sites = Mapping[str, Callable[[], Mapping[str, Content]]]
"""The files of each book by its id, and under "" those that stand beside the books."""


class _State(NamedTuple):
    sites: Sites
    edition: str
    """Differs whenever the pages may."""
    problems: Sequence[Diagnostic]
    final: bool = True
    """False while checks are running that may yet refuse these rules."""


class SiteServer(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.state: _State | None = _State({}, secrets.token_hex(8), ())
        """None once closed."""
        self.news = threading.Condition()
        self.first_built = threading.Event()
        self.rendering = threading.Lock()
        super().__init__((LOOPBACK, port), _Handler)

    def show(self, sites: Sites, problems: Sequence[Diagnostic], *, final: bool = True) -> None:
        with self.news:
            if self.state is not None:
                same = sites is self.state.sites
                edition = self.state.edition if same else secrets.token_hex(8)
                self.state = _State(sites, edition, problems, final)
            self.news.notify_all()
        self.first_built.set()

    def server_close(self) -> None:
        with self.news:
            self.state = None
        self.show({}, ())
        super().server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page that closes just hangs up
            super().handle_error(request, client_address)


def listen(port: int | None) -> SiteServer:
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            server = SiteServer(candidate)
        except OSError as error:
            if error.errno == errno.EADDRINUSE and candidate != port and port is None:
                continue
            message = f"cannot serve on port {candidate}: {error.strerror}"
            raise UsageError("cannot_serve", message, "choose another `--port`") from error
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        return server
    raise UsageError("cannot_serve", "the usual ports are all in use", "choose one with `--port`")


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        # Another site can point a name of its own at this address, and would then be let in.
        if self.headers.get("Host", LOOPBACK).partition(":")[0].lower() not in _HOSTS:
            self.send_error(HTTPStatus.FORBIDDEN, f"This site answers only at {LOOPBACK}")
            return
        self.server.first_built.wait()
        path, state = unquote(self.path.partition("?")[0]), self.server.state
        if state is None:
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        elif path == f"{_OWN}news":
            self._send_news()
        elif path == f"{_OWN}live.js":
            self._send(HTTPStatus.OK, path, (_FILES / "live.js").read_bytes())
        else:
            self._send_file(state, path)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the rules' problems."""

    def _send_file(self, state: _State, path: str) -> None:
        books = [id for id in state.sites if id]
        if path == "/" and len(books) == 1 or path[1:] in books:
            location = f"/{quote(path[1:] or books[0])}/"
            self._begin(HTTPStatus.FOUND, {"Location": location, "Content-Length": "0"})
            return
        path += "index.html" if path.endswith("/") else ""
        book, _, name = path[1:].partition("/") if "/" in path[1:] else ("", "", path[1:])
        status = HTTPStatus.OK
        try:
            with self.server.rendering:
                files = state.sites.get(book, dict)()
                # `get` would take a KeyError in the making of a page for a missing page.
                content = files[name] if name in files else None  # noqa: SIM401
        except Exception:
            if state.final:
                raise
            # Pages may assume what the checks ensure, so wait for their result.
            with self.server.news:
                self.server.news.wait_for(lambda: self.server.state is not state)
            return self.do_GET()
        if content is None:
            status, path = HTTPStatus.NOT_FOUND, "missing.html" if books else "unbuilt.html"
            content = (_FILES / path).read_bytes()
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if path.endswith(".html"):
            script = f'<script src="{_OWN}live.js" data-edition="{state.edition}" defer></script>'
            data = data.replace(b"</head>", f"{script}</head>".encode(), 1)
        self._send(status, path, data)

    def _send(self, status: HTTPStatus, path: str, data: bytes) -> None:
        type = _TYPES.guess_type(path)[0] or "application/octet-stream"
        if type.startswith("text/") or path.endswith(".js"):
            type += "; charset=utf-8"
        self._begin(status, {"Content-Type": type, "Content-Length": str(len(data))})
        if self.command != "HEAD":
            self.wfile.write(data)

    def _begin(self, status: HTTPStatus, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _send_news(self) -> None:
        self._begin(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while self.command != "HEAD" and (state := self.server.state) is not None:
            shown = sorted(state.problems, key=lambda problem: problem.severity != "error")
            news = {
                "edition": state.edition,
                "errors": sum(problem.severity == "error" for problem in shown),
                "warnings": sum(problem.severity == "warning" for problem in shown),
                "problems": [problem.render() for problem in shown[:_MOST_PROBLEMS]],
            }
            self.wfile.write(f"retry: 500\ndata: {json.dumps(news)}\n\n".encode())
            with self.server.news:
                if self.server.state is state:
                    self.server.news.wait(_HEARTBEAT_SECONDS)
