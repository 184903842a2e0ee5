"""Generated code, loaded in memory. It is the only evaluator, so what is tested is what ships."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

from ..diagnostics import Place
from ..formula.operations import Op
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.character import Character, blank_character
from ..runtime.values.functions import RuleError, fixed
from ..runtime.values.rules import Rule
from ..runtime.values.things import to_json
from .declarations import Declarations
from .functions import CHARACTER, write_function
from .imports import EVERY_IMPORT
from .validator import Validator
from .work import WorkMeter


class Program(Validator):
    """A run needs few of a large book's rules, so each is compiled when it is first called."""

    def __init__(self, rulebook: Rulebook, tracing: bool = False) -> None:
        declared = Declarations(rulebook.rules, tracing, metered=not tracing)
        self.rulebook = rulebook
        self.unit = declared.unit
        self.work = WorkMeter()
        self.namespace: dict[str, Any] = {"__name__": "generated_rules", "_work": self.work}
        exec(_compiled("\n".join([EVERY_IMPORT, *declared.opening])), self.namespace)
        self._functions: dict[Formula, Callable[..., Any]] = {
            formula: self.namespace[name] for formula, name in declared.names.items()
        }
        self._without_character = {
            f.body for _, f in self.unit.functions.values() if not f.reads_character
        }
        self.namespace["RULES"] = _linked(rulebook.rules, self._rule)
        exec("\n".join(declared.closing), self.namespace)
        super().__init__(self.namespace["BOOK"])

    def _rule(self, formula: Formula) -> Rule:
        def first_call(*arguments: object) -> Any:
            rule.run = self._function(formula)
            return rule.run(*arguments)

        if formula.node.op == Op.VALUE and formula not in self._functions:
            return Rule(fixed(formula.node.value))
        rule = Rule(first_call, formula.sections_in_doubt)
        return rule

    def _function(self, formula: Formula, leading: str = CHARACTER) -> Callable[..., Any]:
        if formula not in self._functions:
            defined: dict[str, Any] = {}
            exec(write_function(self.unit, "_rule", formula, (leading,)), self.namespace, defined)
            self._functions[formula] = defined["_rule"]
        return self._functions[formula]

    def roll_function(self, formula: Formula) -> Callable[..., Any]:
        """A roll, or a part of one that reads no character. It takes the dice first."""
        return self._function(formula, "dice: Dice")

    @cached_property
    def _blank(self) -> Character:
        return blank_character(self.book)

    def run(self, formula: Formula, *arguments: object, character: Character | None = None) -> Any:
        """Any formula of the book but a roll. Raises `RuleError`."""
        if formula.node.op == Op.VALUE:
            return formula.node.value
        if formula.node.op == Op.ENTRY:  # most grants name one, and compiling takes time
            return self.book.thing(formula.node.type.kinds[0], formula.node.name)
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


@lru_cache(maxsize=8)
def _compiled(source: str) -> CodeType:
    """Most edits leave a book's declarations as they were, and so does a translation."""
    return compile(source, "<string>", "exec")


def _linked(value: Any, rule: Callable[[Formula], Rule]) -> Any:
    """A copy of a part of the rules, with a `Rule` in place of each formula."""
    shape = type(value)
    if shape is Formula:
        return rule(value)
    if shape is tuple:
        return tuple([_linked(item, rule) for item in value])
    if shape is dict:
        return {key: _linked(item, rule) for key, item in value.items()}
    if not hasattr(shape, "__parameters__"):  # only the generic classes hold formulas
        return value
    twin = object.__new__(shape)
    own = vars(twin)
    for name, part in vars(value).items():
        own[name] = _linked(part, rule) if part and type(part) is not str else part
    return twin
