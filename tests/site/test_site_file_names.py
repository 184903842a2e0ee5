"""Every output can be saved on Windows, and on any file system that ignores case."""

import json
import posixpath
import re
import subprocess
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import unquote

import pytest
import rulewright
from publishing import published

IMAGES = ["aux.svg", "aux-.svg", "NUL/a.b.svg", "map.svg", "Map.svg", "art/a.svg", "Art/b.svg"]
IMAGES += ["what?.svg", "end./c.svg"]
SHEETS = ["sheets/prn.yaml", "sheets/a-b.yaml", "sheets/a_b.yaml", "sheets/?.!.yaml"]
TOO_HIGH = {"com1": {"lpt1": {"con": 9}}}
FILES = {
    **{f"book/{name}": name for name in IMAGES},
    **{f"book/{name}": {"name": f"Hero of {name}"} for name in SHEETS},
    "book/con.css": "a { background: url(aux.svg#x), url('map.svg') }",
    "book/one.md": " ".join(f"![]({name})" for name in IMAGES) + " [[aux.con]] [[tables.nul]]",
    "book/rulebook.yaml": {
        "id": "con",
        "site": {"logo": "aux.svg", "stylesheet": "con.css"},
        "chapters": {"prn": {"file": "one.md"}},
        "kinds": {"aux": {"formerly": ["Aux", "lpt2"]}},
        "entries": {
            "aux": {
                "con": {"rated": {"max": 3}},
                "COM2": {"formerly": ["nul"], "requires": "con >= 1"},
                "con_": {},
                "console": {"formerly": ["Console"]},
            }
        },
        "sections": {"lpt1": {"rate": "aux"}},
        "stages": {"com1": {"buy": {"lpt1": {}}}},
        "tables": {"nul": {"key": {"from": 1, "to": 1}, "value": "int", "rows": {"1": 1}}},
        "rolls": {"com3": {"result": "1d6"}},
        "examples": [{"sheet": name, "valid": True} for name in SHEETS],
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("names")


@pytest.fixture(scope="module")
def outputs(folder):
    return published(folder, FILES)


def test_no_name_is_refused_and_none_clash(outputs):
    paths = {str(it) for path in outputs for it in (path, *PurePosixPath(path).parents[:-1])}
    assert [path for path in paths if PureWindowsPath(path).is_reserved()] == []
    assert [path for path in paths if re.search(r'[<>:"|?*\\]|[. ]$', path)] == []
    assert len({path.casefold() for path in paths}) == len(paths)


def test_other_names_stay(outputs):
    assert {"con-.html", "con_.html", "console.html", "COM2-.html", "nul-.html"} == {
        posixpath.basename(path) for path in outputs if path.startswith("site/con-/entries/aux-/")
    }
    assert outputs["site/con-/assets/aux-.svg"] == "aux-.svg"


def targets(outputs, path, pattern):
    links = (unquote(link.partition("#")[0]) for link in re.findall(pattern, outputs[path]))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(path), x)) for x in links if x]


def test_every_link_follows(outputs):
    patterns = {".html": r'(?:href|src)="([^"]*)"', ".md": r"\]\(([^)]*)\)"}
    pages = [(p, patterns[end]) for p in outputs for end in patterns if p.endswith(end)]
    assert [to for page in pages for to in targets(outputs, *page) if to not in outputs] == []
    for page, pattern in (
        ("site/con-/chapters/prn-.html", r'<img src="([^"]*)"'),
        ("docs/con-/chapters/prn-.md", r"!\[\]\(([^)]*)\)"),
    ):
        assert [outputs[to] for to in targets(outputs, page, pattern)][-len(IMAGES) :] == IMAGES
    styled = targets(outputs, "site/con-/assets/con-.css", r'url\("?([^")]*)')
    assert [outputs[to] for to in styled] == ["aux.svg", "map.svg"]


def test_each_sheet_has_a_page(outputs):
    pages = [text for path, text in outputs.items() if path.startswith("docs/con-/sheets/")]
    assert len(pages) == len(SHEETS)


def test_verdicts_link_to_the_page(outputs, folder):
    [problem] = rulewright.validate(folder / "book", TOO_HIGH).to_dict()["problems"]
    assert problem["link"] == "sections/lpt1-.html#sections.lpt1.max"
    script = f"""import {{ loadRulebook }} from "./js/src/index.js";
        const book = loadRulebook({outputs["bundles/con-.json"]});
        console.log(book.validate({json.dumps(TOO_HIGH)}).problems[0].link);"""
    run = ["node", "--input-type=module"]
    link = subprocess.check_output(run, input=script, cwd=folder / "out", encoding="utf-8")
    assert link.strip() == problem["link"]


def test_the_builder_links_to_the_page(outputs, folder, page):
    page.goto((folder / "out/site/con-/builder.html").as_uri())
    page.wait_for_selector("#builder a[href*='.html']", state="attached")
    links = page.eval_on_selector_all(
        "#builder a[href*='.html']", "all => all.map(a => a.getAttribute('href').split('#')[0])"
    )
    assert any("-.html" in link for link in links)
    assert [link for link in links if f"site/con-/{link}" not in outputs] == []
