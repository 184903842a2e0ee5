"""Which of a book's entries a legal character can have, working from cheap to dear.

The fixpoint rules out what it can, characters that are grown greedily show most of the rest, and
the solver gets what is left. Each obstacle is found at its root. Its rules are then waived and
what it blocked is surveyed again, so that one fault never hides another.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from random import Random

from ..graphs import terms as t
from ..graphs.graph import PrerequisiteGraph, Ref, ref_of
from ..graphs.index import Listing
from ..graphs.needs import Fact, NeedReader
from ..graphs.terms import Atom, Expr
from ..runtime.values.numbers import Number
from ..runtime.values.verdict import Problem, Verdict
from .blame import Blame, Obstacle
from .effects import Clause
from .fixpoint import Envelope
from .greedy import Draft, Guide
from .search import Effort, Search
from .sheets import Candidate, Sheets

Target = tuple[Fact, ...]
"""An entry or one of its ranks, in each section that holds it. Any one will do."""
_FIRST_TRIES, _MORE_TRIES = 300, 8
_PATIENCE, _PATIENCE_IF_READY = 2, 30
"""Failures in a row after which a draft gives up on a section."""
_EFFORT_FOR_ONE, _EFFORT_FOR_ALL = 12_000, 600_000
_ATTEMPTS, _LONG_CHAIN = 6, 20
_MOST_ROUNDS = 8


@dataclass
class Doubt:
    target: Target
    objection: Problem | None
    others: list[Target] = field(default_factory=list)


class Survey:
    def __init__(
        self, sheets: Sheets, graph: PrerequisiteGraph, progress: Callable[[str], None]
    ) -> None:
        self._sheets, self.game, self._graph, self._progress = sheets, sheets.game, graph, progress
        self._needs = NeedReader(self.game.character)
        self.envelope = self._real = Envelope(self.game, self.game.moves)
        self._draft = Draft(Guide(self.game, self.envelope), lavish=True)
        self._waived: set[Hashable] = set()
        self._caps: dict[Atom, t.Bound] = {}
        self._terms: dict[Target, Expr] = {}
        self._drafts = 0
        self._rests: dict[str, tuple[int, int]] = {}
        """For what a section does not have ready: the draft that ends its rest, and its length."""
        self._effort = _EFFORT_FOR_ALL
        self.obstacles: list[Obstacle] = []
        self.doubts: list[Doubt] = []
        self._shown: dict[Listing, Number] = {}
        self.bought: set[Listing] = set()
        """What some legal sheet has without a pick that the player chose as a grant."""
        self._chosen = {
            x.occasion.target.listing
            for x in self.game.character.grants
            if x.occasion.target
            and x.occasion.grant.action == "give"
            and self.game.character.is_chosen(x.occasion.grant)
            and x.occasion.target.listing.requires
        }

    def term(self, target: Target) -> Expr:
        if target not in self._terms:
            self._terms[target] = t.any_of(map(self._needs.term, target))
        return self._terms[target]

    def _enforced(self, clause: Clause) -> bool:
        return not self._waived or clause.rule not in self._waived

    def witness(self, verdict: Verdict) -> None:
        """Takes note of a valid sheet."""
        held = list(self._sheets.holdings(verdict))
        self._draft.familiar.update((listing.kind.id, listing.id) for listing, _ in held)
        for listing, level in held:
            self._shown[listing] = max(level, self._shown.get(listing, level))
        given = {(p["section"], p["id"]) for p in verdict.picks if p["granted_by"]}
        doubtful = {x.section.id for x in self._chosen if (x.section.id, x.id) in given}
        self.bought.update(listing for listing, _ in held if listing.section.id not in doubtful)

    def is_shown(self, target: Target) -> bool:
        return any(
            listing in self._shown and self._is_above(listing, level, self._shown[listing])
            for listing, level in target
        )

    def is_refuted(self, target: Target) -> bool:
        return any(target[0] in (*obstacle.facts, *obstacle.blocked) for obstacle in self.obstacles)

    def is_only_granted(self, target: Target) -> bool:
        """Whether it has been shown only where a grant may have skipped prerequisites."""
        return target[0].listing in self._chosen and not any(
            fact.listing in self.bought for fact in target
        )

    def _is_above(self, listing: Listing, level: Number | None, held: Number) -> bool:
        if level is not None:
            return held >= level
        character = self.game.character
        return not listing.base or any(
            held > self._real.bounds.of(character.base(v))[0] for v in character.variants[listing]
        )

    def run(self, targets: Sequence[Target]) -> None:
        open = [target for target in targets if not self.is_shown(target)]
        for round in range(_MOST_ROUNDS):
            self._sort_out(open, for_real=not round)
            open = [x for x in open if not self.envelope.bounds.may_hold(self.term(x))]
            news = self._blame(open)
            waivers = {rule for obstacle in news for rule in obstacle.waivers}
            if not waivers or len(open) == sum(len(obstacle.facts) for obstacle in news):
                break
            self._waived |= waivers
            for atom in (atom for obstacle in news if obstacle.waivers for atom in obstacle.caps):
                self._caps.pop(atom)
            self._refresh()
        self.envelope = self._real

    def _refresh(self) -> None:
        self.envelope = Envelope(self.game, self.game.moves, self._enforced, caps=self._caps)
        self._draft = Draft(Guide(self.game, self.envelope, self._enforced), lavish=True)

    def _blame(self, dead: Sequence[Target]) -> list[Obstacle]:
        """Records the obstacles that are new."""
        proved = [x for x in self.obstacles if any(atom in self._caps for atom in x.caps)]
        known = {x.key for x in self.obstacles if x.is_settled}
        found = (
            Blame(self.game, self.envelope, self._enforced, proved).obstacles(dead) if dead else []
        )
        news = [x for x in found if x.key not in known and not x.is_settled]
        self.obstacles += [x for x in news if x not in self.obstacles]
        for obstacle in news:
            obstacle.is_settled = True
        return news

    def _depth(self, target: Target) -> t.Bound:
        atoms = t.polarity(self.term(target))
        level = min(level or 0 for _, level in target)
        return (
            min((self.envelope.born.get(a, inf) for a in atoms if a.role != "answer"), default=0)
            + level
        )

    def _sort_out(self, targets: Sequence[Target], for_real: bool) -> None:
        """Unless `for_real`, rules are waived, so a character that meets the others is enough."""
        left = sorted(
            (x for x in targets if self.envelope.bounds.may_hold(self.term(x))), key=self._depth
        )
        total, random, credit = len(left), Random(0), _PATIENCE * 2
        deep = sorted(left, key=lambda x: self._depth(x) + (x[0].level or 0))
        while left:
            self._progress(f"{total - len(left):,} of {total:,} entries")
            # The deepest shows the most at once, but a fault has to be met at its root.
            open, met = set(left), None
            while deep and credit and not met:
                if (last := deep.pop()) in open:
                    met = self._grow(last, left, for_real, None)
                    credit += 1 if met else -1
            if not met:
                first, *rest = left
                grown = (
                    self._grow(first, rest, for_real, random if n else None)
                    for n in range(_ATTEMPTS)
                )
                met = next(filter(None, grown), None) or {
                    first,
                    *self._solve(first, rest, for_real),
                }
            left = [
                x
                for x in left
                if x not in met
                and not self.is_shown(x)
                and self.envelope.bounds.may_hold(self.term(x))
            ]

    def _grow(
        self, first: Target, rest: Sequence[Target], for_real: bool, random: Random | None
    ) -> set[Target] | None:
        """One character with the first target, and with as many of the others as come easily."""
        draft = self._draft.restart(random)
        if not draft.achieve(self.term(first), _FIRST_TRIES * (4 if random else 1)):
            # A long chain is too deep to follow backwards, but its links can be taken in order.
            chain = [
                (Fact(self._graph.listings[ref]),)
                for ref in reversed(self._ancestors(first))
                if ref in self._graph.listings
            ]
            if (
                random is None
                or len(chain) < _LONG_CHAIN
                or self.game.character is not self._graph.character
            ):
                return None
            if not all(
                draft.achieve(self.term(link), _FIRST_TRIES) for link in (*chain[:-1], first)
            ):
                return None
        marks, met = [draft.mark()], [first]
        failures: Counter[tuple[str, bool]] = Counter()
        lucky, self._drafts = set(), self._drafts + 1
        for target in rest:
            term, section = self.term(target), target[0].listing.section.id
            if not draft.end.may_hold(term):
                ready = draft.ready(term) if failures[section, True] < _PATIENCE_IF_READY else []
                # With one try, nothing else may be bought to make room for it.
                if any(
                    draft.achieve(t.above(atom, 0), 1) for atom in ready if target[0].level is None
                ):
                    failures[section, True] = 0
                else:
                    failures[section, True] += bool(ready)
                    resting = self._rests.get(section, (0, 0))[0] > self._drafts
                    if resting or failures[section, False] >= _PATIENCE:
                        continue
                    if not draft.achieve(term, _MORE_TRIES):
                        failures[section, False] += 1
                        continue
                    failures[section, False] = 0
                    lucky.add(section)
                marks.append(draft.mark())
            met.append(target)
        for section in {
            section for section, ready in +failures if not ready
        }:  # exponential backoff
            pause = 0 if section in lucky else self._rests.get(section, (0, 0))[1] * 2 + 2
            self._rests[section] = self._drafts + pause, pause
        while for_real:
            valid = next(
                (x for x in self._sheets.candidates(draft.proposal()) if x.verdict.valid), None
            )
            if valid:
                self.witness(valid.verdict)
                return {first} if self.is_shown(first) else None
            if marks[-1] == marks[0]:
                return None
            del marks[(len(marks) + 1) // 2 :]
            draft.rewind(marks[-1])
        return set(met)

    def build_on(self, example: Sheets) -> None:
        """Tries to add what is undecided to a valid sheet."""
        game = example.game
        draft, needs = Draft(Guide(game, Envelope(game, game.moves))), NeedReader(game.character)
        for target in (x for doubt in self.doubts for x in (doubt.target, *doubt.others)):
            if not self.is_shown(target):
                listing, level = target[0]
                draft.restart(None)
                for when, demand in example.demands:
                    draft.meet(demand, when, _FIRST_TRIES)
                goal = needs.term(
                    Fact(game.character.listings[listing.section.id][listing.id], level)
                )
                for candidate in (
                    example.candidates(draft.proposal())
                    if draft.achieve(goal, _FIRST_TRIES)
                    else ()
                ):
                    if candidate.verdict.valid:
                        self.witness(candidate.verdict)

    def search(self, goal: Expr, ever: bool = True) -> Search:
        effort = Effort(min(self._effort, _EFFORT_FOR_ONE), self._spend)
        return Search(
            self._sheets, [Clause(goal)], self.envelope.depth, effort, ever, self._enforced
        )

    def _spend(self, work: int) -> None:
        self._effort -= work

    def _solve(self, target: Target, rest: Sequence[Target], for_real: bool) -> set[Target]:
        self._progress(f"looking for a character with {target[0]}")
        search = self.search(self.term(target))
        rules = self._by_nearness(search, target)
        near = [rule for rule, distance in rules.items() if distance < inf]

        def has_it(candidate: Candidate) -> tuple[()] | None:
            if candidate.verdict.valid:
                self.witness(candidate.verdict)
            return () if self.is_shown(target) else None

        if len(near) < len(rules) and search.within(set(near)).refute():
            self._record(target, search, near)
        elif (search.run(has_it) and not search.best) if for_real else search.refute():
            self._record(target, search, list(rules))
        elif for_real and not search.best:
            others = [x for x in rest if self._must_have(x, target)]
            self.doubts.append(Doubt(target, search.objection, others))
            return {x for x in others if not self._clashes(x)}
        return set()

    def _must_have(self, target: Target, needed: Target) -> bool:
        return needed[0].level is None and ref_of(needed[0].listing) in self._ancestors(target)

    def _clashes(self, target: Target) -> bool:
        search = self.search(self.term(target))
        near = {
            rule for rule, distance in self._by_nearness(search, target).items() if distance < 2
        }
        return search.within(near).refute()

    def _ancestors(self, target: Target) -> dict[Ref, int]:
        """The entries that it cannot do without, each with its distance."""
        found = {(start := ref_of(target[0].listing)): 0}
        pending = [start]
        for later in pending:
            for edge in self._graph.requires(later):
                if edge.necessary and not edge.rank and edge.source not in found:
                    found[edge.source] = found[later] + 1
                    pending.append(edge.source)
        return found

    def _by_nearness(self, search: Search, target: Target) -> dict[Hashable, float]:
        """Rules of the whole character count as near, and those of mere alternatives as far."""
        distances = self._ancestors(target)
        found = {
            c.rule: distances.get(ref_of(c.subject), inf)
            if isinstance(c.subject, Listing) and c.role != "max"
            else 10**6
            for c in search.clauses()
        }
        return dict(sorted(found.items(), key=lambda item: item[1]))

    def _record(self, target: Target, search: Search, rules: Sequence[Hashable]) -> None:
        search.refresh(_EFFORT_FOR_ONE * 2)
        core = search.core(rules)
        every = {clause.rule: clause for clause in search.clauses()}
        near = self._by_nearness(search, target)
        core.sort(
            key=lambda rule: (every[rule].role != "requires", near[rule], list(every).index(rule))
        )
        clashing = {rule: every[rule] for rule in core}
        character, caps = self.game.character, {}
        for listing, level in target:
            for variant in character.variants[listing]:
                base = character.base(variant) if listing.is_rating else 0
                if variant.atom.grain or level is None:
                    caps[variant.atom] = (
                        0
                        if level is None
                        else level - t.low(base) - Fraction(1, variant.atom.grain)
                    )
        own = [
            rule
            for rule, c in clashing.items()
            if any(c.subject is fact.listing for fact in target)
            and c.role in ("requires", "excludes", "choice")
        ]
        limited = any(
            clause.role in ("budget", "limit", "step_limit") for clause in clashing.values()
        )
        self._caps |= caps
        obstacle = Obstacle(
            "clash", [target[0]], list(clashing.values()), [] if limited else own, list(caps)
        )
        obstacle.search = search.within(set(core))
        self.obstacles.append(obstacle)
        self._refresh()
        if self.envelope.bounds.may_hold(
            self.term(target)
        ):  # no cap says it, as with a moving base
            obstacle.is_settled = True

    def outrun(self, key: Expr, last: Number) -> Iterator[Candidate]:
        """Sheets that take a table's key past its last row, by one and by two."""
        for goal in (t.above(key, last), t.above(key, last + 1)):
            if self._real.bounds.may_hold(goal):
                draft = Draft(Guide(self.game, self._real))
                if draft.achieve(goal, _FIRST_TRIES):
                    yield from self._sheets.candidates(draft.proposal())
                else:
                    search = self.search(goal, ever=False)
                    search.run(lambda _: ())
                    yield from filter(None, [search.best])
