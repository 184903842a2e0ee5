"""What the planner answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..runtime.values.numbers import Number
from ..runtime.values.things import to_json
from ..runtime.values.verdict import Line, Problem


@dataclass(frozen=True)
class Plan:
    reachable: bool | None
    """None if the search stopped before it could tell."""
    stage: str
    steps: tuple[Mapping[str, Any], ...] = ()
    cost: Mapping[str, Number] = field(default_factory=dict)
    refund: Mapping[str, Number] = field(default_factory=dict)
    cheapest: bool = False
    """Whether it is proved that no plan costs less."""
    replaces: bool = False
    """The stage is one step, which the sheet has begun: the plan's step takes its place."""
    reasons: tuple[str, ...] = ()
    """Why the goal is out of reach, or why something was not proved."""
    ledger: tuple[Line, ...] = ()
    problems: tuple[Problem, ...] = ()
    """The warnings and notices that the steps add to the sheet's verdict."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "reachable": self.reachable,
            "cost": to_json(self.cost),
            "steps": list(self.steps),
            "refund": to_json(self.refund),
            "cheapest": self.cheapest,
            "stage": self.stage,
            "replaces": self.replaces,
            "reasons": list(self.reasons),
            "ledger": [line.to_dict() for line in self.ledger],
            "problems": [problem.to_dict() for problem in self.problems],
        }
