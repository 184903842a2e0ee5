"""The search for supports: sets of facts that justify a goal, one way chosen for each.

Every legal history of a goal contains one of its supports. So if each support meets an obstacle
that is certain, nothing reaches the goal.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, NamedTuple, TypeVar

from ..diagnostics import Place
from ..graphs.catalogue import Key
from ..graphs.intervals import Bound
from ..graphs.need_trees import Fact, Need
from ..runtime.values.numbers import Number
from .answers import Answerer
from .pools import Pool, Pools
from .ways import Way
from .web import Web

K = TypeVar("K")
V = TypeVar("V")

_FEW = 32
_ABSENT = object()


class Link(NamedTuple):
    """A leaf of the way chosen for `owner`; with no owner, of what was asked for."""

    owner: Fact | None
    need: Need
    place: Place | None


@dataclass(frozen=True)
class Obstacle:
    kind: Literal["lost", "cycle", "clash", "option", "pool", "late", "check", "twice", "patience"]
    facts: Sequence[Fact] = ()
    links: Sequence[Link] = ()
    pool: Pool | None = None
    place: Place | None = None


class _Agenda(NamedTuple):
    task: Link | Fact
    """A need to meet, or a fact whose needs have all been met."""
    rest: _Agenda | None


class Ground:
    """What all searches in one book share."""

    def __init__(self, web: Web, pools: Pools, allowance: int) -> None:
        self.web, self.pools, self.ways = web, pools, web.ways
        self.answerer = Answerer(web.ways.ceilings)
        self.lost: set[Fact] = set()
        """Goals that the search found out of reach, or left undecided."""
        self.allowance = allowance
        """The steps left, which keeps the whole linear in the size of the book."""
        self._options: dict[Need, list[Need]] = {}

    def options(self, need: Need) -> list[Need]:
        """The parts that have a way in, the nearest first."""
        if need not in self._options:
            ranks = [(self.web.rank_of(part), part) for part in need.parts]
            live = [(part.op == "open", rank, part) for rank, part in ranks if rank is not None]
            self._options[need] = [part for *_, part in sorted(live, key=lambda it: it[:2])]
        return self._options[need]


class Support:
    def __init__(self, ground: Ground, by_stage: bool = False) -> None:
        """`by_stage` also chooses the stage of each purchase: slower, but it counts exactly."""
        self.by_stage = by_stage
        self.ground = ground
        self.way: dict[Fact, Way] = {}
        self.links: dict[Fact | None, list[Link]] = defaultdict(list)
        self.asked_by: dict[Fact, Link] = {}
        self.level: dict[Key, Number] = {}
        self.options: dict[str, Link] = {}
        self.charges: dict[Fact, Mapping[Pool, Bound]] = {}
        self.refused: set[Fact] = set()
        """Goals that did not fit beside the others."""
        self._spent: dict[Pool, Bound] = {}
        self._lacking: dict[tuple[Key, Key], Link] = {}
        self._unfinished: dict[Fact, bool] = {}
        self._trail: list[tuple[Any, Any, Any]] = []

    def extend(self, need: Need, patience: int) -> bool:
        """Adds the first support that it finds, or nothing."""
        return next(self.search(need, patience, lambda _: None), False) is None

    def search(self, need: Need, patience: int, met: Callable[[Obstacle], None]) -> Iterator[None]:
        """Stops at each support. It gives up after `patience` turns back."""
        if self.ground.web.rank_of(need) is None:
            self.ground.web.grow([need])
        start = len(self._trail)
        forks: list[tuple[Iterator[_Agenda | None], int]] = [
            (iter([_Agenda(Link(None, need, need.place), None)]), start)
        ]
        while forks:
            choices, mark = forks[-1]
            self._undo(mark)
            agenda: Any = next(choices, _ABSENT)
            if agenda is _ABSENT:
                forks.pop()
                continue
            if self.ground.allowance <= 0 or patience < 0:
                met(Obstacle("patience"))
                break
            outcome = self._work(agenda)
            if outcome is None:
                yield
            elif isinstance(outcome, Obstacle):
                met(outcome)
            else:
                forks.append((outcome, len(self._trail)))
                continue
            patience -= 1
        self._undo(start)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Takes back whatever is added in the block."""
        mark = len(self._trail)
        yield
        self._undo(mark)

    def _work(self, agenda: _Agenda | None) -> Obstacle | Iterator[_Agenda | None] | None:
        """Goes on until the agenda is done, blocked, or has a choice to make."""
        while agenda:
            self.ground.allowance -= 1
            task, agenda = agenda
            if isinstance(task, Fact):
                self._set(self._unfinished, task, False)
                obstacle = self._charge(task)
            elif self.ground.web.rank_of(task.need) is None:
                return iter(())
            elif task.need.is_and:
                obstacle = self._first_lost(task)
                agenda = self._with(task, task.need.parts, agenda)
            elif task.need.op == "some":
                return self._choose(task, agenda)
            else:
                self._append(self.links[task.owner], task)
                obstacle = self._leaf(task)
                if not obstacle and task.need.op == "has" and task.need.fact not in self.way:
                    return self._obtain(task, agenda)
            if obstacle:
                return obstacle
        return None

    @staticmethod
    def _with(task: Link, parts: Sequence[Need], agenda: _Agenda | None) -> _Agenda | None:
        # The parts of a list may be shared, so they take the place of the formula that has it.
        listed = task.need.node is not None or task.place is not task.need.place
        for part in reversed(parts):
            agenda = _Agenda(Link(task.owner, part, task.place if listed else part.place), agenda)
        return agenda

    def _first_lost(self, task: Link) -> Obstacle | None:
        for part in task.need.parts:
            if part.op == "has" and (part.fact in self.ground.lost or part.fact in self.refused):
                return Obstacle("lost", [part.fact], [Link(task.owner, part, part.place)])
        return None

    def _choose(self, task: Link, agenda: _Agenda | None) -> Iterator[_Agenda | None]:
        options = self.ground.options(task.need)
        if len(options) <= _FEW:
            options = sorted(options, key=lambda part: not self._holds(part))
        for parts in combinations(options, task.need.count):
            yield self._with(task, parts, agenda)

    def _holds(self, need: Need) -> bool:
        if need.op == "has":
            return need.fact in self.way and not self._unfinished[need.fact]
        return len(need.parts) <= _FEW and sum(map(self._holds, need.parts)) >= need.count

    def _obtain(self, task: Link, agenda: _Agenda | None) -> Iterator[_Agenda | None]:
        fact, web = task.need.fact, self.ground.web
        ways: Sequence[Way] = self.ground.ways.of(fact)
        if len(ways) > 1:
            ranked = [(web.rank_of(way.need), way) for way in ways]
            live = [(rank > web.rank[fact], way) for rank, way in ranked if rank is not None]
            # A purchase is the plainest way, unless it leans on what comes later.
            ways = [way for _, way in sorted(live, key=lambda it: (it[1].granted, it[0]))]
        if self.by_stage:
            ways = [one for way in ways for one in way.in_each_stage()]
        for way in ways:
            self._set(self.way, fact, way)
            self._set(self.asked_by, fact, task)
            self._set(self._unfinished, fact, True)
            yield _Agenda(Link(fact, way.need, way.need.place), _Agenda(fact, agenda))

    def _leaf(self, link: Link) -> Obstacle | None:
        need, owner = link.need, link.owner
        if need.op == "has":
            if need.fact in self.ground.lost or need.fact in self.refused:
                return Obstacle("lost", [need.fact], [link])
            if self._unfinished.get(need.fact):
                return Obstacle("cycle", [need.fact], [link])
        elif need.op == "option" and need.node:
            other = self.options.get(need.node.name, link)
            if other.need.wanted != need.wanted:
                return Obstacle("option", [], [other, link])
            self._set(self.options, need.node.name, other)
        elif need.op == "lacks" and owner and owner.key != need.key:
            self._set(self._lacking, (owner.key, need.key), link)
            back = self._lacking.get((need.key, owner.key))
            if back is None or back.owner is None:
                return None
            if back.owner.level >= need.level and owner.level >= back.need.level:
                return Obstacle("clash", [back.owner, owner], [back, link])
        return None

    def _charge(self, fact: Fact) -> Obstacle | None:
        reached = self.level.get(fact.key)
        charges = self.ground.pools.charges(fact, self.way[fact], reached)
        self._set(self.level, fact.key, fact.level if reached is None else max(reached, fact.level))
        self._set(self.charges, fact, charges)
        for pool, amount in charges.items():
            self._set(self._spent, pool, self._spent.get(pool, 0) + amount)
            if self._spent[pool] > pool.supply:
                return Obstacle("pool", pool=pool)
        return None

    def _set(self, mapping: MutableMapping[K, V], key: K, value: V) -> None:
        self._trail.append((mapping, key, mapping.get(key, _ABSENT)))
        mapping[key] = value

    def _append(self, items: list[V], item: V) -> None:
        self._trail.append((items, -1, _ABSENT))
        items.append(item)

    def _undo(self, mark: int) -> None:
        while len(self._trail) > mark:
            container, key, before = self._trail.pop()
            if before is _ABSENT:
                del container[key]
            else:
                container[key] = before

    def trail_to(self, fact: Fact | None) -> list[Link]:
        """The links from the goal down to a fact."""
        links = []
        while fact in self.asked_by and fact:
            links.append(self.asked_by[fact])
            fact = links[-1].owner
        return links[::-1]

    def earlier(self) -> dict[Fact, list[tuple[Fact, Link]]]:
        """For each fact, those that must come first: what it has, and what lacks it."""
        by_key = defaultdict(list)
        for fact in self.way:
            by_key[fact.key].append(fact)
        found: dict[Fact, list[tuple[Fact, Link]]] = {fact: [] for fact in self.way}
        for fact in self.way:
            for link in self.links[fact]:
                need = link.need
                if need.op == "has":
                    found[fact].append((need.fact, link))
                elif need.op == "lacks" and need.key != fact.key:
                    for later in by_key.get(need.key, ()):
                        if later.level >= need.level:
                            found[later].append((fact, link))
        return found
