"""What a clause speaks of first, which decides how it opens as a relative clause."""

from __future__ import annotations

from ..nodes import COMPARISONS, is_derived, is_local
from ..operations import Builtin, Op
from ..tree import Node

_OPEN_WITH_THE_FIRST = frozenset(
    (Op.NOT, Op.GIVEN, Op.FIELD, Op.STATED, Op.RATED, Op.RATING, Op.EFFECTIVE, Builtin.SAME)
).union(COMPARISONS)


def is_held(node: Node) -> bool:
    """Whether it is a section of the character as it stands."""
    return node.op == Op.SECTION and node.value not in ("step", "stage")


def is_kind_value(node: Node) -> bool:
    return is_derived(node) and bool(node.args)


def is_field_of(node: Node, local: str) -> bool:
    return node.op == Op.FIELD and (
        is_local(node.args[0], local) or is_field_of(node.args[0], local)
    )


def is_written(part: Node) -> bool:
    """Whether a part of a text is the text's own, and no live value."""
    return part.op == Op.VALUE and part.type.base == "text" and not part.type.words


def opened_by(node: Node, local: str, mark: str) -> Node | None:
    """With `mark` as the value of the local, if the clause opens with it or what is its."""
    op, args = node.op, [*node.args]
    if is_local(node, local):
        return node._replace(value=mark)
    if op == Builtin.AMONG or (op in (Op.OWNS, Op.IN) and not is_held(args[1])):
        first = int(args[1].op == Op.FIELD and not is_local(args[0], local))
    elif op in _OPEN_WITH_THE_FIRST or is_kind_value(node):
        first = 0
    else:
        return None
    inner = opened_by(args[first], local, mark)
    return inner and node._replace(args=(*args[:first], inner, *args[first + 1 :]))
