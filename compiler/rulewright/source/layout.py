"""The top-level keys of a rulebook, and the depth at which each holds things with ids."""

from __future__ import annotations

from collections.abc import Sequence

ORDERED = ("sections", "stages", "chapters", "sheet")
"""Collections whose order is a rule, so that each stands in one file."""

COLLECTIONS = (
    *ORDERED,
    *("kinds", "entries", "bonus_types", "budgets", "checks", "derived", "options"),
    *("formulas", "tables", "rolls", "rulings", "claims"),
    *("pools", "times", "links", "actions"),
)
"""The top-level keys that hold things with ids."""


def depth_of(top: object) -> int:
    """How many keys lead to one thing under this top-level key."""
    if top in ("entries", "paths"):
        return 3
    return 2 if top in COLLECTIONS or top == "examples" else 1


def is_thing(path: Sequence[object]) -> bool:
    """Whether the path is the address of something with an id."""
    return bool(path) and path[0] in COLLECTIONS and len(path) == depth_of(path[0])
