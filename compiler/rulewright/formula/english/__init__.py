"""A formula in plain English: as a value, as a statement, or as something that one needs."""

from __future__ import annotations

from ..phrases import text_of
from ..tree import Node
from .bonuses import step_words
from .conditions import English
from .phrasing import NameOf
from .rewriting import Sections, as_rating, in_own_words, label, ladder_of, readable, shared_ladder

__all__ = [
    "English",
    "NameOf",
    "as_rating",
    "in_own_words",
    "label",
    "ladder_of",
    "plain",
    "plain_requirement",
    "readable",
    "shared_ladder",
    "step_words",
]


def plain(node: Node, name_of: NameOf, sections: Sections | None = None) -> str:
    return text_of(English(name_of).value(readable(node, sections or {})))


def plain_requirement(node: Node, name_of: NameOf, sections: Sections | None = None) -> str:
    """To follow "X needs"."""
    return text_of(English(name_of).requirement(readable(node, sections or {})))
