"""What a validator says of a sheet."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...messages import Words
from .address import Address
from .numbers import Number, number_to_json
from .rules import Severity

Path = tuple[str | int, ...]


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


class Problem(NamedTuple):
    severity: Severity
    code: str
    keys: Path
    words: Words
    rule: str | None = None
    """The rule's address in the rulebook, which is also what a waiver names."""
    details: tuple[Words, ...] = ()
    line: int | None = None
    column: int | None = None
    advice: Words = ""
    """The way out, if there is a plain one."""

    @property
    def message(self) -> str:
        return str(self.words)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(str(note) for note in (*self.details, self.advice) if note)

    @property
    def path(self) -> str:
        return dotted(self.keys)

    def to_dict(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            "code": self.code,
            "path": self.path,
            "line": self.line,
            "column": self.column,
            "message": self.message,
            "notes": list(self.notes),
            "rule": self.rule and str(self.rule),
            "link": self.rule and Address(self.rule).link,
        }


class Line(NamedTuple):
    """One line of the ledger. What is free or granted has no budget."""

    keys: Path
    words: Words
    budget: str | None = None
    cost: Number = 0
    adjustments: tuple[tuple[str, Number], ...] = ()
    """The name of each discount or surcharge that `cost` includes, and its effect."""
    granted_by: str | None = None

    @property
    def item(self) -> str:
        return str(self.words)

    @property
    def path(self) -> str:
        return dotted(self.keys)

    def to_dict(self) -> dict[str, Any]:
        line: dict[str, Any] = {
            "path": self.path,
            "item": self.item,
            "budget": self.budget,
            "cost": number_to_json(self.cost),
        }
        if self.adjustments:
            line["adjustments"] = [
                {"name": name, "change": number_to_json(change)}
                for name, change in self.adjustments
            ]
        if self.granted_by is not None:
            line["granted_by"] = self.granted_by
        return line


@dataclass(frozen=True)
class Limit:
    """How much of one limit is used. Without `allowed`, a total that a check shows."""

    rule: str
    name: str
    section: str | None
    keys: Path | None
    """For a check of an entry: the pick."""
    used: Number
    allowed: Number | None

    @property
    def pick(self) -> str | None:
        return None if self.keys is None else dotted(self.keys)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rule": str(self.rule),
            "name": self.name,
            "section": self.section,
            "pick": self.pick,
            "used": number_to_json(self.used),
            "allowed": None if self.allowed is None else number_to_json(self.allowed),
        }


class Balance(NamedTuple):
    allowed: Number
    spent: Number


@dataclass(frozen=True)
class Verdict:
    problems: tuple[Problem, ...]
    budgets: Mapping[str, Balance]
    character: Mapping[str, Any]
    """As JSON data: each section, and each derived value with its bonuses."""
    effective: Mapping[str, Any]
    """As JSON data, by section: the ratings that bonuses change."""
    picks: tuple[Mapping[str, Any], ...]
    ledger: tuple[Line, ...]
    sheet: str | None = None
    """The file that the sheet came from."""
    derived: Mapping[str, Any] = field(default_factory=dict)
    """As JSON data, by section of ratings and by entry: the derived values of its kind."""

    @property
    def valid(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    def to_dict(self) -> dict[str, Any]:
        return {
            "sheet": self.sheet,
            "valid": self.valid,
            "problems": [problem.to_dict() for problem in self.problems],
            "budgets": {
                id: {"allowed": number_to_json(allowed), "spent": number_to_json(spent)}
                for id, (allowed, spent) in self.budgets.items()
            },
            "character": dict(self.character),
            "effective": dict(self.effective),
            **({"derived": dict(self.derived)} if self.derived else {}),
            "picks": list(self.picks),
            "ledger": [line.to_dict() for line in self.ledger],
        }
