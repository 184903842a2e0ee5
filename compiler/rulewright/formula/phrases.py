"""Rich text: a sequence of phrases, each of which may link to an address in the rulebook."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ..messages import list_pieces, pieces, show_number, translate, word
from ..runtime.values.numbers import Number

_GLYPHS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


class Phrase(NamedTuple):
    text: str
    address: str = ""


Words = tuple[Phrase, ...]


def say(*parts: str | Words) -> Words:
    """The parts one after another, with neighbouring plain text joined."""
    said: list[Phrase] = []
    plain = ""
    for part in parts:
        if isinstance(part, str):
            plain += part
            continue
        for phrase in part:
            if not phrase.address:
                plain += phrase.text
            elif phrase.text:
                said += (Phrase(plain), phrase) if plain else (phrase,)
                plain = ""
    return (*said, Phrase(plain)) if plain else tuple(said)


def join(items: Iterable[str | Words], between: str) -> Words:
    parts = [part for item in items for part in (between, item)]
    return say(*parts[1:])


def tell(key: str, /, **arguments: object) -> Words:
    """A message of the catalogue, with the links that its arguments hold."""
    return say(*pieces(key, arguments)) if arguments else say(translate(key))


def series(items: Iterable[str | Words], joint: str = "all_of") -> Words:
    """`a, b and c`, or as another joint of the catalogue has it."""
    return say(*list_pieces(joint, items))


def text_of(words: Words) -> str:
    return "".join([phrase.text for phrase in words])


def capital(words: Words) -> Words:
    if not words:
        return words
    text, address = words[0]
    return (Phrase(capitalised(text), address), *words[1:])


def spaced(id: str) -> str:
    return word(id).replace("_", " ").strip() or id


def titled(id: str) -> str:
    """`short_by` as "Short by". A translation keeps its own capitals."""
    return capitalised(spaced(id)) if word(id) != id else spaced(id).capitalize()


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def figure(number: Number) -> str:
    """`4`, `4½`, `2/5`."""
    if isinstance(number, int):
        return str(number)
    whole, rest = divmod(abs(Fraction(number)), 1)
    if rest not in _GLYPHS:
        return show_number(number)
    return f"{'-' if number < 0 else ''}{whole or ''}{_GLYPHS[rest]}"
