"""Builds prerequisite diagrams: of one entry and its neighbours, and of a kind in clusters."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..formula.phrases import say, series, text_of
from ..graphs.graph import Edge, Ref
from ..graphs.needs import Need
from ..messages import translate
from ..runtime.values.address import Address
from . import blocks as b
from .context import PageContext
from .terms import path_words
from .wording import and_more

_MOST_ENTRIES = 24
_MOST_NEIGHBOURS = 7
_MOST_ALTERNATIVES = 8
_DEEPEST_JUNCTION = 3
_MOST_PATHS = 50


def diagrams_address(kind: str) -> Address:
    return Address("kinds", kind, "prerequisites")


def edge_figures(context: PageContext, edge: Edge) -> tuple[str, str]:
    """The rating that it asks for and the rank that it belongs to, as readers know them."""
    label = context.words.ratings.label
    ranked = edge.source if edge.relation == "grants" else edge.target
    return (
        label(edge.source.kind, edge.rating) if edge.rating else "",
        label(ranked.kind, edge.rank) if edge.rank else "",
    )


class _DiagramBuilder:
    def __init__(
        self, context: PageContext, members: Iterable[Ref], focus: Ref | None = None
    ) -> None:
        self._context, self._focus = context, focus
        self._members = set(members)
        self._places: dict[Ref, int] = {}
        self._boxes: list[b.Box] = []
        self._arrows: list[b.Arrow] = []
        self._paths: list[tuple[int, b.Inlines]] = []

    def diagram(self, title: str) -> b.Diagram:
        return b.Diagram(title, tuple(self._boxes), tuple(self._arrows), tuple(self._paths))

    def _add(self, box: b.Box) -> int:
        self._boxes.append(box)
        return len(self._boxes) - 1

    def box(self, ref: Ref) -> int:
        if ref not in self._places:
            name, inside = self._context.words.name(ref.address), ref in self._members
            role: b.Role = "focus" if ref == self._focus else "entry" if inside else "outside"
            self._places[ref] = self._add(b.Box(name, ref.address, role))
        return self._places[ref]

    def arrow(self, edge: Edge, target: int, optional: bool) -> None:
        rating, rank = edge_figures(self._context, edge)
        label = rating and f"{rating}+"
        if rank:
            label = translate(
                "pages.arrow_rating_for_rank" if label else "pages.arrow_for_rank",
                rating=label,
                rank=rank,
            )
        self._arrows.append(b.Arrow(self.box(edge.source), target, optional, label))

    def more(self, count: int, source: int | None = None, target: int | None = None) -> None:
        if count > 0:
            rest = self._add(b.Box(translate("pages.more_boxes", count=count), role="junction"))
            self._arrows.append(
                b.Arrow(rest if source is None else source, rest if target is None else target)
            )

    def path(self, kind: str, number: int, ids: Sequence[str]) -> None:
        steps = [self.box(Ref(kind, id)) for id in ids]
        self._arrows += (b.Arrow(*pair, path=number) for pair in pairwise(steps))
        self._paths.append((number, path_words(self._context, kind, ids)))

    def requirements(self, ref: Ref, edges: Sequence[Edge]) -> None:
        """Joint ones point straight at the entry, and alternatives meet at a junction first."""
        target = self.box(ref)
        # What is needed from elsewhere is drawn again beside each use, or its arrows would tangle.
        for edge in edges[:_MOST_NEIGHBOURS]:
            if edge.source not in self._members and (edge.rating or len(edges) > 1):
                self._places.pop(edge.source, None)
        waiting = {edge.source: edge for edge in edges[:_MOST_NEIGHBOURS] if not edge.necessary}
        for edge in edges[:_MOST_NEIGHBOURS]:
            if edge.necessary:
                self.arrow(edge, target, optional=False)
        drawn: set[Ref] = set()
        if len(waiting) > 1:
            # What is needed anyway may also count towards "three of these".
            shown = {edge.source: edge for edge in edges[:_MOST_NEIGHBOURS]}
            self._join(self._context.graph.need(ref), target, False, shown, drawn, 0)
        for source, edge in waiting.items():
            if source not in drawn:
                self.arrow(edge, target, optional=True)
        self.more(len(edges) - _MOST_NEIGHBOURS, target=target)

    def _join(
        self,
        need: Need,
        target: int,
        optional: bool,
        edges: dict[Ref, Edge],
        drawn: set[Ref],
        depth: int,
    ) -> None:
        if need.op == "has" and need.fact and (source := need.fact.listing.ref) in edges:
            if optional or self._boxes[target].role == "junction" or not edges[source].necessary:
                self.arrow(edges[source], target, optional)
            drawn.add(source)
        if need.op != "some" or depth > _DEEPEST_JUNCTION:
            return
        parts = [part for part in need.parts[:_MOST_ALTERNATIVES] if _names_any(part, edges)]
        if len(parts) > 1 and (optional or not need.is_and):
            label = translate("pages.junction", count="all" if need.is_and else need.count)
            junction = self._add(b.Box(label, role="junction"))
            self._arrows.append(b.Arrow(junction, target, optional))
            target, optional = junction, False
        for part in parts:
            self._join(part, target, optional or not need.is_and, edges, drawn, depth + 1)


def _names_any(need: Need, refs: dict[Ref, Edge]) -> bool:
    return any(fact.listing.ref in refs for fact, _ in need.leaves(_MOST_ALTERNATIVES))


def _direct(edges: Iterable[Edge]) -> list[Edge]:
    return [edge for edge in edges if edge.direct]


def neighbourhood(context: PageContext, ref: Ref) -> b.Diagram | None:
    """Nothing where one line of the stat block says it all."""
    before, after = _direct(context.graph.requires(ref)), _direct(context.graph.unlocks(ref))
    if len(before) + len(after) < 2:
        return None
    near = [*(edge.source for edge in before), *(edge.target for edge in after[:_MOST_NEIGHBOURS])]
    builder = _DiagramBuilder(context, near, ref)
    builder.requirements(ref, before)
    for edge in after[:_MOST_NEIGHBOURS]:  # without its alternatives, a rating would seem enough
        edge = edge if edge.necessary else edge._replace(rating=None)
        builder.arrow(edge, builder.box(edge.target), not edge.necessary)
    builder.more(len(after) - _MOST_NEIGHBOURS, source=builder.box(ref))
    return builder.diagram(translate("pages.neighbourhood", name=context.words.name(ref.address)))


def clusters(context: PageContext, kind: str) -> list[list[Ref]]:
    """The entries that prerequisites join, with small groups put together and large ones cut up."""
    around: dict[Ref, list[Ref]] = defaultdict(list)
    for entry in context.kinds[kind].entries:
        ref = Ref(kind, entry.id)
        for edge in _direct(context.graph.requires(ref)):
            if edge.source.kind == kind:
                around[edge.source].append(ref)
                around[ref].append(edge.source)
    found: list[list[Ref]] = []
    for group in _connected_components(around):
        if all(context.elsewhere.base_of(ref.address) for ref in group):
            continue
        if found and len(found[-1]) + len(group) <= _MOST_ENTRIES // 2:
            found[-1] += group
        else:
            count = -(-len(group) // _MOST_ENTRIES)
            found += (
                group[n * len(group) // count : (n + 1) * len(group) // count] for n in range(count)
            )
    return found


def _connected_components(around: dict[Ref, list[Ref]]) -> Iterator[list[Ref]]:
    """Each in depth-first order, so that a cut leaves whole branches together."""
    seen: set[Ref] = set()
    for start in around:
        group, pending = [], [start]
        while pending:
            if (ref := pending.pop()) not in seen:
                seen.add(ref)
                group.append(ref)
                pending += reversed(around[ref])
        if group:
            yield group


def cluster_diagram(context: PageContext, refs: Sequence[Ref]) -> b.Diagram:
    kind, builder = refs[0].kind, _DiagramBuilder(context, refs)
    members = set(refs)
    on_paths: set[tuple[Ref, Ref]] = set()
    paths = context.book.paths.get(kind, ())
    for number, path in enumerate(paths if len(paths) <= _MOST_PATHS else (), 1):
        if len(path) > 1 and all(Ref(kind, id) in members for id in path):
            builder.path(kind, number, path)
            on_paths.update(pairwise(Ref(kind, id) for id in path))
    for ref in refs:
        edges = _direct(context.graph.requires(ref))
        builder.requirements(ref, [edge for edge in edges if edge[:2] not in on_paths])
    return builder.diagram(translate("pages.cluster", names=caption(context, refs)))


def caption(context: PageContext, refs: Sequence[Ref]) -> str:
    names = [context.words.name(ref.address) for ref in refs[:2]]
    return text_of(series(names) if len(refs) == 2 else and_more(say(names[0]), len(refs) - 1))
