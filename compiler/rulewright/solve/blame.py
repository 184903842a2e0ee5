"""Why the fixpoint never reaches a fact.

Each missing fact points at the missing facts that would have let a move towards it go ahead. The
roots are the strongly connected components that point nowhere else.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

import networkx as nx

from ..graphs import terms as t
from ..graphs.needs import Fact
from ..graphs.polarity import movers, polarity
from ..graphs.terms import RISES, Atom, Expr, Gate, Term
from .effects import Clause
from .fixpoint import Envelope
from .moves import Move
from .search import Search


@dataclass(eq=False)
class Obstacle:
    """
    | cause | its facts are missing because |
    |---|---|
    | `unsold` | no move gives them |
    | `ceiling` | no move takes the rating so high |
    | `false` | a clause is never true, whatever else is had |
    | `late` | a clause comes true only after the last chance |
    | `cycle` | each needs another |
    | `clash` | the solver has proved that the clauses cannot all be met |
    """

    cause: Literal["unsold", "ceiling", "false", "late", "cycle", "clash"]
    facts: list[Fact]
    clauses: list[Clause] = field(default_factory=list)
    waivers: list[Hashable] = field(default_factory=list)
    """The rules without which it would be gone."""
    caps: list[Atom] = field(default_factory=list)
    links: list[tuple[Fact, Fact, Clause | None]] = field(default_factory=list)
    """What needs what and by which clause, or with none, what could be granted by what."""
    blocked: list[Fact] = field(default_factory=list)
    search: Search | None = None
    """For a clash, the search with only its clauses."""
    is_settled: bool = False

    @property
    def key(self) -> Hashable:
        return self.cause, frozenset(self.facts), frozenset(c.rule for c in self.clauses)


class Blame:
    def __init__(self, envelope: Envelope, proved: Sequence[Obstacle] = ()) -> None:
        self._envelope, self._game, self._bounds = envelope, envelope.game, envelope.bounds
        self._proved = {obstacle.facts[0].listing: obstacle for obstacle in proved}
        self._graph: nx.DiGraph[Fact] = nx.DiGraph()
        self._roots: dict[Fact, Obstacle] = {}
        self.lacks, self._dead_sources = cache(self._lacks), cache(self._find_dead_sources)

    def obstacles(self, targets: Sequence[Sequence[Fact]]) -> list[Obstacle]:
        """A target is the same thing in each section that holds it."""
        likeliest = (
            max(x, key=lambda it: bool(self._dead_sources(self._next(it)))) for x in targets
        )
        graph, starts = self._graph, {fact: self._next(fact) for fact in likeliest}
        pending = list(dict.fromkeys(starts.values()))
        graph.add_nodes_from(pending)
        for fact in pending:
            for needed, clause in self._explain(fact).items():
                pending += [] if needed in graph else [needed]
                graph.add_edge(fact, needed, clause=clause)
        found = [*dict.fromkeys(self._roots.values()), *map(self._cycle, self._cycles())]
        for obstacle in found:
            roots = [x for x, root in self._roots.items() if root is obstacle] or obstacle.facts
            behind = {x for layer in nx.bfs_layers(graph.reverse(copy=False), roots) for x in layer}
            if obstacle.cause == "ceiling":
                asked = [fact for fact, start in starts.items() if start in roots]
                obstacle.facts = asked[:1] or obstacle.facts
            obstacle.blocked = obstacle.blocked or [x for x, at in starts.items() if at in behind]
        return found

    def _cycles(self) -> Iterator[list[Fact]]:
        """Those of sheer necessity, and the components that point nowhere else."""
        graph = self._graph

        def is_sure(fact: Fact, needed: Fact) -> bool:
            bought = all(link["clause"] for link in graph[fact].values())
            return bought and len(self.lacks(graph[fact][needed]["clause"].term)) == 1

        sure = nx.subgraph_view(graph, filter_edge=is_sure)
        looped = set(nx.nodes_with_selfloops(sure))
        rings = [x for x in nx.strongly_connected_components(sure) if len(x) > 1 or x <= looped]
        sinks = (x for x in nx.attracting_components(graph) if x.isdisjoint(self._roots))
        # A small ring says more than the large component around it.
        tight = [x for x in sinks if not any(y <= x and len(x) > 2 * len(y) + 4 for y in rings)]
        seen: set[Fact] = set()
        for cycle in (*tight, *rings):
            if seen.isdisjoint(cycle):
                seen |= cycle
                yield [fact for fact in graph if fact in cycle]

    def _atoms(self, fact: Fact) -> list[Atom]:
        return [variant.atom for variant in self._game.character.variants[fact.listing]]

    def _next(self, fact: Fact) -> Fact:
        """The first level of that entry that is missing."""
        if all(self._bounds.of(atom)[1] <= 0 for atom in self._atoms(fact)):
            return Fact(fact.listing)
        most: Any = self._bounds.of(self._game.character.held(fact.listing))[1]
        return Fact(fact.listing, most + fact.listing.increment)

    def _is_proved(self, fact: Fact) -> bool:
        proved = self._proved.get(fact.listing)
        return proved is not None and (proved.facts[0].level or 0) <= (fact.level or 0)

    def _find_dead_sources(self, fact: Fact) -> dict[Move, list[Clause]]:
        """The moves that would give more of it, each with what stands in its way."""
        atoms, found = self._atoms(fact), {}
        for move in (m for atom in atoms for m in self._game.sources.get((atom, RISES), ())):
            if move.action not in ("take", "raise", "answer"):
                continue
            if move not in self._envelope.depth:
                unmet = list(self._envelope.unmet(move))
                limits = (c for c in unmet if c.role == "max" or (c.role == "form" and c.term))
                if move.own not in atoms or not any(
                    {*polarity(c.term)} <= {*atoms} for c in limits
                ):
                    found[move] = unmet
            elif move.own not in atoms:  # its grant may never happen
                gains = (t.above(move.changes[atom], 0) for atom in atoms if atom in move.changes)
                if never := [Clause(x) for x in gains if x and not self._bounds.may_hold(x)]:
                    found[move] = never
        return found

    def _lacks(self, term: Expr) -> list[Fact]:
        """The missing facts that would help a term to rise."""
        pending, seen, rising = [(term, RISES)], set(), list[Atom]()
        for part, way in pending:
            is_there = type(part) is Gate and self._bounds.of(part)[way == RISES] == (way == RISES)
            if isinstance(part, Term) and (part, way) not in seen and not is_there:
                seen.add((part, way))
                pending += movers(part, way)
                rising += [part] if isinstance(part, Atom) and way == RISES else []
        atoms = (each for atom in rising for each in self._behind(atom))
        facts = (self._next(Fact(a.owner.listing)) for a in atoms if a.role in ("held", "rated"))
        return [fact for fact in dict.fromkeys(facts) if self._is_missing(fact)]

    def _behind(self, atom: Atom) -> list[Atom]:
        """For a grant that is never due, the entries that make it."""
        askers = self._game.sources.get((atom, RISES), ()) if atom.role == "due" else ()
        return [atom, *(move.own for move in askers)]

    def _is_missing(self, fact: Fact) -> bool:
        return fact.level is None or bool(self._dead_sources(fact)) or self._is_proved(fact)

    def _explain(self, fact: Fact) -> dict[Fact, Clause | None]:
        """What it needs and by which clause, or with none, what could grant it."""
        if self._is_proved(fact):
            self._roots[fact] = self._proved[fact.listing]
            return {}
        own: list[Obstacle] = []
        edges: dict[Fact, Clause | None] = {}
        for move, unmet in self._dead_sources(fact).items():
            needs = {needed: clause for clause in unmet for needed in self.lacks(clause.term)}
            if move.action == "answer" and move.own.owner.listing is fact.listing:
                edges |= {x: None for x in needs if x not in edges}
            elif move.own.owner.listing is not fact.listing:
                giver = self._next(Fact(move.own.owner.listing))
                stalled = move not in self._envelope.depth and self._is_missing(giver)
                edges |= {x: None for x in ([giver] if stalled else needs) if x not in edges}
            elif false := [clause for clause in unmet if not self.lacks(clause.term)][:1]:
                own.append(Obstacle("false", [fact], false, _rules(false)))
            elif not unmet:
                own.append(self._late(fact, move))
            else:
                edges |= needs
        if own and not any(edges.values()):
            telling = (x for x in own if x.clauses and x.clauses[0].role != "sale")
            late = [x for x in own if x.cause == "late"]
            self._roots[fact] = (late or list(telling) or own)[-1]
            return {}
        if not edges:
            self._roots[fact] = Obstacle("unsold" if fact.level is None else "ceiling", [fact])
        return edges

    def _late(self, fact: Fact, move: Move) -> Obstacle:
        in_time = [other for other in self._envelope.depth if other.phase <= move.phase]
        then = Envelope(self._game, in_time, self._envelope.enforced)
        unmet = list(then.unmet(move))[:1]
        read = (a for c in unmet for a in polarity(c.term) if a.role in ("held", "rated"))
        later = [atom for atom in read if then.bounds.of(atom) != self._bounds.of(atom)]
        obstacle = Obstacle("late" if later else "false", [fact], unmet, _rules(unmet))
        obstacle.links = [(fact, Fact(atom.owner.listing), unmet[0]) for atom in later[:1]]
        return obstacle

    def _cycle(self, facts: list[Fact]) -> Obstacle:
        ring = nx.subgraph_view(self._graph, filter_node=set(facts).__contains__)
        ordered = list(nx.dfs_preorder_nodes(ring, facts[0]))
        links = [(a, b, data["clause"]) for a in ordered for b, data in ring[a].items()]
        found = [clause for *_, clause in links if clause]
        return Obstacle("cycle", ordered, found, _rules(found), links=links)


def _rules(clauses: Sequence[Clause]) -> list[Hashable]:
    return [clause.rule for clause in clauses if clause.role != "form"]
