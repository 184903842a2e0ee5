"""The typed tree of a formula: every name resolved, every node typed and located.

| op | meaning | parts |
|---|---|---|
| `value` | a number, truth value or text | `value` |
| `blank` | the blank of its type, for an input that is left out | |
| `entry` | a printed entry | `name` is its id, `type.kinds[0]` its kind |
| `entries` | all printed entries of `type.item.kinds` | `name` is the kind or family |
| `local` | an input, `let`, `for`, `this`... | `name` |
| `field` | a field or choice (also `name`, `granted`, `quantity`, `owner`) | thing; `name` |
| `stated` | whether a field or choice was given | thing; `name` |
| `given` | whether a value is not blank | value |
| `section` | its ratings, picks or number | `name`; `value` is `now`, `step` or `stage` |
| `owns` | whether a section of picks holds an entry | entry, section |
| `rated` | an entry's rating | entry, section |
| `rating` | the same where the kind decides the section | entry, each section that may rate it |
| `specialty` | one specialty of a rated entry, to look up with `rated` | entry, answer |
| `effective` | with bonuses | a `rated`, `rating` or `derived` |
| `derived`, `option` | | `name` |
| `budget` | | `name`; `value` is `left`, `spent` or `allowed` |
| `call`, `roll` | a named formula, another roll | every input in order; `name` |
| `table` | a cell | key; `name`; `value` is the column |
| `index` | an item of a map, or of a list from 1 | container, key |
| `keys`, `values` | a map as a list | map |
| `list`, `range` | | items; first, last |
| `for` | a built list | source, condition, item; `name` |
| `let` | a named step | value, body; `name` |
| `text` | values shown one after another | parts |
| `if`, `and`, `or`, `not` | `and` and `or` take two or more | |
| `==` `!=` `<` `<=` `>` `>=` `in` | `in` takes a list or a map | left, right |
| `+` `-` `*` `/` `mod` `^` `neg` `join` | `join` is `+` of lists | |
| `floor` `ceil` `trunc` `round_half_up` `round_half_down` `round_half_even` `abs` | | number |
| `sum` `count` `any` `all` `min` `max` `sort` `reverse` `distinct` | | one list |
| `at_least` | | number, list |
| `gm` | | `value` is the question |
| `dice` | the sum of dice | count, sides |
| `total` | | count, item |
| `highest`, `lowest` | | keep, count, item |
| `repeat` | | start, while, next, result; `value` names the state |
| `state` | a `repeat`'s start or next | a value for each name; the start's `value` is their types |
| `error` | a mistake that has been reported; never in a finished model | |
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..diagnostics import Place
from ..runtime.values.address import Address
from ..runtime.values.types import Type


class Node(NamedTuple):
    op: str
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
            pending.extend(reversed(node.args))

    @property
    def rolls_dice(self) -> bool:
        return any(node.op in ("dice", "roll") for node in self.walk())


class Read(NamedTuple):
    """One part of the character that a formula depends on."""

    what: str
    """`section`, `step`, `stage`, `derived`, `budget`, `option` or `gm`."""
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
