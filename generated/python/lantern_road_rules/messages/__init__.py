"""Every sentence that a player or reader sees, by key. It needs only the standard library.

The key `verdict.over_budget` is `over_budget` in `en/verdict.json`. An entry there is a template:
`{name}` stands for an argument, and `{names:or}` for a list, joined as `common.or` says. An entry
may instead have several forms, chosen by the argument that `by` names: the form for that very
value, else for a number its plural category (`one`), else `other`.

An argument may hold links or styled runs. `pieces` leaves it whole, for the caller to set.

Words are in English, unless they are asked for inside `with speaking(language)`. That holds for one
thread or task, and a `Message` keeps the language in which it was made.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, NamedTuple

from .language import ENGLISH, Language

_spoken: ContextVar[Language] = ContextVar("language")
_usual = ENGLISH


def spoken() -> Language:
    return _spoken.get(_usual)


class speaking:
    """A context manager. A verdict or a page enters one, and `contextmanager` is slow."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def __enter__(self) -> None:
        self._token = _spoken.set(self._language)

    def __exit__(self, *_: object) -> None:
        _spoken.reset(self._token)


def always_speak(language: Language) -> None:
    """For a generated package, which has one book and its own copy of this module."""
    global _usual
    _usual = language


class Message(NamedTuple):
    """Something to say. `str` puts it in words."""

    key: str
    arguments: Mapping[str, Any]
    language: Language

    def __str__(self) -> str:
        return _text(pieces(self.key, self.arguments, self.language))

    def __hash__(self) -> int:
        return hash(self.key)


Words = Message | str
"""Plain text is an author's or a player's own."""


class Deferred:
    """Words that take work to find, and may never be read. `str` finds them, once."""

    __slots__ = ("_language", "_words")

    def __init__(self, find: Callable[[], str]) -> None:
        self._words: Callable[[], str] | str = find
        self._language = spoken()

    def __str__(self) -> str:
        if not isinstance(words := self._words, str):
            with speaking(self._language):
                self._words = words = words()
        return words


def message(key: str, /, **arguments: object) -> Message:
    # A verdict makes hundreds, and this is quicker than the constructor.
    return tuple.__new__(Message, (key, arguments, _spoken.get(_usual)))


def translate(key: str, /, **arguments: object) -> str:
    """A message that is put in words at once."""
    return _text(pieces(key, arguments)) if arguments else _spoken.get(_usual).label(key)


def word(text: str) -> str:
    """One of a book's bare words, such as `at_a_price`, as its translation has it."""
    words = spoken().words
    return words.get(text.replace("_", " ").strip(), text) if words else text


def noun(name: str) -> str:
    """A name as it stands inside a sentence."""
    return name if spoken().capitalises_nouns else name.lower()


def codes(texts: Iterable[str]) -> list[Message]:
    """Ids, each marked as something to type."""
    return [message("common.code", text=text) for text in texts]


def joined(joint: str, items: Iterable[object]) -> str:
    return _text(list_pieces(joint, items))


def pieces(key: str, arguments: Mapping[str, Any], language: Language | None = None) -> list[Any]:
    """The template's own text and its arguments, in the order in which they are read."""
    found: list[Any] = []
    language = language or _spoken.get(_usual)
    for text, name, joint in language.template(key, arguments):
        if text:
            found.append(text)
        if joint:
            found += list_pieces(joint, arguments[name], language)
        elif name:
            value = arguments[name]
            found.append(str(value) if type(value) is int else value)
    return found


def list_pieces(joint: str, items: Iterable[Any], language: Language | None = None) -> list[Any]:
    """`joint` names an entry of `common.json`. Its `last` form, if it has one, ends the list."""
    listed = list(items)
    if len(listed) < 2:
        return listed
    language = language or spoken()
    between, last = language.joint(joint)
    found = [piece for item in listed for piece in (between, item)]
    found[-2] = last
    if language.primary == "es":
        found[::2] = map(_in_spanish, found[::2], listed)
    return found[1:]


def _in_spanish(joint: str, item: Any) -> str:
    """Before their own sounds, "y" becomes "e" and "o" becomes "u"."""
    while item and isinstance(item, tuple) and not isinstance(item, Message):
        item = item[0]  # a run of linked words
    if joint.endswith(" y ") and re.match("(?i)h?[ií](?![aeo])", str(item)):
        return f"{joint[:-2]}e "
    return (
        f"{joint[:-2]}u "
        if joint.endswith(" o ") and re.match("(?i)h?[oó]|8", str(item))
        else joint
    )


def show_number(number: int | Fraction) -> str:
    """For people: `4`, `1/2`, `4 1/2`."""
    if type(number) is int:
        return str(number)
    whole, rest = divmod(max(number, -number), 1)
    if not whole or not rest:
        return str(number)
    return f"{'-' if number < 0 else ''}{whole} {rest}"


def _text(parts: list[Any]) -> str:
    text = ""
    for it in parts:
        text += it if type(it) is str else show_number(it) if type(it) is Fraction else str(it)
    return text
