"""Tables against their dice: keys that have no row, and rows that no roll gives.

Each roll that reaches a table is solved exactly, with the table's look-ups recorded. A roll that
depends on an input or on the character shows only some of its keys, so it never rules a row out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note, Place
from ..formula.facts import called, reads_character, reads_of
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..model.tables import gaps
from ..runtime.values.address import Address
from ..runtime.values.calls import bind
from ..runtime.values.functions import RuleError
from ..runtime.values.rules import Function, Table
from ..solve.wording import listing
from .figures import rolled_in_play, unmarked
from .study import Study

_MOST_SHOWN = 6


@dataclass
class _Use:
    """The keys with which one roll, or one part of it, looks one table up."""

    place: Place
    keys: set[Any] = field(default_factory=set)
    complete: bool = False
    draws: bool = False
    """Whether this is the table's own `roll`."""


class _Recorder:
    """Stands in for a column. A key without a row reads another cell, and the roll goes on."""

    def __init__(self, column: Any, table: Table, keys: set[Any]) -> None:
        self._column, self._table, self._keys = column, table, keys

    def __getitem__(self, key: Any) -> Any:
        self._keys.add(key)
        try:
            return self._column[key]
        except RuleError:
            held = self._table.rows[0].key
            ends = [held] if isinstance(held, str) else [*held, self._table.key.min, 0]
            return self._column[next(end for end in ends if end is not None)]


def check_table_dice(study: Study) -> Iterator[Diagnostic]:
    rules = study.rulebook.rules
    if not rules.tables:
        return
    solver, uses = _Solver(study), defaultdict[str, list[_Use]](list)
    for roll in rules.rolls:
        for id, use in solver.uses(roll):
            uses[id].append(use)
    for _, step in rolled_in_play(rules):
        for id, use in solver.closed_uses(step):
            uses[id].append(use)
    elsewhere = {
        node.name
        for formula in study.rulebook.formulas
        if formula.address.group not in ("rolls", "examples", "claims")
        for node in formula.node.walk()
        if node.op == Op.TABLE
    }
    for table in rules.tables:
        own = uses[table.id]
        drawn = next((use.keys for use in own if use.draws), set())
        lacking = {key for key in drawn if _is_in_gap(study, table, key)}
        yield from _gaps(study, table, drawn, lacking)
        leaving = dict(_leaving(study, table, use.place, use.keys - lacking) for use in own)
        yield from (warning for keys, warning in leaving.items() if keys)
        is_rolled = table.roll or any(len(use.keys) > 1 for use in own)
        if is_rolled and table.id not in elsewhere and all(use.complete for use in own):
            yield from _unrollable(study, table, {key for use in own for key in use.keys})
    yield from solver.undecided


class _Solver:
    def __init__(self, study: Study) -> None:
        self._study, self._program = study, study.program
        self._formulas = study.index.formulas
        self._tables_in = cache(self._find_tables)
        self._drawn = defaultdict[str, list[str]](list)
        for table in study.rulebook.rules.tables:
            self._drawn[table.roll].append(table.id)
        self.undecided: list[Diagnostic] = []

    def _find_tables(self, formula: Formula) -> dict[str, Place]:
        """The tables that it reaches, and the place from which it first reaches each."""
        found: dict[str, Place] = {}
        for node in formula.node.walk():
            through = self._tables_in(self._formulas[called(node)]) if called(node) else ()
            for id in [node.name] if node.op == Op.TABLE else through:
                found.setdefault(id, node.place)
        return found

    def uses(self, roll: Function[Formula]) -> Iterator[tuple[str, _Use]]:
        body, book = roll.body, self._program.book
        inner = {id: _Use(place) for id, place in self._tables_in(body).items()}
        drawn = {id: _Use(body.place, draws=True) for id in self._drawn[roll.id]}
        if not (inner or drawn):
            return
        yield from (*inner.items(), *drawn.items())
        if roll.reads_character or any(input.required for input in roll.inputs):
            yield from self.closed_uses(body)
        else:
            arguments = bind(book, book.rolls.by_id[roll.id], {}, None)
            complete = self._solve(body, arguments, inner, drawn) and not roll.inputs
            for use in (*inner.values(), *drawn.values()):
                use.complete = complete

    def closed_uses(self, body: Formula) -> Iterator[tuple[str, _Use]]:
        node = unmarked(body.node, self._program.book)
        for part, look_up in _closed_look_ups(body, node, (), frozenset(), self._formulas):
            use = _Use(look_up.place)
            self._solve(part, [], {look_up.name: use}, {})
            yield look_up.name, use

    def _solve(
        self, body: Formula, arguments: list[Any], inner: dict[str, _Use], drawn: dict[str, _Use]
    ) -> bool:
        """Fills in the keys, and says whether they are all that the dice can give."""
        from ..probability import TooLarge, chances_of
        from .odds_work import odds_meter

        run, meter = self._program.roll_function(body), odds_meter(self._program.work)
        try:
            with self._recording(inner), self._study.limited_work():
                chances = chances_of(lambda dice: run(dice, *arguments), meter)
        except (TooLarge, OutOfWork):
            message = "this roll is too large to check against its table"
            self.undecided.append(
                Diagnostic("undecided", message, body.place, "notice", about=body.address)
            )
            return False
        except RuleError:  # another fault than a table's
            return False
        for use in drawn.values():
            use.keys.update(chances.weights)
        return not chances.lost

    @contextmanager
    def _recording(self, uses: dict[str, _Use]) -> Iterator[None]:
        namespace, columns = self._program.namespace, {}
        for id, use in uses.items():
            table = self._study.index.tables[id]
            for name in (self._program.unit.cells[id, column.id] for column in table.columns):
                columns[name] = namespace[name]
                namespace[name] = _Recorder(columns[name], table, use.keys)
        try:
            yield
        finally:
            namespace.update(columns)


def _closed_look_ups(
    roll: Formula,
    node: Node,
    steps: tuple[Node, ...],
    tested: frozenset[str],
    formulas: Mapping[str, Formula],
) -> Iterator[tuple[Formula, Node]]:
    """Each look-up whose key needs only dice, as a roll of its own with the `let` steps it uses.

    `tested` are the steps that a condition on the way has read, which may keep a key in range.
    """
    if node.op == Op.TABLE and (closed := _with_steps(node, steps, tested)):
        address = roll.address if roll.address.group == "rolls" else Address("rolls", roll.address)
        part = Formula(address, closed, (), reads_of(closed, formulas), "")
        if closed.rolls_dice and not reads_character(part):
            yield part, node
    for position, arg in enumerate(node.args):
        yield from _closed_look_ups(roll, arg, steps, tested, formulas)
        if node.op == Op.LET and position == 0:
            steps = (*steps, node)
        elif node.op == Op.FOR or node.op in (Op.AND, Op.OR) or (node.op, position) == (Op.IF, 0):
            tested |= _needed(arg, steps) | {node.name}


def _needed(node: Node, steps: tuple[Node, ...]) -> set[str]:
    """The locals that it reads, also through these steps."""
    names = {part.name for part in node.walk() if part.op == Op.LOCAL}
    for step in reversed(steps):
        if step.name in names:
            names.update(part.name for part in step.args[0].walk() if part.op == Op.LOCAL)
    return names


def _with_steps(node: Node, steps: tuple[Node, ...], tested: frozenset[str]) -> Node | None:
    names = _needed(node, steps)
    if not names <= {step.name for step in steps} - tested:
        return None
    for step in reversed(steps):
        if step.name in names:
            node = step._replace(type=node.type, args=(step.args[0], node))
    return node


def _row_of(study: Study, table: Table, key: Any) -> object:
    with suppress(RuleError):
        return study.program.book.row(table.id, key).key
    return None


def _some(words: list[str]) -> str:
    more = [f"{len(words) - _MOST_SHOWN} more"] if len(words) > _MOST_SHOWN else []
    return listing([*words[:_MOST_SHOWN], *more])


def _is_in_gap(study: Study, table: Table, key: Any) -> bool:
    low, high = table.key.min, table.key.max
    inside = key != "" and (low is None or low <= key) and (high is None or key <= high)
    return inside and _row_of(study, table, key) is None


def _gaps(study: Study, table: Table, drawn: set[Any], lacking: set[Any]) -> Iterator[Diagnostic]:
    """A table need only cover what its roll gives. Where that is not known, every gap counts."""
    address = Address("tables", table.id)
    place = study.index.place(address)
    if lacking:
        keys = _some([str(key) for key in sorted(lacking)])
        message = f"no row covers {keys}, which the roll `{table.roll}` can give"
        note = Note("the roll is here", study.index.place(Address("rolls", table.roll)))
        yield Diagnostic("table_gap", message, place, notes=(note,), about=address)
    elif not drawn and (gap := next(gaps(study.program.book, table.key, table.rows), None)):
        why = f"what `{table.roll}` can give is not known: it reads the character, or has no odds"
        help = "add rows, or `accept` the gap if the roll never falls into it"
        yield Diagnostic(
            "table_gap", gap.message, place, notes=(Note(why),), help=help, about=address
        )


def _leaving(
    study: Study, table: Table, place: Place, keys: set[Any]
) -> tuple[tuple[Any, ...], Diagnostic]:
    outside = sorted(key for key in keys if _row_of(study, table, key) is None)
    return tuple(outside), Diagnostic(
        "roll_leaves_table",
        f"the table `{table.id}` has no row for {_some([str(k) or 'a blank' for k in outside])}, "
        "which this roll can give",
        place,
        "warning",
        notes=(Note("the table is here", study.index.place(Address("tables", table.id))),),
        help="add rows, or keep the key inside the table with `min` and `max`",
        about=Address("tables", table.id),
    )


def _unrollable(study: Study, table: Table, keys: set[Any]) -> Iterator[Diagnostic]:
    from ..probability import row_label

    given = {_row_of(study, table, key) for key in keys}
    if rows := [f"`{row_label(row)}`" for row in table.rows if row.key not in given]:
        yield Diagnostic(
            "unrollable_row",
            f"no roll gives the row{'s' * (len(rows) > 1)} {_some(rows)} of the table `{table.id}`",
            study.index.place(Address("tables", table.id)),
            "warning",
            notes=(Note(f"its dice give {_some([str(key) for key in sorted(keys)])}"),),
            help="change the dice or the rows",
            about=Address("tables", table.id),
        )
