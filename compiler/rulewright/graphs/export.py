"""The prerequisite graph, or a part of it, in the formats that other tools read."""

from __future__ import annotations

import json
from math import inf
from typing import Any

import networkx as nx

from ..runtime.values.numbers import number_to_json
from .graph import PrerequisiteGraph

_STYLES = {
    "grants": {"color": "forestgreen", "arrowhead": "onormal"},
    "excludes": {"color": "firebrick", "arrowhead": "tee", "dir": "both", "arrowtail": "tee"},
}
_LABELS = ("rating", "{}+"), ("rank", "rank {}")


def with_addresses(read: PrerequisiteGraph) -> nx.MultiDiGraph[str]:
    """A copy for users, with plain attributes, and with the edges of long lists as `counted`."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(rulebook=read.character.index.rules.id)
    for ref, entry in read.entries.items():
        needs = {"needs": need.as_data()} if (need := read.need(ref)).parts or need.fact else {}
        graph.add_node(str(ref.address), kind=ref.kind, name=entry.name, **needs)
    edges = {(*edge[:3], edge.rank): (edge, False) for edge in read.edges}
    for edge in (x for listing in read.listings.values() for x in read.required(listing, inf)):
        edges.setdefault((*edge[:3], edge.rank), (edge, True))
    for edge, counted in edges.values():
        data: dict[str, Any] = {x: getattr(edge, x) for x in ("relation", "necessary", "direct")}
        figures = {"rating": edge.rating, "rank": edge.rank}
        data["counted"] = counted
        data |= {name: number_to_json(n) for name, n in figures.items() if n is not None}
        data["place"] = edge.place.label
        graph.add_edge(str(edge.source.address), str(edge.target.address), **data)
    return graph


def part_of(
    graph: nx.MultiDiGraph[str], kind: str | None, around: str | None
) -> nx.MultiDiGraph[str]:
    """`around` keeps an entry with all that leads to it or from it, and what it excludes."""
    kept = {node for node in graph if kind in (None, graph.nodes[node]["kind"])}
    if around:
        drawn = (edge for edge in graph.edges(data=True) if not edge[2]["counted"])
        leading = nx.DiGraph([(a, b) for a, b, data in drawn if data["relation"] != "excludes"])
        leading.add_node(around)
        near = nx.ancestors(leading, around) | nx.descendants(leading, around)
        kept = kept & {*near, *nx.all_neighbors(graph, around)} | {around}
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
        flat.add_node(node, **{k: json.dumps(x) if k == "needs" else x for k, x in data.items()})
    for number, (source, target, data) in enumerate(graph.edges(data=True)):
        plain = {name: str(x) if name in ("rating", "rank") else x for name, x in data.items()}
        flat.add_edge(source, target, number, **plain)
    return "\n".join(nx.generate_graphml(flat))


def as_dot(graph: nx.MultiDiGraph[str]) -> str:
    """For drawing, so without the earlier steps of paths or the members of long lists."""
    lines = ["digraph {", '  rankdir=LR; node [shape=box, style=rounded, fontname="sans-serif"];']
    lines += [f"  {_quoted(x)} [label={_quoted(graph.nodes[x]['name'])}];" for x in graph]
    for source, target, data in graph.edges(data=True):
        mirrored = data["relation"] == "excludes" and source > target
        if not data["direct"] or data["counted"] or mirrored:
            continue
        label = " ".join(text.format(data[name]) for name, text in _LABELS if name in data)
        style = _STYLES.get(data["relation"], {}) | (
            {} if data["necessary"] else {"style": "dashed"}
        )
        style |= {"label": label} if label else {}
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
