"""Work outlasts a reload, other rules and a failing storage."""

import json

import pytest
from builder_player import button, data_of, location_of
from playwright.sync_api import expect

KEY = "rulewright.character.lighthouse."
FULL = """
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`other${n++}`, "x".repeat(size)) } catch { size /= 2 }
  }
"""
BLOCKED = """
  Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied") } });
"""


def store(player, *records):
    for number, record in enumerate(records, 1):
        player.page.evaluate("it => localStorage.setItem(...it)", [f"{KEY}{number}", record])
    player.page.reload()


def test_reload_keeps_the_sheet_its_comments_and_the_place(play):
    player = play("lighthouse")
    player.open_text("# Mine.\nname: Ada\n")
    player.press("Raise Nerve")
    player.go("Watches")
    player.press("Add a step")
    player.take("Knacks", "Steady")
    before = player.save().read_text()
    player.page.reload()
    expect(player.page.locator(".steps [aria-current]")).to_have_text("Step 2")
    assert player.save().read_text() == before
    assert before.startswith("# Mine.\n")


def test_characters_are_kept_side_by_side_and_tabs_agree(play):
    player = play("lighthouse")
    player.name.fill("Ada")
    other = player.page.context.new_page()
    other.goto(player.page.url)
    expect(other.get_by_label("Name", exact=True)).to_have_value("Ada")
    player.name.fill("Ada Lee")
    expect(other.get_by_label("Name", exact=True)).to_have_value("Ada Lee")

    player.open_text("name: Bo\n")
    other.reload()
    player.press("Characters…")
    expect(player.dialog.locator("strong")).to_have_text(["Bo", "Ada Lee"])
    player.press("Delete Bo")
    player.confirm("Delete")
    expect(player.name).to_have_value("Ada Lee")


def test_first_saved_format_is_read(play):
    player = play("lighthouse")
    record = {
        "version": 1,
        "sheet": {"name": "Ada", "youth": {"traits": {"nerve": 3}}},
        "original": "# Mine.\nname: Ada\n",
        "file": "keeper.yml",
        "stage": "youth",
        "step": 0,
        "used": 1,
        "hash": "sha256:0",
    }
    store(player, json.dumps(record))
    file = player.save()
    assert file.name == "keeper.yaml"
    assert file.read_text() == "# Mine.\nname: Ada\nyouth:\n  traits: {nerve: 3}\n"


def test_changed_rules_take_nothing_off_the_sheet(play, site_of, tmp_path):
    player = play("lighthouse")
    player.take("Knacks", "Favourite", Subject="Tides")
    before = data_of(player.save())
    rules = (location_of("lighthouse") / "rulebook.yaml").read_text(encoding="utf-8")
    (tmp_path / "lighthouse.yaml").write_text(rules.replace("favourite:", "pet:"), encoding="utf-8")
    player.page.goto((site_of(tmp_path / "lighthouse.yaml")[0] / "builder.html").as_uri())
    expect(player.page.locator(".heading")).to_contain_text("The rules have changed")
    expect(player.standing).to_have_text("1 problem")
    assert data_of(player.save()) == before


@pytest.mark.parametrize("script", [FULL, BLOCKED], ids=["full", "blocked"])
def test_failing_storage_is_announced_and_loses_nothing(play, script):
    player = play("lighthouse", script=script)
    asked = []
    player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    player.name.fill("Ada")
    player.open_text("name: Bo\n")
    expect(player.page.get_by_role("alert")).to_contain_text("Save your sheets")
    player.page.reload()
    assert asked == ["beforeunload"]
    expect(player.name).to_have_value("Bo")
    player.press("Characters…")
    player.press("Show Ada")
    expect(player.name).to_have_value("Ada")


def test_unreadable_records_are_left_alone_and_can_be_downloaded(play):
    player = play("lighthouse")
    records = [
        '{"version": 1, "sheet": {"na',
        '{"version": 2, "sheet": {}}',
        '{"version": 1, "sheet": {}, "file": 3}',
    ]
    store(player, *records)
    player.name.fill("Ada")
    player.press("Characters…")
    downloads = button(player.dialog, "Download").all()
    assert sorted(player.download(it).read_text() for it in downloads) == sorted(records)
