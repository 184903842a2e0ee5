"""A seeded game of classes and levels, with grants, bonuses, long lists, and a level 5 caster."""

from __future__ import annotations

import json
from pathlib import Path
from random import Random
from typing import Any

STATS = ("brawn", "grace", "grit", "lore", "sense", "poise")
CLASSES, SKILLS, FEATS, SPELLS, ITEMS = 12, 18, 90, 320, 600
RULEBOOK = """\
id: classes
bonus_types: {armour: {}, charm: {}}
kinds:
  stat: {}
  skill: {fields: {stat: stat}}
  folk: {fields: {gifted: map of stat to int}}
  school: {}
  class: {fields: {vigour: int, casts: optional stat}}
  feature: {}
  feat: {fields: {style: int}}
  spell: {fields: {tier: int, school: school, taught: list of class}}
  item: {fields: {price: int, bulk: int, slot: "one of hand, body, neck, pack"}}
sections:
  folk: {pick: folk, single: true, required: true}
  stats: {rate: stat, base: "8 + folk.gifted[this]", max: 20}
  classes: {rate: class, max: 20}
  features: {pick: feature}
  skills: {pick: skill, limit: 5}
  feats: {pick: feat}
  spells:
    pick: spell
    requires: any(2 * tier - 1 <= classes[c] and classes[c] > 0 for c in taught)
  readied: {pick: spell, entry_rules: false, requires: this in spells, limit: level + edge(lore)}
  wages: {number: int, min: 0}
  gear: {pick: item, quantity: true}
  worn: {pick: item, entry_rules: false, requires: this in gear}
budgets:
  points: {allowed: 26, until: creation}
  growth: {allowed: level}
  coins: {allowed: 200 + wages}
stages:
  creation:
    buy:
      folk: {}
      stats: {pay: {points: if new > 14 then 2 else 1}}
      classes: {limit: 1}
      skills: {}
      spells: {}
      readied: {}
      gear: {pay: {coins: price}}
      worn: {}
  career:
    repeats: true
    buy:
      stats: {pay: {growth: 1}}
      classes: {limit: 1}
      feats: {pay: {growth: 1}}
      spells: {}
      readied: {}
      wages: {}
      gear: {pay: {coins: price}}
      worn: {}
    sell: {readied: {}, gear: {}, worn: {}}
checks:
  level_cap: level <= 20
  spells_known: count(spells) <= 8 + 3 * sum(classes[c] for c in classes where given(c.casts))
  one_suit: count(i for i in worn where i.slot == body) <= 1
  burden: {rule: load <= 10 * effective(stats.brawn), severity: warning}
formulas:
  edge: {inputs: {s: stat}, value: "floor(effective(stats[s]) / 2) - 5"}
  studied: {inputs: {art: school}, value: count(s for s in spells where s.school == art)}
  training: 2 + floor(level / 4)
derived:
  level: sum(classes)
  guard: 10 + edge(grace)
  health: sum(classes[c] * (c.vigour + edge(grit)) for c in classes)
  load: sum(i.bulk * i.quantity for i in gear)
  skill_edges: "[edge(s.stat) + (if s in skills then training else 0) for s in entries.skill]"
"""
_PLAY = "pools: {wounds: {max: effective(health)}}\n"
_WORDS = "the a of ward flame stone oath swift hidden until bearer gains strikes within paces foe"
Entries = dict[str, dict[str, dict[str, Any]]]


def make_entries(seed: int = 0) -> Entries:
    random = Random(seed)
    casters = [f"class_{n}" for n in range(0, CLASSES, 2)]
    schools = [f"school_{n}" for n in range(8)]

    def text() -> dict[str, str]:
        words = random.choices(_WORDS.split(), k=random.randint(10, 50))
        return {"text": " ".join(words).capitalize() + "."}

    def bonus(chance: float, **more: str) -> dict[str, Any]:
        to = random.choice(["guard", "health", f"stats.{random.choice(STATS)}"])
        return {"bonuses": [{"add": 1, "to": to, **more}]} if random.random() < chance else {}

    def a_class(id: str) -> dict[str, Any]:
        ranks = {
            level: {"grants": [{"give": f"{id}_feature_{level}", "to": "features"}]}
            for level in range(1, 21)
        }
        ranks[1]["grants"].append({"give": f"item_{random.randrange(ITEMS)}", "to": "gear"})
        casts = {"casts": random.choice(STATS[3:])} if id in casters else {}
        return {"vigour": random.randint(3, 7), **casts, "ranks": ranks}

    def feat(number: int) -> dict[str, Any]:
        style = number % 6
        needs = [
            f"stats.{STATS[style]} >= {random.randint(10, 15)}",
            f"level >= {random.randint(2, 12)}",
            f"count(f for f in feats where f.style == {style}) >= {min(number // 6, 3)}",
            f"feat_{number - 6}",
        ]
        requires = {"requires": random.choice(needs)} if number >= 6 else {}
        return {"style": style, **requires, **bonus(0.3), **text()}

    def spell(number: int) -> dict[str, Any]:
        tier, school = number * 10 // SPELLS, schools[number % len(schools)]
        taught = sorted({casters[number % 2], *random.sample(casters, 2)})
        counts = tier > 1 and random.random() < 0.3
        requires = {"requires": f"studied({school}) >= {random.randint(1, tier)}"} if counts else {}
        return {"tier": tier, "school": school, "taught": taught, **requires, **text()}

    def item() -> dict[str, Any]:
        slot = random.choice(["hand", "body", "neck", "pack", "pack"])
        worn = bonus(0.3, when="this in worn", type="armour" if slot == "body" else "charm")
        price = random.choice([1, 2, 5, 10, 25, 50, 100, 500, 2000])
        return {"price": price, "bulk": random.randint(0, 6), "slot": slot, **worn, **text()}

    classes = [f"class_{n}" for n in range(CLASSES)]
    return {
        "stat": {id: {} for id in STATS},
        "school": {id: {} for id in schools},
        "skill": {f"skill_{n}": {"stat": STATS[n % len(STATS)]} for n in range(SKILLS)},
        "folk": {f"folk_{id}": {"gifted": {id: 2}, **text()} for id in STATS},
        "class": {id: a_class(id) for id in classes},
        "feature": {
            f"{id}_feature_{level}": bonus(0.15) | text()
            for id in classes
            for level in range(1, 21)
        },
        "feat": {f"feat_{n}": feat(n) for n in range(FEATS)},
        "spell": {f"spell_{n}": spell(n) for n in range(SPELLS)},
        "item": {f"item_{n}": item() for n in range(ITEMS)},
    }


def make_caster(entries: Entries) -> dict[str, Any]:
    """A legal sheet, with points and coins to spare."""

    def spells(tier: int) -> list[str]:
        return [
            id
            for id, it in entries["spell"].items()
            if it["tier"] == tier and "class_0" in it["taught"] and "requires" not in it
        ]

    gear = [id for id, it in entries["item"].items() if it["price"] <= 5 and it["slot"] != "body"]
    first, second, third = spells(1), spells(2), spells(3)
    learnt = [first[6:8], second[:2], second[2:4], third[:2]]
    career: list[dict[str, Any]] = [
        {"classes": {"class_0": level}, "spells": new, "readied": new[:1], "wages": 50}
        for level, new in enumerate(learnt, 2)
    ]
    career[1] |= {"feats": ["feat_3"], "gear": gear[12:15]}
    career[2] |= {"stats": {"lore": 17}}
    creation = {
        "folk": "folk_lore",
        "stats": {"brawn": 10, "grace": 14, "grit": 14, "lore": 16, "sense": 12},
        "classes": {"class_0": 1},
        "skills": [f"skill_{n}" for n in range(4)],
        "spells": spells(0)[:4] + first[:6],
        "readied": first[:3],
        "gear": gear[:12],
        "worn": gear[:3],
    }
    return {"name": "Caster", "creation": creation, "career": career}


def write_classes(folder: Path, play: bool = True) -> dict[str, Any]:
    """Gives the caster's sheet."""
    entries = make_entries()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rulebook.yaml").write_text(RULEBOOK + _PLAY * play, encoding="utf-8")
    for kind, listed in entries.items():
        lines = "".join(f"    {id}: {json.dumps(entry)}\n" for id, entry in listed.items())
        (folder / f"{kind}.yaml").write_text(f"entries:\n  {kind}:\n{lines}", encoding="utf-8")
    return make_caster(entries)
