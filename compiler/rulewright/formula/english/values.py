"""Numbers, entries and the results of operations in words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from ...messages import translate
from ...runtime.values.address import Address
from ..nodes import address_of, flatten, is_local, is_true
from ..operations import Builtin, Op, Operation
from ..phrases import Phrase, Words, figure, say, series, spaced, tell, titled
from ..tree import Node
from ..types import is_number
from .lists import Lists
from .phrasing import ROUNDING, SIGNS, TIGHTNESS, is_rolled_field
from .topics import is_field_of, is_held, is_kind_value, is_written


class Values(Lists):
    def _value(self, node: Node) -> Words:
        op, name, args = node.op, node.name, node.args
        match op:
            case Op.VALUE:
                return (Phrase(_literal(node), name),)
            case Op.ENTRY:
                return self.link(address_of(node))
            case Op.BLANK:
                return tell("common.none")
            case Op.DERIVED | Op.RECUR if is_kind_value(node):
                return self._for_them(self._of(args[0], self._attribute(node)))
            case Op.OF:
                return self.seen_by(args[0]).value(args[1])
            case Op.SELF:
                return tell("formula.self")
            case Op.NAME:
                return self._yours(tell("formula.name"))
            case Op.LINK:
                return self._yours(self.link(address_of(node)))
            case Op.POOL:
                return self._pool(node)
            case Op.STEP:
                return tell("formula.step_number")
            case Op.DERIVED:
                return self._theirs(self.link(address_of(node)))
            case Op.ENTRIES:
                return tell("formula.entries", kinds=self.link(Address("kinds", name)))
            case Op.LOCAL if name in self.bound:
                return self.bound[name]
            case Op.LOCAL if name == "this":
                return say(self.this or translate("formula.it"))
            case Op.LOCAL:
                return tell("formula.local", id=name, name=spaced(name))
            case Op.SECTION:
                section = self.section(node)
                if not is_held(node):
                    return tell("formula.gained", when=node.value, section=section)
                return self._theirs(section) if is_number(node.type) else self._yours(section)
            case Op.RATED | Op.RATING:
                return self._rating(node)
            case Op.FIELD:
                return self._of(args[0], self._attribute(node))
            case Op.SPECIALTY:
                entry, specialty = map(self.value, args)
                return tell("formula.specialty", entry=entry, specialty=specialty)
            case Op.BUDGET:
                budget = self.link(Address("budgets", name))
                return self._for_them(tell("formula.budget", figure=node.value, budget=budget))
            case Op.ADD if is_rolled_field(node):
                return tell("formula.roll_of", dice=self.value(args[1].args[0]))
            case Op.ADD | Op.SUB | Op.MUL | Op.DIV:
                right = self.operand(args[1], TIGHTNESS[op] + (op in (Op.SUB, Op.DIV)))
                return say(self.operand(args[0], TIGHTNESS[op]), f" {SIGNS[op]} ", right)
            case Op.CALL | Op.RECUR | Op.ROLL | Op.TABLE:
                return self._use(node)
            case Op.EQ | Op.NE | Op.LT | Op.LE | Op.GT | Op.GE | Op.AND | Op.OR | Op.NOT | Op.IN:
                return self.statement(node)
            case Op.OWNS | Op.GIVEN | Op.STATED | Op.OPTION | Op.GM | Op.ANY | Op.ALL:
                return self.statement(node)
            case Builtin.AT_LEAST | Builtin.SAME | Builtin.AMONG | Builtin.ALIKE:
                return self.statement(node)
            case Builtin.SUM | Builtin.MIN | Builtin.MAX:
                return self._total(op, args[0])
            case Builtin.REVERSE if args[0].op == Builtin.SORT:
                return tell("formula.descending", items=self.operand(args[0].args[0]))
            case Builtin() if op in ROUNDING:
                return _operation(op, [self.term(args[0])])
            case Op.NEG:
                return say("-", self.operand(args[0]))
            case Op.KEYS if args[0].op == Op.SECTION and args[0].value == "now":
                return tell("formula.whole_section", section=self._theirs(self.section(args[0])))
            case Op.KEYS | Op.VALUES:
                return self.value(args[0])
            case Op.INDEX if args[0].type.base == "map":
                key, what = args[1], translate("formula.figure")
                its = self.value(key) if key.op == Op.ENTRY else self._of(key, what)
                return tell("formula.figure_in_map", figure=its, map=self.operand(args[0]))
            case Op.INDEX if args[0].type.parts:
                return self._of(args[0], titled(name))
            case Op.FACE:
                return tell("formula.faces", faces=[self.value(face) for face in args[0].args])
            case Op.INDEX:
                return tell(
                    "formula.numbered_item" if args[1].op == Op.VALUE else "formula.item_at",
                    items=self.operand(args[0]),
                    place=self.value(args[1]),
                )
            case Op.LIST | Op.STATE | Op.JOIN:
                parts = flatten(node, op) if op == Op.JOIN else args
                return series(map(self.term, parts)) or tell("formula.nothing")
            case Builtin.COUNT:
                return tell("formula.count", items=self.several(args[0]))
            case Op.FOR if is_local(args[2], name):
                return self.several(node)
            case Op.FOR if args[2].op == Op.FIELD and is_local(args[2].args[0], name):
                what = self.field_name(args[2])
                return tell("formula.field_of_each", field=what, item=self.each(node))
            case Op.FOR:
                value = self.inside(node).term(args[2])
                return tell("formula.for_each", item=self.each(node), value=value)
            case Op.LET:
                step, outcome = map(self.value, args)
                return tell("formula.let", result=outcome, name=spaced(name), value=step)
            case Op.TEXT:
                said = self._live if node.name == "reads" else self.value
                return say(
                    *((Phrase(a.value, a.name),) if is_written(a) else said(a) for a in args)
                )
            case Op.IF:
                return tell(
                    "formula.case_of_several" if args[2].op == Op.IF else "formula.case",
                    value=self.term(args[1]),
                    condition=self.statement(args[0]),
                    rest=self.value(args[2]),
                )
            case Op.EFFECTIVE if node.value:
                types = (self.link(Address("bonus_types", id)) for id in node.value)
                return tell("formula.effective_without", figure=self.operand(args[0]), types=types)
            case Op.DICE:
                return self._dice(*args)
            case Op.REPEAT:
                start, again, following, result = args
                return tell(
                    "formula.repeat",
                    names=(tell("formula.repeated_name", name=spaced(id)) for id in node.value),
                    start=self.value(start),
                    condition=self.statement(again),
                    next=self.value(following),
                    result=self.value(result),
                )
            case Builtin() | Op.MOD | Op.POW | Op.RANGE | Op.EFFECTIVE:
                return _operation(op, map(self.operand, args))
            case Op.TOTAL | Op.HIGHEST | Op.LOWEST:
                return _operation(op, map(self.operand, args))
            case Op.ERROR | Op.FIGURE:  # `readable` leaves no FIGURE
                return say("?")
            case _:
                assert_never(op)

    def _rating(self, node: Node) -> Words:
        entry = node.args[0]
        if node.value == "apart":
            rating = self._rating(node._replace(value=None))
            return tell("formula.figure_in_map", figure=rating, map=self.section(node.args[1]))
        if entry.op in (Op.ENTRY, Op.SPECIALTY) and not _is_rise(node):
            return self._theirs(self.value(entry))
        if self.whose and not _is_rise(node):
            return self._theirs(tell("formula.rating_in", entry=self.value(entry)))
        return _timed(node, self._of(entry, self._attribute(node)))

    def _live(self, part: Node) -> Words:
        """Among an author's words, which may go on to multiply it."""
        if part.op == Op.LIST:
            return self.value(part)
        return self.operand(part) if part.op in TIGHTNESS else self.term(part)

    def _theirs(self, what: Words) -> Words:
        """The reader's own goes without saying."""
        return tell("formula.possessive", thing=self.whose, what=what) if self.whose else what

    def _yours(self, what: Words) -> Words:
        return self._theirs(what) if self.whose else tell("formula.your_section", section=what)

    def _for_them(self, value: Words) -> Words:
        return tell("formula.of_another", value=value, who=self.whose) if self.whose else value

    def _pool(self, node: Node) -> Words:
        what, _, sort = node.value.partition(".")
        pool, sort = self.link(address_of(node)), spaced(sort)
        said = self._yours(
            tell("formula.pool", what="sort" if sort else what, pool=pool, sort=sort)
        )
        for entry in node.args:
            said = tell("formula.pool_of_entry", figure=said, entry=self.term(entry))
        return said

    def _attribute(self, node: Node) -> str | Words:
        """What a field, a derived value or a rating is called, without whose it is."""
        if is_kind_value(node):
            return self.link(address_of(node))
        if node.op != Op.FIELD:
            return translate("formula.rise" if _is_rise(node) else "formula.rating")
        if node.name == "owner":
            return self.name_of(Address("kinds", node.type.kinds[0]))
        return self.field_name(node)

    def _dice(self, count: Node, sides: Node) -> Words:
        if count.op == sides.op == Op.VALUE:
            return tell("formula.dice", count=count.value, sides=sides.value)
        return tell(
            "formula.dice_in_words",
            count=count.value if count.op == Op.VALUE else None,
            dice=self.operand(count),
            sides=self.value(sides),
        )

    def _of(self, thing: Node, what: str | Words) -> Words:
        if is_local(thing, self.subject):
            # `relative` gives a value to the mention that opens its clause.
            return tell("formula.whose" if thing.value else "formula.its", what=what)
        named = thing.op == Op.LOCAL and (thing.name != "this" or self.this)  # and so is not "it"
        near = named or thing.op == Op.SECTION or is_field_of(thing, self.subject)
        return tell(
            "formula.possessive" if near else "formula.of", what=what, thing=self.value(thing)
        )

    def _use(self, node: Node) -> Words:
        name = self.link(address_of(node))
        if node.op == Op.TABLE and node.value not in (None, "", "value"):
            column = self.name_of(Address("tables", node.name, "columns", node.value))
            name = tell("formula.column", column=column, table=name)
        given = [self.term(arg) for arg in node.args]
        name = name if node.op == Op.TABLE else self._theirs(name)
        return tell("formula.use", name=name, inputs=given) if given else name

    def _total(self, op: Operation, items: Node) -> Words:
        how = op.name.lower()
        if items.op == Op.LIST and len(items.args) == 2 and op != Builtin.SUM:
            figures = [arg for arg in items.args if arg.op == Op.VALUE]
            if len(figures) == 1:
                [other] = (arg for arg in items.args if arg.op != Op.VALUE)
                return tell(
                    "formula.limited", how=how, value=self.term(other), limit=self.value(figures[0])
                )
            first, second = map(self.operand, items.args)
            return tell("formula.of_two", how=how, first=first, second=second)
        if items.op != Op.FOR or is_local(items.args[2], items.name):
            listed = items.op == Op.LIST and items.args
            said = series(map(self.operand, listed)) if listed else self.value(items)
            return tell("formula.total", how=how, items=said)
        source, test, item = items.args
        own = item.op in (Op.FIELD, Op.RATED, Op.RATING) or is_kind_value(item)
        if own and is_local(item.args[0], items.name):
            what = _timed(item, say(self._attribute(item)))
            return tell("formula.total_attribute", how=how, what=what, items=self.several(items))
        rows = source.op == Op.RANGE and is_true(test) and item.op == Op.TABLE
        if rows and is_local(item.args[0], items.name):
            table = self._use(item._replace(args=()))
            return tell("formula.total_of_rows", how=how, table=table, range=self.value(source))
        value = self.inside(items).term(item)
        return tell("formula.total_for_each", how=how, item=self.each(items), value=value)


def _literal(node: Node) -> str:
    if isinstance(node.value, bool):
        return translate("common.yes" if node.value else "common.no")
    if not isinstance(node.value, str):
        return translate("formula.nothing") if node.value is None else figure(node.value)
    if node.type.dice:
        return node.value
    return spaced(node.value) if node.type.words else translate("formula.quoted", text=node.value)


def _operation(op: Operation, operands: Iterable[Words]) -> Words:
    """A built-in function with no case of its own needs only a form of this message."""
    named = dict(zip(("first", "second", "third"), operands, strict=False))
    return tell("formula.operation", op=op.name.lower(), **named)


def _is_rise(node: Node) -> bool:
    return node.op == Op.RATED and node.args[1].value in ("step", "stage")


def _timed(node: Node, words: Words) -> Words:
    if not _is_rise(node):
        return words
    return tell("formula.rise_in", when=node.args[1].value, rise=words)
