"""Builds a small book from a mapping of its files, and searches all that comes out."""

import json

import rulewright


def build_files(folder, files, *books):
    """A mapping stands for a YAML file. Gives the result; the output is in `folder / "out"`."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return rulewright.build(*(folder / book for book in books or ["book"]), out=folder / "out")


def published(folder, files, *books):
    """The text of every output, by path."""
    result = build_files(folder, files, *books)
    assert result.ok, [problem.message for problem in result.problems]
    out = folder / "out"
    # A build's own lists, whose names start with a dot, are no part of the book.
    paths = (path for path in out.glob("[!.]*/**/[!.]*") if path.is_file())
    return {path.relative_to(out).as_posix(): path.read_text("utf-8") for path in paths}


def holding(outputs, words):
    return sorted(path for path, text in outputs.items() if words in text)


def everywhere(text):
    """A book with this text in every place that takes one."""
    told = {"text": text}
    check = {"rule": "count(spells) < 9", **told}
    number = {"type": "int", "default": 1, **told}
    book = {
        **told,
        "chapters": {"one": {"file": "one.md"}},
        "kinds": {
            "skill": {},
            "spell": {
                **told,
                "fields": {"size": number},
                "choices": {"hue": number},
                "checks": {"small": {"rule": "size < 9", **told}},
            },
        },
        "entries": {
            "skill": {"lore": {**told, "ranks": {"2": told}}},
            "spell": {
                "spark": {**told, "rulings": ["first"]},
                "flame": {"choices": {"heat": number}, "checks": {"hot": check}},
            },
        },
        "sections": {
            "skills": {"rate": "skill"},
            "spells": {
                "pick": "spell",
                **told,
                "choices": {"reach": number},
                "adjustments": {"cheap": {"price": 0, **told}},
            },
        },
        "stages": {
            "making": {
                **told,
                "buy": {"skills": {}, "spells": {"pay": {"points": 1}}},
                "checks": {"fewer": check},
            }
        },
        "budgets": {"points": {**told, "allowed": 3}},
        "checks": {"few": check},
        "options": {"gritty": told},
        "bonus_types": {"luck": told},
        "derived": {"known": {**told, "value": "count(spells)"}},
        "formulas": {
            "twice": {**told, "inputs": {"n": {"type": "int", **told}}, "value": "2 * n"},
            "three": {**told, "value": 3},
        },
        "tables": {
            "omens": {
                **told,
                "key": {"from": 1, "to": 2},
                "value": {"type": "int", **told},
                "rows": {"1-2": 5},
            }
        },
        "rolls": {"cast": {**told, "inputs": {"luck": number}, "result": "omens(1d2)"}},
        "claims": {"even": {**told, "holds": "twice(2) == 4"}},
        "rulings": {"first": {**told, "problem": text, "reading": text}},
        "examples": [
            {**told, "sheet": "sheets/ada.yaml", "valid": True},
            {**told, "sheet": "sheets/ada.yaml", "formula": "known", "gives": 1},
            {**told, "sheet": "sheets/ada.yaml", "valid": True, "about": "spark"},
            {**told, "formula": "twice(3)", "gives": 6},
            {**told, "formula": "twice(4)", "gives": 8, "about": "spark"},
            {**told, "roll": "cast", "faces": [1], "gives": 5},
        ],
    }
    sheet = {"making": {"spells": ["spark"]}}
    return {"book/rulebook.yaml": book, "book/one.md": text, "book/sheets/ada.yaml": sheet}
