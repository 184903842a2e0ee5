"""Desugars paths and exclusions into conditions on each entry that they name."""

from __future__ import annotations

from collections import defaultdict

from ..diagnostics import Place
from ..formula.operations import Op
from ..formula.ownership import entry_node, holds
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, entry_of
from ..runtime.values.address import Address
from ..runtime.values.rules import Condition
from ..source.noting import note_use
from ..source.tree import Scalar
from .conditions import condition
from .context import Context, as_list
from .kinds import entries_of

LONGEST_PATH = 100

ByEntry = dict[tuple[str, str], list[Condition[Formula]]]


def _has(context: Context, kind: str, id: str, place: Place, asker: str) -> Node | None:
    symbols = context.symbols
    found = holds(symbols, entry_node(kind, id, place), entry_of(asker))
    if found is None:
        context.report.error(
            "type_error", f"no section holds a {symbols.noun((kind,))} such as `{id}`", place
        )
    return found


def _join(op: Op, nodes: list[Node]) -> Node:
    return nodes[0] if len(nodes) == 1 else Node(op, BOOL, nodes[0].place, tuple(nodes))


def _current(context: Context, kind: str, id: Scalar) -> Scalar | None:
    index = context.symbols.entries((kind,))
    home = Address("entries", kind)
    if id not in index.by_id and id in index.by_former_id:
        note_use(context.report, id, home, index.by_former_id[id].id)
        return Scalar.at(index.by_former_id[id].id, id.place)
    return id if context.known(id, index.by_id, context.symbols.noun((kind,)), home) else None


def read_paths(context: Context) -> tuple[dict[str, tuple[tuple[str, ...], ...]], ByEntry]:
    written: dict[str, tuple[tuple[str, ...], ...]] = {}
    conditions: ByEntry = {}
    for kind, tree in context.tree.mapping("paths").items():
        if not context.known(
            kind, [k.id for k in context.symbols.kinds.values() if not k.members], "kind", "kinds"
        ):
            continue
        paths = [
            _path(context, kind, [id for id in as_list(path) if isinstance(id, Scalar)])
            for path in as_list(tree)
        ]
        written[str(kind)] = tuple(tuple(map(str, path)) for path in paths)
        ways: dict[str, dict[tuple[str, ...], list[Scalar]]] = defaultdict(dict)
        for path in paths:
            for position, id in enumerate(path):
                ways[str(id)].setdefault(tuple(map(str, path[:position])), path[:position])
        for entry, trails in ways.items():
            if () not in trails and (found := _on_paths(context, str(kind), entry, trails)):
                conditions[str(kind), entry] = [found]
    return written, conditions


def _path(context: Context, kind: str, written: list[Scalar]) -> list[Scalar]:
    if len(written) > LONGEST_PATH:
        context.report.error(
            "too_large",
            f"a path has at most {LONGEST_PATH} entries",
            written[LONGEST_PATH].place,
            help="use `requires`",
        )
        return []
    path: list[Scalar] = []
    for id in filter(None, (_current(context, kind, id) for id in written)):
        if id in path:
            context.report.error("duplicate_id", f"`{id}` is on this path twice", id.place)
        else:
            path.append(id)
    return path


def _on_paths(
    context: Context, kind: str, id: str, trails: dict[tuple[str, ...], list[Scalar]]
) -> Condition[Formula] | None:
    ways = []
    for trail in trails.values():
        needs = [
            need
            for before in trail
            if (need := _has(context, kind, str(before), before.place, kind))
        ]
        if len(needs) < len(trail):
            return None
        ways.append(_join(Op.AND, needs))
    address = Address("entries", kind, id, "paths")
    formula = context.finish(address, _join(Op.OR, ways), Scope({"this": entry_of(kind)}))
    return condition(context, address, "missing_prerequisite", formula, paths=tuple(trails))


def read_exclusions(context: Context) -> ByEntry:
    symbols = context.symbols
    conditions: ByEntry = defaultdict(list)
    seen = set()
    for kind in symbols.kinds.values():
        for id, keys in () if kind.members else entries_of(context, kind.id):
            for written in keys.words("excludes"):
                this, other = (kind.id, str(id)), _excluded(context, kind.id, written)
                if other == this:
                    context.report.error(
                        "type_error",
                        f"`{id}` cannot exclude itself",
                        written.place,
                        help="use `repeat`",
                    )
                if other is None or other == this or frozenset((this, other)) in seen:
                    continue
                seen.add(frozenset((this, other)))
                # Parts are judged together, so one direction says it all.
                for one, another in (
                    [(this, other)] if kind.part_of else [(this, other), (other, this)]
                ):
                    conditions[one] += _exclusion(context, one, another, written.place)
    return conditions


def _excluded(context: Context, own_kind: str, written: Scalar) -> tuple[str, str] | None:
    symbols = context.symbols
    kind, _, id = written.removeprefix("entries.").rpartition(".")
    kinds = [kind] if kind else symbols.kinds_with.get(id) or [own_kind]
    kinds = [own_kind] if own_kind in kinds else kinds
    at = len(written) - len(id)
    if kind in symbols.kinds:
        note_use(context.report, written.part(at - 1 - len(kind), at - 1), "kinds", kind)
    if len(kinds) > 1:
        help = "write " + " or ".join(f"`{kind}.{id}`" for kind in kinds)
        context.report.error(
            "ambiguous_name", f"`{id}` could mean more than one thing", written.place, help=help
        )
    elif context.known(
        Scalar.at(kinds[0], written.place),
        [k.id for k in symbols.kinds.values() if not k.members],
        "kind",
    ):
        found = _current(context, kinds[0], written.part(at, len(written)))
        return None if found is None else (kinds[0], str(found))
    return None


def _exclusion(
    context: Context, one: tuple[str, str], other: tuple[str, str], place: Place
) -> list[Condition[Formula]]:
    has = _has(context, *other, place, one[0])
    if has is None:
        return []
    name = other[1] if other[0] == one[0] else ".".join(other)
    address = Address("entries", one[0], one[1], "excludes", name)
    formula = context.finish(
        address, Node(Op.NOT, BOOL, place, (has,)), Scope({"this": entry_of(one[0])})
    )
    text = context.name_of(Address("entries", other[0], other[1]))
    return [condition(context, address, "excluded", formula, text=text, order_matters=False)]
