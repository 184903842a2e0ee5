"""Rules and sheets with a few random slips give located problems, never a traceback."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
import rulewright
from rulewright.project.locate import SHIPPED
from rulewright.source.folder import books_in
from shipped_books import shipped
from thoroughness import sized

ROUNDS = sized(5, 100)

ODD_VALUES = [
    *("", "~", "[]", "{}", "[[]]", "[a, b]", "{a: b}", "{name: x}", "[{}]", "''", "true", "no"),
    *("0", "-1", "4½", "1/0", "1e99", "1000000000", "9" * 5000, "this", "d6", "1..3", "乱馬"),
]
STRAY_MARKS = [*":-,[]{}()'\"#&*!|>.`\\\t\n\x00", ": ", "{{", "[[", "<<: ", "---\n"]


def mutated(text, random):
    for _ in range(random.randint(1, 3)):
        lines = text.split("\n")
        line = random.randrange(len(lines))
        words = list(re.finditer(r"\w+", text))
        values = list(re.finditer(r"(?<=: )(\[[^][\n]*\]|\{[^{}\n]*\}|[^][{},\n]+)", text))
        if not values:
            break
        word, value = random.choice(words), random.choice(values)
        span, new = random.choice(
            [
                (word.span(), random.choice(words)[0]),
                (word.span(), word[0][1:]),
                (value.span(), random.choice(values)[0]),
                (value.span(), random.choice(ODD_VALUES)),
                (value.span(), random.choice(ODD_VALUES)),
                ((word.end(), word.end()), random.choice(STRAY_MARKS)),
                ((0, len(text)), "\n".join(lines[:line] + lines[line + 1 :])),
            ]
        )
        text = text[: span[0]] + new + text[span[1] :]
    return text


@pytest.mark.parametrize("book", ["fantasy_hero", "lantern_road", "ninja"])
def test_mutated_rules(book, tmp_path):
    folder = Path(shutil.copytree(SHIPPED / book, tmp_path / book))
    files = sorted(path for path in folder.rglob("*.yaml") if "sheets" not in path.parts)
    for random in map(Random, range(ROUNDS)):
        file = random.choice(files)
        clean = file.read_text(encoding="utf-8")
        file.write_text(mutated(clean, random), encoding="utf-8")
        try:
            result = rulewright.build(folder, out=tmp_path / "out")
        finally:
            file.write_text(clean, encoding="utf-8")
        assert result.ok != any(problem.severity == "error" for problem in result.problems)
        for problem in result.problems:
            assert problem.place.file.path in problem.render()


@pytest.mark.parametrize("book", books_in(SHIPPED))
def test_mutated_sheets(book, tmp_path):
    rules = shipped(book)
    sheets = [path.read_text(encoding="utf-8") for path in sorted(SHIPPED.glob(f"{book}/sheets/*"))]
    for random in map(Random, range(sized(40, 400))):
        file = tmp_path / "sheet.yaml"
        file.write_text(mutated(random.choice(sheets), random), encoding="utf-8")
        verdict = rulewright.validate(rules, file).to_dict()
        assert all(problem["line"] and problem["message"] for problem in verdict["problems"])
