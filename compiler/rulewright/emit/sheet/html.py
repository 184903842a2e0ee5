"""The printed sheet as one HTML file. The builder sets the same rows with the same stylesheet."""

from __future__ import annotations

from importlib import resources

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from ...messages import spoken, translate
from ..site.colours import shade
from . import MOST_BOXES, Laid, Paper


def read(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def sheet_html(laid: Laid, colour: str, paper: Paper) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.from_string(read("printed.html"))
    style = Markup(read("printed.css"))
    known = {
        "say": translate,
        "language": spoken().tag,
        "most_boxes": MOST_BOXES,
        "accent": shade(colour),
    }
    return page.render(sheet=laid, style=style, paper=paper, **known) + "\n"
