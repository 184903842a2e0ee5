"""Standard output and standard error, either of which may be closed, full or a broken pipe."""

from __future__ import annotations

import contextlib
import io
import os
import sys
from collections.abc import Iterator

import click


class OutputLost(Exception):
    """Standard output cannot be written, so the command has no way to answer."""


def write(text: str, *, err: bool, color: bool | None) -> None:
    try:
        click.echo(text, err=err, color=color)
    except OSError as error:
        if not err:  # without standard error, the answer and the exit status still stand
            raise OutputLost from error


@contextlib.contextmanager
def standard_streams() -> Iterator[None]:
    """Writes UTF-8 to files and pipes, and exits with 2 if the answer cannot be written."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        yield
    except (OutputLost, OSError) as lost:  # the second from click's own help and usage
        error = lost.__cause__ or lost
        if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
            message = f"error[cannot_write]: cannot write the answer: {error.strerror}"
            write(message, err=True, color=None)
        raise SystemExit(2) from None
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and complain
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
