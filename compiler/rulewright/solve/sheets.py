"""From moves to a sheet. With `resuming`, this is the solver's only door to the runtime, and it
asks only the public `Validator`: for verdicts, the values of formulas, and granted points."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from math import ceil
from operator import getitem
from typing import Any, NamedTuple

from ..codegen import Program
from ..graphs.index import Listing
from ..graphs.terms import Atom
from ..graphs.values import FREE_TEXT
from ..graphs.variants import Variant, custom_name, stated, written
from ..runtime.values.names import Index, fold
from ..runtime.values.numbers import Number, number_to_json, parse_number
from ..runtime.values.rules import Named
from ..runtime.values.verdict import Problem, Verdict
from .game import Game
from .schedule import Proposal, Step, schedules

SheetData = dict[str, Any]
Answers = Mapping[Atom, Number]


class Candidate(NamedTuple):
    sheet: SheetData
    verdict: Verdict
    steps: Mapping[str, list[SheetData]]
    """What was added to each stage, or put in its place."""
    purchases: Number = 0
    income: Number = 0

    @property
    def length(self) -> int:
        return sum(map(len, self.steps.values()))


def errors(verdict: Verdict) -> list[Problem]:
    return [problem for problem in verdict.problems if problem.severity == "error"]


def spelling(keys: Iterable[str], things: Iterable[Named], id: str) -> str:
    """How a sheet spells that id, if it has it."""
    if id in keys or not keys:
        return id
    index = Index(things)
    for key in keys:
        named = (*index.by_spelling.get(fold(key), ()), index.by_former_id.get(fold(key)))
        if fold(key) == fold(id) or any(thing and thing.id == id for thing in named):
            return key
    return id


def as_items(raw: Any) -> list[Any]:
    return list(raw) if isinstance(raw, list | tuple) else [raw] if raw else []


def ratings_in(verdict: Verdict, section: str) -> Iterator[tuple[str, Any, Number]]:
    """Each with its specialty, if any."""
    for id, rated in verdict.character[section].items():
        for specialty, figure in rated.items() if isinstance(rated, Mapping) else [(None, rated)]:
            yield id, specialty, parse_number(figure) or 0


class Sheets:
    """Writes what is proposed onto one sheet, and has it judged."""

    def __init__(self, program: Program, game: Game) -> None:
        self.program, self.game = program, game
        self.sheet: SheetData = {}
        self.keys = [stage.id for stage in game.rules.stages]
        """Of the stages, as the sheet spells them."""
        self.begun: dict[int, SheetData] = {}
        """The stages of one step that the sheet has written in, and that may get more."""
        self.answered: dict[int, list[Listing]] = {}
        """The picks that those list in answer to a grant."""

    def candidates(self, proposal: Proposal) -> Iterator[Candidate]:
        answers, seen = proposal.answers, []
        options = [atom.owner for atom, n in answers.items() if atom.role == "option" and n]
        purchases = sum(n for move, n in proposal.counts.items() if move.is_purchase)
        income = sum(n for move, n in proposal.counts.items() if move.is_income)
        for schedule in schedules(self.game, proposal):
            serials: Counter[Variant] = Counter()
            steps = {
                self.game.stages[at].id: [self._write(at, step, answers, serials) for step in each]
                for at, each in schedule.items()
                if any(each) or (each and self.game.stages[at].repeats and self.game.counts_steps)
            }
            if steps not in seen:
                seen.append(steps)
                found = self.judge(steps, options)
                if self.begun and self._strike_overtaken(steps, found.verdict):
                    found = self.judge(steps, options)
                yield found._replace(purchases=purchases, income=income)

    def _strike_overtaken(self, steps: Mapping[str, list[SheetData]], verdict: Verdict) -> bool:
        """Takes out each figure of a begun step that a new grant has passed. True if any."""
        written = {self.keys[at]: steps.get(self.game.stages[at].id) for at in self.begun}
        places = [problem.keys for problem in errors(verdict) if problem.code == "rating_lowered"]
        for stage, *inner, last in (map(str, keys) for keys in places):
            for step in written.get(stage) or ():
                reduce(getitem, inner, step).pop(last)
        return bool(places)

    def judge(self, steps: Mapping[str, list[SheetData]], options: Sequence[str] = ()) -> Candidate:
        sheet = self.sheet | ({"options": list(options)} if options else {})
        for stage, key in zip(self.game.rules.stages, self.keys, strict=True):
            if added := steps.get(stage.id):
                sheet[key] = [*as_items(sheet.get(key)), *added] if stage.repeats else added[0]
        return Candidate(sheet, self.program.validate(sheet), steps)

    def _write(self, at: int, step: Step, answers: Answers, serials: Counter[Variant]) -> SheetData:
        data: SheetData = _copied(self.begun.get(at, {}))
        amounts: Counter[str] = Counter()
        units = Counter(made.move for made in step)
        answered = Counter(self.answered.get(at, ()))
        # What is listed first answers a grant.
        for move, _, result in sorted(step, key=lambda made: made.move.action != "answer"):
            if move.action == "follow" or (move.action == "answer" and not move.variant):
                continue
            section, variant = move.section, move.variant
            if variant and move.action == "answer" and answered[variant.listing]:
                answered[variant.listing] -= 1
                continue
            home = data.setdefault("drop", {}) if move.action == "drop" else data
            key = spelling(home if at in self.begun else (), self.game.rules.sections, section.id)
            if variant is None:
                amounts[key] += result  # type: ignore[assignment]
                data[key] = number_to_json(amounts[key])
            elif variant.listing.is_rating:
                rated = home[key] = home.get(key) or {}
                entries = filter(None, [variant.listing.entry])
                name = spelling(rated if at in self.begun else (), entries, variant.listing.id)
                for specialty in stated(variant.answers, answers).values():
                    rated = rated.setdefault(name, {})
                    name = spelling(rated, (), str(specialty))
                said = section.label(result)
                rated[name] = said if isinstance(said, str) else number_to_json(said)
            elif variant.origin != "written" and units[move]:
                lump = (
                    section.quantity and not variant.listing.has_grants and move.action != "answer"
                )
                count = units.pop(move) if lump else 1
                serials[variant] += move.action != "drop"
                pick = _pick(variant, stated(move.answers, answers), serials[variant], count)
                serials[variant] -= move.action == "drop"
                if type(home.get(key)) is not list:
                    home[key] = as_items(home.get(key))
                home[key].append(pick)
                if section.single and len(home[key]) == 1 and move.action != "drop":
                    home[key] = pick
        return data


def _pick(variant: Variant, given: SheetData, serial: int, units: int) -> Any:
    """A further copy gets another free text or another name, where it needs one."""
    listing = variant.listing
    serial = ceil(serial / listing.repeat.max_each) if listing.entry else serial
    suffix = f" {serial}" if serial > 1 else ""
    given = given | ({"quantity": units} if units != 1 else {})
    given = {id: f"{x}{suffix}" if x is FREE_TEXT else x for id, x in given.items()}
    if variant.item.custom:
        return {"name": custom_name(listing) + suffix, **given}
    return written(listing.id, [choice.id for choice in listing.choices], given)


def _copied(tree: Any) -> Any:
    if isinstance(tree, Mapping):
        return {key: _copied(value) for key, value in tree.items()}
    return [_copied(item) for item in tree] if isinstance(tree, list | tuple) else tree
