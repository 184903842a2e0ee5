"""`validate RULEBOOK - --format jsonl`"""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from rulewright.cli import app

CALL = ["validate", "demo", "-", "--format", "jsonl"]
GOOD = b'{"creation": {"skills": {"lore": 2}}}'
OVERSPENT = b'{"creation": {"skills": {"lore": 3, "stealth": 3}}}'


def answers(data, call=CALL):
    done = CliRunner().invoke(app, call, input=data, catch_exceptions=False)
    return done.exit_code, *map(json.loads, done.stdout.splitlines())


def test_each_answer_comes_before_the_next_line_is_sent(project):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "rulewright", *CALL], **pipes) as process:
        for sheet, spent in ((GOOD, 4), (OVERSPENT, 12), (GOOD, 4)):
            process.stdin.write(sheet + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["budgets"]["points"]["spent"] == spent
    assert process.returncode == 1


def test_a_line_gets_the_verdict_of_the_same_file(project):
    project.write("one.json", "\n\n" + OVERSPENT.decode())
    _, expected = project.json("validate", "demo", "one.json")
    status, first, second = answers(b"\xef\xbb\xbf" + GOOD + b"\r\n \r\n" + OVERSPENT)
    assert (status, first["sheet"], first["valid"]) == (1, "-:1", True)
    assert second == expected | {"sheet": "-:3"}
    assert [(it["line"], it["column"]) for it in second["problems"]] == [(3, 37)]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (GOOD[:-1], "json_syntax"),
        (GOOD + GOOD, "json_syntax"),
        (b"# a comment", "json_syntax"),
        (b"null", "wrong_type"),
        (b"[" + GOOD + b"]", "wrong_type"),
        (b'{"name": "Zo\xeb"}', "bad_encoding"),
        (b'{"name": "a", "name": "b"}', "duplicate_key"),
        (b"[" * 100_000, "too_large"),
        (b'{"name": "' + b"x" * 2**24 + b'"}', "too_large"),
    ],
    ids=lambda it: it[:12],
)
def test_a_bad_line_gets_its_own_answer(project, line, code):
    status, *verdicts = answers(b"\n".join([GOOD, line, GOOD, b""]))
    assert (status, [it["valid"] for it in verdicts]) == (1, [True, False, True])
    assert [(it["code"], it["line"]) for it in verdicts[1]["problems"]] == [(code, 2)]


def test_a_decimal_means_what_its_digits_say(project):
    _, verdict = answers(b'{"creation": {"skills": {"lore": 2.00000000000000001}}}')
    assert not verdict["valid"]


def test_each_line_names_its_own_expansions_and_a_broken_one_stops_nothing(project):
    project.write("rules/more/rulebook.yaml", "{extends: demo, entries: {skill: {ride: {}}}}")
    project.write("rules/torn/rulebook.yaml", "{extends: demo, entries: {skil: {ride: {}}}}")
    books = (["demo", "torn"], ["demo", "more"], "demo")
    lines = (json.dumps({"rulebook": it, "creation": {"skills": {"ride": 1}}}) for it in books)
    _, *verdicts = answers("\n".join(lines))
    assert [it["valid"] for it in verdicts] == [False, True, False]
    assert "rulebook.yaml:1:27" in verdicts[0]["problems"][0]["message"]


def test_an_empty_stream_is_fine(project):
    assert answers(b"") == (0,)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("validate demo - --format json", "bad_call"),
        ("validate demo --format jsonl", "bad_call"),
        ("validate dmeo - --format=jsonl", "unknown_rulebook"),
    ],
)
def test_a_wrong_call_is_answered_in_json(project, call, code):
    status, answer = answers(GOOD, call.split())
    assert (status, answer["problems"][0]["code"]) == (2, code)
