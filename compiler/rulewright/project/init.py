"""A small working project to start from."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from itertools import count, islice
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from .. import __version__
from ..runtime.names import fold
from ..source.folder import is_book
from .book import compiled
from .build import build
from .errors import UsageError
from .locate import PROJECT_RULES, SHIPPED, Location, locate

if TYPE_CHECKING:
    from ..model.rulebook import Rulebook

_STARTER = resources.files(__package__) / "starter"
_OUT = "generated"
_SUGGESTED_CHANGES = 3


@dataclass(frozen=True)
class InitResult:
    id: str
    created: tuple[Path, ...]
    kept: tuple[Path, ...]
    """Files that were there already, and were left as they are."""


def init(folder: Location = ".", *, extends: Location | None = None) -> InitResult:
    """Start a game, or house rules for the book in `extends`. It is named after the folder."""
    root = Path(folder)
    name = Path(os.path.abspath(root)).name
    id = fold(name) if re.search(r"[^\W_]", name) else "game"
    base_location = None if extends is None else locate(extends)
    base = None if base_location is None else compiled(base_location).model
    if base and id in (base.id, *base.rules.bases):
        id = name = f"{id}_house_rules"
    home = root / PROJECT_RULES / id
    _refuse_to_mix(root, home)

    title = " ".join(word[0].upper() + word[1:] for word in re.findall(r"[^\s_-]+", name) or [id])
    words = {
        "id": id,
        "title": title,
        "quoted_title": _quoted(title),
        "requirement": _requirement(),
    }
    if base and base_location:
        book = dict(_filled(_STARTER / "house_rules", words | _of_base(base, base_location, home)))
        book["sheets/sample.yaml"] = _sample_sheet(base, id)
    else:
        book = dict(_filled(_STARTER / "game", words))
    files = {home / path: text for path, text in book.items()}
    files |= {root / path: text for path, text in _filled(_STARTER / "project", words)}

    created = tuple(path for path, text in files.items() if _create(path, text))
    if not os.path.lexists(root / _OUT):  # the editor settings point at its schemas
        build(home, out=root / _OUT)
    return InitResult(id, created, tuple(path for path in files if path not in created))


def _refuse_to_mix(root: Path, home: Path) -> None:
    taken = [path for path in (root, root / PROJECT_RULES) if is_book(path)]
    taken += [path for path in (home, home.with_suffix(".yaml")) if os.path.lexists(path)]
    if taken:
        message = f"`{taken[0]}` already holds rules, so nothing was written"
        raise UsageError("cannot_write", message, "name a new folder: `rulewright init my_game`")


def _create(path: Path, text: str) -> bool:
    if os.path.lexists(path):
        return False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise UsageError("cannot_write", f"cannot write `{path}`: {error.strerror}") from error
    return True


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


def _requirement() -> str:
    """How the publishing workflow installs the compiler that is running now."""
    origin = json.loads(metadata.distribution("rulewright").read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and not origin["url"].startswith("file:"):
        return f"{origin['vcs_info']['vcs']}+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"rulewright~={__version__}"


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
        (f"formulas.{formula.id}", formula.body.node.value)
        for formula in base.rules.formulas
        if formula.body.node.op == "value" and not formula.inputs
    )
    fields = (
        (f"entries.{kind.id}.{entry.id}.{field.id}", value)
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
