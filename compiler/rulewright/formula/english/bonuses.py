"""The steps by which bonuses change a figure, in words."""

from __future__ import annotations

from typing import Any

from ...runtime.values.bonuses import Applied, Trimmed
from ...runtime.values.rules import Section
from ..phrases import Words, figure, tell
from .rewriting import label


def step_words(
    step: Applied | Trimmed, source: Words, type: Words, ladder: Section[Any] | None = None
) -> Words:
    """A clause, in which "it" is the figure. `type` names the step's type of bonus."""
    if isinstance(step, Trimmed):
        return tell("explain.trimmed", why=step.why, type=type, most=figure(step.most))
    operation, size = step.bonus.operation, step.amount
    taken = operation == "add" and size < 0
    return tell(
        "explain.step" if step.counts else "explain.step_not_counted",
        op="subtract" if taken else operation,
        source=tell("explain.typed_source", source=source, type=type) if type else source,
        size=label(None if operation in ("add", "multiply") else ladder, -size if taken else size),
    )
