"""Formulas and tables that neither a rule nor a reader ever meets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ..diagnostics import Diagnostic
from ..formula.nodes import address_of
from ..formula.operations import Op
from ..model.rulebook import Embed, Link
from ..runtime.values.address import Address
from .study import Study

_USES = (Op.CALL, Op.TABLE)


def _uses(study: Study) -> dict[str, set[str]]:
    """By formula or table, what it uses; under "", what the rest of the book uses."""
    uses: dict[str, set[str]] = defaultdict(set)

    def user(address: Address) -> str:
        return address.thing if address.group in ("formulas", "tables") else ""

    for formula in study.rulebook.formulas:
        for node in formula.node.walk():
            if node.op in _USES:
                uses[user(formula.address)].add(address_of(node))
    for address, text in study.rulebook.texts():
        for part in text.parts:
            if isinstance(part, (Link, Embed)):
                uses[user(address)].add(part.address.thing)
    uses[""].update(
        Address("tables", table.id) for table in study.rulebook.rules.tables if table.roll
    )
    return uses


def inherited(study: Study) -> set[str]:
    """An overlay answers for what it adds, not for what it leaves idle."""
    book = study.rulebook
    added = {change.address for change in book.changes if change.action == "added"}
    return set(book.about) - added if book.rules.bases else set()


def check_unused(study: Study) -> Iterator[Diagnostic]:
    """What only an unused one uses goes unreported, since it is the same mistake."""
    rules, uses = study.rulebook.rules, _uses(study)
    used = {thing for user, things in uses.items() for thing in things - {user}}
    used |= inherited(study)
    for formula in rules.formulas:
        if (address := Address("formulas", formula.id)) not in used:
            yield Diagnostic(
                "unused_formula",
                f"nothing uses the formula `{formula.id}`",
                study.index.place(address),
                "warning",
                help=f"use it in a rule or an example, link to it as [[{address}]], or remove it",
                about=address,
            )
    for table in rules.tables:
        if (address := Address("tables", table.id)) not in used:
            yield Diagnostic(
                "unused_table",
                f"nothing uses the table `{table.id}`",
                study.index.place(address),
                "warning",
                help=f"use it in a rule, show it with ![[{address}]], or remove it",
                about=address,
            )
