"""The whole rulebook as JSON. `schemas/bundle.schema.json` describes every key."""

from __future__ import annotations

from ...pages.reference import Reference
from ...source.released import content_hash
from .contents import Contents
from .layout import laid_out


def bundle_bytes(reference: Reference) -> bytes:
    contents = Contents(reference.context, reference.prices).book()
    return laid_out({"format": contents["format"], "hash": content_hash(contents), **contents})


def without_source(file: bytes) -> bytes:
    """`source` is the last key, and no other line starts like its own."""
    return file[: file.rindex(b',\n "source": ')] + b"\n}\n"
