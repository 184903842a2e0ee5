"""Works out what is the same for every character, by running the book's generated code."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

from ..codegen import Program
from ..formula.facts import fields_read, reads_of
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..runtime.values.address import Address
from ..runtime.values.functions import RuleError
from ..runtime.values.types import Type

_SET_BY_A_SHEET = frozenset(("granted", "quantity", "owner"))
_NEVER_FIXED = frozenset((Op.SECTION, Op.DICE, Op.FACE, Op.ROLL, Op.RECUR, Op.REPEAT, Op.STATE))


class Constants:
    def __init__(self, program: Program) -> None:
        rules, self._program = program.rulebook.rules, program
        self._named = {it.id: it for it in rules.formulas} | rules.kind_values
        every = (*rules.formulas, *rules.derived, *rules.rolls, *rules.kind_values.values())
        self._bodies: dict[str, Formula] = {it.body.address: it.body for it in every}
        self._needs, self._as_formula = cache(self._find_needs), cache(self._make_formula)

    def of(self, formula: Formula, given: Mapping[str, object], chosen: frozenset[str]) -> Any:
        """None if a character, a local that is not `given` or a choice has a say."""
        if formula.node.op == Op.VALUE:
            return formula.node.value
        needs = self._needs(formula)
        if needs is None or not needs[0].keys() <= given.keys() or needs[1] & chosen:
            return None
        try:
            return self._program.run(formula, *(given.get(id) for id, _ in formula.parameters))
        except RuleError:
            return None

    def of_part(self, node: Node, given: Mapping[str, object], chosen: frozenset[str]) -> Any:
        if any(part.op in _NEVER_FIXED for part in node.walk()):
            return None
        return self.of(self._as_formula(node), given, chosen)

    def _find_needs(self, formula: Formula) -> tuple[dict[str, Type], frozenset[str]] | None:
        """Its locals, and the fields that it or any formula under it reads."""
        if any(it.what != "derived" or it.effective or "." not in it.id for it in formula.reads):
            return None
        fields = fields_read(formula, self._named)
        return None if fields & _SET_BY_A_SHEET else (_free_locals(formula.node), fields)

    def _make_formula(self, node: Node) -> Formula:
        locals = tuple(_free_locals(node).items())
        return Formula(Address("formula"), node, locals, reads_of(node, self._bodies), "")


def _free_locals(node: Node) -> dict[str, Type]:
    found = {node.name: node.type} if node.op == Op.LOCAL else {}
    for place, arg in enumerate(node.args):
        inner = _free_locals(arg)
        if place and node.op in (Op.FOR, Op.LET):
            inner.pop(node.name, None)
        found |= inner
    return found
