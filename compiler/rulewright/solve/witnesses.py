"""Valid sheets, and what they show to be in reach. More are grown, each with as much as fits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from ..formula.operations import Op
from ..graphs import terms as t
from ..graphs.index import Listing
from ..graphs.needs import Fact, term_of
from ..graphs.terms import Bound, Expr, Term
from ..runtime.values.verdict import Verdict
from .closure import closure
from .fixpoint import Envelope
from .greedy import Draft, Mark
from .sheets import Candidate, Sheets, ratings_in

Target = tuple[Fact, ...]
"""An entry or one of its ranks, in each section that holds it. Any one will do."""
_TRIES = 60
_PATIENCE, _PATIENCE_IF_READY = 2, 30
"""Failures in a row after which a draft gives up on a section."""


class Witnesses:
    def __init__(self, sheets: Sheets) -> None:
        self.sheets, self.game, character = sheets, sheets.game, sheets.game.character
        self.term = cache(self._term)
        self._assured = closure(self.game, sheets.program.book.nested)
        self.has_sheet = False
        self._shown: dict[Listing, Bound] = {}
        self.familiar: set[tuple[str, str]] = set()
        """The same, by kind and id."""
        chosen = (x for _, _, x in character.grants if character.is_chosen(x.grant))
        given = (x.target.listing for x in chosen if x.target and x.grant.action == "give")
        # `requires: false` says that a grant is the only way.
        self.chosen = {
            x for x in given if x.requires and all(c.holds.node.op != Op.VALUE for c in x.requires)
        }
        self._bought: set[Listing] = set()
        """What some legal sheet has without a pick that the player chose as a grant."""
        self._written: set[tuple[object, object]] = set()
        """The keys that follow each other in legal ledgers, such as a section and an id."""
        self._drafts = 0
        self._rests: dict[str, tuple[int, int]] = {}
        """For what a section does not have ready: the draft that ends its rest, and its length."""

    @cached_property
    def envelope(self) -> Envelope:
        """It takes all the moves, which many books never need."""
        return Envelope(self.game, self.game.moves)

    def _term(self, target: Target) -> Expr:
        return t.any_of(term_of(self.game.character, fact) for fact in target)

    def note(self, verdict: Verdict) -> bool:
        """Takes note of a sheet, if it is valid."""
        if not verdict.valid:
            return False
        self.has_sheet = True
        held, self._assured = [*self._holdings(verdict), *self._assured.items()], {}
        given = {(p["section"], p["id"]) for p in verdict.picks if p["granted_by"]}
        doubtful = {x.section.id for x in self.chosen if (x.section.id, x.id) in given}
        self._bought.update(listing for listing, _ in held if listing.section.id not in doubtful)
        if self.game.rules.moving_bases:
            self._written.update(pair for line in verdict.ledger for pair in pairwise(line.keys))
        for listing, level in held:
            self._shown[listing] = max(level, self._shown.get(listing, level))
            self.familiar.add(listing.ref)
        return True

    def note_first(self, candidates: Iterable[Candidate]) -> bool:
        return any(self.note(candidate.verdict) for candidate in candidates)

    def _holdings(self, verdict: Verdict) -> Iterator[tuple[Listing, Bound]]:
        """How often each pick is held, and how high each entry is rated."""
        listings = self.game.character.listings
        counts: Counter[tuple[Listing, str]] = Counter()
        for pick in (pick for pick in verdict.picks if pick["id"]):
            listing = listings[pick["section"]][pick["id"]]
            per = listing.repeat.per if listing.repeat.ranks_each else ()
            counts[listing, repr([pick["choices"].get(id) for id in per])] += 1
        yield from ((listing, count) for (listing, _), count in counts.items())
        for section in (s.id for s in self.game.rules.sections if s.form == "ratings"):
            rated = ratings_in(verdict, section)
            yield from ((listings[section][id], n) for id, _, n in rated if id in listings[section])

    def is_shown(self, target: Target) -> bool:
        return any(fact.listing in self._shown and self._reaches(fact) for fact in target)

    def _reaches(self, fact: Fact) -> bool:
        character, held = self.game.character, self._shown[fact.listing]
        if fact.level is not None or not fact.listing.base:
            return fact.level is None or held >= fact.level
        listing = fact.listing
        gifts = (link.occasion.amount for link in character.granted_to.get(listing, ()))
        # A base that moves may have done it all.
        gained = (listing.section.id, listing.id) in self._written or any(
            t.high(x) > 0 for x in gifts
        )
        return any(
            gained and held > self.envelope.bounds.of(x)[0] if isinstance(x, Term) else held > x
            for x in map(character.base, character.variants[listing])
        )

    def is_only_granted(self, target: Target) -> bool:
        """Whether it has been shown only where a grant may have skipped prerequisites."""
        doubted = target[0].listing in self.chosen and self.is_shown(target)
        return doubted and self._bought.isdisjoint(fact.listing for fact in target)

    def fill(self, draft: Draft, targets: Sequence[Target]) -> list[Mark]:
        """Adds the targets that come easily. Gives a mark for the start, and one after each."""
        marks, lucky, self._drafts = [draft.mark()], set(), self._drafts + 1
        count, value = self.game.character.section_count, draft.end.value
        refused: Counter[str] = Counter()
        missed: Counter[str] = Counter()
        for target in targets:
            term, section = self.term(target), target[0].listing.section.id
            if draft.end.may_hold(term):
                continue
            if target[0].listing.section.single and not target[1:] and value(count(section)):
                continue
            ready = draft.ready(term) if refused[section] < _PATIENCE_IF_READY else []
            # With one try, nothing else may be bought to make room for it.
            if target[0].level is None and any(draft.achieve(t.above(x, 0), 1) for x in ready):
                refused[section] = 0
                marks.append(draft.mark())
                continue
            refused[section] += bool(ready)
            if self._rests.get(section, (0, 0))[0] <= self._drafts and missed[section] < _PATIENCE:
                missed[section] = 0 if draft.achieve(term, _TRIES) else missed[section] + 1
                if not missed[section]:
                    lucky.add(section)
                    marks.append(draft.mark())
        for section in +missed:  # exponential backoff
            pause = 0 if section in lucky else self._rests.get(section, (0, 0))[1] * 2 + 2
            self._rests[section] = self._drafts + pause, pause
        return marks

    def submit(self, draft: Draft, marks: list[Mark]) -> None:
        """While the validator refuses the draft, half of what was added to it is taken back."""
        while not self.note_first(self.sheets.candidates(draft.proposal())) and marks[1:]:
            del marks[(len(marks) + 1) // 2 :]
            draft.rewind(marks[-1])
