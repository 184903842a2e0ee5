"""What a RULEBOOK argument stands for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import resources
from itertools import chain
from pathlib import Path

from ..diagnostics import did_you_mean
from ..runtime.values.names import fold
from ..source.folder import YAML, books_in, is_book
from ..source.released import SUFFIX, is_bundle
from .errors import UsageError

Location = str | os.PathLike[str]

PROJECT_RULES = Path("rules")
SHIPPED = Path(str(resources.files("rulewright.rules")))


def locate(name: Location) -> Path:
    """A folder, a YAML file, a bundle, or the id of a book in the project or in the package."""
    path = Path(name)
    if is_book(path) or is_bundle(path) or (path.suffix.lower() in YAML and os.path.isfile(path)):
        return path
    known = books_in(SHIPPED) | books_in(PROJECT_RULES)
    if str(name) in known:
        return known[str(name)]
    if declared := _declaring(str(name)):
        return declared
    if len(own := books_in(path / PROJECT_RULES)) == 1:
        return next(iter(own.values()))
    if path.suffix.lower() == SUFFIX:
        raise UsageError("cannot_open", f"cannot open `{path}`: there is no such file")
    if os.path.isdir(path):
        message = f"`{path}` is no rulebook: it has no `rulebook.yaml`"
        inside = books_in(path) or books_in(path / PROJECT_RULES)
        help = f"did you mean `{next(iter(inside.values()))}`?" if inside else ""
        raise UsageError("unknown_rulebook", message, help)
    help = did_you_mean(str(name), known) or f"name a folder, or one of: {', '.join(known)}"
    raise UsageError("unknown_rulebook", f"there is no rulebook called `{name}`", help)


def project_books() -> list[Path]:
    """The books that a command means when it names none."""
    found = _own_books()
    if not found:
        help = "name one, or start one with `rulewright init`"
        raise UsageError("no_rulebook", "there is no rulebook here or under `rules`", help)
    return found


def locate_all(names: Sequence[Location]) -> list[Path]:
    locations = [locate(name) for name in names] or project_books()
    return list({path.resolve(): path for path in locations}.values())


def find_expansion(name: str, of: Path) -> Path | None:
    """The book that a sheet names. Sheets are passed around, so the name is never a path."""
    from ..source.layers import id_of

    home = of.parent if of.stem.lower() == "rulebook" and of.suffix in YAML else of
    beside = Path(os.path.abspath(home)).parent
    for shelf in (beside, PROJECT_RULES, SHIPPED):
        books = list(books_in(shelf).values())
        bundles = [path for path in sorted(shelf.glob(f"*{SUFFIX}")) if is_bundle(path)]
        named = (path for path in (*books, *bundles) if fold(path.stem.rstrip("-")) == fold(name))
        declared = (path for path in books if fold(id_of(path)) == fold(name))
        if found := next(chain(named, declared), None):
            return Path(os.path.relpath(found)) if found.is_relative_to(Path.cwd()) else found
    return None


def _own_books() -> list[Path]:
    here = [path for path in (Path(), PROJECT_RULES) if is_book(path)]
    return here[:1] or list(books_in(PROJECT_RULES).values())


def _declaring(id: str) -> Path | None:
    """The project's book with this id, where that is not the name of its folder."""
    from ..source.layers import id_of

    return next((path for path in _own_books() if id_of(path) == id), None)
