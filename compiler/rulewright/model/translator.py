"""Puts a translation in the place of each name and text as the model reads it, and lists them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..diagnostics import Note, Report
from ..source.book import Source
from ..source.excerpt import spliced, without
from ..source.po import Key, Unit, key_of
from ..source.tree import Scalar

_LINE = re.compile(r"[^\n]+")
_FENCE = re.compile(r"[ >]*(```|~~~)")
_MARK = re.compile(
    r"\\.|(?P<ticks>`+).{1,5000}?(?P=ticks)"
    r"|(?P<live>\{\{.{0,2000}?\}\})"
    r"|(?P<list>!\[\[[^\s\[\]|]+\s+where\b.{0,2000}?\]\](?!\]))"
    r"|(?P<link>!?\[\[[^\[\]|\\\n]+)(?:\\?\|[^\[\]]*)?\]\]"
    r"|\]\((?P<target><[^<>\n]*>|[^\s()]+)"
    r"|(?P<other>\[\^[^\s\[\]]+\]|^#{1,6}(?= ))",
    re.DOTALL | re.MULTILINE,
)
_LETTER = re.compile(r"[^\W\d_]")
_DICE = re.compile(r"[0-9]*d[0-9]+")


class Translator:
    """Without a translation it changes nothing, and lists nothing."""

    def __init__(self, source: Source, report: Report) -> None:
        self._translation, self._all, self._report = source.translation, source.translations, report
        self.units: dict[Key, Unit] = {}
        self.fixed: set[str] = set()
        """The contexts of values that some rule depends on."""

    def name(self, context: str, name: Scalar) -> str:
        found = self._find(context, name, 0, len(name))
        return " ".join(found.split()) if found else str(name)

    def names(self, context: str, name: str) -> tuple[str, ...]:
        """The original and each other name, if it has any. They are the same in every language."""
        found = self._all.texts and dict.fromkeys((str(name), *self._all.of(key_of(context, name))))
        return tuple(found) if len(found) > 1 else ()

    def text(self, context: str, text: Scalar) -> Scalar:
        """A paragraph at a time, so that a change to one leaves the others translated."""
        if self._translation is None or context in self.fixed:
            return text
        found = (
            (start, end, self._find(context, text, start, end)) for start, end in _paragraphs(text)
        )
        return spliced(text, [(start, end, new) for start, end, new in found if new])

    def _find(self, context: str, whole: Scalar, start: int, end: int) -> Scalar | None:
        text = whole[start:end]
        if self._translation is None or not _has_words(text):
            return None
        unit = Unit(context, text, whole.place_of(start, end))
        self.units.setdefault(unit.key, unit)
        found = self._translation.get(unit.key)
        if found is None:
            return None
        if not self._keeps_marks(unit, found):
            return None
        lead, trail = len(found) - len(found.lstrip()), len(found.rstrip())
        return without(found, [(0, lead), (trail, len(found))])

    def _keeps_marks(self, unit: Unit, found: Scalar) -> bool:
        wanted, given = _marks(unit.text), _marks(found)
        lost = [match for mark, match in wanted.items() if mark not in given]
        extra = [match for mark, match in given.items() if mark not in wanted]
        if not lost and not extra:
            return True
        notes = (Note("the original is here", unit.place),)
        if extra:
            message = f"the original has no `{_shown(extra[0])}`"
            place = found.place_of(*extra[0].span())
        else:
            message, place = f"this translation lacks `{_shown(lost[0])}`", found.place
        help = "links and live values stay as they are, but for the words after a `|`"
        if extra and lost:
            help = f"it has `{_shown(lost[0])}`; {help}"
        self._report.error("broken_translation", message, place, notes=notes, help=help)
        return False


def _paragraphs(text: str) -> Iterator[tuple[int, int]]:
    """A fenced block is one, and a line that opens or closes a `:::` passage is none."""
    start, end, fenced = -1, 0, False
    for line in _LINE.finditer(text):
        words = line[0].strip()
        apart = not words or words.startswith(":::")
        if start >= 0 and not fenced and (apart or text.count("\n", end, line.start()) > 1):
            yield start, end
            start = -1
        if fenced or not apart:
            start = start if start >= 0 else line.start() + line[0].index(words)
            end = line.start() + len(line[0].rstrip())
        fenced ^= bool(_FENCE.match(line[0]))
    if start >= 0:
        yield start, end


def _marks(text: str) -> dict[str, re.Match[str]]:
    """What a translation must keep, spelt one way. One web address may stand for another."""
    found: dict[str, re.Match[str]] = {}
    for match in _MARK.finditer(text):
        if match.lastgroup not in (None, "ticks"):
            mark = "".join(match[match.lastgroup].split())
            is_web = match["target"] and re.match("<?https?://", mark)
            found.setdefault("://" if is_web else mark, match)
    return found


def with_marks_of(translation: str, old: str, new: str) -> str:
    """With the links and live values of the original, once an id in those has been renamed."""
    renamed = dict(zip(_marks(old), _marks(new).values(), strict=False))

    def one(match: re.Match[str]) -> str:
        group = match.lastgroup or ""
        other = group in ("live", "list", "link") and renamed.get("".join(match[group].split()))
        return match[0].replace(match[group], other[group], 1) if other else match[0]

    return _MARK.sub(one, translation)


def _shown(match: re.Match[str]) -> str:
    return " ".join((match["target"] or match[0]).split())


def _has_words(text: str) -> bool:
    bare = _MARK.sub(lambda it: it[0].partition("|")[2] if it["link"] else "", text)
    return bool(_LETTER.search(_DICE.sub("", bare)))
