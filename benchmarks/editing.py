"""The waits of someone at work: for the new page, for diagnostics, and for one verdict."""

from __future__ import annotations

import asyncio
import json
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from typing import NamedTuple
from urllib.parse import urlsplit

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from .measuring import RANMA, RULEWRIGHT, Ratio, best, cold_build, process
from .synthetic import write_rulebook

_PATIENCE = 120
_EDITS = 5


def serve(scratch: Path) -> Iterator[Ratio]:
    for name, edit in edits(RANMA, scratch).items():
        cold = best(partial(cold_build, edit.file.parent))[0].seconds
        [wait] = wait_for_edits({RULEWRIGHT: edit}, cold)
        detail = f"{wait:.2f} s against {cold:.1f} s"
        yield Ratio(
            f"serve on {name}: from save to page, share of a cold build",
            wait / cold,
            detail,
            at_most=0.2,
        )


class Edit(NamedTuple):
    file: Path
    kind: str
    id: str


def edits(ranma: Path, scratch: Path) -> dict[str, Edit]:
    """An entry in a copy of that book, and one in a large book."""
    copy = Path(shutil.copytree(ranma, scratch / "ranma"))
    synthetic = write_rulebook(scratch / "synthetic", 2_000)
    return {
        "ranma": Edit(copy / "maneuvers.yaml", "maneuver", "double_jump"),
        "2,000 entries": Edit(synthetic / "talents_01000.yaml", "talent", "talent_1000"),
    }


def wait_for_edits(edits: Mapping[str, Edit], pause: float, rounds: int = _EDITS) -> list[float]:
    """The median wait with each command, which serves a book of its own. They take turns."""
    with ExitStack() as servers:
        saves = [servers.enter_context(_serving(*each, pause)) for each in edits.items()]
        waits = [[save(f"Edition {n} of the rules") for save in saves] for n in range(rounds)]
    return [median(each) for each in zip(*waits, strict=True)]


@contextmanager
def _serving(rulewright: str, edit: Edit, pause: float) -> Iterator[Callable[[str], float]]:
    """Gives what saves a mark in the entry, and times the wait for its page."""
    file, kind, id = edit
    page, out = f"/{file.parent.name}/entries/{kind}/{id}.html", mkdtemp(dir=file.parents[1])
    command = [rulewright, "serve", str(file.parent), "--out", out, "--format", "json"]
    original = file.read_text(encoding="utf-8")

    def save(mark: str) -> float:
        credited = f"    {id}:\n      credit: {{source: {mark}}}\n"
        with _get(port, "/.rulewright/news") as news:
            announcements = (line for line in news if line.startswith(b"data:"))
            next(announcements)
            started = time.perf_counter()
            file.write_text(original.replace(f"    {id}:\n", credited), encoding="utf-8")
            next(announcements)  # as an open page does, reload when the server has news
            if mark not in _get(port, page).read().decode():
                raise RuntimeError(f"{page} does not show the edit")
            wait = time.perf_counter() - started
        time.sleep(pause + 1)  # as an author would, so the last build has been written
        return wait

    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            port = urlsplit(json.loads(server.stdout.readline())["url"]).port
            threading.Thread(target=server.stdout.read, daemon=True).start()
            _get(port, page).read()
            time.sleep(pause + 1)
            yield save
        finally:
            server.terminate()


def _get(port: int | None, path: str) -> HTTPResponse:
    connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)
    connection.request("GET", path)
    return connection.getresponse()


def lsp(scratch: Path) -> Iterator[Ratio]:
    ranma = Path(shutil.copytree(RANMA, scratch / "ranma"))
    cold = best(partial(process, RULEWRIGHT, "check", ranma))[0].seconds
    wait = asyncio.run(_wait_for_diagnostics(ranma / "maneuvers.yaml"))
    what = "lsp on ranma: from an edit to its diagnostics, share of a cold check"
    yield Ratio(what, wait / cold, f"{wait:.2f} s against {cold:.1f} s", at_most=0.2)


async def _wait_for_diagnostics(file: Path) -> float:
    """A slip is typed and mended by turns, since a sound book takes more work."""
    client, uri = LanguageClient("benchmark", "1"), file.as_uri()
    published: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda it: published.put_nowait(it))
    await client.start_io(RULEWRIGHT, "lsp")
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.initialized(types.InitializedParams())
    original = file.read_text(encoding="utf-8")
    item = types.TextDocumentItem(uri, "yaml", 0, original)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await asyncio.wait_for(published.get(), _PATIENCE)
    waits = []
    for version in range(1, 2 * _EDITS + 1):
        slip = version % 2
        text = original.replace("requires: jump", "requires: jmup", slip)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        started = time.perf_counter()
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        news = await asyncio.wait_for(published.get(), _PATIENCE)
        waits.append(time.perf_counter() - started)
        if (news.version, len(news.diagnostics)) != (version, slip):
            raise RuntimeError(f"these are not the diagnostics of the edit: {news}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return max(median(waits[::2]), median(waits[1::2]))


def validate(scratch: Path) -> Iterator[Ratio]:
    sheet = RANMA / "sheets" / "veteran.yaml"
    judging = partial(process, RULEWRIGHT, "validate", RANMA, sheet, cache=scratch)
    judging()  # fills the cache
    checking = partial(process, RULEWRIGHT, "check", RANMA)
    ours, cold = (usage.seconds for usage in best(judging, checking))
    detail = f"{ours:.2f} s against {cold:.2f} s"
    yield Ratio("validate of one sheet, share of a cold check", ours / cold, detail, at_most=1 / 3)
