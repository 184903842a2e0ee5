"""Finds dependency cycles through budgets, bases and bonuses, and sorts bases topologically."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from ..diagnostics import Note
from ..formula import facts
from ..formula.operations import Op
from ..formula.tree import Formula
from ..runtime.values.rules import Rules
from .context import Context
from .usage import every_bonus

_ANY = "*"
_UNKNOWN_TARGET = "?"


class _Vertex(NamedTuple):
    what: str
    """`budget`, `pool`, `base` or `bonus`."""
    of: str
    entry: str = ""

    def __str__(self) -> str:
        name = self.of if self.entry in ("", _ANY, _UNKNOWN_TARGET) else f"{self.of}.{self.entry}"
        return {
            "budget": "the budget `{}`",
            "base": "the base of `{}`",
            "pool": "the pool `{}`",
            "bonus": "a bonus to `{}`",
        }[self.what].format(name)


def _inputs(formula: Formula) -> Iterator[_Vertex]:
    for read in sorted(formula.reads):
        if read.what == "budget":
            yield _Vertex("budget", read.id)
        elif read.what == "pool" and read.entry != "spent":
            yield _Vertex("pool", read.id)
        elif read.what == "section":
            yield _Vertex("base", read.id, read.entry or _ANY)
        if read.effective and read.what == "derived" and "." not in read.id:
            yield _Vertex("bonus", read.id)
        elif read.effective:
            yield _Vertex("bonus", read.id, read.entry or _ANY)
            yield _Vertex("bonus", read.id, _UNKNOWN_TARGET)


def _bases(context: Context, rules: Rules[Formula]) -> Iterator[tuple[_Vertex, Formula]]:
    kinds = {kind.id: kind for kind in rules.kinds}
    for section in rules.sections:
        for kind in (kinds[id] for id in section.type.kinds) if section.form == "ratings" else ():
            for entry in kind.entries:
                scales = (
                    [entry.rated, kind.rated, section.scale]
                    if section.entry_rules
                    else [section.scale]
                )
                base = next((scale.base for scale in scales if scale and scale.base), None)
                if base and facts.reads_character(base):
                    yield _Vertex("base", section.id, entry.id), base


def order_bases(context: Context, rules: Rules[Formula]) -> tuple[tuple[str, str], ...]:
    """Reports each loop, and gives the bases that read the character, each after those it reads."""
    needs: dict[_Vertex, dict[_Vertex, Formula | None]] = defaultdict(dict)

    def depends(figure: _Vertex, formula: Formula | None) -> None:
        needs[figure].update(dict.fromkeys(_inputs(formula), formula) if formula else {})
        if figure.entry:
            needs[figure._replace(entry=_ANY)][figure] = None

    for budget in rules.budgets:
        depends(_Vertex("budget", budget.id), budget.allowed)
    for pool in rules.pools:
        for limit in (pool.max, pool.min):
            depends(_Vertex("pool", pool.id), limit)
    bases = dict(_bases(context, rules))
    for figure, base in bases.items():
        depends(figure, base)
    caps = {type.id: type.max for type in rules.bonus_types}
    for bonus in every_bonus(rules):
        target = ""
        if bonus.entry:
            node = bonus.entry.node
            target = node.name if node.op == Op.ENTRY and not bonus.each else _UNKNOWN_TARGET
        for formula in (bonus.amount, bonus.when, bonus.each, bonus.entry, caps.get(bonus.type)):
            depends(_Vertex("bonus", bonus.to, target), formula)
    while True:
        try:
            order = list(TopologicalSorter(needs).static_order())
            break
        except CycleError as error:
            _report(context, error.args[1][::-1], needs)
    symbols = context.symbols

    def has_specialties(figure: _Vertex) -> bool:
        section = symbols.sections[figure.of]
        entry = symbols.entries(section.type.kinds).by_id[figure.entry]
        return bool(symbols.choices(entry.kind, entry, section))

    return tuple((f.of, f.entry) for f in order if f in bases and not has_specialties(f))


def _report(
    context: Context, loop: list[_Vertex], needs: dict[_Vertex, dict[_Vertex, Formula | None]]
) -> None:
    """Reports the loop, and cuts it so that others can be found."""
    edges = [
        (a, b, formula) for a, b in zip(loop, loop[1:], strict=False) if (formula := needs[a][b])
    ]
    first, second, formula = edges[0]
    notes = tuple(Note(f"{a} depends on {b}", formula.place) for a, b, formula in edges)
    notes = notes if len(notes) > 1 else ()
    code = "bonus_loop" if any(figure.what == "bonus" for figure in loop) else "formula_loop"
    context.report.error(code, f"{first} depends on itself", formula.place, notes=notes)
    del needs[first][second]
