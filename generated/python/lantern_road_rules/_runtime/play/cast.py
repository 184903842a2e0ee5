"""The characters of one call, each replayed once however many sheets link to it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ...messages import message
from ..replay.journal import Journal
from ..replay.sheets import replay
from ..replay.state import State, read_state
from ..values.book import LinkedBook
from ..values.calls import InputError
from ..values.character import Character
from ..values.names import Index, fold
from ..values.raw import is_empty, quoted
from ..values.rules import Function, Rule
from ..values.types import Field
from ..values.verdict import Problem

MOST_CHARACTERS = 200

Sheets = Callable[[str], object]
"""Gives the sheet that has a name, or None."""


@dataclass(eq=False)
class Actor:
    role: str
    """How it was first reached: `actor`, an input, `targets.0` or `actor.crew`."""
    source: str
    """The name of its sheet, if it was given by one."""
    folder: str
    """Its links are relative to this."""
    state: State
    history: tuple[Problem, ...]
    """The errors of its history. With any, its figures are a best effort."""
    linked: dict[str, list[Actor]] = field(default_factory=dict)

    @property
    def character(self) -> Character:
        return self.state.character

    @property
    def name(self) -> str:
        return self.character.name_ or self.role

    def written(self, around: tuple[Actor, ...] = ()) -> dict[str, Any]:
        """Its state, with that of each linked sheet that stands inside it."""
        state, key = self.state.written(), self.character.book.state_key

        def renewed(raw: object, actor: Actor) -> object:
            if not isinstance(raw, Mapping) or actor is self or actor in around:
                return raw
            sheet = {name: it for name, it in raw.items() if str(name).lower() != key}
            inner = actor.written((*around, self))
            return sheet | ({key: inner} if inner else {})

        for id, actors in self.linked.items():
            if isinstance(raw := state.get(id), list | tuple):
                state[id] = [renewed(*pair) for pair in zip(raw, actors, strict=True)]
            elif actors:
                state[id] = renewed(raw, actors[0])
        return state


class Cast:
    def __init__(self, book: LinkedBook, sheets: Sheets | None = None) -> None:
        self.book, self._sheets = book, sheets
        self._known: dict[object, tuple[object, Actor]] = {}
        self.on_entry: Callable[[Actor], None] | None = None

    @property
    def actors(self) -> list[Actor]:
        return [actor for _, actor in self._known.values()]

    def actor_of(self, character: Character) -> Actor | None:
        """None for a blank."""
        return next((it for it in self.actors if it.character is character), None)

    def actor(self, sheet: object, role: str = "actor", folder: str = "") -> Actor:
        """`sheet` is a mapping, or a name for `sheets` to look up."""
        source = ""
        if isinstance(sheet, str):
            source = posixpath.normpath(posixpath.join(folder, sheet.strip()))
            folder = posixpath.dirname(source)
        key = source or id(sheet)
        if key in self._known:
            return self._known[key][1]
        found = (self._sheets(source) if self._sheets else None) if source else sheet
        if not isinstance(found, Mapping):
            fault = message("verdict.no_sheet", found=quoted(sheet))
            raise InputError(str(message("verdict.fault_of_input", input=role, fault=fault)))
        if len(self._known) == MOST_CHARACTERS:
            raise InputError(str(message("verdict.too_many_characters", most=MOST_CHARACTERS)))
        journal = self.replay(found)
        errors = tuple(problem for problem in journal.problems if problem.severity == "error")
        state = read_state(journal.progress, *(journal.state or ()))
        actor = Actor(role, source, folder, state, errors)
        self._known[key] = found, actor
        actor.character.links_ = partial(self._linked, actor)
        if self.on_entry:
            self.on_entry(actor)
        return actor

    def replay(self, sheet: Mapping[str, object]) -> Journal:
        return replay(self.book, sheet)

    def character(self, sheet: object) -> Character | None:
        if not isinstance(sheet, Mapping | None) and not self._has(sheet):
            raise InputError(str(message("verdict.not_a_sheet")))
        return None if sheet is None else self.actor(sheet).character

    def _has(self, name: object) -> bool:
        if not (isinstance(name, str) and self._sheets):
            return False
        return self._sheets(posixpath.normpath(name.strip())) is not None

    def inputs_of(
        self, functions: Index[Function[Rule]], name: str, inputs: Mapping[str, object] | None
    ) -> Mapping[str, object]:
        """For a formula or a roll. A wrong name is for the call itself to report."""
        former = functions.by_former_id.get(fold(str(name)))
        found = [former] if former else functions.by_spelling.get(fold(str(name)), [])
        return self.opened(found[0].inputs, inputs or {}) if found else inputs or {}

    def _several(self, raw: object, role: str, folder: str) -> list[Actor]:
        if not isinstance(raw, list | tuple):
            return [] if raw is None or raw == "" else [self.actor(raw, role, folder)]
        return [self.actor(sheet, f"{role}.{at}", folder) for at, sheet in enumerate(raw)]

    def _linked(self, actor: Actor, id: str) -> tuple[Character, ...]:
        if id not in actor.linked:
            raw, _ = actor.state.links.get(id, (None, ()))
            actor.linked[id] = self._several(raw, f"{actor.role}.{id}", actor.folder)
        return tuple(it.character for it in actor.linked[id])

    def opened(
        self, fields: Sequence[Field], inputs: Mapping[str, object], prefix: str = ""
    ) -> dict[str, object]:
        """The same inputs, with a character in place of each sheet."""
        index, opened = Index(fields), dict(inputs)
        for key, raw in inputs.items():
            former = index.by_former_id.get(fold(str(key)))
            for named in [former] if former else index.by_spelling.get(fold(str(key)), [])[:1]:
                type = named.type
                if (type.item or type).base == "character" and (raw == {} or not is_empty(raw)):
                    found = [it.character for it in self._several(raw, prefix + named.id, "")]
                    opened[key] = found if type.item or len(found) != 1 else found[0]
        return opened
