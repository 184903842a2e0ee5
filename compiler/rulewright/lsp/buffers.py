"""The files as the author sees them: what is open in the editor, and else what is on the disk."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from pygls.workspace import PositionCodec

from ..diagnostics import Report
from ..source.folder import SHEETS
from ..source.text import decode, read_bytes, read_text, within_limit
from .mending import mended
from .text import Text, real


class Buffers:
    def __init__(self, codec: PositionCodec, open: Mapping[Path, str] = {}) -> None:
        self.codec = codec
        self.open = dict(open)
        """By real path."""

    def but(self, texts: Mapping[Path, str]) -> Buffers:
        return Buffers(self.codec, {**self.open, **texts})

    def read(self, path: Path, report: Report) -> bytes | None:
        """A `FileProvider`."""
        if real(path) not in self.open:
            return read_bytes(path, report)
        return within_limit(self.open[real(path)].encode(errors="replace"), path, report)

    def read_mended(self, path: Path, report: Report) -> bytes | None:
        """Another, whose YAML can always be parsed."""
        if path.suffix.lower() not in SHEETS:
            return self.read(path, report)
        file = read_text(path, report, provider=self.read)
        return mended(file.text if file else "").encode()

    def text(self, path: Path) -> Text:
        typed = self.open.get(path)
        if typed is None:
            typed = decode(read_bytes(path, Report()) or b"", "replace")
        return Text(typed, self.codec)
