"""Comparing two editions of a rulebook. Each is turned into its bundle, unless it is one."""

from __future__ import annotations

import json
import os
from functools import cached_property
from pathlib import Path

from ..codegen import Validator
from ..diffs.changes import compare
from ..diffs.differences import Differences
from ..diffs.edition import Edition
from ..diffs.renames import Renames
from ..diffs.sheets import compare_verdicts
from ..interpreter import book_of, language_of
from ..messages import speaking
from ..runtime.values.verdict import Verdict
from .book import BookLike, compiled
from .bundles import blaming, open_bundle
from .evaluate import locating_errors
from .outputs import BookOutputs
from .validate import Sheet, judge_file, read_sheet


def diff(old: BookLike, new: BookLike, *sheets: Sheet, gm: bool = False) -> Differences:
    """What changed between two rulebooks or bundle files, and what that means for these sheets."""
    before, after = _Side(old, gm), _Side(new, gm)
    with blaming(before.file, after.file):
        editions = before.edition, after.edition
        renames = Renames(*editions)
        language = language_of(after.edition.bundle)
        with speaking(language):
            changes = tuple(compare(*editions, renames))
    with speaking(language):
        judged = [
            compare_verdicts(before.judge(sheet), after.judge(sheet), *editions, renames)
            for sheet in sheets
        ]
    return Differences(before.cover, after.cover, changes, tuple(judged), language)


class _Side:
    def __init__(self, given: BookLike, gm: bool) -> None:
        self.file: Path | None = None
        if isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == ".json":
            self.file = Path(given)
            with blaming(self.file):
                bundle = open_bundle(self.file)
        else:
            self._book = compiled(given, gm=gm)
            with locating_errors(self._book.program):
                bundle = json.loads(BookOutputs(self._book).bundle)
        with blaming(self.file):
            self.edition = Edition(bundle)
            self.cover = {key: bundle[key] for key in ("id", "name", "version")}

    @cached_property
    def _validator(self) -> Validator:
        return Validator(book_of(self.edition.bundle)) if self.file else self._book.program

    def judge(self, sheet: Sheet) -> Verdict:
        read = read_sheet(sheet)  # One that cannot be read says nothing about the rules.
        with blaming(self.file):
            if isinstance(sheet, str | os.PathLike):
                return judge_file(self._validator, Path(sheet)).verdict
            return self._validator.validate(read)
