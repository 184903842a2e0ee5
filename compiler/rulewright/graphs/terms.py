"""Terms: what is left of a formula once everything but the character is known.

A term is a number that depends on atoms, and a condition is a term that is 0 or 1. Terms are
hash-consed, so equal terms are one object. Every `and`, `or`, "n of" and comparison is a threshold
gate. Each term has bounds that hold for every character, and constructors fold what those decide.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import count
from math import ceil, floor, gcd, inf, lcm
from operator import attrgetter
from typing import Any, TypeAlias

from ..runtime.values.numbers import Number, simplest

Bound: TypeAlias = Number | float
"""A float is always an infinity."""
Ends: TypeAlias = tuple[Bound, Bound]
Expr: TypeAlias = "Term | Number"
RISES, FALLS = 1, 2
"""A polarity is a mask: a term rises, falls, or does either as an atom rises."""
FLIPPED = (0, FALLS, RISES, RISES | FALLS)
_DEEPEST = 100
"""Terms are read by recursion, so of a deeper one only its bounds are kept."""
_serials, _BY_AGE = count(), attrgetter("serial")


class Term:
    __slots__ = ("args", "depth", "grain", "high", "low", "polarity", "serial", "users")

    def __init__(self, args: tuple[Expr, ...], low: Bound, high: Bound, grain: int) -> None:
        self.args, self.low, self.high = args, low, high
        self.grain = grain
        """Its values are multiples of 1/grain; 0 if they may be any number."""
        self.serial = next(_serials)
        self.depth: int = max([x.depth + 1 for x in args if isinstance(x, Term)]) if args else 0
        self.users: dict[Hashable, Any] = {}
        """The terms that were built on this one, by their recipe."""
        self.polarity: Mapping[Atom, int] | None = None
        """Once it has been worked out."""


class Atom(Term):
    """One figure of a character, such as how often a pick is held."""

    __slots__ = ("owner", "role", "span")

    def __init__(
        self,
        role: str,
        owner: Any,
        low: Bound = 0,
        high: Bound = inf,
        grain: int = 1,
        span: str = "",
    ) -> None:
        super().__init__((), low, high, grain)
        self.role, self.owner = role, owner
        self.span = span
        """`step` or `stage` if it starts again from 0 with each."""

    def __repr__(self) -> str:
        return f"<{self.role} {self.owner}>"


class Sum(Term):
    __slots__ = ("constant", "weights")

    def __init__(self, args: tuple[Term, ...], factors: Iterable[Number], constant: Number) -> None:
        self.weights: dict[Term, Number] = dict(zip(args, factors, strict=True))
        self.constant = simplest(constant)
        least: Bound = self.constant
        most: Bound = self.constant
        whole = constant.denominator
        for term, factor in self.weights.items():
            if term.grain != 1 or type(factor) is not int:
                factor = self.weights[term] = simplest(factor)
                whole = lcm(whole, term.grain and Fraction(factor, term.grain).denominator)
            least += factor * (term.low if factor > 0 else term.high)
            most += factor * (term.high if factor > 0 else term.low)
        super().__init__(args, least, most, whole)


class Gate(Term):
    """1 if `form` is at least `least`."""

    __slots__ = ("form", "least")
    form: Term
    least: Number


class If(Term):
    __slots__ = ()


class Max(Term):
    __slots__ = ()


class Floor(Term):
    __slots__ = ()


class Product(Term):
    __slots__ = ()


class Between(Term):
    """A value of which only bounds are known. Its args are those that are finite."""

    __slots__ = ("guess", "least", "most")
    least: Expr | float
    most: Expr | float
    guess: Expr | None
    """What it usually is: fit for finding a character, never for proving that there is none."""


def low(x: Expr | float) -> Bound:
    return x.low if isinstance(x, Term) else x


def high(x: Expr | float) -> Bound:
    return x.high if isinstance(x, Term) else x


def grain(x: Expr) -> int:
    return x.grain if isinstance(x, Term) else x.denominator


def is_condition(x: Expr) -> bool:
    return low(x) >= 0 and high(x) <= 1 and grain(x) == 1


def size(bound: Bound) -> Bound:
    return bound if bound >= 0 else -bound


def rounded_down(bound: Bound) -> Bound:
    return bound if isinstance(bound, float) else floor(bound)


def product_bounds(a: Ends, b: Ends) -> Ends:
    corners = [x * y if x and y else 0 for x in a for y in b]
    return min(corners), max(corners)


def _shallow(term: Term) -> Expr:
    return term if term.depth <= _DEEPEST else loosely(term)


def _shared(cls: type[Term], args: tuple[Expr, ...], *bounds: Any) -> Expr:
    home, recipe = next(arg for arg in args if isinstance(arg, Term)).users, (cls.__name__, args)
    found: Expr = home.get(recipe) or home.setdefault(recipe, _shallow(cls(args, *bounds)))
    return found


def weighted(parts: Iterable[tuple[Expr, Number]], constant: Number = 0) -> Expr:
    weights: dict[Term, Number] = {}
    for part, weight in parts:
        if type(part) is Sum:
            constant += part.constant * weight
            for inner, factor in part.weights.items():
                weights[inner] = weights.get(inner, 0) + factor * weight
        elif isinstance(part, Term):
            weights[part] = weights.get(part, 0) + weight
        else:
            constant += part * weight
    if not (args := tuple(sorted(filter(weights.get, weights), key=_BY_AGE))):
        return simplest(constant)
    factors = tuple(map(weights.__getitem__, args))
    if factors == (1,) and not constant:
        return args[0]
    known, recipe = args[0].users, (args, factors, constant)
    found: Sum = known.get(recipe) or known.setdefault(recipe, Sum(*recipe))
    return found


def total(parts: Iterable[Expr]) -> Expr:
    listed = [(part, 1) for part in parts]
    return listed[0][0] if len(listed) == 1 else weighted(listed)


def plus(a: Expr, b: Expr, factor: Number = 1) -> Expr:
    if not isinstance(b, Term):
        if not isinstance(a, Term):
            return simplest(a + b * factor)
        if not b:
            return a
    return weighted(((a, 1), (b, factor)))


def minus(a: Expr, b: Expr) -> Expr:
    return plus(a, b, -1)


def linear(x: Expr) -> tuple[Mapping[Term, Number], Number]:
    if isinstance(x, Sum):
        return x.weights, x.constant
    return ({x: 1}, 0) if isinstance(x, Term) else ({}, x)


def _normal(x: Term) -> tuple[Term, Number, Number]:
    """`form, scale, offset`, where multiples of one sum share a form that is whole if it can be."""
    if not isinstance(x, Sum) and x.grain <= 1:
        return x, 1, 0
    if "normal" not in x.users:
        weights, offset = linear(x)
        scale: Number = 1
        if x.grain:
            units = gcd(*[w * x.grain // part.grain for part, w in weights.items()])
            scale = units if x.grain == 1 else simplest(Fraction(units, x.grain))
            scale = scale if next(iter(weights.values())) > 0 else -scale
        unit = scale if abs(scale) == 1 else 1 / Fraction(scale)
        form = x if unit == 1 and not offset else weighted([(x, unit)], -offset * unit)
        x.users["normal"] = form, scale, offset
    normal: tuple[Term, Number, Number] = x.users["normal"]
    return normal


def _gate(form: Term, least: Number) -> Expr:
    found: Expr | None = form.users.get(least)
    if found is not None:
        return found
    if form.low >= least or form.high < least:
        found = int(form.low >= least)
    elif least == 1 and is_condition(form):
        found = form
    elif isinstance(form, Max):
        found = any_of([at_least(arg, least) for arg in form.args])
    elif isinstance(form, Floor):
        found = at_least(form.args[0], least)
    elif isinstance(form, If):
        test, yes, no = form.args
        found = choose(test, at_least(yes, least), at_least(no, least))
    else:
        found = Gate((form,), 0, 1, 1)
        found.form, found.least = form, least
    found = form.users[least] = _shallow(found) if isinstance(found, Term) else found
    return found


def at_least(x: Expr, least: Expr) -> Expr:
    if type(least) is int and isinstance(x, Term) and x.grain == 1 and type(x) is not Sum:
        return _gate(x, least)
    if isinstance(least, Term):
        return at_least(minus(x, least), 0) if isinstance(x, Term) else at_most(least, x)
    if not isinstance(x, Term):
        return int(x >= least)
    if x.low >= least or x.high < least:
        return int(x.low >= least)
    form, scale, offset = _normal(x)
    level = (least - offset) * scale if abs(scale) == 1 else Fraction(least - offset) / scale
    if not x.grain:
        return _gate(form, level)
    return _gate(form, ceil(level)) if scale > 0 else negation(_gate(form, floor(level) + 1))


def above(x: Expr, bound: Expr) -> Expr:
    if isinstance(x, Term) and x.grain and not isinstance(bound, Term):
        if x.grain == 1:
            return at_least(x, floor(bound) + 1)
        return at_least(x, simplest(Fraction(floor(bound * x.grain) + 1, x.grain)))
    return negation(at_least(minus(bound, x), 0))


def at_most(x: Expr, most: Expr) -> Expr:
    if high(x) <= low(most):
        return 1
    if isinstance(x, Term) and x.grain and not isinstance(most, Term):
        return negation(above(x, most))
    return at_least(minus(most, x), 0)


def equal(a: Expr, b: Expr) -> Expr:
    return all_of([at_least(a, b), at_most(a, b)])


def negation(x: Expr) -> Expr:
    if not isinstance(x, Term):
        return int(not x)
    if "not" not in x.users:
        opposite = x.users["not"] = weighted(((x, -1),), 1)
        if isinstance(opposite, Term):
            opposite.users["not"] = x
    found: Expr = x.users["not"]
    return found


def _some(conditions: tuple[Term, ...], least: int) -> Expr:
    known, recipe = conditions[0].users, (least, conditions)
    if recipe not in known:
        known[recipe] = at_least(total(conditions), least)
    found: Expr = known[recipe]
    return found


def all_of(conditions: Iterable[Expr]) -> Expr:
    """It stops at the first that is false, so a generator may put dear ones last."""
    open: dict[Term, None] = {}
    for condition in conditions:
        if isinstance(condition, Term):
            open[condition] = None
        elif not condition:
            return 0
    return next(iter(open), 1) if len(open) < 2 else _some(tuple(open), len(open))


def any_of(conditions: Iterable[Expr]) -> Expr:
    open: dict[Term, None] = {}
    for condition in conditions:
        if isinstance(condition, Term):
            open[condition] = None
        elif condition:
            return 1
    return next(iter(open), 0) if len(open) < 2 else _some(tuple(open), 1)


def implies(a: Expr, b: Expr) -> Expr:
    return any_of([negation(a), b])


def choose(test: Expr, yes: Expr, no: Expr = 0) -> Expr:
    if not isinstance(test, Term) or yes == no:
        return yes if test else no
    if not isinstance(yes, Term) and not isinstance(no, Term):
        return plus(no, test, yes - no)
    if is_condition(yes) and is_condition(no):
        if no == 1 or yes == 1:
            return implies(test, yes) if no == 1 else any_of([test, no])
        return any_of([all_of([test, yes]), all_of([negation(test), no])])
    bounds = min(low(yes), low(no)), max(high(yes), high(no)), lcm(grain(yes), grain(no))
    return _shared(If, (test, yes, no), *bounds)


def times(a: Expr, b: Expr) -> Expr:
    if not isinstance(b, Term):
        return a if b == 1 else plus(0, a, b)
    if not isinstance(a, Term):
        return times(b, a)
    if is_condition(a) or is_condition(b):
        return choose(a, b) if is_condition(a) else choose(b, a)
    bounds = product_bounds((a.low, a.high), (b.low, b.high))
    return _shared(Product, (a, b), *bounds, a.grain * b.grain)


def greatest(*numbers: Expr) -> Expr:
    if not any(isinstance(x, Term) for x in numbers):
        return max(numbers)  # type: ignore[type-var]
    floor_ = max(numbers, key=low)
    args = tuple(dict.fromkeys(x for x in numbers if x is floor_ or high(x) > low(floor_)))
    if len(args) == 1:
        return args[0]
    if all(map(is_condition, args)):
        return any_of(args)
    return _shared(Max, args, low(floor_), max(map(high, args)), lcm(*map(grain, args)))


def smallest(*numbers: Expr) -> Expr:
    return minus(0, greatest(*(minus(0, x) for x in numbers)))


def round_down(x: Expr) -> Expr:
    if not isinstance(x, Term):
        return floor(x)
    return x if x.grain == 1 else _shared(Floor, (x,), rounded_down(x.low), rounded_down(x.high), 1)


def between(
    least: Expr | float, most: Expr | float, guess: Expr | None = None, grain: int = 1
) -> Expr:
    if not isinstance(least, float) and least == most:
        return least
    args = tuple(x for x in (least, most, guess) if isinstance(x, Term))
    found = Between(args, low(least), high(most), grain)
    found.least, found.most, found.guess = least, most, guess
    return _shallow(found)


def loosely(x: Expr, guess: Expr | None = None) -> Expr:
    """Any value within its bounds."""
    return between(low(x), high(x), guess, grain(x))


def or_nothing(x: Expr, guess: Expr) -> Expr:
    """Any value within its bounds, or between them and 0."""
    return between(min(low(x), 0), max(high(x), 0), guess, grain(x))


def perhaps() -> Expr:
    """A condition that is not followed, and that seldom holds."""
    return between(0, 1, guess=0)


def inequality(condition: Term) -> tuple[Mapping[Term, Number], Number]:
    """Weights and a threshold that their sum reaches exactly when the condition holds."""
    if isinstance(condition, Gate):
        return linear(condition.form)[0], condition.least
    opposite = negation(condition)
    if isinstance(opposite, Gate) and opposite.form.grain:
        return {t: -w for t, w in linear(opposite.form)[0].items()}, 1 - opposite.least
    weights, constant = linear(condition)
    return weights, 1 - constant


def junction(condition: Term) -> tuple[list[Expr], int] | None:
    """If it says "at least n of these conditions": those, and n."""
    weights, least = inequality(condition)
    if len(weights) < 2 or not all(abs(w) == 1 and is_condition(t) for t, w in weights.items()):
        return None
    parts = [term if weight > 0 else negation(term) for term, weight in weights.items()]
    return parts, ceil(least) + sum(weight < 0 for weight in weights.values())


def conjuncts(condition: Expr) -> list[Expr]:
    if not isinstance(condition, Term):
        return [] if condition else [0]
    if "conjuncts" not in condition.users:
        parts, least = junction(condition) or ([], -1)
        inner = [each for part in parts for each in conjuncts(part)] if least == len(parts) else []
        condition.users["conjuncts"] = list(dict.fromkeys(inner)) or [condition]
    found: list[Expr] = condition.users["conjuncts"]
    return found
