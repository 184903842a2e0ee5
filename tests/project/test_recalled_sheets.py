"""A rebuild reuses what it has parsed of an example sheet, but only while the text is the same."""

from rulewright.diagnostics import Report
from rulewright.project.check import check_book

RULES = """
kinds: {skill: {}}
entries: {skill: {lore: {}}}
sections: {skills: {rate: skill, max: 3}}
stages: {creation: {buy: {skills: {}}}}
examples: [{sheet: sheets/sage.yaml, valid: true}]
"""


def test_each_edit_of_a_sheet_is_judged(tmp_path):
    (tmp_path / "rulebook.yaml").write_text(RULES)
    (tmp_path / "sheets").mkdir()
    parsed, passed = {}, []
    for lore in (3, 3, 4, 4, 2):
        (tmp_path / "sheets/sage.yaml").write_text(f"creation: {{skills: {{lore: {lore}}}}}")
        passed.append(check_book(tmp_path, Report(), parsed=parsed) is not None)
    assert passed == [True, True, False, False, True]
    assert str(tmp_path / "sheets/sage.yaml") in {path for path, _ in parsed}
