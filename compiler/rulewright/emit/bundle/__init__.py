"""The whole rulebook as JSON. `schemas/bundle.schema.json` describes every key."""

from __future__ import annotations

from ...pages.reference import Reference
from ...source.released import content_hash
from .contents import Contents
from .layout import laid_out


def bundle_text(reference: Reference) -> str:
    contents = Contents(reference.context, reference.prices).book()
    return (
        laid_out({"format": contents["format"], "hash": content_hash(contents), **contents}) + "\n"
    )


def without_source(text: str) -> str:
    """`source` is the last key, and no other line starts like its own."""
    return text[: text.rindex(',\n "source": ')] + "\n}\n"
