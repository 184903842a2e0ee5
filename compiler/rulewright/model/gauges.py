"""What a check shows of itself before it fails: the author's `shows`, or else its own caps."""

from __future__ import annotations

from ..formula.caps import Cap, caps
from ..formula.facts import called, reads_of
from ..formula.operations import Builtin, Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import NUMBER, TEXT, item_of
from ..runtime.values.address import Address
from ..runtime.values.rules import Gauge
from ..source.tree import Keys
from .context import Context, as_formula, as_keys, as_list, scalar
from .effects import for_and_when
from .text import read_message


def read_gauges(
    context: Context, address: Address, check: Keys, holds: Formula, scope: Scope
) -> tuple[Gauge[Formula], ...]:
    if check.get("shows") is not None:
        return tuple(
            _stated(context, address, n, as_keys(item), check, scope)
            for n, item in enumerate(as_list(check.get("shows")))
        )
    if context.report.failed:
        return ()
    found = caps(holds, context.symbols.checked)
    return tuple(_inferred(context, holds, n, cap, check, scope) for n, cap in enumerate(found))


def about_section(context: Context, keys: Keys, scope: Scope) -> str:
    about = scalar(keys, "about")
    if scope.locals:
        context.misplaced(keys, ["about"], "a check of an entry points at that entry")
    else:
        context.known(about, context.symbols.sections, "section", "sections")
    return str(about or "")


def _stated(
    context: Context, address: Address, n: int, keys: Keys, check: Keys, scope: Scope
) -> Gauge[Formula]:
    here = address / "shows" / n
    occasions, inner = for_and_when(context, here, keys, scope)
    used = context.formula(keys, "used", here, inner, NUMBER)
    assert used is not None
    each = occasions["each"]
    cap = Cap(used.node, used.node, each and each.node)
    name = read_message(context, scalar(keys, "name"), here, inner) or as_formula(
        here / "name", _name(context, address, cap), inner, used.source, context.symbols
    )
    about = about_section(context, keys, scope) or _home(context, cap, check, scope)
    allowed = context.formula(keys, "of", here, inner, NUMBER)
    return Gauge(name, used, allowed, about=about, **occasions)


def _inferred(
    context: Context, holds: Formula, n: int, cap: Cap, check: Keys, scope: Scope
) -> Gauge[Formula]:
    inner = scope.plus(cap.each.name, item_of(cap.each.type)) if cap.each else scope

    def formula(key: str, node: Node, scope: Scope = inner) -> Formula:
        here = holds.address / "shows" / n / key
        return as_formula(here, node, scope, holds.source, context.symbols)

    return Gauge(
        formula("name", _name(context, holds.address, cap)),
        formula("used", cap.used),
        formula("of", cap.allowed),
        formula("for", cap.each, scope) if cap.each else None,
        formula("when", cap.when) if cap.when else None,
        _home(context, cap, check, scope),
    )


def _name(context: Context, check: Address, cap: Cap) -> Node:
    """That of the figure that is used, if it has one, and else that of the check."""
    used = cap.used
    while used.op in (Op.EFFECTIVE, Builtin.COUNT, Builtin.SUM, Op.VALUES):
        used = used.args[0]
    address = Address("sections", used.name) if used.op == Op.SECTION else called(used)
    if used.op == Op.RATED and used.args[0].op == Op.ENTRY:
        address = Address("entries", used.args[0].type.kinds[0], used.args[0].name)
    name = context.name_of(address or check)

    def text(words: str) -> Node:
        return Node(Op.VALUE, TEXT, used.place, value=words)

    if cap.each is None or cap.each.op != Op.FOR:
        return text(name)
    return Node(Op.TEXT, TEXT, used.place, (text(f"{name} ("), cap.each.args[2], text(")")))


def _home(context: Context, cap: Cap, check: Keys, scope: Scope) -> str:
    """The section that the check is about, or else the only one that uses the gauge up."""
    about = scalar(check, "about")
    if about or scope.locals or context.report.failed:
        return str(about or "")
    reads = (
        read
        for node in (cap.used, cap.each)
        if node
        for read in reads_of(node, context.symbols.checked)
    )
    sections = {read.id for read in reads if read.what in ("section", "step", "stage")}
    return sections.pop() if len(sections) == 1 else ""
