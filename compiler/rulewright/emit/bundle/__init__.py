"""The whole rulebook as JSON. `schemas/bundle.schema.json` describes every key."""

from __future__ import annotations

from collections.abc import Iterator

from ...pages.reference import Reference
from ...source.released import content_hash
from .contents import Contents
from .layout import laid_out

_PIECE = 2**20


def bundle_bytes(reference: Reference) -> bytes:
    contents = Contents(reference.context, reference.prices).book()
    return laid_out({"format": contents["format"], "hash": content_hash(contents), **contents})


def without_source(file: bytes) -> Iterator[bytes]:
    """In pieces. `source` is the last key, and no other line starts like its own."""
    end = file.rindex(b',\n "source": ')
    yield from (file[at : min(at + _PIECE, end)] for at in range(0, end, _PIECE))
    yield b"\n}\n"
