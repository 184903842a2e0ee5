"""The conformance suite's files. `python tests/js/suite.py [TOPIC...]` records them afresh.

The sheets and formulas come from tests/language, which state the right answers by hand. Each game
also gets a few random cases, and those in games/ get many.
"""

import json
import sys
from collections import defaultdict
from inspect import signature
from pathlib import Path

from random_sheets import copied
from ruamel.yaml import YAML
from rulewright.project.book import program_of
from rulewright.runtime.play.cast import Cast
from runtimes import Game

HERE = Path(__file__).parent
SUITE = HERE.parent / "conformance"
LANGUAGE = HERE.parent / "language"
WORDING = {"message", "notes", "item", "line", "column", "link", "text", "details"}


def read_suite():
    """The games of each file, by its name."""
    return {file.stem: json.loads(file.read_bytes()) for file in sorted(SUITE.glob("*.json"))}


def unworded(call, result):
    """Without what a port may put in its own words."""

    def bare(item):
        return {key: value for key, value in item.items() if key not in WORDING}

    def within(owner, *keys):
        return owner | {key: [bare(item) for item in owner[key]] for key in keys}

    if isinstance(result, dict) and result.keys() == {"error", "message"}:
        return bare(result)
    if call in ("act", "turn_order"):
        return within(result, "problems", "log")
    if call in ("status", "layout"):
        return within(result, "problems")
    if call == "validate":
        return within(result, "problems", "ledger")
    return [within(offer, "problems") for offer in result] if call == "offers" else result


class Listener:
    """A pytest plugin that notes what the language's tests ask of their games."""

    def __init__(self):
        self.topics = defaultdict(dict)
        self._games = []

    def pytest_runtest_setup(self, item):
        self.topic = _topic(item.path)
        self.name = item.originalname.removeprefix("test_").replace("_", " ")

    def pytest_collection_finish(self):
        import test_play
        from inline_game import Game as Inline

        judge, value, but = Inline.judge, Inline.value, Inline.but
        self._games.append(test_play.GAME)
        for call in ("act", "status", "turn_order"):
            setattr(test_play, call, self._noted_play(call, getattr(test_play, call)))

        def noted_but(game, text):
            self._games.append(but(game, text))
            return self._games[-1]

        def noted_judge(game, sheet):
            self._note(game, {"call": "validate", "sheet": copied(_data(sheet))})
            return judge(game, sheet)

        def noted_value(game, formula, sheet=None):
            result = value(game, formula, sheet)
            # Only a question from outside the book may name an id that the book does not list.
            if "unknown_id" in game.but(json.dumps({"formulas": {"asked": formula}})).mistakes:
                return result
            case = {"call": "evaluate", "formula": formula}
            self._note(game, case | ({"sheet": copied(_data(sheet))} if sheet else {}))
            return result

        Inline.judge, Inline.value, Inline.but = noted_judge, noted_value, noted_but

    def _noted_play(self, call, function):
        def noted(*args, **named):
            given = signature(function).bind(*args, **named).arguments
            cast = given.pop("cast", None) or Cast(given.pop("book"), given.pop("sheets", None))
            if cast._sheets:
                given["sheets"] = cast._sheets.__self__  # the mapping whose `get` it is
            loaded = (game for game in reversed(self._games) if "_book" in vars(game))
            game = next(game for game in loaded if program_of(game._book).book is cast.book)
            self._note(game, copied({"call": call, **given}))
            return function(*args, **named)

        return noted

    def _note(self, game, case):
        with game._folder() as folder:
            rules = _data((folder / "rulebook.yaml").read_text("utf-8"))
        _, cases = self.topics[self.topic].setdefault(json.dumps(rules), (rules, []))
        cases.append({"name": self.name, **case})


def _topic(file):
    return file.stem.removeprefix("test_").removeprefix("language_")


def _data(text):
    return json.loads(json.dumps(YAML(typ="safe", pure=True).load(text)))


def read_rules(file):
    return _data(file.read_text("utf-8"))


def _recorded(rules, cases, sheets, calls):
    for case in cases:
        if "formula" in case:
            formulas = rules.setdefault("formulas", {})
            case["id"] = f"asked_{len(formulas)}"
            formulas[case["id"]] = case.pop("formula")
    game = Game.of(rules)
    starts = [case["sheet"] for case in cases if isinstance(case.get("sheet"), dict)]
    walked = game.random_sheets(sheets, starts) if game.bundle["stages"] else []
    starts += [case["sheet"] for case in walked]
    cases = [*map(game.answered, cases), *walked]
    cases += game.random_offers(-(-len(walked) // 10), starts)
    cases += game.random_calls(calls, starts) if calls else ()
    if "actions" in game.bundle:
        legal = [it["sheet"] for it in walked if it["expect"]["valid"]]
        cases += game.random_fights(min(len(cases), 60), legal or starts)
    for case in cases:
        case["expect"] = unworded(case["call"], case["expect"])
    return {"rules": rules, "bundle": game.bundle, "cases": cases}


def _write(topic, games):
    def line(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def written(game):
        cases = ",\n".join(map(line, game["cases"]))
        rules, bundle = line(game["rules"]), line(game["bundle"])
        return f'{{"rules":{rules},\n"bundle":{bundle},\n"cases":[\n{cases}\n]}}'

    text = ",\n".join(map(written, games))
    (SUITE / f"{topic}.json").write_text(f"[\n{text}\n]\n", "utf-8")


def record(topics):
    import pytest

    listener = Listener()
    files = [*sorted(LANGUAGE.glob("test_language_*.py")), LANGUAGE / "test_play.py"]
    files = [file for file in files if not topics or _topic(file) in topics]
    if files and pytest.main(["-q", *map(str, files)], plugins=[listener]):
        sys.exit("the language's tests must pass before their answers are recorded")
    for topic, games in listener.topics.items():
        _write(topic, [_recorded(rules, cases, 2, 0) for rules, cases in games.values()])
    for file in sorted((HERE / "games").glob("*.yaml")):
        if not topics or file.stem in topics:
            _write(file.stem, [_recorded({"id": file.stem} | read_rules(file), [], 60, 20)])


if __name__ == "__main__":
    record(sys.argv[1:])
