"""The server's state: the open files, the diagnostics that it has shown, and its running checks."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris
from pygls.lsp.server import LanguageServer

from .. import __version__
from ..diagnostics import Diagnostic
from .buffers import Buffers
from .problems import Problem, problems_by_file
from .slow_checks import check_saved
from .text import Edit, Span, Text, real
from .workspace import Workspace

_PAUSE = 0.05
"""Seconds to wait for the next keystroke, so that those that queued up make one compilation."""
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "notice": lsp.DiagnosticSeverity.Information,
}


def path_of(uri: str) -> Path | None:
    """None for what is no file, such as an unnamed buffer or an old revision."""
    path = uris.to_fs_path(uri) if uris.uri_scheme(uri) == "file" else None
    return real(path) if path else None


class Session(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would apply a change by Python's idea of a line.
        whole = lsp.TextDocumentSyncKind.Full
        super().__init__(name="rulewright", version=__version__, text_document_sync_kind=whole)
        self.problems: dict[Path, list[Problem]] = {}
        self._documents: dict[Path, tuple[str, int]] = {}
        """The URI and the version of each open file."""
        self._shown: dict[Path, lsp.PublishDiagnosticsParams] = {}
        self._saved: dict[Path, list[Diagnostic]] = {}
        self._checking: dict[Path, asyncio.Task[None]] = {}
        self._due: asyncio.TimerHandle | None = None
        self._folders: dict[Path, str] = {}

    @cached_property
    def project(self) -> Workspace:
        return Workspace(Buffers(self.workspace.position_codec), ())

    def folders_changed(self) -> None:
        named = [it.uri for it in self.workspace.folders.values()] or [self.workspace.root_uri]
        self._folders = {path: uri for uri in named if uri and (path := path_of(uri))}
        self.project.roots = list(self._folders)
        self.project.look_again()

    def edited(self, uri: str, version: int) -> None:
        if path := path_of(uri):
            if path not in self._documents:
                self.project.look_again()
            self._documents[path] = uri, version
            self.project.buffers.open[path] = self.workspace.get_text_document(uri).source
            self._publish_soon()

    def closed(self, uri: str) -> None:
        if (path := path_of(uri)) and self.project.buffers.open.pop(path, None) is not None:
            del self._documents[path]
            self._publish_soon()

    def saved(self, uris: Iterable[str]) -> None:
        """Starts the slow checks of each open book that reads one of these files."""
        self.project.look_again()
        paths = set(map(path_of, uris))
        homes = {self.project.home(path).book for path in self._documents}
        for location in filter(None, homes):
            if paths & self.project.book(location).files:
                if running := self._checking.get(location):
                    running.cancel()
                self._checking[location] = asyncio.ensure_future(self._check(location))
        self._publish_soon()

    async def _check(self, location: Path) -> None:
        self._saved[location] = await check_saved(location)
        self._publish_soon()

    def _publish_soon(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(_PAUSE, self.publish)

    def publish(self) -> None:
        """If anything may have changed since the last time."""
        if self._due is None:
            return
        self._due.cancel()
        self._due = None
        self.problems = problems_by_file(self.project, self._saved)
        for path in dict.fromkeys((*self._shown, *self.problems, *self._documents)):
            problems = self.problems.get(path, [])
            version = self._documents[path][1] if path in self._documents else None
            text = self.project.buffers.text(path)
            shown = [self.diagnostic(it, text) for it in problems]
            news = lsp.PublishDiagnosticsParams(self.uri(path), shown, version)
            if news != self._shown.get(path):
                self.text_document_publish_diagnostics(news)
            self._shown[path] = news
            if not problems and path not in self._documents:
                del self._shown[path]

    def diagnostic(self, problem: Problem, text: Text) -> lsp.Diagnostic:
        found = problem.diagnostic
        lines = [found.message, *(note.text for note in found.notes if not note.place), found.help]
        lines += [f"In {found.place}"] if problem.span.packed else []
        placed = [note for note in found.notes if note.place]
        places = self.locations(Span.of(note.place) for note in placed if note.place)
        return lsp.Diagnostic(
            text.range(problem.span),
            "\n".join(filter(None, lines)),
            _SEVERITIES[found.severity],
            found.code,
            source="rulewright",
            related_information=[
                lsp.DiagnosticRelatedInformation(place, note.text)
                for place, note in zip(places, placed, strict=True)
            ],
        )

    def uri(self, path: Path) -> str:
        """As the editor knows the file, which may be through a link."""
        if path in self._documents:
            return self._documents[path][0]
        for root, uri in self._folders.items():
            if path.is_relative_to(root):
                path = Path(uris.to_fs_path(uri) or root, path.relative_to(root))
                break
        return uris.from_fs_path(os.fspath(path)) or ""

    def point(self, uri: str, position: lsp.Position) -> Span | None:
        path = path_of(uri)
        return self.project.buffers.text(path).point(path, position) if path else None

    def range(self, span: Span) -> lsp.Range:
        return self.project.buffers.text(span.path).range(span)

    def locations(self, spans: Iterable[Span]) -> list[lsp.Location]:
        text_of = cache(self.project.buffers.text)
        return [lsp.Location(self.uri(it.path), text_of(it.path).range(it)) for it in spans]

    def workspace_edit(self, edits: Mapping[Path, Iterable[Edit]]) -> lsp.WorkspaceEdit:
        changes = {}
        for path, its in edits.items():
            text, in_order = self.project.buffers.text(path), sorted(its, key=lambda it: it.span)
            changes[self.uri(path)] = [lsp.TextEdit(text.range_of(it), it.text) for it in in_order]
        return lsp.WorkspaceEdit(changes)
