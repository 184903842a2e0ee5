"""The solver's reading of a formula holds the value that generated code gives it."""

import json
import re

import pytest
from rulewright.graphs import lowering
from rulewright.graphs.index import RuleIndex
from rulewright.graphs.intervals import Valuation
from rulewright.graphs.values import is_scalar
from rulewright.project.book import compiled
from rulewright.runtime.values.functions import RuleError
from rulewright.solve.resuming import Resumed
from test_random_formulas import SHEETS, random_rules

PLAY = re.compile(r"\b(self|crew|pools)\b")


def readings(folder, seed):
    """For each formula and sheet: its source, its true value, and the bounds of its term."""
    (folder / "rulebook.yaml").write_text(json.dumps(random_rules(seed)))
    book = compiled(folder)
    for sheet in SHEETS:
        game = Resumed(book.program, RuleIndex(book.model, *book.model.formulas), sheet).game
        state = Valuation({atom: (n, n) for atom, n in game.outset.values.items()})
        character = book.program.character(sheet)
        for formula in book.model.rules.formulas:
            spans = any(read.what in ("step", "stage") for read in formula.body.reads)
            if is_scalar(formula.gives) and not formula.inputs and not spans:
                try:
                    value = book.program.run(formula.body, character=character)
                except RuleError:
                    continue
                yield formula.body.source, value, state.of(game.character.run(formula.body))


@pytest.mark.parametrize("seed", [1, 2])
def test_terms_are_sound_and_mostly_exact(seed, tmp_path):
    found = list(readings(tmp_path, seed))
    assert [each for each in found if not each[2][0] <= each[1] <= each[2][1]] == []
    # No rule of the history may read play, so there the solver only has to be sound.
    judged = [bounds for source, _, bounds in found if not PLAY.search(source)]
    assert sum(low == high for low, high in judged) > len(judged) * 0.75 > 200


def test_a_function_without_a_method_falls_back_to_bounds(tmp_path, monkeypatch):
    for op in ("abs", "sum", "sort", "reverse", "at_least"):
        monkeypatch.delitem(lowering._STRICT, op)
    assert all(low <= value <= high for _, value, (low, high) in readings(tmp_path, 1))
