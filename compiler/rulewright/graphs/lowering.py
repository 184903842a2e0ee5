"""Lowering: partial evaluation of a typed formula to terms over a character's atoms.

All that the book fixes is worked out, and loops are unrolled. The result is exact, except that an
op with no method here gives an unknown value of its type, which is always sound.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import inf
from typing import Any, Protocol

from ..diagnostics import Place
from ..formula.nodes import is_local, is_true
from ..formula.operations import Builtin, Op, Operation
from ..formula.tree import Formula, Node
from ..formula.types import item_of
from ..runtime.values.functions import LARGEST_BITS
from . import terms as t
from .index import RuleIndex
from .terms import Expr, Term
from .values import (
    BLANK,
    OPAQUE,
    Bag,
    Cases,
    Cell,
    Item,
    Member,
    Symbolic,
    as_list,
    blank,
    each_case,
    is_scalar,
    members,
    one_of,
    same,
    unknown,
)

Locals = Mapping[str, Symbolic]
_LONGEST_OPEN_RANGE = 60
_LONGEST_RANGE = 10_000
_LONGEST_SORT = 5
_HALF = Fraction(1, 2)
_SHARED = frozenset(
    (
        Builtin.SUM,
        Builtin.COUNT,
        Op.ANY,
        Op.ALL,
        Builtin.MIN,
        Builtin.MAX,
        Op.FOR,
        Op.LIST,
        Op.ENTRIES,
    )
)
"""Many entries repeat such a formula, and working it out may take a pass over a section."""
_FRAMES = 6_000


class CharacterView(Protocol):
    def section(self, id: str, span: str) -> Symbolic: ...
    def owns(self, item: Item, section: str, span: str) -> Expr: ...
    def rating(self, item: Item, section: str, span: str) -> Expr: ...
    def bonus(self, to: str, item: Item | None) -> Expr: ...
    def option(self, id: str) -> Expr: ...
    def budget(self, id: str, figure: str) -> Expr: ...


class Lowering:
    def __init__(self, index: RuleIndex, view: CharacterView) -> None:
        # Terms are read by recursion, and the deepest formula allowed outgrows Python's default.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _FRAMES))
        self.index, self.view = index, view
        self.look_ups: dict[tuple[str, Term], Place] = {}
        """Each table that is read by a number that depends on the character."""
        self.totals: dict[Expr, tuple[Expr, Expr]] = {}
        """For a count of copies that is not known: a figure of each copy, and its known total."""
        self._results: dict[Hashable, Symbolic] = {}
        self._shapes: dict[int, tuple[Node, int, tuple[Node, ...]]] = {}
        self._joins: dict[Hashable, tuple[Bag, dict[str | None, list[Member]]]] = {}
        self._shape_numbers: dict[Hashable, int] = {}

    def run(self, formula: Formula, *arguments: Symbolic) -> Symbolic:
        if formula.node.op == Op.VALUE:
            return formula.node.value
        names = {name: x for (name, _), x in zip(formula.parameters, arguments, strict=False)}
        return self.value(formula.node, names)

    def value(self, node: Node, names: Locals) -> Symbolic:
        op = node.op
        if op == Op.LOCAL:
            return names[node.name]
        if op == Op.VALUE:
            return node.value
        if op in _SHARED:
            _, shape, inputs = self._shape(node)
            return self._once(shape, [self.value(x, names) for x in inputs], node, names)
        return self._work_out(node, names)

    def _work_out(self, node: Node, names: Locals) -> Symbolic:
        if lazy := _LAZY.get(node.op):
            return lazy(self, node, names)
        if strict := _STRICT.get(node.op):
            return strict(self, node, *[self.value(arg, names) for arg in node.args])
        return unknown(node.type)

    def _once(self, what: Hashable, inputs: list[Symbolic], node: Node, names: Locals) -> Symbolic:
        if any(x is OPAQUE or (type(x) is Item and x.is_vague) for x in inputs):
            return self._work_out(node, names)
        try:
            found = self._results.get(key := (what, *inputs))
        except TypeError:  # a map is no key
            return self._work_out(node, names)
        if found is None:
            found = self._results[key] = self._work_out(node, names)
        return found

    def _shape(self, root: Node) -> tuple[Node, int, tuple[Node, ...]]:
        """A number that is the same wherever a formula is repeated, and its inputs."""
        if id(root) not in self._shapes:
            inputs: list[Node] = []

            def visit(node: Node, bound: frozenset[str]) -> Hashable:
                inner = node.args[0] if node.op == Op.FIELD else node
                if inner.op == Op.LOCAL and inner.name not in bound:
                    inputs.append(node)
                    return node.type
                inside = bound | {node.name} if node.op in (Op.FOR, Op.LET) else bound
                parts = (visit(x, inside if at else bound) for at, x in enumerate(node.args))
                return node.op, node.name, node.value, node.type, *parts

            numbers = self._shape_numbers
            number = numbers.setdefault(visit(root, frozenset()), len(numbers))
            self._shapes[id(root)] = root, number, tuple(inputs)
        return self._shapes[id(root)]

    def _call(self, node: Node, *arguments: Symbolic) -> Symbolic:
        function = self.index.functions[node.op][node.name]
        names = {field.id: x for field, x in zip(function.inputs, arguments, strict=True)}
        body = function.body.node
        if body.op in (Op.LOCAL, Op.VALUE):
            return self.value(body, names)
        return self._once(function.body, list(arguments), body, names)

    def _let(self, node: Node, names: Locals) -> Symbolic:
        return self.value(node.args[1], {**names, node.name: self.value(node.args[0], names)})

    def _if(self, node: Node, names: Locals) -> Symbolic:
        test = self.value(node.args[0], names)
        if not isinstance(test, Term):
            return self.value(node.args[1 if test else 2], names)
        yes, no = (self.value(branch, names) for branch in node.args[1:])
        if is_scalar(node.type):
            return t.choose(test, yes, no)
        return one_of([(test, yes), (t.negation(test), no)], node.type)

    def _for(self, node: Node, names: Locals, wanted: Node | None = None) -> Symbolic:
        """Members for which `wanted` is false may be left out."""
        source, condition, body = node.args
        items, inner, found = self.value(source, names), dict(names), []
        test = wanted if wanted and is_true(condition) else condition
        for item, present, copies in self._narrowed(items, node, test, names):
            inner[node.name] = item
            if passes := self.value(condition, inner):
                present = passes if present == 1 else t.all_of([present, passes])
                found.append(Member(self.value(body, inner), present, copies))
        return as_list(found, ordered=type(items) in (tuple, dict))

    def _narrowed(self, items: Symbolic, loop: Node, test: Node, names: Locals) -> Iterable[Member]:
        """A hash join: for a test that opens with `x.field == entry`, those that may pass."""
        first = test.args[0] if test.op == Op.AND else test
        if type(items) is Bag and len(items.members) > _LONGEST_OPEN_RANGE and first.op == Op.EQ:
            key, other = first.args
            on_member = is_local(key.args[0] if key.op == Op.FIELD else key, loop.name)
            if on_member and not any(is_local(x, loop.name) for x in other.walk()):
                sought = self.value(other, names)
                if (id(items), key.op, key.name) not in self._joins:
                    groups: dict[str | None, list[Member]] = {}
                    for member in items.members:
                        x = self.value(key, {loop.name: member.item})
                        groups.setdefault(
                            x.id if type(x) is Item and not x.custom else None, []
                        ).append(member)
                    self._joins[id(items), key.op, key.name] = items, groups
                if type(sought) is Item:
                    groups = self._joins[id(items), key.op, key.name][1]
                    return [*groups.get(sought.id, ()), *groups.get(None, ())]
        return members(items, item_of(loop.args[0].type))

    def _any(self, node: Node, names: Locals) -> Symbolic:
        [items] = node.args
        listed = (
            self._for(items, names, items.args[2])
            if items.op == Op.FOR
            else self.value(items, names)
        )
        return t.any_of(t.all_of([m.item, m.occurs]) for m in self._members(node, listed) if m.item)

    def _look_up(self, node: Node, names: Locals) -> Symbolic:
        def of(item: Item) -> Expr:
            if node.op == Op.OWNS:
                return self.view.owns(item, node.args[1].name, node.args[1].value)
            homes = (s for s in node.args[1:] if item.kind in s.type.kinds)
            return next((self.view.rating(item, s.name, s.value) for s in homes), 0)

        key = self.value(node.args[0], names)
        if type(key) is str:  # an id that an open section does not print
            key = self.index.item(node.args[1].type.kinds[0], key)
        return each_case(key, node.type, of)

    def _effective(self, node: Node, names: Locals) -> Symbolic:
        [plain] = node.args
        if plain.op == Op.DERIVED:
            return t.plus(self.value(plain, names), self.view.bonus(plain.name, None))
        bonuses = each_case(
            self.value(plain.args[0], names),
            node.type,
            lambda item: t.total(self.view.bonus(section.name, item) for section in plain.args[1:]),
        )
        return t.plus(self.value(plain, names), bonuses)

    def _field(self, node: Node, thing: Symbolic) -> Symbolic:
        if type(thing) is Item:
            return self.index.field(thing, node.name, node.type)
        return each_case(thing, node.type, lambda item: self._field(node, item))

    def _given(self, node: Node, value: Symbolic) -> Symbolic:
        def given(x: Symbolic) -> Expr:
            if isinstance(x, Term):
                return t.negation(t.equal(x, 0))
            if type(x) in (Bag, dict):
                return t.any_of(member.occurs for member in members(x, node.args[0].type))
            return int(x is not BLANK and bool(x))

        return each_case(value, node.type, given)

    def _same(self, node: Node, a: Symbolic, b: Symbolic) -> Expr:
        by_id = any(
            x.op == Op.ENTRY for arg in node.args for x in (arg, *arg.args[: arg.op == Op.LIST])
        )
        return same(a, b, self.index.texts, by_id)

    def _equal(self, node: Node, a: Symbolic, b: Symbolic) -> Expr:
        if type(a) is Item and type(b) is Item and a.id != b.id and not a.custom:
            return 0
        return self._same(node, a, b)

    def _in(self, node: Node, item: Symbolic, container: Symbolic) -> Expr:
        if type(item) is Item and type(container) is tuple and not item.custom:
            container = tuple([x for x in container if type(x) is not Item or x.id == item.id])
            if not container or container[0] is item:
                return len(container[:1])
        found = members(container, node.args[0].type)
        return t.any_of(
            t.all_of([is_it, m.occurs]) for m in found if (is_it := self._same(node, item, m.item))
        )

    def _index(self, node: Node, container: Symbolic, key: Symbolic) -> Symbolic:
        nothing = blank(node.type)

        def within(inner: Symbolic) -> Symbolic:
            if type(inner) is dict:
                return each_case(
                    key, node.type, lambda k: inner[k.key].value if k.key in inner else nothing
                )
            if type(inner) is Bag:
                return unknown(node.type)
            return _steps(key, [(-inf, nothing), *enumerate((*inner, nothing), 1)], node)

        return each_case(container, node.type, within)

    def _table(self, node: Node, key: Symbolic) -> Symbolic:
        rows: list[tuple[Any, Symbolic]] = self._results.get((node.name, node.value)) or [
            (row.key, self.index.link(node.type, row.cells.get(node.value)))
            for row in self.index.tables[node.name].rows
        ]
        self._results[node.name, node.value] = rows
        if is_scalar(node.args[0].type):
            if isinstance(key, Term):
                self.look_ups.setdefault((node.name, key), node.place)
            starts = [(-inf if first is None else first, cell) for (first, _), cell in rows]
            return _steps(key, sorted(starts, key=lambda row: row[0]), node)
        cells = dict(rows)
        return each_case(
            key, node.type, lambda k: cells.get(k.id if type(k) is Item else k, blank(node.type))
        )

    def _range(self, node: Node, first: Expr, last: Expr) -> Symbolic:
        start, end = t.low(first), t.high(last)
        if isinstance(start, float):
            return OPAQUE
        fixed = not isinstance(first, Term) and not isinstance(last, Term)
        stop = int(min(end, start + (_LONGEST_RANGE if fixed else _LONGEST_OPEN_RANGE)))
        found = [
            Member(n, t.all_of([t.at_most(first, n), t.at_least(last, n)]))
            for n in range(int(start), stop + 1)
        ]
        rest = Member(t.between(stop + 1, inf), t.above(last, stop), t.between(0, inf, guess=0))
        return as_list([*found, rest])

    def _members(self, node: Node, items: Symbolic) -> Iterable[Member]:
        return members(items, item_of(node.args[-1].type))

    def summed(self, member: Member) -> Expr:
        if member.copies in self.totals:
            each, whole = self.totals[member.copies]
            weights, constant = t.linear(member.item)
            if not constant and list(weights) == [each] and isinstance(each, Term):
                return t.times(member.present, t.times(whole, weights[each]))
        return t.times(member.times, member.item)

    def _extreme(self, node: Node, items: Symbolic) -> Expr:
        sign = 1 if node.op == Builtin.MAX else -1
        found = [(m.occurs, t.times(m.item, sign)) for m in self._members(node, items)]
        filler: Any = min((t.low(x) for _, x in found), default=0)
        filler = next((x for occurs, x in found if occurs == 1 and filler == -inf), filler)
        if isinstance(filler, float):
            filler = t.between(-inf, min(t.high(x) for _, x in found), guess=-(10**6), grain=0)
        filler = min(filler, 0) if not isinstance(filler, Term) else filler
        best = t.greatest(filler, *(t.choose(occurs, x, filler) for occurs, x in found))
        if filler != 0:
            best = t.choose(t.any_of(occurs for occurs, _ in found), best)
        return t.times(best, sign)

    def _sort(self, node: Node, items: Symbolic) -> Symbolic:
        if type(items) is not tuple or (
            len(items) > _LONGEST_SORT and any(isinstance(x, Term) for x in items)
        ):
            return Bag(tuple(self._members(node, items)))
        if len(items) > _LONGEST_SORT:
            return tuple(sorted(items))
        row = list(items)
        for end in range(1, len(row)):
            for at in range(end, 0, -1):
                row[at - 1 : at + 1] = (
                    t.smallest(*row[at - 1 : at + 1]),
                    t.greatest(*row[at - 1 : at + 1]),
                )
        return tuple(row)

    def _distinct(self, node: Node, items: Symbolic) -> Symbolic:
        groups: dict[Hashable, list[Member]] = {}
        doubtful = []
        for member in self._members(node, items):
            for guard, x in (
                member.item.options if type(member.item) is Cases else [(1, member.item)]
            ):
                each = Member(x, t.all_of([guard, member.present]), member.copies)
                if type(x) is Item and not x.custom:
                    groups.setdefault(x.key, []).append(each)
                elif type(x) in (str, int, bool, Fraction):
                    groups.setdefault(x, []).append(each)
                else:
                    doubtful.append(Member(x, 1, t.between(0, each.times, guess=each.times)))
        found = [
            Member(group[0].item, t.any_of(m.occurs for m in group)) for group in groups.values()
        ]
        return as_list([*found, *doubtful], ordered=type(items) is tuple)

    def _join(self, node: Node, *lists: Symbolic) -> Symbolic:
        found = (member for each in lists for member in members(each, item_of(node.type)))
        return as_list(found, ordered=all(type(each) is tuple for each in lists))

    def _cells(self, node: Node, map: Symbolic) -> Symbolic:
        def listed(cells: dict[str, Cell]) -> Symbolic:
            return as_list(
                Member(c.key if node.op == Op.KEYS else c.value, *c[2:]) for c in cells.values()
            )

        return each_case(map, node.type, listed)


def _steps(key: Expr, rows: Sequence[tuple[Any, Symbolic]], node: Node) -> Symbolic:
    """Each row holds from its number up to the next row's. The first also holds below."""
    if not isinstance(key, Term):
        return next((cell for start, cell in reversed(rows) if start <= key), rows[0][1])
    reached = [1, *(t.at_least(key, start) for start, _ in rows[1:]), 0]
    cells = [cell for _, cell in rows]
    if (
        is_scalar(node.type)
        and node.type.base != "bool"
        and not any(isinstance(x, Term) for x in cells)
    ):
        return t.weighted(
            zip(reached, (b - a for a, b in zip([0, *cells], cells, strict=False)), strict=False)
        )
    guards = (t.all_of([a, t.negation(b)]) for a, b in zip(reached, reached[1:], strict=False))
    return one_of(zip(guards, cells, strict=True), node.type)


def _divide(a: Expr, b: Expr) -> Expr:
    if not isinstance(b, Term):
        return t.times(a, 1 / Fraction(b)) if b else t.between(-inf, inf, grain=0)
    if b.grain == 1 and b.high - b.low <= _LONGEST_OPEN_RANGE:
        divisors = (n for n in range(int(b.low), int(b.high) + 1) if n)
        return t.total(t.choose(t.equal(b, n), _divide(a, n)) for n in divisors)
    return t.between(0 if min(t.low(a), b.low) >= 0 else -inf, inf, grain=0)


def _ceil(x: Expr) -> Expr:
    return t.minus(0, t.round_down(t.minus(0, x)))


def _power(node: Node, base: Expr, exponent: Expr) -> Symbolic:
    if isinstance(exponent, Term) or t.size(exponent) > (
        4 if isinstance(base, Term) else LARGEST_BITS
    ):
        return unknown(node.type, 0 if t.low(base) >= 0 else -inf)
    one: Expr = 1
    power = reduce(t.times, [base] * abs(int(exponent)), one)
    return power if exponent >= 0 else _divide(1, power)


def _half_even(x: Expr) -> Expr:
    if not isinstance(x, Term):
        return round(x)
    return t.between(_ceil(t.minus(x, _HALF)), up := t.round_down(t.plus(x, _HALF)), guess=up)


_ARITHMETIC: dict[Operation, Callable[..., Expr]] = {
    Op.NOT: t.negation,
    Op.ADD: t.plus,
    Op.SUB: t.minus,
    Op.MUL: t.times,
    Op.DIV: _divide,
    Op.GE: t.at_least,
    Op.LE: t.at_most,
    Op.GT: t.above,
    Op.LT: lambda a, b: t.negation(t.at_least(a, b)),
    Op.NEG: lambda x: t.minus(0, x),
    Op.MOD: lambda a, b: t.minus(a, t.times(b, t.round_down(_divide(a, b)))),
    Builtin.ABS: lambda x: t.greatest(x, t.minus(0, x), 0),
    Builtin.FLOOR: t.round_down,
    Builtin.CEIL: _ceil,
    Builtin.TRUNC: lambda x: t.choose(t.at_least(x, 0), t.round_down(x), _ceil(x)),
    Builtin.ROUND_HALF_UP: lambda x: t.round_down(t.plus(x, _HALF)),
    Builtin.ROUND_HALF_DOWN: lambda x: _ceil(t.minus(x, _HALF)),
    Builtin.ROUND_HALF_EVEN: _half_even,
}


def _plainly(function: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda _lowering, _node, *numbers: function(*numbers)


_LAZY: dict[Operation, Callable[[Lowering, Node, Locals], Symbolic]] = {
    Op.LET: Lowering._let,
    Op.IF: Lowering._if,
    Op.FOR: Lowering._for,
    Op.ANY: Lowering._any,
    Op.EFFECTIVE: Lowering._effective,
    **dict.fromkeys((Op.OWNS, Op.RATED, Op.RATING), Lowering._look_up),
    Op.AND: lambda s, node, names: t.all_of(s.value(arg, names) for arg in node.args),
    Op.OR: lambda s, node, names: t.any_of(s.value(arg, names) for arg in node.args),
}
_STRICT: dict[Operation, Callable[..., Symbolic]] = {
    **{op: _plainly(function) for op, function in _ARITHMETIC.items()},
    **dict.fromkeys((Op.CALL, Op.DERIVED), Lowering._call),
    **dict.fromkeys((Builtin.MIN, Builtin.MAX), Lowering._extreme),
    **dict.fromkeys((Op.KEYS, Op.VALUES), Lowering._cells),
    Op.FIELD: Lowering._field,
    Op.GIVEN: Lowering._given,
    Op.EQ: Lowering._equal,
    Op.IN: Lowering._in,
    Op.INDEX: Lowering._index,
    Op.TABLE: Lowering._table,
    Op.RANGE: Lowering._range,
    Builtin.SORT: Lowering._sort,
    Builtin.DISTINCT: Lowering._distinct,
    Op.JOIN: Lowering._join,
    Op.NE: lambda s, node, a, b: t.negation(s._equal(node, a, b)),
    Op.POW: lambda s, node, a, b: _power(node, a, b),
    Op.GM: lambda s, node: 1,
    Op.BLANK: lambda s, node: blank(node.type),
    Op.LIST: lambda s, node, *items: items,
    Op.ENTRY: lambda s, node: s.index.item(node.type.kinds[0], node.name),
    Op.ENTRIES: lambda s, node: tuple(s.index.items(item_of(node.type).kinds)),
    Op.SECTION: lambda s, node: s.view.section(node.name, node.value),
    Op.OPTION: lambda s, node: s.view.option(node.name),
    Op.BUDGET: lambda s, node: s.view.budget(node.name, node.value),
    Builtin.REVERSE: lambda s, node, x: each_case(
        x, node.type, lambda y: y[::-1] if type(y) is tuple else y
    ),
    Op.STATED: lambda s, node, x: each_case(
        x, node.type, lambda y: s.index.is_stated(y, node.name)
    ),
    Op.SPECIALTY: lambda s, node, x, answer: each_case(
        x, node.type, lambda y: each_case(answer, node.type, lambda z: s.index.specialty(y, z))
    ),
    Builtin.SUM: lambda s, node, x: t.total(map(s.summed, s._members(node, x))),
    Builtin.COUNT: lambda s, node, x: t.total(m.times for m in s._members(node, x)),
    Op.ALL: lambda s, node, x: t.all_of(t.implies(m.occurs, m.item) for m in s._members(node, x)),
    Builtin.AT_LEAST: lambda s, node, n, x: t.at_least(
        t.total(map(s.summed, s._members(node, x))), n
    ),
}
