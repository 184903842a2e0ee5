"""Conditions: requirements, named checks, and the `where` of fields and choices."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any, cast

from ..formula import facts
from ..formula.english import plain_requirement
from ..formula.monotonicity import direction
from ..formula.operations import Op
from ..formula.shortfall import shortfall
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, list_of
from ..messages import Deferred
from ..runtime.values.address import Address
from ..runtime.values.rules import Condition, Severity
from ..source.tree import Items, Keys
from .context import Context, as_keys, as_list, scalar, things
from .gauges import about_section, read_gauges
from .text import read_message, read_wording

Conditions = tuple[Condition[Formula], ...]


def condition(
    context: Context, id: str, code: str, holds: Formula, shown: Node | None = None, **more: Any
) -> Condition[Formula]:
    """`shown` is the part to put into words, if not all."""
    if "text" not in more and not context.report.failed:
        more["text"] = _in_words(context, shown or holds.node)
    more.setdefault("order_matters", direction(holds.node, context.symbols.checked) not in (0, 1))
    standing = code == "failed_check" and not holds.parameters
    if (standing or more["order_matters"]) and not context.report.failed:
        distance = shortfall(holds.node, context.symbols.checked)
        more["shortfall"] = distance and replace(holds, node=distance, source="")
    approvals = tuple(sorted([read.id for read in holds.reads if read.what == "gm"]))
    return Condition(id, code, holds, approvals=approvals, **more)


def _in_words(context: Context, node: Node) -> Deferred:
    return Deferred(partial(plain_requirement, node, context.name_of, context.symbols.sections))


def _stated(
    context: Context, id: Address, code: str, keys: Keys, scope: Scope, **more: Any
) -> Condition[Formula]:
    text = scalar(keys, "rule")
    assert text is not None
    holds = context.finish(id, context.node(text, scope, BOOL), scope, text)
    message = read_message(context, scalar(keys, "message"), id, scope)
    wording = read_wording(context, id, keys, scope)
    if code == "failed_check":
        more["shows"] = read_gauges(context, id, keys, holds, scope)
    elif context.choices and "this" in scope.locals and not context.report.failed:
        more["answers"] = _answers_read(context, holds)
    if code == "not_allowed":
        more["general"] = not facts.uses(holds.node, *scope.locals)
    if (
        code != "failed_check"
        and holds.node.op == Op.AND
        and not (message or wording or context.report.failed)
    ):
        parts = holds.node.args
        more["clauses"] = tuple(_in_words(context, part) for part in parts)
        more["met"] = replace(
            holds, node=Node(Op.LIST, list_of(BOOL), holds.place, parts), source=""
        )
    return condition(context, id, code, holds, wording, message=message, **more)


def _answers_read(context: Context, holds: Formula) -> tuple[str, ...]:
    """Also through the formulas that it hands an entry to."""
    found, seen, pending = set(), set(), [holds]
    while pending:
        formula = pending.pop()
        own = [name for name, _ in formula.parameters if formula is not holds or name == "this"]
        for node in (node for node in formula.node.walk() if node.args):
            if node.op in (Op.FIELD, Op.STATED) and facts.uses(node, *own):
                found.add(node.name)
            elif (used := facts.called(node)) and used not in seen and facts.uses(node, *own):
                seen.add(used)
                pending += filter(None, [context.symbols.checked.get(used)])
    return tuple(sorted(found & context.choices))


def requirements(
    context: Context, address: Address, keys: Keys, scope: Scope, code: str
) -> Conditions:
    stated, home = keys.get("requires"), address / "requires"
    numbered = isinstance(stated, Items) and len(stated) > 1
    return tuple(
        _stated(context, home / n if numbered else home, code, as_keys(item, "rule"), scope)
        for n, item in enumerate(as_list(stated))
    )


def checks(context: Context, address: Address, keys: Keys, scope: Scope) -> Conditions:
    """`address` is empty for the book's own."""
    found = []
    for id, check in things(keys, "checks", "rule"):
        here = address / "checks" / id
        context.declare(here, id, check)
        about = about_section(context, check, scope)
        severity = cast(Severity, str(scalar(check, "severity") or "error"))
        found.append(
            _stated(context, here, "failed_check", check, scope, about=about, severity=severity)
        )
    return tuple(found)


def where_conditions(
    context: Context, address: Address, keys: Keys, role: str, scope: Scope
) -> Conditions:
    """The `where` of each field or choice, as a condition that also holds if it is left out."""
    found = []
    for id, declared in things(keys, role, "type"):
        text = scalar(declared, "where")
        if text is None:
            context.misplaced(declared, ["message"], "there is no `where`")
            continue
        here = address / role / id
        rule = context.node(text, scope, BOOL)
        this = Node(Op.LOCAL, scope.locals["this"], rule.place, name="this")
        left_out = Node(
            Op.NOT, BOOL, rule.place, (Node(Op.STATED, BOOL, rule.place, (this,), str(id)),)
        )
        holds = context.finish(here, Node(Op.OR, BOOL, rule.place, (left_out, rule)), scope, text)
        message = read_message(context, scalar(declared, "message"), here, scope)
        found.append(condition(context, here, "invalid_choice", holds, rule, message=message))
    return tuple(found)
