"""Compares a book with the releases that it keeps."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ..codegen import Program
from ..diagnostics import Report
from ..diffs.edition import Edition
from ..diffs.history import History, history, in_order
from ..diffs.redaction import Redaction
from ..emit.bundle import bundle_bytes
from ..messages import speaking
from ..model.rulebook import About, Rulebook
from ..pages.reference import Reference
from ..runtime.values.address import Address
from ..runtime.values.functions import RuleError
from ..source import Source
from ..source.inputs import Inputs
from ..source.released import Json
from ..source.text import start_of
from .bundles import blaming, open_bundle
from .errors import UsageError


def read_history(
    published: Program, whole: Source, reader: Rulebook, report: Report, inputs: Inputs
) -> History | None:
    """In the words of `reader`, the book or its translation. None if a release cannot be used."""
    model = published.rulebook
    releases = list(_releases(model, report, inputs))
    if report.failed:
        return None
    try:
        with speaking(model.language):
            present = json.loads(bundle_bytes(Reference(model, published)))
        with speaking(reader.language), blaming(*whole.releases):
            redaction = Redaction(whole, model.source, releases)
            kept = [redaction.bundle(release) for release in in_order(releases)]
            *kept, present = _named_as_in(reader, [*kept, present])
            return history(kept, present, redaction.changes)
    except RuleError as error:
        report.error("rule_error", error.message, published.place_of(error))
    except UsageError as error:
        report.error(error.code, str(error), start_of(whole.releases[0]), help=error.help)
    return None


def _named_as_in(book: Rulebook, bundles: list[Json]) -> list[Json]:
    """With the translated name of each thing that has its present one."""
    names: dict[object, About] = {
        (Address(address).id, about.names[0]): about
        for address, about in book.about.items()
        if about.names
    }

    def named(thing: Json) -> Json:
        key = thing.get("id"), thing.get("name")
        about = names.get(key) if all(isinstance(it, str) for it in key) else None
        if about is None:
            return thing
        return (
            thing
            | {"name": about.name}
            | ({"plural": about.plural} if about.plural and "plural" in thing else {})
        )

    if book.folder:
        bundles = json.loads(json.dumps(bundles), object_hook=named)
    return bundles


def _releases(model: Rulebook, report: Report, inputs: Inputs) -> Iterator[Json]:
    versions: set[str] = set()
    for path in model.source.releases:
        inputs.saw_bundle(path)
        try:
            with blaming(path):
                bundle = open_bundle(path)
                Edition(bundle)
                fault = _fault(bundle, model, versions)
        except UsageError as error:
            report.error(error.code, str(error), start_of(path), help=error.help)
            continue
        if fault:
            help = "this folder is for the bundles that `rulewright release` writes"
            report.error("bad_release", fault, start_of(path), help=help)
        else:
            versions.add(bundle["version"])
            yield bundle


def _fault(bundle: Json, model: Rulebook, versions: set[str]) -> str:
    if bundle.get("gm"):
        return "this is a GM's bundle, so its secrets could reach the editions page"
    if bundle["id"] not in (model.id, *model.rules.formerly):
        return f"this is a bundle of `{bundle['id']}`, not of `{model.id}`"
    if not bundle["version"]:
        return "this bundle has no version"
    if bundle["version"] in versions:
        return f"another release is version {bundle['version']} too"
    return ""
