"""The rules of the picks and parts inside an entry's fields and choices."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...messages import Message, codes, message
from ..values.book import LinkedBook
from ..values.character import Character
from ..values.numbers import Number
from ..values.reader import outside
from ..values.terms import Terms
from ..values.things import Thing, answer, attribute
from ..values.verdict import Path
from .step_record import Test


class Breach(NamedTuple):
    code: str
    rule: str
    words: Message


def _inside(book: LinkedBook, owner: Thing) -> Iterator[tuple[Thing, object]]:
    """Each pick or part, and its value if it is the key of a map."""
    for name in book.nested[owner.kind]:
        value = getattr(owner, attribute(name))
        if isinstance(value, dict):
            yield from value.items()
        else:
            items = value if isinstance(value, tuple) else (value,)
            yield from ((item, None) for item in items if isinstance(item, Thing) and item)


def part_keys(book: LinkedBook, owner: Thing, part: Thing, written: object) -> Path:
    """The way to a part from its owner on the sheet, as far as it is written with plain ids."""
    keys: list[str | int] = []
    for name in book.nested[owner.kind]:
        value = getattr(owner, attribute(name))
        for position, item in enumerate(value if isinstance(value, Mapping | tuple) else ()):
            if item is part:
                keys = [*([] if owner.custom else [owner.id]), name]
                keys.append(part.id if isinstance(value, Mapping) else position)
    node: Any = written
    for depth, key in enumerate(keys):
        present = range(len(node)) if isinstance(node, list | tuple) else node
        if not isinstance(present, Mapping | range) or key not in present:
            return tuple(keys[:depth])
        node = node[key]
    return tuple(keys)


def part_tests(book: LinkedBook, owner: Thing, depth: int = 8) -> list[Test]:
    """A part must meet its `requires` and `checks`; any other pick, its `checks`."""
    tests: list[Test] = []
    for thing, _ in _inside(book, owner) if depth else ():
        terms = book.terms(None, thing)
        is_part = book.kinds[thing.kind].part_of == owner.kind
        tests += [(c, (thing,)) for c in terms.checks + (terms.requires if is_part else ())]
        tests += part_tests(book, thing, depth - 1)
    return tests


def part_breaches(
    book: LinkedBook, character: Character, owner: Thing
) -> list[tuple[Thing, Breach]]:
    """Parts that repeat too often, or whose number is out of bounds. May raise `RuleError`."""
    breaches = []
    seen: dict[tuple[str, ...], int] = {}
    for part, amount in _inside(book, owner):
        if book.kinds[part.kind].part_of != owner.kind:
            continue
        terms = book.terms(None, part)
        entry = (part.kind, part)
        answers = (*entry, "", *(answer(part, choice) for choice in terms.repeat.per))
        for key in (entry, answers):
            seen[key] = seen.get(key, 0) + 1
        if repeat := repeat_breach(terms, part, seen[entry], seen[answers]):
            breaches.append((part, repeat))
        if amount is not None and isinstance(amount, Number):
            low = terms.min.run(character, part) if terms.min else None
            high = terms.max.run(character, part) if terms.max else None
            if bound := outside(amount, low, high):
                words = message(
                    "verdict.part_out_of_range",
                    name=part.name,
                    owner=owner.name,
                    figure=amount,
                    side=bound[0],
                    bound=bound[1],
                )
                breaches.append((part, Breach("out_of_range", terms.address, words)))
    return breaches


def repeat_breach(terms: Terms, thing: Thing, copies: int, alike: int) -> Breach | None:
    """`copies` of the entry would be held, and `alike` of them with the same answers."""
    repeat = terms.repeat
    if repeat.max is not None and copies > repeat.max:
        words = message("verdict.repeated", name=thing.name, most=repeat.max)
    elif repeat.per and alike > repeat.max_each:
        most, choices = repeat.max_each, codes(repeat.per)
        words = message("verdict.repeated_alike", name=thing.name, most=most, choices=choices)
    else:
        return None
    return Breach("repeated_pick", terms.repeat_rule, words)
