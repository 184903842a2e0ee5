"""Reads the rule files of a book, of its bases and of its expansions: one `Layer` for each book."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from ..diagnostics import File, Note, Place, Report, did_you_mean
from ..ids import as_id, is_id
from ..runtime.values.address import file_name
from . import folder as files
from .folder import Folder
from .inputs import Inputs
from .merge import merge_files
from .overlay import Layer
from .reader import parse_tree, read_tree
from .released import SUFFIX, is_bundle, read_released
from .text import FileProvider, read_text, start_of
from .tree import Keys, Scalar

MAX_BASES = 50

Parsed = dict[tuple[str, str], Keys]
"""The sound rule files of one book and its bases, by path and label. An editing loop keeps them
from load to load, so that only what was saved is parsed again."""


def id_of(location: Path) -> str:
    """A book's id, read from its main file alone."""
    folder = files.scan(location, Report())
    main = [path for path in folder.rules if path.stem == "rulebook"] or folder.rules
    tree = read_tree(main[0], Report()) if main else None
    return next(iter(tree.words("id") if tree else ()), _defaults(folder)["id"])


def _defaults(folder: Folder) -> dict[str, str]:
    name = unicodedata.normalize("NFC", folder.name)
    return {
        "id": as_id(name) or "rulebook",
        "title": " ".join(word[:1].upper() + word[1:] for word in name.split("_")),
    }


class LayerReader:
    def __init__(
        self,
        report: Report,
        shipped: Path,
        inputs: Inputs,
        provider: FileProvider,
        parsed: Parsed | None,
    ) -> None:
        from .schema import SchemaCheck  # jsonschema is slow to import, and sheets do not need it

        self.report = report
        self.shipped = shipped
        self.inputs = inputs
        self.provider = provider
        self.parsed = parsed
        self.check = SchemaCheck(report)
        self.layers: dict[Path, Layer | None] = {}
        self.folders: dict[Layer, Folder] = {}
        self.homes: dict[File, Layer] = {}
        """The book that each rule file belongs to: the paths in it start at that book's folder."""
        self.several = False
        """Whether books stand side by side, so that bundles must share their bases."""

    def mix(self, location: Path, expansions: Sequence[Path]) -> Layer | None:
        self.several = bool(expansions)
        book, *others = (
            self.layer(files.scan(path, self.report), {}) for path in (location, *expansions)
        )
        if book is None or not others:
            return book
        if not all(others):
            return None
        mixed = book.mixed_with([*filter(None, others)])
        self.folders[mixed] = self.folders[book]
        return mixed

    def layer(self, folder: Folder, trail: dict[Path, Scalar]) -> Layer | None:
        """A book with all its bases. `trail` has the `extends` of each book that led here."""
        identity = folder.location.resolve()
        if identity not in self.layers:
            bundled = is_bundle(folder.location)
            layer = self.read_bundle(folder) if bundled else self.read_layer(folder)
            if layer and (twin := self.twin_of(layer)):
                return self.layers.setdefault(identity, twin)
            if layer:
                names = layer.tree.words("extends")
                self.several |= len(names) > 1
                bases = [self.base(name, folder, {**trail, identity: name}) for name in names]
                below = [b for base in bases if base for b in (*base.bases, base)]
                layer.bases = list(dict.fromkeys(below))
                self.check_id(layer)
            self.layers[identity] = layer if layer and all(bases) else None
        return self.layers[identity]

    def loaded(self, id: str) -> Layer | None:
        return next((layer for layer in self.layers.values() if layer and layer.id == id), None)

    def twin_of(self, layer: Layer) -> Layer | None:
        """A book and its bundle are one book, and the first to be read stands for both."""
        twin = self.loaded(layer.id)
        return twin if twin and (twin.released or layer.released) else None

    def base(self, name: Scalar, folder: Folder, trail: dict[Path, Scalar]) -> Layer | None:
        if is_bundle(folder.location):
            if known := self.loaded(name):
                return known
            if is_id(name) and is_bundle(folder.root / (own := file_name(name) + SUFFIX)):
                name = Scalar.at(own, name.place)
        location = files.find_base(name, folder, self.shipped)
        base = files.scan(location, self.report) if location else None
        if location is None or base is None:
            shelf = files.books_in(self.shipped)
            help = did_you_mean(name, [*shelf, *files.books_in(folder.location.parent)])
            help = help or "name a shipped rulebook, or a folder relative to this one"
            message = f"there is no rulebook called `{name}`"
            self.report.error("unknown_rulebook", message, name.place, help=help)
        elif (identity := base.location.resolve()) in trail:
            loop = list(trail.values())[list(trail).index(identity) : -1]
            notes = tuple(Note(f"this one extends `{step}`", step.place) for step in loop)
            message = f"extending `{name}` leads back to this book"
            self.report.error("overlay_loop", message, name.place, notes=notes)
        elif len(self.folders) > MAX_BASES:
            message = f"this book has more than the limit of {MAX_BASES} bases"
            self.report.error("too_large", message, name.place)
        elif not (base.root == base.location or is_bundle(location) or _is_overlay(location)):
            # Any other YAML file may be private, so no message may quote it.
            message = f"`{name}` is neither a rulebook's folder nor a readable file with `extends`"
            help = "`rulewright check` on that file says more"
            self.report.error("unknown_rulebook", message, name.place, help=help)
        else:
            self.inputs.saw_base(folder, name, location)
            return self.layer(base, trail)
        return None

    def read(self, path: Path, label: str) -> File | None:
        file = read_text(path, self.report, label, self.provider)
        if file:
            self.inputs.saw_text(file)
        return file

    def read_layer(self, folder: Folder) -> Layer | None:
        self.inputs.saw_book(folder)
        if folder.root == folder.location and not files.is_book(folder.root):
            message = f"`{folder.root}` is no rulebook: it has no `rulebook.yaml`"
            self.report.error("unknown_rulebook", message, start_of(folder.root))
            return None
        texts = [self.read(path, folder.inside(path)) for path in folder.rules]
        trees = [
            tree
            for text in texts
            if text and (tree := self.recall(text, self.read_rules)) is not None
        ]
        if not trees or len(trees) < len(texts):
            return None
        main = next((t for t in trees if Path(t.place.file.label).stem == "rulebook"), trees[0])
        tree = merge_files(trees, Place(main.place.file, 1, 1), self.report)
        for key, value in _defaults(folder).items():
            tree.setdefault(Scalar.at(key, tree.place), Scalar.at(value, tree.place))
        layer = Layer(str(tree["id"]), tree)
        self.folders[layer] = folder
        for path, file in zip(folder.rules, [it.place.file for it in trees], strict=True):
            file.label = f"{layer.id}/{folder.inside(path)}"
            self.homes[file] = layer
        return layer

    def recall(self, file: File, read: Callable[[File], Keys | None]) -> Keys | None:
        """Gives a copy of what is remembered, as overlays change trees in place."""
        if self.parsed is None:
            return read(file)
        key, said = (file.path, file.label), len(self.report.diagnostics)
        tree = self.parsed.get(key)
        if tree is None or tree.place.file.text != file.text:
            tree = read(file)
            if tree is None or self.report.failed or len(self.report.diagnostics) > said:
                return tree
            self.parsed[key] = tree
        return tree.copied()

    def read_bundle(self, folder: Folder) -> Layer | None:
        self.inputs.saw_book(folder)
        released = read_released(folder.location, self.report)
        self.inputs.saw_bundle(folder.location)
        if released is None:
            return None
        file = released.file("patch" if self.several and released.bases else "rules")
        if (tree := self.read_rules(file)) is None:
            return None
        self.homes[file] = layer = Layer(released.id, tree, released=released)
        self.folders[layer] = folder
        return layer

    def read_rules(self, file: File) -> Keys | None:
        tree = parse_tree(file, self.report)
        if tree is not None and "rulebook" in tree:
            message = "this looks like a character sheet, but it stands among the rules"
            help = "move it to the folder `sheets`"
            self.report.error("stray_file", message, tree.key("rulebook").place, help=help)
            tree.clear()
        if tree is not None:
            self.check(tree)
        return tree

    def check_id(self, layer: Layer) -> None:
        if any(base.id == layer.id for base in layer.bases):
            message = f"this book and one that it extends are both called `{layer.id}`"
            help = "give it an `id` of its own"
            self.report.error("duplicate_id", message, layer.tree["id"].place, help=help)

    def find(self, name: Scalar, suffixes: tuple[str, ...]) -> Path | None:
        return self.folders[self.homes[name.place.file]].find(name, suffixes, self.report)

    def label(self, name: Scalar, path: Path) -> str:
        layer = self.homes[name.place.file]
        return f"{layer.id}/{self.folders[layer].inside(path)}"


def _is_overlay(path: Path) -> bool:
    file = read_text(path, Report())
    return file is not None and "extends" in (parse_tree(file, Report()) or ())
