"""The generated package, as an app outside the checkout installs and uses it."""

import json
import re
import subprocess
from functools import cache

import catalogue
import pytest
from bundle_types import TARGET, bundle_types
from random_sheets import copied
from ruamel.yaml import YAML
from rulewright.emit.bundle.versions import format_of
from rulewright.emit.js import package_files
from rulewright.emit.js.book_types import book_types
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from runtimes import HERE, Game
from shipped_books import RULES, SHIPPED, shipped_outputs

ROOT = HERE.parents[1]
BOOKS = [*(RULES / id for id in SHIPPED), *HERE.glob("games/*")]
EXAMPLE = (HERE / "example.ts").read_text("utf-8")
TSC = [ROOT / "node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022"]
CARAVANEER = {
    "creation": {
        "traits": {"wits": "d6"},
        "skills": {"lore": {"tides": "Very Good"}},
        "jobs": ["scout"],
        "knacks": [{"homeland": "marsh"}, "climb", "swim"],
        "gear": [{"name": "Sack"}, {"sword": {"inside": "Sack"}}, {"pack": {"label": "blue"}}],
        "held": [{"sword": {"hand": "left"}}, "Sack"],
    },
    "road": [{"runes": [{"keen": {"on": {"pack": {"label": "blue"}}}}]}],
}


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@cache
def outputs_of(place):
    return shipped_outputs(place.name) if place.parent == RULES else BookOutputs(compiled(place))


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    package, app = tmp_path_factory.mktemp("js"), tmp_path_factory.mktemp("app")
    files = package_files("1.0.0")
    for book in (outputs_of(place).book for place in BOOKS):
        files[f"books/{book.model.id}.d.ts"] = book_types(book.model.rules, format_of(book.model))
    for path, text in files.items():
        (package / path).parent.mkdir(parents=True, exist_ok=True)
        (package / path).write_text(text, "utf-8")
    bundle = shipped_outputs("lantern_road").bundle
    (app / "lantern_road.json").write_text(bundle, "utf-8")
    (app / "package.json").write_text('{"type": "module"}')
    tarball = run(app, "npm", "pack", "--offline", "--silent", package).stdout.strip()
    done = run(app, "npm", "install", "--offline", "--no-audit", f"./{tarball}")
    assert done.returncode == 0, done.stderr
    return app


def evaluate(app, expression):
    """What the expression gives, or the name and message of what it throws."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as runtime from "rulewright-runtime";
        const text = readFileSync("lantern_road.json", "utf8");
        const [bundle, book] = [JSON.parse(text), runtime.loadRulebook(text)];
        let result;
        try {{ result = {expression}; }} catch (error) {{ result = `${{error}}`; }}
        console.log(JSON.stringify(result));
    """
    done = run(
        app, "node", "--disallow-code-generation-from-strings", "--input-type=module", "-e", script
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_example_compiles_strictly_and_runs(app):
    (app / "example.ts").write_text(EXAMPLE, "utf-8")
    done = run(app, *TSC, "--outDir", "built", "example.ts")
    assert done.returncode == 0, done.stdout
    assert json.loads(run(app, "node", "built/example.js").stdout) == {
        "valid": False,
        "might": 2,
        "paid": True,
        "die": 8,
        "paths": ["combat", "flame", "road"],
        "offered": True,
        "value": 5,
        "success": True,
    }


def test_each_misspelt_id_fails_to_compile(app):
    lines, expected = EXAMPLE.splitlines(), set()
    for at, line in enumerate(lines):
        if found := re.search(r"[,;] // misspell (\S+) (\S+)$", line):
            misspelt = [*lines[:at], line.replace(*found.groups(), 1), *lines[at + 1 :]]
            (app / f"slip{at}.ts").write_text("\n".join(misspelt), "utf-8")
            expected.add((f"slip{at}.ts", str(at + 1)))
    done = run(app, *TSC, "--noEmit", *(file for file, _ in expected))
    assert len(expected) > 10
    assert expected <= set(re.findall(r"^(\S+)\((\d+),", done.stdout, re.MULTILINE)), done.stdout


def test_types_of_every_book_accept_its_sheets_entries_and_verdicts(app):
    for folder in BOOKS:
        book = outputs_of(folder).book
        bundle = json.loads(outputs_of(folder).bundle)
        entries = bundle["entries"]
        fields = {kind: [it["fields"] for it in of.values()] for kind, of in entries.items()}
        files = sorted(folder.glob("sheets/*.yaml"))
        sheets = copied([YAML(typ="safe", pure=True).load(file) for file in files])
        sheets += [CARAVANEER] * (book.model.id == "caravan")
        verdicts = [(sheet, book.program.validate(sheet)) for sheet in sheets]
        legal = [sheet for sheet, verdict in verdicts if verdict.valid]
        characters = [verdict.character for _, verdict in verdicts]
        derived = [verdict.derived for _, verdict in verdicts]
        values = [it["derived"] for _, v in verdicts for it in v.picks if "derived" in it]
        assert book.model.id != "caravan" or (legal and values and all(derived))
        (app / f"book_{book.model.id}.ts").write_text(
            f"""
            import {{ loadRulebook, type OwnedPick, type Verdict }} from "rulewright-runtime";
            import type * as T from "rulewright-runtime/books/{book.model.id}";
            const format: {bundle["format"]} = loadRulebook<T.Book>("").bundle.format;
            const derived: Verdict<T.Book>["derived"][] = {json.dumps(derived)};
            const values: OwnedPick<T.Book>["derived"][] = {json.dumps(values)};
            const fields: {{ [K in keyof T.Fields]?: T.Fields[K][] }} = {json.dumps(fields)};
            const sheets: T.Sheet[] = {json.dumps(legal)};
            const characters: T.Character[] = {json.dumps(characters)};
            """
        )
    done = run(app, *TSC, "--noEmit", *app.glob("book_*.ts"))
    assert done.returncode == 0, done.stdout


def test_types_of_play_accept_what_is_played_and_no_misspelt_id(app):
    mage = {"name": "Ida", "creation": {"spells": ["spark"]}}
    cases = Game(HERE / "games/melee.yaml").random_fights(60, [mage])
    results = {
        call: [it["expect"] for it in cases if it["call"] == call and "error" not in it["expect"]]
        for call in ("act", "turn_order", "status", "layout")
    }
    assert all(results.values())
    (app / "play.ts").write_text(
        f"""
        import * as R from "rulewright-runtime";
        import type {{ Book, Sheet }} from "rulewright-runtime/books/melee";
        const acted: Omit<R.Acted<Book>, "sides">[] = {json.dumps(results["act"])};
        const ordered: Omit<R.Ordered, "sides">[] = {json.dumps(results["turn_order"])};
        const statuses: R.Status<Book>[] = {json.dumps(results["status"])};
        const layouts: R.Layout<Book>[] = {json.dumps(results["layout"])};
        const [book, sheet] = [R.loadRulebook<Book>(""), {json.dumps(mage)} as Sheet];
        const cast = book.act("cast", {{ spell: "spark", foes: [sheet, "a"] }}, {{ sheet }});
        const hits: number | null = cast.result;
        const after: Sheet = {{ ...sheet, state: cast.states.actor }};
        // @ts-expect-error
        book.act("rset", {{}}, {{ sheet }});
        // @ts-expect-error
        book.act("ward", {{ truns: 1 }}, {{ sheet }});
        // @ts-expect-error
        book.status({{ state: {{ spent: {{ manna: 1 }} }} }});
        """
    )
    done = run(app, *TSC, "--noEmit", "play.ts")
    assert done.returncode == 0, done.stdout


def test_bundle_types_follow_the_schema():
    assert TARGET.read_text("utf-8") == bundle_types(), "run tests/js/bundle_types.py"


def test_exports_are_those_that_the_types_declare(app):
    declared = re.findall(
        r"^export (?:function|class|const) (\w+)", package_files("1.0.0")["index.d.ts"], re.M
    )
    assert evaluate(app, "Object.keys(runtime)") == sorted(declared)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("{...bundle, format: 3}", "has format 3, and this runtime reads formats up to 2"),
        ("{...bundle, format: 0}", "not a Rulewright bundle: it has no valid `format`"),
        ("'{'", "not a Rulewright bundle: the text is not JSON"),
        ("null", "not a Rulewright bundle: it has no valid `format`"),
        ("{...bundle, entries: undefined}", "not a Rulewright bundle: it has no valid `entries`"),
        ("{...bundle, kinds: [null]}", "this bundle is damaged"),
    ],
)
def test_what_cannot_be_read_is_refused(app, data, message):
    thrown = evaluate(app, f"runtime.loadRulebook({data})")
    assert thrown.startswith("BundleError") and message in thrown


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("['4½', '-0.25', 'x'].map(runtime.parseNumber)", ["9/2", "-1/4", None]),
        ("['9/2', -3].map(runtime.showNumber)", ["4 1/2", "-3"]),
        ("runtime.fold('Owl’s Eye')", "owls_eye"),
        ("book.entry('feat', 'Heavy Blow').id", "heavy_blow"),
        ("book.choices('gear', 'item', book.entries('item')[0].id).map((c) => c.id)", ["quantity"]),
        ("book.roll('road_dice').faces.every((face) => face >= 1 && face <= 6)", True),
        (
            "book.roll('road_dice', {}, {random: () => 0})",
            {"result": 2, "faces": [1, 1], "sides": [6, 6]},
        ),
    ],
)
def test_call(app, expression, expected):
    assert evaluate(app, expression) == expected


def test_questions_say_what_grants_ask_and_what_answers_them(app):
    bundle = outputs_of(HERE / "games/caravan.yaml").bundle
    (app / "caravan.json").write_text(bundle, "utf-8")
    sheet = {"road": [{"traits": {"wits": "d6"}, "jobs": ["scout"], "knacks": ["arms", "swim"]}]}
    book = "runtime.loadRulebook(readFileSync('caravan.json', 'utf8'))"
    found = evaluate(app, f"{book}.questions({json.dumps(sheet)})")
    assert {(it["section"], it["source"], it["path"]) for it in found} == {
        ("knacks", "Scout", "road.0.jobs.0")
    }
    assert [([o["id"] for o in it["options"]], it["open"], it["answers"]) for it in found] == [
        (["homeland"], 1, []),
        (["climb", "swim", "haggle"], 1, ["road.0.knacks.1"]),
    ]


def test_loading_and_judging_change_neither_bundle_nor_sheet(app):
    expression = """(() => {
        const frozen = (text) => JSON.parse(text, (_, value) => Object.freeze(value));
        const sheet = frozen('{"creation": {"feats": "tough", "skills": {"lore": 1}}}');
        const still = runtime.loadRulebook(frozen(text));
        const offers = still.offers(sheet, {stage: "creation"});
        return [still.validate(sheet).picks.length, offers.length];
    })()"""
    picks, offers = evaluate(app, expression)
    assert picks >= 1 and offers > 30


def test_values_that_json_lacks_get_a_verdict(app):
    expression = """[undefined, NaN, () => 1, Symbol(), 10n ** 30n, 1n].map((might) => {
        const { problems, character } = book.validate({creation: {attributes: {might}}});
        return character.attributes.might ?? problems.find((p) => p.path.endsWith("might"))?.code;
    })"""
    assert evaluate(app, expression) == [None, *["wrong_type"] * 3, "too_large", 1]


def test_a_browser_imports_it_with_no_bundler_and_no_eval(app, page):
    def serve(route):
        path = route.request.url.removeprefix("http://app.test/")
        if path:
            return route.fulfill(path=app / path)
        policy = {"Content-Security-Policy": "default-src 'self'"}
        return route.fulfill(body="<p>", content_type="text/html", headers=policy)

    page.route("**/*", serve)
    page.goto("http://app.test/")
    script = """async () => {
        const { loadRulebook } = await import("/node_modules/rulewright-runtime/src/index.js");
        const book = loadRulebook(await (await fetch("/lantern_road.json")).json());
        return book.validate({creation: {attributes: {might: 2}}}).character.attributes.might;
    }"""
    assert page.evaluate(script) == 2


def test_every_way_in_that_the_manual_names_is_exported(app):
    ends = ("", ".js", ".d.ts")
    (app / "ways.ts").write_text(
        'import { loadRulebook } from "rulewright-runtime/src/index.js";\n'
        'import type { Verdict } from "rulewright-runtime/index.d.ts";\n'
        'import type { Bundle } from "rulewright-runtime/bundle.d.ts";\n'
        + "".join(
            f'import type {{ Book as B{n} }} from "rulewright-runtime/books/ninja{end}";\n'
            for n, end in enumerate(ends)
        )
        + "console.log(typeof loadRulebook);\n"
    )
    for resolution in ([], ["--module", "es2022", "--moduleResolution", "bundler"]):
        done = run(app, *TSC, *resolution, "--outDir", "built", "ways.ts")
        assert done.returncode == 0, done.stdout
    assert run(app, "node", "built/ways.js").stdout == "function\n"


@pytest.mark.parametrize(
    ("pep_440", "semver"),
    [
        ("0.1.0", "0.1.0"),
        ("v1.2", "1.2.0"),
        ("2.0rc1", "2.0.0-rc.1"),
        ("1.0b2.dev3", "1.0.0-b.2.dev.3"),
        ("1.2.3.4.post5+mine", "1.2.3+4.post.5.mine"),
    ],
)
def test_npm_gets_a_semantic_version(pep_440, semver):
    assert json.loads(package_files(pep_440)["package.json"])["version"] == semver


def test_the_runtime_has_the_current_catalogue():
    assert catalogue.TARGET.read_text("utf-8") == catalogue.module()
