"""The compiler's phases, in order."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..diagnostics import Report
from ..source import load_source
from ..source.inputs import Inputs
from . import cache
from .errors import raise_errors
from .locate import SHIPPED, Location, locate

if TYPE_CHECKING:
    from ..codegen import Program, Validator
    from ..model.rulebook import Rulebook


@dataclass(frozen=True)
class Compiled:
    model: Rulebook
    program: Program


def compile_book(location: Path, report: Report, inputs: Inputs | None = None) -> Compiled | None:
    """None if the rules have errors. `inputs` is filled with what was read, even then."""
    from ..codegen import load
    from ..model import build_model

    inputs = Inputs() if inputs is None else inputs
    own = Report()  # the phases ask whether *this* book has failed
    source = load_source(location, own, SHIPPED, inputs)
    model = build_model(source, own) if source else None
    report.extend(own)
    if model is None or own.failed:
        return None
    program = load(model)
    cache.remember(location, inputs, program.code)
    return Compiled(model, program)


class Book:
    """A rulebook, compiled once for any number of calls. Get one from `load`."""

    def __init__(self, location: Path) -> None:
        self._location = location

    def __repr__(self) -> str:
        return f"rulewright.load({str(self._location)!r})"

    @cached_property
    def _compiled(self) -> Compiled:
        report = Report()
        compiled = compile_book(self._location, report)
        raise_errors(report)
        assert compiled is not None
        return compiled

    @cached_property
    def _program(self) -> Validator:
        """The generated code alone, which the cache can supply."""
        if "_compiled" not in vars(self) and (code := cache.recall(self._location)):
            from ..codegen import Validator

            return Validator(code)
        return self._compiled.program


BookLike = Book | Location


def load(book: BookLike) -> Book:
    """Compile a rulebook: a folder, a single YAML file, or an id. Raises `RulesError`."""
    opened = _open(book)
    program_of(opened)
    return opened


def program_of(book: BookLike) -> Validator:
    """For what needs only the generated code."""
    return _open(book)._program


def compiled(book: BookLike) -> Compiled:
    """For what needs the model too."""
    return _open(book)._compiled


def _open(book: BookLike) -> Book:
    return book if isinstance(book, Book) else Book(locate(book))
