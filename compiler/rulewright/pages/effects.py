"""The effects of an action, each as a sentence."""

from __future__ import annotations

from collections.abc import Iterable

from ..checks.play import aim_of
from ..formula.english import English
from ..formula.nodes import is_local
from ..formula.operations import Op
from ..formula.phrases import Phrase, Words, capital, capitalised, say, series, tell, titled
from ..formula.tree import Formula, Node
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Action, Effect
from . import blocks as b
from .wording import Wording, labelled, qualified, singular


def speaking_of(words: Wording, action: Action[Formula]) -> English:
    english = words.naming(action.inputs)
    for step in action.steps:
        english = english.calling(step.id, capitalised(step.name))
    return english


def span(words: Wording, time: str, count: Words, size: Number | None) -> Words:
    """`2 Rounds`. `size` is the count, if that never varies."""
    about = words.book.about[address := Address("times", time)]
    name = about.name if size == 1 else about.plural
    key = "pages.span_in_words" if size is None else "pages.span"
    return tell(key, count=count, time=(Phrase(name, address),))


class EffectWords:
    def __init__(self, words: Wording, english: English, effect: Effect[Formula]) -> None:
        self._words, self._effect, self._outside = words, effect, english
        self._each: Words = ()
        if effect.each:
            items = words.loop(effect.each)
            english, self._each = english.inside(items), english.each(items)
        self._english = english
        self._amount = self._said(effect.amount)
        amount = effect.amount and words.tree(effect.amount)
        self._size: Number | None = amount.value if amount and amount.op == Op.VALUE else None

    def sentence(self) -> Words:
        said, when = self._clause(), self._effect.when
        if when:
            condition = self._english.statement(self._words.tree(when))
            said = tell("pages.if_then", condition=condition, then=said)
        if self._each:
            said = tell("pages.each_in_turn", item=self._each, then=said)
        return capital(said if self._effect.verb == "say" else tell("pages.sentence", clause=said))

    def own(self, address: Address) -> Words:
        clause = self._words.own(address, self._outside)
        return clause and capital(tell("pages.sentence", clause=clause))

    def line(self, address: Address) -> b.Inlines:
        effect, place = self._effect, self._words.book.about[address.thing].place
        rule = effect.each or effect.when or effect.amount or effect.entry
        rule = rule or next(iter(effect.choices.values()), None)
        return self._words.brief(rule.place if rule else place, self.sentence(), self.own(address))

    def cost(self) -> Words:
        who = self._said(self._effect.who)
        return capital(tell("pages.paid_by", cost=self._sum(), who=who) if who else self._sum())

    def lasts(self) -> Words:
        effect = self._effect
        return span(self._words, effect.time, self._amount, self._size) if effect.time else ()

    def _said(self, formula: Formula | None) -> Words:
        return self._english.term(self._words.tree(formula)) if formula else ()

    def _aim(self) -> Words:
        effect, aim = self._effect, self._words.link(aim_of(self._effect))
        if effect.entry and aim_of(effect).group == "pools":
            return tell("formula.pool_of_entry", figure=aim, entry=self._said(effect.entry))
        return aim

    def _sum(self) -> Words:
        amount, pool = self._amount, self._aim()
        if self._size is None:
            return tell("pages.pool_sum_in_words", amount=amount, pool=pool)
        pool = singular(pool) if self._size == 1 else pool
        return tell("pages.amount", price=amount, budget=pool)

    def _clause(self) -> Words:
        effect, words = self._effect, self._words
        verb: str = effect.verb
        what = self._said(effect.entry)
        if verb == "say":
            assert effect.amount is not None
            return tell("pages.log_says", text=self._quoted(effect.amount.node))
        if verb in ("lose", "gain"):
            what = self._sum()
            if effect.sort:
                what = tell("pages.of_sort", sum=what, sort=self._said(effect.sort))
            if verb == "gain" and not words.things.pools.by_id[effect.to].starts_empty:
                verb = "regain"
        elif verb == "set":
            what = self._amount
        elif verb == "pass":
            size = self._size if effect.amount else 1
            what = span(words, effect.to, self._amount or say("1"), size)
        elif verb == "do":
            inputs = words.things.actions.by_id[effect.to].inputs
            given = (
                (field.name, rule)
                for field, rule in zip(inputs, effect.choices.values(), strict=True)
                if field.required or not _is_usual(rule.node, field.default)
                if not is_local(rule.node, field.id)  # it goes without saying
            )
            what = qualified(self._aim(), self._answers(given))
        elif verb == "give":
            chosen = ((titled(id), rule) for id, rule in effect.choices.items())
            what = qualified(what, self._answers(chosen))
        own = not effect.who or effect.who.node.op == Op.SELF
        key = "pages.effect_on_you" if own else "pages.effect_on_another"
        said = tell(key, verb=verb, who=self._said(effect.who), what=what, aim=self._aim())
        return tell("pages.lasting", effect=said, span=self.lasts()) if effect.time else said

    def _answers(self, answers: Iterable[tuple[str, Formula]]) -> Words:
        trees = ((name, self._words.tree(rule)) for name, rule in answers)
        english = self._english
        said = (
            (name, english.term(tree) if tree.op == Op.IF else english.value(tree))
            for name, tree in trees
        )
        named = (value if value == say(name) else labelled(name, value) for name, value in said)
        return series(named, "semicolons")

    def _quoted(self, text: Node) -> Words:
        parts = text.args if text.op == Op.TEXT else (text,)
        return say(
            *(
                part.value
                if part.op == Op.VALUE and isinstance(part.value, str)
                else tell("pages.blank_in_text", value=self._english.value(part))
                for part in parts
            )
        )


def _is_usual(node: Node, default: object) -> bool:
    fixed = {Op.VALUE: node.value, Op.ENTRY: node.name}
    return node.op == Op.BLANK or any(node.op == op and it == default for op, it in fixed.items())
