"""Small random rulebooks, and all that can be had in one, found by trying every sheet."""

import json
from random import Random

PICKS = {"a": "feats", "b": "feats", "c": "feats", "d": "feats", "x": "paths", "y": "paths"}
RATINGS = {"p": "skills", "q": "skills"}
SECTION_OF = PICKS | RATINGS
KINDS = {"feats": "feat", "paths": "path", "skills": "skill"}
HIGHEST = 4
MOST_SHEETS = 600

# Problems of a whole step, which a further purchase in it may mend.
MENDABLE = {"over_budget", "missing_section", "failed_check", "still_needed", "over_limit"}
MENDABLE |= {"missing_choice", "unspent"}


class Author:
    def __init__(self, seed, exotic, earning=False, intricate=False):
        """With `earning`, the last stage has an income without end. An `intricate` book has
        grants that ask, references, records, quantities and the like."""
        self.random, self.exotic, self.earning = Random(seed), exotic, earning
        self.intricate = intricate

    def chance(self, share):
        return self.random.random() < share

    def rarely(self, share=0.2):
        return self.exotic and self.chance(share)

    def sometimes(self, share=0.3):
        return self.intricate and self.chance(share)

    def atom(self):
        pick, number = self.random.choice, self.random.randint
        if self.sometimes():
            return pick(
                [
                    f"fame >= {number(1, 3)}",
                    f"{pick('ab')} in held",
                    f"any(effective(f.worth) >= {number(2, 5)} for f in feats)",
                    f"any(f.taken_at {pick(['<', '>='])} {number(1, 2)} for f in feats)",
                    f"effective(skills.p, without = gear) >= {number(2, 5)}",
                    f"effective(skills.{pick('pq')}) {pick(['>=', '>=', '<'])} {number(1, 6)}",
                    f"sum(f.quantity for f in feats) >= {number(2, 4)}",
                    "any(f.granted for f in feats)",
                    f"step.number {pick(['==', '>='])} 2",
                ]
            )
        if self.rarely(0.25):
            return pick(
                [
                    f"count(f for f in feats where f.cost > 1) >= {number(1, 3)}",
                    f"count(feats) <= {number(0, 2)}",
                    f"skills.p + skills.q >= {number(2, 7)}",
                    f"sum(f.cost for f in feats) >= {number(2, 6)}",
                    f"all(f.cost < {number(2, 3)} for f in feats)",
                    f"skills.{pick('pq')} {pick(['<', '==', '!='])} {number(1, 3)}",
                    "skills.p > skills.q",
                    f"rank >= {number(1, 4)}",
                    "options.hard",
                    f"effective(skills.{pick('pq')}) >= {number(2, 5)}",
                    f"effective(rank) >= {number(1, 4)}",
                    f"any(f.skill == {pick('pq')} for f in feats)",
                ]
            )
        if self.chance(0.25):
            return f"skills.{pick('pq')} >= {number(1, HIGHEST)}"
        id = pick(list(PICKS))
        return f"{id} in {PICKS[id]}"

    def condition(self, depth=2):
        if depth == 0 or self.chance(0.45):
            return f"not ({self.atom()})" if self.chance(0.12) else self.atom()
        if self.rarely(0.15):
            return f"not ({self.condition(1)})"
        parts = [self.condition(depth - 1) for _ in range(3)]
        form = self.random.choice(["({} and {})", "({} or {})", "at_least(2, {}, {}, {})"])
        return form.format(*parts)

    def grant(self):
        pick = self.random.choice
        id = pick(list(PICKS))
        grants = [
            {"give": id, "to": PICKS[id]},
            {"add": 1, "to": f"skills.{pick('pq')}"},
            {"raise": f"skills.{pick('pq')}", "to": pick([2, 3])},
            {"add": 2, "to": "budgets.points"},
        ]
        if self.exotic:
            grants += [{"set": f"skills.{pick('pq')}", "to": 1}, {"add": -1, "to": "skills.p"}]
        if self.sometimes(0.6):
            grants = [
                {"add": pick([1, 2]), "to": "fame"},
                {"give": self.random.sample("abcd", 2), "to": "feats"},
                {"give": self.random.sample("abcd", 3), "choose": pick([1, 1, 2]), "to": "feats"},
                {"give": "path", "choose": 1, "to": "paths"},
            ]
        return pick(grants) | ({"when": self.atom()} if self.rarely() else {})

    def entry(self, id):
        entry = {"cost": self.random.randint(-1 if self.rarely() else 1, 3)}
        if self.chance(0.55 if id in PICKS else 0.25):
            entry["requires"] = self.condition()
        if self.chance(0.15):
            entry["excludes"] = self.random.choice([other for other in PICKS if other != id])
        if self.chance(0.15) or self.sometimes(0.2):
            entry["grants"] = [self.grant()]
        if id in RATINGS and self.chance(0.2):
            entry["ranks"] = {2: {"requires": self.condition(0)}}
        if self.rarely(0.25):
            bonus = {"add": self.random.choice([1, 2, -1])}
            bonus["to"] = self.random.choice(["skills.p", "skills.q", "rank"])
            entry["bonuses"] = [bonus | ({"type": "gear"} if self.chance(0.5) else {})]
        if self.sometimes():
            operation = self.random.choice(["add", "set", "multiply", "at_least", "at_most"])
            amount = self.random.choice(["1/2", 2] if operation == "multiply" else [1, 2, 5])
            aims = [{"to": "skills.p"}, {"to": "skills.q"}, {"to": "f.worth", "for": "f in feats"}]
            typed = self.random.choice([{}, {"type": "gear"}, {"type": "luck"}])
            entry["bonuses"] = [{operation: amount} | self.random.choice(aims) | typed]
        if id == "c" and self.sometimes(0.25):
            entry["choices"] = {"on": {"type": "owned feats", "where": "on != c"}}
        if id == "d" and self.exotic:
            entry |= self.choosing()
        if PICKS.get(id) == "feats" and self.rarely(0.05):
            entry["replaces"] = self.random.choice("abcd")
        return entry

    def choosing(self):
        """The rules of an entry that asks for a skill."""
        rules = {"choices": {"skill": {"type": "optional skill"}}}
        if self.chance(0.5):
            rules["choices"]["skill"] = {"type": "skill", "default": "p"}
            if self.sometimes(0.5):
                del rules["choices"]["skill"]["default"]
            if self.chance(0.4):
                rules["choices"]["skill"]["where"] = "skills[skill] >= 1"
        if self.chance(0.5):
            rules[self.random.choice(["grants", "bonuses"])] = [{"add": 1, "to": "skills[skill]"}]
        if self.chance(0.2):
            rules["repeat"] = {"per": "skill"}
        return rules

    def buy(self, budget, share):
        buy = {}
        for section in KINDS:
            if self.chance(share):
                buy[section] = {"pay": {budget: "cost"}} if budget and self.chance(0.8) else {}
                if self.chance(0.15):
                    buy[section]["limit"] = self.random.randint(1, 2)
                if section == "skills" and self.chance(0.3):
                    buy[section]["max"] = self.random.randint(1, 3)
                if self.rarely(0.1):
                    buy[section]["requires"] = self.atom()
        return buy

    def complicate(self, book):
        sections, stages, pick = book["sections"], book["stages"], self.random.choice
        book["kinds"]["feat"]["derived"] = {"worth": "cost + skills.p"}
        book["bonus_types"]["luck"] = {"stacks": True, "max": 2, "order": pick([0, 1])}
        sections |= {"fame": {"number": "int"}, "held": {"from": "feats", "limit": 1}}
        sections["feats"]["records"] = {"taken_at": "skills.q"}
        if self.chance(0.25):
            sections["feats"]["quantity"] = True
            book["kinds"]["feat"]["repeat"] = False
            book["entries"]["feat"]["a"]["repeat"] = 2
        if self.chance(0.25):
            book["entries"]["skill"]["p"]["rated"] = {"base": "floor(skills.q / 2)"}
        if self.chance(0.25) and "later" in stages:
            book["budgets"]["extra"]["resets"] = pick(["step", "stage"])
        for stage in stages.values():
            stage["any_order"] = self.chance(0.3)
            if "in held" in repr(book["entries"]) and self.chance(0.7):
                stage["buy"]["held"] = {}
            if "sell" in stage:
                stage["sell"]["feats"]["granted"] = self.chance(0.5)

    def book(self):
        number = self.random.randint
        sections = {
            "feats": {"pick": "feat"} | ({"limit": number(1, 3)} if self.chance(0.3) else {}),
            "paths": {"pick": "path", "single": self.chance(0.6), "required": self.rarely()},
            "skills": {"rate": "skill", "max": number(2, HIGHEST)},
        }
        stages = {"first": {"buy": self.buy("points", 0.9)}}
        if self.chance(0.65):
            budget = self.random.choice(["points", "extra", None])
            stages["later"] = {"repeats": self.chance(0.7), "buy": self.buy(budget, 0.7)}
            if self.rarely(0.3):
                stages["later"]["sell"] = {"feats": {"refund": "paid"}}
        book = {
            "id": "random",
            "kinds": {kind: {"fields": {"cost": "int"}} for kind in KINDS.values()},
            "entries": {
                kind: {id: self.entry(id) for id in SECTION_OF if SECTION_OF[id] == section}
                for section, kind in KINDS.items()
            },
            "sections": dict(self.random.sample(list(sections.items()), 3)),
            "stages": stages,
            "budgets": {"points": {"allowed": number(2, 10)}, "extra": {"allowed": number(1, 5)}},
            "derived": {},
            "bonus_types": {"gear": {}},
            "options": {"hard": {}},
        }
        if self.earning:
            book["sections"] = {"earned": {"number": "int"}} | book["sections"]
            book["budgets"]["experience"] = {"allowed": "earned"}
            stages["later"] = {
                "repeats": True,
                "buy": {"earned": {}} | self.buy("experience", 0.85),
            } | ({"sell": {"feats": {"refund": "paid"}}} if self.chance(0.2) else {})
        if self.intricate:
            self.complicate(book)
        single = sections["paths"]["single"]
        held = "(if given(paths) then 1 else 0)" if single else "count(paths)"
        book["derived"]["rank"] = f"{held} + floor(skills.q / 2)"
        if self.chance(0.15):
            book["paths"] = {"feat": [self.random.sample("abcd", 3) for _ in range(2)]}
        if self.rarely():
            rule = self.random.choice(["sum(f.cost for f in feats) <= 4", "skills.p <= skills.q"])
            book["checks"] = {"balance": {"rule": rule}}
        return _with_single(book) if single else book


def _with_single(part):
    """A single pick is compared, where a list is searched."""
    if isinstance(part, dict):
        return {key: _with_single(value) for key, value in part.items()}
    if isinstance(part, list):
        return [_with_single(item) for item in part]
    if isinstance(part, str):
        return part.replace("x in paths", "paths == x").replace("y in paths", "paths == y")
    return part


def _next_sheets(book, sheet, stage, verdict):
    """The sheet with one more purchase, step or stage, each with the stage that it is then in."""
    stages = list(book["stages"])
    terms, step = book["stages"][stage], sheet[stage][-1]
    faults = {problem.keys[0] for problem in verdict.problems if problem.severity == "error"}
    if stage not in faults and stage != stages[-1]:
        income = {"earned": 100} if "earned" in book["sections"] else {}
        yield sheet | {stages[-1]: [income]}, stages[-1]
    if verdict.valid and terms.get("repeats") and (step.keys() - {"earned"} or _counts_steps(book)):
        yield sheet | {stage: [*sheet[stage], {}]}, stage
        if step.keys() - {"earned"}:
            return
    held, sold = [pick["id"] for pick in verdict.picks], terms.get("sell", ())
    asked = any(problem.code == "missing_choice" for problem in verdict.problems)
    for section, pick in _picks(book):
        listed = step.get(section, [])
        if (asked or section in terms["buy"]) and pick not in listed:
            yield _with_last(sheet, stage, step | {section: [*listed, pick]}), stage
        if pick in held and section in sold and set(step) <= {"drop", "earned"}:
            dropped = [*step.get("drop", {}).get(section, ()), pick]
            yield _with_last(sheet, stage, step | {"drop": {section: dropped}}), stage
    for id in RATINGS if "skills" in terms["buy"] else ():
        rated = step.get("skills", {})
        for rating in range(rated.get(id, 0) + 1, HIGHEST + 1):
            yield _with_last(sheet, stage, step | {"skills": rated | {id: rating}}), stage


def _counts_steps(book):
    return "step.number" in repr(book)


def _with_last(sheet, stage, step):
    return sheet | {stage: [*sheet[stage][:-1], step]}


def _picks(book):
    feats = book["entries"]["feat"]
    yield from (
        (section, id) for id, section in PICKS.items() if id != "c" or "choices" not in feats[id]
    )
    yield from (("feats", {"c": id}) for id in "abd" if "choices" in feats["c"])
    yield from (("feats", {"d": id}) for id in RATINGS if "choices" in feats["d"])
    yield from (("held", id) for id in "ab" if "held" in book["sections"])
    if feats["a"].get("repeat") == 2:
        yield "feats", {"a": {"quantity": 2}}


def _gains(verdict):
    """All that the ledger shows was had at some time: ids, and `q@2` for a rank."""
    for line in verdict.ledger:
        id, *rest = line.item.lower().replace(",", "").split()
        if id in PICKS:
            yield id
        elif id in RATINGS and int(rest[2]) > 0:
            yield from (id, *(f"{id}@{rank}" for rank in range(2, int(rest[2]) + 1)))


def all_in_reach(book, validate, wanted):
    """Which of `wanted` some valid sheet has, and whether the search went to its end."""
    found, seen = set(), set()
    options = [[], ["hard"]] if "options.hard" in repr(book) else [[]]
    pending = [({"options": chosen, "first": [{}]}, "first") for chosen in options]
    tried, counting = set(), _counts_steps(book)
    for sheet, stage in pending:
        if found >= wanted or len(tried) > MOST_SHEETS:
            break
        if (text := json.dumps(sheet, sort_keys=True)) in tried:
            continue
        tried.add(text)
        verdict = validate(sheet)
        errors = [problem for problem in verdict.problems if problem.severity == "error"]
        if any(e.code not in MENDABLE or ".buy." in (e.rule or "") for e in errors):
            continue
        step = sheet[stage][-1]
        bought = [sorted(map(str, step.get(id, ()))) for id in ("feats", "paths", "held")]
        bought += [step.get("drop"), counting and min(len(sheet[stage]), 3)]
        picks = sorted((p["id"], p["granted_by"] or "", str(p["choices"])) for p in verdict.picks)
        ratings = sorted(step.get("skills", {}).items()), verdict.character["skills"]
        ratings += (verdict.character.get("fame"),)
        state = repr((sheet["options"], stage, bought, picks, ratings, verdict.budgets))
        if state not in seen:
            seen.add(state)
            found.update(_gains(verdict) if verdict.valid else ())
            pending += _next_sheets(book, sheet, stage, verdict)
    return found & wanted, found >= wanted or len(tried) <= MOST_SHEETS
