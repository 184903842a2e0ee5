"""Full disks, closed pipes and other encodings, met by the real process."""

import json
import os
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from rulewright.cli import app
from rulewright.cli.streams import standard_streams

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")

NO_SPACE = "error[cannot_write]: cannot write the answer: No space left on device"
CALLS = [
    "--version",
    "init new",
    "build",
    "check",
    "check nothing --format json",
    "validate demo ash.yaml --format json",
    "eval demo 1",
    "roll demo test",
    "odds demo test --format json",
    "plan demo ash.yaml",
    "diff demo demo --format markdown",
]


def shell(call, before="", **options):
    command = f'{before} exec "{sys.executable}" -B -m rulewright {call}'
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command, shell=True, encoding="utf-8", timeout=120, **options)


@pytest.fixture(autouse=True)
def _with_a_roll(project):
    project.write("rules/demo/rolls.yaml", "rolls: {test: d6}")


@pytest.mark.parametrize("call", ["--help", "serve --port 0", "check --format json"])
def test_a_full_standard_output_is_one_error(call):
    done = shell(f"{call} >/dev/full")
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, NO_SPACE)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("call", CALLS)
def test_each_command_notices_a_full_standard_output(call, capsys):
    with (
        open("/dev/full", "w") as full,
        redirect_stdout(full),
        pytest.raises(SystemExit) as ended,
        standard_streams(),
    ):
        app(call.split())
    assert (ended.value.code, capsys.readouterr().err.splitlines()[-1]) == (2, NO_SPACE)


@pytest.mark.parametrize("call", ["check", "validate demo ash.yaml --format json"])
def test_a_closed_pipe_ends_the_command_quietly(call):
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(call, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, "")


@pytest.mark.parametrize(
    ("call", "status", "answer"),
    [
        ("eval demo 1 --sheet bad.yaml 2>/dev/full", 1, "1\n"),
        ("check nothing 2>/dev/full", 2, ""),
        ("check --nothing 2>/dev/full", 2, ""),
        ("check >/dev/full 2>&1", 2, ""),
        ("check 2>&-", 0, "Checked 1 rulebook: no problems.\n"),
        ("odds demo test >&-", 0, ""),
    ],
)
def test_the_status_stands_without_a_stream(project, call, status, answer):
    project.write("bad.yaml", "creatoin: {}")
    done = shell(call)
    assert (done.returncode, done.stdout, done.stderr) == (status, answer, "")


def test_redirected_output_is_utf_8():
    windows = "PYTHONIOENCODING=cp1252"
    assert shell("""eval demo '"é→"'""", windows).stdout == "é→\n"
    assert "`é→`" in shell("check é→", windows).stderr


def test_a_full_disk_under_the_cache_leaves_nothing_there(project):
    done = shell("eval demo 1", 'ulimit -f 1; XDG_CACHE_HOME="$PWD/cache"')
    assert (done.returncode, done.stdout, project.files("cache")) == (0, "1\n", {})


@pytest.mark.parametrize("blocks", [0, 1, 16])
def test_a_full_disk_under_init_leaves_nothing_to_trip_the_next_try(blocks):
    done = shell("init new/game --format json", f"ulimit -f {blocks};")
    assert (done.returncode, json.loads(done.stdout)["problems"][0]["code"]) == (2, "cannot_write")
    assert not Path("new").exists()


def test_a_current_folder_that_has_gone():
    done = shell("init --format json", "mkdir gone; cd gone; rmdir ../gone;")
    assert (done.returncode, json.loads(done.stdout)["problems"][0]["code"]) == (2, "cannot_open")
