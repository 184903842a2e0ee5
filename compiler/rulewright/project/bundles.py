"""A bundle in place of a rulebook."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import shorten

from ..source.released import REBUILD, BadBundle, Json, content_hash, read_bundle
from .errors import UsageError


def open_bundle(path: Path) -> Json:
    try:
        bundle = read_bundle(path)
    except BadBundle as error:
        raise UsageError(error.code, str(error), error.help) from error
    if bundle["hash"] != content_hash(bundle):
        _check_shape(bundle, path)
    return bundle


def _check_shape(bundle: Json, path: Path) -> None:
    """Slow, so only for a bundle that has been edited. A later release may have added keys."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    from ..emit.bundle.schema import bundle_schema

    errors = Draft202012Validator(bundle_schema()).iter_errors(bundle)
    if error := best_match(it for it in errors if it.validator != "additionalProperties"):
        cause = shorten(error.message, 200)
        raise UsageError(
            "bad_bundle", f"`{path}` is damaged at {error.json_path}: {cause}", REBUILD
        )


@contextmanager
def blaming(*bundles: Path | None) -> Iterator[None]:
    """A bundle that was edited by hand may lack any part, or name things that it does not have."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        named = " or ".join(f"`{path}`" for path in bundles if path)
        if not named:
            raise
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise UsageError("bad_bundle", f"{named} is damaged: {cause}", REBUILD) from error
