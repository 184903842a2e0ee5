"""Interval arithmetic over terms, kept up to date as atoms change.

With wide intervals it bounds every character at once, and with points it simulates one. A change
forgets only the results that read the atom, so its cost is that of the terms above it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from .terms import (
    Atom,
    Between,
    Bound,
    Expr,
    Floor,
    Gate,
    If,
    Max,
    Sum,
    Term,
    product_bounds,
    rounded_down,
)

Ends: TypeAlias = tuple[Bound, Bound]
"""An `Interval` as a bare tuple, which is much quicker to make."""
ZERO: Ends = (0, 0)


class Valuation:
    def __init__(self, atoms: Mapping[Atom, Ends], guessing: bool = False) -> None:
        """An atom that is not given is 0."""
        self.atoms = dict(atoms)
        self._guessing = guessing
        self._known: dict[Term, Ends] = {}
        self._readers: dict[Term, list[Term]] = {}
        self._registered: set[Term] = set()

    def set(self, atom: Atom, ends: Ends) -> list[Term]:
        """Gives the terms that were known and may have changed."""
        known, readers = self._known, self._readers
        changed: list[tuple[Term, Ends, Ends | None]] = [(atom, self.of(atom), ends)]
        self.atoms[atom] = ends
        for term, old, new in changed:
            for reader in readers.get(term, ()):
                before = known.get(reader)
                after: Ends | None = None
                if before is None:
                    continue
                # Gates and sums are updated on the spot, and most gates stay as they are.
                if new and type(reader) is Gate:
                    after = int(new[0] >= reader.least), int(new[1] >= reader.least)
                    if after == before:
                        continue
                elif new and type(reader) is Sum and float not in map(type, old + new):
                    weight = reader.weights[term]
                    low, high = weight < 0, weight > 0
                    after = (
                        before[0] + weight * (new[low] - old[low]),
                        before[1] + weight * (new[high] - old[high]),
                    )
                if after:
                    known[reader] = after
                else:
                    del known[reader]
                changed.append((reader, before, after))
        return [term for term, _, _ in changed]

    def may_hold(self, condition: Expr) -> bool:
        return self.of(condition)[1] >= 1

    def may_all_hold(self, conditions: Iterable[Expr]) -> bool:
        known = self._known
        for condition in conditions:  # noqa: SIM110 - the hottest loop of a check
            if (known.get(condition) or self.of(condition))[1] < 1:  # type: ignore[arg-type]
                return False
        return True

    def of(self, x: Expr | float) -> Ends:
        if type(x) is Atom:
            return self.atoms.get(x, ZERO)
        found = self._known.get(x)  # type: ignore[arg-type]
        if found is None:
            if not isinstance(x, Term):
                return x, x
            found = self._known[x] = self._work_out(x)
            if x not in self._registered:
                self._registered.add(x)
                for part in x.args:
                    if isinstance(part, Term):
                        self._readers.setdefault(part, []).append(x)
        return found

    def _work_out(self, term: Term) -> Ends:
        of = self.of
        if type(term) is Gate:
            low, high = of(term.form)
            return int(low >= term.least), int(high >= term.least)
        if type(term) is Sum:
            low = high = term.constant
            atoms = self.atoms
            for part, weight in term.weights.items():
                ends = atoms.get(part) if type(part) is Atom else of(part)
                if ends:
                    low += weight * ends[weight < 0]
                    high += weight * ends[weight > 0]
            return low, high
        if type(term) is Between:
            if self._guessing and term.guess is not None:
                return of(term.guess)
            return of(term.least)[0], of(term.most)[1]
        if type(term) is If:
            never, ever = of(term.args[0])
            if never >= 1 or ever <= 0:
                return of(term.args[1 if never >= 1 else 2])
            yes, no = of(term.args[1]), of(term.args[2])
            return min(yes[0], no[0]), max(yes[1], no[1])
        parts = [of(part) for part in term.args]
        if type(term) is Max:
            return max(part[0] for part in parts), max(part[1] for part in parts)
        if type(term) is Floor:
            return rounded_down(parts[0][0]), rounded_down(parts[0][1])
        return product_bounds(*parts)
