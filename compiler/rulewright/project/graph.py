"""A rulebook's prerequisite graph."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..diagnostics import backticked, did_you_mean
from .book import BookLike, compiled
from .errors import UsageError

if TYPE_CHECKING:
    import networkx as nx


def graph(
    book: BookLike, *, kind: str | None = None, around: str | None = None, gm: bool = False
) -> nx.MultiDiGraph[str]:
    """Each entry by its address, with an edge from a prerequisite to what needs it.

    `kind` keeps the entries of one kind. `around` keeps one entry and what leads to it or from it.
    """
    from ..graphs.export import part_of, with_addresses
    from ..graphs.graph import build_graph

    model = compiled(book, gm=gm).model
    kinds = [each.id for each in model.rules.kinds if not each.members]
    if kind is not None and kind not in kinds:
        raise UsageError("bad_input", f"there is no kind `{kind}`", did_you_mean(kind, kinds))
    whole = with_addresses(build_graph(model))
    return part_of(whole, kind, None if around is None else _entry(whole, around, kind))


def _entry(whole: nx.MultiDiGraph[str], name: str, kind: str | None) -> str:
    """By its id, its kind and id, or its address."""
    found = [node for node in whole if f".{node}".endswith(f".{name}")]
    found = [node for node in found if whole.nodes[node]["kind"] == kind] or found
    if len(found) == 1:
        return found[0]
    if found:
        help = "write " + backticked(found, " or ")
        raise UsageError("bad_input", f"`{name}` could mean more than one entry", help)
    ids = [node.rpartition(".")[2] for node in whole]
    raise UsageError("bad_input", f"there is no entry `{name}`", did_you_mean(name, ids))
