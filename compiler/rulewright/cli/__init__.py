"""The `rulewright` command: arguments, printing and exit status."""

from __future__ import annotations

import atexit
import gc
import os
import threading

import click

from .. import __version__
from .groups import LazyGroup
from .streams import standard_streams

# Each command is the function `command` of its module, which is imported only when needed.
COMMANDS = {
    "init": "init",
    "serve": "serve",
    "lsp": "lsp",
    "build": "build",
    "pdf": "pdf",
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
    "release": "release",
    "translate": "translate",
    "export": "export",
}


@click.group(
    cls=LazyGroup, modules=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="rulewright %(version)s")
def app() -> None:
    """Compile a tabletop game's rules from YAML, and judge character sheets by them."""


def main() -> None:
    # A compiler's objects live until it exits, so hunting often for garbage only costs time.
    gc.set_threshold(5_000_000, 50, 100)
    atexit.register(gc.freeze)  # nor need the interpreter take them apart on its way out
    try:
        with standard_streams():
            app(prog_name="rulewright")
    finally:
        # After Ctrl+C, HiGHS may be slow to stop, and must not outlive the interpreter.
        if any(thread.name == "highs" for thread in threading.enumerate()):
            os._exit(1)
