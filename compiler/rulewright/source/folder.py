"""Which files make up a book, and where its bases are. Nothing outside its folder is read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from unicodedata import normalize

from ..diagnostics import Diagnostic, Report, did_you_mean
from ..ids import is_id
from .released import SUFFIX, is_bundle
from .text import start_of
from .tree import Scalar

YAML = (".yaml", ".yml")
SHEETS = (*YAML, ".json")
MARKDOWN = (".md", ".markdown")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
SPREADSHEETS = (".csv", ".tsv", ".txt", *WORKBOOKS)
STYLESHEETS = (".css",)
FONTS = (".woff2", ".woff", ".ttf", ".otf", ".ttc", ".otc")
DOCUMENTS = (".pdf", ".epub", ".odt", ".docx", ".zip", ".mp3", ".ogg", ".wav", ".mp4", ".webm")
HANDOUTS = (*DOCUMENTS, ".txt", ".csv", ".ods", ".xlsx")
"""A text can link to these. None of them runs in a reader's browser."""

RELEASES = "releases"
TRANSLATIONS = "translations"
"""The folder of a book's `.po` files."""

MANIFEST = ".rulewright-manifest.json"
LOCAL = ".rulewright"
"""What builds on this computer wrote. Like the manifest, it marks a folder of our own output."""

_IGNORED = re.compile(
    r"\..*|.*~|#.*#|~\$.*|.*\.(bak|swp|swo|orig|tmp)|thumbs\.db|desktop\.ini|__pycache__|__macosx",
    re.IGNORECASE | re.DOTALL,
)
_PAPERWORK = re.compile(r"(readme|licen[cs]e|copying|ofl|fontlog)([-_.].*)?", re.IGNORECASE)


@dataclass
class Folder:
    """The files of one book: a folder with a `rulebook.yaml`, or a single YAML file."""

    location: Path
    root: Path
    rules: list[Path] = field(default_factory=list)
    assets: list[Path] = field(default_factory=list)
    translations: list[Path] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)
    """Files that are strays unless the rules name them."""
    releases: list[Path] = field(default_factory=list)
    """The bundles of its editions."""

    @property
    def name(self) -> str:
        full = Path(os.path.abspath(self.location))
        return full.name if self.location == self.root else full.stem

    def inside(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def find(self, name: Scalar, suffixes: tuple[str, ...], report: Report) -> Path | None:
        """The file that the rules name."""
        path = self.root / os.path.normpath(name.replace("\\", "/").replace("\0", ""))
        if not os.path.lexists(path):  # text is read in NFC, and macOS writes names in NFD
            listed = (
                it
                for it in self.others + self.assets
                if normalize("NFC", str(it)) == normalize("NFC", str(path))
            )
            path = next(listed, path)
        if not path.is_relative_to(self.root) or not self._holds(path):
            message = f"`{name}` is outside the rulebook's folder, or hidden"
            report.error("outside_folder", message, name.place, help="copy it into the folder")
        elif not os.path.isfile(path):
            near = map(self.inside, self.others + self.assets + [*self.root.glob("sheets/*")])
            message = f"there is no file called `{name}`"
            report.error("missing_file", message, name.place, help=did_you_mean(name, near))
        elif path.suffix.lower() not in suffixes:
            message = f"the name of this file should end in {' or '.join(suffixes)}"
            report.error("bad_file_name", message, name.place)
        else:
            return path
        return None

    def _holds(self, path: Path) -> bool:
        real, root = Path(os.path.realpath(path)), os.path.realpath(self.root)
        parts = real.relative_to(root).parts if real.is_relative_to(root) else ("..",)
        return not any(
            part.startswith(".") for part in (*parts, *PurePath(self.inside(path)).parts)
        )


def scan(location: Path, report: Report) -> Folder:
    if location.stem.lower() == "rulebook" and not (location.is_dir() or is_bundle(location)):
        location = location.parent
    if not location.is_dir():
        return Folder(location, location.parent, [location])
    folder = Folder(location, location)
    for path in _walk(folder, report):
        suffix = path.suffix.lower()
        if suffix in YAML:
            folder.rules.append(path)
        elif suffix in IMAGES + STYLESHEETS + FONTS:
            folder.assets.append(path)
        elif suffix == ".json" and path.parent == location / RELEASES:
            folder.releases.append(path)
        elif path.parent == location / TRANSLATIONS and suffix in (".po", ".mo"):
            folder.translations += [path] * (suffix == ".po")  # editors write a `.mo` beside it
        elif not _PAPERWORK.fullmatch(path.name):
            folder.others.append(path)
    return folder


def _walk(folder: Folder, report: Report) -> Iterator[Path]:
    waiting = [folder.root]
    while waiting:
        parent = waiting.pop()
        try:
            paths = sorted(parent.iterdir())
        except OSError as error:
            report.error(
                "cannot_open", f"cannot open `{parent}`: {error.strerror}", start_of(parent)
            )
            continue
        for path in paths:
            if is_ignored(path.name) or path == folder.root / "sheets":
                continue
            if path.is_symlink() and not folder._holds(path):
                message = "this link leads outside the rulebook's folder, or to a hidden file"
                report.error(
                    "outside_folder", message, start_of(path), help="copy the file instead"
                )
            elif os.path.isfile(path):
                yield path
            elif not os.path.isdir(path):
                report.error("stray_file", "this is not an ordinary file", start_of(path))
            elif path.is_symlink() or is_book(path):
                continue
            elif is_output(path):
                _report_unread(path, report)
            else:
                waiting.append(path)


def _report_unread(output: Path, report: Report) -> None:
    """No build writes YAML, so any in an output folder is the author's."""
    for parent, folders, names in os.walk(output):
        folders[:] = sorted(n for n in folders if not (is_ignored(n) or is_book(Path(parent, n))))
        for name in sorted(names):
            if name.lower().endswith(YAML) and not is_ignored(name):
                message = f"this file is not read, because `{output}` holds a build's output"
                place = start_of(Path(parent, name))
                help = "move it out of that folder"
                report.add(Diagnostic("stray_file", message, place, "warning", help=help))


def is_output(folder: Path) -> bool:
    return os.path.exists(folder / MANIFEST) or os.path.isfile(folder / LOCAL / "output.json")


def is_ignored(name: str) -> bool:
    """Whether a file or folder is hidden, or an editor's or the system's own."""
    return bool(_IGNORED.fullmatch(name))


def is_book(folder: Path) -> bool:
    return any(os.path.isfile(folder / f"rulebook{suffix}") for suffix in YAML)


def books_in(folder: Path) -> dict[str, Path]:
    """The books that stand side by side in a folder, by name."""
    listed = sorted(folder.glob("*")) if os.path.isdir(folder) else []
    paths = [path for path in listed if not is_ignored(path.name)]
    files = {path.stem: path for path in paths if _is_yaml(path)}
    return dict(sorted((files | {path.name: path for path in paths if is_book(path)}).items()))


def find_base(name: str, folder: Folder, shipped: Path) -> Path | None:
    """What `extends: name` means: a path from the book, a book beside it, or a shipped one."""
    name = name.replace("\\", "/")
    if PurePath(name).anchor or "\0" in name:
        return None
    candidates = [folder.root / name]
    if is_id(name):
        beside = folder.root / ".." if folder.root == folder.location else folder.root
        for shelf in (beside, beside / "rules"):
            candidates += [shelf / f"{name}{suffix}" for suffix in ("", *YAML)]
        candidates += [shipped / name, beside / f"{name}{SUFFIX}"]
    found = [
        _tidy(path) for path in candidates if is_book(path) or _is_yaml(path) or is_bundle(path)
    ]
    others = [path for path in found if not path.samefile(folder.location)]
    return next(iter(others + found), None)


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML and os.path.isfile(path)


def _tidy(path: Path) -> Path:
    """The path without `..`, unless a link gives that another meaning."""
    short = Path(os.path.normpath(path))
    return short if os.path.realpath(short) == os.path.realpath(path) else path
