"""A book's editions: what each changed, and how each differs from the present one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile

from ..runtime.values.rules import EarlierEdition
from ..source.book import Amendment, Erratum, Revision
from .changes import compare
from .differences import in_one_line
from .edition import Edition, Json, without_links
from .renames import Renames
from .results import Change

History = tuple[tuple[Revision, ...], tuple[EarlierEdition, ...]]
Filter = Callable[[Iterable[Change]], Iterable[Change]]

_WORDS_AROUND = 5
_MOST_WORDS = 60
_PARAGRAPH_END = re.compile(r"\n\s*(?:\n|[-*+] )")
_MARKUP = re.compile(r"(?m)^[ \t]*[#>]+ |\*\*|`|!?\[([^\[\]]*)\]\([^()]*\)")


def in_order(releases: Sequence[Json]) -> list[Json]:
    """A release lists those before it. Where none does, `1.9` comes before `1.10`."""
    versions = {release["version"] for release in releases}

    def place(release: Json) -> tuple[int, list[str]]:
        earlier = versions.intersection(it["version"] for it in release.get("editions", ()))
        pieces = re.split("([0-9]+)", release["version"].casefold())
        return len(earlier), [it.zfill(20) if n % 2 else it for n, it in enumerate(pieces)]

    return sorted(releases, key=place)


def history(releases: Sequence[Json], present: Json, shown: Filter) -> History:
    """`releases` are in order, and there is at least one."""

    def between(old: Edition, new: Edition) -> list[Change]:
        return list(shown(compare(old, new, Renames(old, new))))

    *editions, now = map(Edition, (*releases, present))
    since = [between(edition, now) for edition in editions]
    steps = [*(between(*pair) for pair in pairwise(editions)), since[-1]]
    revisions = [Revision(releases[0]["version"])]
    for bundle, changes in zip((*releases[1:], present), steps, strict=True):
        if changes or bundle["version"] != revisions[-1].version:
            breaks = any(change.breaks_sheets for change in changes)
            revisions.append(Revision(bundle["version"], tuple(map(_amendment, changes)), breaks))
    earlier = tuple(
        EarlierEdition(
            release["version"],
            tuple((str(it.address), in_one_line(it)) for it in changes if it.action != "reworded"),
        )
        for release, changes in zip(releases, since, strict=True)
        if release["version"] != present["version"]
    )
    return tuple(revisions), earlier


def _amendment(change: Change) -> Amendment:
    said = Amendment(change.action, change.address, change.name, change.noun, change.part)
    if change.action == "reworded":
        return said._replace(errata=tuple(_errata(change.old or "", change.new or "")))
    return said._replace(old=change.old, new=change.new)


def _errata(old: str, new: str) -> Iterator[Erratum]:
    was, now = _words(old), _words(new)
    for place in SequenceMatcher(None, was, now).get_grouped_opcodes(_WORDS_AROUND):
        edits = [it for it in place if it[0] != "equal"]
        (_, old_start, _, start, _), (_, _, old_end, _, end) = edits[0], edits[-1]
        erratum = Erratum(
            " ".join(_context(now[max(0, start - _WORDS_AROUND - 1) : start][::-1])[::-1]),
            _shortened(was[old_start:old_end]),
            _shortened(now[start:end]),
            " ".join(_context(now[end : end + _WORDS_AROUND + 1])),
        )
        if erratum.old != erratum.new:
            yield erratum


def _words(markdown: str) -> list[str]:
    """With an empty one between paragraphs."""
    paragraphs = _PARAGRAPH_END.split(without_links(markdown))
    return [word for it in paragraphs for word in (*_MARKUP.sub(r"\1", it).split(), "")]


def _context(words: list[str]) -> list[str]:
    """The nearest come first. It stops with the paragraph."""
    kept = list(takewhile(bool, words))
    return kept if len(kept) <= _WORDS_AROUND else [*kept[:_WORDS_AROUND], "…"]


def _shortened(words: list[str]) -> str:
    words, half = [word for word in words if word], _MOST_WORDS // 2
    return " ".join(words if len(words) <= _MOST_WORDS else [*words[:half], "…", *words[-half:]])
