"""What happened in an action, with each figure that led to it."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import Any, Literal, NamedTuple

from ...messages import Words, message, word
from ..dice.sources import FallingDice
from ..values.bonuses import Applied, Total, Trimmed
from ..values.book import LinkedBook
from ..values.numbers import Number
from ..values.things import Thing, show, to_json
from .cast import Actor

What = Literal["action", "figure", "pool", "pick", "time", "text"]


class Logged(NamedTuple):
    what: What
    id: str
    """The address of the action, pool, section or time; or the figure's own."""
    who: str
    """The role of the character."""
    words: Words
    value: Any = None
    """A figure; what is left of a pool; whether a pick is now held."""
    faces: tuple[Any, ...] = ()
    """The dice that fell since the line before."""
    details: tuple[Words, ...] = ()
    """Each step from the plain figure to this one."""
    depth: int = 0
    """How many actions it is inside, besides the first."""

    @property
    def text(self) -> str:
        return str(self.words)

    def to_dict(self) -> dict[str, Any]:
        return {
            "what": self.what,
            "id": str(self.id),
            "who": self.who,
            "text": self.text,
            "value": to_json(self.value),
            "faces": to_json(self.faces),
            "details": [str(detail) for detail in self.details],
            "depth": self.depth,
        }


class Log:
    def __init__(self, book: LinkedBook, dice: FallingDice) -> None:
        self.lines: list[Logged] = []
        self.depth = 0
        self._book, self._dice = book, dice
        self._thrown = 0
        self._explained: set[Hashable] = set()

    def listen(self, actor: Actor) -> None:
        actor.character.note_ = partial(self._noted, actor)

    def add(
        self,
        what: What,
        id: str,
        actor: Actor,
        words: Words,
        value: object = None,
        details: tuple[Words, ...] = (),
    ) -> None:
        faces, self._thrown = tuple(self._dice.faces[self._thrown :]), len(self._dice.faces)
        self.lines.append(Logged(what, id, actor.role, words, value, faces, details, self.depth))

    def figure(
        self, id: str, actor: Actor, name: Words, value: object, details: tuple[Words, ...] = ()
    ) -> None:
        words = message("verdict.log_figure", who=actor.name, name=name, value=show(value))
        self.add("figure", id, actor, words, value, details)

    def _noted(
        self, actor: Actor, to: str, entry: Thing | None, plain: Number, total: Total
    ) -> None:
        book = self._book
        if to.startswith("rolls."):
            _, roll, *step = to.split(".")
            name: Words = word(step[0]).replace("_", " ") if step else book.rolls.by_id[roll].name
        elif (key := (actor, to, entry, total.value)) in self._explained:
            return
        else:
            self._explained.add(key)
            value = book.kind_values.get(to)
            name = entry.name if entry else book.callables.by_id[to].name
            name = message("verdict.answered", name=value.name, answers=[name]) if value else name
        first = [message("verdict.log_plain", value=plain)] if total.trace else []
        self.figure(to, actor, name, total.value, (*first, *map(self._step, total.trace)))

    def _step(self, step: Applied | Trimmed) -> Words:
        if isinstance(step, Trimmed):
            type = self._book.bonus_types.get(step.type)
            name = type.name if type else ""
            return message(
                "verdict.log_trim", why=step.why, type=name, most=step.most, value=step.value
            )
        operation: str = step.bonus.operation if step.counts else "outdone"
        if operation == "add" and step.amount < 0:
            operation = "subtract"
        size = max(step.amount, -step.amount) if operation == "subtract" else step.amount
        source = step.source.name
        return message(
            "verdict.log_bonus", op=operation, source=source, size=size, value=step.value
        )
