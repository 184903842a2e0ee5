"""The and/or graph of facts: what has a way in at all, and the root causes of what has none."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from ..graphs.need_trees import Fact, Need
from .ways import Ways

if TYPE_CHECKING:
    import networkx as nx  # Slow to import, and of use only where something is out of reach.

Vertex = Fact | Need

_LONG_LIST = 32


def _vertex(need: Need) -> Vertex:
    return need.fact if need.op == "has" else need


class Web:
    """Prerequisites only. Exclusions, limits and prices are for the search."""

    def __init__(self, ways: Ways) -> None:
        self.ways = ways
        self._parts: dict[Vertex, list[Vertex]] = {}
        self.rank: dict[Vertex, int] = {}
        """What has a way in, each after what it leans on."""

    def grow(self, asked: Iterable[Need]) -> None:
        new: list[Vertex] = []
        pending = [_vertex(need) for need in asked][::-1]
        while pending:
            vertex = pending.pop()
            if vertex not in self._parts:
                needs = vertex.parts if isinstance(vertex, Need) else self._needs_of(vertex)
                self._parts[vertex] = parts = [_vertex(need) for need in needs]
                new.append(vertex)
                pending += parts
        for vertex in self._settle(new, lambda _, part: part in self.rank):
            self.rank[vertex] = len(self.rank)

    def _needs_of(self, fact: Fact) -> list[Need]:
        return [way.need for way in self.ways.of(fact)]

    def rank_of(self, need: Need) -> int | None:
        return self.rank.get(need.fact if need.op == "has" else need)

    def behind(self, fact: Fact, is_open: Callable[[Fact], bool]) -> list[Fact]:
        """The open facts that it leans on, directly or through each other. Long lists aside."""
        limit = self.rank[fact]
        found: dict[Vertex, None] = {}
        pending: list[Vertex] = [fact]
        while pending:
            vertex = pending.pop()
            parts = self._parts[vertex]
            choice = isinstance(vertex, Need) and not vertex.is_and
            for part in () if choice and len(parts) > _LONG_LIST else parts:
                nearer = self.rank.get(part, limit) < limit or isinstance(part, Need)
                if part not in found and nearer and (isinstance(part, Need) or is_open(part)):
                    found[part] = None
                    pending.append(part)
        return [vertex for vertex in found if isinstance(vertex, Fact)]

    def _settle(
        self, vertices: Collection[Vertex], given: Callable[[Vertex, Vertex], bool]
    ) -> list[Vertex]:
        """Those that come true, in order, when the parts that are `given` are."""
        missing: dict[Vertex, int] = {}
        waiting: dict[Vertex, list[Vertex]] = defaultdict(list)
        for vertex in vertices:
            count = 1 if isinstance(vertex, Fact) or vertex.op == "never" else vertex.count
            for part in self._parts[vertex]:
                if given(vertex, part):
                    count -= 1
                else:
                    waiting[part].append(vertex)
            missing[vertex] = count
        true = [vertex for vertex in vertices if missing[vertex] <= 0]
        for vertex in true:
            for whole in waiting.get(vertex, ()):
                missing[whole] -= 1
                if missing[whole] == 0:
                    true.append(whole)
        return true

    def roots(self) -> Iterator[tuple[list[Fact], list[Fact]]]:
        """Each set of facts that would have no way in even if all else had, and what it blocks."""
        stuck = [vertex for vertex in self._parts if vertex not in self.rank]
        if not stuck:
            return
        whole = self._graph(stuck)
        knots = self._knots(whole)
        seen: set[Vertex] = {fact for knot in knots for fact in knot}
        for knot in knots:
            yield knot, list(self._blocked(whole, knot, seen))

    def _graph(self, vertices: Collection[Vertex]) -> nx.DiGraph[Vertex]:
        import networkx as nx

        graph: nx.DiGraph[Vertex] = nx.DiGraph()
        graph.add_nodes_from(vertices)
        graph.add_edges_from(
            (v, part) for v in vertices for part in self._parts[v] if part in graph
        )
        return graph

    def _knots(self, graph: nx.DiGraph[Vertex]) -> list[list[Fact]]:
        import networkx as nx

        while True:
            group = {
                vertex: number
                for number, members in enumerate(nx.strongly_connected_components(graph))
                for vertex in members
            }
            excused = set(self._settle(graph, _outside(group)))
            if not excused:
                break
            graph = self._graph([vertex for vertex in graph if vertex not in excused])
        knots: dict[int, list[Fact]] = defaultdict(list)
        for vertex in graph:
            if isinstance(vertex, Fact):
                knots[group[vertex]].append(vertex)
        return list(knots.values())

    @staticmethod
    def _blocked(graph: nx.DiGraph[Vertex], knot: list[Fact], seen: set[Vertex]) -> Iterator[Fact]:
        pending = deque[Vertex](knot)
        while pending:
            for whole in graph.predecessors(pending.popleft()):
                if whole not in seen:
                    seen.add(whole)
                    pending.append(whole)
                    if isinstance(whole, Fact):
                        yield whole


def _outside(group: dict[Vertex, int]) -> Callable[[Vertex, Vertex], bool]:
    def given(whole: Vertex, part: Vertex) -> bool:
        return part not in group or isinstance(part, Fact) and group[part] != group[whole]

    return given
