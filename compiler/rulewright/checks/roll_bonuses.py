"""Rolls that read a rating or a derived value without the bonuses that aim at it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..diagnostics import Diagnostic, Note, Place
from ..formula.facts import called
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..formula.types import is_entry
from ..runtime.values.address import Address
from ..runtime.values.rules import Bonus, Entry
from .figures import rolled_in_play
from .study import Study

_Ids = frozenset[str]
"""The entries that a formula can stand for. `_NO_ENTRY` is for a value that belongs to none."""
_NO_ENTRY = frozenset([""])


class _Read(NamedTuple):
    of: str
    """A section of ratings or a derived value, as a bonus names it."""
    entries: _Ids
    effective: bool
    place: Place
    foreign: bool = False
    """It is another character's."""


def check_roll_bonuses(study: Study) -> Iterator[Diagnostic]:
    rules = study.rulebook.rules
    rolls = [(Address("rolls", roll.id), roll.body) for roll in rules.rolls if roll.reads_character]
    rolls += rolled_in_play(rules)
    if not rolls:
        return
    reader = _Reader(study)
    aims = reader.aims()
    for address, body in rolls:
        reads = reader.reads(body, {})
        covered = {(it.foreign, it.of, id) for it in reads if it.effective for id in it.entries}
        for read, place in reads.items():
            missed = {id for id in read.entries if (read.foreign, read.of, id) not in covered}
            bonus = next((at for ids, at in aims[read.of] if ids & missed), None)
            if bonus is None or place is None:
                continue
            covered.update((read.foreign, read.of, id) for id in missed)
            inside = [Note("it is read here", read.place)] * (read.place != place)
            subject = f"the roll `{address.id}`" if address.group == "rolls" else "this roll"
            whose = "another character's " * read.foreign
            yield Diagnostic(
                "roll_ignores_bonuses",
                f"{subject} reads {whose}`{_written(read)}` without its bonuses",
                place,
                "warning",
                notes=(*inside, Note("this bonus aims at it", bonus)),
                help="to count them, put it in `effective(...)`",
                about=address,
            )


def _written(read: _Read) -> str:
    entry, *others = read.entries
    if others or not entry:
        return read.of
    _, of_a_kind, value = read.of.partition(".")
    return f"{entry}.{value}" if of_a_kind else f"{read.of}.{entry}"


class _Reader:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._known: dict[object, dict[_Read, Place | None]] = {}

    def aims(self) -> Mapping[str, list[tuple[_Ids, Place]]]:
        """By section or derived value, the entries that each bonus can aim at."""
        aims = defaultdict(list)
        for bonus, holders in self._bonuses():
            ids = self._target(bonus, bonus.entry.node, holders) if bonus.entry else _NO_ENTRY
            aims[bonus.to].append((ids, bonus.amount.place))
        return aims

    def _bonuses(self) -> Iterator[tuple[Bonus[Formula], tuple[Entry[Formula], ...]]]:
        for kind in self._study.rulebook.rules.kinds:
            yield from ((bonus, kind.entries) for bonus in kind.bonuses)
            for entry in kind.entries:
                ranked = (bonus for rank in entry.ranks for bonus in rank.bonuses)
                yield from ((bonus, (entry,)) for bonus in (*entry.bonuses, *ranked))

    def _target(self, bonus: Bonus[Formula], to: Node, holders: tuple[Entry[Formula], ...]) -> _Ids:
        assert bonus.entry
        this, *each = (name for name, _ in bonus.entry.parameters)
        if to.op == Op.LOCAL and to.name in each and bonus.each:
            to = bonus.each.node
        if to.op == Op.FIELD and to.args[0].op == Op.LOCAL and to.args[0].name == this:
            kinds = (self._study.index.kinds[entry.kind] for entry in holders)
            printed = all(not k.custom and to.name in (f.id for f in k.fields) for k in kinds)
            values = [entry.fields.get(to.name, ()) for entry in holders]
            ids = [id for it in values for id in (it if isinstance(it, tuple | dict) else [it])]
            if holders and printed and all(isinstance(id, str) for id in ids):
                return frozenset(ids)
        return self._entries(to, {this: frozenset(entry.id for entry in holders)})

    def _entries(self, node: Node, bound: Mapping[str, _Ids]) -> _Ids:
        """Of an entry, or of the items of a list."""
        if node.op == Op.ENTRY:
            return frozenset([node.name])
        if node.op == Op.LOCAL and bound.get(node.name):
            return bound[node.name]
        if node.op == Op.SPECIALTY:
            return self._entries(node.args[0], bound)
        if node.op in (Op.LIST, Op.JOIN, Op.IF):
            parts = node.args[node.op == Op.IF :]
            return frozenset().union(*(self._entries(part, bound) for part in parts))
        type = node.type.item or node.type
        if not is_entry(type):
            return frozenset()
        # An open section rates ids that the book does not print, so a kind stands for those.
        printed = self._study.program.book.entries(type.kinds).by_id
        return frozenset([*printed, *(f"*{kind}" for kind in type.kinds)])

    def reads(self, formula: Formula, inputs: Mapping[str, _Ids]) -> dict[_Read, Place | None]:
        """Each with the place in the formula that leads to it.

        That is None inside another roll, which answers for itself, and inside a derived value,
        which is the figure that the sheet shows.
        """
        key = formula, *inputs.values()
        if key not in self._known:
            self._known[key] = {}  # it may use itself
            self._visit(formula.node, inputs, False, self._known[key])
        return self._known[key]

    def _visit(
        self,
        node: Node,
        bound: Mapping[str, _Ids],
        effective: bool,
        found: dict[_Read, Place | None],
        foreign: bool = False,
    ) -> None:
        def note(read: _Read, place: Place | None) -> None:
            read = read._replace(foreign=read.foreign or foreign)
            found[read] = found.get(read) or place

        if node.op in (Op.RATED, Op.RATING):
            entries = self._entries(node.args[0], bound)
            for section in node.args[1:]:
                if section.value == "now":
                    note(_Read(section.name, entries, effective, node.place), node.place)
        elif node.op == Op.DERIVED:
            entries = self._entries(node.args[0], bound) if node.args else _NO_ENTRY
            note(_Read(node.name, entries, effective, node.place), node.place)
        if address := called(node):
            body = self._study.index.formulas[address]
            given = zip(body.parameters, node.args, strict=True)
            inputs = {name: self._entries(arg, bound) for (name, _), arg in given}
            for read in list(self.reads(body, inputs)):
                note(read, node.place if node.op == Op.CALL else None)
        for position, arg in enumerate(node.args):
            theirs = node.args[0].op != Op.SELF if node.op == Op.OF and position else foreign
            self._visit(arg, bound, node.op == Op.EFFECTIVE, found, theirs)
            if node.op in (Op.LET, Op.FOR) and position == 0:
                bound = {**bound, node.name: self._entries(arg, bound)}
