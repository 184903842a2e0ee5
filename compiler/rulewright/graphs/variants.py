"""Variants: the ways in which an entry can be held, one for each set of answers that matters.

A choice that no formula reads is left out. One with few answers multiplies the variants. Any other
gets atoms of its own, which all copies of the variant share; a *wild* variant, whose answers are
unknown, then stands for the copies that differ.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import inf
from typing import Any, Literal, NamedTuple

from ..formula.nodes import flatten
from ..formula.operations import Op
from ..formula.types import item_of
from ..runtime.values.numbers import Number, number_to_json
from ..runtime.values.types import Field, Type
from . import terms as t
from .index import Listing, RuleIndex
from .lowering import Lowering
from .terms import Atom, Expr
from .values import FREE_TEXT, OPAQUE, Bag, Cell, Item, Member, Symbolic, blank, one_of

Origin = Literal["sale", "grant", "sheet", "written"]
"""A `sheet` pick is held at the outset, and a `written` one is in a step still open."""
_FEW, _MANY = 24, 600


class Answer(NamedTuple):
    value: Symbolic
    write: Callable[[Mapping[Atom, Number]], Any]
    """As a sheet has it, given the values of its atoms; None if it is left out."""
    stated: Expr = 1
    valid: tuple[Expr, ...] = ()


@dataclass(eq=False, slots=True)
class Variant:
    listing: Listing
    item: Item
    origin: Origin = "sale"
    answers: Mapping[str, Answer] = field(default_factory=dict)
    wild: bool = False
    atom: Atom = field(init=False)
    """How often it is held, or how far it is rated above its base."""

    def __repr__(self) -> str:
        return f"{self.listing.section.id}.{self.item.key}{'?' * self.wild}:{self.origin}"


def fixed(value: Symbolic, plain: Any) -> Answer:
    return Answer(value, lambda _: plain, int(plain is not None))


def _nearest_zero(choice: Field) -> Number:
    return max(choice.min or 0, 0) if (choice.max is None or choice.max >= 0) else choice.max


class VariantMaker:
    def __init__(self, printed: Lowering, inventing: bool) -> None:
        """`printed` knows nothing of the character. Custom entries are made only if `inventing`."""
        self._printed, self._inventing = printed, inventing
        self._index: RuleIndex = printed.index
        self._domains: dict[tuple[Type, bool], list[Answer] | None] = {}

    def for_sale(self, listing: Listing) -> list[Variant]:
        if listing.is_rating:
            return self._rated(listing)
        custom = listing.entry is None
        plain = (
            Item(listing.kind.id, "*", "*", custom=True)
            if custom
            else self._index.item(listing.kind.id, listing.id)
        )
        choices = [*(f for f in listing.kind.fields if custom and f.custom), *listing.choices]
        if not choices:
            return [Variant(listing, plain)]
        repeats = not listing.section.single and (custom or listing.repeat.max != 1)
        options: list[list[Answer | None]] = []
        size, covered = 1, True
        for choice in choices:
            matters = choice.id in self._index.read_fields or choice.rank is not None
            domain = self._answers(choice)
            if not matters and (
                choice.id not in listing.repeat.per or domain is None or _is_text(choice.type)
            ):
                options.append([self._any(choice)])
            elif domain is not None and size * len(domain) <= (
                _MANY if (repeats or choice.type.base == "pick") and not custom else _FEW
            ):
                options.append([*domain])
                size *= len(domain)
            else:
                options.append([None])
                covered = covered and not repeats
        found = []
        for chosen in product(*options):
            answers = {}
            for choice, answer in zip(choices, chosen, strict=True):
                made = answer or self._symbolic(listing, choice)
                covered = covered and made is not None
                answers[choice.id] = made or self._any(choice)
            found.append(Variant(listing, _answered(plain, answers), answers=answers))
        if custom and not self._inventing:
            return []
        return found if covered else [*found, self.wild(listing, "sale")]

    def wild(self, listing: Listing, origin: Origin) -> Variant:
        item = self.vague(listing)
        return Variant(listing, replace(item, granted=origin == "grant"), origin, wild=True)

    def vague(self, listing: Listing) -> Item:
        custom = listing.entry is None
        choices = [*(f for f in listing.kind.fields if custom and f.custom), *listing.choices]
        id = listing.id or "*"
        return Item(listing.kind.id, id, id, {c.id: OPAQUE for c in choices}, custom=custom)

    def _rated(self, listing: Listing) -> list[Variant]:
        plain = self._index.item(listing.kind.id, listing.id or "*")
        if not listing.id:
            return [Variant(listing, plain, wild=True)] * self._inventing
        if not listing.choices:
            return [Variant(listing, plain)]
        choice = listing.choices[0]
        domain = self._domain(choice.type, nested=True)
        found = [self.specialty(listing, answer.write({})) for answer in domain or ()]
        if domain is None or (self._inventing and _is_text(choice.type)):
            item = replace(plain, key=f"{plain.id}.*", answers={choice.id: OPAQUE})
            found.append(Variant(listing, item, wild=True))
        return found

    def specialty(self, listing: Listing, plain: Any) -> Variant:
        choice = listing.choices[0]
        answer = fixed(self._index.link(choice.type, plain), plain)
        item = self._index.item(listing.kind.id, listing.id)
        return Variant(
            listing, self._index.specialty(item, answer.value), answers={choice.id: answer}
        )

    def _answers(self, choice: Field) -> list[Answer] | None:
        domain = self._domain(choice.type)
        if choice.type.base == "int" and choice.min is not None and choice.max is not None:
            numbers = range(int(choice.min), int(choice.max) + 1)
            domain = [fixed(n, n) for n in numbers] if len(numbers) <= _FEW else None
        if domain is not None and (
            choice.rank is not None or (choice.optional and choice.default is None)
        ):
            return [self._left_out(choice), *domain]
        return domain

    def _left_out(self, choice: Field) -> Answer:
        return Answer(
            self._index.link(choice.type, choice.default),
            lambda _: None,
            int(choice.default is not None),
        )

    def _domain(self, type: Type, nested: bool = False) -> list[Answer] | None:
        if (type, nested) not in self._domains:
            found: list[Answer] | None = None
            if type.base in ("bool", "text"):
                texts = type.words or (FREE_TEXT, *sorted(self._index.texts))
                found = [fixed(x, x) for x in ((False, True) if type.base == "bool" else texts)]
            elif type.base == "entry":
                found = [fixed(item, item.id) for item in self._index.items(type.kinds)]
            elif type.base == "pick" and not nested:
                found = [answer for kind in type.kinds for answer in self._picks(kind)]
            self._domains[type, nested] = found
        return self._domains[type, nested]

    def _picks(self, id: str) -> Iterator[Answer]:
        """The answers to a `pick of` that kind."""
        kind = self._index.kinds[id]
        for entry in kind.entries:
            choices, options, size = (*entry.choices, *kind.choices), [], 1
            for choice in choices:
                domain = None if choice.type.base == "pick" else self._answers(choice)
                if domain is None or size * len(domain) > _FEW * 2:
                    domain = [self._any(choice)._replace(value=OPAQUE)]
                options.append(domain)
                size *= len(domain)
            for chosen in product(*options):
                answers = {choice.id: x for choice, x in zip(choices, chosen, strict=True)}
                item = _answered(self._index.item(id, entry.id), answers)
                given = {
                    id: x for id, answer in answers.items() if (x := answer.write({})) is not None
                }
                yield fixed(item, written(entry.id, list(answers), given))
        if kind.custom and self._inventing:
            asked = [f for f in (*kind.fields, *kind.choices) if f.custom]
            item = Item(id, "*", "*", {f.id: OPAQUE for f in asked}, custom=True)
            plain = {f.id: self._any(f).write({}) for f in asked if f.required}
            yield fixed(item, {"name": kind.name, **plain})

    def _any(self, choice: Field) -> Answer:
        """The simplest answer."""
        if not choice.required:
            return self._left_out(choice)
        plain: Any = {"list": [], "map": {}}.get(
            choice.type.base, number_to_json(_nearest_zero(choice))
        )
        if choice.type.base == "pick":
            simple = (
                e for k in choice.type.kinds for e in self._index.kinds[k].entries if not e.choices
            )
            plain = next((entry.id for entry in simple), None)
        elif (domain := self._domain(choice.type)) is not None:
            return domain[0] if domain else Answer(blank(choice.type), lambda _: None, 0, (0,))
        return fixed(self._index.link(choice.type, plain), plain)

    def _symbolic(self, listing: Listing, choice: Field) -> Answer | None:
        def atom(
            low: t.Bound = 0, high: t.Bound = inf, grain: int = 1, item: Symbolic = None
        ) -> Atom:
            return Atom("answer", (listing, item), low, high, grain)

        type, optional = choice.type, choice.optional and choice.default is None
        least = -inf if choice.min is None else choice.min
        most = inf if choice.max is None else choice.max
        if type.base in ("int", "number") and choice.rank is None:
            start, stated = _nearest_zero(choice), atom(0, 1) if optional else 1
            extra = atom(least - start, most - start, int(type.base == "int"))
            return Answer(
                t.choose(stated, t.plus(extra, start)),
                lambda v: (
                    number_to_json(start + v.get(extra, 0))
                    if not isinstance(stated, Atom) or v.get(stated)
                    else None
                ),
                stated,
            )
        if (domain := self._answers(choice)) is not None:
            first, flags = (
                domain[0],
                {atom(0, 1, item=answer.value): answer for answer in domain[1:]},
            )
            options = [(t.negation(t.any_of(flags)), first), *flags.items()]
            return Answer(
                one_of(((flag, answer.value) for flag, answer in reversed(options)), type),
                lambda v: next((x for flag, x in flags.items() if v.get(flag)), first).write(v),
                1 if first.stated else t.any_of(flags),
                (t.at_most(t.total(flags), 1),),
            )
        value: Symbolic
        if type.base == "list" and (domain := self._domain(item_of(type))) is not None:
            counts = {atom(item=x.value): x for x in self._admitted(listing, choice, domain)}
            value = Bag(tuple(Member(x.value, 1, count) for count, x in counts.items()))
            valid: tuple[Expr, ...] = ()

            def write(v: Mapping[Atom, Number]) -> Any:
                return [x.write(v) for n, x in counts.items() for _ in range(int(v.get(n, 0)))]

        elif type.base == "map" and item_of(type).base in ("int", "number"):
            keys = self._admitted(listing, choice, self._domain(Type("entry", type.kinds)) or [])
            whole = int(item_of(type).base == "int")
            cells = {atom(min(least, 0), max(most, 0), whole): key.value for key in keys}
            value = {key.key: Cell(key, n, t.negation(t.equal(n, 0))) for n, key in cells.items()}
            floor, roof = max(choice.min or 0, 0), min(choice.max or 0, 0)
            inside = (
                t.at_least(n, floor) if floor else t.at_most(n, roof) if roof else 1 for n in cells
            )
            valid = tuple(
                t.implies(c.present, x) for c, x in zip(value.values(), inside, strict=True)
            )

            def write(v: Mapping[Atom, Number]) -> Any:
                return {key.id: number_to_json(v[n]) for n, key in cells.items() if v.get(n)}

        else:
            return None
        if choice.rank is not None:
            return None
        given = (
            t.any_of(m.occurs for m in value.members)
            if type.base == "list"
            else t.any_of(c.present for c in value.values())
        )
        empty = t.between(given, 1, guess=given) if optional else 1
        return Answer(value, lambda v: write(v) or (None if optional else write(v)), empty, valid)

    def _admitted(self, listing: Listing, choice: Field, domain: list[Answer]) -> list[Answer]:
        """Without the items that its `where` rules out with `all(... for x in choice)`."""
        for condition in listing.checks:
            if condition.code != "invalid_choice" or not condition.id.endswith(f".{choice.id}"):
                continue
            names = {"this": self.vague(listing)}
            for part in flatten(condition.holds.node.args[-1], Op.AND):
                if part.op == Op.ALL and (loop := part.args[0]).op == Op.FOR:
                    source, where, body = loop.args
                    source = source.args[0] if source.op == Op.KEYS else source
                    if (source.op, source.name, where.op) == (
                        Op.FIELD,
                        choice.id,
                        Op.VALUE,
                    ) and source.args[0].op == Op.LOCAL:
                        value = self._printed.value
                        domain = [x for x in domain if value(body, {**names, loop.name: x.value})]
        return domain


def _is_text(type: Type) -> bool:
    return type.base == "text" and not type.words


def _answered(plain: Item, answers: Mapping[str, Answer]) -> Item:
    given = {
        id: answer for id, answer in answers.items() if answer.stated or answer.value is OPAQUE
    }
    values = {id: answer.value for id, answer in given.items()}
    return Item(
        plain.kind,
        plain.id,
        plain.key,
        values,
        {id: x.stated for id, x in given.items()},
        False,
        plain.custom,
    )


def written(id: str, choices: Sequence[str], given: Mapping[str, Any]) -> Any:
    """A pick as a sheet has it."""
    if list(given) == list(choices[:1]) and all(isinstance(x, str | int) for x in given.values()):
        return {id: given[choices[0]]} if given else id
    return {id: dict(given)} if given else id
