"""From the text of a formula to its typed tree."""

from __future__ import annotations

from collections.abc import Callable

from ..diagnostics import Place, Report
from ..mentions import Recorder
from ..runtime.values.types import Type
from . import functions, members, resolve
from .checker import Checker, Rule
from .noting import NotingChecker, finished
from .operations import Op
from .operators import OPERATORS
from .symbols import Scope, Symbols
from .syntax import Syntax, Unparsable, parse
from .tree import Node
from .types import UNKNOWN

_RULES: dict[str, Rule] = {
    **OPERATORS,
    "name": resolve.name,
    "member": members.member,
    "index": members.index,
    "call": functions.call,
    "dice": functions.dice,
}


def type_formula(
    text: str,
    locate: Callable[[int, int], Place],
    symbols: Symbols,
    report: Report,
    scope: Scope,
    wanted: Type = UNKNOWN,
    each: bool = False,
    target: bool = False,
    aiming: bool = False,
) -> Node:
    """`each` reads the head of a loop. In a `target`, the first name is a section if one has it.
    When `aiming` an effect, a name is a pool if one has it.

    Raises `Unchecked` at a formula that must be typed first.
    """
    if isinstance(report, Recorder):
        report.formulas.append((text, locate))
        text = finished(text, each)
        checker: Checker = NotingChecker(symbols, report, locate, _RULES, text)
    else:
        checker = Checker(symbols, report, locate, _RULES)
    try:
        syntax = parse(str(text), each)
    except Unparsable as error:
        place = locate(error.start, error.end)
        report.error(error.code, error.message, place, help=error.help)
        return Node(Op.ERROR, UNKNOWN, place)
    if target:
        syntax = _qualify_section(syntax, symbols)
    checker.aiming = aiming
    return checker.check(syntax, scope, wanted)


def _qualify_section(syntax: Syntax, symbols: Symbols) -> Syntax:
    if syntax.form in ("member", "index"):
        return syntax._replace(args=(_qualify_section(syntax.args[0], symbols), *syntax.args[1:]))
    if syntax.form != "name":
        return syntax
    for group, ids in (("sections", symbols.sections), ("derived", symbols.functions["derived"])):
        if syntax.value in ids:
            return syntax._replace(form="member", args=(syntax._replace(value=group),))
    return syntax
