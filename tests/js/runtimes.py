"""Puts the same cases to a rulebook's generated Python and to its bundle in Node.js."""

import copy
import json
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from random_fights import Fights
from random_sheets import Walker
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from rulewright.runtime.dice import draws, rolling
from rulewright.runtime.dice.sources import FacesError
from rulewright.runtime.play.actions import act
from rulewright.runtime.play.cast import Cast
from rulewright.runtime.play.layout import layout
from rulewright.runtime.play.status import status
from rulewright.runtime.play.turns import turn_order
from rulewright.runtime.replay import limits, offers
from rulewright.runtime.values import calls
from rulewright.runtime.values.functions import RuleError
from rulewright.runtime.values.things import to_json

HERE = Path(__file__).parent
RUNTIME = HERE.parents[1] / "compiler/rulewright/js/runtime/src/index.js"


class Game:
    def __init__(self, book):
        """`book` is a location, or the outputs that have already been made of it."""
        outputs = book if isinstance(book, BookOutputs) else BookOutputs(compiled(book))
        self.bundle = json.loads(outputs.bundle)
        self._program = outputs.book.program

    @classmethod
    def of(cls, rules):
        with TemporaryDirectory() as parent:
            (folder := Path(parent, "game")).mkdir()  # a book without a title takes this name
            (folder / "rulebook.yaml").write_text(json.dumps(rules, ensure_ascii=False), "utf-8")
            return cls(folder)

    def run_by(self, validator):
        """The same game, with other Python to judge and evaluate."""
        twin = copy.copy(self)
        twin._program = validator
        return twin

    def answer(self, case):
        """What Python makes of a case."""
        try:
            return self._answer(**{k: v for k, v in case.items() if k not in ("name", "expect")})
        except (calls.InputError, FacesError) as error:
            return {"error": "input", "message": str(error)}
        except RuleError as error:
            return {"error": "rule", "message": str(error)}

    def _answer(self, call, sheet=None, id=None, inputs=None, sheets=None, **rest):
        book, named = self._program.book, (sheets or {}).get
        if call == "validate":
            return self._program.validate(sheet).to_dict()
        if call == "offers":
            return [offer.to_dict() for offer in offers.offers(book, sheet, **rest)]
        if call == "limits":
            return [limit.to_dict() for limit in limits.limits(book, sheet, **rest)]
        if call in ("status", "layout"):
            return (status if call == "status" else layout)(Cast(book, named), sheet)
        if call == "act":
            return act(book, id, sheet, inputs or {}, sheets=named, **rest).to_dict()
        if call == "turn_order":
            return turn_order(Cast(book, named), inputs=inputs or (), **rest).to_dict()
        cast = Cast(book, named)
        character = cast.character(sheet)
        if call == "evaluate":
            opened = cast.inputs_of(book.formulas, id, inputs)
            return to_json(calls.evaluate(book, id, opened, character))
        if call == "roll":
            opened = cast.inputs_of(book.rolls, id, inputs)
            return rolling.roll(book, id, opened, character=character, **rest).to_dict()
        return draws.draw(book, id, character=character, **rest).to_dict()

    def answered(self, case):
        return case | {"expect": self.answer(case)}

    def random_sheets(self, count, starts=(), seed=0):
        def judge(sheet):
            return self.answer({"call": "validate", "sheet": sheet})

        walk = Walker(self.bundle, seed).walk(judge, count, starts)
        return [{"call": "validate", "sheet": sheet, "expect": verdict} for sheet, verdict in walk]

    def random_fights(self, count, sheets, seed=0):
        return list(Fights(self, seed).cases(count, sheets))

    def random_offers(self, count, sheets, seed=0):
        dice = Walker(self.bundle, seed)
        for _ in range(count):
            stage = dice.any_of(self.bundle["stages"], {})
            where = {
                "stage": stage.get("id"),
                "step": dice.any_of([None, None, None, 0, 0, 1]),
                "section": dice.any_of(stage.get("buy", []), {}).get("section"),
            }
            stated = {key: value for key, value in where.items() if value is not None}
            stated["sheet"] = dice.any_of(sheets)
            yield self.answered({"call": "offers", **stated})
            stated.pop("section", None)
            yield self.answered({"call": "limits", **stated})

    def random_calls(self, each, sheets, seed=0):
        """Of every formula, derived value, table and roll."""
        dice, bundle = Walker(self.bundle, seed), self.bundle
        tables = [{"id": t["id"], "inputs": [t["key"] | {"id": "key"}]} for t in bundle["tables"]]
        targets = [
            *(("evaluate", it) for it in (*bundle["formulas"], *bundle["derived"], *tables)),
            *(("roll", it) for it in bundle["rolls"]),
            *(("draw", it) for it in bundle["tables"] if "roll" in it),
        ]
        for call, target in targets:
            varies = call != "evaluate" or target.keys() & {"inputs", "reads_character"}
            for _ in range(each if varies else 1):
                case = {"call": call, "id": target["id"]}
                if inputs := dice.record(target.get("inputs", [])):
                    spoilt = dice.spoil(inputs) if dice.chance(0.1) else inputs
                    case["inputs"] = spoilt if isinstance(spoilt, dict) else inputs
                if target.get("reads_character") and (sheet := dice.any_of(sheets, None)):
                    case["sheet"] = sheet
                if call != "evaluate":
                    rolled = self.answer(case | {"seed": dice.random.randrange(10**6)})
                    faces = rolled.get("faces", [])
                    wrong = [faces[:-1], [*faces, 1], [1001, *faces[1:]]]
                    case["faces"] = dice.any_of([*[faces] * 20, *wrong])
                yield self.answered(case)


@cache
def _node():
    """One process for all tests. Optimising so many different books costs more than it saves."""
    command = ["node", "--no-opt", HERE / "answer.mjs", RUNTIME]
    return Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8")


def _ask_node(game):
    unanswered = game | {"cases": [case | {"expect": None} for case in game["cases"]]}
    try:
        print(json.dumps(unanswered), file=_node().stdin, flush=True)
        return json.loads(_node().stdout.readline())
    except BaseException:  # the next test gets a process that is alive and owes no answer
        _node().kill()
        _node.cache_clear()
        raise


def answers_in_node(games):
    """For each `{bundle, cases}`, the result of each case."""
    return [_ask_node(game) for game in games]


def differences(expected, actual, path="result"):
    """Where two pieces of JSON differ. The order of keys is free, and `true` is not 1."""
    if isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() == actual.keys():
        for key in expected:
            yield from differences(expected[key], actual[key], f"{path}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for position, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, f"{path}.{position}")
    elif json.dumps(expected) != json.dumps(actual):
        yield f"{path}: expected {expected!r}, found {actual!r}"


def failures(cases, results):
    """A line for each case whose result is not the one that it expects."""
    return [
        f"{next(differences(case['expect'], result))} in {json.dumps(case | {'expect': None})}"
        for case, result in zip(cases, results, strict=True)
        if json.dumps(case["expect"], sort_keys=True) != json.dumps(result, sort_keys=True)
    ]
