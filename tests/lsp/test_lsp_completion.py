"""What is offered at the cursor, by the type expected."""

import pytest
from lsp_editor import CHAPTER, ENTRIES, LOOSE_SHEET, ODD, OVERLAY, RULES, SHEET
from lsprotocol import types as lsp

pytestmark = pytest.mark.asyncio(loop_scope="session")

FEATS = {"sprint", "leap", "yodel"}
REQUIREMENT = "sprint and attributes.legs >= 2}"


async def offered(editor, *edit):
    """What fits, and what only may lead to something that does."""
    items = await editor.completions(editor.replace(*edit))
    return ({it.label for it in items if it.sort_text[0] == rank} for rank in "01")


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (ENTRIES, REQUIREMENT, "attributes.|}", {"legs", "lungs"}),
        (ENTRIES, REQUIREMENT, "if feats.|", FEATS),
        (ENTRIES, REQUIREMENT, '"max(1, attributes.l|', {"legs", "lungs"}),
        (ENTRIES, REQUIREMENT, "budgets.|}", {"points"}),
        (ENTRIES, REQUIREMENT, "is_quiet(|)}", {*FEATS, "this"}),
        (ENTRIES, "loud: true", "|", {"cost", "loud"}),
        (ENTRIES, "loud: true", "excludes: [|]", FEATS),
        (RULES, "not deed.loud", "not deed.|", {"loud", "granted"}),
        (RULES, "attributes.legs) + 1", "sum(it.| for it in feats))", {"cost", "quantity"}),
        (RULES, "{rate: attribute,", "{rate: |,", {"attribute", "feat", "condition"}),
        (RULES, "{points: cost}", "{|}", {"points"}),
        (CHAPTER, "[[feat.leap", "[[feat.| or [[leap", FEATS),
        (SHEET, "[sprint, leap]}", "[sprint, |", FEATS),
        (SHEET, "{legs: 2}", "{lu|}", {"legs", "lungs"}),
        (SHEET, "creation: {", "cre|\nlater: {", {"creation"}),
        (OVERLAY, "feats.sprint", "feats.|", {*FEATS, "vault"}),
        (OVERLAY, "feat.sprint.cost", "feat.|.cost", {*FEATS, "vault"}),
        (LOOSE_SHEET, '"vault"', '"v|"', {*FEATS, "vault"}),
    ],
)
async def test_exactly_these_fit(editor, name, old, new, expected):
    fitting, others = await offered(editor, name, old, new)
    assert (fitting or others) == expected


async def test_a_condition_and_a_number_are_offered_different_names(editor):
    fitting, others = await offered(editor, ENTRIES, REQUIREMENT, "|}")
    assert fitting >= {*FEATS, "loud", "is_quiet"}
    assert others >= {"pace", "cost", "doubled", "attributes", "max"}
    fitting, others = await offered(editor, RULES, "amount * 2", "2 * |")
    assert fitting >= {"amount", "legs", "pace", "doubled"}
    assert not (fitting | others) & {*FEATS, "is_quiet", "cost"}


async def test_a_link_and_a_live_value_need_not_be_closed(editor):
    fitting, _ = await offered(editor, CHAPTER, "miles.", "miles [[|")
    assert fitting >= {*FEATS, "walking", "pace", "creation"}
    fitting, _ = await offered(editor, CHAPTER, "miles [[", "miles {{ 1 + floor(dou|")
    assert "doubled" in fitting


async def test_an_offer_replaces_the_whole_word_and_says_what_it_is(editor):
    items = await editor.completions(editor.replace(CHAPTER, "doubled(3)", "do|ub(3)"))
    [item] = [it for it in items if it.label == "doubled"]
    assert (item.kind, item.detail) == (
        lsp.CompletionItemKind.Function,
        "doubled(amount): a whole number",
    )
    assert editor.under(CHAPTER, item.text_edit.range) == "doub"
    items = await editor.completions(editor.cursor(ENTRIES, "attributes.|legs"))
    assert [it.detail for it in items] == ["Legs: a whole number", "Lungs: a whole number"]


async def test_prose_is_offered_nothing(editor):
    assert not await editor.completions(editor.cursor(CHAPTER, f"{ODD} Ta|ke"))
    assert not await editor.completions(editor.cursor(ENTRIES, "pac|es"))
