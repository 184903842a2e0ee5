"""The verdicts on small random rulebooks agree with a search through every sheet."""

import json
from collections import Counter

import pytest
from random_books import Author, all_in_reach
from rulewright.analysis.reach import check_reach
from rulewright.analysis.reach.survey import Survey
from rulewright.analysis.reach.ways import Ways
from rulewright.analysis.study import Study
from rulewright.project.book import compiled

REACH_ERRORS = {
    "above_maximum",
    "conflicting_prerequisites",
    "impossible_requirement",
    "never_sold",
    "prerequisite_cycle",
    "sold_too_late",
    "too_expensive",
    "too_many_picks",
}


def verdicts(seed, exotic, folder):
    """For each goal, what the compiler says and whether some sheet has it; and what is reported."""
    book = Author(seed, exotic).book()
    (folder / "rulebook.yaml").write_text(json.dumps(book, indent=1))
    program = compiled(folder).program
    study = Study(program)
    ways = Ways(study.needs, {}, free_gifts=True)
    goals = list(ways.goals())
    survey = Survey(ways, goals, program.validate, [])
    said = {
        fact.key.id + (f"@{fact.level}" if fact.level > 1 else ""): (
            "yes"
            if survey.is_reached(fact)
            else "no"
            if survey.is_impossible(fact)
            else "undecided"
        )
        for [fact] in goals
    }
    real = all_in_reach(book, program.validate, set(said))
    reported = [found.code for found in check_reach(study)]
    return {goal: (verdict, goal in real) for goal, verdict in said.items()}, reported


@pytest.mark.parametrize(("exotic", "most_undecided"), [(False, 0.01), (True, 0.06)])
def test_no_verdict_is_wrong_and_few_are_missing(exotic, most_undecided, tmp_path):
    tally, codes = Counter(), set()
    for seed in range(60):
        goals, reported = verdicts(seed, exotic, tmp_path)
        said = {verdict for verdict, _ in goals.values()}
        assert not {("yes", False), ("no", True)} & set(goals.values()), (seed, goals)
        assert ("no" in said) == bool(REACH_ERRORS & set(reported)), (seed, reported)
        assert ("undecided" in said) == ("undecided" in reported), (seed, reported)
        tally.update(verdict for verdict, _ in goals.values())
        codes.update(reported)
    assert min(tally["yes"], tally["no"]) > tally.total() / 5
    assert tally["undecided"] <= tally.total() * most_undecided
    assert len(codes & REACH_ERRORS) >= 6
