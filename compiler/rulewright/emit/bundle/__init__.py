"""The whole rulebook as JSON. `schemas/bundle.schema.json` describes every key."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping

from ...pages.reference import Reference
from .contents import Contents
from .layout import compact, laid_out
from .versions import FORMAT

__all__ = ["FORMAT", "bundle_text", "content_hash"]


def bundle_text(reference: Reference) -> str:
    contents = Contents(reference.context, reference.prices).book()
    return (
        laid_out({"format": contents["format"], "hash": content_hash(contents), **contents}) + "\n"
    )


def content_hash(bundle: Mapping[str, object]) -> str:
    contents = {key: value for key, value in bundle.items() if key != "hash"}
    return f"sha256:{hashlib.sha256(compact(contents).encode(errors='replace')).hexdigest()}"
