"""Finds what refers to each thing: a link in a text, a name in a formula, or a field's value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product

from ..checks.play import aim_of
from ..formula.nodes import address_of, derived_address
from ..formula.tree import Formula
from ..model.rulebook import Embed, Link, Rulebook
from ..runtime.values.address import Address
from ..runtime.values.rules import Bonus, EntryRules, Rank, Rules
from ..runtime.values.things import Thing
from ..runtime.values.types import Type
from .wording import Wording


def referrers(wording: Wording) -> Mapping[str, Mapping[Address, None]]:
    """For each address, the named things that refer to it, each once and in a fixed order."""
    found: dict[str, dict[Address, None]] = defaultdict(dict)
    for place, targets in _references(wording.book, wording):
        source = place.thing
        group, own = source.group, f"{source}.derived."
        source = source.parent if group == "turn_order" and source.parent else source
        if source and group != "sheet" and source in wording.book.about:  # the layout has no page
            for target in targets:
                if target != source and not target.startswith(own):
                    found[target][source] = None
    return found


def holders(rules: Rules[Formula]) -> Iterator[tuple[Address, EntryRules[Formula] | Rank[Formula]]]:
    """All that can have grants and bonuses, each with the address of its kind or entry."""
    for kind in rules.kinds:
        yield Address("kinds", kind.id), kind
        for entry in kind.entries:
            address = Address("entries", kind.id, entry.id)
            yield address, entry
            yield from ((address, rank) for rank in entry.ranks)


def contributors(rules: Rules[Formula]) -> Mapping[str, Mapping[str, None]]:
    """For each budget, number, derived value and roll, the entries and kinds that change it."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    kind_values = rules.kind_values
    for address, holder in holders(rules):
        totals = (
            Address("budgets" if grant.action == "fund" else "sections", grant.to)
            for grant in holder.grants
            if not grant.entry
        )
        values = (
            roll_aimed_at(bonus) or derived_address(bonus.to)
            for bonus in holder.bonuses
            if not bonus.entry or bonus.to in kind_values
        )
        for target in (*totals, *values):
            found[target][address] = None
    return found


def roll_aimed_at(bonus: Bonus[Formula]) -> Address:
    aim = Address(bonus.to)
    return aim.thing if aim.group == "rolls" and aim.parent and not bonus.entry else Address()


def _references(book: Rulebook, wording: Wording) -> Iterator[tuple[Address, Iterable[str]]]:
    for address, about in book.about.items():
        texts = (about.text, *chain.from_iterable(about.fields.values()))
        parts = [part for text in texts if text for part in text.parts]
        targets: list[str] = [part.address for part in parts if isinstance(part, (Link, Embed))]
        if targets := targets + [Address("rulings", id) for id in about.rulings]:
            yield Address(address), targets
    for formula in book.formulas:
        if named := list(filter(None, map(address_of, formula.node.walk()))):
            yield formula.address, named
    for action in book.rules.actions:
        done = (effect for effect in action.effects if effect.verb == "do")
        yield Address("actions", action.id), map(aim_of, done)
    for kind in book.rules.kinds:
        for field in (field for field in kind.fields if _points(field.type)):
            for entry in kind.entries:
                if field.id in entry.fields:
                    value = wording.things.link(field.type, entry.fields[field.id])
                    yield Address("entries", kind.id, entry.id), _entries(value)
    for table in book.rules.tables:
        for row, column in product(table.rows, (table.key, *table.columns)):
            value = row.key if column is table.key else row.cells.get(column.id)
            if value and _points(column.type):
                yield Address("tables", table.id), _entries(wording.things.link(column.type, value))


def _points(type: Type) -> bool:
    return bool(type.kinds or (type.item and type.item.kinds))


def _entries(value: object) -> Iterator[str]:
    for item in value if isinstance(value, tuple | dict) else (value,):
        if isinstance(item, Thing):
            yield Address("entries", item.kind, item.id)
