"""Timing functions and whole processes."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))
RANMA = Path(__file__).parents[1] / "rules" / "ranma"


class Ratio(NamedTuple):
    what: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or float("inf"))


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def per_call(*functions: Callable[[], object], rounds: int = 30) -> list[float]:
    """The best seconds a call of each. They take turns, so that noise hits all alike."""
    timers = [timeit.Timer(function) for function in functions]
    counts = [max(1, int(0.03 / (timer.timeit(3) / 3))) for timer in timers]
    runs = [[t.timeit(n) / n for t, n in zip(timers, counts, strict=True)] for _ in range(rounds)]
    return [min(times) for times in zip(*runs, strict=True)]


def process(*command: str | Path, cache: Path | None = None, status: int = 0) -> Usage:
    """One whole process. Without `cache`, it starts with an empty one."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as output:
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache or empty)}
        started = time.perf_counter()
        child = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        _, ended, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(ended)
        if child.returncode != status:
            output.seek(0)
            raise RuntimeError(f"{command} failed:\n{output.read().decode()[-2000:]}")
    return Usage(seconds, usage.ru_maxrss / 1024)


def best(*runs: Callable[[], Usage], rounds: int = 3) -> list[Usage]:
    """The quickest run of each. These take turns too."""
    usages = [[run() for run in runs] for _ in range(rounds)]
    return [min(each) for each in zip(*usages, strict=True)]


def cold_build(book: Path, out: Path | None = None, command: str = RULEWRIGHT) -> Usage:
    with tempfile.TemporaryDirectory() as folder:
        return process(command, "build", book, "--out", out or Path(folder, "generated"))


def built_package(book: Path, out: Path, module: str) -> Any:
    cold_build(book, out)
    sys.path.insert(0, str(out / "python"))
    return import_module(module)
