"""A formula in plain English: as a value, as a statement, or as something that one needs."""

from __future__ import annotations

from ..phrases import text_of
from ..tree import Node
from .conditions import English
from .unfolding import unfold
from .values import NameOf

__all__ = [
    "English",
    "NameOf",
    "plain",
    "plain_requirement",
    "unfold",
]


def plain(node: Node, name_of: NameOf) -> str:
    return text_of(English(name_of).value(node))


def plain_requirement(node: Node, name_of: NameOf) -> str:
    """To follow "X needs"."""
    return text_of(English(name_of).requirement(node))
