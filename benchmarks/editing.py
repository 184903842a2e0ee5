"""The waits of someone at work: from a save to the new page, and for one verdict."""

from __future__ import annotations

import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from .measuring import RANMA, RULEWRIGHT, Ratio, best, cold_build, process
from .synthetic import write_rulebook

_PATIENCE = 120
_EDITS = 5


def serve(scratch: Path) -> Iterator[Ratio]:
    ranma = Path(shutil.copytree(RANMA, scratch / "ranma"))
    synthetic = write_rulebook(scratch / "synthetic", 2_000)
    edits = (
        ("ranma", ranma / "maneuvers.yaml", "maneuver", "double_jump"),
        ("2,000 entries", synthetic / "talents_01000.yaml", "talent", "talent_1000"),
    )
    for name, file, kind, id in edits:
        book = file.parent
        cold = best(partial(cold_build, book))[0].seconds
        wait = _wait_for_edits(file, f"/{book.name}/entries/{kind}/{id}.html", id, cold, scratch)
        detail = f"{wait:.2f} s against {cold:.1f} s"
        yield Ratio(
            f"serve on {name}: from save to page, share of a cold build",
            wait / cold,
            detail,
            at_most=0.2,
        )


def _wait_for_edits(file: Path, page: str, id: str, pause: float, scratch: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    out = scratch / f"served_{id}"
    command = [RULEWRIGHT, "serve", str(file.parent), "--port", str(port), "--out", str(out)]
    original = file.read_text(encoding="utf-8")
    waits = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(port, page, "</h1>")
            for edit in range(_EDITS):
                time.sleep(pause + 1)  # as an author would, so the last build has been written
                marker = f"Edition {edit} of the rules"
                credited = f"    {id}:\n      credit: {{source: {marker}}}\n"
                started = time.perf_counter()
                file.write_text(original.replace(f"    {id}:\n", credited), encoding="utf-8")
                _wait_for(port, page, marker)
                waits.append(time.perf_counter() - started)
        finally:
            server.terminate()
    return median(waits)


def _wait_for(port: int, page: str, text: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        connection = HTTPConnection("127.0.0.1", port)
        try:
            connection.request("GET", page)
            if text in connection.getresponse().read().decode():
                return
        except ConnectionError:
            pass  # the server is still starting
        finally:
            connection.close()
        time.sleep(0.03)
    raise TimeoutError(f"{page} never showed {text!r}")


def validate(scratch: Path) -> Iterator[Ratio]:
    sheet = RANMA / "sheets" / "veteran.yaml"
    judging = partial(process, RULEWRIGHT, "validate", RANMA, sheet, cache=scratch)
    judging()  # fills the cache
    checking = partial(process, RULEWRIGHT, "check", RANMA)
    ours, cold = (usage.seconds for usage in best(judging, checking))
    detail = f"{ours:.2f} s against {cold:.2f} s"
    yield Ratio("validate of one sheet, share of a cold check", ours / cold, detail, at_most=1 / 3)
