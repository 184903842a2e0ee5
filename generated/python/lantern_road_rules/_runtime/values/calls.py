"""Calling a rulebook's formulas and rolls with inputs as people type them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from ...messages import Words, message
from .book import LinkedBook
from .character import Character, blank_character
from .names import Index, T
from .raw import pairs, quoted
from .reader import Fault, Reader, Sought
from .rules import Function, Rule, Table
from .things import Thing, fits
from .types import Field


class InputError(ValueError):
    """A call names nothing in the rulebook, or its inputs do not fit."""


def _reader(book: LinkedBook) -> Reader:
    def refuse(fault: Fault) -> None:
        if fault.severity == "error":
            words = fault.words
            if fault.path and not fault.at_key:
                words = message("verdict.fault_of_input", input=fault.path[-1], fault=words)
            if fault.advice:
                words = message("verdict.fault_with_help", fault=words, help=fault.advice)
            raise InputError(str(words))

    return book.reader(book, refuse)


def find(book: LinkedBook, index: Index[T], id: str, what: str, of: str = "") -> T:
    found = _reader(book).find(index, id, (), Sought(what, of))
    assert found is not None
    return found


def call(
    book: LinkedBook,
    function: Function[Rule],
    inputs: Mapping[str, object],
    character: Character | None = None,
    dice: object = None,
) -> Any:
    """Runs a formula or, with dice, a roll. The character defaults to a blank one."""
    arguments = bind(book, function, inputs, character)
    return function.body.run(*([] if dice is None else [dice]), *arguments)


def evaluate(
    book: LinkedBook, id: str, inputs: Mapping[str, object], character: Character | None
) -> Any:
    """A named formula, a derived value, or the row of a table for the input `key`."""
    found = find(book, book.callables, id, "formula")
    if not isinstance(found, Table):
        return call(book, found, inputs, character)
    asked = (Field("key", found.key.name, found.key.type),)
    key = _reader(book).record(asked, pairs(inputs), (), found.name, "input")["key"]
    key = book.link(found.key.type, key)
    cells = {column.id: book.cell(found.id, column.id, key) for column in found.columns}
    return cells["value"] if list(cells) == ["value"] else cells


def bind(
    book: LinkedBook,
    function: Function[Rule],
    inputs: Mapping[str, object],
    character: Character | None,
) -> list[Any]:
    """What its body takes, apart from the dice."""
    if not function.reads_character:
        return read_inputs(book, function.name, function.inputs, inputs, character)
    character = character or blank_character(book)
    return [character, *read_inputs(book, function.name, function.inputs, inputs, character)]


def read_inputs(
    book: LinkedBook,
    owner: str,
    fields: Sequence[Field],
    inputs: Mapping[str, object],
    character: Character | None,
) -> list[Any]:
    """In their order. Those that are characters must have been opened."""
    values = _reader(book).record(fields, pairs(inputs), (), owner, "input")
    arguments = []
    for field in fields:
        type = field.type
        value = book.link(type, values[field.id]) if field.id in values else book.blank(type)
        items = value if type.item and type.base == "list" else (value,)
        if section := (type.item or type).section:
            owned = [it and _owned(book, character, field, section, it) for it in items]
            value = tuple(owned) if type.item else owned[0]
        elif (type.item or type).base == "character":
            for item in (item for item in items if not isinstance(item, Character)):
                _refuse(field, message("verdict.no_sheet", found=quoted(item)))
        arguments.append(value)
    return arguments


def _refuse(field: Field, fault: Words) -> NoReturn:
    raise InputError(str(message("verdict.fault_of_input", input=field.id, fault=fault)))


def _owned(
    book: LinkedBook, character: Character | None, field: Field, id: str, wanted: Thing
) -> Thing:
    section = book.sections.by_id[id]
    held = vars(character)[book.slots[id]] if character else []
    for thing in [held] if isinstance(held, Thing) else held:
        if fits(wanted, thing):
            return thing
    _refuse(field, message("verdict.not_in_source", name=wanted.name, source=section.name))
