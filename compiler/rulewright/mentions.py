"""Where each name is declared and used, noted by the phase that resolves it.

Only an editor asks for this, by compiling with a `Recorder` in the place of a plain `Report`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .diagnostics import Place, Report
from .runtime.values.address import Address
from .runtime.values.types import Type

CURSOR = "zz_cursor_zz"
"""Stands for the word that is being completed. What is expected in its place becomes an offer."""


class Mention(NamedTuple):
    place: Place
    text: str
    """The name as it is written, which may be a former id or another spelling."""
    address: Address
    """Empty for the variable of a loop, and other names that nothing declares."""
    type: Type | None = None
    declares: bool = False
    short: str = ""
    """If a declaration is a lone value: the key that this stands for."""


class Echo(NamedTuple):
    """A key that is merged into an earlier one, and so means whatever that means."""

    place: Place
    text: str
    original: Place


class Offer(NamedTuple):
    text: str
    address: Address = Address()
    type: Type | None = None
    fits: bool = True
    """False if it is not of the type expected, but may lead to something that is."""
    inputs: str | None = None
    """Of what can be called."""


class Recorder(Report):
    def __init__(self) -> None:
        super().__init__()
        self.mentions: list[Mention] = []
        self.echoes: list[Echo] = []
        self.formulas: list[tuple[str, Callable[[int, int], Place]]] = []
        """The text of each, and what finds the place of a part of it."""
        self.offers: list[Iterable[Offer]] = []
        """Lazy, to be read once every formula has its type."""


def offer(
    report: Report, written: object, names: Iterable[str], home: Callable[[str], str] | str = ""
) -> None:
    """`names` were expected where `written` stands. `home` is the address that holds them."""
    if written == CURSOR and isinstance(report, Recorder):
        address = home if callable(home) else lambda name: home and Address(home, name)
        report.offers.append([Offer(str(name), Address(address(name))) for name in names])


def field_address(kind: str, id: str) -> Address:
    """Within a kind, the fields, choices and records of one id are one name."""
    return Address("kinds", kind, "fields", id)
