"""An author's ids and text cannot clash with Python or escape into it."""

import json
import subprocess
import sys

import rulewright

RULES = r'''
id: awkward
title: 'Quote """ and \N{oops}'
kinds:
  list:
    name: "Line\nbreak \"\"\" \\"
    fields: {str: int, int: int, title: text, 力: int, DEX: int, x_: int, x: int}
  thing: {fields: {kind: list, count: list of list}}
  Book: {fields: {class: number}}
  any_old: {any_of: [list, Book]}
entries:
  list:
    class: {str: 1, int: 2, title: "\"); import os #", 力: 3, DEX: 4, x_: 5, x: 6}
    1984: {str: 1, int: 1, title: "\0\e", 力: 1, DEX: 1, x_: 1, x: 1, requires: class}
  thing:
    self:
      kind: class
      count: [class, 1984]
      requires: {rule: "`1984`", message: '{{ kind.title }} \ "'}
  Book:
    none: {class: 1/2}
sections:
  import: {pick: list}
  owned: {pick: thing}
  approved: {rate: Book, increment: 1/2}
  x__y: {number: int}
budgets: {lambda: {allowed: 100}}
stages:
  def:
    buy:
      import: {pay: {lambda: str + int + 力 + DEX + x_ + x}}
      owned: {pay: {lambda: "len(count(this.count), 2) + RULES + book"}}
      approved: {pay: {lambda: "max(class, 0) + sorted(1)"}}
formulas:
  RULES: 1
  book: 2
  len:
    inputs: {c: int, len: int}
    let: {fn: c + len, Fraction: fn / 1}
    value: sum(c + Fraction for c in [0])
tables:
  sorted: {key: {from: 1, to: 1}, rows: {1: 1}}
derived:
  dice: "[c.title for c in import]"
  mixed: "count(distinct(entries.list + entries.Book))"
  total: sum(approved) + sum(t.kind.str for t in owned)
rolls:
  start:
    inputs: {dice: int, state: {type: int, default: 1}}
    repeat:
      start: {going: 0, next_round: 0}
      while: going < dice
      next: {going: going + state, next_round: next_round + d6 / 2}
    result: next_round + highest(1, 2, d4 + d4) + total(2, d2 / 2)
'''
SHEET = {"def": {"import": ["1984", "class"], "owned": ["self"], "approved": {"none": 1}}}
USE = """
import json, sys, awkward_rules
print(json.dumps(awkward_rules.validate(json.loads(sys.argv[1])).to_dict()))
print(awkward_rules.roll("start", {"dice": 1}, faces=[3, 1, 1, 2, 2, 1, 1]).result)
"""


def test_awkward_ids_give_typed_code_that_runs_with_nothing_installed(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "rulebook.yaml").write_text(RULES, encoding="utf-8")
    result = rulewright.build(tmp_path / "book", out=tmp_path / "out")
    assert result.ok, "\n".join(problem.render() for problem in result.problems)
    folder = tmp_path / "out" / "python"

    command = [sys.executable, "-S", "-c", USE, json.dumps(SHEET)]
    printed, rolled = subprocess.check_output(command, cwd=folder, text=True).splitlines()
    verdict = json.loads(printed)
    assert verdict["problems"] == []
    assert verdict["budgets"]["lambda"]["spent"] == 21 + 6 + 7 + 3
    assert verdict["character"]["dice"] == ['"); import os #', "\0\x1b"]
    assert (verdict["character"]["mixed"], verdict["character"]["total"]) == (3, 2)
    assert rolled == "13/2"

    command = [sys.executable, "-m", "mypy", "--strict", "awkward_rules"]
    typed = subprocess.run(command, cwd=folder, text=True, capture_output=True)
    assert typed.returncode == 0, typed.stdout
