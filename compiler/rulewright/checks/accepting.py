"""`accept`: warnings that the author has read, and has given a reason to keep."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..diagnostics import Diagnostic, did_you_mean
from ..model.rulebook import Rulebook

ACCEPTABLE = (
    "counts_unrated",
    "empty_claim",
    "impossible_alternative",
    "never_sold",
    "only_by_grant",
    "redundant_prerequisite",
    "undecided",
    "unused_formula",
    "unused_table",
)


def _keepers(address: str) -> Iterator[str]:
    """The thing itself, what it is part of, and an entry's kind."""
    parts = address.split(".")
    yield from (".".join(parts[:length]) for length in range(len(parts), 1, -1))
    if parts[0] == "entries":
        yield f"kinds.{parts[1]}"


def without_accepted(rulebook: Rulebook, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """An `accept` that silences nothing is a warning itself."""
    unused = {(at, code): None for at, about in rulebook.about.items() for code in about.accept}
    accepted = set(unused)
    kept = []
    for found in diagnostics:
        keepers = accepted.intersection((at, found.code) for at in _keepers(found.about))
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
