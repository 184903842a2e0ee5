"""Reads `site.menu`: the author's groups of pages, and the pages that are hidden."""

from __future__ import annotations

from ..diagnostics import did_you_mean
from ..mentions import Recorder
from ..runtime.values.address import Address
from ..source.tree import Keys, Scalar
from .context import Context, name_for, scalar, things
from .noting import note_steps
from .rulebook import MenuGroup
from .text import TextReader

USUAL_GROUPS = {
    "read": ("changes", "editions"),
    "characters": ("stages", "sections", "budgets", "checks", "derived", "options", "examples"),
    "in_play": ("actions", "turn_order", "pools", "times", "links"),
    "look_up": (),
    "other_lists": (),
    "rules": (
        *("rolls", "tables", "formulas", "bonus_types", "claims", "rulings"),
        *("glossary", "credits"),
    ),
}
"""With the pages that each has unless the author moves them, beside the chapters and the kinds."""
HIDDEN = "hidden"
GROUP_PAGES = frozenset(("kinds", *(page for pages in USUAL_GROUPS.values() for page in pages)))
"""The pages that show all things of one sort."""
_WITH_PAGES = ("entries", "chapters", "kinds", "stages", "sections", "actions", "rolls", "tables")


def read_menu(context: Context, texts: TextReader) -> tuple[MenuGroup, ...]:
    groups = []
    for id, keys in things(context.tree.mapping("site"), "menu", "pages"):
        usual = id in (*USUAL_GROUPS, HIDDEN)
        stated = scalar(keys, "name") or Scalar.at("" if usual else name_for(id, False), id.place)
        name = context.name(Address("site", "menu", id, "name"), stated)
        groups.append(MenuGroup(str(id), name, _pages(context, texts, keys)))
    return tuple(groups)


def _pages(context: Context, texts: TextReader, keys: Keys) -> tuple[Address, ...]:
    found = (_page(context, texts, written) for written in keys.words("pages"))
    return tuple(dict.fromkeys(filter(None, found)))


def _page(context: Context, texts: TextReader, written: Scalar) -> Address | None:
    if written in GROUP_PAGES:
        return Address(written)
    meant = texts.meanings(written)
    pages = [it for it in meant if it.group in _WITH_PAGES and it == it.thing]
    if len(pages) == 1:
        if isinstance(context.report, Recorder):
            note_steps(context.report, written, pages[0])
        return pages[0]
    if _is_gone(context, written):
        return None
    if not meant and (help := did_you_mean(written, GROUP_PAGES)):
        message = f"there is no page called `{written}`"
        context.report.error("unknown_id", message, written.place, help=help)
    elif address := texts.address(written):
        message = f"`{written}` has no page of its own to put in the menu"
        help = f"list `{address.thing if address.group in _WITH_PAGES else address.group}`"
        context.report.error("type_error", message, written.place, help=help)
    return None


def _is_gone(context: Context, written: Scalar) -> bool:
    """An overlay may remove what the menu of its base lists."""
    removed = (it.address for it in context.source.changes if it.action == "removed")
    named = set(Address(written).parts)
    return any(it.id in named for it in removed)
