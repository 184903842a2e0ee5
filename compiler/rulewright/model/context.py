"""The state that all parts of the model builder share, and readers of small values."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

from ..diagnostics import Diagnostic, Place, Report, as_help, did_you_mean
from ..formula import facts
from ..formula.compile import type_formula
from ..formula.estimate import (
    DEEPEST_CALL,
    DEEPEST_NESTING,
    MOST_FACTORS,
    MOST_WORK,
    Estimate,
    estimate,
)
from ..formula.symbols import Scope, Symbols
from ..formula.tree import Formula, Node
from ..formula.types import BOOL, INT, NUMBER, UNKNOWN
from ..mentions import Recorder, offer
from ..messages import Message, speaking, translate, word
from ..messages.language import ENGLISH
from ..runtime.values.address import Address
from ..runtime.values.numbers import Number
from ..runtime.values.reader import Fault, Reader
from ..runtime.values.rules import Rules
from ..runtime.values.types import Field, Type, Value
from ..source.book import Source
from ..source.noting import note_declaration, note_use
from ..source.tree import Items, Keys, Scalar, Tree
from .noting import NotingReader
from .rulebook import About
from .translator import Translator

T = TypeVar("T")

NO_SCOPE = Scope()
_SMALL_WORDS = ("a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to")


def name_for(id: str, title: bool) -> str:
    """`rain_of_fire` as "Rain of Fire", or as "Rain of fire"."""
    words = id.replace("_", " ").split() or [id]
    raised = [
        word[0].upper() + word[1:] if at == 0 or (title and word not in _SMALL_WORDS) else word
        for at, word in enumerate(words)
    ]
    return " ".join(raised)


def copy_with(value: T, **changes: object) -> T:
    """`dataclasses.replace` at a fifth of the cost, for what is done to every entry."""
    twin = object.__new__(type(value))
    vars(twin).update(vars(value), **changes)
    return twin


def as_keys(tree: Tree, short: str = "") -> Keys:
    """A mapping; a lone scalar is short for its key `short`."""
    if isinstance(tree, Keys):
        return tree
    return Keys.at(tree.place, [(Scalar.at(short, tree.place), tree)] if short else [])


def as_list(tree: Tree | None) -> list[Tree]:
    return list(tree) if isinstance(tree, Items) else [tree] if tree else []


def scalar(keys: Keys, name: str) -> Scalar | None:
    found = keys.get(name)
    return found if isinstance(found, Scalar) else None


def things(keys: Keys, name: str, short: str = "") -> Iterator[tuple[Scalar, Keys]]:
    """Each id under a key, and what it says."""
    found = keys.get(name)
    for id, tree in found.items() if isinstance(found, Keys) else ():
        yield id, tree if type(tree) is Keys else as_keys(tree, short)


def place_in(tree: Tree, fault: Fault) -> Place:
    place = tree.place
    for position, key in enumerate(fault.path, 1):
        if isinstance(tree, Keys) and isinstance(key, str) and key in tree:
            at_key = fault.at_key and position == len(fault.path)
            written, tree = tree.key(key), tree[key]
            place = tree.place if isinstance(tree, Scalar) and not at_key else written.place
        elif isinstance(tree, Items) and isinstance(key, int):
            tree = tree[key]
            place = tree.place
    return place


class Context:
    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.tree = source.tree
        self.report = report
        self.translator = Translator(source, report)
        self.symbols = Symbols(Rules("", ""), source.broken)
        self.about: dict[Address, About] = {}
        self.described: dict[Address, tuple[Keys, Scope]] = {}
        """What `about` still lacks, for when every name is known."""
        self.formulas: list[Formula] = []
        self.choices: set[str] = set()
        """The ids of all that a player must answer for some pick."""
        self.aims: set[str] = set()
        """The steps of rolls at which bonuses are aimed."""
        self.estimates: dict[str, Estimate] = {}
        self.published: dict[Place, str] = {}

    def declare(
        self, address: Address, id: Scalar, keys: Keys, scope: Scope = NO_SCOPE, usual: str = ""
    ) -> dict[str, Any]:
        """Notes a thing for readers, and gives the arguments that every `Named` takes.

        `usual` is the key of its name in the catalogue, for a thing that has no id to make one of.
        """
        name = str(
            scalar(keys, "name")
            or name_for(id, title=address.group == "entries" and address == address.thing)
        )
        names: tuple[str, ...] = ()
        if usual and "name" not in keys:
            name = translate(usual)
        elif self.source.translations.texts or self.source.translation is not None:
            names = self.translator.names(address / "name", name)
            name = self.translator.name(address / "name", Scalar.at(name, id.place))
        formerly = tuple(map(str, keys.words("formerly")))
        secret = address in self.source.secrets.things
        self.about[address] = About(name, id.place, formerly=formerly, names=names, secret=secret)
        self.described[address] = keys, scope
        note_declaration(self.report, id, address, keys)
        return {"id": str(id), "name": name, "formerly": formerly, "names": names}

    def name(self, address: str, name: Scalar | None) -> str:
        """Another short text for readers, which may be left out."""
        return self.translator.name(address, name) if name else ""

    def name_of(self, written: str) -> str:
        address = Address(written)
        about = self.about.get(address)
        return about.name if about else name_for(word(address.id), title=False)

    def known(self, id: Scalar | None, ids: Collection[str], noun: str, home: str = "") -> bool:
        """`home` is the address that holds the `ids`, by which an editor finds them."""
        offer(self.report, id, ids, home)
        if home and id is not None and id in ids:
            note_use(self.report, id, home, id)
        if id is not None and id not in ids and id not in self.symbols.broken:
            self.report.error(
                "unknown_id",
                f"there is no {noun} called `{id}`",
                id.place,
                help=did_you_mean(id, ids),
            )
        return id is not None and id in ids

    def misplaced(self, keys: Keys, names: Collection[str], why: str) -> None:
        for key in keys:
            if key in names:
                self.report.error("misplaced_key", f"`{key}` has no meaning here: {why}", key.place)

    def reading(
        self, tree: Tree, read: Callable[[Reader], Any], place: Place | None = None, home: str = ""
    ) -> Any:
        """Reads values with the runtime's reader. `place` stands for the whole tree."""

        def report(fault: Fault) -> None:
            if fault.severity == "error":
                at = place if place and not fault.path else place_in(tree, fault)
                if fault.code == "missing_field" and not fault.path and isinstance(tree, Keys):
                    assert isinstance(fault.words, Message)
                    blank = tree.get(fault.words.arguments["id"])  # as a table's empty cell is
                    at = at if blank is None else blank.place
                help = as_help(fault.words, fault.advice)
                self.report.add(Diagnostic(fault.code, str(fault.words), at, help=help))

        with speaking(ENGLISH):  # as all messages for authors are
            if isinstance(self.report, Recorder):
                return read(NotingReader(self.report, home, self.symbols, report))
            return read(Reader(self.symbols, report))

    def value(self, tree: Tree | None, type: Type, field: Field | None = None) -> Value:
        if (
            tree is None
            or type == UNKNOWN
            or (isinstance(tree, Keys) and not tree and type.item is None)
        ):
            return None
        return self.reading(tree, lambda reader: reader.value(type, tree, (), field))

    def flag(self, keys: Keys, name: str, default: bool = False) -> bool:
        found = self.value(keys.get(name), BOOL)
        return default if found is None else bool(found)

    def number(self, keys: Keys, name: str) -> Number | None:
        number: Number | None = self.value(keys.get(name), NUMBER)
        return number

    def whole(self, tree: Tree | None, least: int | None = None) -> int | None:
        number: int | None = self.value(tree, INT, Field("", "This", INT, min=least))
        return number

    def node(self, text: Scalar, scope: Scope, wanted: Type = UNKNOWN, **how: bool) -> Node:
        return type_formula(text, text.place_of, self.symbols, self.report, scope, wanted, **how)

    def finish(self, address: Address, node: Node, scope: Scope, source: str = "") -> Formula:
        formula = as_formula(address, node, scope, source, self.symbols)
        self.estimates[address] = check_cost(node, self.symbols, self.estimates, self.report)
        self.formulas.append(formula)
        return formula

    def formula(
        self, keys: Keys, name: str, address: Address, scope: Scope, wanted: Type
    ) -> Formula | None:
        """The formula under a key, if there is one. `address` is that of the mapping."""
        text = scalar(keys, name)
        if text is None:
            return None
        return self.finish(address / name, self.node(text, scope, wanted), scope, text)


def as_formula(
    address: Address, node: Node, scope: Scope, source: str, symbols: Symbols
) -> Formula:
    reads = facts.reads_of(node, symbols.checked)
    return Formula(address, node, tuple(scope.locals.items()), reads, str(source))


def check_cost(
    node: Node, symbols: Symbols, known: dict[str, Estimate], report: Report
) -> Estimate:
    cost = estimate(node, symbols, known)
    if cost.work > MOST_WORK:
        message = f"this formula could take more than {MOST_WORK} operations"
    elif cost.factors > MOST_FACTORS:
        message = f"this formula multiplies or joins more than {MOST_FACTORS} values"
    elif cost.calls > DEEPEST_CALL:
        message = f"this formula sets off a chain of more than {DEEPEST_CALL} others"
    elif cost.depth > DEEPEST_NESTING:
        message = f"with those it uses, this formula nests more than {DEEPEST_NESTING} deep"
    else:
        return cost
    report.error("too_large", message, node.place)
    return Estimate()
