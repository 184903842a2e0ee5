"""What is known of a language apart from any book: its catalogue, and CLDR's facts by Babel."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .language import ENGLISH, Entry, Language, Plurals, Relation, catalogue

if TYPE_CHECKING:
    from babel import Locale

_HERE = Path(__file__).parent
_TAG = re.compile(
    r"([a-z]{2,3})(-[a-z]{4})?(-(?:[a-z]{2}|[0-9]{3}))?(-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))?",
    re.IGNORECASE | re.ASCII,
)


def canonical_tag(written: str) -> str | None:
    """`pt_br` as `pt-BR`. None if it is no language with at most a script, region and variant."""
    found = _TAG.fullmatch(written.replace("_", "-"))
    if found is None:
        return None
    language, script, region, variant = found.groups("")
    return language.lower() + script.title() + region.upper() + variant.lower()


def lineage(tag: str) -> list[str]:
    """`de`, and then `de-AT`."""
    subtags = tag.split("-")
    return ["-".join(subtags[: end + 1]) for end in range(len(subtags))]


def shipped_tags() -> list[str]:
    return sorted(file.parent.name for file in _HERE.glob("*/common.json"))


@cache
def shipped_entries(tag: str) -> dict[str, Entry]:
    """By key. Empty if no catalogue is shipped for just this tag."""
    return {
        f"{file.stem}.{name}": entry
        for file in sorted((_HERE / tag).glob("*.json"))
        for name, entry in catalogue(file.stem, tag).items()
    }


@cache
def shipped_language(tag: str) -> Language:
    """With no entries, if none are shipped for it."""
    primary = lineage(tag)[0]
    if primary == "en":
        return ENGLISH if tag == "en" else Language(tag)
    return Language(tag, shipped_entries(primary), _plurals(tag))


def own_name(tag: str) -> str:
    """What its speakers call it."""
    locale = _locale(tag)
    name = (locale and locale.get_display_name()) or tag
    return name[:1].upper() + name[1:]


def is_right_to_left(tag: str) -> bool:
    locale = None if lineage(tag)[0] == "en" else _locale(tag)
    return bool(locale and locale.text_direction == "rtl")


@cache
def _locale(tag: str) -> Locale | None:
    from babel import Locale, localedata  # an English book never needs it

    names = (it.replace("-", "_") for it in reversed(lineage(tag)))
    return next((Locale.parse(name) for name in names if localedata.exists(name)), None)


def _plurals(tag: str) -> Plurals:
    locale = _locale(tag)
    if locale is None:
        return ENGLISH.plurals
    return {category: tuple(_cases(rule)) for category, rule in locale.plural_form.abstract}


def _cases(rule: Any) -> Iterator[tuple[Relation, ...]]:
    """Babel's tree of a rule, for whole numbers, as alternatives."""
    op, args = rule
    if op == "or":
        yield from (case for arg in args for case in _cases(arg))
    elif op == "and":
        yield from (left + right for left in _cases(args[0]) for right in _cases(args[1]))
    else:
        inside = op != "not"
        _, operand, (_, listed) = args if inside else args[0][1]
        ranges = tuple((low[1][0], high[1][0]) for low, high in listed)
        (name, _), modulus = (
            (operand[1][0], operand[1][1][1][0]) if operand[0] == "mod" else (operand, 0)
        )
        if name in ("n", "i"):
            yield ((modulus, inside, ranges),)
        elif any(low == 0 for low, _ in ranges) == inside:  # all other operands are 0
            yield ()
