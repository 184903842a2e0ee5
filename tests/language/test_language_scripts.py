"""Ids whose letters carry combining marks."""

import unicodedata

import pytest
import rulewright

BOOK = """
kinds:
  कौशल: {}
  ท่า: {fields: {ราคา้: {type: int, default: 1}, ที่: optional map of कौशल to int}}
entries:
  कौशल: {तीरंदाज़ी: &नींव {}, tiếng_Việt: *नींव , ẹ́kọ́: {}}
  ท่า:
    หมัด: {ราคา้: 2, requires: तीरंदाज़ी >= 2, grants: [{add: 3, to: budgets.पूँजी}]}
    ศอกกลับ: {requires: หมัด and विद्या.ẹ́kọ́ >= 1}
sections: {विद्या: {rate: कौशल, max: 5}, ท่าที่รู้: {pick: ท่า}}
budgets: {पूँजी: {allowed: 4}}
formulas: {दुगुना: {inputs: {संख्या: int}, value: 2 * संख्या}}
stages: {शुरू: {buy: {विद्या: {pay: {पूँजी: 1}}, ท่าที่รู้: {pay: {पूँजी: ราคา้}}}}}
"""
SHEET = {"शुरू": {"विद्या": {"तीरंदाज़ी": 2, "tiếng_Việt": 1}, "ท่าที่รู้": ["หมัด"]}}


@pytest.fixture(params=["NFC", "NFD"])
def folder(request, tmp_path):
    (tmp_path / "खेल").mkdir()
    (tmp_path / "खेल/rulebook.yaml").write_text(unicodedata.normalize(request.param, BOOK), "utf-8")
    return tmp_path / "खेल"


def test_they_name_things_in_rules_and_sheets(folder):
    assert [problem.code for problem in rulewright.check(folder)] == ["unused_formula"]
    verdict = rulewright.validate(rulewright.load(folder), SHEET | {"rulebook": "खेल"}).to_dict()
    assert verdict["problems"] == []
    assert verdict["budgets"] == {"पूँजी": {"allowed": 7, "spent": 5}}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_they_stand_in_formulas(folder, form):
    formula = "दुगुना(संख्या = `तीरंदाज़ी`) + विद्या.tiếng_Việt + sum(ตัว.ราคา้ for ตัว in ท่าที่รู้)"
    formula = unicodedata.normalize(form, formula)
    assert rulewright.evaluate(rulewright.load(folder), formula, SHEET) == 2 * 2 + 1 + 2


def test_an_overlay_names_such_a_base(folder):
    overlay = folder.with_name("house.yaml")
    overlay.write_text("extends: खेल\nchange: {budgets.पूँजी.allowed: 1}", "utf-8")
    verdict = rulewright.validate(rulewright.load(overlay), SHEET).to_dict()
    assert verdict["budgets"]["पूँजी"]["allowed"] == 4


def test_an_id_does_not_begin_with_a_mark(tmp_path):
    (tmp_path / "rulebook.yaml").write_text("formulas: {\u0301a: 1}", "utf-8")
    assert [problem.code for problem in rulewright.check(tmp_path)] == ["bad_id"]
