"""Small random rulebooks, and all that can be had in one, found by trying every sheet."""

from copy import deepcopy
from itertools import islice
from random import Random

PICKS = {"a": "feats", "b": "feats", "c": "feats", "d": "feats", "x": "paths", "y": "paths"}
RATINGS = {"p": "skills", "q": "skills"}
SECTION_OF = PICKS | RATINGS
KINDS = {"feats": "feat", "paths": "path", "skills": "skill"}
HIGHEST = 4
MOST_SHEETS = 450

# Problems of a whole step, which a further purchase in it may mend.
MENDABLE = {"over_budget", "missing_section", "failed_check", "still_needed", "over_limit"}


class Author:
    def __init__(self, seed, exotic, earning=False):
        """With `earning`, the last stage has an income without end."""
        self.random, self.exotic, self.earning = Random(seed), exotic, earning

    def chance(self, share):
        return self.random.random() < share

    def rarely(self, share=0.2):
        return self.exotic and self.chance(share)

    def atom(self):
        pick, number = self.random.choice, self.random.randint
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
        return pick(grants) | ({"when": self.atom()} if self.rarely() else {})

    def entry(self, id):
        entry = {"cost": self.random.randint(-1 if self.rarely() else 1, 3)}
        if self.chance(0.55 if id in PICKS else 0.25):
            entry["requires"] = self.condition()
        if self.chance(0.15):
            entry["excludes"] = self.random.choice([other for other in PICKS if other != id])
        if self.chance(0.15):
            entry["grants"] = [self.grant()]
        if id in RATINGS and self.chance(0.2):
            entry["ranks"] = {2: {"requires": self.condition(0)}}
        if self.rarely(0.25):
            bonus = {"add": self.random.choice([1, 2, -1])}
            bonus["to"] = self.random.choice(["skills.p", "skills.q", "rank"])
            entry["bonuses"] = [bonus | ({"type": "gear"} if self.chance(0.5) else {})]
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
    if verdict.valid and terms.get("repeats") and step.keys() - {"earned"}:
        yield sheet | {stage: [*sheet[stage], {}]}, stage
        return
    chooses = "choices" in book["entries"]["feat"]["d"]
    answered = [({"d": skill}, "feats") for skill in RATINGS if chooses]
    for id, section in [*SECTION_OF.items(), *answered]:
        held = [pick["id"] for pick in verdict.picks]
        changed = deepcopy(step)
        if isinstance(id, dict):
            if section not in terms["buy"] or id in step.get(section, ()):
                continue
            changed.setdefault(section, []).append(id)
        elif id in held and section in terms.get("sell", ()) and set(step) <= {"drop", "earned"}:
            changed.setdefault("drop", {}).setdefault(section, []).append(id)
        elif section not in terms["buy"] or id in step.get(section, ()) and id in PICKS:
            continue
        elif id in PICKS:
            changed.setdefault(section, []).append(id)
        else:
            for rating in range(step.get(section, {}).get(id, 0) + 1, HIGHEST + 1):
                changed = step | {section: step.get(section, {}) | {id: rating}}
                yield sheet | {stage: [*sheet[stage][:-1], changed]}, stage
            continue
        yield sheet | {stage: [*sheet[stage][:-1], changed]}, stage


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
    for sheet, stage in islice(pending, MOST_SHEETS):
        if found >= wanted:
            break
        verdict = validate(sheet)
        errors = [problem for problem in verdict.problems if problem.severity == "error"]
        if any(e.code not in MENDABLE or ".buy." in (e.rule or "") for e in errors):
            continue
        step = sheet[stage][-1]
        bought = [sorted(map(str, step.get(id, ()))) for id in ("feats", "paths")], step.get("drop")
        picks = sorted((p["id"], p["granted_by"] or "", str(p["choices"])) for p in verdict.picks)
        ratings = sorted(step.get("skills", {}).items()), verdict.character["skills"]
        state = repr((sheet["options"], stage, bought, picks, ratings, verdict.budgets))
        if state not in seen:
            seen.add(state)
            found.update(_gains(verdict) if verdict.valid else ())
            pending += _next_sheets(book, sheet, stage, verdict)
    return found & wanted, found >= wanted or len(pending) <= MOST_SHEETS
