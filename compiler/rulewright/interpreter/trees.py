"""Interprets the formulas of a bundle. They stay data throughout, so a bundle cannot run code."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from typing import Any, assert_never

from ..formula.lowering import PUBLIC, BundleOp
from ..formula.operations import Builtin, Op
from ..runtime.dice.sources import Dice
from ..runtime.values import functions as fn
from ..runtime.values.address import Address
from ..runtime.values.book import LinkedBook
from ..runtime.values.numbers import parse_number, simplest
from ..runtime.values.rules import Rule
from ..runtime.values.things import Thing, attribute
from ..runtime.values.types import Type

Json = dict[str, Any]
Code = Callable[[Any, Json], Any]
"""A tree's value, for a character and the locals by name."""
_ASKER = "the asker"
_DICE = (Op.DICE, Op.FACE, Op.TOTAL, Op.HIGHEST, Op.LOWEST, Op.ROLL)


def read_type(type: Json) -> Type:
    item = read_type(type["item"]) if "item" in type else None
    parts = tuple((part["id"], read_type(part["type"])) for part in type.get("parts", ()))
    kinds, words = (tuple(type.get(key, ())) for key in ("kinds", "words"))
    return Type(type["base"], kinds, words, item, type.get("section", ""), "dice" in type, parts)


class Trees:
    book: LinkedBook
    dice: Dice

    def __init__(self, bundle: Json) -> None:
        self._definitions: dict[int, Rule] = {}
        groups = {Op.CALL: bundle["formulas"], Op.DERIVED: bundle["derived"]}
        groups[Op.ROLL] = bundle["rolls"]
        self.functions: dict[tuple[str, str], Rule] = {
            (op, function["id"]): self.definition(function)
            for op, group in groups.items()
            for function in group
        } | {
            (Op.DERIVED, f"{kind['id']}.{value['id']}"): self.definition(value)
            for kind in bundle["kinds"]
            for value in kind.get("derived", ())
        }

    def definition(self, function: Json) -> Rule:
        """Its `run` takes the character, whether or not it reads one."""
        if id(function) in self._definitions:  # one that uses itself must know when it is under way
            return self._definitions[id(function)]
        rule = self._definitions[id(function)] = self.rule(function["body"])
        if function.get("recursive"):
            blank = False if function["gives"]["base"] == "bool" else 0
            rule.run = fn.recursive(function["body"]["address"], blank)(rule.run)
        return rule

    def throwing(self, roll: Callable[..., Any], dice: Dice, *arguments: Any) -> Any:
        self.dice = dice
        return roll(*arguments)

    def rule(self, formula: Json) -> Rule:
        code = cache(lambda: _Compiler(self, formula.get("address", "")).code(formula["tree"]))
        takes = formula.get("takes", ())

        def run(character: Any = None, *arguments: Any) -> Any:
            return code()(character, dict(zip(takes, arguments, strict=False)))

        return Rule(run, tuple(formula.get("reads", ())))


class _Compiler:
    """Turns the tree of one formula into closures. `place` is its address."""

    def __init__(self, trees: Trees, place: str) -> None:
        self._functions, self._book, self._place = trees.functions, trees.book, place
        self._trees = trees

    def code(self, tree: Any) -> Code:
        if not isinstance(tree, list):
            return _constant(tree)
        op, operands, book, place = PUBLIC[tree[0]], tree[1:], self._book, self._place

        def strict(function: Callable[..., Any], data: int = 0) -> Code:
            """`data` is how many operands are not trees."""
            return _applied(function, [self.code(part) for part in operands[data:]])

        match op:
            case Builtin() if op.signature.can_fail:
                return strict(lambda *values: op.function(*values, place))
            case Builtin():
                return strict(op.function)
            case BundleOp.NUMBER:
                return _constant(parse_number(operands[0]))
            case Op.BLANK:
                return _constant(book.blank(read_type(operands[0])))
            case Op.ENTRY:
                return _constant(book.thing(*operands))
            case Op.ENTRIES:
                return _constant(tuple(book.things(tuple(operands))))
            case Op.LOCAL:
                return lambda _, names: names[operands[0]]
            case Op.LET:
                first, body = map(self.code, operands[1:])
                return lambda c, names: body(c, names | {operands[0]: first(c, names)})
            case Op.IF:
                test, yes, no = map(self.code, operands)
                return lambda c, names: (yes if test(c, names) else no)(c, names)
            case Op.AND | Op.OR:
                decide, parts = all if op == Op.AND else any, list(map(self.code, operands))
                return lambda c, names: decide(part(c, names) for part in parts)
            case Op.ALL | Op.ANY:
                items = self.code if _rolls_dice(operands[0]) else self._lazily
                return _applied(all if op == Op.ALL else any, [items(operands[0])])
            case Op.FOR:
                return _applied(list, [self._lazily(tree)])
            case Op.CALL | Op.DERIVED:
                run, inputs = self._functions[op, operands[0]].run, strict(_tuple, 1)
                return lambda c, names: run(c, *inputs(c, names))
            case Op.TABLE:
                table = Address("tables", operands[0])
                return strict(lambda key: book.cell(operands[0], operands[1], key, table), 2)
            case Op.FIELD:
                [name, _] = operands
                name = name if name in ("name", "granted") else attribute(name)
                return strict(lambda thing: getattr(thing, name), 1)
            case Op.STATED:
                return strict(lambda thing: operands[0] in thing.stated, 1)
            case Op.SECTION:
                return _section(*operands)
            case Op.BUDGET:
                return _budget(*operands)
            case BundleOp.BONUS:
                entry = strict(_tuple, 1)
                return lambda c, names: c.with_bonuses(0, operands[0], *entry(c, names))
            case Op.EFFECTIVE:
                given = strict(_tuple, 1)
                return lambda c, names: _effective(c, operands[0], *given(c, names))
            case Op.OF | Op.SELF | Op.NAME | Op.LINK | Op.POOL | Op.FIGURE:
                return self._of_play(op, operands)
            case Op.STEP:
                return lambda c, _: c.step.number_
            case Op.OPTION:
                return lambda c, _: operands[0] in c.options
            case Op.GM:
                return lambda c, _: c.approved
            case Op.POW if operands[1] in (1, 2, 3):  # the compiler has bounded its growth
                return strict(pow)
            case Op.POW:
                return strict(lambda base, exponent: simplest(fn.power(base, exponent, place)))
            case Op.DIV:
                return strict(lambda a, b: Fraction(a, fn.nonzero(b, place)))
            case Op.MOD:
                return strict(lambda a, b: a % fn.nonzero(b, place))
            case Op.RANGE:
                return strict(lambda first, last: fn.span(first, last, place))
            case Op.ADD | Op.SUB | Op.MUL | Op.NEG | Op.EQ | Op.NE | Op.LT | Op.LE | Op.GT | Op.GE:
                return strict(getattr(operator, op.name.lower()))
            case Op.NOT:
                return strict(operator.not_)
            case Op.GIVEN:
                return strict(bool)
            case Op.IN:
                return strict(lambda item, items: item in items)
            case Op.OWNS:
                return strict(_owns)
            case Op.RATING:
                return strict(fn.rating)
            case Op.SPECIALTY:
                return strict(book.specialty)
            case BundleOp.ID:
                return strict(lambda thing: thing.id)
            case Op.LIST:
                return strict(_tuple)
            case Op.JOIN:
                return strict(lambda first, second: (*first, *second))
            case Op.INDEX:
                return strict(_index)
            case Op.KEYS:
                return strict(list)
            case Op.VALUES:
                return strict(lambda pairs: list(pairs.values()))
            case Op.TEXT:
                return strict(fn.text)
            case Op.DICE | Op.FACE | Op.TOTAL | Op.HIGHEST | Op.LOWEST | Op.REPEAT | Op.ROLL:
                return self._of_dice(op, operands)
            case Op.VALUE | Op.RATED | Op.RECUR | Op.STATE | Op.ERROR:
                raise ValueError(f"`{op}` is no operation of a bundle")
            case _:
                assert_never(op)

    def _of_play(self, op: str, operands: list[Any]) -> Code:
        """Inside an `of`, the locals keep the character that asks."""
        if op == Op.OF:
            who, value = map(self.code, operands)
            return lambda c, names: value(who(c, names), {_ASKER: c} | names)
        if op == Op.SELF:
            return lambda c, names: names.get(_ASKER, c)
        if op == Op.NAME:
            return lambda c, _: c.name_
        if op == Op.LINK:
            return lambda c, _: (c.links_to_ if operands[1] else c.link_to_)(operands[0])
        if op == Op.FIGURE:
            value, inputs = self.code(operands[1]), self._all(operands[2:])
            return lambda c, names: c.figure_(value(c, names), operands[0], *inputs(c, names))
        entry = self._all(operands[2:])
        return lambda c, names: c.pool_(*operands[:2], *entry(c, names))

    def _all(self, trees: list[Any]) -> Code:
        return _applied(_tuple, [self.code(tree) for tree in trees])

    def _of_dice(self, op: str, operands: list[Any]) -> Code:
        trees, place = self._trees, self._place
        if op == Op.ROLL:
            run, inputs = self._functions[op, operands[0]].run, self._all(operands[1:])
            return lambda c, names: trees.dice.part(lambda: run(c, *inputs(c, names)))
        if op == Op.REPEAT:
            start, going, next_round, result = map(self.code, operands[1:])

            def repeat(c: Any, names: Json) -> Any:
                def in_round(code: Code) -> Callable[[Any], Any]:
                    return lambda state: code(c, names | dict(zip(operands[0], state, strict=True)))

                return in_round(result)(
                    trees.dice.repeat(start(c, names), in_round(going), in_round(next_round), place)
                )

            return repeat
        if op in (Op.DICE, Op.FACE):
            given, method = self._all(operands), "sum" if op == Op.DICE else "face"
            return lambda c, names: getattr(trees.dice, method)(*given(c, names), place)
        counts, item = self._all(operands[:-1]), self.code(operands[-1])

        def several(c: Any, names: Json) -> Any:
            *keep, count = counts(c, names)
            if op == Op.TOTAL:
                return trees.dice.total(count, lambda: item(c, names), place)
            return trees.dice.keep(keep[0], op == Op.HIGHEST, count, lambda: item(c, names), place)

        return several

    def _lazily(self, tree: Any) -> Code:
        """A list one item at a time, so that `any` and `all` stop where generated code does."""
        if tree[0] != Op.FOR:
            return self.code(tree)
        name, source = tree[1], self._lazily(tree[2])
        condition, item = map(self.code, tree[3:])

        def items(character: Any, names: Json) -> Iterable[Any]:
            scopes = (names | {name: each} for each in source(character, names))
            return (item(character, at) for at in scopes if condition(character, at))

        return items


def _rolls_dice(tree: Any) -> bool:
    return bool(
        isinstance(tree, list) and tree and (tree[0] in _DICE or any(map(_rolls_dice, tree)))
    )


def _constant(value: object) -> Code:
    return lambda *_: value


def _applied(function: Callable[..., Any], operands: list[Code]) -> Code:
    return lambda c, names: function(*[operand(c, names) for operand in operands])


def _tuple(*items: object) -> tuple[object, ...]:
    return items


def _section(id: str, span: str = "") -> Code:
    name = attribute(id)
    if span in ("step", "stage"):
        return lambda c, _: getattr(getattr(c, span), name)
    return lambda c, _: getattr(c, name)


def _budget(id: str, figure: str) -> Code:
    if figure not in ("left", "spent", "allowed"):
        raise ValueError(f"a budget has no figure `{figure}`")
    return lambda c, _: getattr(c.budgets, figure)(id)


def _effective(character: Any, to: str, plain: Any, without: Any, entry: Any = None) -> Any:
    return character.with_bonuses(plain, to, entry, without)


def _owns(entry: Thing, held: Any) -> bool:
    return entry == held if isinstance(held, Thing) else entry in held


def _index(items: Any, key: Any, blank: Any) -> Any:
    return items.get(key, blank) if isinstance(items, dict) else fn.item(items, key, blank)
