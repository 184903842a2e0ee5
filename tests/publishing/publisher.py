"""What a publisher does to a project: write, edit, run a command, and search the output."""

import json
import re
from pathlib import Path

from click.testing import CliRunner
from rulewright.cli import app
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    write(path, text.replace(old, new))


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def holding(folder, pattern):
    """The files, hidden ones too, with a match in their path or their contents."""
    wanted = re.compile(pattern.encode(), re.IGNORECASE)
    named = {path.relative_to(folder).as_posix(): path for path in Path(folder).rglob("*")}
    return sorted(
        name
        for name, path in named.items()
        if wanted.search(name.encode()) or (path.is_file() and wanted.search(path.read_bytes()))
    )


def bundle_of(book, gm=False):
    return json.loads(BookOutputs(compiled(book, gm=gm)).bundle)


def page_of(book, path, gm=False):
    return BookOutputs(compiled(book, gm=gm)).site[path]
