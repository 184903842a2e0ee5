"""From a sheet to the outset of a game, read off the sheet's verdict."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..codegen import Program
from ..formula.operations import Op
from ..graphs import terms as t
from ..graphs.character import SymbolicCharacter
from ..graphs.index import Listing, RuleIndex
from ..graphs.inventory import Possession
from ..graphs.polarity import threats
from ..graphs.terms import Atom, Expr
from ..graphs.variants import Origin, Variant
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.types import Pick
from ..runtime.values.verdict import Verdict
from .game import Game
from .moves import Outset
from .schedule import Simulation
from .sheets import Sheets, as_items, ratings_in, spelling

Holding = tuple[Possession, Number, Mapping[str, Any] | None]
"""With its quantity or its rating, and for a pick, what the verdict says of it."""


class Resumed(Sheets):
    def __init__(
        self,
        program: Program,
        index: RuleIndex,
        sheet: Mapping[str, Any],
        inventing: bool = False,
        selling: bool = True,
    ) -> None:
        """It covers the last stage or, if `inventing`, the opening stages of a sheet that has got
        no further. A stage of one step that the sheet has begun is bought again."""
        self.program, self.sheet, self._index, rules = program, dict(sheet), index, index.rules
        self.keys = [spelling(sheet, rules.stages, stage.id) for stage in rules.stages]
        own = {key.lower(): value for key, value in sheet.items()}
        steps = [as_items(sheet.get(key)) for key in self.keys]
        lived = any(each and stage.repeats for each, stage in zip(steps, rules.stages, strict=True))
        first = 0 if inventing and not (lived or own.get("start")) else len(steps) - 1
        once = (at for at in range(first, len(steps)) if not rules.stages[at].repeats)
        self.begun = {at: step for at in once for step in steps[at] if step}
        self._open = {self.keys[at]: at for at in self.begun}
        self.verdict = program.validate(self.sheet)
        closed = {key: value for key, value in sheet.items() if key not in self._open}
        earlier = program.validate(closed) if self.begun else self.verdict
        self.demands: list[tuple[tuple[int, int], Expr]] = []
        """That what the sheet has written in those stages is bought, by stage and section."""
        self.doubt = ""
        """Why nothing can be proved from this outset."""
        named = list(map(str, as_items(own.get("options"))))
        options = frozenset(
            o.id for o in rules.options if spelling(named, rules.options, o.id) in named
        )
        held = list(self._holdings(earlier))
        character = SymbolicCharacter(index, [it for it, _, _ in held], options, inventing)
        self._points = program.granted_points(closed)
        self.game = Game(character, self._outset(character, held, earlier, first), selling)
        self.answered = self._answers()
        figures = list(self._figures_written())
        self.demands = sorted((*self.demands, *figures), key=lambda it: it[0])
        for when, demand in figures:
            self._ask_in_time(*when, demand)

    def _ask_in_time(self, at: int, position: int, demand: Expr) -> None:
        """A figure is bought in its section's turn, even if a later grant would have given it."""
        game = self.game
        if not game.stages[at].any_order and game.sources.keys().isdisjoint(threats(demand)):
            for move in (x for x in game.moves if x.stage == at and x.position > position):
                move.ask(demand)

    def _answers(self) -> dict[int, list[Listing]]:
        """A granted pick answers if it is the first that came from its own section's list."""
        found: dict[int, list[Listing]] = {}
        character, sections, seen = self.game.character, self._index.rules.sections, set()
        for pick in self.verdict.picks:
            stage, *keys = pick["path"].split(".")
            id, at = pick["section"], self._open.get(stage)
            if at is None or pick["path"] in seen or spelling(keys, sections, id) not in keys:
                continue
            seen.add(pick["path"])
            if pick["granted_by"]:
                listing = character.listings[id][pick["id"] or f"*{pick['kind']}"]
                found.setdefault(at, []).append(listing)
                given = t.at_least(character.given(listing), found[at].count(listing))
                self.demands.append(((at, len(sections)), given))
            elif self._index.sections[id].asked:
                self.doubt = "what the sheet has begun to buy might answer a grant instead"
        return found

    def _holdings(self, earlier: Verdict) -> Iterator[Holding]:
        written = (p for p in self.verdict.picks if p["path"].split(".")[0] in self._open)
        for pick in (*earlier.picks, *(p for p in written if not p["granted_by"])):
            is_open = pick["path"].split(".")[0] in self._open
            origin: Origin = "grant" if pick["granted_by"] else "written" if is_open else "sheet"
            values = dict(pick.get("choices", pick.get("fields")))
            units = (
                values.pop("quantity", 1) if self._index.sections[pick["section"]].quantity else 1
            )
            held = Pick(pick["kind"], pick["id"] or pick["name"], values, not pick["id"])
            yield Possession(pick["section"], held, origin), units, pick
        for section in (s.id for s in self._index.rules.sections if s.form == "ratings"):
            # What only the begun stages rate needs a variant too.
            figures = {(id, name): 0 for id, name, _ in ratings_in(self.verdict, section)}
            had = {(id, name): figure for id, name, figure in ratings_in(earlier, section)}
            for (id, name), figure in (figures | had).items():
                yield (
                    Possession(section, Pick("", id, {"": name} if name else {}), "sale"),
                    figure,
                    None,
                )

    def _outset(
        self, character: SymbolicCharacter, holdings: list[Holding], verdict: Verdict, first: int
    ) -> Outset:
        values: dict[Atom, Number] = {}
        written: dict[Variant, int] = {}
        receipts: dict[Variant, dict[str, Expr]] = {}
        ratings: dict[Variant, Number] = {
            v: 0
            for x, each in character.variants.items()
            if x.base and x.entry and not x.choices
            for v in each
        }
        for variant, (held, figure, pick) in zip(character.possessed, holdings, strict=True):
            if pick is None:
                ratings |= {variant: figure} if figure else {}
            elif (key := pick["path"].split(".")[0]) in self._open:
                at = written[variant] = self._open[key]
                when = at, self._index.positions[pick["section"]]
                self.demands.append((when, t.at_least(variant.atom, figure)))
            else:
                atom = character.asleep(variant) if pick["dormant"] else variant.atom
                values[atom] = values.get(atom, 0) + figure
                for id, atoms in variant.records.items():
                    n = parse_number(held.pick.values[id]) or 0
                    ends = zip(atoms, (min, max), strict=False)
                    values |= {x: further(n, values.get(x, n)) for x, further in ends}
                bills = (x for x in verdict.ledger if x.path == pick["path"] and not x.granted_by)
                if fold(key) != "start":
                    receipts[variant] = {
                        x.budget: Fraction(x.cost, figure) for x in bills if x.budget
                    }
        state = Simulation()
        state.add(values.items())
        for id in (s.id for s in self._index.rules.sections if s.form == "number"):
            state.put(character.number(id, "now"), parse_number(verdict.character[id]) or 0)
        if Op.STEP in self._index.nodes:
            steps = self.program.character(self.sheet).step.number_
            again = sum(not stage.repeats for stage in self._index.rules.stages[first:])
            state.put(character.step(), steps - again)
        by_entry = {(v.listing.section.id, v.listing.id): v for v in ratings}
        moving = (by_entry[each] for each in self._index.rules.moving_bases if each in by_entry)
        for variant in (*ratings, *moving):  # a base may read another rating
            state.put(variant.atom, ratings[variant] - state.value(character.base(variant)))
        self._accounts(character, state, verdict, first)
        granted: dict[Atom, Number] = {}
        for variant in (
            v for x in character.granted_to if x.is_rating for v in character.variants[x]
        ):
            key = variant.listing.section.id, variant.item.key
            granted[variant.atom] = self._points.get(key, 0)
            if key in self._points and isinstance(shifted := character.shifted(variant), Atom):
                state.put(shifted, 1)
        values = {atom: n for atom, n in state.values.items() if n}
        waived = frozenset(x.rule or "" for x in verdict.problems if x.code == "waived")
        if any(not atom.low <= n <= atom.high for atom, n in values.items() if waived):
            self.doubt = "a waiver has taken the sheet past what the rules can otherwise give"
        return Outset(first, values, written, receipts, granted, waived)

    def _accounts(
        self, character: SymbolicCharacter, state: Simulation, verdict: Verdict, first: int
    ) -> None:
        rules, key = self._index.rules, self.keys[first]
        stage = rules.stages[first]
        funded = {x.grant.to for _, _, x in character.grants if x.grant.action == "fund"}
        for budget in rules.budgets:
            allowed, spent = verdict.budgets[budget.id]
            funds = allowed - state.value(character.run(budget.allowed) if budget.allowed else 0)
            if budget.resets:  # the verdict adds up all its spans
                lines = (x for x in verdict.ledger if x.budget == budget.id and x.keys[0] == key)
                spent, funds = sum(x.cost for x in lines) if budget.resets == "stage" else 0, 0
                running = budget.resets == "stage" and stage.id in budget.stages
                if running and budget.id in funded and verdict.ledger:
                    self.doubt = f"what is left of {budget.name} is not known"
            state.put(character.account("spent", budget.id), spent)
            state.put(character.account("funds", budget.id), funds)
        if (
            stage.repeats
            and self.sheet.get(key)
            and any("stage" in s.tracked for s in rules.sections)
        ):
            self.doubt = f"a rule reads what the sheet has bought in {stage.name} so far"
        if any(key.lower() in ("drop", "waive") for step in self.begun.values() for key in step):
            self.doubt = "the step that the sheet has begun drops or waives something"

    def _figures_written(self) -> Iterator[tuple[tuple[int, int], Expr]]:
        character, sections = self.game.character, self._index.rules.sections
        for at, step in self.begun.items():
            for position, section in enumerate(sections):
                given = step.get(spelling(step, sections, section.id)) or {}
                if given and section.form == "number":
                    amount = character.number(section.id, "step")
                    yield (at, position), t.at_least(amount, parse_number(given) or 0)
                rated = character.variants_in(section.id) if section.form == "ratings" else ()
                for variant in rated if given else ():
                    entry, id = variant.listing.entry, variant.listing.id
                    figure = given.get(spelling(given, filter(None, [entry]), id))
                    if isinstance(figure, Mapping):
                        figure = {f"{id}.{fold(k)}": x for k, x in figure.items()}.get(
                            variant.item.key
                        )
                    labels = {fold(label): level for label, level in section.ladder}
                    figure = labels.get(fold(str(figure)), figure)
                    if figure and (least := parse_number(figure)) is not None:
                        rating = t.plus(character.base(variant), variant.atom)
                        yield (at, position), t.at_least(rating, least)
