"""The arguments that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..messages import speaking

Command = Callable[..., None]


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


JSONL = "jsonl"
"""JSON, for a command that then also reads JSON Lines."""

PATH = click.Path(path_type=Path, readable=False)
"""Unchecked, so that a file which cannot be opened is reported like any other problem."""

format = click.option(
    "--format",
    type=click.Choice(Format),
    default="text",
    help="text for people, json for programs, github for text with annotations.",
)
rulebook = click.argument("rulebook")
rulebooks = click.argument("rulebooks", nargs=-1, metavar="[RULEBOOK]...")
strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
out = click.option(
    "--out", type=PATH, metavar="DIR", help="Where to write: generated, or generated-gm with --gm."
)
gm = click.option("--gm", is_flag=True, help="Include the secrets. The result is not to publish.")
sheet = click.option("--sheet", type=PATH, metavar="FILE", help="The character to read.")
roll = click.argument("name", metavar="ROLL")
inputs = click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same dice.")
faces = click.option("--faces", metavar="3,5,10", help="Score real dice, in the order rolled.")


def translatable(command: Command) -> Command:
    """RULEBOOK with `--language`. The command gets a `Book` in that language."""

    @wraps(command)
    def with_book(rulebook: str, language: str | None, **others: Any) -> None:
        from ..project.book import in_language

        command(rulebook=in_language(rulebook, language) if language else rulebook, **others)

    help = "Use one of the book's translations."
    return rulebook(click.option("--language", metavar="TAG", help=help)(with_book))


def for_players(command: Command) -> Command:
    """The same, for a command that prints its answer in the book's language."""

    @wraps(command)
    def spoken(rulebook: Any, **others: Any) -> None:
        from ..project.book import load, program_of

        book = load(rulebook)
        with speaking(program_of(book).rules.language):
            command(rulebook=book, **others)

    return translatable(spoken)
