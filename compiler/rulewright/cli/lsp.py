"""The `lsp` command."""

from __future__ import annotations

import click

from . import options
from .options import Format


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some editors always say this.")
@options.format
def command(stdio: bool, format: Format) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output."""
    from ..lsp.server import serve

    serve()
