"""Brings a `.po` file up to date, as `msgmerge` does, but matching by each text's address first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from difflib import get_close_matches

from polib import POEntry, POFile

from ..source.po import Key, Unit, key_of, on_plain_lines

_HEADER = """\
Translate each `msgid` into its `msgstr`. Keep `{{ ... }}` and `[[links]]` as they are, but for
the words after a `|`. An entry that is marked `fuzzy` is not used until the mark is removed."""
_LIKENESS = 0.4
"""Of a paragraph and its earlier wording, at least."""


def updated(
    old: POFile | None, units: Sequence[Unit], inherited: Collection[Key], tag: str, id: str
) -> POFile:
    """`inherited` are the units that a base has translated, which need no entry."""
    new = POFile(wrapwidth=100)
    new.header = old.header if old is not None else _HEADER
    new.metadata = {
        "Project-Id-Version": id,
        **(old.metadata if old is not None else {}),
        "Language": tag.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    earlier = _Earlier(old or (), {unit.key for unit in units})
    for unit in units:
        entry = earlier.take(unit)
        if entry.msgstr or unit.key not in inherited:
            entry.msgctxt, entry.msgid = unit.context, on_plain_lines(unit.text)
            entry.occurrences = [(unit.place.file.label.partition("/")[2], "")]
            new.append(entry)
    for entry in earlier.left():
        entry.obsolete, entry.occurrences = True, []
        new.append(entry)
    return new


class _Earlier:
    """The entries that a file had, obsolete ones too."""

    def __init__(self, entries: Collection[POEntry], wanted: Collection[Key]) -> None:
        self._entries: dict[Key, POEntry] = {}
        self._doubles: list[POEntry] = []
        # Of two for one text, the one that is in use comes first.
        for entry in sorted(entries, key=lambda it: (not it.msgstr, bool(it.obsolete), it.fuzzy)):
            if self._entries.setdefault(key_of(entry.msgctxt, entry.msgid), entry) is not entry:
                self._doubles.append(entry)
        self._by_context: dict[str, list[str]] = defaultdict(list)
        self._by_text: dict[str, list[str]] = defaultdict(list)
        for (context, text), entry in self._entries.items():
            if entry.msgstr and (context, text) not in wanted:
                self._by_context[context].append(text)
                self._by_text[text].append(context)

    def take(self, unit: Unit) -> POEntry:
        context, text = unit.key
        if entry := self._entries.pop(unit.key, None):
            entry.obsolete = False
            if not entry.fuzzy:
                entry.previous_msgid = None
            return entry
        moved = [(it, text) for it in self._by_text[text] if (it, text) in self._entries]
        here = [it for it in self._by_context[context] if (context, it) in self._entries]
        is_alone = context.endswith(("name", "plural", "message"))
        reworded = get_close_matches(text, here, 1, 0 if is_alone else _LIKENESS)
        key = next(iter((*moved, *((context, it) for it in reworded))), None)
        if key is None:
            return POEntry()
        entry = self._entries.pop(key)
        if not entry.fuzzy:
            entry.flags.append("fuzzy")
            entry.previous_msgid = None if moved else entry.msgid
        entry.obsolete = False
        return entry

    def left(self) -> list[POEntry]:
        return [it for it in (*self._entries.values(), *self._doubles) if it.msgstr or it.tcomment]
