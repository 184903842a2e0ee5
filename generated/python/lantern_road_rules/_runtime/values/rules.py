"""A rulebook as data.

`R` stands wherever the author wrote a formula: it is a typed tree in the compiler's model and a
`Rule` in generated code. A rule takes the character, and then the arguments named beside it here.
The arguments of a *purchase* are `this, current, new` for a rating, `this, old` for a pick and
`amount` for a number. The `id` of a rule is its address in the rulebook.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ...messages import Deferred, word
from ...messages.language import ENGLISH
from ...messages.language import Language as Language
from .address import Address
from .numbers import Number
from .types import Field, Type, Value

R = TypeVar("R")
_address = lru_cache(maxsize=1024)(Address)
Severity = Literal["error", "warning", "notice"]
BonusOperation = Literal["set", "add", "multiply", "at_least", "at_most"]
"""In the order in which they apply."""


@dataclass(slots=True, eq=False)
class Rule:
    run: Callable[..., Any]
    reads: tuple[str, ...] = ()
    """Sections whose unreadable parts would put its result in doubt."""


@dataclass(frozen=True)
class Gauge(Generic[R]):
    """A figure that a check shows. Its rules take the check's, and with `each` also the item."""

    name: R
    used: R
    allowed: R | None = None
    each: R | None = None
    when: R | None = None
    about: str = ""
    """For a check of the whole character: the section to show it in."""


@dataclass(frozen=True)
class Condition(Generic[R]):
    id: str
    code: str
    holds: R
    text: str | Deferred = ""
    """The condition in plain English."""
    message: R | None = None
    """The author's own words for a failure."""
    clauses: tuple[str | Deferred, ...] = ()
    """If it is an `and` with no message: each of its parts in plain English."""
    met: R | None = None
    """Gives, for each of `clauses`, whether it holds."""
    shortfall: R | None = None
    """Gives how far it is from holding. For a check of the character, or where order matters."""
    paths: tuple[tuple[str, ...], ...] = ()
    """If it was written as paths: the entries before this one on each."""
    approvals: tuple[str, ...] = ()
    """What it may ask the GM to confirm."""
    answers: tuple[str, ...] = ()
    """The choices that it reads. It is not judged while one of them is unanswered."""
    general: bool = False
    """It says the same of every entry, so one report a step is enough."""
    order_matters: bool = False
    """Gaining something else can make it fail."""
    about: str = ""
    """For a check of the whole character: the section to point at."""
    severity: Severity = "error"
    shows: tuple[Gauge[R], ...] = ()


@dataclass(frozen=True)
class Grant(Generic[R]):
    """Its rules take `this`, and with `each` also the item."""

    action: Literal["add", "raise", "set", "give", "fund"]
    to: str
    """A section; for `fund`, a budget."""
    entry: R | None = None
    """None for a budget or a number. With `choose`, it gives a list."""
    amount: R | None = None
    choices: Mapping[str, R] = field(default_factory=dict)
    when: R | None = None
    each: R | None = None
    choose: R | None = None
    """How many of the list the player chooses."""
    asks: bool = False
    """The sheet must list what is given: to choose it, or to answer its choices."""
    shared: bool = False
    """A copy that another source gave will do. Not where a choice of its source names the gift."""


@dataclass(frozen=True)
class Bonus(Generic[R]):
    """Its rules take `this`, and with `each` also the item."""

    to: str
    """A section of ratings or a kind's value (`weapon.to_hit`); without `entry`, a derived one."""
    amount: R
    entry: R | None = None
    type: str = ""
    stacks: bool = True
    when: R | None = None
    each: R | None = None
    operation: BonusOperation = "add"
    whole: bool = False
    """It multiplies a whole number, so the product is rounded down."""


@dataclass(frozen=True)
class Repeat:
    max: int | None = None
    per: tuple[str, ...] = ()
    max_each: int = 1
    ranks_each: bool = False
    """Ranks are counted for each answer to `per`."""


@dataclass(frozen=True)
class Scale(Generic[R]):
    """Its rules take `this`; those of a number section take `amount`."""

    min: R | None = None
    max: R | None = None
    base: R | None = None
    increment: Number | None = None


@dataclass(frozen=True)
class Rank(Generic[R]):
    at: Number
    requires: tuple[Condition[R], ...] = ()
    grants: tuple[Grant[R], ...] = ()
    bonuses: tuple[Bonus[R], ...] = ()


@dataclass(frozen=True)
class Named:
    id: str
    name: str
    formerly: tuple[str, ...] = field(default=(), kw_only=True)
    names: tuple[str, ...] = field(default=(), kw_only=True)
    """If the book has translations of its name: the original, and then those."""


@dataclass(frozen=True, kw_only=True)
class BonusType(Named, Generic[R]):
    order: int = 0
    max: R | None = None
    """The most that its bonuses add to one figure."""


@dataclass(frozen=True, kw_only=True)
class EntryRules(Named, Generic[R]):
    """What an entry, or a kind for all its entries, may say. Its rules take `this`."""

    requires: tuple[Condition[R], ...] = ()
    checks: tuple[Condition[R], ...] = ()
    """Exclusions and the `where` of fields and choices are among them."""
    choices: tuple[Field, ...] = ()
    repeat: Repeat | None = None
    replaces: R | None = None
    """Takes `this, old`."""
    grants: tuple[Grant[R], ...] = ()
    bonuses: tuple[Bonus[R], ...] = ()
    rated: Scale[R] | None = None


@dataclass(frozen=True, kw_only=True)
class Entry(EntryRules[R]):
    kind: str
    fields: Mapping[str, Value] = field(default_factory=dict)
    ranks: tuple[Rank[R], ...] = ()
    retired: bool = False
    """No longer sold, but legal on a sheet."""


@dataclass(frozen=True, kw_only=True)
class Kind(EntryRules[R]):
    fields: tuple[Field, ...] = ()
    attributes: Mapping[str, Type] = field(default_factory=dict)
    """Every field and choice that a formula can read of one of its entries."""
    custom: bool = False
    part_of: str = ""
    members: tuple[str, ...] = ()
    """For a family: its kinds."""
    entries: tuple[Entry[R], ...] = ()
    derived: tuple[Function[R], ...] = ()
    """Their one input is `this`."""


@dataclass(frozen=True, kw_only=True)
class Adjustment(Named, Generic[R]):
    """Its rules take the purchase, then `price`."""

    price: R
    when: R | None = None
    stages: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Section(Named, Generic[R]):
    form: Literal["ratings", "picks", "number"]
    type: Type
    """The entries that it holds, or the type of its number."""
    requires: tuple[Condition[R], ...] = ()
    """They take `this`, or `amount`."""
    adjustments: tuple[Adjustment[R], ...] = ()
    scale: Scale[R] | None = None
    rating_type: Literal["int", "number"] = "int"
    """`number` where some increment is a fraction."""
    open: bool = False
    single: bool = False
    required: R | None = None
    limit: R | None = None
    choices: tuple[Field, ...] = ()
    checks: tuple[Condition[R], ...] = ()
    """The `where` of its choices."""
    repeat: Repeat | None = None
    quantity: bool = False
    dormant: bool = False
    entry_rules: bool = True
    steady: bool = False
    """No base or limit of its ratings reads the character."""
    needed: bool = True
    """False where losing one of its entries can cost nothing else its prerequisites."""
    tracked: tuple[Literal["step", "stage"], ...] = ()
    """The spans for which some formula reads its purchases."""
    source: str = ""
    """The section of which each of its picks is one."""
    records: Mapping[str, R] = field(default_factory=dict, hash=False)
    """The answers to its `recorded` choices. They take `this, old`."""
    ladder: tuple[tuple[str, Number], ...] = ()
    """The labels of its ratings, from low to high."""
    marked: bool = False
    """Some rule tells the copies of a pick apart."""
    asked: bool = False
    """Some grant `asks` for picks here."""
    play: bool = False
    """Actions fill it, and no history does."""
    resets: tuple[str, ...] = ()
    """The times whose passing empties it."""

    @property
    def address(self) -> Address:
        return _address("sections", self.id)

    def label(self, rating: Number) -> str | Number:
        """A rating as people say it."""
        for label, at in self.ladder:
            if at == rating:
                return word(label)
        return rating

    @property
    def value_type(self) -> Type:
        """What a formula gets when it names the section."""
        if self.form == "number" or self.type.base == "unknown":
            return self.type
        if self.form == "ratings":
            return Type("map", self.type.kinds, item=Type(self.rating_type))
        pick = Type("pick", self.type.kinds)
        return pick if self.single else Type("list", item=pick)


@dataclass(frozen=True)
class Slot(Generic[R]):
    budget: str
    when: R | None = None
    worth: R | None = None
    """How much of the price one point covers; 1 if not stated."""


@dataclass(frozen=True)
class Buy(Generic[R]):
    """Its rules take the purchase; but `max` takes `this`, and `limit` nothing."""

    pay: Mapping[str, R] = field(default_factory=dict)
    use_first: tuple[Slot[R], ...] = ()
    requires: tuple[Condition[R], ...] = ()
    max: R | None = None
    limit: R | None = None
    replaces: R | None = None


@dataclass(frozen=True)
class Sell(Generic[R]):
    """Its rules take `this, current, new` for a rating and `this` for a pick; `limit` nothing."""

    refund: Mapping[str, R] = field(default_factory=dict)
    refund_paid: bool = False
    requires: tuple[Condition[R], ...] = ()
    limit: R | None = None
    granted: bool = False
    """Granted picks can be dropped too."""


@dataclass(frozen=True, kw_only=True)
class Stage(Named, Generic[R]):
    repeats: bool = False
    buy: Mapping[str, Buy[R]] = field(default_factory=dict)
    sell: Mapping[str, Sell[R]] = field(default_factory=dict)
    checks: tuple[Condition[R], ...] = ()
    any_order: bool = False
    """The purchases of a step wait for one another across sections."""

    @property
    def address(self) -> Address:
        return _address("stages", self.id)


@dataclass(frozen=True, kw_only=True)
class Budget(Named, Generic[R]):
    allowed: R | None = None
    until: str = ""
    resets: Literal["", "step", "stage"] = ""
    leftover: Literal["allow", "warn", "forbid"] = "allow"
    stages: tuple[str, ...] = ()
    """The stages that draw on it."""

    @property
    def address(self) -> Address:
        return _address("budgets", self.id)


@dataclass(frozen=True, kw_only=True)
class Function(Named, Generic[R]):
    """A named formula, a derived value or a roll.

    Its body takes the dice if it is a roll, the character if it reads one, and then its inputs.
    """

    body: R
    gives: Type
    inputs: tuple[Field, ...] = ()
    reads_character: bool = False
    recursive: bool = False
    """It uses itself, for other entries."""


class Row(NamedTuple):
    key: str | tuple[int | None, int | None]
    """An id or a word, or the lowest and highest number."""
    cells: Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class Table(Named):
    key: Field
    columns: tuple[Field, ...]
    """A table declared without columns has one, called `value`."""
    rows: tuple[Row, ...]
    roll: str = ""
    again: str = ""


@dataclass(frozen=True, kw_only=True)
class Pool(Named, Generic[R]):
    """Its rules take `this` if it has a `section`."""

    max: R | None = None
    min: R | None = None
    sorts: tuple[Named, ...] = ()
    """Of what is lost. The first is the usual one."""
    starts_empty: bool = False
    section: str = ""
    """It is one pool for each entry of this section."""
    resets: tuple[str, ...] = ()
    whole: bool = True


@dataclass(frozen=True, kw_only=True)
class Time(Named):
    ends: tuple[str, ...] = ()
    """Every shorter time that is over when this one passes."""


@dataclass(frozen=True, kw_only=True)
class Link(Named):
    """Another character that a sheet's state may name."""

    several: bool = False


@dataclass(frozen=True, kw_only=True)
class Figure(Named, Generic[R]):
    """A named step of an action. Its rule takes the dice after the character, if it `rolls`."""

    value: R
    rolls: bool = False
    parts: tuple[str, ...] = ()
    """The names of its results, if it has several."""


@dataclass(frozen=True)
class Effect(Generic[R]):
    """Its rules take the action's inputs and steps, and with `each` also the item."""

    verb: Literal["lose", "gain", "set", "give", "remove", "clear", "pass", "do", "say"]
    to: str = ""
    """A pool, a section, a time or an action."""
    who: R | None = None
    """The character that it befalls, if not the actor."""
    entry: R | None = None
    """The pick, or the entry whose pool it is."""
    amount: R | None = None
    """Also how long a pick lasts, how many times pass, or what is said."""
    sort: R | None = None
    time: str = ""
    """In which a pick's `amount` is counted."""
    choices: Mapping[str, R] = field(default_factory=dict)
    """Of the pick; or every input of the action, in order."""
    when: R | None = None
    each: R | None = None


@dataclass(frozen=True, kw_only=True)
class Action(Named, Generic[R]):
    """`requires` and `costs` take its inputs; each step takes those before it as well."""

    inputs: tuple[Field, ...] = ()
    requires: tuple[Condition[R], ...] = ()
    costs: tuple[Effect[R], ...] = ()
    steps: tuple[Figure[R], ...] = ()
    effects: tuple[Effect[R], ...] = ()
    result: R | None = None
    inner: bool = False
    """It is there for other actions to `do`."""


@dataclass(frozen=True)
class TurnOrder(Generic[R]):
    """Its rules take its inputs."""

    roll: Figure[R]
    inputs: tuple[Field, ...] = ()
    ties: tuple[Figure[R], ...] = ()
    again: bool = False
    """A tie that is left is rolled again. Otherwise those in it act together."""
    lowest_first: bool = False


@dataclass(frozen=True)
class Cell(Generic[R]):
    """A kind's derived value, which is shown with its bonuses; or else a rule that takes `this`."""

    derived: str = ""
    value: R | None = None


@dataclass(frozen=True)
class Shown(Generic[R]):
    """One thing in a block of the printed sheet."""

    what: Literal["section", "entries", "derived", "pool", "budget"]
    id: str = ""
    entries: R | None = None
    where: R | None = None
    """Takes `this`."""
    cells: tuple[Cell[R], ...] = ()
    """One for each column of the block."""


@dataclass(frozen=True, kw_only=True)
class Block(Named, Generic[R]):
    show: tuple[Shown[R], ...] = ()
    columns: tuple[str, ...] = ()
    dots: bool = False
    lines: bool = False
    """Each entry has a line on what it does."""
    wide: bool = False


@dataclass(frozen=True)
class EarlierEdition:
    version: str
    changed: tuple[tuple[str, str], ...] = ()
    """The address of each thing whose rules differ now, and the difference in one line."""


@dataclass(frozen=True, kw_only=True)
class Rules(Named, Generic[R]):
    version: str = ""
    editions: tuple[EarlierEdition, ...] = ()
    """The releases that the book keeps, apart from its present version, the oldest first."""
    bases: tuple[str, ...] = ()
    kinds: tuple[Kind[R], ...] = ()
    sections: tuple[Section[R], ...] = ()
    stages: tuple[Stage[R], ...] = ()
    budgets: tuple[Budget[R], ...] = ()
    checks: tuple[Condition[R], ...] = ()
    options: tuple[Named, ...] = ()
    bonus_types: tuple[BonusType[R], ...] = ()
    derived: tuple[Function[R], ...] = ()
    formulas: tuple[Function[R], ...] = ()
    rolls: tuple[Function[R], ...] = ()
    tables: tuple[Table, ...] = ()
    pools: tuple[Pool[R], ...] = ()
    times: tuple[Time, ...] = ()
    links: tuple[Link, ...] = ()
    actions: tuple[Action[R], ...] = ()
    turn_order: TurnOrder[R] | None = None
    sheet: tuple[Block[R], ...] = ()
    language: Language = ENGLISH
    word_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """As `names`, for the labels of ladders and the words of a `one of`."""
    moving_bases: tuple[tuple[str, str], ...] = ()
    """Each section and entry whose base reads the character, after those that it reads."""

    @property
    def state_key(self) -> str:
        """Where a sheet keeps its play state. It yields to the author's stages."""
        key = "state"
        while key in (stage.id.lower() for stage in self.stages):
            key += "_"
        return key

    @property
    def kind_values(self) -> dict[str, Function[R]]:
        """The derived values of kinds, by the names that formulas and bonuses give them."""
        return {f"{kind.id}.{value.id}": value for kind in self.kinds for value in kind.derived}
