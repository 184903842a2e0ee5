"""The items that a `for` goes through, in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from ...messages import translate
from ...runtime.values.address import Address
from ..nodes import is_local
from ..operations import Op
from ..phrases import Phrase, Words, spaced, tell, text_of, titled
from ..tree import Node
from .phrasing import Phrasing, tests_of
from .rewriting import with_owner


class Lists(Phrasing):
    def inside(self, node: Node) -> Self:
        """How to speak of the items of a `for`."""
        bound = {**self.bound, node.name: tell("formula.that_item", noun=self._noun(node))}
        return replace(
            self, this=self.this or translate("formula.this_one"), bound=bound, subject=node.name
        )

    def one(self, node: Node, more: Sequence[Node] = ()) -> Words:
        """One item of a `for`, to follow "each" or "no": `Spell whose Cost is 2`."""
        source, noun = node.args[0], self._noun(node)
        kind = Address("kinds", source.name) if source.op == Op.ENTRIES else ""
        if source.op == Op.KEYS:
            source = source.args[0]
        if source.op == Op.SECTION and source.value == "now" and not self.whose:
            kind = Address("sections", source.name)
        item: Words
        if named := named_entry(node, more):
            others = [test for test in tests_of(node, more) if test is not named]
            return self._narrowed(self.value(named.args[1]), node, others, several=False)
        if kind:
            item = (Phrase(noun, kind),)
        elif source.op == Op.RANGE:
            item = tell("formula.item_in_range", noun=noun, range=self.value(source))
        else:
            item = tell("formula.item_among", noun=noun, items=self._items(source))
        return self._narrowed(item, node, tests_of(node, more), several=False)

    def each(self, node: Node) -> Words:
        """To follow "for each", which would else seem to mean every entry of the kind."""
        source = node.args[0]
        picks = source.op == Op.SECTION and source.type.base == "list" and not self.whose
        unclear = picks and not text_of(self.section(source)).startswith(self._noun(node))
        return self.one(with_owner(node) if unclear else node)

    def several(self, items: Node) -> Words:
        """The items that a list goes through: `your Spells whose Cost is 2`."""
        if items.op != Op.FOR:
            return self.value(items)
        source = items.args[0]
        if (test := named_entry(items, ())) and tests_of(items) == [test]:
            entry = self.value(test.args[1])
            return tell("formula.figure_in_map", figure=entry, map=self.value(source))
        named = self._items(source)
        if source.op == Op.RANGE:
            named = tell("formula.values_in_range", range=named)
        return self._narrowed(named, items, tests_of(items), several=True)

    def _items(self, source: Node) -> Words:
        return self.value(source) if source.op == Op.LIST else self.term(source)

    def _noun(self, node: Node) -> str:
        item = node.args[0].type.item
        if item and len(item.kinds) == 1:
            return self.name_of(Address("kinds", item.kinds[0]))
        if item and item.base == "character":
            return spaced(node.name) if len(node.name) > 1 else translate("formula.character")
        return titled(node.name) if len(node.name) > 1 else translate("formula.item")

    def _narrowed(self, items: Words, node: Node, tests: Sequence[Node], several: bool) -> Words:
        clauses = [self.inside(node).relative(test, several) for test in tests]
        return tell("formula.narrowed", items=items, clauses=clauses) if clauses else items


def named_entry(node: Node, more: Sequence[Node]) -> Node | None:
    """The test of a `for` over a section, if any, which says that each item is one entry."""
    tests = tests_of(node, more) if node.args[0].op == Op.SECTION else ()
    equal = (it for it in tests if it.op == Op.EQ and is_local(it.args[0], node.name))
    return next((test for test in equal if test.args[1].op == Op.ENTRY), None)
