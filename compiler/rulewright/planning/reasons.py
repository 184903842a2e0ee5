"""Why a goal is out of reach, and why an answer is not proved."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ..formula.english import plain, plain_requirement
from ..formula.tree import Node
from ..formula.types import is_number
from ..graphs.naming import names_in
from ..messages import show_number
from ..model.rulebook import Rulebook
from ..runtime.replay.offers import try_step
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem
from . import values as v
from . import writing
from .estimate import Estimate
from .figures import BUDGETS, Change
from .foresight import Foresight
from .moves import Move
from .search import Search
from .values import Vague, Value, truth

_MOST_REASONS = 8
_BESIDE_THE_POINT = ("missing_choice", "over_budget")
_COMPARISONS = ("==", "<", "<=", ">", ">=")


def doubts(search: Search, refused: list[Number], cost: Number | None) -> tuple[str, ...]:
    """What was passed over that might cost less; with no `cost`, that might reach the goal."""

    def counts(least: Number) -> bool:
        return cost is None or least < cost - cost % search.trials.purchase

    found = [
        f"{move.thing.name} has more answers to its choices than were tried"
        for move, least in search.untried.items()
        if counts(least)
    ]
    if any(map(counts, refused)):
        found.append("other steps were found, but no amount of income makes them legal")
    goal = list(search.scope.world.goal.node.walk())
    if any(n.op == "field" and n.name == "quantity" for n in goal) and all(
        n.op != "sum" for n in goal
    ):
        found.append("a plan buys one at a time, so ask for the `sum` of the quantities")
    if search.successors.amended and cost is not None:
        found.append("other purchases may lower the price of what the step already has")
    return tuple(dict.fromkeys(found))


def floor(search: Search | None) -> tuple[str, ...]:
    """What a search had proved when it stopped."""
    if search is None or search.successors.amenders or not search.trials.weights:
        return ()
    budget, weight = next(iter(search.trials.weights.items()))
    least = min([search.least, *search.untried.values()]) // weight
    name = search.scope.world.budgets[budget].name
    return (f"no plan costs less than {show_number(least)} {name}",) if least > 0 else ()


def obstacles(model: Rulebook, search: Search, barred: set[Move]) -> tuple[str, ...]:
    return tuple(islice(dict.fromkeys(_Obstacles(model, search, barred).all()), _MOST_REASONS))


class _Obstacles:
    def __init__(self, model: Rulebook, search: Search, barred: set[Move]) -> None:
        self._barred = barred
        self._name_of = names_in(model)
        self._search, self._scope = search, search.scope
        self._world, self._sketch = search.scope.world, search.scope.sketch or search.scope
        self._first = search.trials.first()
        self._estimate = Estimate(search.prices, self._first)
        self._free = Foresight(self._world, lambda _: True)
        self._told: set[Move] = set()
        self._reads = {read.id for read in self._world.goal.reads}

    def all(self) -> Iterator[str]:
        node = self._world.goal.node
        parts = node.args if node.op == "and" else (node,)
        values = [self._scope.future.value(part, {}) for part in parts]
        never = [part for part, value in zip(parts, values, strict=True) if self._never(value)]
        for part in never:
            yield from list(self._part(part)) or [self._never_true(part)]
        if not never:
            yield from self._together()
        for id in self._world.stage.buy:
            section = self._world.sections[id]
            if id in self._reads and any(
                self._world.book.kinds[k].custom for k in section.type.kinds
            ):
                yield f"a custom entry in {section.name} might help, but a plan invents none"
            if id in self._reads and section.open:
                yield f"an unlisted rating in {section.name} might help, but a plan invents none"

    def _never_true(self, part: Node) -> str:
        words = self._words(part)
        if part.op == "value":
            return "the goal is never true"
        return (
            f"nothing makes it true {words}"
            if words.startswith("that ")
            else f"nothing gives {words}"
        )

    def _never(self, value: Value) -> bool:
        return self._estimate.of(value) is None

    def _part(self, node: Node) -> Iterator[str]:
        if node.op == "or":
            for part in node.args:
                yield from self._part(part)
            return
        if node.op in _COMPARISONS and is_number(node.args[0].type):
            left, right = node.args
            pairs = [(left, right)] * ("<" not in node.op) + [(right, left)] * (">" not in node.op)
            for larger, smaller in pairs:
                yield from self._bounds(larger, smaller, strictly="=" not in node.op)
        yield from self._causes(self._free.value(node, {}))

    def _bounds(self, larger: Node, smaller: Node, strictly: bool) -> Iterator[str]:
        """The limits that keep one side from ever reaching the other, if they do."""
        high = v.span_of(self._scope.future.value(larger, {})).high
        low = v.span_of(self._scope.future.value(smaller, {})).low
        if high > low or (high == low and not strictly):
            return
        for node, words, bound in ((larger, "above", high), (smaller, "below", low)):
            if node.op != "value" and not isinstance(bound, float):
                name = plain(node, self._name_of)
                yield f"{name} cannot go {words} {show_number(bound)} in {self._world.stage.name}"

    def _causes(self, condition: Value) -> Iterator[str]:
        """Why the changes that an unmet condition waits for do not come about."""
        if not isinstance(condition, Vague) or truth(condition, self._first.after):
            return
        if condition.test in ("all", "some"):
            for part in condition.parts:
                yield from self._causes(part)
            return
        changes = sorted(condition.helps, key=repr)
        for change in changes if len(changes) <= _MOST_REASONS else ():
            yield from self._change(change)

    def _change(self, change: Change) -> Iterator[str]:
        (var, way), world = change, self._world
        thing = world.things.get(var._replace(facet="", answer=None))
        if var.section == BUDGETS or thing is None:
            return
        families = self._sketch.families_causing((var._replace(facet="", answer=None), way))
        if not families or (way < 0 and world.keep):
            picks = world.sections[var.section].form == "picks"
            verb = (
                ("sells or grants" if way > 0 else "drops")
                if picks
                else ("raises" if way > 0 else "lowers")
            )
            yield f"nothing in {world.stage.name} {verb} {thing.name}"
        own = [
            m
            for m in families
            if m.this is not None and (m.section.id, m.thing) == (var.section, thing)
        ]
        for move in own or families:
            if move in self._barred and move not in self._told:
                self._told.add(move)
                yield from self._refusal(move)

    def _refusal(self, move: Move) -> Iterator[str]:
        """In the validator's words, and then the same for what the move waits for."""
        world, name = self._world, move.thing.name
        if move.section.form == "picks" and move.action == "buy":
            step = writing.with_pick(self._first.step, move.section, move.thing.id)
            problems = try_step(self._first.before, world.turn, step, quoting=True).problems
        else:
            tried = self._search.trials.attempt(self._first, move) if not move.is_open else ()
            problems = [error for state in tried if state for error in state.errors]
        for problem in problems:
            unfunded = problem.code == "over_budget" and self._sketch.funds(move) is not True
            if unfunded or (problem.severity == "error" and problem.code not in _BESIDE_THE_POINT):
                yield _said(problem, name)
        for formula in world.formulas:
            if any(problem.rule == formula.address for problem in problems):
                self._reads |= {read.id for read in formula.reads}
        for part in v.conjuncts(self._sketch.profiles[move].needs):
            if all(m in self._barred for m in self._sketch.causing(part.helps)):
                yield from self._causes(part)

    def _together(self) -> Iterator[str]:
        if self._search.shortfall:
            budget, needed, left = self._search.shortfall
            name = self._world.budgets[budget].name
            yield f"it costs at least {show_number(needed)} {name}, with {show_number(left)} left"
            return
        if clash := self._search.prices.clash:
            things = (self._world.things.get(var) for part in clash for var, _ in part.helps)
            names = sorted({thing.name for thing in things if thing})
            yield f"{' and '.join(names)} rule each other out"
            return
        yield f"no legal steps give {self._words(self._world.goal.node)}"
        for problem in self._search.successors.refusals.values():
            yield f"on the way: {problem.message}"

    def _words(self, node: Node) -> str:
        return plain_requirement(node, self._name_of)


def _said(problem: Problem, name: str) -> str:
    return problem.message if name in problem.message else f"{name}: {problem.message}"
