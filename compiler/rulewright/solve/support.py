"""What a pick goes on needing once it is held, as the replay judges it after a loss."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property

import networkx as nx

from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing, binding
from ..graphs.polarity import polarity, threats
from ..graphs.terms import Atom, Expr
from ..graphs.variants import Variant
from ..runtime.values.numbers import Number
from .effects import FREE, Clause
from .moves import Outset


class Support:
    def __init__(self, character: SymbolicCharacter, outset: Outset) -> None:
        self._character, self._outset, self._run = character, outset, character.run

    def needs(self, variant: Variant) -> list[tuple[Formula, Expr]]:
        """The conditions that a loss must not break while the pick is held."""
        listing = variant.listing
        bought = (*binding(listing.section.requires), *listing.requires)
        rules = (*(() if variant.origin == "grant" else bought), *listing.checks)
        return [(rule.holds, self._run(rule.holds, variant.item)) for rule in rules]

    def still_needed(self, variant: Variant) -> Iterator[Clause]:
        """Those of its conditions that hold for as long as the pick is held."""
        character, listing = self._character, variant.listing
        buys = (stage.buy.get(listing.section.id) for stage in character.index.rules.stages)
        replaces = listing.replaces or any(buy and buy.replaces for buy in buys)
        # What replaces a pick may well have required it, and so may what comes with that.
        if variant.wild or replaces or (character.replaced and variant.origin == "grant"):
            return
        if character.sold and listing.section.source:
            owned = character.held(character.source_of(listing))
            owned = t.at_least(owned, character.held(listing))
            yield Clause(owned, "requires", listing.section.checks[0].holds, listing)
        can_lose = character.sold or character.replaced
        needs = [(*x, None) for x in self.needs(variant)] if can_lose else []
        for formula, term, rank in (*needs, *self._needs_of_ranks(variant)):
            if term and only_gains(term) and all(map(self._falls_by_loss, polarity(term))):
                held = t.at_least(character.held(listing) if rank else variant.atom, rank or 1)
                for part in t.conjuncts(term):
                    yield Clause(t.implies(held, part), "requires", formula, listing, rank)

    def _needs_of_ranks(self, variant: Variant) -> list[tuple[Formula, Expr, Number]]:
        """Of those that only a purchase in this search can reach, with copies that are alike."""
        character, listing = self._character, variant.listing
        if listing.choices or listing.section.dormant or listing.section.quantity:
            return []
        had = sum(self._outset.values.get(v.atom, 0) for v in character.variants[listing])
        ranks = (x for x in listing.ranks if x.at > had and listing not in character.granted_to)
        rules = ((rule.holds, rank.at) for rank in ranks for rule in binding(rank.requires))
        return [(rule, self._run(rule, variant.item), at) for rule, at in rules]

    def _falls_by_loss(self, atom: Atom) -> bool:
        """Whether each way in which it can fall is judged as a loss."""
        character = self._character
        if atom.role not in ("held", "rated"):
            only_rises = atom.role in ("number", "step") and atom.low == 0 and not atom.span
            return atom.role in FREE or (only_rises and atom not in self._undercut)
        return not (character.grants_lower(atom.owner.listing) or atom in self._undercut)

    @cached_property
    def _undercut(self) -> set[Atom]:
        """What may be given by a rating that a grant can lower."""
        character = self._character
        lowered = filter(character.grants_lower, character.granted_to)
        return {atom for listing in lowered for atom in character.reach(listing)}

    @cached_property
    def shaky(self) -> set[Hashable]:
        """The listings that may fall dormant though their conditions hold.

        Support does not count if it leans on the pick in turn, or on something that has lost its
        own support and cannot sleep.
        """
        character = self._character
        leans: nx.DiGraph[Hashable] = nx.DiGraph()
        for source, _, occasion in character.grants:
            given = occasion.target.listing if occasion.target else character.target_of(occasion)
            leans.add_edge(given, source.listing)
        sleepless: dict[Listing, None] = {}
        for listing in character.every:
            terms = dict.fromkeys(self._conditions(listing))
            leans.add_edges_from((listing, term) for term in terms)
            sleepless |= {listing: None} if terms and not listing.section.dormant else {}
        for term in [node for node in leans if isinstance(node, t.Term)]:
            for atom, way in threats(term):
                entry = atom.owner.listing if atom.role in ("held", "rated") else None
                if way == t.FALLS or (entry and character.grants_lower(entry)):
                    leans.add_edge(term, entry or atom)
        rings = (x for x in nx.strongly_connected_components(leans) if len(x) > 1)
        behind = nx.bfs_layers(leans.reverse(copy=False), list(sleepless))
        return {node for nodes in (*rings, *behind) for node in nodes}

    def _conditions(self, listing: Listing) -> Iterator[t.Term]:
        character, ranked = self._character, [c for x in listing.ranks for c in x.requires]
        for variant in character.variants[listing]:
            terms = [term for _, term in self.needs(variant)]
            terms += (self._run(rule.holds, variant.item) for rule in binding(ranked))
            if listing.section.source:
                terms.append(character.held(character.source_of(listing)))
            yield from (term for term in terms if isinstance(term, t.Term))


def only_gains(term: Expr) -> bool:
    return all(mask == t.RISES or atom.role in FREE for atom, mask in polarity(term).items())
