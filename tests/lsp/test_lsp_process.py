"""The server's library stays out of other commands, and the extension fits the server."""

import json
import subprocess
import sys
from pathlib import Path

import rulewright
from lsp_editor import SHEET, write_project

EXTENSION = Path(__file__).parents[2] / "editors" / "vscode"

SCRIPT = f"""
import sys
from rulewright.cli import app
for call in ["check trail", "validate trail {SHEET}", "eval trail 1", "--help"]:
    try:
        app(call.split())
    except SystemExit as end:
        assert not end.code, call
print("imported:", *{{"pygls", "lsprotocol", "click"}} & set(sys.modules))
"""


def test_other_commands_do_not_import_pygls(tmp_path):
    root = write_project(tmp_path / "project")
    ran = subprocess.run([sys.executable, "-c", SCRIPT], cwd=root, capture_output=True, check=True)
    assert ran.stdout.splitlines()[-1] == b"imported: click"


def test_the_server_ends_when_its_editor_goes():
    command = [sys.executable, "-m", "rulewright", "lsp", "--stdio"]
    ran = subprocess.run(command, input=b"", capture_output=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, b"", b"")


def test_the_extension_has_the_version_of_the_compiler():
    manifest = json.loads((EXTENSION / "package.json").read_bytes())
    assert manifest["version"] == rulewright.__version__
