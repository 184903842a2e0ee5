"""Writes a support out as a character sheet. It guesses; the validator judges."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from ..formula.tree import Formula
from ..graphs.catalogue import Key
from ..graphs.intervals import ENDLESS, Bound
from ..graphs.need_trees import Fact, Need
from ..graphs.upper_bounds import ABOVE_BASE
from ..runtime.values.numbers import Number, number_to_json
from ..runtime.values.reader import LONGEST_LIST
from ..runtime.values.rules import Stage
from ..runtime.values.things import to_json
from ..runtime.values.types import Pick
from ..runtime.values.verdict import Path
from .answers import Answers, Hints
from .support import Link, Support

_MOST_INCREMENTS = 200
_MOST_INCOME_STEPS = 200

Deadline = tuple[Bound, Bound]
"""The last stage, and the last section in it, by their positions."""


class Want(NamedTuple):
    """Something to gain before the goal, though no prerequisite names it."""

    need: Need
    by_stage: int


@dataclass(frozen=True)
class Draft:
    """What a sheet has beyond a support."""

    wants: tuple[Want, ...] = ()
    amounts: Mapping[tuple[str, str], Number] = field(default_factory=dict)
    """By stage and section of one number."""
    options: frozenset[str] = frozenset()
    stages: Mapping[Fact, str] = field(default_factory=dict)
    variants: Mapping[Key, int] = field(default_factory=dict)
    """Which of its possible answers a pick gives."""
    floors: Mapping[Key, Number] = field(default_factory=dict)
    """Levels that are reached without buying."""
    base: Mapping[str, Any] = field(default_factory=dict)
    """A valid sheet to add to."""


class Purchase(NamedTuple):
    """A pick, or one increment."""

    fact: Fact
    answers: Answers
    stages: Sequence[Stage[Formula]]
    """Where else it might go."""


class _Moment(NamedTuple):
    stage: int
    step: int
    section: int


_OUTSET = _Moment(-1, 0, -1)


class Layout:
    def __init__(
        self,
        support: Support,
        draft: Draft,
        phases: Sequence[tuple[list[Link], Bound]],
        hints: Hints,
    ) -> None:
        """`phases` are gained one after another, each by its stage."""
        self._support, self._draft, self._hints = support, draft, hints
        self._ceilings = support.ground.ways.ceilings
        self._catalogue = self._ceilings.catalogue
        self._answerer = support.ground.answerer
        self.purchases: dict[Path, Purchase] = {}
        self.paths: dict[Fact, Path] = {}
        self._steps: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._levels: dict[Key, Number] = {}
        self._last: dict[Key, _Moment] = {}
        self._spent: dict[str, Bound] = defaultdict(int)
        self._scarce = {id for id in self._catalogue.budgets if self._ceilings.supply(id) < ENDLESS}
        self._filled: Counter[tuple[str, int, str]] = Counter()
        self._open_step: Counter[tuple[str, str]] = Counter()
        self._first_step: dict[str, int] = defaultdict(int)
        self._copy_base()
        self._write_amounts()
        self._given = self._find_given()
        self._earlier = self._find_earlier()
        self._write_phases(phases)

    @property
    def sheet(self) -> dict[str, Any]:
        asked = {id: link.need.wanted for id, link in self._support.options.items()}
        chosen = {*asked, *self._draft.options, *_listed(self._draft.base.get("options"))}
        options = sorted(id for id in chosen if asked.get(id, True))
        sheet: dict[str, Any] = {"options": options}
        return sheet | {id: steps for id, steps in self._steps.items() if steps}

    def _copy_base(self) -> None:
        for stage in self._catalogue.rules.stages if self._draft.base else ():
            for written in _listed(self._draft.base.get(stage.id)):
                step = {key: value for key, value in (written or {}).items() if value}
                for id, section in self._catalogue.sections.items():
                    if id in step and section.form != "number":
                        step[id] = _listed(step[id]) if section.form == "picks" else dict(step[id])
                self._steps[stage.id].append(step)
            self._first_step[stage.id] = len(self._steps[stage.id])

    def _find_given(self) -> dict[Fact, Fact]:
        """Picks that something else on the sheet gives anyway, each with its giver."""
        ways, gifts = self._support.way, self._ceilings.gifts
        givers = (fact for fact in ways if fact.key in gifts.from_key)
        given = {Fact(g.target, 1): f for f in givers for g in gifts.picks_given(*f) if g.target}
        asked = {
            fact: {link.need.fact for link in self._support.links[by]} for fact, by in given.items()
        }
        return {f: by for f, by in given.items() if f in ways and f != by and f not in asked[f]}

    def _find_earlier(self) -> dict[Fact, list[tuple[Fact, bool]]]:
        """With whether it would wait for that one by itself, in one list."""
        support = self._support
        earlier = {
            fact: [(before, link.need.op == "has") for before, link in links]
            for fact, links in support.earlier().items()
        }
        for fact, way in support.way.items():
            links = support.links[fact] if way.granted else ()
            if asked := [link.need.fact for link in links if link.need.op == "has"]:
                # What a grant builds on must be there before its source.
                earlier[asked[-1]] += [(before, False) for before in asked[:-1]]
        for fact, giver in self._given.items():
            earlier[fact] = [(giver, True)]
        return earlier

    def _write_phases(self, phases: Sequence[tuple[list[Link], Bound]]) -> None:
        seen: set[Fact] = set()
        deadlines: dict[Fact, Deadline] = {}
        orders = []
        for links, stage in phases:
            facts = [link.need.fact for link in links if link.need.op == "has"]
            orders.append(list(self._in_order(facts, seen)))
            for fact in facts:
                deadlines[fact] = min(deadlines.get(fact, (stage, ENDLESS)), (stage, ENDLESS))
        for order in reversed(orders):
            for fact in reversed(order):
                latest = self._latest(fact, deadlines.setdefault(fact, (ENDLESS, ENDLESS)))
                for before, _ in self._earlier[fact]:
                    deadlines[before] = min(deadlines.get(before, latest), latest)
        moments: dict[Fact, _Moment] = {}
        for order in orders:
            for fact in order:
                after = [
                    self._after(moments.get(b, _OUTSET), fact, w) for b, w in self._earlier[fact]
                ]
                moments[fact] = self._write(fact, max(after, default=_OUTSET), deadlines[fact])
            self._first_step.update((id, len(steps)) for id, steps in self._steps.items())

    def _in_order(self, facts: list[Fact], seen: set[Fact]) -> Iterator[Fact]:
        pending = [(fact, False) for fact in reversed(facts)]
        while pending:
            fact, ready = pending.pop()
            if ready:
                yield fact
            elif fact not in seen:
                seen.add(fact)
                pending.append((fact, True))
                pending += [(before, False) for before, _ in reversed(self._earlier[fact])]

    def _after(self, moment: _Moment, fact: Fact, waits: bool) -> _Moment:
        """Ratings are applied in the book's order, so one that would not wait needs a new step."""
        if waits or not self._catalogue.is_rating(fact.key) or moment.stage < 0:
            return moment
        same = moment.section == self._catalogue.section_order[fact.key.section]
        repeats = self._catalogue.rules.stages[moment.stage].repeats
        return moment._replace(step=moment.step + 1) if same and repeats else moment

    def _slot(self, stage: Stage[Formula], key: Key) -> tuple[int, int]:
        return self._catalogue.stage_order[stage.id], self._catalogue.section_order[key.section]

    def _latest(self, fact: Fact, deadline: Deadline) -> Deadline:
        stages = () if fact in self._given else self._support.way[fact].stages
        if not stages:
            return deadline
        in_time = [stage for stage in stages if self._slot(stage, fact.key) <= deadline]
        pinned = [stage for stage in in_time if stage.id == self._draft.stages.get(fact)]
        stage = (pinned or in_time or stages[:1])[-1]
        position, section = self._slot(stage, fact.key)
        return position, ENDLESS if stage.repeats else section

    def _write(self, fact: Fact, after: _Moment, deadline: Deadline) -> _Moment:
        key, level = fact
        stages = () if fact in self._given else self._support.way[fact].stages
        after = max(after, self._last.get(key, _OUTSET))
        if not self._catalogue.is_rating(key):
            bought = stages and level > self._draft.floors.get(key, 0)
            return self._buy(fact, fact, stages, after, deadline) if bought else after
        rating = self._levels.get(key)
        if rating is None:
            rating = self._draft.floors.get(key, self._ceilings.blank_base(key))
        increment = self._catalogue.increment(key)
        if level == ABOVE_BASE:
            level = rating if key in self._levels else rating + increment
        if not stages:
            rating, self._last[key] = max(rating, level), after
        while rating < level:
            left = -((rating - level) // increment)
            rating += increment * (left if left > _MOST_INCREMENTS else 1)
            sellers = stages if rating >= level else self._catalogue.sellers[key.section]
            fitting = [s for s in sellers if self._ceilings.for_sale_to(key, s) >= rating]
            ahead = deadline if rating >= level else self._latest(fact, deadline)
            after = self._buy(Fact(key, rating), fact, fitting or stages, after, ahead)
        self._levels[key] = rating
        return after

    def _buy(
        self,
        bought: Fact,
        fact: Fact,
        stages: Sequence[Stage[Formula]],
        after: _Moment,
        deadline: Deadline,
    ) -> _Moment:
        key = bought.key
        stage = self._choose_stage(bought, stages, after, deadline)
        position, section = self._slot(stage, key)
        step = 0
        if stage.repeats:
            if position == after.stage:
                step = after.step + (section < after.section)
            step = self._free_step(stage, key.section, step)
        self._filled[stage.id, step, key.section] += 1
        if self._scarce.intersection(stage.buy[key.section].pay):
            for budget, price in self._prices(bought, stage).items():
                self._spent[budget] += price
        answers = self._answers(bought)
        path = (stage.id, step, key.section, self._enter(self._step(stage, step), bought, answers))
        self.purchases[path] = Purchase(bought, answers, [s for s in stages if s is not stage])
        self.paths[fact] = path
        self._last[key] = _Moment(position, step, section)
        return self._last[key]

    def _prices(self, bought: Fact, stage: Stage[Formula]) -> dict[str, Bound]:
        level = bought.level if self._catalogue.is_rating(bought.key) else None
        return self._support.ground.pools.least_prices(bought.key, stage, level)

    def _choose_stage(
        self, bought: Fact, stages: Sequence[Stage[Formula]], after: _Moment, deadline: Deadline
    ) -> Stage[Formula]:
        """One that repeats is the roomiest; failing that, the first that has room."""

        def demerits(stage: Stage[Formula]) -> tuple[bool, ...]:
            slot, section = self._slot(stage, bought.key), bought.key.section
            prices = {} if stage.buy[section].use_first else self._prices(bought, stage)
            return (
                slot < (after.stage, -1 if stage.repeats else after.section),
                stage.id != self._draft.stages.get(bought),
                slot > deadline,
                self._filled[stage.id, 0, section] >= self._ceilings.most_in(stage, section)
                or any(self._spent[b] + n > self._ceilings.supply(b) for b, n in prices.items()),
                not stage.repeats,
            )

        return min(stages, key=demerits) if len(stages) > 1 else stages[0]

    def _free_step(self, stage: Stage[Formula], section: str, step: int) -> int:
        buy = stage.buy[section]
        step = max(step, self._first_step[stage.id])
        if any(self._catalogue.budgets[id].resets == "step" for id in buy.pay):
            return max(step, len(self._steps[stage.id]))
        room = self._ceilings.number(buy.limit).low if buy.limit else LONGEST_LIST
        step = max(step, self._open_step[stage.id, section])
        while self._filled[stage.id, step, section] >= min(max(room, 1), LONGEST_LIST):
            step = self._open_step[stage.id, section] = step + 1
        return step

    def _step(self, stage: Stage[Formula], number: int) -> dict[str, Any]:
        steps = self._steps[stage.id]
        while len(steps) <= number:
            steps.append({})
        return steps[number]

    def _answers(self, bought: Fact) -> Answers:
        key = bought.key
        if not self._answerer.questions(key):
            return {}
        copy = 1 if self._catalogue.is_rating(key) else int(bought.level)
        ranked = any(field.rank for field in self._answerer.questions(key))
        variant = self._draft.variants.get(key, 0) + (0 if ranked else copy - 1)
        return self._answerer.nth(key, copy, self._hints, variant)

    def _enter(self, step: dict[str, Any], bought: Fact, answers: Answers) -> str | int:
        """Writes it in a step, and gives its key there."""
        key, level = bought
        if self._catalogue.is_rating(key):
            rating: object = number_to_json(level)
            for specialty in islice(answers.values(), 1 if key.id else 0):
                rating = {str(to_json(specialty)): rating}
            id = key.id or "something_new"
            step.setdefault(key.section, {})[id] = rating
            return id
        picks = step.setdefault(key.section, [])
        if key.id and not answers:
            picks.append(key.id)
        else:
            picks.append(to_json(Pick(key.kind, key.id or f"Custom {level}", answers, not key.id)))
        return len(picks) - 1

    def _write_amounts(self) -> None:
        for (id, section), left in self._draft.amounts.items():
            stage = self._catalogue.rules.stages[self._catalogue.stage_order[id]]
            scale = self._catalogue.sections[section].scale
            most = self._ceilings.number(scale.max).high if scale and scale.max else left
            first = len(_listed(self._draft.base.get(id))) if stage.repeats else 0
            for step in range(first, first + (_MOST_INCOME_STEPS if stage.repeats else 1)):
                amount = left if isinstance(most, float) else min(left, most)
                if amount <= 0:
                    break
                self._step(stage, step)[section] = number_to_json(amount)
                self._first_step[id] = max(step, self._first_step[id])
                left -= amount


def _listed(written: Any) -> list[Any]:
    """A sheet may write one item without its list."""
    return list(written) if isinstance(written, list | tuple) else [written] if written else []
