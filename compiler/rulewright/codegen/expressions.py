"""Emits Python for operators and built-in functions, and picks the emitter of every operation."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import assert_never

from ..formula.nodes import drops_specialty, is_local, is_true
from ..formula.operations import Builtin, Op, Operation
from ..formula.tree import Node
from ..runtime.values import functions as fn
from . import dice, lookups
from .pools import Pool
from .writer import Code, Emitter, Precedence, Writer

_INFIX: dict[Operation, Precedence] = {
    **dict.fromkeys((Op.LT, Op.LE, Op.GT, Op.GE), Precedence.COMPARE),
    **dict.fromkeys((Op.ADD, Op.SUB), Precedence.SUM),
    Op.MUL: Precedence.PRODUCT,
}


def _operand(writer: Writer, node: Node, precedence: int) -> str:
    """Several dice are wrapped, so that their odds are solved once and not for every branch."""
    if sum(part.op in (Op.DICE, Op.ROLL) for part in node.walk()) > 1 and node.type.item is None:
        return f"dice.part(lambda: {writer.text(node)})"
    return writer.text(node, precedence)


def _infix(writer: Writer, node: Node) -> Code:
    precedence = _INFIX[node.op]
    left = _operand(writer, node.args[0], precedence + (precedence == Precedence.COMPARE))
    return Code(f"{left} {node.op} {_operand(writer, node.args[1], precedence + 1)}", precedence)


def _logic(writer: Writer, node: Node) -> Code:
    precedence = Precedence.AND if node.op == Op.AND else Precedence.OR
    return Code(f" {node.op} ".join(writer.text(arg, precedence) for arg in node.args), precedence)


def _name_of(op: Builtin) -> str:
    name = op.function.__name__
    return f"fn.{name}" if op.function.__module__ == fn.__name__ else name


def _builtin(op: Builtin, writer: Writer, node: Node) -> Code:
    texts = ((arg, writer.text(arg)) for arg in node.args)
    operands = [writer.metered(arg, text) if arg.type.item else text for arg, text in texts]
    site = [writer.error_site(node)] if op.signature.can_fail else []
    return Code(f"{_name_of(op)}({', '.join([*operands, *site])})")


def _streaming(function: str, writer: Writer, node: Node) -> Code:
    """A function that may stop early, so that the rest of its list need not be built."""
    return Code(f"{function}({writer.items(node.args[0])})")


def _exhausting(function: str, writer: Writer, node: Node) -> Code:
    """A function that reads its whole list. Python fills a list faster than it runs a generator."""
    [items] = node.args
    text = writer.items(items)
    loops = items.op == Op.FOR and not items.rolls_dice
    return Code(f"{function}([{text}])" if loops else f"{function}({text})")


def _given(writer: Writer, node: Node) -> Code:
    return Code(f"bool({writer.text(node.args[0])})")


def _as_list(writer: Writer, node: Node) -> Code:
    return Code(f"list({writer.items(node)})")


def _list(writer: Writer, node: Node) -> Code:
    return Code(f"({', '.join(map(writer.text, node.args))}{',' * (len(node.args) == 1)})")


def _range(writer: Writer, node: Node) -> Code:
    return Code(f"fn.span({', '.join(map(writer.text, node.args))}, {writer.error_site(node)})")


def _for(writer: Writer, node: Node) -> Code:
    source, condition, item = node.args
    if isinstance(node.value, Pool):
        return Code(f"[*{writer.pool(node)}]")
    if is_true(condition) and is_local(item, node.name) and not writer.tracing:
        return Code(f"list({writer.items(source)})")
    return Code(f"[{writer.loop(node)}]")


def _join(writer: Writer, node: Node) -> Code:
    return Code(f"({', '.join(f'*{writer.metered(arg, writer.atom(arg))}' for arg in node.args)})")


def _text(writer: Writer, node: Node) -> Code:
    return Code(f"fn.text({', '.join(map(writer.text, node.args))})")


def _if(writer: Writer, node: Node) -> Code:
    test, yes, no = node.args
    chosen, asked = writer.text(yes, Precedence.OR), writer.text(test, Precedence.OR)
    return Code(f"{chosen} if {asked} else {writer.text(no)}", Precedence.IF)


def _not(writer: Writer, node: Node) -> Code:
    [inner] = node.args
    asks: dict[Operation, Callable[[Writer, Node, str], Code]] = {
        Op.OWNS: lookups.write_owns,
        Op.STATED: lookups.write_stated,
        Op.IN: _in,
    }
    if inner.op in asks and not writer.tracing:
        return asks[inner.op](writer, inner, "not in")
    if inner.op == Op.OF and not writer.tracing:
        who, value = inner.args
        return lookups.write_of(writer, inner._replace(args=(who, node._replace(args=(value,)))))
    return Code(f"not {writer.text(inner, Precedence.NOT)}", Precedence.NOT)


def _identity(writer: Writer, node: Node, other: Node) -> str:
    if drops_specialty(node, other, writer.unit.specialised):
        return f"{writer.atom(node)}.id"
    return writer.key(node, Precedence.SUM)


def _equal(writer: Writer, node: Node) -> Code:
    left, right = node.args
    return Code(
        f"{_identity(writer, left, right)} {node.op} {_identity(writer, right, left)}",
        Precedence.COMPARE,
    )


def _in(writer: Writer, node: Node, word: str = "in") -> Code:
    item, container = node.args
    if (
        container.op == Op.ENTRIES
        and container.name in writer.unit.kinds
        and not writer.unit.specialised
    ):
        held = writer.unit.kinds[container.name].by_id
    elif container.op == Op.LIST and container.args:
        held = f"({', '.join(map(writer.key, container.args))}{',' * (len(container.args) == 1)})"
    else:
        held = writer.text(container, Precedence.SUM)
        if container.type.base == "list" and container.op != Op.RANGE:
            held = writer.metered(container, held)
    return Code(f"{_identity(writer, item, container)} {word} {held}", Precedence.COMPARE)


def _neg(writer: Writer, node: Node) -> Code:
    return Code(f"-{writer.text(node.args[0], Precedence.POWER)}", Precedence.SIGN)


def _divisor(writer: Writer, node: Node, precedence: int) -> str:
    divisor = node.args[1]
    if divisor.op == Op.VALUE:
        return writer.text(divisor, precedence)
    return f"fn.nonzero({writer.text(divisor)}, {writer.error_site(divisor)})"


def _divide(writer: Writer, node: Node) -> Code:
    return Code(f"Fraction({writer.text(node.args[0])}, {_divisor(writer, node, Precedence.IF)})")


def _mod(writer: Writer, node: Node) -> Code:
    dividend = writer.text(node.args[0], Precedence.PRODUCT)
    return Code(f"{dividend} % {_divisor(writer, node, Precedence.SIGN)}", Precedence.PRODUCT)


def _round(writer: Writer, node: Node) -> Code:
    [number] = node.args
    if number.op != Op.DIV or writer.tracing:
        return Code(f"{node.op}({writer.text(number)})")
    divisor = _divisor(writer, number, Precedence.SIGN)
    if node.op == Builtin.FLOOR:
        return Code(
            f"{writer.text(number.args[0], Precedence.PRODUCT)} // {divisor}", Precedence.PRODUCT
        )
    return Code(f"-(-{writer.atom(number.args[0])} // {divisor})", Precedence.SIGN)


def _power(writer: Writer, node: Node) -> Code:
    base, exponent = node.args
    if exponent.op == Op.VALUE and 0 < exponent.value <= 3:
        return Code(f"{writer.atom(base)} ** {exponent.value}", Precedence.POWER)
    function = "whole_power" if node.type.base == "int" else "power"
    return Code(
        f"fn.{function}({writer.text(base)}, {writer.text(exponent)}, {writer.error_site(node)})"
    )


def _extreme(writer: Writer, node: Node) -> Code:
    [numbers] = node.args
    if node.type.base == "number":
        items = writer.loop(numbers) if numbers.op == Op.FOR else writer.items(numbers)
        return Code(f"fn.{'least' if node.op == Builtin.MIN else 'greatest'}({items})")
    if numbers.op == Op.LIST and len(numbers.args) > 1:
        return Code(f"{node.op}({', '.join(map(writer.text, numbers.args))})")
    return Code(f"{node.op}({writer.metered(numbers, writer.text(numbers))}, default=0)")


def _sum(writer: Writer, node: Node) -> Code:
    return _exhausting("fn.total" if node.type.base == "number" else "sum", writer, node)


def _count(writer: Writer, node: Node) -> Code:
    [items] = node.args
    # Only an item that cannot fail may go unread.
    plain = items.op == Op.FOR and items.args[2].op in (Op.LOCAL, Op.VALUE)
    if plain and not writer.tracing and not items.rolls_dice:
        return Code(f"sum({writer.loop(items, '1')})")
    return Code(f"len({writer.text(items.args[0] if items.op == Op.KEYS else items)})")


def _reverse(writer: Writer, node: Node) -> Code:
    [items] = node.args
    return Code(f"{writer.metered(items, writer.atom(items))}[::-1]")


def _at_least(writer: Writer, node: Node) -> Code:
    count, conditions = node.args
    met = f"sum({writer.items(conditions)})"
    if count.op != Op.VALUE:  # it is worked out first
        return Code(f"{writer.text(count, Precedence.SUM)} <= {met}", Precedence.COMPARE)
    return Code(f"{met} >= {writer.text(count, Precedence.SUM)}", Precedence.COMPARE)


@cache
def emitter_for(op: Operation) -> Emitter:
    match op:
        case Op.VALUE:
            return lookups.write_value
        case Op.BLANK:
            return lookups.write_blank
        case Op.ENTRY:
            return lookups.write_entry
        case Op.ENTRIES:
            return lookups.write_entries
        case Op.LOCAL:
            return lookups.write_local
        case Op.FIELD:
            return lookups.write_field
        case Op.STATED:
            return lookups.write_stated
        case Op.SECTION:
            return lookups.write_section
        case Op.OWNS:
            return lookups.write_owns
        case Op.RATED:
            return lookups.write_rated
        case Op.RATING:
            return lookups.write_rating
        case Op.SPECIALTY:
            return lookups.write_specialty
        case Op.EFFECTIVE:
            return lookups.write_effective
        case Op.OPTION:
            return lookups.write_option
        case Op.BUDGET:
            return lookups.write_budget
        case Op.GM:
            return lookups.write_gm
        case Op.TABLE:
            return lookups.write_table
        case Op.INDEX:
            return lookups.write_index
        case Op.CALL | Op.DERIVED | Op.ROLL | Op.RECUR:
            return lookups.write_call
        case Op.DICE:
            return dice.write_dice
        case Op.FACE:
            return dice.write_face
        case Op.OF:
            return lookups.write_of
        case Op.SELF:
            return lookups.write_self
        case Op.NAME:
            return lookups.write_name
        case Op.LINK:
            return lookups.write_link
        case Op.POOL:
            return lookups.write_pool
        case Op.FIGURE:
            return lookups.write_figure
        case Op.STEP:
            return lookups.write_step
        case Op.TOTAL:
            return dice.write_total
        case Op.HIGHEST | Op.LOWEST:
            return dice.write_keep
        case Op.GIVEN:
            return _given
        case Op.LIST:
            return _list
        case Op.RANGE:
            return _range
        case Op.FOR:
            return _for
        case Op.JOIN:
            return _join
        case Op.TEXT:
            return _text
        case Op.IF:
            return _if
        case Op.NOT:
            return _not
        case Op.IN:
            return _in
        case Op.NEG:
            return _neg
        case Op.MOD:
            return _mod
        case Op.KEYS | Op.VALUES:
            return _as_list
        case Op.AND | Op.OR:
            return _logic
        case Op.ANY | Op.ALL:
            return partial(_streaming, op)
        case Op.EQ | Op.NE:
            return _equal
        case Op.LT | Op.LE | Op.GT | Op.GE | Op.ADD | Op.SUB | Op.MUL:
            return _infix
        case Op.DIV:
            return _divide
        case Op.POW:
            return _power
        case Builtin.FLOOR | Builtin.CEIL:
            return _round
        case Builtin.MIN | Builtin.MAX:
            return _extreme
        case Builtin.COUNT:
            return _count
        case Builtin.REVERSE:
            return _reverse
        case Builtin.AT_LEAST:
            return _at_least
        case Builtin.SUM:
            return _sum
        case Builtin() if op in (Builtin.SORT, Builtin.DISTINCT):
            return partial(_exhausting, _name_of(op))
        case Builtin():
            return partial(_builtin, op)
        case Op.LET | Op.REPEAT | Op.STATE | Op.ERROR:
            raise ValueError(f"`{op}` is no expression")
        case _:
            assert_never(op)
