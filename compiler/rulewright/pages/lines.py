"""One line on what an entry does, for a character's printed sheet."""

from __future__ import annotations

from ..formula.phrases import capital, text_of
from ..formula.tree import Formula
from ..messages import joined
from ..runtime.values.address import Address
from ..runtime.values.rules import Entry
from .context import PageContext
from .terms import RuleTerms

_LONGEST = 160


def line_on(context: PageContext, entry: Entry[Formula], terms: RuleTerms) -> str:
    """The opening of its text; or without one, its bonuses if they are soon said."""
    address = Address("entries", entry.kind, entry.id)
    if context.book.about[address].text:
        return context.summary(address)
    effects = (text_of(capital(words)) for it in entry.bonuses if (words := terms.effect(it)))
    line = joined("semicolons", effects)
    return line if len(line) <= _LONGEST else ""
