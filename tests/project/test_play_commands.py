"""`act`, `order` and `status`, and other commands with several sheets. Odo has Might 3."""

import json
import os
import re
from pathlib import Path
from random import Random

import pytest
import rulewright
import yaml
from rulewright.project import play, saving
from rulewright.project.patching import with_key

RULES = (Path(__file__).parents[1] / "language/skirmish.yaml").read_text("utf-8")
ODO = "name: Odo  # the bold\ncreation:\n  stats: {might: 3}\n  weapons: [axe, knife]\n"
WOLF = "name: Wolf\ncreation: {stats: {might: 2, agility: 4}}\n"
ATTACK = ("act", "demo", "attack", "--sheet", "odo.yaml", "weapon=axe", "--faces", "3,4")
BITTEN = """\
state:
  spent: {health: {normal: 5}}
  gained: {fury: 5}
  conditions: [{pick: dazed, lasts: {round: 2}}]
"""


@pytest.fixture
def table(project):
    edge = "formulas: {lead: {inputs: {w: owned weapons, foe: character}, value: "
    project.write("rules/demo/rulebook.yaml", f"{RULES}{edge}w.to_hit - effective(foe.guard)}}}}")
    project.write("odo.yaml", ODO)
    project.write("wolf.yaml", WOLF)
    return project


def text(name):
    return Path(name).read_text("utf-8")


def test_only_write_writes(table):
    shown = table.run(*ATTACK, "target=wolf.yaml").stdout
    assert "    Wolf, Health: 10 to 5 (Normal)\n" in shown
    assert "odo.yaml: {spent: {stamina: 2}}\n" in shown
    assert (text("odo.yaml"), text("wolf.yaml")) == (ODO, WOLF)
    Path("wolf.yaml").chmod(0o640)
    status, acted = table.json(*ATTACK, "target=wolf.yaml", "--write")
    assert (status, acted["result"], acted["changed"]) == (0, 5, ["actor", "target"])
    assert text("odo.yaml") == ODO + "state:\n  spent: {stamina: 2}\n"
    assert (text("wolf.yaml"), Path("wolf.yaml").stat().st_mode & 0o777) == (WOLF + BITTEN, 0o640)
    table.run("act", "demo", "sleep", "--sheet", "odo.yaml", "--write")
    assert text("odo.yaml") == ODO


def test_a_refusal_is_on_its_line(table):
    table.write("wolf.yaml", WOLF + "state: {conditions: [dizzy]}\n")
    status, acted = table.json(*ATTACK, "target=wolf.yaml", "--write")
    [problem] = acted["problems"]
    assert (status, problem["file"], problem["line"], text("odo.yaml")) == (1, "wolf.yaml", 3, ODO)


def test_one_file_is_one_character(table):
    Path("twin.yaml").symlink_to("odo.yaml")
    _, acted = table.json(*ATTACK, f"target={Path('twin.yaml').absolute()}", "--write")
    assert list(acted["states"]) == ["actor"]
    assert Path("twin.yaml").is_symlink()
    assert "spent: {health: {normal: 5}, stamina: 2}" in text("odo.yaml")


def test_links_are_paths_from_the_sheets_folder(table):
    table.write("gang/crew.json", '{"creation": {"merits": ["lair"]}}')
    links = "state: {crew: crew.json, allies: [../wolf.yaml, {name: Cub}]}\n"
    table.write("gang/ash.yaml", "creation: {merits: [loyal]}\n" + links)
    assert rulewright.status("demo", "gang/ash.yaml")["effective"] == {"stats": {"might": 2}}
    assert rulewright.evaluate("demo", "effective(stats.might)", "gang/ash.yaml") == 2
    assert rulewright.act("demo", "rally", sheet="gang/ash.yaml", write=True).written
    assert json.loads(text("gang/crew.json"))["state"] == {"spent": {"stamina": 1}}
    assert "aided" in text("wolf.yaml")
    assert "[../wolf.yaml, {name: Cub, state: {conditions: [" in text("gang/ash.yaml")


@pytest.mark.parametrize("link", ["{here}/wolf.yaml", "notes.txt", "gone.yaml", "C:/wolf.yaml"])
def test_a_link_is_a_relative_path_to_a_sheet(table, link):
    table.write("notes.txt", WOLF)
    table.write("odo.yaml", f"{ODO}state:\n  crew: {link.format(here=Path.cwd())}\n")
    status, found = table.json("act", "demo", "rally", "--sheet", "odo.yaml")
    assert (status, [(it["code"], it["line"]) for it in found["problems"]]) == (
        1,
        [("bad_link", 6)],
    )


@pytest.mark.parametrize("other", ["name: app\n", "name: ci\njobs: {}\n", "rulebook: other\n"])
def test_a_linked_file_that_is_no_sheet_is_not_written(table, other):
    table.write("other.yaml", other)
    table.write("odo.yaml", ODO + "state: {allies: [wolf.yaml, other.yaml]}\n")
    status, found = table.json("act", "demo", "rally", "--sheet", "odo.yaml", "--write")
    assert (status, found["problems"][0]["code"]) == (2, "cannot_write")
    assert (text("other.yaml"), text("wolf.yaml")) == (other, WOLF)


def test_if_one_file_cannot_be_written_none_is(table, monkeypatch):
    def replace(draft, path, real=os.replace):
        if Path(path).name == "wolf.yaml":
            raise PermissionError(13, "Permission denied")
        real(draft, path)

    before = table.files(".")
    monkeypatch.setattr(saving.os, "replace", replace)
    assert table.run(*ATTACK, "target=wolf.yaml", "--write").exit_code == 2
    assert table.files(".") == before


def test_a_file_that_changed_meanwhile_is_kept(table, monkeypatch):
    def perform(*arguments, real=play.actions.perform):
        acted = real(*arguments)
        table.write("wolf.yaml", WOLF + "# edited\n")
        return acted

    monkeypatch.setattr(play.actions, "perform", perform)
    assert "changed since" in table.run(*ATTACK, "target=wolf.yaml", "--write").stderr
    assert (text("odo.yaml"), text("wolf.yaml")) == (ODO, WOLF + "# edited\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_the_encoding_and_line_ends_stay(table, encoding):
    def saved(sheet):
        return f"\ufeff# Loup e\u0301 \U0001f43a\n{sheet}".replace("\n", "\r\n").encode(encoding)

    Path("wolf.yaml").write_bytes(saved(WOLF))
    table.run(*ATTACK, "target=wolf.yaml", "--write")
    assert Path("wolf.yaml").read_bytes() == saved(WOLF + BITTEN)


@pytest.mark.parametrize(
    ("before", "state", "after"),
    [
        ("State:\n  A: 1  # x\nb: 2", {"a": 3, "c": [1]}, "State:\n  A: 3  # x\n  c: [1]\nb: 2"),
        ("state:  # x\n  # y\n  a: 1  # z\nb: '#'\n", {}, "# x\n# y\n# z\nb: '#'\n"),
        (
            "state:\n  a:\n  - b  # x\n  - c\n",
            {"a": ["c", "d"]},
            "state:\n  a:\n  # x\n  - c\n  - d\n",
        ),
        (
            "state:\n  a:\n    - b: 1\n      c: 2\n",
            {"a": [{"c": 2}]},
            "state:\n  a:\n    - {c: 2}\n",
        ),
        ("state: {a: 1,  # x\n  b: 2}\n", {"b": 3}, "# x\nstate: {b: 3}\n"),
        ("state:\nb: 1\n", {"a": 1}, "state: {a: 1}\nb: 1\n"),
        ("a:\n  b: 1\n  # x\n...\n", {"c": 1}, "a:\n  b: 1\n  # x\nstate:\n  c: 1\n...\n"),
        ("# x\n", {"a": "no"}, "# x\nstate:\n  a: 'no'\n"),
        ('{"state": {"_n": 3}}', {"_n": "3", "a": 1}, '{"state": {"_n": 3, "a": 1}}'),
        ('{\n\t"a": 1\n}\n', {"b": 2}, '{\n\t"a": 1,\n\t"state": {\n\t\t"b": 2\n\t}\n}\n'),
        ('{\n  "state": {"b": 2},\n  "a": 1\n}', {}, '{\n  "a": 1\n}'),
        ('{"state": {"b": 2}}', {}, "{}"),
        ("_x: &x {a: 1}\nstate: *x\n", {"a": 2}, "_x: &x {a: 1}\nstate: {a: 2}\n"),
        ("state: &x {a: 1}\n_x: *x\n", {"a": 2}, None),
    ],
)
def test_only_the_state_changes_and_every_comment_stays(before, state, after):
    assert with_key(before, "state", state) == after


def test_any_state_can_follow_any_other_in_any_layout():
    random = Random(1)

    def some(depth):
        if depth == 0 or random.random() < 0.3:
            return random.choice([1, 2, "a", "b # c", "x: y", "é"])
        items = {key: some(depth - 1) for key in random.sample("pqrs", random.randint(1, 3))}
        return items if random.random() < 0.6 else list(items.values())

    for _ in range(200):
        sheet = {"name": "Odo", "state": {"p": some(3), "q": some(2)}, "z": [1]}
        flow = random.choice([True, False, None])
        lines = yaml.safe_dump(sheet, default_flow_style=flow, width=9999)
        lines = re.sub(", ", lambda _: random.choice([", ", ", ", ",\n" + " " * 12]), lines)
        before = "".join(f"{line}  # n{n}\n" for n, line in enumerate(lines.splitlines()))
        if random.random() < 0.2:
            before = json.dumps(sheet, indent=random.choice([None, 2]))
        state = {key: some(3) for key in random.sample("pqr", random.randint(0, 3))}
        after = with_key(before, "state", state)
        read = json.loads if before.startswith(('{"', "{\n")) else yaml.safe_load
        assert read(after) == {k: v for k, v in (sheet | {"state": state}).items() if v}, before
        assert sorted(re.findall(r"# n\d+", after)) == sorted(re.findall(r"# n\d+", before)), before


def test_inputs_of_the_order_belong_to_the_sheet_before_them(table):
    shown = table.run("order", "demo", "wolf.yaml", "odo.yaml", "weapon=knife", "--faces", "4,3")
    assert shown.stdout == "  1.  Odo   odo.yaml   5\n  2.  Wolf  wolf.yaml  4\ndice: 4, 3\n"


def test_status_shows_pools_conditions_and_figures(table):
    table.write("wolf.yaml", WOLF + BITTEN)
    lines = {
        " ".join(it.split()) for it in table.run("status", "demo", "wolf.yaml").stdout.split("\n")
    }
    assert {"Health 5 of 10 (Normal 5)", "Conditions Dazed [Round: 2 left]", "Guard 6"} <= lines


def test_rolls_odds_and_formulas_take_characters(table):
    table.write("wolf.yaml", WOLF + BITTEN + "stray: 1\n")
    asked = ("demo", "blow", "--sheet", "odo.yaml", "weapon=knife", "target=wolf.yaml")
    status, rolled = table.json("roll", *asked, "--faces", "3,4")  # 6 meets a dazed Guard
    assert (status, rolled["result"], rolled["problems"][0]["file"]) == (1, 3, "wolf.yaml")
    inputs = {"weapon": "knife", "target": Path("wolf.yaml")}
    assert rulewright.odds("demo", "blow", inputs, sheet="odo.yaml").mean == 1  # 2/3 of d4 - 1
    asked = ("demo", "lead", "--sheet", "odo.yaml", "w=axe", "foe=wolf.yaml", "--explain")
    shown = table.run("eval", *asked).stdout
    assert shown.startswith("-1\n")
    assert "Dazed" in shown
