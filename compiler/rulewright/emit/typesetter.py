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
    def __init__(self, text: str) -> None:
        points = " ".join(f"U+{ord(character):04X}" for character in text)
        super().__init__(f"no font has `{text}` ({points})")
        self.text = text


def fonts_among(assets: Mapping[str, bytes]) -> list[bytes]:
    return [assets[path] for path in sorted(assets) if path.lower().endswith(_FONT_FILES)]


class Typesetter:
    def __init__(self, root: Path, fonts: list[bytes], system_fonts: bool) -> None:
        self._root = root
        # A folder for each font fixes their order, which a listing of one folder would not.
        folders = [root / f"font-{number}" for number in range(len(fonts))]
        for folder, font in zip(folders, fonts, strict=True):
            folder.mkdir()
            (folder / "font.ttf").write_bytes(font)
        own = (font.family for font in typst.Fonts(False, False, folders).fonts())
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
        with _errors():
            return json.loads(self._compiler(template, data).query(label, "value", one=True))

    def pdf(self, template: str, data: Mapping[str, object]) -> bytes:
        # Only an archival PDF refuses a character that no font has. Others drop it in silence.
        # It must have a date, and a fixed one keeps its bytes the same.
        with _errors():
            made = self._compiler(template, data).compile(
                format="pdf", pdf_standards="a-2b", timestamp=0
            )
        assert isinstance(made, bytes)
        return made


@contextmanager
def typesetter(
    templates: Traversable, fonts: list[bytes], system_fonts: bool = False
) -> Iterator[Typesetter]:
    """Typst can read the folder's templates and what is added, and no other file."""
    with TemporaryDirectory(prefix="rulewright-") as root:
        setter = Typesetter(Path(root), fonts, system_fonts)
        for file in templates.iterdir():
            if file.name.endswith(".typ"):
                setter.add(file.name, file.read_bytes())
        yield setter


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        if found := _UNSHOWN.search(error.message):
            raise MissingGlyph(_ESCAPE.sub(lambda it: chr(int(it[1], 16)), found[1])) from error
        raise CannotSet(error.message) from error
