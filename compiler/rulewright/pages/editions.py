"""The editions page: what each release changed, and its errata."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import get_args

from ..diffs.results import Action
from ..formula.phrases import Phrase
from ..messages import translate
from ..runtime.values.address import Address
from ..runtime.values.names import slug
from ..source.book import Amendment, Erratum, Revision
from . import blocks as b
from .context import PageContext, group_page


def editions_page(context: PageContext) -> b.Page:
    history = context.book.source.history
    blocks: list[b.Block] = [b.paragraph(translate("pages.editions_note"))]
    for before, revision in reversed(list(pairwise(history))):
        if revision.version in (before.version, ""):
            title = translate("pages.since_edition", version=before.version)
            blocks.append(b.heading(title, Address("editions", "latest")))
        else:
            blocks.append(_heading(revision))
        blocks += _amendments(context, revision)
    blocks += (_heading(history[0]), b.paragraph(translate("pages.first_edition"), quiet=True))
    return group_page("editions", blocks)


def _heading(revision: Revision) -> b.Heading:
    title = translate("site.version", version=revision.version)
    return b.heading(title, Address("editions", f"v{slug(revision.version)}"))


def _amendments(context: PageContext, revision: Revision) -> Iterator[b.Block]:
    own = [it for it in revision.amendments if not context.elsewhere.base_of(it.address)]
    if not own:
        yield b.paragraph(translate("diff.no_differences"), quiet=True)
    elif revision.breaks_sheets:
        yield b.paragraph(translate("pages.edition_may_break_sheets"), quiet=True)
    for action in get_args(Action):
        alike: dict[tuple[object, ...], list[Amendment]] = {}
        for it in own:
            if it.action == action:
                alike.setdefault((it.noun, it.part, it.old, it.new, it.errata), []).append(it)
        if alike:
            key = "pages.errata" if action == "reworded" else "diff.heading"
            yield b.heading(translate(key, action=action), level=3)
            yield b.Bullets(tuple(_item(context, same) for same in alike.values()))


def _item(context: PageContext, same: Sequence[Amendment]) -> b.Blocks:
    first, about = same[0], context.book.about
    names = [(Phrase(it.name, it.address if it.address in about else ""),) for it in same]
    key = "diff.part_of_things" if first.part else "diff.things"
    said = b.tell(key, names=names, noun=first.noun, part=first.part)
    if first.old or first.new:
        old, new = (value or translate("common.none") for value in (first.old, first.new))
        said = b.tell("diff.became", what=said, old=old, new=new)
    errata = tuple(b.Callout("quote", (), (_erratum(it),)) for it in first.errata)
    return (b.Paragraph(said), *errata)


def _erratum(erratum: Erratum) -> b.Paragraph:
    before, old, new, after = erratum
    parts = (b.inline(before), b.styled("s", old), b.styled("strong", new), b.inline(after))
    return b.Paragraph(b.joined(filter(None, parts), " "))
