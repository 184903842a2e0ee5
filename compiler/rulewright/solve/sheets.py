"""Between moves and sheets. This is the solver's only door to the runtime, and it asks for nothing
but whole verdicts and the values of formulas."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..codegen import Program
from ..graphs import terms as t
from ..graphs.character import Possession, SymbolicCharacter
from ..graphs.index import Listing, RuleIndex
from ..graphs.terms import Atom, Expr
from ..graphs.values import FREE_TEXT
from ..graphs.variants import Variant, written
from ..runtime.values.names import Index, fold
from ..runtime.values.numbers import Number, number_to_json, parse_number
from ..runtime.values.types import Pick
from ..runtime.values.verdict import Line, Problem, Verdict
from .game import Game, Outset
from .schedule import Made, Proposal, Simulation, Step, schedules

SheetData = dict[str, Any]


class Candidate(NamedTuple):
    sheet: SheetData
    verdict: Verdict
    steps: Mapping[str, list[SheetData]]
    """What was added to each stage, or put in its place."""
    purchases: Number = 0
    income: Number = 0


def errors(verdict: Verdict) -> list[Problem]:
    return [problem for problem in verdict.problems if problem.severity == "error"]


def _key(mapping: Mapping[str, Any], things: Any, id: str) -> str:
    """How the sheet spells that id, if it has it."""
    index = Index(things)
    for key in mapping:
        named = index.by_spelling.get(fold(key), ()) or [index.by_former_id.get(fold(key))]
        if fold(key) == fold(id) or any(thing and thing.id == id for thing in named):
            return key
    return id


def _steps(raw: Any) -> list[Any]:
    return list(raw) if isinstance(raw, list | tuple) else [raw] if raw else []


def _ratings(verdict: Verdict, section: str) -> Iterator[tuple[str, Any, Number]]:
    """Each with its specialty, if any."""
    for id, rated in verdict.character[section].items():
        for specialty, figure in rated.items() if isinstance(rated, Mapping) else [(None, rated)]:
            yield id, specialty, parse_number(figure) or 0


class Sheets:
    """Writes what is proposed onto one sheet, and has it judged."""

    def __init__(
        self,
        program: Program,
        rules: RuleIndex | SymbolicCharacter,
        sheet: Mapping[str, Any] | None = None,
        inventing: bool = False,
        selling: bool = True,
    ) -> None:
        """Given a character, a search starts from nothing. From a sheet it covers the last stage,
        and if `inventing`, the opening stages of a sheet that has got no further."""
        index = rules.index if isinstance(rules, SymbolicCharacter) else rules
        self.program, self._rules, self.sheet = program, index.rules, dict(sheet or {})
        self._keys = [
            _key(self.sheet, index.rules.stages, stage.id) for stage in index.rules.stages
        ]
        self.stage_keys, self._inventing = {*self._keys, "start"}, inventing
        lived = self._part("start") or any(
            self.sheet.get(k) and s.repeats
            for k, s in zip(self._keys, index.rules.stages, strict=True)
        )
        first = 0 if (inventing and not lived) or sheet is None else len(self._keys) - 1
        self._begun = {
            at: step
            for at, stage in enumerate(index.rules.stages)
            for step in _steps(self.sheet.get(self._keys[at]))
            if at >= first and not stage.repeats and step
        }
        self.demands: list[tuple[tuple[int, int], Expr]] = []
        """That what the sheet has written in those stages is bought, by stage and section."""
        self.doubt = ""
        if isinstance(rules, SymbolicCharacter):
            self.game = Game(rules, Outset())
            return
        self.verdict = program.validate(self.sheet)
        open_keys = [self._keys[at] for at in self._begun]
        earlier = (
            program.validate({k: x for k, x in self.sheet.items() if k not in open_keys})
            if open_keys
            else self.verdict
        )
        self.game = self._resume(index, earlier, first, selling)

    def _resume(self, index: RuleIndex, earlier: Verdict, first: int, selling: bool) -> Game:
        stages = {key: at for at, key in enumerate(self._keys) if at in self._begun}
        picks = [
            *earlier.picks,
            *(
                p
                for p in self.verdict.picks
                if not p["granted_by"] and p["path"].split(".")[0] in stages
            ),
        ]
        rated = [
            (s.id, *each)
            for s in self._rules.sections
            if s.form == "ratings"
            for v in (earlier, self.verdict)
            for each in ((v is earlier, *x) for x in _ratings(v, s.id))
        ]
        possessions = [
            Possession(
                p["section"],
                Pick(
                    p["kind"],
                    p["id"] or p["name"],
                    {
                        k: x
                        for k, x in p.get("choices", p.get("fields")).items()
                        if k != "quantity" or not index.sections[p["section"]].quantity
                    },
                    not p["id"],
                ),
                "grant" if p["granted_by"] else "sheet" if at < len(earlier.picks) else "written",
            )
            for at, p in enumerate(picks)
        ]
        possessions += [
            Possession(section, Pick("", id, {"": name} if name else {}), "sale")
            for section, _, id, name, _ in rated
        ]
        options = frozenset(
            o.id
            for o in self._rules.options
            if any(
                _key({str(x): 0}, self._rules.options, o.id) == x
                for x in _steps(self._part("options"))
            )
        )
        character = SymbolicCharacter(index, possessions, options, self._inventing)
        values: dict[Atom, Number] = {}
        receipts: dict[Variant, dict[str, Expr]] = {}
        written_in: dict[Variant, int] = {}
        for pick, variant in zip(picks, character.possessed, strict=False):
            units = (
                pick.get("choices", pick.get("fields")).get("quantity", 1)
                if variant.listing.section.quantity
                else 1
            )
            if variant.origin == "written":
                written_in[variant] = stages[pick["path"].split(".")[0]]
                self._demand(written_in[variant], variant.listing.section.id, variant.atom, units)
                continue
            atom = (
                character.atom("asleep", variant, "", 0, variant.atom.high, 1)
                if pick["dormant"]
                else variant.atom
            )
            values[atom] = values.get(atom, 0) + units
            if fold(pick["path"].split(".")[0]) != "start":
                lines = (
                    line
                    for line in earlier.ledger
                    if line.path == pick["path"] and line.budget and not line.granted_by
                )
                receipts[variant] = {
                    line.budget or "": Fraction(line.cost, units) for line in lines
                }
        figures = {
            v: figure
            for (_, before, *_, figure), v in zip(
                rated, character.possessed[len(picks) :], strict=True
            )
            if before
        }
        self._fill_in(character, earlier, figures, values, first)
        self._demand_written(character)
        self.demands.sort(key=lambda demand: demand[0])
        return Game(
            character,
            Outset(first, {a: n for a, n in values.items() if n}, written_in, receipts),
            selling,
            inventing=False,
        )

    def _part(self, name: str) -> Any:
        return next((x for key, x in self.sheet.items() if key.lower() == name), None)

    def _fill_in(
        self,
        character: SymbolicCharacter,
        verdict: Verdict,
        figures: Mapping[Variant, Number],
        values: dict[Atom, Number],
        first: int,
    ) -> None:
        """The atoms of numbers, ratings and budgets."""
        for section in self._rules.sections:
            if section.form == "number":
                values[character.number(section.id, "now")] = (
                    parse_number(verdict.character[section.id]) or 0
                )
        ratings = [
            v
            for x, each in character.variants.items()
            if x.is_rating
            for v in each
            if v in figures or (x.base and x.entry and not x.choices)
        ]
        for _ in range(len(self._rules.moving_bases) + 1):  # a base may read another rating
            state = Simulation(values)
            offsets = {v.atom: figures.get(v, 0) - state.value(character.base(v)) for v in ratings}
            if all(values.get(atom, 0) == n for atom, n in offsets.items()):
                break
            values |= offsets
        state, stage = Simulation(values), self._rules.stages[first]
        for budget in self._rules.budgets:
            allowed, spent = verdict.budgets[budget.id]
            formula = state.value(character.run(budget.allowed)) if budget.allowed else 0
            if budget.resets:  # the verdict adds up all its spans
                lines = [
                    x
                    for x in verdict.ledger
                    if x.budget == budget.id and x.keys[0] == self._keys[first]
                ]
                spent, allowed = sum(x.cost for x in lines) * (budget.resets == "stage"), formula
                if stage.id in budget.stages and any(
                    link.occasion.grant.action == "fund" and link.occasion.grant.to == budget.id
                    for link in character.grants
                ):
                    self.doubt = self.doubt or (
                        f"what is left of {budget.name} is not known"
                        if verdict.ledger and budget.resets == "stage"
                        else ""
                    )
            values[character.account("spent", budget.id)] = spent
            values[character.account("funds", budget.id)] = allowed - formula
        tracked = any("stage" in section.tracked for section in self._rules.sections)
        if tracked and stage.repeats and self.sheet.get(self._keys[first]):
            self.doubt = f"a rule reads what the sheet has bought in {stage.name} so far"

    def _demand(self, at: int, section: str, figure: Expr, least: Number) -> None:
        position = [each.id for each in self._rules.sections].index(section)
        self.demands.append(((at, position), t.at_least(figure, least)))

    def _demand_written(self, character: SymbolicCharacter) -> None:
        for at, step in self._begun.items():
            if any(key.lower() in ("drop", "waive") for key in step):
                self.doubt = "the step that the sheet has begun drops or waives something"
            for section in self._rules.sections:
                given = step.get(_key(step, self._rules.sections, section.id))
                if given and section.form == "number":
                    self._demand(
                        at,
                        section.id,
                        character.number(section.id, "step"),
                        parse_number(given) or 0,
                    )
                for listing in (
                    character.listings[section.id].values()
                    if given and section.form == "ratings"
                    else ()
                ):
                    rated = given.get(self._rated_key(given, listing))
                    for variant in character.variants[listing] if rated else ():
                        names = rated if isinstance(rated, Mapping) else {}
                        figure = next(
                            (
                                x
                                for name, x in names.items()
                                if variant.item.key == f"{listing.id}.{fold(name)}"
                            ),
                            None if names else rated,
                        )
                        if (target := parse_number(figure)) is not None:
                            self._demand(
                                at,
                                section.id,
                                t.plus(character.base(variant), variant.atom),
                                target,
                            )

    def _rated_key(self, given: Mapping[str, Any], listing: Listing) -> str:
        return _key(given, [listing.entry] if listing.entry else [], listing.id)

    def candidates(self, proposal: Proposal) -> Iterator[Candidate]:
        seen = []
        for schedule in schedules(self.game, proposal):
            serials: dict[Variant, int] = {}
            steps = {
                self._rules.stages[at].id: [
                    self._write(at, step, proposal.answers, serials) for step in each
                ]
                for at, each in schedule.items()
                if any(each)
            }
            if steps not in seen:
                seen.append(steps)
                chosen = [
                    atom.owner
                    for atom, n in proposal.answers.items()
                    if atom.role == "option" and n
                ]
                made = [
                    made
                    for each in schedule.values()
                    for step in each
                    for made in step
                    if made.move.action != "follow"
                ]
                counts = (
                    sum(x.times for x in made if x.move.is_income == free) for free in (False, True)
                )
                yield Candidate(*self.judge(steps, chosen)[:3], *counts)

    def judge(
        self,
        steps: Mapping[str, list[SheetData]],
        options: Sequence[str] = (),
        like: Candidate | None = None,
    ) -> Candidate:
        sheet = self.sheet | ({"options": list(options)} if options else {})
        for stage, key in zip(self._rules.stages, self._keys, strict=True):
            if added := steps.get(stage.id):
                sheet[key] = [*_steps(sheet.get(key)), *added] if stage.repeats else added[0]
        return Candidate(sheet, self.program.validate(sheet), steps, *(like[3:] if like else ()))

    def lines_of_last_stage(self, candidate: Candidate) -> list[Line]:
        """Those of the moves that were made."""
        ledger = candidate.verdict.ledger
        return (
            [x for x in ledger if x.keys[0] == self._keys[-1]]
            if self._begun
            else list(ledger[len(self.verdict.ledger) :])
        )

    def is_begun(self, at: int) -> bool:
        return at in self._begun

    def _write(
        self, at: int, step: Step, answers: Mapping[Atom, Number], serials: dict[Variant, int]
    ) -> SheetData:
        data: SheetData = _copied(self._begun.get(at, {}))
        amounts: dict[str, Number] = {}
        for (move, count), result in _merged(step).items():
            section, variant = move.section, move.variant
            if move.action == "follow":
                continue
            home = data.setdefault("drop", {}) if move.action == "drop" else data
            key = _key(home, self._rules.sections, section.id) if at in self._begun else section.id
            if variant is None:
                amounts[key] = amounts.get(key, 0) + result
                data[key] = number_to_json(amounts[key])
            elif variant.listing.is_rating:
                rated = home[key] = home.get(key) or {}
                name = (
                    self._rated_key(rated, variant.listing)
                    if at in self._begun
                    else variant.listing.id
                )
                if variant.answers:
                    specialty = str(next(iter(variant.answers.values())).write(answers))
                    rated, name = (
                        rated.setdefault(name, {}),
                        _key(rated.get(name, {}), [], specialty),
                    )
                rated[name] = number_to_json(result)
            elif variant.origin != "written":
                lump = section.quantity and not (variant.listing.grants or variant.listing.ranks)
                picks = [
                    self._pick(variant, answers, serials, move.action, n)
                    for n in ([count] if lump else [1] * int(count))
                ]
                listed = home.get(key)
                home[key] = listed = listed if type(listed) is list else _steps(listed)
                listed += picks
                if section.single and len(listed) == 1 and move.action == "take":
                    home[key] = listed[0]
        return data

    def _pick(
        self,
        variant: Variant,
        answers: Mapping[Atom, Number],
        serials: dict[Variant, int],
        action: str,
        units: Number,
    ) -> Any:
        given = {
            id: x
            for id, answer in variant.answers.items()
            if (x := answer.write(answers)) is not None
        }
        serials[variant] = serial = serials.get(variant, 0) + (1 if action == "take" else -1)
        suffix = f" {n}" if (n := serial + (action != "take")) > 1 else ""
        given = {id: f"{x}{suffix}" if x is FREE_TEXT else x for id, x in given.items()}
        given |= {"quantity": units} if units != 1 else {}
        if variant.item.custom:
            return (
                {"name": f"Custom {variant.listing.kind.name}{suffix}", **given}
                if "name" not in given
                else given
            )
        return written(variant.listing.id, [choice.id for choice in variant.listing.choices], given)

    def holdings(self, verdict: Verdict) -> Iterator[tuple[Listing, Number]]:
        """How often each pick is held, and how high each entry is rated."""
        listings = self.game.character.listings
        counts: dict[Listing, int] = {}
        for pick in verdict.picks:
            if pick["id"]:
                listing = listings[pick["section"]][pick["id"]]
                counts[listing] = counts.get(listing, 0) + 1
        yield from counts.items()
        for section in (s.id for s in self._rules.sections if s.form == "ratings"):
            yield from (
                (listings[section][id], n)
                for id, _, n in _ratings(verdict, section)
                if id in listings[section]
            )


def _merged(step: Step) -> dict[tuple[Any, Number], Number]:
    """Each move once, with how often it is made and its last result."""
    found: dict[Any, Made] = {}
    for made in step:
        earlier = found.get(made.move, made._replace(times=0, result=0))
        found[made.move] = Made(
            made.move,
            earlier.times + made.times,
            made.result + (0 if made.move.variant else earlier.result),
        )
    return {(move, count): result for move, count, result in found.values()}


def _copied(tree: Any) -> Any:
    if isinstance(tree, Mapping):
        return {key: _copied(value) for key, value in tree.items()}
    return [_copied(item) for item in tree] if isinstance(tree, list | tuple) else tree
