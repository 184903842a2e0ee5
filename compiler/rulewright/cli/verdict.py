"""A verdict's character and ledger, laid out for reading."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import Any

from ..diagnostics import width
from ..messages import show_number, translate, word
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Rules, Section
from ..runtime.values.types import Type
from ..runtime.values.verdict import Line, Verdict

Row = Sequence[str]


def character_lines(verdict: Verdict, rules: Rules[Any]) -> Iterator[str]:
    names = _Names(rules)
    rows = [(s.name, _section(s, verdict, names)) for s in rules.sections]
    rows += [(d.name, [names.value(verdict.character.get(d.id), d.gives)]) for d in rules.derived]
    yield translate("terminal.character")
    yield from aligned(
        [
            ("" if number else heading, item)
            for heading, items in rows
            for number, item in enumerate(items)
            if item
        ]
    )


def status_lines(status: Mapping[str, Any], rules: Rules[Any]) -> Iterator[str]:
    """What play changes: pools, the sections of play, and figures with their bonuses."""
    figures = {key: status[key] for key in ("character", "effective", "derived", "picks")}
    verdict, names = replace(Verdict((), {}, {}, {}, (), ()), **figures), _Names(rules)
    times = {time.id: time.name for time in rules.times}
    pools = (pool for pool in status["pools"] if pool["max"] != 0 or pool["left"])
    rows = [(pool["name"], _pool(pool, rules)) for pool in pools]
    for section in sorted(rules.sections, key=lambda section: not section.play):
        picks = [pick for pick in verdict.picks if pick["section"] == section.id]
        items = _section(section, verdict, names)
        for at, pick in enumerate(picks):
            for time, left in pick.get("lasts", {}).items():
                items[at] = translate(
                    "terminal.lasts", pick=items[at], time=times[time], count=left
                )
        if picks and not section.play:
            items = [item for item, pick in zip(items, picks, strict=True) if pick.get("derived")]
        rows += [("" if at else section.name, item) for at, item in enumerate(items)]
    rows += [(d.name, names.value(verdict.character.get(d.id), d.gives)) for d in rules.derived]
    yield from aligned([row for row in rows if row[1]])


def _pool(pool: Mapping[str, Any], rules: Rules[Any]) -> str:
    sorts = next(it.sorts for it in rules.pools if it.id == pool["id"])
    marks = [f"{it.name} {pool['sorts'][it.id]}" for it in sorts if pool["sorts"][it.id]]
    left, most = str(pool["left"]), pool["max"]
    left = left if most is None else translate("terminal.left_of", left=left, most=most)
    return _described(left, marks)


def ledger_lines(verdict: Verdict, rules: Rules[Any]) -> Iterator[str]:
    stages = {stage.id: stage.name for stage in rules.stages}
    budgets = {budget.id: budget.name for budget in rules.budgets}

    def step(line: Line) -> str:
        stage, number = (*line.keys, "", "")[:2]
        name = stages.get(str(stage), str(stage).capitalize())
        if not isinstance(number, int):
            return name
        return translate("terminal.step", stage=name, number=number + 1)

    entries = [(step(line), row) for line in verdict.ledger for row in ledger_rows(line, budgets)]
    lines = aligned([row for _, row in entries], right=(1,))
    for heading, group in groupby(entries, itemgetter(0)):
        yield heading
        yield from (next(lines) for _ in group)
    used = [(budgets[id], *balance) for id, balance in verdict.budgets.items() if any(balance)]
    if used:
        rows = [(n, *map(show_number, (have, spent, have - spent))) for n, have, spent in used]
        yield translate("terminal.budgets")
        head = map(translate, ("terminal.allowed", "terminal.spent", "terminal.left"))
        yield from aligned([("", *head), *rows], right=(1, 2, 3))


def ledger_rows(line: Line, budgets: Mapping[str, str]) -> Iterator[Row]:
    if line.budget is not None:
        yield line.item, show_number(line.cost), budgets[line.budget]
    else:
        yield (
            line.item,
            "",
            translate("terminal.granted_by", source=line.granted_by) if line.granted_by else "",
        )
    for name, change in line.adjustments:
        yield "  " + translate("terminal.including", name=name, change=_signed(change)), "", ""


def _signed(change: Number) -> str:
    return f"{'+' if change > 0 else ''}{show_number(change)}"


class _Names:
    """Values of a verdict, with each entry under its printed name."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.kinds = {kind.id: kind for kind in rules.kinds}
        self.entries = {(e.kind, e.id): e.name for kind in rules.kinds for e in kind.entries}

    def entry(self, id: str, type: Type) -> str:
        return next((self.entries[k, id] for k in type.kinds if (k, id) in self.entries), id)

    def answers(self, values: Mapping[str, Any], kinds: Sequence[str]) -> list[str]:
        types = {name: t for kind in kinds for name, t in self.kinds[kind].attributes.items()}
        return [
            f"{word(name).replace('_', ' ')}: {self.value(value, types.get(name, Type('text')))}"
            for name, value in values.items()
            if name != "text" and value not in ([], {})
        ]

    def derived(self, values: Mapping[str, Any], kind: str) -> str:
        """An entry's derived values, to follow its name."""
        declared = {
            value.id: value
            for owner in self.kinds.values()
            if kind in (owner.id, *owner.members)
            for value in owner.derived
        }
        said = (
            (declared[id].name, self.value(it, declared[id].gives)) for id, it in values.items()
        )
        listed = "; ".join(f"{name} {value}" for name, value in said if value)
        return listed and f": {listed}"

    def has_specialties(self, id: str, section: Section[Any]) -> bool:
        kind = self.kinds[self.kind_of(id, section.type)]
        return bool(kind.choices) or any(it.choices for it in kind.entries if it.id == id)

    def kind_of(self, id: str, type: Type) -> str:
        return next((kind for kind in type.kinds if (kind, id) in self.entries), type.kinds[0])

    def value(self, value: Any, type: Type) -> str:
        if value is None or isinstance(value, bool):
            return "" if value is None else translate("common.yes" if value else "common.no")
        if isinstance(value, list):
            return ", ".join(self.value(item, type.item or type) for item in value)
        if isinstance(value, dict) and type.base == "pick":
            if isinstance(name := value.get("name"), str):
                answers = {id: answer for id, answer in value.items() if id != "name"}
            else:
                [(id, answers)] = value.items()
                name = self.entry(id, type)
            return _described(name, self.answers(answers, type.kinds))
        if isinstance(value, dict):
            item = type.item or Type("number")
            return ", ".join(
                f"{self.entry(k, type)} {self.value(v, item)}" for k, v in value.items()
            )
        if type.base in ("int", "number"):
            return show_number(Fraction(value))
        return word(value) if type.words else self.entry(str(value), type)


def _section(section: Section[Any], verdict: Verdict, names: _Names) -> list[str]:
    held = verdict.character.get(section.id)
    if section.form == "number":
        return [names.value(held, section.type)] if held else []
    if section.form == "ratings":
        return list(_ratings(section, verdict, names))
    return [_pick(pick, section, names) for pick in verdict.picks if pick["section"] == section.id]


def _ratings(section: Section[Any], verdict: Verdict, names: _Names) -> Iterator[str]:
    """One at 0 is shown if bonuses change it, or it has some derived figure."""
    plain, changed = (
        _by_specialty(it.get(section.id) or {}) for it in (verdict.character, verdict.effective)
    )
    derived: dict[tuple[str, str], Any] = {}
    for id, values in verdict.derived.get(section.id, {}).items():
        nested = names.has_specialties(id, section)
        derived |= _by_specialty({id: values}) if nested else {(id, ""): values}

    def said(rating: Any) -> str:
        label = section.label(Fraction(rating))
        return label if isinstance(label, str) else show_number(label)

    for key in plain | changed | {key: its for key, its in derived.items() if any(its.values())}:
        id, specialty = key
        line = _described(names.entry(id, section.type), [specialty] if specialty else [])
        line += f" {said(plain.get(key, 0))}"
        if key in changed:
            line += " " + translate("terminal.with_bonuses", rating=said(changed[key]))
        yield line + names.derived(derived.get(key, {}), names.kind_of(id, section.type))


def _by_specialty(ratings: Mapping[str, Any]) -> dict[tuple[str, str], Any]:
    return {
        (id, specialty): figure
        for id, rating in ratings.items()
        for specialty, figure in (rating.items() if isinstance(rating, dict) else [("", rating)])
    }


def _pick(pick: Mapping[str, Any], section: Section[Any], names: _Names) -> str:
    details = names.answers(pick.get("choices") or pick.get("fields") or {}, [pick["kind"]])
    if pick["granted_by"]:
        details.append(translate("terminal.granted_by", source=pick["granted_by"]))
    if pick["dormant"]:
        details.append(translate("verdict.sheet_dormant"))
    derived = pick.get("derived", {}) if section.entry_rules else {}
    return _described(pick["name"], details) + names.derived(derived, pick["kind"])


def _described(name: str, details: Sequence[str]) -> str:
    return f"{name} ({'; '.join(details)})" if details else name


def aligned(rows: Sequence[Row], right: Sequence[int] = ()) -> Iterator[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        cells = [gaps[n] + cell if n in right else cell + gaps[n] for n, cell in enumerate(row)]
        yield ("  " + "  ".join(cells)).rstrip()
