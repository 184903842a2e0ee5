"""What a template cannot know of the words put into it. Only this module looks at their letters."""

from __future__ import annotations

import re

from . import noun as in_a_sentence
from . import spoken

# Only an ending that is surely a plain plural: "1 point", but not "1 bonu".
_PLURAL_ENDING = re.compile("(?<=[bdgklmnprtwy])s$")
_NESTED_BRACKETS = re.compile(r"\([^()]*\(")
LONGEST_LINE = 100


def plural(noun: str, tag: str) -> str:
    """For a name whose author gave none. Only an English one can be guessed."""
    if tag.partition("-")[0] != "en":
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def singular(noun: str, tag: str = "") -> str:
    """Of a budget or a pool. Only an English one can be guessed; a translation states its own."""
    if not tag and (stated := spoken().singulars.get(noun)):
        return stated
    is_english = (tag or spoken().tag).partition("-")[0] == "en"
    return _PLURAL_ENDING.sub("", noun) if is_english else noun


def is_plural(noun: str) -> bool:
    """Surely so, though `singular` may not know what to do: "Freebies", "Copies"."""
    return spoken().primary == "en" and noun.endswith("es")


def number(noun: str) -> str:
    """Chooses the form of a message whose verb agrees with the noun."""
    return "plural" if noun.endswith("s") else "singular"


def onset(noun: str) -> str:
    """Chooses the form of a message that has "a" or "an" before the noun."""
    return "vowel" if noun[:1].lower() in "aeio" else "consonant"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (text[-1:] not in ".!?")


def has_pause(text: str) -> bool:
    """Whether a comma after it would be taken for one of its own."""
    return "," in text or ";" in text


def is_long(text: str) -> bool:
    """Whether it runs past a line, or has brackets within brackets."""
    return len(text) > LONGEST_LINE or bool(_NESTED_BRACKETS.search(text))


def common(name: str) -> str:
    """A name as a common noun. One with further capitals may be a proper one, and stays."""
    return in_a_sentence(name) if name[1:] == name[1:].lower() else name
