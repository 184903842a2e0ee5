"""A formula from outside, such as a question, typed against a bundle alone."""

from __future__ import annotations

from ..diagnostics import Report
from ..formula.compile import type_formula
from ..formula.estimate import estimate
from ..formula.lowering import lower, specialised_kinds
from ..formula.nodes import derived_address
from ..formula.operations import Op
from ..formula.symbols import Scope, Symbols
from ..formula.tree import Formula, Node
from ..model.context import check_cost
from ..runtime.values.address import Address
from ..runtime.values.book import LinkedBook
from ..runtime.values.rules import Rule
from ..source import Scalar
from .trees import Json, Trees


def outside_formula(bundle: Json, book: LinkedBook, text: Scalar, report: Report) -> Rule | None:
    """None after an error."""
    rules, symbols = book.rules, Symbols(book.rules)
    symbols.from_outside = True
    groups = {"derived": rules.derived, "formulas": rules.formulas, "rolls": rules.rolls}
    named = {Address(group, it.id): it for group, its in groups.items() for it in its}
    named |= {derived_address(name): value for name, value in rules.kind_values.items()}
    # Only the type of each matters here.
    symbols.checked = {
        address: Formula(address, Node(Op.BLANK, it.gives, text.place), (), frozenset(), "")
        for address, it in named.items()
    }
    node = type_formula(text, text.place_of, symbols, report, Scope())
    known = {at: estimate(it.node, symbols, {}) for at, it in symbols.checked.items()}
    check_cost(node, symbols, known, report)
    if report.failed:
        return None
    trees = Trees(bundle)
    trees.book = book
    return trees.rule({"tree": lower(node, specialised_kinds(rules), additive=False)})
