"""The Jinja environment, and what writes each sort of block."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from ...messages import pieces, spoken
from ...messages.language import Language
from ...messages.locales import is_right_to_left
from ...pages import blocks as b
from ...probability import percent
from ...runtime.values.address import file_name
from . import colours, frequent
from .inline import id_attribute, inline_html
from .links import PageLinks

_NOTHING = Markup()
_MACROS: dict[type, tuple[str, str]] = {
    b.CodeBlock: ("text", "code"),
    b.Divider: ("text", "divider"),
    b.Bullets: ("text", "bullets"),
    b.Callout: ("text", "callout"),
    b.Embedded: ("text", "embedded"),
    b.Cards: ("text", "cards"),
    b.Links: ("text", "link_list"),
    b.Roller: ("text", "roller"),
    b.Grid: ("grid", "grid"),
    b.BarChart: ("chart", "chart"),
}
"""The file under `templates/blocks/`, and the macro in it. Each takes the block and the links."""


def template(name: str) -> Template:
    return _template(spoken(), name)


@lru_cache(maxsize=256)
def _template(language: Language, name: str) -> Template:
    found = _environment(language).get_template(name)
    found.globals = dict(found.globals)  # each rendering copies them, and a `ChainMap` is slow
    return found


def _blocks_html(blocks: b.Blocks, links: PageLinks) -> str:
    return "".join([_WRITERS.get(type(it), _by_macro)(it, links) for it in blocks])


def _aside(it: b.Aside, links: PageLinks) -> str:
    """The whole book, which is for print, leaves it out."""
    if links.whole_book:
        return ""
    return f'<div class="aside">\n{_blocks_html(it.blocks, links)}</div>\n'


_WRITERS: dict[type, Callable[[Any, PageLinks], str]] = {
    b.Heading: frequent.heading,
    b.Paragraph: frequent.paragraph,
    b.Facts: frequent.stat_block,
    b.Diagram: frequent.diagram,
    b.Aside: _aside,
}


def _by_macro(block: b.Block, links: PageLinks) -> str:
    file, name = _MACROS[type(block)]
    html: str = getattr(template(f"blocks/{file}.html").module, name)(block, links)
    return html


def _as_markup(write: Callable[..., str]) -> Callable[..., Markup]:
    return lambda *arguments: Markup(write(*arguments))


def _say(key: str, /, **arguments: object) -> Markup:
    """A message of the catalogue. An argument that is markup stays so."""
    return _NOTHING.join(pieces(key, arguments))


@lru_cache(maxsize=16)
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {
        "accent": colours.accent,
        "blocks": _as_markup(_blocks_html),
        "body": _blocks_html,  # a whole page's, of which `Markup` would make two more copies
        "file_name": file_name,
        "href": lambda address, links: links.href(address),  # quicker than a call in a template
        "grid_rows": frequent.grid_rows,
        "id": _as_markup(id_attribute),
        "inline": _as_markup(inline_html),
        "percent": percent,
        "say": _say,  # Jinja works out a filter of constants once, when it compiles
        "text": b.text,
    }
    direction = ' dir="rtl"' * is_right_to_left(language.tag)
    environment.globals |= {
        "language": language.tag,
        "lang": Markup(f'lang="{language.tag}"{direction}'),
    }
    return environment
