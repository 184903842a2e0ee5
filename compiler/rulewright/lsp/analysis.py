"""One run of the compiler over a book, or of the validator over a sheet, with all that it noted."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..codegen import Program
from ..diagnostics import Diagnostic, Report
from ..mentions import Recorder
from ..model import Rulebook
from ..model.build import draft_model
from ..model.noting import NotingReader
from ..project.locate import SHIPPED
from ..project.validate import on_its_line
from ..runtime.values.reader import Reader
from ..source import Keys, Scalar, Source, load_source
from ..source.inputs import Inputs
from ..source.layers import Parsed
from ..source.public import without_secrets
from ..source.reader import parse_tree
from ..source.text import FileProvider, read_text
from .buffers import Buffers
from .text import real

if TYPE_CHECKING:
    from ..pages.reference import Reference


class Analysis:
    def __init__(
        self,
        locations: Sequence[Path],
        buffers: Buffers,
        mend: bool = False,
        parsed: Parsed | None = None,
    ) -> None:
        """`locations` are a book, and any expansions that a sheet mixes into it."""
        self.locations, self._buffers = tuple(locations), buffers
        self.notes = notes = Recorder()
        self.inputs = Inputs()
        self._read: dict[Path, bytes | None] = {}

        def provider(path: Path, report: Report) -> bytes | None:
            data = (buffers.read_mended if mend else buffers.read)(path, report)
            self._read[real(path)] = data
            return data

        book, *expansions = locations
        source = load_source(book, notes, SHIPPED, self.inputs, provider, expansions, parsed)
        self.model = draft_model(source, notes) if source else None
        if source and self.model and not (notes.failed or mend):
            _check_secrets(source, self.model, notes)
        self.files = {*self._read, *map(real, self.inputs.bundles)}
        self.errors = [it for it in notes.diagnostics if it.severity == "error"]
        self.sound = self.model is not None and not (self.errors or mend)

    def is_current(self) -> bool:
        read, quiet = self._buffers.read, Report()
        same = all(read(path, quiet) == data for path, data in self._read.items())
        return same and replace(self.inputs, texts={}, tables={}).unchanged(SHIPPED)

    @cached_property
    def mended(self) -> Analysis:
        return Analysis(self.locations, self._buffers, mend=True)

    @property
    def readable(self) -> Analysis:
        """Itself, unless broken YAML has left it without a model."""
        return self if self.model else self.mended

    @cached_property
    def program(self) -> Program:
        """Only of a book without errors, as is all that follows."""
        assert self.model is not None
        return Program(self.model)

    @cached_property
    def pages(self) -> Reference:
        from ..pages.reference import Reference

        return Reference(self.program.rulebook, self.program)

    def examples(self, wanted: Callable[[Scalar], bool]) -> Recorder:
        """The ids in a `state` are only read when its example is run, so this runs some."""
        notes, book = Recorder(), self.program.rulebook
        chosen = tuple(
            replace(it, odds=None)
            for it in book.examples
            if any(map(wanted, _scalars((it.state, it.inputs, it.fighters))))
        )
        if chosen:
            from ..checks.examples import check_examples
            from ..checks.study import Study
            from ..graphs.graph import build_graph

            program = Program(replace(book, examples=chosen))
            study = Study(program, build_graph(program.rulebook), lambda _: None)
            with _noting(program, notes):
                notes.diagnostics += check_examples(study)
        return notes

    def judge(self, sheet: Keys) -> Recorder:
        notes = Recorder()
        with _noting(self.program, notes):
            problems = self.program.validate(sheet).problems
        notes.diagnostics += (on_its_line(problem, sheet) for problem in problems)
        return notes


def _check_secrets(source: Source, whole: Rulebook, report: Report) -> None:
    if (public := without_secrets(source)) is not source:
        from ..checks.secrets import build_public_model

        build_public_model(whole, public, report)


def _scalars(value: object) -> Iterator[Scalar]:
    if isinstance(value, Scalar):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _scalars(part)


@contextmanager
def _noting(program: Program, notes: Recorder) -> Iterator[None]:
    program.book.reader = partial(NotingReader, notes, "")
    try:
        yield
    finally:
        program.book.reader = Reader


def read_keys(path: Path, provider: FileProvider) -> tuple[Keys | None, list[Diagnostic]]:
    report = Report()
    file = read_text(path, report, provider=provider)
    return parse_tree(file, report) if file else None, report.diagnostics
