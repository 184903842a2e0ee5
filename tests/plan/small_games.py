"""Small random rulebooks, and every character in one, found by trying every step."""

import heapq
import re
from collections import Counter
from copy import deepcopy
from itertools import count
from math import inf
from random import Random

FEATS, SKILLS, HIGHEST = ("a", "b", "c", "e"), ("p", "q"), 3
MOST_CHARACTERS = 24
INCOMES = (3, 7, 1000)
"""The most that can be earned at each level."""


class Author:
    def __init__(self, seed):
        self.random = Random(seed)
        self.pick, self.number = self.random.choice, self.random.randint
        self.repeats = self.chance(0.7)
        self.earns = self.chance(0.6)
        self.levels = self.earns and self.chance(0.35)
        self.slots = self.chance(0.3)
        self.per_step = self.repeats and self.chance(0.2)
        self.sells = self.repeats and self.chance(0.35)
        self.twice = self.chance(0.25)
        self.loses = self.sells
        self.intricate = seed % 2
        """It has grants that ask, records, quantities, moving bases and the like."""

    def chance(self, share):
        return self.random.random() < share

    def sometimes(self, share=0.25):
        return self.intricate and self.chance(share)

    def atom(self):
        feat, skill, n = self.pick(FEATS), self.pick(SKILLS), self.number(1, HIGHEST)
        usual = [f"feats.{feat}", f"skills.{skill} >= {n}"] * 4
        rare = [
            f"not feats.{feat}",
            f"skills.{skill} < {n}",
            f"skills.{skill} == {n}",
            f"sum(skills) >= {n + 1}",
            f"max(skills) > {n - 1}",
            f"count(feats) >= {n}",
            f"effective(skills.{skill}) >= {n + 1}",
            f"effective(power) >= {n + 2}",
            f"any(f.skill == {skill} for f in feats)",
            "skills.p > skills.q",
            f"at_least(2, feats.a, feats.b, skills.{skill} >= 2)",
        ]
        if self.sometimes(0.15):
            recorded = f"any(f.taken_at >= {n - 1} for f in feats)"
            return self.pick([f"fame >= {n}", f"any(f.worth > {n + 2} for f in feats)", recorded])
        return self.pick(usual + rare + [f"level >= {self.number(2, 3)}"] * 4 * self.levels)

    def condition(self, most=2):
        joined = self.atom()
        for _ in range(self.number(0, most - 1)):
            joined = f"({joined}) {self.pick(['and', 'and', 'or'])} {self.atom()}"
        return joined

    def grant(self, own):
        skill, feat = self.pick(SKILLS), self.pick([f for f in FEATS if f not in (own, "e")])
        target = "skills[skill]" if own == "e" else f"skills.{skill}"
        grants = [
            {"add": self.pick([1, 1, 2, -1]), "to": target},
            {"raise": target, "to": 2},
            {"set": target, "to": self.number(1, 3)},
            {"add": self.number(1, 3), "to": "budgets.slots" if self.slots else "budgets.points"},
            {"give": feat, "to": "feats", "when": f"not feats.{feat}"},
            {"add": 1, "to": target, "when": self.atom()},
        ]
        if self.sometimes(0.6):
            others = [f for f in FEATS if f != own]
            asking = {"give": self.random.sample(others, 2), "choose": 1, "to": "feats"}
            return self.pick([asking, {"give": feat, "to": "feats"}, {"add": 2, "to": "fame"}])
        return self.pick(grants[3:5] if own in SKILLS else grants)

    def feat(self, id):
        feat = {"cost": self.number(0, 5)}
        if id == "e":
            feat["choices"] = {"skill": {"type": "skill"}}
            if self.chance(0.3):
                feat["choices"]["skill"]["where"] = "skills[skill] >= 1"
            if self.twice:
                feat["repeat"] = self.pick([2, {"per": "skill"}])
            if self.twice and self.sometimes(0.5):
                feat["repeat"] = {"max": 2, "per": "skill", "max_each": 2, "ranks_each": True}
                feat["ranks"] = {2: {"grants": [{"add": 1, "to": "skills[skill]"}]}}
        if self.chance(0.45):
            feat["requires"] = self.condition()
        if self.chance(0.45):
            feat["grants"] = [self.grant(id)]
        if self.chance(0.3):
            to = self.pick(["power", "skills[skill]" if id == "e" else "skills.p"])
            feat["bonuses"] = [{"add": self.pick([1, 2, -1]), "to": to}]
            if self.sometimes(0.7):
                feat["bonuses"] = [
                    {self.pick(["set", "multiply", "at_least", "at_most"]): 2, "to": to}
                ]
            if self.chance(0.5):
                feat["bonuses"][0]["type"] = "gear"
        if id == "a" and self.chance(0.3):
            feat[self.pick(["excludes", "replaces"])] = "b"
            self.loses = self.sells or "replaces" in feat
        return feat

    def skill(self, id):
        if not self.chance(0.25):
            return {}
        rank = self.pick([{"requires": self.atom()}, {"grants": [self.grant(id)]}])
        return {"ranks": {self.number(1, HIGHEST): rank}}

    def last_stage(self):
        prices = ["2", "new", "1 + 2 * current", "4 - current", "if feats.a then 1 else 3"]
        prices += ["4 - level"] * 2 * self.levels
        skills = {"pay": {"points": self.pick(prices)}}
        feats = {"pay": {"points": self.pick(["cost", "cost", "cost + count(feats)"])}}
        if self.slots and self.chance(0.5):
            feats["pay"]["slots"] = 1
        elif self.slots:
            self.pick([feats, skills])["use_first"] = [{"budget": "slots"}]
        if self.chance(0.2):
            self.pick([feats, skills])["limit"] = self.pick([1, 2, "1 + skills.p"])
        if self.chance(0.15):
            skills["max"] = "level" if self.levels else "1 + count(feats)"
        if self.per_step:
            first, second = self.random.sample([("skills", skills), ("feats", feats)], 2)
            bought = "sum(step.skills)" if first[0] == "skills" else "count(step.feats)"
            if self.chance(0.5):
                second[1]["requires"] = f"{bought} > 0"
            else:
                second[1]["pay"]["points"] = f"if {bought} > 0 then 1 else 4"
        stage = {"repeats": self.repeats, "buy": {"skills": skills, "feats": feats}}
        if self.earns:
            stage["buy"]["earned"] = {}
        if self.sells:
            refund = self.pick(["paid", {"points": 0}])
            stage["sell"] = self.pick(
                [{"feats": {"refund": refund}}, {"feats": {"refund": refund, "limit": 1}}]
                + [{"skills": {"refund": refund}}]
            )
        return stage

    def rulebook(self):
        sections = {
            "skills": {
                "rate": "skill",
                "max": self.pick([HIGHEST] * 5 + ["2 + count(feats) mod 2"]),
            },
            "feats": {"pick": "feat"},
        }
        if self.chance(0.25):
            sections["feats"]["limit"] = self.pick([2, "1 + skills.q"])
        if self.sells and self.chance(0.25):
            sections["feats"]["dormant"] = True
        order = self.random.sample(sorted(sections), 2)
        allowed = "earned" if self.earns else self.number(5, 12)
        book = {
            "id": "game",
            "bonus_types": {"gear": {}},
            "kinds": {"skill": {}, "feat": {"fields": {"cost": "int"}}},
            "entries": {
                "skill": {id: self.skill(id) for id in SKILLS},
                "feat": {id: self.feat(id) for id in FEATS},
            },
            "sections": {"earned": {"number": "int", "min": 0}, **{s: sections[s] for s in order}},
            "budgets": {"points": {"allowed": allowed}, "slots": {"allowed": self.number(0, 2)}},
            "derived": {"power": "skills.p + 1", "level": "min(3, 1 + floor(earned / 4))"},
            "stages": {"youth": {"buy": {"skills": {}, "feats": {}}}, "play": self.last_stage()},
        }
        if self.chance(0.25):
            rules = ["skills.p <= skills.q + 1", "count(feats) <= 1 + sum(skills)"]
            rules += ["feats.a == feats.c", f"not feats.b or {self.atom()}"]
            book["checks"] = {"balance": {"rule": self.pick(rules)}}
        if self.intricate:
            self.complicate(book)
        return book

    def complicate(self, book):
        book["kinds"]["feat"]["derived"] = {"worth": "cost + skills.q"}
        book["sections"]["fame"] = {"number": "int"}
        book["sections"]["feats"]["records"] = {"taken_at": "skills.p"}
        book["stages"]["play"]["any_order"] = self.chance(0.3)
        if self.chance(0.2):
            book["sections"]["feats"]["quantity"], book["kinds"]["feat"]["repeat"] = True, False
        if self.chance(0.2):
            book["entries"]["skill"]["q"]["rated"] = {"base": "floor(skills.p / 2)"}
        if self.chance(0.3) and self.slots:
            book["budgets"]["slots"]["resets"] = "step"

    def sheet(self):
        def step():
            return {
                "skills": {id: self.number(1, 2) for id in SKILLS if self.chance(0.25)},
                "feats": [id for id in FEATS[:3] if self.chance(0.2)],
            }

        sheet = {self.pick(["youth", "youth", "start"]): step()}
        if not self.repeats and self.chance(0.4):
            sheet["play"] = step() | ({"earned": 3} if self.earns else {})
        return sheet


def paid(ledger):
    found = Counter()
    for line in ledger:
        if line.keys[0] == "play" and line.budget and line.cost > 0:
            found[line.budget] += line.cost
    return found


def purchases(ledger):
    """Each pick and drop is one, and so is each point by which a rating is raised or lowered."""
    picks = len(
        {x.keys for x in ledger if x.keys[0] == "play" and "feats" in x.keys and not x.granted_by}
    )
    points = 0
    for line in {(x.keys, x.item, x.granted_by): x for x in ledger}.values():  # one a budget
        change = re.fullmatch(r"(\w) (\d) to (\d)", line.item)
        if change and line.keys[0] == "play" and line.keys[-1] == change[1].lower():
            rise = int(change[3]) - int(change[2])
            # A purchase's line takes in what its own grants added.
            points += -rise if line.granted_by else abs(rise)
    return picks + points


class Everything:
    """Every character that the last stage leads to, with the least that each costs."""

    def __init__(self, author, validate, sheet):
        self._author, self._validate = author, validate
        self._written = sheet.get("play", {})
        self.characters = []
        """Pairs of a cost and a sheet. A cost is points, slots and purchases."""
        self.horizon = (inf,)
        """Characters that cost this much or more may be missing."""
        outset = sheet | {"play": []}
        if author.repeats:
            self._search(outset)
            return
        had = self._cost(validate(sheet))
        found = {}
        for cost, longer, verdict in self._steps(outset, validate(outset), most=4):
            cost = tuple(a - b for a, b in zip(cost, had, strict=True))
            key = self._key(verdict)
            found[key] = min(found.get(key, (cost, longer)), (cost, longer), key=lambda x: x[0])
        self.characters += found.values()

    def _search(self, outset):
        serial, seen = count(), set()
        queue = [((0, 0, 0), next(serial), outset, self._validate(outset))]
        while queue:
            cost, _, sheet, verdict = heapq.heappop(queue)
            if (key := self._key(verdict)) in seen:
                continue
            seen.add(key)
            self.characters.append((cost, sheet))
            if len(seen) == MOST_CHARACTERS:
                self.horizon = cost
                return
            for total, longer, after in self._steps(sheet, verdict, most=2):
                if self._key(after) not in seen:
                    heapq.heappush(queue, (total, next(serial), longer, after))

    def _key(self, verdict):
        """What a pick paid and granted matters where it can be lost."""
        picks = []
        for pick in verdict.picks:
            lines = [line for line in verdict.ledger if line.path == pick["path"]]
            history = [(line.item, line.budget, line.cost) for line in lines] * self._author.loses
            picks.append(
                str([pick[key] for key in ("id", "choices", "dormant", "granted_by")] + history)
            )
        left = [min(allowed - spent, 20) for allowed, spent in verdict.budgets.values()]
        return repr(
            [
                sorted(picks),
                verdict.character["skills"],
                verdict.character["earned"],
                left,
                verdict.character.get("fame"),
            ]
        )

    def _cost(self, verdict):
        spent = paid(verdict.ledger)
        return spent["points"], spent["slots"], purchases(verdict.ledger)

    def _steps(self, sheet, verdict, most):
        """The sheet with each legal step that has at most so many things in it."""
        author, before = self._author, verdict.character["earned"]
        earned = before + self._written.get("earned", 0)
        totals = (INCOMES if author.levels else INCOMES[-1:]) if author.earns else ()
        for total in [n for n in totals if n >= earned] or [earned]:
            income = {"earned": total - before} if author.earns else {}
            for step in self._bodies(verdict, most):
                longer = sheet | {"play": [*sheet["play"], step | income]}
                if (after := self._validate(longer)).valid:
                    yield self._cost(after), longer, after

    def _bodies(self, verdict, most):
        written = self._written
        picks = [*FEATS[:3], *({"e": skill} for skill in SKILLS)]
        held = [pick for pick in verdict.picks if not pick["granted_by"]]
        drops = [{"e": p["choices"]["skill"]} if p["id"] == "e" else p["id"] for p in held]

        def lists(options, longest):
            yield []
            for option in options if longest else ():
                others = [o for o in options if o != option or (self._author.twice and "e" in o)]
                for rest in lists(others, longest - 1):
                    if sum("e" in o for o in (option, *rest)) <= 1 + self._author.twice:
                        yield [option, *rest]

        ratings = [deepcopy(written.get("skills", {}))]
        for skill in SKILLS:
            least = written.get("skills", {}).get(skill, -1) + 1
            if not self._author.sells and self._author.repeats:
                least = verdict.character["skills"].get(skill, 0)
            ratings += [r | {skill: n} for r in ratings for n in range(least, HIGHEST + 1)]
        for skills in ratings:
            room = most - len(skills)
            for dropped in lists(drops if self._author.sells else [], room):
                for feats in lists(picks, min(room - len(dropped), 3)):
                    step = {"skills": skills, "feats": [*written.get("feats", ()), *feats]}
                    yield step | ({"drop": {"feats": dropped}} if dropped else {})
