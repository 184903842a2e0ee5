"""Rules that a valid sheet breaks, because a GM waived them. They may stay broken."""

from __future__ import annotations

from ..graphs import terms as t
from ..graphs.index import Listing
from ..graphs.intervals import Valuation
from ..graphs.polarity import threats
from .effects import FREE, Clause
from .moves import Outset


class Waivers:
    def __init__(self, outset: Outset) -> None:
        self._waived, self._values = outset.waived, outset.values
        self._start = Valuation(outset.points, free=FREE)

    def invariant(self, clause: Clause) -> Clause:
        """What is broken at the outset is not enforced."""
        is_broken = self._waived and self._start.of(clause.term)[0] < 1
        return self.support(clause) if is_broken else clause

    def support(self, clause: Clause) -> Clause:
        """Picks that only support each other seem whole, so no such need of a sheet is sure."""
        if not self._waived:
            return clause
        term = clause.term
        no_worse = t.all_of(
            (t.at_most if way == t.RISES else t.at_least)(atom, self._values.get(atom, 0))
            for atom, way in threats(term)
        )
        return clause._replace(term=t.any_of([term, t.between(0, 1, no_worse)]))

    def rule(self, clause: Clause) -> Clause:
        """Of a step's end. Unlike an invariant, it may also be one that a plan has yet to meet."""
        subject, places = clause.subject, [clause.formula.address] if clause.formula else []
        if isinstance(subject, Listing):
            places += [subject.section.address / "max", subject.section.address / "min"]
        elif clause.role == "budget":
            places.append(subject.address)
        is_waived = any(f"{x}.".startswith(f"{rule}.") for x in places for rule in self._waived)
        return self.invariant(clause) if is_waived else clause
