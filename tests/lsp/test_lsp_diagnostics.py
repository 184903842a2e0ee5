"""Diagnostics as one types and on save, and their quick fixes."""

import pytest
from lsp_editor import CHAPTER, ENTRIES, FILES, LOOSE_SHEET, ODD, OVERLAY, RULES, SHEET
from lsprotocol import types as lsp

pytestmark = pytest.mark.asyncio(loop_scope="session")

SLIPS = [
    (ENTRIES, "requires: sprint", "requires: sprnit", "unknown_id", "sprnit"),
    (ENTRIES, "[[sprint]]", "[[sprnit]]", "unknown_id", "sprnit"),
    (ENTRIES, "loud: true", "luod: true", "unknown_key", "luod"),
    (RULES, "max: 5", "mxa: 5", "unknown_key", "mxa"),
    (RULES, "{deed: feat}", "{deed: faet}", "unknown_id", "faet"),
    (CHAPTER, "[[feat.leap", "[[feat.laep", "unknown_id", "feat.laep"),
    (CHAPTER, "doubled(3)", "dubled(3)", "unknown_id", "dubled"),
    (SHEET, "sprint, leap", "sprint, laep", "unknown_id", "laep"),
    (SHEET, "legs: 2", "lges: 2", "unknown_id", "lges: 2"),
    (OVERLAY, "feats.sprint", "feats.sprnit", "unknown_id", "sprnit"),
    (OVERLAY, "feat.sprint.cost", "feat.sprnit.cost", "unknown_address", "sprnit"),
    (LOOSE_SHEET, '"vault"', '"vualt"', "unknown_id", '"vualt"'),
]


async def test_the_project_is_sound(editor):
    for name in FILES:
        editor.type(name, editor.text(name))
    assert [await editor.problems(name) for name in FILES] == [[]] * len(FILES)


@pytest.mark.parametrize(("name", "right", "wrong", "code", "marked"), SLIPS)
async def test_a_slip_is_marked_and_its_quick_fix_undoes_it(
    editor, name, right, wrong, code, marked
):
    sound = editor.text(name)
    editor.replace(name, right, wrong)
    assert await editor.until_shown(name) == [(code, marked)]
    [fix] = await editor.actions(name)
    editor.apply(fix.edit)
    assert editor.text(name) == sound
    assert await editor.problems(name) == []


async def test_columns_are_utf_16_units_of_the_text_as_typed(editor):
    editor.type(CHAPTER, f"{ODD} [[nope]]\r\n\N{LINE SEPARATOR}\f[[e\u0301h]]")
    await editor.problems(CHAPTER)
    first, second = editor.client.diagnostics[editor.uri(CHAPTER)]
    assert first.range == lsp.Range(lsp.Position(0, 15), lsp.Position(0, 19))
    assert second.range == lsp.Range(lsp.Position(1, 4), lsp.Position(1, 7))


async def test_unsaved_rules_reach_an_overlay_and_a_sheet(editor):
    for name in (OVERLAY, LOOSE_SHEET):
        editor.type(name, editor.text(name))
    editor.replace(RULES, "allowed: 10", "allowed: 8")
    assert await editor.problems(LOOSE_SHEET) == [("over_budget", '"vault"')]
    editor.replace(RULES, "  feats: {pick", "  deeds: {pick")
    assert await editor.problems(OVERLAY) == [("unknown_id", "feats")]
    editor.close(RULES)
    assert [await editor.problems(it) for it in (RULES, OVERLAY, LOOSE_SHEET)] == [[], [], []]


async def test_an_open_bracket_is_the_only_problem_and_hides_no_name(editor):
    editor.replace(ENTRIES, "loud: true}", "loud: [true")
    assert [code for code, _ in await editor.problems(ENTRIES)] == ["yaml_syntax"]
    assert await editor.problems(RULES) == []
    found = await editor.definitions(editor.cursor(CHAPTER, "[[spr|int]]"))
    assert found == [(ENTRIES, 6, "sprint")]


async def test_a_file_that_changes_on_the_disk_is_read_again(editor):
    editor.type(CHAPTER, editor.text(CHAPTER))
    assert await editor.problems(CHAPTER) == []
    (editor.root / "rules/trail/more.yaml").write_text("derived: {haste: nothing}")
    event = lsp.FileEvent(editor.uri("rules/trail/more.yaml"), lsp.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    assert await editor.problems("rules/trail/more.yaml") == [("unknown_id", "nothing")]


async def test_slow_checks_run_on_save_and_follow_their_line(editor):
    editor.replace(ENTRIES, "yodel: {cost: 1,", "yodel: {requires: attributes.lungs > 5, cost: 1,")
    assert await editor.problems(ENTRIES) == []
    editor.save(ENTRIES)
    [found] = await editor.until_shown(ENTRIES)
    assert found == ("above_maximum", "attributes.lungs > 5")
    editor.type(ENTRIES, "# one\n# two\n" + editor.text(ENTRIES))
    assert await editor.problems(ENTRIES) == [found]
    editor.replace(ENTRIES, "lungs > 5", "lungs > 4")
    assert await editor.problems(ENTRIES) == []


async def test_a_sheet_of_a_shipped_book_and_one_of_no_book(editor):
    editor.type("pip.yaml", "rulebook: lantern_road\ncreation: {feats: [claeve]}\n")
    assert ("unknown_id", "claeve") in await editor.problems("pip.yaml")
    editor.type("pip.yaml", "rulebook: trial\n")
    assert await editor.problems("pip.yaml") == [("unknown_rulebook", "trial")]


async def test_a_book_in_one_file(editor):
    (editor.root / "house.yaml").write_text("extends: trail\n")
    editor.type("house.yaml", "extends: trail\nderived: {rush: pcae}\n")
    assert await editor.problems("house.yaml") == [("unknown_id", "pcae")]


async def test_other_files_are_left_alone(editor):
    for name, text in (("compose.yaml", "services: [a"), ("README.md", "[[nothing]]")):
        editor.type(name, text)
        assert await editor.problems(name) == []
    unnamed = lsp.TextDocumentIdentifier("untitled:Untitled-1"), lsp.Position(0, 0)
    assert await editor.hover(unnamed) is None


async def test_a_mistake_in_a_spreadsheet_is_on_its_row(editor):
    (editor.root / "rules/trail/more.csv").write_text("id,cost,requires\nwade,1,\nswim,2,wadde\n")
    editor.replace(RULES, "chapters:", "imports: {feat: {from: more.csv}}\nchapters:")
    assert not await editor.actions("rules/trail/more.csv")
    [found] = editor.client.diagnostics[editor.uri("rules/trail/more.csv")]
    assert found.range.start == lsp.Position(2, 0)
    assert found.message.endswith("more.csv, row 3, column C")


async def test_a_public_link_to_a_secret(editor):
    editor.replace(ENTRIES, "loud: true", "loud: true, secret: true")
    editor.replace(CHAPTER, "[[sprint]]", "[[yodel]]")
    assert await editor.problems(CHAPTER) == [("needs_secret", "yodel")]


async def test_a_sheet_says_when_it_is_not_judged(editor):
    editor.replace(RULES, "allowed: 10", "allowed: ten")
    editor.type(SHEET, editor.text(SHEET))
    assert await editor.problems(SHEET) == [("unknown_rulebook", "trail")]
