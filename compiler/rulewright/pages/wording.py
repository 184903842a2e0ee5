"""Puts a book's names, values, formulas and texts into the words that a reader sees."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any

from ..codegen import Program
from ..diagnostics import Place
from ..formula.english import English, as_rating, label, readable
from ..formula.nodes import FIXED
from ..formula.phrases import Phrase, Words, figure, say, series, spaced, tell, text_of
from ..formula.tree import Formula, Node
from ..messages import grammar, translate
from ..model.rulebook import Embed, Link, Rulebook, Text
from ..runtime.values.address import Address
from ..runtime.values.character import Character
from ..runtime.values.names import fold
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Function
from ..runtime.values.things import Thing, attribute, show
from ..runtime.values.types import Field, Type, Value
from . import blocks as b
from .constants import Constants
from .ratings import Ratings
from .simplify import Simplifier

_MARKUP = re.compile(r"[\\`*\[\]<>|~#$]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|__+|!$")
_SIGN = re.compile(r"[\\`*\[\]<>|~#$&_!]")
"""All markup has one, and this is far quicker to look for."""


def _escaped(found: re.Match[str]) -> str:
    return "&lt;" if found[0] == "<" else "".join(f"\\{mark}" for mark in found[0])


@lru_cache(maxsize=8192)
def escape_markdown(text: str) -> str:
    return (_MARKUP.sub(_escaped, text) if _SIGN.search(text) else text).replace("\n", " ")


def named_value(name: str | Words, value: str | Words) -> Words:
    return tell("pages.named_value", name=name, value=value)


def labelled(label: str | Words, value: str | Words) -> Words:
    return tell("pages.labelled", label=label, value=value)


def qualified(name: Words, details: Words) -> Words:
    return tell("pages.qualified", name=name, details=details) if details else name


def row(key: str, *lines: str | b.Inlines | None, anchor: str = "") -> b.FactRow:
    """Under the label with this key. A stat block leaves out a row that says nothing."""
    said = enumerate(filter(None, lines))
    return b.FactRow(
        tell(key), tuple(b.FactLine(b.inline(x), "" if n else anchor) for n, x in said)
    )


def singular(name: Words) -> Words:
    """Of a budget or a pool, to follow "1"."""
    return (name[0]._replace(text=grammar.singular(name[0].text)), *name[1:])


def counted(count: Words, name: Words, size: Number | None) -> Words:
    """`3 Coins`, `1 Coin`, or where the singular cannot be guessed, `1 of your Freebies`."""
    name = singular(name) if size == 1 else name
    stays_plural = size == 1 and grammar.is_plural(name[0].text)
    return tell("pages.one_of_your" if stays_plural else "pages.amount", price=count, budget=name)


def and_more(names: Words, more: int) -> Words:
    """A list that may have been cut short."""
    return tell("pages.and_more", names=names, count=more) if more > 0 else names


class Wording:
    def __init__(self, book: Rulebook, program: Program) -> None:
        self.book, self.program = book, program
        rules = book.rules
        functions: dict[str, Function[Formula]] = {
            it.body.address: it for it in (*rules.formulas, *rules.rolls)
        }
        self.constants, self.ratings = Constants(program), Ratings(rules)
        self._means = rules, functions, self.constants, self.name
        self.simplifier = Simplifier(*self._means)
        self.link: Callable[[str], Words] = cache(self._link)
        self._scalar = lru_cache(maxsize=1024, typed=True)(self._stated)
        self.things = program.book
        self.long: dict[Place, Words] = {}
        """The long wordings that pages have shown so far, for want of the author's own."""

    def name(self, address: str) -> str:
        about = self.book.about.get(address)
        if about:
            return about.name
        if Address(address).id == "quantity":
            return translate("verdict.quantity_name")
        first, *others = self._choice_names.get(address) or [""]
        return first if first and not others else spaced(Address(address).id).title()

    @cached_property
    def _choice_names(self) -> dict[str, set[str]]:
        """By the address that a field would have, as formulas read choices like fields."""
        rules, names = self.book.rules, defaultdict[str, set[str]](set)
        for kind in rules.kinds:
            asked = [choice for it in (kind, *kind.entries) for choice in it.choices]
            asked += (c for s in rules.sections if kind.id in s.type.kinds for c in s.choices)
            for choice in asked:
                names[Address("kinds", kind.id, "fields", choice.id)].add(choice.name)
        return names

    def plural(self, kind: str) -> str:
        return self.book.about[Address("kinds", kind)].plural

    def _link(self, address: str) -> Words:
        """A kind's leads to its list, and so bears the plural."""
        whole = Address(address)
        listed = whole.parent == "kinds" and whole in self.book.about
        return (Phrase(self.plural(whole.id) if listed else self.name(whole), whole),)

    def links(self, addresses: Iterable[str]) -> Words:
        return series(map(self.link, addresses), "commas")

    def sheet(self, path: str) -> Words:
        """A link to an example character."""
        id = self._sheet_ids[path]
        name = self.book.sheets[path].get("name") or spaced(id.partition("-")[0]).title()
        return (Phrase(str(name), Address("sheets", id)),)

    @cached_property
    def _sheet_ids(self) -> dict[str, str]:
        """From the names of their files. Those that would share a page are numbered."""
        ids, seen = {}, Counter[str]()
        for path in self.book.sheets:
            words = re.findall(r"[^\W_]+", fold(path.removeprefix("sheets/").rpartition(".")[0]))
            id = "_".join(words) or "sheet"
            seen[id.casefold()] += 1
            ids[path] = id if (number := seen[id.casefold()]) == 1 else f"{id}-{number}"
        return ids

    def english(self, this: str = "") -> English:
        return English(self.name, this)

    def naming(self, inputs: Iterable[Field], this: str = "") -> English:
        """With these inputs called as in a sentence: "the target"."""
        bound = {
            it.id: say(it.name)
            if it.type.base == "bool"
            else tell("formula.local", id="", name=grammar.common(it.name))
            for it in inputs
        }
        return English(self.name, this, bound)

    def tree(self, formula: Formula, **how: Any) -> Node:
        """`how` are fields of the `Simplifier`."""
        bought, tree = self.ratings.bought_by(formula), formula.node
        if tree.op not in FIXED:
            tree = Simplifier(*self._means, **how).simplify(tree)
        tree = readable(tree, self.ratings.sections, bought)
        return as_rating(tree, self.ratings.given_by(formula))

    def loop(self, each: Formula, **how: Any) -> Node:
        """The head of a `for`, which stays one even if its items are known."""
        parts = (self.tree(replace(each, node=part), **how) for part in each.node.args)
        return each.node._replace(args=tuple(parts))

    def own(self, address: str, english: English, **how: Any) -> Words:
        """What the author says that a rule `reads`, if anything."""
        if text := self.book.wordings.get(address):
            return english.value(self.tree(Formula(Address(), text, (), frozenset(), ""), **how))
        return ()

    def brief(self, place: Place, exact: Words, own: b.Inlines = ()) -> b.Inlines:
        """The author's words, if there are any, with the exact ones behind a disclosure."""
        if own:
            return b.inline(own, b.styled("detail", exact))
        if grammar.is_long(text_of(exact)):
            self.long.setdefault(place, exact)
        return exact

    def value(self, formula: Formula) -> Words:
        """The figure itself where it never varies, and otherwise how to work it out."""
        if (fixed := self.known(formula)) is not None:
            return self.result(formula, fixed)
        return self.english().value(self.tree(formula))

    def result(self, formula: Formula, value: Any) -> Words:
        """What a formula has given. A rating goes by its label."""
        ladder = self.ratings.given_by(formula)
        return say(label(ladder, value)) if ladder else self.show(value, formula.node.type)

    def known(self, formula: Formula, *given: object) -> Any:
        """Its value for its first arguments, or None if a character has a say."""
        names = (name for name, _ in formula.parameters)
        return self.constants.of(formula, dict(zip(names, given, strict=False)), frozenset())

    def show(self, value: object, type: Type | None = None) -> Words:
        """A value as generated code gives it."""
        if isinstance(value, Thing):
            return self._thing(value, bool(type and type.section))
        if isinstance(value, bool):
            return tell("common.yes" if value else "common.no")
        if isinstance(value, Number):
            return (Phrase(figure(value)),)
        if isinstance(value, str):
            return say(spaced(value) if type and type.words else value)
        if isinstance(value, Character):
            return say(show(value))
        item = type and type.item
        if isinstance(value, Mapping):
            items = [named_value(self.show(key), self.show(v, item)) for key, v in value.items()]
        else:
            assert isinstance(value, Iterable)
            items = [self.show(each, item) for each in value]
        return series(items, "commas") or tell("common.none")

    def data(self, value: Value, type: Type) -> Words:
        """A value as the book states it. Many entries state the same number or name."""
        return (self._scalar if isinstance(value, int | str) else self._stated)(value, type)

    def _stated(self, value: Value, type: Type) -> Words:
        return self.show(self.things.link(type, value), type)

    def entry(self, thing: Thing) -> Words:
        """Its name alone."""
        address = Address("entries", thing.kind, thing.id)
        printed = address in self.book.about and not thing.custom
        return self.link(address) if printed else say(thing.name or translate("common.none"))

    def _thing(self, thing: Thing, referred: bool) -> Words:
        """One that is `referred` to is described only so far as to tell which it is."""
        if not thing.answers:
            return self.entry(thing)
        kind = self.things.kinds[thing.kind]
        # An entry's own choice may share its id with a field, and have a narrower type.
        entries = (it for it in kind.entries if it.id == thing.id)
        types = {**kind.attributes, **{c.id: c.type for it in entries for c in it.choices}}
        answers = [
            labelled(
                self.name(Address("kinds", thing.kind, "fields", id)),
                self.show(getattr(thing, attribute(id)), type),
            )
            for id, value in thing.answers.items()
            if value and (type := types.get(id))
            if not (referred and (thing.custom or (type.item or type).section))
        ]
        return qualified(self.entry(thing), series(answers, "semicolons"))

    def sort(self, field: Field) -> Words:
        """What may be given for a field, a choice or an input."""
        sort = self._sort(field.type)
        low, high = (None if bound is None else figure(bound) for bound in (field.min, field.max))
        if low and high:
            sort = tell("pages.sort_between", sort=sort, low=low, high=high)
        elif low:
            sort = tell("pages.sort_at_least", sort=sort, low=low)
        elif high:
            sort = tell("pages.sort_at_most", sort=sort, high=high)
        if field.default is not None:
            default = self.data(field.default, field.type)
            sort = tell("pages.sort_with_default", sort=sort, default=default)
        elif field.optional:
            sort = tell("pages.sort_optional", sort=sort)
        return tell("pages.asked_at_rank", sort=sort, rank=str(field.rank)) if field.rank else sort

    def _sort(self, type: Type, several: bool = False) -> Words:
        plural = several or type.base == "map"
        addresses = (Address("kinds", kind) for kind in type.kinds)
        kinds = [self.link(at) if plural else (Phrase(self.name(at), at),) for at in addresses]
        if type.section:
            section = self.link(Address("sections", type.section))
            return tell("pages.sort_owned_list" if several else "pages.sort_owned", section=section)
        if type.words:
            words = map(spaced, type.words)
            return tell("pages.sort_words" if several else "pages.sort_word", words=words)
        if type.item and type.base == "map":
            return tell("pages.sort_map", kinds=kinds, sort=self._sort(type.item))
        if type.item:
            return self._sort(type.item, several=True)
        if type.kinds:
            return tell("pages.sort_entries" if several else "pages.sort_entry", kinds=kinds)
        base = "dice" if type.dice else type.base
        return tell("pages.sort_list" if several else "pages.sort", type=base)

    def filled(self, part: Link | Formula, this: Thing | None = None) -> Words:
        """A link or a live value of a text."""
        if isinstance(part, Link):
            return (Phrase(part.label, part.address),) if part.label else self.link(part.address)
        value = self.known(part, *([this] if this and part.parameters else []))
        return self.value(part) if value is None else self.show(value, part.node.type)

    def markdown(self, text: Text, this: Thing | None = None) -> str:
        """With live values filled in, and links written `[Name](rule:ADDRESS)`."""

        def written(part: str | Link | Embed | Formula) -> str:
            if isinstance(part, str):
                return part
            if isinstance(part, Formula):
                return escape_markdown(text_of(self.filled(part, this)))
            link = Link(part.address, "") if isinstance(part, Embed) else part
            return f"[{escape_markdown(text_of(self.filled(link)))}](rule:{link.address})"

        return "".join(map(written, text.parts))
