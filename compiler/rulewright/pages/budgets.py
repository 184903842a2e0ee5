"""The page of budgets, and what each has to spend in a stage."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..formula.operations import Op
from ..formula.phrases import capital, tell
from ..formula.tree import Formula, Node
from ..runtime.values.address import Address
from ..runtime.values.rules import Budget, Stage
from . import blocks as b
from .context import PageContext, group_page
from .crosslinks import holders
from .wording import row


def _allowance(context: PageContext, budget: Budget[Formula], allowed: Formula | None) -> b.Inlines:
    words = context.words
    own = capital(words.own(budget.address, words.english()))
    if allowed and words.known(allowed) != 0:
        return words.brief(allowed.place, capital(words.value(allowed)), own)
    named = {words.name(it): it for it in reversed([*context.contributors.get(budget.address, ())])}
    givers = context.some_links(reversed(named.values()))
    return own or (
        tell("pages.only_granted_by", givers=givers) if givers else tell("pages.nothing")
    )


def _reached(context: PageContext, stages: Sequence[Stage[Formula]]) -> set[str]:
    """The sections that these stages can change, by a purchase, a sale or a grant."""
    sections = context.words.ratings.sections
    found = {id for stage in stages for id in (*stage.buy, *stage.sell)}
    gifts = {
        (at.parts[1], grant.to)
        for at, holder in holders(context.rules)
        for grant in holder.grants
        if grant.action != "fund"
    }
    pending = sorted(found)
    for id in pending:
        new = {to for kind, to in gifts if kind in sections[id].type.kinds} - found
        found |= new
        pending += new
    return found


def _without_numbers(node: Node, empty: set[str]) -> Node:
    if node.op == Op.SECTION and node.name in empty and not node.type.kinds:
        return Node(Op.VALUE, node.type, node.place, value=0)
    return node._replace(args=tuple(_without_numbers(arg, empty) for arg in node.args))


def to_spend(context: PageContext, budget: Budget[Formula], stage: Stage[Formula]) -> b.Inlines:
    """One budget serves all its stages, so only the first of them has the amount."""
    rules, link, allowed = context.rules, context.words.link, budget.allowed
    place = budget.stages.index(stage.id)
    if budget.resets or not place:
        so_far = rules.stages[: rules.stages.index(stage) + 1]
        empty = {it.id for it in rules.sections} - _reached(context, so_far)
        allowed = allowed and replace(allowed, node=_without_numbers(allowed.node, empty))
        note = tell("pages.anew_each_step") if budget.resets == "step" and stage.repeats else ()
        return b.remarked(_allowance(context, budget, allowed), note)
    before, ids = budget.stages[place - 1], [it.id for it in rules.stages]
    earlier, reads = link(Address("stages", before)), allowed.reads if allowed else ()
    traceable = all(
        it.what in ("section", "derived", "option") and not it.effective for it in reads
    )
    if allowed and not traceable:
        return tell("pages.left_of_total", stage=earlier, total=context.words.value(allowed))
    reached = _reached(context, rules.stages[ids.index(before) + 1 : ids.index(stage.id) + 1])
    kinds = {Address(it).parts[1] for it in context.contributors.get(budget.address, ())}
    read = {it.id for it in reads if it.what == "section"}
    sources = [
        link(it.address)
        for it in rules.sections
        if it.id in reached and (it.id in read or not kinds.isdisjoint(it.type.kinds))
    ]
    key = "pages.left_and_more" if sources else "pages.left_from"
    return tell(key, stage=earlier, sources=sources)


def budgets_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    words = context.words
    for it in context.rules.budgets:
        funded = it.allowed and words.known(it.allowed) != 0  # else the givers are its allowance
        givers = context.contributors.get(it.address, ()) if funded else ()
        leftover = () if it.leftover == "allow" else tell("pages.leftover", rule=it.leftover)
        facts = [
            row("pages.you_have", _allowance(context, it, it.allowed)),
            row("pages.changed_by", context.some_links(givers)),
            row("pages.spent_in", words.links(Address("stages", id) for id in it.stages)),
            row("pages.lapses_after", it.until and words.link(Address("stages", it.until))),
            row("pages.starts_anew", it.resets and tell("pages.resets", when=it.resets)),
            row("pages.any_left_over", leftover),
        ]
        blocks += context.part(it.address, *b.stat_block(facts))
    return group_page("budgets", blocks)
