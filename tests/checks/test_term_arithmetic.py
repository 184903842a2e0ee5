"""A quotient or a power of a number without a bound: exact at first, and sound beyond."""

from fractions import Fraction
from math import inf

import pytest
from rulewright.formula.operations import Op
from rulewright.graphs.arithmetic import ARITHMETIC
from rulewright.graphs.intervals import Valuation
from rulewright.graphs.terms import Atom


@pytest.mark.parametrize("least", [-3, 0, 1, 20])
@pytest.mark.parametrize("dividend", [-100, 0, 7, Fraction(5, 2)])
def test_quotients(least, dividend):
    top, divisor = Atom("top", None, -inf, grain=0), Atom("divisor", None, least)
    for term in (ARITHMETIC[Op.DIV](dividend, divisor), ARITHMETIC[Op.DIV](top, divisor)):
        for n in filter(None, range(least, 50)):
            low, high = Valuation({top: (dividend, dividend), divisor: (n, n)}).of(term)
            assert low <= Fraction(dividend, n) <= high
            assert low == high or n > least + 10


@pytest.mark.parametrize(("base", "exact"), [(2, 10), (3, 10), (10, 5), (10**6, 0)])
def test_powers(base, exact):
    exponent = Atom("exponent", None)
    term = ARITHMETIC[Op.POW](base, exponent)
    for n in range(20):
        low, high = Valuation({exponent: (n, n)}).of(term)
        assert low <= base**n <= high
        assert low == high or n > exact
