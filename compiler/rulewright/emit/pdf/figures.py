"""Diagrams and charts as nodes, for `figures.typ`."""

from __future__ import annotations

from ...messages import translate
from ...pages import blocks as b
from ...probability import percent
from ..site.diagram_layout import layout
from .inlines import InlineWriter
from .nodes import Node, node

_MOST_BARS_IN_A_TABLE = 24
_PATH_COLOURS = (
    "#44403a", "#1f66b8", "#b84a00", "#17783f", "#b8237a", "#6a42c2", "#806a00", "#00767f",
)  # fmt: skip


def diagram_node(text: InlineWriter, diagram: b.Diagram, floats: bool) -> Node:
    """The arrows are one drawing, which holds no words. Typst sets the boxes over it."""
    width, height, positions, routes = layout(diagram)
    strokes, labels = [], []
    for arrow, route in zip(diagram.arrows, routes, strict=True):
        colour = _path_colour(arrow.path)
        dashes = ' stroke-dasharray="5 4"' * (arrow.optional and not arrow.path)
        strokes.append(
            f'<path d="{route.curve}" fill="none" stroke="{colour}"{dashes}/>'
            f'<path d="{route.head}" fill="{colour}"/>'
        )
        labels += [{"text": arrow.label, "x": route.x, "y": route.y}] if arrow.label else []
    sorts = sorted({arrow.optional for arrow in diagram.arrows if not arrow.path})
    return node(
        "diagram",
        title=diagram.title,
        width=width,
        height=height,
        floats=floats,
        arrows=f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<g stroke-width="1.4">{"".join(strokes)}</g></svg>',
        labels=labels,
        boxes=[
            {"name": text.link(box.label, box.address, False), "role": box.role} | at._asdict()
            for box, at in zip(diagram.boxes, positions, strict=True)
        ],
        keys=[
            {"dashed": it, "text": translate("site.key_optional" if it else "site.key_needed")}
            for it in sorts
        ],
        paths=[
            {
                "colour": _path_colour(number),
                "name": translate("site.path", number=number),
                "steps": text.inlines(steps, pages=False),
            }
            for number, steps in diagram.paths
        ],
        note=translate("site.paths_note") if diagram.paths else "",
    )


def _path_colour(number: int) -> str:
    return _PATH_COLOURS[number % len(_PATH_COLOURS)]


def chart_node(chart: b.BarChart) -> Node:
    most = max(bar.chance for bar in chart.bars)
    ordered = chart.bars[0].at_least is not None
    heads = (translate("pages.result"), translate("pages.chance"), translate("pages.at_least"))
    bars = [
        {
            "label": label,
            "share": float(chance / most),
            "chances": [percent(it) for it in (chance, at_least) if it is not None],
        }
        for label, chance, at_least in chart.bars
    ]
    name = "histogram" if ordered and len(bars) > _MOST_BARS_IN_A_TABLE else "bars"
    return node(name, title=chart.title, heads=heads[: 2 + ordered], bars=bars)
