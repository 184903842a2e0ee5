"""The prerequisite graph: what each entry requires, grants and excludes, in NetworkX.

An entry's edges are read when they are first asked for, so that one page costs one page.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple

import networkx as nx

from ..diagnostics import Place
from ..formula.operations import Op
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number, number_to_json
from ..runtime.values.rules import Condition, Entry
from . import terms as t
from .character import SymbolicCharacter
from .index import Listing, RuleIndex, binding
from .needs import Need, NeedReader, all_needs

WIDEST_DRAWN = 8
_MOST_VARIANTS = 40


class Ref(NamedTuple):
    kind: str
    id: str

    @property
    def address(self) -> Address:
        return Address("entries", self.kind, self.id)


def ref_of(listing: Listing) -> Ref:
    return Ref(listing.kind.id, listing.id)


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
    counted: bool = False
    """It is one of a long list, as in "six spells of fire"."""


def place_in(formula: Formula, id: str) -> Place:
    """Where a formula names an entry, or else where it is."""
    named = (node.place for node in formula.node.walk() if node.op == Op.ENTRY and node.name == id)
    return next(named, formula.place)


class PrerequisiteGraph:
    def __init__(self, character: SymbolicCharacter) -> None:
        self.character, self.needs = character, NeedReader(character)
        self.entries: Mapping[Ref, Entry[Formula]] = {
            Ref(*id): x for id, x in character.index.entries.items()
        }
        self.listings: dict[Ref, Listing] = {}
        """Each entry in the first section where its rules apply."""
        for listing in character.variants:
            if listing.entry and listing.section.entry_rules:
                self.listings.setdefault(ref_of(listing), listing)
        self._graph: nx.MultiDiGraph[Ref] = nx.MultiDiGraph()
        self._graph.add_nodes_from(self.entries)
        self._read: set[Ref] = set()
        self._add(self._grants())

    def _add(self, edges: Iterable[Edge]) -> None:
        """One edge for each pair, relation and rank, though a rule may name an entry twice."""
        for edge in edges:
            key = edge.relation, edge.rank
            known = self._graph.get_edge_data(*edge[:2], key)
            if known:
                best = max(
                    known["edge"], edge, key=lambda it: (it.necessary, not it.counted, it.direct)
                )
                edge = best._replace(direct=known["edge"].direct or edge.direct)
            self._graph.add_edge(*edge[:2], key, edge=edge)

    def _with_rules_of(self, refs: Iterable[Ref]) -> nx.MultiDiGraph[Ref]:
        for ref in refs:
            if ref not in self._read and (listing := self.listings.get(ref)):
                self._read.add(ref)
                self._add(self._required(listing, listing.requires, None))
                for rank in listing.ranks:
                    self._add(self._required(listing, binding(rank.requires), rank.at))
                self._add(self._excluded(listing))
        return self._graph

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """Without those of long lists."""
        graph = self._with_rules_of(self.listings)
        ruled = (
            e
            for ref in self.listings
            for e in (*self.requires(ref), *_only("excludes", graph.out_edges(ref, "edge")))
        )
        return (*ruled, *_only("grants", graph.edges(data="edge")))

    def requires(self, ref: Ref) -> list[Edge]:
        found = _only("requires", self._with_rules_of([ref]).in_edges(ref, "edge"))
        return sorted(found, key=lambda edge: (edge.rank or 0, edge.place.line, edge.place.column))

    def unlocks(self, ref: Ref) -> list[Edge]:
        askers = [*self._askers.get(ref.id, ()), *self._askers.get("", ())]
        found = _only("requires", self._with_rules_of(askers).out_edges(ref, "edge"))
        return sorted(found, key=lambda edge: self._positions[edge.target])

    def granted_by(self, ref: Ref) -> list[Edge]:
        return _only("grants", self._graph.in_edges(ref, "edge"))

    def need(self, ref: Ref) -> Need:
        listing = self.listings.get(ref)
        return all_needs([self.need_of(listing, c) for c in listing.requires] if listing else [])

    def need_of(self, listing: Listing, condition: Condition[Formula]) -> Need:
        """Whatever its choices are."""
        character, variants = self.character, self.character.variants[listing]
        if 0 < len(variants) <= _MOST_VARIANTS:
            first, *others = (
                self.needs.of(character.run(condition.holds, v.item)) for v in variants
            )
            if all(_plain(other) == _plain(first) for other in others if other is not first):
                return first
        return self.needs.of(character.run(condition.holds, character.maker.vague(listing)))

    @cached_property
    def _positions(self) -> dict[Ref, int]:
        return {ref: at for at, ref in enumerate(self.listings)}

    @cached_property
    def _askers(self) -> dict[str, list[Ref]]:
        """By id, the entries whose rules name it; under "", those that may ask for any."""
        askers: dict[str, list[Ref]] = {}
        for ref, listing in self.listings.items():
            rules = (*listing.requires, *(rule for rank in listing.ranks for rule in rank.requires))
            unnamed = bool(self.character.index.rules.moving_bases)
            for id in {
                "" if r.effective or unnamed else r.entry
                for rule in rules
                for r in rule.holds.reads
            }:
                askers.setdefault(id, []).append(ref)
        return askers

    def _required(
        self,
        listing: Listing,
        conditions: Iterable[Condition[Formula]],
        rank: Number | None,
        widest: float = WIDEST_DRAWN,
    ) -> Iterator[Edge]:
        target = ref_of(listing)
        for condition in conditions:
            last_steps = {path[-1] for path in condition.paths if path}
            for (asked, level), necessary in self.need_of(listing, condition).leaves(widest):
                if asked.entry and (source := ref_of(asked)) != target:
                    place = (
                        place_in(condition.holds, asked.id)
                        if widest == WIDEST_DRAWN
                        else condition.holds.place
                    )
                    direct = not condition.paths or asked.id in last_steps
                    rating = level if asked.is_rating else None
                    yield Edge(
                        source,
                        target,
                        "requires",
                        place,
                        rating,
                        rank,
                        necessary,
                        direct,
                        widest > WIDEST_DRAWN,
                    )

    def _excluded(self, listing: Listing) -> Iterator[Edge]:
        for condition in (c for c in listing.checks if c.code == "excluded"):
            need = self.need_of(listing, condition)
            for part in need.parts or [need]:
                if part.op == "lacks" and part.fact:
                    yield Edge(
                        ref_of(listing),
                        ref_of(part.fact.listing),
                        "excludes",
                        condition.holds.place,
                    )

    def _grants(self) -> Iterator[Edge]:
        """Not those whose target the player chooses."""
        for source, rank, occasion, _ in self.character.grants:
            grant, target = occasion.grant, occasion.target
            if (
                target
                and grant.entry
                and source.listing.entry
                and target.listing.entry
                and not self.character.is_chosen(grant)
            ):
                sure = t.low(t.times(occasion.listed, occasion.times)) > 0 and not grant.when
                sure = sure and not (grant.each and source.listing.choices)
                yield Edge(
                    ref_of(source.listing),
                    ref_of(target.listing),
                    "grants",
                    grant.entry.place,
                    None,
                    rank,
                    sure,
                )

    def to_networkx(self) -> nx.MultiDiGraph[str]:
        """A copy for users, with addresses, plain attributes, and the edges of long lists."""
        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(rulebook=self.character.index.rules.id)
        for ref, entry in self.entries.items():
            needs = {"needs": _plain(need)} if (need := self.need(ref)).parts or need.fact else {}
            graph.add_node(str(ref.address), kind=ref.kind, name=entry.name, **needs)
        edges = {(*edge[:3], edge.rank): edge for edge in self.edges}
        for listing in self.listings.values():
            for rank, rules in (
                (None, listing.requires),
                *((r.at, binding(r.requires)) for r in listing.ranks),
            ):
                for edge in self._required(listing, rules, rank, float("inf")):
                    edges.setdefault((*edge[:3], rank), edge)
        for edge in edges.values():
            figures = {
                name: number_to_json(n)
                for name in ("rating", "rank")
                if (n := getattr(edge, name)) is not None
            }
            flags = {
                name: getattr(edge, name) for name in ("relation", "necessary", "direct", "counted")
            }
            graph.add_edge(
                str(edge.source.address),
                str(edge.target.address),
                **flags,
                **figures,
                place=edge.place.label,
            )
        return graph


def _only(relation: str, found: Iterable[tuple[Any, Any, Edge]]) -> list[Edge]:
    return [edge for _, _, edge in found if edge.relation == relation]


def _plain(need: Need) -> Any:
    if need.fact:
        level = {} if need.fact.level is None else {"level": number_to_json(need.fact.level)}
        return {need.op: str(need.fact.listing.address), **level}
    parts = [_plain(part) for part in need.parts]
    return {"at_least": need.count, "of": parts} if need.op == "some" else {"helped_by": parts}


def build_graph(rulebook: Rulebook) -> PrerequisiteGraph:
    return PrerequisiteGraph(SymbolicCharacter(RuleIndex(rulebook)))
