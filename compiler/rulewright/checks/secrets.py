"""The model of the public book, and the errors of a public part that needs a secret."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..diagnostics import Diagnostic, Note, Place, Report
from ..formula.nodes import address_of
from ..model.build import build_model
from ..model.rulebook import Link, Rulebook
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from ..source.book import Source
from ..source.public import spellings
from ..source.secrets import every_thing
from ..source.tree import Items, Keys, Scalar, Tree
from .markup import MarkupCheck

_HELP = "make this secret too, or move it into a secret passage, or reveal what it needs"


def build_public_model(whole: Rulebook, public: Source, report: Report) -> Rulebook | None:
    """`report` has the findings of `whole`, so a new one comes from a secret that is missing."""
    own, needs = Report(), _Needs(whole, public)
    model = build_model(public, own)
    known = {(found.code, found.place) for found in report.diagnostics}
    for found in own.diagnostics:
        # A field whose link fails is otherwise published as it was written.
        stops = found.severity == "error" or found.code == "shown_as_written"
        if stops and (found.code, found.place) not in known:
            report.add(needs.explain(found))
    if model:
        for place, secret in needs.unnoticed(model):
            report.add(needs.error(place, secret))
        dead = {found.place for found in _dead_links(whole)}
        for found in (it for it in _dead_links(model) if it.place not in dead):
            report.add(needs.explain(found))
    return None if report.failed else model


def _dead_links(book: Rulebook) -> Iterator[Diagnostic]:
    check = MarkupCheck(book)
    for address, text in book.texts():
        if "](" in text.written or "]:" in text.written:
            yield from (it for it in check.faults(address, text) if it.code == "dead_link")


class _Needs:
    def __init__(self, whole: Rulebook, public: Source) -> None:
        self._whole, self._public = whole, public
        self._secret = whole.source.secrets.things
        self._named: dict[str, Address] = {}
        for address, id, thing in every_thing(whole.source.tree):
            if id and address in self._secret:
                self._named |= dict.fromkeys(spellings(id, thing), address)

    def error(self, place: Place, secret: Address) -> Diagnostic:
        about = self._whole.about[secret]
        notes = (Note("it is kept secret here", about.place),)
        message = f"this is public, but it needs `{secret.id}`, which is secret"
        return Diagnostic("needs_secret", message, place, notes=notes, help=_HELP)

    def explain(self, found: Diagnostic) -> Diagnostic:
        file, line, column, length = found.place
        written = file.line(line)[column - 1 : column - 1 + length]
        for word in (written, *re.findall(r"\w+", written)[::-1]):
            if secret := self._named.get(fold(word)):
                return self.error(found.place, secret)
        message = f"without the book's secrets, {found.message}"
        return Diagnostic("needs_secret", message, found.place, help=_HELP)

    def unnoticed(self, model: Rulebook) -> Iterator[tuple[Place, Address]]:
        """What names a secret, and yet is no error without it."""
        yield from self._in_formulas(model)
        yield from self._in_links(model)
        yield from self._in_sheets()

    def _in_formulas(self, model: Rulebook) -> Iterator[tuple[Place, Address]]:
        """A name would come to mean a public thing with the same id."""
        public = {node.place for formula in model.formulas for node in formula.node.walk()}
        for formula in self._whole.formulas:
            for node in formula.node.walk() if formula.source else ():
                if node.place in public and address_of(node) in self._secret:
                    yield node.place, address_of(node)

    def _in_links(self, model: Rulebook) -> Iterator[tuple[Place, Address]]:
        """The same, where a link means the entry of its own kind."""
        for address, about in model.about.items():
            written = self._whole.about[address].text
            if about.text and written:
                meant = {it.address for it in written.parts if isinstance(it, Link)}
                for link in (it for it in about.text.parts if isinstance(it, Link)):
                    sibling = Address(address).thing.parent / link.address.id
                    if link.address not in meant and sibling in self._secret:
                        yield about.text.place, sibling

    def _in_sheets(self) -> Iterator[tuple[Place, Address]]:
        """An example's sheet is published, even if it is invalid or its section is open."""
        things = every_thing(self._public.tree)
        public = {word for _, id, thing in things for word in spellings(id, thing)}
        on_sheets = ("entries", "sections", "stages", "options", "pools", "links")
        for word in (it for sheet in self._public.sheets.values() for it in _words(sheet)):
            secret = self._named.get(fold(word))
            if secret and secret.group in on_sheets and fold(word) not in public:
                yield word.place, secret


def _words(sheet: Tree) -> Iterator[Scalar]:
    """The keys and values of a sheet, apart from its private ones."""
    if isinstance(sheet, Keys):
        for key, value in sheet.items():
            if key.lower() != "notes" and not key.startswith("_"):
                yield key
                yield from _words(value)
    elif isinstance(sheet, Items):
        yield from (word for item in sheet for word in _words(item))
    else:
        yield sheet
