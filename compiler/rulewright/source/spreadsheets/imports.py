"""`imports`: adds the rows of spreadsheets to a book's own entries."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ...diagnostics import File, Report, did_you_mean
from ...mentions import offer
from ...runtime.values.address import Address
from ..folder import WORKBOOKS
from ..merge import merge_files
from ..noting import note_use
from ..overlay import Layer, LayerStack
from ..reader import written_twice
from ..schema import SchemaCheck
from ..tree import Items, Keys, Scalar, Tree
from .columns import Columns
from .delimited import read_delimited
from .grid import Grid, Unreadable
from .rows import Table
from .workbook import read_workbook

Opener = Callable[[Scalar], tuple[File, bytes] | None]
"""Gives the file that the rules name, without text, and its bytes."""

_SHAPING_KINDS = ("kinds", "change", "remove")


def import_entries(layer: Layer, below: Keys, open: Opener, check: SchemaCheck) -> None:
    """Takes `imports` out of the layer. `below` is the book that its bases make."""
    imports = layer.tree.mapping("imports")
    del layer.tree["imports"]
    kinds = _kinds_with(layer, below)
    trees = [layer.tree]
    for kind, stated in imports.items():
        for source in stated if isinstance(stated, Items) else [stated]:
            assert isinstance(source, Keys)
            entries = None
            try:
                entries = _entries(kind, kinds, source, open, check)
            except Unreadable as refusal:
                check.report.add(refusal.diagnostic)
            if entries is None:
                check.lost_track = True
                continue
            of_kind = Keys.at(kind.place, [(kind, entries)])
            trees.append(Keys.at(kind.place, [(Scalar.at("entries", kind.place), of_kind)]))
            check(trees[-1])
    layer.tree = merge_files(trees, layer.tree.place, check.report)


def _entries(
    kind: Scalar, kinds: Keys, source: Keys, open: Opener, check: SchemaCheck
) -> Keys | None:
    offer(check.report, kind, kinds, "kinds")
    if kind not in kinds:
        if Address("kinds", kind) in check.broken:
            return None
        message = f"there is no kind called `{kind}`"
        raise Unreadable("unknown_id", message, kind.place, did_you_mean(kind, kinds))
    note_use(check.report, kind, "kinds", kind)
    opened = open(source.words("from")[0])
    if opened is None:
        return None
    columns = Columns(kind, kinds.mapping(kind))
    grid = _grid(*opened, source, columns)
    table = Table(grid, columns, source.words("ignore"), check.report)
    if not table.sound:
        return None
    entries, seen = Keys.at(kind.place), dict[str, Scalar]()
    for id, entry in table.entries("".join(source.words("decimal"))):
        if (first := seen.setdefault(id, id)) is not id:
            help = "rename one of them, or tell them apart in a column `id`"
            check.report.add(written_twice(first, id, "duplicate_id", help))
        elif entry is None:
            check.broken.add(Address("entries", kind, id))
        else:
            entries[id] = entry
    return entries if table.sound else None


def _grid(file: File, data: bytes, source: Keys, columns: Columns) -> Grid:
    sheet = next(iter(source.words("sheet")), None)
    if Path(file.path).suffix.lower() in WORKBOOKS:
        return read_workbook(data, file, sheet, columns, source["from"].place)
    if sheet:
        message = "`sheet` has no meaning here: only a workbook has sheets"
        raise Unreadable("misplaced_key", message, source.key("sheet").place)
    return read_delimited(data, file, columns.score)


def _kinds_with(layer: Layer, below: Keys) -> Keys:
    """The kinds as they will be once the layer is applied, which may change their fields."""
    own = ((key, _copy(it)) for key, it in layer.tree.items() if key in _SHAPING_KINDS)
    trial = LayerStack(Report(), ())
    trial.tree.update((key, _copy(below[key])) for key in below if key == "kinds")
    trial.apply(Layer(layer.id, Keys.at(layer.tree.place, own), layer.bases))
    return trial.tree.mapping("kinds")


def _copy(tree: Tree) -> Tree:
    if isinstance(tree, Keys):
        return Keys.at(tree.place, ((key, _copy(value)) for key, value in tree.items()))
    return Items.at(tree.place, map(_copy, tree)) if isinstance(tree, Items) else tree
