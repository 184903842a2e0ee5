"""Every operation of a typed formula, with its signature.

A `Builtin` is a function of the values of its operands and of nothing else, so its row is all that
the type checker, the code generator and the bundle interpreter need. Each `Op` has a case of its
own in every exhaustive `match`. The text of a member is its name in a bundle.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from ..runtime.values import functions as fn

Domain = Literal[
    "any",
    "bool",
    "int",
    "number",
    "text",
    "entry",
    "map",
    "list",
    "numbers",
    "conditions",
    "scalars",
]
"""A set of types. The last three are lists; `scalars` has items that are no lists or maps."""


class Signature(NamedTuple):
    operands: tuple[Domain, ...]
    result: Domain | Literal["widest", "first"]
    """`widest` is a whole number if all the numbers in the operands are; `first` is its type."""
    more: Domain | None = None
    """Of the further operands, if any number of them may follow."""
    can_fail: bool = False
    """Whether it may raise a `RuleError` that names the formula."""


class Op(StrEnum):
    """The operators and special forms. `name` and `value` below are those of the `Node`."""

    signature: Signature

    def __new__(cls, text: str, signature: Signature) -> Self:
        member = str.__new__(cls, text)
        member._value_, member.signature = text, signature
        return member

    VALUE = "value", Signature((), "any")
    """The number, truth value or text in `value`."""
    BLANK = "blank", Signature((), "any")
    """The blank of its type, for an input that is left out."""
    ENTRY = "entry", Signature((), "entry")
    """The printed entry `name`, of the kind `type.kinds[0]`."""
    ENTRIES = "entries", Signature((), "list")
    """All printed entries of the kind or family `name`."""
    LOCAL = "local", Signature((), "any")
    """`name`: an input, a `let`, a `for`, `this` or the like."""
    LET = "let", Signature(("any", "any"), "any")
    """The value to call `name`, and the body."""

    FIELD = "field", Signature(("entry",), "any")
    """The field or choice `name`; also an entry's name, `granted`, `quantity` or `owner`."""
    STATED = "stated", Signature(("entry",), "bool")
    """Whether the field or choice `name` was given."""
    GIVEN = "given", Signature(("any",), "bool")
    """Whether a value is not blank."""

    SECTION = "section", Signature((), "any")
    """The ratings, picks or number in `name`. `value` is `now`, `step` or `stage`."""
    OWNS = "owns", Signature(("entry", "any"), "bool")
    """Whether a section of picks holds an entry."""
    RATED = "rated", Signature(("entry", "map"), "number")
    """An entry's rating in a section."""
    RATING = "rating", Signature(("entry", "map"), "number", more="map")
    """The same where the entry's kind decides among several sections."""
    SPECIALTY = "specialty", Signature(("entry", "any"), "entry")
    """One specialty of a rated entry, to look up with `RATED`."""
    EFFECTIVE = "effective", Signature(("number",), "first")
    """A `RATED`, `RATING` or `DERIVED` with its bonuses, but those of the types in `value`."""
    STEP = "step", Signature((), "int")
    """The number of the step."""
    OF = "of", Signature(("any", "any"), "any")
    """A character, and what to work out with it in the place of the one that asks."""
    SELF = "self", Signature((), "any")
    """The character that the formula is asked of, even inside an `OF`."""
    NAME = "name", Signature((), "text")
    """The name on the character's sheet."""
    LINK = "link", Signature((), "any")
    """The character, or list of them, that the state links to as `name`."""
    POOL = "pool", Signature((), "number", more="entry")
    """Of the pool `name`, the figure in `value`: `left`, `max`, `spent` or `spent.SORT`."""
    FIGURE = "figure", Signature(("any",), "first", more="any")
    """The step `name` of a roll, with the bonuses aimed at it. Then the roll's inputs."""
    OPTION = "option", Signature((), "bool")
    BUDGET = "budget", Signature((), "number")
    """Of the budget `name`, the figure in `value`: `left`, `spent` or `allowed`."""
    GM = "gm", Signature((), "bool")
    """`value` is the question."""

    DERIVED = "derived", Signature((), "any", more="entry")
    """The derived value `name`. One of a kind is called `kind.value`, and takes the entry."""
    RECUR = "recur", Signature(("entry",), "any", can_fail=True)
    """The `CALL` or `DERIVED` in `value`, inside itself. No analysis need follow it."""
    CALL = "call", Signature((), "any", more="any")
    """The formula `name`, with every input in order. `value` is its `reads`, if it has one."""
    ROLL = "roll", Signature((), "any", more="any")
    """The roll `name`, likewise."""
    TABLE = "table", Signature(("any",), "any")
    """The cell for a key, in the table `name` and the column `value`."""

    LIST = "list", Signature((), "list", more="any")
    RANGE = "range", Signature(("int", "int"), "numbers", can_fail=True)
    FOR = "for", Signature(("list", "bool", "any"), "list")
    """The source, whose items are called `name`, a condition, and the new item."""
    JOIN = "join", Signature(("list", "list"), "list")
    INDEX = "index", Signature(("any", "any"), "any")
    """An item of a map, or of a list from 1; or the result `name` of a roll that has several."""
    KEYS = "keys", Signature(("map",), "list")
    VALUES = "values", Signature(("map",), "list")
    TEXT = "text", Signature((), "text", more="any")
    """Values shown one after another."""

    IF = "if", Signature(("bool", "any", "any"), "any")
    AND = "and", Signature(("bool", "bool"), "bool", more="bool")
    OR = "or", Signature(("bool", "bool"), "bool", more="bool")
    NOT = "not", Signature(("bool",), "bool")
    ANY = "any", Signature(("conditions",), "bool")
    """Like `ALL`, it stops at the item of a `FOR` that decides it."""
    ALL = "all", Signature(("conditions",), "bool")

    EQ = "==", Signature(("any", "any"), "bool")
    NE = "!=", Signature(("any", "any"), "bool")
    LT = "<", Signature(("number", "number"), "bool")
    LE = "<=", Signature(("number", "number"), "bool")
    GT = ">", Signature(("number", "number"), "bool")
    GE = ">=", Signature(("number", "number"), "bool")
    IN = "in", Signature(("any", "any"), "bool")
    """An item, and a list or a map."""

    ADD = "+", Signature(("number", "number"), "widest")
    SUB = "-", Signature(("number", "number"), "widest")
    MUL = "*", Signature(("number", "number"), "widest")
    DIV = "/", Signature(("number", "number"), "number", can_fail=True)
    MOD = "mod", Signature(("number", "number"), "widest", can_fail=True)
    POW = "^", Signature(("number", "int"), "number", can_fail=True)
    NEG = "neg", Signature(("number",), "widest")

    DICE = "dice", Signature(("int", "int"), "int", can_fail=True)
    """The sum of so many dice with so many sides."""
    FACE = "face", Signature(("list",), "any", can_fail=True)
    """One throw of a die with these faces."""
    TOTAL = "total", Signature(("int", "number"), "widest", can_fail=True)
    """How many times to roll an item, and the item."""
    HIGHEST = "highest", Signature(("int", "int", "number"), "widest", can_fail=True)
    """How many to keep, how many to roll, and the item."""
    LOWEST = "lowest", Signature(("int", "int", "number"), "widest", can_fail=True)
    REPEAT = "repeat", Signature(("any", "bool", "any", "any"), "any", can_fail=True)
    """Start, while, next and result. `value` has the names of the state."""
    STATE = "state", Signature((), "any", more="any")
    """The start or the next of a `REPEAT`, a value for each name. A start's `value` has types."""

    ERROR = "error", Signature((), "any")
    """A mistake that has been reported; never in a finished model."""


class Builtin(StrEnum):
    """`function` is one of the runtime's, or one that generated code has by its bare name.

    If the signature says that it can fail, it takes the formula's address last.
    """

    signature: Signature
    function: Callable[..., Any]

    def __new__(cls, text: str, signature: Signature, function: Callable[..., Any]) -> Self:
        member = str.__new__(cls, text)
        member._value_, member.signature, member.function = text, signature, function
        return member

    FLOOR = "floor", Signature(("number",), "int"), math.floor
    CEIL = "ceil", Signature(("number",), "int"), math.ceil
    TRUNC = "trunc", Signature(("number",), "int"), math.trunc
    ROUND_HALF_UP = "round_half_up", Signature(("number",), "int"), fn.round_half_up
    ROUND_HALF_DOWN = "round_half_down", Signature(("number",), "int"), fn.round_half_down
    ROUND_HALF_EVEN = "round_half_even", Signature(("number",), "int"), round
    ABS = "abs", Signature(("number",), "widest"), fn.absolute
    MIN = "min", Signature(("numbers",), "widest"), fn.least
    MAX = "max", Signature(("numbers",), "widest"), fn.greatest
    SUM = "sum", Signature(("numbers",), "widest"), sum
    SORT = "sort", Signature(("numbers",), "first"), sorted
    AT_LEAST = "at_least", Signature(("int", "conditions"), "bool"), fn.at_least
    COUNT = "count", Signature(("list",), "int"), len
    REVERSE = "reverse", Signature(("list",), "first"), fn.reverse
    DISTINCT = "distinct", Signature(("scalars",), "first"), fn.distinct
    POSITION = "position", Signature(("any", "scalars"), "int"), fn.position
    SAME = "same", Signature(("entry", "entry"), "bool"), fn.same
    AMONG = "among", Signature(("entry", "list"), "bool"), fn.among
    ALIKE = "alike", Signature(("text", "text"), "bool"), fn.alike
    DICE_COUNT = "dice_count", Signature(("text",), "int"), fn.dice_count
    DICE_SIDES = "dice_sides", Signature(("text",), "int"), fn.dice_sides
    DICE_PLUS = "dice_plus", Signature(("text",), "int"), fn.dice_plus


Operation = Op | Builtin
OPERATIONS: dict[str, Operation] = {str(op): op for op in (*Op, *Builtin)}
