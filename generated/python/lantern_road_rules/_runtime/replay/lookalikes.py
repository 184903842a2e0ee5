"""Lets picks that the rules cannot tell apart share one trial, so that long lists are quick.

It is memoisation by verifying traces. A trial records each rule that looked at the new pick once
it was held, with the character and the result. Another pick has the same consequences if it is
appraised alike and, put in the first one's place, gives each of those rules the same result.
A trial in which the pick was looked at in any other way is shared with none.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple
from weakref import proxy

from ...messages import Words
from ..values.book import LinkedBook
from ..values.character import Character, copy_character, count_owned
from ..values.functions import RuleError
from ..values.rules import Condition, Rule
from ..values.terms import Terms
from ..values.things import Thing
from ..values.verdict import Path
from .appraisals import Appraisal, Appraiser
from .journal import Journal
from .picks import PickPurchase
from .progress import Progress
from .step_record import Test


def family_of(book: LinkedBook, terms: Terms, thing: Thing) -> Hashable:
    """Equal for picks that the replay itself treats alike. None if this one does things."""
    return (
        (thing.kind, terms.bonus_targets) if terms.inert and not book.nested[thing.kind] else None
    )


class _Look(NamedTuple):
    character: Character
    rule: Rule
    arguments: tuple[object, ...]
    result: object


class Recording(Journal):
    """A trial of the pick at `path`."""

    def __init__(self, progress: Progress, path: Path) -> None:
        super().__init__(progress)
        self._path, self._plain = path, type(progress.character)
        # A ring of references would leave all that it has recorded to the garbage collector.
        self.watch = partial(Recording._meet, proxy(self))
        self.purchase: PickPurchase | None = None
        self.first_problem = 0
        """Where those of its appraisal begin."""
        self._looks: list[_Look] = []
        self._retries: dict[int, Character] = {}
        """The character at each later point at which the pick's refusals were tried again."""
        self._refusals: list[Test] = []
        self._seen = False

    @property
    def is_shareable(self) -> bool:
        return bool(self.purchase and not self._seen and not self.progress.faults.gaps)

    def _meet(self, purchase: PickPurchase) -> None:
        """Here `self` is the weak proxy."""
        progress = self.progress
        if self.purchase:
            self._seen |= purchase is not self.purchase and not self.purchase.done
        elif purchase.path == self._path:
            self.purchase, self.first_problem = purchase, len(self.problems)
            self.appraiser = Appraiser(self, purchase)
            self._position = len(progress.view(purchase.section.id))
            self._seen = bool(self.step.waivers or progress.faults.unmade or progress.has_dormant)
            see = partial(Recording._see, self)
            _spy(progress.character, purchase.section.id, purchase.terms.bonus_targets, see)

    def _is_held(self) -> bool:
        own = self.purchase
        return bool(own and own.done and len(self.progress.view(own.section.id)) > self._position)

    def _see(self) -> None:
        self._seen |= self._is_held()

    def _snapshot(self) -> Character:
        twin = copy_character(self.progress.character)
        twin.__class__ = twin.step.__class__ = twin.stage.__class__ = self._plain
        return twin

    def _looking(self, rule: Rule | None, args: tuple[object, ...], run: Callable[[], Any]) -> Any:
        """Runs a rule, and keeps its result if it looked at the pick."""
        before, self._seen = self._seen, False
        result = run()
        if rule and self._seen:
            self._looks.append(_Look(self._snapshot(), rule, args, result))
        self._seen = before
        return result

    def value(self, rule: Rule | None, path: Path, otherwise: Any, *args: object) -> Any:
        run = partial(super().value, rule, path, otherwise, *args)
        if not self._is_held():
            return run()
        checks = (*self.book.rules.checks, *self.book.stages.by_id[self.step.stage].checks)
        # A check that is in doubt reports nothing, whatever its result.
        idle = self.limits is None and self.unsure(rule) and any(c.holds is rule for c in checks)
        return self._looking(None if idle else rule, args, run)

    def passes(self, tests: Iterable[Test]) -> bool:
        if not self._is_held():
            return super().passes(tests)
        for condition, args in tests:
            retry = any(condition is it[0] and args is it[1] for it in self._refusals)
            rule = None if retry or self.unsure(condition.holds) else condition.holds
            passed = self._looking(rule, args, partial(super().passes, [(condition, args)]))
            if retry:
                self._retries.setdefault(len(self.ledger), self._snapshot())
                self._seen |= passed
            if not passed:
                return False
        return True

    def refuse(
        self, condition: Condition[Rule], args: tuple[Any, ...], name: Words, path: Path
    ) -> bool:
        if path == self._path and not self._is_held():
            self._refusals.append((condition, args))
        return super().refuse(condition, args, name, path)

    def broken(self, error: RuleError, path: Path) -> None:
        self.purchase, self.watch = None, None
        super().broken(error, path)

    def holds_for(self, other: Appraisal) -> bool:
        """Whether all that followed this pick would follow one that is appraised alike."""
        thing, refused = other.thing, other.refused
        try:
            for character, rule, arguments, result in self._looks:
                if rule.run(self._with(character, thing), *arguments) != result:
                    return False
            # The first retry comes straight after its own section, and adds no note.
            for character in islice(self._retries.values(), 1, None) if refused else ():
                for condition, args in refused:
                    if condition.holds.run(self._with(character, thing), *args):
                        return False
        except RuleError:
            return False
        return True

    def _with(self, character: Character, thing: Thing) -> Character:
        """Puts a pick in the place of the one that a snapshot had."""
        assert self.purchase is not None
        section, slot = self.purchase.section, self.book.slots[self.purchase.section.id]
        view = vars(character)[slot]
        old = view[self._position]
        view[self._position] = thing.but(mark_=old.mark_) if old.mark_ else thing
        count_owned(character, section.id, old, -1)
        count_owned(character, section.id, thing, 1)
        for span in section.tracked:
            bought = vars(getattr(character, span))[slot]
            bought[len(bought) - 1 - bought[::-1].index(old)] = thing
        return character


def _spy(character: Character, section: str, targets: Set[str], see: Callable[[], None]) -> None:
    """From now on, `see` is called whenever a formula reads the section, or those bonuses."""
    plain, slot = type(character), character.book.slots[section]

    def picks(self: Character) -> Any:
        see()
        return vars(self)[slot]

    def with_bonuses(self: Character, figure: Any, to: str, *rest: Any, **more: Any) -> Any:
        if to in targets:
            see()
        return plain.with_bonuses(self, figure, to, *rest, **more)

    class Owned(dict[str, Any]):
        def __getitem__(self, id: str) -> Any:
            if id == section:
                see()
            return super().__getitem__(id)

    spied = type(plain.__name__, (plain,), {slot: property(picks), "with_bonuses": with_bonuses})
    character.__class__ = character.step.__class__ = character.stage.__class__ = spied
    character.owned = Owned(character.owned)
