"""Seeded sheets for any bundle: a walk that buys at random, and mostly keeps what is legal."""

import json
import re
from math import inf
from random import Random

JUNK = [
    *(None, True, False, 0, -1, 3, 2.5, 1e-7, 1e30, 10**13, 999_999),
    *("", " ", "x", "yes", "+2", "4½", "1/0", "-3/2", "٣", "1e3", " 2 ", "𝔄é\n", "İß’s", "x" * 70),
    *("__proto__", "constructor", "_app", "name", "a.b", "*"),
    *([], {}, [[]], [None], [1, "x"], {"name": None}, {"name": "Own"}, {"a": 1, "b": 2}, {"": 1}),
]
WORDS = ["cats", "Cats", "old maps", "tea", "Étoile", "toString"]
DICE = ["d6", "2d6+1", "3 D 4 − 2", "0d8-0", 4, "-1", "d0", "2d"]
WALK_LENGTH = 60
MOST_ANSWERS = 4


def copied(data):
    """As JSON data, with its keys in the order in which a JavaScript object keeps them."""

    def ordered(pairs):
        return dict(sorted(pairs, key=lambda pair: int(pair[0]) if pair[0].isdigit() else inf))

    return json.loads(json.dumps(data), object_pairs_hook=ordered)


def errors_in(verdict):
    return sum(problem["severity"] == "error" for problem in verdict["problems"])


class Values:
    """Values that mostly fit their type."""

    def __init__(self, bundle, seed):
        self.bundle, self.random = bundle, Random(seed)
        self.kinds = {kind["id"]: kind for kind in bundle["kinds"]}
        self.owned = []
        """The picks of the verdict on the sheet that is being changed."""

    def chance(self, share):
        return self.random.random() < share

    def any_of(self, items, otherwise="nothing"):
        items = list(items)
        return self.random.choice(items) if items else otherwise

    def entry(self, kinds):
        entries = [entry for kind in kinds for entry in self.bundle["entries"][kind].values()]
        return self.any_of(entries, {"id": "nothing", "kind": kinds[0]})

    def value(self, type, field=None, depth=0):
        base, bounds = type["base"], field or {}
        if base in ("int", "number"):
            low = bounds["min"] if isinstance(bounds.get("min"), int) else 0
            number = low + self.random.choice([-1, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 7])
            return f"{2 * number + 1}/2" if base == "number" and self.chance(0.3) else number
        if base == "bool":
            return self.chance(0.5)
        if base == "text":
            return self.any_of(type.get("words", DICE if "dice" in type else WORDS))
        if base == "character":
            return {}
        if base == "entry":
            return self.entry(type["kinds"])["id"]
        if base == "pick":
            pointer = {"source": type["section"], "entry_rules": False} if "section" in type else {}
            return self.pick(type["kinds"], pointer, depth + 1)
        items = [self.value(type["item"], field, depth) for _ in range(self.random.randrange(3))]
        return items if base == "list" else {self.entry(type["kinds"])["id"]: it for it in items}

    def record(self, fields, depth=0):
        def wanted(field):
            needed = not field.keys() & {"optional", "default", "rank"}
            share = 0.05 if "recorded" in field else 0.97 if needed else 0.3
            return depth < 3 and self.chance(share)

        return {f["id"]: self.value(f["type"], f, depth) for f in fields if wanted(f)}

    def choices(self, entry, section):
        owners = [entry, self.kinds[entry["kind"]]] if section.get("entry_rules", True) else []
        counted = [{"id": "quantity", "type": {"base": "int"}, "min": 1, "default": 1}]
        listed = [choice for owner in (*owners, section) for choice in owner.get("choices", [])]
        return listed + counted * section.get("quantity", False)

    def reference(self, pick, section, depth):
        """An owned pick, with some of its answers and those that the section asks."""
        theirs = {id: it for id, it in pick.get("choices", {}).items() if self.chance(0.4)}
        answers = theirs | self.record(section.get("choices", []), depth)
        return {pick["id"] or pick["name"]: answers} if answers else pick["id"] or pick["name"]

    def pick(self, kinds, section, depth=0, entry=None):
        owned = [pick for pick in self.owned if pick["section"] == section.get("source")]
        if owned and self.chance(0.9):
            return self.reference(self.any_of(owned), section, depth)
        entry = entry or self.entry(kinds)
        kind = self.kinds[entry["kind"]]
        if kind.get("custom") and (entry["id"] == "nothing" or self.chance(0.4)):
            fields = [field for field in kind.get("fields", []) if field.get("custom", True)]
            stated = self.record(fields + self.choices({"kind": kind["id"]}, section), depth)
            return {"name": self.any_of([*WORDS, entry["id"]]), **stated}
        answers = self.record(self.choices(entry, section), depth)
        if len(answers) == 1 and self.chance(0.3):
            [answers] = answers.values()
        return entry["id"] if answers == {} else {entry["id"]: answers}


class Walker(Values):
    def walk(self, judge, count, starts=()):
        """Yields each sheet with its verdict."""
        for number in range(count):
            if number % WALK_LENGTH == 0:
                sheet = self.any_of([*starts, {}])
                verdict = judge(sheet)
            changed, self.owned = copied(sheet), verdict["picks"]
            spoilt = self.chance(0.25)
            if spoilt or not isinstance(changed, dict):
                changed = self.spoil(changed)
            else:
                self.change(changed, verdict)
            changed = copied(changed)
            new = judge(changed)
            for _ in range(MOST_ANSWERS):
                waiting = [
                    p for p in new["problems"] if p["code"] == "missing_choice" and p["rule"]
                ]
                if not waiting or self.chance(0.1):
                    break
                self.answer(changed, waiting[0])
                changed = copied(changed)
                new = judge(changed)
            yield changed, new
            if errors_in(new) <= errors_in(verdict) or self.chance(0.04):
                sheet, verdict = changed, new

    def change(self, sheet, verdict):
        moves = {self.buy: 14, self.drop: 3, self.waive: 1, self.option: 1, self.restart: 0.5}
        [move] = self.random.choices(list(moves), list(moves.values()))
        move(sheet, verdict)

    def answer(self, sheet, problem):
        """Lists something for a grant that waits, most often what the advice names."""
        section = next(
            s for s in self.bundle["sections"] if problem["rule"] == f"sections.{s['id']}"
        )
        key, *rest = problem["path"].split(".")
        step = sheet.get(key)
        step = step[int(rest[0])] if isinstance(step, list) else step
        if isinstance(step, dict):
            kinds, named = section["type"]["kinds"], re.findall(r"`\{?(\w+)", problem["notes"][0])
            entries = [it for kind in kinds for it in self.bundle["entries"][kind].values()]
            entry = self.any_of([it for it in entries if it["id"] in named], None)
            pick = self.pick(kinds, section, entry=entry if self.chance(0.9) else None)
            picks = _list_at(step, section["id"])
            picks.insert(self.random.randint(0, len(picks)), pick)

    def step(self, sheet):
        """A stage, and one of its steps to write in."""
        stage = self.any_of(self.bundle["stages"], {"id": "nothing"})
        key = "start" if "start" in sheet and self.chance(0.3) else stage["id"]
        if key == "start" or not stage.get("repeats"):
            return stage, _mapping_at(sheet, key)
        steps = _list_at(sheet, key)
        if not steps or self.chance(0.4) or not isinstance(steps[-1], dict):
            steps.append({})
        return stage, steps[-1]

    def section(self, deals):
        ids = {deal["section"] for deal in deals}
        likely = [s for s in self.bundle["sections"] if s["id"] in ids or self.chance(0.03)]
        return self.any_of(likely, None)

    def buy(self, sheet, verdict):
        stage, step = self.step(sheet)
        for _ in range(self.random.choice([1, 1, 1, 2, 4])):
            section = self.section(stage.get("buy", []) + stage.get("sell", []))
            if section is None:
                return
            id, kinds = section["id"], section["type"].get("kinds")
            if section["form"] == "number":
                step[id] = self.any_of([1, 2, 5, 20, 100, self.value(section["type"])])
            elif section["form"] == "ratings":
                self.rate(_mapping_at(step, id), section, verdict["character"][id])
            elif section.get("single"):
                step[id] = self.pick(kinds, section)
            else:
                picks = _list_at(step, id)
                picks.insert(self.random.randint(0, len(picks)), self.pick(kinds, section))

    def rate(self, ratings, section, held):
        entry = self.entry(section["type"]["kinds"])
        key = self.any_of(WORDS) if section.get("open") and self.chance(0.3) else entry["id"]
        for choice in self.choices(entry, section)[:1]:
            ratings, held = _mapping_at(ratings, key), _mapping_at(copied(held), key)
            key = str(self.value(choice["type"]))
        current = held[key] if isinstance(held.get(key), int) else 0
        rating = current + self.random.choice([1, 1, 1, 1, 2, 2, 3, 5, 0, -1, -2])
        halved = section.get("fractional") and self.chance(0.4)
        labels = {rung["at"]: rung["label"] for rung in section.get("ladder", [])}
        rating = labels[rating] if rating in labels and self.chance(0.7) else rating
        ratings[key] = f"{2 * rating - 1}/2" if halved and isinstance(rating, int) else rating

    def drop(self, sheet, verdict):
        stage, step = self.step(sheet)
        section = self.section(stage.get("sell", []))
        held = [pick for pick in verdict["picks"] if section and pick["section"] == section["id"]]
        if pick := self.any_of(held or verdict["picks"], None):
            written = self.any_of([pick["id"] or pick["name"], _written(pick)])
            _list_at(_mapping_at(step, "drop"), pick["section"]).append(written)

    def waive(self, sheet, verdict):
        problem = self.any_of([p for p in verdict["problems"] if p["rule"]], {})
        step = sheet.get(problem.get("path", "").partition(".")[0])
        step = self.any_of(step) if isinstance(step, list) else step
        if not isinstance(step, dict):
            _, step = self.step(sheet)
        rule = problem.get("rule", "checks.nothing")
        step["waive"] = self.any_of([{rule: "agreed"}, [{"rule": rule, "reason": "agreed"}]])

    def option(self, sheet, verdict):
        sheet["options"] = [option["id"] for option in self.bundle["options"] if self.chance(0.5)]

    def restart(self, sheet, verdict):
        """The same character with no history."""
        for stage in self.bundle["stages"]:
            sheet.pop(stage["id"], None)
        unpicked = [s["id"] for s in self.bundle["sections"] if s["form"] != "picks"]
        start = sheet["start"] = {id: copied(verdict["character"][id]) for id in unpicked}
        for pick in self.random.sample(verdict["picks"], len(verdict["picks"])):
            if not pick["granted_by"] or self.chance(0.5):
                _list_at(start, pick["section"]).append(_written(pick))
        start["budgets"] = {b["id"]: 9 for b in self.bundle["budgets"] if self.chance(0.3)}

    def spoil(self, data):
        """Breaks, misspells or removes one thing somewhere inside."""
        if isinstance(data, dict) and data and self.chance(0.97):
            key = self.any_of(data)
            if self.chance(0.75):
                return data | {key: self.spoil(data[key])}
            rest = {k: value for k, value in data.items() if k != key or self.chance(0.2)}
            return rest if self.chance(0.3) else rest | {self.respell(key): data[key]}
        if isinstance(data, list) and data and self.chance(0.9):
            at = self.random.randrange(len(data))
            middle = self.any_of([[], [data[at]] * 2, *[[self.spoil(data[at])]] * 4])
            return data[:at] + middle + data[at + 1 :]
        if isinstance(data, str) and self.chance(0.6):
            return self.respell(data)
        return copied(self.random.choice(JUNK))

    def respell(self, word):
        at = self.random.randrange(len(word) + 1)
        keys = ["format", "picks", "drop", "waive", "start", "rulebook", "notes", "__proto__"]
        return self.any_of(
            [
                *(word.upper(), word.replace("_", " ").title(), f" {word}’", f"_{word}"),
                *(word[:at] + word[at + 1 :], f"{word[:at]}q{word[at:]}", self.any_of(keys)),
            ]
        )


def _written(pick):
    if pick["id"] is None:
        return {"name": pick["name"], **copied(pick["fields"])}
    return {pick["id"]: copied(pick["choices"])} if pick["choices"] else pick["id"]


def _mapping_at(parent, key):
    if not isinstance(parent.get(key), dict):
        parent[key] = {}
    return parent[key]


def _list_at(parent, key):
    if not isinstance(parent.get(key), list):
        parent[key] = [parent[key]] if parent.get(key) else []
    return parent[key]
