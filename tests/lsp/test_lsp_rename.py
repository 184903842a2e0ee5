"""Renaming edits every place and adds `formerly`, or else says why it edits none."""

import pytest
import rulewright
from lsp_editor import CHAPTER, ENTRIES, FILES, LOOSE_SHEET, ODD, OVERLAY, RULES, SHEET
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
async def test_an_entry_is_renamed_everywhere(editor, line_end):
    old = {name: editor.text(name).replace("\n", line_end) for name in FILES}
    for name, text in old.items():
        (editor.root / name).write_bytes(text.encode())
    assert await editor.rename(editor.cursor(OVERLAY, "feats.spr|int"), "élan") == set(FILES)
    new = {name: it.replace("sprint", "élan").replace("Sprint", "élan") for name, it in old.items()}
    new[ENTRIES] = new[ENTRIES].replace("takes", f"takes{line_end}      formerly: [sprint]")
    assert {name: editor.text(name) for name in FILES} == new
    for name in FILES:
        (editor.root / name).write_bytes(new[name].encode())
    verdict = rulewright.validate(editor.root / "rules/trail", {"creation": {"feats": ["sprint"]}})
    assert [problem.code for problem in verdict.problems] == ["renamed_id"]


@pytest.mark.parametrize(
    ("name", "cursor", "old", "declaration"),
    [
        (RULES, "  fe|at:", "feat", "  new_id:\n    formerly: [feat]\n    fields:"),
        (RULES, "co|st: int", "cost", "new_id:\n        formerly: [cost]\n        type: int  # in"),
        (RULES, "fe|ats: {pick", "feats", "new_id: {formerly: [feats], pick: feat}"),
        (RULES, "poi|nts: {allowed", "points", "new_id: {formerly: [points], allowed: 10}"),
        (SHEET, "crea|tion", "creation", "  new_id:\n    formerly: [creation]\n    buy:"),
        (CHAPTER, "dou|bled", "doubled", "  new_id:\n    formerly: [doubled]\n    inputs:"),
        (RULES, "amo|unt * 2", "amount", "{new_id: {type: int, formerly: [amount]}}"),
        (RULES, "value: tw|ice", "twice", "let: {new_id: amount * 2}\n    value: new_id"),
        (RULES, "[wea|ry]", "weary", "    new_id: {formerly: [weary]}\n"),
    ],
)
async def test_each_sort_of_name(editor, name, cursor, old, declaration):
    await editor.rename(editor.cursor(name, cursor), "new_id")
    everything = "".join(map(editor.text, FILES))
    assert declaration in everything
    assert old not in everything.replace(f"formerly: [{old}]", "").replace("in points", "").replace(
        "feats" if old == "feat" else "\0", ""
    )
    assert [await editor.problems(name) for name in editor.open] == [[]] * len(editor.open)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: ~", "b: {formerly: [a]}"),
        ("a: {}", "b: {formerly: [a]}"),
        ('"a":  # why', '"b": {formerly: [a]}  # why'),
        ("a: {formerly: z}", "b: {formerly: [z, a]}"),
        ("a: {formerly: [y, z]}", "b: {formerly: [y, z, a]}"),
        ("a: {formerly: []}", "b: {formerly: [a]}"),
        ("a: {formerly: [b, z]}", "b: {formerly: [a, z]}"),
        ("a:\n    formerly:\n    - z  # old", "b:\n    formerly:\n    - a\n    - z  # old"),
        ("a:\n    formerly:\n    name: A", "b:\n    formerly: [a]\n    name: A"),
        ("a: *same", "b: {<<: *same, formerly: [a]}"),
        ("{x, a}", "{x, b: {formerly: [a]}}"),
    ],
)
async def test_formerly_joins_a_declaration_of_any_form(editor, before, after):
    head = "kinds: {mood: &same {text: Same.}}\noptions:\n  "
    (editor.root / "rules/trail/more.yaml").write_text("\n")
    editor.type("rules/trail/more.yaml", f"{head}{before}\n")
    at = lsp.Position(2, 2 + before.index("a"))
    await editor.rename((editor.document("rules/trail/more.yaml"), at), "b")
    assert editor.text("rules/trail/more.yaml") == f"{head}{after}\n"


async def test_a_formula_of_several_lines_moves_in(editor):
    cursor = editor.replace(RULES, "derived:\n", "derived:\n  so|on: >-  # sum\n    1 +\n    2\n")
    await editor.rename(cursor, "later")
    spelt_out = "  later:\n    formerly: [soon]\n    value: >-  # sum\n      1 +\n      2\n  pace:"
    assert spelt_out in editor.text(RULES)


async def test_a_waiver_follows_its_rule(editor):
    editor.replace(SHEET, "[sprint, leap]", "[leap], waive: {entries.feat.leap.requires: Why not}")
    await editor.rename(editor.cursor(ENTRIES, "le|ap:"), "bound")
    assert "[bound], waive: {entries.feat.bound.requires: Why not}" in editor.text(SHEET)


async def test_the_name_to_rename_is_shown_first(editor):
    params = lsp.PrepareRenameParams(*editor.cursor(LOOSE_SHEET, "Spr|int"))
    found = await editor.client.text_document_prepare_rename_async(params)
    assert (found.placeholder, editor.under(LOOSE_SHEET, found.range)) == ("sprint", "Sprint")


@pytest.mark.parametrize(
    ("edit", "new", "reason"),
    [
        (None, "two words", "is no id"),
        (None, "yodel", "`yodel` is written twice"),
        (None, "vault", "`vault` is written twice"),
        (None, "if", "would break the rules"),
        (
            (SHEET, "sprint, leap", "sprint"),
            "loud",
            "`loud` already means something else in `entries.yaml`",
        ),
        ((OVERLAY, "cost + 1", "cost +"), "dash", "an error could hide a use of `sprint`"),
        ((OVERLAY, "feats.sprint}", "feats.sprint"), "dash", "mend it first"),
        ((LOOSE_SHEET, "]}}", ""), "dash", "bo.json"),
    ],
)
async def test_refusals(editor, edit, new, reason):
    if edit:
        editor.replace(*edit)
    with pytest.raises(JsonRpcException, match=reason):
        await editor.rename(editor.cursor(SHEET, "spr|int"), new)


async def test_what_is_built_in_or_installed_is_not_renamed(editor):
    with pytest.raises(JsonRpcException, match="`max` is not declared in the rules"):
        await editor.rename(editor.replace(RULES, "+ 1", "+ m|ax(1, 2)"), "most")
    editor.type("pip.yaml", "rulebook: lantern_road\ncreation: {feats: [cleave]}\n")
    with pytest.raises(JsonRpcException, match="part of Rulewright's installation"):
        await editor.rename(editor.cursor("pip.yaml", "cle|ave"), "hew")


async def test_a_spreadsheet_is_not_edited(editor):
    (editor.root / "rules/trail/more.csv").write_text("id,cost,requires\nwade,1,\nswim,2,sprint\n")
    (editor.root / "rules/trail/more.yaml").write_text("imports: {feat: {from: more.csv}}\n")
    with pytest.raises(JsonRpcException, match="`sprint` is used in `more.csv`, row 3, and"):
        await editor.rename(editor.cursor(SHEET, "spr|int"), "dash")
    with pytest.raises(JsonRpcException, match="`wade` is declared in `more.csv`, row 2, and"):
        await editor.rename(editor.replace(SHEET, "leap]", "leap, wa|de]"), "ford")
    assert await editor.rename(editor.cursor(SHEET, "le|ap"), "bound") == {ENTRIES, CHAPTER, SHEET}


async def test_a_bundle_is_not_edited(editor):
    assert rulewright.build(editor.root / "rules/trail", out=editor.root / "generated").ok
    editor.replace(OVERLAY, "extends: trail", "extends: ../../generated/bundles/trail.json")
    cursor = editor.cursor(OVERLAY, "feats.spr|int")
    assert "Run 30 paces." in (await editor.hover(cursor)).contents.value
    with pytest.raises(JsonRpcException, match="`sprint` is declared in `trail.json`, a bundle"):
        await editor.rename(cursor, "dash")
    assert await editor.rename(editor.cursor(OVERLAY, "va|ult"), "hop") == {OVERLAY, LOOSE_SHEET}


async def test_a_sheet_that_mixes_expansions(editor):
    (editor.root / "rules/wet.yaml").write_text(
        "extends: trail\nentries: {feat: {wade: {cost: 1}}}"
    )
    editor.replace(LOOSE_SHEET, '"trail_hard"', '["trail_hard", "wet"]')
    cursor = editor.replace(LOOSE_SHEET, '"vault"]', '"vault", "wa|de"]')
    assert await editor.problems(LOOSE_SHEET) == [("over_budget", '"wade"')]  # 4 + 5 + 2
    assert await editor.rename(cursor, "ford") == {"rules/wet.yaml", LOOSE_SHEET}


async def test_menus_embeds_and_text_fields_follow(editor):
    editor.replace(RULES, "      cost: int", "      lore: optional text\n      cost: int")
    editor.replace(RULES, "chapters:", "site: {menu: {basics: [feat, walking]}}\nchapters:")
    editor.replace(CHAPTER, "miles.", "miles.\n\n![[entries.feat where cost > 1]]")
    cursor = editor.replace(ENTRIES, "loud: true", "lore: 'Not [[feat.le|ap]]'")
    assert {it.label for it in await editor.completions(cursor)} == {"sprint", "leap", "yodel"}
    await editor.rename(editor.cursor(RULES, "  fe|at:"), "knack")
    assert "basics: [knack, walking]" in editor.text(RULES)
    assert "![[entries.knack where cost > 1]]" in editor.text(CHAPTER)
    assert "Not [[knack.leap]]" in editor.text(ENTRIES)


GERMAN = """\
# Checked.
msgctxt "entries.feat.sprint.name"
msgid "Sprint"
msgstr "Spurt"

msgctxt "entries.feat.yodel.name"
msgid   "Yodel"
msgstr  "Jodeln"

#, fuzzy
msgctxt "entries.feat.leap.text"
msgid ""
"Only after [[sprint]], "
"never before."
msgstr ""
"Nur nach dem [[sprint|Spurt]], "
"kein sprint vorher."
"""


async def test_translations_follow(editor):
    name = "rules/trail/translations/de.po"
    (editor.root / name).parent.mkdir()
    (editor.root / name).write_text(GERMAN)
    editor.replace(ENTRIES, f"{ODD} after [[sprint]]", "Only after [[sprint]], never before.")
    editor.replace(LOOSE_SHEET, "Sprint", "Spurt")
    assert LOOSE_SHEET not in await editor.rename(editor.cursor(SHEET, "spr|int"), "dash")
    assert editor.text(name) == (
        GERMAN.replace("feat.sprint", "feat.dash")
        .replace('"Sprint"', '"Dash"')
        .replace('""\n"Only after [[sprint]], "\n"', '"Only after [[dash]], ')
        .replace('""\n"Nur nach dem [[sprint|Spurt]], "\n"', '"Nur nach dem [[dash|Spurt]], ')
    )
