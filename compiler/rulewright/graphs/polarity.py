"""Which parts of a character move a formula, and which way."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..formula.ops import LOOK_UPS, ROUNDINGS
from ..formula.tree import Node
from .bounds import Bounds, Locals
from .catalogue import Key
from .intervals import FALSE, Bound, Known, Thing, as_bag, as_span

_MOST_STEPS = 2_000
_MOST_PICKS = 8
_RISING = {
    *("+", "and", "or", "sum", "count", "any", "all", "min", "max", "list", "join", "values"),
    *ROUNDINGS,
    *("sort", "reverse", "distinct", "given", "at_least", "effective"),
}
_SIGNS = {
    "-": (1, -1),
    "neg": (-1,),
    "not": (-1,),
    ">=": (1, -1),
    ">": (1, -1),
    "<=": (-1, 1),
    "<": (-1, 1),
    "if": (0, 1, 1),
    "in": (0, 1),
    "range": (-1, 1),
}


class Lever(NamedTuple):
    what: str
    """`section`, `option`, `budget` or `bonus`; `lost` if the formula is too long to follow."""
    id: str
    key: Key | None
    sign: int
    """1 if more of it raises the value, -1 if it lowers it, and 0 if it may do either."""


def levers(bounds: Bounds, node: Node, names: Locals, sign: int = 1) -> list[Lever]:
    """All that the formula reads. The signs are a guide for searching, and prove nothing."""
    found: dict[Lever, None] = {}
    seen: set[Hashable] = set()
    pending = [(node, names, sign)]
    for _ in range(_MOST_STEPS):
        if not pending:
            return list(found)
        node, names, sign = pending.pop()
        key = bounds.key_of(node, names) if node.op in LOOK_UPS else None
        if key:
            found[Lever("section", key.section, key, sign)] = None
            pending.append((node.args[0], names, 0))
            continue
        found.update(dict.fromkeys(_read_by(bounds, node, sign)))
        if node.op in ("call", "derived", "let"):
            body, inner = bounds.unfold(node, names)
            if (visit := (id(body), sign, *inner.values())) not in seen:
                seen.add(visit)
                pending.append((body, inner, sign))
            pending += [(part, names, 0) for part in node.args if part is not body]
        elif node.op == "for":
            found.update(dict.fromkeys(_weightiest(bounds, node, names, sign)))
            inner = {**names, node.name: None}
            pending += [(part, inner, sign) for part in node.args[1:]]
            pending.append((node.args[0], names, sign))
        else:
            signs = _signs(bounds, node, names)
            pending += [(part, names, sign * by) for part, by in zip(node.args, signs, strict=True)]
    return [*found, Lever("lost", "", None, 0)]


def _weightiest(bounds: Bounds, node: Node, names: Locals, sign: int) -> Iterator[Lever]:
    """The picks that count for most in a list built from a section."""
    source, condition, item = node.args
    if source.op != "section" or source.type.base != "list" or sign <= 0:
        return
    weighed: list[tuple[Bound, Known]] = []
    for group in bounds.alike(node, as_bag(bounds.evaluate(source, names))) or ():
        inner = {**names, node.name: group[0].item}
        weight = as_span(bounds.evaluate(item, inner))
        if weight.high > 0 and bounds.evaluate(condition, inner) != FALSE:
            weighed += [(weight.low, member.item) for member in group[:_MOST_PICKS]]
    for _, thing in sorted(weighed, key=lambda it: -it[0])[:_MOST_PICKS]:
        if isinstance(thing, Thing):
            yield Lever("section", source.name, Key(source.name, thing.kind, thing.id), sign)


def _read_by(bounds: Bounds, node: Node, sign: int) -> Iterator[Lever]:
    if node.op in ("section", "option", "budget"):
        yield Lever(node.op, node.name, None, sign)
    elif node.op == "rating":
        for section in bounds.catalogue.rules.sections:
            if section.form == "ratings" and set(section.type.kinds) & set(node.args[0].type.kinds):
                yield Lever("section", section.id, None, sign)
    elif node.op == "effective":
        yield from (Lever("bonus", target, None, sign) for target in bounds.catalogue.boosters)


def _signs(bounds: Bounds, node: Node, names: Locals) -> tuple[int, ...]:
    if node.op in ("*", "/"):
        left, right = (as_span(bounds.evaluate(part, names)) for part in node.args)
        by_left, by_right = (1 if s.low >= 0 else -1 if s.high <= 0 else 0 for s in (left, right))
        return by_right, by_left if node.op == "*" else -by_left
    return _SIGNS.get(node.op) or (int(node.op in _RISING),) * len(node.args)
