"""The words for a condition that fails."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...messages import Message, Words, message
from ..values.rules import Condition
from ..values.things import Thing
from .progress import Progress


def failure(condition: Condition[Any], name: Words, unmet: Sequence[int] = ()) -> Message:
    if condition.code == "excluded":
        return message("verdict.excluded", name=name, rival=str(condition.text))
    if len(condition.paths) > 1:
        return message("verdict.needs_a_path", name=name)
    if 0 < len(unmet) < len(condition.clauses):
        lacking = [str(condition.clauses[at]) for at in unmet]
        return message("verdict.needs_these", name=name, requirements=lacking)
    return message("verdict.needs", name=name, requirement=str(condition.text))


def trail(progress: Progress, last: Thing, before: tuple[str, ...]) -> Message:
    """One path to an entry, with what is owned of it."""

    def is_owned(id: str) -> bool:
        return any(
            id in progress.character.owned[section.id]
            if section.form == "picks"
            else progress.view(section.id).get(id, 0) > 0
            for section in progress.book.rules.sections
            if last.kind in section.type.kinds
        )

    names = [
        message(
            "verdict.path_owned" if is_owned(id) else "verdict.path_missing",
            name=progress.book.thing(last.kind, id).name,
        )
        for id in before
    ]
    return message("verdict.path", entries=[*names, last.name])
