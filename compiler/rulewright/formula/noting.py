"""The type checker as an editor runs it: it notes each name, and what could stand at the cursor.

An offer is found by trying each name in the cursor's place, so it is what the checker accepts.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..diagnostics import Place
from ..ids import is_id
from ..mentions import CURSOR, Mention, Offer, Recorder
from ..runtime.values.address import Address
from ..runtime.values.types import Type
from .checker import Checker, Rule
from .functions import BUILT_IN, BUILT_IN_GROUP
from .operations import Op
from .resolve import NAMESPACES
from .symbols import Scope, Symbols
from .syntax import DEEPEST_FORMULA, Syntax, Unparsable, parse
from .tree import Node
from .types import BOOL, UNKNOWN, fits, is_number


def finished(text: str, each: bool) -> str:
    """A formula with the cursor in it, and with whatever it still lacks to be parsed."""
    before, cursor, _ = text.partition(CURSOR)
    for attempt in (str(text), before + cursor) if cursor else ():
        for _ in range(DEEPEST_FORMULA):
            try:
                parse(attempt, each)
                return attempt
            except Unparsable as error:
                if not error.lacks:
                    break
                attempt += f" {error.lacks}"
    return text


class NotingChecker(Checker):
    def __init__(
        self,
        symbols: Symbols,
        recorder: Recorder,
        locate: Callable[[int, int], Place],
        rules: dict[str, Rule],
        text: str,
    ) -> None:
        super().__init__(symbols, recorder, locate, rules)
        self._recorder, self._text = recorder, text
        self._expected: list[str] = []

    def mention(self, at: Syntax, *address: str, type: Type | None = None) -> None:
        while at.form == "call":
            at = at.args[0]
        text, end = self._text, at.end
        if at.form == "named":
            end = text.index(at.value, at.start) + len(at.value)
        start = end = end - (text[end - 1] == "`")
        while start and is_id("a" + text[start - 1]):
            start -= 1
        # The head of a loop stands for its variable, and is no name.
        if at.form != "name" or start <= at.start + 1:
            place = self._locate(start, end)
            self._recorder.mentions.append(Mention(place, text[start:end], Address(*address), type))

    def unknown(
        self, name: str, noun: str, at: Syntax, names: Iterable[str], help: str = ""
    ) -> Node:
        if name == CURSOR:
            self._expected = names = list(names)
            if at.form == "named":
                self._recorder.offers.append(map(Offer, names))
        return super().unknown(name, noun, at, names, help)

    def infer(self, syntax: Syntax, scope: Scope, wanted: Type = UNKNOWN) -> Node:
        node = super().infer(syntax, scope, wanted)
        head = syntax.args[0] if syntax.form == "call" else syntax
        if head.form in ("name", "member") and head.value == CURSOR:
            offers = self._offers(head, scope, wanted, self._expected, head is not syntax)
            self._recorder.offers.append(offers)
        return node

    def _offers(
        self, at: Syntax, scope: Scope, wanted: Type, expected: list[str], called: bool
    ) -> Iterator[Offer]:
        symbols, bare = self.symbols, at.form == "name"
        names = [*expected]
        if bare:
            yield from (it for it in self._callables(scope, wanted) if it.inputs or called)
        if bare and not called:
            names += (*scope.locals, *sorted(scope.fields), *symbols.sections, *symbols.links)
            names += (id for functions in symbols.functions.values() for id in functions)
            names += (*symbols.kinds, *(symbols.pools if self.aiming else ()))
        for name in dict.fromkeys(names) if not (bare and called) else ():
            if found := self._try(at._replace(value=name), scope, wanted):
                yield found
        if bare and not called:
            spaces = (*NAMESPACES, "pools") if symbols.pools else NAMESPACES
            yield from (Offer(name, fits=False) for name in spaces)

    def _callables(self, scope: Scope, wanted: Type) -> Iterator[Offer]:
        symbols = self.symbols
        for group in ("formulas", "rolls") if scope.dice else ("formulas",):
            for id, function in symbols.functions[group].items():
                type = symbols.checked[Address(group, id)].node.type
                if _may_lead_to(type, wanted):
                    inputs = ", ".join(field.id for field in function.inputs)
                    yield Offer(id, Address(group, id), type, fits(type, wanted), inputs)
        for id, table in symbols.tables.items():
            types = [column.type for column in table.columns]
            if any(_may_lead_to(type, wanted) for type in types):
                fitting = any(fits(type, wanted) for type in types)
                yield Offer(id, Address("tables", id), None, fitting, "key")
        for id, inputs in BUILT_IN.items():
            yield Offer(id, Address(BUILT_IN_GROUP, id), None, False, inputs)

    def _try(self, at: Syntax, scope: Scope, wanted: Type) -> Offer | None:
        trial = Recorder()
        checker = NotingChecker(self.symbols, trial, self._locate, self._rules, self._text)
        checker.aiming = self.aiming
        node = checker.infer(at, scope, wanted)
        named = [it for it in trial.mentions if it.text == CURSOR]
        address = named[0].address if named else Address()
        if node.op == Op.ERROR:  # after a dot, it may only lack its arguments or a further dot
            return Offer(at.value, address, fits=False) if named and at.form == "member" else None
        if not _may_lead_to(node.type, wanted):
            return None
        return Offer(at.value, address, node.type, checker.fit(node, wanted).op != Op.ERROR)


def _may_lead_to(type: Type, wanted: Type) -> bool:
    """Anything can be compared, and all but plain values have members or items."""
    plain = is_number(type) or type.base in ("bool", "text")
    numbers = is_number(type) and is_number(wanted.item or wanted)
    return fits(type, wanted) or wanted == BOOL or numbers or not plain
