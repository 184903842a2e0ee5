"""A character as a value: all that a formula can read, and nothing of how it was bought."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar, cast

from .bonuses import Total, fold_bonuses
from .book import LinkedBook
from .numbers import Number
from .pools import Marks, figure_of
from .things import N, Thing

T = TypeVar("T")
_MUTABLE = frozenset((dict, list))


@dataclass(slots=True)
class Account:
    spent: Number = 0
    extra: Number = 0
    """Allowed by grants and by `start`, beyond the budget's formula."""
    closed: bool = False
    past_allowed: Number = 0
    past_spent: Number = 0


class Budgets:
    def __init__(self, character: Character) -> None:
        self._character, self.accounts = character, character.accounts_

    def allowed(self, budget: str) -> Number:
        account, character = self.accounts[budget], self._character
        if account.closed:
            return account.past_allowed
        rule = character.book.budgets.by_id[budget].allowed
        allowed: Number = rule.run(character) if rule else 0
        return allowed + account.extra

    def spent(self, budget: str) -> Number:
        account = self.accounts[budget]
        return account.past_spent if account.closed else account.spent

    def left(self, budget: str) -> Number:
        account = self.accounts[budget]
        return 0 if account.closed else self.allowed(budget) - account.spent


class Character:
    """A rulebook's own subclass adds one attribute for each section; see `things.attribute`."""

    book: LinkedBook
    options: frozenset[str] = frozenset()
    owned: dict[str, dict[str, int]]
    """For each section of picks, how often each is held, dormant ones aside."""
    accounts_: dict[str, Account]
    approved: bool = True
    """What `gm(...)` answers."""
    step: Self
    stage: Self
    """These two have only the sections whose purchases in that span some formula reads."""
    number_: int = 0
    """Of `step`: its place among the steps of the sheet."""
    name_: str = ""
    present_: bool = True
    """False for the blank that stands in for an input or a link that is left out."""
    pools_: Mapping[tuple[str, str], Marks] = {}
    """By pool and entry. It is replaced, never changed."""
    links_: Callable[[str], Sequence[Any]] | None = None
    note_: Callable[[str, Thing | None, Number, Total], None] | None = None
    """Told of each figure that an action's log should explain."""

    def __bool__(self) -> bool:
        return self.present_

    @classmethod
    def nobody_(cls, book: LinkedBook) -> Self:
        character = blank_character(book)
        character.present_ = False
        return cast(Self, character)

    def links_to_(self, id: str) -> Sequence[Self]:
        return self.links_(id) if self.links_ else ()

    def link_to_(self, id: str) -> Self:
        return next(iter(self.links_to_(id)), None) or self.nobody_(self.book)

    def pool_(self, id: str, figure: str, entry: Thing | None = None) -> Number:
        return figure_of(self, self.book.pools.by_id[id], figure, entry)

    def whole_pool_(self, id: str, figure: str, entry: Thing | None = None) -> int:
        return int(self.pool_(id, figure, entry))

    def figure_(self, plain: T, to: str, *inputs: object) -> T:
        """One step of a roll, with the bonuses that are aimed at it."""
        figure: Any = plain
        total = Total(figure, [])
        if to in self.book.bonus_sources:
            total = fold_bonuses(self.book, self, figure, to, inputs=inputs)
        if self.note_:
            self.note_(to, None, figure, total)
        return cast(T, total.value)

    @property
    def budgets(self) -> Budgets:
        """Not kept, as a ring of references would leave each replay to the garbage collector."""
        return Budgets(self)

    def with_bonuses(
        self, plain: N, to: str, entry: Thing | None = None, without: tuple[str, ...] = ()
    ) -> N:
        total = fold_bonuses(self.book, self, plain, to, entry, without)
        if not total.trace:
            return plain
        if self.note_:
            self.note_(to, entry, plain, total)
        value: Any = total.value
        return cast(N, value)


def sections_at_zero(book: LinkedBook, span: Literal["now", "step", "stage"]) -> Character:
    """Ratings now start at their bases, but for those that move."""
    character: Character = book.character_class()
    own = vars(character)
    for slot, value in book.spans[span]:
        own[slot] = value.copy() if type(value) in _MUTABLE else value
    return character


def new_character(book: LinkedBook) -> Character:
    """With nothing bought, and its moving bases not yet worked out."""
    character = sections_at_zero(book, "now")
    character.book = book
    character.owned = {section.id: {} for section in book.rules.sections if section.form == "picks"}
    character.accounts_ = {budget.id: Account() for budget in book.rules.budgets}
    character.step = sections_at_zero(book, "step")
    character.stage = sections_at_zero(book, "stage")
    return character


def blank_character(book: LinkedBook) -> Character:
    character = new_character(book)
    for id, entry in book.rules.moving_bases:
        section = book.sections.by_id[id]
        thing = book.link(section.type, entry)
        if base := book.terms(section, thing).base:
            vars(character)[book.slots[id]][thing] = base.run(character, thing)
    return character


def count_owned(character: Character, section: str, thing: Thing, change: int) -> None:
    counts = character.owned[section]
    if count := counts.get(thing, 0) + change:
        counts[thing] = count
    else:
        del counts[thing]


def copy_character(character: Character) -> Character:
    twin = _copy_sections(character)
    twin.step, twin.stage = _copy_sections(character.step), _copy_sections(character.stage)
    twin.owned = {id: counts.copy() for id, counts in character.owned.items()}
    twin.accounts_ = {
        id: Account(it.spent, it.extra, it.closed, it.past_allowed, it.past_spent)
        for id, it in character.accounts_.items()
    }
    return twin


def _copy_sections(character: Character) -> Character:
    twin = type(character)()
    twin.__dict__ = {
        name: value.copy() if type(value) in _MUTABLE else value
        for name, value in vars(character).items()
    }
    return twin
