"""Why the fixpoint never reaches a fact.

Each missing fact points at the missing facts that would have let a move towards it go ahead. The
roots are the strongly connected components that point nowhere else.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import networkx as nx

from ..graphs import terms as t
from ..graphs.needs import Fact
from ..graphs.terms import RISES, Atom, Expr, Gate, Term
from .effects import Clause
from .fixpoint import Enforced, Envelope
from .game import Game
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
    def __init__(
        self, game: Game, envelope: Envelope, enforced: Enforced, proved: Sequence[Obstacle]
    ) -> None:
        self._game, self._envelope, self._enforced, self._bounds = (
            game,
            envelope,
            enforced,
            envelope.bounds,
        )
        self._proved = {obstacle.facts[0].listing: obstacle for obstacle in proved}
        self._graph: nx.DiGraph[Fact] = nx.DiGraph()
        self._roots: dict[Fact, Obstacle] = {}
        self._lacking: dict[Expr, list[Fact]] = {}
        self._dead: dict[Fact, list[Move]] = {}

    def obstacles(self, targets: Sequence[Sequence[Fact]]) -> list[Obstacle]:
        graph, starts = self._graph, {}
        for target in targets:
            fact = max(target, key=lambda x: bool(self._dead_sources(self._next(x))))
            starts[fact] = self._next(fact)
        pending = list(dict.fromkeys(starts.values()))
        graph.add_nodes_from(pending)
        for fact in pending:
            for needed, clause in self._explain(fact):
                pending += [] if needed in graph else [needed]
                graph.add_edge(
                    fact, needed, clause=clause, sure=clause and len(self.lacks(clause.term)) == 1
                )
        sure = nx.subgraph_view(
            graph,
            filter_edge=lambda a, b: (
                graph[a][b]["sure"] and not any(graph[a][x]["clause"] is None for x in graph[a])
            ),
        )
        cycles = [
            x
            for x in nx.strongly_connected_components(sure)
            if len(x) > 1 or sure.has_edge(*[next(iter(x))] * 2)
        ]
        sinks = [x for x in nx.attracting_components(graph) if x.isdisjoint(self._roots)]
        cycles = [
            x for x in sinks if not any(y <= x and len(x) > 2 * len(y) + 4 for y in cycles)
        ] + cycles
        found = [*dict.fromkeys(self._roots.values())]
        seen: set[Fact] = set()
        for cycle in cycles:
            if seen.isdisjoint(cycle):
                seen |= cycle
                found.append(self._cycle([fact for fact in pending if fact in cycle]))
        for obstacle in found:
            roots = [
                fact for fact in pending if self._roots.get(fact) is obstacle
            ] or obstacle.facts
            behind = {
                fact for layer in nx.bfs_layers(graph.reverse(copy=False), roots) for fact in layer
            }
            if obstacle.cause == "ceiling":
                obstacle.facts = [fact for fact, start in starts.items() if start in roots][
                    :1
                ] or obstacle.facts
            obstacle.blocked = obstacle.blocked or [
                fact for fact, start in starts.items() if start in behind
            ]
        return found

    def _next(self, fact: Fact) -> Fact:
        """The first level of that entry that is missing."""
        listing, character = fact.listing, self._game.character
        if all(self._bounds.of(variant.atom)[1] <= 0 for variant in character.variants[listing]):
            return Fact(listing)
        return Fact(listing, self._bounds.of(character.held(listing))[1] + listing.increment)  # type: ignore[arg-type]

    def _is_proved(self, fact: Fact) -> bool:
        proved = self._proved.get(fact.listing)
        return proved is not None and (proved.facts[0].level or 0) <= (fact.level or 0)

    def _dead_sources(self, fact: Fact) -> list[Move]:
        """The moves that would give more of it, if only their requirements could be met."""
        if fact not in self._dead:
            atoms = [variant.atom for variant in self._game.character.variants[fact.listing]]
            moves = (move for atom in atoms for move in self._game.sources.get((atom, RISES), ()))
            self._dead[fact] = [
                move
                for move in dict.fromkeys(moves)
                if move.action in ("take", "raise")
                and (
                    self._stalled(move)
                    or (move.own not in atoms and self._unmet_grant(move, atoms))
                )
                and not (
                    move.own in atoms
                    and any(
                        c.role in ("form", "max")
                        and set(t.polarity(c.term)) <= set(atoms)
                        and (c.term != 0 or c.role == "max")
                        for c in self._unmet(move)
                    )
                )
            ]
        return self._dead[fact]

    def _stalled(self, move: Move) -> bool:
        return move not in self._envelope.depth

    def _unmet_grant(self, move: Move, atoms: Sequence[Atom]) -> list[Clause]:
        """Of a possible move: that its grant happens, if it never does."""
        changes = (move.changes[atom] for atom in atoms if atom in move.changes)
        never = [t.above(x, 0) for x in changes if self._bounds.of(x)[1] <= 0]
        return [Clause(term) for term in never if isinstance(term, Term)]

    def _unmet(self, move: Move) -> list[Clause]:
        return [c for c in move.clauses if self._enforced(c) and not self._bounds.may_hold(c.term)]

    def lacks(self, term: Expr) -> list[Fact]:
        """The missing facts that would help a term to rise."""
        if term not in self._lacking:
            found: dict[Fact, None] = {}
            seen, pending = set(), [(term, RISES)]
            for part, way in pending:
                if not isinstance(part, Term) or (part, way) in seen:
                    continue
                seen.add((part, way))
                if isinstance(part, Atom) and part.role in ("held", "rated") and way == RISES:
                    fact = self._next(Fact(part.owner.listing))
                    if fact.level is None or self._dead_sources(fact) or self._is_proved(fact):
                        found[fact] = None
                elif not (
                    isinstance(part, Gate) and self._bounds.of(part)[way == RISES] == (way == RISES)
                ):
                    pending += t.movers(part, way)
            self._lacking[term] = list(found)
        return self._lacking[term]

    def _explain(self, fact: Fact) -> Iterator[tuple[Fact, Clause | None]]:
        if self._is_proved(fact):
            self._roots[fact] = self._proved[fact.listing]
            return
        moves, own = self._dead_sources(fact), []
        edges: dict[Fact, Clause | None] = {}
        atoms = [variant.atom for variant in self._game.character.variants[fact.listing]]
        for move in moves:
            assert move.variant is not None
            unmet = self._unmet(move) if self._stalled(move) else self._unmet_grant(move, atoms)
            if move.variant.listing is not fact.listing:
                giver = self._next(Fact(move.variant.listing))
                needed = (
                    [giver]
                    if self._stalled(move) and (giver.level is None or self._dead_sources(giver))
                    else [x for c in unmet for x in self.lacks(c.term)]
                )
                edges |= {x: None for x in needed if x not in edges}
            elif false := [clause for clause in unmet if not self.lacks(clause.term)]:
                own.append(
                    Obstacle(
                        "false",
                        [fact],
                        false[:1],
                        [clause.rule for clause in false[:1] if clause.role != "form"],
                    )
                )
            elif not unmet:
                own.append(self._late(fact, move))
            else:
                edges |= {needed: clause for clause in unmet for needed in self.lacks(clause.term)}
        if own and not any(edges.values()):
            self._roots[fact] = max(
                reversed(own),
                key=lambda x: (x.cause == "late", x.clauses[0].role != "sale" if x.clauses else 0),
            )
        elif not edges:
            self._roots[fact] = Obstacle("unsold" if fact.level is None else "ceiling", [fact])
        else:
            yield from edges.items()

    def _late(self, fact: Fact, move: Move) -> Obstacle:
        phase = self._game.phase(move)
        then = Envelope(
            self._game,
            [m for m in self._envelope.depth if self._game.phase(m) <= phase],
            self._enforced,
        ).bounds
        unmet = [c for c in move.clauses if self._enforced(c) and not then.may_hold(c.term)][:1]
        later = (
            a
            for c in unmet
            for a in t.polarity(c.term)
            if a.role in ("held", "rated") and then.of(a) != self._bounds.of(a)
        )
        links = [(fact, Fact(atom.owner.listing), unmet[0]) for atom in later][:1]
        return Obstacle(
            "late" if links else "false", [fact], unmet, [c.rule for c in unmet], links=[*links]
        )

    def _cycle(self, facts: list[Fact]) -> Obstacle:
        members = set(facts)
        ordered = list(
            nx.dfs_preorder_nodes(
                nx.subgraph_view(self._graph, filter_node=members.__contains__), facts[0]
            )
        )
        links = [
            (a, b, data["clause"])
            for a in ordered
            for b, data in self._graph[a].items()
            if b in members
        ]
        found = [clause for *_, clause in links if clause]
        return Obstacle(
            "cycle", ordered, found, [c.rule for c in found if c.role != "form"], links=links
        )
