"""Lowering: partial evaluation of a typed formula to terms over a character's atoms.

All that the book fixes is worked out, and loops are unrolled. The result is exact, except that an
op with no method here gives an unknown value of its type, which is always sound.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from math import inf
from typing import Any, Protocol

from ..diagnostics import Place
from ..formula.facts import fields_read
from ..formula.nodes import is_local, is_true
from ..formula.operations import Builtin, Op, Operation
from ..formula.tree import Formula, Node
from ..formula.types import item_of
from ..runtime.values.functions import dice_count, dice_plus, dice_sides
from . import terms as t
from .arithmetic import ARITHMETIC, MOST_CASES, by_steps, extreme
from .index import RuleIndex
from .terms import Expr, Term
from .values import (
    BLANK,
    OPAQUE,
    Bag,
    Cell,
    Item,
    Member,
    Symbolic,
    as_list,
    blank,
    cases,
    each_case,
    is_scalar,
    members,
    narrowed_to,
    one_of,
    same,
    unknown,
)

Locals = Mapping[str, Symbolic]
_LONGEST_RANGE, _LONGEST_SORT, _SHORT_LIST = 10_000, 5, 5
_DEEPEST = 100
"""A part of a formula that lies deeper is unknown, which keeps within Python's stack."""
# An enum's members are slow to look up.
_LOCAL, _VALUE, _FIELD, _LIST = Op.LOCAL, Op.VALUE, Op.FIELD, Op.LIST
_SHARED: set[Operation] = {Builtin.SUM, Builtin.COUNT, Builtin.MIN, Builtin.MAX}
_SHARED |= {Op.ANY, Op.ALL, Op.FOR, Op.ENTRIES}
"""Many entries repeat such a formula, and working it out may take a pass over a section."""


class CharacterView(Protocol):
    def section(self, id: str, span: str) -> Symbolic: ...
    def owns(self, item: Item, section: str, span: str) -> Expr: ...
    def rating(self, item: Item, section: str, span: str) -> Expr: ...
    def effective(
        self, plain: Expr, to: str, item: Item | None, without: tuple[str, ...]
    ) -> Expr: ...
    def is_sole(self, item: Item) -> bool: ...
    def step(self) -> Expr: ...
    def option(self, id: str) -> Expr: ...
    def budget(self, id: str, figure: str) -> Expr: ...


class Lowering:
    def __init__(self, index: RuleIndex, view: CharacterView) -> None:
        self.index, self.view, self._depth = index, view, 0
        self.look_ups: dict[tuple[str, Term], Place] = {}
        """Each table that is read by a number that depends on the character."""
        self.totals: dict[Expr, tuple[Expr, Expr]] = {}
        """For a count of copies that is not known: a figure of each copy, and its known total."""
        calls = index.functions
        self.fields_read = cache(partial(fields_read, named={**calls["call"], **calls["derived"]}))
        self._results: dict[Hashable, Symbolic] = {}
        self._shapes: dict[int, tuple[Node, int, tuple[Node, ...]]] = {}
        self._joins: dict[Hashable, tuple[Bag, dict[str | None, list[Member]]]] = {}
        self._shape_numbers: dict[Hashable, int] = {}

    def run(self, formula: Formula, *arguments: Symbolic) -> Symbolic:
        if formula.node.op is _VALUE:
            return formula.node.value
        names = {name: x for (name, _), x in zip(formula.parameters, arguments, strict=False)}
        return self.value(formula.node, names)

    def value(self, node: Node, names: Locals) -> Symbolic:
        op = node.op
        if op is _LOCAL:
            return names[node.name]
        if op is _VALUE:
            return node.value
        if op is _FIELD and node.args[0].op is _LOCAL:
            return self._field(node, names[node.args[0].name])
        if op in _SHARED or (op is _LIST and len(node.args) > _SHORT_LIST):
            _, shape, inputs = self._shape(node)
            return self._once(shape, [self.value(x, names) for x in inputs], node, names)
        return self._work_out(node, names)

    def _work_out(self, node: Node, names: Locals) -> Symbolic:
        self._depth = depth = self._depth + 1
        if depth <= _DEEPEST and (strict := _STRICT.get(node.op)):
            found = strict(self, node, *[self.value(arg, names) for arg in node.args])
        elif depth <= _DEEPEST and (lazy := _LAZY.get(node.op)):
            found = lazy(self, node, names)
        else:
            found = unknown(node.type)
        self._depth -= 1
        return found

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
        inputs = list(arguments)
        for at, x in enumerate(inputs) if is_scalar(node.type) else ():
            # Variants that differ only in what it never reads share its result.
            if (
                type(x) is Item
                and x.answers
                and not x.custom
                and self.fields_read(function.body).isdisjoint(("granted", *x.answers))
            ):
                inputs[at] = x.kind, x.key
        return self._once(function.body, inputs, body, names)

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
        if type(items) is Bag and len(items.members) > MOST_CASES and first.op == Op.EQ:
            key, other = first.args
            on_member = is_local(key.args[0] if key.op == Op.FIELD else key, loop.name)
            if on_member and not any(is_local(x, loop.name) for x in other.walk()):
                sought = self.value(other, names)
                if (id(items), key.op, key.name) not in self._joins:
                    groups: dict[str | None, list[Member]] = {}
                    for member in items.members:
                        x = self.value(key, {loop.name: member.item})
                        printed = type(x) is Item and not x.custom
                        groups.setdefault(x.id if printed else None, []).append(member)
                    self._joins[id(items), key.op, key.name] = items, groups
                if type(sought) is Item:
                    groups = self._joins[id(items), key.op, key.name][1]
                    return [*groups.get(sought.id, ()), *groups.get(None, ())]
        return members(items, item_of(loop.args[0].type))

    def _any(self, node: Node, names: Locals) -> Symbolic:
        [items] = node.args
        is_loop = items.op == Op.FOR
        listed = self._for(items, names, items.args[2]) if is_loop else self.value(items, names)
        return t.any_of(t.all_of([m.item, m.occurs]) for m in self._members(node, listed) if m.item)

    def _owns(self, node: Node, names: Locals) -> Expr:
        key, section = node.args
        owns = partial(self.view.owns, section=section.name, span=section.value)
        found: Expr = each_case(self.value(key, names), node.type, owns)
        return found

    def _look_up(self, node: Node, names: Locals) -> Symbolic:
        """An entry's rating or derived value, perhaps with its bonuses."""
        view, plain = self.view, node.args[0] if node.op == Op.EFFECTIVE else node

        def of(item: Any) -> Symbolic:
            if plain.op == Op.DERIVED:
                value, targets = self._call(plain, *filter(None, [item])), [plain]
            else:
                targets = [s for s in plain.args[1:] if item.kind in s.type.kinds]
                value = next((view.rating(item, s.name, s.value) for s in targets), 0)
            for target in targets if plain is not node else ():
                value = view.effective(value, target.name, item, node.value or ())
            return value

        key = self.value(plain.args[0], names) if plain.args else None
        if type(key) is str:  # an id that an open section does not print
            key = self.index.item(plain.args[1].type.kinds[0], key)
        return each_case(key, node.type, of)

    def _same_copy(self, item: Symbolic, is_same_entry: Expr) -> Expr:
        sole = all(
            type(x) is Item and self.view.is_sole(x) for _, x in cases(item) if is_same_entry
        )
        return is_same_entry if sole else t.between(0, is_same_entry, is_same_entry)

    def _among(self, node: Node, names: Locals) -> Expr:
        item, items = self.value(node.args[0], names), node.args[1]
        if items.op == Op.SECTION:
            owned = each_case(item, node.type, lambda x: self.view.owns(x, items.name, items.value))
        else:
            owned = self._in(node, item, self.value(items, names))
        return self._same_copy(item, owned)

    def _position(self, node: Node, item: Symbolic, items: Symbolic) -> Symbolic:
        if type(items) is not tuple:
            return unknown(node.type, 0)
        place: Expr = 0
        for at, other in reversed(list(enumerate(items, 1))):
            place = t.choose(self._same(node, item, other), at, place)
        return place

    def _field(self, node: Node, thing: Symbolic) -> Symbolic:
        if type(thing) is Item:
            return self.index.field(thing, node.name, node.type)
        return each_case(thing, node.type, lambda item: self._field(node, item))

    def _given(self, node: Node, x: Symbolic) -> Expr:
        if isinstance(x, Term):
            return t.negation(t.equal(x, 0))
        if type(x) in (Bag, dict):
            return t.any_of(member.occurs for member in members(x, node.args[0].type))
        return int(x is not BLANK and bool(x))

    def _same(self, node: Node, a: Symbolic, b: Symbolic) -> Expr:
        parts = (x for arg in node.args for x in (arg.args[:1] if arg.op == Op.LIST else [arg]))
        by_id = any(part.op == Op.ENTRY for part in parts)
        return same(a, b, self.index.texts, by_id)

    def _equal(self, node: Node, a: Symbolic, b: Symbolic) -> Expr:
        if type(a) is Item and type(b) is Item and a.id != b.id and not a.custom:
            return 0
        return self._same(node, a, b)

    def _in(self, node: Node, item: Symbolic, container: Symbolic) -> Expr:
        if type(item) is Item and not item.custom:
            container = narrowed_to(container, item.id)
            if type(container) is tuple and (not container or container[0] is item):
                return len(container[:1])
        found = ((self._same(node, item, m.item), m) for m in members(container, node.args[0].type))
        return t.any_of(t.all_of([is_it, member.occurs]) for is_it, member in found if is_it)

    def _index(self, node: Node, container: Symbolic, key: Symbolic) -> Symbolic:
        nothing = blank(node.type)
        absent = Cell(BLANK, nothing)

        def within(inner: Symbolic) -> Symbolic:
            if type(inner) is dict:
                return each_case(key, node.type, lambda k: inner.get(k.key, absent).value)
            if type(inner) is Bag:
                return unknown(node.type)
            return by_steps(key, [(-inf, nothing), *enumerate((*inner, nothing), 1)], node.type)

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
            return by_steps(key, sorted(starts, key=lambda row: row[0]), node.type)
        cells, nothing = dict(rows), blank(node.type)
        return each_case(key, node.type, lambda k: cells.get(getattr(k, "id", k), nothing))

    def _range(self, node: Node, first: Expr, last: Expr) -> Symbolic:
        start, end = t.low(first), t.high(last)
        if isinstance(start, float):
            return OPAQUE
        fixed = not isinstance(first, Term) and not isinstance(last, Term)
        stop = int(min(end, start + (_LONGEST_RANGE if fixed else MOST_CASES)))
        numbers = range(int(start), stop + 1)
        found = [Member(n, t.all_of([t.at_most(first, n), t.at_least(last, n)])) for n in numbers]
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
        numbers = [(member.occurs, member.item) for member in self._members(node, items)]
        return extreme(1 if node.op == Builtin.MAX else -1, numbers)

    def _sort(self, node: Node, items: Symbolic) -> Symbolic:
        if type(items) is tuple and not any(isinstance(x, Term) for x in items):
            return tuple(sorted(items))
        if type(items) is not tuple or len(items) > _LONGEST_SORT:
            return Bag(tuple(self._members(node, items)))
        row = list(items)
        for at in (at for end in range(len(row)) for at in reversed(range(end))):
            row[at : at + 2] = t.smallest(*row[at : at + 2]), t.greatest(*row[at : at + 2])
        return tuple(row)

    def _distinct(self, node: Node, items: Symbolic) -> Symbolic:
        groups: dict[Hashable, list[Member]] = {}
        doubtful = []
        for member in self._members(node, items):
            for guard, x in cases(member.item):
                each = Member(x, t.all_of([guard, member.present]), member.copies)
                if type(x) is Item and not x.custom:
                    groups.setdefault(x.key, []).append(each)
                elif type(x) in (str, int, bool, Fraction):
                    groups.setdefault(x, []).append(each)
                else:
                    doubtful.append(Member(x, 1, t.between(0, each.times, guess=each.times)))
        found = [Member(each[0].item, t.any_of(m.occurs for m in each)) for each in groups.values()]
        return as_list([*found, *doubtful], ordered=type(items) is tuple)

    def _join(self, node: Node, *lists: Symbolic) -> Symbolic:
        found = (member for each in lists for member in members(each, item_of(node.type)))
        return as_list(found, ordered=all(type(each) is tuple for each in lists))

    def _cells(self, node: Node, map: dict[str, Cell]) -> Symbolic:
        keys = node.op == Op.KEYS
        return as_list(Member(cell.key if keys else cell.value, *cell[2:]) for cell in map.values())

    def _sum(self, node: Node, items: Symbolic) -> Expr:
        return t.total(map(self.summed, self._members(node, items)))


def _plainly(function: Callable[..., Expr]) -> Callable[..., Expr]:
    return lambda _lowering, _node, *numbers: function(*numbers)


def _by_case(function: Callable[[Lowering, Node, Symbolic], Symbolic]) -> Callable[..., Symbolic]:
    return lambda s, node, value: each_case(value, node.type, lambda x: function(s, node, x))


_LAZY: dict[Operation, Callable[[Lowering, Node, Locals], Symbolic]] = {
    Op.LET: Lowering._let,
    Op.IF: Lowering._if,
    Op.FOR: Lowering._for,
    Op.ANY: Lowering._any,
    Builtin.AMONG: Lowering._among,
    Op.OWNS: Lowering._owns,
    **dict.fromkeys((Op.RATED, Op.RATING, Op.EFFECTIVE), Lowering._look_up),
    Op.AND: lambda s, node, names: t.all_of(s.value(arg, names) for arg in node.args),
    Op.OR: lambda s, node, names: t.any_of(s.value(arg, names) for arg in node.args),
}
_STRICT: dict[Operation, Callable[..., Symbolic]] = {
    **{op: _plainly(function) for op, function in ARITHMETIC.items()},
    **dict.fromkeys((Op.CALL, Op.DERIVED), Lowering._call),
    **dict.fromkeys((Builtin.MIN, Builtin.MAX), Lowering._extreme),
    **dict.fromkeys((Op.KEYS, Op.VALUES), _by_case(Lowering._cells)),
    Op.FIELD: Lowering._field,
    Op.GIVEN: _by_case(Lowering._given),
    Op.EQ: Lowering._equal,
    Op.IN: Lowering._in,
    Op.INDEX: Lowering._index,
    Op.TABLE: Lowering._table,
    Op.RANGE: Lowering._range,
    Builtin.SORT: Lowering._sort,
    Builtin.DISTINCT: Lowering._distinct,
    Op.JOIN: Lowering._join,
    Op.NE: lambda s, node, a, b: t.negation(s._equal(node, a, b)),
    Builtin.SAME: lambda s, node, a, b: s._same_copy(a, s._equal(node, a, b)),
    Builtin.POSITION: Lowering._position,
    Builtin.DICE_COUNT: _by_case(lambda s, node, x: dice_count(x)),
    Builtin.DICE_SIDES: _by_case(lambda s, node, x: dice_sides(x)),
    Builtin.DICE_PLUS: _by_case(lambda s, node, x: dice_plus(x)),
    Op.STEP: lambda s, node: s.view.step(),
    Op.GM: lambda s, node: 1,
    Op.BLANK: lambda s, node: blank(node.type),
    Op.LIST: lambda s, node, *items: items,
    Op.ENTRY: lambda s, node: s.index.item(node.type.kinds[0], node.name),
    Op.ENTRIES: lambda s, node: tuple(s.index.items(item_of(node.type).kinds)),
    Op.SECTION: lambda s, node: s.view.section(node.name, node.value),
    Op.OPTION: lambda s, node: s.view.option(node.name),
    Op.BUDGET: lambda s, node: s.view.budget(node.name, node.value),
    Builtin.REVERSE: _by_case(lambda s, node, x: x[::-1] if type(x) is tuple else x),
    Op.STATED: _by_case(lambda s, node, x: s.index.is_stated(x, node.name)),
    Op.SPECIALTY: lambda s, node, x, answer: each_case(
        x, node.type, lambda y: each_case(answer, node.type, lambda z: s.index.specialty(y, z))
    ),
    Builtin.SUM: Lowering._sum,
    Builtin.COUNT: lambda s, node, x: t.total(m.times for m in s._members(node, x)),
    Op.ALL: lambda s, node, x: t.all_of(t.implies(m.occurs, m.item) for m in s._members(node, x)),
    Builtin.AT_LEAST: lambda s, node, n, x: t.at_least(s._sum(node, x), n),
}
