"""Finds what a book keeps secret: the things with `secret: true`, and the secret passages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from ..diagnostics import Diagnostic, Report
from ..runtime.values.address import Address
from ..runtime.values.names import fold
from .book import Secrets
from .layout import COLLECTIONS
from .passages import first_fault, has_marks, passages
from .tree import Items, Keys, Scalar, Tree

_FLAGS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_PARTS = {"kinds": ("checks", "derived"), "stages": ("checks",), "entries": ("checks",)}
"""What may be secret inside a public thing."""
_IN_FRONT_MATTER = re.compile(r"""(?im)^["']?secret["']?[ \t]*[:=][ \t]*["']?(true|yes|on)\b""")


def every_thing(tree: Keys) -> Iterator[tuple[Address, Scalar, Tree]]:
    """Each thing that can be secret, with its id. A thing comes before its parts."""
    groups = [(Address(top), tree.mapping(top)) for top in COLLECTIONS if top != "entries"]
    entries = tree.mapping("entries")
    groups += ((Address("entries", kind), entries.mapping(kind)) for kind in entries)
    for group, things in groups:
        parts = _PARTS.get(group.group, ())
        for id, thing in things.items():
            yield (address := group / id), id, thing
            for key in parts if isinstance(thing, Keys) else ():
                if key in thing:
                    held = things.mapping(id).mapping(key)
                    yield from ((address / key / name, name, it) for name, it in held.items())
    examples = tree.get("examples")
    for number, example in enumerate(examples if isinstance(examples, Items) else ()):
        yield Address("examples", str(number)), Scalar.at("", example.place), example


def scalars(*trees: Tree) -> Iterator[Scalar]:
    """All the values in them, without the keys."""
    waiting = list(trees)
    while waiting:
        tree = waiting.pop()
        if isinstance(tree, Scalar):
            yield tree
        else:
            waiting += tree.values() if isinstance(tree, Keys) else tree


def _own_field(kind: Keys) -> Scalar | None:
    """The field that an entry's key `secret` fills, in a kind that has one."""
    fields = kind.mapping("fields")
    for id in fields:
        its = fields.mapping(id)
        if "secret" in map(fold, (id, *its.words("name"), *its.words("formerly"))):
            return id
    return None


class SecretFinder:
    """Call `note` with the merged tree after each book is applied to it, and then `finish`."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._marks: dict[Address, Scalar] = {}
        """The value of each `secret: true`."""
        self._now: set[Address] = set()
        self._ever: set[Address] = set()

    def note(self, tree: Keys) -> None:
        kinds = tree.mapping("kinds")
        with_field = {Address("entries", id) for id in kinds if _own_field(kinds.mapping(id))}
        before, self._marks, self._now = self._marks, {}, set()
        for address, _, thing in every_thing(tree):
            if isinstance(thing, Keys) and "secret" in thing:
                # A field that an overlay declares does not reveal what its base has hidden.
                is_mark = address.parent not in with_field or before.get(address) is thing["secret"]
                if is_mark and (mark := self._mark(thing)):
                    self._marks[address] = mark
            if self._marks and any(it in self._marks for it in _holders(address)):
                self._now.add(address)
        self._ever |= self._now

    def _mark(self, thing: Keys) -> Scalar | None:
        value = thing["secret"]
        if isinstance(value, Scalar) and _FLAGS.get(value.lower()):
            return value
        if not isinstance(value, Scalar) or value.lower() not in _FLAGS:
            place = thing.key("secret").place
            self._report.error("bad_value", "`secret` should be true or false", place)
        del thing["secret"]
        return None

    def finish(self, tree: Keys, chapters: Mapping[str, Scalar], sheets: Iterable[Keys]) -> Secrets:
        texts = list(filter(has_marks, scalars(tree, *chapters.values(), *sheets)))
        found = tuple(passage.content for text in texts for passage in passages(text))
        secrets = Secrets(frozenset(self._now), found, frozenset(self._ever - self._now))
        for text in texts:
            if fault := first_fault(text, secrets.any):
                self._report.add(fault)
        for id, text in chapters.items():
            if Address("chapters", id) not in self._now:
                self._check_front_matter(id, text)
        if secrets.any:
            self._tell_of_fields(tree.mapping("kinds"))
        return secrets

    def _check_front_matter(self, id: str, chapter: Scalar) -> None:
        whole = Scalar.at(chapter.place.file.text, chapter.place)
        if found := _IN_FRONT_MATTER.search(whole, 0, len(whole) - len(chapter)):
            message = "front matter is not read, so this chapter would be published"
            help = f"write `secret: true` beside the `file` of `chapters.{id}`"
            self._report.error("misplaced_key", message, whole.place_of(*found.span()), help=help)

    def _tell_of_fields(self, kinds: Keys) -> None:
        for id in kinds:
            if Address("kinds", id) not in self._now and (field := _own_field(kinds.mapping(id))):
                message = f"on an entry of `{id}`, `secret` fills this field and hides nothing"
                help = "to keep such entries secret, give the field another id"
                self._report.add(
                    Diagnostic("not_secret", message, field.place, "notice", help=help)
                )


def _holders(address: Address) -> Iterator[Address]:
    """The thing, what it is a part of, and an entry's kind."""
    yield address
    yield address.thing
    if address.group == "entries":
        yield Address("kinds", address.parts[1])
