"""A formula in plain English: as a value, as a statement, or as something that one needs."""

from __future__ import annotations

from ..phrases import Phrase, Words, text_of
from ..tree import Node
from .conditions import English
from .unfolding import unfold
from .values import NameOf

__all__ = [
    "English",
    "Phrase",
    "as_requirement",
    "describe",
    "plain",
    "plain_requirement",
    "unfold",
]


def describe(node: Node, name_of: NameOf, this: str = "") -> Words:
    return English(name_of, this).value(node)


def plain(node: Node, name_of: NameOf, this: str = "") -> str:
    return text_of(describe(node, name_of, this))


def as_requirement(node: Node, name_of: NameOf, this: str = "") -> Words:
    """To follow "X needs" or "Requires:"."""
    return English(name_of, this).requirement(node)


def plain_requirement(node: Node, name_of: NameOf, this: str = "") -> str:
    return text_of(as_requirement(node, name_of, this))
