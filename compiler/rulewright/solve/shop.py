"""Picks that can be added to any valid sheet once their prerequisites hold.

Much of a large catalogue is like that: the last stage sells it for points that can always be
earned, and no other rule looks at it. One valid sheet then stands for all that can follow from it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain

from ..formula.tree import Formula
from ..graphs.bounds import Bounds
from ..graphs.catalogue import Key
from ..graphs.grants import Gift
from ..graphs.intervals import ENDLESS, Span
from ..graphs.need_trees import Fact, Need
from ..graphs.needs import Needs
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Buy, Section

_FORTUNE = 10**25
_CAN_FAIL = frozenset(["table", "range", "^"])


class Shop:
    def __init__(self, needs: Needs, nested: Mapping[str, object]) -> None:
        """`nested` is true of the kinds whose fields hold picks or parts, which have rules too."""
        self._nested = nested
        self._needs, self._ceilings, self._catalogue = needs, needs.ceilings, needs.catalogue
        self._unfailing: dict[Formula, bool] = {}
        self.wares: dict[Key, Need] = {}
        """Each with exactly what it needs: things to have, and none to lack."""
        self._askers: dict[Fact, list[Key]] = defaultdict(list)
        for stage in self._catalogue.rules.stages[-1:]:
            for id, buy in stage.buy.items() if stage.repeats and not stage.checks else ():
                self._stock(self._catalogue.sections[id], buy)

    @property
    def entrance(self) -> list[Fact]:
        """What the wares ask for that is not sold here."""
        return [fact for fact in self._askers if fact.key not in self.wares]

    def follows_from(self, levels: Mapping[tuple[str, str], Number]) -> set[Key]:
        """The wares that a valid sheet with these ratings and picks can go on to buy."""
        bought: set[Key] = set()

        def holds(need: Need) -> bool:
            if need.op == "some":
                return sum(map(holds, need.parts)) >= need.count
            key, level = need.fact
            had = 1 if key in bought else -ENDLESS
            return max(had, levels.get((key.section, key.id), had)) >= level

        pending = list(self.wares)
        for key in pending:
            if key not in bought and holds(self.wares[key]):
                bought.add(key)
                pending += self._askers.get(Fact(key, 1), ())
        return bought

    def _stock(self, section: Section[Formula], buy: Buy[Formula]) -> None:
        terms = (section.single, section.limit, section.requires, section.choices, section.quantity)
        if section.form != "picks" or any(terms) or _has_terms(buy):
            return
        incomes = [self._income(budget) for budget in buy.pay]
        adjusted = (f for it in section.adjustments for f in (it.price, it.when) if f)
        prices = [*buy.pay.values(), *adjusted]
        gifts = (g for g in self._ceilings.gifts.all if g.source.section == section.id)
        changed = {section.id, *incomes, *(gift.grant.to for gift in gifts)}
        if (
            "" in incomes
            or section.id in self._ceilings.replacing
            or any(_reads(price, set(incomes)) for price in prices)
            or not all(map(self._never_fails, prices))
            or not self._goes_unwatched(changed, buy)
        ):
            return
        for key in self._catalogue.keys[section.id]:
            if self._is_plain(key):
                need = self._needs.of_all(self._catalogue.requires(key), key.thing)
                leaves = [need] if need.op == "has" else [leaf.need for leaf in need.leaves()]
                if all(leaf.op == "has" for leaf in leaves):
                    self.wares[key] = need
                    for leaf in leaves:
                        self._askers[leaf.fact].append(key)

    def _income(self, id: str) -> str:
        """The section of one number by which the last stage can fill a budget without end."""
        budget, stage = self._catalogue.budgets[id], self._catalogue.rules.stages[-1]
        if not budget.allowed or budget.resets or not self._never_fails(budget.allowed):
            return ""
        for income, buy in stage.buy.items():
            section = self._catalogue.sections[income]
            least, most = (section.scale.min, section.scale.max) if section.scale else (None, None)
            free = not (buy.pay or _has_terms(buy) or section.requires or most)
            if section.form == "number" and free and not (least and least.node.op != "value"):
                allowed = _Rich(self._ceilings, income).number(budget.allowed)
                if allowed.low > _FORTUNE // 10**6:
                    return income
        return ""

    def _goes_unwatched(self, changed: set[str], buy: Buy[Formula]) -> bool:
        """Whether all that is judged after a step stays as it was, though these sections grow."""
        rules, catalogue = self._catalogue.rules, self._catalogue
        if any(budget.leftover == "forbid" for budget in rules.budgets):
            return False
        if any(section.dormant for section in rules.sections):
            return False
        scales = [it.rated for it in (*rules.kinds, *catalogue.entries.values()) if it.rated]
        scales += [section.scale for section in rules.sections if section.scale]
        judged: Iterable[Formula | None] = chain(
            (check.holds for check in rules.checks),
            (rule for section in rules.sections for rule in (section.limit, section.required)),
            (rule for scale in scales for rule in (scale.min, scale.max, scale.base)),
            (budget.allowed for budget in rules.budgets if budget.id not in buy.pay),
        )
        bonuses = (bonus for sources in catalogue.boosters.values() for _, bonus in sources)
        return (
            not any(rule and _reads(rule, changed) for rule in judged)
            and all(self._never_fails(v.body) or not _reads(v.body, changed) for v in rules.derived)
            and all(
                self._never_fails(rule)
                for bonus in bonuses
                for rule in (bonus.amount, bonus.entry, bonus.when, bonus.each)
                if rule
            )
        )

    def _is_plain(self, key: Key) -> bool:
        catalogue = self._catalogue
        entry, kind = catalogue.entry(key), catalogue.kinds[key.kind]
        if not entry or entry.checks or entry.choices or entry.ranks or kind.checks or kind.choices:
            return False
        return (
            not self._nested[key.kind]
            and catalogue.most_copies(key) > 0
            and all(map(self._only_raises, self._ceilings.gifts.from_key.get(key, ())))
            and all(self._never_fails(rule.holds) for rule in (*entry.requires, *kind.requires))
        )

    def _only_raises(self, gift: Gift) -> bool:
        grant, target, catalogue = gift.grant, gift.target, self._catalogue
        if grant.action not in ("add", "raise") or grant.when or grant.each or not target:
            return False
        amount = grant.amount.node.value if grant.amount and grant.amount.node.op == "value" else 0
        gives_too = target in self._ceilings.gifts.from_key
        return amount > 0 and not (
            gives_too or catalogue.checks(target) or catalogue.choices(target)
        )

    def _never_fails(self, formula: Formula) -> bool:
        if formula not in self._unfailing:
            self._unfailing[formula] = all(
                self._never_fails(self._catalogue.functions[node.op][node.name].body)
                if node.op in ("call", "derived")
                else node.args[1].op == "value"
                if node.op in ("/", "mod")
                else node.op not in _CAN_FAIL
                for node in formula.node.walk()
            )
        return self._unfailing[formula]


class _Rich(Bounds):
    def __init__(self, bounds: Bounds, income: str) -> None:
        super().__init__(bounds.catalogue, bounds.fields)
        self._income = income

    def figure(self, section: str) -> Span:
        return Span(_FORTUNE, ENDLESS) if section == self._income else super().figure(section)


def _has_terms(buy: Buy[Formula]) -> bool:
    return bool(buy.requires or buy.limit or buy.replaces or buy.use_first)


def _reads(formula: Formula, sections: set[str]) -> bool:
    """Also what any purchase or any new step may change."""
    return any(
        read.effective or read.what in ("budget", "step", "stage") or read.id in sections
        for read in formula.reads
    )
