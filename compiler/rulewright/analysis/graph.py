"""The and/or graph of a book's entries: what each requires, grants and excludes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from ..diagnostics import Place
from ..formula.tree import Formula
from ..model.rulebook import Rulebook
from ..runtime.numbers import Number
from ..runtime.rules import Condition, Entry
from .catalogue import HAIR, Key
from .ceilings import Ceilings
from .need import ALWAYS, Leaf, Need
from .needs import Needs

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
        self.edges = (*self._conditions(), *self._grants())
        self._from: dict[tuple[str, Ref], list[Edge]] = defaultdict(list)
        self._to: dict[tuple[str, Ref], list[Edge]] = defaultdict(list)
        for edge in self.edges:
            self._from[edge.relation, edge.source].append(edge)
            self._to[edge.relation, edge.target].append(edge)

    def requires(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._to.get(("requires", ref), ()))

    def unlocks(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._from.get(("requires", ref), ()))

    def grants(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._from.get(("grants", ref), ()))

    def granted_by(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._to.get(("grants", ref), ()))

    def excludes(self, ref: Ref) -> tuple[Edge, ...]:
        return tuple(self._from.get(("excludes", ref), ()))

    def need(self, ref: Ref) -> Need:
        key = self._keys.get(ref)
        return self._needs.of_all(self._catalogue.requires(key), key.thing) if key else ALWAYS

    def _conditions(self) -> Iterator[Edge]:
        for ref, key in self._keys.items():
            yield from _merged(self._required(key, self._catalogue.requires(key), None))
            for rank in self._catalogue.ranks(key):
                yield from _merged(self._required(key, rank.requires, rank.at))
            exclusions = [c for c in self._catalogue.checks(key) if c.code == "excluded"]
            yield from _merged(
                Edge(ref, Ref(*need.key[1:]), "excludes", place)
                for need, place, _ in self._needs.of_all(exclusions, key.thing).leaves()
                if need.op == "lacks" and place
            )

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
