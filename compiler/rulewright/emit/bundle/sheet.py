"""Encodes the layout of the printed sheet."""

from __future__ import annotations

from ...formula.tree import Formula
from ...runtime.values.rules import Block, Shown
from .parts import Parts
from .trees import Json, stated


class Layout(Parts):
    def blocks(self) -> list[Json]:
        return [self._block(block) for block in self._context.rules.sheet]

    def _block(self, block: Block[Formula]) -> Json:
        return stated(
            id=block.id,
            name=block.name,
            show=[self._shown(shown) for shown in block.show],
            columns=list(block.columns),
            dots=block.dots,
            lines=block.lines,
            wide=block.wide,
        )

    def _shown(self, shown: Shown[Formula]) -> Json:
        return stated(
            what=shown.what,
            id=shown.id,
            entries=self.formula(shown.entries),
            where=self.formula(shown.where),
            cells=[stated(derived=it.derived, value=self.formula(it.value)) for it in shown.cells],
        )
