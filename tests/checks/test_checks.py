"""What the checks must not report, and what the snapshots of single diagnostics cannot show."""

import json
from pathlib import Path
from random import Random

import pytest
import rulewright
from ruamel.yaml import YAML
from rulewright.checks import reach
from rulewright.graphs.index import RuleIndex
from rulewright.graphs.needs import Fact, term_of
from rulewright.project.book import compiled
from rulewright.solve.fixpoint import Envelope
from rulewright.solve.greedy import Draft
from rulewright.solve.linear import LinearProgram
from rulewright.solve.resuming import Resumed
from thoroughness import sized

RULES = Path(__file__).parents[2] / "rules"
USUAL = """
kinds: {feat: {fields: {cost: {type: int, default: 1}}}, skill: {}}
entries: {skill: {lore: {}, stealth: {}}}
sections: {skills: {rate: skill, max: 5}, feats: {pick: feat}}
budgets: {points: {allowed: 10}}
stages: {creation: {buy: {skills: {pay: {points: 1}}, feats: {pay: {points: cost}}}}}
"""
EARNING = """
sections: {earned: {number: int}, skills: {rate: skill, max: 5}, feats: {pick: feat}}
budgets: {points: {allowed: earned}}
stages: {play: {repeats: true, buy: {earned: {}, skills: {}, feats: {pay: {points: cost}}}}}
"""


@pytest.fixture
def check(tmp_path):
    def problems(feats, *more):
        """Later texts replace the top-level keys of earlier ones; `entries` are merged."""
        book, entries = {}, {}
        for text in (USUAL, *more):
            book |= YAML(typ="safe").load(text)
            entries |= book["entries"]
        feats = YAML(typ="safe").load(feats) if isinstance(feats, str) else feats
        book["entries"] = entries | {"feat": feats}
        (tmp_path / "rulebook.yaml").write_text(json.dumps(book, indent=1))
        return rulewright.check(tmp_path)

    return problems


def codes(problems):
    return [problem.code for problem in problems]


LEGAL = {
    "a cycle with a way in": ("{a: {requires: b or c}, b: {requires: a}, c: {}}",),
    "a cycle that a grant enters": (
        "{a: {requires: b}, b: {requires: a}, c: {grants: [{give: a, to: feats}]}}",
    ),
    "paths in both directions": ("{a: {}, b: {}, c: {}}", "paths: {feat: [[a, b, c], [c, b, a]]}"),
    "a not that order satisfies": ("{a: {requires: not b}, b: {}, c: {requires: a and b}}",),
    "rivals as alternatives": ("{a: {excludes: b}, b: {}, c: {requires: a or b}}",),
    "two of three, with two rivals": (
        "{a: {excludes: b}, b: {}, c: {}, d: {requires: 'at_least(2, a, b, c)'}}",
    ),
    "a grant passes what is for sale": (
        "{a: {grants: [{add: 1, to: skills.lore}]}, b: {requires: skills.lore >= 4}}",
        "stages: {one: {buy: {skills: {max: 3}, feats: {}}}}",
    ),
    "a bonus passes the maximum": (
        "{a: {bonuses: [{add: 2, to: skills.lore}]}, b: {requires: effective(skills.lore) >= 7}}",
    ),
    "a maximum that a pick raises": (
        "{a: {}, b: {requires: skills.lore >= 6}}",
        "sections: {feats: {pick: feat}, skills: {rate: skill, max: if feats.a then 6 else 5}}",
        "stages: {play: {repeats: true, buy: {feats: {}, skills: {}}}}",
    ),
    "a negative price pays": ("{flaw: {cost: -3}, wish: {cost: 12}}",),
    "a grant of points pays": (
        "{rich: {grants: [{add: 5, to: budgets.points}]}, wish: {cost: 14}}",
    ),
    "a discount pays": (
        "{a: {}, wish: {cost: 16}}",
        """sections:
             skills: {rate: skill}
             feats: {pick: feat, adjustments: {half: {when: feats.a, price: price / 2}}}""",
    ),
    "a granted pick needs no room": (
        "{a: {grants: [{give: b, to: feats}]}, b: {}, c: {requires: a and b}}",
        "sections: {skills: {rate: skill}, feats: {pick: feat, limit: 2}}",
    ),
    "replacing makes room": (
        "{a: {}, b: {requires: a, replaces: a}, c: {requires: b, replaces: b}}",
        "sections: {skills: {rate: skill}, feats: {pick: feat, limit: 1}}",
    ),
    "only a custom entry leads in": (
        "{secret: {requires: secret in style.teaches}}",
        "entries: {skill: {}, style: {plain: {teaches: []}}}",
        "kinds: {style: {custom: true, fields: {teaches: list of feat}}, feat: {}, skill: {}}",
        "sections: {style: {pick: style, single: true}, feats: {pick: feat}}",
        "stages: {creation: {buy: {style: {}, feats: {}}}}",
    ),
    "the same pick twice": (
        "{a: {repeat: 2}, b: {requires: count(f for f in feats where f == a) >= 2}}",
    ),
    "the GM may agree": ("""{a: {requires: 'gm("has a teacher")'}}""",),
    "a grant may skip the middle of a chain": (
        "{a: {}, b: {requires: a}, c: {requires: a and b}, d: {grants: [{give: b, to: feats}]}}",
    ),
    "one answer does not imply another": (
        """{a: {choices: {field: skill}, repeat: {per: field}},
            b: {requires: any(f.field == lore for f in feats)},
            c: {requires: b and any(f.field == stealth for f in feats)}}""",
    ),
    "a count of what is rated": (
        "{a: {requires: 'count(s for s in skills where skills[s] > 0) >= 2'}}",
    ),
}


@pytest.mark.parametrize("title", LEGAL)
def test_a_legal_book_has_no_problems(title, check):
    assert [problem.render() for problem in check(*LEGAL[title])] == []


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("checks: {few: {rule: count(feats) <= 2}}", "impossible_requirement"),
        ("budgets: {points: {allowed: 'min(earned, 2)'}}", "too_expensive"),
        ("derived: {odd: 1 / (3 - count(feats))}", "undecided"),
    ],
)
def test_an_endless_income_does_not_hide_other_limits(limit, code, check):
    chain = "{a: {}, b: {requires: a}, c: {requires: b}}"
    assert not check(chain, EARNING)
    exact = "{a: {}, b: {requires: a}, c: {requires: b and count(feats) == 2}}"
    found = check(exact if "odd" in limit else chain, EARNING, limit)
    assert codes(found) == [code]


def test_a_prerequisite_reads_one_character_in_all_its_clauses(check):
    """Twenty ranks make an insight of 20, whichever skills have them and whenever."""
    skills = {"entries": {"skill": {f"s{n}": {} for n in range(70)}}}
    insight = "derived: {insight: sum(skills) + 10 * count(feats)}"
    feats = "{a: {}, b: {requires: sum(skills) >= 20 and insight < %d}}"
    assert not check(feats % 21, EARNING, insight, json.dumps(skills))
    [found] = check(feats % 20, EARNING, insight, json.dumps(skills))
    assert (found.severity, found.about) == ("error", "entries.feat.b")


def test_what_an_entry_forbids_cannot_lead_to_it(check, monkeypatch):
    """Each of the fifty needs the root, or two others."""
    feats = {f"f{n}": {"requires": "root or count(feats) >= 2"} for n in range(50)}
    feats |= {"root": {}, "hermit": {"requires": "(f1 or f2) and not root"}}
    [found] = check(feats, EARNING)
    assert (found.code, found.about) == ("conflicting_prerequisites", "entries.feat.hermit")
    monkeypatch.delattr(LinearProgram, "solve")
    assert not check(feats | {"spare": {}, "other": {}}, EARNING)


@pytest.mark.parametrize(
    ("order", "most", "found"),
    [("level feats", 4, ["too_many_picks"]), ("level feats", 5, []), ("feats level", 3, [])],
)
def test_a_limit_binds_a_prerequisite_unless_the_step_can_still_raise_it(check, order, most, found):
    """With five others, it takes level 5 by the end of the step."""
    sections = {
        "level": {"number": "int", "min": 0},
        "feats": {"pick": "feat", "limit": "level + 1"},
    }
    book = {
        "kinds": {"feat": {}, "skill": {}},
        "entries": {"skill": {}},
        "sections": {id: sections[id] for id in order.split()} | {"skills": {"rate": "skill"}},
        "budgets": {},
        "stages": {"play": {"repeats": True, "buy": {"level": {}, "feats": {}}}},
    }
    feats = {f"f{n}": {} for n in range(70)}
    feats["prodigy"] = {"requires": f"level <= {most} and count(feats) >= 5"}
    problems = check(feats, json.dumps(book))
    assert [x.code for x in problems if x.severity != "warning"] == found


def test_a_rule_that_many_entries_share_is_named_once(check):
    book = """
        kinds: {feat: {fields: {cost: {type: int, default: 0}}}, skill: {}, art: {requires: oath}}
        sections: {skills: {rate: skill}, feats: {pick: feat}, arts: {pick: art}}
        stages: {play: {repeats: true, buy: {skills: {}, feats: {}, arts: {}}}}
        budgets: {}
    """
    arts = json.dumps({"entries": {"art": {f"a{n}": {} for n in range(40)}}})
    [found] = check("{oath: {}, free: {requires: count(arts) >= 1 and not oath}}", book, arts)
    [shared] = [note.text for note in found.notes if note.text.endswith("needs Oath")]
    assert shared == "each of A0, A1, A2, A3, A4, A5, A6, A7 and 32 more needs Oath"


def test_a_budget_that_another_pays_for_needs_no_solver(check, monkeypatch):
    levels = """
        kinds: {feat: {}, skill: {}, calling: {}}
        entries: {calling: {thief: {}}}
        sections:
          level: {number: int, min: 0, max: 1}
          callings: {rate: calling}
          skills: {rate: skill}
          feats: {pick: feat}
        checks: {mortal: {rule: level <= 20}}
        budgets: {levels: {allowed: level}, training: {allowed: 2 * sum(callings)}}
        stages:
          play:
            repeats: true
            buy: {level: {}, callings: {pay: {levels: 1}}, skills: {pay: {training: 1}}, feats: {}}
    """
    monkeypatch.delattr(LinearProgram, "solve")
    assert not check("{sage: {requires: skills.lore >= 12}}", levels)


def test_a_first_stage_with_room_for_one_pick_does_not_use_up_the_tries(check, tmp_path):
    """Careers with exits. The first fifty are open to a new character."""
    random = Random(1)
    careers = {
        f"f{n}": {
            "basic": n < 50,
            "exits": [
                f"f{at}" for at in (n + 1, *random.sample(range(n // 2, 110), 4)) if at < 110
            ],
        }
        for n in range(110)
    }
    rules = """
        kinds:
          skill: {}
          feat:
            fields: {basic: bool, exits: list of feat}
            requires: count(feats) == 0 and this.basic or any(this in f.exits for f in feats)
        stages:
          creation: {buy: {feats: {limit: 1}}}
          play: {repeats: true, buy: {earned: {}, feats: {pay: {points: 100}}, skills: {}}}
    """
    assert not check(careers, EARNING, rules)
    book = compiled(tmp_path)
    game = Resumed(book.program, RuleIndex(book.model), {}, inventing=True).game
    draft, feats = Draft(Envelope(game, game.moves)), game.character.listings["feats"]
    goal = term_of(game.character, Fact(feats["f50"]))
    assert draft.achieve(goal, 300) and len(draft.made) <= 4


def test_a_single_pick_that_is_read_for_a_figure_is_not_said_to_be_needed(check):
    births = """
        kinds: {feat: {}, skill: {}, birth: {fields: {magic: int}}}
        entries: {birth: {high: {magic: 6}, low: {magic: 3}}}
        sections: {birth: {pick: birth, single: true}, skills: {rate: skill}, feats: {pick: feat}}
        stages: {creation: {buy: {birth: {}, skills: {}, feats: {}}}}
    """
    [found] = check(
        "{steel: {}, mage: {requires: steel and birth.magic - count(feats) >= 6}}", births
    )
    assert found.message == "no one pick of Birth gives Mage all that it needs"


def test_a_long_chain_has_one_root_cause(check):
    chain = {f"f{n}": {"requires": f"f{n - 1}"} for n in range(1, 600)}
    assert not check({"f0": {}, **chain}, EARNING)
    assert not check(
        {"f0": {}, **chain}, EARNING, "checks: {few: {rule: count(feats) < 600 + skills.lore}}"
    )
    [root] = check({"f0": {"requires": "skills.lore >= 6"}, **chain}, EARNING)
    assert root.notes[-1].text.endswith("F8 and 591 more out of reach")
    [ring] = check({"f0": {"requires": "f599"}, **chain}, EARNING)
    assert (ring.code, ring.notes[-1].text) == ("prerequisite_cycle", "and so on, for 560 more")


def test_an_example_settles_what_guessing_cannot(check, tmp_path):
    riddle = """
        checks: {riddle: {rule: 2 ^ skills.lore == 1048576}}
        sections: {skills: {rate: skill, max: 99}, feats: {pick: feat}}
        stages: {creation: {buy: {skills: {}, feats: {}}}}
    """
    feats = "{a: {}, b: {requires: a}}"
    assert {problem.severity for problem in check(feats, riddle)} == {"notice"}
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets/one.yaml").write_text("creation: {skills: {lore: 20}}")
    assert not check(feats, riddle, "examples: [{sheet: sheets/one.yaml, valid: true}]")


def test_a_warning_is_accepted_on_its_entry_or_its_kind(check):
    feats = "{a: {}, b: {requires: a}, c: {requires: a and b%s}}"
    accept = "accept: {redundant_prerequisite: As printed.}"
    assert codes(check(feats % "")) == ["redundant_prerequisite"]
    assert not check(feats % f", {accept}")
    kinds = "kinds: {skill: {}, feat: {fields: {cost: {type: int, default: 1}}, %s}}"
    assert not check(feats % "", kinds % accept)


def test_an_error_cannot_be_accepted(check):
    found = check("{wish: {cost: 11, accept: {too_expensive: As printed.}}}")
    assert sorted(codes(found)) == ["too_expensive", "unused_accept"]


def test_the_claims_of_ranma_find_both_printed_anomalies(tmp_path):
    (tmp_path / "strict.yaml").write_text(
        "extends: ranma\nremove:\n"
        "  - claims.direct_upgrade_is_no_dearer.fails\n"
        "  - claims.new_maneuver_is_no_dearer.fails\n"
    )
    found = rulewright.check(tmp_path / "strict.yaml")
    assert codes(found) == ["false_claim"] * 2
    figures = [note.text.rpartition(": ")[2] for problem in found for note in problem.notes]
    assert figures == ["20 against 16", "35 against 34"]


def test_every_shipped_book_is_free_of_warnings_and_notices():
    books = [folder.parent for folder in RULES.glob("*/rulebook.yaml")]
    assert len(books) >= 6
    # The test above has all of Ranma checked, which is dear.
    books = sized([book for book in books if not book.name.startswith("ranma")], books)
    assert [problem.render() for problem in rulewright.check(*books)] == []


STAVES = """
kinds: {rune: {}, staff: {}, feat: {}, skill: {}}
entries:
  rune: {fire: {}, ice: {}, ash: {}}
  staff: {oak: {choices: {runes: {type: list of rune, where: count(runes) == 1}}}}
sections: {staves: {pick: staff}, feats: {pick: feat}}
stages:
  youth: {buy: {staves: }, checks: {fiery: "any(fire in s.runes for s in staves)"}}
  life: {repeats: true, buy: {staves: REPLACING, feats: }, sell: SELLING}
"""


@pytest.mark.parametrize(
    ("replacing", "selling", "found"),
    [
        ("{}", "{staves: }", []),
        ("{replaces: true}", "{}", []),
        ("{}", "{}", ["impossible_requirement"]),
    ],
)
def test_a_pick_that_is_taken_anew_may_have_other_answers(check, replacing, selling, found):
    rules = STAVES.replace("REPLACING", replacing).replace("SELLING", selling)
    problems = check({"frost": {"requires": "any(ice in s.runes for s in staves)"}}, rules)
    assert codes(it for it in problems if it.code != "unused_entry") == found


def test_an_entry_that_cannot_be_put_in_another_section_is_not_out_of_reach_itself(check):
    sections = "sections: {skills: {rate: skill}, feats: {pick: feat}, ready: {from: feats}}"
    [found] = check("{parry: {}, riposte: {requires: parry in ready}}", sections)
    assert found.notes[-1].text == "this also puts Riposte out of reach"


def test_a_base_that_rises_does_not_show_that_a_rating_can_be_bought(check):
    skills = (
        "lore: {ranks: {4: {}}}, magic: {rated: {base: floor(skills.lore / 2)}, requires: wand}"
    )
    sections = "sections: {feats: {pick: feat}, skills: {rate: skill, max: 5}}"
    found = check("{wand: {cost: 10}}", f"entries: {{skill: {{{skills}}}}}", sections)
    assert [(it.code, it.about) for it in found] == [("too_expensive", "entries.skill.magic")]


@pytest.mark.parametrize("requires", ["skills.lore >= 3", "stats.might >= 6"])
def test_what_creation_sells_in_the_wrong_order_is_bought_later(check, monkeypatch, requires):
    """A feat comes before any skill, and the elf's point before the limit of 5 is reached."""
    rules = """
kinds: {feat: {}, skill: {}, stat: {}, folk: {}}
entries: {stat: {might: {}}, folk: {elf: {grants: [{add: 1, to: stats.might}]}}}
sections:
  earned: {number: int}
  folk: {pick: folk, single: true, required: true}
  stats: {rate: stat, max: 8}
  feats: {pick: feat}
  skills: {rate: skill, max: 5}
budgets: {points: {allowed: earned}}
checks: {capped: earned <= 50}
stages:
  creation: {buy: {folk: {}, stats: {max: 5}, feats: {}, skills: {}}}
  play:
    repeats: true
    buy: {earned: {}, stats: {pay: {points: 4}}, feats: {pay: {points: 1}}, skills: {}}
"""
    monkeypatch.setattr(LinearProgram, "solve", None)
    # A character that is grown for another entry might bring this one along.
    monkeypatch.setattr(reach, "_targets", lambda it: [(Fact(it.listings["feats"]["knack"]),)])
    assert codes(check({"knack": {"requires": requires}}, rules)) == []


FOLK = """
kinds: {feat: {fields: {cost: {type: int, default: 1}}}, skill: {}, folk: {}}
entries: {folk: {elf: {%s}}}
sections:
  folk: {pick: folk, single: true, required: true}
  skills: {rate: skill, max: 5}
  feats: {pick: feat}
stages: {creation: {buy: {folk: {pay: {points: %s}}, skills: {}, feats: {pay: {points: cost}}}}}
"""


@pytest.mark.parametrize(
    ("rules", "root", "elf"),
    [
        (FOLK % ("", 11), "sections.folk", ["too_expensive"]),
        (FOLK % ("requires: feat_0", 1), "sections.folk", ["sold_too_late"]),
        ("checks: {many: count(feats) >= 11}", "checks.many", []),
    ],
)
def test_rules_that_leave_no_legal_character_are_one_error_and_hide_no_other(
    check, rules, root, elf
):
    feats = {f"feat_{n}": {} for n in range(20)} | {"dear": {"cost": 12}}
    found = {it.about: it for it in check(feats, rules)}
    assert found.pop(root).message == "no character can meet these rules"
    assert found.pop("entries.feat.dear").code == "too_expensive"
    assert [it.code for it in found.values()] == elf


@pytest.mark.parametrize("dormant", [False, True])
def test_retraining_does_not_hide_that_an_entry_excludes_what_it_rests_on(check, dormant):
    feats = {f"feat_{n}": {"grants": [{"add": 1, "to": "skills.lore"}]} for n in range(12)}
    feats |= {"a": {"requires": "skills.lore >= 2"}, "b": {"requires": "feats.a"}}
    feats["c"] = {"requires": "feats.b", "excludes": "a"}
    sections = {
        "skills": {"rate": "skill", "max": 5},
        "feats": {"pick": "feat", "dormant": dormant},
    }
    play = {"repeats": True, "buy": {"skills": {}, "feats": {"pay": {"points": "cost"}}}}
    play["sell"] = {"feats": {"refund": "paid"}} | ({} if dormant else {"skills": {}})
    found = check(feats, json.dumps({"sections": sections, "stages": {"play": play}}))
    assert [(x.code, x.about) for x in found] == [("conflicting_prerequisites", "entries.feat.c")]


def test_an_impasse_of_very_many_rules_says_how_many_it_leaves_out(check):
    feats = {f"feat_{n}": {"cost": 0} for n in range(45)}
    rules = {f"has_{id}": f"feats.{id}" for id in feats} | {"few": "count(feats) < 45"}
    error = check(feats, json.dumps({"checks": rules}))[-1]
    assert error.notes[-1].text == "and so on, for 6 more"


@pytest.mark.parametrize(
    "grant", [{"add": -1, "to": "skills.lore"}, {"set": "skills.lore", "to": 1}]
)
def test_a_rating_whose_grant_takes_back_its_own_point_is_out_of_reach(check, grant):
    skills = json.dumps({"entries": {"skill": {"lore": {"grants": [grant]}}}})
    [error] = check({"sage": {"requires": "skills.lore >= 2"}}, skills)
    assert error.severity == "error"
    assert "Lore has a grant that takes back the very point that makes it" in [
        note.text for note in error.notes
    ]
