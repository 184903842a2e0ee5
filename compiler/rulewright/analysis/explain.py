"""How a value came about: the generated code, run with tracing on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..codegen import Program
from ..diagnostics import Place
from ..formula.english import plain
from ..formula.facts import called
from ..formula.tree import Formula, Node
from ..model.rulebook import Rulebook
from ..runtime.bonuses import applying
from ..runtime.calls import blank_character
from ..runtime.numbers import Number
from ..runtime.things import State, Thing, show, to_json

T = TypeVar("T")
MOST_TERMS = 5_000
_SUMS = ("+", "-")


@dataclass
class Term:
    """One part of a formula, what it came to, and the parts that it was worked out from."""

    text: str
    place: Place
    value: Any = None
    terms: list[Term] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "value": to_json(self.value),
            "file": self.place.file.path,
            "line": self.place.line,
            "column": self.place.column,
            "terms": [term.to_dict() for term in self.terms],
        }


class _Trace:
    """What traced code calls around each term."""

    def __init__(self, program: Program, root: Term) -> None:
        self._program = program
        self._open = [root]
        self._count = 0
        self.listening = False

    def enter(self, number: int, item: object) -> tuple[Node, object] | None:
        self._count += self.listening
        if not self.listening or self._count > MOST_TERMS:
            return None
        assert self._program.unit.traced is not None
        node = self._program.unit.traced[number]
        self._open.append(Term("", node.place))
        return node, item

    def leave(self, entered: tuple[Node, object] | None, value: T) -> T:
        if entered is None:
            return value
        node, item = entered
        term = self._open.pop()
        term.value = value
        if item is not None:
            term.text = show(item)
            term.terms = [inner for inner in term.terms if inner.terms or inner.value != item]
            if value == 0:
                return value  # Items that add nothing would drown those that do.
        elif node.op == "if":
            self._open[-1].terms += term.terms
            return value
        else:
            term.text = plain(node, self._name_of)
        if node.op in _SUMS and node.args[0].op in _SUMS and term.terms:
            term.terms[:1] = term.terms[0].terms
        if address := called(node):
            term.place = self._program.rulebook.about[address].place
        self._open[-1].terms.append(term)
        return value

    def _name_of(self, address: str) -> str:
        about = self._program.rulebook.about.get(address)
        return about.name if about else address.rpartition(".")[2].replace("_", " ").capitalize()

    def watch_bonuses(self, character: State) -> None:
        accounts: Any = character.budgets
        total = accounts.bonus

        def bonus(to: str, entry: Thing | None) -> Number:
            listening, self.listening = self.listening, False
            amount: Number = total(to, entry)
            sources = list(applying(self._program.book, character, to, entry)) if listening else []
            self.listening = listening
            about = self._program.rulebook.about
            for rule, source, size in sources:
                kind = (
                    f"{self._name_of(f'bonus_types.{rule.type}')} bonus" if rule.type else "bonus"
                )
                stacking = "" if rule.stacks else ", which does not stack with its like"
                home = about.get(
                    f"entries.{source.kind}.{source.id}", about[f"kinds.{source.kind}"]
                )
                self._open[-1].terms.append(
                    Term(f"{kind} from {source.name}{stacking}", home.place, size)
                )
            return amount

        accounts.bonus = bonus


def explain(book: Rulebook, formula: Formula, sheet: object = None) -> Term:
    """Raises `RuleError` where the formula has no value."""
    program = Program(book, tracing=True)
    root = Term(formula.source, formula.place)
    trace = program.namespace["trace"] = _Trace(program, root)
    character = blank_character(program.book) if sheet is None else program.character(sheet)
    trace.watch_bonuses(character)
    trace.listening = True
    root.value = program.run(formula, character=character)
    return root.terms[0] if len(root.terms) == 1 and formula.node.op != "if" else root
