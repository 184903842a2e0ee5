"""The whole rulebook as JSON. `schemas/bundle.schema.json` describes every key."""

from __future__ import annotations

import hashlib

from ...pages.reference import Reference
from .contents import FORMAT, Contents
from .layout import compact, laid_out

__all__ = ["FORMAT", "bundle_text"]


def bundle_text(reference: Reference) -> str:
    contents = Contents(reference.shelf, reference.prices).book()
    digest = hashlib.sha256(compact(contents).encode(errors="replace")).hexdigest()
    return laid_out({"format": FORMAT, "hash": f"sha256:{digest}", **contents}) + "\n"
