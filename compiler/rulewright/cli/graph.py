from __future__ import annotations

import click

from ..graphs import export
from ..project.graph import graph
from . import options
from .output import print_json, say


@click.command()
@options.rulebook
@click.option("--kind", metavar="KIND", help="Only the entries of this kind.")
@click.option("--around", metavar="ID", help="Only this entry, and what leads to it or from it.")
@options.gm
@click.option(
    "--format",
    type=click.Choice(["graphml", "dot", "svg", "json"]),
    default="dot",
    show_default=True,
    help="What to print.",
)
def command(rulebook: str, kind: str | None, around: str | None, gm: bool, format: str) -> None:
    """Print the graph of what entries require, grant and exclude."""
    found = graph(rulebook, kind=kind, around=around, gm=gm)
    if format == "json":
        print_json(export.as_json(found))
    else:
        say(
            {"graphml": export.as_graphml, "dot": export.as_dot, "svg": export.as_svg}[format](
                found
            )
        )
