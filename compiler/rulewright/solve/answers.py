"""Answers to try for a choice, and the choices that no answer can satisfy."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product

from ..formula.tree import Formula
from ..formula.types import is_entry, is_number
from ..graphs.catalogue import Key
from ..graphs.fields import declared, lift
from ..graphs.intervals import FALSE, Known, Thing
from ..graphs.upper_bounds import Ceilings
from ..runtime.values.rules import Condition
from ..runtime.values.types import Field, Pick, Type, Value

_MOST_TRIED = 60
_MOST_LISTED = 2_000
_NUMBERS = (1, 2, 0, 3, 4, 5, 6, 8, 10, 20, 100, -1)

Answers = Mapping[str, Value]
Hints = Sequence[tuple[str, str]]
"""The kinds and ids of entries that an answer should rather name."""


class Answerer:
    def __init__(self, ceilings: Ceilings) -> None:
        self._ceilings, self._catalogue = ceilings, ceilings.catalogue
        self._found: dict[Hashable, tuple[list[Answers], Iterator[Answers]]] = {}

    def nth(self, key: Key, copy: int, hints: Hints, number: int) -> Answers:
        """The last, if there are fewer."""
        kinds = {kind for field in self.questions(key) for kind in _kinds(field.type)}
        hints = tuple(hint for hint in hints if hint[0] in kinds and hint != key[1:])
        if (key, copy, hints) not in self._found:
            self._found[key, copy, hints] = [], self.answers(key, copy, hints)
        found, rest = self._found[key, copy, hints]
        found += islice(rest, max(0, number + 1 - len(found)))
        return found[min(number, len(found) - 1)] if found else {}

    def questions(self, key: Key) -> list[Field]:
        """Its choices and, for a custom entry, its fields."""
        if key.id and not self._catalogue.choices(key):
            return []
        fields = self._catalogue.kinds[key.kind].fields if not key.id else ()
        asked = {field.id: field for field in (*fields, *self._catalogue.choices(key))}
        return [field for field in asked.values() if field.custom]

    def thing(self, key: Key, answers: Answers) -> Thing:
        types = {field.id: field.type for field in self.questions(key)}
        lifted = ((id, lift(value, types[id], self._catalogue)) for id, value in answers.items())
        return Thing(key.kind, key.id, tuple(lifted))

    def answers(self, key: Key, copy: int, hints: Hints, depth: int = 0) -> Iterator[Answers]:
        """Ways to answer all that is asked, without those that are sure to be refused."""
        fields = [field for field in self.questions(key) if field.rank in (None, copy)]
        conditions = [*self._catalogue.checks(key), *self._catalogue.requires(key)]

        def may_do(answers: Answers) -> bool:
            return self._may_hold(conditions, self.thing(key, answers))

        def options(field: Field) -> Iterator[Value]:
            """None leaves it out."""
            named = any(kind in _kinds(field.type) for kind, _ in hints)
            if not field.required and not named:
                yield None
            values = islice(self._values(field.type, field, hints, depth), _MOST_LISTED)
            yield from islice((v for v in values if may_do({field.id: v})), _MOST_TRIED)
            if not field.required:
                yield None

        def combined() -> Iterator[Sequence[Value]]:
            """One answer at a time is varied before any two are."""
            firsts = [next(options(field), None) for field in fields]
            yield firsts
            for n, field in enumerate(fields):
                yield from ([*firsts[:n], value, *firsts[n + 1 :]] for value in options(field))
            yield from product(*map(options, fields))

        seen = []
        for picked in islice(combined(), _MOST_LISTED):
            answers = {f.id: v for f, v in zip(fields, picked, strict=True) if v is not None}
            if answers not in seen and may_do(answers):
                seen.append(answers)
                yield answers

    def _values(self, type: Type, field: Field, hints: Hints, depth: int) -> Iterator[Value]:
        if is_number(type):
            numbers = dict.fromkeys((field.min, *_NUMBERS, field.max))
            for number in (n for n in numbers if n is not None):
                if (field.min is None or field.min <= number) and (
                    field.max is None or number <= field.max
                ):
                    yield number
        elif type.base == "bool":
            yield from (False, True)
        elif type.base == "text":
            yield from type.words or (f"Answer {n}" for n in range(1, 6))
        elif type.base == "entry":
            yield from (id for _, id in self._entries(type.kinds, hints))
        elif type.base == "pick" and depth < 2:
            customs = [(kind, "") for kind in type.kinds if self._catalogue.kinds[kind].custom]
            for kind, id in chain(self._entries(type.kinds, hints), customs):
                key = Key(self._catalogue.home_of(kind), kind, id)
                for answers in islice(self.answers(key, 1, (), depth + 1), 1):
                    yield Pick(kind, id or "Custom", answers, custom=not id)
        elif type.item:
            yield from self._collections(type, type.item, field, hints, depth)

    def _collections(
        self, type: Type, item: Type, field: Field, hints: Hints, depth: int
    ) -> Iterator[Value]:
        items = list(islice(self._values(item, field, hints, depth), _MOST_TRIED))
        if type.base == "list":
            named = tuple(id for kind, id in hints if kind in item.kinds and item.base == "entry")
            yield from [named] if named else ()
            yield from ((value,) for value in items)
            yield from (tuple(items[:n]) for n in (0, 2, 3, 4, 5))
            return
        ids = [id for _, id in islice(self._entries(type.kinds, hints), 6)]
        yield from ({id: value} for id in ids for value in items[:4])
        yield from (dict.fromkeys(ids[:n], value) for value in items[:1] for n in (0, 2, 3, 4))

    def _entries(self, kinds: tuple[str, ...], hints: Hints) -> Iterator[tuple[str, str]]:
        named = dict.fromkeys(hint for hint in hints if hint[0] in kinds)
        yield from named
        for kind in kinds:
            printed = ((kind, entry.id) for entry in self._catalogue.kinds[kind].entries)
            yield from (entry for entry in printed if entry not in named)

    def _may_hold(self, conditions: Iterable[Condition[Formula]], thing: Thing) -> bool:
        return all(self._ceilings.of(c.holds, thing) != FALSE for c in conditions)

    def refusals(self, key: Key, choice: Field) -> list[Condition[Formula]] | None:
        """The conditions that between them refuse every answer; None if some answer may do."""
        conditions = [c for c in self._catalogue.checks(key) if _reads(c.holds, choice.id)]
        for answer in self._every(choice):
            if self._may_hold(conditions, Thing(key.kind, key.id, ((choice.id, answer),))):
                return None
        return conditions

    def _every(self, choice: Field) -> Iterator[Known]:
        """Values that between them cover every answer."""
        type, low, high = choice.type, choice.min, choice.max
        kinds = [self._catalogue.kinds[kind] for kind in type.kinds]
        if is_entry(type) and sum(len(k.entries) for k in kinds) <= _MOST_LISTED:
            yield from (Thing(kind.id, entry.id) for kind in kinds for entry in kind.entries)
            yield from (Thing(k.id, "") for k in kinds if k.custom and type.base == "pick")
        elif type.words or type.base == "bool":
            yield from (lift(word, type, self._catalogue) for word in type.words or (False, True))
        elif type.base == "int" and low is not None and high is not None and high - low < 200:
            yield from (lift(n, type, self._catalogue) for n in range(int(low), int(high) + 1))
        else:
            yield declared(choice)


def _kinds(type: Type) -> tuple[str, ...]:
    return type.kinds + (_kinds(type.item) if type.item else ())


def _reads(formula: Formula, field: str) -> bool:
    return any(node.op == "field" and node.name == field for node in formula.node.walk())
