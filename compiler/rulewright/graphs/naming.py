"""What to call the thing at an address."""

from __future__ import annotations

from ..formula.english import NameOf
from ..formula.phrases import spaced
from ..model.rulebook import Rulebook


def names_in(rulebook: Rulebook) -> NameOf:
    def name_of(address: str) -> str:
        about = rulebook.about.get(address)
        return about.name if about else spaced(address.rpartition(".")[2])

    return name_of
