import json
import tracemalloc

import pytest
from rulewright.diagnostics import Report
from rulewright.source import place_of_keys, read_tree
from rulewright.source.text import MAX_FILE_BYTES

CLEAN = "name: Éowyn 乱馬\nlist:\n  - a\n  - {b: 1}\n"
MEANT = {"name": "Éowyn 乱馬", "list": ["a", {"b": "1"}]}


@pytest.fixture
def read(tmp_path):
    def read(content, name="file.yaml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = Report()
        return read_tree(path, report), report.diagnostics

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\n\t\n"),
        CLEAN.replace("\n", "\t\n \t# a comment\n"),
        CLEAN.replace(": ", ":\t").replace("- ", "-\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("É", "E\N{COMBINING ACUTE ACCENT}"),
        f"---\n{CLEAN}...\n",
        f"%YAML 1.2\n---\n{CLEAN}---\n# nothing more\n",
        json.dumps(MEANT, indent="\t"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == (MEANT, [])


def test_scalars_stay_as_they_were_typed(read):
    tree, _ = read("no: yes\n1984: 4.10\nnull: +2\na: ~\nb:\nc: 'null'\nd: 010\ne: 2001-01-01")
    assert list(tree) == ["no", "1984", "null", "a", "b", "c", "d", "e"]
    assert list(tree.values()) == ["yes", "4.10", "+2", {}, {}, "null", "010", "2001-01-01"]


def test_json_with_tabs_and_escaped_emoji(read):
    tree, _ = read('{\n\t"name"\n\t:\t"\\ud83d\\ude00 \\/",\n\t"n": [null, 1.50, true]}', "a.json")
    assert tree == {"name": "😀 /", "n": [{}, "1.50", "true"]}
    assert tree["n"][1].place[1:] == (4, 14, 4)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("{url: https://example.com/x}", {"url": "https://example.com/x"}),
        ("[why?, :x, -]", ["why?", ":x", "-"]),
        ("{b:, c: [d:], e:}", {"b": {}, "c": [{"d": {}}], "e": {}}),
        ("[&épée 1, &a.b 2, *épée, *a.b]", ["1", "2", "1", "2"]),
        ("[\n  1,\n]", ["1"]),
        ("[\n\t1\n\t]", ["1"]),
        ("{\n\tb: 1\n}", {"b": "1"}),
        ('"one\ntwo"', "one two"),
        ("one\n\t\n  two", "one\ntwo"),
        ("\n  \tone", "one"),
        ("|\n  one\n\t\n  two\n\t# a comment", "one\n\ntwo\n"),
        ("|\n  \tone\n  \t# two\n  -\tthree\n  \t", "\tone\n\t# two\n-\tthree\n\t\n"),
        (r'"\ud83d\ude00 \\ud83d \ud83d"', "😀 \\ud83d \ufffd"),
        (r"'\ud83d\ude00 {b:} &é *é'", r"\ud83d\ude00 {b:} &é *é"),
        ("one:, two, :three &é *é", "one:, two, :three &é *é"),
    ],
)
def test_spellings_that_parsers_differ_on(read, written, meant):
    tree, problems = read(f"a: {written}\nz: last")
    assert (tree, problems) == ({"a": meant, "z": "last"}, [])
    assert tree["z"].place[1:] == (written.count("\n") + 2, 4, 4)


@pytest.mark.parametrize("escaped", [True, False])
@pytest.mark.parametrize("indent", [None, "\t", " \t"])
def test_any_json_is_read_with_its_columns(read, escaped, indent):
    meant = {"😀" * 2000: ["\x7f\x85\x9f\u2028", "x" * 5000, '{"a":}, :b'], "z": "last"}
    tree, _ = read(f"\t{json.dumps(meant, ensure_ascii=escaped, indent=indent)}\n\t", "a.json")
    assert tree == meant
    file, line, column, length = tree["z"].place
    assert file.line(line)[column - 1 :][:length] == '"last"'


def test_a_pasted_line_separator_does_not_shift_the_lines(read):
    tree, _ = read("a: one\u2028two\nb: c")
    assert (tree["a"], tree["b"].place.line) == ("one two", 2)


def test_anchors_and_merge_keys(read):
    tree, _ = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: *a")
    assert tree["c"] == {"x": "3", "y": "1", "z": "2"}
    assert tree["d"] == tree["a"] and tree["d"] is not tree["a"]


@pytest.mark.parametrize(
    ("content", "code", "line", "column", "mend"),
    [
        ("a:\n\tb: 1", "tab_indentation", 2, 1, "spaces"),
        ("a:\n  b: 1\n\tc: 2", "tab_indentation", 3, 1, "spaces"),
        ("a: 1\nb: 2\na: 3", "duplicate_key", 3, 1, "join"),
        ('{"a": 1,\n "a": 2}', "duplicate_key", 2, 2, "join"),
        ("a: 1\ntext: Note: this", "unquoted_colon", 2, 11, "quotes"),
        ("a:\n  - b: ends with:\n", "unquoted_colon", 2, 17, "quotes"),
        ("a: 1\n---\nb: 2", "second_document", 3, 1, "---"),
        ("a: 1\nb: café".encode("cp1252"), "bad_encoding", 2, 7, "UTF-8"),
        ("a: 1\nb: 乱馬".encode("shift_jis"), "bad_encoding", 2, 4, "UTF-8"),
        ("a:\n    b: 1\n  c: 2", "yaml_syntax", 3, 3, "same column"),
        ("a: 1\n  b: 2", "yaml_syntax", 2, 4, "indentation"),
        ("a:\n\xa0\xa0b: 1", "yaml_syntax", 2, 1, "ordinary spaces"),
        ("a:\xa01\nb: 2", "yaml_syntax", 1, 3, "ordinary space"),
        ("```yaml\na: 1\n```", "yaml_syntax", 1, 1, "delete"),
        ("a: {to: skills[s]}", "yaml_syntax", 1, 15, "quotes"),
        ("a: 1\nb:2\nc: 3", "yaml_syntax", 2, 1, "space after the colon"),
        ("a: 'open\nb: 2", "yaml_syntax", 1, 4, "same quote"),
        ("a: [1, 2\nb: 2", "yaml_syntax", 2, 2, "closing bracket"),
        ("text: [[jump]] is a leap", "yaml_syntax", 1, 7, "quotes"),
        ("text: {{ cost }} points", "yaml_syntax", 1, 8, "quotes"),
        ("text: `code` first", "yaml_syntax", 1, 7, "quotes"),
        ("text: *very* good", "yaml_syntax", 1, 7, "quotes"),
        ("a: !!python/object/apply:os.getcwd []", "yaml_syntax", 1, 4, "quotes"),
        ("a: &a [*a]", "yaml_syntax", 1, 8, "quotes"),
        ("é: b\x07c\n", "yaml_syntax", 1, 5, "delete"),
        ("a: 1".encode("utf-16-le"), "bad_encoding", 1, 2, "UTF-8"),
        ("a:\n  \tb: 1", "tab_indentation", 2, 3, "spaces"),
        ("a:\n-\tb: 1", "tab_indentation", 2, 2, "spaces"),
        ('a: ["\\ud83d\\ude00", b[c]]', "yaml_syntax", 1, 22, "quotes"),
        ("- a\n- b", "wrong_type", 1, 1, "key: value"),
    ],
)
def test_what_is_ambiguous_gets_its_line_and_a_mend(read, content, code, line, column, mend):
    tree, [problem] = read(content)
    assert tree is None
    assert (problem.code, *problem.place[1:3]) == (code, line, column)
    assert mend in problem.help


@pytest.mark.parametrize(
    ("second", "cause"), [('"b": 2}', "','"), ('// b\n"b": 2}', "comments"), ("}\n```", "fence")]
)
def test_broken_json_is_explained_as_json(read, second, cause):
    _, [problem] = read(f'{{"a": "1"\n {second}', "a.json")
    assert (problem.code, problem.place.line) == ("json_syntax", 2 + (cause == "fence"))
    assert cause in problem.message


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 100))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("a: " + "[" * 100_000, "too_large"),
        ("[" * 100_000 + "]" * 100_000, "too_large"),
        ('{"a":' * 500 + "1" + "}" * 500, "too_large"),
        (TOWER, "too_large"),
        (BOMB, "too_large"),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]", "too_large"),
        ("#" * (MAX_FILE_BYTES + 1), "too_large"),
    ],
    ids=["brackets", "json", "objects", "tower", "bomb", "long text", "size"],
)
def test_past_a_limit_the_refusal_is_small(read, content, code):
    tracemalloc.start()
    tree, [problem] = read(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (tree, problem.code) == (None, code)
    assert peak < 40e6
    assert len(problem.render()) < 1000


@pytest.mark.parametrize(
    "written",
    [
        "a + wrong",
        "'a + wrong'",
        "'it''s + wrong'",
        '"\\"a\\"\\t\\u00e9 + wrong"',
        '"a + \\\n  wrong"',
        "a +\n\n  b + wrong",
        ">-\n  a +\n  wrong * 2",
        "| # a comment\n  a +\n    wrong",
        "&name a + wrong",
        "乱馬 + wrong",
    ],
)
def test_a_part_of_a_scalar_knows_its_place(read, written):
    value = read(f"first: 1\nkey: {written}\nlast: wrong")[0]["key"]
    start = value.index("wrong")
    file, line, column, length = value.place_of(start, start + 5)
    assert file.line(line)[column - 1 :][:length] == "wrong"
    assert line < len(file.lines)


@pytest.mark.parametrize(
    ("keys", "marked"),
    [
        (("play", 0, "skills", "lore"), "lore: 5"),
        (("play", 1, "feats", 1), "dodge"),
        (("play", 1, "feats", 0), "focus"),
        (("play", 1, "feats", 0, "focus", "weapon", "missing"), "weapon: axe"),
        (("play", 1, "role", 0), "role: knight"),
        (("play", 7), "play"),
        ((), "name"),
    ],
)
def test_a_verdicts_path_leads_to_its_line(read, keys, marked):
    sheet, _ = read(
        "name: Ash\nplay:\n- skills: {lore: 5}\n"
        "- feats: [{focus: {weapon: axe}}, dodge]\n  role: knight"
    )
    file, line, column, length = place_of_keys(sheet, keys)
    assert file.line(line)[column - 1 :][:length] == marked
