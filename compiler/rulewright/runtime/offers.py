"""What a character can buy next, for how much, and why not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .book import Book
from .functions import RuleError
from .journal import Journal, TooLong
from .numbers import Number, number_to_json
from .progress import Progress
from .replay import Turn, turns
from .rules import Rule, Section
from .steps import play_step
from .things import Thing, to_json
from .verdict import Problem


@dataclass(frozen=True)
class Offer:
    """One more pick, or one more increment of a rating."""

    section: str
    kind: str
    id: str
    name: str
    rating: Number | None
    """The rating that it would reach."""
    cost: Mapping[str, Number]
    choices: tuple[str, ...]
    """What the player must still answer. Conditions on the answers have not been tried."""
    problems: tuple[Problem, ...]
    """The errors that buying it would add."""

    @property
    def available(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        return {
            "section": self.section,
            "kind": self.kind,
            "id": self.id,
            "name": self.name,
            "rating": to_json(self.rating),
            "cost": to_json(self.cost),
            "choices": list(self.choices),
            "available": self.available,
            "problems": [problem.to_dict() for problem in self.problems],
        }


def before_step(
    book: Book, sheet: object, stage: str | None = None
) -> tuple[Progress, Turn] | None:
    """The character just before the stage's one step, or before a new step if it repeats.

    The stage defaults to the last. None if the sheet never gets there.
    """
    wanted = stage or (book.rules.stages[-1].id if book.rules.stages else "")
    journal = Journal(Progress(book))
    try:
        for turn in turns(journal, sheet):
            if turn.stage.id == wanted and not (turn.stage.repeats and turn.path):
                return journal.progress, turn._replace(path=turn.path or (wanted,))
            if turn.path:
                play_step(journal, *turn)
    except (TooLong, RuleError):
        pass
    return None


def try_step(progress: Progress, turn: Turn, step: object) -> Journal:
    """Plays a step on a copy of the character."""
    journal = Journal(progress.fork())
    try:
        play_step(journal, turn.stage, step, turn.path)
    except TooLong as error:
        journal.report("too_large", error.path, "this makes too many purchases")
    except RuleError as error:
        journal.report("rule_error", turn.path, f"a rule cannot be worked out here: {error}")
    return journal


def offers(book: Book, sheet: object, stage: str | None = None) -> list[Offer]:
    """Each printed entry that the stage sells, tried on its own."""
    reached = before_step(book, sheet, stage)
    if reached is None:
        return []
    progress, turn = reached
    step = dict(turn.raw) if isinstance(turn.raw, Mapping) else {}
    now = try_step(progress, turn, step)
    standing = {(problem.code, problem.rule, problem.keys) for problem in now.problems}
    spent = _spent(now)
    found = []
    for section in book.rules.sections:
        if section.id not in turn.stage.buy:
            continue
        for thing, rating, wanted in _additions(now.progress, section, step.get(section.id)):
            trial = try_step(progress, turn, step | {section.id: wanted})
            errors = [p for p in trial.problems if p.severity == "error"]
            cost = {id: n - spent.get(id, 0) for id, n in _spent(trial).items()}
            asks = any(p.code == "missing_choice" for p in errors)
            found.append(
                Offer(
                    section.id,
                    thing.kind,
                    thing.id,
                    thing.name,
                    rating,
                    {id: n for id, n in cost.items() if n},
                    tuple(c.id for c in book.terms(section, thing).choices if asks and c.required),
                    tuple(
                        p
                        for p in errors
                        if p.code not in ("missing_choice", "missing_section")
                        and (p.code, p.rule, p.keys) not in standing
                    ),
                )
            )
    return found


def _spent(journal: Journal) -> dict[str, Number]:
    return {id: a.spent + a.past_spent for id, a in journal.progress.accounts.items()}


def _additions(
    progress: Progress, section: Section[Rule], stated: object
) -> Iterator[tuple[Thing, Number | None, object]]:
    """Each thing to try, and what the section of the step would then say."""
    book = progress.book
    if section.form == "picks":
        listed = stated if isinstance(stated, list) else [stated] if stated else []
        for thing in book.things(section.type.kinds):
            yield thing, None, thing.id if section.single else [*listed, thing.id]
    elif section.form == "ratings":
        given = dict(stated) if isinstance(stated, Mapping) else {}
        for thing, current in progress.view(section.id).items():
            rating = current + book.terms(section, thing).increment
            figure: object = number_to_json(rating)
            if thing != thing.id:
                others = given.get(thing.id)
                figure = {
                    **(others if isinstance(others, Mapping) else {}),
                    **dict.fromkeys(thing.answers.values(), figure),
                }
            yield thing, rating, given | {thing.id: figure}
        for thing in book.things(section.type.kinds):
            if book.terms(section, thing).choices:
                yield thing, None, given | {thing.id: 1}
