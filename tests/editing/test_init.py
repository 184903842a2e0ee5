import json
import os
import subprocess
from pathlib import Path

import pytest
import rulewright
from click.testing import CliRunner
from ruamel.yaml import YAML
from rulewright.cli import app
from shipped_books import SHIPPED
from thoroughness import sized


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("folder", "id", "title"),
    [
        ("sky-pirates", "sky_pirates", "Sky Pirates"),
        ("Zoë's game, $id #2", "zoës_game_id_2", "Zoë's Game, $id #2"),
        ("侍", "侍", "侍"),
        ("1984", "1984", "1984"),
        ("null", "null", "Null"),
    ],
)
def test_a_new_game_works_whatever_its_folder_is_called(folder, id, title, monkeypatch):
    assert rulewright.init(folder).id == id
    assert rulewright.check(folder) == ()
    monkeypatch.chdir(folder)
    assert rulewright.validate(id, f"rules/{id}/sheets/sample.yaml").problems == ()
    assert rulewright.build(check=True, strict=True).ok
    assert Path("README.md").read_text("utf-8").startswith(f"# {title}\n")
    settings = json.loads(Path(".vscode/settings.json").read_text("utf-8"))
    assert all(Path(schema).is_file() for schema in settings["yaml.schemas"])
    workflow = YAML(typ="safe").load(Path(".github/workflows/publish.yml"))
    assert Path(workflow["jobs"]["build"]["steps"][-1]["with"]["path"], "index.html").is_file()


# The large books take the same path, and tests/checks checks them.
@pytest.mark.parametrize("base", sized([id for id in SHIPPED if "ranma" not in id], SHIPPED))
def test_house_rules_pass_and_so_do_their_suggested_changes(base):
    Path("ours/generated").mkdir(parents=True)  # spares the first build
    assert run("init", "ours", "--extends", base).exit_code == 0
    assert rulewright.validate("ours", "ours/rules/ours/sheets/sample.yaml").valid
    changes = Path("ours/rules/ours/changes.yaml")
    assert "\n  # " in changes.read_text()
    changes.write_text(changes.read_text().replace("\n  # ", "\n  "))
    assert [problem for problem in rulewright.check("ours") if problem.severity != "notice"] == []


def test_house_rules_for_a_folder_and_for_other_house_rules():
    rulewright.init("game")
    rulewright.init("first", extends="game")
    assert rulewright.init("sub/game", extends="first").id == "game_house_rules"
    assert rulewright.check("sub/game") == ()
    assert rulewright.evaluate("sub/game", "starting_points") == 8


def test_files_that_are_there_stay_as_they_are():
    Path("game/generated").mkdir(parents=True)
    for name in ("README.md", ".gitignore", "generated/mine.txt"):
        Path("game", name).write_text("mine")
    before = contents("game")
    result = json.loads(run("init", "game", "--format", "json").stdout)
    assert result["kept"] == ["game/README.md", "game/.gitignore"]
    assert before.items() <= contents("game").items()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["game"], "already holds rules"),
        (["game/rules/game"], "already holds rules"),
        (["game/README.md"], "cannot write"),
        (["other", "--extends", "rnama"], "did you mean `ranma`?"),
    ],
)
def test_a_refusal_writes_nothing(arguments, message):
    rulewright.init("game")
    before = contents(".")
    done = run("init", *arguments)
    assert (done.exit_code, contents(".")) == (2, before)
    assert message in done.output


def test_a_book_of_one_file_is_not_hidden_by_a_new_folder():
    Path("game/rules").mkdir(parents=True)
    Path("game/rules/game.yml").write_text("title: Mine")
    assert "already holds rules" in run("init", "game").output


GIT = {"vcs_info": {"vcs": "git", "commit_id": "0123abc", "requested_revision": "main"}}


@pytest.mark.parametrize(
    ("origin", "installs"),
    [
        ({"url": "https://git.example/r.git", **GIT}, "git+https://git.example/r.git@0123abc"),
        ({"url": "file:///home/r", **GIT}, None),
        ({"url": "file:///home/r", "dir_info": {}}, None),
        ({}, None),
    ],
)
def test_the_workflow_installs_this_very_compiler_or_stops(origin, installs, monkeypatch):
    info = Path("installed/rulewright-1.dist-info")
    info.mkdir(parents=True)
    (info / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(info.parent.absolute())
    assert ("fill in RULEWRIGHT" in run("init", "game").stdout) == (installs is None)
    workflow = YAML(typ="safe").load(Path("game/.github/workflows/publish.yml"))
    script = 'pip() { echo "pip $*"; }\n' + workflow["jobs"]["build"]["steps"][2]["run"]

    def step(source):
        environment = os.environ | {"RULEWRIGHT": source}
        done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True)
        return done.returncode, done.stdout.decode().partition(" in ")[0].strip()

    stopped = (1, "::error::Fill")
    expected = (0, f"pip install {installs}") if installs else stopped
    assert step(workflow["env"]["RULEWRIGHT"]) == expected
    assert step("./tools/rulewright") == (0, "pip install ./tools/rulewright")
    assert step("rulewright") == stopped
