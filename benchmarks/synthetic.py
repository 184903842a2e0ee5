"""A seeded rulebook of any size, with prerequisites, formulas and text like a real one's."""

from __future__ import annotations

from pathlib import Path
from random import Random

ENTRIES_A_FILE = 100
ENTRIES_A_TREE = 25
ATTRIBUTES = ("might", "grace", "wits", "will", "charm", "luck")
SCHOOLS = ("blade", "bow", "shadow", "storm", "stone", "song", "flame", "tide")
_WORDS = (
    "when you strike an enemy within reach roll again and keep the better result until your next "
    "turn allies who can hear you gain ground while wounded foes must test their nerve or retreat"
)

RULEBOOK = f"""\
id: synthetic
title: Synthetic
kinds:
  attribute: {{}}
  school: {{}}
  talent:
    fields:
      tier: {{type: int, min: 1, max: 5}}
      cost: int
      school: school
      range: optional int
entries:
  attribute: {{{", ".join(f"{id}: {{}}" for id in ATTRIBUTES)}}}
  school: {{{", ".join(f"{id}: {{}}" for id in SCHOOLS)}}}
formulas:
  attribute_price:
    inputs: {{current: int}}
    value: if current == 0 then 8 else current * (if current >= 5 then 6 else 4)
  points_in:
    inputs: {{wanted: school}}
    value: sum(t.cost for t in talents where t.school == wanted)
  is_veteran: attributes.might >= 3 and (talents.talent_0 or talents.talent_1) and earned >= 10
derived:
  storm_points: points_in(storm)
  veteran: is_veteran
sections:
  earned: {{number: int, min: 0}}
  attributes: {{rate: attribute, max: 8}}
  talents: {{pick: talent}}
budgets:
  experience: {{allowed: 30 + earned}}
stages:
  play:
    repeats: true
    buy:
      earned: {{}}
      attributes: {{pay: {{experience: attribute_price(current)}}}}
      talents: {{pay: {{experience: cost + tier}}}}
"""


def write_rulebook(folder: Path, entries: int, chain: bool = False) -> Path:
    """Talents in trees of 25, or with `chain`, each requiring the one before."""
    random = Random(1)
    folder.mkdir(parents=True)
    (folder / "rulebook.yaml").write_text(RULEBOOK, encoding="utf-8")
    for first in range(0, entries, ENTRIES_A_FILE):
        numbers = range(first, min(first + ENTRIES_A_FILE, entries))
        talents = "".join(_talent(random, number, chain) for number in numbers)
        file = folder / f"talents_{first:05}.yaml"
        file.write_text(f"entries:\n  talent:\n{talents}", encoding="utf-8")
    return folder


def _talent(random: Random, number: int, chain: bool) -> str:
    words = _WORDS.split()
    text = " ".join(random.choices(words, k=random.randint(12, 40))).capitalize() + "."
    if number and random.random() < 0.2:
        text += f" It works well with [[talent_{random.randrange(number)}]]."
    lines = [
        f"name: {' '.join(random.sample(words, 2)).title()} {number}",
        f"tier: {random.randint(1, 5)}",
        f"cost: {random.randint(1, 12)}",
        f"school: {random.choice(SCHOOLS)}",
        f"text: {text}",
    ]
    if random.random() < 0.3:
        lines.append(f"range: {random.randrange(5, 100, 5)}")
    requirement = f"talent_{number - 1}" if chain and number else _requirement(random, number)
    if requirement:
        lines.append(f"requires: {requirement}")
    if random.random() < 0.05:
        lines.append(f"grants: [{{add: 1, to: attributes.{random.choice(ATTRIBUTES)}}}]")
    return f"    talent_{number}:\n" + "".join(f"      {line}\n" for line in lines)


def _requirement(random: Random, number: int) -> str:
    earlier = [f"talent_{n}" for n in range(number - number % ENTRIES_A_TREE, number)]
    rating = f"attributes.{random.choice(ATTRIBUTES)} >= {random.randint(1, 6)}"
    roll = random.random()
    if len(earlier) < 3 or roll < 0.15:
        return rating if roll < 0.1 else ""
    a, b, c = random.sample(earlier, 3)
    shapes = [a, a, a, f"{a} and {rating}", f"{a} or {b}", f"at_least(2, {a}, {b}, {c})"]
    return random.choice(shapes)
