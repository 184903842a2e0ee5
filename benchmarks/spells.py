"""A seeded list of spells whose prerequisites count other spells, with faults to plant in it."""

from __future__ import annotations

import json
from pathlib import Path
from random import Random
from typing import Any

COLLEGES = 24
RULEBOOK = """\
id: spells
kinds: {college: {}, gift: {}, stat: {}, spell: {fields: {colleges: list of college}}}
formulas:
  known: {inputs: {c: college}, value: count(s for s in spells where c in s.colleges)}
  breadth: count(c for c in entries.college where known(c) >= 1)
sections:
  earned: {number: int, min: 0}
  stats: {rate: stat, base: 10, max: 20}
  gifts: {rate: gift, max: 3}
  spells: {pick: spell}
budgets: {points: {allowed: earned}}
stages:
  play:
    repeats: true
    buy:
      earned: {}
      stats: {pay: {points: 20}}
      gifts: {pay: {points: 10}}
      spells: {pay: {points: 1}}
entries:
  stat: {wits: {}}
  gift: {magery: {}, faith: {}}
  college: {%s}
"""
Spells = dict[str, dict[str, Any]]


def make_spells(count: int = 900, seed: int = 0) -> Spells:
    """Each asks only for what the spells before it can give, so all are within reach."""
    random, spells = Random(seed), {}
    colleges: list[list[str]] = [[] for _ in range(COLLEGES)]
    for number in range(count):
        home = number % COLLEGES
        homes = [
            home,
            *(c for c in random.sample(range(COLLEGES), random.random() < 0.15) if c != home),
        ]
        own, needs = colleges[home], []
        if own and random.random() < 0.93:
            named = random.sample(own[-12:], min(len(own), random.choice([1, 1, 1, 2, 2, 3])))
            named += random.sample(list(spells), random.random() < 0.25)
            needs += [" or ".join(named)] if random.random() < 0.12 else list(dict.fromkeys(named))
        if len(own) > 8 and random.random() < 0.12:
            college = random.choice([home, random.randrange(COLLEGES)])
            needs[:1] = [
                f"known(c{college}) >= {random.randint(3, min(12, len(colleges[college])))}"
            ]
        if len(own) > 8 and random.random() < 0.03:
            needs.append(
                random.choice(
                    [
                        f"breadth >= {random.randint(5, 15)}",
                        f"count(spells) >= {random.randint(10, 40)}",
                    ]
                )
            )
        if len(own) > 3 and random.random() < 0.3:
            level = random.randint(1, 3)
            needs.append(
                f"gifts.magery >= {level}" + f" or gifts.faith >= {level}" * (random.random() < 0.3)
            )
        if len(own) > 8 and random.random() < 0.04:
            needs.append(f"stats.wits >= {random.randint(11, 15)}")
        id = f"s{number}"
        spells[id] = {"colleges": [f"c{c}" for c in homes]} | ({"requires": needs} if needs else {})
        for college in homes:
            colleges[college].append(id)
    return spells


def plant_faults(spells: Spells, each: int = 3, seed: int = 0) -> dict[str, str]:
    """Puts spells out of reach in seven ways. Gives the way for each; many lie behind others."""
    random, planted = Random(seed), {}

    def named(id: str) -> list[str]:
        return [need for need in spells[id].get("requires", ()) if need in spells]

    deep = [id for id in spells if any(named(parent) for parent in named(id))]
    used: set[str] = set()
    ways = ["cycle", "maximum", "count", "exclusion", "negation", "rivals", "no_gift"] * each
    for id in random.sample(deep, len(deep)):
        parent = next(parent for parent in named(id) if named(parent))
        grandparent, spell = named(parent)[0], spells[id]
        if not ways or not used.isdisjoint((id, parent, grandparent)):
            continue
        used |= {id, parent, grandparent}
        planted[id] = way = ways.pop()
        if way == "cycle":
            spells[grandparent].setdefault("requires", []).append(id)
        elif way == "exclusion":
            spell["excludes"] = grandparent
        elif way == "rivals":
            spells[f"{id}_rival"] = {"colleges": spell["colleges"], "excludes": grandparent}
        elif way == "no_gift":
            spells[parent]["requires"].append("gifts.magery >= 1 or gifts.faith >= 1")
        spell["requires"] += {
            "maximum": ["gifts.magery >= 4"],
            "count": [f"known({spell['colleges'][0]}) >= 90"],
            "negation": [f"not {grandparent}"],
            "rivals": [f"{id}_rival"],
            "no_gift": ["gifts.magery == 0 and gifts.faith == 0"],
        }.get(way, [])
    return planted


def write_spells(folder: Path, spells: Spells) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    colleges = ", ".join(f"c{number}: {{}}" for number in range(COLLEGES))
    lines = "".join(f"    {id}: {json.dumps(spell)}\n" for id, spell in spells.items())
    (folder / "rulebook.yaml").write_text(RULEBOOK % colleges, encoding="utf-8")
    (folder / "spells.yaml").write_text(f"entries:\n  spell:\n{lines}", encoding="utf-8")
    return folder
