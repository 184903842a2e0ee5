"""Which moves to try next.

Most orders of a plan's purchases are as good as each other, and trying them all would be ruinous.
So only a *stubborn set* is tried: the moves that serve one unmet part of the goal, with whatever
may enable those that are illegal, and whatever may gain or lose by coming before those that are
legal. Some cheapest plan always starts with one of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from ..graphs.intervals import Span
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem
from . import values as v
from .estimate import Estimate, Prices
from .figures import NOTHING, OWNED, Change, Changes, Var, flipped, read
from .invariants import Invariant
from .moves import Move, position
from .scope import Scope
from .trials import State, Trials
from .values import Vague, Value, truth
from .writing import written_rating


@dataclass
class Expansion:
    """The moves from one state. Those too dear for now wait until the search comes back."""

    state: State
    estimate: Estimate | None
    """None if no move is to wait."""
    waiting: dict[Move, Number] = field(default_factory=dict)
    """Each with the least that a plan with it costs."""
    seen: set[Move] = field(default_factory=set)
    is_whole: bool = False
    """Every move has been taken up."""
    states: list[State] = field(default_factory=list)
    untried: list[Move] = field(default_factory=list)
    """Moves that may be legal here, in ways that have not been listed."""


class Successors:
    def __init__(self, scope: Scope, trials: Trials, prices: Prices) -> None:
        self._scope, self._trials, self._prices = scope, trials, prices
        self._world, self._profiles = scope.world, scope.profiles
        self._repeats = scope.world.stage.repeats
        self.amenders = scope.amenders()
        self.amended = False
        """A move may have made what the sheet already has cheaper."""
        self.refusals: dict[tuple[str, str | None], Problem] = {}
        """The latest error that each rule gave."""
        # Income that does no harm can wait until something asks for it.
        self._every_move = [
            move
            for move in scope.moves
            if move.action != "earn" or (Var(move.section.id), -1) in scope.wanted
        ]
        self._resting: dict[Change, list[Move]] = {}
        """The moves that each change may make legal, cheaper or more useful."""
        for move in scope.moves:
            for change in scope.resting_on(self._profiles[move]):
                self._resting.setdefault(change, []).append(move)
        self._at_first = Estimate(prices, trials.first())
        self._urgency = cache(self._find_urgency)
        self._is_enough = cache(self._find_enough)
        self._position = partial(position, scope.world)
        self._rivals = cache(self._find_rivals)
        self._is_bound = cache(self._find_bound)

    def expand(self, found: Expansion, most: Number) -> None:
        """Adds the states that a plan may go on to, if it is to cost `most` or less."""
        state = found.state
        pending = [move for move, least in found.waiting.items() if least <= most]
        if not found.seen:
            pending = [*self._first(found), *self.amenders]
        while pending:
            move = pending.pop()
            due = move in found.waiting and found.waiting[move] <= most
            if not due and (move in found.seen or not self._is_due(found, move, most)):
                continue
            found.waiting.pop(move, None)
            known = len(found.states), len(found.untried)
            pending += self._try(state, move, found)
            if known != (len(found.states), len(found.untried)):
                pending += self._rivals(move, state.is_open)
                self.amended |= move in self.amenders
            begun = any(successor.is_open for successor in found.states[known[0] :])
            if begun and not state.is_open and not found.is_whole:
                # A step of several moves cannot be brought forward as one move can.
                pending += self._every_move
                found.is_whole = True

    def _is_due(self, found: Expansion, move: Move, most: Number) -> bool:
        found.seen.add(move)
        least = found.estimate.first_use(move) if found.estimate else 0
        if least is None or self._is_idle(found.state, move):
            return False
        if found.estimate and found.state.cost + least > most:
            found.waiting[move] = found.state.cost + least
        return move not in found.waiting

    def _first(self, found: Expansion) -> Sequence[Move]:
        """Moves of which every plan from here has one; in an open step, has one in that step."""
        scope, state = self._scope, found.state
        options = [scope.causing(self._mending(error) or NOTHING) for error in state.errors]
        if state.is_open and self._repeats:
            return _fewest(options) if options else [*filter(self._is_bound, scope.moves)]
        unmet = self._unmet(scope.goal, state, found.estimate or Estimate(self._prices, state))
        if unmet is not None or not options:
            options.append(scope.causing(v.helps(scope.goal) if unmet is None else unmet))
        return _fewest(options)

    def _unmet(
        self, condition: Value, state: State, goal: Estimate | None = None
    ) -> Changes | None:
        """Changes of which one must come before the condition holds. None if it may hold now.

        A `goal` is judged when the step ends, and anything else when its move is played.
        """
        if not isinstance(condition, Vague):
            return None if condition else NOTHING
        if condition.test not in ("all", "some"):
            sure = goal or not state.is_open or self._prices.steady(condition)
            if not sure or truth(condition, state.after) is not False:
                return None
            return goal.landmark(condition) if goal else condition.helps
        parts = condition.parts
        if condition.test == "all":
            # The same part is served until it holds, so that other parts add no orders.
            unmet = [(p, c) for p in parts if (c := self._unmet(p, state, goal)) is not None]
            if len(unmet) > 1:
                unmet.sort(key=lambda pair: self._urgency(pair[0]))
            return unmet[0][1] if unmet else None
        found: set[Change] = set()
        for part in parts:
            if (changes := self._unmet(part, state, goal)) is None:
                return None
            found |= changes
        return frozenset(found)

    def _find_urgency(self, part: Vague) -> tuple[Number, int]:
        """The dearest part comes first, for what is paid early rules out most."""
        cost = self._at_first.of(part)
        return -(cost or 0), len(self._prices.behind(part))

    def _try(self, state: State, move: Move, found: Expansion) -> Sequence[Move]:
        """Adds what the move leads to. If it is illegal, gives the moves that may change that."""
        scope, profile = self._scope, self._profiles[move]
        for condition in (profile.stock, profile.needs):
            if (unmet := self._unmet(condition, state)) is not None:
                return scope.causing(unmet)
        if move.is_open:
            found.untried.append(move)
            return scope.causing(v.helps(profile.needs))
        enablers: list[Move] = []
        if move.action == "sell":
            enablers += scope.causing(v.helps(profile.stock))
        for tried in self._trials.attempt(state, move):
            if tried is None:
                found.untried.append(move)
                continue
            scope.heed(error for error in tried.errors if not self._is_of_a_purchase(error))
            self.refusals.update(((e.code, e.rule), e) for e in tried.errors)
            mends = [(error, self._mending(error)) for error in tried.errors]
            helpers = [(e, scope.causing(changes)) for e, changes in mends if changes is not None]
            if len(helpers) < len(mends):
                enablers += scope.causing(self._enabling(state, move))
            elif hopeless := [h for e, h in helpers if not self._may_follow(h, e, state, move)]:
                enablers += _fewest(hopeless)
            else:
                enablers += [m for _, its in helpers for m in its if m.action == "earn"]
                found.states += self._outcomes(move, tried)
        return enablers

    def _enabling(self, state: State, move: Move) -> Changes:
        """In an open step, it may be another purchase that the move has made illegal."""
        others = (*self._scope.written, *self._hurt(move)) if state.is_open else ()
        profiles = [self._profiles[other] for other in (move, *others)]
        return v.helps(*(part for p in profiles for part in (p.needs, p.stock)))

    def _may_follow(
        self, helpers: Sequence[Move], error: Problem, state: State, move: Move
    ) -> bool:
        """Whether the error may be left for them to mend. Those played earlier can come first."""
        if any((old.code, old.rule) == (error.code, error.rule) for old in state.errors):
            return bool(helpers)
        return any(
            h.action != "earn" and self._position(h) >= self._position(move) for h in helpers
        )

    def _outcomes(self, move: Move, tried: State) -> Iterator[State]:
        if self._repeats and not tried.errors:
            yield self._trials.closed(tried)
        if tried.is_bound or self._is_bound(move):
            yield replace(tried, is_bound=True)
        elif tried.errors or not self._repeats:
            yield tried

    def _mending(self, error: Problem) -> Changes | None:
        """What the rest of a step can do about an error. None if it is a purchase's own."""
        path = error.keys[len(self._world.turn.path) :]
        section = self._world.sections.get(str(path[0])) if path else None
        if section and section.form == "number" and error.code != "over_budget":
            too_much = (error.rule or "").endswith(".max")
            if (error.code, too_much) in (("out_of_range", False), ("not_allowed", False)):
                return frozenset({(Var(section.id), 1)})
        if self._is_of_a_purchase(error):
            return None
        broken = [i for i in self._scope.invariants if (i.code, i.rule) == (error.code, error.rule)]
        return NOTHING.union(*(i.helps for i in broken)) if broken else None

    def _is_of_a_purchase(self, error: Problem) -> bool:
        """A maximum is checked when a rating is bought, and again when the step ends."""
        return error.code == "over_maximum" and error.keys != self._world.turn.path

    def _is_idle(self, state: State, move: Move) -> bool:
        """Another copy of a pick is no use where only having one counts, nor is a rating
        past the highest that anything asks for."""
        if move.action != "buy" or move.section.form == "number":
            return False
        scope, var = self._scope, self._world.var(move.section, move.thing)
        useful = self._profiles[move].causes & scope.wanted
        if move.section.form == "ratings":
            # In an open step, a grant that shows already may come after what needs the rating.
            written = written_rating(self._world, state.step, move.section, move.thing)
            rating = read(state.before, var) if written is None else written
            return useful == {(var, 1)} and self._is_enough(var, rating)
        if useful != {(var._replace(facet=OWNED), 1)} or not read(state.after, var):
            return False
        choices = self._world.terms(move.section, move.thing).choices
        watched = (scope.interest.watched(move.section, move.thing, c.id) for c in choices)
        return not any(watched) and not scope.interest.watched(move.section, move.thing, "granted")

    def _find_enough(self, var: Var, rating: Number) -> bool:
        scope = self._scope
        figure = scope.future.figure(var)
        if scope.families_causing((var, -1)) or v.helps(figure) != {(var, 1)}:
            return False
        return 1 not in scope.wanted_within(var, Span(rating, v.span_of(figure).high))

    def _find_bound(self, move: Move) -> bool:
        """Whether it may be better made in one step with another move than on its own."""
        scope, profile = self._scope, self._profiles[move]
        if move.action == "earn":
            return False
        if move.section.form == "number" or self._trials.goal_reads_step:
            return True
        resting = v.helps(profile.needs) | scope.improving(profile)
        shared = frozenset(
            c for c in resting | (profile.causes & scope.wanted) if c[0].span == "step"
        )
        return bool(scope.causing(shared))

    def _hurt(self, move: Move) -> set[Move]:
        harms = flipped(self._profiles[move].causes)
        return {other for change in harms for other in self._resting.get(change, ())}

    def _find_rivals(self, move: Move, in_step: bool) -> tuple[Move, ...]:
        """The moves that a plan may do better to make before this one."""
        scope, profile = self._scope, self._profiles[move]
        found = {*scope.causing(scope.improving(profile)), *self._hurt(move)}
        if in_step:
            # A step gives a rating's new value, so whatever else moves it has to be known.
            rated = (var for var in profile.effects if var.section == move.section.id)
            if move.section.form == "ratings":
                found.update(scope.causing(frozenset((var, w) for var in rated for w in (1, -1))))
        for invariant in () if in_step else scope.invariants:
            if not invariant.hurts.isdisjoint(profile.causes):
                found.update(self._contenders(move, invariant))
        return scope.in_order(found)

    def _contenders(self, move: Move, invariant: Invariant) -> Sequence[Move]:
        """Bringing a move forward is safe if nothing else it passes can mend the invariant, or
        if nothing else it passes can break it."""
        scope, position = self._scope, self._position
        helpers, hurters = scope.causing(invariant.helps), scope.causing(invariant.hurts)
        if invariant.code == "still_needed":
            losing = [other for other in hurters if self._profiles[other].loses]
            return (*hurters, *helpers) if self._profiles[move].loses else losing
        if any(position(other) >= position(move) for other in helpers):
            return hurters
        return _fewest([helpers, hurters])


def _fewest(options: Sequence[Sequence[Move]]) -> Sequence[Move]:
    return min(options, key=len)
