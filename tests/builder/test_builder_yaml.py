"""The builder reads the YAML that the compiler reads, and saves it in the layout that it had."""

import json
import random
import unicodedata
from pathlib import Path

import pytest
from rulewright.diagnostics import Report
from rulewright.source import read_tree

ROOT = Path(__file__).parents[2]
CLEAN = """\
# Mine.
name: Zoë 🕯
notes: |
  One
  two
youth:
  traits: {nerve: 2, sight: "3"}  # dear
  empty:
  knacks:
    - steady
    - favourite:
        subject: tides
    - [a, 'b']
"""

ACCEPTED = [
    *(f"\ufeff{CLEAN}".encode(it) for it in ("utf-8", "utf-16-le", "utf-16-be")),
    *(f"\ufeff{CLEAN}".encode(it) for it in ("utf-32-le", "utf-32-be")),
    *("a: |\n  one", "a: >\n  one ", "a: |+\n  one", "a: |\n  one\n  ", "a: |\n  one\n# two"),
    *(CLEAN.replace("\n", it) for it in ("\n", "\r\n", "\r", "\n\n", "  \n", "\t\n", "\n\t\n")),
    *(CLEAN.replace("  ", " " * n) for n in (1, 3, 7)),
    CLEAN.replace("\n", "\n \t\n"),
    CLEAN.replace(": ", ":\t"),
    CLEAN.replace("ë", "e\N{COMBINING DIAERESIS}"),
    CLEAN.rstrip(),
    "  " + CLEAN.replace("\n", "\n  "),
    *(f"{start}{CLEAN}{end}" for start in ("---\n", "%YAML 1.2\n---\n") for end in ("...", "---")),
    *(json.dumps({"a": ["😀\n/", 1.5, None, {}]}, indent=it) for it in (None, 0, 2, "\t")),
    *("", "\n", "# only this", "---", "{}", "~", "---\n---\na: 1\n", "a: 1\n\t", "a:\n\t\nb: 1"),
    *("a: [\n  1\n]\n", "a:\n  b: {\n    c: 1\n  }\n", "a:\n  b: [\n    1\n]\n", "a: [\n1,\n2\n]"),
    *("a: [{\n  b: 1\n}]\n", "a:\n- {\n  b: 1\n}\n- 2", "a: {\n\tb: 1\n}", "a: [x\ny]\nb: 1"),
    *("a: [1, 2,]", "a: [\n  1, # one\n# none\n  2\n]", "a: {b, c: }", "a: {b:, c: [d:]}"),
    *("a: {a:1}", 'a: {"a":1}', "a: [b: 1]", "a: {url: https://example.com/x}", "a: [why?, :x]"),
    *('a: "one\ntwo"', "a:\n  b: 'one\n\ntwo'\n  c: 1", "a: one\n  two", "a: one\n\t\n  two"),
    *("a: >-\n  one\n  two\n\n  three\n", "a: |+\n  one\n\n", "a: |\n  \tone\n  \t# two\n  \t\n"),
    *("a:\n- 1\n- - 2\n  - 3\n-\n- b: 1\n  c: 2", "a:\n-\t1", "a:\n\t# why\n  b: 1", "? a\n: 1"),
    "a: [no, yes, on, True, true, 007, 0x1F, 1e3, 4.50, +2, -0, .inf, 1_000, 1:30, 2024-01-02]",
    *("a: [~, null, Null, '', 'null']", "null: 1\n1: 2\ntrue: 3\n__proto__: 4", "a: b#c # d"),
    *("a: &x [1]\nb: *x", "a: &x 1\nb: &x 2\nc: *x", "a: &épée 1\nb: *épée", "&k a: 1\nb: *k"),
    "a: &x {p: 1, q: 2}\nb: &y {q: 3, r: 4}\nc: {p: 0, <<: [*x, *y]}\nd:\n  <<: *x\n  <<: *y",
    *("a: !!str 3\nb: !!int '4'\nc: !!map {d: !!seq []}\ne: !!null", r'a: "\u00e9\x41\t\/"'),
    *("a: {b: -, c: [-]}", "a: [1,# one\n 2]# two", "a: 'b'# c", '{"a"\n: 1}', "a: {? b\n: 1}"),
    *("a: b\u2028c\x85\nd: 'e\u2029f'", 'a: "b\u2028c\x85\x7f"'),
    "a: " + "[" * 63 + "]" * 63,
]

REFUSED = [
    *(CLEAN.encode(it, "replace") for it in ("latin-1", "utf-16-le", "utf-16-be")),
    *("a: 1".encode("utf-16-le"), "a: b\x07", "a:\n\tb: 1", "a:\n  b: 1\n c: 2", "a: 1\n  b: 2"),
    *("a:\n\N{NO-BREAK SPACE} b: 1", "a: 1\na: 2", "a: {b: 1, 'b': 2}", "1: a\n'1': b"),
    *("a: 1\n---\nb: 2", "- 1", "text", "a:1", "a: [1", "a: [1\nb: 2\nc: 3", "a: {b: 1]", "a: 'x"),
    *("a: [1,, 2]", "a: b: c", "a: 'b' c", "a: @b", "a: `b`", "a: %b", "a: - b", r'a: "\q"'),
    *("a: *x", "a: &x [*x]", "a: *very* good", "a: {<<: 1}", "a: {<<: [[]]}", "[a]: 1"),
    *("a: !x 1", "a: ! x", "a: !!binary aGk=", "a: !!set {b}", "a: !!python/name:os.getcwd"),
    *(": 1", "a: {b,: 1}", "a: {b\n c: 1}", "a\n : 1", "a: {b: ?c}", "a: b\x7f", "a: 1 # \x9f"),
    "a: " + "[" * 64 + "]" * 64,
    "a: " + "[" * 20_000 + "]" * 20_000,
    "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
]

READ = """async (files) => {
  const { textOf } = await importShim("file:///app/files.js");
  const { parseSheet, SheetError } = await importShim("file:///app/yaml.js");
  const refusal = (error) => { if (error instanceof SheetError) return "null"; throw error };
  const read = (bytes) => textOf(new Blob([new Uint8Array(bytes)])).then(parseSheet);
  return Promise.all(files.map((bytes) => read(bytes).then(JSON.stringify, refusal)));
}"""

REWRITE = """async (cases) => {
  const { rewrite } = await importShim("file:///app/rewrite.js");
  const { parseSheet } = await importShim("file:///app/yaml.js");
  return cases.map(([original, changed]) => rewrite(parseSheet(changed), original));
}"""


def as_compiled(value):
    """The compiler holds every scalar as text, and nothing as an empty mapping."""
    if isinstance(value, dict):
        return {as_compiled(key): as_compiled(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_compiled(item) for item in value]
    if value is None:
        return {}
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else json.dumps(value)


@pytest.fixture(scope="module")
def builder(browser, site_of):
    """One page for all, since they only call its modules."""
    with browser.new_page() as page:
        page.goto((site_of("lighthouse", as_shipped=True)[0] / "builder.html").as_uri())
        yield page


@pytest.fixture
def compiler_reads(tmp_path):
    def read(content):
        (tmp_path / "sheet.yaml").write_bytes(as_bytes(content))
        return read_tree(tmp_path / "sheet.yaml", Report())

    return read


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def test_builder_and_compiler_agree(builder, compiler_reads):
    corpus = ACCEPTED + REFUSED
    answers = builder.evaluate(READ, [list(as_bytes(it)) for it in corpus])
    wrong = []
    for content, answer in zip(corpus, map(json.loads, answers), strict=True):
        ours, compiler = answer and as_compiled(answer), compiler_reads(content)
        if ours != compiler or (compiler is None) != (content in REFUSED):
            wrong.append((content[:200], ours, compiler))
    assert not wrong, "\n".join(map(repr, wrong))


# Each change is written by hand into the text: saving the changed values must give just that text.
LAYOUTS = [
    ("t: {a: 1,   b: 2, c: 3}  # mine\nu:    4\n", "b: 2", "b: 5"),
    ("t: { a: 1, b: 2 }\n", "b: 2", "b: 2, c: 3"),
    ("t: {a: 1, b: 2}\n", "{a", "{z: 0, a"),
    ("t: {a: 1, b: 2, c: 3}\n", "a: 1, ", ""),
    ("t: {a: 1, b: 2, c: 3}\n", ", c: 3", ""),
    ("t: [a, {b: [c]}]\n", "[c]", '[c, "d, e"]'),
    ("t: {\n  a: 1,  # one\n  b: 2,  # two\n}\n", "a: 1", "a: 3"),
    ("t: {\n  a: 1,  # one\n  b: 2,  # two\n}\n", "}", "  c: 3,\n}"),
    ("t: [\n  a,  # one\n  b   # two\n]\n", "  a,  # one\n", ""),
    ("t: [a, # one\n    b]\n", "b]", "b,\n    c]"),
    ("a: 'x'\nb: \"y\"\nc: '1'\n", "'x'", "'it''s'"),
    ("a: 'x'\nb: \"y\"\nc: '1'\n", "'1'", "'2'"),
    ("a: x   # why\n", "x", "one, two"),
    ("a:\r\n    b: 1\r\n\t\r\n    c: 2\r\n", "c: 2\r\n", "c: 2\r\n    d: 3\r\n"),
    ("a: 1\r\nb: 2\nc: 3\r\n", "2", "4"),
    ("a:\r  - x\r  - y", "  - x\r", ""),
    ("%YAML 1.2\n---\n# top\na: 1\n\n# next\nb: 2\n...\n", "b: 2", "b: 2\nc: 3"),
    ("a:\n- x  # one\n# heading\n- y\n- z\n", "- y\n", ""),
    ("a:\n  - p: 1\n    q: 2\n  - p: 3\n", "p: 1\n    ", ""),
    ("a:\n  - p: 1  # one\n  - p: 2  # two\n", "  - p: 1  # one\n", ""),
    ("a: |\n  one\n\nb: >\n  two\n  lines\nc: 1\n", "c: 1", "c: 2"),
    ("a: |-\n  one\n  two\n\n# next\nb: 1\n", "two", "three"),
    ("a:  # soon\nb: 1\n", "a:", "a: 1"),
    ("a:\n  b:\n  c:\nd: 1\n", "  c:\n", "  c:\n  e: 2\n"),
    ("a: &x {p: 1}\nb: *x\nc: !!str 1\n", "str 1", "str 2"),
    ("a: &x {p: 1}\nb: *x\nc: &y 1\nd: *y\n", "1}\nb: *x", "2}\nb: {p: 1}"),
    ("a: &x {p: 1, q: 2}\nb:\n  <<: *x\n  r: 3\n", "r: 3", "r: 3\n  p: 4"),
]


def test_a_change_keeps_the_layout(builder):
    cases = [(text, text.replace(old, new, 1)) for text, old, new in LAYOUTS]
    assert all(text != changed for text, changed in cases)
    saved = builder.evaluate(REWRITE, cases)
    assert saved == [changed for _, changed in cases]


def changed(value, dice):
    """The value with one thing in it replaced, added or removed."""
    new = dice.choice(["x", "a, b: c", "two\nlines", "#", "7", ["y"], {"k": ["z"]}, [], {}])
    if not isinstance(value, dict | list) or not value:
        return new
    copy = value.copy()
    key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    action = dice.randrange(5)
    if action == 0:
        del copy[key]
    elif action == 1 and isinstance(copy, list):
        copy.insert(key, new)
    elif action == 1:
        copy["added"] = new
    else:
        copy[key] = changed(copy[key], dice)
    return copy


def test_what_is_saved_means_the_changed_sheet_to_the_compiler(builder, compiler_reads):
    dice = random.Random(1)
    texts = [it for it in ACCEPTED + [text for text, *_ in LAYOUTS] if isinstance(it, str)]
    sheets = [(text, as_compiled(compiler_reads(text))) for text in texts]
    cases = [(text, changed(sheet, dice)) for text, sheet in sheets * 4 if sheet]
    saved = builder.evaluate(REWRITE, [(text, json.dumps(sheet)) for text, sheet in cases])
    for (text, sheet), result in zip(cases, saved, strict=True):
        assert compiler_reads(result) == sheet, text
        assert ("# Mine." in result) == ("# Mine." in text)


def test_whatever_is_typed_reaches_the_compiler(builder, compiler_reads):
    dice = random.Random(1)
    signs = [*" \t\n?:-#,[]{}&*!|>'\"%@`\\~a1é\xa0\x7f\x85\u2028\ufeff😀", "null", "---"]
    typed = ["".join(dice.choices(signs, k=dice.randint(1, 4))) for _ in range(400)]
    original = "a: x\nb: {c: x, d: 'x'}\ne: [x]\n"
    sheets = [{"a": it, "b": {"c": it, "d": it}, "e": ["x", it], "f": [it]} for it in typed]
    cases = [(text, json.dumps(sheet)) for sheet in sheets for text in (original, "")]
    saved = builder.evaluate(REWRITE, cases)
    wrong = [
        result
        for (_, sheet), result in zip(cases, saved, strict=True)
        if compiler_reads(result) != json.loads(sheet)
    ]
    assert not wrong, "\n".join(map(ascii, wrong))


@pytest.mark.parametrize(
    ("vendored", "published"),
    [
        ("yaml/dist", "yaml/browser/dist"),
        ("es-module-shims/es-module-shims.js", "es-module-shims/dist/es-module-shims.js"),
    ],
)
def test_libraries_are_shipped_as_published(node, vendored, published):
    def contents(path):
        files = [path, *path.rglob("*")]
        return {it.relative_to(path): it.read_bytes() for it in files if it.is_file()}

    ours = contents(ROOT / "compiler/rulewright/js/builder/vendor" / vendored)
    assert ours
    assert ours == contents(ROOT / "node_modules" / published)
