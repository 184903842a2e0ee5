"""The comparisons `used <= allowed` that a condition demands, found in its tree."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .facts import reads_of, uses
from .inlining import DEEPEST, INLINED, TooIntricate, inlined, small
from .operations import Op
from .tree import Formula, Node
from .types import BOOL, INT, item_of

_MOST = 12


class Cap(NamedTuple):
    used: Node
    allowed: Node
    each: Node | None = None
    """A `FOR` that gives the items for which it is demanded."""
    when: Node | None = None


def caps(condition: Formula, checked: Mapping[str, Formula]) -> list[Cap]:
    """A threshold such as `level >= 1` is no cap: its smaller side is the same for everyone."""
    given = tuple(name for name, _ in condition.parameters)
    try:
        found = _caps(condition.node, given, checked, 0)
    except TooIntricate:
        return []
    return found if len(found) <= _MOST else []


def _caps(
    node: Node, varying: tuple[str, ...], checked: Mapping[str, Formula], depth: int
) -> list[Cap]:
    def inner(part: Node, *more: str) -> list[Cap]:
        return _caps(part, (*varying, *more), checked, depth + 1)

    def varies(part: Node) -> bool:
        return uses(part, *varying) or any(it.what != "derived" for it in reads_of(part, checked))

    if depth > DEEPEST:
        raise TooIntricate
    op, args = small(node).op, node.args
    if op in INLINED:
        body = inlined(node, checked)
        return [] if any(part.op == Op.RECUR for part in body.walk()) else inner(body)
    if op == Op.AND:
        return [cap for part in args for cap in inner(part)]
    if op == Op.OR:
        capped = [(part, found) for part in args if (found := inner(part))]
        if len(capped) != 1:
            return []
        [(only, found)] = capped
        ways_out = [Node(Op.NOT, BOOL, node.place, (it,)) for it in args if it is not only]
        return [_only_when(cap, ways_out) for cap in found]
    if op == Op.ALL and args[0].op == Op.FOR:
        loop = args[0]
        source, where, test = loop.args
        item = Node(Op.LOCAL, item_of(source.type), node.place, name=loop.name)
        each = loop._replace(type=source.type, args=(source, where, item))
        found = inner(test, loop.name) if varies(source) else inner(test)
        return [cap._replace(each=each) for cap in found if cap.each is None]
    if op not in (Op.LE, Op.LT, Op.GE, Op.GT):
        return []
    used, allowed = args if op in (Op.LE, Op.LT) else reversed(args)
    if op in (Op.LT, Op.GT):
        if used.type != INT or allowed.type != INT:
            return []
        one = Node(Op.VALUE, INT, node.place, value=1)
        allowed = Node(Op.SUB, INT, node.place, (allowed, one))
    numbers = {used.type.base, allowed.type.base} <= {"int", "number"}
    return [Cap(used, allowed)] if numbers and varies(used) else []


def _only_when(cap: Cap, tests: list[Node]) -> Cap:
    if cap.each and any(uses(test, cap.each.name) for test in tests):
        raise TooIntricate  # the name would be captured
    first, *rest = (*tests, cap.when) if cap.when else tests
    return cap._replace(when=Node(Op.AND, BOOL, first.place, (first, *rest)) if rest else first)
