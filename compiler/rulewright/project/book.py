"""The compiler's phases, in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..codegen.validator import Validator, load_code
from ..diagnostics import Diagnostic, Report
from ..messages.language import ENGLISH
from ..source import load_source
from ..source.inputs import Inputs
from ..source.released import Json, has_source, is_bundle
from . import cache
from .bundles import blaming, open_bundle
from .errors import raise_errors
from .locate import SHIPPED, Location, locate

if TYPE_CHECKING:
    from ..codegen import Program
    from ..model.rulebook import Rulebook
    from ..source import Source


@dataclass(frozen=True)
class Compiled:
    model: Rulebook
    program: Program
    source: Source
    unabridged: Compiled | None = None
    """The GM's book, if it has more than this one."""
    abridged: Compiled | None = None
    """What is published, if that leaves its bases' text to their own sites."""

    def for_reader(self, *, gm: bool) -> Compiled:
        return (self.unabridged if gm else self.abridged) or self


def compile_book(
    location: Path, report: Report, inputs: Inputs | None = None, expansions: Sequence[Path] = ()
) -> Compiled | None:
    """The public book; None if the rules have errors. `inputs` is filled with what was read."""
    from ..model import build_model

    own, inputs = Report(), inputs or Inputs()  # the phases ask whether *this* book has failed
    source = load_source(location, own, SHIPPED, inputs, expansions=expansions)
    if source and source.releases and expansions:  # a mix has the editions of its first book
        alone = compile_book(location, Report(), inputs)
        source = replace(source, editions=alone.source.editions if alone else ())
    whole = build_model(source, own) if source else None
    book = _public(_with_code(whole), own) if whole and not own.failed else None
    if book and not book.model.site.republish:
        from ..model.abridging import abridged

        book = replace(book, abridged=_with_code(abridged(book.model)))
    if book and book.source.releases and not expansions:
        book = _with_history(book, own, inputs)
    report.extend(own)
    return book


def _with_code(model: Rulebook) -> Compiled:
    from ..codegen import Program

    return Compiled(model, Program(model), model.source)


def _public(whole: Compiled, report: Report) -> Compiled | None:
    from ..source.public import without_secrets

    source = without_secrets(whole.source)
    if source is whole.source:
        return whole
    from ..checks.secrets import build_public_model

    model = build_public_model(whole.model, source, report)
    return replace(_with_code(model), unabridged=whole) if model else None


def _with_history(book: Compiled, report: Report, inputs: Inputs) -> Compiled | None:
    """The GM gets the same as the public, since no release has a secret."""
    from .editions import read_history

    published, whole = book.for_reader(gm=False), book.for_reader(gm=True)
    found = read_history(published.program, whole.source, report, inputs)
    if found is None:
        return None
    history, editions = found

    def told(one: Compiled) -> Compiled:
        source = replace(one.source, history=history, editions=editions)
        rules = replace(one.model.rules, editions=editions)
        twin = _with_code(replace(one.model, source=source, rules=rules))
        more, less = (it and told(it) for it in (one.unabridged, one.abridged))
        return replace(twin, unabridged=more, abridged=less)

    return told(book)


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


class Clash(NamedTuple):
    """Two books that cannot be mixed."""

    first: str
    second: str
    causes: tuple[Diagnostic, ...]


class Book:
    """A rulebook, compiled once for any number of calls. Get one from `load`."""

    def __init__(self, location: Path, expansions: Sequence[Path] = ()) -> None:
        self._location, self._expansions = location, expansions
        self._mixes: dict[tuple[str, ...], Book | Clash] = {}
        """By the other books that a sheet names."""
        self._inputs = Inputs()

    def __repr__(self) -> str:
        return f"rulewright.load({str(self._location)!r})"

    @cached_property
    def _compiled(self) -> Compiled:
        report = Report()
        compiled = compile_book(self._location, report, self._inputs, self._expansions)
        raise_errors(report)
        assert compiled is not None
        return compiled

    @cached_property
    def _interpreted(self) -> Json | None:
        """The bundle, if this is one that cannot be compiled."""
        if self._expansions or not is_bundle(self._location):
            return None
        bundle = open_bundle(self._location)
        return None if has_source(bundle) else bundle

    @cached_property
    def _program(self) -> Validator:
        """The whole generated module, which the cache can supply."""
        books = (self._location, *self._expansions)
        code = None if "_compiled" in vars(self) else cache.recall(books)
        if code is None and self._interpreted:
            from ..interpreter import book_of

            with blaming(self._location):
                return Validator(book_of(self._interpreted))
        if code is None:
            from ..codegen.module import module_code

            code = module_code(self._compiled.for_reader(gm=True).model.rules)
            cache.remember(books, self._inputs, code)
        return load_code(code)


BookLike = Book | Location


def load(book: BookLike) -> Book:
    """Compile a rulebook: a folder, a YAML file, a bundle, or an id. Raises `RulesError`."""
    loaded = opened(book)
    program_of(loaded)
    return loaded


def program_of(book: BookLike) -> Validator:
    """For what needs only the generated code. It judges by the secrets too."""
    return opened(book)._program


def compiled(book: BookLike, *, gm: bool = False) -> Compiled:
    """For what needs the model too. Only `gm` has the secrets."""
    return opened(book)._compiled.for_reader(gm=gm)


def opened(book: BookLike) -> Book:
    return book if isinstance(book, Book) else Book(locate(book))


def interpreted(book: Book) -> Path | None:
    """The file of a bundle that has no model, and is run from its trees."""
    return book._location if "_interpreted" in vars(book) and book._interpreted else None
