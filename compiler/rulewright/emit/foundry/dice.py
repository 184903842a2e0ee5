"""A roll in Foundry's dice notation, where it is a sum of dice and numbers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...formula.lowering import lower
from ...formula.tree import Formula
from ...runtime.values.rules import Function

_MOST_DICE = 999
"""In one of Foundry's terms."""
_MOST_PARTS = 1_000


@dataclass(frozen=True, eq=False)
class _Throw:
    """Compared by identity: a throw that a `let` names is the same one wherever it is used."""

    notation: str


_Sum = Mapping[_Throw | None, int]
"""What each throw is multiplied by; under None, the plain number."""


class _NotASum(Exception):
    pass


def dice_formula(roll: Function[Formula], rolls: Mapping[str, Function[Formula]]) -> str:
    """With the defaults of its inputs. Empty if Foundry's notation cannot say it."""
    try:
        terms = _Reader(rolls).call(roll, [_number(it.default) for it in roll.inputs])
    except _NotASum:
        return ""
    throws = {throw: times for throw, times in terms.items() if throw and times}
    # Foundry takes the total of the highest faces for the highest total.
    if not throws or min(throws.values()) < 0:
        return ""
    text = " + ".join(it.notation + (f" * {n}" if n > 1 else "") for it, n in throws.items())
    plus = terms.get(None, 0)
    return f"{text} {'-' if plus < 0 else '+'} {abs(plus)}" if plus else text


def _number(value: object) -> _Sum:
    if type(value) is not int:
        raise _NotASum
    return {None: value}


def _constant(terms: _Sum) -> int:
    if any(terms):
        raise _NotASum
    return terms[None]


def _added(a: _Sum, b: _Sum, times: int) -> _Sum:
    return {key: a.get(key, 0) + times * b.get(key, 0) for key in (*a, *b)}


def _throw(count: int, sides: int, keep: str = "") -> _Sum:
    if not (0 < count <= _MOST_DICE and sides > 0):
        raise _NotASum
    return {_Throw(f"{count}d{sides}{keep}"): 1}


class _Reader:
    def __init__(self, rolls: Mapping[str, Function[Formula]]) -> None:
        self._rolls, self._parts = rolls, 0

    def call(self, roll: Function[Formula], inputs: list[_Sum]) -> _Sum:
        names = {field.id: value for field, value in zip(roll.inputs, inputs, strict=True)}
        return self._read(lower(roll.body.node, frozenset()), names)

    def _read(self, tree: Any, names: Mapping[str, _Sum]) -> _Sum:
        def read(part: Any) -> _Sum:
            return self._read(part, names)

        def whole(part: Any) -> int:
            return _constant(read(part))

        self._parts += 1
        if self._parts > _MOST_PARTS:  # rolls that call one another can double at each level
            raise _NotASum
        match tree:
            case ["local", name]:
                return names[name]
            case ["let", name, value, body]:
                return self._read(body, {**names, name: read(value)})
            case ["roll", id, *inputs]:
                return self.call(self._rolls[id], list(map(read, inputs)))
            case ["figure", _, value, *_]:
                return read(value)
            case ["+" | "-" as sign, a, b]:
                return _added(read(a), read(b), 1 if sign == "+" else -1)
            case ["neg", a]:
                return _added({}, read(a), -1)
            case ["*", a, b]:
                factor, terms = sorted((read(a), read(b)), key=any)
                return _added({}, terms, _constant(factor))
            case ["dice", count, sides]:
                return _throw(whole(count), whole(sides))
            case ["total", count, ["dice", 1, sides]]:
                return _throw(whole(count), whole(sides))
            case ["highest" | "lowest" as end, keep, count, ["dice", 1, sides]] if whole(keep) > 0:
                return _throw(whole(count), whole(sides), f"k{end[0]}{whole(keep)}")
        return _number(tree)
