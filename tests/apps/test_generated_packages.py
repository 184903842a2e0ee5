"""The project's npm and Python packages, as an app outside the project uses them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

TSC = [Path(__file__).parents[2] / "node_modules/.bin/tsc", "--strict", "--target", "es2022"]
IN_PYTHON = """\
import json, sys, BOOK_rules as rules
def answer(call, *arguments):
    try:
        return getattr(rules, call)(*arguments)
    except rules.InputError as error:
        return str(error)
print(json.dumps([rules.bundle, *(answer(*call) for call in json.load(sys.stdin))]))
"""
IN_NODE = """\
import { readFileSync } from "node:fs";
import { InputError } from "moon-well-rules";
import { book } from "moon-well-rules/books/BOOK";
const answer = ([call, ...given]) => {
  try {
    return book[call](...given);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
};
console.log(JSON.stringify([book.bundle, ...JSON.parse(readFileSync(0, "utf8")).map(answer)]));
"""


def run(folder, *command, input=None, status=0):
    done = subprocess.run(command, cwd=folder, input=input, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def python(generated, program, input=None):
    return json.loads(run(generated / "python", sys.executable, "-S", "-c", program, input=input))


@pytest.fixture(scope="module")
def app(generated, node, tmp_path_factory):
    app = tmp_path_factory.mktemp("app")
    (app / "package.json").write_text('{"type": "module"}')
    tarball = run(app, "npm", "pack", "--offline", "--silent", generated / "npm").strip()
    assert tarball == "moon-well-rules-2.1.0.tgz"
    run(app, "npm", "install", "--offline", "--no-audit", f"./{tarball}")
    return app


def test_the_npm_package_has_each_book_loaded_and_typed(app):
    (app / "use.ts").write_text(
        """
        import { showNumber } from "moon-well-rules";
        import { book, type Sheet } from "moon-well-rules/books/Moon_Well";
        const sheet: Sheet = { creation: { feats: [{ owl_eye: { quantity: 2 } }] } };
        const { cost, from } = book.entry("feat", "owl_eye").fields;
        console.log(JSON.stringify([showNumber(cost), from, book.validate(sheet).budgets.points]));
        // @ts-expect-error
        export const slip = () => book.entry("feat", "owl_eey");
        """
    )
    for module, resolution in (("es2022", "bundler"), ("nodenext", "nodenext")):
        run(app, *TSC, "--module", module, "--moduleResolution", resolution, "use.ts")
    assert json.loads(run(app, "node", "use.js")) == [
        "4 1/2",
        "${x}` \u2028</script>",
        {"allowed": 5, "spent": 9},
    ]


def test_the_npm_package_has_each_bundle_as_plain_json(app):
    script = 'console.log(require("moon-well-rules/bundles/Moon_Well.json").version)'
    assert run(app, "node", "--input-type=commonjs", "-e", script) == "2.1\n"


def test_python_looks_things_up(generated):
    program = """if True:
        import json
        from Moon_Well_rules import bundle, choices, entries, entry
        print(json.dumps([
            bundle["version"],
            [it["id"] for it in entries("boon")],
            [entry("Feat", name)["fields"]["cost"] for name in ("Owl’s Eye", "night_eye", "1984")],
            [(it["id"], it.get("text")) for it in choices("feats", "feat", "1984")],
            choices(None, "feat"),
        ]))"""
    assert python(generated, program) == [
        "2.1",
        ["owl_eye", "1984", "salt"],
        ["9/2", "9/2", 2],
        [["foe", "Whom you watch."], ["quantity", None]],
        [],
    ]


@pytest.mark.parametrize("book", ["caravan", "Moon_Well"])
def test_python_answers_as_javascript_does(generated, app, book):
    bundle = json.loads((generated / f"bundles/{book}.json").read_bytes())
    sections = [None, "nowhere", *(it["name"] for it in bundle["sections"])]
    calls = [["entries", "knak"], ["entries", ""], ["choices", "nowhere", "nothing"]]
    for kind in bundle["kinds"]:
        id = kind["id"]
        held = [e for k in kind.get("members", [id]) for e in bundle["entries"].get(k, {}).values()]
        calls += [["entries", id], ["entries", kind["name"]]]
        calls += [["entry", id, name] for it in held for name in (it["name"], it["id"] + "x")]
        for section in sections:
            calls += [["choices", section, id], *(["choices", section, id, e["id"]] for e in held)]
    asked, script = json.dumps(calls), IN_NODE.replace("BOOK", book)
    answers = python(generated, IN_PYTHON.replace("BOOK", book), asked)
    assert answers[0] == bundle
    assert answers[1].startswith("there is no kind called `knak`")
    assert answers == json.loads(run(app, "node", "--input-type=module", "-e", script, input=asked))


def test_judging_a_sheet_never_reads_the_bundle(generated):
    program = """if True:
        import json, sys
        opened = []
        sys.addaudithook(lambda event, it: event == "open" and opened.append(str(it[0])))
        import Moon_Well_rules as rules
        def read():
            return sum(path.endswith("bundle.json") for path in opened)
        rules.validate({"creation": {"feats": ["owl_eye"]}})
        before = read()
        rules.entries("feat"), rules.bundle
        print(json.dumps([before, read()]))"""
    assert python(generated, program) == [0, 1]


def test_mypy_knows_the_fields_of_each_kind(generated, tmp_path):
    (tmp_path / "use.py").write_text(
        "import Moon_Well_rules as rules\n"
        "needs: list[str] = rules.entry('feat', '1984')['fields']['needs']\n"
        "source: str | None = rules.entries('feat')[0]['fields'].get('from')\n"
        "[e['name'] for k in rules.bundle['kinds'] for e in rules.entries(k['id'])]\n"
        "rules.entry('feat', '1984')['fields']['cots']\n"
        "whole: int = rules.entry('feat', '1984')['fields']['cost']\n"
        "rules.choices(None, 'feat')[0]['naem']\n"
        "rules.bundle['titel']\n"
        "rules.entrise\n"
    )
    mypy = [sys.executable, "-m", "mypy", "--strict", tmp_path / "use.py"]
    printed = run(generated / "python", *mypy, status=1)
    assert re.findall(r"(\w+\.py:\d+): error", printed) == [f"use.py:{n}" for n in range(5, 10)]
