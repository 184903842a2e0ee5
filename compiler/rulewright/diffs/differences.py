"""All that differs between two editions: as data, as plain text, or as release notes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple, get_args

from ..messages import speaking, translate
from ..messages.language import ENGLISH, Language
from ..runtime.values.numbers import Number
from .edition import without_links
from .results import Action, Change, SheetChange

_MARKUP = re.compile(r"[\\`*\[\]<>&|~#$]|(?<!\w)_|_(?!\w)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_WORDS_AROUND = 4
_MOST_WORDS_QUOTED = 80


class _Line(NamedTuple):
    depth: int
    """0 for a heading."""
    text: str


@dataclass(frozen=True)
class Differences:
    old: Mapping[str, str]
    """The `id`, `name` and `version` of the edition."""
    new: Mapping[str, str]
    changes: tuple[Change, ...]
    sheets: tuple[SheetChange, ...]
    language: Language = ENGLISH
    """That of the new edition."""

    @property
    def breaks_apps(self) -> bool:
        return any(change.breaks_apps for change in self.changes)

    @property
    def breaks_sheets(self) -> bool:
        broken = any(sheet.became_illegal for sheet in self.sheets)
        return broken or any(change.breaks_sheets for change in self.changes)

    def to_dict(self) -> dict[str, Any]:
        return {
            "old": dict(self.old),
            "new": dict(self.new),
            "breaks_apps": self.breaks_apps,
            "breaks_sheets": self.breaks_sheets,
            "changes": [change.to_dict() for change in self.changes],
            "sheets": [sheet.to_dict() for sheet in self.sheets],
        }

    def to_markdown(self) -> str:
        """As release notes."""
        with speaking(self.language):
            return markdown(self)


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
    return new if old == new else translate("diff.title", old=old, new=new)


def _verdict(differences: Differences) -> str:
    if not differences.changes:
        return translate("diff.no_differences")
    apps = translate("diff.breaks_apps" if differences.breaks_apps else "diff.keeps_apps")
    if any(sheet.became_illegal for sheet in differences.sheets):
        sheets = translate("diff.breaks_sheets")
    else:
        sheets = translate(
            "diff.may_break_sheets" if differences.breaks_sheets else "diff.keeps_sheets"
        )
    return f"{apps} {sheets}"


def _lines(differences: Differences) -> Iterator[_Line]:
    for action in get_args(Action):
        alike: dict[tuple[object, ...], list[Change]] = {}
        for change in (change for change in differences.changes if change.action == action):
            alike.setdefault(
                (change.noun, change.part, _values(change), _warnings(change)), []
            ).append(change)
        if alike:
            yield _Line(0, translate("diff.heading", action=action))
            yield from (_Line(1, _together(changes)) for changes in alike.values())
    if differences.sheets:
        yield _Line(0, translate("diff.sheets"))
    for sheet in differences.sheets:
        yield from _sheet(sheet)


def in_one_line(change: Change) -> str:
    """For a player, who needs no heading to say what happened, and no word of apps."""
    said = _together([replace(change, breaks_apps=False, breaks_sheets=False)])
    return translate("diff.in_one_line", action=change.action, change=said)


def _together(changes: list[Change]) -> str:
    first = changes[0]
    names = [change.name for change in changes]
    noun = first._plural if len(changes) > 1 else first.noun
    said = translate(
        "diff.part_of_things" if first.part else "diff.things",
        names=names,
        noun=noun,
        part=first.part,
    )
    if values := _values(first):
        said = _became(said, *values)
    marks = _warnings(first)
    return translate("diff.with_warnings", change=said, warnings=marks) if marks else said


def _values(change: Change) -> tuple[str, ...]:
    if change.old is change.new is None:
        return ()
    if change.action == "reworded":
        return _passages(change.old, change.new) if change.old and change.new else ()
    return tuple(value or translate("common.none") for value in (change.old, change.new))


def _passages(old: str, new: str) -> tuple[str, ...]:
    """Where two texts differ, with a few words either side. Nothing if they were written anew."""
    sides = [without_links(text).split() for text in (old, new)]
    places = list(SequenceMatcher(None, sides[0], sides[1]).get_grouped_opcodes(_WORDS_AROUND))
    quoted = []
    for words, start, end in zip(sides, (1, 3), (2, 4), strict=True):
        ranges = [(int(place[0][start]), int(place[-1][end])) for place in places]
        if not ranges or sum(last - first for first, last in ranges) > _MOST_WORDS_QUOTED:
            return ()
        said = " … ".join(" ".join(words[first:last]) for first, last in ranges)
        said = "… " * (ranges[0][0] > 0) + said + " …" * (ranges[-1][1] < len(words))
        quoted.append(translate("diff.quoted", words=said))
    return tuple(quoted)


def _became(what: str, old: str | Number, new: str | Number) -> str:
    return translate("diff.became", what=what, old=old, new=new)


def _warnings(change: Change) -> tuple[str, ...]:
    """Most changes of rules may break sheets, so that is marked only where it would surprise."""
    sheets = change.breaks_sheets and change.action in ("added", "renamed")
    marks = {"diff.warning_apps": change.breaks_apps, "diff.warning_sheets": sheets}
    return tuple(translate(key) for key, applies in marks.items() if applies)


def _sheet(sheet: SheetChange) -> Iterator[_Line]:
    details = [
        *(
            translate("diff.problem_at_line", problem=p.message, line=p.line)
            if p.line
            else p.message
            for p in sheet.problems
        ),
        *(
            _became(translate("diff.spent", budget=name), old, new)
            for name, old, new in sheet.spent
        ),
        *(
            _became(translate("diff.allowed", budget=name), old, new)
            for name, old, new in sheet.allowed
        ),
        *(_became(*figure) for figure in (*sheet.purchases, *sheet.character)),
    ]
    if sheet.valid != sheet.was_valid:
        change = "verdict"
    else:
        change = "cost" if sheet.spent or sheet.purchases else "other" if details else "none"
    state = translate(
        "diff.legal_sheet" if sheet.valid else "diff.illegal_sheet",
        change=change,
        sheet=sheet.sheet or translate("diff.unnamed_sheet"),
    )
    yield _Line(1, state)
    yield from (_Line(2, detail) for detail in details)
