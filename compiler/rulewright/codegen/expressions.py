"""The Python for operators and built-in functions, and the form of every op."""

from __future__ import annotations

from ..formula.ops import drops_specialty, is_local, is_true
from ..formula.tree import Node
from .dice import DICE
from .reading import READING, write_owns, write_stated
from .writer import Binds, Code, Form, Writer

_INFIX = {
    **dict.fromkeys(("<", "<=", ">", ">="), Binds.COMPARE),
    **dict.fromkeys(("+", "-"), Binds.SUM),
    "*": Binds.PRODUCT,
}
_CALLS = {
    "abs": "abs",
    "trunc": "trunc",
    "round_half_even": "round",
    "round_half_up": "fn.round_half_up",
    "round_half_down": "fn.round_half_down",
    "given": "bool",
}
_OVER_ITEMS = {
    "sum": "sum",
    "any": "any",
    "all": "all",
    "sort": "sorted",
    "distinct": "fn.distinct",
}


def _operand(writer: Writer, node: Node, binds: int) -> str:
    """Several dice are wrapped, so that their odds are solved once and not for every branch."""
    if sum(part.op in ("dice", "roll") for part in node.walk()) > 1 and node.type.item is None:
        return f"dice.part(lambda: {writer.text(node)})"
    return writer.text(node, binds)


def _infix(writer: Writer, node: Node) -> Code:
    binds = _INFIX[node.op]
    left = _operand(writer, node.args[0], binds + (binds == Binds.COMPARE))
    return Code(f"{left} {node.op} {_operand(writer, node.args[1], binds + 1)}", binds)


def _logic(writer: Writer, node: Node) -> Code:
    binds = Binds.AND if node.op == "and" else Binds.OR
    return Code(f" {node.op} ".join(writer.text(arg, binds) for arg in node.args), binds)


def _call(writer: Writer, node: Node) -> Code:
    return Code(f"{_CALLS[node.op]}({writer.text(node.args[0])})")


def _over_items(writer: Writer, node: Node) -> Code:
    return Code(f"{_OVER_ITEMS[node.op]}({writer.items(node.args[0])})")


def _as_list(writer: Writer, node: Node) -> Code:
    return Code(f"list({writer.items(node)})")


def _list(writer: Writer, node: Node) -> Code:
    return Code(f"({', '.join(map(writer.text, node.args))}{',' * (len(node.args) == 1)})")


def _range(writer: Writer, node: Node) -> Code:
    return Code(f"fn.span({', '.join(map(writer.text, node.args))}, {writer.spot(node)})")


def _for(writer: Writer, node: Node) -> Code:
    source, condition, item = node.args
    if is_true(condition) and is_local(item, node.name) and not writer.tracing:
        return Code(f"list({writer.items(source)})")
    return Code(f"[{writer.loop(node)}]")


def _join(writer: Writer, node: Node) -> Code:
    return Code(f"({', '.join(f'*{writer.walked(arg, writer.atom(arg))}' for arg in node.args)})")


def _text(writer: Writer, node: Node) -> Code:
    return Code(f"fn.text({', '.join(map(writer.text, node.args))})")


def _if(writer: Writer, node: Node) -> Code:
    test, yes, no = node.args
    return Code(
        f"{writer.text(yes, Binds.OR)} if {writer.text(test, Binds.OR)} else {writer.text(no)}",
        Binds.IF,
    )


def _not(writer: Writer, node: Node) -> Code:
    [inner] = node.args
    asks = {"owns": write_owns, "stated": write_stated, "in": _in}
    if inner.op in asks and not writer.tracing:
        return asks[inner.op](writer, inner, "not in")
    return Code(f"not {writer.text(inner, Binds.NOT)}", Binds.NOT)


def _identity(writer: Writer, node: Node, other: Node) -> str:
    if drops_specialty(node, other, writer.unit.specialised):
        return f"{writer.atom(node)}.id"
    return writer.key(node, Binds.SUM)


def _equal(writer: Writer, node: Node) -> Code:
    left, right = node.args
    return Code(
        f"{_identity(writer, left, right)} {node.op} {_identity(writer, right, left)}",
        Binds.COMPARE,
    )


def _in(writer: Writer, node: Node, word: str = "in") -> Code:
    item, container = node.args
    if (
        container.op == "entries"
        and container.name in writer.unit.kinds
        and not writer.unit.specialised
    ):
        held = writer.unit.kinds[container.name].by_id
    elif container.op == "list" and container.args:
        held = f"({', '.join(map(writer.key, container.args))}{',' * (len(container.args) == 1)})"
    else:
        held = writer.text(container, Binds.SUM)
        if container.type.base == "list" and container.op != "range":
            held = writer.walked(container, held)
    return Code(f"{_identity(writer, item, container)} {word} {held}", Binds.COMPARE)


def _neg(writer: Writer, node: Node) -> Code:
    return Code(f"-{writer.text(node.args[0], Binds.POWER)}", Binds.SIGN)


def _divisor(writer: Writer, node: Node, binds: int) -> str:
    divisor = node.args[1]
    if divisor.op == "value":
        return writer.text(divisor, binds)
    return f"fn.nonzero({writer.text(divisor)}, {writer.spot(divisor)})"


def _divide(writer: Writer, node: Node) -> Code:
    return Code(f"Fraction({writer.text(node.args[0])}, {_divisor(writer, node, Binds.IF)})")


def _mod(writer: Writer, node: Node) -> Code:
    return Code(
        f"{writer.text(node.args[0], Binds.PRODUCT)} % {_divisor(writer, node, Binds.SIGN)}",
        Binds.PRODUCT,
    )


def _round(writer: Writer, node: Node) -> Code:
    [number] = node.args
    if number.op != "/" or writer.tracing:
        return Code(f"{node.op}({writer.text(number)})")
    divisor = _divisor(writer, number, Binds.SIGN)
    if node.op == "floor":
        return Code(f"{writer.text(number.args[0], Binds.PRODUCT)} // {divisor}", Binds.PRODUCT)
    return Code(f"-(-{writer.atom(number.args[0])} // {divisor})", Binds.SIGN)


def _power(writer: Writer, node: Node) -> Code:
    base, exponent = node.args
    if exponent.op == "value" and 0 < exponent.value <= 3:
        return Code(f"{writer.atom(base)} ** {exponent.value}", Binds.POWER)
    function = "whole_power" if node.type.base == "int" else "power"
    return Code(f"fn.{function}({writer.text(base)}, {writer.text(exponent)}, {writer.spot(node)})")


def _extreme(writer: Writer, node: Node) -> Code:
    [numbers] = node.args
    if node.type.base == "number":
        items = f"({writer.loop(numbers)})" if numbers.op == "for" else writer.items(numbers)
        return Code(f"fn.{'least' if node.op == 'min' else 'greatest'}({items})")
    if numbers.op == "list" and len(numbers.args) > 1:
        return Code(f"{node.op}({', '.join(map(writer.text, numbers.args))})")
    return Code(f"{node.op}({writer.walked(numbers, writer.text(numbers))}, default=0)")


def _count(writer: Writer, node: Node) -> Code:
    [items] = node.args
    # Only an item that cannot fail may go unread.
    plain = items.op == "for" and items.args[2].op in ("local", "value")
    if plain and not writer.tracing and not items.rolls_dice:
        return Code(f"sum({writer.loop(items, '1')})")
    return Code(f"len({writer.text(items.args[0] if items.op == 'keys' else items)})")


def _reverse(writer: Writer, node: Node) -> Code:
    [items] = node.args
    return Code(f"{writer.walked(items, writer.atom(items))}[::-1]")


def _at_least(writer: Writer, node: Node) -> Code:
    count, conditions = node.args
    met = f"sum({writer.items(conditions)})"
    if count.op != "value":  # it is worked out first
        return Code(f"{writer.text(count, Binds.SUM)} <= {met}", Binds.COMPARE)
    return Code(f"{met} >= {writer.text(count, Binds.SUM)}", Binds.COMPARE)


FORMS: dict[str, Form] = {
    "list": _list,
    "range": _range,
    "for": _for,
    "join": _join,
    "text": _text,
    "if": _if,
    "not": _not,
    "in": _in,
    "neg": _neg,
    "mod": _mod,
    "count": _count,
    "reverse": _reverse,
    "at_least": _at_least,
    "/": _divide,
    "^": _power,
    **dict.fromkeys(_INFIX, _infix),
    **dict.fromkeys(_CALLS, _call),
    **dict.fromkeys(_OVER_ITEMS, _over_items),
    **dict.fromkeys(("and", "or"), _logic),
    **dict.fromkeys(("==", "!="), _equal),
    **dict.fromkeys(("floor", "ceil"), _round),
    **dict.fromkeys(("min", "max"), _extreme),
    **dict.fromkeys(("keys", "values"), _as_list),
    **READING,
    **DICE,
}
