"""`accept`: warnings that the author has read, and has given a reason to keep."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..diagnostics import Diagnostic, did_you_mean
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address

ACCEPTABLE = (
    "counts_unrated",
    "dead_link",
    "empty_claim",
    "hidden_name",
    "impossible_alternative",
    "never_sold",
    "only_by_grant",
    "redundant_prerequisite",
    "roll_ignores_bonuses",
    "roll_leaves_table",
    "shown_as_written",
    "table_gap",
    "table_outrun",
    "time_never_passes",
    "undecided",
    "unrollable_row",
    "unused_formula",
    "unused_in_play",
    "unused_table",
)


def _keepers(address: Address) -> Iterator[Address]:
    """The thing itself, what it is part of, and an entry's kind."""
    parts = address.parts
    yield from (Address(*parts[:length]) for length in range(len(parts), 1, -1))
    if address.group == "turn_order":
        yield Address(address.group)
    if address.group == "entries":
        yield Address("kinds", parts[1])


def without_accepted(rulebook: Rulebook, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """An `accept` that silences nothing is a warning itself."""
    unused = {(at, code): None for at, about in rulebook.about.items() for code in about.accept}
    accepted = {(at, code) for at, code in unused if code in ACCEPTABLE}
    kept = []
    for found in diagnostics:
        keepers = accepted.intersection((at, found.code) for at in _keepers(Address(found.about)))
        for keeper in keepers:
            unused.pop(keeper, None)
        if not keepers:
            kept.append(found)
    # An error may hide a warning, and an overlay may have removed the cause of its base's.
    complete = not rulebook.rules.bases and all(found.severity != "error" for found in kept)
    for address, code in unused:
        about = rulebook.about[address]
        if code not in ACCEPTABLE:
            message = f"`{code}` is not a warning that can be accepted"
            help = did_you_mean(code, ACCEPTABLE) or f"those are `{'`, `'.join(ACCEPTABLE)}`"
        elif complete:
            message, help = f"{about.name} accepts `{code}`, but has no such warning", "remove it"
        else:
            continue
        kept.append(Diagnostic("unused_accept", message, about.place, "warning", help=help))
    return kept
