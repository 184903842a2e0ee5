"""Reads the and/or tree out of a condition."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction

from ..diagnostics import Place
from ..formula.operations import Op
from ..formula.ops import COMPARISONS, OPPOSITE
from ..formula.tree import Formula, Node
from ..formula.types import is_number
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Condition
from . import intervals as spans
from .bounds import Locals, bind, shape
from .catalogue import HAIR, Key
from .intervals import BLANK, Bound, Known, Span, Thing, as_bag, as_span, as_truth
from .need_trees import ALWAYS, Fact, Need, all_of, any_of, listed, never, some
from .polarity import levers
from .upper_bounds import Ceilings, Narrowed

_DEEPEST_CALL = 8
_DEEPEST_CONDITION = 3
_HIGHEST_CALLS = 48
"""The levels of called formulas that are followed, which the stack must hold."""
_MOST_CASES = 40
_MOST_COPIES = 50

Test = Callable[[Node, Locals], Need]


class Needs:
    def __init__(self, ceilings: Ceilings) -> None:
        self.ceilings = ceilings
        self.catalogue = ceilings.catalogue
        self._untouched = Narrowed(ceilings, self._before_any_gain)
        self._shared: dict[Hashable, Need] = {}
        self._depth = 0
        self._height = 0
        self._conditions = 0

    def of(self, formula: Formula, *arguments: Known) -> Need:
        asked = formula, arguments
        if asked not in self._shared:
            self._shared[asked] = self.read(formula.node, bind(formula, *arguments), True)
        return self._shared[asked]

    def of_all(self, conditions: Sequence[Condition[Formula]], *arguments: Known) -> Need:
        if not conditions:
            return ALWAYS
        return all_of([self.of(c.holds, *arguments) for c in conditions if c.severity == "error"])

    def has(self, key: Key, level: Number | None, place: Place | None) -> Need:
        """Without a level: that it is taken at all."""
        first = self.ceilings.first_level(key)
        if level is not None and level > first and level > self.ceilings.held(key).high >= first:
            return Need("never", place, fact=Fact(key, level), possible=False)
        return Need("has", place, fact=Fact(key, first if level is None else level))

    def anything_in(self, section: str) -> Need:
        keys = self.catalogue.keys[section]
        return self._share(section, lambda: any_of(self.has(key, None, None) for key in keys))

    def _share(self, what: Hashable, work: Callable[[], Need]) -> Need:
        if what not in self._shared:
            self._shared[what] = work()
        return self._shared[what]

    def read(self, node: Node, names: Locals, wanted: bool) -> Need:
        op, place = node.op, node.place
        if op == "owns" and (key := self.ceilings.key_of(node, names)):
            return Need("has" if wanted else "lacks", place, fact=Fact(key, 1))
        if op == "not":
            return self.read(node.args[0], names, not wanted)
        if op in ("and", "or"):
            parts = [self.read(part, names, wanted) for part in node.args]
            return all_of(parts, place) if (op == "and") == wanted else any_of(parts, place)
        if op == "at_least" and node.args[0].op == "value" and node.args[1].op == "list":
            least, items = math.ceil(node.args[0].value), node.args[1].args
            if 0 < least <= len(items):
                parts = [self.read(item, names, wanted) for item in items]
                return some(least if wanted else len(items) - least + 1, parts, place)
        if op == "if":
            return self._branches(node, names, lambda part, at: self.read(part, at, wanted))
        if op in ("call", "derived", "let"):
            return self._inside(node, names, lambda part, at: self.read(part, at, wanted))
        if op == "option":
            return Need("option", place, node=node, wanted=wanted)
        plain = self._plain(node, names, wanted)
        if plain:
            return plain
        truth = as_truth(self.ceilings.evaluate(node, names))
        if truth.exact:
            return ALWAYS if truth.low == wanted else never(node, wanted, names)
        cases = self._cases(node, names, wanted)
        if cases:
            return cases
        implied = self._implied(node, names, wanted)
        if implied is ALWAYS:
            implied = self._any_change(node, names, wanted)
        return all_of([implied, Need("open", place, node=node, names=names, wanted=wanted)], place)

    def _branches(self, node: Node, names: Locals, test: Test) -> Need:
        condition, *branches = node.args
        truth = as_truth(self.ceilings.evaluate(condition, names))
        if truth.exact:
            return test(branches[0 if truth.low else 1], names)
        if self._conditions == _DEEPEST_CONDITION:  # each is read twice
            return Need("open", node.place)
        self._conditions += 1
        ways = [self.read(condition, names, taken) for taken in (True, False)]
        self._conditions -= 1
        return any_of(
            all_of([way, test(branch, names)]) for way, branch in zip(ways, branches, strict=True)
        )

    def _inside(self, node: Node, names: Locals, test: Test) -> Need:
        if self._depth > _DEEPEST_CALL:
            return Need("open", node.place)
        body, inner = self.ceilings.unfold(node, names)
        height = 0 if node.op == "let" else _height(body)
        if self._height + height > _HIGHEST_CALLS:
            return Need("open", node.place)
        self._depth, self._height = self._depth + 1, self._height + height
        need = test(body, inner)
        self._depth, self._height = self._depth - 1, self._height - height
        return need if node.op == "let" or not need.possible else listed(need, node)

    def _plain(self, node: Node, names: Locals, wanted: bool) -> Need | None:
        """A condition that is no more than one `has` or `lacks`."""
        key = None
        if node.op in ("==", "!=", "in"):
            for one, other in (node.args, node.args[::-1]):
                thing = self.ceilings.evaluate(one, names) if _is_picks(other) else None
                if isinstance(thing, Thing) and thing.id and thing.kind in _kinds(other):
                    key, wanted = Key(other.name, thing.kind, thing.id), wanted == (node.op != "!=")
        if key:
            return Need("has" if wanted else "lacks", node.place, fact=Fact(key, 1))
        if node.op in ("<", "<=", ">", ">="):
            for one, other in (node.args, node.args[::-1]):
                if (
                    one.op in ("rated", "rating")
                    and one.args[0].op != "specialty"
                    and (key := self.ceilings.key_of(one, names))
                    and (level := as_span(self.ceilings.evaluate(other, names))).exact
                ):
                    what = key, node.op, one is node.args[0], level, wanted
                    return self._threshold(what, node, names, wanted)
        return None

    def _threshold(self, what: Hashable, node: Node, names: Locals, wanted: bool) -> Need:
        """Many entries ask for the same rating, each in its own place."""
        known = self._shared.get(what)
        if known and known.op in ("has", "lacks"):
            return Need(known.op, node.place, fact=known.fact)
        self._shared[what] = self._compared(node, names, wanted)
        return self._shared[what]

    def _cases(self, node: Node, names: Locals, wanted: bool) -> Need | None:
        """A condition on a single pick is read once for each thing that the pick may be."""
        sections = self.catalogue.sections
        single = next((n for n in node.walk() if _is_picks(n) and sections[n.name].single), None)
        if single is None or len(keys := self.catalogue.keys[single.name]) > _MOST_CASES:
            return None
        name = f"sections.{single.name}"
        rewritten = _with_local(node, single.name, name)
        empty = all_of(Need("lacks", node.place, fact=Fact(key, 1)) for key in keys)
        cases = [(empty, BLANK), *((self.has(key, 1, node.place), key.thing) for key in keys)]
        needs = [
            all_of([if_, self.read(rewritten, {**names, name: it}, wanted)]) for if_, it in cases
        ]
        return listed(any_of(need for need in needs if need.possible), node)

    def _implied(self, node: Node, names: Locals, wanted: bool) -> Need:
        def holds(item: Node, at: Locals) -> Need:
            return self.read(item, at, wanted)

        if node.op in COMPARISONS and is_number(node.args[0].type):
            return self._compared(node, names, wanted)
        if node.op in ("any", "all"):
            count = 1 if (node.op == "any") == wanted else None
            return self._among(node.args[0], names, count, holds, wanted)
        if node.op == "at_least" and wanted:
            least = as_span(self.ceilings.evaluate(node.args[0], names)).low
            if least > 0:
                return self._among(node.args[1], names, math.ceil(least), holds, wanted)
        return ALWAYS

    def _compared(self, node: Node, names: Locals, wanted: bool) -> Need:
        def above(high: Node, low: Node, margin: Number) -> Need:
            floor = as_span(self.ceilings.evaluate(low, names)).low
            roof = as_span(self.ceilings.evaluate(high, names)).high
            parts = [
                self._reaches(high, names, floor + margin, 1),
                self._reaches(low, names, margin - roof, -1),
            ]
            impossible = [part for part in parts if not part.possible]
            return max(impossible, key=lambda part: not part.node) if impossible else all_of(parts)

        left, right = node.args
        match node.op if wanted else OPPOSITE[node.op]:
            case "==":
                need = all_of([above(left, right, 0), above(right, left, 0)])
            case "!=":
                need = any_of([above(left, right, HAIR), above(right, left, HAIR)])
            case op:
                margin = 0 if op.endswith("=") else HAIR
                need = above(left, right, margin) if op[0] == ">" else above(right, left, margin)
        if need.op == "never" and need.node:
            return never(node, wanted, names)
        if need.op != "some":
            need.place = node.place
        return need

    def _reaches(self, node: Node, names: Locals, least: Bound, sign: int) -> Need:
        """That `sign` times the value is `least` or more."""

        def signed(part: Node, sign: int) -> Span:
            span = as_span(self.ceilings.evaluate(part, names))
            return span if sign > 0 else spans.negate(span)

        def again(part: Node, at: Locals) -> Need:
            return self._reaches(part, at, least, sign)

        span, op = signed(node, sign), node.op
        if isinstance(least, float) or span.low >= least:
            return ALWAYS
        whole = node.type.base == "int"
        least = math.ceil(least) if whole else least
        key = self.ceilings.key_of(node, names) if op in ("rated", "rating") else None
        if key and sign > 0:
            return self.has(key, least, node.place)
        if span.high < least:
            return never(node)
        if key and node.args[0].op != "specialty":
            return Need("lacks", node.place, fact=Fact(key, (1 if whole else HAIR) - least))
        if op in ("call", "derived", "let"):
            return self._inside(node, names, again)
        if op == "if":
            return self._branches(node, names, again)
        if op == "effective" and not self.ceilings.is_boosted(node):
            return again(node.args[0], names)
        if op in ("+", "-"):
            (a, b), turn = node.args, sign if op == "+" else -sign
            return all_of(
                [
                    self._reaches(a, names, least - signed(b, turn).high, sign),
                    self._reaches(b, names, least - signed(a, sign).high, turn),
                ]
            )
        if op in ("*", "/") and (by := signed(node.args[1], 1)).exact and by.low > 0:
            factor = Fraction(by.low)
            scaled = least / factor if op == "*" else least * factor
            return self._reaches(node.args[0], names, scaled, sign)
        if op == ("floor" if sign > 0 else "ceil"):
            return again(node.args[0], names)
        if sign < 0 or least <= 0:
            return ALWAYS
        if op in ("max", "min"):
            return self._among(node.args[0], names, 1 if op == "max" else None, again, least)
        if op == "count":
            return self._among(node.args[0], names, math.ceil(least), lambda *_: ALWAYS, "count")
        return ALWAYS

    def _among(
        self, items: Node, names: Locals, count: int | None, test: Test, label: Hashable
    ) -> Need:
        """That `count` items of a list pass a test, or with no count that all do."""
        if items.op == "list":
            parts = [test(item, names) for item in items.args]
            return all_of(parts) if count is None else some(count, parts, items.place)
        if items.op in ("call", "derived", "let"):
            return self._inside(items, names, lambda n, at: self._among(n, at, count, test, label))
        if items.op == "section":
            item = Node(Op.LOCAL, items.type, items.place, name="·")
            always = Node(Op.VALUE, item.type._replace(base="bool"), items.place, value=True)
            items = Node(Op.FOR, items.type, items.place, (items, always, item), item.name)
        if items.op != "for" or (count or 0) > _MOST_COPIES * 100:
            return ALWAYS

        def work() -> Need:
            parts = self._members(items, names, count, test)
            if count is None:
                return all_of(parts)
            return some(count, (part for part in parts if part.possible))

        what = (shape(items, names, self.ceilings.fields), count, type(label), label)
        return listed(self._share(what, work), items)

    def _members(self, node: Node, names: Locals, count: int | None, test: Test) -> Iterator[Need]:
        source, condition, item = node.args
        groups = self.ceilings.alike(node, as_bag(self.ceilings.evaluate(source, names)))
        if groups is None:
            yield from [ALWAYS] * (count or 0)
        picks = _is_picks(source)
        for group in groups or ():
            inner = {**names, node.name: group[0].item}
            if count is None:
                fine = any_of([self.read(condition, inner, False), test(item, inner)])
            else:
                fine = all_of([self.read(condition, inner, True), test(item, inner)])
            if fine is ALWAYS if count is None else not fine.possible:
                continue
            for thing, times in group:
                key = Key(source.name, *thing[:2]) if picks and isinstance(thing, Thing) else None
                if count is not None:
                    for copy in range(1, int(min(count, times.high)) + 1):
                        yield all_of([self.has(key, copy, node.place), fine]) if key else fine
                elif times.low:
                    yield fine
                elif key and key.id:
                    yield any_of([Need("lacks", node.place, fact=Fact(key, 1)), fine])

    def _any_change(self, node: Node, names: Locals, wanted: bool) -> Need:
        """What is false before anything is gained asks for some gain in what it reads."""
        if as_truth(self._untouched.evaluate(node, names)) != spans.exactly(not wanted):
            return ALWAYS
        found = sorted(
            levers(self.ceilings, node, names, 1 if wanted else -1), key=lambda it: -it.sign
        )
        if any(lever.what == "lost" for lever in found):
            return ALWAYS
        gains = {
            lever.key or lever.id: self.has(lever.key, None, node.place)
            if lever.key
            else self.anything_in(lever.id)
            for lever in found
            if lever.what == "section" and self.catalogue.keys[lever.id]
        }
        return listed(any_of(gains.values()), node)

    def _before_any_gain(self, key: Key, held: Span) -> Span:
        base = self.ceilings.base(key) if self.catalogue.is_rating(key) else spans.ZERO
        return Span(held.low, base.high) if base.exact else held


def _is_picks(node: Node) -> bool:
    """Whether it is a section of picks, single or not, as it stands now."""
    return (
        node.op == "section" and node.value == "now" and node.type.base in ("list", "pick", "entry")
    )


def _height(node: Node) -> int:
    return 1 + max(map(_height, node.args), default=0)


def _kinds(section: Node) -> tuple[str, ...]:
    return (section.type.item or section.type).kinds


def _with_local(node: Node, section: str, name: str) -> Node:
    if _is_picks(node) and node.name == section:
        return Node(Op.LOCAL, node.type, node.place, name=name)
    return node._replace(args=tuple(_with_local(part, section, name) for part in node.args))
