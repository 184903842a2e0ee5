"""What can be told of a typed formula without running it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..runtime.values.address import Address
from ..runtime.values.rules import Function
from .ops import LOOK_UPS, address_of
from .symbols import Symbols
from .tree import Formula, Node, Read

MOST_WORK = 10**7
MOST_FACTORS = 200
DEEPEST_CALL = 40
DEEPEST_NESTING = 250
"""Through every formula that one uses. Whatever follows a formula must fit this on its stack."""
_USUAL_LIST = 30
_USUAL_RANGE = 1_000
_CALLS = ("call", "roll", "derived")


def called(node: Node) -> Address:
    """The address of the formula, roll or derived value that a node uses, if any."""
    return address_of(node) if node.op in _CALLS else Address()


def reads_of(root: Node, checked: Mapping[str, Formula]) -> frozenset[Read]:
    found: set[Read] = set()

    def visit(node: Node, effective: bool = False) -> None:
        op, rest = node.op, node.args
        if op in LOOK_UPS:
            key, *sections = node.args
            rest = (key,)
            named = key.args[0] if key.op == "specialty" else key
            for section in sections:
                what = "section" if section.value == "now" else section.value
                found.add(
                    Read(what, section.name, named.name if named.op == "entry" else "", effective)
                )
        elif op == "section":
            found.add(Read("section" if node.value == "now" else node.value, node.name))
        elif op in ("derived", "budget", "option"):
            found.add(Read(op, node.name, "", effective))
        elif op == "gm":
            found.add(Read(op, node.value))
        if op in _CALLS:
            found.update(checked[called(node)].reads)
        for arg in rest:
            visit(arg, op == "effective")

    visit(root)
    return frozenset(found)


def reads_character(formula: Formula) -> bool:
    return any(read.what != "derived" or read.effective for read in formula.reads)


def sections_in_doubt(formula: Formula) -> tuple[str, ...]:
    """The sections whose unreadable parts could change its result.

    Asking for one pick by its id is not among them: an unknown pick is surely another one.
    """
    by_id = {
        n.args[1].name
        for n in formula.node.walk()
        if n.op == "owns" and n.args[1].type.base == "list"
    }
    return tuple(
        sorted(
            {
                read.id
                for read in formula.reads
                if read.what in ("section", "step", "stage")
                and not (read.entry and read.id in by_id)
            }
        )
    )


def uses(node: Node, *names: str) -> bool:
    return any(part.op == "local" and part.name in names for part in node.walk())


def fields_read(formula: Formula, named: Mapping[str, Function[Formula]]) -> frozenset[str]:
    """Also through the formulas that it calls, which `named` has by id."""
    fields, seen, pending = set(), set(), [formula]
    while pending:
        for node in pending.pop().node.walk():
            if node.op in ("field", "stated"):
                fields.add(node.name)
            elif node.op == "call" and node.name not in seen:
                seen.add(node.name)
                pending.append(named[node.name].body)
    return frozenset(fields)


class Weight(NamedTuple):
    work: int = 1
    """An estimate of the operations."""
    factors: int = 1
    """How many inputs' worth of digits, or of items, the result may have."""
    calls: int = 0
    """The longest chain of formulas that it sets off."""
    depth: int = 1
    """Of its tree, with the trees of those formulas in place."""


def weigh(
    node: Node, symbols: Symbols, known: Mapping[str, Weight], locals: Mapping[str, int] = {}
) -> Weight:
    """Bounds that keep a short formula from running for ever or filling the memory."""
    op = node.op
    if not node.args and op not in _CALLS:
        return Weight(factors=locals.get(node.name, 1) if op == "local" else 1)
    first = [weigh(arg, symbols, known, locals) for arg in node.args[:1]]
    inner = {**locals, node.name: first[0].factors} if op in ("let", "for") else locals
    parts = first + [weigh(arg, symbols, known, inner) for arg in node.args[1:]]
    work = 1 + sum(part.work for part in parts)
    factors = max((part.factors for part in parts), default=1)
    calls = max((part.calls for part in parts), default=0)
    depth = 1 + max((part.depth for part in parts), default=0)
    if op in _CALLS:
        body = known.get(called(node), Weight())
        calls, depth = max(calls, body.calls + 1), max(depth, body.depth + 1)
        return Weight(work + body.work, factors * body.factors, calls, depth)
    if op == "for":
        work = parts[0].work + _length(node.args[0], symbols) * (work - parts[0].work)
    elif op in ("*", "/", "join") or (
        op in ("+", "-") and all(a.type.base == "number" for a in node.args)
    ):
        factors = sum(part.factors for part in parts)
    elif op == "^":
        exponent = node.args[1]
        factors = (
            factors * exponent.value if exponent.op == "value" and 0 < exponent.value <= 3 else 25
        )
    elif node.type.base == "bool":
        factors = 1 if factors <= MOST_FACTORS else factors
    return Weight(work, factors, calls, depth)


def _length(items: Node, symbols: Symbols) -> int:
    if items.op == "list":
        return len(items.args)
    if items.op == "for":
        return _length(items.args[0], symbols)
    if items.op == "range":
        first, last = items.args
        fixed = first.op == last.op == "value"
        return max(last.value - first.value + 1, 0) if fixed else _USUAL_RANGE
    if items.op == "entries" or (items.op == "keys" and items.args[0].op == "section"):
        assert items.type.item is not None
        return len(symbols.entries(items.type.item.kinds).by_id)
    return _USUAL_LIST


def direction(node: Node, checked: Mapping[str, Formula], depth: int = 6) -> int | None:
    """As a character gains things, a value moves only up (1), only down (-1) or never (0)."""
    op = node.op
    if op == "section":
        return 1
    if op in ("budget", "effective") or (op in _CALLS and not depth):
        return None
    moves = [direction(arg, checked, depth) for arg in node.args]
    if op in _CALLS:
        body = checked[called(node)]
        if any(move != 0 for move in moves):
            return None
        return direction(body.node, checked, depth - 1) if body.reads else 0
    if all(move == 0 for move in moves):
        return 0
    if op == "==" and any(arg.op == "section" and arg.type.kinds for arg in node.args):
        return _together(moves)  # A single pick is filled once.
    flips = {
        "not": (0,),
        "neg": (0,),
        "-": (1,),
        "<": (0,),
        "<=": (0,),
        ">": (1,),
        ">=": (1,),
        "at_least": (0,),
    }
    if op in flips:
        return _together(
            [move and -move if at in flips[op] else move for at, move in enumerate(moves)]
        )
    rising = (
        "and",
        "or",
        "owns",
        "rated",
        "rating",
        "+",
        "list",
        "for",
        "keys",
        "any",
        "count",
        "floor",
        "ceil",
    )
    if op == "max" and node.args[0].op == "list":  # a built list is 0 while empty, then may be less
        return _together(moves)
    if op in rising or (
        op == "all"
        and node.args[0].op == "for"
        and direction(node.args[0].args[0], checked, depth) == 0
    ):
        return _together(moves)
    return None


def _together(moves: list[int | None]) -> int | None:
    kinds = set(moves) - {0}
    return kinds.pop() if len(kinds) == 1 else None if kinds else 0
