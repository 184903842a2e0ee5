"""How formulas use each section, so that a replay can skip the work that no rule needs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from typing import Literal

from ..formula.tree import Formula
from ..runtime.values.rules import Bonus, Condition, EntryRules, Grant, Rank, Rules, Section

SPANS: tuple[Literal["step", "stage"], ...] = ("step", "stage")


def with_usage(
    rules: Rules[Formula], formulas: Iterable[Formula], told_apart: Set[str]
) -> tuple[Section[Formula], ...]:
    """`told_apart` are the kinds whose copies some formula compares."""
    spans = {(read.what, read.id) for formula in formulas for read in formula.reads}
    asked = {read for condition in _prerequisites(rules) for read in condition.holds.reads}
    needed = {read.id for read in asked if read.what in ("section", *SPANS)}
    # Through these, or through a grant, any section may bear on any other.
    indirect = bool(rules.moving_bases) or any(r.effective or r.what == "budget" for r in asked)
    granting = {
        kind.id
        for kind in rules.kinds
        if kind.grants or any(entry.grants or entry.ranks for entry in kind.entries)
    }
    valued = {kind for value in rules.kind_values.values() for kind in value.inputs[0].type.kinds}
    marked = valued.union(told_apart)
    gifts = {grant.to for grant in every_grant(rules) if grant.asks}
    return tuple(
        replace(
            section,
            tracked=tuple(span for span in SPANS if (span, section.id) in spans),
            steady=section.form == "ratings" and _is_steady(rules, section),
            needed=indirect or section.id in needed or not granting.isdisjoint(section.type.kinds),
            marked=section.form == "picks" and not marked.isdisjoint(section.type.kinds),
            asked=section.id in gifts,
        )
        for section in rules.sections
    )


def _holders(rules: Rules[Formula]) -> Iterator[EntryRules[Formula] | Rank[Formula]]:
    for kind in rules.kinds:
        yield kind
        for entry in kind.entries:
            yield entry
            yield from entry.ranks


def every_grant(rules: Rules[Formula]) -> Iterator[Grant[Formula]]:
    return (grant for holder in _holders(rules) for grant in holder.grants)


def every_bonus(rules: Rules[Formula]) -> Iterator[Bonus[Formula]]:
    return (bonus for holder in _holders(rules) for bonus in holder.bonuses)


def _is_steady(rules: Rules[Formula], section: Section[Formula]) -> bool:
    kinds = [kind for kind in rules.kinds if kind.id in section.type.kinds]
    scales = [section.scale, *(it.rated for kind in kinds for it in (kind, *kind.entries))]
    return not any(
        formula and formula.reads
        for scale in filter(None, scales)
        for formula in (scale.min, scale.max, scale.base)
    )


def _prerequisites(rules: Rules[Formula]) -> Iterator[Condition[Formula]]:
    for section in rules.sections:
        yield from section.requires + section.checks
    for kind in rules.kinds:
        yield from kind.requires + kind.checks
        for entry in kind.entries:
            yield from entry.requires + entry.checks
            yield from (condition for rank in entry.ranks for condition in rank.requires)
