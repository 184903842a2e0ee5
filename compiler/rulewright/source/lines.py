"""A stream of JSON Lines as located trees, each read as soon as its line ends."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ..diagnostics import File, Report
from .reader import parse_tree
from .text import MAX_FILE_BYTES, place_at, start_of, text_of
from .tree import Keys


def read_lines(stream: BinaryIO, name: Path) -> Iterator[tuple[int, Keys | None, Report]]:
    """The number of each line that is not blank, with its mapping or else its errors.

    Each line is a file of its own, so a place in it has only a column to tell.
    """
    for number in count(1):
        line, report = stream.readline(MAX_FILE_BYTES + 1), Report()
        if not line:
            return
        if len(line) > MAX_FILE_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(MAX_FILE_BYTES)
            message = f"this line is longer than the limit of {MAX_FILE_BYTES // 2**20} MB"
            report.error("too_large", message, start_of(name))
            yield number, None, report
        elif line.strip():
            file = text_of(line.rstrip(), name, report)
            tree = parse_tree(file, report) if file and _is_object(file, report) else None
            yield number, None if report.failed else tree, report


def _is_object(file: File, report: Report) -> bool:
    """YAML would read more, and take a comment or `null` for an empty sheet."""
    help = "write each sheet as one JSON object, on one line"
    with suppress(RecursionError):  # the reader refuses that depth in its own words
        try:
            if not isinstance(json.loads(file.text, parse_int=str), dict):
                message = "this line is not a JSON object"
                report.error("wrong_type", message, place_at(file, 0), help=help)
        except json.JSONDecodeError as error:
            message = f"this line is not JSON: {error.msg.removesuffix(' at').lower()}"
            report.error("json_syntax", message, place_at(file, error.pos), help=help)
    return not report.failed
