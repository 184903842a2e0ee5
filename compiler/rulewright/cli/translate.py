"""The `translate` command."""

from __future__ import annotations

import click

from ..diagnostics import printable
from ..project.translating import as_yaml, messages_of, translate
from . import options
from .options import Format
from .output import print_json, say


@click.command()
@options.rulebook
@click.argument("language")
@click.option("--messages", is_flag=True, help="Print Rulewright's own sentences instead.")
@options.gm
@options.format
def command(rulebook: str, language: str, messages: bool, gm: bool, format: Format) -> None:
    """Write or update a file for translating a rulebook.

    LANGUAGE is a tag, such as de or pt-BR. The file is translations/LANGUAGE.po in the book's
    folder, and no translation in it is ever lost.
    """
    if messages:
        data = messages_of(rulebook, language)
        if format is Format.json:
            print_json(data)
        else:
            say("\n".join(as_yaml(data)))
        return
    done = translate(rulebook, language, gm=gm)
    if format is Format.json:
        print_json(done.to_dict())
        return
    counts = done.to_dict()
    said = (
        f"{counts[it]} {it}"
        for it in ("translated", "stale", "untranslated", "obsolete")
        if counts[it]
    )
    say(printable(f"{done.file}: {', '.join(said)}"))
