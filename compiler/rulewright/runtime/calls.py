"""Calling a rulebook's formulas and rolls with inputs as people type them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .book import Book
from .dice import Dice
from .names import Index, T
from .progress import Progress
from .reader import Fault, Reader, pairs
from .rules import Function, Rule
from .things import State


class InputError(ValueError):
    """A call names nothing in the rulebook, or its inputs do not fit."""


def _reader(book: Book) -> Reader:
    def refuse(fault: Fault) -> None:
        if fault.severity == "error":
            where = f"{fault.path[-1]}: " if fault.path and not fault.at_key else ""
            raise InputError(where + fault.message + (f"; {fault.help}" if fault.help else ""))

    return Reader(book, refuse)


def find(book: Book, index: Index[T], id: str, noun: str) -> T:
    found = _reader(book).find(index, id, (), noun)
    assert found is not None
    return found


def call(
    book: Book,
    function: Function[Rule],
    inputs: Mapping[str, object],
    character: State | None = None,
    dice: Dice | None = None,
) -> Any:
    """Runs a formula or, with dice, a roll. The character defaults to a blank one."""
    arguments = bind(book, function, inputs, character)
    return function.body.run(*([] if dice is None else [dice]), *arguments)


def bind(
    book: Book, function: Function[Rule], inputs: Mapping[str, object], character: State | None
) -> list[Any]:
    """What its body takes, apart from the dice."""
    values = _reader(book).record(function.inputs, pairs(inputs), (), function.name, "input")
    arguments = [
        book.link(field.type, values[field.id]) if field.id in values else book.blank(field.type)
        for field in function.inputs
    ]
    if function.reads_character:
        arguments.insert(0, character or blank_character(book))
    return arguments


def blank_character(book: Book) -> State:
    progress = Progress(book)
    progress.move_bases()
    return progress.character
