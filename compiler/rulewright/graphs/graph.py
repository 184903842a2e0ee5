"""The prerequisite graph: what each entry requires, grants and excludes, in NetworkX.

An entry's edges are read when they are first asked for, so that one page costs one page.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

import networkx as nx

from ..diagnostics import Place
from ..formula.operations import Op
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Condition, Entry
from . import terms as t
from .character import SymbolicCharacter
from .index import Listing, RuleIndex, binding
from .index import Ref as Ref
from .needs import Need, NeedReader, all_needs
from .polarity import ways_of
from .variants import vague

WIDEST_DRAWN = 8
_MOST_VARIANTS = _MOST_OPTIONS = 40


class Edge(NamedTuple):
    source: Ref
    """The prerequisite, the giver, or the entry whose rule excludes."""
    target: Ref
    relation: Literal["requires", "grants", "excludes"]
    place: Place
    rating: Number | None = None
    """The least rating of the source that is asked for."""
    rank: Number | None = None
    """The rank that asks, or that gives."""
    necessary: bool = True
    """False for one of several alternatives, and for a grant on a condition."""
    direct: bool = True
    """False for an earlier step of a path."""
    rule: int = 0
    """Which of the target's requirements asks. They may stand in different files."""
    change: Literal["gives", "raises", "lowers", "changes"] = "gives"
    """What a grant does to its target."""


def _places(formula: Formula) -> dict[str, Place]:
    return {n.name: n.place for n in reversed(list(formula.node.walk())) if n.op == Op.ENTRY}


def place_in(formula: Formula, id: str) -> Place:
    """Where a formula first names an entry, or else where it is."""
    return _places(formula).get(id, formula.place)


class PrerequisiteGraph:
    def __init__(self, character: SymbolicCharacter) -> None:
        self.character, self.needs = character, NeedReader(character)
        self.entries: Mapping[Ref, Entry[Formula]] = {
            Ref(*id): x for id, x in character.index.entries.items()
        }
        self.listings: dict[Ref, Listing] = {}
        """Each entry in the first section where its rules apply."""
        for listing in character.every:
            if listing.entry and listing.section.entry_rules:
                self.listings.setdefault(listing.ref, listing)
        self._graph: nx.MultiDiGraph[Ref] = nx.MultiDiGraph()
        self._graph.add_nodes_from(self.entries)
        self._read: set[Ref] = set()
        self._add(self._grants())
        self._givers: dict[Ref, list[Edge]] = {}
        for edge in _only("grants", self._graph.in_edges(data="edge")):
            self._givers.setdefault(edge.target, []).append(edge)
        self._into = cache(self._find_into)
        self.requires, self.unlocks = cache(self._requires), cache(self._unlocks)

    def _add(self, edges: Iterable[Edge]) -> None:
        """One edge for each pair, relation and rank, though a rule may name an entry twice."""
        for edge in edges:
            key = edge.relation, edge.rank
            known = self._graph.get_edge_data(*edge[:2], key)
            if known:
                edge = _merged(known["edge"], edge)
            self._graph.add_edge(*edge[:2], key, edge=edge)

    def _with_rules_of(self, refs: Iterable[Ref]) -> nx.MultiDiGraph[Ref]:
        for ref in refs:
            if ref not in self._read and (listing := self.listings.get(ref)):
                self._read.add(ref)
                self._add(self.required(listing, WIDEST_DRAWN))
                self._add(self._excluded(listing))
        return self._graph

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Without those of long lists."""
        graph = self._with_rules_of(self.listings)
        every: list[tuple[Ref, Ref, Edge]] = list(graph.edges(data="edge"))
        ruled = {ref: list(self.requires(ref)) for ref in self.listings}
        for edge in _only("excludes", every):
            ruled[edge.source].append(edge)
        return (*chain.from_iterable(ruled.values()), *_only("grants", every))

    def _find_into(self, ref: Ref) -> list[Edge]:
        return self._requiring((it, ref) for it in self._with_rules_of([ref]).predecessors(ref))

    def _requiring(self, pairs: Iterable[tuple[Ref, Ref]]) -> list[Edge]:
        """A view of edges takes longer to make than these few take to read."""
        found = (it["edge"] for pair in pairs for it in self._graph.get_edge_data(*pair).values())
        return [edge for edge in found if edge.relation == "requires"]

    def _requires(self, ref: Ref) -> Sequence[Edge]:
        found = filter(self._can_help, self._into(ref))
        return sorted(found, key=lambda it: (it.rank or 0, it.rule, it.place.line, it.place.column))

    def _unlocks(self, ref: Ref) -> Sequence[Edge]:
        askers = [*self._askers.get(ref.id, ()), *self._askers.get("", ())]
        found = self._requiring((ref, it) for it in self._with_rules_of(askers).successors(ref))
        place = self.needs.positions
        return sorted(filter(self._can_help, found), key=lambda it: place[self.listings[it.target]])

    def behind(self, ref: Ref) -> Iterator[Edge]:
        """What whoever bought it must have had, and so on for each of those; nearest first."""
        pending, seen = [ref], {ref}
        for target in pending:
            for edge in self._into(target):
                if edge.necessary and edge.rank is None:
                    yield edge
                    pending += [edge.source] * (edge.source not in seen)
                    seen.add(edge.source)

    def _can_help(self, edge: Edge) -> bool:
        """Not one of "three such spells" that itself needs the spell that asks for them."""
        if edge.necessary or edge.rank is not None:
            return True
        return all(it.source != edge.target for it in self.behind(edge.source))

    def granted_by(self, ref: Ref) -> Sequence[Edge]:
        return self._givers.get(ref, ())

    def need(self, ref: Ref) -> Need:
        listing = self.listings.get(ref)
        return all_needs([self.need_of(listing, c) for c in listing.requires] if listing else [])

    def need_of(self, listing: Listing, condition: Condition[Formula]) -> Need:
        """Whatever its choices are."""
        character, variants = self.character, self.character.variants[listing]
        if 0 < len(variants) <= _MOST_VARIANTS:
            terms = dict.fromkeys(character.holds(condition.holds, v.item) for v in variants)
            first, *others = map(self.needs.of, terms)
            if all(other.as_data() == first.as_data() for other in others):
                return first
        return self.needs.of(character.run(condition.holds, vague(listing)))

    @cached_property
    def _askers(self) -> dict[str, list[Ref]]:
        """By id, the entries whose rules name it; under "", those that may ask for any."""
        askers: dict[str, list[Ref]] = {}
        unnamed = bool(self.character.index.rules.moving_bases)
        for ref, listing in self.listings.items():
            reads = (read for _, rule in _requirements(listing) for read in rule.holds.reads)
            for id in {"" if read.effective or unnamed else read.entry for read in reads}:
                askers.setdefault(id, []).append(ref)
        return askers

    def required(self, listing: Listing, widest: float) -> Iterator[Edge]:
        """Without alternatives that are wider than that, as in "six spells of fire"."""
        target = listing.ref
        for rule, (rank, condition) in enumerate(_requirements(listing)):
            last_steps = {path[-1] for path in condition.paths if path}
            places = _places(condition.holds)
            for (asked, level), sure in self.need_of(listing, condition).leaves(widest):
                if asked.entry and (source := asked.ref) != target:
                    place = places.get(asked.id, condition.holds.place)
                    direct = not condition.paths or asked.id in last_steps
                    rating = level if asked.is_rating else None
                    yield Edge(source, target, "requires", place, rating, rank, sure, direct, rule)

    def _excluded(self, listing: Listing) -> Iterator[Edge]:
        for condition in (c for c in listing.checks if c.code == "excluded"):
            need, place = self.need_of(listing, condition), condition.holds.place
            for part in need.parts or [need]:
                if part.op == "lacks" and part.fact:
                    yield Edge(listing.ref, part.fact.listing.ref, "excludes", place)

    def _grants(self) -> Iterator[Edge]:
        """Not those whose target a choice names, or that offer a long list."""
        for source, rank, (grant, listed, times, amount, target, options) in self.character.grants:
            open = len(options) > _MOST_OPTIONS if grant.choose else self.character.is_chosen(grant)
            if open or not (target and grant.entry):
                continue
            giver, given = source.listing, target.listing
            doubtful = grant.when or grant.choose or (grant.each and giver.choices)
            sure = t.low(t.times(listed, times)) > 0 and not doubtful
            if not (giver.entry and given.entry) or t.high(t.times(listed, times)) <= 0:
                continue
            edge = Edge(giver.ref, given.ref, "grants", grant.entry.place, None, rank, sure)
            if grant.action == "give":
                yield edge
            elif grant.action != "add":
                yield edge._replace(change="raises" if grant.action == "raise" else "changes")
            elif ways := ways_of(amount):
                rises = ways == (t.RISES,)
                yield edge._replace(
                    change="changes" if ways[1:] else "raises" if rises else "lowers"
                )


def _merged(first: Edge, second: Edge) -> Edge:
    """Of two ratings that are needed the higher counts; of two that may do, neither is sure."""
    best = max(
        first, second, key=lambda it: (it.necessary, it.necessary * (it.rating or 0), it.direct)
    )
    return best._replace(
        direct=first.direct or second.direct,
        rating=best.rating if best.necessary or first.rating == second.rating else None,
        change=best.change if first.change == second.change else "changes",
    )


def _requirements(listing: Listing) -> list[tuple[Number | None, Condition[Formula]]]:
    ranked = ((rank.at, c) for rank in listing.ranks for c in binding(rank.requires))
    return [*((None, condition) for condition in listing.requires), *ranked]


def _only(relation: str, found: Iterable[tuple[Any, Any, Edge]]) -> list[Edge]:
    return [edge for _, _, edge in found if edge.relation == relation]


def build_graph(rulebook: Rulebook) -> PrerequisiteGraph:
    return PrerequisiteGraph(SymbolicCharacter(RuleIndex(rulebook)))
