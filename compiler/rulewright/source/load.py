"""Reads a book and its bases into one `Source`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..diagnostics import Report
from .attachments import Attachments
from .attribution import Attributions
from .book import Source
from .inputs import Inputs
from .languages import read_catalogues, read_tag
from .layers import LayerReader, Parsed
from .overlay import Layer, LayerStack
from .secrets import SecretFinder
from .text import FileProvider, read_bytes
from .translations import read_translations

_OF_ONE_SITE = ("bases", "republish", "menu")
"""These arrange a book's own site. A mix has none, so they must not make its books clash."""


def load_source(
    location: Path,
    report: Report,
    shipped: Path,
    inputs: Inputs | None = None,
    provider: FileProvider = read_bytes,
    expansions: Sequence[Path] = (),
    parsed: Parsed | None = None,
) -> Source | None:
    """None when a file is so broken that every further message would be a guess."""
    books = LayerReader(report, shipped, inputs or Inputs(), provider, parsed)
    attached, check = Attachments(books), books.check
    top = books.mix(location, expansions)
    if top is None or check.lost_track:
        return None
    stack = LayerStack(report, check.broken)
    named: set[Path] = set()
    attributions, secrets = Attributions(), SecretFinder(report)
    base_tree = None
    for layer in (*top.bases, top):
        if "imports" in layer.tree:
            from .spreadsheets.imports import import_entries

            import_entries(layer, stack.tree, attached.read_table, check)
            if check.lost_track:
                return None
        if layer.bases and base_tree is None:
            base_tree = stack.tree.copied(without=("examples", "site"))
        stack.apply(layer)
        if layer.bases:
            check(stack.tree)
        attributions.inherit(layer.whole.attributions if layer.whole else ())
        if layer is not top and layer.id != top.id:
            attributions.note(layer.id, layer.tree, stack.tree)
        secrets.note(stack.tree)
        chapters = dict(attached.chapters(stack.tree))
        named.update(chapters.values())
        sheets = dict(attached.sheets(stack.tree))
        named.update(sheets.values())
    changes = stack.finish()
    if expansions:
        site = stack.tree.mapping("site")
        site.refill(pair for pair in site.items() if pair[0] not in _OF_ONE_SITE)
    if check.lost_track:
        return None
    texts = attached.read_chapters(stack.tree, chapters)
    attached.take_handouts(top, named, texts.values())
    attached.report_strays(named | attached.tables)
    examples = attached.read_sheets(stack.tree, sheets)
    source = Source(
        top.id,
        stack.tree,
        frozenset(check.broken),
        texts,
        examples,
        attached.read_assets(stack.tree, top),
        tuple(id for layer in (*top.bases, top) for id in layer.ids if id != top.id),
        changes,
        attributions.within(stack.tree),
        base_tree=base_tree,
        origins=stack.origins,
        releases=tuple(books.folders[top].releases),
        editions=top.released.editions if top.released else (),
        secrets=secrets.finish(stack.tree, texts, examples.values()),
    )
    return _with_languages(source, books, [*top.bases, top])


def _with_languages(source: Source, books: LayerReader, layers: list[Layer]) -> Source:
    report, stated = books.report, source.tree.words("language")
    catalogues = read_catalogues(source.tree, report)
    folders = [
        (books.folders[it], it.released.translations if it.released else {}) for it in layers
    ]
    translations = read_translations(folders, books.read, report)
    own = (stated and read_tag(stated[0], report)) or "en"
    places = {**translations.own, own: stated[0].place if stated else source.tree.place}
    for tag, place in places.items():
        if notice := catalogues.fallback(tag, place):
            report.add(notice)
    languages = (own, *sorted(places.keys() - {own}))
    source = replace(source, languages=languages, catalogues=catalogues, translations=translations)
    bundle = layers[-1].released
    return source.in_language((bundle and bundle.language) or own)
