"""The and/or graph of a book's entries: what each requires, grants and excludes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from ..diagnostics import Place
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Condition, Entry
from .catalogue import HAIR, Key
from .need_trees import ALWAYS, Leaf, Need
from .needs import Needs
from .upper_bounds import Ceilings

_WIDEST_DRAWN = 8
"""A condition on a long list ("any three of these") gives no edges."""


class Ref(NamedTuple):
    kind: str
    id: str

    @property
    def address(self) -> str:
        return f"entries.{self.kind}.{self.id}"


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


class Graph:
    def __init__(self, needs: Needs) -> None:
        self._needs = needs
        self._catalogue = catalogue = needs.catalogue
        self.entries: Mapping[Ref, Entry[Formula]] = {
            Ref(*id): entry for id, entry in catalogue.entries.items()
        }
        self._keys: dict[Ref, Key] = {}
        for keys in catalogue.keys.values():
            for key in keys:
                if catalogue.entry(key):
                    self._keys.setdefault(Ref(*key[1:]), key)
        self._trees: dict[Ref, Need] = {}
        self._required_by: dict[Ref, tuple[Edge, ...]] = {}

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        conditions = (e for ref in self._keys for e in (*self.requires(ref), *self.excludes(ref)))
        return (*conditions, *self._grants())

    def requires(self, ref: Ref) -> tuple[Edge, ...]:
        if ref not in self._required_by and (key := self._keys.get(ref)):
            edges = list(_merged(self._required(key, self._catalogue.requires(key), None)))
            for rank in self._catalogue.ranks(key):
                edges += _merged(self._required(key, rank.requires, rank.at))
            self._required_by[ref] = tuple(edges)
        return self._required_by.get(ref, ())

    def unlocks(self, ref: Ref) -> tuple[Edge, ...]:
        askers = self._askers.get(ref.id, ())
        return tuple(e for asker in askers for e in self.requires(asker) if e.source == ref)

    def granted_by(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._grants_to.get(ref, ()))

    def excludes(self, ref: Ref) -> tuple[Edge, ...]:
        key = self._keys.get(ref)
        rules = [c for c in self._catalogue.checks(key) if c.code == "excluded"] if key else []
        leaves = self._needs.of_all(rules, key.thing).leaves() if key and rules else ()
        edges = (
            Edge(ref, Ref(*need.key[1:]), "excludes", place)
            for need, place, _ in leaves
            if need.op == "lacks" and place
        )
        return tuple(_merged(edges))

    def need(self, ref: Ref) -> Need:
        if ref not in self._trees and (key := self._keys.get(ref)):
            self._trees[ref] = self._needs.of_all(self._catalogue.requires(key), key.thing)
        return self._trees.get(ref, ALWAYS)

    @cached_property
    def _askers(self) -> dict[str, list[Ref]]:
        """By id, the entries that may require it, so that one page need not read every rule."""
        askers: dict[str, list[Ref]] = defaultdict(list)
        for ref, key in self._keys.items():
            ranked = (rule for rank in self._catalogue.ranks(key) for rule in rank.requires)
            rules = (*self._catalogue.requires(key), *ranked)
            ids = {"" if r.effective else r.entry for rule in rules for r in rule.holds.reads}
            if "" in ids or self._catalogue.rules.moving_bases:
                ids = {edge.source.id for edge in self.requires(ref)}
            for id in ids:
                askers[id].append(ref)
        return askers

    @cached_property
    def _grants_to(self) -> dict[Ref, list[Edge]]:
        edges: dict[Ref, list[Edge]] = defaultdict(list)
        for edge in self._grants():
            edges[edge.target].append(edge)
        return edges

    def _required(
        self, key: Key, conditions: Iterable[Condition[Formula]], rank: Number | None
    ) -> Iterator[Edge]:
        for condition in conditions:
            last_steps = {path[-1] for path in condition.paths if path}
            for leaf in self._needs.of(condition.holds, key.thing).leaves(_WIDEST_DRAWN):
                asked = leaf.need.key
                if leaf.need.op == "has" and asked.id and asked[1:] != key[1:] and leaf.place:
                    direct = not condition.paths or asked.id in last_steps
                    ends = Ref(*asked[1:]), Ref(*key[1:])
                    rating = self._rating(leaf)
                    yield Edge(*ends, "requires", leaf.place, rating, rank, leaf.necessary, direct)

    def _rating(self, leaf: Leaf) -> Number | None:
        key, level = leaf.need.fact
        stated = self._catalogue.is_rating(key) and level.denominator < 1 / HAIR
        return level if stated else None

    def _grants(self) -> Iterator[Edge]:
        for gift in self._needs.ceilings.gifts.all:
            source = Ref(*gift.source[1:])
            if gift.target and gift.target.id and self._keys.get(source) == gift.source:
                sure = gift.times.low > 0 and not gift.grant.when
                target = Ref(*gift.target[1:])
                yield Edge(source, target, "grants", gift.place, None, gift.rank, sure)


def _merged(edges: Iterable[Edge]) -> Iterable[Edge]:
    """One edge for each pair of entries, though a condition may name one in several places."""
    merged: dict[tuple[Ref, Ref], Edge] = {}
    for edge in edges:
        first = merged.get(edge[:2], edge)
        best = max(first, edge, key=lambda it: (it.necessary, it.direct))
        merged[edge[:2]] = best._replace(direct=first.direct or edge.direct)
    return merged.values()


def build_graph(rulebook: Rulebook) -> Graph:
    return Graph(Needs(Ceilings(rulebook)))
