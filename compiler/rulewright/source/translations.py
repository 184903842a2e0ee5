"""The translations of a book and of its bases, from the `.po` files in `translations/`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from ..diagnostics import File, Place, Report
from ..messages.locales import canonical_tag
from .book import Translation, Translations
from .folder import TRANSLATIONS, Folder
from .po import Key, read_po
from .text import start_of
from .tree import Scalar


def po_path(folder: Folder, tag: str) -> Path:
    """However the file that is there spells the tag."""
    there = (path for path in folder.translations if canonical_tag(path.stem) == tag)
    return next(there, folder.root / TRANSLATIONS / f"{tag}.po")


def read_translations(
    books: Iterable[tuple[Folder, Mapping[str, Translation]]],
    read: Callable[[Path, str], File | None],
    report: Report,
) -> Translations:
    """Each book comes with the translations that its bundle carries. The last is on top."""
    texts: dict[str, dict[Key, Scalar]] = {}
    own: dict[str, Place] = {}
    for folder, carried in books:
        own = {}
        for language, translation in carried.items():
            texts.setdefault(language, {}).update(translation)
        for path in folder.translations:
            tag = canonical_tag(path.stem)
            if tag is None or tag in own or tag == "app":  # a folder of every site
                message = "a translation is named for its language, and is the only one into it"
                help = "name it with a tag, such as `de.po` or `pt-BR.po`"
                report.error("bad_file_name", message, start_of(path), help=help)
            elif file := read(path, f"{folder.name}/{folder.inside(path)}"):
                own[tag] = start_of(path)
                texts.setdefault(tag, {}).update(read_po(file, report))
    return Translations(texts, own)
