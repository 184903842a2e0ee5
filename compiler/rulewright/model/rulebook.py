"""One immutable rulebook: names resolved, formulas typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..diagnostics import Place
from ..formula.facts import nodes_by_op
from ..formula.tree import Formula, Node
from ..messages.language import Language
from ..runtime.values.address import Address
from ..runtime.values.rules import Rules
from ..runtime.values.types import Value
from ..source.book import Attribution, OverlayChange, Source
from ..source.po import Unit
from ..source.tree import Scalar


class Link(NamedTuple):
    address: Address
    label: str
    """Empty for the target's own name."""


class Embed(NamedTuple):
    """A table, an entry, or the entries of a kind."""

    address: Address
    in_full: bool = False
    """Whether entries are shown as on their pages, and not as rows of a list."""
    where: Formula | None = None
    """Which entries of a kind are shown. It takes `this`."""


class Text(NamedTuple):
    """Markdown, cut at its links and live values.

    A live value is a formula that takes `this` in an entry's text, and nothing elsewhere.
    """

    parts: tuple[str | Link | Embed | Formula, ...]
    written: Scalar
    """Without its comments."""
    original: str = ""
    """The Markdown that it is a translation of, if it is one."""

    @property
    def place(self) -> Place:
        return self.written.place


@dataclass(frozen=True)
class About:
    """What readers and authors are told of a thing, beside its rules."""

    name: str
    place: Place
    plural: str = ""
    text: Text | None = None
    rulings: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    source: str = ""
    licence: str = ""
    accept: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, tuple[Text, ...]] = field(default_factory=dict)
    """Of an entry: each field of text that may hold markup. A list has a text for each item."""
    secret: bool = False


@dataclass(frozen=True)
class Ruling:
    id: str
    problem: Text
    reading: Text


@dataclass(frozen=True)
class Example:
    """Of a formula (perhaps on a sheet), of a sheet, of a roll, of an action, or of turn order."""

    place: Place
    text: Text | None = None
    about: str = ""
    formula: Formula | None = None
    sheet: str = ""
    valid: bool | None = None
    problems: tuple[str, ...] | None = None
    roll: str = ""
    inputs: Mapping[str, Value] = field(default_factory=dict)
    faces: tuple[int | str, ...] | None = None
    odds: Mapping[tuple[str, Value], Value] | None = None
    """By the name of a result, which is empty if the roll has only one, and its value."""
    gives: Value = None
    state: Value = None
    """In the place of the sheet's own."""
    action: str = ""
    then: tuple[tuple[Formula, Value], ...] = ()
    """What each formula gives after the action. They take its inputs."""
    fighters: tuple[Value, ...] = ()
    """For turn order, which `gives` the turn of each: a sheet, or `{sheet, state, inputs}`."""
    """Of a roll with several results, a mapping of some of them."""


@dataclass(frozen=True)
class Claim:
    id: str
    ranges: tuple[tuple[str, Formula], ...]
    """Each name, and the list of its values, which takes the names before it."""
    where: Formula | None
    holds: Formula
    fails: str
    """The ruling that owns up to its being false."""


class MenuGroup(NamedTuple):
    id: str
    name: str
    """Empty where one of the usual groups keeps its name."""
    pages: tuple[Address, ...]


@dataclass(frozen=True)
class Site:
    colour: str = ""
    logo: str = ""
    stylesheet: str = ""
    menu: tuple[MenuGroup, ...] = ()
    """As the author wrote it. `Reference.menu` has every page in its place."""
    bases: Mapping[str, str] = field(default_factory=dict)
    """Where the sites of its bases are, by id."""
    republish: bool = True
    """Whether its outputs have the pages and the text of those bases too."""


@dataclass(frozen=True)
class Rulebook:
    rules: Rules[Formula]
    about: Mapping[str, About]
    """By address, in the book's order. The book itself is at "", and a chapter's Markdown is the
    text of `chapters.<id>`. Fields, choices, inputs, columns, ranks, checks, adjustments, claims,
    rulings and bonus types are here too."""
    paths: Mapping[str, tuple[tuple[str, ...], ...]]
    """By kind, as written. Each entry's `requires` has them already."""
    rulings: tuple[Ruling, ...]
    examples: tuple[Example, ...]
    claims: tuple[Claim, ...]
    chapters: tuple[str, ...]
    credits: tuple[str, ...]
    site: Site
    sheets: Mapping[str, Mapping[str, object]]
    """The located trees of the sheets that examples name."""
    assets: Mapping[str, bytes]
    changes: tuple[OverlayChange, ...]
    attributions: tuple[Attribution, ...]
    formulas: tuple[Formula, ...]
    """Every formula in the book."""
    units: tuple[Unit, ...]
    """What there is to translate, if the source has a translation to apply."""
    wordings: Mapping[str, Node]
    """Each `reads`, by the address of its rule."""
    source: Source
    published: Mapping[Place, str]
    """Each text that has comments, without them."""
    gm: bool = False
    """It holds secrets, and is not for publishing."""

    def book_of(self, address: Address) -> str:
        """The id of the book that a thing is from: this one, or one of its bases."""
        return self.source.origins.get(address, self.id)

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def language(self) -> Language:
        return self.rules.language

    @property
    def folder(self) -> str:
        """Where a translation's pages are, from the original's. Empty for the original."""
        tag = self.language.tag
        return f"{tag}/" if tag in self.source.languages[1:] else ""

    @cached_property
    def nodes(self) -> Mapping[str, list[Node]]:
        """The parts of all formulas, by op."""
        return nodes_by_op(self.formulas)

    @property
    def has_former_ids(self) -> bool:
        return any(about.formerly for about in self.about.values())

    def texts(self) -> Iterator[tuple[Address, Text]]:
        """All that readers are told, with the address of what it is about."""
        yield from (
            (Address(address), about.text) for address, about in self.about.items() if about.text
        )
        yield from (
            (Address("examples"), example.text) for example in self.examples if example.text
        )
        for address, about in self.about.items():
            for texts in about.fields.values():
                yield from ((Address(address), it) for it in texts)
        for ruling in self.rulings:
            yield from (
                (Address("rulings", ruling.id), text) for text in (ruling.problem, ruling.reading)
            )
