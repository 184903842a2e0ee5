"""The `rulewright` command: arguments, printing and exit status."""

from __future__ import annotations

import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from .output import reporting_errors

# Each command is the function `command` of its module, which is imported only when needed.
COMMANDS = {
    "init": "init",
    "serve": "serve",
    "build": "build",
    "check": "check",
    "validate": "validate",
    "eval": "evaluate",
    "roll": "roll",
    "odds": "odds",
    "diff": "diff",
}


def main() -> None:
    # A compiler's objects live until it exits, so hunting often for garbage only costs time.
    gc.set_threshold(200_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    make_app(sys.argv[1:])(prog_name="rulewright")


def make_app(arguments: Sequence[str] = ()) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_rulewright)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f".{COMMANDS[name]}", __name__)
        settings = getattr(module, "SETTINGS", {})
        app.command(name, context_settings=settings)(reporting_errors(module.command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"rulewright {__version__}")
        raise typer.Exit


def _rulewright(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Compile a tabletop game's rules from YAML, and judge character sheets by them."""
