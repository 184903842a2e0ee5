"""Type checking of member access (`a.b`) and indexing (`a[b]`)."""

from __future__ import annotations

from ..runtime.values.names import fold
from ..runtime.values.types import Type
from . import types
from .calls import callee, look_up
from .checker import Checker
from .operations import Op
from .ownership import membership
from .play import asked_of, pool_figure, pool_named, read_pool, through
from .resolve import NAMESPACES, field_of, of_character, printed_entry, qualified
from .symbols import Scope
from .syntax import Syntax
from .tree import Node
from .types import BOOL, CHARACTER, INT, NUMBER, entry_of, is_entry, item_of

_BUDGET_PARTS = ("left", "spent", "allowed")


def _free_name(syntax: Syntax, scope: Scope) -> str:
    """A bare name that no local or field has taken."""
    free = (
        syntax.form == "name"
        and syntax.value not in scope.locals
        and syntax.value not in scope.fields
    )
    return syntax.value if free else ""


def member(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    symbols, [head], id = checker.symbols, syntax.args, syntax.value
    first = _free_name(head, scope)
    if (named := pool_named(checker, head, scope)) and named[1] and named[1].section:
        key = Syntax("name", syntax.end - len(id), syntax.end, value=id)
        checker.mention(head, "pools", named[1].id)
        return read_pool(checker, syntax, Scope(scope.locals), *named, key)
    if named := pool_named(checker, syntax, scope):
        return read_pool(checker, syntax, scope, *named)
    if first in NAMESPACES:
        return qualified(checker, syntax, scope, first, id)
    if (
        head.form == "member"
        and _free_name(head.args[0], scope) == "budgets"
        and head.value in symbols.budgets
    ):
        checker.mention(head, "budgets", head.value)
        if id not in _BUDGET_PARTS:
            return checker.unknown(
                id,
                "figure of a budget",
                syntax,
                _BUDGET_PARTS,
                "write `left`, `spent` or `allowed`",
            )
        return checker.node(Op.BUDGET, NUMBER, syntax, name=head.value, value=id)
    names_kind = first in symbols.kinds and (is_entry(wanted) or first not in symbols.sections)
    if names_kind and id in symbols.entries(symbols.members(first)).by_id:
        checker.mention(head, "kinds", first)
        return printed_entry(checker, syntax, symbols.members(first), id)
    group, called = callee(head.args[0]) if head.form == "call" else ("", "")
    table = symbols.tables.get(called) if group in ("", "tables") else None
    if table and (id == "value" or [column.id for column in table.columns] != ["value"]):
        return look_up(checker, head._replace(end=syntax.end), scope, table.id, syntax)
    owner = checker.infer(head, scope)
    if owner.type == CHARACTER:
        return asked_of(owner, of_character(checker, syntax, scope, id))
    return through(owner, lambda it: _member_of(checker, syntax, it, id))


def _member_of(checker: Checker, syntax: Syntax, owner: Node, id: str) -> Node:
    symbols, type = checker.symbols, owner.type
    if owner.op == Op.POOL and owner.value == "left":
        return pool_figure(checker, syntax, owner, id)
    if owner.op == Op.ENTRIES:
        return printed_entry(checker, syntax, item_of(type).kinds, id)
    # `single == id` always asks about an entry, so a field wins here.
    if is_entry(type) and (
        symbols.attribute(type.kinds, id)
        or symbols.kind_value(type.kinds, id)
        or id not in symbols.entries(type.kinds).by_id
    ):
        return field_of(checker, syntax, owner, id)
    if owner.op == Op.RATED and symbols.kind_value(owner.args[0].type.kinds, id):
        return field_of(checker, syntax, owner.args[0], id)
    if owner.op == Op.RATED or owner.op == Op.SECTION or type.base == "map":
        key = Syntax("name", syntax.end - len(id), syntax.end, value=id)
        return _keyed(checker, syntax, owner, key, Scope(), literal=True)
    if owner.op == Op.OWNS and owner.args[0].op == Op.ENTRY:
        return field_of(checker, syntax, owner.args[0], id)
    return field_of(checker, syntax, owner, id)


def index(checker: Checker, syntax: Syntax, scope: Scope, wanted: Type) -> Node:
    head, key = syntax.args
    if (named := pool_named(checker, head, scope)) and named[1] and named[1].section:
        checker.mention(head, "pools", named[1].id)
        return read_pool(checker, syntax, scope, *named, key)
    owner = checker.infer(head, scope)
    return through(owner, lambda it: _keyed(checker, syntax, it, key, scope, literal=False))


def _keyed(
    checker: Checker, syntax: Syntax, owner: Node, key: Syntax, scope: Scope, literal: bool
) -> Node:
    """`literal` is for `a.b`, where `b` can only be an id."""
    symbols, type = checker.symbols, owner.type
    if owner.op == Op.RATED:
        return _specialty(checker, syntax, owner, key, scope, literal)
    is_picks = owner.op == Op.SECTION and type.base != "map" and is_entry(type.item or type)
    if type.base == "list" and not is_picks:
        return checker.node(Op.INDEX, item_of(type), syntax, owner, checker.check(key, scope, INT))
    if type.base != "map" and not is_picks:
        return checker.mismatch("a list, a map or a section of entries", owner)
    kinds = type.kinds or item_of(type).kinds
    is_open = owner.op == Op.SECTION and symbols.sections[owner.name].open
    if (
        literal
        and is_open
        and symbols.from_outside
        and key.value not in symbols.entries(kinds).by_id
    ):
        entry = checker.node(Op.VALUE, entry_of(*kinds), key, value=fold(key.value))
    elif literal:
        entry = printed_entry(checker, key, kinds, key.value)
    else:
        entry = checker.infer(key, scope, entry_of(*kinds))
    if is_picks and entry.type == INT and type.base == "list":
        return checker.node(Op.INDEX, item_of(type), syntax, owner, entry)
    if not types.comparable(entry.type, entry_of(*kinds)):
        return checker.mismatch(f"an entry of {symbols.noun(kinds)}", entry)
    if entry.op == Op.ERROR:
        return entry
    if is_picks:
        return membership(symbols, checker.node(Op.OWNS, BOOL, syntax, entry, owner))
    if owner.op == Op.SECTION:
        return checker.node(Op.RATED, item_of(type), syntax, entry, owner)
    return checker.node(Op.INDEX, item_of(type), syntax, owner, entry)


def _specialty(
    checker: Checker, syntax: Syntax, rated: Node, key: Syntax, scope: Scope, literal: bool
) -> Node:
    entry, section = rated.args
    symbols = checker.symbols
    [kind, *_] = entry.type.kinds
    printed = symbols.entries(entry.type.kinds).by_id[entry.name] if entry.op == Op.ENTRY else None
    choices = symbols.choices(kind, printed)
    if not choices:
        return checker.error("type_error", "this rating has no specialties", syntax)
    type = choices[0].type
    if literal and not is_entry(type):
        key = key._replace(form="value")
    keyed = checker.node(Op.SPECIALTY, entry.type, syntax, entry, checker.check(key, scope, type))
    return checker.node(Op.RATED, rated.type, syntax, keyed, section)
