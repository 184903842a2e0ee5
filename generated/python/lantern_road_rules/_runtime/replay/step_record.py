"""What a replay remembers within one step."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...messages import Words
from ..values.numbers import Number
from ..values.rules import Condition, Rule, Section
from ..values.things import Thing
from ..values.verdict import Path
from .progress import Progress

Test = tuple[Condition[Rule], tuple[Any, ...]]
"""A condition, and its arguments after the character."""


@dataclass
class Waiver:
    reason: Words
    path: Path
    used: bool = False
    case: str = ""
    """Where one address stands for several rules: the one that it has excused."""


class Answer(NamedTuple):
    """A pick that the sheet lists for a grant that asks."""

    thing: Thing
    written: object
    path: Path


class Question(NamedTuple):
    """One time that a grant asks."""

    key: tuple[Hashable, int]
    """Who asks, and how often before: the same in a trial of the step as in the step itself."""
    section: str
    options: tuple[Thing, ...]
    wanted: int
    path: Path
    needed: frozenset[Path] = frozenset()
    """In a trial: the picks without which its source could not have been taken."""


@dataclass
class Step:
    stage: str = ""
    path: Path = ()
    first_line: int = 0
    """Where its lines begin in the ledger."""
    waivers: dict[str, list[Waiver]] = field(default_factory=dict)
    """By the rule, as the sheet names it."""
    before: Progress | None = None
    """If it has waivers: the character at its beginning."""
    priced_as: dict[str, str] = field(default_factory=dict)
    """For a section that the GM lets in here: the stage whose prices it takes."""
    buying_off: bool = False
    """The loss under way is paid for, or is an exchange, so it does not undo a purchase."""
    paths: dict[str, Path] = field(default_factory=dict)
    """Of each section that it has."""
    counts: dict[str, Number] = field(default_factory=dict)
    """Purchases so far, by the rule that limits them."""
    said: set[tuple[str, object]] = field(default_factory=set)
    doubted: set[str] = field(default_factory=set)
    """Sections with a figure past its limit, which budgets and checks would only echo."""
    unrefunded: set[str] = field(default_factory=set)
    """Budgets that a refused drop would have paid back."""
    unpriced: bool = False
    """Something refused was not charged, so points left over mean nothing."""
    excused: dict[str, set[str]] = field(default_factory=dict)
    """By holding: the conditions that it failed before anything was lost."""
    suspects: dict[str, Path] = field(default_factory=dict)
    """Holdings that lost their prerequisites, and where."""
    losses: int = 0
    """How many things have been dropped, lowered or replaced in the list under way."""
    unjudged: tuple[Path, int] | None = None
    """Where the losses begin whose effects have yet to be judged, and the serial number then."""
    listed: set[str] = field(default_factory=set)
    """In `start`: the granted holdings that the sheet lists too."""
    refunding: bool = False
    """The drop under way gives something back."""
    questions: list[Question] = field(default_factory=list)
    given: set[tuple[str, Thing]] = field(default_factory=set)
    """In a trial: each section and pick that a grant gives unasked."""
    answers: dict[Hashable, tuple[Answer, ...]] = field(default_factory=dict)
    """By the key of a question that has yet to be asked."""
    answering: frozenset[Path] = frozenset()
    """The listed picks that are not bought."""
    misread: frozenset[Path] = frozenset()
    """The listed picks that cannot be read, in the sections that grants ask about."""
    unanswered: list[tuple[Section[Rule], Thing | None, Path, Words, Words]] = field(
        default_factory=list
    )
    """Each question that is left open, with its one pick, and what to say and to advise."""
    refused: list[tuple[int, Test]] = field(default_factory=list)
    """Each test that has failed, after the place of its problem."""
