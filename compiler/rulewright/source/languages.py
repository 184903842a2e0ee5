"""Reads `language` and `messages`: a book's own language, and its own words for our sentences."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..diagnostics import Diagnostic, Place, Report, backticked, did_you_mean
from ..messages.language import PLACEHOLDER, Entry, Language, by_exact_number
from ..messages.locales import (
    canonical_tag,
    lineage,
    shipped_entries,
    shipped_language,
    shipped_tags,
)
from .tree import Keys, Scalar, Tree

TAG_HELP = "write a tag such as `de` or `pt-BR`"
_CATEGORIES = ("zero", "one", "two", "few", "many")


@dataclass(frozen=True)
class Catalogues:
    """What a book adds to the shipped catalogues."""

    own: Mapping[str, Mapping[str, Entry]]
    """By tag, and then by key."""

    def language(self, tag: str) -> Language:
        shipped = shipped_language(tag)
        layers = [self.own[it] for it in lineage(tag) if it in self.own]
        if not layers:
            return shipped
        messages = dict(shipped.messages)
        for key, entry in (pair for layer in layers for pair in layer.items()):
            english = by_exact_number(shipped_entries("en")[key])
            messages[key] = _over(messages.get(key, english), entry)
        return replace(shipped, messages=messages)

    def fallback(self, tag: str, place: Place) -> Diagnostic | None:
        """The one notice of a language that is not shipped, and that the book has only part of."""
        if tag == "en" or lineage(tag)[0] in shipped_tags():
            return None
        every, own = len(shipped_entries("en")), len(self.language(tag).messages)
        if own == every:
            return None
        lacking = "some of Rulewright's" if own else "Rulewright's own"
        message = f"{lacking} sentences are in English, as they have no translation into `{tag}`"
        help = f"`rulewright translate RULEBOOK {tag} --messages` prints them, to translate"
        return Diagnostic("no_catalogue", message, place, "notice", help=help)


def _over(lower: Entry, upper: Entry) -> Entry:
    """Forms that are left out stay as they were, but a new `other` ends the forms for numbers."""
    if isinstance(upper, str) or isinstance(lower, str) or upper["by"] != lower["by"]:
        return upper
    stale = (form for form in lower if form.isdecimal() or form in _CATEGORIES)
    gone = set(stale if "other" in upper else ["1"] if "one" in upper else ())
    return {**{form: text for form, text in lower.items() if form not in gone}, **upper}


def read_tag(written: Scalar, report: Report) -> str | None:
    tag = canonical_tag(written)
    if tag is None:
        report.error("bad_value", f"`{written}` is no language tag", written.place, help=TAG_HELP)
    return tag


def read_catalogues(tree: Keys, report: Report) -> Catalogues:
    own: dict[str, dict[str, Entry]] = {}
    stated = tree.mapping("messages")
    for written in stated:
        if tag := read_tag(written, report):
            for key, entry in stated.mapping(written).items():
                if read := _read_entry(key, entry, report):
                    own.setdefault(tag, {})[str(key)] = read
    return Catalogues(own)


def arguments_of(entry: Entry) -> dict[str, bool]:
    """Each argument that an entry names, and whether it is a list."""
    forms = [entry] if isinstance(entry, str) else [f"{{{entry['by']}}}", *entry.values()]
    return {name: bool(joint) for form in forms for name, joint in PLACEHOLDER.findall(form)}


def _is_joint(entry: Entry) -> bool:
    return arguments_of(entry).keys() - {"place"} == {"items", "item"}


def _read_entry(key: Scalar, stated: Tree, report: Report) -> Entry | None:
    english = shipped_entries("en")
    if key not in english:
        help = did_you_mean(key, english) or "`rulewright translate --messages` lists them"
        report.error("unknown_key", f"there is no sentence called `{key}`", key.place, help=help)
        return None
    own = Report()
    entry = _Entry(key, english[key], own).read(stated)
    report.extend(own)
    return None if own.failed else entry


class _Entry:
    """Checks an author's entry against the English one."""

    def __init__(self, key: Scalar, english: Entry, report: Report) -> None:
        self._key, self._english, self._report = key, english, report
        self._is_joint = key.startswith("common.") and _is_joint(english)
        self._arguments = arguments_of(english) | ({"place": False} if self._is_joint else {})

    def read(self, stated: Tree) -> Entry:
        if isinstance(stated, Scalar):
            return self._text(stated)
        assert isinstance(stated, Keys)
        usual = {} if isinstance(self._english, str) else self._english
        by = next(iter(stated.words("by")), usual.get("by"))
        choosers = (
            ["place"] if self._is_joint else [n for n, many in self._arguments.items() if not many]
        )
        if not stated:
            return ""
        if by not in choosers:
            help = (
                f"write `by:` and one of {backticked(choosers)}" if choosers else "write one text"
            )
            self._refuse("these forms need an argument to choose among them", self._key.place, help)
        elif by != usual.get("by") and "other" not in stated:
            self._refuse("these forms need one called `other`", self._key.place)
        known = (*usual, *_CATEGORIES, "other", "last")
        for form in stated if "other" not in usual and by == usual.get("by") else ():
            if form not in known:
                help = did_you_mean(form, usual)
                self._refuse(f"`{self._key}` has no form called `{form}`", form.place, help)
        forms = {str(f): self._text(it) for f, it in stated.items() if isinstance(it, Scalar)}
        return forms | {"by": str(by)}

    def _text(self, text: Scalar) -> str:
        joints = [
            key.removeprefix("common.")
            for key, entry in shipped_entries("en").items()
            if key.startswith("common.") and _is_joint(entry)
        ]
        found = list(PLACEHOLDER.finditer(text))
        for match in found:
            (name, joint), place = match.groups(), text.place_of(*match.span())
            if name not in self._arguments:
                help = f"it has {backticked(self._arguments)}" if self._arguments else ""
                self._refuse(f"`{self._key}` has no placeholder `{name}`", place, help)
            elif self._arguments[name] and joint not in joints:
                help = f"write `{{{name}:all_of}}`, or use another of {backticked(joints)}"
                self._refuse(f"`{name}` is a list, and needs a way to join it", place, help)
            elif joint and not self._arguments[name]:
                self._refuse(f"`{name}` is no list", place, f"write `{{{name}}}`")
        is_form = text not in self._arguments
        if self._is_joint and is_form and [it[1] for it in found] != ["items", "item"]:
            self._refuse("this joins a list, so it needs `{items}` and then `{item}`", text.place)
        return str(text)

    def _refuse(self, message: str, place: Place, help: str = "") -> None:
        self._report.error("broken_translation", message, place, help=help)
