"""Limits, and the offers to an unfinished character. Each answer comes from both runtimes."""

from functools import cache

from runtimes import HERE, Game, answers_in_node, failures

ELM = {"house": "elm", "tutor": "kindly"}


@cache
def game():
    return Game(HERE / "games/academy.yaml")


def both(*cases, of=None):
    of = of or game()
    cases = [of.answered(case) for case in cases]
    [results] = answers_in_node([{"bundle": of.bundle, "cases": cases}])
    assert failures(cases, results) == []
    return [case["expect"] for case in cases]


def limits(sheet, **where):
    [found] = both({"call": "limits", "sheet": sheet, **where})
    return [(it["name"], it["pick"] or it["section"], it["used"], it["allowed"]) for it in found]


def refused(step, *sections):
    cases = (
        {"call": "offers", "sheet": {"entry": step}, "stage": "entry", "section": section}
        for section in sections
    )
    return [[offer["id"] for offer in found if not offer["available"]] for found in both(*cases)]


def test_each_limit_shows_before_it_is_passed():
    spells = [{"name": "Zap", "power": 2, "reach": 1}]
    step = ELM | {"stats": {"wit": 3}, "flaws": ["vain"], "merits": ["keen"], "spells": spells}
    assert limits({"entry": step}, stage="entry") == [
        ("Size", "entry.spells.0", 3, 5),
        ("Spells", "spells", 1, 2),
        ("Merit points", "merits", 1, 2),
        ("Modesty (Wit)", "stats", 3, 5),
        ("Modesty (Grit)", "stats", 0, 5),
    ]


def test_a_stage_has_limits_of_its_own():
    sheet = {"entry": ELM | {"stats": {"wit": 3}}, "terms": [{"flaws": "vain", "merits": "keen"}]}
    assert limits(sheet, step=0)[4:] == [
        ("Flaws", "flaws", 1, 1),
        ("Lead of Wit", "stats", 3, 4),
        ("Flaw points", "flaws", 2, None),
        ("Merits", "merits", 1, 2),
    ]
    assert limits(sheet)[-1] == ("Merits", "merits", 0, 2)


def test_a_limit_that_does_not_bind_or_is_not_yet_known_is_left_out():
    assert "Flaws" not in [name for name, *_ in limits({"entry": {"house": "oak"}})]
    assert "Spells" not in [name for name, *_ in limits({}, stage="entry")]


def test_a_limit_for_an_entry_that_the_character_lacks_shows_only_if_it_is_used():
    known = "all(count(s for s in spells where s.via == a) <= arts[a] + 1 for a in arts)"
    school = Game.of(
        {
            "kinds": {"art": {}, "spell": {"choices": {"via": "art"}}},
            "entries": {"art": {"fire": {}, "ice": {}, "air": {}}, "spell": {"bolt": {}}},
            "sections": {"arts": {"rate": "art"}, "spells": {"pick": "spell"}},
            "checks": {
                "known": known,
                "cap": "all(arts[a] <= 5 for a in arts)",
            },
            "stages": {"entry": {"buy": {"arts": {}, "spells": {}}}},
        }
    )
    step = {"arts": {"fire": 2}, "spells": [{"bolt": "ice"}]}
    [found] = both({"call": "limits", "sheet": {"entry": step}}, of=school)
    assert [(it["name"], it["used"], it["allowed"]) for it in found] == [
        ("Known (Fire)", 0, 3),
        ("Known (Ice)", 1, 1),
        ("Cap (Fire)", 2, 5),
        ("Cap (Ice)", 0, 5),
        ("Cap (Air)", 0, 5),
    ]


def test_a_character_with_no_history_has_limits():
    sheet = {"start": ELM | {"flaws": ["vain"], "merits": ["lucky"]}}
    assert ("Merit points", "merits", 3, 2) in limits(sheet, stage="start")


def test_what_no_choice_would_allow_is_refused_before_the_choice():
    # A stern tutor would pay for one point of merits.
    assert refused({"house": "elm"}, "merits") == [["rich", "lucky"]]
    assert refused({"stats": {"wit": 4, "grit": 3}}, "stats") == [[]]
    assert refused({"stats": {"wit": 4, "grit": 4}}, "stats") == [["wit", "grit"]]


def test_a_choice_is_refused_only_for_what_another_choice_would_avoid():
    assert refused({"house": "elm", "merits": ["lucky"]}, "tutor") == [[]]
    assert refused({"house": "elm", "merits": ["keen"]}, "tutor") == [["kindly"]]
    assert refused({"stats": {"wit": 5}}, "house") == [["oak"]]
    assert refused({"stats": {"wit": 5, "grit": 5}}, "house") == [[]]


def test_a_broken_check_refuses_only_what_makes_it_worse():
    step = ELM | {"merits": ["lucky"], "stats": {"wit": 6}}
    merits, flaws, stats = refused(step, "merits", "flaws", "stats")
    assert (merits, flaws, stats) == (["keen", "rich", "lucky"], [], ["wit"])


def test_the_runtimes_agree_on_random_unfinished_sheets():
    starts = [{}, {"entry": {"house": "elm"}}, {"start": {"house": "elm"}}]
    walked = game().random_sheets(250, starts)
    cases = [*walked, *game().random_offers(40, [case["sheet"] for case in walked])]
    [results] = answers_in_node([{"bundle": game().bundle, "cases": cases}])
    assert failures(cases, results) == []
