"""The arguments that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path

import click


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
