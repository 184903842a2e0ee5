"""Checks a book with secrets twice, whole and as the public gets it, and joins the findings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ..diagnostics import Diagnostic, Note, Report
from ..model.rulebook import Rulebook
from ..runtime.values.address import Address
from .passes import run_passes
from .study import Study

_ONLY_PUBLIC = Note("this is so only in the public book, which lacks the secrets")


def check_both(whole: Study, public: Study, report: Report) -> None:
    of_public = Report()
    of_public.extend(report)
    run_passes(whole, report)
    if report.failed:
        return
    run_passes(public, of_public)

    # An `accept` is of use if it silences a warning of either book.
    shown = {about.place for about in public.rulebook.about.values()}
    report.diagnostics[:] = [
        found
        for found in report.diagnostics
        if found.code != "unused_accept"
        or found.place not in shown
        or found in of_public.diagnostics
    ]
    known = {(found.code, found.place) for found in report.diagnostics}
    for found in of_public.diagnostics:
        if found.code != "unused_accept" and (found.code, found.place) not in known:
            report.add(replace(found, notes=(*found.notes, _ONLY_PUBLIC)))
    for found in _names_in_prose(whole.rulebook, public.rulebook):
        report.add(found)


def _names_in_prose(whole: Rulebook, public: Rulebook) -> Iterator[Diagnostic]:
    """Only a notice, as players may be meant to know the name, or it may be a common word."""
    taken = {about.name for about in public.about.values()}
    texts = [text for _, text in public.texts()]
    prose = [" ".join(" ".join(p for p in it.parts if isinstance(p, str)).split()) for it in texts]
    everything = "\n".join(prose)
    for address, about in whole.about.items():
        is_entry = Address(address).parent.parent == "entries"
        if not (about.secret and is_entry) or about.name in taken or about.name not in everything:
            continue
        name = re.compile(rf"(?<!\w){re.escape(about.name)}(?!\w)")
        for text, words in zip(texts, prose, strict=True):
            if name.search(words):
                yield Diagnostic(
                    "not_secret",
                    f"this public text names {about.name}, which is secret",
                    text.place,
                    "notice",
                    help="to hide those words, put them between `::: secret` and `:::`",
                )
                break
