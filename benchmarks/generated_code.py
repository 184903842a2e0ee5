"""Generated formulas and validators, against hand-written Python and other engines."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from datalogic_py import Engine
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from zen import compile_expression

from .measuring import RANMA, Ratio, built_package, per_call
from .shape import bare_shape
from .synthetic import write_rulebook


def _price(current: int) -> int:
    return 8 if current == 0 else current * (6 if current >= 5 else 4)


def _points_in(character: Any, school: str) -> int:
    return sum(talent.cost for talent in character.talents if talent.school == school)


def _is_veteran(character: Any) -> Any:
    return (
        character.attributes["might"] >= 3
        and ("talent_0" in character.owned or "talent_1" in character.owned)
        and character.earned >= 10
    )


def _var(name: str) -> dict[str, str]:
    return {"var": name}


_PRICE = {
    "if": [
        {"==": [_var("current"), 0]},
        8,
        {"*": [_var("current"), {"if": [{">=": [_var("current"), 5]}, 6, 4]}]},
    ]
}
_OF_SCHOOL = {"filter": [_var("talents"), {"==": [_var("school"), "storm"]}]}
_POINTS = {"reduce": [_OF_SCHOOL, {"+": [_var("accumulator"), _var("current.cost")]}, 0]}
_EITHER = {"or": [{"in": ["talent_0", _var("owned")]}, {"in": ["talent_1", _var("owned")]}]}
_VETERAN = {"and": [{">=": [_var("might"), 3]}, _EITHER, {">=": [_var("earned"), 10]}]}


def formulas(scratch: Path) -> Iterator[Ratio]:
    rules = built_package(
        write_rulebook(scratch / "book", 50), scratch / "out", "synthetic_rules._rules"
    )
    step = {
        "earned": 900,
        "attributes": {"might": 4},
        "talents": [f"talent_{n}" for n in range(1, 31)],
    }
    replay = import_module("synthetic_rules._runtime.replay.sheets").replay
    character = replay(rules.BOOK, {"play": step}).progress.character
    talents = [{"cost": t.cost, "school": str(t.school)} for t in character.talents]
    owned = [str(talent) for talent in character.talents]
    plain = SimpleNamespace(
        talents=[SimpleNamespace(**talent) for talent in talents],
        attributes={"might": 4},
        owned=set(owned),
        earned=900,
    )
    yield from _against_peers(
        "a price",
        partial(rules.attribute_price, 5),
        partial(_price, 5),
        {"current": 5},
        _PRICE,
        "current == 0 ? 8 : current * (current >= 5 ? 6 : 4)",
    )
    yield from _against_peers(
        "a filtered sum",
        partial(rules.points_in, character, rules.SCHOOL["storm"]),
        partial(_points_in, plain, "storm"),
        {"talents": talents},
        _POINTS,
        "sum(map(filter(talents, #.school == 'storm'), #.cost))",
    )
    yield from _against_peers(
        "a prerequisite",
        partial(rules.is_veteran, character),
        partial(_is_veteran, plain),
        {"might": 4, "owned": owned, "earned": 900},
        _VETERAN,
        "might >= 3 and ('talent_0' in owned or 'talent_1' in owned) and earned >= 10",
    )


def _against_peers(
    what: str,
    generated: Callable[[], object],
    by_hand: Callable[[], object],
    data: dict[str, Any],
    logic: dict[str, Any],
    zen: str,
) -> Iterator[Ratio]:
    peers = {
        "datalogic-py": partial(Engine().compile(logic).evaluate, data),
        "zen-engine": partial(compile_expression(zen).evaluate, data),
    }
    answers = [function() for function in (generated, by_hand, *peers.values())]
    if any(answer != answers[0] for answer in answers):
        raise RuntimeError(f"the engines disagree on {what}: {answers}")
    ours, hand, *others = per_call(generated, by_hand, *peers.values())
    detail = f"{ours * 1e9:.0f} ns against {hand * 1e9:.0f} ns"
    yield Ratio(f"{what}, times the cost of hand-written Python", ours / hand, detail, at_most=1.5)
    for name, theirs in zip(peers, others, strict=True):
        yield Ratio(f"{what}, times as fast as {name}", theirs / ours, f"{theirs * 1e9:.0f} ns", 1)


def validator(scratch: Path) -> Iterator[Ratio]:
    validate = built_package(RANMA, scratch, "ranma_rules").validate
    built = json.loads((scratch / "schemas" / "ranma" / "sheet.schema.json").read_bytes())
    shapes = {
        "the book's sheet schema": Draft202012Validator(built),
        "a bare schema": Draft202012Validator(bare_shape(import_module("ranma_rules._rules").BOOK)),
    }
    names = ("combatant", "noncombatant", "veteran")
    sheets = [YAML(typ="safe").load(RANMA / "sheets" / f"{name}.yaml") for name in names]

    def accepts_all(check: Callable[[Any], bool]) -> None:
        if not all(map(check, sheets)):
            raise RuntimeError("an example sheet is refused")

    checks = [lambda sheet: validate(sheet).valid, *(shape.is_valid for shape in shapes.values())]
    times = per_call(*(partial(accepts_all, check) for check in checks))
    ours, *others = (seconds / len(sheets) * 1e3 for seconds in times)
    for name, theirs, goal in zip(shapes, others, (2.5, 1), strict=True):
        what = f"validator on ranma sheets, times as fast as jsonschema with {name}"
        yield Ratio(what, theirs / ours, f"{ours:.2f} ms a sheet against {theirs:.2f} ms", goal)

    step = {"earned": 3, "weapons": ["knife"]}
    campaigns = [sheets[0] | {"experience": [step] * length} for length in (500, 5_000)]
    short, long = per_call(*(partial(validate, sheet) for sheet in campaigns), rounds=5)
    detail = f"{long * 1e3:.0f} ms against {short * 1e3:.0f} ms"
    yield Ratio(
        "validator on a campaign ten times as long, times the cost",
        long / short,
        detail,
        at_most=12,
    )
