"""Dependency analysis: the formulas, locals, fields and character data that a formula reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..runtime.values.address import Address
from ..runtime.values.rules import Function
from .nodes import address_of, is_derived
from .operations import Op
from .tree import Formula, Node, Read

CALLS = (Op.CALL, Op.ROLL, Op.DERIVED)


def called(node: Node) -> Address:
    """The address of the formula, roll or derived value that a node uses, if any."""
    return address_of(node) if node.op in CALLS else Address()


def reads_of(root: Node, checked: Mapping[str, Formula]) -> frozenset[Read]:
    found: set[Read] = set()
    pending = [(root, False)]
    while pending:
        node, effective = pending.pop()
        op, rest = node.op, node.args
        match op:
            case Op.ENTRY | Op.VALUE:  # the commonest, so they skip the other cases
                continue
            case Op.OWNS | Op.RATED | Op.RATING:
                key, *sections = node.args
                rest = (key,)
                named = key.args[0] if key.op == Op.SPECIALTY else key
                entry = named.name if named.op == Op.ENTRY else ""
                found.update([Read(_span(it), it.name, entry, effective) for it in sections])
            case Op.SECTION:
                found.add(Read(_span(node), node.name))
            case Op.BUDGET | Op.OPTION:
                found.add(Read(str(op), node.name, "", effective))
            case Op.DERIVED | Op.RECUR if is_derived(node):
                entry = next((it.name for it in node.args if it.op == Op.ENTRY), "")
                found.add(Read("derived", node.name, entry, effective))
            case Op.POOL:
                found.add(Read("pool", node.name, node.value.partition(".")[0]))
            case Op.FIGURE:
                found.add(Read("figure", node.name))
            case Op.OF | Op.SELF | Op.NAME | Op.LINK:
                found.add(Read("other", ""))
            case Op.STEP:
                found.add(Read("step_number", ""))
            case Op.GM:
                found.add(Read(str(op), node.value))
        if op in CALLS:
            found.update(checked[called(node)].reads)
        effective = op == Op.EFFECTIVE
        pending += [(arg, effective) for arg in rest]
    return frozenset(found)


def _span(section: Node) -> str:
    return "section" if section.value == "now" else str(section.value)


def reads_character(formula: Formula) -> bool:
    return any(read.what != "derived" or read.effective for read in formula.reads)


def nodes_by_op(formulas: Iterable[Formula]) -> dict[str, list[Node]]:
    found: dict[str, list[Node]] = {}
    for formula in formulas:
        for node in formula.node.walk():
            found.setdefault(node.op, []).append(node)
    return found


def uses(node: Node, *names: str) -> bool:
    return any(part.op == Op.LOCAL and part.name in names for part in node.walk())


def fields_read(formula: Formula, named: Mapping[str, Function[Formula]]) -> frozenset[str]:
    """Also through the formulas and kinds' values that it uses, which `named` has by name."""
    fields, seen, pending = set(), set(), [formula]
    while pending:
        for node in pending.pop().node.walk():
            if node.op in (Op.FIELD, Op.STATED):
                fields.add(node.name)
            elif node.op in CALLS and node.args and node.name in named and node.name not in seen:
                seen.add(node.name)
                pending.append(named[node.name].body)
    return frozenset(fields)
