"""An obstacle in the game's words, with the line of each rule that has a part in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..diagnostics import Diagnostic, Note, Place
from ..formula.english import plain, plain_requirement
from ..formula.nodes import COMPARISONS, address_of, flatten
from ..formula.operations import Op
from ..formula.phrases import series, text_of
from ..formula.tree import Node
from ..formula.types import is_number
from ..graphs import terms as t
from ..graphs.graph import place_in
from ..graphs.index import Listing
from ..graphs.naming import names_in
from ..graphs.needs import Fact, Need, NeedReader
from ..messages import show_number
from ..runtime.values.address import Address
from .blame import Blame, Obstacle
from .effects import Clause
from .fixpoint import Envelope
from .game import Game
from .linear import Linear, add_up
from .model import HistoryModel

_MOST_NAMES, _MOST_NOTES = 8, 40
_OR_ALTERNATIVE = "take one of these prerequisites away, or give it an alternative with `or`"


def listing(things: Sequence[object]) -> str:
    names = list(map(str, things))
    if len(names) > _MOST_NAMES + 1:
        names = [*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"]
    return text_of(series(names))


def _figure(bound: t.Bound) -> str:
    return "any number" if isinstance(bound, float) else show_number(bound)


class Explainer:
    def __init__(self, game: Game, envelope: Envelope) -> None:
        self._game, self._envelope, self._bounds = game, envelope, envelope.bounds
        self._character, self._index = game.character, game.character.index
        self._needs, self._name_of = NeedReader(game.character), names_in(self._index.rulebook)

    def explain(self, obstacle: Obstacle) -> Diagnostic:
        causes = {
            "unsold": self._unsold,
            "ceiling": self._rank,
            "false": self._false,
            "late": self._late,
            "cycle": self._cycle,
            "clash": self._clash,
        }
        return causes[obstacle.cause](obstacle, obstacle.facts[0])

    def _error(
        self,
        code: str,
        message: str,
        at: Fact | Place,
        notes: Sequence[Note] = (),
        help: str = "",
        about: str = "",
    ) -> Diagnostic:
        if isinstance(at, Fact):
            about, at = (
                at.listing.address,
                self._index.place(at.listing.address / "ranks" / show_number(at.level or 0)),
            )
        notes = list(dict.fromkeys(notes))
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [Note(f"and so on, for {len(notes) - _MOST_NOTES} more")]
        return Diagnostic(code, message, at, notes=tuple(notes), help=help, about=about)

    def _sellers(self, entry: Listing) -> list[str]:
        return [stage.name for stage in self._game.stages.values() if entry.section.id in stage.buy]

    def _unsold(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        entry, section = fact.listing, fact.listing.section
        if entry.choices and not self._character.variants[entry]:
            return self.impossible_choice(entry, entry.choices[0].id)
        if not self._sellers(entry) and not any(
            x.section is section for x in self._character.granted_to
        ):
            message = f"no stage sells {section.name}, and nothing grants any"
            help = f"add `{section.id}` to the `buy` of a stage"
            return self._error(
                "never_sold", message, self._index.place(section.address), (), help, section.address
            )
        if entry.is_rating and self._sellers(entry):
            return self._rank(obstacle, fact)
        notes = [
            Note(f"a purchase needs {self._asks(c)}", self._place(c)) for c in obstacle.clauses
        ]
        help = "if it is there only to be read, say why in `accept: {never_sold: ...}`"
        granted = (
            "no grant of it can happen"
            if entry in self._character.granted_to
            else "nothing grants it"
        )
        return self._error("never_sold", f"no stage sells {fact}, and {granted}", fact, notes, help)

    def _rank(self, _: Obstacle, fact: Fact) -> Diagnostic:
        message = f"{fact} is out of reach: {self.ceiling(fact.listing)}"
        return self._error("above_maximum", message, fact, list(self.ceiling_notes(fact.listing)))

    def _most(self, entry: Listing) -> t.Bound:
        return min(
            self._bounds.of(self._character.held(entry))[1], t.high(self._character.held(entry))
        )

    def ceiling(self, entry: Listing) -> str:
        most = _figure(self._most(entry))
        return (
            f"{entry.name} never passes {most}"
            if entry.is_rating
            else f"{entry.name} can be had only {'once' if most == '1' else most + ' times'}"
        )

    def ceiling_notes(self, entry: Listing) -> Iterator[Note]:
        """The rules that stop a rating."""
        item = self._character.maker.vague(entry)
        if entry.max and self._bounds.of(self._character.run(entry.max, item))[1] <= self._most(
            entry
        ):
            yield Note("its maximum is here", entry.max.place)
            return
        for stage in self._game.stages.values():
            if entry.section.id in stage.buy and (cap := stage.buy[entry.section.id].max):
                top = self._bounds.of(self._character.run(cap, item))[1]
                yield Note(f"{stage.name} sells it up to {_figure(top)}", cap.place)

    def above_ceilings(self, need: Need) -> Iterator[Fact]:
        """What it asks for that lies above a rating's maximum."""
        if need.op == "has" and need.fact and need.fact.listing.is_rating:
            if 0 < self._most(need.fact.listing) < (need.fact.level or 0) and any(
                self.ceiling_notes(need.fact.listing)
            ):
                yield need.fact
        elif need.op == "some" and len(need.parts) <= _MOST_NAMES:
            for part in need.parts:
                yield from self.above_ceilings(part)

    def impossible_choice(self, entry: Listing, id: str, why: Sequence[Note] = ()) -> Diagnostic:
        choice = next(choice for choice in entry.choices if choice.id == id)
        kinds = choice.type.kinds
        if kinds and not self._index.items(kinds):
            why = [
                Note(
                    f"the book has no {listing([self._index.kinds[k].name.lower() for k in kinds])}"
                )
            ]
        wheres = [c for c in entry.checks if c.code == "invalid_choice" and Address(c.id).id == id]
        why = why or [Note(f"an answer needs {c.text}", c.holds.place) for c in wheres]
        place = self._index.place(wheres[0].id if wheres else entry.address / "choices" / id)
        return self._error(
            "impossible_choice",
            f"nothing can be the `{id}` of {entry.name}",
            place,
            why,
            about=entry.address,
        )

    def _part(self, clause: Clause) -> tuple[Node, dict[str, object]] | None:
        """The part of the rule's `and` that the clause came from."""
        if clause.formula is None:
            return None
        parts, entry = flatten(clause.formula.node, Op.AND), clause.subject
        names = [name for name, _ in clause.formula.parameters]
        if names and not (isinstance(entry, Listing) and names[0] == "this" and len(names) == 1):
            return clause.formula.node, {}
        for variant in self._character.variants[entry] if names else [None]:
            known = {"this": variant.item} if variant else {}
            for part in parts if clause.formula.node.type.base == "bool" else ():
                if clause.term in t.conjuncts(self._character.lowering.value(part, known)):
                    return part, known  # type: ignore[return-value]
        return clause.formula.node, {}

    def _asks(self, clause: Clause) -> str:
        need, part = self._needs.of(clause.term), self._part(clause)
        return (
            str(need.fact)
            if need.op == "has" or not part
            else plain_requirement(part[0], self._name_of)
        )

    def _place(self, clause: Clause) -> Place:
        need, part = self._needs.of(clause.term), self._part(clause)
        if part and clause.formula and need.fact and part[0].op not in COMPARISONS:
            return place_in(clause.formula, need.fact.listing.id)
        return part[0].place if part else self._index.place(getattr(clause.subject, "address", ""))

    def _false(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        clause = obstacle.clauses[0] if obstacle.clauses else Clause(0)
        entry, about = fact.listing, fact.listing.address
        empty = [
            c.id
            for c in entry.choices
            if c.required and c.type.kinds and not self._index.items(c.type.kinds)
        ]
        if clause.role == "choice" and (
            asked := [
                *empty,
                *(
                    c.id
                    for c in entry.choices
                    if not clause.formula or c.id == clause.formula.address.id
                ),
            ]
        ):
            return self.impossible_choice(entry, asked[0])
        if clause.role in ("sale", "step_limit"):
            return self._unsold(obstacle, fact)
        if clause.formula is None or clause.subject is not entry:
            return self._clash(obstacle, fact)
        place, need = self._place(clause), self._needs.of(clause.term)
        if high := next(self.above_ceilings(need), None) if need.op == "has" else None:
            message = f"{fact} needs {high}, but {self.ceiling(high.listing)}"
            return self._error(
                "above_maximum",
                message,
                place,
                list(self.ceiling_notes(high.listing)),
                "ask for less, or raise the limit",
                about,
            )
        if clause.role == "max":
            return self._rank(obstacle, fact)
        node, names = self._part(clause) or (clause.formula.node, {})
        sides = (
            node.args if node.op in COMPARISONS and is_number(node.args[0].type) and names else ()
        )
        notes = []
        for side in (side for side in sides if side.op != Op.VALUE):
            ends = zip(
                ("at least", "at most"),
                self._bounds.of(self._character.lowering.value(side, names)),
                strict=True,
            )
            if words := " and ".join(
                f"{is_} {_figure(n)}" for is_, n in ends if not isinstance(n, float)
            ):
                notes.append(Note(f"{plain(side, self._name_of)} is always {words}"))
        rivals = clause.role == "excludes" or self._contradicts_itself(node, names)
        message = f"{fact} needs {self._asks(clause)}, but that is never so"
        return self._error(
            "conflicting_prerequisites" if rivals else "impossible_requirement",
            message,
            place,
            notes,
            about=about,
        )

    def _contradicts_itself(self, node: Node, names: dict[str, object]) -> bool:
        """As `a and not a` does."""
        return node.op == Op.AND and any(part.op == Op.NOT for part in flatten(node, Op.AND))

    def _late(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        [(_, needed, _)], clause = obstacle.links, obstacle.clauses[0]
        mine, its = fact.listing.section, needed.listing.section
        notes = [Note(f"{fact} needs {self._asks(clause)}", self._place(clause))]
        for each in (fact, needed):
            where = (
                f"sold in {listing(stages)}"
                if (stages := self._sellers(each.listing))
                else "only granted"
            )
            notes.append(Note(f"{each} is in {each.listing.section.name}, {where}"))
        help = f"sell `{mine.id}` in a later stage too, or `{its.id}` in an earlier one"
        if (
            set(self._sellers(fact.listing)) & set(self._sellers(needed.listing))
            and mine is not its
        ):
            help = f"a step buys its sections in order, so put `{its.id}` before `{mine.id}`"
        return self._error(
            "sold_too_late",
            f"{fact} needs {needed}, which is not sold until too late",
            fact,
            notes,
            help,
        )

    def _cycle(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        notes = []
        for asker, needed, clause in obstacle.links:
            if clause is None:
                notes.append(
                    Note(
                        f"{asker} can be granted by {needed}",
                        self._index.place(needed.listing.address / "grants"),
                    )
                )
            else:
                asked = self._needs.of(clause.term).fact or needed
                place = place_in(clause.formula, needed.listing.id) if clause.formula else None
                notes.append(Note(f"{asker} needs {asked}", place))
        names = listing(obstacle.facts)
        message = (
            f"{names} need each other, so none of them can be first"
            if obstacle.facts[1:]
            else f"{fact} needs itself"
        )
        return self._error(
            "prerequisite_cycle",
            message,
            notes[0].place or fact,
            notes,
            "take one of these prerequisites away, or give the cycle a way in",
            fact.listing.address,
        )

    def note(self, clause: Clause) -> Note:
        """What one rule says."""
        subject, need, place = clause.subject, self._needs.of(clause.term), self._place(clause)
        name = (
            str(Fact(subject, clause.rank))
            if isinstance(subject, Listing)
            else getattr(subject, "name", "")
        )
        if clause.role == "excludes" and clause.formula:
            other = next(node for node in clause.formula.node.walk() if node.op == Op.ENTRY)
            pair = sorted(
                (subject.address, address_of(other)), key=lambda x: self._index.place(x)[1:3]
            )
            return Note(" cannot be taken with ".join(map(self._name_of, pair)), place)
        if clause.role in ("requires", "sale", "choice"):
            if need.op == "lacks" and need.fact and not need.fact.listing.is_rating:
                return Note(f"{name} cannot be taken with {need.fact}", place)
            return Note(
                f"{name} needs {self._asks(clause)}"
                if clause.formula
                else f"{name} needs an answer to each choice",
                place,
            )
        fixed = clause.formula and clause.formula.node.op == Op.VALUE and clause.formula.node.value
        most = f" of {show_number(fixed)}" if type(fixed) is int else ""
        texts = {
            "single": f"{name} holds only one pick",
            "budget": f"{name} has an allowance{most}",
            "limit": f"{name} has a limit{most}",
            "step_limit": f"one step has a limit{most} on {name}",
            "max": f"{name} has a maximum{most}",
            "required": f"{name} must be chosen",
            "form": f"it would put something in {name} more often than that may be taken",
        }
        if clause.role == "check" and clause.formula and clause.formula.node.type.base == "bool":
            return Note(f"every character needs {self._asks(clause)}", place)
        return Note(
            texts.get(
                clause.role,
                f"{name} must be used up"
                if not isinstance(subject, Listing)
                else f"{name} has this minimum",
            ),
            place,
        )

    def _clash(self, obstacle: Obstacle, fact: Fact) -> Diagnostic:
        found, notes = (
            {clause.role: clause for clause in obstacle.clauses},
            list(map(self.note, obstacle.clauses)),
        )
        alone = not any(clause.role in ("requires", "sale") for clause in obstacle.clauses)
        subject = str(fact) if alone else f"{fact}, with all that it needs,"
        if clause := found.get("budget"):
            return self._error(
                "too_expensive",
                f"{subject} {self.overspending(obstacle, clause)}",
                fact,
                notes,
                "lower a price, ask for less, or allow more",
            )
        if clause := found.get("limit") or found.get("step_limit"):
            message = (
                f"{subject} takes more purchases in {clause.subject.name} than anyone is allowed"
            )
            return self._error(
                "too_many_picks", message, fact, notes, "shorten the chain, or raise the limit"
            )
        needs = [self._needs.of(c.term) for c in obstacle.clauses if c.role in ("requires", "sale")]
        if clause := found.get("single"):
            picks = [
                x
                for need in needs
                for x, _ in need.leaves(_MOST_NAMES)
                if x.listing.section is clause.subject
            ]
            wanted = listing(list(dict.fromkeys(picks))) if len(set(picks)) > 1 else "two of them"
            return self._error(
                "conflicting_prerequisites",
                f"{fact} needs {wanted}, but {clause.subject.name} holds only one pick",
                fact,
                notes,
                _OR_ALTERNATIVE,
            )
        rivals = [c for c in obstacle.clauses if c.role == "excludes"]
        if (
            len(rivals) == 1
            and rivals[0].subject is not fact.listing
            and (other := self._rival(rivals[0])) != fact.listing
        ):
            pair = [x.name for x in self._character.variants if x in (rivals[0].subject, other)]
            message = f"{fact} needs {listing(pair)}, which exclude each other"
            return self._error("conflicting_prerequisites", message, fact, notes, _OR_ALTERNATIVE)
        against = [
            a
            for c in obstacle.clauses
            if c.role == "requires"
            for a, mask in t.polarity(c.term).items()
            if mask & t.FALLS
        ]
        own = all(c.subject is fact.listing or c.role == "max" for c in obstacle.clauses)
        if rivals or (
            against
            and "check" not in found
            and not (own and all(a.role == "rated" for a in against))
        ):
            return self._error(
                "conflicting_prerequisites",
                f"the prerequisites of {fact} conflict, in whatever order they are bought",
                fact,
                notes,
                _OR_ALTERNATIVE,
            )
        if (
            found.keys() == {"choice"}
            and (clause := found["choice"]).formula
            and clause.subject is fact.listing
        ):
            return self.impossible_choice(fact.listing, clause.formula.address.id)
        code = (
            "above_maximum"
            if "max" in found and "check" not in found and not against
            else "impossible_requirement"
        )
        return self._error(
            code,
            f"no character can have {fact}{'' if alone else ' with all that it needs'}",
            fact,
            notes,
        )

    def why_not(self, goal: Clause, blame: Blame) -> Iterator[str]:
        """Of a part of a plan's goal that no move brings within reach."""
        need, stage = self._needs.of(goal.term), self._game.rules.stages[-1]
        missing = blame.lacks(goal.term)
        said = {fact: self._authors_words(fact) for fact in missing[:_MOST_NAMES]}
        yield from (f"{fact}: {words}" for fact, words in said.items() if words)
        for part in need.parts if need.op == "some" and len(need.parts) <= _MOST_NAMES else [need]:
            entry = part.fact and part.fact.listing
            if entry and entry.is_rating and not any(fact.listing is entry for fact in missing):
                low, high = self._bounds.of(self._character.held(entry))
                end = f"above {_figure(high)}" if part.op == "has" else f"below {_figure(low)}"
                yield f"{entry.name} cannot go {end} in {stage.name}"
            elif entry and part.op == "lacks":
                yield f"{entry.name} cannot be dropped"
        for obstacle in blame.obstacles([[fact] for fact, words in said.items() if not words]):
            if obstacle.cause == "unsold":
                yield f"{stage.name} neither sells nor grants {obstacle.facts[0]}"
            elif (
                obstacle.cause == "false"
                and obstacle.clauses
                and obstacle.clauses[0].role != "form"
            ):
                yield self.note(obstacle.clauses[0]).text
            else:
                yield self.explain(obstacle).message
        if not missing and not any(part.fact for part in (need, *need.parts[: need.op == "some"])):
            yield f"the goal needs {self._asks(goal)}, which {stage.name} cannot bring about"

    def _authors_words(self, fact: Fact) -> str:
        """The message of a rule that bars buying it, if that is plain text."""
        atoms = [variant.atom for variant in self._character.variants[fact.listing]]
        own = (
            m
            for atom in atoms
            for m in self._game.sources.get((atom, t.RISES), ())
            if m.own is atom
        )
        unmet = (c for move in own for c in move.clauses if not self._bounds.may_hold(c.term))
        rules = (
            x for c in unmet if c.formula for x in self._index.conditions.get(c.formula.address, ())
        )
        messages = (rule.message.node for rule in rules if rule.message)
        return next((str(node.value) for node in messages if node.op == Op.VALUE), "")

    def _rival(self, clause: Clause) -> Listing | None:
        return next(
            (
                a.owner.listing
                for a in t.polarity(clause.term)
                if a.owner.listing is not clause.subject
            ),
            None,
        )

    def overspending(self, obstacle: Obstacle, clause: Clause) -> str:
        budget, search = clause.subject, obstacle.search
        most = self._bounds.of(self._character.allowed(budget.id))[1]
        spent = self._character.account("spent", budget.id)
        others = {c.rule for c in obstacle.clauses} - {clause.rule}

        def total(model: HistoryModel) -> Linear:
            return add_up(
                model.total(e, m.changes[spent])
                for m, events in model.events.items()
                if spent in m.changes
                for e in events
            )

        least = (
            search.within(others).least(total) if search and not isinstance(most, float) else None
        )
        left = most - self._game.outset.values.get(spent, 0)
        if least is None or least <= left:
            return f"costs more {budget.name} than anyone can pay"
        costs = f"costs at least {_figure(least)}"
        if not obstacle.facts:  # of a plan
            return f"{costs} {budget.name}, with {_figure(left)} left"
        return f"{costs}, but nobody has more than {_figure(most)} {budget.name}"
