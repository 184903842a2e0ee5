"""Finds the ladder, if any, on which each rating in a book's rules lies."""

from __future__ import annotations

from collections.abc import Iterator

from ..formula.english import label, shared_ladder
from ..formula.tree import Formula
from ..model.usage import every_bonus, every_grant
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Rules, Scale, Section

Ladder = Section[Formula] | None
"""A section that has one."""


class Ratings:
    def __init__(self, rules: Rules[Formula]) -> None:
        self.sections = {section.id: section for section in rules.sections}
        self._of_kind = {
            kind.id: shared_ladder(s for s in rules.sections if kind.id in s.type.kinds)
            for kind in rules.kinds
        }
        laddered = any(section.ladder for section in rules.sections)
        self._given = dict(self._ratings(rules)) if laddered else {}

    def label(self, kind: str, rating: Number) -> str:
        return label(self._of_kind[kind], rating)

    def given_by(self, formula: Formula) -> Ladder:
        """If the formula's value is a rating."""
        return self._given.get(formula)

    def bought_by(self, formula: Formula) -> Ladder:
        """If the formula is a rule for buying or selling in a section."""
        match formula.address.parts:
            case ("sections", id, *_) | ("stages", _, "buy" | "sell", id, *_):
                return self._of(id)
        return None

    def _of(self, section: str) -> Ladder:
        return shared_ladder([self.sections.get(section)])

    def _ratings(self, rules: Rules[Formula]) -> Iterator[tuple[Formula | None, Ladder]]:
        scales = [(section.scale, self._of(section.id)) for section in rules.sections]
        scales += (
            (it.rated, self._of_kind[kind.id])
            for kind in rules.kinds
            for it in (kind, *kind.entries)
        )
        for scale, ladder in scales:
            scale = scale or Scale()
            yield from ((limit, ladder) for limit in (scale.min, scale.max, scale.base))
        for stage in rules.stages:
            yield from ((buy.max, self._of(id)) for id, buy in stage.buy.items())
        for grant in every_grant(rules):
            if grant.action in ("raise", "set"):
                yield grant.amount, self._of(grant.to)
        for bonus in every_bonus(rules):
            if bonus.entry and bonus.operation not in ("add", "multiply"):
                yield bonus.amount, self._of(bonus.to)
