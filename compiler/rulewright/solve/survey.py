"""Which of a book's entries a legal character can have, working from cheap to dear.

The fixpoint rules out what it can, characters that are grown greedily show most of the rest,
landmarks find plain contradictions, and the solver gets what is left. Each obstacle is found at its
root. Its rules are then waived and what it blocked is surveyed again, so that one fault never hides
another.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

from ..graphs import terms as t
from ..graphs.index import Listing
from ..graphs.needs import Fact, term_of
from ..graphs.polarity import polarity
from ..graphs.terms import Atom, Expr
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem
from .blame import Blame, Obstacle
from .cores import core, nearby
from .effects import Clause
from .fixpoint import Enforced, Envelope, everything
from .greedy import Draft
from .landmarks import Landmarks, Trail
from .moves import Move
from .reasons import Explainer
from .resuming import Resumed
from .search import Effort, Search
from .sheets import Candidate, Sheets
from .witnesses import Target, Witnesses

_TRIES, _ATTEMPTS, _LONG_CHAIN = 300, 6, 20
_CREDIT = 4
"""How many more deep targets may fail than succeed."""
_EFFORT_FOR_ONE, _EFFORT_FOR_ALL = 12_000, 600_000
_MOST_ROUNDS = 8


class Doubt(NamedTuple):
    targets: list[Target]
    """The one that was tried, and those that cannot do without it."""
    objection: Problem | None


class Survey(Witnesses):
    def __init__(self, sheets: Sheets, progress: Callable[[str], None]) -> None:
        super().__init__(sheets)
        self._progress, self._effort = progress, _EFFORT_FOR_ALL
        self._waived: set[Hashable] = set()
        self._caps: dict[Atom, t.Bound] = {}
        """What has been proved, in a form that the fixpoint can use."""
        self.obstacles: list[Obstacle] = []
        self.doubts: list[Doubt] = []
        self.impasses: list[list[Clause]] = []
        """Each a set of rules that no character can meet, whatever it has."""
        self._may_be_void = True

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.envelope)

    def is_refuted(self, target: Target) -> bool:
        return any(target[0] in (*obstacle.facts, *obstacle.blocked) for obstacle in self.obstacles)

    def run(self, targets: Sequence[Target]) -> None:
        open = [target for target in targets if not self.is_shown(target)]
        for _ in range(_MOST_ROUNDS if open else 0):
            self._refresh()
            self._sort_out(open)
            open = [target for target in open if not self._is_possible(target)]
            news = self._blame(open)
            waivers = {rule for obstacle in news for rule in obstacle.waivers}
            if not waivers or len(open) == sum(len(obstacle.facts) for obstacle in news):
                break
            self._waived |= waivers
            for atom in (atom for obstacle in news if obstacle.waivers for atom in obstacle.caps):
                self._caps.pop(atom)

    def _refresh(self) -> None:
        self._now, waived = self.envelope, frozenset(self._waived)
        if waived or self._caps:
            moves, caps = self.game.moves, self._caps
            self._now = Envelope(self.game, moves, lambda c: c.rule not in waived, caps=caps)
        self._draft, self._landmarks = Draft(self._now, self.familiar), Landmarks(self._now)

    def _is_possible(self, target: Target) -> bool:
        return self._now.bounds.may_hold(self.term(target))

    def _blame(self, dead: Sequence[Target]) -> list[Obstacle]:
        """Records the obstacles that are new."""
        proved = [x for x in self.obstacles if any(atom in self._caps for atom in x.caps)]
        known = {x.key for x in self.obstacles if x.is_settled}
        found = Blame(self._now, proved).obstacles(dead)
        news = [x for x in found if x.key not in known and not x.is_settled]
        self.obstacles += [x for x in news if x not in self.obstacles]
        for obstacle in news:
            obstacle.is_settled = True
        return news

    def _depth(self, target: Target) -> t.Bound:
        born = (self._now.born.get(a, inf) for a in polarity(self.term(target)))
        return min(born, default=0) + min(level or 0 for _, level in target)

    def _sort_out(self, targets: Sequence[Target]) -> None:
        left = sorted(filter(self._is_possible, targets), key=self._depth)
        total, random, credit, swept = len(left), Random(0), _CREDIT, False
        deep = sorted(left, key=lambda x: self._depth(x) + (x[0].level or 0))
        while left:
            self._progress(f"{total - len(left):,} of {total:,} entries")
            # The deepest shows the most at once, but a fault has to be met at its root.
            open, done = set(left), set[Target]()
            while deep and credit and not done:
                if (last := deep.pop()) in open:
                    done = self._grow(last, left, None)
                    credit += 1 if done else -1
                    if not (done or swept):
                        swept, done = True, self._sweep(left)
            first, *rest = left
            done = done or self._attempt(first, rest, random) or self._solve(first, rest)
            left = [
                x for x in left if x not in done and not self.is_shown(x) and self._is_possible(x)
            ]

    def _attempt(self, first: Target, rest: Sequence[Target], random: Random) -> set[Target]:
        for n in range(_ATTEMPTS):
            self._draft.is_thrifty = n % 2 == 0
            grown = self._grow(first, rest, random if n else None)
            self._draft.is_thrifty = True
            if grown:
                return grown
        return set()

    def _grow(
        self,
        first: Target,
        rest: Sequence[Target],
        random: Random | None,
        draft: Draft | None = None,
    ) -> set[Target]:
        """One character with the first target, and with as many of the others as come easily."""
        draft = (draft or self._draft).restart(random)
        if not draft.achieve(self.term(first), _TRIES * (4 if random else 1)):
            # A long chain is too deep to follow backwards, but its links can be taken in order.
            chain = [(Fact(x),) for x in reversed(self._trail(first))] if random else []
            links = (draft.achieve(self.term(link), _TRIES) for link in (*chain[:-1], first))
            if len(chain) < _LONG_CHAIN or not all(links):
                return set()
        marks = self.fill(draft, rest)
        if self._waived:  # no sheet is valid, so one that meets the other rules is enough
            return {first, *(x for x in rest if draft.end.may_hold(self.term(x)))}
        self.submit(draft, marks)
        return {first} if self.is_shown(first) else set()

    def _trail(self, target: Target) -> Trail:
        return self._landmarks.trail(target[0].listing)

    def _sweep(self, targets: Sequence[Target]) -> set[Target]:
        """Refutes those whose landmarks clash, unless they depend on one that was refuted."""
        lost: set[Listing] = set()
        refuted: set[Target] = set()
        for target in (x for x in targets if len(x) == 1 and x[0].level is None):
            trail = self._landmarks.trail(target[0].listing, lost)
            if not lost.isdisjoint(trail):
                lost.add(target[0].listing)
            elif clash := self._landmarks.clash(trail):
                lost.add(target[0].listing)
                refuted.add(target)
                self._record(target, clash, trail)
        if refuted:
            self._refresh()
        return refuted

    def _search(
        self,
        goal: Sequence[Clause],
        moves: Collection[Move],
        enforced: Enforced,
        ever: bool = False,
    ) -> Search:
        effort = Effort(min(self._effort, _EFFORT_FOR_ONE), self._spend)
        return Search(self.sheets, goal, moves, effort, ever, enforced)

    def _spend(self, work: int) -> None:
        self._effort -= work

    def _solve(self, target: Target, rest: Sequence[Target]) -> set[Target]:
        """Gives the targets that need no further look."""
        if refuted := self._sweep([target]):
            return refuted
        if self._may_be_void and not self.has_sheet and self._waive_impasse():
            return set()
        self._progress(f"looking for a character with {target[0]}")
        now, eve = self._now, self._search_of_eve(target)
        if eve and eve.caps and not eve.is_hopeless:
            within = Envelope(self.game, now.depth, now.enforced, caps=self._caps | eve.caps)
            if grown := self._grow(target, (), None, Draft(within)):
                return grown
        goal = [Clause(self.term(target))]
        is_kept = all(self.game.keeps(fact.listing) for fact in target)
        whole = self._search(goal, now.depth, now.enforced, not is_kept)

        def has_it(candidate: Candidate) -> tuple[()] | None:
            return () if self.note(candidate.verdict) and self.is_shown(target) else None

        search = next((x for x in [eve and nearby(eve)] if x and x.refute()), None)
        # Few characters need to lose anything, and a program without losses is far smaller.
        gains = [move for move in whole.moves if not move.is_loss]
        if not search and len(gains) < len(whole.moves) and not self._waived:
            (plain := self._search(goal, gains, now.enforced)).run(has_it)
            if plain.best:
                return {target}
        search = search or next((x for x in (eve, nearby(whole)) if x and x.refute()), whole)
        if search is whole and not (
            whole.refute() if self._waived else whole.run(has_it) and not whole.best
        ):
            if self._waived or whole.best:
                return {target}
            needed = target[0].listing if target[0].level is None else None
            doubted = [target, *(x for x in rest if needed in self._trail(x))]
            self.doubts.append(Doubt(doubted, whole.objection))
            return {*doubted, *self._sweep(doubted[1:])}
        search.effort.left = _EFFORT_FOR_ONE * 2
        clash = core(search)
        obstacle = self._record(target, list(clash.values()), self._trail(target))
        obstacle.search = whole.within(clash)
        self._refresh()
        obstacle.is_settled = self._is_possible(target)  # no cap says it, as with a moving base
        return {target}

    def _waive_impasse(self) -> bool:
        """Where no character is legal, every entry would be refuted for the same cause."""
        search = self._search([], self._now.depth, self._now.enforced)
        clash = list(core(search).values()) if search.refute() else []
        self._may_be_void = bool(clash)
        if clash:
            clash.sort(key=lambda clause: clause.role not in ("required", "check"))
            self.impasses.append(clash)
            self._waived.add(clash[0].rule)
            self._refresh()
        return bool(clash)

    def _search_of_eve(self, target: Target) -> Search | None:
        """For the state in which it is first gained, if something can spoil that.

        A model knows the end of a history exactly, but the moment of a move only roughly.
        """
        (listing, level), *others = target
        eve = None if others or level is not None else self._landmarks.on_the_eve(listing)
        return eve and self._search(eve[0], self._now.depth, eve[1])

    def _record(self, target: Target, clash: Sequence[Clause], trail: Trail) -> Obstacle:
        character, caps, nearness = self.game.character, {}, {x: at for at, x in enumerate(trail)}
        clash = sorted(clash, key=lambda c: (c.role != "requires", nearness.get(c.subject, inf)))
        for listing, level in target:
            for variant in character.variants[listing]:
                if level is None:
                    caps[variant.atom] = t.high(0)
                elif grain := variant.atom.grain:
                    caps[variant.atom] = level - t.low(character.base(variant)) - Fraction(1, grain)
        self._caps |= caps
        own = (c for c in clash if not {x for x, _ in target}.isdisjoint(c.parties))
        waivers = [c.rule for c in own if c.role in ("requires", "excludes", "choice")]
        limited = any(clause.role in ("budget", "limit", "step_limit") for clause in clash)
        self.obstacles.append(
            Obstacle("clash", [target[0]], clash, [] if limited else waivers, [*caps])
        )
        return self.obstacles[-1]

    def buy_outright(self, targets: Sequence[Target]) -> None:
        """Tries to show them without the grants that let the player choose."""
        self._waived, self._caps, random = set(), {}, Random(0)
        self._refresh()
        variants, sources = self.game.character.variants, self.game.sources
        gifts = (
            v.atom for listing in self.chosen for v in variants[listing] if v.origin == "grant"
        )
        self._draft.barred = {move for atom in gifts for move in sources.get((atom, t.RISES), ())}
        while targets:
            first, *rest = targets
            self._attempt(first, rest, random)
            targets = list(filter(self.is_only_granted, rest))

    def build_on(self, example: Resumed) -> None:
        """Tries to add what is undecided to a valid sheet."""
        character, draft = example.game.character, Draft(Envelope(example.game, example.game.moves))
        for target in (x for doubt in self.doubts for x in doubt.targets if not self.is_shown(x)):
            (listing, level), *_ = target
            goal = term_of(
                character, Fact(character.listings[listing.section.id][listing.id], level)
            )
            if draft.restart(None, example.demands).achieve(goal, _TRIES):
                self.note_first(example.candidates(draft.proposal()))

    def outrun(self, key: Expr, last: Number) -> Iterator[Candidate]:
        """Sheets that take a table's key past its last row, by one and by two."""
        for goal in filter(
            self.envelope.bounds.may_hold, (t.above(key, last), t.above(key, last + 1))
        ):
            if (draft := Draft(self.envelope)).achieve(goal, _TRIES):
                yield from self.sheets.candidates(draft.proposal())
            else:
                (search := self._search([Clause(goal)], self.envelope.depth, everything)).run(
                    lambda _: ()
                )
                yield from filter(None, [search.best])
