"""Each code has cases in `cases/`, a snapshot of what each prints, and a row in the docs.

A case is the text of `game/rulebook.yaml`, or a mapping of files with the command to `run`. What
`usual.yaml` has and the case does not state goes into a second file of the book.
After a change of wording: `pytest tests/diagnostics --snapshot-update`, and read the difference.
"""

import re
import shlex
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from ruamel.yaml import YAML
from rulewright.cli import app
from source_codes import codes_in_source

HERE = Path(__file__).parent
USUAL = re.findall(r"(?m)^((\w+):.*\n(?: .*\n)*)", (HERE / "usual.yaml").read_text("utf-8"))
CASES = [
    pytest.param(code, case, id=f"{file.stem} {code} {title}")
    for file in sorted(HERE.glob("cases/*.yaml"))
    for code, cases in YAML(typ="safe").load(file).items()
    for title, case in cases.items()
]


@pytest.fixture(scope="module")
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield str(server.getsockname()[1])


@pytest.mark.parametrize(("code", "case"), CASES)
def test_output(code, case, snapshot, tmp_path, monkeypatch, busy_port):
    monkeypatch.chdir(tmp_path)
    files = {"game/rulebook.yaml": case} if isinstance(case, str) else dict(case)
    usual_command = "validate game sheet.yaml" if "sheet.yaml" in files else "check game"
    command = files.pop("run", usual_command)
    own = files.get("game/rulebook.yaml", "title: Game\n")
    stated = re.findall(r"(?m)^(\w+):", own if isinstance(own, str) else "")
    rest = "".join(text for text, key in USUAL if key not in stated)
    for name, text in {"game/rulebook.yaml": own, "game/usual.yaml": rest, **files}.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    arguments = shlex.split(command.replace("BUSY", busy_port))
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    printed = done.output.replace(busy_port, "BUSY")
    found = set(re.findall(r"(?m)^(?:error|warning|notice)\[(\w+)\]", printed))
    found |= set(re.findall(r'"code": "(\w+)"', printed))
    assert {code} <= found <= {code, "unchecked_history"}, printed
    given = "".join(f"--- {name}\n{str(text).rstrip()}\n" for name, text in files.items())
    assert f"{given}--- rulewright {command}\n{printed}--- exit {done.exit_code}" == snapshot


def test_every_code_has_a_case():
    assert codes_in_source() == {case.values[0] for case in CASES}


def test_every_code_has_a_row_in_the_docs():
    page = (HERE.parents[1] / "docs/diagnostics.md").read_text("utf-8")
    assert codes_in_source() == set(re.findall(r"(?m)^\| `(\w+)` \|", page))
