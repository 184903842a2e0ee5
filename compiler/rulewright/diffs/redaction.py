"""Keeps out of the editions page what an old release published and the book now withholds.

A secret is known by its address, by its name, and by each run of four words that the public book
does not have. Where in doubt, less is shown.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..model.context import name_for
from ..runtime.values.address import Address
from ..source.book import Source
from ..source.secrets import every_thing, scalars
from ..source.tree import Keys, Tree
from .edition import Edition, Json, without_links
from .outline import PROSE
from .results import Change

Words = tuple[str, ...]

_RUN = 4
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W_\u0e00-\u0eff\u3040-\u9fff]+")
"""In scripts without spaces, a letter."""
_SENTENCE_END = re.compile(r"((?<=[.!?])\s+|(?<=[。！？])|\n(?=\s*[\n#|*+-]))")
_SLOT = re.compile(r"\[\[.*?\]\]|\{\{.*?\}\}", re.DOTALL)


def _words(text: str) -> Words:
    return tuple(_WORD.findall(text.casefold()))


def _runs(text: str) -> Iterator[Words]:
    """All those of up to `_RUN` words."""
    words = _words(text)
    return (words[at : at + n] for at in range(len(words)) for n in range(1, _RUN + 1))


def _marks_of(text: str) -> Iterator[Words]:
    """The runs by which it is known. A bundle has other words for its links and live values."""
    for sentence in _SENTENCE_END.split(text):
        pieces = [*map(_words, _SLOT.split(sentence))]
        for words in pieces:
            if len(words) >= _RUN:
                yield from (words[at : at + _RUN] for at in range(len(words) - _RUN + 1))
            elif len(words) >= min(2, len(pieces)):
                yield words


def _names(id: str, thing: Tree) -> Iterator[str]:
    yield from (id, name_for(id, title=True)) if id else ()  # an example has none
    if isinstance(thing, Keys):
        yield from (*thing.words("name"), *thing.words("formerly"))


class Redaction:
    def __init__(self, whole: Source, public: Source, releases: Iterable[Json]) -> None:
        secret = whole.secrets.things
        self._addresses = set(secret)
        shown = set(scalars(public.tree, *public.chapters.values()))
        withheld = set(scalars(whole.tree, *whole.chapters.values())) - shown
        texts = [*whole.secrets.passages, *(text for text in withheld if len(_words(text)) > 1)]
        self._texts = set(map(_words, withheld))
        """One of a single word is no mark, as it may be an id or a figure."""
        names: set[str] = set()
        for address, id, thing in every_thing(whole.tree) if secret else ():
            if address in secret:
                names.update(_names(id, thing))
                formerly = thing.words("formerly") if isinstance(thing, Keys) else ()
                self._addresses.update(address.parent / old for old in formerly)
        for bundle in releases if secret else ():
            things = Edition(bundle).things.items()
            names.update(it.get("name", "") for at, it in things if self._is_secret(at))
        self._names = {words[:_RUN] for name in names if (words := _words(name))}
        self._marks = self._names.union(*map(_marks_of, texts))
        for _, id, thing in every_thing(public.tree) if self._marks else ():
            self._names.difference_update(map(_words, _names(id, thing)))
            self._marks.difference_update(*map(_runs, _names(id, thing)))
        for text in shown if self._marks else ():
            self._marks.difference_update(_runs(text))

    def _is_secret(self, address: Address) -> bool:
        kind = address.group == "entries" and Address("kinds", address.parts[1])
        return address in self._addresses or kind in self._addresses

    def bundle(self, release: Json) -> Json:
        """Without each sentence that is secret now, so that no erratum can quote it."""
        withholds = self._marks or self._texts
        kept: Json = self._without_sentences(release, "") if withholds else release
        return kept

    def _without_sentences(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            pairs = ((k, self._without_sentences(item, k)) for k, item in value.items())
            return {k: item for k, item in pairs if item or not value[k]}
        if isinstance(value, list):
            return [self._without_sentences(item, "") for item in value]
        if not isinstance(value, str) or key not in PROSE:
            return value
        sentences = () if _words(value) in self._texts else _SENTENCE_END.split(value)
        kept = (it for it in sentences if self._marks.isdisjoint(_runs(without_links(it))))
        return "".join(kept).strip()

    def changes(self, changes: Iterable[Change]) -> Iterator[Change]:
        """None about a secret, and none with a figure or a rule that names one."""
        for change in changes:
            if self._is_secret(change.address) or self._tells(change.part, self._names):
                continue
            marks = (self._marks,) if change.action == "reworded" else (self._marks, self._names)
            told = any(self._tells(it or "", m) for it in (change.old, change.new) for m in marks)
            yield replace(change, old=None, new=None) if told else change

    def _tells(self, text: str, marks: set[Words]) -> bool:
        return bool(marks) and not marks.isdisjoint(_runs(without_links(text)))
