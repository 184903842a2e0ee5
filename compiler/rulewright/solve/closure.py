"""What any valid sheet can go on to buy, found without moves and without a replay.

Much of a large catalogue is sold in a last stage that repeats, for points that can always be
earned, and no rule of a step's end minds more of it. Requirements that only ask for more then never
stand in each other's way, so forward chaining finds all that they lead to, in linear time.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import inf

from ..formula.operations import Op
from ..formula.tree import Formula
from ..graphs import terms as t
from ..graphs.index import Listing, RuleIndex
from ..graphs.intervals import Valuation
from ..graphs.polarity import polarity, subterms, threats
from ..graphs.terms import Atom, Between, Expr, Term
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Buy, Section
from .game import Game

Ware = tuple[Atom, Number, Expr]
"""With how far it can rise, and what it needs."""
_PLENTY, _ANY_FIGURE = 1_000, 10**30


def closure(game: Game, nested: Mapping[str, object]) -> dict[Listing, t.Bound]:
    """The level that each entry reaches. The `nested` kinds hold parts, with rules of their own."""
    state, reached = Valuation({}), {}
    waiting: dict[Expr, list[Ware]] = {}
    pending = list(_Shop(game, nested).wares()) if _is_open(game) else []
    for atom, gain, needs in pending:
        if state.of(needs)[0] < 1:
            waiting.setdefault(needs, []).append((atom, gain, needs))
            continue
        if atom.role != "number":
            reached[atom.owner.listing] = gain + t.low(game.character.base(atom.owner))
        for term in state.set(atom, (gain, gain)):
            pending += waiting.pop(term, ())
    return reached


def _rules(game: Game) -> list[Expr]:
    at = max(game.stages)
    return [c.term for c in (*game.closing[at], *game.ending[at]) if c.role != "form"]


def _is_open(game: Game) -> bool:
    """Whether there can be one more step, and terms say all that can go wrong in it."""
    stage, dormant = game.rules.stages[-1], any(s.dormant for s in game.rules.sections)
    if not stage.repeats or stage.checks or dormant or _can_fail(game.character.index):
        return False
    if any(type(x) is Between or (type(x) is Atom and x.span) for x in subterms(_rules(game))):
        return False
    # A valid sheet without a step has not been held against them.
    return any(map(game.is_played, game.stages)) or Valuation({}).may_all_hold(_rules(game))


class _Shop:
    def __init__(self, game: Game, nested: Mapping[str, object]) -> None:
        self._character = character = game.character
        self._nested, rules, sections = nested, _rules(game), character.index.sections
        self._sold = [
            (sections[id], buy)
            for id, buy in game.rules.stages[-1].buy.items()
            if not (buy.requires or buy.limit or buy.use_first or buy.max or sections[id].requires)
        ]
        self._incomes = [
            character.number(s.id, "now") for s, buy in self._sold if _is_income(s, buy)
        ]
        dangers = {threat for rule in rules for threat in threats(rule)}
        read = (atom for rule in rules for atom in polarity(rule))  # a moving maximum is one
        self._rich = Valuation(
            {atom: (max(atom.low, -_ANY_FIGURE), min(atom.high, _ANY_FIGURE)) for atom in read}
            | {atom: (inf, inf) for atom in self._incomes if (atom, t.RISES) not in dangers},
        )
        strict = (rule for rule in rules if self._rich.of(rule)[0] < 1)
        self._minded = {threat for rule in strict for threat in threats(rule)}
        """By the rules that no income is enough for."""

    def wares(self) -> Iterator[Ware]:
        character, minded = self._character, self._minded
        yield from ((atom, _PLENTY, 1) for atom in self._incomes if (atom, t.RISES) not in minded)
        for section, buy in self._sold:
            adjusted = (rule for it in section.adjustments for rule in (it.price, it.when) if rule)
            steady = not any(rule.reads for rule in (*buy.pay.values(), *adjusted))
            accounts = {character.account("spent", budget) for budget in buy.pay}
            roomy = (
                not (section.single or section.source or section.records)
                and section.id not in character.replaced
            )
            if steady and roomy and accounts.isdisjoint(atom for atom, _ in minded):
                yield from filter(None, map(self._ware, character.listings[section.id].values()))

    def _is_harmless(self, listing: Listing) -> bool:
        if listing.choices or listing.checks or listing.ranks or listing.min or not listing.entry:
            return False
        variant, *others = self._character.variants[listing]
        return not (
            others or self._nested[listing.kind.id] or (variant.atom, t.RISES) in self._minded
        )

    def _ware(self, listing: Listing) -> Ware | None:
        character = self._character
        if not self._is_harmless(listing):
            return None
        for _, _, (grant, _, _, amount, target, _) in character.granted_by.get(listing, ()):
            rises = grant.action in ("add", "raise") and t.low(amount) >= 0
            if (
                not (rises and target and self._is_harmless(target.listing))
                or target.listing.grants
            ):
                return None
        [variant], step = character.variants[listing], listing.increment
        gain = min(variant.atom.high, _PLENTY if listing.is_rating else 1)
        if listing.max:
            room = t.minus(character.run(listing.max, variant.item), character.base(variant))
            gain = min(gain, self._rich.of(room)[0])
        needs = t.all_of([character.holds(c.holds, variant.item) for c in listing.requires])
        # The valid sheet has 0 or more of each of these, and keeps it.
        monotone = all(
            mask == t.RISES
            and atom.role in ("held", "rated", "number")
            and atom.low == 0
            and not atom.span
            for atom, mask in polarity(needs).items()
        )
        steady = variant.atom.low == 0 and not isinstance(character.base(variant), Term)
        if isinstance(gain, float) or gain < step or gain % step or not (monotone and steady):
            return None
        return variant.atom, gain, needs


def _is_income(section: Section[Formula], buy: Buy[Formula]) -> bool:
    least, most = (section.scale.min, section.scale.max) if section.scale else (None, None)
    return section.form == "number" and not (
        buy.pay or most or (least and least.node.op != Op.VALUE)
    )


def _can_fail(index: RuleIndex) -> bool:
    """Whether some formula may have no value for some character."""
    divisors = (node.args[1] for op in (Op.DIV, Op.MOD) for node in index.nodes.get(op, ()))
    partial = not index.nodes.keys().isdisjoint((Op.TABLE, Op.RANGE, Op.POW, Op.RECUR))
    return partial or any(x.op != Op.VALUE or not x.value for x in divisors)
