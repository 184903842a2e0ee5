"""The `export` commands."""

from __future__ import annotations

import click

from .groups import LazyGroup

EXPORTS = {"foundry": "export_foundry", "table": "export_table"}


@click.group(cls=LazyGroup, modules=EXPORTS)
def command() -> None:
    """Write a rulebook for another program."""
