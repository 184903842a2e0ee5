from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..diagnostics import printable
from ..messages import grammar, show_number
from ..project.book import compiled, program_of
from ..project.mixing import mixed
from ..project.plan import LIMIT, offers, plan
from ..project.validate import read_sheet, sheet_errors
from ..runtime.replay.offers import Offer
from ..runtime.values.numbers import Number
from ..runtime.values.rules import Rules
from . import options
from .options import Format
from .output import counted, print_answer, print_json, say, showing_progress
from .steps import steps_as_yaml
from .verdict import aligned, ledger_rows

if TYPE_CHECKING:
    from ..planning.result import Plan


@click.command()
@options.rulebook
@click.argument("sheet", type=options.PATH)
@click.argument("goal", required=False)
@click.option("--keep", is_flag=True, help="Drop and lower nothing.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=LIMIT,
    metavar="N",
    help="The most work for the search to do, in the solver's nodes.",
)
@options.format
def command(
    rulebook: str, sheet: Path, goal: str | None, keep: bool, limit: int, format: Format
) -> None:
    """Find the cheapest legal steps to a goal.

    GOAL is a formula. Without one, this lists what the character on SHEET can buy.
    """
    if goal is None:
        _list_offers(rulebook, sheet, format)
    book = mixed(rulebook, sheet)
    with showing_progress(logged=False) as progress:
        found = plan(book, sheet, goal, keep=keep, limit=limit, progress=progress)
    if format is Format.json:
        print_json(found.to_dict())
    else:
        written = read_sheet(sheet).get(found.stage)
        lines = _plan_lines(
            found,
            compiled(book, gm=True).model.rules,
            isinstance(written, Mapping) and bool(written),
        )
        say(printable("\n".join(lines)))


def _plan_lines(found: Plan, rules: Rules[Any], lone_step: bool) -> Iterator[str]:
    """`lone_step` says that the sheet has the stage as one mapping, not as a list."""
    reasons = [f"  - {reason}" for reason in found.reasons]
    if not found.reachable:
        yield (
            "Out of reach:" if found.reachable is False else "No plan found, but there may be one:"
        )
        yield from reasons
        return
    if not found.steps:
        yield "The goal holds already."
        return
    cost = _amounts(found.cost, rules) or "nothing"
    refund = f", and gets back {_amounts(found.refund, rules)}" if found.refund else ""
    yield f"{'The cheapest plan' if found.cheapest else 'This plan'} costs {cost}{refund}."
    budgets = {budget.id: budget.name for budget in rules.budgets}
    yield from aligned([row for line in found.ledger for row in ledger_rows(line, budgets)], (1,))
    yield from (f"{problem.severity}: {problem.message}" for problem in found.problems)
    if reasons:
        yield from ("There may be a cheaper one:", *reasons)
    if rules.stages[-1].repeats:
        first = "Make your one step a list item, with `- `. Then add" if lone_step else "Add"
        yield f"\n{first} to `{found.stage}` on the sheet:\n"
        yield steps_as_yaml(list(found.steps))
    else:
        yield f"\n{'Replace' if found.replaces else 'Add'} `{found.stage}` on the sheet:\n"
        yield steps_as_yaml(found.steps[0])


def _amounts(amounts: Mapping[str, Number], rules: Rules[Any]) -> str:
    names = {budget.id: budget.name for budget in rules.budgets}
    named = ((n, grammar.singular(names[id]) if n == 1 else names[id]) for id, n in amounts.items())
    return ", ".join(f"{show_number(n)} {name}" for n, name in named if n)


def _list_offers(rulebook: str, sheet: Path, format: Format) -> NoReturn:
    tree = read_sheet(sheet)
    book = mixed(rulebook, tree)
    found, program = offers(book, tree), program_of(book)
    data = {"offers": [offer.to_dict() for offer in found]}
    print_answer(data, _offer_lines(found, program.rules), sheet_errors(program, tree), format)


def _offer_lines(found: Sequence[Offer], rules: Rules[Any]) -> Iterator[str]:
    sections = {section.id: section.name for section in rules.sections}
    now = [offer for offer in found if offer.available]
    dear = [o for o in found if {problem.code for problem in o.problems} == {"over_budget"}]
    if not now:
        yield "Nothing can be bought now."
    for heading, group in (("For sale now", now), ("With more to spend", dear)):
        rows, shown = [], ""
        for offer in group:
            name = offer.name + ("" if offer.rating is None else f" {show_number(offer.rating)}")
            asks = f"choose {', '.join(offer.choices)}" if offer.choices else ""
            section = "" if offer.section == shown else sections[offer.section]
            price = _amounts(offer.cost, rules) or ("" if asks else "free")
            rows.append((section, name, price, asks))
            shown = offer.section
        if rows:
            yield from (heading, *aligned(rows))
    if barred := len(found) - len(now) - len(dear):
        others = counted(barred, "other thing")
        yield f"The rules bar {others} for now. Name one as a goal to see why."
