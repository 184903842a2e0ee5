"""`init`, then `serve` as a process of its own, with edits on disk and a real browser."""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from queue import Queue
from threading import Thread
from urllib.parse import urlsplit

import pytest
import rulewright
from playwright.sync_api import expect
from rulewright.project.preview import watching

COMMAND = [sys.executable, "-m", "rulewright"]
PATIENCE = 60


class Served:
    def __init__(self, folder, *arguments):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", *arguments],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            # A test run in the background would otherwise hand down a deafness to Ctrl+C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        self.lines = Queue()
        Thread(target=lambda: list(map(self.lines.put, self.process.stdout)), daemon=True).start()
        first = self.lines.get(timeout=PATIENCE)
        self.url = json.loads(first)["url"] if "json" in arguments else first.split()[1]

    def prints(self, words):
        while words not in (line := self.lines.get(timeout=PATIENCE)):
            assert "Traceback" not in line
        return line

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def comes_to_show(self, path, words):
        eventually(lambda: words in self.get(path)[1])


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def edit(path, old, new):
    """As careful editors save: to another file, which then takes the name."""
    text = path.read_text(encoding="utf-8")
    assert old in text
    draft = path.with_name(f".{path.name}.swp")
    draft.write_text(text.replace(old, new), encoding="utf-8")
    draft.replace(path)


@pytest.fixture
def serve():
    running = []
    yield lambda *arguments: running.append(Served(*arguments)) or running[-1]
    for served in running:
        served.process.kill()
        served.process.wait()


@pytest.fixture
def game(tmp_path):
    rulewright.init(tmp_path / "game")
    return tmp_path / "game"


def test_an_edit_an_error_and_its_mend(game, serve, page):
    served, knacks = serve(game), game / "rules/game/knacks.yaml"
    page.goto(served.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Game")
    page.goto(f"{served.url}game/entries/knack/vanish.html")
    main, alert = page.get_by_role("main"), page.locator("rulewright-problems details")

    edit(knacks, "you are gone", "you are elsewhere")
    expect(main).to_contain_text("you are elsewhere", timeout=PATIENCE * 1000)

    edit(knacks, "you are elsewhere.", "you are far away.\n      <img src=x>: 1")
    edit(knacks, "soft_step and", "sotf_step and")
    expect(alert).to_contain_text("did you mean `soft_step`?", timeout=PATIENCE * 1000)
    expect(alert).to_contain_text("knacks.yaml:15:17")
    expect(alert).to_contain_text("<img src=x>")
    served.prints("sotf_step")
    page.reload()
    expect(alert).to_be_visible()
    expect(main).to_contain_text("you are elsewhere")

    edit(knacks, "\n      <img src=x>: 1", "")
    edit(knacks, "sotf_step", "soft_step")
    expect(main).to_contain_text("you are far away", timeout=PATIENCE * 1000)
    expect(alert).to_have_count(0)
    served.prints("Built game")

    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(PATIENCE) == 0


def test_rules_that_are_broken_from_the_start(game, serve, page):
    edit(game / "rules/game/rulebook.yaml", "gives: 6", "gives: 7")
    page.goto(serve(game).url)
    expect(page.locator("rulewright-problems details")).to_contain_text("rulebook.yaml:15")
    edit(game / "rules/game/rulebook.yaml", "gives: 7", "gives: 6")
    expect(page.get_by_role("heading", level=1)).to_have_text("Game", timeout=PATIENCE * 1000)


def test_a_failed_example_brings_the_last_good_site_back(game, serve, page):
    served = serve(game)
    page.goto(served.url)
    edit(game / "rules/game/characters.yaml", "starting_points: 8", "starting_points: 3")
    expect(page.locator("rulewright-problems details")).to_contain_text("sample.yaml")
    expect(page.get_by_role("main")).to_contain_text("has 8 points")


def test_it_follows_bases_new_folders_and_a_replaced_book(game, serve):
    ours = game.with_name("ours")
    rulewright.init(ours, extends=game)
    served, book = serve(ours), ours / "rules/ours"
    served.prints("Built")
    edit(game / "rules/game/knacks.yaml", "without a sound", "like a cat")
    served.comes_to_show("/ours/entries/knack/soft_step.html", "like a cat")

    (book / "more").mkdir()
    (book / "more/new.yaml").write_text("entries: {knack: {leap: {cost: 1, text: Far.}}}")
    served.comes_to_show("/ours/entries/knack/leap.html", "Far.")
    schema = ours / "generated/schemas/ours/sheet.schema.json"
    eventually(lambda: '"leap"' in schema.read_text(encoding="utf-8"))

    copy = shutil.copytree(book, game.with_name("copy"))
    shutil.rmtree(book)
    served.prints("error")
    copy.rename(book)
    served.prints("Built")
    edit(book / "more/new.yaml", "Far.", "Further.")
    served.comes_to_show("/ours/entries/knack/leap.html", "Further.")


def test_a_book_of_one_file_and_rounds_as_json(tmp_path, serve):
    book = tmp_path / "tiny.yaml"
    book.write_text("text: First.\n")
    served = serve(tmp_path, "tiny.yaml", "--format", "json")
    edit(book, "text", "txet")
    round = json.loads(served.prints('"ok": false'))
    assert [(it["code"], it["line"]) for it in round["problems"]] == [("unknown_key", 1)]
    edit(book, "txet: First", "text: Second")
    served.comes_to_show("/tiny/", "Second.")


def test_only_the_site_is_served_and_only_here(game, serve):
    served = serve(game)
    assert urlsplit(served.url).hostname == "127.0.0.1"
    assert served.get("/game/index.html?x=1", Host="localhost:1")[0] == 200
    assert served.get("/game/index.html", Host="rules.example")[0] == 403
    (game / "generated/site/game/private.html").write_text("private")
    for path in (
        "/README.md",
        "/game/private.html",
        "/game/../../../README.md",
        "/game/%2e%2e/%2e%2e/%2e%2e/README.md",
        "/.rulewright/server.py",
        f"/{game}/README.md",
    ):
        assert served.get(path)[0] == 404, path


def test_output_that_cannot_be_written_does_not_stop_the_site(game, serve):
    served = serve(game, "--out", "README.md")
    served.prints("the output is not written")
    assert served.get("/game/")[0] == 200


def test_a_port_that_is_taken(game):
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(rulewright.UsageError) as no:
        rulewright.serve(game, port=ours.getsockname()[1])
    assert no.value.code == "cannot_serve"


def test_the_api_ends_its_rounds_when_it_is_closed(game):
    with rulewright.serve(game, port=0, out=Path(game, "generated")) as preview:
        rounds = preview.rounds()
        first = next(rounds)
    assert (first.ok, first.books, list(rounds)) == (True, ("game",), [])


@pytest.mark.parametrize("named", [(), ("game", "other")])
def test_every_book_is_served_and_followed(game, serve, named):
    other = game / "rules/other.yaml"
    other.write_text("text: First.\n")
    served = serve(game, *named)
    served.prints("Built game, other")
    edit(other, "First", "Second")
    served.comes_to_show("/other/", "Second.")
    edit(game / "rules/game/knacks.yaml", "without a sound", "like a cat")
    served.comes_to_show("/game/entries/knack/soft_step.html", "like a cat")


def test_a_book_that_joins_or_leaves_the_project(game, serve):
    served, other = serve(game), game / "rules/other.yaml"
    served.prints("Built game")
    other.write_text("text: Newcomer.\n")
    served.comes_to_show("/other/", "Newcomer.")
    other.unlink()
    eventually(lambda: served.get("/other/")[0] == 404)


def test_an_edited_output_is_kept_and_reported(game, serve):
    (game / "generated/docs/game/README.md").write_text("mine")
    serve(game).prints("edited_output")
    assert (game / "generated/edited/docs/game/README.md").read_text() == "mine"


def test_a_second_save_is_seen_on_a_disk_whose_clock_has_not_moved(tmp_path, monkeypatch):
    book = tmp_path / "rulebook.yaml"
    book.write_text("text: A")
    frozen, stat = book.stat(), os.stat
    monkeypatch.setattr(os, "stat", lambda at, **kw: frozen if at == str(book) else stat(at, **kw))
    monkeypatch.setattr(watching, "_COARSEST_CLOCK", PATIENCE)
    watcher = watching.Watcher(tmp_path / "generated")
    watcher.follow([str(tmp_path)])
    assert watcher.stirred.wait(PATIENCE) and watcher.take() == (set(), True)
    for text in ("text: B", "text: C"):
        with book.open("r+") as file:
            file.write(text)
        assert watcher.stirred.wait(PATIENCE) and watcher.take() == ({book}, False)
    watcher.close()
