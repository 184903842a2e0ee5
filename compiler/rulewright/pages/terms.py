"""Words the rules that kinds, entries and sections share, as lines of a stat block."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from ..formula.nodes import derived_address, is_local
from ..formula.operations import Op
from ..formula.phrases import Words, capital, figure, join, say, series, spaced, tell, text_of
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
from .simplify import settled
from .wording import labelled, qualified

_LONGEST_NEED = 60
_SET_BY_A_SHEET = frozenset(("granted", "quantity"))
_ARROW = " \N{RIGHTWARDS ARROW} "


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
    marks: Mapping[str, bool] | None = None
    """The entry's yes-or-no fields."""
    _needed: dict[Formula, Words] = field(default_factory=dict, init=False)

    def known(self, formula: Formula | None) -> Any:
        if formula is None:
            return None
        given = [self.thing] if self.thing is not None and formula.parameters else []
        value = self.context.words.known(formula, *given, chosen=self.chosen)
        if value is None and self.marks and formula.node.type.base == "bool":
            tree = self._tree(formula)
            return tree.value if tree.op == Op.VALUE else None
        return value

    def _tree(self, formula: Formula) -> Node:
        tree = self.context.words.tree(formula, self.chosen)
        return settled(tree, self.marks) if self.marks else tree

    def clause(self, formula: Formula) -> Words:
        """To follow "if"."""
        return self.context.words.english(self.this).statement(self._tree(formula))

    def value(self, formula: Formula) -> Words:
        words = self.context.words
        known = None if self.thing is None else self.known(formula)
        if known is None:
            return words.value(formula, self.this, self.chosen)
        return words.result(formula, known)

    def derived(self, value: Function[Formula]) -> Words:
        """A kind's derived value for this entry, before bonuses."""
        assert self.thing is not None
        words, chosen = self.context.words, self.chosen | _SET_BY_A_SHEET
        if (known := words.known(value.body, self.thing, chosen=chosen)) is not None:
            return words.show(known, value.gives)
        return capital(
            words.english(self.this).value(words.tree_for(value.body, self.thing, chosen))
        )

    def capitalised(self, formula: Formula) -> Words:
        """To open a line. A label such as `d8` stays as it is written."""
        said, ladder = self.value(formula), self.context.words.ratings.given_by(formula)
        opens = ladder and any(text_of(said).startswith(label) for label, _ in ladder.ladder)
        return said if opens else capital(said)

    def fact(self, label: str, formula: Formula | None, anchor: str = "") -> b.FactRow:
        lines = () if formula is None else (b.FactLine(self.capitalised(formula), anchor),)
        return b.FactRow(b.inline(label), lines)

    def conditions(
        self, label: str, conditions: Iterable[Condition[Formula]], quoted: bool = False
    ) -> b.FactRow:
        """`quoted` ones are at home on another page, which has their details."""
        lines = (line for condition in conditions for line in self.condition(condition, quoted))
        return b.FactRow(b.inline(label), tuple(lines))

    def needed(self, condition: Condition[Formula]) -> Words:
        if (holds := condition.holds) not in self._needed:
            self._needed[holds] = self.context.words.english(self.this).thing_needed(
                self._tree(holds)
            )
        return self._needed[holds]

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
        content: b.Inlines = capital(needed or self.clause(condition.holds))
        if (
            not condition.message
            and condition.severity == "error"
            and not self.context.note(condition.id)
        ):
            return [b.FactLine(content, condition.id)]
        brief = needed and len(text_of(needed)) <= _LONGEST_NEED
        # A message that varies with the character is of no use here.
        own = self.context.note(condition.id) or b.with_code(
            "" if brief else self.known(condition.message) or ""
        )
        badge = b.styled(
            "badge",
            ""
            if condition.severity == "error"
            else translate("pages.consequence", severity=condition.severity),
        )
        shown = b.inline(own or content, " " * bool(badge), badge)
        return [
            b.FactLine(
                b.inline(shown, b.styled("detail", content) if own and not quoted else ()),
                condition.id,
            )
        ]

    def replaces(self, rule: Formula) -> b.FactRow:
        words = self.context.words
        tree = words.tree(rule, self.chosen)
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

    def effects(self, label: str, effects: Sequence[Grant[Formula] | Bonus[Formula]]) -> b.FactRow:
        said = (self.effect(*together) for _, together in groupby(effects, _written_at))
        lines = (b.FactLine(capital(words)) for words in said if words)
        return b.FactRow(b.inline(label), tuple(lines))

    def effect(self, *effects: Grant[Formula] | Bonus[Formula]) -> Words:
        """One, or the gifts of one list. Nothing, if it does nothing for this entry."""
        effect = effects[0]
        applies = self.known(effect.when)
        adds = _action(effect) in ("add", "fund")
        size = self.known(effect.amount) if adds else None
        if applies is False or size == 0:
            return ()
        words = self.context.words
        roll = isinstance(effect, Bonus) and roll_aimed_at(effect)
        inputs = words.things.rolls.by_id[roll.id].inputs if roll else ()
        english, each = words.naming(inputs, self.this), say()
        if effect.each is not None:
            items = words.tree(effect.each, self.chosen)
            if shares := _shares(effect, items):
                return tell("pages.raises_each", entries=english.value(shares))
            english, each = english.inside(items), english.one(items)

        def said(formula: Formula | None) -> Words:
            if formula is None:
                return ()
            if each or (inputs and self.known(formula) is None):
                return english.value(words.tree(formula, self.chosen))
            return self.value(formula)

        target, amount = said(effect.entry), said(effect.amount)
        if isinstance(effect, Bonus):
            if effect.entry and effect.to in words.things.kind_values:
                entry = words.tree(effect.entry, self.chosen)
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
                labelled(spaced(id).capitalize(), said(rule)) for id, rule in effect.choices.items()
            ]
            if effect.choose and effect.entry:
                offered = english.value(words.tree(effect.entry, self.chosen))
                target = tell("pages.choose_from", count=said(effect.choose), offered=offered)
            elif effect.asks:
                answers.append(tell("pages.you_answer_the_rest" if answers else "pages.you_answer"))
            does = qualified(target, series(answers, "semicolons" if effect.asks else "all_of"))
            if not words.ratings.sections[effect.to].entry_rules:  # it is not the entry as such
                does = tell(
                    "pages.gift_in", gift=does, section=words.link(Address("sections", effect.to))
                )
        elif adds:
            group = "budgets" if effect.action == "fund" else "sections"
            does = _added(amount, size, target or words.link(Address(group, effect.to)))
        elif effect.action == "set":
            does = tell("pages.becomes", name=target, value=amount)
        else:
            does = tell("pages.rises_to", name=target, value=amount)
        if effect.when and not applies:
            when = self._tree(effect.when)
            lacks = when.op == Op.NOT and when.args[0].op in (Op.OWNS, Op.IN)
            if lacks and target and english.thing_needed(when.args[0]) == target:
                does = tell("pages.effect_unless_held", effect=does)
            else:
                does = tell("pages.effect_if", effect=does, condition=english.statement(when))
        return tell("pages.effect_for_each", item=each, effect=does) if each else does


def _written_at(effect: Grant[Formula] | Bonus[Formula]) -> object:
    """Equal for the plain gifts that were written as one list."""
    if isinstance(effect, Grant) and effect.entry and not (effect.asks or effect.choices):
        written = effect.entry.address.parent
        return written if written.id == "give" else id(effect)
    return id(effect)


def _action(effect: Grant[Formula] | Bonus[Formula]) -> str:
    return effect.operation if isinstance(effect, Bonus) else effect.action


def _shares(effect: Grant[Formula] | Bonus[Formula], items: Node) -> Node | None:
    """The map, if the effect only adds each of its figures to the entry beside it."""
    adds = _action(effect) == "add" and not derived_address(effect.to).is_within("kinds")
    if not (adds and effect.entry and effect.amount) or effect.when:
        return None
    (source, test, _), amount = items.args, effect.amount.node
    if source.op != Op.KEYS or test.op != Op.VALUE or amount.op != Op.INDEX:
        return None
    itself = all(is_local(node, items.name) for node in (effect.entry.node, amount.args[1]))
    maps = [[(n.op, n.name) for n in it.args[0].walk()] for it in (source, amount)]
    return source.args[0] if itself and maps[0] == maps[1] else None


def _added(amount: Words, size: Number | None, target: Words) -> Words:
    """`size` is the amount, if that never varies."""
    if size is None:
        return tell("pages.add_amount", amount=amount, target=target)
    signed, named = say("+" * (size > 0), amount), bool(target[0].address)
    return tell(
        "pages.add_figure_to_name" if named else "pages.add_figure", amount=signed, target=target
    )
