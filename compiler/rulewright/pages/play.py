"""The pages of play: actions, pools, times, links and the order of turns."""

from __future__ import annotations

from collections.abc import Iterator

from ..checks.play import aim_of
from ..formula.english import English
from ..formula.operations import Op
from ..formula.phrases import Words, capital, capitalised, series, tell
from ..formula.tree import Formula
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.rules import Action, Condition, Effect, Entry, Pool, Section
from ..runtime.values.types import Field
from . import blocks as b
from .context import PageContext, group_links, group_page, member_name
from .effects import EffectWords, speaking_of
from .formulas import briefly, cases
from .terms import RuleTerms
from .wording import qualified

TURN_ORDER = Address("turn_order")


def actions_page(context: PageContext) -> b.Page:
    def cards(inner: bool) -> b.Blocks:
        ids = [action.id for action in context.rules.actions if action.inner == inner]
        return (b.Cards(tuple(context.card(Address("actions", id)) for id in ids)),) if ids else ()

    blocks = (
        b.paragraph(translate("pages.actions_note")),
        *cards(inner=False),
        *b.titled(translate("pages.inner_actions"), cards(inner=True)),
    )
    return group_page("actions", blocks)


def action_page(context: PageContext, action: Action[Formula]) -> b.Page:
    address, words = Address("actions", action.id), context.words
    english = speaking_of(words, action)

    def need(rule: Condition[Formula]) -> b.FactLine:
        tree = words.tree(rule.holds)
        exact = capital(english.thing_needed(tree) or english.statement(tree))
        own = capital(words.own(rule.id, english))
        return b.FactLine(words.brief(rule.holds.place, exact, own), rule.id)

    costs = (
        b.FactLine(EffectWords(words, english, cost).cost(), "" if at else address / "costs")
        for at, cost in enumerate(action.costs)
    )
    facts = [
        _given(context, address, action.inputs),
        b.FactRow(tell("pages.requires"), tuple(map(need, action.requires))),
        b.FactRow(tell("pages.action_costs"), tuple(costs)),
        *(_worked(context, english, capitalised(step.name), step.value) for step in action.steps),
    ]
    effects = tuple(
        (b.paragraph(EffectWords(words, english, effect).line(address / "effects" / at)),)
        for at, effect in enumerate(action.effects)
    )
    result = [
        _worked(context, english, translate("pages.result"), it) for it in [action.result] if it
    ]
    blocks = (
        *context.opening(address),
        *[b.paragraph(translate("pages.inner_note"), quiet=True)] * action.inner,
        *b.stat_block(facts),
        *b.titled(translate("pages.what_happens"), (b.Bullets(effects, 1),) if effects else ()),
        *b.stat_block(result),
        *context.closing(address),
        *context.see_also(address),
    )
    around = context.around(address, context.things("actions"))
    return b.Page(
        address, action.name, blocks, member_name("actions"), group_links("actions"), *around
    )


def _given(context: PageContext, owner: Address, inputs: tuple[Field, ...]) -> b.FactRow:
    fields = ((owner / "inputs" / field.id, field) for field in inputs)
    return RuleTerms(context).choices(translate("pages.given"), fields)


def _worked(context: PageContext, english: English, name: str, formula: Formula) -> b.FactRow:
    tree = context.words.tree(formula, links=True)
    lines = cases(english, tree)
    if tree.type.base == "bool" and tree.op not in (Op.IF, Op.VALUE):
        lines = iter([tell("pages.yes_if", condition=english.statement(tree))])
    return briefly(context, formula, b.FactRow(b.inline(name), tuple(map(b.FactLine, lines))))


def turn_order_page(context: PageContext) -> b.Page:
    order, words = context.rules.turn_order, context.words
    assert order is not None
    english = words.naming(order.inputs)
    first = "lowest" if order.lowest_first else "highest"
    ties = [
        tell("pages.tie_by", first=first, figure=english.value(words.tree(tie.value, links=True)))
        for tie in order.ties
    ]
    ties.append(tell("pages.tie_again" if order.again else "pages.tie_stands"))
    blocks = (
        *context.opening(TURN_ORDER),
        b.paragraph(translate("pages.turn_order_note", first=first)),
        *b.stat_block(
            [
                _given(context, TURN_ORDER, order.inputs),
                _worked(context, english, capitalised(order.roll.name), order.roll.value),
            ]
        ),
        b.heading(translate("pages.ties")),
        b.Bullets(tuple((b.paragraph(tie),) for tie in ties), 1),
        *context.closing(TURN_ORDER),
    )
    return group_page(TURN_ORDER, blocks)


def _effects(context: PageContext, on: str) -> Iterator[tuple[Action[Formula], Effect[Formula]]]:
    for action in context.rules.actions:
        yield from ((action, it) for it in (*action.costs, *action.effects) if aim_of(it) == on)


def _by(context: PageContext, on: str, *verbs: str) -> Words:
    """The actions that do this to it."""
    ids = dict.fromkeys(action.id for action, it in _effects(context, on) if it.verb in verbs)
    return context.some_links(Address("actions", id) for id in ids)


def _resets(context: PageContext, times: tuple[str, ...]) -> Words:
    """With the longer times that end one of them."""
    every = (it for it in context.rules.times if {it.id, *it.ends}.intersection(times))
    names = [context.words.link(Address("times", time.id)) for time in every]
    return tell("pages.when_time_passes", times=names) if names else ()


def _stated(*facts: tuple[str, Words]) -> list[b.FactRow]:
    return [b.fact(name, capital(words)) for name, words in facts if words]


def pools_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    for pool in context.rules.pools:
        blocks += context.part(Address("pools", pool.id), *b.stat_block(_pool(context, pool)))
    return group_page("pools", blocks)


def _pool(context: PageContext, pool: Pool[Formula]) -> list[b.FactRow]:
    address, words = Address("pools", pool.id), context.words
    holders = pool.section and words.link(Address("sections", pool.section))
    sorts = [sort.name for sort in pool.sorts]
    return _stated(
        (
            translate("pages.held_by"),
            tell("pages.one_for_each", section=holders) if holders else (),
        ),
        (translate("pages.starts"), tell("pages.empty" if pool.starts_empty else "pages.full")),
        (translate("pages.highest"), words.value(pool.max) if pool.max else tell("pages.no_limit")),
        (translate("pages.lowest"), words.value(pool.min) if pool.min else words.show(0)),
        (translate("pages.sorts"), tell("pages.sorts_note", sorts=sorts) if sorts else ()),
        (translate("pages.starts_anew"), _resets(context, pool.resets)),
        (translate("pages.lowered_by"), _by(context, address, "lose")),
        (translate("pages.raised_by"), _by(context, address, "gain")),
        (translate("pages.set_by"), _by(context, address, "set")),
    )


def times_page(context: PageContext) -> b.Page:
    rules, links = context.rules, context.words.links
    blocks: list[b.Block] = [b.paragraph(translate("pages.times_note"))]
    for time in rules.times:
        address, over = Address("times", time.id), {time.id, *time.ends}
        pools = (Address("pools", it.id) for it in rules.pools if over.intersection(it.resets))
        sections = (it.address for it in rules.sections if over.intersection(it.resets))
        facts = _stated(
            (translate("pages.passes_with"), _by(context, address, "pass")),
            (translate("pages.also_ends"), links(Address("times", id) for id in time.ends)),
            (translate("pages.renews"), links(pools)),
            (translate("pages.empties"), links(sections)),
        )
        blocks += context.part(address, *b.stat_block(facts))
    return group_page("times", blocks)


def links_page(context: PageContext) -> b.Page:
    blocks: list[b.Block] = []
    for link in context.rules.links:
        note = translate("pages.link_to_several" if link.several else "pages.link_to_one")
        blocks += context.part(Address("links", link.id), b.paragraph(note))
    return group_page("links", blocks)


def section_facts(context: PageContext, section: Section[Formula]) -> list[b.FactRow]:
    """Of a section of play."""
    return _stated(
        (translate("pages.in_play"), tell("pages.play_section_note")),
        (translate("pages.filled_by"), _by(context, section.address, "give")),
        (translate("pages.taken_out_by"), _by(context, section.address, "remove", "clear")),
        (translate("pages.emptied"), _resets(context, section.resets)),
    )


def entry_facts(
    context: PageContext, section: Section[Formula], entry: Entry[Formula]
) -> list[b.FactRow]:
    """What puts an entry into a section of play, and what takes it out."""
    words = context.words
    found: dict[tuple[bool, bool], dict[Words, None]] = {}
    for action, effect in _effects(context, section.address):
        pick = effect.entry.node if effect.entry else None
        certain = pick is None or pick.op == Op.ENTRY
        if pick and (entry.kind not in pick.type.kinds or (certain and pick.name != entry.id)):
            continue
        lasts = EffectWords(words, speaking_of(words, action), effect).lasts()
        said = qualified(
            words.link(Address("actions", action.id)), lasts and tell("pages.for_span", span=lasts)
        )
        found.setdefault((effect.verb == "give", certain), {})[said] = None

    def actions(gives: bool, certain: bool) -> Words:
        return series(found.get((gives, certain), ()), "commas")

    ends = [
        *[tell("pages.time_runs_out")]
        * any(
            effect.time and effect.entry and effect.entry.node.name == entry.id
            for _, effect in _effects(context, section.address)
        ),
        _resets(context, section.resets),
        *[tell("pages.another_takes_its_place")] * section.single,
    ]
    return [
        *_stated(
            (translate("pages.held_in"), words.link(section.address)),
            (translate("pages.given_by"), actions(True, True)),
            (translate("pages.may_be_given_by"), actions(True, False)),
            (translate("pages.ended_by"), actions(False, True)),
            (translate("pages.may_be_ended_by"), actions(False, False)),
        ),
        b.FactRow(tell("pages.ends"), tuple(b.FactLine(capital(end)) for end in ends if end)),
    ]
