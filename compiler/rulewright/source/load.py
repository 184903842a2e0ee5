"""Reads a book and its bases into one `Source`."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ..diagnostics import Diagnostic, File, Note, Place, Report, did_you_mean
from ..ids import as_id, is_id
from ..runtime.values.address import Address, file_name
from . import folder as files
from .attribution import Attributions
from .book import Source
from .example_sheets import linked_sheets, sheets_of
from .excerpt import without_front_matter
from .folder import Folder
from .inputs import Inputs
from .languages import read_catalogues, read_tag
from .merge import merge_files
from .overlay import Layer, LayerStack
from .reader import parse_tree, read_tree
from .released import SUFFIX, is_bundle, read_released
from .secrets import SecretFinder
from .spellings import loosely
from .text import FileProvider, read_bytes, read_text, start_of
from .translations import read_translations
from .tree import Items, Keys, Scalar

MAX_BASES = 50
_OF_ONE_SITE = ("bases", "republish", "menu")
"""These arrange a book's own site. A mix has none, so they must not make its books clash."""


def load_source(
    location: Path,
    report: Report,
    shipped: Path,
    inputs: Inputs | None = None,
    provider: FileProvider = read_bytes,
    expansions: Sequence[Path] = (),
) -> Source | None:
    """None when a file is so broken that every further message would be a guess."""
    return _Loader(report, shipped, inputs or Inputs(), provider).load(location, expansions)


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


class _Loader:
    def __init__(
        self, report: Report, shipped: Path, inputs: Inputs, provider: FileProvider
    ) -> None:
        from .schema import SchemaCheck  # jsonschema is slow to import, and sheets do not need it

        self.report = report
        self.shipped = shipped
        self.inputs = inputs
        self.provider = provider
        self.check = SchemaCheck(report)
        self.layers: dict[Path, Layer | None] = {}
        self.folders: dict[Layer, Folder] = {}
        self.homes: dict[File, Layer] = {}
        """The book that each rule file belongs to: the paths in it start at that book's folder."""
        self.tables: set[Path] = set()
        self.several = False
        """Whether books stand side by side, so that bundles must share their bases."""

    def load(self, location: Path, expansions: Sequence[Path]) -> Source | None:
        top = self.mix(location, expansions)
        if top is None or self.check.lost_track:
            return None
        stack = LayerStack(self.report, self.check.broken)
        named: set[Path] = set()
        attributions, secrets = Attributions(), SecretFinder(self.report)
        base_tree = None
        for layer in (*top.bases, top):
            if "imports" in layer.tree:
                from .spreadsheets.imports import import_entries

                import_entries(layer, stack.tree, self.read_table, self.check)
                if self.check.lost_track:
                    return None
            if layer.bases and base_tree is None:
                base_tree = stack.tree.copied(without=("examples", "site"))
            stack.apply(layer)
            if layer.bases:
                self.check(stack.tree)
            attributions.inherit(layer.whole.attributions if layer.whole else ())
            if layer is not top and layer.id != top.id:
                attributions.note(layer.id, layer.tree, stack.tree)
            secrets.note(stack.tree)
            chapters = dict(self.chapters(stack.tree))
            named.update(chapters.values())
            sheets = dict(self.sheets(stack.tree))
            named.update(sheets.values())
        changes = stack.finish()
        if expansions:
            site = stack.tree.mapping("site")
            site.refill(pair for pair in site.items() if pair[0] not in _OF_ONE_SITE)
        if self.check.lost_track:
            return None
        texts = self.read_chapters(stack.tree, chapters)
        self.take_handouts(top, named, texts.values())
        self.report_strays(named | self.tables)
        examples = self.read_sheets(stack.tree, sheets)
        source = Source(
            top.id,
            stack.tree,
            frozenset(self.check.broken),
            texts,
            examples,
            self.read_assets(stack.tree, top),
            tuple(id for layer in (*top.bases, top) for id in layer.ids if id != top.id),
            changes,
            attributions.within(stack.tree),
            base_tree=base_tree,
            origins=stack.origins,
            releases=tuple(self.folders[top].releases),
            editions=top.released.editions if top.released else (),
            secrets=secrets.finish(stack.tree, texts, examples.values()),
        )
        return self.with_languages(source, [*top.bases, top])

    def with_languages(self, source: Source, layers: list[Layer]) -> Source:
        report, stated = self.report, source.tree.words("language")
        catalogues = read_catalogues(source.tree, report)
        books = [
            (self.folders[it], it.released.translations if it.released else {}) for it in layers
        ]
        translations = read_translations(books, self.read, report)
        own = (stated and read_tag(stated[0], report)) or "en"
        places = {**translations.own, own: stated[0].place if stated else source.tree.place}
        for tag, place in places.items():
            if notice := catalogues.fallback(tag, place):
                report.add(notice)
        languages = (own, *sorted(places.keys() - {own}))
        source = replace(
            source, languages=languages, catalogues=catalogues, translations=translations
        )
        bundle = layers[-1].released
        return source.in_language((bundle and bundle.language) or own)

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
        trees = [tree for text in texts if text and (tree := self.read_rules(text)) is not None]
        if not trees or len(trees) < len(texts):
            return None
        main = next((t for t in trees if Path(t.place.file.label).stem == "rulebook"), trees[0])
        tree = merge_files(trees, Place(main.place.file, 1, 1), self.report)
        for key, value in _defaults(folder).items():
            tree.setdefault(Scalar.at(key, tree.place), Scalar.at(value, tree.place))
        layer = Layer(str(tree["id"]), tree)
        self.folders[layer] = folder
        for text in filter(None, texts):
            text.label = f"{layer.id}/{text.label}"
            self.homes[text] = layer
        return layer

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

    def read_table(self, name: Scalar) -> tuple[File, bytes] | None:
        path = self.find(name, files.SPREADSHEETS)
        data = self.provider(path, self.report) if path else None
        if path is None or data is None:
            return None
        self.tables.add(path)
        self.inputs.saw_table(path, data)
        return File(str(path), self.label(name, path), ""), data

    def chapters(self, tree: Keys) -> Iterator[tuple[Scalar, Path]]:
        chapters = tree.mapping("chapters")
        for chapter in chapters:
            for name in chapters.mapping(chapter).words("file"):
                if released := self.homes[name.place.file].released:
                    yield chapter, released.path
                elif path := self.find(name, files.MARKDOWN):
                    yield chapter, path
                else:
                    self.check.broken.add(Address("chapters", chapter))

    def sheets(self, tree: Keys) -> Iterator[tuple[Scalar, Path]]:
        for example in tree.get("examples") or ():
            for name in sheets_of(example) if isinstance(example, Keys) else ():
                if path := self.find(name, files.SHEETS):
                    yield name, path

    def read_chapters(self, tree: Keys, paths: dict[Scalar, Path]) -> dict[str, Scalar]:
        chapters = tree.mapping("chapters")
        texts: dict[str, Scalar] = {}
        for chapter, path in paths.items():
            [name] = chapters.mapping(chapter).words("file")
            if released := self.homes[name.place.file].released:
                texts[str(chapter)] = released.chapter(chapter)
            elif file := self.read(path, self.label(name, path)):
                texts[str(chapter)] = without_front_matter(Scalar.at(file.text, Place(file, 1, 1)))
        self.check.broken.update(Address("chapters", key) for key in chapters if key not in texts)
        chapters.refill(pair for pair in chapters.items() if pair[0] in texts)
        return texts

    def read_sheets(self, tree: Keys, paths: dict[Scalar, Path]) -> dict[str, Keys]:
        sheets: dict[str, Keys] = {}
        pending = list(paths.items())
        for name, path in pending:
            text = self.read(path, self.label(name, path))
            sheet = parse_tree(text, self.report) if text else None
            if sheet is None:
                continue
            sheets[str(name)] = sheet
            for link in linked_sheets(name, sheet):
                if link not in dict(pending) and (found := self.find(link, files.SHEETS)):
                    pending.append((link, found))
        if isinstance(examples := tree.get("examples"), Items):
            examples[:] = [
                example
                for example in examples
                if isinstance(example, Keys) and all(n in sheets for n in sheets_of(example))
            ]
        return sheets

    def read_assets(self, tree: Keys, top: Layer) -> dict[str, bytes]:
        folders = [self.folders[layer] for layer in (*top.bases, top)]
        paths = {folder.inside(path): path for folder in folders for path in folder.assets}
        site = tree.mapping("site")
        for key, suffixes in (("logo", files.IMAGES), ("stylesheet", files.STYLESHEETS)):
            for name in site.words(key):
                if path := paths.get(name) or self.find(name, suffixes):
                    inside = name if name in paths else self.label(name, path).partition("/")[2]
                    paths[str(inside)] = path
                    site[site.key(key)] = Scalar.at(inside, name.place)
                else:
                    del site[key]
        read = {name: read_bytes(path, self.report) for name, path in sorted(paths.items())}
        return {name: data for name, data in read.items() if data is not None}

    def take_handouts(self, top: Layer, named: set[Path], chapters: Iterable[str]) -> None:
        """A file becomes an asset once some text names it. The pages decide what is published."""
        texts = [*chapters, *(file.text for file in self.homes)]
        texts += [str(top.tree.get("entries"))] if self.tables else []
        for layer, folder in self.folders.items():
            found = [p for p in folder.others if p.suffix.lower() in files.HANDOUTS]
            found = [path for path in found if path not in named]
            written = loosely(unquote("\n".join(texts))) if found else ""
            used = [path for path in found if layer is not top or loosely(path.name) in written]
            folder.assets += used
            named.update(used)

    def report_strays(self, named: set[Path]) -> None:
        chapter_lost = any(address.group == "chapters" for address in self.check.broken)
        for folder in self.folders.values():
            for path in folder.others:
                is_prose = path.suffix.lower() in files.MARKDOWN
                if path in named or path.resolve() in self.layers:
                    continue
                if path.suffix.lower() in files.DOCUMENTS:
                    message = f"no text links to `{folder.inside(path)}`, so it is not published"
                    help = f"to publish it, write `[a name](<{folder.inside(path)}>)` in a text"
                    self.report.add(
                        Diagnostic("stray_file", message, start_of(path), "warning", help=help)
                    )
                elif not (is_prose and chapter_lost):
                    help = "list it under `chapters`" if is_prose else "rule files end in `.yaml`"
                    if path.suffix.lower() in (".csv", ".tsv", *files.WORKBOOKS):
                        help = "name it under `imports`"
                    self.report.error(
                        "stray_file",
                        f"the rulebook does not use `{folder.inside(path)}`",
                        start_of(path),
                        help=f"{help}; anything else belongs outside the folder",
                    )


def _is_overlay(path: Path) -> bool:
    file = read_text(path, Report())
    return file is not None and "extends" in (parse_tree(file, Report()) or ())
