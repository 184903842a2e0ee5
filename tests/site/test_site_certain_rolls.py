"""A result that is certain is said in a sentence, and gets no chart."""

from publishing import published

ROLLS = {
    "fixed": "d1 + 2",
    "capped": {"inputs": {"most": {"type": "int", "default": 1}}, "result": "min(d6, most)"},
    "blow": {"let": {"face": "d4"}, "results": {"lands": "face >= 1", "harm": "face"}},
}


def test_a_result_that_is_certain_only_for_a_blank_character_says_so(tmp_path):
    book = {"sections": {"might": {"number": "int"}}, "rolls": {"lift": "might * d6"}}
    page = published(tmp_path, {"book/rulebook.yaml": book})["docs/book/rolls/lift.md"]
    assert "For a character who has bought nothing, the result is always 0." in page


def test_only_a_result_that_can_differ_has_a_chart(tmp_path):
    files = published(tmp_path, {"book/rulebook.yaml": {"rolls": ROLLS}})
    fixed, capped, blow = (files[f"docs/book/rolls/{id}.md"] for id in ROLLS)
    assert "The result is always 3." in fixed
    assert "With Most 1, the result is always 1." in capped
    assert "The result is always yes." in blow
    assert [page.count("| Result |") for page in (fixed, capped, blow)] == [0, 0, 1]
