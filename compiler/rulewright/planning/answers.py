"""Which answers to a pick's choices are worth trying.

Every answer that the goal can tell from another is tried. Of the rest, one that is always legal
will do. What cannot be listed is kept as an open move, which the search knows it has not tried.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from math import ceil
from typing import Any

from ..formula.types import is_number
from ..graphs.intervals import ANY_NUMBER, ENDLESS, Span
from ..runtime.values.names import fold
from ..runtime.values.rules import Section
from ..runtime.values.things import Thing, to_json
from ..runtime.values.types import Type
from . import values as v
from .figures import CHOICES, Var
from .moves import Move
from .profiles import Profiler
from .slots import Given, Slot, Slots
from .values import Unanswered, Vague, sways

MOST_ALIKE = 50
PLACEHOLDER = "your choice"
_MOST_ANSWERS = 400
_MOST_NUMBERS = 40
_DEEPEST = 2

Listed = dict[Hashable, list[tuple[Given, bool]]]
"""Answers that need not be listed again."""


class Interest:
    """The figures that bear on the goal."""

    def __init__(self) -> None:
        self.vars: set[Var] = set()
        self._watched: dict[Var, set[str | None]] = {}

    def add(self, var: Var) -> None:
        self.vars.add(var)
        if var.facet and not var.facet.startswith("/"):
            self._watched.setdefault(Var(var.section, var.entry, var.facet), set()).add(var.answer)

    def watched(self, section: Section[Any], thing: Thing, choice: str) -> set[str | None]:
        """The answers that formulas look for. None is among them if any answer may matter."""
        return self._watched.get(Var(section.id, thing.id, choice), set())


class Answers:
    def __init__(
        self, profiler: Profiler, interest: Interest, family: Move, listed: Listed, depth: int = 0
    ) -> None:
        """At a `depth`, the pick is itself the answer to a choice, and is only ever granted."""
        self._profiler, self._interest, self._listed = profiler, interest, listed
        self._family, self._depth = family, depth
        self._world, self._future = profiler.world, profiler.future
        self._slots = Slots(self._world, family.section, family.thing)
        self._terms = self._world.terms(family.section, family.thing)
        self._conditions = [
            condition.holds
            for condition in profiler.conditions(family.section, family.thing, depth > 0)
            if _slots_in(self._future.of(condition.holds, family.this, Vague()))
        ]
        self._left = _MOST_ANSWERS
        self._tested: dict[Hashable, Any] = {}

    def specialties(self) -> list[Move]:
        section, thing, book = self._family.section, self._family.thing, self._world.book
        slot = self._slots.all[0]
        type, own = self._slots.type(slot), self._world.entries(section)
        named = (t for var, t in self._world.things.items() if var.section == section.id)
        found = [t for t in named if t.id == thing.id and t != thing]
        free = type.base == "text" and not type.words
        for answer in [PLACEHOLDER] if free else self._domain(slot, {}):
            if not isinstance(answer, Span):
                found.append(book.specialty(thing, book.link(type, answer) or str(answer)))
        return [Move("buy", section, t) for t in dict.fromkeys(found) if t not in own]

    def moves(self) -> list[Move]:
        """No two of which are alike."""
        groups: dict[Hashable, list[tuple[Move, bool]]] = {}
        for given, sure in self._answers():
            this = self._slots.partly(given)
            if isinstance(this, Unanswered):
                move = replace(self._family, this=this)
                groups[move] = [(move, False)]
                continue
            move = replace(self._family, this=this, spellings=(self._spelling(given),))
            profile = self._profiler[move]
            if profile.needs is not False:
                sure = sure and profile.answers_fit is True
                groups.setdefault(self._signature(move), []).append((move, sure))
        found = []
        for group in groups.values():
            alike = [move for move, sure in group if sure]
            if not alike or self._terms.repeat.per:
                found += [move for move, sure in group if not sure]
            if alike:
                spellings = [spelling for move in alike for spelling in move.spellings]
                most = MOST_ALIKE if self._terms.repeat.per else 1
                found.append(replace(alike[0], spellings=tuple(spellings[:most])))
        return found

    def _spelling(self, given: Given) -> object:
        pick, fields = self._slots.pick(given), self._slots.fields
        stated = {id: value for id, value in pick.values.items() if value != fields[id].default}
        first = next(iter(fields.values()))
        if list(stated) == [first.id] and first.type.base not in ("map", "list", "pick"):
            return {pick.id: to_json(stated[first.id])}
        return to_json(pick._replace(values=stated))

    def _signature(self, move: Move) -> Hashable:
        profile, interest = self._profiler[move], self._interest
        effects, prices = self._varying
        told = [
            (id, repr(answer))
            for id, answer in move.thing.answers.items()
            if (watched := interest.watched(move.section, move.thing, id))
            and (None in watched or not isinstance(answer, str) or answer in watched)
        ]
        amounts = [profile.effects.get(var, 0) for var in effects]
        amounts += [profile.prices.get(budget, 0) for budget in prices]
        return *map(v.outline, amounts), *told

    @cached_property
    def _varying(self) -> tuple[dict[Var, Any], dict[str, Any]]:
        """The effects of interest, and the prices, that depend on the answers."""
        if self._depth:
            effects, prices = self._profiler.granting(self._family).amounts, {}
        else:
            profile = self._profiler[self._family]
            effects, prices = dict(profile.effects), dict(profile.prices)
        return (
            {var: n for var, n in effects.items() if var in self._interest.vars and _slots_in(n)},
            {budget: price for budget, price in prices.items() if _slots_in(price)},
        )

    def _answers(self) -> list[tuple[Given, bool]]:
        """Each with whether its choices are legal for every character."""
        telling, sought = self._telling()
        key = self._family.section.id, self._family.thing, self._depth, repr((telling, sought))
        nests = any(self._slots.type(slot).base == "pick" for slot in self._slots.all)
        if nests or key not in self._listed:
            self._listed[key] = list(self._list(telling, sought))
        return self._listed[key]

    def _list(
        self, telling: list[Slot], sought: dict[Slot, list[str]]
    ) -> Iterator[tuple[Given, bool]]:
        for decided in self._combinations({}, [*telling, *sought], sought):
            rest = [slot for slot in self._slots.all if slot not in decided]
            if _is_open(decided):
                yield decided, False
                continue
            enough = MOST_ALIKE if self._terms.repeat.per else 1
            for given in self._combinations(decided, rest, {}, sought):
                fits = False if _is_open(given) else self._fits(given)
                if _is_open(given) or fits is not False:
                    yield given, fits is True
                enough -= fits is True and (not rest or self._always_granted(given))
                if not enough or self._left < 0:
                    break
            if self._left < 0:
                yield {}, False
                return

    def _always_granted(self, given: Given) -> bool:
        if self._depth:
            return True
        move = replace(self._family, this=self._slots.partly(given))
        return self._profiler[move].answers_fit is True

    def _telling(self) -> tuple[list[Slot], dict[Slot, list[str]]]:
        """The slots in which any answer may matter, and those in which only some do."""
        family, interest = self._family, self._interest
        read = _slots_in(*(n for amounts in self._varying for n in amounts.values()))
        telling, sought = [], {}
        for slot in self._slots.all:
            watched = interest.watched(family.section, family.thing, slot.choice)
            named = self._slots.type(slot).base in ("entry", "text")
            if slot.var in read or None in watched or slot.key in watched:
                telling.append(slot)
            elif watched and named:
                sought[slot] = sorted(filter(None, watched))
            elif watched and not slot.key:
                telling.append(slot)
        return telling, sought

    def _combinations(
        self,
        given: Given,
        slots: Sequence[Slot],
        only: dict[Slot, list[str]],
        never: dict[Slot, list[str]] | None = None,
    ) -> Iterator[Given]:
        """The shortest first. A slot of `only` takes those answers, or is left for later."""

        def skipping(skipped: Sequence[Slot]) -> Given:
            return {**given, **{slot: None for slot in skipped if slot not in only}}

        needed = [n for n, s in enumerate(slots) if s not in only and not self._slots.may_skip(s)]
        if not needed:
            self._left -= 1
            yield skipping(slots)
        for position, slot in enumerate(slots[: needed[0] + 1] if needed else slots):
            before = skipping(slots[:position])
            for answer in self._domain(slot, before):
                if self._left < 0:
                    return
                if slot in only and answer not in only[slot]:
                    continue
                after = {**before, slot: answer}
                if (never and answer in never.get(slot, ())) or not self._possible(after):
                    continue
                if isinstance(answer, Span):
                    yield after
                else:
                    yield from self._combinations(after, slots[position + 1 :], only, never)

    def _fits(self, given: Given) -> Any:
        key = frozenset((slot, repr(answer)) for slot, answer in given.items())
        if key not in self._tested:
            self._tested[key] = self._test(given) if self._conditions else True
        return self._tested[key]

    def _test(self, given: Given) -> Any:
        this = self._slots.partly(given)
        self._world.effort.spend(len(self._slots.all) / 10 if isinstance(this, Unanswered) else 0.1)
        return v.every(self._future.of(rule, this, Vague()) for rule in self._conditions)

    def _possible(self, given: Given) -> bool:
        """It is quicker to tell with every slot answered, so that is tried first."""
        short = {**dict.fromkeys(filter(self._slots.may_skip, self._slots.all)), **given}
        return self._fits(short) is not False or self._fits(given) is not False

    def _domain(self, slot: Slot, given: Given) -> Iterator[Any]:
        """A `Span` stands for answers that are not listed."""
        type = self._slots.type(slot)
        if is_number(type):
            yield from self._numbers(slot, given)
        elif type.base == "bool":
            yield from (False, True)
        elif type.base == "entry":
            yield from (thing.id for thing in self._world.book.things(type.kinds))
        elif type.base == "text":
            yield from type.words or self._texts(slot)
        elif type.base == "pick" and self._depth < _DEEPEST:
            yield from self._picks(type)
        else:
            yield ANY_NUMBER

    def _numbers(self, slot: Slot, given: Given) -> Iterator[Any]:
        low, high = self._slots.span(slot)
        first = ceil(low) if low > -ENDLESS else int(min(0, high))
        for number in count(first):
            rest = {**given, slot: Span(number, high)}
            if number > high or (not self._possible({**given, slot: number}) and self._none(rest)):
                break
            if number - first == _MOST_NUMBERS:
                yield Span(number, high)
                break
            if number or not slot.key:
                yield number
        if self._slots.type(slot).base == "number":
            yield Span(low, high)
        elif low == -ENDLESS:
            yield Span(low, first - 1)

    def _none(self, given: Given) -> bool:
        return self._fits(given) is False

    def _texts(self, slot: Slot) -> list[str]:
        """Free text is answered with what the rules or the sheet say, or with a placeholder."""
        family, world = self._family, self._world
        watched = self._interest.watched(family.section, family.thing, slot.choice)
        said = sorted(filter(None, watched))
        rules = [*self._conditions, *(grant.when for grant in self._terms.grants if grant.when)]
        said += [n.value for r in rules for n in r.node.walk() if n.op == "value" and n.value]
        if None in watched:
            held = (holding.thing for held in world.present.held.values() for holding in held)
            said += [answer for thing in held for answer in thing.answers.values()]
        more = range(2, MOST_ALIKE + 1 if slot.choice in self._terms.repeat.per else 2)
        texts = [PLACEHOLDER, *said, *(f"{PLACEHOLDER} {n}" for n in more)]
        return list({fold(text): str(text) for text in texts if isinstance(text, str)}.values())

    def _picks(self, type: Type) -> Iterator[Any]:
        world = self._world
        for thing in world.book.things(type.kinds):
            homes = [s for s in world.rules.sections if thing.kind in s.type.kinds]
            homes.sort(key=lambda s: (s.form != "picks", not s.entry_rules))
            section = replace(homes[0] if homes else self._family.section, choices=())
            slots = Slots(world, section, thing)
            if not slots.all:
                yield slots.pick({})
                continue
            family = Move("buy", section, slots.partly({}))
            inner = Answers(self._profiler, self._interest, family, self._listed, self._depth + 1)
            for given, _ in inner._answers():
                yield ANY_NUMBER if _is_open(given) or not given else slots.pick(given)


def _is_open(given: Given) -> bool:
    return any(isinstance(answer, Span) for answer in given.values())


def _slots_in(*values: Any) -> set[Var]:
    return {var for var, _ in sways(*values) if var.section == CHOICES}
