"""Type checking: from an untyped tree to a typed one, with every mistake reported in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..diagnostics import Place, Report, did_you_mean
from ..runtime.values.names import fold
from ..runtime.values.types import Type
from . import types
from .operations import Op, Operation
from .symbols import Scope, Symbols
from .syntax import Syntax
from .tree import Node
from .types import BOOL, INT, NUMBER, UNKNOWN, in_words, is_entry, item_of, list_of

Rule = Callable[["Checker", Syntax, Scope, Type], Node]


class Checker:
    """`wanted` is the type expected, or UNKNOWN. It decides what a bare id means."""

    def __init__(
        self,
        symbols: Symbols,
        report: Report,
        locate: Callable[[int, int], Place],
        rules: dict[str, Rule],
    ) -> None:
        self.symbols = symbols
        self.report = report
        self._locate = locate
        self._rules = rules
        self.aiming = False
        """It types the target of an effect, where a pool goes by its bare id."""

    def place(self, syntax: Syntax) -> Place:
        return self._locate(syntax.start, syntax.end)

    def mention(self, at: Syntax, *address: str, type: Type | None = None) -> None:
        """`at` is, or calls, a name of what is at that address. Only an editor listens."""

    def node(
        self,
        op: Operation,
        type: Type,
        at: Syntax,
        *args: Node,
        name: str = "",
        value: object = None,
    ) -> Node:
        return Node(op, type, self.place(at), args, name, value)

    def error(self, code: str, message: str, at: Syntax | Node, help: str = "") -> Node:
        place = at.place if isinstance(at, Node) else self.place(at)
        self.report.error(code, message, place, help=help)
        return Node(Op.ERROR, UNKNOWN, place)

    def unknown(
        self, name: str, noun: str, at: Syntax, names: Iterable[str], help: str = ""
    ) -> Node:
        at = at._replace(start=max(at.start, at.end - len(name))) if at.form == "member" else at
        if name in self.symbols.broken:
            return self.node(Op.ERROR, UNKNOWN, at)
        return self.error(
            "unknown_id",
            f"there is no {noun} called `{name}`",
            at,
            did_you_mean(name, names) or help,
        )

    def mismatch(self, wanted: str, node: Node, help: str = "") -> Node:
        if node.type == UNKNOWN:
            return node
        return self.error(
            "type_error", f"expected {wanted}, but this is {in_words(node.type)}", node, help
        )

    def label(self, text: str, at: Syntax) -> Node | None:
        """The rating that a ladder calls this."""
        ratings = self.symbols.labels.get(fold(text), set()) if self.symbols.labels else set()
        if len(ratings) > 1:
            message = f"`{text}` stands for different ratings in different ladders"
            return self.error("ambiguous_name", message, at, "write the number")
        for rating in ratings:
            return self.node(Op.VALUE, INT if rating.denominator == 1 else NUMBER, at, value=rating)
        return None

    def infer(self, syntax: Syntax, scope: Scope, wanted: Type = UNKNOWN) -> Node:
        return self._rules[syntax.form](self, syntax, scope, wanted)

    def check(self, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
        return self.fit(self.infer(syntax, scope, wanted), wanted)

    def fit(self, node: Node, wanted: Type) -> Node:
        if types.fits(node.type, wanted):
            return (
                node._replace(type=wanted)
                if node.op == Op.LIST and not node.args and wanted.item
                else node
            )
        if wanted == BOOL and (node.args[1] if node.op == Op.OF else node).op in (
            Op.RATED,
            Op.RATING,
        ):
            return Node(Op.GT, BOOL, node.place, (node, Node(Op.VALUE, INT, node.place, value=0)))
        help = ""
        if wanted == INT and node.type == NUMBER:
            help = "it may be a fraction: round it with `floor(...)` or `ceil(...)`"
        elif wanted == BOOL and is_entry(node.type):
            help = "ask `x in section` whether it is owned, or `given(x)` whether there is one"
        elif wanted == BOOL and types.is_number(node.type):
            help = "compare it with something, as in `x >= 1`"
        elif node.type.dice and types.is_number(wanted):
            help = "in a roll, write `roll(x)`"
        elif node.type.parts:
            help = f"add `.{node.type.parts[0][0]}`"
        return self.mismatch(in_words(wanted), node, help)

    def items(self, syntax: Syntax, scope: Scope, item: Type = UNKNOWN) -> Node:
        """A list. A map stands for its numbers where numbers are wanted, and else for its keys."""
        node = self.infer(syntax, scope, list_of(item))
        if node.type.base == "map" and types.is_number(item):
            node = Node(Op.VALUES, list_of(item_of(node.type)), node.place, (node,))
        elif node.type.base == "map":
            node = Node(Op.KEYS, list_of(types.entry_of(*node.type.kinds)), node.place, (node,))
        return node if node.type.base == "list" else self.mismatch("a list", node)

    def alike(self, parts: Iterable[Syntax], scope: Scope, wanted: Type) -> tuple[list[Node], Type]:
        """Values of one type. Those that need no hint come first, and are the hint for the rest."""
        parts = list(parts)
        nodes: dict[int, Node] = {}
        shared = UNKNOWN
        for position in sorted(range(len(parts)), key=lambda p: self.needs_hint(parts[p], scope)):
            decided = types.is_known(wanted) and not (shared.words and types.is_number(wanted))
            hint = wanted if decided or not self.needs_hint(parts[position], scope) else shared
            node = self.infer(parts[position], scope, hint)
            if wanted == BOOL:
                node = self.fit(node, BOOL)
            joined = types.common(shared, node.type)
            nodes[position] = node if joined else self.mismatch(in_words(shared), node)
            shared = joined or shared
        if any(node.op == Op.ERROR for node in nodes.values()):
            shared = UNKNOWN
        return [self.fit(nodes[position], shared) for position in range(len(parts))], shared

    def needs_hint(self, syntax: Syntax, scope: Scope) -> bool:
        """Whether it is a bare id or a word, whose meaning depends on the type expected."""
        if syntax.form == "list":
            return all(self.needs_hint(item, scope) for item in syntax.args)
        if syntax.form != "name":
            return syntax.form == "value" and isinstance(syntax.value, str)
        name, symbols = syntax.value, self.symbols
        taken = (
            scope.locals,
            scope.fields,
            symbols.sections,
            symbols.functions["derived"],
            symbols.functions["formulas"],
        )
        return not any(name in names for names in taken)
