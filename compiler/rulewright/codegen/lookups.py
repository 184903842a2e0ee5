"""Emits Python for literals, locals, calls, and look-ups in the book or the character."""

from __future__ import annotations

from ..formula.nodes import address_of
from ..formula.operations import Op
from ..formula.tree import Node
from ..formula.types import is_entry
from ..runtime.values.things import attribute
from .literals import literal
from .writer import Code, Precedence, Writer


def _method(writer: Writer, name: str, *arguments: str) -> str:
    return f"{writer.character}.{name}({', '.join(arguments)})"


def write_of(writer: Writer, node: Node) -> Code:
    who, value = node.args
    asker, writer.character = writer.character, writer.atom(who)
    text = writer.atom(value)
    writer.character = asker
    return Code(text)


def write_self(writer: Writer, node: Node) -> Code:
    return Code("c")


def write_name(writer: Writer, node: Node) -> Code:
    return Code(f"{writer.character}.name_")


def write_link(writer: Writer, node: Node) -> Code:
    several = node.type.base == "list"
    return Code(_method(writer, "links_to_" if several else "link_to_", literal(node.name)))


def write_pool(writer: Writer, node: Node) -> Code:
    method = "whole_pool_" if node.type.base == "int" else "pool_"
    entry = map(writer.text, node.args)
    return Code(_method(writer, method, literal(node.name), literal(node.value), *entry))


def write_figure(writer: Writer, node: Node) -> Code:
    value, *inputs = node.args
    given = map(writer.untraced, inputs)
    return Code(_method(writer, "figure_", writer.text(value), literal(node.name), *given))


def write_value(writer: Writer, node: Node) -> Code:
    text = literal(node.value)
    return Code(text, Precedence.SIGN if text[0] == "-" else Precedence.ATOM)


def write_blank(writer: Writer, node: Node) -> Code:
    return Code(writer.unit.blank(node.type))


def write_entry(writer: Writer, node: Node) -> Code:
    return Code(f"{writer.unit.kinds[node.type.kinds[0]].by_id}[{literal(node.name)}]")


def write_entries(writer: Writer, node: Node) -> Code:
    assert node.type.item is not None
    lists = [writer.unit.kinds[kind].every for kind in node.type.item.kinds]
    return Code(lists[0] if len(lists) == 1 else f"({', '.join(f'*{name}' for name in lists)})")


def write_local(writer: Writer, node: Node) -> Code:
    return Code(writer.local(node.name))


def write_field(writer: Writer, node: Node) -> Code:
    name = node.name if node.name in ("name", "granted") else attribute(node.name)
    return Code(f"{writer.atom(node.args[0])}.{name}")


def write_stated(writer: Writer, node: Node, word: str = "in") -> Code:
    return Code(
        f"{literal(node.name)} {word} {writer.atom(node.args[0])}.stated", Precedence.COMPARE
    )


def write_section(writer: Writer, node: Node) -> Code:
    span = "" if node.value == "now" else f".{node.value}"
    return Code(f"{writer.character}{span}.{attribute(node.name)}")


def write_owns(writer: Writer, node: Node, word: str = "in") -> Code:
    entry, section = node.args
    key = writer.key(entry, Precedence.SUM)
    if is_entry(section.type):
        return Code(
            f"{writer.text(section)} {'==' if word == 'in' else '!='} {key}", Precedence.COMPARE
        )
    held = f"{writer.character}.owned[{literal(section.name)}]"
    held = held if section.value == "now" else writer.text(section)
    return Code(f"{key} {word} {held}", Precedence.COMPARE)


def write_rated(writer: Writer, node: Node) -> Code:
    entry, section = node.args
    if entry.op != Op.SPECIALTY and not writer.unit.specialised.isdisjoint(entry.type.kinds):
        return write_rating(writer, node)
    if entry.op == Op.ENTRY and entry.type.kinds[0] in section.type.kinds:
        return Code(f"{writer.text(section)}[{literal(entry.name)}]")
    return Code(f"{writer.text(section)}.get({writer.key(entry)}, 0)")


def write_rating(writer: Writer, node: Node) -> Code:
    entry, *sections = node.args
    return Code(f"fn.rating({writer.key(entry)}, {', '.join(map(writer.text, sections))})")


def write_specialty(writer: Writer, node: Node) -> Code:
    return Code(f"BOOK.specialty({', '.join(map(writer.text, node.args))})")


def write_effective(writer: Writer, node: Node) -> Code:
    [plain] = node.args
    text = writer.text(plain)
    entry = [writer.untraced(it) for it in plain.args[:1]]
    without = [f"without=({''.join(f'{literal(id)}, ' for id in node.value)})"] * bool(node.value)
    for to in plain.args[1:] or node.args:
        text = _method(writer, "with_bonuses", text, literal(to.name), *entry, *without)
    return Code(text)


def write_step(writer: Writer, node: Node) -> Code:
    return Code(f"{writer.character}.step.number_")


def write_option(writer: Writer, node: Node) -> Code:
    return Code(f"{literal(node.name)} in {writer.character}.options", Precedence.COMPARE)


def write_budget(writer: Writer, node: Node) -> Code:
    return Code(_method(writer, f"budgets.{node.value}", literal(node.name)))


def write_gm(writer: Writer, node: Node) -> Code:
    return Code(f"{writer.character}.approved")


def write_table(writer: Writer, node: Node) -> Code:
    return Code(f"{writer.unit.cells[node.name, node.value]}[{writer.key(node.args[0])}]")


def write_index(writer: Writer, node: Node) -> Code:
    container, key = node.args
    if container.type.parts:
        return Code(f"{writer.atom(container)}[{key.value - 1}]")
    blank = writer.unit.blank(node.type)
    if container.type.base == "map":
        return Code(f"{writer.atom(container)}.get({writer.key(key)}, {blank})")
    return Code(f"fn.item({writer.text(container)}, {writer.text(key)}, {blank})")


def write_call(writer: Writer, node: Node) -> Code:
    name, function = writer.unit.functions[address_of(node)]
    leading = ["dice"] * (node.op == Op.ROLL) + [writer.character] * function.reads_character
    if address_of(node) in writer.unit.constants:
        return Code(name)
    text = f"{name}({', '.join([*leading, *map(writer.text, node.args)])})"
    return Code(f"dice.part(lambda: {text})" if node.op == Op.ROLL else text)
