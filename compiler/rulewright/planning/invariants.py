"""What must hold at the end of each step, as vague values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..graphs.intervals import MAYBE
from ..runtime.values.rules import Section
from ..runtime.values.things import Thing
from . import values as v
from .figures import BOUGHT, Changes, Var, flipped
from .foresight import Foresight
from .profiles import Profiler
from .values import Vague, Value


@dataclass(frozen=True, eq=False)
class Invariant:
    code: str
    rule: str
    """With the code, what the validator reports when it fails."""
    holds: Value
    always: bool = False
    """A step can break it without doing anything against it."""

    @property
    def helps(self) -> Changes:
        return v.helps(self.holds)

    @property
    def hurts(self) -> Changes:
        return flipped(self.helps)


def invariants(future: Foresight) -> Iterator[Invariant]:
    world = future.world
    for id, budget in world.budgets.items():
        left = future.budget(id, "left")
        anew = budget.resets == "step"
        yield Invariant("over_budget", f"budgets.{id}", v.at_least(left, 0))
        if anew and budget.leftover == "forbid" and world.stage.id in budget.stages:
            yield Invariant("unspent", f"budgets.{id}", v.at_least(0, left), always=True)
    for section in world.rules.sections:
        yield from _of_section(future, section)
    for section in world.rules.sections:
        for thing in world.entries(section) if section.form == "ratings" else ():
            if (rule := world.terms(section, thing).max) and rule.reads:
                fits = v.at_least(future.of(rule, thing), future.held(section, thing))
                yield Invariant("over_maximum", f"sections.{section.id}.max", fits)
    for checks in (world.rules.checks, world.stage.checks):
        for check in checks:
            if check.severity == "error":
                holds = future.of(check.holds)
                always = checks is world.stage.checks or any(
                    var.span != "now" for var, _ in v.helps(holds)
                )
                yield Invariant(check.code, check.id, holds, always)


def _of_section(future: Foresight, section: Section[Any]) -> Iterator[Invariant]:
    world, rule = future.world, f"sections.{section.id}"
    if section.limit:
        changes = v.helps(future.of(section.limit)) | {(Var(section.id, facet=BOUGHT), -1)}
        yield Invariant("over_limit", f"{rule}.limit", Vague(MAYBE, changes))
    if section.required:
        filled = (v.present(future.held(section, thing)) for thing in world.entries(section))
        holds = v.some([v.opposite(future.of(section.required)), v.some(filled)])
        always = section.id in world.book.required[world.stage.id]
        yield Invariant("missing_section", f"{rule}.required", holds, always)


def supports(profiler: Profiler, section: Section[Any], thing: Thing) -> Iterator[Invariant]:
    """When something is lost, an entry must go too or keep its prerequisites."""
    gone = Vague(MAYBE, frozenset({(profiler.world.var(section, thing), -1)}))
    for rule, holds in () if section.dormant else profiler.support(section, thing):
        if isinstance(holds, Vague):
            yield Invariant("still_needed", rule, v.some([gone, holds]))


def leftovers(future: Foresight, fed: frozenset[str]) -> Iterator[Value]:
    """What must be spent by the end of the sheet. The least income leaves nothing of `fed` ones."""
    for id, budget in future.world.budgets.items():
        if budget.leftover == "forbid" and budget.resets != "step" and id not in fed:
            yield v.at_least(0, future.budget(id, "left"))
