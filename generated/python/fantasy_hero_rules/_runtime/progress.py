"""How far a character has come: what it holds, what it has spent, and why."""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .bonuses import total_bonus
from .book import Book
from .numbers import Number
from .rules import Rule, Section
from .things import State, Thing
from .verdict import Path


class Holding(NamedTuple):
    key: str
    thing: Thing
    path: Path
    source: str = ""
    """The key of the holding, or the rank of a rating, that granted it."""
    granted_by: str = ""
    paid: tuple[tuple[str, Number], ...] | None = ()
    """None for a pick from `start`."""
    dormant: bool = False


class Effect(NamedTuple):
    """What a grant added to a rating or, with no entry, to a budget."""

    source: str
    to: str
    entry: Thing | None
    amount: Number
    slack: Number | None = None
    """For a grant that raises to a level: how far above that the rating already was."""


@dataclass(slots=True)
class Account:
    spent: Number = 0
    extra: Number = 0
    """Allowed by grants and by `start`, beyond the budget's formula."""
    forgiven: Number = 0
    """Overspending that needs no further report."""
    closed: bool = False
    past_allowed: Number = 0
    past_spent: Number = 0


class Progress:
    def __init__(self, book: Book, options: frozenset[str] = frozenset()) -> None:
        self.book = book
        self.character = self._blank_state("")
        self.character.options = options
        self.character.budgets = self
        self.begin("stage")
        self.begin("step")
        self.held: dict[str, list[Holding]] = {
            section.id: [] for section in book.rules.sections if section.form == "picks"
        }
        self.counts: dict[str, dict[str, int]] = {id: {} for id in self.held}
        """How often each pick is held, dormant ones aside."""
        self.character.owned = self.counts
        self.accounts = {budget.id: Account() for budget in book.rules.budgets}
        self.effects: list[Effect] = []
        self.serial = 0
        self.bases: dict[tuple[str, Thing], Number] = {
            (section, book.link(book.sections.by_id[section].type, id)): 0
            for section, id in book.rules.moving_bases
        }
        self.pinned: set[tuple[str, Thing]] = set()
        """Ratings that stay put when their base moves."""
        self.lowered: frozenset[tuple[str, Thing]] = frozenset()
        """Ratings of which some has been sold."""
        self.unread: set[str] = set()
        """Sections with something unreadable in them. Rules that read them are not enforced."""
        self.reported: dict[str, Number] = {}
        """Standing faults by rule, so that each is reported once; for a limit, by how much."""

    def _blank_state(self, span: str) -> State:
        book = self.book
        state = book.character_class()
        own = vars(state)
        for section in book.rules.sections:
            if span and span not in section.tracked:
                continue
            if section.form == "ratings":
                value: Any = (book.zeros if span else book.fixed_bases)[section.id].copy()
            elif section.form == "number":
                value = 0
            else:
                value = book.blank(section.type) if section.single else []
            own[book.slots[section.id]] = value
        return state

    def begin(self, span: Literal["step", "stage"]) -> None:
        setattr(self.character, span, self._blank_state(span))

    def fork(self) -> Progress:
        def twin_of(state: State) -> State:
            twin = type(state)()
            vars(twin).update(
                (name, value.copy() if isinstance(value, dict | list) else value)
                for name, value in vars(state).items()
            )
            return twin

        twin = copy(self)
        twin.character = twin_of(self.character)
        twin.character.step = twin_of(self.character.step)
        twin.character.stage = twin_of(self.character.stage)
        twin.character.budgets = twin
        twin.held = {id: held.copy() for id, held in self.held.items()}
        twin.character.owned = twin.counts = {id: n.copy() for id, n in self.counts.items()}
        twin.accounts = {
            id: Account(a.spent, a.extra, a.forgiven, a.closed, a.past_allowed, a.past_spent)
            for id, a in self.accounts.items()
        }
        twin.effects = self.effects.copy()
        twin.bases = self.bases.copy()
        twin.unread = self.unread.copy()
        twin.reported = self.reported.copy()
        return twin

    def view(self, section: str) -> Any:
        """The section as formulas see it."""
        return self.character.__dict__[self.book.slots[section]]

    def allowed(self, budget: str) -> Number:
        account = self.accounts[budget]
        if account.closed:
            return account.past_allowed
        rule = self.book.budgets.by_id[budget].allowed
        allowed: Number = rule.run(self.character) if rule else 0
        return allowed + account.extra

    def spent(self, budget: str) -> Number:
        account = self.accounts[budget]
        return account.past_spent if account.closed else account.spent

    def left(self, budget: str) -> Number:
        account = self.accounts[budget]
        return 0 if account.closed else self.allowed(budget) - account.spent

    def bonus(self, to: str, entry: Thing | None) -> Number:
        return total_bonus(self.book, self.character, to, entry)

    def base(self, section: Section[Rule], entry: Thing) -> Number:
        moving = self.bases.get((section.id, entry)) if self.bases else None
        return self.book.fixed_bases[section.id].get(entry, 0) if moving is None else moving

    def rating(self, section: Section[Rule], entry: Thing) -> Number:
        """A specialty or an unlisted id joins the section when it is first asked for."""
        ratings: dict[Thing, Number] = self.view(section.id)
        if entry not in ratings:
            base = self.book.terms(section, entry).base
            ratings[entry] = base.run(self.character, entry) if base else 0
            if base:
                self.bases[section.id, entry] = ratings[entry]
        return ratings[entry]

    def move_bases(self) -> None:
        for (section, entry), before in self.bases.items():
            rule = self.book.terms(self.book.sections.by_id[section], entry).base
            assert rule is not None
            base = self.bases[section, entry] = rule.run(self.character, entry)
            if (section, entry) not in self.pinned:
                self.view(section)[entry] += base - before

    def track(self, section: Section[Rule], entry: Thing | None, amount: Number = 0) -> None:
        """Notes a purchase for the formulas that read `step.` or `stage.`."""
        slot = self.book.slots[section.id]
        for span in section.tracked:
            own = vars(getattr(self.character, span))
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

    def hold(self, section: Section[Rule], holding: Holding) -> None:
        self.held[section.id].append(holding)
        counts = self.counts[section.id]
        counts[holding.thing] = counts.get(holding.thing, 0) + 1
        if section.single:
            vars(self.character)[self.book.slots[section.id]] = holding.thing
        else:
            self.view(section.id).append(holding.thing)

    def unhold(self, section: Section[Rule]) -> None:
        """Undoes the latest `hold`."""
        thing = self.held[section.id].pop().thing
        counts = self.counts[section.id]
        if section.single or counts[thing] > 1:
            self.rehold(section, self.held[section.id])
        else:
            self.view(section.id).pop()
            del counts[thing]

    def rehold(self, section: Section[Rule], holdings: list[Holding]) -> None:
        self.held[section.id] = holdings
        things = [holding.thing for holding in holdings if not holding.dormant]
        self.counts[section.id] = dict(Counter[str](things))
        single = things[-1] if things else self.book.blank(section.type)
        vars(self.character)[self.book.slots[section.id]] = single if section.single else things

    def update(self, section: Section[Rule], key: str, holding: Holding | None) -> None:
        """Replaces one holding, or removes it."""
        changed = (holding if held.key == key else held for held in self.held[section.id])
        self.rehold(section, [held for held in changed if held is not None])
