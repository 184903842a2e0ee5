"""A group of commands, each imported only when it is needed."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from importlib import import_module
from itertools import pairwise
from typing import Any

import click

from ..project.errors import UsageError
from .options import JSONL, Format
from .output import reporting_errors, show_usage_error


class LazyGroup(click.Group):
    """`modules` has, for each command's name, the module whose `command` it is."""

    def __init__(self, *, modules: Mapping[str, str], **settings: Any) -> None:
        super().__init__(**settings)
        self.modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.modules:
            return None
        module = import_module(f".{self.modules[cmd_name]}", __package__)
        command: click.Command = copy(module.command)
        assert command.callback is not None
        command.name, command.callback = cmd_name, reporting_errors(command.callback)
        return command

    def invoke(self, ctx: click.Context) -> object:
        wants_json = any(
            f"--format={name}" in ctx.args or ("--format", name) in pairwise(ctx.args)
            for name in (Format.json, JSONL)
        )
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not wants_json:
                raise
            show_usage_error(UsageError("bad_call", error.format_message()), Format.json)
            raise SystemExit(2) from None
