"""Hover, definitions, references and colours."""

import pytest
from lsp_editor import CHAPTER, ENTRIES, LOOSE_SHEET, OVERLAY, RULES, SHEET

pytestmark = pytest.mark.asyncio(loop_scope="session")

SPRINT = [
    (LOOSE_SHEET, 1, "Sprint"),
    (CHAPTER, 3, "sprint"),
    (ENTRIES, 6, "sprint"),
    (ENTRIES, 10, "sprint"),
    (ENTRIES, 10, "sprint"),
    (RULES, 43, "sprint"),
    (SHEET, 2, "sprint"),
    (OVERLAY, 5, "sprint"),
    (OVERLAY, 8, "sprint"),
]


@pytest.mark.parametrize(
    ("name", "cursor", "word", "said"),
    [
        (ENTRIES, "requires: spr|int", "sprint", ["**Sprint**", "Run 20 paces.", "2 Points"]),
        (CHAPTER, "[[sprint|]]", "sprint", ["Run 20 paces.", "2 Points"]),
        (SHEET, "sprint, |leap", "leap", ["after Sprint", "3 Points"]),
        (OVERLAY, "feats.s|print", "sprint", ["Run 30 paces.", "4 Points"]),
        (LOOSE_SHEET, "va|ult", "vault", ["**Vault**", "5 Points"]),
        (CHAPTER, "dou|bled", "doubled", ["`amount`: a whole number", "Type: a whole number"]),
        (RULES, "deed.lo|ud", "loud", ["**Loud**", "Type: a condition"]),
        (RULES, "not de|ed", "deed", ["Type: an entry of `feat`"]),
        (RULES, "value: tw|ice", "twice", ["Type: a whole number"]),
    ],
)
async def test_hover(editor, name, cursor, word, said):
    hover = await editor.hover(editor.cursor(name, cursor))
    assert editor.under(name, hover.range) == word
    assert [it for it in said if it not in hover.contents.value] == []


async def test_hover_in_a_book_with_errors(editor):
    editor.replace(RULES, "+ 1", "+ max(1, nothing)")
    hover = await editor.hover(editor.cursor(CHAPTER, "[[spr|int]]"))
    assert "Run `cost * 10` paces." in hover.contents.value
    assert (
        "`max(numbers...)`" in (await editor.hover(editor.cursor(RULES, "m|ax(1"))).contents.value
    )
    assert await editor.hover(editor.cursor(CHAPTER, "bef|ore")) is None


@pytest.mark.parametrize(
    ("name", "cursor", "declared"),
    [
        (ENTRIES, "attributes.le|gs", (ENTRIES, 3, "legs")),
        (ENTRIES, "attri|butes.legs", (RULES, 15, "attributes")),
        (ENTRIES, "co|st: 3", (RULES, 10, "cost")),
        (RULES, "(amo|unt=", (RULES, 33, "amount")),
        (RULES, "{poi|nts: 1}", (RULES, 20, "points")),
        (RULES, "[wea|ry]", (ENTRIES, 13, "weary")),
        (CHAPTER, "[[fe|at.leap", (RULES, 8, "feat")),
        (CHAPTER, "feat.le|ap", (ENTRIES, 10, "leap")),
        (SHEET, "fe|ats", (RULES, 16, "feats")),
        (SHEET, "crea|tion", (RULES, 23, "creation")),
        (OVERLAY, "feats.spr|int", (ENTRIES, 6, "sprint")),
        (OVERLAY, "feat.sprint.co|st", (RULES, 10, "cost")),
        (OVERLAY, "buy.fe|ats", (RULES, 16, "feats")),
        (OVERLAY, "  fe|at:", (RULES, 8, "feat")),
        (LOOSE_SHEET, "va|ult", (OVERLAY, 5, "vault")),
    ],
)
async def test_definition(editor, name, cursor, declared):
    assert await editor.definitions(editor.cursor(name, cursor)) == [declared]


@pytest.mark.parametrize(
    ("name", "cursor"), [(ENTRIES, "    spr|int:"), (OVERLAY, "feats.spr|int"), (SHEET, "spr|int")]
)
async def test_references_are_the_same_from_anywhere(editor, name, cursor):
    assert await editor.references(editor.cursor(name, cursor)) == SPRINT


async def test_references_without_the_declaration(editor):
    found = await editor.references(editor.cursor(RULES, "{amo|unt: int}"), declaration=False)
    assert found == [(RULES, 29, "amount"), (RULES, 34, "amount")]


async def test_a_namesake_is_no_reference(editor):
    other = editor.root / "rules/other"
    other.mkdir()
    (other / "rulebook.yaml").write_text("kinds: {feat: }\nentries: {feat: {sprint: }}\n")
    editor.replace(RULES, "+ 1", "+ sum(sprint for sprint in 1..2)  # sprint")
    assert await editor.references(editor.cursor(SHEET, "spr|int")) == SPRINT


async def test_formulas_and_links_are_coloured_and_prose_is_not(editor):
    assert [it[1:] for it in await editor.colours(ENTRIES) if it[0] == 10] == [
        ("sprint", "enumMember"),
        ("sprint", "enumMember"),
        ("and", "keyword"),
        ("attributes", "variable"),
        (".", "operator"),
        ("legs", "enumMember"),
        (">=", "operator"),
        ("2", "number"),
    ]
    assert [it[1:] for it in await editor.colours(CHAPTER)] == [
        ("sprint", "enumMember"),
        ("feat", "type"),
        ("leap", "enumMember"),
        ("doubled", "function"),
        ("(", "operator"),
        ("3", "number"),
        (")", "operator"),
    ]
    assert (9, "cost", "property") in await editor.colours(OVERLAY)
