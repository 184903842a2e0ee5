"""A bundle as a file, and as a base: the rules that it carries under `source`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..diagnostics import File, Place, Report
from ..messages.locales import canonical_tag
from ..runtime.values.address import Address
from ..runtime.values.rules import EarlierEdition
from .book import Attribution, OverlayChange, Translation
from .text import start_of
from .tree import Scalar

Json = dict[str, Any]

FORMAT = 2
"""The highest that this version writes and reads."""
SUFFIX = ".json"
REBUILD = "give a file from `bundles/`, as `rulewright build` wrote it"

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class BadBundle(Exception):
    def __init__(self, code: str, message: str, help: str = REBUILD) -> None:
        super().__init__(message)
        self.code, self.help = code, help


def is_bundle(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and path.is_file()


def content_hash(bundle: Mapping[str, object]) -> str:
    contents = {key: value for key, value in bundle.items() if key != "hash"}
    return f"sha256:{hashlib.sha256(compact(contents).encode(errors='replace')).hexdigest()}"


def read_bundle(path: Path) -> Json:
    try:
        bundle = json.loads(path.read_bytes())
    except OSError as error:
        raise BadBundle("cannot_open", f"cannot open `{path}`: {error.strerror}", "") from error
    except (ValueError, RecursionError) as error:
        raise BadBundle("bad_bundle", f"`{path}` is not JSON: {error}") from error
    if not isinstance(bundle, dict) or not {"format", "hash"} <= bundle.keys():
        raise BadBundle("bad_bundle", f"`{path}` is not a rulebook's bundle")
    if bundle["format"] not in range(1, FORMAT + 1):
        message = f"`{path}` has format {bundle['format']}, and this version reads up to {FORMAT}"
        raise BadBundle("unknown_format", message, "upgrade Rulewright")
    return bundle


def has_source(bundle: Json) -> bool:
    """In a bundle that was edited, the source may no longer say what the rest does."""
    return "source" in bundle and bundle["hash"] == content_hash(bundle)


@dataclass(frozen=True)
class Released:
    """What a book that extends a bundle takes from it."""

    path: Path
    id: str
    source: Json
    bases: tuple[str, ...]
    attributions: tuple[Attribution, ...]
    changes: tuple[OverlayChange, ...]
    origins: Mapping[Address, str]
    editions: tuple[EarlierEdition, ...]
    translations: Mapping[str, Translation]
    language: str
    """If it is a translation, that of its readers."""

    def file(self, part: str) -> File:
        """The whole `rules`, or the `patch` that an overlay makes to its bases."""
        text = json.dumps(self.source[part], ensure_ascii=False, indent=1)
        return File(f"{self.path}#source.{part}", f"{self.id}/{part}.json", text)

    def chapter(self, id: str) -> Scalar:
        text = str(self.source["chapters"].get(id, ""))
        file = File(f"{self.path}#source.chapters.{id}", f"{self.id}/{id}.md", text)
        return Scalar.at(text, Place(file, 1, 1))


def read_released(path: Path, report: Report) -> Released | None:
    try:
        return _released(path, read_bundle(path))
    except BadBundle as error:
        report.error(error.code, str(error), start_of(path), help=error.help)
    except (LookupError, TypeError, AttributeError, ValueError):
        report.error("bad_bundle", f"`{path}` is damaged", start_of(path), help=REBUILD)
    return None


def _released(path: Path, bundle: Json) -> Released:
    if not has_source(bundle):
        cause = "has been edited" if "source" in bundle else "does not carry its rules as written"
        help = "build it again with this version of Rulewright"
        raise BadBundle("bad_bundle", f"`{path}` {cause}, so it cannot be compiled", help)
    source, bases = bundle["source"], tuple(map(str, bundle["bases"]))
    parts = ("rules", "chapters", "patch") if bases else ("rules", "chapters")
    return Released(
        path,
        str(bundle["id"]),
        {part: {**source[part]} for part in parts},
        bases,
        tuple(map(_attribution, bundle.get("attributions", ()))),
        tuple(
            OverlayChange(Address(c["address"]), c["action"], c["by"]) for c in bundle["changes"]
        ),
        {
            Address("entries", kind, id): entry["book"]
            for kind, entries in bundle["entries"].items()
            for id, entry in entries.items()
        },
        tuple(map(read_edition, bundle.get("editions", ()))),
        {
            tag: {(context, text): Scalar.at(it, start_of(path)) for context, text, it in units}
            for tag, units in source.get("translations", {}).items()
            if tag == canonical_tag(tag)
        },
        canonical_tag(source.get("language", "")) or "",
    )


def _attribution(base: Json) -> Attribution:
    licence, credits = base.get("licence", ""), tuple(base.get("credits", ()))
    return Attribution(base["id"], base["name"], licence, credits, (), base.get("version", ""))


def read_edition(edition: Json) -> EarlierEdition:
    changed = tuple((it["address"], it["english"]) for it in edition["changed"])
    return EarlierEdition(edition["version"], changed)
