"""Words the rules that kinds, entries and sections share, as lines of a stat block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..formula.english import English
from ..formula.nodes import is_local, is_true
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
from .wording import labelled, qualified, row, singular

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
    if kind is None:
        return translate("pages.this_entry")
    return translate("pages.this_of_kind", kind=kind.name)


@dataclass(slots=True)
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
    _said: dict[Formula, tuple[Words, Words]] = field(default_factory=dict, init=False)

    @property
    def _given(self) -> dict[str, object]:
        given = dict([self.item] if self.item else [])
        return given if self.thing is None else given | {"this": self.thing}

    @property
    def _how(self) -> dict[str, Any]:
        return {"given": self._given, "chosen": self.chosen, "increment": self.increment}

    @property
    def english(self) -> English:
        return self.context.words.english(self.this)

    def tree(self, formula: Formula) -> Node:
        if formula not in self._trees:
            self._trees[formula] = self.context.words.tree(formula, **self._how)
        return self._trees[formula]

    def known(self, formula: Formula | None, **given: object) -> Any:
        if formula is None:
            return None
        value = self.context.words.constants.of(formula, self._given | given, self.chosen)
        if value is None and (tree := self.tree(formula)).op == Op.VALUE and not tree.type.words:
            return tree.value
        return value

    def own(self, address: str, english: English | None = None) -> Words:
        if address not in self.context.book.wordings:
            return ()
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

    def fact(self, key: str, formula: Formula | None, anchor: str = "") -> b.FactRow:
        said = self.context.words.brief(formula.place, self.capitalised(formula)) if formula else ()
        return row(key, said, anchor=anchor)

    def conditions(
        self, label: str, conditions: Iterable[Condition[Formula]], quoted: bool = False
    ) -> b.FactRow:
        """`quoted` ones are at home on another page, which has their details."""
        lines = (line for condition in conditions for line in self.condition(condition, quoted))
        return b.FactRow(b.inline(label), tuple(lines))

    def _rule(self, condition: Condition[Formula]) -> Node:
        if condition.code != "invalid_choice":
            return self.tree(condition.holds)
        # A `where` plainly applies only to an answer that is given.
        return self.tree(replace(condition.holds, node=condition.holds.node.args[1]))

    def _worded(self, condition: Condition[Formula]) -> tuple[Words, Words]:
        """What it needs, if it reads as that, and its exact words. Lists repeat them."""
        if condition.holds not in self._said:
            rule = self._rule(condition)
            needed = self.english.thing_needed(rule)
            self._said[condition.holds] = needed, capital(needed or self.english.statement(rule))
        return self._said[condition.holds]

    def limit(self, condition: Condition[Formula]) -> b.Inlines:
        """A condition of a section or a stage, as a remark that can stand alone."""
        [(said, _)] = self.condition(condition, quoted=True)
        needed, _ = self._worded(condition)
        return tell("pages.needs", requirement=needed) if said == capital(needed) else said

    def condition(self, condition: Condition[Formula], quoted: bool = False) -> list[b.FactLine]:
        """Not by its `message`, which tells of a failure and may say the opposite."""
        if self.thing is not None and len(condition.paths) > 1:
            one, *others = (path_words(self.context, self.thing.kind, p) for p in condition.paths)
            more = (b.FactLine(tell("pages.or_path", path=path)) for path in others)
            return [b.FactLine(one, condition.id), *more]
        if condition.code == "not_owned":  # the line of its choice says the rest
            choice = self.context.words.name(Address(condition.id).parent)
            return [b.FactLine(tell("pages.must_stay_owned", choice=choice), condition.id)]
        needed, exact = self._worded(condition)
        own: b.Inlines = capital(self.own(condition.id)) or self.context.note(condition.id)
        if condition.code == "invalid_choice":  # a `where` has no other words of the author's
            own = () if needed else b.with_code(self.known(condition.message) or "")
        words, place = self.context.words, condition.holds.place
        shown = own if own and quoted else words.brief(place, exact, own)
        if condition.severity != "error":
            badge = b.styled("badge", translate("pages.consequence", severity=condition.severity))
            shown = b.inline(own or exact, " ", badge, shown[len(own or exact) :])
        return [b.FactLine(shown, condition.id)]

    def replaces(self, rule: Formula) -> b.FactRow:
        tree = self.tree(rule)
        if tree.op in (Op.IN, Op.EQ) and is_local(tree.args[0], "old"):
            return row("pages.replaces", self.english.alternatives(tree.args[1]))
        this = self.this or translate("pages.replacing_pick")
        english = replace(self.english, this=this, subject="old")
        condition = english.calling("old", translate("pages.replaced_pick")).statement(tree)
        return row("pages.replaces", tell("pages.replaces_if", condition=condition))

    def exclusions(self, conditions: Iterable[Condition[Formula]]) -> b.FactRow:
        lines = []
        for condition in conditions:
            other = next(node for node in condition.holds.node.walk() if node.op == Op.ENTRY)
            lines.append(b.FactLine(self.english.value(other), condition.id))
        return b.FactRow(tell("pages.cannot_go_with"), tuple(lines))

    def choices(self, label: str, fields: Iterable[tuple[str, Field]]) -> b.FactRow:
        """Each field comes with its address."""
        lines = (self.answer(at, it.name, self.context.words.sort(it)) for at, it in fields)
        return b.FactRow(b.inline(label), tuple(lines))

    def answer(self, address: str, name: str, sort: Words) -> b.FactLine:
        note = b.styled("note", self.context.note(address))
        key = "pages.choice_with_note" if note else "pages.choice"
        return b.FactLine(b.tell(key, name=b.styled("strong", name), sort=sort, note=note), address)

    def scale(self, scale: Scale[Formula] | None, address: Address) -> list[b.FactRow]:
        scale = scale or Scale()
        step = figure(scale.increment) if scale.increment and scale.increment != 1 else ""
        return [
            self.fact("pages.starts_at", scale.base, address / "base"),
            self.fact("pages.lowest", scale.min, address / "min"),
            self.fact("pages.highest", scale.max, address / "max"),
            row("pages.in_steps_of", step, anchor=address / "increment"),
        ]

    def effects(self, label: str, effects: Sequence[Effect], rated: bool = False) -> b.FactRow:
        """The grants of what is `rated` come with each increase."""
        lines = []
        for _, (first, *others) in groupby(effects, _written_at):
            if exact := self._exact(first, *others):
                exact = tell("pages.for_each_increase", price=exact) if rated else exact
                own, place = capital(self._own_effect(first)), _rule_of(first).place
                lines.append(b.FactLine(self.context.words.brief(place, capital(exact), own)))
        return b.FactRow(b.inline(label), tuple(lines))

    def effect(self, effect: Effect) -> Words:
        """Nothing, if it does nothing for this entry."""
        return (exact := self._exact(effect)) and (self._own_effect(effect) or exact)

    def _inputs(self, effect: Effect) -> tuple[Field, ...]:
        roll = isinstance(effect, Bonus) and roll_aimed_at(effect)
        return self.context.words.things.rolls.by_id[roll.id].inputs if roll else ()

    def _own_effect(self, effect: Effect) -> Words:
        english = self.context.words.naming(self._inputs(effect), self.this)
        return self.own(_address_of(effect), english)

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
        return does and tell("pages.effect_for_each", item=english.each(loop), effect=does)

    def _once(self, english: English, *effects: Effect) -> Words:
        effect = effects[0]
        applies, action = self.known(effect.when), _action(effect)
        size = self.known(effect.amount) if action in ("add", "fund") else None
        if applies is False or size == 0:
            return ()
        target = series(self._target(english, it) for it in effects)
        amount = self.value(effect.amount, english) if effect.amount else ()
        if effect.amount and self.tree(effect.amount).op == Op.IF:
            amount = english.term(self.tree(effect.amount))
        if action in ("add", "fund"):
            one = action == "fund" and size in (1, -1)
            does = _added(amount, size, singular(target) if one else target)
        elif isinstance(effect, Bonus):
            does = tell("pages.bonus", op=action, target=target, amount=amount)
        elif action == "give":
            does = self._gift(english, effect, target)
        else:
            key = "pages.becomes" if action == "set" else "pages.rises_to"
            does = tell(key, name=target, value=amount)
        if isinstance(effect, Bonus) and effect.type:
            does = qualified(does, self.context.words.link(Address("bonus_types", effect.type)))
        if not effect.when or applies:
            return does
        when = self.tree(effect.when)
        lacks = when.op == Op.NOT and when.args[0].op in (Op.OWNS, Op.IN)
        if lacks and english.thing_needed(when.args[0]) == target:
            return tell("pages.effect_unless_held", effect=does)
        return tell("pages.effect_if", effect=does, condition=english.statement(when))

    def _target(self, english: English, effect: Effect) -> Words:
        """What it changes or gives."""
        words, entry = self.context.words, effect.entry
        if entry and effect.to in words.things.kind_values:
            value = Node(Op.DERIVED, NUMBER, entry.place, (self.tree(entry),), effect.to)
            return english.value(value)
        if entry:
            return self.value(entry, english)
        if isinstance(effect, Grant):
            group = "budgets" if effect.action == "fund" else "sections"
            return words.link(Address(group, effect.to))
        roll, step = roll_aimed_at(effect), Address(effect.to).id
        if not roll or effect.to == roll:
            return words.link(roll or Address("derived", effect.to))
        names = {it.id: grammar.common(it.name) for it in self._inputs(effect)}
        return tell("pages.step_of_roll", step=names.get(step, spaced(step)), roll=words.link(roll))

    def _gift(self, english: English, grant: Grant[Formula], gift: Words) -> Words:
        words = self.context.words
        answers = [
            labelled(titled(id), self.value(rule, english))
            for id, rule in grant.choices.items()
            if id != "quantity" or self.known(rule) != 1
        ]
        if grant.choose and grant.entry:
            count, offered = (
                self.value(grant.choose, english),
                english.value(self.tree(grant.entry)),
            )
            gift = tell("pages.choose_from", count=count, offered=offered)
        elif grant.asks:
            answers.append(tell("pages.you_answer_the_rest" if answers else "pages.you_answer"))
        gift = qualified(gift, series(answers, "semicolons" if grant.asks else "all_of"))
        if words.ratings.sections[grant.to].entry_rules:  # otherwise it is not the entry as such
            return gift
        return tell("pages.gift_in", gift=gift, section=words.link(Address("sections", grant.to)))


def _rule_of(effect: Effect) -> Formula:
    rule = effect.amount or effect.entry
    assert rule is not None
    return rule


def _address_of(effect: Effect) -> Address:
    above = _rule_of(effect).address.parent
    return above.parent if above.id == "give" else above


def _written_at(effect: Effect) -> object:
    """Equal for the plain gifts that were written as one list."""
    alone = isinstance(effect, Grant) and (effect.asks or effect.choices)
    return id(effect) if alone else _address_of(effect)


def _action(effect: Effect) -> str:
    return effect.operation if isinstance(effect, Bonus) else effect.action


def _gives_each(effect: Effect, loop: Node) -> bool:
    """Whether it only gives the items themselves."""
    if not isinstance(effect, Grant) or effect.when or effect.asks or effect.choices:
        return False
    return effect.action == "give" and bool(effect.entry and is_local(effect.entry.node, loop.name))


def _shares(effect: Effect, loop: Node) -> bool:
    """Whether it only adds each figure of a map to the entry beside it."""
    if _action(effect) != "add" or effect.when or "." in effect.to or not effect.entry:
        return False
    source, test, _ = loop.args
    item = Node(Op.LOCAL, NUMBER, loop.place, name=loop.name)
    wanted = (item, source._replace(op=Op.INDEX, args=(*source.args, item)))
    written = (it.node for it in (effect.entry, effect.amount) if it)
    shapes = [[(n.op, n.name) for it in nodes for n in it.walk()] for nodes in (wanted, written)]
    return source.op == Op.KEYS and is_true(test) and shapes[0] == shapes[1]


def _added(amount: Words, size: Number | None, target: Words) -> Words:
    """`size` is the amount, if that never varies."""
    if size is None:
        return tell("pages.add_amount", amount=amount, target=target)
    key = "pages.add_figure_to_name" if target[0].address else "pages.add_figure"
    return tell(key, amount=say("+" * (size > 0), amount), target=target)
