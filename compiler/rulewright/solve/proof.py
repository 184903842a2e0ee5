"""Whether an obstacle holds for every character, and the obstacles of a whole support."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from ..graphs.catalogue import Key
from ..graphs.grants import Gift
from ..graphs.intervals import FALSE, ZERO, Span, as_truth, exactly
from ..graphs.need_trees import Fact, Need
from ..graphs.upper_bounds import Narrowed
from .support import Ground, Link, Obstacle, Support

if TYPE_CHECKING:
    import networkx as nx

Slot = tuple[int, int]
"""A stage and a section, by their positions."""


class Proof:
    """About the supports of one goal."""

    def __init__(self, ground: Ground, goal: Fact) -> None:
        self._ground, self._goal = ground, goal
        self._ceilings, self._catalogue = ground.ways.ceilings, ground.ways.catalogue

    def _is_held(self, fact: Fact) -> bool:
        """Whether a fact of a support is still true when the goal is gained."""
        return self._ceilings.lasts(fact.key) or fact in self._propped

    @cached_property
    def _propped(self) -> set[Fact]:
        """What could be dropped or lowered, were it not needed by something that the goal needs."""
        ceilings, catalogue = self._ceilings, self._catalogue
        unsteady = any(section.dormant for section in catalogue.rules.sections)
        if unsteady or ceilings.cut or ceilings.replacing or catalogue.rules.moving_bases:
            return set()
        found, pending = {self._goal}, [self._goal]
        while pending:
            fact = pending.pop()
            self._ground.allowance -= 1
            if ceilings.gifts.reach(fact.key):
                found.remove(fact)
            elif fact == self._goal or self._keeps_its_needs(fact.key):
                first = Fact(fact.key, min(fact.level, ceilings.first_level(fact.key)))
                leaves = self._ground.ways.own(fact).leaves(widest=1)
                asked = [n.fact for n, _, necessary in leaves if necessary and n.op == "has"]
                pending += (new := {first, *asked} - found)
                found |= new
        return found

    def _keeps_its_needs(self, key: Key) -> bool:
        """What has once lost its prerequisites by other means no longer guards them."""
        catalogue = self._catalogue
        return all(
            condition.code == "excluded"
            or not condition.order_matters
            and all(
                read.what in ("section", "derived", "option", "gm") and not read.effective
                for read in condition.holds.reads
            )
            for condition in chain(
                catalogue.requires(key),
                catalogue.checks(key),
                catalogue.sections[key.section].requires,
                *(rank.requires for rank in catalogue.ranks(key)),
            )
        )

    def is_certain(self, support: Support, obstacle: Obstacle) -> bool:
        if obstacle.kind == "clash":
            if all(self._ceilings.lasts(fact.key) for fact in obstacle.facts):
                return True
            held = all(map(self._is_held, obstacle.facts))
            return held and all(map(self._is_exclusion, obstacle.links))
        if obstacle.pool:
            pool = obstacle.pool
            stages = self._catalogue.rules.stages
            refunded = {id for s in stages for id, sell in s.sell.items() if sell.refund_paid}
            self._ground.allowance -= len(support.charges) // 8
            return pool.supply < sum(
                charges.get(pool, 0)
                for fact, charges in support.charges.items()
                if pool.stages
                or (pool.budgets and fact.key.section not in refunded)
                or self._is_held(fact)
            )
        return True

    def _is_exclusion(self, link: Link) -> bool:
        assert link.owner
        key = link.owner.key
        exclusions = [check for check in self._catalogue.checks(key) if check.code == "excluded"]
        leaves = self._ground.ways.needs.of_all(exclusions, key.thing).leaves()
        return any(leaf.need.fact == link.need.fact for leaf in leaves)

    def disorder(self, support: Support) -> Obstacle | None:
        """Why no order of purchases gives a whole support, if so. That is always certain."""
        import networkx as nx

        self._ground.allowance -= 4 * len(support.way)
        graph: nx.DiGraph[Fact] = nx.DiGraph()
        graph.add_nodes_from(support.way)
        for fact, earlier in support.earlier().items():
            for before, link in earlier:
                if link.need.op == "has" or self._ceilings.lasts(fact.key):
                    graph.add_edge(before, fact, link=link)
        if not nx.is_directed_acyclic_graph(graph):
            knot = max(nx.strongly_connected_components(graph), key=len)
            start = next(fact for fact in graph if fact in knot)
            cycle = nx.find_cycle(
                graph.edge_subgraph(e for e in graph.edges if knot >= {*e}), start
            )
            links = [graph.edges[edge[:2]]["link"] for edge in cycle]
            return Obstacle("clash", [edge[0] for edge in cycle], links[::-1])
        return self._too_late(support, graph)

    def _too_late(self, support: Support, graph: nx.DiGraph[Fact]) -> Obstacle | None:
        """Takes each fact as early as the stages and the order of sections allow."""
        import networkx as nx

        slots: dict[Fact, Slot] = {}
        waits_for: dict[Fact, Fact] = {}
        for fact in nx.topological_sort(graph):
            way, after = support.way[fact], (-1, -1)
            if graph.pred[fact]:
                waits_for[fact] = max(graph.pred[fact], key=slots.__getitem__)
                after = slots[waits_for[fact]]
            if way.granted or not way.stages:
                slots[fact] = after
                continue
            section = self._catalogue.section_order[fact.key.section]
            for stage in way.stages:
                slots[fact] = (self._catalogue.stage_order[stage.id], section)
                if slots[fact] >= after or stage.repeats and slots[fact][0] == after[0]:
                    break
            else:
                facts = [fact]
                while facts[-1] in waits_for and slots[waits_for[facts[-1]]] == after:
                    facts.append(waits_for[facts[-1]])
                links = [graph.edges[b, a]["link"] for a, b in zip(facts, facts[1:], strict=False)]
                return Obstacle("late", facts, links)
        return None

    def broken(self, support: Support) -> Iterator[Obstacle]:
        """The goal's own conditions and the book's checks, given all that the support holds."""
        goal, rules = self._goal, self._catalogue.rules
        held = [fact for fact in support.way if self._is_held(fact)]
        given = dict(self._given([fact for fact in held if fact.key != goal.key]))
        before = self._holding([*given, *(fact for fact in held if fact.key != goal.key)])
        for gift in self._gifts_of(goal) if goal.level == 1 else ():
            assert gift.target
            copies = before.held(gift.target).low + (gift.target == goal.key)
            if copies >= self._catalogue.most_copies(gift.target):
                yield Obstacle("twice", [Fact(gift.target, 1)], place=gift.place)
        for link in support.links[goal] if not support.way[goal].granted else ():
            need = link.need
            if need.op == "lacks" and before.held(need.key).low >= need.level:
                other = next((fact for fact in (*held, *given) if fact.key == need.key), None)
                if other:
                    via = [] if other in held else [given[other]]
                    yield Obstacle("clash", [other], [link, *via])
            elif need.op == "open" and need.node:
                truth = as_truth(before.evaluate(need.node, need.names or {}))
                if truth == exactly(not need.wanted):
                    yield Obstacle("check", list(support.way), place=link.place)
        after = self._holding([fact for fact in held if self._ceilings.lasts(fact.key)])
        way = support.way[goal]
        own = way.stages[0].checks if len(way.stages) == 1 and not way.granted else ()
        for check in (*rules.checks, *own):
            self._ground.allowance -= len(self._catalogue.entries) // 4
            if check.severity == "error" and after.of(check.holds) == FALSE:
                yield Obstacle("check", list(support.way), place=check.holds.place)

    def _given(self, facts: list[Fact]) -> Iterator[tuple[Fact, Link]]:
        """The picks that come with these facts, wanted or not."""
        for source in facts:
            for gift in self._gifts_of(source):
                assert gift.target
                fact, giver = (
                    Fact(gift.target, 1),
                    Need("has", gift.place, fact=source),
                )
                yield fact, Link(fact, giver, gift.place)

    def _gifts_of(self, source: Fact) -> list[Gift]:
        """A rating that starts above 0 may be at a level without having risen to it."""
        ceilings = self._ceilings
        if self._catalogue.is_rating(source.key) and (
            ceilings.base(source.key) != ZERO or source.level <= 0
        ):
            return []
        return [
            g for g in ceilings.gifts.picks_given(*source) if g.target and ceilings.lasts(g.target)
        ]

    def _holding(self, facts: list[Fact]) -> Narrowed:
        floors = {fact.key: fact.level for fact in sorted(facts, key=lambda fact: fact.level)}

        def narrow(key: Key, held: Span) -> Span:
            return Span(min(max(held.low, floors.get(key, held.low)), held.high), held.high)

        return Narrowed(self._ceilings, narrow)
