"""Interval arithmetic over terms, kept up to date as atoms change.

With wide intervals it bounds every character at once, and with points it simulates one. A change
forgets only the results that read the atom, so its cost is that of the terms above it.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from math import inf

from .terms import (
    Atom,
    Between,
    Ends,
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

ZERO: Ends = (0, 0)
_TRUTHS = ((ZERO, (0, 1)), ((1, 0), (1, 1)))
"""By whether a gate must hold, and whether it may. A sum skips the parts that are `ZERO` itself."""


class Valuation:
    def __init__(
        self, atoms: Mapping[Atom, Ends], guessing: bool = False, free: Container[str] = ()
    ) -> None:
        """An atom that is not given is 0 or, if its role is `free`, anything that it can be."""
        self.atoms, self._guessing, self._free = dict(atoms), guessing, free
        self._known: dict[Expr | float, Ends | None] = {}
        """None for what has been forgotten."""
        self._readers: dict[Expr, list[Term]] = {}
        self._wired: set[Term] = set()
        """The terms that are among the readers of their parts."""

    def follow(self, other: Valuation) -> None:
        """Starts from all that another has worked out."""
        self.atoms, self._known = other.atoms.copy(), other._known.copy()
        self._readers, self._wired = other._readers, other._wired

    def set(self, atom: Atom, ends: Ends) -> list[Term]:
        """Gives the terms that were known and may have changed."""
        known, readers = self._known, self._readers
        changed: list[tuple[Term, Ends, Ends | None]] = [(atom, self.of(atom), ends)]
        self.atoms[atom] = known[atom] = ends
        for term, old, new in changed:
            lower, upper = (new[0] - old[0], new[1] - old[1]) if new else (inf, inf)
            finite = type(lower) is not float and type(upper) is not float
            for reader in readers.get(term, ()):
                if (before := known.get(reader)) is None:
                    continue
                after: Ends | None = None
                if type(reader) is Sum:
                    if finite and (weight := reader.weights[term]) > 0:
                        after = before[0] + weight * lower, before[1] + weight * upper
                    elif finite:
                        after = before[0] + weight * upper, before[1] + weight * lower
                elif new and type(reader) is Gate:
                    after = _TRUTHS[new[0] >= reader.least][new[1] >= reader.least]
                elif new and all(map(known.get, reader.args)):
                    # A sum that was worked out now would count the rest of this change twice.
                    after = self._work_out(reader)
                if after != before:
                    known[reader] = after
                    changed.append((reader, before, after))
        return [change[0] for change in changed]

    def may_hold(self, condition: Expr) -> bool:
        return (self._known.get(condition) or self.of(condition))[1] >= 1

    def may_all_hold(self, conditions: Iterable[Expr]) -> bool:
        known = self._known
        for condition in conditions:  # noqa: SIM110 - the hottest loop of a check
            if (known.get(condition) or self.of(condition))[1] < 1:
                return False
        return True

    def of(self, x: Expr | float) -> Ends:
        found = self._known.get(x)
        if found is None:
            if type(x) is Atom:
                found = self.atoms.get(x) or ((x.low, x.high) if x.role in self._free else ZERO)
            elif isinstance(x, Term):
                if x not in self._wired:
                    self._wired.add(x)
                    for part in x.args:
                        self._readers.setdefault(part, []).append(x)
                found = self._work_out(x)
            else:
                found = x, x
            self._known[x] = found
        return found

    def _work_out(self, term: Term) -> Ends:
        of, known = self.of, self._known.get
        if type(term) is Gate:
            low, high = of(term.form)
            return _TRUTHS[low >= term.least][high >= term.least]
        if type(term) is Sum:
            low = high = term.constant
            for part, weight in term.weights.items():
                if (ends := known(part) or of(part)) is not ZERO:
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
