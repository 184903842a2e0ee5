"""Encodes the rules of play: pools, times, links, actions and the order of turns."""

from __future__ import annotations

from ...formula.english import English
from ...formula.phrases import Words, text_of
from ...formula.tree import Formula
from ...pages.effects import EffectWords, speaking_of
from ...pages.terms import RuleTerms
from ...runtime.values import rules as rt
from ...runtime.values.address import Address
from .parts import Parts
from .trees import Json, stated


class Play(Parts):
    def rules(self) -> Json:
        rules = self._context.rules
        return stated(
            pools=[self._pool(pool) for pool in rules.pools],
            times=[
                self.named(Address("times", time.id)) | stated(ends=list(time.ends))
                for time in rules.times
            ],
            links=[
                self.named(Address("links", link.id)) | stated(several=link.several)
                for link in rules.links
            ],
            actions=[self._action(action) for action in rules.actions],
            turn_order=rules.turn_order and self._turn_order(rules.turn_order),
        )

    def _pool(self, pool: rt.Pool[Formula]) -> Json:
        return self.named(Address("pools", pool.id)) | stated(
            max=self.formula(pool.max, RuleTerms(self._context)),
            min=self.formula(pool.min, RuleTerms(self._context)),
            sorts=[
                {"id": sort.id, "name": sort.name} | stated(names=list(sort.names))
                for sort in pool.sorts
            ],
            starts_empty=pool.starts_empty,
            section=pool.section,
            resets=list(pool.resets),
            fractional=not pool.whole,
        )

    def _action(self, action: rt.Action[Formula]) -> Json:
        address, words = Address("actions", action.id), self._context.words
        english = speaking_of(words, action)
        return self.named(address) | stated(
            inputs=self.fields(action.inputs, address / "inputs"),
            requires=self.conditions(action.requires),
            costs=[
                self._change(cost, EffectWords(words, english, cost).cost())
                for cost in action.costs
            ],
            steps=[self._figure(step, english) for step in action.steps],
            effects=[
                self._change(effect, said.own(address / "effects" / at) or said.sentence())
                for at, effect in enumerate(action.effects)
                for said in [EffectWords(words, english, effect)]
            ],
            result=self._worded(action.result, english),
            inner=action.inner,
        )

    def _worded(self, formula: Formula | None, english: English) -> Json | None:
        if formula is None:
            return None
        said = text_of(english.value(self._context.words.tree(formula)))
        return stated(english=said) | self._trees.formula(formula)

    def _figure(self, figure: rt.Figure[Formula], english: English) -> Json:
        value = self._worded(figure.value, english)
        own = stated(value=value, rolls=figure.rolls, parts=list(figure.parts))
        return {"id": figure.id, "name": figure.name, **own}

    def _change(self, effect: rt.Effect[Formula], said: Words) -> Json:
        return stated(
            verb=effect.verb,
            english=text_of(said),
            to=effect.to,
            who=self.formula(effect.who),
            entry=self.formula(effect.entry),
            amount=self.formula(effect.amount),
            sort=self.formula(effect.sort),
            time=effect.time,
            choices=[{"id": id, "value": self.formula(it)} for id, it in effect.choices.items()],
            when=self.formula(effect.when),
            each=self.formula(effect.each),
        )

    def _turn_order(self, order: rt.TurnOrder[Formula]) -> Json:
        address = Address("turn_order")
        english = self._context.words.naming(order.inputs)
        return self.described(address) | stated(
            roll=self._figure(order.roll, english),
            inputs=self.fields(order.inputs, address / "inputs"),
            ties=[self._figure(tie, english) for tie in order.ties],
            again=order.again,
            lowest_first=order.lowest_first,
        )
