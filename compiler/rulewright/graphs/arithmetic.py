"""A formula's operations on numbers, as operations on terms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import inf
from typing import Any

from ..formula.operations import Builtin, Op, Operation
from ..formula.types import INT
from ..runtime.values.functions import LARGEST_BITS
from ..runtime.values.types import Type
from . import terms as t
from .terms import Expr, Term
from .values import Symbolic, one_of

MOST_CASES = 60
"""For a number that is not known, of which each value is followed apart."""
_FIRST_CASES, _LARGEST_CASE = 12, 10**5
"""Of more than that, only so many are followed, and only while the solver's floats keep up."""
_HALF = Fraction(1, 2)


def by_steps(key: Expr, rows: Sequence[tuple[Any, Symbolic]], type: Type) -> Symbolic:
    """Each row holds from its number up to the next row's. The first also holds below."""
    if not isinstance(key, Term):
        return next((cell for start, cell in reversed(rows) if start <= key), rows[0][1])
    reached = [1, *(t.at_least(key, start) for start, _ in rows[1:])]
    cells = [cell for _, cell in rows]
    if type.base in ("int", "number") and not any(isinstance(x, Term) for x in cells):
        return t.weighted(zip(reached, (b - a for a, b in pairwise([0, *cells])), strict=True))
    guards = (t.all_of([a, t.negation(b)]) for a, b in pairwise([*reached, 0]))
    return one_of(zip(guards, cells, strict=True), type)


def extreme(sign: int, numbers: Sequence[tuple[Expr, Expr]]) -> Expr:
    """The largest, or with a `sign` of -1 the least, of those whose condition holds; or else 0."""
    found = [(occurs, t.times(x, sign)) for occurs, x in numbers]
    filler: Any = min(0, min((t.low(x) for _, x in found), default=0))
    if filler == -inf:
        unknown = t.between(-inf, min(t.high(x) for _, x in found), guess=-(10**6), grain=0)
        filler = next((x for occurs, x in found if occurs == 1), unknown)
    best = t.greatest(filler, *(t.choose(occurs, x, filler) for occurs, x in found))
    return t.times(
        t.choose(t.any_of(occurs for occurs, _ in found), best) if filler else best, sign
    )


def _divide(a: Expr, b: Expr) -> Expr:
    if not isinstance(b, Term):
        return t.times(a, 1 / Fraction(b)) if b else t.between(-inf, inf, grain=0)
    if b.grain != 1 or b.low < -MOST_CASES:
        return t.between(0 if min(t.low(a), b.low) >= 0 else -inf, inf, grain=0)
    last = int(b.high if b.high - b.low <= MOST_CASES else max(b.low, 0) + _FIRST_CASES)
    cases = [t.choose(t.equal(b, n), _divide(a, n)) for n in range(int(b.low), last + 1) if n]
    if last < b.high:  # the quotient lies between 0 and that of the next divisor
        edge = _divide(a, last + 1)
        beyond = t.between(t.smallest(edge, 0), t.greatest(edge, 0), grain=0)
        cases.append(t.choose(t.above(b, last), beyond))
    return t.total(cases)


def _ceil(x: Expr) -> Expr:
    return t.minus(0, t.round_down(t.minus(0, x)))


def _power(base: Expr, exponent: Expr) -> Expr:
    if isinstance(exponent, Term) and exponent.low >= 0 and type(base) is int and base > 1:
        rows = [(n, base**n) for n in range(_FIRST_CASES) if base**n <= _LARGEST_CASE]
        last = len(rows) - 1
        beyond = t.between(t.greatest(t.minus(exponent, last), 1), inf)
        return t.plus(by_steps(exponent, rows, INT), t.choose(t.above(exponent, last), beyond))
    most = 4 if isinstance(base, Term) else LARGEST_BITS
    if isinstance(exponent, Term) or t.size(exponent) > most:
        whole = t.grain(base) == 1 and t.low(exponent) >= 0
        least: Expr | float = 0 if t.low(base) >= 0 else -inf
        if t.low(base) >= 2 and t.low(exponent) >= 0:  # so a price is seen to read its level
            least = t.plus(exponent, 1)
        return t.between(least, inf, grain=int(whole))
    one: Expr = 1
    power = reduce(t.times, [base] * abs(int(exponent)), one)
    return power if exponent >= 0 else _divide(1, power)


def _half_even(x: Expr) -> Expr:
    if not isinstance(x, Term):
        return round(x)
    return t.between(_ceil(t.minus(x, _HALF)), up := t.round_down(t.plus(x, _HALF)), guess=up)


ARITHMETIC: dict[Operation, Callable[..., Expr]] = {
    Op.NOT: t.negation,
    Op.ADD: t.plus,
    Op.SUB: t.minus,
    Op.MUL: t.times,
    Op.DIV: _divide,
    Op.POW: _power,
    Op.GE: t.at_least,
    Op.LE: t.at_most,
    Op.GT: t.above,
    Op.LT: lambda a, b: t.negation(t.at_least(a, b)),
    Op.NEG: lambda x: t.minus(0, x),
    Op.MOD: lambda a, b: t.minus(a, t.times(b, t.round_down(_divide(a, b)))),
    Builtin.ABS: lambda x: t.greatest(x, t.minus(0, x), 0),
    Builtin.FLOOR: t.round_down,
    Builtin.CEIL: _ceil,
    Builtin.TRUNC: lambda x: t.choose(t.at_least(x, 0), t.round_down(x), _ceil(x)),
    Builtin.ROUND_HALF_UP: lambda x: t.round_down(t.plus(x, _HALF)),
    Builtin.ROUND_HALF_DOWN: lambda x: _ceil(t.minus(x, _HALF)),
    Builtin.ROUND_HALF_EVEN: _half_even,
}
