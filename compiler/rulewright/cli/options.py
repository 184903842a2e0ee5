"""The arguments that several commands share."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


FormatOption = Annotated[
    Format,
    typer.Option(
        "--format", help="text for people, json for programs, github for text with annotations."
    ),
]
Rulebook = Annotated[
    str,
    typer.Argument(
        metavar="RULEBOOK", help="A rulebook's folder, or the id of one here or in the package."
    ),
]
Rulebooks = Annotated[
    list[str] | None,
    typer.Argument(metavar="RULEBOOK", help="Folders or ids. By default, all under rules/."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")]
