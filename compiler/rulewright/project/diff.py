"""Comparing two editions of a rulebook. Each is turned into its bundle, unless it is one."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from textwrap import shorten

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from ..codegen import Validator
from ..diffs.changes import compare
from ..diffs.differences import Differences
from ..diffs.edition import Edition, Json
from ..diffs.judge import book_of
from ..diffs.renames import Renames
from ..diffs.sheets import compare_verdicts
from ..emit.bundle import FORMAT, content_hash
from ..runtime.values.verdict import Verdict
from .book import BookLike, compiled
from .errors import UsageError
from .evaluate import locating_errors
from .outputs import BookOutputs
from .validate import Sheet, judge_file, read_sheet

_REBUILD = "give a file from `bundles/`, as `rulewright build` wrote it"


def diff(old: BookLike, new: BookLike, *sheets: Sheet) -> Differences:
    """What changed between two rulebooks or bundle files, and what that means for these sheets."""
    sides = before, after = _Side(old), _Side(new)
    with _blaming(*sides):
        editions = before.edition, after.edition
        renames = Renames(*editions)
        changes = compare(*editions, renames)
    judged = [
        compare_verdicts(before.judge(sheet), after.judge(sheet), *editions, renames)
        for sheet in sheets
    ]
    return Differences(before.cover, after.cover, tuple(changes), tuple(judged))


class _Side:
    def __init__(self, given: BookLike) -> None:
        self.file: Path | None = None
        if isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".json":
            self.file = Path(given)
            with _blaming(self):
                bundle = _read_bundle(self.file)
        else:
            self._book = compiled(given)
            with locating_errors(self._book.program):
                bundle = json.loads(BookOutputs(self._book).bundle)
        with _blaming(self):
            self.edition = Edition(bundle)
            self.cover = {key: bundle[key] for key in ("id", "name", "version")}

    @cached_property
    def _validator(self) -> Validator:
        return Validator(book_of(self.edition.bundle)) if self.file else self._book.program

    def judge(self, sheet: Sheet) -> Verdict:
        read = read_sheet(sheet)  # One that cannot be read says nothing about the rules.
        with _blaming(self):
            if isinstance(sheet, str | os.PathLike):
                return judge_file(self._validator, Path(sheet)).verdict
            return self._validator.validate(read)


def _read_bundle(path: Path) -> Json:
    try:
        bundle = json.loads(path.read_bytes())
    except OSError as error:
        raise UsageError("cannot_open", f"cannot open `{path}`: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError("bad_bundle", f"`{path}` is not JSON: {error}", _REBUILD) from error
    if not isinstance(bundle, dict) or not {"format", "hash"} <= bundle.keys():
        raise UsageError("bad_bundle", f"`{path}` is not a rulebook's bundle", _REBUILD)
    if bundle["format"] not in range(1, FORMAT + 1):
        message = f"`{path}` has format {bundle['format']}, and this version reads up to {FORMAT}"
        raise UsageError("unknown_format", message, "upgrade Rulewright")
    if bundle["hash"] != content_hash(bundle):
        _check_shape(bundle, path)
    return bundle


def _check_shape(bundle: Json, path: Path) -> None:
    """Slow, so only for a bundle that has been edited. A later release may have added keys."""
    schema = json.loads((files("rulewright.schemas") / "bundle.schema.json").read_bytes())
    errors = Draft202012Validator(schema).iter_errors(bundle)
    if error := best_match(it for it in errors if it.validator != "additionalProperties"):
        cause = shorten(error.message, 200)
        raise UsageError(
            "bad_bundle", f"`{path}` is damaged at {error.json_path}: {cause}", _REBUILD
        )


@contextmanager
def _blaming(*sides: _Side) -> Iterator[None]:
    """A bundle that was edited by hand may lack any part, or name things that it does not have."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        named = " or ".join(f"`{side.file}`" for side in sides if side.file)
        if not named:
            raise
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise UsageError("bad_bundle", f"{named} is damaged: {cause}", _REBUILD) from error
