"""Places a kind's prerequisite diagrams: on its page or, if there are many, on extra pages."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from ..formula.phrases import Phrase
from ..graphs.graph import Ref
from ..messages import translate
from ..runtime.values.address import Address
from . import blocks as b
from .context import PageContext, group_links
from .diagrams import caption, cluster_diagram, clusters

_DIAGRAMS_PER_PAGE = 6


class DiagramPages:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._clusters = cache(partial(clusters, context))

    def _page_count(self, kind: str) -> int:
        count = len(self._clusters(kind))
        return -(-count // _DIAGRAMS_PER_PAGE) if count > _DIAGRAMS_PER_PAGE else 0

    def addresses(self) -> Iterator[str]:
        for kind in self._context.kinds:
            yield from (Address("graphs", kind) / (n + 1) for n in range(self._page_count(kind)))

    def _placed(self, kind: str) -> Iterator[tuple[str, list[Ref]]]:
        for place, cluster in enumerate(self._clusters(kind) if self._page_count(kind) else ()):
            yield (
                Address("graphs", kind) / (place // _DIAGRAMS_PER_PAGE + 1) / cluster[0].id,
                cluster,
            )

    def places(self, kind: str) -> dict[Ref, str]:
        """The diagram of each entry, where that is not on the kind's page."""
        return {ref: address for address, cluster in self._placed(kind) for ref in cluster}

    def overview(self, kind: str) -> b.Blocks:
        """For the kind's page: the diagrams, or else links to them."""
        links = [(Phrase(caption(self._context, it), at),) for at, it in self._placed(kind)]
        if links:
            return (b.Links(tuple(links)),)
        return tuple(cluster_diagram(self._context, cluster) for cluster in self._clusters(kind))

    def page(self, address: Address) -> b.Page:
        context, (_, kind, part) = self._context, address.parts
        plural, number = context.words.plural(kind), int(part)
        blocks: list[b.Block] = []
        first = (number - 1) * _DIAGRAMS_PER_PAGE
        for cluster in self._clusters(kind)[first : first + _DIAGRAMS_PER_PAGE]:
            title = b.heading(caption(context, cluster), address / cluster[0].id)
            blocks += (title, cluster_diagram(context, cluster))
        before, after = (
            Phrase(translate("pages.part", number=n), address.parent / n)
            if 0 < n <= self._page_count(kind)
            else None
            for n in (number - 1, number + 1)
        )
        trail = (*group_links("kinds"), Phrase(plural, Address("kinds", kind)))
        title_of_page = translate("pages.prerequisites_of", kinds=plural)
        return b.Page(
            address,
            title_of_page,
            tuple(blocks),
            translate("pages.part", number=number),
            trail,
            before,
            after,
        )
