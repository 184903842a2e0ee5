"""Finds the lists of like dice whose order cannot matter, so that odds can take them as multisets.

It is a taint analysis. A list is tainted if its order hangs on the order of the pool's dice. The
pool is marked only if every tainted list ends in an operation that ignores order; an operation that
is not known here does not. The cost for each pool is linear in the part of the roll that sees it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from ..formula.facts import called, uses
from ..formula.nodes import flatten
from ..formula.operations import Builtin, Op, Operation
from ..formula.tree import Formula, Node
from ..formula.types import is_entry
from ..runtime.values.address import Address

THROWN = "thrown dice"
"""The local that stands for the pool. No author can write this name."""

_FOLDS = (Builtin.SUM, Builtin.COUNT, Builtin.SORT, Op.ANY, Op.ALL, Op.GIVEN)
_MOST_VISITS = 50_000
_MOST_IMAGES = 50
_DEEPEST = 10

Bodies = Callable[[Address], Formula]


class Pool(NamedTuple):
    """The `value` of a marked `FOR`."""

    groups: tuple[Node, ...]
    """Each a `FOR` of like dice. Several are joined."""
    readings: tuple[Node, ...] | None
    """All that the roll can tell of `THROWN`, if that is known and worth knowing."""
    steps: tuple[Node, ...] = ()
    """The `LET`s that the readings use."""
    folds: bool = False
    """Whether throws that read alike still do after one more die, as sums and counts do."""


def with_pools(root: Node, bodies: Bodies) -> Node:
    """The same tree, with a `Pool` on each `FOR` that is one."""
    if not any(map(_is_like_dice, root.walk())):
        return root
    *_, last = (node for node in root.walk() if node._replace(args=()).rolls_dice)

    def visit(node: Node, around: Callable[[Node], Node] | None) -> Node:
        """`around` puts a list into the smallest part of the roll that gives no list."""
        if not node.rolls_dice:
            return node
        args = []
        for position, arg in enumerate(node.args):

            def put(part: Node, at: int = position) -> Node:
                whole = node._replace(args=(*node.args[:at], part, *node.args[at + 1 :]))
                return around(whole) if around and node.type.item else whole

            # Each turn of a loop throws its own pool, so none reaches out of its turn.
            args.append(visit(arg, None if node.op == Op.FOR and position else put))
        marked = node._replace(args=tuple(args))
        if around and _is_like_dice(node):
            return marked._replace(value=pool_of(node, (marked,), around))
        if around and node.op == Op.JOIN and all(map(_can_join, flatten(node, Op.JOIN))):
            groups = tuple(g for part in flatten(marked, Op.JOIN) for g in _groups(part))
            if (pool := pool_of(node, groups, around)) and pool.folds:
                return groups[0]._replace(type=node.type, value=pool)
        return marked

    def pool_of(
        node: Node, groups: tuple[Node, ...], around: Callable[[Node], Node]
    ) -> Pool | None:
        thrown = Node(Op.LOCAL, node.type, node.place, name=THROWN)
        region, taint = around(thrown), _Taint(thrown, bodies)
        try:
            taint.none(region, {THROWN: [thrown]})
        except _OrderMatters:
            return None
        if taint.folds is not None:
            return Pool(groups, tuple(taint.folds), folds=True)
        if any(part is last for part in node.walk()):  # no later dice multiply the throws
            return Pool(groups, None)
        found = list(_readings(region, {THROWN}, set(), bodies))
        steps = tuple(part for part in found if part.op == Op.LET)
        return Pool(groups, tuple(part for part in found if part.op != Op.LET), steps)

    return visit(root, None)


def _is_like_dice(node: Node) -> bool:
    if node.op != Op.FOR:
        return False
    source, condition, item = node.args
    # Two picks of one entry are equal, though their choices may differ.
    comparable = item.type.item is None and (item.op == Op.ROLL or not is_entry(item.type))
    counted_first = not condition.rolls_dice and not (source.op == Op.FOR and source.rolls_dice)
    return item.rolls_dice and comparable and counted_first and not uses(item, node.name)


def _groups(loop: Node) -> tuple[Node, ...]:
    return loop.value.groups if isinstance(loop.value, Pool) else (loop,)


def _can_join(node: Node) -> bool:
    """The dice of every group are counted before any fall."""
    return _is_like_dice(node) and not node.args[0].rolls_dice


class _OrderMatters(Exception):
    pass


class _Image(Enum):
    READ = "the folds so far tell all of it but its order"
    OPAQUE = "it cannot be worked out from the pool alone"


_Images = list[Node | _Image]
"""What a tainted list holds of the pool, as mappings and filterings of `THROWN`. Empty if the list
is not tainted."""


class _Taint:
    def __init__(self, thrown: Node, bodies: Bodies) -> None:
        self._thrown, self._bodies = thrown, bodies
        self._visits = 0
        self.folds: list[Node] | None = []

    def none(self, node: Node, bound: Mapping[str, _Images]) -> None:
        if self._images(node, bound):
            raise _OrderMatters

    def _fold(self, images: _Images, *ops: Operation) -> _Images:
        """Notes a use that ignores order. `ops` are applied one after another."""
        for image in images:
            if image is _Image.READ:
                continue
            if image is _Image.OPAQUE or self.folds is None or len(self.folds) > _MOST_IMAGES:
                self.folds = None
                continue
            for op in ops:
                image = Node(op, image.type, image.place, (image,))
            self.folds.append(image)
        return []

    def _images(self, node: Node, bound: Mapping[str, _Images]) -> _Images:
        """`bound` has the locals that get their values after the pool is thrown."""
        self._visits += 1
        if self._visits > _MOST_VISITS:
            raise _OrderMatters
        op, args = node.op, node.args
        if op == Op.LOCAL:
            return bound.get(node.name, [])
        if op == Op.LET:
            return self._images(args[1], {**bound, node.name: self._images(args[0], bound)})
        if op == Op.FOR:
            return self._mapped(node, bound)
        if op == Op.REPEAT:
            bound = {**bound, **{name: [] for name in node.value}}
        parts = [self._images(arg, bound) for arg in args]
        images = [image for part in parts for image in part]
        if not images:
            return []
        if op in (Op.JOIN, Op.IF, Builtin.REVERSE):
            return images if len(images) <= _MOST_IMAGES else [_Image.OPAQUE]
        if op in (Op.CALL, Op.ROLL):
            body = self._bodies(called(node))
            names = (name for name, _ in body.parameters)
            return self._images(body.node, dict(zip(names, parts, strict=True)))
        if op == Builtin.SORT and self._thrown in images:  # no two multisets sort alike
            self.folds = None
        if op in _FOLDS:
            return self._fold(images, op)
        if op == Builtin.AT_LEAST:
            return self._fold(images, Builtin.SUM)
        if op in (Builtin.MIN, Builtin.MAX):  # of no items, they give 0
            return self._fold(images, op) + self._fold(images, Op.GIVEN)
        if op == Builtin.DISTINCT or (op == Op.IN and not parts[0]):
            self._fold(images, Builtin.DISTINCT, Builtin.SORT)
            return [_Image.READ] if op == Builtin.DISTINCT else []
        raise _OrderMatters

    def _mapped(self, node: Node, bound: Mapping[str, _Images]) -> _Images:
        source, *body = node.args
        images = self._images(source, bound)
        for part in body:
            self.none(part, {**bound, node.name: []})
        later = bound.keys() - {node.name}
        waits = any(_free(part) & later for part in body)

        def mapped(image: Node) -> Node | _Image:
            loop = node._replace(args=(image, *body))
            return loop if not waits and _is_pure(loop, self._bodies) else _Image.OPAQUE

        return [mapped(image) if isinstance(image, Node) else image for image in images]


def _readings(node: Node, known: set[str], unknown: set[str], bodies: Bodies) -> Iterator[Node]:
    """The largest parts that use a `known` local and no `unknown` one, and the `LET`s for them."""

    def can_read(part: Node) -> bool:
        return _is_pure(part, bodies) and not _free(part) & unknown

    if not _free(node) & known:
        return
    if node.op == Op.LET:
        value, body = node.args
        if can_read(value):
            yield node
            known = known | {node.name} if _free(value) & known else known
        else:
            yield from _readings(value, known, unknown, bodies)
            unknown = unknown | {node.name}
        yield from _readings(body, known, unknown, bodies)
    elif node.op not in (Op.STATE, Op.REPEAT) and can_read(node):
        yield node
    else:
        for arg, own in _scopes(node):
            yield from _readings(arg, known - own, unknown | own, bodies)


def _scopes(node: Node) -> Iterator[tuple[Node, set[str]]]:
    """Each operand, with the locals that the node gives it."""
    own = set(node.value) if node.op == Op.REPEAT else set()
    own = {node.name} if node.op in (Op.FOR, Op.LET) else own
    return ((arg, own if position else set()) for position, arg in enumerate(node.args))


def _free(node: Node) -> set[str]:
    if node.op == Op.LOCAL:
        return {node.name}
    return {name for arg, own in _scopes(node) for name in _free(arg) - own}


def _is_pure(node: Node, bodies: Bodies) -> bool:
    """Whether it can be worked out early. A table cannot, as `check` records its look-ups."""
    seen, pending = set(), [node]
    while pending:
        for part in pending.pop().walk():
            if part.op == Op.TABLE:
                return False
            if (address := called(part)) and address not in seen:
                seen.add(address)
                pending.append(bodies(address).node)
    return not node.rolls_dice and _is_shallow(node, _DEEPEST)


def _is_shallow(node: Node, depth: int) -> bool:
    """A reading is written inside the pool's own code, and Python limits the nesting of that."""
    return depth > 0 and all(_is_shallow(arg, depth - 1) for arg in node.args)
