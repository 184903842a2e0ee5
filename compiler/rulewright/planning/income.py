"""Income: the number sections that the last stage gives for nothing.

The search takes income in bands. Within a band no rule but a budget can tell one amount from
another, so it takes the most, and the least that will do is worked out once the steps are known.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..formula.facts import uses
from ..graphs.intervals import ENDLESS, Span
from ..runtime.replay.progress import Progress
from ..runtime.values.functions import RuleError
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Section
from . import values as v
from .figures import Var
from .foresight import Foresight
from .world import World

PLENTY = 10**9


class Band(NamedTuple):
    """Amounts on top of what the sheet has earned."""

    least: int
    most: int


def incomes(world: World) -> frozenset[str]:
    """Those that a step can hold at will. Any other number is bought one unit at a time."""
    stage, found = world.stage, []
    for id, buy in stage.buy.items():
        section = world.sections[id]
        if section.form != "number" or buy.pay or buy.requires or section.requires:
            continue
        scale = section.scale
        limits = [rule for rule in (scale.min, scale.max) if rule] if scale else []
        if section.tracked or any(rule.reads or _uses_amount(rule) for rule in limits):
            continue
        before = (world.sections[o] for o in stage.buy if world.order[o] < world.order[id])
        first = all(other.form == "number" for other in before)
        alone = stage.repeats and not stage.checks and not _spent_each_step(world)
        if (
            alone
            or (first and not (stage.repeats and step_limits(world, section).high < ENDLESS))
            or not _read_by_purchases(world, id)
            and step_limits(world, section).high == ENDLESS
        ):
            found.append(id)
    return frozenset(found)


def _uses_amount(rule: Any) -> bool:
    return uses(rule.node, "amount")


def _spent_each_step(world: World) -> bool:
    return any(b.resets == "step" and b.leftover == "forbid" for b in world.rules.budgets)


def _read_by_purchases(world: World, section: str) -> bool:
    return any(
        formula.address.startswith(("kinds.", "entries.", "sections.", "stages."))
        and any(read.what == "budget" or read.id == section for read in formula.reads)
        for formula in world.formulas
    )


def step_limits(world: World, section: Section[Any]) -> Span:
    """The least and the most of an income that one step can hold."""
    scale = world.book.sections.by_id[section.id].scale
    low, high = (scale.min, scale.max) if scale else (None, None)
    character = world.outset.character
    return Span(low.run(character, 0) if low else 0, high.run(character, 0) if high else ENDLESS)


def with_income(world: World, progress: Progress, amounts: Mapping[str, Number]) -> Progress:
    """The character, had it earned this much since the outset."""
    twin = progress.fork()
    for id, amount in amounts.items():
        vars(twin.character)[world.book.slots[id]] = world.outset.view(id) + amount
    twin.move_bases()
    return twin


def fed_budgets(future: Foresight, sections: frozenset[str]) -> dict[str, str]:
    """Each budget that some income can fill without end, and that income."""
    world, found = future.world, {}
    for id, budget in world.budgets.items():
        if budget.allowed is None or budget.resets == "step" or world.outset.accounts[id].closed:
            continue
        changes = v.helps(future.of(budget.allowed))
        if any((Var(section), -1) in changes for section in sections):
            continue
        for section in sorted(sections, key=world.order.__getitem__, reverse=True):
            plenty = {Var(section): Span(PLENTY, PLENTY)}
            try:
                with_income(world, world.outset, {section: PLENTY}).character.budgets.allowed(id)
            except RuleError:
                continue
            least = v.span_of(Foresight(world, future.can, plenty).of(budget.allowed)).low
            if (Var(section), 1) in changes and least - world.outset.character.budgets.allowed(
                id
            ) >= PLENTY // 10**4:
                found[id] = section
    return found


class Bands:
    def __init__(self, world: World, wanted: Callable[[Var, Span], set[int]]) -> None:
        """`wanted` says whether more or less of a figure matters between two bounds."""
        self._world, self._wanted = world, wanted
        self._bands: dict[tuple[str, int], Band] = {}

    def ceiling(self, section: str) -> int:
        world = self._world
        most = step_limits(world, world.sections[section]).high
        if world.stage.repeats:
            return PLENTY if most > 0 else 0
        written = world.present.view(section) - world.outset.view(section)
        return int(min(most - written, PLENTY))

    def starting_at(self, section: str, least: int) -> Band | None:
        ceiling = self.ceiling(section)
        if least > ceiling:
            return None
        if (section, least) not in self._bands:
            good, bad = least, ceiling + 1
            if self._alike(section, least, ceiling):
                good = ceiling
            while bad - good > 1:
                # Bands are mostly narrow, so this doubles its stride before it halves it.
                most = min(2 * good - least + 1, (good + bad) // 2)
                good, bad = (most, bad) if self._alike(section, least, most) else (good, most)
            self._bands[section, least] = Band(least, good)
        return self._bands[section, least]

    def _alike(self, section: str, least: int, most: int) -> bool:
        now = self._world.present.view(section)
        return not self._wanted(Var(section), Span(now + least, now + most))
