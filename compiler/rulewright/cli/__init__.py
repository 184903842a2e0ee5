"""The `rulewright` command: arguments, printing and exit status."""

from __future__ import annotations

import atexit
import gc
import os
import threading
from copy import copy
from importlib import import_module
from itertools import pairwise

import click

from .. import __version__
from ..project.errors import UsageError
from .options import Format
from .output import reporting_errors, show_usage_error
from .streams import standard_streams

# Each command is the function `command` of its module, which is imported only when needed.
COMMANDS = {
    "init": "init",
    "serve": "serve",
    "build": "build",
    "check": "check",
    "validate": "validate",
    "sheet": "sheet",
    "eval": "evaluate",
    "roll": "roll",
    "odds": "odds",
    "act": "act",
    "order": "order",
    "status": "status",
    "plan": "plan",
    "generate": "generate",
    "graph": "graph",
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

    def invoke(self, ctx: click.Context) -> object:
        wants_json = "--format=json" in ctx.args or ("--format", "json") in pairwise(ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not wants_json:
                raise
            show_usage_error(UsageError("bad_call", error.format_message()), Format.json)
            raise SystemExit(2) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="rulewright %(version)s")
def app() -> None:
    """Compile a tabletop game's rules from YAML, and judge character sheets by them."""


def main() -> None:
    # A compiler's objects live until it exits, so hunting often for garbage only costs time.
    gc.set_threshold(500_000, 50, 100)
    atexit.register(gc.freeze)  # nor need the interpreter take them apart on its way out
    try:
        with standard_streams():
            app(prog_name="rulewright")
    finally:
        # After Ctrl+C, HiGHS may be slow to stop, and must not outlive the interpreter.
        if any(thread.name == "highs" for thread in threading.enumerate()):
            os._exit(1)
