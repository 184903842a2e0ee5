"""Type checking of what only play has: other characters, and pools."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..runtime.values.rules import Pool
from .checker import Checker
from .operations import Op
from .symbols import Scope
from .syntax import Syntax
from .tree import Node
from .types import CHARACTER, INT, NUMBER, as_foreign, list_of

_READS_CHARACTER = frozenset(
    (Op.SECTION, Op.DERIVED, Op.CALL, Op.ROLL, Op.RECUR, Op.EFFECTIVE, Op.BUDGET, Op.OPTION)
    + (Op.GM, Op.STEP, Op.NAME, Op.LINK, Op.POOL)
)


def of(who: Node, node: Node) -> Node:
    """All of it as `who` sees it."""
    if Op.ERROR in (who.op, node.op):
        return node if node.op == Op.ERROR else who
    return Node(Op.OF, as_foreign(node.type), node.place, (who, node))


def asked_of(who: Node, node: Node, theirs: tuple[Node, ...] = ()) -> Node:
    """One question to `who`. Its operands, but for `theirs`, are still the asker's own."""

    def own(arg: Node) -> Node:
        if any(arg is it for it in theirs) or all(
            it.op not in _READS_CHARACTER for it in arg.walk()
        ):
            return arg
        return Node(Op.OF, arg.type, arg.place, (Node(Op.SELF, CHARACTER, arg.place), arg))

    return of(who, node._replace(args=tuple(map(own, node.args))))


def through(owner: Node, ask: Callable[[Node], Node]) -> Node:
    """Asks something more of a value, which may be another character's."""
    if owner.op != Op.OF:
        return ask(owner)
    who, inner = owner.args
    return asked_of(who, ask(inner), (inner, *inner.args))


def link(checker: Checker, at: Syntax, id: str) -> Node:
    checker.mention(at, "links", id)
    several = checker.symbols.links[id].several
    return checker.node(Op.LINK, list_of(CHARACTER) if several else CHARACTER, at, name=id)


def _is_namespace(checker: Checker, name: object, scope: Scope) -> bool:
    """`pools` yields to an author's own use of the word."""
    symbols = checker.symbols
    taken = (
        scope.locals,
        scope.fields,
        symbols.sections,
        symbols.kinds,
        *symbols.functions.values(),
    )
    return name == "pools" and bool(symbols.pools) and not any("pools" in it for it in taken)


def pool_named(
    checker: Checker, syntax: Syntax, scope: Scope
) -> tuple[Syntax | None, Pool[Any] | None] | None:
    """For `pools.ID` or `who.pools.ID`: whose it is, and the pool if there is one of that id."""
    pools = checker.symbols.pools
    if not pools or syntax.form not in ("name", "member"):
        return None
    head = syntax.args[0] if syntax.args else None
    if head and head.form in ("name", "member") and _is_namespace(checker, head.value, scope):
        return head.args[0] if head.args else None, pools.get(syntax.value)
    if checker.aiming and syntax.value in pools:
        return head, pools[syntax.value]
    return None


def read_pool(
    checker: Checker,
    at: Syntax,
    scope: Scope,
    whose: Syntax | None,
    pool: Pool[Any] | None,
    key: Syntax | None = None,
) -> Node:
    """What is left of it. `key` is the entry, for a pool of which each has its own."""
    if pool is None:
        return checker.unknown(at.value, "pool", at, checker.symbols.pools)
    if key is None:
        checker.mention(at, "pools", pool.id)
    if pool.section and key is None:
        message = f"each of `{pool.section}` has its own `{pool.id}`"
        return checker.error("type_error", message, at, f"write `pools.{pool.id}[x]`")
    aiming, checker.aiming = checker.aiming, False
    entry = [checker.check(key, scope, checker.symbols.sections[pool.section].type)] if key else []
    node = checker.node(
        Op.POOL, INT if pool.whole else NUMBER, at, *entry, name=pool.id, value="left"
    )
    node = asked_of(checker.check(whose, scope, CHARACTER), node) if whose else node
    checker.aiming = aiming
    return node


def pool_figure(checker: Checker, at: Syntax, left: Node, id: str) -> Node:
    sorts = [sort.id for sort in checker.symbols.pools[left.name].sorts]
    if id not in ("left", "max", "spent", *sorts):
        names = ["left", "max", "spent", *sorts]
        help = "write " + " or ".join(f"`.{name}`" for name in names)
        return checker.unknown(id, "figure of this pool", at, names, help)
    return left._replace(value=f"spent.{id}" if id in sorts else id, place=checker.place(at))
