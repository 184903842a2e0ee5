"""Reads the rules of a kind or an entry: requirements, effects, repeats and scales."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..formula.operations import Op
from ..formula.symbols import Scope
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, INT, NUMBER, entry_of, list_of
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number, parse_number
from ..runtime.values.rules import Entry, Kind, Rank, Repeat, Scale
from ..runtime.values.types import Field, Type
from ..source.tree import Items, Keys, Scalar
from . import conditions, references
from .bonuses import read_bonuses
from .context import Context, copy_with, things
from .effects import read_grants
from .fields import known_choice
from .kinds import entries_of
from .relations import ByEntry

_ONCE = Repeat(max=1)


def with_rules(
    context: Context, kind: Kind[Any], paths: ByEntry, exclusions: ByEntry
) -> Kind[Formula]:
    if kind.members:
        return kind
    address, keys = Address("kinds", kind.id), context.tree.mapping("kinds").mapping(kind.id)
    scope = context.symbols.scope(entry_of(kind.id))
    forms = {s.form for s in context.symbols.sections.values() if kind.id in s.type.kinds}
    if kind.custom and forms == {"ratings"}:
        why = "a sheet invents only picks; for ratings, put `open: true` on the section"
        context.misplaced(keys, ["custom"], why)
    shared = _rules(context, kind, address, keys, scope, kind.choices)
    shared["checks"] = (
        conditions.where_conditions(context, address, keys, "fields", scope) + shared["checks"]
    )
    only_custom_repeat = keys.get("repeat") == "custom"
    stated = {str(id): its for id, its in entries_of(context, kind.id)}
    entries = []
    for entry in kind.entries:
        if entry.id in stated:
            entry = _entry(context, kind, entry, stated[entry.id], scope, paths, exclusions)
        entries.append(
            replace(entry, repeat=entry.repeat or _ONCE) if only_custom_repeat else entry
        )
    return replace(kind, **shared, entries=tuple(entries))


def _entry(
    context: Context,
    kind: Kind[Any],
    entry: Entry[Any],
    keys: Keys,
    scope: Scope,
    paths: ByEntry,
    exclusions: ByEntry,
) -> Entry[Formula]:
    address = Address("entries", kind.id, entry.id)
    if entry.choices:
        scope = scope._replace(
            fields=scope.fields.union(choice.id for choice in entry.choices),
            words={choice.id: choice.type for choice in entry.choices if choice.type.words},
        )
    context.described[address] = keys, scope
    if keys.get("repeat") == "custom":
        context.misplaced(keys, ["repeat"], "`custom` is for a kind")
    own = _rules(context, kind, address, keys, scope, entry.choices + kind.choices)
    own["requires"] = (*paths.get((kind.id, entry.id), ()), *own["requires"])
    own["checks"] += tuple(exclusions.get((kind.id, entry.id), ()))
    ranks = [
        _rank(context, address / "ranks" / at, at, its, scope) for at, its in things(keys, "ranks")
    ]
    return copy_with(entry, **own, ranks=tuple(sorted(ranks, key=lambda rank: rank.at)))


def _rules(
    context: Context,
    kind: Kind[Any],
    address: Address,
    keys: Keys,
    scope: Scope,
    choices: tuple[Field, ...],
) -> dict[str, Any]:
    symbols = context.symbols
    rated, picked = symbols.holders(kind.id, "ratings"), symbols.holders(kind.id, "picks")
    if kind.part_of and not rated and not picked:
        context.misplaced(
            keys, ["grants", "bonuses", "replaces", "ranks"], "a part is not held on its own"
        )
    elif rated and not picked:
        context.misplaced(keys, ["repeat", "replaces"], "this kind is rated, not picked")
    elif picked and not rated and not kind.part_of:
        context.misplaced(keys, ["rated"], "no section rates this kind")
    if (
        rated
        and "choices" in keys
        and (
            len(choices) > 1
            or not all(c.type.base in ("entry", "text", "unknown") for c in choices)
        )
    ):
        context.misplaced(
            keys,
            ["choices"],
            "a rated entry has one choice, its specialty: text, a word or an entry",
        )
    checks: conditions.Conditions = ()
    if "choices" in keys:
        checks = references.owned_conditions(context, address, keys, choices, scope)
        checks += conditions.where_conditions(context, address, keys, "choices", scope)
    if "checks" in keys:
        checks += conditions.checks(context, address, keys, scope)
    rules: dict[str, Any] = {
        "requires": conditions.requirements(context, address, keys, scope, "missing_prerequisite"),
        "checks": checks,
    }
    if "repeat" in keys:
        others = [choice for section in picked for choice in section.choices]
        rules["repeat"] = read_repeat(
            context, keys, [c.id for c in (*choices, *others, *kind.fields)], (kind.id,)
        )
    if "replaces" in keys:
        rules["replaces"] = read_replaces(
            context, address, keys, scope, _section_mates(context, kind.id)
        )
    if "grants" in keys:
        rules["grants"] = read_grants(context, address, keys, scope)
    if "bonuses" in keys:
        rules["bonuses"] = read_bonuses(context, address, keys, scope)
    if "rated" in keys:
        whole = bool(rated) and all(section.rating_type == "int" for section in rated)
        figure = INT if whole else NUMBER
        rules["rated"] = read_scale(
            context, address / "rated", keys.mapping("rated"), scope, figure
        )
    return rules


def _section_mates(context: Context, kind: str) -> Type:
    """The type of the entries that may share a section with one of this kind."""
    kinds = [k for section in context.symbols.holders(kind, "picks") for k in section.type.kinds]
    return entry_of(*dict.fromkeys([kind, *kinds]))


def _rank(
    context: Context, address: Address, at: Scalar, keys: Keys, scope: Scope
) -> Rank[Formula]:
    context.declare(address, at, keys, scope)
    rank = context.value(at, NUMBER)
    if rank is not None and rank <= 0:
        context.report.error("out_of_range", "a rank is above 0", at.place)
    return Rank(
        rank or 1,
        conditions.requirements(context, address, keys, scope, "missing_prerequisite"),
        read_grants(context, address, keys, scope),
        read_bonuses(context, address, keys, scope),
    )


def read_repeat(
    context: Context, keys: Keys, choices: Collection[str], kinds: tuple[str, ...]
) -> Repeat | None:
    stated = keys.get("repeat")
    if isinstance(stated, Scalar):
        if parse_number(stated) is not None:
            return Repeat(context.whole(stated, least=1))
        return Repeat() if stated == "custom" or context.flag(keys, "repeat") else _ONCE
    if not isinstance(stated, Keys) or not stated:
        return None
    per = tuple(
        str(id) for id in stated.words("per") if known_choice(context, id, choices, "choice", kinds)
    )
    if "per" not in stated:
        context.misplaced(stated, ["max_each", "ranks_each"], "there is no `per`")
    return Repeat(
        context.whole(stated.get("max"), least=1),
        per,
        context.whole(stated.get("max_each"), least=1) or 1,
        bool(per) and context.flag(stated, "ranks_each"),
    )


def read_replaces(
    context: Context, address: Address, keys: Keys, scope: Scope, old: Type
) -> Formula | None:
    """Ids stand for `old in [ids]`."""
    stated = keys.words("replaces")
    if not stated:
        return None
    scope = scope.plus("old", old)
    index = context.symbols.entries(old.kinds).by_id
    if isinstance(keys["replaces"], Items) or stated[0] in index:
        ids = tuple(context.node(id, Scope(), old) for id in stated)
        place = stated[0].place
        listed = Node(Op.LIST, list_of(old), place, ids)
        node = Node(Op.IN, BOOL, place, (Node(Op.LOCAL, old, place, name="old"), listed))
    else:
        node = context.node(stated[0], scope, BOOL)
    return context.finish(address / "replaces", node, scope, ", ".join(stated))


def read_increment(context: Context, keys: Keys) -> Number | None:
    increment = context.number(keys, "increment")
    if increment is not None and increment <= 0:
        context.report.error("out_of_range", "an increment is above 0", keys["increment"].place)
    return increment


def read_scale(
    context: Context, address: Address, keys: Keys, scope: Scope, type: Type
) -> Scale[Formula] | None:
    if not any(name in keys for name in ("min", "max", "base", "increment")):
        return None
    low, high, base = (
        context.formula(keys, name, address, scope, type) for name in ("min", "max", "base")
    )
    return Scale(
        without_bonuses(context, low),
        without_bonuses(context, high),
        base,
        read_increment(context, keys),
    )


def without_bonuses(context: Context, formula: Formula | None) -> Formula | None:
    if formula and any(read.effective for read in formula.reads):
        message = "prices and the limits of ratings ignore bonuses, so they cannot use `effective`"
        context.report.error("misplaced_bonus", message, formula.place)
    return formula
