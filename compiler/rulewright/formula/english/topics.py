"""What a clause speaks of first, which decides how it opens as a relative clause."""

from __future__ import annotations

from ..nodes import COMPARISONS, FIXED, is_derived, is_local
from ..operations import Builtin, Op, Operation
from ..tree import Node

Path = tuple[int, ...]
"""From a node down to one below it, by the places of arguments."""

TIGHTNESS: dict[Operation, int] = {Op.ADD: 1, Op.SUB: 1, Op.MUL: 2, Op.DIV: 2}


def is_held(node: Node) -> bool:
    """Whether it is a section of the character as it stands."""
    return node.op == Op.SECTION and node.value not in ("step", "stage")


def is_kind_value(node: Node) -> bool:
    return is_derived(node) and bool(node.args)


def is_field_of(node: Node, local: str) -> bool:
    return node.op == Op.FIELD and is_local(node.args[0], local)


def are_fields_of(node: Node, local: str) -> bool:
    return node.op == Op.LIST and bool(node.args) and all(is_field_of(x, local) for x in node.args)


def is_mirrored(comparison: Node) -> bool:
    """Whether it reads better from the right, as `1 <= x` does."""
    left, right = comparison.args
    return left.op in FIXED and right.op not in FIXED


def compares_words(node: Node) -> bool:
    """Whether it compares the places of two words in the order of their own type."""
    if node.op not in COMPARISONS or any(side.op != Builtin.POSITION for side in node.args):
        return False
    order = max((side.args[0].type.words for side in node.args), key=len)
    lists = (tuple(word.value for word in side.args[1].args) for side in node.args)
    return bool(order) and all(words == order for words in lists)


def topic(test: Node, local: str, holds: bool = True) -> Path | None:
    """The way to the grammatical subject of a clause, where that is one of its terms."""
    if test.op == Op.NOT:
        return _below(0, topic(test.args[0], local, not holds))
    if compares_words(test):
        return (0, 0)
    if test.op in COMPARISONS:
        return (int(is_mirrored(test)),)
    if test.op == Builtin.AMONG or (test.op in (Op.OWNS, Op.IN) and not is_held(test.args[1])):
        item, among = test.args
        if holds and are_fields_of(among, local):
            return (1, 0)
        return (int(among.op == Op.FIELD and not is_local(item, local)),)
    if test.op in (Op.GIVEN, Op.FIELD, Builtin.SAME):
        return (0,)
    return () if test.op == Op.STATED else None


def mention(node: Node, local: str) -> Path | None:
    """The way to the local, if a term is that local or opens with something of its own."""
    if is_local(node, local):
        return ()
    in_map = node.op == Op.INDEX and node.args[0].type.base == "map"
    if in_map or is_kind_value(node) or node.op in (Op.FIELD, Op.STATED, Op.RATED, Op.RATING):
        place = int(in_map)
        if is_local(node.args[place], local):
            return (place,)
        return (place, 0) if is_field_of(node.args[place], local) else None
    if node.op not in (*TIGHTNESS, Op.EFFECTIVE, Op.KEYS, Op.VALUES):
        return None
    first = node.args[0]
    bracketed = TIGHTNESS.get(first.op, 3) < TIGHTNESS.get(node.op, 3)
    return None if bracketed or is_local(first, local) else _below(0, mention(first, local))


def at(node: Node, path: Path) -> Node:
    return at(node.args[path[0]], path[1:]) if path else node


def marked(node: Node, path: Path, mark: str) -> Node:
    """With `mark` as the value of the local that the path leads to."""
    if not path:
        return node._replace(value=mark)
    args = list(node.args)
    args[path[0]] = marked(args[path[0]], path[1:], mark)
    return node._replace(args=tuple(args))


def _below(place: int, path: Path | None) -> Path | None:
    return None if path is None else (place, *path)
