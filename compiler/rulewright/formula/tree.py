"""The typed tree of a formula: every name resolved, every node typed and located."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import is_
from typing import Any, NamedTuple

from ..diagnostics import Place
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from .operations import Op, Operation


class Node(NamedTuple):
    op: Operation
    type: Type
    place: Place
    args: tuple[Node, ...] = ()
    name: str = ""
    value: Any = None

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.args:
                pending += node.args[::-1]

    def with_args(self, args: tuple[Node, ...]) -> Node:
        """Itself if they are its own, as a rewriting leaves most of a tree alone."""
        same = len(args) == len(self.args) and all(map(is_, args, self.args))
        return self if same else Node(self.op, self.type, self.place, args, self.name, self.value)

    @property
    def rolls_dice(self) -> bool:
        return any(node.op in (Op.DICE, Op.FACE, Op.ROLL) for node in self.walk())


class Read(NamedTuple):
    """One part of the character that a formula depends on."""

    what: str
    """`section`, `step`, `stage`, `derived`, `budget`, `option`, `gm`, `step_number`, `pool`,
    `figure`, or `other` for a link or another character."""
    id: str
    """Of the section, and so on; for `gm`, the question."""
    entry: str = ""
    """The one entry that is looked up; empty if any may be."""
    effective: bool = False


@dataclass(frozen=True, eq=False)
class Formula:
    address: Address
    """Where it stands in the rulebook: `entries.spell.spark.requires`."""
    node: Node
    parameters: tuple[tuple[str, Type], ...]
    """The locals that it is given, in the order in which they are passed."""
    reads: frozenset[Read]
    """Through the formulas and derived values that it uses, too."""
    source: str
    """As the author wrote it; empty if the compiler made it."""

    @property
    def place(self) -> Place:
        return self.node.place

    @cached_property
    def sections_in_doubt(self) -> tuple[str, ...]:
        """The sections whose unreadable parts could change its result.

        Asking for one pick by its id is not among them: an unknown pick is surely another one.
        """
        reads = [read for read in self.reads if read.what in ("section", "step", "stage")]
        if not reads:
            return ()
        homes = [node.args[1] for node in self.node.walk() if node.args and node.op == Op.OWNS]
        by_id = [home.name for home in homes if home.type.base == "list"]
        return tuple(sorted({read.id for read in reads if not (read.entry and read.id in by_id)}))
