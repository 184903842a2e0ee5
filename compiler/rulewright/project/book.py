"""The compiler's phases, in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..codegen.validator import Validator, load_code
from ..diagnostics import Diagnostic, Report, backticked
from ..messages.language import ENGLISH
from ..messages.locales import canonical_tag
from ..source import load_source
from ..source.inputs import Inputs
from ..source.layers import Parsed
from ..source.released import Json, has_source, is_bundle
from . import cache
from .bundles import blaming, open_bundle
from .errors import UsageError, raise_errors
from .locate import SHIPPED, Location, locate

if TYPE_CHECKING:
    from ..codegen import Program
    from ..graphs.graph import PrerequisiteGraph
    from ..model.rulebook import Rulebook
    from ..source import Source


@dataclass(frozen=True)
class Compiled:
    model: Rulebook
    program: Program
    unabridged: Compiled | None = None
    """The GM's book, if it has more than this one."""
    abridged: Compiled | None = None
    """What is published, if that leaves its bases' text to their own sites."""
    chosen: tuple[Compiled, bool] | None = None
    """For either of those: the public book, and the `gm` by which this one was chosen."""

    @property
    def source(self) -> Source:
        return self.model.source

    @cached_property
    def graph(self) -> PrerequisiteGraph:
        """The checks read it, and then a build's pages. It grows as it is read, in one thread."""
        from ..graphs.graph import build_graph

        return build_graph(self.model)

    def for_reader(self, *, gm: bool) -> Compiled:
        other = self.unabridged if gm else self.abridged
        return replace(other, chosen=(self, gm)) if other else self

    @cached_property
    def translations(self) -> Mapping[str, Translated]:
        """The book in each of its other languages."""
        if self.chosen is None:
            return {tag: _translated(self, tag) for tag in self.source.languages[1:]}
        public, gm = self.chosen
        return {
            tag: Translated(book and book.for_reader(gm=gm), report)
            for tag, (book, report) in public.translations.items()
        }


class Translated(NamedTuple):
    book: Compiled | None
    """None if the translation has errors."""
    report: Report


def compile_book(
    location: Path,
    report: Report,
    inputs: Inputs | None = None,
    expansions: Sequence[Path] = (),
    language: str = "",
    parsed: Parsed | None = None,
) -> Compiled | None:
    """The public book; None if the rules have errors. `inputs` is filled with what was read.

    `language` is the one into which a mix will be translated.
    """
    from ..model import build_model

    own, inputs = Report(), inputs or Inputs()  # the phases ask whether *this* book has failed
    source = load_source(location, own, SHIPPED, inputs, expansions=expansions, parsed=parsed)
    if source and source.releases and expansions:  # a mix has the editions of its first book
        alone = compile_book(location, Report(), inputs)
        if alone and (tag := canonical_tag(language) or "") in alone.source.languages[1:]:
            alone = _translated(alone, tag).book
        source = replace(source, editions=alone.source.editions if alone else ())
    whole = build_model(source, own) if source else None
    book = _public(_with_code(whole), own) if whole and not own.failed else None
    book = book and _with_abridged(book)
    if book and book.source.releases and not expansions:
        book = _with_history(book, own, inputs, original=book)
    report.extend(own)
    return book


def _with_code(model: Rulebook) -> Compiled:
    from ..codegen import Program

    return Compiled(model, Program(model))


def _with_abridged(book: Compiled) -> Compiled:
    if book.model.site.republish:
        return book
    from ..model.abridging import abridged

    return replace(book, abridged=_with_code(abridged(book.model)))


def _public(whole: Compiled, report: Report) -> Compiled | None:
    from ..source.public import without_secrets

    source = without_secrets(whole.source)
    if source is whole.source:
        return whole
    from ..checks.secrets import build_public_model

    model = build_public_model(whole.model, source, report)
    return replace(_with_code(model), unabridged=whole) if model else None


def _with_history(
    book: Compiled, report: Report, inputs: Inputs, original: Compiled
) -> Compiled | None:
    """The GM gets the same as the public, since no release has a secret.

    Releases are compared with the `original`, of which the book may be a translation.
    """
    from .editions import read_history

    published, whole = original.for_reader(gm=False), original.for_reader(gm=True)
    found = read_history(published.program, whole.source, book.model, report, inputs)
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


def recompiled(source: Source, report: Report) -> Compiled | None:
    """The same rules in other words."""
    from ..model import build_model

    model = build_model(source, report)
    return _with_code(model) if model else None


def _translated(book: Compiled, tag: str) -> Translated:
    report = Report()

    def one(original: Compiled) -> Compiled | None:
        return recompiled(original.source.in_language(tag), report)

    found = one(book)
    if found and book.unabridged:
        found = replace(found, unabridged=one(book.unabridged))
    found = found and _with_abridged(found)
    if found and book.source.history and not report.failed:
        found = _with_history(found, report, Inputs(), original=book)
    return Translated(None if report.failed else found, report)


def for_authors(book: Compiled) -> Compiled:
    """As it is written, and with our words in English, since a check's messages quote them."""
    source = book.model.source
    if not source.language.messages and not source.translation:
        return book
    return recompiled(replace(source, language=ENGLISH, translation=None), Report()) or book


def _in_language(book: Compiled, written: str) -> Compiled:
    tag, own = canonical_tag(written), book.model.source.languages
    if tag == book.model.language.tag:
        return book
    if tag not in own:
        help = f"it has {backticked(own)}; `rulewright translate` adds another"
        raise UsageError("bad_input", f"this rulebook has no translation into `{written}`", help)
    translated, report = _translated(book, tag)
    raise_errors(report)
    assert translated is not None
    return translated


class Clash(NamedTuple):
    """Two books that cannot be mixed."""

    first: str
    second: str
    causes: tuple[Diagnostic, ...]


class Book:
    """A rulebook, compiled once for any number of calls. Get one from `load`."""

    def __init__(self, location: Path, expansions: Sequence[Path] = (), language: str = "") -> None:
        self._location, self._expansions, self._language = location, expansions, language
        self._mixes: dict[tuple[str, ...], Book | Clash] = {}
        """By the other books that a sheet names."""
        self._inputs = Inputs()

    def __repr__(self) -> str:
        language = f", language={self._language!r}" if self._language else ""
        return f"rulewright.load({str(self._location)!r}{language})"

    @cached_property
    def _compiled(self) -> Compiled:
        report = Report()
        compiled = compile_book(
            self._location, report, self._inputs, self._expansions, self._language
        )
        raise_errors(report)
        assert compiled is not None
        return _in_language(compiled, self._language) if self._language else compiled

    @cached_property
    def _interpreted(self) -> Json | None:
        """The bundle, if this is one that cannot be compiled."""
        if self._expansions or self._language or not is_bundle(self._location):
            return None
        bundle = open_bundle(self._location)
        return None if has_source(bundle) else bundle

    @cached_property
    def _program(self) -> Validator:
        """The whole generated module, which the cache can supply."""
        books = (self._location, *self._expansions)
        code = None if "_compiled" in vars(self) else cache.recall(books, self._language)
        if code is None and self._interpreted:
            from ..interpreter import book_of

            with blaming(self._location):
                return Validator(book_of(self._interpreted))
        if code is None:
            from ..codegen.module import module_code

            code = module_code(self._compiled.for_reader(gm=True).model.rules)
            cache.remember(books, self._language, self._inputs, code)
        return load_code(code)


BookLike = Book | Location


def load(book: BookLike, *, language: str | None = None) -> Book:
    """Compile a rulebook: a folder, a YAML file, a bundle, or an id. Raises `RulesError`.

    `language` is the tag of one of its translations.
    """
    loaded = in_language(book, language)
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


def in_language(book: BookLike, language: str | None) -> Book:
    book = opened(book)
    return Book(book._location, book._expansions, language) if language else book


def interpreted(book: Book) -> Path | None:
    """The file of a bundle that has no model, and is run from its trees."""
    return book._location if "_interpreted" in vars(book) and book._interpreted else None
