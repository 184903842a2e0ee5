"""Sorts every goal into in reach, out of reach and undecided, and finds what is to blame."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..codegen import Validator
from ..graphs.intervals import Bound
from ..graphs.need_trees import ALWAYS, Fact, Need
from ..runtime.values.reader import LONGEST_LIST
from ..runtime.values.verdict import Problem, Verdict
from .pools import Pools
from .proof import Proof
from .shop import Shop
from .support import Ground, Link, Obstacle, Support
from .ways import Ways
from .web import Web
from .witness import Witnesses

_STEPS = 500_000
_STEPS_A_GOAL = 200
_PATIENCE_TOGETHER = 20
_PATIENCE_ALONE = 2_000
_SUPPORTS_TRIED = 12
_SHEETS_AT_FIRST = 12
_SHEETS_FROM_EXAMPLES = 40
_SHEETS_ALONE = 150
_OBSTACLES_SHOWN = 4


Example = tuple[Mapping[str, object], Verdict]
"""A valid sheet of the book's own."""


class Setback(NamedTuple):
    """An obstacle, with the links that lead to it from the goal."""

    obstacle: Obstacle
    links: list[Link]
    charged: dict[Fact, Bound]


@dataclass(eq=False)
class Finding:
    facts: list[Fact]
    """What is to blame: one fact, or those of a cycle."""
    blocked: list[Fact] = field(default_factory=list)
    certain: bool = True
    setbacks: list[Setback] = field(default_factory=list)
    """None where the prerequisites alone leave no way in."""
    objection: Problem | None = None
    """If undecided: what the validator said of the best sheet that was tried."""


def _asking(fact: Fact) -> Need:
    return Need("has", fact=fact)


class Survey:
    def __init__(
        self, ways: Ways, goals: list[list[Fact]], judge: Validator, known: Iterable[Example]
    ) -> None:
        self.ways = ways
        self._peers = {fact: goal for goal in goals for fact in goal}
        self._web = web = Web(ways)
        allowance = _STEPS + _STEPS_A_GOAL * len(goals)
        self._ground = Ground(web, Pools(ways.ceilings), allowance)
        self._witnesses = Witnesses(self._ground, judge.validate)
        for sheet, verdict in known:
            self._witnesses.note_example(sheet, verdict)
        self._go_shopping(Shop(ways.needs, judge.book.nested))
        left = [fact for fact in self._peers if not self.is_reached(fact)]
        web.grow(map(_asking, left))
        self.findings = [Finding(knot, blocked) for knot, blocked in web.roots()]
        self._blame = {f: found for found in self.findings for f in (*found.facts, *found.blocked)}
        self._settle(fact for fact in left if fact in web.rank)

    def _go_shopping(self, shop: Shop) -> None:
        """One sheet with all that the shop asks for, or as much of it as fits."""
        first = [Fact(key, 1) for key, need in shop.wares.items() if need is ALWAYS][:1]
        support = Support(self._ground)
        wanted = (*shop.entrance, *first)
        held = [fact for fact in wanted if support.extend(_asking(fact), _PATIENCE_TOGETHER)]
        if held and self._witnesses.find(support, held, _SHEETS_AT_FIRST):
            self._witnesses.add(shop.follows_from(self._witnesses.latest))

    def is_reached(self, fact: Fact) -> bool:
        return any(map(self._witnesses.has_seen, self._peers.get(fact, (fact,))))

    def is_missed(self, fact: Fact) -> bool:
        """Whether it is a goal, and no sheet was found for it in any section."""
        return fact in self._peers and not self.is_reached(fact)

    def is_impossible(self, fact: Fact) -> bool:
        blame = [self._blame.get(peer) for peer in self._peers.get(fact, [fact])]
        return all(found and found.certain for found in blame)

    def _is_open(self, fact: Fact) -> bool:
        return fact not in self._blame and not self.is_reached(fact)

    def _settle(self, goals: Iterable[Fact]) -> None:
        """Goals of one section go together, since their sheets need the same things."""
        by_section: dict[str, list[Fact]] = defaultdict(list)
        for goal in sorted(goals, key=self._web.rank.__getitem__):
            by_section[goal.key.section].append(goal)
        for pending in by_section.values():
            while pending:
                pending = self._sweep(pending)

    def _sweep(self, goals: list[Fact]) -> list[Fact]:
        """Packs goals into as few sheets as hold them. Gives those that must wait for another."""
        later: list[Fact] = []
        queue = deque(goals)
        while queue:
            support, batch, misses = Support(self._ground), list[Fact](), 0
            while queue and misses <= 4 + len(batch):
                goal = queue.popleft()
                if not self._is_open(goal):
                    continue
                if support.extend(_asking(goal), _PATIENCE_TOGETHER):
                    batch.append(goal)
                    if len(batch) * 2 == LONGEST_LIST and self._is_one_step(goal):
                        break
                elif batch:
                    support.refused.add(goal)
                    later.append(goal)
                    misses += 1
                else:
                    self._alone(goal)
            support.refused.clear()
            self._together(batch, support)
        return later

    def _is_one_step(self, goal: Fact) -> bool:
        return not any(stage.repeats for stage in self.ways.catalogue.sellers[goal.key.section])

    def _together(self, goals: Sequence[Fact], support: Support | None = None) -> None:
        """One sheet for all of them, or else one for each half."""
        goals = [goal for goal in goals if self._is_open(goal)]
        if len(goals) == 1:
            support = None
        elif support is None:
            support = Support(self._ground)
            for goal in goals:
                if not support.extend(_asking(goal), _PATIENCE_TOGETHER):
                    support.refused.add(goal)
            support.refused.clear()
        if support and (held := [goal for goal in goals if goal in support.way]):
            self._witnesses.find(support, held, _SHEETS_AT_FIRST)
        goals = [goal for goal in goals if self._is_open(goal)]
        if len(goals) == 1:
            self._alone(goals[0])
        elif goals:
            self._together(goals[: len(goals) // 2])
            self._together(goals[len(goals) // 2 :])

    def _alone(self, goal: Fact) -> None:
        # What it leans on comes first, so that the blame falls on the root.
        if before := self._web.behind(goal, self._is_open):
            self._settle(fact for fact in before if fact in self._peers)
            if not self._is_open(goal):
                return
        finding = self._search(goal, Support(self._ground))
        if finding and not finding.certain and finding.facts == [goal]:
            finding = self._search(goal, Support(self._ground, by_stage=True))
        if finding is None:
            return
        if finding.facts == [goal]:
            self.findings.append(finding)
        else:
            finding.blocked.append(goal)
        self._blame[goal] = finding
        self._ground.lost.add(goal)

    def _search(self, goal: Fact, support: Support) -> Finding | None:
        """Tries each support, until one gives a sheet. Otherwise, gives what is to blame."""
        proof = Proof(self._ground, goal)
        finding, culprits, own_fault = Finding([goal]), list[Finding](), False

        def met(obstacle: Obstacle) -> None:
            nonlocal own_fault
            if obstacle.kind == "lost":
                culprits.append(self._blame[obstacle.facts[0]])
                finding.certain &= culprits[-1].certain
            elif obstacle.kind == "patience" or not proof.is_certain(support, obstacle):
                finding.certain, own_fault = False, True
                return
            own_fault |= obstacle.kind not in ("lost", "cycle")
            if len(finding.setbacks) < _OBSTACLES_SHOWN:
                finding.setbacks.append(_setback(support, obstacle))

        tried = 0
        for _ in support.search(_asking(goal), _PATIENCE_ALONE, met):
            if self._witnesses.find(support, [goal], _SHEETS_AT_FIRST):
                return None
            if obstacle := proof.disorder(support) or next(proof.broken(support), None):
                met(obstacle)
                continue
            # Each further support is less likely to help, and so is going by stage.
            share = (1 + tried + support.by_stage) ** 2
            if self._witnesses.find_beyond_examples(support, goal, _SHEETS_FROM_EXAMPLES // share):
                return None
            if self._witnesses.find(support, [goal], _SHEETS_ALONE // share):
                return None
            finding.certain, own_fault = False, True
            finding.objection = finding.objection or self._witnesses.objection
            tried += 1
            if tried == _SUPPORTS_TRIED:
                break
        if culprits and not own_fault:
            return min(culprits, key=lambda culprit: culprit.certain)
        return finding


def _setback(support: Support, obstacle: Obstacle) -> Setback:
    charged: dict[Fact, Bound] = {
        fact: charges[obstacle.pool]
        for fact, charges in support.charges.items()
        if obstacle.pool and obstacle.pool in charges
    }
    links: dict[int, Link] = {}
    if obstacle.kind in ("pool", "check"):
        links = {id(link): link for link in support.asked_by.values()}
    for end in obstacle.links:
        links |= {id(link): link for link in (*support.trail_to(end.owner), end)}
    return Setback(obstacle, [link for link in links.values() if link.owner], charged)
