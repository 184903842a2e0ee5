"""Encodes the parts that many things share: descriptions, fields, conditions, grants, scales."""

from __future__ import annotations

from collections.abc import Iterable

from ...formula.lowering import type_json
from ...formula.phrases import text_of
from ...formula.tree import Formula
from ...model.rulebook import Text
from ...pages.context import PageContext
from ...pages.terms import RuleTerms
from ...runtime.values.address import Address
from ...runtime.values.rules import Bonus, Condition, Gauge, Grant, Repeat, Scale
from ...runtime.values.things import Thing, to_json
from ...runtime.values.types import Field
from .trees import Json, TreeEncoder, stated
from .versions import is_additive


class Parts:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._trees = TreeEncoder(
            context.words.program.unit.specialised, is_additive(context.rules)
        )

    def markdown(self, text: Text | None, this: Thing | None = None) -> str:
        return self._context.words.markdown(text, this).strip() if text else ""

    def described(self, address: str, this: Thing | None = None) -> Json:
        about = self._context.book.about.get(address)
        if about is None:
            return {}
        return stated(
            text=self.markdown(about.text, this),
            rulings=list(about.rulings),
            credit=stated(source=about.source, licence=about.licence),
        )

    def named(self, address: Address, this: Thing | None = None) -> Json:
        about = self._context.book.about[address]
        changes = self._context.changes.get(address, ())
        return {
            "id": address.id,
            "name": about.name,
            **stated(
                formerly=list(about.formerly),
                names=list(about.names),
                differs=changes and ("added" if self._context.is_new(address) else "changed"),
            ),
            **self.described(address, this),
        }

    def formula(self, formula: Formula | None, terms: RuleTerms | None = None) -> Json | None:
        """With `terms`, it is also put into words."""
        if formula is None:
            return None
        tree = self._trees.formula(formula)
        return stated(english=text_of(terms.value(formula))) | tree if terms else tree

    def field(self, field: Field, address: str) -> Json:
        return {
            "id": field.id,
            "name": field.name,
            **stated(formerly=list(field.formerly), names=list(field.names)),
            **self.described(address),
            "type": type_json(field.type),
            **stated(optional=field.optional, min=to_json(field.min), max=to_json(field.max)),
            **({} if field.default is None else {"default": to_json(field.default)}),
            **({} if field.custom else {"custom": False}),
            **stated(rank=field.rank, recorded=field.recorded),
        }

    def fields(self, fields: Iterable[Field], address: Address) -> list[Json]:
        return [
            self.field(
                field, (address.parent / "records" if field.recorded else address) / field.id
            )
            for field in fields
        ]

    def conditions(self, conditions: Iterable[Condition[Formula]]) -> list[Json]:
        return [
            {
                "address": condition.id,
                "code": condition.code,
                "english": str(condition.text),
                **self.described(condition.id),
                **stated(
                    holds=self.formula(condition.holds),
                    shortfall=self.formula(condition.shortfall),
                    clauses=list(map(str, condition.clauses)),
                    message=self.formula(condition.message),
                    severity=condition.severity != "error" and condition.severity,
                    paths=[list(path) for path in condition.paths],
                    approvals=list(condition.approvals),
                    answers=list(condition.answers),
                    general=condition.general,
                    order_matters=condition.order_matters,
                    about=condition.about,
                    shows=[self._gauge(gauge) for gauge in condition.shows],
                ),
            }
            for condition in conditions
        ]

    def _gauge(self, gauge: Gauge[Formula]) -> Json:
        return stated(
            name=self.formula(gauge.name),
            used=self.formula(gauge.used),
            allowed=self.formula(gauge.allowed),
            each=self.formula(gauge.each),
            when=self.formula(gauge.when),
            about=gauge.about,
        )

    def grants(self, grants: Iterable[Grant[Formula]], terms: RuleTerms) -> list[Json]:
        return [
            {"action": grant.action}
            | self._effect(grant, terms)
            | stated(choices={id: self.formula(rule) for id, rule in grant.choices.items()})
            | stated(choose=self.formula(grant.choose), asks=grant.asks, shared=grant.shared)
            for grant in grants
        ]

    def bonuses(self, bonuses: Iterable[Bonus[Formula]], terms: RuleTerms) -> list[Json]:
        return [
            self._effect(bonus, terms)
            | stated(
                type=bonus.type,
                operation=bonus.operation != "add" and bonus.operation,
                whole=bonus.whole,
            )
            | ({} if bonus.stacks else {"stacks": False})
            for bonus in bonuses
        ]

    def _effect(self, effect: Grant[Formula] | Bonus[Formula], terms: RuleTerms) -> Json:
        return stated(
            to=effect.to,
            english=text_of(terms.effect(effect)),
            entry=self.formula(effect.entry),
            amount=self.formula(effect.amount),
            when=self.formula(effect.when),
            each=self.formula(effect.each),
        )

    def scale(self, scale: Scale[Formula] | None, terms: RuleTerms) -> Json | None:
        if scale is None:
            return None
        return stated(
            min=self.formula(scale.min, terms),
            max=self.formula(scale.max, terms),
            base=self.formula(scale.base, terms),
            increment=to_json(scale.increment),
        )


def repeat_json(repeat: Repeat | None) -> Json:
    """With its key, because a `repeat` that is empty sets no limit."""
    if repeat is None:
        return {}
    each = repeat.max_each != 1 and repeat.max_each
    return {
        "repeat": stated(
            max=repeat.max, per=list(repeat.per), max_each=each, ranks_each=repeat.ranks_each
        )
    }
