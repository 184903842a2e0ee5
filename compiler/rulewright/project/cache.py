"""Keeps each book's generated code, so that judging a sheet need not run the compiler.

An entry is used only if the compiler and every file that it read are unchanged. It lives in the
user's own cache folder, never beside the rules, and any trouble with it is just a miss.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import marshal
import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from types import CodeType

from .. import __version__
from ..source.inputs import Inputs
from .locate import SHIPPED

_MOST_ENTRIES = 100
_TROUBLE = (OSError, RuntimeError)  # the second, for a user with no home folder


def recall(books: Sequence[Path], language: str) -> CodeType | None:
    with contextlib.suppress(*_TROUBLE):
        seal, _, entry = _entry(books, language).read_bytes().partition(b"\n")
        if seal == _seal(entry):
            inputs, code = marshal.loads(entry)
            if Inputs(**json.loads(inputs)).unchanged(SHIPPED) and isinstance(code, CodeType):
                return code
    return None


def remember(books: Sequence[Path], language: str, inputs: Inputs, code: CodeType) -> None:
    with contextlib.suppress(*_TROUBLE):
        path = _entry(books, language)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry = marshal.dumps((json.dumps(asdict(inputs)), code))
        with tempfile.TemporaryDirectory(dir=path.parent.parent) as drafts:
            draft = Path(drafts, path.name)
            draft.write_bytes(_seal(entry) + b"\n" + entry)
            os.replace(draft, path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_MOST_ENTRIES]:
            old.unlink()


def _seal(entry: bytes) -> bytes:
    """Fits only a whole entry that this very compiler wrote."""
    return hashlib.sha256(_compiler().encode() + entry).hexdigest().encode()


def _entry(books: Sequence[Path], language: str) -> Path:
    from platformdirs import user_cache_path  # most commands keep no cache

    parts = (*(str(book.absolute()) for book in books), language)
    name = hashlib.sha256(b"\0".join(map(os.fsencode, parts))).hexdigest()
    return user_cache_path("rulewright") / "programs" / name


@cache
def _compiler() -> str:
    """Tells apart even two working copies of one version."""
    home = Path(__file__).parents[1]
    sources = sorted([*home.rglob("*.py"), *home.glob("messages/*/*.json")])
    stamps = [(path.name, (stat := path.stat()).st_size, stat.st_mtime_ns) for path in sources]
    return repr((__version__, sys.version, stamps))
