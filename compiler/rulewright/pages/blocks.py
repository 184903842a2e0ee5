"""The types of block that a page is made of. All text is plain: a back end escapes every string."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from ..formula.phrases import Phrase
from ..messages import list_pieces, pieces
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number

Style = Literal[
    "strong", "em", "s", "code", "note", "detail", "badge", "url", "image", "break",
    "file", "footnote", "changed",
]  # fmt: skip


class Styled(NamedTuple):
    """A `footnote` stands where its mark goes and holds the note, which a back end numbers.

    A `file` is a link to a handout, and `changed` is a figure that an overlay's base has otherwise.
    """

    style: Style
    content: Inlines = ()
    target: str = ""
    """The web address of a `url`; the asset of an `image` or a `file`; what `changed` was."""


Inlines = tuple["Phrase | Styled", ...]
BREAK = (Styled("break"),)


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    content: Inlines
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Paragraph:
    content: Inlines
    quiet: bool = False


@dataclass(frozen=True, slots=True)
class CodeBlock:
    text: str


@dataclass(frozen=True, slots=True)
class Divider:
    pass


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Blocks, ...]
    start: int | None = None
    """The first number of a numbered list."""


class FactLine(NamedTuple):
    content: Inlines
    anchor: str = ""


class FactRow(NamedTuple):
    label: Inlines
    lines: tuple[FactLine, ...]


@dataclass(frozen=True, slots=True)
class Facts:
    """A stat block."""

    facts: tuple[FactRow, ...]
    figures: tuple[FactRow, ...] = ()
    """Short values, to be set side by side above the rest."""


class GridCell(NamedTuple):
    content: Inlines
    number: Number | None = None
    tags: tuple[str, ...] = ()
    """The values by which a filter finds it."""


class GridColumn(NamedTuple):
    name: Inlines
    numeric: bool = False
    id: str = ""
    """Its name in the address of a sorted or filtered table."""


class GridRow(NamedTuple):
    cells: tuple[GridCell, ...]
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Grid:
    title: str
    columns: tuple[GridColumn, ...]
    rows: tuple[GridRow, ...]
    filters: bool = False
    wordy: bool = False
    """Its cells are sentences, which a narrow page sets one under another."""


@dataclass(frozen=True, slots=True)
class Callout:
    tone: Literal["ruling", "example", "change", "quote", "note"]
    """A `note` is an author's side note."""
    title: Inlines
    blocks: Blocks


@dataclass(frozen=True, slots=True)
class Embedded:
    """An entry that is set in full into another page, under a heading of this level."""

    address: Address
    title: Inlines
    label: str
    level: int
    blocks: Blocks


class Card(NamedTuple):
    name: str
    address: str
    note: str = ""
    anchor: str = ""
    badge: Inlines = ()


@dataclass(frozen=True, slots=True)
class Cards:
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Links:
    """Many short links, to be set in columns."""

    links: tuple[Inlines, ...]


Role = Literal["entry", "focus", "outside", "junction"]


class Box(NamedTuple):
    label: str
    address: str = ""
    role: Role = "entry"


class Arrow(NamedTuple):
    """From a prerequisite to what needs it, by their places among the boxes."""

    source: int
    target: int
    optional: bool = False
    label: str = ""
    path: int = 0
    """The number of the path that it lies on."""


@dataclass(frozen=True, slots=True)
class Diagram:
    title: str
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    paths: tuple[tuple[int, Inlines], ...] = ()


class Bar(NamedTuple):
    label: str
    chance: Fraction
    at_least: Fraction | None = None


@dataclass(frozen=True, slots=True)
class BarChart:
    title: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True, slots=True)
class Roller:
    """The place for live dice."""

    group: Literal["roll", "table"]
    id: str


@dataclass(frozen=True, slots=True)
class Aside:
    """What a printed book leaves out: help in finding one's way, or an example's every step."""

    blocks: Blocks


Block = (
    Heading | Paragraph | CodeBlock | Divider | Bullets | Facts | Grid | Callout
    | Cards | Links | Diagram | BarChart | Roller | Aside | Embedded
)  # fmt: skip
Blocks = tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Page:
    address: Address
    title: str
    blocks: Blocks
    label: str = ""
    """What sort of thing it shows."""
    trail: tuple[Phrase, ...] = ()
    """The pages above it, without the front page."""
    before: Phrase | None = None
    after: Phrase | None = None


@lru_cache(maxsize=1024)
def _plain(text: str) -> Inlines:
    """Labels come back on every page, and a large book keeps all its pages."""
    return (Phrase(text),)


def inline(*parts: str | Inlines) -> Inlines:
    content: Inlines = ()
    for part in parts:
        if part:
            content += _plain(part) if isinstance(part, str) else part
    return content


def tell(key: str, /, **arguments: object) -> Inlines:
    """A message of the catalogue, with the links and styles that its arguments hold."""
    return inline(*pieces(key, arguments))


def series(items: Iterable[Inlines], joint: str) -> Inlines:
    return inline(*list_pieces(joint, items))


def joined(items: Iterable[Inlines], between: str | Inlines) -> Inlines:
    return inline(*[part for item in items for part in (between, item)][1:])


def styled(style: Style, *parts: str | Inlines) -> Inlines:
    content = inline(*parts)
    return (Styled(style, content),) if content else ()


def remarked(content: Inlines, remark: str | Inlines) -> Inlines:
    """With a muted remark in brackets, if there is one."""
    return inline(content, remark and styled("note", " ", tell("pages.remark", remark=remark)))


def with_code(text: str) -> Inlines:
    """A message, in which backticks set off what a sheet would say."""
    return inline(*(styled("code", p) if n % 2 else p for n, p in enumerate(text.split("`"))))


@lru_cache(maxsize=4096)
def fact(label: str | Inlines, *parts: str | Inlines, anchor: str = "") -> FactRow:
    """Most come back on many pages, which then share them."""
    return FactRow(inline(label), (FactLine(inline(*parts), anchor),))


def heading(text: str | Inlines, anchor: str = "", level: int = 2) -> Heading:
    return Heading(level, inline(text), anchor)


def paragraph(*parts: str | Inlines, quiet: bool = False) -> Paragraph:
    return Paragraph(inline(*parts), quiet)


def cell(*parts: str | Inlines) -> GridCell:
    return GridCell(inline(*parts))


def columns(*names: str) -> tuple[GridColumn, ...]:
    return tuple(GridColumn(inline(name)) for name in names)


def stat_block(facts: Iterable[FactRow]) -> Blocks:
    stated = tuple(fact for fact in facts if fact.lines)
    return (Facts(stated),) if stated else ()


def titled(title: str, blocks: Blocks, level: int = 2, anchor: str = "") -> Blocks:
    return (heading(title, anchor, level), *blocks) if blocks else ()


def text(content: Inlines) -> str:
    """Without its footnotes."""
    plain = ""
    for part in content:
        if isinstance(part, Phrase):
            plain += part.text
        elif part.style != "footnote":
            plain += " " * (part.style in ("break", "detail")) + text(part.content)
    return plain


def prose_lines(blocks: Blocks) -> Iterator[Inlines]:
    """All that an author's text says: each paragraph, heading, piece of code and table row."""
    for block in walk(blocks):
        match block:
            case Paragraph(content):
                yield content
            case Heading(content=content):
                yield styled("strong", content)
            case Callout(title=title) if title:
                yield styled("strong", title)
            case CodeBlock(code):
                yield styled("code", " ".join(code.split()))
            case Grid(_, head, rows):
                names = [column.name for column in head]
                for cells in (names, *([cell.content for cell in row.cells] for row in rows)):
                    yield tell("pages.row_in_a_line", cells=cells)


def spans(content: Inlines, *styles: Style) -> Iterator[Styled]:
    """Its parts in these styles, at any depth."""
    for part in content:
        if isinstance(part, Styled):
            yield from [part] if part.style in styles else ()
            yield from spans(part.content, *styles)


def walk(blocks: Blocks) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, (Callout, Aside, Embedded)):
            yield from walk(block.blocks)
        elif isinstance(block, Bullets):
            for item in block.items:
                yield from walk(item)
