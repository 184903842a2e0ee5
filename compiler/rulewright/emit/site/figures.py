"""Graphs as linked SVG, and odds as bars."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from ...pages import blocks as b
from ...probability import percent
from .drawing import Route, Spot, label_lines, layout
from .tables import scrolling

if TYPE_CHECKING:
    from .pen import Pen

_HUES = 8
_MOST_BARS_ACROSS = 16
_LABELS_ON_AN_AXIS = 6


def graph(pen: Pen, it: b.Graph) -> str:
    width, height, spots, routes = layout(it)
    svg = (
        f'<svg viewBox="0 0 {width} {height}" style="--width: {width}px">\n',
        *map(_arrow, it.arrows, routes),
        *(_box(pen, box, spot) for box, spot in zip(it.boxes, spots, strict=True)),
        "</svg>\n",
    )
    picture, key = scrolling(it.title, "".join(svg)), _key(pen, it)
    return f'<figure class="graph">\n{picture}{key}</figure>\n'


def _arrow(arrow: b.Arrow, route: Route) -> str:
    path = f' hue-{arrow.path % _HUES}" data-path="{arrow.path}' if arrow.path else ""
    label = arrow.label and f'<text x="{route.x}" y="{route.y + 4}">{escape(arrow.label)}</text>'
    return (
        f'<g class="arrow{" optional" * arrow.optional}{path}" '
        f'data-ends="{arrow.source} {arrow.target}">'
        f'<path d="{route.curve}"/><path class="head" d="{route.head}"/>{label}</g>\n'
    )


def _box(pen: Pen, box: b.Box, spot: Spot) -> str:
    x, y, width, height = spot
    linked = box.address and box.role != "focus"
    tag, link = ("a", f' href="{pen.href(box.address)}"') if linked else ("g", "")
    return (
        f'<{tag}{link} class="box {box.role}" transform="translate({x} {y})">'
        f'<rect x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}"/>'
        f"{_label(box.label)}</{tag}>\n"
    )


@lru_cache(maxsize=1024)
def _label(label: str) -> str:
    lines = (f'<text y="{y}">{escape(line, False)}</text>' for y, line in label_lines(label))
    return f"<title>{escape(label, False)}</title>{''.join(lines)}"


def _key(pen: Pen, it: b.Graph) -> str:
    sorts = {arrow.optional for arrow in it.arrows if not arrow.path}
    key = '<span class="key">is needed for</span>\n' * (False in sorts)
    key += '<span class="key optional">is one of the ways to</span>\n' * (True in sorts)
    if it.paths:
        paths = "".join(
            f'<li class="hue-{number % _HUES}" data-path="{number}">'
            f"<b>Path {number}</b> <span>{pen.words(steps)}</span></li>\n"
            for number, steps in it.paths
        )
        key += "<p>Any one path will do, with every step on it in order.</p>\n"
        key += f'<ul class="paths">\n{paths}</ul>\n'
    return f"<figcaption>\n{key}</figcaption>\n"


def chart(it: b.Chart) -> str:
    most = max(bar.chance for bar in it.bars)
    ordered = it.bars[0].at_least is not None

    def size(chance: Fraction) -> str:
        return f"{float(chance / most):.1%}"

    def row(bar: b.Bar) -> str:
        first, last = (
            "" if chance is None else f'<td class="number">{percent(chance)}</td>'
            for chance in (bar.chance, bar.at_least)
        )
        meter = f'<td class="meter"><span style="width: {size(bar.chance)}"></span></td>'
        return f'<tr><th scope="row">{escape(bar.label)}</th>{first}{meter}{last}</tr>\n'

    def column(place: int, bar: b.Bar) -> str:
        apart, label = len(it.bars) // _LABELS_ON_AN_AXIS, escape(bar.label)
        mark = f"<span>{label}</span>" * (place % apart == apart // 2)
        title = f"{label}: {percent(bar.chance)}"
        return f'<div style="height: {size(bar.chance)}" title="{title}">{mark}</div>\n'

    head = '<th>Result</th><th colspan="2">Chance</th>'
    head += '<th class="number">At least</th>' * ordered
    body = "".join(map(row, it.bars))
    shown = f"<table>\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}</tbody>\n</table>\n"
    if ordered and len(it.bars) > _MOST_BARS_ACROSS:
        columns = "".join(column(place, bar) for place, bar in enumerate(it.bars))
        shown = (
            f'<div class="histogram" aria-hidden="true">\n{columns}</div>\n'
            f"<details><summary>Every result</summary>\n{shown}</details>\n"
        )
    return (
        f'<figure class="chart">\n<figcaption>{escape(it.title)}</figcaption>\n{shown}</figure>\n'
    )
