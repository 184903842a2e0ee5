"""A file's bytes and text, within the size limit."""

from __future__ import annotations

import json
import unicodedata
from pathlib import Path

from ..diagnostics import File, Place, Report

MAX_FILE_BYTES = 16 * 2**20


def start_of(path: Path) -> Place:
    """The place for a problem of a whole file."""
    return Place(File(str(path), path.name, ""), 1, 1)


def read_bytes(path: Path, report: Report) -> bytes | None:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        report.error("cannot_open", f"cannot open `{path}`: {error.strerror}", start_of(path))
        return None
    if len(data) > MAX_FILE_BYTES:
        message = f"this file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        report.error("too_large", message, start_of(path), help="split it into smaller files")
        return None
    return data


def read_text(path: Path, report: Report, label: str = "") -> File | None:
    data = read_bytes(path, report)
    if data is None:
        return None
    encoding = json.detect_encoding(data)

    def as_file(text: str) -> File:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return File(str(path), label or path.name, unicodedata.normalize("NFC", text))

    try:
        return as_file(data.decode(encoding))
    except UnicodeDecodeError:
        file = as_file(data.decode(encoding, "replace"))
        report.error(
            "bad_encoding",
            "this file is not saved as UTF-8, so this character cannot be read",
            place_at(file, file.text.index("\ufffd")),
            help='save it again with the encoding "UTF-8"',
        )
        return None


def place_at(file: File, index: int) -> Place:
    line = file.text.count("\n", 0, index) + 1
    return Place(file, line, index - file.text.rfind("\n", 0, index))
