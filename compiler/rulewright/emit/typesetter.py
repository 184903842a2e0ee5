"""Runs Typst, for the book and for a character's sheet.

A template reads all that it sets from `data.json`, so no one's text is ever parsed as markup.
There, `text` holds the fonts and the language, as arguments for Typst's function of that name.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from ..messages import spoken

_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_TEXT_FONT = "Libertinus Serif"
_SYMBOL_FONTS = ("DejaVu Sans Mono", "New Computer Modern Math")
_UNSHOWN = re.compile(r'the text `?"(.*)"`? could not be displayed', re.DOTALL)
_ESCAPE = re.compile(r"\\u\{([0-9a-f]+)\}")


class CannotSet(Exception):
    pass


class MissingGlyph(CannotSet):
    def __init__(self, text: str, unreadable: list[str]) -> None:
        points = " ".join(f"U+{ord(character):04X}" for character in text)
        super().__init__(f"no font has `{text}` ({points})")
        self.text = text
        self.unreadable = unreadable
        """The book's font files that hold no font."""


class Typesetter:
    def __init__(self, root: Path, assets: Mapping[str, bytes], system_fonts: bool) -> None:
        self._root = root
        # A folder for each font fixes their order, which a listing of one folder would not.
        folders: list[Path] = []
        own: list[str] = []
        self._unreadable: list[str] = []
        for path in sorted(it for it in assets if it.lower().endswith(_FONT_FILES)):
            folders.append(folder := root / f"font-{len(folders)}")
            folder.mkdir()
            (folder / "font.ttf").write_bytes(assets[path])
            families = typst.Fonts(False, False, [folder]).families()
            own += families
            self._unreadable += [] if families else [path]
        self._families = list(dict.fromkeys((_TEXT_FONT, *own, *_SYMBOL_FONTS)))
        self._fonts = typst.Fonts(system_fonts, True, folders)

    def add(self, name: str, content: bytes) -> None:
        (self._root / name).write_bytes(content)

    def _compiler(self, template: str, data: Mapping[str, object]) -> typst.Compiler:
        language, *subtags = spoken().tag.split("-")
        region = next((it for it in subtags if len(it) == 2), None)
        text = {"font": self._families, "lang": language, "region": region}
        self.add("data.json", json.dumps({**data, "text": text}).encode())
        return typst.Compiler(self._root / template, self._root, self._fonts)

    def query(self, template: str, data: Mapping[str, object], label: str) -> Any:
        """The value of the template's one piece of metadata with that label."""
        with _errors(self._unreadable):
            return json.loads(self._compiler(template, data).query(label, "value", one=True))

    def pdf(self, template: str, data: Mapping[str, object]) -> bytes:
        # Only an archival PDF refuses a character that no font has. Others drop it in silence.
        # It must have a date, and a fixed one keeps its bytes the same.
        with _errors(self._unreadable):
            made = self._compiler(template, data).compile(
                format="pdf", pdf_standards="a-2b", timestamp=0
            )
        assert isinstance(made, bytes)
        return made


@contextmanager
def typesetter(
    templates: Traversable, assets: Mapping[str, bytes], system_fonts: bool = False
) -> Iterator[Typesetter]:
    """Typst can read the templates, the fonts among a book's assets, and what is added."""
    with TemporaryDirectory(prefix="rulewright-") as root:
        setter = Typesetter(Path(root), assets, system_fonts)
        for file in templates.iterdir():
            if file.name.endswith(".typ"):
                setter.add(file.name, file.read_bytes())
        yield setter


@contextmanager
def _errors(unreadable: list[str]) -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        if found := _UNSHOWN.search(error.message):
            text = _ESCAPE.sub(lambda it: chr(int(it[1], 16)), found[1])
            raise MissingGlyph(text, unreadable) from error
        raise CannotSet(error.message) from error
