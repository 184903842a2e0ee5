"""Finds what refers to each thing: a link in a text, a name in a formula, or a field's value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..checks.play import aim_of
from ..formula.nodes import address_of, derived_address
from ..formula.tree import Formula
from ..model.rulebook import Embed, Link, Rulebook
from ..runtime.values.address import Address
from ..runtime.values.rules import Bonus, EntryRules, Rank, Rules
from ..runtime.values.things import Thing
from .wording import Wording


def referrers(wording: Wording) -> Mapping[str, Mapping[Address, None]]:
    """For each address, the named things that refer to it, each once and in a fixed order."""
    found: dict[str, dict[Address, None]] = defaultdict(dict)
    for place, target in _references(wording.book, wording):
        source = Address(place).thing
        if source.group == "sheet":  # the layout has no page
            continue
        source = source.parent if source.group == "turn_order" and source.parent else source
        within = target.startswith(f"{source}.derived.")
        if source != target and not within and source and source in wording.book.about:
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


def _references(book: Rulebook, wording: Wording) -> Iterator[tuple[str, str]]:
    for address, about in book.about.items():
        texts = (about.text, *(text for field in about.fields.values() for text in field))
        for part in (part for text in texts if text for part in text.parts):
            if isinstance(part, Link | Embed):
                yield address, part.address
        for ruling in about.rulings:
            yield address, Address("rulings", ruling)
    for formula in book.formulas:
        named = filter(None, map(address_of, formula.node.walk()))
        yield from ((formula.address, target) for target in named)
    for action in book.rules.actions:
        done = (effect for effect in action.effects if effect.verb == "do")
        yield from ((Address("actions", action.id), aim_of(effect)) for effect in done)
    for kind in book.rules.kinds:
        pointing = [f for f in kind.fields if f.type.kinds or (f.type.item and f.type.item.kinds)]
        for field in pointing:
            for entry in kind.entries:
                if field.id in entry.fields:
                    value = wording.things.link(field.type, entry.fields[field.id])
                    yield from (
                        (Address("entries", kind.id, entry.id), to) for to in _entries(value)
                    )
    for table in book.rules.tables:
        for row in table.rows:
            for column in (table.key, *table.columns):
                value = row.key if column is table.key else row.cells.get(column.id)
                if value and (column.type.kinds or (column.type.item and column.type.item.kinds)):
                    linked = wording.things.link(column.type, value)
                    yield from ((Address("tables", table.id), to) for to in _entries(linked))


def _entries(value: object) -> Iterator[str]:
    for item in value if isinstance(value, tuple | dict) else (value,):
        if isinstance(item, Thing):
            yield Address("entries", item.kind, item.id)
