"""A file's bytes and text, within the size limit."""

from __future__ import annotations

import codecs
import unicodedata
from collections.abc import Callable
from pathlib import Path

from ..diagnostics import File, Place, Report

MAX_FILE_BYTES = 16 * 2**20

FileProvider = Callable[[Path, Report], bytes | None]
"""`read_bytes`, or an editor's stand-in that knows what is not saved yet."""

_MARKED = {  # UTF-32's little-endian mark begins with UTF-16's
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


def decode(data: bytes, errors: str = "strict") -> str:
    """Text in the encoding that its byte-order mark names, or else in UTF-8."""
    marked = (encoding for encoding, marks in _MARKED.items() if data.startswith(marks))
    return data.decode(next(marked, "utf-8-sig"), errors)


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
    return within_limit(data, path, report)


def within_limit(data: bytes, path: Path, report: Report) -> bytes | None:
    if len(data) > MAX_FILE_BYTES:
        message = f"this file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        report.error("too_large", message, start_of(path), help="split it into smaller files")
        return None
    return data


def read_text(
    path: Path, report: Report, label: str = "", provider: FileProvider = read_bytes
) -> File | None:
    data = provider(path, report)
    return None if data is None else text_of(data, path, report, label)


def text_of(data: bytes, path: Path, report: Report, label: str = "") -> File | None:
    def as_file(text: str) -> File:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        return File(str(path), label or path.name, unicodedata.normalize("NFC", text))

    try:
        file = as_file(decode(data))
        unreadable = file.text.find("\0")  # no text holds one, but UTF-16 without its mark does
    except UnicodeDecodeError:
        file = as_file(decode(data, "replace"))
        unreadable = file.text.index("\ufffd")
    if unreadable < 0:
        return file
    report.error(
        "bad_encoding",
        "this file is not saved as UTF-8, so this character cannot be read",
        place_at(file, unreadable),
        help='save it again with the encoding "UTF-8"',
    )
    return None


def place_at(file: File, index: int) -> Place:
    line = file.text.count("\n", 0, index) + 1
    return Place(file, line, index - file.text.rfind("\n", 0, index))
