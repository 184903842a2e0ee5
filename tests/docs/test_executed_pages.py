"""Every page that carries the mark is followed word for word."""

from pathlib import Path

import pytest
from executable_page import Reader

ROOT = Path(__file__).parents[2]
MARK = "<!-- The tests follow this page word for word. -->"
PAGES = [
    page
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    if MARK in page.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_page_does_what_it_shows(page, tmp_path):
    reader = Reader(tmp_path)
    reader.follow(page)
    assert reader.commands_run > 0


def follow(text, folder):
    page = folder / "page.md"
    page.write_text(text, encoding="utf-8")
    Reader(folder).follow(page)


def test_reader_writes_edits_and_runs(tmp_path):
    follow(
        "```yaml\n# a/b.yaml\nx: 1\ny: 2\n```\n"
        "```diff\n# a/b.yaml\n x: 1\n-y: 2\n+y: 3\n```\n"
        "```console\n$ cd a\n$ cat b.yaml\n...\ny: 3\n```\n",
        tmp_path,
    )
    assert (tmp_path / "a/b.yaml").read_text() == "# a/b.yaml\nx: 1\ny: 3\n"


def test_a_slow_machine_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.cli.output._LONG_SECONDS", -1)
    Reader(tmp_path).follow(ROOT / "README.md")


@pytest.mark.parametrize(
    "text",
    [
        "```console\n$ echo one\ntwo\n```\n",
        "```console\n$ echo one\n```\n",
        "```console\n$ rulewright check nothing\nChecked...\n```\n",
        "```console\n$ echo fine; exit 1\nfine\n```\n",
        "```yaml\n# b.yaml\nx: 1\n```\n```diff\n# b.yaml\n-x: 2\n+x: 3\n```\n",
    ],
    ids=["other output", "output not shown", "failed call", "silent failure", "misfit edit"],
)
def test_reader_notices_a_page_that_is_wrong(text, tmp_path):
    with pytest.raises(AssertionError, match=r"page\.md:\d"):
        follow(text, tmp_path)
