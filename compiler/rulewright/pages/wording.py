"""Puts a book's names, values, formulas and texts into the words that a reader sees."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any

from ..codegen import Program
from ..formula.english import English, as_rating, label, readable
from ..formula.facts import fields_read
from ..formula.nodes import FIXED
from ..formula.operations import Op
from ..formula.phrases import Phrase, Words, figure, say, series, spaced, tell, text_of
from ..formula.tree import Formula, Node
from ..messages import grammar, translate
from ..model.rulebook import Embed, Link, Rulebook, Text
from ..runtime.values.address import Address
from ..runtime.values.character import Character
from ..runtime.values.functions import RuleError
from ..runtime.values.names import fold
from ..runtime.values.rules import Function
from ..runtime.values.things import Thing, attribute, show
from ..runtime.values.types import Field, Type, Value
from .ratings import Ratings
from .simplify import Simplifier

_MARKUP = re.compile(r"[\\`*\[\]<>|~#$]|&(?=#?\w+;)|(?<!\w)_|_(?!\w)|__+|!$")


def _escaped(found: re.Match[str]) -> str:
    return "&lt;" if found[0] == "<" else "".join(f"\\{mark}" for mark in found[0])


@lru_cache(maxsize=8192)
def escape_markdown(text: str) -> str:
    return _MARKUP.sub(_escaped, text).replace("\n", " ")


def named_value(name: str | Words, value: str | Words) -> Words:
    return tell("pages.named_value", name=name, value=value)


def labelled(label: str | Words, value: str | Words) -> Words:
    return tell("pages.labelled", label=label, value=value)


def qualified(name: Words, details: Words) -> Words:
    return tell("pages.qualified", name=name, details=details) if details else name


def and_more(names: Words, more: int) -> Words:
    """A list that may have been cut short."""
    return tell("pages.and_more", names=names, count=more) if more > 0 else names


class Wording:
    def __init__(self, book: Rulebook, program: Program) -> None:
        self.book, self.program = book, program
        rules = book.rules
        self._formulas = {function.id: function for function in rules.formulas}
        functions: dict[str, Function[Formula]] = {
            Address("formulas", id): function for id, function in self._formulas.items()
        }
        functions |= {Address("rolls", function.id): function for function in rules.rolls}
        self.simplifier = Simplifier(rules, functions, self._work_out, self.name)
        self.ratings = Ratings(rules)
        self._named = self._formulas | rules.kind_values
        self._rewritten = any(section.ladder or section.source for section in rules.sections)
        self._names_read = cache(self._find_names_read)
        self.tree = cache(self._tree)
        self.link: Callable[[str], Words] = cache(self._link)
        self._explainer = replace(self.simplifier, links=True)
        self.things = program.book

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

    def _tree(self, formula: Formula, chosen: frozenset[str] = frozenset()) -> Node:
        return self._readable(formula, self.simplifier.simplify(formula.node, chosen))

    def _readable(self, formula: Formula, tree: Node) -> Node:
        if not self._rewritten:
            return tree
        tree = readable(tree, self.ratings.sections, self.ratings.bought_by(formula))
        return as_rating(tree, self.ratings.given_by(formula))

    def tree_for(self, formula: Formula, thing: Thing, chosen: frozenset[str]) -> Node:
        """Of a kind's derived value, worked out as far as one entry's fields allow."""

        def own(node: Node) -> object:
            if node.op == Op.FIELD:
                return None if node.name in chosen else getattr(thing, attribute(node.name), None)
            if node.op == Op.STATED:
                return None if node.name in chosen else node.name in thing.stated
            return self.known(self._named[node.name].body, thing, chosen=chosen)

        simplifier = replace(self.simplifier, own=own)
        return self._readable(formula, simplifier.simplify(formula.node, chosen))

    def traceable(self, formula: Formula, chosen: frozenset[str] = frozenset()) -> Node:
        """Its tree, with a link on each figure that is stated elsewhere."""
        return self._readable(formula, self._explainer.simplify(formula.node, chosen))

    def value(
        self, formula: Formula, this: str = "", chosen: frozenset[str] = frozenset()
    ) -> Words:
        """The figure itself where it never varies, and otherwise how to work it out."""
        tree = self.tree(formula, chosen)
        if tree.op not in FIXED and (fixed := self.known(formula)) is not None:
            return self.result(formula, fixed)
        return self.english(this).value(tree)

    def result(self, formula: Formula, value: Any) -> Words:
        """What a formula has given. A rating goes by its label."""
        ladder = self.ratings.given_by(formula)
        return say(label(ladder, value)) if ladder else self.show(value, formula.node.type)

    def known(self, formula: Formula, *given: object, chosen: frozenset[str] = frozenset()) -> Any:
        """Its value for its first arguments, or None if a character or a choice has a say."""
        if not all(
            read.id in self.things.kind_values and not read.effective for read in formula.reads
        ):
            return None
        if formula.node.op == Op.VALUE:
            return formula.node.value
        locals, fields = self._names_read(formula)
        missing = formula.parameters[len(given) :]
        if fields & chosen or any(name in locals for name, _ in missing):
            return None
        try:
            return self.program.run(formula, *given, *(self.things.blank(t) for _, t in missing))
        except RuleError:
            return None

    def _find_names_read(self, formula: Formula) -> tuple[frozenset[str], frozenset[str]]:
        """Its locals, and the fields that it or any formula under it reads."""
        locals = frozenset(node.name for node in formula.node.walk() if node.op == Op.LOCAL)
        return locals, fields_read(formula, self._named)

    def _work_out(self, node: Node) -> object:
        given: list[Any] = [
            self.things.thing(arg.type.kinds[0], arg.name) if arg.op == Op.ENTRY else arg.value
            for arg in node.args
        ]
        if node.op == Op.CALL:
            return self.known(self._formulas[node.name].body, *given)
        try:
            return self.things.cell(node.name, node.value or "value", given[0], "")
        except RuleError:
            return None

    def show(self, value: object, type: Type | None = None) -> Words:
        """A value as generated code gives it."""
        if isinstance(value, Thing):
            return self._thing(value, bool(type and type.section))
        if isinstance(value, bool):
            return tell("common.yes" if value else "common.no")
        if isinstance(value, int | Fraction):
            return say(figure(value))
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
        """A value as the book states it."""
        return self.show(self.things.link(type, value), type)

    def entry(self, thing: Thing) -> Words:
        """Its name alone."""
        address = Address("entries", thing.kind, thing.id)
        printed = address in self.book.about and not thing.custom
        return self.link(address) if printed else say(thing.name or translate("common.none"))

    def _thing(self, thing: Thing, referred: bool) -> Words:
        """One that is `referred` to is described only so far as to tell which it is."""
        kind = self.things.kinds[thing.kind]
        # An entry's own choice may share its id with a field, and have a narrower type.
        entries = (it for it in kind.entries if it.id == thing.id) if thing.answers else ()
        types = {**kind.attributes, **{c.id: c.type for it in entries for c in it.choices}}
        answers = [
            named_value(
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
            return tell(
                "pages.sort_with_default", sort=sort, default=self.data(field.default, field.type)
            )
        return tell("pages.sort_optional", sort=sort) if field.optional else sort

    def _sort(self, type: Type, several: bool = False) -> Words:
        def kinds(plural: bool) -> list[Words]:
            names = (
                (self.plural(k) if plural else self.name(Address("kinds", k)), k)
                for k in type.kinds
            )
            return [(Phrase(name, Address("kinds", kind)),) for name, kind in names]

        if type.section:
            section = self.link(Address("sections", type.section))
            return tell("pages.sort_owned_list" if several else "pages.sort_owned", section=section)
        if type.words:
            words = map(spaced, type.words)
            return tell("pages.sort_words" if several else "pages.sort_word", words=words)
        if type.item and type.base == "map":
            return tell("pages.sort_map", kinds=kinds(True), sort=self._sort(type.item))
        if type.item:
            return self._sort(type.item, several=True)
        if type.kinds:
            return tell(
                "pages.sort_entries" if several else "pages.sort_entry", kinds=kinds(several)
            )
        return tell(
            "pages.sort_list" if several else "pages.sort", type="dice" if type.dice else type.base
        )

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
