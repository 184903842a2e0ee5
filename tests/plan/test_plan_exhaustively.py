"""On small random rulebooks, a plan costs what trying every step shows to be the least."""

import json
from functools import partial
from itertools import islice
from random import Random

import rulewright
from small_games import FEATS, SKILLS, Author, Everything, paid, purchases
from thoroughness import sized

GOALS = 8


def written(author, folder):
    """The author's first rulebook that compiles, with a sheet that is valid under it."""
    while True:
        (folder / "rulebook.yaml").write_text(json.dumps(author.rulebook()))
        try:
            book = rulewright.load(folder)
        except rulewright.RulesError:
            continue
        for sheet in (author.sheet() for _ in range(5)):
            if rulewright.validate(book, sheet).valid:
                return book, sheet


def extended(sheet, plan):
    earlier = [] if plan.replaces else sheet.get("play") or []
    return sheet | {"play": [*earlier, *plan.steps]} if plan.steps else sheet


def cost_of(book, sheet, plan):
    before, after = (rulewright.validate(book, s) for s in (sheet, extended(sheet, plan)))
    assert after.valid
    spent = paid(after.ledger)
    spent.subtract(paid(before.ledger))
    assert {id: n for id, n in plan.cost.items() if n} == {id: n for id, n in spent.items() if n}
    had = purchases(before.ledger) if plan.steps else 0
    return spent["points"], spent["slots"], purchases(after.ledger) - had


def needs_its_income(book, sheet, goal, plan):
    steps = [dict(step) for step in plan.steps]
    earning = [s for s in steps if s.get("earned", 0) > sheet.get("play", {}).get("earned", 0)]
    if not earning:
        return True
    earning[-1]["earned"] -= 1
    poorer = sheet | {"play": steps}
    verdict, rich = (rulewright.validate(book, s) for s in (poorer, extended(sheet, plan)))
    same = verdict.valid and verdict.ledger == rich.ledger
    return not (same and rulewright.evaluate(book, goal, poorer))


def compare(seed, folder):
    """Gives what became of each goal."""
    author = Author(seed)
    book, sheet = written(author, folder)
    everything = Everything(author, partial(rulewright.validate, book), sheet)
    for goal in [author.condition(most=3) for _ in range(GOALS)]:
        case = f"seed {seed}: {goal} from {sheet}"
        ranked = sorted(everything.characters, key=lambda each: each[0])
        met = (cost for cost, each in ranked if rulewright.evaluate(book, goal, each))
        costs, plan = list(islice(met, 1)), rulewright.plan(book, sheet, goal)
        if plan.reachable is None:
            yield "undecided"
        elif not plan.reachable:
            assert plan.reasons and not costs, f"{case}: {plan}"
            yield "out of reach"
        elif not plan.steps:
            assert rulewright.evaluate(book, goal, sheet), case
            yield "holds"
        else:
            assert rulewright.evaluate(book, goal, extended(sheet, plan)), case
            assert needs_its_income(book, sheet, goal, plan), f"{case}: {plan.steps}"
            cost = cost_of(book, sheet, plan)
            if not plan.cheapest:
                yield "undecided"
            elif costs and cost == min(costs):
                yield "equal"
            else:
                # The longest steps, and the dearest characters of a large game, are not tried.
                assert cost < min(costs, default=(1000,)), (
                    f"{case}: {plan.steps} costs {cost}, not {min(costs, default=None)}"
                )
                yield "longer steps" if cost < everything.horizon else "dear"


def test_costs_agree_with_exhaustive_search(tmp_path):
    outcomes = []
    for seed in range(sized(6, 20)):
        folder = tmp_path / str(seed)
        folder.mkdir()
        outcomes += compare(seed, folder)
    assert outcomes.count("equal") >= len(outcomes) / 3
    assert outcomes.count("longer steps") <= len(outcomes) / 10
    assert outcomes.count("undecided") <= len(outcomes) / 100
    assert "out of reach" in outcomes


def wandered(book, sheet, author, random, waiving=0):
    """The sheet after some legal steps at random, which go further than trying all of them can.

    Of the steps that break rules, the GM allows the share `waiving`.
    """
    steps = list(sheet.get("play", ()))
    most = len(steps) + 7
    for _ in range(60):
        step = {"earned": random.choice([0, 3, 9, 9])} if author.earns else {}
        if random.random() < 0.6:
            step["skills"] = {random.choice(SKILLS): random.randint(0, 3 + bool(waiving))}
        if random.random() < 0.6:
            step["feats"] = [random.choice([*FEATS[:3], *({"e": id} for id in SKILLS)])]
        if random.random() < 0.2:
            step["drop"] = {"feats": [random.choice(FEATS)]}
        verdict = rulewright.validate(book, sheet | {"play": [*steps, step]})
        if not verdict.valid and random.random() < waiving:
            step["waive"] = {x.rule: "Why not?" for x in verdict.problems if x.severity == "error"}
            verdict = rulewright.validate(book, sheet | {"play": [*steps, step]})
        if len(steps) < most and verdict.valid:
            steps.append(step)
            yield sheet | {"play": list(steps)}


def walk(seed, folder):
    """Gives how many plans it compared with a history. The sheet may have one of its own."""
    author, random, count = Author(seed), Random(seed), 0
    book, sheet = written(author, folder)
    if not author.repeats:
        return 0
    past = wandered(book, sheet, author, random, waiving=random.choice([0, 0.3]))
    *_, sheet = sheet, *islice(past, random.choice([0, 2, 4]))
    before = paid(rulewright.validate(book, sheet).ledger)
    for longer in list(wandered(book, sheet, author, random))[::3]:
        verdict = rulewright.validate(book, longer)
        skills, feats = verdict.character["skills"], verdict.character["feats"]
        parts = [f"skills.{id} == {skills.get(id, 0)}" for id in SKILLS]
        parts += [f"{'not ' * (id not in feats)}feats.{id}" for id in FEATS]
        plan = rulewright.plan(book, sheet, " and ".join(parts), limit=4000)
        spent = paid(verdict.ledger) - before
        assert plan.reachable is not False, (seed, sheet, longer, plan.reasons)
        if plan.cheapest and plan.steps:
            cost = cost_of(book, sheet, plan)[:2]
            assert cost <= (spent["points"], spent["slots"]), (seed, sheet, longer)
            count += 1
    return count


def test_no_legal_history_beats_a_proof(tmp_path):
    seeds = range(40, 40 + sized(12, 40))
    assert sum(walk(seed, tmp_path) for seed in seeds) >= len(seeds) / 2
