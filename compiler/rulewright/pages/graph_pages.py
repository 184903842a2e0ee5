"""Places a kind's prerequisite diagrams: on its page or, if there are many, on extra pages."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from ..formula.phrases import Phrase
from ..graphs.graph import Ref
from . import blocks as b
from .context import PageContext, group_links
from .graphs import caption, picture, pieces

_PICTURES_TO_A_PAGE = 6


class GraphPages:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._pieces = cache(partial(pieces, context))

    def _page_count(self, kind: str) -> int:
        count = len(self._pieces(kind))
        return -(-count // _PICTURES_TO_A_PAGE) if count > _PICTURES_TO_A_PAGE else 0

    def addresses(self) -> Iterator[str]:
        for kind in self._context.kinds:
            yield from (f"graphs.{kind}.{n + 1}" for n in range(self._page_count(kind)))

    def _placed(self, kind: str) -> Iterator[tuple[str, list[Ref]]]:
        for place, piece in enumerate(self._pieces(kind) if self._page_count(kind) else ()):
            yield f"graphs.{kind}.{place // _PICTURES_TO_A_PAGE + 1}.{piece[0].id}", piece

    def places(self, kind: str) -> dict[Ref, str]:
        """The picture of each entry, where that is not on the kind's page."""
        return {ref: address for address, piece in self._placed(kind) for ref in piece}

    def overview(self, kind: str) -> b.Blocks:
        """For the kind's page: the pictures, or else links to them."""
        links = [(Phrase(caption(self._context, it), at),) for at, it in self._placed(kind)]
        if links:
            return (b.Links(tuple(links)),)
        return tuple(picture(self._context, piece) for piece in self._pieces(kind))

    def page(self, address: str) -> b.Page:
        context, (_, kind, part) = self._context, address.split(".")
        plural, number = context.words.plural(kind), int(part)
        blocks: list[b.Block] = []
        first = (number - 1) * _PICTURES_TO_A_PAGE
        for piece in self._pieces(kind)[first : first + _PICTURES_TO_A_PAGE]:
            title = b.heading(caption(context, piece), f"{address}.{piece[0].id}")
            blocks += (title, picture(context, piece))
        before, after = (
            Phrase(f"Part {n}", f"graphs.{kind}.{n}") if 0 < n <= self._page_count(kind) else None
            for n in (number - 1, number + 1)
        )
        trail = (*group_links("kinds"), Phrase(plural, f"kinds.{kind}"))
        title_of_page = f"Prerequisites of {plural}"
        return b.Page(address, title_of_page, tuple(blocks), f"Part {number}", trail, before, after)
