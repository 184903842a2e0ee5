"""The types of formulas: subtyping, common supertypes, and their names in messages."""

from __future__ import annotations

from ..diagnostics import backticked
from ..runtime.values.types import Type

INT = Type("int")
NUMBER = Type("number")
BOOL = Type("bool")
TEXT = Type("text")
DICE = Type("text", dice=True)
CHARACTER = Type("character")
UNKNOWN = Type("unknown")
"""The type of a mistake. It agrees with everything, so that one mistake gives one message."""


def entry_of(*kinds: str) -> Type:
    return Type("entry", kinds)


def list_of(item: Type) -> Type:
    return Type("list", item=item)


def item_of(type: Type) -> Type:
    return type.item or UNKNOWN


def is_number(type: Type) -> bool:
    return type.base in ("int", "number")


def is_entry(type: Type) -> bool:
    return type.base in ("entry", "pick")


def is_known(type: Type) -> bool:
    return type.base != "unknown" and (type.item is None or is_known(type.item))


def fits(found: Type, wanted: Type) -> bool:
    if found is wanted or "unknown" in (found.base, wanted.base):
        return True
    if is_number(found):
        return wanted.base in ("number", found.base)
    if found.base != wanted.base and not (is_entry(found) and is_entry(wanted)):
        return False
    if found.parts != wanted.parts or (wanted.dice and not found.dice):
        return False
    if wanted.words and not (found.words and set(found.words) <= {"", *wanted.words}):
        return False
    return set(found.kinds) <= set(wanted.kinds) and fits(item_of(found), item_of(wanted))


def common(a: Type, b: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    if a == b or b.base == "unknown":
        return a
    if a.base == "unknown":
        return b
    if is_number(a) and is_number(b):
        return NUMBER
    kinds = tuple(dict.fromkeys(a.kinds + b.kinds))
    if is_entry(a) and is_entry(b):
        return Type(a.base if a.base == b.base else "entry", kinds, foreign=a.foreign or b.foreign)
    if a.base != b.base or a.parts or b.parts:
        return None
    if a.base == "text" and a.words and b.words:
        # Where one has all the words, it has them in their order.
        first, second = (b, a) if set(a.words) < set(b.words) else (a, b)
        return Type("text", words=tuple(dict.fromkeys(first.words + second.words)))
    if a.base == "text":
        return TEXT
    item = common(item_of(a), item_of(b))
    return item and Type(a.base, kinds, item=item)


def comparable(a: Type, b: Type) -> bool:
    """Whether two values of these types can ever be equal."""
    if is_entry(a) and is_entry(b):
        return not set(a.kinds).isdisjoint(b.kinds)
    if a.words and b.words:
        return "" in a.words + b.words or not set(a.words).isdisjoint(b.words)
    return common(a, b) is not None


def as_foreign(type: Type, foreign: bool = True) -> Type:
    """With its entries marked as another character's, or no longer."""
    item = type.item and as_foreign(type.item, foreign)
    return type._replace(item=item, foreign=foreign and is_entry(type), section="")


def loosened(type: Type) -> Type:
    """Without its limit to certain words."""
    return type._replace(words=(), item=type.item and loosened(type.item))


def in_words(type: Type) -> str:
    kinds = backticked(type.kinds, " or ")
    if type.words:
        return "one of " + backticked(type.words)
    if type == CHARACTER:
        return "a character"
    if type.dice:
        return "dice, such as `2d6+1`"
    if type.parts:
        return "the results " + ", ".join(f"`{name}`" for name, _ in type.parts)
    if is_entry(type):
        return f"an entry of {kinds}"
    if type.base == "list":
        return f"a list (each item {in_words(item_of(type))})" if is_known(type) else "a list"
    if type.base == "map":
        return f"a map from {kinds} to {in_words(item_of(type))}"
    names = {"int": "a whole number", "number": "a number", "bool": "a condition", "text": "text"}
    return names.get(type.base, "a value")
