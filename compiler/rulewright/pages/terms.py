"""Words the rules that kinds, entries and sections share, as lines of a stat block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..formula.english import English
from ..formula.nodes import derived_address, is_local
from ..formula.operations import Op
from ..formula.phrases import (
    Words,
    capital,
    figure,
    join,
    say,
    series,
    spaced,
    tell,
    text_of,
    titled,
)
from ..formula.tree import Formula, Node
from ..formula.types import NUMBER
from ..messages import grammar, translate
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Bonus, Condition, Function, Grant, Kind, Repeat, Scale
from ..runtime.values.things import Thing
from ..runtime.values.types import Field
from . import blocks as b
from .context import PageContext
from .crosslinks import roll_aimed_at
from .wording import labelled, qualified, singular

_LONGEST_NEED = 60
_MOST_SPELT_OUT = 12
_ARROW = " \N{RIGHTWARDS ARROW} "


Effect = Grant[Formula] | Bonus[Formula]


def path_words(context: PageContext, kind: str, path: Iterable[str]) -> Words:
    return join((context.words.link(Address("entries", kind, id)) for id in path), _ARROW)


def repeats(repeat: Repeat, choices: Iterable[Field]) -> str:
    if repeat.max == 1 or not repeat.per:
        if repeat.max is None:
            return translate("pages.repeat_freely")
        return translate("pages.repeat", most=repeat.max)
    names = {choice.id: choice.name for choice in choices}
    per = [translate("pages.quoted", text=names.get(id, spaced(id))) for id in repeat.per]
    key = "pages.repeat_per" if repeat.max is None else "pages.repeat_per_and_in_all"
    often = translate(key, each=repeat.max_each, choices=per, most=repeat.max)
    return translate("pages.ranks_each", often=often) if repeat.ranks_each else often


def this_one(kind: Kind[Formula] | None) -> str:
    """What to call the entry in a rule for many."""
    return (
        translate("pages.this_of_kind", kind=kind.name) if kind else translate("pages.this_entry")
    )


@dataclass(frozen=True)
class RuleTerms:
    """Words the rules of one entry, or of whatever entry they are applied to."""

    context: PageContext
    this: str = ""
    thing: Thing | None = None
    chosen: frozenset[str] = frozenset()
    increment: Number | None = None
    """Of the ratings whose prices it words."""
    item: tuple[str, object] | None = None
    """The name and the value of one item of a `for`."""
    _trees: dict[Formula, Node] = field(default_factory=dict, init=False)

    @property
    def _how(self) -> dict[str, Any]:
        given = dict([self.item] if self.item else [])
        given |= {} if self.thing is None else {"this": self.thing}
        return {"given": given, "chosen": self.chosen, "increment": self.increment}

    @property
    def english(self) -> English:
        return self.context.words.english(self.this)

    def tree(self, formula: Formula) -> Node:
        if formula not in self._trees:
            self._trees[formula] = self.context.words.tree(formula, **self._how)
        return self._trees[formula]

    def known(self, formula: Formula | None) -> Any:
        if formula is None:
            return None
        value = self.context.words.constants.of(formula, self._how["given"], self.chosen)
        if value is None and (tree := self.tree(formula)).op == Op.VALUE and not tree.type.words:
            return tree.value
        return value

    def own(self, address: str, english: English | None = None) -> Words:
        return self.context.words.own(address, english or self.english, **self._how)

    def clause(self, formula: Formula) -> Words:
        """To follow "if"."""
        return self.english.statement(self.tree(formula))

    def value(self, formula: Formula, english: English | None = None) -> Words:
        if (known := self.known(formula)) is None:
            return (english or self.english).value(self.tree(formula))
        return self.context.words.result(formula, known)

    def derived(self, value: Function[Formula]) -> b.Inlines:
        """A kind's derived value for this entry, before bonuses."""
        words, body = self.context.words, value.body
        if (known := self.known(body)) is not None:
            return words.show(known, value.gives)
        exact = capital(self.value(body))
        own = self.context.note(body.address) if grammar.is_long(text_of(exact)) else ()
        return words.brief(body.place, exact, own)

    def capitalised(self, formula: Formula) -> Words:
        """To open a line. A label such as `d8` stays as it is written."""
        said, ladder = self.value(formula), self.context.words.ratings.given_by(formula)
        opens = ladder and any(text_of(said).startswith(label) for label, _ in ladder.ladder)
        return said if opens else capital(said)

    def fact(self, label: str, formula: Formula | None, anchor: str = "") -> b.FactRow:
        said = formula and self.context.words.brief(formula.place, self.capitalised(formula))
        return b.FactRow(b.inline(label), (b.FactLine(said, anchor),) if said else ())

    def conditions(
        self, label: str, conditions: Iterable[Condition[Formula]], quoted: bool = False
    ) -> b.FactRow:
        """`quoted` ones are at home on another page, which has their details."""
        lines = (line for condition in conditions for line in self.condition(condition, quoted))
        return b.FactRow(b.inline(label), tuple(lines))

    def needed(self, condition: Condition[Formula]) -> Words:
        return self.english.thing_needed(self._rule(condition))

    def _rule(self, condition: Condition[Formula]) -> Node:
        if condition.code != "invalid_choice":
            return self.tree(condition.holds)
        # A `where` plainly applies only to an answer that is given.
        return self.tree(replace(condition.holds, node=condition.holds.node.args[1]))

    def limit(self, condition: Condition[Formula]) -> b.Inlines:
        """A condition of a section or a stage, as a remark that can stand alone."""
        [(said, _)] = self.condition(condition, quoted=True)
        needed = self.needed(condition)
        return tell("pages.needs", requirement=needed) if said == capital(needed) else said

    def condition(self, condition: Condition[Formula], quoted: bool = False) -> list[b.FactLine]:
        """In the author's own words if there are any, unless a few linked names say it all."""
        if self.thing is not None and len(condition.paths) > 1:
            one, *others = (path_words(self.context, self.thing.kind, p) for p in condition.paths)
            return [
                b.FactLine(one, condition.id),
                *(b.FactLine(tell("pages.or_path", path=path)) for path in others),
            ]
        if condition.code == "not_owned":  # the line of its choice says the rest
            choice = self.context.words.name(Address(condition.id).parent)
            return [b.FactLine(tell("pages.must_stay_owned", choice=choice), condition.id)]
        needed = self.needed(condition)
        exact = capital(needed or self.english.statement(self._rule(condition)))
        names = needed and all(node.op != Op.FOR for node in self._rule(condition).walk())
        own: b.Inlines = capital(self.own(condition.id))
        if condition.code != "invalid_choice":  # there the text is of the choice, not the rule
            own = own or self.context.note(condition.id)
        if not (own or (names and len(text_of(needed)) <= _LONGEST_NEED)):
            # A message that varies with the character is of no use here.
            own = b.with_code(self.known(condition.message) or "")
        words, place = self.context.words, condition.holds.place
        shown = own if own and quoted else words.brief(place, exact, own)
        if condition.severity != "error":
            badge = b.styled("badge", translate("pages.consequence", severity=condition.severity))
            shown = b.inline(own or exact, " ", badge, shown[len(own or exact) :])
        return [b.FactLine(shown, condition.id)]

    def replaces(self, rule: Formula) -> b.FactRow:
        words = self.context.words
        tree = self.tree(rule)
        if tree.op in (Op.IN, Op.EQ) and is_local(tree.args[0], "old"):
            return b.fact(
                translate("pages.replaces"), words.english(self.this).alternatives(tree.args[1])
            )
        english = replace(
            words.english(self.this or translate("pages.replacing_pick")), subject="old"
        )
        condition = english.calling("old", translate("pages.replaced_pick")).statement(tree)
        return b.fact(translate("pages.replaces"), tell("pages.replaces_if", condition=condition))

    def exclusions(self, conditions: Iterable[Condition[Formula]]) -> b.FactRow:
        lines = []
        for condition in conditions:
            other = next(node for node in condition.holds.node.walk() if node.op == Op.ENTRY)
            lines.append(b.FactLine(self.context.words.english().value(other), condition.id))
        return b.FactRow(tell("pages.cannot_go_with"), tuple(lines))

    def choices(self, label: str, fields: Iterable[tuple[str, Field]]) -> b.FactRow:
        """Each field comes with its address."""
        lines = []
        for address, it in fields:
            sort = self.context.words.sort(it)
            if it.rank:
                sort = tell("pages.asked_at_rank", sort=sort, rank=str(it.rank))
            note = b.styled("note", self.context.note(address))
            line = b.tell(
                "pages.choice_with_note" if note else "pages.choice",
                name=b.styled("strong", it.name),
                sort=sort,
                note=note,
            )
            lines.append(b.FactLine(line, address))
        return b.FactRow(b.inline(label), tuple(lines))

    def scale(self, scale: Scale[Formula] | None, address: Address) -> list[b.FactRow]:
        if scale is None:
            return []
        facts = [
            self.fact(translate("pages.starts_at"), scale.base, address / "base"),
            self.fact(translate("pages.lowest"), scale.min, address / "min"),
            self.fact(translate("pages.highest"), scale.max, address / "max"),
        ]
        if scale.increment not in (None, 1):
            facts.append(
                b.fact(
                    translate("pages.in_steps_of"),
                    figure(scale.increment or 1),
                    anchor=address / "increment",
                )
            )
        return facts

    def effects(self, label: str, effects: Sequence[Effect]) -> b.FactRow:
        lines = []
        for _, (first, *others) in groupby(effects, _written_at):
            if exact := capital(self._exact(first, *others)):
                rule = first.amount or first.entry
                assert rule is not None
                own = capital(self._own_effect(first))
                lines.append(b.FactLine(self.context.words.brief(rule.place, exact, own)))
        return b.FactRow(b.inline(label), tuple(lines))

    def effect(self, effect: Effect) -> Words:
        """Nothing, if it does nothing for this entry."""
        return (exact := self._exact(effect)) and (self._own_effect(effect) or exact)

    def _inputs(self, effect: Effect) -> tuple[Field, ...]:
        roll = isinstance(effect, Bonus) and roll_aimed_at(effect)
        return self.context.words.things.rolls.by_id[roll.id].inputs if roll else ()

    def _own_effect(self, effect: Effect) -> Words:
        english = self.context.words.naming(self._inputs(effect), self.this)
        return self.own(address_of_effect(effect), english)

    def _exact(self, *effects: Effect) -> Words:
        """Of one, or of the gifts that were written as one list."""
        effect, words = effects[0], self.context.words
        english, each = words.naming(self._inputs(effect), self.this), effect.each
        if each is None:
            return self._once(english, *effects)
        if (items := self.known(each)) is not None and len(items) <= _MOST_SPELT_OUT:
            turns = (replace(self, item=(each.node.name, item)) for item in items)
            return series(filter(None, (it._once(english, *effects) for it in turns)), "semicolons")
        loop = words.loop(each, **self._how)
        if _shares(effect, each.node):
            return tell("pages.raises_each", entries=english.value(loop.args[0]))
        if _gives_each(effect, loop):
            return english.several(loop)
        does = self._once(english.inside(loop), *effects)
        return does and tell("pages.effect_for_each", item=english.one(loop), effect=does)

    def _once(self, english: English, *effects: Effect) -> Words:
        effect, words = effects[0], self.context.words
        applies = self.known(effect.when)
        adds = _action(effect) in ("add", "fund")
        size = self.known(effect.amount) if adds else None
        if applies is False or size == 0:
            return ()

        def said(formula: Formula | None) -> Words:
            return self.value(formula, english) if formula else ()

        target, amount = said(effect.entry), said(effect.amount)
        if effect.amount and self.tree(effect.amount).op == Op.IF:
            amount = english.term(self.tree(effect.amount))
        if isinstance(effect, Bonus):
            roll, inputs = roll_aimed_at(effect), self._inputs(effect)
            if effect.entry and effect.to in words.things.kind_values:
                entry = self.tree(effect.entry)
                target = english.value(Node(Op.DERIVED, NUMBER, entry.place, (entry,), effect.to))
            changed = target or words.link(roll or Address("derived", effect.to))
            if roll and effect.to != roll:
                step = Address(effect.to).id
                name = next(
                    (grammar.common(it.name) for it in inputs if it.id == step), spaced(step)
                )
                changed = tell("pages.step_of_roll", step=name, roll=changed)
            does = qualified(
                _added(amount, size, changed)
                if adds
                else tell("pages.bonus", op=effect.operation, target=changed, amount=amount),
                words.link(Address("bonus_types", effect.type)) if effect.type else (),
            )
        elif effect.action == "give":
            target = series(said(it.entry) for it in effects)
            answers = [
                labelled(titled(id), said(rule))
                for id, rule in effect.choices.items()
                if id != "quantity" or self.known(rule) != 1
            ]
            if effect.choose and effect.entry:
                offered = english.value(self.tree(effect.entry))
                target = tell("pages.choose_from", count=said(effect.choose), offered=offered)
            elif effect.asks:
                answers.append(tell("pages.you_answer_the_rest" if answers else "pages.you_answer"))
            does = qualified(target, series(answers, "semicolons" if effect.asks else "all_of"))
            if not words.ratings.sections[effect.to].entry_rules:  # it is not the entry as such
                does = tell(
                    "pages.gift_in", gift=does, section=words.link(Address("sections", effect.to))
                )
        elif effect.action == "fund":
            budget = words.link(Address("budgets", effect.to))
            does = _added(amount, size, singular(budget) if size in (1, -1) else budget)
        elif adds:
            does = _added(amount, size, target or words.link(Address("sections", effect.to)))
        elif effect.action == "set":
            does = tell("pages.becomes", name=target, value=amount)
        else:
            does = tell("pages.rises_to", name=target, value=amount)
        if effect.when and not applies:
            when = self.tree(effect.when)
            lacks = when.op == Op.NOT and when.args[0].op in (Op.OWNS, Op.IN)
            if lacks and target and english.thing_needed(when.args[0]) == target:
                does = tell("pages.effect_unless_held", effect=does)
            else:
                does = tell("pages.effect_if", effect=does, condition=english.statement(when))
        return does


def address_of_effect(effect: Effect) -> Address:
    rule = effect.amount or effect.entry
    assert rule is not None
    above = rule.address.parent
    return above.parent if above.id == "give" else above


def _written_at(effect: Effect) -> object:
    """Equal for the plain gifts that were written as one list."""
    alone = isinstance(effect, Grant) and (effect.asks or effect.choices)
    return id(effect) if alone else address_of_effect(effect)


def _action(effect: Effect) -> str:
    return effect.operation if isinstance(effect, Bonus) else effect.action


def _gives_each(effect: Effect, loop: Node) -> bool:
    """Whether it only gives the items themselves."""
    if not isinstance(effect, Grant) or effect.when or effect.asks or effect.choices:
        return False
    return effect.action == "give" and bool(effect.entry and is_local(effect.entry.node, loop.name))


def _shares(effect: Effect, items: Node) -> bool:
    """Whether it only adds each figure of a map to the entry beside it."""
    adds = _action(effect) == "add" and not derived_address(effect.to).is_within("kinds")
    if not (adds and effect.entry and effect.amount) or effect.when:
        return False
    (source, test, _), amount = items.args, effect.amount.node
    if source.op != Op.KEYS or test.op != Op.VALUE or amount.op != Op.INDEX:
        return False
    itself = all(is_local(node, items.name) for node in (effect.entry.node, amount.args[1]))
    maps = [[(n.op, n.name) for n in it.args[0].walk()] for it in (source, amount)]
    return itself and maps[0] == maps[1]


def _added(amount: Words, size: Number | None, target: Words) -> Words:
    """`size` is the amount, if that never varies."""
    if size is None:
        return tell("pages.add_amount", amount=amount, target=target)
    signed, named = say("+" * (size > 0), amount), bool(target[0].address)
    return tell(
        "pages.add_figure_to_name" if named else "pages.add_figure", amount=signed, target=target
    )
