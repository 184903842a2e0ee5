"""Differences for people: as plain text, or as release notes in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..formula.phrases import series, text_of
from ..messages import show_number
from .results import Action, Change, Differences, SheetChange

_HEADINGS: dict[Action, str] = {
    "added": "Added",
    "removed": "Removed",
    "renamed": "Renamed",
    "repriced": "Repriced",
    "prerequisites_changed": "Prerequisites changed",
    "changed": "Other changes",
    "reworded": "Reworded",
}
_MARKUP = re.compile(r"[\\`*\[\]<>&|~#]|(?<!\w)_|_(?!\w)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


class _Line(NamedTuple):
    depth: int
    """0 for a heading."""
    text: str


def text(differences: Differences) -> str:
    lines = (
        f"\n{said}" if not depth else "  " * depth + said for depth, said in _lines(differences)
    )
    return "\n".join([_title(differences), _verdict(differences), *lines]) + "\n"


def markdown(differences: Differences) -> str:
    lines = [
        f"{'  ' * (depth - 1)}- {_escaped(said)}" if depth else f"\n## {said}\n"
        for depth, said in _lines(differences)
    ]
    return "\n".join([f"# {_escaped(_title(differences))}\n", _verdict(differences), *lines]) + "\n"


def _escaped(plain: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(plain.split()))


def _title(differences: Differences) -> str:
    old, new = (
        f"{it['name']} {it['version']}".strip() for it in (differences.old, differences.new)
    )
    return new if old == new else f"From {old} to {new}"


def _verdict(differences: Differences) -> str:
    if not differences.changes:
        return "No differences in the rules or their text."
    apps = "Breaks apps." if differences.breaks_apps else "Does not break apps."
    if any(sheet.became_illegal for sheet in differences.sheets):
        return f"{apps} Breaks sheets."
    return f"{apps} {'May break' if differences.breaks_sheets else 'Does not break'} sheets."


def _lines(differences: Differences) -> Iterator[_Line]:
    for action, heading in _HEADINGS.items():
        alike: dict[tuple[object, ...], list[Change]] = {}
        for change in (change for change in differences.changes if change.action == action):
            alike.setdefault((change.noun, _detail(change), _warning(change)), []).append(change)
        if alike:
            yield _Line(0, heading)
            yield from (_Line(1, _together(changes)) for changes in alike.values())
    if differences.sheets:
        yield _Line(0, "Sheets")
    for sheet in differences.sheets:
        yield from _sheet(sheet)


def _together(changes: list[Change]) -> str:
    first = changes[0]
    names = text_of(series([change.name for change in changes]))
    noun = first._plural if len(changes) > 1 else first.noun
    return f"{names} ({noun}){_detail(first)}{_warning(first)}"


def _detail(change: Change) -> str:
    part = f", {change.part}" if change.part else ""
    if change.action == "reworded" or change.old is change.new is None:
        return part
    return f"{part}: {change.old or 'none'} → {change.new or 'none'}"


def _warning(change: Change) -> str:
    """Most changes of rules may break sheets, so that is marked only where it would surprise."""
    sheets = change.breaks_sheets and change.action in ("added", "renamed")
    marks = ["breaks apps"] * change.breaks_apps + ["may break sheets"] * sheets
    return f" [{', '.join(marks)}]" if marks else ""


def _sheet(sheet: SheetChange) -> Iterator[_Line]:
    figures = (
        ("{} spent", sheet.spent),
        ("{} allowed", sheet.allowed),
        ("{}", (*sheet.purchases, *sheet.character)),
    )
    details = [f"{p.message} (line {p.line})" if p.line else p.message for p in sheet.problems] + [
        f"{form.format(name)}: {show_number(old)} → {show_number(new)}"
        for form, changed in figures
        for name, old, new in changed
    ]
    if sheet.valid != sheet.was_valid:
        state = "became legal" if sheet.valid else "became illegal"
    else:
        state = "still legal" if sheet.valid else "was already illegal"
        state += ", and changed in cost" if sheet.spent or sheet.purchases else ""
        state += "" if details else ", and unchanged"
    yield _Line(1, f"{sheet.sheet or 'A sheet'}: {state}")
    yield from (_Line(2, detail) for detail in details)
