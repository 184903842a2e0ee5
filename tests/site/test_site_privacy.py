"""A build publishes only what the book shows."""

import json
import re
from itertools import count

import pytest
from publishing import build_files, everywhere, holding, published
from rulewright.project.book import compiled

CHAPTER = {"book/rulebook.yaml": {"chapters": {"one": {"file": "one.md"}}}}


def chapter_text(folder, markdown):
    (folder / "rulebook.yaml").write_text(json.dumps(CHAPTER["book/rulebook.yaml"]))
    (folder / "one.md").write_bytes(markdown.encode())
    return "".join(compiled(folder).model.about["chapters.one"].text.parts).strip()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("---\nstatus: draft\n---\nA", "A"),
        ("\ufeff--- \r\nstatus: draft\r\n...\r\nA", "A"),
        ("\n---\n\nstatus: '[[gone]]'\n---\nA", "A"),
        ("+++\nstatus = 'draft'\n+++\nA", "A"),
        ("---\n---\nA", "A"),
        ("A <!-- x --> B", "A B"),
        ("A<!-- x\ny -->B<!---->C<!-->D", "ABCD"),
        (
            "<!-- x\n\n```\n# [[gone]] {{ 1 + }}\n-->     A `<!-- b -->` <!-- y -->",
            "A `<!-- b -->`",
        ),
        ("A <!-- x\n\n- y --> B", "A B"),
        ("A <!-- B\n\nC <!-- x -->", "A <!-- B\n\nC"),
        ("A\n\n<!-- never closed\n\nx", "A"),
        ("> A\n> <!-- x\n> y -->\n> B", "> A\n> \n> B"),
        ("# A <!-- x -->", "# A"),
        ("| A |\n|---|\n| B <!-- x | y --> |", "| A |\n|---|\n| B |"),
        ("[A <!-- x -->](https://a.example)", "[A ](https://a.example)"),
        ("A\n\n[//]: # (x)\n[//]: # (y [[gone]])", "A"),
        ("A\n[//]: # (x (and y))\n[comment]: <> z", "A"),
        ('A\n\n[note]: # "x\ny {{ f(1) }}"', "A"),
        ("- A\n\n  [//]: # (x)\n- B", "- A\n\n  \n- B"),
        ("[A][a]\n\n[a]: https://a.example\n[a]: x\n[b]: y", "[A][a]\n\n[a]: https://a.example"),
        ("A <!-- [a] -->\n\n[a]: https://x.example", "A"),
    ],
)
def test_what_is_the_authors_own_is_cut(tmp_path, written, shown):
    assert chapter_text(tmp_path, written) == shown


@pytest.mark.parametrize(
    "written",
    [
        "---\n\nA divider came first.\n\n---\nB",
        "A\n\n---\nb: c\n---",
        "`<!-- a -->` and \\<!-- b --> and ``[//]: # (c)``",
        "```\n<!-- a -->\n[//]: # (b)\n```",
        "- A\n\n  ~~~\n  <!-- a -->\n  ~~~",
        "A\n\n    <!-- a -->\n    [//]: # (b)",
        "![A][a]\n\n[A]: a.png",
    ],
)
def test_code_and_what_only_looks_private_stay(tmp_path, written):
    assert chapter_text(tmp_path, written) == written


def test_no_output_holds_a_comment_from_any_text(tmp_path):
    text = "Plain <!-- hush [[gone]] --> words.\n\n<!--\nhush\n-->\n\n[//]: # (hush {{ gone }})"
    files = everywhere(text)
    files["book/one.md"] = f"---\nstatus: hush\n---\n{text}"
    files["book/sheets/ada.yaml"] = "# hush\n_app: hush\nnotes: hush\nmaking: {spells: [spark]}"
    files["book/rulebook.yaml"]["options"]["gritty"] = {"accept": {"unused": "hush"}}
    outputs = published(tmp_path, files)
    assert holding(outputs, "hush") == holding(outputs, str(tmp_path)) == []
    folders = {path.partition("/")[0] for path in holding(outputs, "Plain words.")}
    assert folders == {"bundles", "docs", "npm", "python", "schemas", "site"}


def test_pages_show_every_word_and_image_of_any_text(tmp_path):
    """Otherwise the bundle and the assets would hold what no reader of the book sees."""
    text = (
        "aN_ ![](aN_.svg)\n\n# bN_ ![](bN_.svg)\n\n|cN_|\n|-|\n|![](cN_.svg)|\n\n    dN_\n\n- eN_"
    )
    numbers = count()
    written = re.sub(
        "@",
        lambda _: json.dumps(text.replace("N", str(next(numbers))))[1:-1],
        json.dumps(everywhere("@")),
    )
    words = set(re.findall("[a-e][0-9]+_(?![.])", written))
    images = set(re.findall("[a-c][0-9]+_[.]svg", written))
    outputs = published(tmp_path, json.loads(written) | {f"book/{name}": "" for name in images})
    for folder, suffix in (("site/book/", ".html"), ("docs/book/", ".md")):
        shown = "".join(it for path, it in outputs.items() if path.endswith(suffix))
        assert set(re.findall("[a-e][0-9]+_(?![.])", shown.replace("\\", ""))) == words
        assert set(re.findall("assets/([a-c][0-9]+_[.]svg)", shown)) == images
        assert assets(outputs, f"{folder}assets/") == images


def test_errors_keep_their_places(tmp_path):
    chapter = "---\na: b\n---\n<!-- x\ny -->\n[//]: # (z)\n\nA <!-- x --> [[gone]]\n"
    rules = "chapters: {one: {file: one.md}}\ntext: |\n  <!-- x\n  y --> {{ lost }}\n"
    result = build_files(tmp_path, {"book/rulebook.yaml": rules, "book/one.md": chapter})
    assert {(p.place.line, p.place.column) for p in result.problems} == {(8, 16), (4, 12)}


def assets(outputs, folder):
    return {path.removeprefix(folder) for path in outputs if path.startswith(folder)}


def test_only_files_in_use_are_published(tmp_path):
    used = ["plain", "by name", "cell", "ruled"]
    styled = ["logo", "paper", "quoted", "set", "imported"]
    unused = ["draft", "comment", "code", "defined", "remark", "content"]
    files = {f"book/art/{name}.svg": name for name in (*used, *styled, *unused)}
    files["book/rulebook.yaml"] = {
        "chapters": {"one": {"file": "text/one.md"}},
        "site": {"logo": "art/logo.svg", "stylesheet": "css/main.css"},
        "rulings": {"first": {"problem": "Why?", "reading": "![](art/ruled.svg)"}},
    }
    files["book/text/one.md"] = (
        "> - **![](../art/plain.svg)** ![][a] `![](art/code.svg)` <!-- ![](art/comment.svg) -->\n\n"
        "| A |\n|---|\n| ![](art/cell.svg) |\n\n[a]: <art/by name.svg>\n[b]: art/defined.svg\n"
    )
    files["book/css/main.css"] = """@import "more.css"; /* url(../art/remark.svg) */
        @media print { a { background: URL( ../art/paper.svg?v=1#x ), url('../art/quoted.svg') } }
        b { background: image-set("../art/set.svg" 2x); content: "../art/content.svg" }"""
    files["book/css/more.css"] = "@import url(main.css); i { mask: url(../art/imported.svg) }"
    files["book/css/draft.css"] = "a { background: url(../art/draft.svg) }"
    outputs = published(tmp_path, files)
    assert assets(outputs, "docs/book/assets/") == {f"art/{name}.svg" for name in used}
    assert assets(outputs, "site/book/assets/") == {
        "css/main.css",
        "css/more.css",
        *(f"art/{name}.svg" for name in (*used, *styled)),
    }
    assert outputs["site/book/assets/css/main.css"] == files["book/css/main.css"]


def test_what_an_overlay_removes_or_replaces_stays_out(tmp_path):
    files = {
        "base/rulebook.yaml": {
            "chapters": {"one": {"file": "one.md"}, "two": {"file": "two.md"}},
            "site": {"logo": "logo.svg"},
        },
        "base/one.md": "![](kept.svg)",
        "base/two.md": "hush ![](map.svg)",
        "base/kept.svg": "kept",
        "base/map.svg": "hush",
        "base/logo.svg": "hush",
        "book/own.svg": "own",
        "book/rulebook.yaml": {
            "extends": "../base",
            "remove": ["chapters.two"],
            "site": {"logo": "own.svg"},
        },
    }
    outputs = published(tmp_path, files)
    assert holding(outputs, "hush") == []
    assert assets(outputs, "site/book/assets/") == {"kept.svg", "own.svg"}
