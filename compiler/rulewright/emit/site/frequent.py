"""Writes as HTML the blocks that come with every entry. Templates would slow a build down."""

from __future__ import annotations

from functools import lru_cache

from ...messages import translate
from ...pages import blocks as b
from .diagram_layout import BoxPosition, Route, label_lines, layout
from .inline import escaped, id_attribute, inline_html
from .links import PageLinks

_HUES = 8
_DEEPEST_HEADING = 6
_NUMERIC = ' class="number"'


def heading(it: b.Heading, links: PageLinks) -> str:
    tag = f"h{min(it.level + links.depth, _DEEPEST_HEADING)}"
    return f"<{tag}{id_attribute(it.anchor, links)}>{inline_html(it.content, links)}</{tag}>\n"


def paragraph(it: b.Paragraph, links: PageLinks) -> str:
    opening = '<p class="muted">' if it.quiet else "<p>"
    return f"{opening}{inline_html(it.content, links)}</p>\n"


def stat_block(it: b.Facts, links: PageLinks) -> str:
    html = '<div class="stat-block">\n'
    for look, facts in (("figures", it.figures), ("facts", it.facts)):
        if facts:
            html += f'<dl class="{look}">\n'
            for label, lines in facts:
                html += f"<div><dt>{inline_html(label, links)}</dt>"
                for content, anchor in lines:
                    html += f"<dd{id_attribute(anchor, links)}>{inline_html(content, links)}</dd>"
                html += "</div>\n"
            html += "</dl>\n"
    return html + "</div>\n"


def grid_rows(it: b.Grid, links: PageLinks, wide: bool) -> str:
    """A `wide` grid labels each cell, for a narrow page that sets them one under another."""
    first, *others = [_NUMERIC * column.numeric for column in it.columns]
    labels = [_label(column) * wide for column in it.columns[1:]]
    rows = []
    for (name, *cells), anchor in it.rows:
        html = f"<tr{id_attribute(anchor, links)}>"
        if name.content:
            html += f'<th scope="row"{first}>{inline_html(name.content, links)}</th>'
        else:
            html += f"<td{first}></td>"
        for (content, number, tags), look, label in zip(cells, others, labels, strict=False):
            html += f"<td{look}{label if content else ''}"
            if number is not None:
                html += f' data-number="{float(number)}"'
            if tags:
                html += f' data-tags="{_tags(tags)}"'
            html += f">{inline_html(content, links)}</td>"
        rows.append(html + "</tr>\n")
    return "".join(rows)


def _label(column: b.GridColumn) -> str:
    if column.id == "-summary":
        return ' class="summary"'
    return f' data-label="{escaped(b.text(column.name))}"'


@lru_cache(maxsize=1024)
def _tags(tags: tuple[str, ...]) -> str:
    return escaped("\n".join(tags))


def diagram(it: b.Diagram, links: PageLinks) -> str:
    """Prerequisites as linked SVG, and the key below it."""
    width, height, positions, routes = layout(it)
    arrows = "".join(map(_arrow, it.arrows, routes))
    boxes = "".join([_box(*each, links) for each in zip(it.boxes, positions, strict=True)])
    return (
        '<figure class="graph">\n'
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escaped(it.title)}">\n'
        f'<svg viewBox="0 0 {width} {height}" style="--width: {width}px">\n{arrows}{boxes}</svg>\n'
        f"</div>\n<figcaption>\n{_key(it, links)}</figcaption>\n</figure>\n"
    )


def _arrow(arrow: b.Arrow, route: Route) -> str:
    source, target, optional, label, path = arrow
    on_path = f' hue-{path % _HUES}" data-path="{path}' if path else ""
    text = label and f'<text x="{route.x}" y="{route.y + 4}">{escaped(label)}</text>'
    return (
        f'<g class="arrow{" optional" * optional}{on_path}" data-ends="{source} {target}">'
        f'<path d="{route.curve}"/><path class="head" d="{route.head}"/>{text}</g>\n'
    )


def _box(box: b.Box, position: BoxPosition, links: PageLinks) -> str:
    (label, address, role), (x, y, width, height) = box, position
    tag = "a" if address and role != "focus" else "g"
    href = f' href="{escaped(links.href(address))}"' if tag == "a" else ""
    return (
        f'<{tag}{href} class="box {role}" transform="translate({x} {y})">'
        f'<rect x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}"/>'
        f"{_words_in_box(label)}</{tag}>\n"
    )


@lru_cache(maxsize=4096)
def _words_in_box(label: str) -> str:
    lines = [f'<text y="{below}">{escaped(line)}</text>' for below, line in label_lines(label)]
    return f"<title>{escaped(label)}</title>{''.join(lines)}"


def _key(it: b.Diagram, links: PageLinks) -> str:
    html, optional = "", {arrow.optional for arrow in it.arrows if not arrow.path}
    if False in optional:
        html += f'<span class="key">{escaped(translate("site.key_needed"))}</span>\n'
    if True in optional:
        html += f'<span class="key optional">{escaped(translate("site.key_optional"))}</span>\n'
    if not it.paths:
        return html
    html += f'<p>{escaped(translate("site.paths_note"))}</p>\n<ul class="paths">\n'
    for number, steps in it.paths:
        html += (
            f'<li class="hue-{number % _HUES}" data-path="{number}">'
            f"<b>{escaped(translate('site.path', number=number))}</b> "
            f"<span>{inline_html(steps, links)}</span></li>\n"
        )
    return html + "</ul>\n"
