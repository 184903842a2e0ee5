"""`check` and `build`: against the peers, and as a rulebook grows."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .classes import write_classes
from .measuring import RULEWRIGHT, Ratio, best, cold_build, process
from .spells import make_spells, plant_faults, write_spells
from .synthetic import write_rulebook

_LOAD_YAML = """
import pathlib, sys
from ruamel.yaml import YAML
for file in pathlib.Path(sys.argv[1]).glob("*.yaml"):
    YAML(typ="safe", pure=True).load(file)
"""
_PAGES_A_SECTION = 45


def check(scratch: Path) -> Iterator[Ratio]:
    book = write_rulebook(scratch / "book", 10_000)
    checking = partial(process, RULEWRIGHT, "check", book)
    loading = partial(process, sys.executable, "-c", _LOAD_YAML, book)
    ours, theirs = (usage.seconds for usage in best(checking, loading))
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    yield Ratio(
        "check of 10,000 entries, times as fast as loading the YAML", theirs / ours, detail, 1.5
    )


def against_loading(what: str, book: Path, status: int = 0) -> Ratio:
    checking = partial(process, RULEWRIGHT, "check", book, status=status)
    loading = partial(process, sys.executable, "-c", _LOAD_YAML, book)
    ours, theirs = (usage.seconds for usage in best(checking, loading))
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    return Ratio(f"check of {what}, against loading the YAML", ours / theirs, detail, at_most=5)


def spells(scratch: Path) -> Iterator[Ratio]:
    listed = make_spells()
    for status, faults in enumerate(("", " with 21 faults")):
        book = write_spells(scratch / "spells", listed)
        yield against_loading(f"900 spells{faults}", book, status)
        plant_faults(listed)


def classes(scratch: Path) -> Iterator[Ratio]:
    write_classes(scratch / "classes")
    yield against_loading("a game of classes", scratch / "classes")


def build(scratch: Path) -> Iterator[Ratio]:
    book = write_rulebook(scratch / "book", 2_000)
    cold_build(book, scratch / "generated")
    shutil.copytree(scratch / "generated" / "docs" / "synthetic", scratch / "docs")
    settings = scratch / "mkdocs.yml"
    settings.write_text(json.dumps(_mkdocs_settings(scratch / "docs")), encoding="utf-8")
    mkdocs = partial(process, sys.executable, "-m", "mkdocs", "build", "-q", "-f", settings)
    ours, theirs = (usage.seconds for usage in best(partial(cold_build, book), mkdocs))
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    yield Ratio(
        "build of 2,000 entries, times as fast as Material for MkDocs", theirs / ours, detail, 3
    )


def _mkdocs_settings(docs: Path) -> dict[str, object]:
    """Pruning hides only other sections, so one section of 2,000 pages would be far slower."""
    pages = sorted(path.relative_to(docs).as_posix() for path in docs.rglob("*.md"))
    starts = range(0, len(pages), _PAGES_A_SECTION)
    return {
        "site_name": "Synthetic",
        "theme": {"name": "material", "features": ["navigation.prune"]},
        "nav": [{f"From {n}": pages[n : n + _PAGES_A_SECTION]} for n in starts],
    }


def growth(scratch: Path) -> Iterator[Ratio]:
    for shape, chain in (("trees", False), ("one chain", True)):
        books = [write_rulebook(scratch / f"{shape}{n}", n, chain) for n in (2_000, 20_000)]
        small, large = best(*(partial(cold_build, book) for book in books))
        what = f"build of 20,000 entries against 2,000, as {shape}"
        seconds = f"{large.seconds:.1f} s against {small.seconds:.1f} s"
        yield Ratio(f"{what}: time", large.seconds / small.seconds, seconds, at_most=12)
        memory = f"{large.megabytes:.0f} MB against {small.megabytes:.0f} MB"
        yield Ratio(f"{what}: memory", large.megabytes / small.megabytes, memory, at_most=12)
        yield Ratio(f"{what}: share of 1 GB", large.megabytes / 1024, memory, at_most=1)
