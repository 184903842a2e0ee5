"""Generated code, loaded in memory. It is the only evaluator, so what is tested is what ships."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from types import CodeType
from typing import TYPE_CHECKING, Any

from ..runtime.book import Book
from ..runtime.calls import blank_character
from ..runtime.functions import RuleError
from ..runtime.replay import replay, validate
from ..runtime.things import State, to_json
from ..runtime.verdict import Verdict
from .imports import every_import

if TYPE_CHECKING:
    from ..diagnostics import Place
    from ..formula.tree import Formula
    from ..model.rulebook import Rulebook
    from .module import Module


class Validator:
    """What generated code can do without the model."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.namespace: dict[str, Any] = {"__name__": "generated_rules"}
        exec(self.code, self.namespace)
        self.book: Book = self.namespace["BOOK"]
        self.rules = self.book.rules

    def validate(self, sheet: object) -> Verdict:
        return validate(self.book, sheet)

    def character(self, sheet: object) -> State:
        return replay(self.book, sheet).progress.character


class Program(Validator):
    def __init__(self, rulebook: Rulebook, module: Module) -> None:
        # In memory, the compiler's runtime stands in for the package's own copy.
        imports = every_import(Book.__module__.rpartition(".")[0])
        super().__init__(compile(f"{imports}\n{module.body}", "<rules>", "exec"))
        self.rulebook = rulebook
        self.module = module
        self.unit = module.unit
        self._names = module.names
        self._without_character = {
            f.body for _, f in self.unit.functions.values() if not f.reads_character
        }

    @cached_property
    def _blank(self) -> State:
        return blank_character(self.book)

    def _function(self, formula: Formula) -> Callable[..., Any]:
        """Formulas of texts, examples and questions are not shipped, so are written here."""
        if formula not in self._names:
            from .functions import write_function
            from .module import CHARACTER

            name = self._names[formula] = self.unit.names.claim(f"_asked_{len(self._names)}")
            exec(write_function(self.unit, name, formula, (CHARACTER,)), self.namespace)
        function: Callable[..., Any] = self.namespace[self._names[formula]]
        return function

    def run(self, formula: Formula, *arguments: object, character: State | None = None) -> Any:
        """Any formula of the book but a roll. Raises `RuleError`."""
        if formula.node.op == "value":
            return formula.node.value
        if formula in self._without_character:
            return self._function(formula)(*arguments)
        return self._function(formula)(character or self._blank, *arguments)

    def evaluate(self, formula: Formula, sheet: object = None) -> Any:
        """The value as JSON data."""
        return to_json(
            self.run(formula, character=None if sheet is None else self.character(sheet))
        )

    def place_of(self, error: RuleError) -> Place:
        about = self.rulebook.about
        return self.unit.places.get(error.place) or about.get(error.rule, about[""]).place
