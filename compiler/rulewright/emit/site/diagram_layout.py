"""Lays out a diagram's boxes and arrows with Graphviz, which is never given an author's words."""

from __future__ import annotations

import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...pages.blocks import Diagram

_POINTS = 72
_BOX, _JUNCTION = (116, 40), (56, 22)
_MARGIN = 6
_LETTERS, _LINES, _LEADING = 16, 2, 14
_COMFORTABLE_WIDTH = 450
_SLACK = 1.4
"""How much wider than its fullest row a diagram tends to be."""


class BoxPosition(NamedTuple):
    """The middle of a box, and its size."""

    x: int
    y: int
    width: int
    height: int


class Route(NamedTuple):
    curve: str
    head: str
    x: int
    y: int
    """Where its label goes."""


class DiagramLayout(NamedTuple):
    width: int
    height: int
    positions: tuple[BoxPosition, ...]
    routes: tuple[Route, ...]


def layout(graph: Diagram) -> DiagramLayout:
    junctions = tuple([box.role == "junction" for box in graph.boxes])
    labelled = any(arrow.label for arrow in graph.arrows)
    return _layout(junctions, tuple([arrow[:2] for arrow in graph.arrows]), labelled)


def _direction(arrows: Sequence[tuple[int, int]], step: float) -> str:
    """Left to right, unless that would be wide and top to bottom would be less so."""
    before: dict[int, list[int]] = defaultdict(list)
    for source, target in arrows:
        before[target].append(source)
    rows: dict[int, int] = {}

    def row(box: int) -> int:
        if box not in rows:
            rows[box] = 0  # ends a loop
            rows[box] = max((row(source) + 1 for source in before.get(box, ())), default=0)
        return rows[box]

    widths = Counter(map(row, before))
    across = (max(widths, default=0) + 1) * (_BOX[0] + step) - step
    down = max([*widths.values(), *map(len, before.values())], default=1) * _BOX[0] * _SLACK
    return "LR" if across <= max(_COMFORTABLE_WIDTH, down) else "TB"


def label_lines(label: str) -> list[tuple[int, str]]:
    """Each line that fits the box, after its distance below the middle."""
    wide = not label.isascii() and any(unicodedata.east_asian_width(x) in "WF" for x in label)
    width = _LETTERS // 2 if wide else _LETTERS
    lines = [label] if len(label) <= width else textwrap.wrap(label, width)
    if len(lines) > _LINES:
        lines = [*lines[: _LINES - 1], " ".join(lines[_LINES - 1 :])[: width - 1] + "…"]
    top = 4 - (len(lines) - 1) * _LEADING // 2
    return [(top + number * _LEADING, line) for number, line in enumerate(lines)]


# Most neighbourhoods in a book have one of a few shapes.
@lru_cache(maxsize=4096)
def _layout(
    junctions: tuple[bool, ...], arrows: tuple[tuple[int, int], ...], labelled: bool
) -> DiagramLayout:
    import pygraphviz

    sizes = [_JUNCTION if junction else _BOX for junction in junctions]
    nodes = (f"{n} [{_sized(*_JUNCTION)}]" if it else str(n) for n, it in enumerate(junctions))
    step = 0.6 if labelled else 0.45
    dot = (
        f"digraph {{ rankdir={_direction(arrows, step * _POINTS)} nodesep=0.16 ranksep={step} "
        f'node [shape=box fixedsize=true label="" {_sized(*_BOX)}] edge [arrowsize=0.7] '
        f"{' '.join(nodes)} {' '.join(f'{a} -> {z}' for a, z in arrows)} }}"
    )
    plain = pygraphviz.AGraph(string=dot).draw(format="plain", prog="dot").decode()
    head, *records = (line.split() for line in plain.replace("\\\n", "").splitlines())
    width, height = (round(float(inches) * _POINTS) + 2 * _MARGIN for inches in head[2:4])

    def point(x: str, y: str) -> complex:
        return complex(float(x) * _POINTS + _MARGIN, height - _MARGIN - float(y) * _POINTS)

    middles = {int(r[1]): point(r[2], r[3]) for r in records if r[0] == "node"}
    routes = defaultdict(list)
    for _, source, target, count, *rest in (r for r in records if r[0] == "edge"):
        points = list(map(point, rest[: 2 * int(count) : 2], rest[1::2]))
        routes[int(source), int(target)].append(_route(points))
    return DiagramLayout(
        width,
        height,
        tuple(
            BoxPosition(round(middles[n].real), round(middles[n].imag), *s)
            for n, s in enumerate(sizes)
        ),
        tuple(routes[arrow].pop(0) for arrow in arrows),
    )


def _sized(width: int, height: int) -> str:
    return f"width={width / _POINTS} height={height / _POINTS}"


def _route(points: list[complex]) -> Route:
    end = points[-1]
    way = next((end - before for before in reversed(points) if before != end), 1)
    way /= abs(way)
    middle = (points[(len(points) - 1) // 2] + points[len(points) // 2]) / 2
    corners = (end + way * 8, end + way * 3.5j, end - way * 3.5j, *points)
    tip, left, right, start, *rest = [f"{it.real:.1f},{it.imag:.1f}" for it in corners]
    curve = f"M{start}C{' '.join(rest)}"
    return Route(curve, f"M{tip} {left} {right}z", round(middle.real), round(middle.imag))
