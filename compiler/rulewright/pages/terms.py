"""The rules that kinds, entries and sections share, as lines of a stat block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..formula.phrases import Words, capital, figure, join, say, series, spaced, text_of
from ..formula.tree import Formula
from ..runtime.rules import Bonus, Condition, Grant, Repeat, Scale
from ..runtime.things import Thing
from ..runtime.types import Field
from . import blocks as b
from .shelf import Shelf

_LONGEST_NEED = 60
_ARROW = " \N{RIGHTWARDS ARROW} "
_CONSEQUENCES = {"error": "", "warning": "warning only", "notice": "notice only"}


def path_words(shelf: Shelf, kind: str, path: Iterable[str]) -> Words:
    return join((shelf.words.link(f"entries.{kind}.{id}") for id in path), _ARROW)


def repeats(repeat: Repeat, choices: Iterable[Field]) -> str:
    if repeat.max == 1:
        return "Once only"
    names = {choice.id: choice.name for choice in choices}
    per = " and ".join(f"“{names.get(id, spaced(id))}”" for id in repeat.per)
    times = "Once" if repeat.max_each == 1 else f"Up to {repeat.max_each} times"
    each = f"{times} for each choice of {per}"
    if repeat.max is None:
        return each if per else "Any number of times"
    return f"{each}, and {repeat.max} times in all" if per else f"Up to {repeat.max} times"


@dataclass(frozen=True)
class Terms:
    """Words the rules of one entry, or of whatever entry they are applied to."""

    shelf: Shelf
    this: str = ""
    thing: Thing | None = None
    chosen: frozenset[str] = frozenset()

    def known(self, formula: Formula | None) -> Any:
        given = [] if self.thing is None or not (formula and formula.parameters) else [self.thing]
        return formula and self.shelf.words.known(formula, *given, chosen=self.chosen)

    def value(self, formula: Formula) -> Words:
        words = self.shelf.words
        known = None if self.thing is None else self.known(formula)
        if known is None:
            return words.value(formula, self.this, self.chosen)
        return words.show(known, formula.node.type)

    def fact(self, label: str, formula: Formula | None, anchor: str = "") -> b.Fact:
        lines = () if formula is None else (b.Line(capital(self.value(formula)), anchor),)
        return b.Fact(b.inline(label), lines)

    def conditions(
        self, label: str, conditions: Iterable[Condition[Formula]], quoted: bool = False
    ) -> b.Fact:
        """`quoted` ones are at home on another page, which has their details."""
        lines = (line for condition in conditions for line in self.condition(condition, quoted))
        return b.Fact(b.inline(label), tuple(lines))

    def needed(self, condition: Condition[Formula]) -> Words:
        words = self.shelf.words
        return words.english(self.this).thing_needed(words.tree(condition.holds, self.chosen))

    def condition(self, condition: Condition[Formula], quoted: bool = False) -> list[b.Line]:
        """In the author's own words if there are any, unless a few linked names say it all."""
        if self.thing is not None and len(condition.paths) > 1:
            one, *others = (path_words(self.shelf, self.thing.kind, p) for p in condition.paths)
            return [b.Line(one, condition.id), *(b.Line(say("or ", path)) for path in others)]
        words = self.shelf.words
        needed, tree = self.needed(condition), words.tree(condition.holds, self.chosen)
        content: b.Inlines = capital(needed or words.english(self.this).statement(tree))
        brief = needed and len(text_of(needed)) <= _LONGEST_NEED
        # A message that varies with the character is of no use here.
        own = self.shelf.note(condition.id) or b.with_code(
            "" if brief else self.known(condition.message) or ""
        )
        badge = b.styled("badge", _CONSEQUENCES[condition.severity])
        shown = b.inline(own or content, " " * bool(badge), badge)
        return [
            b.Line(
                b.inline(shown, b.styled("detail", content) if own and not quoted else ()),
                condition.id,
            )
        ]

    def replaces(self, rule: Formula) -> b.Fact:
        words = self.shelf.words
        tree = words.tree(rule, self.chosen)
        if tree.op in ("in", "==") and tree.args[0].op == "local" and tree.args[0].name == "old":
            return b.fact("Replaces", words.english(self.this).alternatives(tree.args[1]))
        return b.fact(
            "Replaces", "An earlier pick, where ", words.english(self.this).statement(tree)
        )

    def choices(self, label: str, fields: Iterable[tuple[str, Field]]) -> b.Fact:
        """Each field comes with its address."""
        lines = []
        for address, field in fields:
            when = f"; asked at rank {field.rank}" if field.rank else ""
            sort = say(": ", self.shelf.words.sort(field), when)
            note = self.shelf.note(address)
            explained = b.inline(". ", b.styled("note", note)) if note else ()
            lines.append(b.Line(b.inline(b.styled("strong", field.name), sort, explained), address))
        return b.Fact(b.inline(label), tuple(lines))

    def scale(self, scale: Scale[Formula] | None, address: str) -> list[b.Fact]:
        if scale is None:
            return []
        facts = [
            self.fact("Starts at", scale.base, f"{address}.base"),
            self.fact("Lowest", scale.min, f"{address}.min"),
            self.fact("Highest", scale.max, f"{address}.max"),
        ]
        if scale.increment not in (None, 1):
            facts.append(
                b.fact("In steps of", figure(scale.increment or 1), anchor=f"{address}.increment")
            )
        return facts

    def effects(self, label: str, effects: Sequence[Grant[Formula] | Bonus[Formula]]) -> b.Fact:
        lines = (b.Line(capital(words)) for effect in effects if (words := self.effect(effect)))
        return b.Fact(b.inline(label), tuple(lines))

    def effect(self, effect: Grant[Formula] | Bonus[Formula]) -> Words:
        """Nothing, if it does nothing for this entry."""
        applies = self.known(effect.when)
        adds = isinstance(effect, Bonus) or effect.action in ("add", "fund")
        if applies is False or (adds and self.known(effect.amount) == 0):
            return ()
        words = self.shelf.words
        english, scope = words.english(self.this), say()
        if effect.each is not None:
            items = words.tree(effect.each, self.chosen)
            english, scope = english.inside(items), say("for each ", english.one(items), ": ")

        def said(formula: Formula | None) -> Words:
            if formula is None:
                return ()
            return english.value(words.tree(formula, self.chosen)) if scope else self.value(formula)

        target, amount = said(effect.entry), said(effect.amount)
        if isinstance(effect, Bonus):
            type = words.link(f"bonus_types.{effect.type}") if effect.type else ()
            does = say(
                _added(amount, target or words.link(f"derived.{effect.to}")),
                type and say(" (", type, ")"),
            )
        elif effect.action == "give":
            answers = [say(f"{spaced(id)}: ", said(rule)) for id, rule in effect.choices.items()]
            does = say(target, say(" (", series(answers), ")") if answers else "")
        elif adds:
            group = "budgets" if effect.action == "fund" else "sections"
            does = _added(amount, target or words.link(f"{group}.{effect.to}"))
        elif effect.action == "set":
            does = say(target, " becomes ", amount)
        else:
            does = say(target, " rises to ", amount, " if it is lower")
        return say(
            scope, does, say(", if ", said(effect.when)) if effect.when and not applies else ""
        )


def _added(amount: Words, target: Words) -> Words:
    text = text_of(amount)
    if " " in text:
        return say("add ", amount, " to ", target)
    named = bool(target[0].address)
    return say("" if text.startswith("-") else "+", amount, " " if named else " to ", target)
