"""Mixed-integer programs with conditional rows, solved by HiGHS.

HiGHS needs finite bounds. A variable without one is clamped at a horizon and gets a flag that says
"or beyond", which switches off the rows that a larger value would help. So each solution of the
unbounded program has an image here, and "infeasible" stays a proof.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from math import ceil, inf, lcm
from threading import Event, Thread
from typing import Any, NamedTuple

from ..graphs.terms import Bound, rounded_down, size
from ..runtime.values.numbers import Number, simplest

_OPTIONS: dict[str, bool | int | float] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    # These cost more than they save, on programs that are solved in a few nodes.
    "mip_heuristic_run_feasibility_jump": False,
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
}
_FINEST = 10_000
"""The largest denominator that is scaled away, or read back from a float."""


class Linear:
    """A constant plus weighted variables."""

    __slots__ = ("constant", "weights")

    def __init__(self, weights: dict[int, Number] | None = None, constant: Number = 0) -> None:
        self.weights, self.constant = weights or {}, constant

    def __add__(self, other: Linear | Number) -> Linear:
        return combine([(self, 1), (other, 1)])

    def __sub__(self, other: Linear | Number) -> Linear:
        return combine([(self, 1), (other, -1)])

    def __rsub__(self, other: Number) -> Linear:
        return combine([(self, -1)], other)

    def __mul__(self, factor: Number) -> Linear:
        return combine([(self, factor)])


def combine(parts: Iterable[tuple[Linear | Number, Number]], constant: Number = 0) -> Linear:
    weights: dict[int, Number] = {}
    for part, factor in parts:
        if not isinstance(part, Linear):
            constant += part * factor
            continue
        constant += part.constant * factor
        for variable, weight in part.weights.items():
            weights[variable] = weights.get(variable, 0) + weight * factor
    return Linear({variable: w for variable, w in weights.items() if w}, constant)


def add_up(parts: Iterable[Linear]) -> Linear:
    return combine((part, 1) for part in parts)


class Solution(NamedTuple):
    values: Sequence[float] | None
    proved: bool
    """That it is the best or, without `values`, that there is none."""
    nodes: int = 0

    def of(self, x: Linear) -> Number:
        assert self.values is not None
        number = sum(self.values[v] * float(w) for v, w in x.weights.items()) + float(x.constant)
        if abs(number - round(number)) < 1e-4:
            return round(number)
        return simplest(Fraction(number).limit_denominator(_FINEST))


class LinearProgram:
    def __init__(self, horizon: int, closed: bool) -> None:
        """If `closed`, nothing passes the horizon, and "infeasible" proves nothing."""
        self.horizon, self._closed = horizon, closed
        self._bounds: list[tuple[Bound, Bound]] = []
        self._box: list[tuple[Number, Number]] = []
        self._whole: list[bool] = []
        self._rows: list[Linear] = []
        self._beyond: dict[tuple[int, bool], Linear] = {}

    def __len__(self) -> int:
        return len(self._box)

    @property
    def flags(self) -> Linear:
        return add_up(self._beyond.values())

    def variable(
        self, low: Bound = 0, high: Bound = 1, whole: bool = True, horizon: Number = 0
    ) -> Linear:
        if whole:
            low, high = -rounded_down(-low), rounded_down(high)
        if low == high and not isinstance(low, float):
            return Linear(constant=low)
        reach = horizon or self.horizon
        top = max(0, low) + reach if isinstance(high, float) else high
        bottom = min(0, top) - reach if isinstance(low, float) else low
        self._bounds.append((low, high))
        self._box.append((bottom, top))  # type: ignore[arg-type]
        self._whole.append(whole)
        return Linear({len(self._box) - 1: 1})

    def ends(self, x: Linear, clamped: bool = False) -> tuple[Bound, Bound]:
        bounds = self._box if clamped else self._bounds
        low: Bound = x.constant
        high: Bound = x.constant
        for variable, weight in x.weights.items():
            low += weight * bounds[variable][weight < 0]
            high += weight * bounds[variable][weight > 0]
        return low, high

    def reach(self, x: Linear) -> int:
        """How far from 0 it can be, within the horizon."""
        return ceil(max(map(size, self.ends(x, clamped=True))))

    def stand_in(self, x: Linear, low: Bound, high: Bound, whole: bool) -> Linear:
        """A variable whose horizon takes in that of `x`."""
        return self.variable(low, high, whole, self.reach(x) or 1)

    def require(self, x: Linear, when: Linear | None = None) -> None:
        """That `x` is 0 or more, where `when` is 1."""
        if when is not None and not when.weights:
            if when.constant < 1:
                return
            when = None
        least = self.ends(x, clamped=True)[0]
        if least >= 0:
            return
        assert not isinstance(least, float)
        open = [(v, w > 0) for v, w in x.weights.items() if self._bounds[v][w > 0] in (inf, -inf)]
        excuses = [self._flag(*side) for side in open if not self._closed]
        if when is not None:
            excuses.append(1 - when)
        self._rows.append(combine([(x, 1), *((it, -least) for it in excuses)]) if excuses else x)

    def require_equal(self, a: Linear, b: Linear, when: Linear | None = None) -> None:
        self.require(a - b, when)
        self.require(b - a, when)

    def _flag(self, variable: int, upwards: bool) -> Linear:
        if (variable, upwards) not in self._beyond:
            flag = self._beyond[variable, upwards] = self.variable()
            (low, high), x = self._box[variable], Linear({variable: 1})
            self._rows.append((x - low if upwards else high - x) - flag * (high - low))
        return self._beyond[variable, upwards]

    def solve(
        self, objective: Linear, rows: Sequence[Linear], most_nodes: int, zeros: Container[int] = ()
    ) -> Solution:
        """Minimises. `rows` are 0 or more this once, and going past a horizon cannot help them."""
        import highspy

        starts, weights, lowest = [0], [], []
        columns: list[int] = []
        for row in (*self._rows, *rows):
            if not row.weights and row.constant < 0:
                return Solution(None, True)
            scale = min(lcm(*(w.denominator for w in row.weights.values())), _FINEST)
            columns += row.weights
            weights += [float(w * scale) for w in row.weights.values()]
            starts.append(len(columns))
            lowest.append(float(-row.constant * scale))
        if not self._box:
            return Solution([], True)
        box = [(0, 0) if v in zeros else ends for v, ends in enumerate(self._box)]
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(box), len(lowest)
        model.col_cost_ = [float(objective.weights.get(v, 0)) for v in range(len(box))]
        model.col_lower_, model.col_upper_ = ([float(x[side]) for x in box] for side in (0, 1))
        model.row_lower_, model.row_upper_ = lowest, [highspy.kHighsInf] * len(lowest)
        kinds = highspy.HighsVarType.kContinuous, highspy.HighsVarType.kInteger
        model.integrality_ = [kinds[whole] for whole in self._whole]
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_, matrix.index_, matrix.value_ = starts, columns, weights
        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in (*_OPTIONS.items(), ("mip_max_nodes", most_nodes)):
            solver.setOptionValue(name, value)
        solver.passModel(model)
        _run_interruptibly(solver)
        status, info = solver.getModelStatus(), solver.getInfo()
        found = info.primal_solution_status == highspy.kSolutionStatusFeasible
        proved = status in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)
        values = list(solver.getSolution().col_value) if found else None
        return Solution(values, proved, max(info.mip_node_count, 0))


def _run_interruptibly(solver: Any) -> None:
    """Python handles a signal only between its own steps, so HiGHS gets a thread of its own."""
    stop, done = Event(), Event()

    def run() -> None:
        try:
            solver.run()
        finally:
            done.set()

    solver.cbMipInterrupt.subscribe(lambda event: event.interrupt(stop.is_set()))
    thread = Thread(target=run, name="highs", daemon=False)  # or an exit would abort
    try:
        thread.start()
        while not done.wait(0.1):
            pass
        thread.join()
    finally:
        stop.set()
