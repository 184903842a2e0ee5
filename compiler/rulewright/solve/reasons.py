"""An obstacle as a diagnostic, with the line of each rule that has a part in it."""

from __future__ import annotations

from collections.abc import Iterable

from ..diagnostics import Diagnostic, Note, Place
from ..formula.nodes import flatten
from ..formula.operations import Op
from ..graphs import terms as t
from ..graphs.graph import place_in
from ..graphs.index import Listing
from ..graphs.needs import Fact
from ..graphs.polarity import threats
from ..messages import show_number
from ..runtime.values.address import Address
from .blame import Obstacle
from .effects import Clause
from .wording import MOST_NAMES, Wording, listing

_MOST_NOTES = 40
_TAKE_AWAY = "take one of these prerequisites away"
_HELP = {
    "conflicting_prerequisites": f"{_TAKE_AWAY}, or give it an alternative with `or`",
    "prerequisite_cycle": f"{_TAKE_AWAY}, or give the cycle a way in",
    "too_expensive": "lower a price, ask for less, or allow more",
    "too_many_picks": "shorten the chain, or raise the limit",
    "never_sold": "if it is there only to be read, say why in `accept: {never_sold: ...}`",
}


def _shortened(notes: Iterable[Note]) -> tuple[Note, ...]:
    kept = list(dict.fromkeys(notes))
    if len(kept) > _MOST_NOTES:
        kept[_MOST_NOTES:] = [Note(f"and so on, for {len(kept) - _MOST_NOTES} more")]
    return tuple(kept)


class Explainer(Wording):
    def explain(self, obstacle: Obstacle) -> Diagnostic:
        causes = {"unsold": self._unsold, "ceiling": self._ceiling, "false": self._false}
        causes |= {"late": self._late, "cycle": self._cycle, "clash": self._clash}
        return causes[obstacle.cause](obstacle, obstacle.facts[0])

    def impasse(self, clauses: list[Clause]) -> Diagnostic:
        """The first of them is the rule that asks too much."""
        first = clauses[0]
        about = getattr(first.subject, "address", None) or (first.formula and first.formula.address)
        return Diagnostic(
            "impossible_requirement",
            "no character can meet these rules",
            self.place(first),
            notes=_shortened(self.notes(clauses)),
            help="no sheet can be valid until they ask for less, or more can be had",
            about=Address(about or ""),
        )

    def _error(
        self,
        code: str,
        message: str,
        fact: Fact,
        notes: Iterable[Note],
        at: Place | None = None,
        help: str | None = None,
    ) -> Diagnostic:
        about = fact.listing.address
        at = at or self.index.place(about / "ranks" / show_number(fact.level or 0))
        help = _HELP.get(code, "") if help is None else help
        return Diagnostic(code, message, at, notes=_shortened(notes), help=help, about=about)

    def _sellers(self, entry: Listing) -> list[str]:
        return [stage.name for stage in self.game.stages.values() if entry.section.id in stage.buy]

    def _unsold(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        entry, section, granted = fact.listing, fact.listing.section, self.character.granted_to
        if entry.choices and not self.character.variants[entry]:
            return self.impossible_choice(entry, entry.choices[0].id)
        if not self._sellers(entry) and not any(x.section is section for x in granted):
            message = f"no stage sells {section.name}, and nothing grants any"
            help, about = f"add `{section.id}` to the `buy` of a stage", section.address
            return Diagnostic(
                "never_sold", message, self.index.place(about), help=help, about=about
            )
        if entry.is_rating and self._sellers(entry):
            return self._ceiling(obstacle, fact)
        notes = (Note(f"a purchase needs {self.asks(c)}", self.place(c)) for c in obstacle.clauses)
        grants = "no grant of it can happen" if entry in granted else "nothing grants it"
        return self._error("never_sold", f"no stage sells {fact}, and {grants}", fact, notes)

    def _ceiling(self, _: Obstacle, fact: Fact) -> Diagnostic:
        message = f"{fact} is out of reach: {self.ceiling(fact.listing)}"
        return self._error("above_maximum", message, fact, self.ceiling_notes(fact.listing))

    def impossible_choice(self, entry: Listing, id: str) -> Diagnostic:
        kinds = next(choice for choice in entry.choices if choice.id == id).type.kinds
        wheres = [c for c in entry.checks if c.code == "invalid_choice" and Address(c.id).id == id]
        notes = [Note(f"an answer needs {c.text}", c.holds.place) for c in wheres]
        if kinds and not self.index.items(kinds):
            names = [self.index.kinds[kind].name.lower() for kind in kinds]
            notes = [Note(f"the book has no {listing(names)}")]
        place = self.index.place(wheres[0].id if wheres else entry.address / "choices" / id)
        message = f"nothing can be the `{id}` of {entry.name}"
        return self._error("impossible_choice", message, Fact(entry), notes, place)

    def _false(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        entry, clause = fact.listing, next(iter(obstacle.clauses), Clause(0))
        if clause.role == "choice":
            empty = (c for c in entry.choices if c.required and c.type.kinds)
            asked = [c.id for c in empty if not self.index.items(c.type.kinds)]
            asked += [
                c.id
                for c in entry.choices
                if not clause.formula or c.id == clause.formula.address.id
            ]
            if asked:
                return self.impossible_choice(entry, asked[0])
        if clause.role in ("sale", "step_limit"):
            return self._unsold(obstacle, fact)
        if clause.formula is None or clause.subject is not entry or clause.role == "loop":
            return self._clash(obstacle, fact)
        place, need = self.place(clause), self.need_of(clause.term)
        if need.op == "has" and (high := next(self.above_ceilings(need), None)):
            message = f"{fact} needs {high}, but {self.ceiling(high.listing)}"
            notes, help = self.ceiling_notes(high.listing), "ask for less, or raise the limit"
            return self._error("above_maximum", message, fact, notes, place, help)
        if clause.role == "max":
            return self._ceiling(obstacle, fact)
        parts = flatten(self.part(clause)[0], Op.AND)
        rivals = clause.role == "excludes" or (parts[1:] and any(x.op == Op.NOT for x in parts))
        code = "conflicting_prerequisites" if rivals else "impossible_requirement"
        message = f"{fact} needs {self.asks(clause)}, but that is never so"
        return self._error(code, message, fact, self.ranges(clause), place, "")

    def _late(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        [(_, needed, _)], clause = obstacle.links, obstacle.clauses[0]
        mine, its = fact.listing.section, needed.listing.section
        notes = [Note(f"{fact} needs {self.asks(clause)}", self.place(clause))]
        sellers = [self._sellers(each.listing) for each in (fact, needed)]
        for each, stages in zip((fact, needed), sellers, strict=True):
            where = f"sold in {listing(stages)}" if stages else "only granted"
            name = each.listing.name if each.listing.section.source else each
            notes.append(Note(f"{name} is in {each.listing.section.name}, {where}"))
        help = f"sell `{mine.id}` in a later stage too, or `{its.id}` in an earlier one"
        if mine is not its and not set(sellers[0]).isdisjoint(sellers[1]):
            help = f"a step buys its sections in order, so put `{its.id}` before `{mine.id}`"
        message = f"{fact} needs {needed}, which is not sold until too late"
        return self._error("sold_too_late", message, fact, notes, help=help)

    def _cycle(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        notes = []
        for asker, needed, clause in obstacle.links:
            if clause is None:
                grants = self.index.place(needed.listing.address / "grants")
                notes.append(Note(f"{asker} can be granted by {needed}", grants))
            else:
                place = place_in(clause.formula, needed.listing.id) if clause.formula else None
                notes.append(
                    Note(f"{asker} needs {self.need_of(clause.term).fact or needed}", place)
                )
        message = f"{listing(obstacle.facts)} need each other, so none of them can be first"
        message = message if obstacle.facts[1:] else f"{fact} needs itself"
        return self._error("prerequisite_cycle", message, fact, notes, notes[0].place)

    def _clash(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        clauses, notes = obstacle.clauses, self.notes(obstacle.clauses)
        found = {clause.role: clause for clause in clauses}
        asking = any(role in found for role in ("requires", "sale"))
        subject = f"{fact}, with all that it needs," if asking else str(fact)
        if (clause := found.get("budget")) and obstacle.search:
            message = f"{subject} {self.overspending(obstacle.search, clause, False)}"
            return self._error("too_expensive", message, fact, notes)
        if clause := found.get("limit") or found.get("step_limit"):
            takes = f"takes more purchases in {clause.subject.name} than anyone is allowed"
            return self._error("too_many_picks", f"{subject} {takes}", fact, notes)
        dangers = (it for c in clauses if c.role == "requires" for it in threats(c.term))
        against = {atom.role for atom, way in dangers if way == t.RISES}
        own = all(clause.subject is fact.listing or clause.role == "max" for clause in clauses)
        opposed = against and "check" not in found and not (own and against == {"rated"})
        if "single" in found or "excludes" in found or opposed:
            message = self._conflict(clauses, fact)
            return self._error("conflicting_prerequisites", message, fact, notes)
        only = found["choice"] if list(found) == ["choice"] else None
        if only and only.formula and only.subject is fact.listing:
            return self.impossible_choice(fact.listing, only.formula.address.id)
        too_high = "max" in found and "check" not in found and not against
        code = "above_maximum" if too_high else "impossible_requirement"
        message = f"no character can have {fact}{' with all that it needs' * asking}"
        return self._error(code, message, fact, notes)

    def _conflict(self, clauses: list[Clause], fact: Fact) -> str:
        for section in (clause.subject for clause in clauses if clause.role == "single"):
            needs = (self.need_of(c.term) for c in clauses if c.role in ("requires", "sale"))
            asked = dict.fromkeys(x for it in needs for x, sure in it.leaves(MOST_NAMES) if sure)
            if (picks := [x for x in asked if x.listing.section is section])[1:]:
                return f"{fact} needs {listing(picks)}, but {section.name} holds only one pick"
            return f"no one pick of {section.name} gives {fact} all that it needs"
        rivals = [clause for clause in clauses if clause.role == "excludes"]
        both = {entry for clause in rivals for entry in clause.parties}
        if len(rivals) == 1 and fact.listing not in both:
            pair = [each.name for each in self.character.every if each in both]
            return f"{fact} needs {listing(pair)}, which exclude each other"
        return f"the prerequisites of {fact} conflict, in whatever order they are bought"
