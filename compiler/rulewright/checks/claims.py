"""Proves each claim by trying every value of its ranges."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..codegen import Program
from ..codegen.work import OutOfWork
from ..diagnostics import Diagnostic, Note
from ..formula.facts import uses
from ..formula.nodes import COMPARISONS
from ..formula.operations import Op
from ..formula.tree import Formula, Node
from ..model.rulebook import Claim
from ..runtime.values.address import Address
from ..runtime.values.functions import RuleError
from ..runtime.values.things import show
from .study import Study

_MOST_CASES = 1_000_000
_A_SHORT_LOOK = 20_000
"""For a counterexample, where there are too many cases for a proof."""
_MOST_SHOWN = 5
_ONE_CASE = 50
"""The operations that it takes to set a case up."""


class _Outcome(NamedTuple):
    cases: int
    """How many were tried."""
    failures: int
    counterexamples: tuple[str, ...]
    """The first few, in words."""
    complete: bool


class _Trial:
    """`values` are those of the case in hand, so that an error can name it."""

    def __init__(self, program: Program, claim: Claim) -> None:
        self._program, self._claim = program, claim
        self.values: list[Any] = []

    @property
    def case(self) -> str:
        names = (name for name, _ in self._claim.ranges)
        return ", ".join(f"{n} = {show(v)}" for n, v in zip(names, self.values, strict=False))

    def _cases(self) -> Iterator[None]:
        """Also stops where a range is empty, since that is work too."""
        ranges = self._claim.ranges
        if len(self.values) < len(ranges):
            for value in self._program.run(ranges[len(self.values)][1], *self.values):
                self.values.append(value)
                yield from self._cases()
                self.values.pop()
        yield

    def _size(self) -> int:
        """How many cases there are; 0 if a range depends on the values before it."""
        names = {name for name, _ in self._claim.ranges}
        formulas = [formula for _, formula in self._claim.ranges]
        if any(uses(formula.node, *names) for formula in formulas):
            return 0
        run = self._program.run
        return math.prod(len(run(formula, *[None] * n)) for n, formula in enumerate(formulas))

    def run(self) -> _Outcome:
        claim, run, costs = self._claim, self._program.run, self._program.unit.costs
        cases, failures, shown = 0, 0, list[str]()
        asked = filter(None, (claim.where, claim.holds))
        cost, spend = _ONE_CASE + sum(map(costs.for_caller, asked)), self._program.work.spend
        with suppress(OutOfWork):
            most = _MOST_CASES if self._size() <= _MOST_CASES else _A_SHORT_LOOK
            for steps, _ in enumerate(self._cases()):
                whole = len(self.values) == len(claim.ranges)
                if steps > 2 * most or whole and cases == most:
                    break
                spend(cost)
                if whole and (claim.where is None or run(claim.where, *self.values)):
                    holds = run(claim.holds, *self.values)
                    cases += 1
                    if not holds:
                        failures += 1
                        shown += [self._counterexample()] if failures <= _MOST_SHOWN else []
            else:
                return _Outcome(cases, failures, tuple(shown), complete=True)
        return _Outcome(cases, failures, tuple(shown), complete=False)

    def _counterexample(self) -> str:
        """With the two sides of the comparison that fails, if there is one."""
        node = self._claim.holds.node
        while node.op == Op.AND:
            node = next(part for part in node.args if not self._value(part))
        said = [self.case] if self.values else []
        if node.op in COMPARISONS:
            said.append(" against ".join(show(self._value(side)) for side in node.args))
        return ": ".join(said)

    def _value(self, node: Node) -> Any:
        whole = self._claim.holds
        part = Formula(whole.address, node, whole.parameters, whole.reads, "")
        return self._program.run(part, *self.values)


def check_claims(study: Study) -> Iterator[Diagnostic]:
    for claim in study.rulebook.claims:
        trial = _Trial(study.program, claim)
        try:
            with study.limited_work():
                outcome = trial.run()
        except RuleError as error:
            subject = f"the claim `{claim.id}`" + (f", for {trial.case}," if trial.values else "")
            yield study.no_value(error, claim.holds.place, subject)
        else:
            yield from _judge(study, claim, outcome)


def _judge(study: Study, claim: Claim, outcome: _Outcome) -> Iterator[Diagnostic]:
    address, name = Address("claims", claim.id), f"the claim `{claim.id}`"
    place = study.index.place(address)
    if outcome.failures and not claim.fails:
        tried = f"{outcome.cases}{'' if outcome.complete else ' or more'}"
        yield Diagnostic(
            "false_claim",
            f"{name} is false"
            + (f" in {outcome.failures} of {tried} cases" if claim.ranges else ""),
            claim.holds.place,
            notes=tuple(Note(text) for text in outcome.counterexamples if text),
            help="if the printed game really is like this, name a ruling about it in `fails`",
        )
    elif not outcome.failures and not outcome.complete:
        message = f"{name} has too many cases to try; it holds in the first {outcome.cases:,}"
        help = "narrow its ranges, or split it"
        yield Diagnostic("undecided", message, place, "notice", help=help, about=address)
    elif not outcome.cases:
        message = f"{name} has no cases, so it proves nothing"
        help = "a range is empty, or `where` is never true"
        yield Diagnostic("empty_claim", message, place, "warning", help=help, about=address)
    elif not outcome.failures and claim.fails:
        yield Diagnostic(
            "claim_now_holds",
            f"{name} is marked as failing, but it holds",
            place,
            notes=(Note("its ruling is here", study.index.place(Address("rulings", claim.fails))),),
            help="remove `fails`, and the ruling if nothing else needs it",
        )
