"""The site's scripts for the character builder and the dice roller, from `js/builder/`.

Their ES modules are shipped as they are written: `loader.js` says how a page loads them.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import resources
from importlib.resources.abc import Traversable
from io import BytesIO

from ..messages import spoken
from ..pages.reference import BookSummary
from ..runtime.values.address import file_name
from .bundle import without_source
from .lazy import Content
from .sheet import MOST_BOXES
from .sheet.html import read

_SOURCE = resources.files("rulewright") / "js" / "builder"


def builder_files(
    runtime: Callable[[], Mapping[str, str]], id: str, bundle: Callable[[], bytes], folder: str
) -> dict[str, Callable[[], Content]]:
    """Each file by its path in the site. Files and arguments are lazy, as most go unread.

    `folder` is that of a translation, inside the book's.
    """

    def rules() -> str:
        """All that the builder and the roller share."""
        return "".join(
            [
                _read("loader.js"),
                _read("vendor/es-module-shims/es-module-shims.js"),
                _register("rulewright-runtime", runtime()),
                _register("app", dict(_modules(_SOURCE / "src"))),
                _define("builderMessages", spoken().part("builder")),
                _define("sheetMessages", spoken().part("sheet")),
                _define("libraryRoot", "../../" if folder else "../"),
            ]
        )

    def own_bundle() -> bytes:
        """A file of its own, so that the builder of a related book can load it."""
        store = "(globalThis.bundleTexts ??= Object.create(null))"
        file = BytesIO()
        file.write(f'{store}[{json.dumps(id)}] = "'.encode())
        # Piece by piece, to spare memory. Latin-1 carries the bytes through as they are.
        for piece in without_source(bundle()):
            text = json.dumps(piece.decode("latin-1"), ensure_ascii=False)
            file.write(text[1:-1].encode("latin-1"))
        file.write(b'";\n')
        return file.getvalue()

    def builder() -> str:
        framed = 'location.protocol === "file:" && location.hash === "#kept" && parent !== window'
        return "".join(
            [
                _register("yaml", dict(_modules(_SOURCE / "vendor/yaml/dist"))),
                _define("printedSheet", {"style": read("printed.css"), "mostBoxes": MOST_BOXES}),
                f"if ({framed}) {_start('courier.js')}else {_start('builder.js')}",
            ]
        )

    return {
        "app/app.css": partial(_read, "app.css"),
        "app/builder.js": builder,
        "app/bundle.js": own_bundle,
        "app/es-module-shims.LICENSE.txt": partial(_read, "vendor/es-module-shims/LICENSE"),
        "app/roller.js": partial(_start, "roller.js"),
        "app/rules.js": rules,
        "app/table.css": partial(_read, "table.css"),
        "app/yaml.LICENSE.txt": partial(_read, "vendor/yaml/LICENSE"),
    }


def listing(books: Iterable[BookSummary]) -> str:
    """From it, each builder learns of the expansions that stand beside it."""
    keys = ("id", "name", "bases", "folder", "translations", "titles")
    rows = (
        (
            it.id,
            it.title,
            it.bases.split(),
            file_name(it.id),
            it.languages.split()[1:],
            it.titles.splitlines(),
        )
        for it in books
    )
    return _define("siteBooks", [dict(zip(keys, row, strict=True)) for row in rows])


def _read(path: str) -> str:
    return _SOURCE.joinpath(path).read_text(encoding="utf-8")


def _modules(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, str]]:
    for item in folder.iterdir():
        if item.is_dir():
            yield from _modules(item, f"{prefix}{item.name}/")
        elif item.name.endswith(".js"):
            yield prefix + item.name, item.read_text(encoding="utf-8")


def _register(package: str, modules: Mapping[str, str]) -> str:
    sources = {f"{package}/{path}": source for path, source in modules.items()}
    return f"Object.assign(moduleSources, {json.dumps(sources, indent=0, sort_keys=True)});\n"


def _define(name: str, value: object) -> str:
    return f"globalThis.{name} = {json.dumps(value, ensure_ascii=False)};\n"


def _start(module: str) -> str:
    return f'importShim("file:///app/{module}");\n'
