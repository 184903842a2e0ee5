"""The Jinja environment, and which macro writes each sort of block."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from ...messages import pieces, spoken
from ...messages.language import Language
from ...messages.locales import is_right_to_left
from ...pages import blocks as b
from ...probability import percent
from ...runtime.values.address import file_name
from . import colours, diagram_layout
from .inline import inline_html
from .links import PageLinks

_NOTHING = Markup()
_MACROS: dict[type, tuple[str, str]] = {
    b.Heading: ("text", "heading"),
    b.Paragraph: ("text", "paragraph"),
    b.CodeBlock: ("text", "code"),
    b.Divider: ("text", "divider"),
    b.Bullets: ("text", "bullets"),
    b.Facts: ("text", "stat_block"),
    b.Callout: ("text", "callout"),
    b.Embedded: ("text", "embedded"),
    b.Cards: ("text", "cards"),
    b.Links: ("text", "link_list"),
    b.Aside: ("text", "aside"),
    b.Roller: ("text", "roller"),
    b.Grid: ("grid", "grid"),
    b.Diagram: ("diagram", "diagram"),
    b.BarChart: ("chart", "chart"),
}
"""The file under `templates/blocks/`, and the macro in it. Each takes the block and the links."""


def template(name: str) -> Template:
    return _environment(spoken()).get_template(name)


def blocks_html(blocks: b.Blocks, links: PageLinks) -> Markup:
    language = spoken()
    return Markup("".join([_macro(language, *_MACROS[type(it)])(it, links) for it in blocks]))


@lru_cache(maxsize=256)
def _macro(language: Language, file: str, name: str) -> Callable[[b.Block, PageLinks], str]:
    macro: Callable[[b.Block, PageLinks], str] = getattr(
        _environment(language).get_template(f"blocks/{file}.html").module, name
    )
    return macro


def _say(key: str, /, **arguments: object) -> Markup:
    """A message of the catalogue. An argument that is markup stays so."""
    return _NOTHING.join(pieces(key, arguments))


def _id_attribute(anchor: str, links: PageLinks) -> Markup:
    return Markup(f' id="{escape(anchor)}"') if links.claim(anchor) else _NOTHING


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
        "blocks": blocks_html,
        "file_name": file_name,
        "href": lambda address, links: links.href(address),  # quicker than a call in a template
        "id": _id_attribute,
        "inline": inline_html,
        "label_lines": diagram_layout.label_lines,
        "layout": diagram_layout.layout,
        "percent": percent,
        "say": _say,  # Jinja works out a filter of constants once, when it compiles
        "text": b.text,
    }
    direction = ' dir="rtl"' * is_right_to_left(language.tag)
    environment.globals |= {
        "zip": zip,
        "language": language.tag,
        "lang": Markup(f'lang="{language.tag}"{direction}'),
    }
    return environment
