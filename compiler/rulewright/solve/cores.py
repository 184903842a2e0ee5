"""The few rules that clash: a minimal set of them that leaves a search no sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import chain
from math import inf

import networkx as nx

from .effects import Clause
from .search import Search

Rules = dict[Hashable, Clause]
"""Each with one of its clauses."""
Group = list[Hashable]
_NEAR = 60
_WIDESPREAD, _NEAREST_USERS = 8, 32
"""A formula of more rules than that is needed whole, unless so many of the nearest will do."""


def _distances(search: Search) -> list[tuple[Clause, float]]:
    """From the goal, the nearest first. Each way to meet a clause makes it one further."""
    graph: nx.DiGraph[Hashable] = nx.DiGraph()
    asked, helpers = search.asked(), cache(search.envelope.helpers)
    for move, clause in asked:
        start = 1 if move or clause in search.goal else _NEAR // 2
        graph.add_edge(move or "goal", clause, weight=start + len(helpers(clause.term)))
        graph.add_edge(clause, clause.term, weight=0)
    for term in {clause.term for _, clause in asked}:
        graph.add_edges_from(((term, move) for move in helpers(term)), weight=0)
    found = nx.single_source_dijkstra_path_length(graph, "goal") if "goal" in graph else {}
    written = ((c, found.get(c, inf)) for _, c in asked if c.role != "form")
    return sorted(written, key=lambda it: it[1])


def nearby(search: Search) -> Search | None:
    """The same with only the nearest rules, if there are others."""
    distances = _distances(search)
    near = {clause.rule for clause, distance in distances if distance <= _NEAR}
    return search.within(near) if any(c.rule not in near for c, _ in distances) else None


def core(search: Search) -> Rules:
    """Of a search that has been refuted. If the fixpoint did that, it does all the tests too."""

    def fails(kept: Group) -> bool:
        return (
            search.within(kept).is_hopeless if search.is_hopeless else search.within(kept).refute()
        )

    if search.is_hopeless:
        envelope = search.envelope
        false = (c for _, c in search.asked() if not envelope.bounds.may_hold(c.term))
        capping = (c for _, c in search.asked() if c.role == "max" or envelope.can_break(c.term))
        fewer = search.within(clause.rule for clause in chain(false, capping))
        search = fewer if fewer.is_hopeless else search
    rules = {clause.rule: clause for clause, _ in _distances(search)}
    users, groups = Counter(c.formula for c in rules.values()), dict[Hashable, Group]()
    for rule, (_, _, formula, _, _) in rules.items():
        groups.setdefault(formula if users[formula] > _WIDESPREAD else rule, []).append(rule)
    found = _needed(fails, [], True, list(groups.values()))
    kept = list(chain(*found))
    for group in (group for group in found if group[1:]):
        others, nearest = [rule for rule in kept if rule not in group], group[:_NEAREST_USERS]
        if nearest == group or fails([*others, *nearest]):
            kept = [*others, *chain(*_needed(fails, others, False, [[x] for x in nearest]))]
    return {clause.rule: clause for _, clause in search.asked() if clause.rule in kept}


def _needed(
    fails: Callable[[Group], bool], kept: Group, news: bool, groups: Sequence[Group]
) -> list[Group]:
    """QuickXplain, which prefers the earlier groups."""
    if news and fails(kept):
        return []
    if len(groups) <= 1:
        return list(groups)
    first, second = groups[: len(groups) // 2], groups[len(groups) // 2 :]
    later = _needed(fails, [*kept, *chain(*first)], True, second)
    return [*_needed(fails, [*kept, *chain(*later)], bool(later), first), *later]
