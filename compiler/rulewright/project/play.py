"""Actions, the order of turns and a character's status, for sheets in files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..diagnostics import Diagnostic
from ..runtime.dice.sources import Face
from ..runtime.play import actions, turns
from ..runtime.play import status as standing
from ..runtime.values.address import Address
from .book import BookLike, program_of
from .dice import refusing
from .mixing import mixed
from .party import seated
from .validate import Sheet


@dataclass(frozen=True)
class Acted(actions.Acted):
    diagnostics: tuple[Diagnostic, ...] = ()
    """The problems again, each on its line."""
    changed: tuple[str, ...] = ()
    """The roles of the characters whose files have a new state."""
    written: bool = False

    def to_dict(self) -> dict[str, Any]:
        data = _located(super().to_dict(), self.diagnostics)
        return data | {"changed": list(self.changed), "written": self.written}


@dataclass(frozen=True)
class Ordered(turns.Ordered):
    diagnostics: tuple[Diagnostic, ...] = ()
    """The problems again, each on its line."""

    def to_dict(self) -> dict[str, Any]:
        return _located(super().to_dict(), self.diagnostics)


def act(
    book: BookLike,
    action: str,
    inputs: Mapping[str, object] | None = None,
    *,
    sheet: Sheet,
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
    write: bool = False,
) -> Acted:
    """Take an action. With `write`, each new state goes into its sheet's file."""
    book = mixed(book, sheet, *(inputs or {}).values())
    with seated(program_of(book).book) as party, refusing(book, Address("actions", action)):
        acted, _ = actions.perform(party, party.actor(sheet), action, inputs or {}, seed, faces)
    changed = party.changed() if acted.allowed else []
    if write and changed:
        from .saving import save_states

        save_states(party, changed)
    return Acted(
        **vars(acted),
        diagnostics=party.on_their_lines(acted.problems),
        changed=tuple(actor.role for actor in changed),
        written=write and bool(changed),
    )


def turn_order(
    book: BookLike,
    sheets: Sequence[Sheet],
    inputs: Sequence[Mapping[str, object]] = (),
    *,
    seed: int | None = None,
    faces: Sequence[Face] | None = None,
) -> Ordered:
    """Roll for the order of turns. `inputs` are those of each sheet."""
    book = mixed(book, *sheets)
    with seated(program_of(book).book) as party, refusing(book, Address("turn_order")):
        ordered = turns.turn_order(party, sheets, inputs, seed, faces)
    return Ordered(**vars(ordered), diagnostics=party.on_their_lines(ordered.problems))


def status(book: BookLike, sheet: Sheet) -> dict[str, Any]:
    """A character as it stands in play, as JSON data."""
    return status_of(book, sheet)[0]


def status_of(book: BookLike, sheet: Sheet) -> tuple[dict[str, Any], tuple[Diagnostic, ...]]:
    book = mixed(book, sheet)
    with seated(program_of(book).book) as party, refusing(book, Address("pools")):
        found = standing.status(party, sheet)
    diagnostics = party.on_their_lines(actions.problems_of(party))
    return _located(found, diagnostics), diagnostics


def _located(data: dict[str, Any], diagnostics: Iterable[Diagnostic]) -> dict[str, Any]:
    for problem, found in zip(data["problems"], diagnostics, strict=True):
        file, line, column, _ = found.place
        problem |= {"file": file.path, "line": line, "column": column} if file.text else {}
    return data
