"""What `check` says of small random rulebooks agrees with a search through every sheet."""

import json
import re
from collections import Counter

import pytest
import rulewright
from random_books import Author, all_in_reach
from rulewright.solve.survey import Survey
from thoroughness import sized

REACH_ERRORS = {
    "above_maximum",
    "conflicting_prerequisites",
    "impossible_choice",
    "impossible_requirement",
    "never_sold",
    "prerequisite_cycle",
    "sold_too_late",
    "too_expensive",
    "too_many_picks",
}
FORMS = (" and ", " or ", "at_least", "not (", "skills.", "excludes", "granted", "on a path")
EXOTIC_FORMS = ("effective(", "f.skill", "choices", "can be dropped")
NAME = re.compile(r"\b([A-DPQXY])\b(?! in Held)(?: (\d))?")


def forms_of(book, id):
    """Which of the forms bear directly on an entry."""
    entries = {id: entry for kind in book["entries"].values() for id, entry in kind.items()}
    grants = json.dumps([entry.get("grants") for entry in entries.values()])
    said = " ".join([entries[id].get("requires", ""), *entries[id]])
    said += " granted" * (f'"{id}"' in grants or f"skills.{id}" in grants)
    said += " on a path" * (f'"{id}"' in json.dumps(book.get("paths")))
    said += " can be dropped" * ("sell" in book["stages"].get("later", ()))
    return [form for form in FORMS + EXOTIC_FORMS if form in said]


def named(problem):
    """The goals that a diagnostic is about: ids, and `q@2` for a rank."""
    found = NAME.findall(problem.message.partition(" need each other")[0])
    if not re.search("need each other|no choice offers", problem.message):
        found = [name for name in found if name[0].lower() == problem.about.split(".")[-1]][:1]
    for note in problem.notes:
        if note.text.startswith(("this also puts", "that leaves", "also undecided")):
            found += NAME.findall(note.text)
    return {id.lower() + (f"@{rank}" if rank > "1" else "") for id, rank in found}


def verdicts(book, folder):
    """For each goal, what `check` says and whether some sheet has it (None: unknown)."""
    (folder / "rulebook.yaml").write_text(json.dumps(book, indent=1))
    problems, said = rulewright.check(folder), {}
    for entries in book["entries"].values():
        for id, entry in entries.items():
            said |= dict.fromkeys([id, *(f"{id}@{rank}" for rank in entry.get("ranks", ()))], "yes")
    sold = any("skills" in stage["buy"] for stage in book["stages"].values())
    if not sold and '"to": "skills' in json.dumps(
        [e.get("bonuses") for es in book["entries"].values() for e in es.values()]
    ):
        said = {goal: x for goal, x in said.items() if goal[0] not in "pq"}  # they carry bonuses
    for verdict, codes in (("undecided", {"undecided"}), ("no", REACH_ERRORS)):
        goals = {goal for problem in problems if problem.code in codes for goal in named(problem)}
        said |= {goal: verdict for goal in said if {goal, goal.partition("@")[0]} & goals}
    if any(problem.message == "no character can meet these rules" for problem in problems):
        said = dict.fromkeys(said, "no")
    loaded = rulewright.load(folder)
    real, finished = all_in_reach(book, lambda sheet: rulewright.validate(loaded, sheet), set(said))
    otherwise = False if finished else None
    return {goal: (verdict, goal in real or otherwise) for goal, verdict in said.items()}, problems


@pytest.mark.parametrize(
    ("exotic", "earning", "intricate", "books"),
    [
        (False, False, False, sized(16, 40)),
        (True, False, False, sized(24, 60)),
        (True, True, False, sized(12, 30)),
        (True, False, True, sized(32, 60)),
    ],
    ids=["plain", "exotic", "earning", "intricate"],
)
def test_no_verdict_is_wrong_and_few_are_missing(exotic, earning, intricate, books, tmp_path):
    tally, covered, codes, unverified = Counter(), set(), set(), 0
    dear = sized({23}, set()) if intricate else set()  # it takes as long as 15 others
    for seed in sorted(set(range(books)) - dear):
        book = Author(seed, exotic, earning, intricate).book()
        goals, problems = verdicts(book, tmp_path)
        assert not {("yes", False), ("no", True)} & set(goals.values()), (seed, goals)
        for goal, (verdict, real) in goals.items():
            tally[verdict] += 1
            unverified += (verdict, real) == ("no", None)
            covered.update((form, verdict) for form in forms_of(book, goal.partition("@")[0]))
        codes.update(problem.code for problem in problems)
    forms = FORMS + EXOTIC_FORMS * exotic
    assert covered >= {(form, verdict) for form in forms for verdict in ("yes", "no")}
    assert min(tally["yes"], tally["no"]) > tally.total() / 8
    assert tally["undecided"] <= tally.total() / 100
    # With an endless income there are too many sheets to try them all, so a "no" is only probed.
    assert earning or unverified < tally.total() / 4
    assert len(codes & REACH_ERRORS) >= 5


def refutations(book, folder, monkeypatch):
    """For each goal that a valid sheet has: whether it is refuted where no sheet is at hand."""
    surveys, run = [], Survey.run
    with monkeypatch.context() as patch:
        patch.setattr(
            Survey, "run", lambda it, goals: surveys.append((it, goals)) or run(it, goals)
        )
        (folder / "rulebook.yaml").write_text(json.dumps(book))
        rulewright.check(folder)
    for known, goals in surveys[:1]:
        for goal in filter(known.is_shown, goals):
            blind = Survey(known.sheets, lambda _: None)
            blind._grow, blind._effort = lambda *_: set(), 1_500
            blind.run([goal])
            yield goal, bool(blind.obstacles)


def test_no_proof_stands_against_a_sheet_that_is_found_first(tmp_path, monkeypatch):
    """Most entries are settled by a grown character, which would hide a proof that is false."""
    found = {
        (seed, goal): refuted
        for seed in (74_210, *range(100, sized(106, 140)))
        for goal, refuted in refutations(
            Author(seed, True, seed % 2 == 1, seed % 4 > 1).book(), tmp_path, monkeypatch
        )
    }
    assert len(found) > 20 and [case for case, refuted in found.items() if refuted] == []
