"""The compiler's phases, in order."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..codegen.validator import load_code
from ..diagnostics import Report
from ..messages.language import ENGLISH
from ..source import load_source
from ..source.inputs import Inputs
from . import cache
from .errors import raise_errors
from .locate import SHIPPED, Location, locate

if TYPE_CHECKING:
    from ..codegen import Program, Validator
    from ..model.rulebook import Rulebook
    from ..source import Source


@dataclass(frozen=True)
class Compiled:
    model: Rulebook
    program: Program
    source: Source


def compile_book(location: Path, report: Report, inputs: Inputs | None = None) -> Compiled | None:
    """None if the rules have errors. `inputs` is filled with what was read, even then."""
    from ..codegen import Program
    from ..model import build_model

    own = Report()  # the phases ask whether *this* book has failed
    source = load_source(location, own, SHIPPED, inputs)
    model = build_model(source, own) if source else None
    report.extend(own)
    if source is None or model is None or own.failed:
        return None
    return Compiled(model, Program(model), source)


def for_authors(book: Compiled) -> Compiled:
    """The same rules with our words in English, since a check's messages quote them."""
    from ..codegen import Program
    from ..model import build_model

    if not book.source.language.messages:
        return book
    source = replace(book.source, language=ENGLISH)
    model = build_model(source, Report())
    assert model is not None
    return Compiled(model, Program(model), source)


class Book:
    """A rulebook, compiled once for any number of calls. Get one from `load`."""

    def __init__(self, location: Path) -> None:
        self._location = location
        self._inputs = Inputs()

    def __repr__(self) -> str:
        return f"rulewright.load({str(self._location)!r})"

    @cached_property
    def _compiled(self) -> Compiled:
        report = Report()
        compiled = compile_book(self._location, report, self._inputs)
        raise_errors(report)
        assert compiled is not None
        return compiled

    @cached_property
    def _program(self) -> Validator:
        """The whole generated module, which the cache can supply."""
        code = None if "_compiled" in vars(self) else cache.recall(self._location)
        if code is None:
            from ..codegen.module import module_code

            code = module_code(self._compiled.model.rules)
            cache.remember(self._location, self._inputs, code)
        return load_code(code)


BookLike = Book | Location


def load(book: BookLike) -> Book:
    """Compile a rulebook: a folder, a single YAML file, or an id. Raises `RulesError`."""
    loaded = opened(book)
    program_of(loaded)
    return loaded


def program_of(book: BookLike) -> Validator:
    """For what needs only the generated code."""
    return opened(book)._program


def compiled(book: BookLike) -> Compiled:
    """For what needs the model too."""
    return opened(book)._compiled


def opened(book: BookLike) -> Book:
    return book if isinstance(book, Book) else Book(locate(book))
