"""The verdicts on small random rulebooks agree with a search through every sheet."""

import json
from collections import Counter

import pytest
from random_books import Author, all_in_reach
from rulewright.graphs.study import Study
from rulewright.project.book import compiled
from rulewright.solve import check_reach
from rulewright.solve.shop import Shop
from rulewright.solve.survey import Survey
from rulewright.solve.ways import Ways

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
FORMS = (" and ", " or ", "at_least", "not (", "skills.", "excludes", "granted", "on a path")


def forms_of(book, id):
    """Which of `FORMS` bear directly on an entry."""
    entries = {id: entry for kind in book["entries"].values() for id, entry in kind.items()}
    grants = json.dumps([entry.get("grants") for entry in entries.values()])
    said = entries[id].get("requires", "") + " excludes" * ("excludes" in entries[id])
    said += " granted" * (f'"{id}"' in grants or f"skills.{id}" in grants)
    said += " on a path" * (f'"{id}"' in json.dumps(book.get("paths")))
    return [form for form in FORMS if form in said]


def verdicts(book, folder):
    """For each goal, what the compiler says and whether some sheet has it (None: unknown)."""
    (folder / "rulebook.yaml").write_text(json.dumps(book, indent=1))
    study = Study(compiled(folder).program)
    ways = Ways(study.needs, {}, free_gifts=True)
    goals = list(ways.goals())
    survey = Survey(ways, goals, study.program, [])
    said = {}
    for [fact] in goals:
        name = fact.key.id + (f"@{fact.level}" if fact.level > 1 else "")
        proved = "no" if survey.is_impossible(fact) else "undecided"
        said[name] = "yes" if survey.is_reached(fact) else proved
    real, finished = all_in_reach(book, study.program.validate, set(said))
    otherwise = False if finished else None
    return {goal: (verdict, goal in real or otherwise) for goal, verdict in said.items()}, study


@pytest.mark.parametrize(
    ("exotic", "earning", "books", "most_undecided"),
    [(False, False, 30, 0.02), (True, False, 24, 0.1), (True, True, 18, 0.15)],
    ids=["plain", "exotic", "earning"],
)
def test_no_verdict_is_wrong_and_few_are_missing(exotic, earning, books, most_undecided, tmp_path):
    tally, covered, doubts, codes, shops = Counter(), set(), Counter(), set(), 0
    for seed in range(books):
        book = Author(seed, exotic, earning).book()
        goals, study = verdicts(book, tmp_path)
        reported = [found.code for found in check_reach(study)]
        said = {verdict for verdict, _ in goals.values()}
        assert not {("yes", False), ("no", True)} & set(goals.values()), (seed, goals)
        assert ("no" in said) == bool(REACH_ERRORS & set(reported)), (seed, reported)
        assert ("undecided" in said) == ("undecided" in reported), (seed, reported)
        for goal, (verdict, real) in goals.items():
            tally[verdict] += 1
            doubts["unverified"] += real is None
            doubts["missed"] += (verdict, real) == ("undecided", True)
            covered.update((form, verdict) for form in forms_of(book, goal.partition("@")[0]))
        codes.update(reported)
        shops += bool(Shop(study.needs, study.program.book.nested).wares)
    assert covered >= {(form, verdict) for form in FORMS for verdict in ("yes", "no")}
    assert min(tally["yes"], tally["no"]) > tally.total() / 8
    assert tally["undecided"] <= tally.total() * most_undecided
    assert doubts["missed"] <= tally["yes"] / 100
    assert doubts["unverified"] < tally.total() / 4
    assert len(codes & REACH_ERRORS) >= 5
    assert shops >= 4 * earning
