"""Variants: the ways in which an entry can be held, one for each set of answers that matters.

A choice that no formula reads is left out. One with few answers multiplies the variants. Any other
gets atoms of its own, which all copies of the variant share; a *wild* variant, whose answers are
unknown, then stands for the copies that differ.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import inf
from typing import Any, Literal, NamedTuple

from ..formula.nodes import flatten
from ..formula.operations import Op
from ..formula.types import item_of
from ..runtime.values.dice_text import parse_dice
from ..runtime.values.numbers import Number, number_to_json
from ..runtime.values.types import Field, Type
from . import terms as t
from .index import Listing, RuleIndex, limits
from .lowering import Lowering
from .terms import Atom, Expr
from .values import FREE_TEXT, OPAQUE, Bag, Cell, Item, Member, Symbolic, blank, members, one_of

Origin = Literal["sale", "grant", "sheet", "written"]
"""A `sheet` pick is held at the outset, and a `written` one is in a step still open."""
_SOME, _FEW, _MANY = 3, 24, 600


class Answer(NamedTuple):
    value: Symbolic
    write: Callable[[Mapping[Atom, Number]], Any]
    """As a sheet has it, given the values of its atoms; None if it is left out."""
    stated: Expr = 1
    valid: tuple[Expr, ...] = ()
    is_free: bool = False
    """It has atoms of its own."""


@dataclass(eq=False, slots=True)
class Variant:
    listing: Listing
    item: Item
    origin: Origin = "sale"
    answers: Mapping[str, Answer] = field(default_factory=dict)
    wild: bool = False
    losses: int = 0
    """It is for sale only once so many picks of its listing have been lost."""
    atom: Atom = field(init=False)
    """How often it is held, or how far it is rated above its base."""
    records: Mapping[str, tuple[Atom, ...]] = field(default_factory=dict, init=False)
    """What was recorded as it was taken or, if it can be held again, the least and the most."""
    repeat_group: Hashable = field(init=False)
    """The answers that its `repeat` is counted by, if they are known."""

    def __post_init__(self) -> None:
        if unknown := self.listing.unknown:
            self.item = replace(self.item, answers={**unknown, **self.item.answers})
        self.repeat_group = ()
        if per := self.listing.repeat.per:
            answers = [self.item.answers.get(id, "") for id in per]
            known = all(type(x) in (int, bool, str) or is_printed(x) for x in answers)
            self.repeat_group = known and tuple(x.key if type(x) is Item else x for x in answers)

    def __repr__(self) -> str:
        return f"{self.listing.section.id}.{self.item.key}{'?' * self.wild}:{self.origin}"

    @staticmethod
    def wild_one(listing: Listing, origin: Origin) -> Variant:
        return Variant(listing, vague(listing, origin == "grant"), origin, wild=True)

    def make_atoms(self) -> None:
        """Of a pick."""
        section, repeat = self.listing.section, self.listing.repeat
        most = inf if repeat.max is None else repeat.max
        if section.single and not section.quantity:
            most = 1
        elif self.item.custom or self.origin in ("sheet", "written"):
            most = 1 if self.origin != "sale" and not section.quantity else inf
        elif self.repeat_group:
            most = min(most, repeat.max_each)
        self.atom = Atom("held", self, 0, most)
        if section.records and self.origin in ("sale", "grant") and not self.wild:
            roles = ["record"] if most == 1 else ["extreme"] * 2
            self.records = {
                c.id: tuple(Atom(role, self, -inf, inf, c.type.base == "int") for role in roles)
                for c in section.choices
                if c.recorded and c.type.base in ("int", "number")
            }
            exact = {id: atoms[0] for id, atoms in self.records.items() if most == 1}
            ranges = {id: (atoms[0], atoms[-1]) for id, atoms in self.records.items()}
            self.item = replace(self.item, answers={**self.item.answers, **exact}, ranges=ranges)

    @property
    def atoms(self) -> list[Atom]:
        return [self.atom, *(atom for atoms in self.records.values() for atom in atoms)]


def custom_name(listing: Listing) -> str:
    return f"Custom {listing.kind.name}"


def is_printed(value: Symbolic) -> bool:
    return type(value) is Item and not value.answers and not value.custom


def vague(listing: Listing, granted: Symbolic = False) -> Item:
    """The entry with any answers."""
    id = listing.id or "*"
    answers = {choice.id: OPAQUE for choice in listing.asked} | listing.unknown
    return Item(listing.kind.id, id, id, answers, {}, granted, not listing.entry)


def fixed(value: Symbolic, plain: Any) -> Answer:
    return Answer(value, lambda _: plain, int(plain is not None))


def _nearest_zero(choice: Field) -> Number:
    return max(choice.min or 0, 0) if (choice.max is None or choice.max >= 0) else choice.max


class VariantMaker:
    def __init__(
        self, printed: Lowering, inventing: bool, owned: Callable[[str], list[Answer]]
    ) -> None:
        """`printed` knows nothing of the character. Custom entries are made only if `inventing`.

        `owned` gives the answers that refer to the picks of a section.
        """
        self._printed, self._inventing, self._owned = printed, inventing, owned
        self._index: RuleIndex = printed.index
        self._shared: dict[Hashable, Answer | None] = {}
        self._domains: dict[tuple[Type, bool], list[Answer] | None] = {}

    def for_sale(self, listing: Listing, losable: bool, shared: bool = False) -> list[Variant]:
        """The atoms of an answer hold one value for good, so a pick that is lost and bought again
        needs another variant: one that is spelt out, and then a wild one."""
        found = self._first(listing, shared)
        free = any(answer.is_free for it in found for answer in it.answers.values())
        if not (losable and free) or any(it.wild for it in found):
            return found
        second = [replace(it, losses=1) for it in self._first(listing)]
        return [*found, *second, replace(Variant.wild_one(listing, "sale"), losses=2)]

    def _first(self, listing: Listing, shared: bool = False) -> list[Variant]:
        """If `shared`, only one pick is ever held in the section, so one set of atoms will do."""
        if listing.is_rating:
            return self._rated(listing)
        custom, kind = listing.entry is None, listing.kind.id
        plain = Item(kind, "*", "*", custom=True) if custom else self._index.item(kind, listing.id)
        if custom and listing.section.source:
            return [Variant.wild_one(listing, "sale")]
        if not (choices := listing.asked if custom else listing.choices):
            return [Variant(listing, plain)]
        if custom and not self._inventing:
            return []
        repeats = not listing.section.single and (custom or listing.repeat.max != 1)
        options: list[Sequence[Answer | None]] = []
        size, covered = 1, True
        for choice in choices:
            domain = self._answers(choice)
            read = choice.id in self._index.read_fields or choice.rank is not None
            counted = choice.id in listing.repeat.per and domain is not None
            many = (repeats or choice.type.base == "pick") and not custom
            inherited = listing.entry and choice not in listing.entry.choices
            askers = len(listing.kind.entries) if inherited else 1
            if choice.type.section and len(domain or ()) * askers > _MANY:
                options.append((domain or ())[: 1 if choice.optional else _SOME])  # of too many
                covered = False
            elif not read and (not counted or _is_text(choice.type)):
                options.append([self._any(choice)])
            elif domain is not None and size * len(domain) <= (_MANY if many else _FEW):
                options.append(domain)
                size *= len(domain)
            else:
                options.append([None])
                covered = covered and not repeats
            covered = covered and not (read and choice.type.dice)
        found = []
        for chosen in product(*options):
            answers = {}
            for choice, answer in zip(choices, chosen, strict=True):
                made = answer or self._symbolic(listing, choice, shared)
                covered = covered and made is not None
                answers[choice.id] = made or self._any(choice)
            found.append(Variant(listing, _answered(plain, answers), answers=answers))
        return found if covered else [*found, Variant.wild_one(listing, "sale")]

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
        item = self._index.specialty(self._index.item(listing.kind.id, listing.id), answer.value)
        return Variant(listing, item, answers={choice.id: answer})

    def _answers(self, choice: Field) -> list[Answer] | None:
        domain = self._domain(choice.type)
        if choice.type.base == "int" and choice.min is not None and choice.max is not None:
            numbers = range(int(choice.min), int(choice.max) + 1)
            domain = [fixed(n, n) for n in numbers] if len(numbers) <= _FEW else None
        may_lack = choice.rank is not None or (choice.optional and choice.default is None)
        return [self._left_out(choice), *domain] if domain is not None and may_lack else domain

    def _left_out(self, choice: Field) -> Answer:
        usual = self._index.link(choice.type, choice.default)
        return Answer(usual, lambda _: None, int(choice.default is not None))

    def _domain(self, type: Type, nested: bool = False) -> list[Answer] | None:
        if (type, nested) not in self._domains:
            found: list[Answer] | None = None
            if type.section:
                found = self._owned(type.section)
            elif type.dice:
                found = [
                    fixed(x, x) for x in ("1d6", *filter(parse_dice, sorted(self._index.texts)))
                ]
            elif type.base in ("bool", "text"):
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
                yield fixed(item, written(entry.id, list(answers), stated(answers, {})))
        if kind.custom and self._inventing:
            asked = [f for f in (*kind.fields, *kind.choices) if f.custom]
            item = Item(id, "*", "*", {f.id: OPAQUE for f in asked}, custom=True)
            plain = {f.id: self._any(f).write({}) for f in asked if f.required}
            yield fixed(item, {"name": kind.name, **plain})

    def _any(self, choice: Field) -> Answer:
        """The simplest answer."""
        if not choice.required:
            return self._left_out(choice)
        empty: dict[str, Any] = {"list": [], "map": {}}
        plain: Any = empty.get(choice.type.base, number_to_json(_nearest_zero(choice)))
        if choice.type.base == "pick" and not choice.type.section:
            entries = (e for kind in choice.type.kinds for e in self._index.kinds[kind].entries)
            plain = next((entry.id for entry in entries if not entry.choices), None)
        elif (domain := self._domain(choice.type)) is not None:
            return domain[0] if domain else Answer(blank(choice.type), lambda _: None, 0, (0,))
        return fixed(self._index.link(choice.type, plain), plain)

    def _symbolic(self, listing: Listing, choice: Field, shared: bool) -> Answer | None:
        """An answer with atoms of its own, if its type allows."""
        type, owner = choice.type, listing.section if shared else listing
        items = Type("entry", type.kinds) if type.base == "map" else type.item
        domain = self._domain(items) if items and choice.rank is None else None
        domain = domain and self._admitted(listing, choice, domain)
        key = shared and (owner.id, id(choice), *map(id, domain or ()))
        if not key or key not in self._shared:
            made = self._with_atoms(owner, choice, domain)
            self._shared[key] = made and made._replace(is_free=True)
        return self._shared[key]

    def _with_atoms(
        self, owner: object, choice: Field, items: list[Answer] | None
    ) -> Answer | None:
        type, optional = choice.type, choice.optional and choice.default is None
        if type.base in ("int", "number") and choice.rank is None:
            return _some_number(owner, choice, optional)
        if (domain := self._answers(choice)) is not None:
            return _some_one_of(owner, type, domain)
        if items is None or (type.base == "map" and item_of(type).base not in ("int", "number")):
            return None
        answer = (
            _some_list(owner, items) if type.base == "list" else _some_map(owner, choice, items)
        )
        if not optional:
            return answer
        given = t.any_of(member.occurs for member in members(answer.value, type))
        return answer._replace(
            write=lambda v: answer.write(v) or None, stated=t.between(given, 1, given)
        )

    def _admitted(self, listing: Listing, choice: Field, domain: list[Answer]) -> list[Answer]:
        """Without the items that its `where` rules out with `all(... for x in choice)`."""
        wheres = (c for c in listing.checks if c.code == "invalid_choice")
        own = (c.holds.node.args[-1] for c in wheres if c.id.endswith(f".{choice.id}"))
        for part in (part for where in own for part in flatten(where, Op.AND)):
            if part.op == Op.ALL and (loop := part.args[0]).op == Op.FOR:
                source, where, body = loop.args
                source = source.args[0] if source.op == Op.KEYS else source
                is_it = (source.op, source.name, where.op) == (Op.FIELD, choice.id, Op.VALUE)
                if is_it and source.args[0].op == Op.LOCAL:
                    value, this = self._printed.value, vague(listing)
                    domain = [x for x in domain if value(body, {"this": this, loop.name: x.value})]
        return domain


def _some_number(owner: object, choice: Field, optional: bool) -> Answer:
    (least, most), start = limits(choice), _nearest_zero(choice)
    given = Atom("answer", (owner, None), 0, 1) if optional else None
    whole = int(choice.type.base == "int")
    extra = Atom("answer", (owner, None), least - start, most - start, whole)

    def write(values: Mapping[Atom, Number]) -> Any:
        left_out = given and not values.get(given)
        return None if left_out else number_to_json(start + values.get(extra, 0))

    return Answer(t.choose(given or 1, t.plus(extra, start)), write, given or 1)


def _some_one_of(owner: object, type: Type, domain: Sequence[Answer]) -> Answer:
    first, flags = domain[0], {Atom("answer", (owner, x.value), 0, 1): x for x in domain[1:]}
    options = [(t.negation(t.any_of(flags)), first), *flags.items()]
    return Answer(
        one_of(((flag, answer.value) for flag, answer in reversed(options)), type),
        lambda v: next((x for flag, x in flags.items() if v.get(flag)), first).write(v),
        1 if first.stated else t.any_of(flags),
        (t.at_most(t.total(flags), 1),),
    )


def _some_list(owner: object, domain: Sequence[Answer]) -> Answer:
    counts = {Atom("answer", (owner, x.value)): x for x in domain}
    return Answer(
        Bag(tuple(Member(x.value, 1, count) for count, x in counts.items())),
        lambda v: [x.write(v) for n, x in counts.items() for _ in range(int(v.get(n, 0)))],
    )


def _some_map(owner: object, choice: Field, keys: Sequence[Answer]) -> Answer:
    (least, most), start = limits(choice), _nearest_zero(choice)
    bounds = min(least, 0), max(most, 0), int(item_of(choice.type).base == "int")
    cells = {Atom("answer", (owner, None), *bounds): key.value for key in keys}
    within = t.at_least if start > 0 else t.at_most
    return Answer(
        {key.key: Cell(key, n, t.negation(t.equal(n, 0))) for n, key in cells.items()},
        lambda v: {key.id: number_to_json(v[n]) for n, key in cells.items() if v.get(n)},
        valid=tuple(t.any_of([t.equal(n, 0), within(n, start)]) for n in cells if start),
    )


def _is_text(type: Type) -> bool:
    return type.base == "text" and not type.words


def _answered(plain: Item, answers: Mapping[str, Answer]) -> Item:
    given = {id: x for id, x in answers.items() if x.stated or x.value is OPAQUE}
    values = {id: x.value for id, x in given.items()}
    doubts = {id: x.stated for id, x in given.items()}
    return Item(plain.kind, plain.id, plain.key, values, doubts, False, plain.custom)


def stated(answers: Mapping[str, Answer], values: Mapping[Atom, Number]) -> dict[str, Any]:
    return {id: x for id, answer in answers.items() if (x := answer.write(values)) is not None}


def written(id: str, choices: Sequence[str], given: Mapping[str, Any]) -> Any:
    """A pick as a sheet has it."""
    if list(given) == list(choices[:1]) and all(isinstance(x, str | int) for x in given.values()):
        return {id: given[choices[0]]} if given else id
    return {id: dict(given)} if given else id
