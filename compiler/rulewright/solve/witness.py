"""Looks for a valid sheet that has a goal. Nothing less proves that the goal is in reach."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..graphs.catalogue import Key
from ..graphs.intervals import ENDLESS, Bound
from ..graphs.need_trees import Fact
from ..graphs.upper_bounds import ABOVE_BASE
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.verdict import Problem, Verdict
from .layout import Draft, Layout
from .repairs import ALREADY_THERE, Repairs
from .support import Ground, Link, Support

Validate = Callable[[Mapping[str, object]], Verdict]

_PATIENCE = 50
_MOST_HINTS = 30
_STEPS_A_SHEET = 40


class _Attempt(NamedTuple):
    """A sheet that failed, waiting for its next repair."""

    badness: float
    turn: int
    detours: float
    problem: Problem | None
    repairs: Iterator[Draft]


def levels_in(verdict: Verdict) -> dict[tuple[str, str], Number]:
    """By section and id: each rating, and the copies of each pick."""
    levels: dict[tuple[str, str], Number] = {}
    for pick in verdict.picks:
        levels[pick["section"], pick["id"]] = levels.get((pick["section"], pick["id"]), 0) + 1
    for section, ratings in verdict.character.items():
        for id, rating in ratings.items() if isinstance(ratings, dict) else ():
            figures = rating.values() if isinstance(rating, dict) else [rating]
            levels[section, id] = max((parse_number(figure) or 0 for figure in figures), default=0)
    return levels


class Witnesses:
    def __init__(self, ground: Ground, validate: Validate) -> None:
        self._ground, self._validate = ground, validate
        self._habits: dict[str, Draft] = {}
        """By section: what its last good sheet needed, which the next is likely to need too."""
        self._levels: dict[tuple[str, str], Number] = {}
        self.latest: Mapping[tuple[str, str], Number] = {}
        """The same, of the last valid sheet alone."""
        self._examples: list[Draft] = []
        self._risen: set[Key] = set()
        self.objection: Problem | None = None
        """What the validator said of the best sheet of the last search that failed."""

    def has_seen(self, fact: Fact) -> bool:
        key, level = fact
        if level == ABOVE_BASE:
            return key in self._risen
        return self._levels.get((key.section, key.id), -ENDLESS) >= level

    def note(self, verdict: Verdict) -> None:
        """Takes in what a valid sheet holds."""
        self.latest = levels_in(verdict)
        for id, level in self.latest.items():
            self._levels[id] = max(level, self._levels.get(id, level))

    def add(self, picks: Iterable[Key]) -> None:
        """Takes in picks that a valid sheet is sure to be able to add."""
        for section, _, id in picks:
            self._levels.setdefault((section, id), 1)

    def note_example(self, sheet: Mapping[str, object], verdict: Verdict) -> None:
        self.note(verdict)
        catalogue = self._ground.ways.catalogue
        floors = {
            Key(section, kind, id): level
            for (section, id), level in self.latest.items()
            if section in catalogue.sections
            for kind in catalogue.sections[section].type.kinds
            if (kind, id) in catalogue.entries
        }
        self._examples.append(Draft(base=sheet, floors=floors))

    def find(self, support: Support, goals: Sequence[Fact], tries: int) -> bool:
        lightest = min(self._habits.values(), key=lambda it: len(it.wants), default=Draft())
        habits = [self._habits.get(goals[0].key.section, lightest), lightest, Draft()]
        return self._repair(support, goals, tries, habits)

    def find_beyond_examples(self, support: Support, goal: Fact, tries: int) -> bool:
        """An example already meets the checks that are hard to meet by guessing."""
        return self._repair(support, [goal], tries, self._examples)

    def _repair(
        self, support: Support, goals: Sequence[Fact], tries: int, drafts: Iterable[Draft]
    ) -> bool:
        """Repairs the most promising sheet, again and again."""
        turns = count(0, -1)
        queue = [_Attempt(0, next(turns), 0, None, iter(drafts))]
        broken = Counter[str | None]()
        seen: set[str] = set()
        fewest, self.objection = ENDLESS, None
        for _ in range(tries * 5):
            if not queue or len(seen) >= tries or self._ground.allowance <= 0:
                break
            parent = heapq.heappop(queue)
            draft = next(parent.repairs, None)
            if draft is None:
                continue
            layout, levels = self._lay_out(support, draft, goals)
            sheet = layout.sheet
            if (text := repr(sheet)) in seen:
                heapq.heappush(queue, parent)
                continue
            seen.add(text)
            again = parent._replace(badness=parent.badness + 1, detours=parent.detours + 1)
            heapq.heappush(queue, again)
            self._ground.allowance -= _STEPS_A_SHEET + 2 * len(layout.purchases)
            verdict = self._validate(sheet)
            errors = [problem for problem in verdict.problems if problem.severity == "error"]
            errors = errors or self._shortfall(support, layout, verdict, goals)
            if not errors:
                floors = draft.floors if draft.base else {}
                habit = replace(draft, stages={}, variants={}, floors=floors)
                self._habits[goals[0].key.section] = habit
                return True
            problem = errors[0]
            broken[problem.rule] += 1
            if len(goals) > 1 and broken[problem.rule] > 1:
                break  # Fewer goals at once are the likelier cure.
            faults = 0 if problem.code == "rule_error" else len(errors)  # That is the book's.
            if faults < fewest and not verdict.valid:
                fewest, self.objection = faults, problem
            stuck = parent.problem is not None and parent.problem.message == problem.message
            detours = parent.detours + (0.25 if stuck else 0.02)
            purchase = layout.purchases.get(problem.keys[:4])
            repairs = iter(
                Repairs(self._ground.ways.needs, draft, levels, verdict, problem, purchase)
            )
            attempt = _Attempt(
                min(len(errors), 4) - 1 + detours, next(turns), detours, problem, repairs
            )
            heapq.heappush(queue, attempt)
        return False

    def _lay_out(
        self, support: Support, draft: Draft, goals: Sequence[Fact]
    ) -> tuple[Layout, dict[Key, Number]]:
        asked = support.links[None]
        phases: list[tuple[list[Link], Bound]] = []
        own = list(asked)
        with support.trial():
            for want in draft.wants:
                before = len(asked)
                if support.extend(want.need, _PATIENCE):
                    phases.append((asked[before:], want.by_stage))
            granted = [fact for fact, way in support.way.items() if way.granted]
            hints = [(f.key.kind, f.key.id) for f in (*granted, *goals)[:_MOST_HINTS] if f.key.id]
            self._ground.allowance -= 2 * len(support.way)
            layout = Layout(support, draft, [*phases, (own, ENDLESS)], hints)
            return layout, dict(support.level)

    def _shortfall(
        self, support: Support, layout: Layout, verdict: Verdict, goals: Sequence[Fact]
    ) -> list[Problem]:
        """Takes in a valid sheet. It may still lack a goal, if a grant went elsewhere."""
        self.note(verdict)
        written = {line.keys[:4] for line in verdict.ledger if not line.granted_by}
        for fact, path in layout.paths.items():
            if path in written and fact.level == ABOVE_BASE:
                self._risen.add(fact.key)
            elif path in written and fact.level == 1:  # Even if it was replaced since.
                self._levels.setdefault((fact.key.section, fact.key.id), 1)
        missed = []
        for goal in (goal for goal in goals if not self.has_seen(goal)):
            sources = [goal, *(link.need.fact for link in reversed(support.links[goal]))]
            path = next((layout.paths[fact] for fact in sources if fact in layout.paths), ())
            missed.append(Problem("error", ALREADY_THERE, path, ""))
        return missed
