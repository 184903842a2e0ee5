"""An example character's figures: the derived values of what it holds, and what bonuses do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..formula.english import label, step_words
from ..formula.nodes import derived_address
from ..formula.phrases import Phrase, Words, capital, tell
from ..formula.tree import Formula
from ..formula.types import is_number
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.bonuses import Applied, Total, fold_bonuses
from ..runtime.values.character import Character
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Function, Section
from ..runtime.values.things import Thing, attribute
from . import blocks as b
from .bonuses import ORDER, order_matters
from .context import PageContext


class _Figure(NamedTuple):
    name: Words
    plain: Any
    total: Total
    ladder: Section[Formula] | None = None


class Figures:
    def __init__(self, context: PageContext, character: Character) -> None:
        self._context, self._words, self._character = context, context.words, character

    def blocks(self) -> b.Blocks:
        rules = self._context.rules
        figures = [it for section in rules.sections for _, it in self.ratings(section)]
        figures += filter(None, (self._value(it.id, it) for it in rules.derived))
        grids: list[b.Block] = []
        for section in rules.sections:
            rows = list(self._values(section))
            figures += (it for _, values in rows for it in values.values())
            grids += self._grid(section, rows)
        steps = b.stat_block([self._steps(it) for it in figures if it.total.trace])
        if steps and order_matters(rules):
            steps += (b.paragraph((Phrase(translate("pages.how_bonuses_apply"), ORDER),)),)
        return (*grids, *b.titled(translate("pages.with_bonuses"), steps))

    def _view(self, section: Section[Formula]) -> Any:
        return getattr(self._character, attribute(section.id))

    def _fold(self, plain: Any, to: str, entry: Thing | None) -> Total:
        book = self._words.things
        if to not in book.bonus_sources:
            return Total(plain, [])
        return fold_bonuses(book, self._character, plain, to, entry)

    def ratings(self, section: Section[Formula]) -> Iterator[tuple[Thing, _Figure]]:
        """None, unless some bonus aims at the section."""
        reached = section.form == "ratings" and section.id in self._words.things.bonus_sources
        for entry, rating in self._view(section).items() if reached else ():
            try:
                total = self._fold(rating, section.id, entry)
            except RuleError:  # the page has it among the sheet's problems
                continue
            yield entry, _Figure(self._words.show(entry), rating, total, section)

    def _value(
        self, name: str, value: Function[Formula], of: Thing | None = None
    ) -> _Figure | None:
        link = self._words.link(derived_address(name))
        if of is not None:
            link = tell("pages.value_of_entry", value=link, entry=self._words.show(of))
        try:
            given = () if of is None else (of,)
            plain = self._words.program.run(value.body, *given, character=self._character)
            return _Figure(link, plain, self._fold(plain, name, of))
        except RuleError:  # a rating of 0 need have no value
            return None

    def _values(self, section: Section[Formula]) -> Iterator[tuple[Thing, dict[str, _Figure]]]:
        """Of each entry that is held. One that is rated 0 is shown if it has some figure."""
        if section.form == "number" or not section.entry_rules:
            return
        view = self._view(section)
        for entry in filter(None, [view] if section.single else view):
            found = (
                (name, self._value(name, value, entry))
                for name, value in self._context.values_of(entry.kind).items()
            )
            values = {name: it for name, it in found if it}
            held = section.form == "picks" or view[entry]
            if values and (held or any(it.total.value for it in values.values())):
                yield entry, values

    def _grid(
        self, section: Section[Formula], rows: list[tuple[Thing, dict[str, _Figure]]]
    ) -> b.Blocks:
        words = self._words
        gives = {
            name: value.gives
            for name, value in self._context.rules.kind_values.items()
            if any(name in values for _, values in rows)
        }
        head = [
            b.GridColumn(words.link(derived_address(n)), is_number(t)) for n, t in gives.items()
        ]
        body = []
        for entry, values in rows:
            shown = {name: words.show(it.total.value, gives[name]) for name, it in values.items()}
            cells = (words.show(entry), *(shown.get(name, ()) for name in gives))
            body.append(b.GridRow(tuple(map(b.cell, cells))))
        grid = b.Grid(section.name, (*b.columns(section.name), *head), tuple(body))
        return b.titled(section.name, (grid,) if rows else ())

    def _steps(self, figure: _Figure) -> b.FactRow:
        def line(step: Words, value: Any) -> b.Inlines:
            return tell("pages.bonus_step", step=capital(step), value=label(figure.ladder, value))

        lines = [line(tell("pages.before_bonuses"), figure.plain)]
        for step in figure.total.trace:
            applied = step if isinstance(step, Applied) else None
            source = self._words.entry(applied.source) if applied else ()
            id = step.bonus.type if isinstance(step, Applied) else step.type
            type = self._words.link(Address("bonus_types", id)) if id else ()
            said = step_words(step, source, type, figure.ladder)
            ignored = applied and not applied.counts
            lines.append(b.styled("note", said) if ignored else line(said, step.value))
        return b.FactRow(figure.name, tuple(map(b.FactLine, lines)))
