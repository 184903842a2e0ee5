"""The `rulewright` command: arguments, printing and exit status."""

from __future__ import annotations

import gc
import io
import sys
from copy import copy
from importlib import import_module

import click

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
    "plan": "plan",
    "diff": "diff",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = copy(import_module(f".{COMMANDS[cmd_name]}", __name__).command)
        assert command.callback is not None
        command.name, command.callback = cmd_name, reporting_errors(command.callback)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="rulewright %(version)s")
def app() -> None:
    """Compile a tabletop game's rules from YAML, and judge character sheets by them."""


def main() -> None:
    # A compiler's objects live until it exits, so hunting often for garbage only costs time.
    gc.set_threshold(200_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="rulewright")
