"""A character in the course of a replay, with where each of its picks and points came from."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from ..values.book import LinkedBook
from ..values.character import copy_character, count_owned, new_character, sections_at_zero
from ..values.numbers import Number
from ..values.rules import Rule, Section
from ..values.things import Thing, answer
from ..values.verdict import Path
from .faults import StandingFaults
from .history import History


class Claim(NamedTuple):
    """One source that gives a pick."""

    source: str
    name: str
    asleep: bool = False


class Holding(NamedTuple):
    key: str
    thing: Thing
    path: Path
    source: str = ""
    """The key of the holding, or the rank of a rating, that granted it. Empty if it is bought."""
    granted_by: str = ""
    paid: tuple[tuple[str, Number], ...] | None = ()
    """None for a pick from `start`."""
    dormant: bool = False
    excused: frozenset[str] = frozenset()
    """While it is dormant: the conditions that it need not meet in order to wake."""
    traded_for: str = ""
    """The source of a granted pick that was traded in for this one, and lowered its price."""
    claims: tuple[Claim, ...] = ()
    """Every source that gives it. It stays while any of them is left."""


Rating = tuple[str, Thing]
"""A section's id, and one of its entries."""


class MadeGrant(NamedTuple):
    """One thing that a source has granted."""

    form: Literal["rating", "budget", "number", "pick", "used"]
    """A pick is `used` once some of it has been dropped."""
    to: str
    """The section, or the budget."""
    key: str = ""
    """The rated entry, the key of the holding, or the name of what is used."""
    figure: Any = 0
    """The serial number of its effect on a rating, what it added, or whether it was refunded."""
    period: int = 0
    """How often the budget had lapsed by then."""


class Increment(NamedTuple):
    """The top of a stack, which forks of a character can share."""

    low: Number
    high: Number
    mark: str
    below: Increment | None
    ranks: frozenset[Number] = frozenset()
    """Those whose grants it has made, or one below it."""


class Payment(NamedTuple):
    """What the top increment of a rating cost; None for one from `start`."""

    costs: tuple[tuple[str, Number], ...] | None
    below: Payment | None


_COPIED = (
    *("tallies", "grants_made", "granting", "trades", "drift", "bases", "fallen"),
    *("periods", "lapsed", "faults", "payments"),
)


class Progress:
    def __init__(self, book: LinkedBook) -> None:
        self.book = book
        self.character = new_character(book)
        self.accounts = self.character.accounts_
        self.faults = StandingFaults()
        self.held: dict[str, list[Holding]] = {
            section.id: [] for section in book.rules.sections if section.form == "picks"
        }
        self.tallies: dict[Hashable, int] = {}
        """Counts of holdings, dormant ones included; see `_count`."""
        self.grants_made: dict[str, tuple[MadeGrant, ...]] = {}
        """By the key of their source."""
        self.histories: dict[Rating, History] = {}
        self.granting: dict[Rating, Increment | None] = {}
        """The increments that made grants, each marked with its key as their source."""
        self.trades: dict[Rating, Increment | None] = {}
        """The increments that are `bought`, or else `sold`, and have not been undone."""
        self.payments: dict[Rating, Payment | None] = {}
        self.drift: dict[Rating, Number] = {}
        """How far its base has carried a rating."""
        self.periods: dict[str, int] = {}
        """How often each budget has lapsed."""
        self.lapsed: dict[tuple[str, int], Number] = {}
        """What was unspent at the end of each period that had grants."""
        self.serial = 0
        self.bases: dict[Rating, Number] = {
            (section, book.link(book.sections.by_id[section].type, id)): 0
            for section, id in book.rules.moving_bases
        }
        self.pinned: set[Rating] = set()
        """Ratings that stay put when their base moves."""
        self.fallen: set[Rating] = set()
        """Ratings that their base has carried down in this step."""

    def begin(self, span: Literal["step", "stage"]) -> None:
        number = self.character.step.number_
        setattr(self.character, span, sections_at_zero(self.book, span))
        self.character.step.number_ = number + (span == "step")

    def fork(self) -> Progress:
        twin = object.__new__(Progress)
        twin.__dict__ = vars(self) | {name: getattr(self, name).copy() for name in _COPIED}
        twin.character = copy_character(self.character)
        twin.accounts = twin.character.accounts_
        twin.held = {id: held.copy() for id, held in self.held.items()}
        twin.histories = {rating: history.copy() for rating, history in self.histories.items()}
        return twin

    def view(self, section: str) -> Any:
        """The section as formulas see it."""
        return self.character.__dict__[self.book.slots[section]]

    def base(self, section: Section[Rule], entry: Thing) -> Number:
        base = self.bases.get((section.id, entry)) if self.bases else None
        if base is None:
            base = self.book.fixed_bases[section.id].get(entry)
        if base is None:
            rule = self.book.terms(section, entry).base
            base = rule.run(self.character, entry) if rule else 0
        return base

    def raised(self, section: Section[Rule]) -> list[tuple[Thing, Number, Number]]:
        """Each entry that is above its base, with the base and the rating."""
        fixed = {} if self.bases else self.book.fixed_bases[section.id]
        return [
            (entry, base, rating)
            for entry, rating in self.view(section.id).items()
            if rating != fixed.get(entry) and rating > (base := self.base(section, entry))
        ]

    def rating(self, section: Section[Rule], entry: Thing) -> Number:
        """A specialty or an unlisted id joins the section when it is first asked for."""
        ratings: dict[Thing, Number] = self.view(section.id)
        if entry not in ratings:
            ratings[entry] = self.base(section, entry)
            if not section.steady and self.book.terms(section, entry).base:
                self.bases[section.id, entry] = ratings[entry]
        return ratings[entry]

    def move_bases(self) -> None:
        for (section, entry), before in self.bases.items():
            rule = self.book.terms(self.book.sections.by_id[section], entry).base
            assert rule is not None
            base = self.bases[section, entry] = rule.run(self.character, entry)
            if base != before and (section, entry) not in self.pinned:
                self.view(section)[entry] += base - before
                self.drift[section, entry] = self.drift.get((section, entry), 0) + base - before
                if base < before:
                    self.fallen.add((section, entry))

    def add(self, section: str, amount: Number) -> None:
        """To a section that is one number."""
        vars(self.character)[self.book.slots[section]] += amount

    def track(self, section: Section[Rule], entry: Thing | None, amount: Number = 0) -> None:
        """Notes a purchase for the formulas that read `step.` or `stage.`."""
        for span in section.tracked:
            slot, own = self.book.slots[section.id], getattr(self.character, span).__dict__
            if section.form == "ratings":
                own[slot][entry] = own[slot].get(entry, 0) + amount
            elif section.form == "number":
                own[slot] += amount
            elif section.single:
                own[slot] = entry
            else:
                own[slot].append(entry)

    def new_key(self) -> str:
        self.serial += 1
        return f"#{self.serial}"

    def lines(self, section: Section[Rule], thing: Thing) -> int:
        """How many holdings count towards its rank, if it has ranks. A quantity is one."""
        series = self.book.terms(section, thing).series(thing)
        return self.tallies.get((section.id, "lines", series), 0)

    def bought(self, section: Section[Rule]) -> int:
        """How many holdings were not granted."""
        return self.tallies.get(section.id, 0)

    @property
    def has_dormant(self) -> bool:
        return bool(self.tallies.get(("dormant",)))

    def copies(self, section: Section[Rule], thing: Thing, per: tuple[str, ...] = ()) -> int:
        """How many of an entry there are, with the same answers to those choices."""
        key = _alike(section, thing, per) if per else (section.id, "copies", thing)
        return self.tallies.get(key, 0)

    def _count(self, section: Section[Rule], holding: Holding, sign: int) -> None:
        id, thing, tallies = section.id, holding.thing, self.tallies
        terms, copies = self.book.terms(section, thing), sign * thing.quantity
        key: Hashable = id, "copies", thing
        tallies[key] = tallies.get(key, 0) + copies
        if terms.ranks or terms.ranked_choices:
            key = id, "lines", terms.series(thing)
            tallies[key] = tallies.get(key, 0) + sign
        if terms.repeat.per:
            key = _alike(section, thing, terms.repeat.per)
            tallies[key] = tallies.get(key, 0) + copies
        if not holding.source:
            tallies[id] = tallies.get(id, 0) + sign
        if holding.dormant:
            tallies["dormant",] = tallies.get(("dormant",), 0) + sign
        else:
            count_owned(self.character, id, thing, sign)

    def hold(self, section: Section[Rule], holding: Holding) -> None:
        """The holding must be awake."""
        self.held[section.id].append(holding)
        self._count(section, holding, 1)
        if section.single:
            vars(self.character)[self.book.slots[section.id]] = holding.thing
        else:
            self.view(section.id).append(holding.thing)

    @contextmanager
    def assuming(self, section: Section[Rule], thing: Thing) -> Iterator[None]:
        """Lets formulas see a pick as held."""
        self.hold(section, Holding("assumed", thing, ()))
        try:
            yield
        finally:
            self.update(section, "assumed", None)

    def position(self, section: Section[Rule], key: str) -> int | None:
        """The search starts from the latest, which is the one that usually goes."""
        held = self.held[section.id]
        return next((at for at in reversed(range(len(held))) if held[at].key == key), None)

    def holding(self, section: Section[Rule], key: str) -> Holding | None:
        at = self.position(section, key)
        return None if at is None else self.held[section.id][at]

    def update(self, section: Section[Rule], key: str, holding: Holding | None) -> None:
        """Replaces one holding, or removes it."""
        held, view, at = self.held[section.id], self.view(section.id), self.position(section, key)
        assert at is not None
        in_step = not section.single and len(view) == len(held)
        self._count(section, held[at], -1)
        if holding:
            self._count(section, holding, 1)
        held[at : at + 1] = [holding] if holding else []
        if in_step:
            view[at : at + 1] = [holding.thing] if holding and not holding.dormant else []
        else:
            self._show(section)

    def withdraw(self, section: Section[Rule], keys: Container[str]) -> None:
        """Removes many holdings at once."""
        held = self.held[section.id]
        for holding in held:
            if holding.key in keys:
                self._count(section, holding, -1)
        held[:] = [holding for holding in held if holding.key not in keys]
        self._show(section)

    def _show(self, section: Section[Rule]) -> None:
        things = [holding.thing for holding in self.held[section.id] if not holding.dormant]
        single = things[-1] if things else self.book.blank(section.type)
        vars(self.character)[self.book.slots[section.id]] = single if section.single else things


def _alike(section: Section[Rule], thing: Thing, per: tuple[str, ...]) -> Hashable:
    return (section.id, "copies", thing, *[answer(thing, choice) for choice in per])
