"""Small rulebooks and sheets, written as YAML in the tests that use them."""

from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

import rulewright
from ruamel.yaml import YAML

_yaml = YAML(typ="safe")
_yaml.sort_base_mapping_type_on_output = False
_read_rules = cache(_yaml.load)


def _merged(base, change):
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return base | {key: _merged(base.get(key), value) for key, value in change.items()}


class Game:
    """A rulebook made of these texts, each merged into those before it."""

    def __init__(self, *texts):
        self._texts = texts

    def but(self, text):
        return Game(*self._texts, text)

    @contextmanager
    def _folder(self):
        rules = {"id": "game"}
        for text in self._texts:
            rules = _merged(rules, _read_rules(text))
        with TemporaryDirectory() as folder:
            _yaml.dump(rules, Path(folder, "rulebook.yaml"))
            yield Path(folder)

    @cached_property
    def _book(self):
        with self._folder() as folder:
            book = rulewright.load(folder)
            rulewright.evaluate(book, "0")  # reads the rules while the folder is there
        return book

    @property
    def mistakes(self):
        """The codes of the errors that `check` finds."""
        with self._folder() as folder:
            return [found.code for found in rulewright.check(folder) if found.severity == "error"]

    def judge(self, sheet):
        return Judged(rulewright.validate(self._book, _yaml.load(sheet)).to_dict())

    def value(self, formula, sheet=None):
        return rulewright.evaluate(self._book, formula, sheet and _yaml.load(sheet))


class Judged:
    """A verdict, with short ways to ask about it. `judged["x"]` reads the character."""

    def __init__(self, data):
        self.data = data
        self.valid = data["valid"]
        self.problems = data["problems"]
        errors = [problem for problem in self.problems if problem["severity"] == "error"]
        self.codes = [error["code"] for error in errors]
        self.places = [error["path"] for error in errors]
        self.errors = [f"{error['code']} at {error['path']}" for error in errors]

    def __repr__(self):
        return repr([(p["code"], p["path"], p["message"]) for p in self.problems])

    def __getitem__(self, name):
        return self.data["character"][name]

    def only(self, severity):
        [problem] = [problem for problem in self.problems if problem["severity"] == severity]
        return problem

    def spent(self, budget):
        return self.data["budgets"][budget]["spent"]

    def allowed(self, budget):
        return self.data["budgets"][budget]["allowed"]
