"""The menu, and the order in which the whole book is read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..formula.phrases import Phrase
from ..messages import translate
from ..messages.collation import alphabetical
from ..model.menu import GROUP_PAGES, HIDDEN, USUAL_GROUPS
from ..runtime.values.address import Address
from .context import PageContext, group_links

_MOST_OF_ONE_SORT = 30
_FINDING_AIDS = ("glossary", "sheets", "examples")
_CONTENTS = ("kinds", "sections")


class Group(NamedTuple):
    title: str
    links: tuple[Phrase, ...]


class Menu:
    """Each page stands where the author first lists it, or else in its usual group."""

    def __init__(self, context: PageContext, pages: Sequence[Address]) -> None:
        self._context, self._pages = context, pages
        own = context.book.site.menu
        self._listed = GROUP_PAGES.union(*(group.pages for group in own))
        self._titles = {group.id: group.name for group in own}
        order = [*([] if "read" in self._titles else ["read"]), *self._titles, *USUAL_GROUPS]
        self._groups: dict[str, list[Address]] = {id: [] for id in order}
        free = set(pages)
        for id, wanted in (*((it.id, it.pages) for it in own), *self._usual().items()):
            self._groups[id] += (page for page in wanted if page in free)
            free.difference_update(wanted)
        self.hidden = frozenset(self._groups.pop(HIDDEN, ()))
        self.groups = tuple(
            Group(self._title(id), tuple(map(self.link, group)))
            for id, group in self._groups.items()
            if group
        )
        """All of it, as for a table of contents."""

    def _usual(self) -> dict[str, list[Address]]:
        context, rules = self._context, self._context.rules
        usual = {id: list(map(Address, pages)) for id, pages in USUAL_GROUPS.items()}
        usual["read"] += (Address("chapters", id) for id in context.book.chapters)
        sold = {id for stage in rules.stages for id in stage.buy}
        bought = (s for s in rules.sections if s.id in sold and s.entry_rules)
        first = dict.fromkeys(kind for section in bought for kind in section.type.kinds)
        others = alphabetical(
            (kind for kind in context.kinds if kind not in first),
            context.words.plural,
        )
        usual["look_up"] += (Address("kinds", kind) for kind in first)
        usual["other_lists" if first else "look_up"] += (Address("kinds", kind) for kind in others)
        return usual

    def _title(self, id: str) -> str:
        return self._titles.get(id) or translate("pages.menu_group", group=id)

    def link(self, page: Address) -> Phrase:
        return (group_links(page) if page in GROUP_PAGES else self._context.words.link(page))[0]

    def kinds(self) -> list[str]:
        """The ids of those that it lists."""
        pages = (page for group in self._groups.values() for page in group)
        return [page.id for page in pages if page.parent == "kinds"]

    def short(self) -> list[Group]:
        """For every page of a site: a long run of pages that the author did not list is cut."""
        groups = []
        for title, links in self.groups:
            unlisted = [it for it in links if it.address not in self._listed]
            cut = {it.address for it in unlisted[_MOST_OF_ONE_SORT:]}
            kept = [it for it in links if it.address not in cut]
            if any(Address(it).parent == "chapters" for it in cut):
                kept.append(Phrase(translate("pages.all_chapters"), ""))
            groups.append(Group(title, tuple(kept)))
        return groups

    def reading_order(self) -> tuple[Address, ...]:
        """The front page, the menu's pages, and then the hidden ones; each with those under it."""
        listed = [page for group in self._groups.values() for page in group]
        placed = {*listed, *self.hidden}
        under: dict[str, list[Address]] = defaultdict(list)
        for page in self._pages:
            if page.parent and page not in placed:
                above = Address("kinds", page.parent.id) if page.group == "entries" else page.parent
                under[above].append(page)

        def with_its_own(page: Address) -> Iterator[Address]:
            yield page
            yield from under.get(page, ())

        order = (it for page in (Address(), *listed, *self._pages) for it in with_its_own(page))
        return tuple(
            page
            for page in dict.fromkeys(order)
            if page not in _CONTENTS and page.group not in _FINDING_AIDS
        )
