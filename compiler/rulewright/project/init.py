"""A small working project to start from."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from itertools import count, islice
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from ..formula.operations import Op
from ..ids import MAX_ID
from ..runtime.values.address import Address, file_name
from ..runtime.values.names import slug
from ..source.folder import YAML, books_in, is_book
from ..source.released import SUFFIX, is_bundle
from .book import compiled
from .build import build
from .bundles import open_bundle
from .errors import UsageError, cannot_write
from .locate import PROJECT_RULES, SHIPPED, Location, locate
from .main_book import SETTINGS

if TYPE_CHECKING:
    from ..model.rulebook import Rulebook

_STARTER = resources.files(__package__) / "starter"
_OUT = "generated"
_WORKFLOW = ".github/workflows/publish.yml"
_HOUSE_RULES = "_house_rules"
_SUGGESTED_CHANGES = 3


@dataclass(frozen=True)
class InitResult:
    id: str
    created: tuple[Path, ...]
    kept: tuple[Path, ...]
    """Files that were there already, and were left as they are."""
    to_fill_in: Path | None = None
    """The workflow, if it has yet to be told where to get the compiler."""


def init(folder: Location = ".", *, extends: Location | None = None) -> InitResult:
    """Start a game, or house rules for the book in `extends`. It is named after the folder."""
    root = Path(folder)
    name = Path(os.path.abspath(root)).name
    id = slug(name) if re.search(r"[^\W_]", name) else "game"
    id = id[: MAX_ID - len(_HOUSE_RULES)]
    base_location = None if extends is None else locate(extends)
    base = None if base_location is None else compiled(base_location).model
    if base and id in (base.id, *base.rules.bases):
        id = name = id + _HOUSE_RULES
    if file_name(id) != id:  # Windows could not hold its folder
        id = f"{id}_game"
    home = root / PROJECT_RULES / id
    _refuse_to_mix(root, home)

    title = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^\s_-]+", name) or [id])
    source = _source()
    words = {
        "id": id,
        "title": title,
        "quoted_title": _quoted(title),
        "source": json.dumps(source),
    }
    if base and base_location:
        book = {}
        if is_bundle(base_location) and not base_location.resolve().is_relative_to(root.resolve()):
            # A clone of the project, such as the workflow's, must have it too.
            name = file_name(base.id) + SUFFIX
            book[name] = json.dumps(open_bundle(base_location), ensure_ascii=False) + "\n"
            base_location = home / name
        book |= _filled(_STARTER / "house_rules", words | _of_base(base, base_location, home))
        book["sheets/sample.yaml"] = _sample_sheet(base, id)
    else:
        book = dict(_filled(_STARTER / "game", words))
    files = {home / path: text for path, text in book.items()}
    files |= {root / path: text for path, text in _filled(_STARTER / "project", words)}
    if books_in(root / PROJECT_RULES):  # a newcomer does not become the main book
        del files[root / SETTINGS]

    created = tuple(path for path in files if not os.path.lexists(path))
    with ExitStack() as undo:  # half a project would be refused at the next try
        for path in created:
            _create(path, files[path], undo)
        if not os.path.lexists(root / _OUT):  # the editor settings point at its schemas
            undo.callback(shutil.rmtree, root / _OUT, ignore_errors=True)
            build(home, out=root / _OUT)
        undo.pop_all()
    kept = tuple(path for path in files if path not in created)
    unfinished = not source and root / _WORKFLOW in created
    return InitResult(id, created, kept, root / _WORKFLOW if unfinished else None)


def _refuse_to_mix(root: Path, home: Path) -> None:
    taken = [path for path in (root, root / PROJECT_RULES) if is_book(path)]
    taken += [path for path in (home, *map(home.with_suffix, YAML)) if os.path.lexists(path)]
    if taken:
        message = f"`{taken[0]}` already holds rules, so nothing was written"
        raise UsageError("cannot_write", message, "name a new folder: `rulewright init my_game`")


def _create(path: Path, text: str, undo: ExitStack) -> None:
    try:
        for folder in reversed(path.parents):
            if not os.path.lexists(folder):
                folder.mkdir()
                undo.callback(_remove, folder.rmdir)
        with path.open("x", encoding="utf-8", errors="replace", newline="\n") as file:
            undo.callback(_remove, path.unlink)
            file.write(text)
    except OSError as error:
        raise cannot_write(path, error) from error


def _remove(removal: Callable[[], None]) -> None:
    with suppress(OSError):
        removal()


def _filled(folder: Traversable, words: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """A template called `dot_x` becomes `.x`, so that no tool acts on it where it is kept."""
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        name = item.name.replace("dot_", ".")
        if item.is_dir():
            yield from ((f"{name}/{path}", text) for path, text in _filled(item, words))
        else:
            yield name, Template(item.read_text(encoding="utf-8")).safe_substitute(words)


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w ./-]*", text) else json.dumps(text, ensure_ascii=False)


def _source() -> str:
    """Where pip gets the very compiler that is running, or "" if only this computer has it.

    It is never a bare name: no package index holds ours, so that would fetch a stranger's code.
    """
    installed = next(iter(metadata.distributions(name="rulewright")), None)
    origin = json.loads((installed and installed.read_text("direct_url.json")) or "{}")
    if "vcs_info" not in origin or origin["url"].startswith("file:"):
        return ""
    inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"{origin['vcs_info']['vcs']}+{origin['url']}@{origin['vcs_info']['commit_id']}{inside}"


def _of_base(base: Rulebook, location: Path, home: Path) -> dict[str, str]:
    shipped = location.resolve().parent == SHIPPED.resolve()
    way = location.name if shipped else Path(os.path.relpath(location, home)).as_posix()
    return {
        "base": _quoted(way),
        "chapter": _unused("house_rules", base.chapters),
        "option": _unused("our_table", [option.id for option in base.rules.options]),
        "changes": "".join(f"  # {address}: {value}\n" for address, value in _figures(base)),
    }


def _unused(id: str, taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := f"{id}_{n}" if n > 1 else id) not in taken)


def _figures(base: Rulebook) -> Iterator[tuple[str, object]]:
    """A few of the base's own numbers, with their addresses."""
    constants = (
        (Address("formulas", formula.id), formula.body.node.value)
        for formula in base.rules.formulas
        if formula.body.node.op == Op.VALUE and not formula.inputs
    )
    fields = (
        (Address("entries", kind.id, entry.id, field.id), value)
        for kind in base.rules.kinds
        for entry in kind.entries[:1]
        for field in kind.fields
        if (value := entry.fields.get(field.id)) != field.default
    )
    for figures in (constants, fields):
        numbers = (figure for figure in figures if type(figure[1]) is int and figure[1])
        yield from islice(numbers, _SUGGESTED_CHANGES)


def _sample_sheet(base: Rulebook, id: str) -> str:
    """One of the base's legal characters, if it has any."""
    for example in base.examples:
        if example.valid and (place := getattr(base.sheets[example.sheet], "place", None)):
            return re.sub(r"(?m)^rulebook:.*", f"rulebook: {id}", place.file.text)
    return f"rulebook: {id}\nname: A new character\n"
