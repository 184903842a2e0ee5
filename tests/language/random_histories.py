"""Small random rulebooks full of grants, and legal histories that buy, drop and sell in them."""

import json
from random import Random

SKILLS = ("a", "b", "c")
FEATS = ("f", "g", "h", "i")
POINTS = 60


class Histories:
    """`c` may have `a` as its base, and `b` a maximum that follows `a`."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.flat = random.random() < 0.5
        self.carried = random.random() < 0.4
        self.capped = random.random() < 0.3
        self.most_gear = random.randint(1, 4)
        skills = {id: {} for id in SKILLS}
        if self.carried:
            skills["c"]["rated"] = {"base": "skills.a"}
        if self.capped:
            skills["b"]["rated"] = {"max": "2 + skills.a"}
        if random.random() < 0.3:
            skills["a"]["ranks"] = {2: {"grants": [{"add": 1, "to": "skills.b"}]}}
        self.ranked = "ranks" in skills["a"]
        gear = {"repeat": self.most_gear, "grants": [{"add": "quantity", "to": "skills.b"}]}
        self.rules = {
            "kinds": {"skill": {}, "feat": {}, "item": {}},
            "entries": {
                "skill": skills,
                "feat": {id: self._feat(FEATS[at + 1 :]) for at, id in enumerate(FEATS)},
                "item": {"ring": gear},
            },
            "sections": {
                "feats": {"pick": "feat", "dormant": random.random() < 0.6},
                "skills": {"rate": "skill", "max": 5},
                "gear": {"pick": "item", "quantity": True},
            },
            "budgets": {"points": {"allowed": POINTS}},
            "stages": {"play": self._stage()},
        }

    def _stage(self):
        price, refund = (1, 1) if self.flat else ("new", "current")
        return {
            "repeats": True,
            "buy": {
                "feats": {"pay": {"points": 2}},
                "skills": {"pay": {"points": price}},
                "gear": {"pay": {"points": 1}},
            },
            "sell": {
                "feats": {"refund": "paid"},
                "skills": {"refund": {"points": refund}},
                "gear": {"refund": "paid"},
            },
        }

    def _feat(self, later):
        random = self.random

        def grant():
            skill = f"skills.{random.choice(SKILLS)}"
            return random.choice(
                [
                    {"add": random.choice([1, 2, 4, -1, -3]), "to": skill},
                    {"add": random.choice([1, 2, 4, -1, -3]), "to": skill},
                    {"raise": skill, "to": random.randint(1, 6)},
                    {"set": skill, "to": random.randint(0, 5)},
                    {"add": random.choice([5, -5]), "to": "budgets.points"},
                    *({"give": id, "to": "feats"} for id in later[:1]),
                ]
            )

        feat = {"grants": [grant() for _ in range(random.randint(1, 2))]}
        if random.random() < 0.5:
            needs = [f"skills.{random.choice(SKILLS)} >= 2", *(f"feats.{id}" for id in later)]
            feat["requires"] = random.choice(needs)
        return feat

    def _step(self, verdict, unwinding):
        random, skill = self.random, self.random.choice(SKILLS)
        rating = verdict["skills"].get(skill, 0)
        held = [pick["id"] for pick in verdict.data["picks"] if pick["section"] == "feats"]
        sales = [
            *({"drop": {"feats": [id]}} for id in held),
            {"drop": {"gear": [{"ring": random.randint(1, 2)}]}},
            {"skills": {skill: rating - random.randint(1, 2)}},
        ]
        purchases = [
            *({"feats": [id]} for id in random.sample(FEATS, 2)),
            {"gear": [{"ring": random.randint(1, 3)}]},
            *({"skills": {skill: rating + gain}} for gain in (1, 3)),
        ]
        return random.choice(sales if unwinding else sales + purchases)

    def walk(self, game, tries=36):
        """Each legal sheet on the way, with its verdict. It gives things back more as it goes."""
        steps, verdict = [], game.judge("play: []")
        for turn in range(tries):
            longer = [*steps, self._step(verdict, unwinding=turn % 18 >= 11)]
            judged = game.judge(json.dumps({"play": longer}))
            if judged.valid:
                steps, verdict = longer, judged
                yield steps, verdict
