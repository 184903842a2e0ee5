"""The prerequisite graph, or a part of it, in the formats that other tools read."""

from __future__ import annotations

import json
from typing import Any

import networkx as nx

_STYLES = {
    "grants": {"color": "forestgreen", "arrowhead": "onormal"},
    "excludes": {"color": "firebrick", "arrowhead": "tee"},
}


def part_of(
    graph: nx.MultiDiGraph[str], kind: str | None, around: str | None
) -> nx.MultiDiGraph[str]:
    """`around` keeps an entry with all that leads to it or from it, and what it excludes."""
    kept = {node for node in graph if kind in (None, graph.nodes[node]["kind"])}
    if around:
        edges = [
            (a, b)
            for a, b, data in graph.edges(data=True)
            if data["relation"] != "excludes" and not data["counted"]
        ]
        leading = nx.DiGraph(edges)
        leading.add_node(around)
        kept &= {
            *nx.ancestors(leading, around),
            *nx.descendants(leading, around),
            *nx.all_neighbors(graph, around),
        }
        kept.add(around)
    part = graph.copy()
    part.remove_nodes_from([node for node in graph if node not in kept])
    return part


def as_json(graph: nx.MultiDiGraph[str]) -> dict[str, Any]:
    """NetworkX's node-link data, in which `id` is the address."""
    data: dict[str, Any] = nx.node_link_data(graph, edges="edges")
    return data


def as_graphml(graph: nx.MultiDiGraph[str]) -> str:
    """GraphML has only plain attributes, so a tree of needs is JSON text, and so is a figure."""
    flat: nx.MultiDiGraph[str] = nx.MultiDiGraph(**graph.graph)
    for node, data in graph.nodes(data=True):
        flat.add_node(
            node, **{name: json.dumps(x) if name == "needs" else x for name, x in data.items()}
        )
    for number, (source, target, data) in enumerate(graph.edges(data=True)):
        flat.add_edge(
            source,
            target,
            number,
            **{name: str(x) if name in ("rating", "rank") else x for name, x in data.items()},
        )
    return "\n".join(nx.generate_graphml(flat))


def as_dot(graph: nx.MultiDiGraph[str]) -> str:
    """For drawing, so without the earlier steps of paths or the members of long lists."""
    lines = ["digraph {", '  rankdir=LR; node [shape=box, style=rounded, fontname="sans-serif"];']
    lines += [f"  {_quoted(x)} [label={_quoted(graph.nodes[x]['name'])}];" for x in graph]
    for source, target, data in graph.edges(data=True):
        if (
            data["direct"]
            and not data["counted"]
            and not (data["relation"] == "excludes" and source > target)
        ):
            label = " ".join(
                text.format(data[name])
                for name, text in (("rating", "{}+"), ("rank", "rank {}"))
                if name in data
            )
            style = _STYLES.get(data["relation"], {}) | (
                {} if data["necessary"] else {"style": "dashed"}
            )
            style |= ({"label": label} if label else {}) | (
                {"dir": "both", "arrowtail": "tee"} if data["relation"] == "excludes" else {}
            )
            attributes = ", ".join(f"{name}={_quoted(x)}" for name, x in style.items())
            lines.append(
                f"  {_quoted(source)} -> {_quoted(target)}{f' [{attributes}]' if style else ''};"
            )
    return "\n".join([*lines, "}"])


def as_svg(graph: nx.MultiDiGraph[str]) -> str:
    import pygraphviz

    drawn: bytes = pygraphviz.AGraph(string=as_dot(graph)).draw(format="svg", prog="dot")
    return drawn.decode()


def _quoted(text: object) -> str:
    """Graphviz reads both backslashes and HTML entities in a label."""
    escaped = str(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{" ".join(escaped.split())}"'
