"""What an author can put in a text, and the menu."""

import json
import re
from unicodedata import normalize

import pytest
import rulewright
from publishing import build_files, holding, published
from site_books import reading

GAME = {
    "kinds": {
        "move": {"fields": {"playbook": "playbook", "harm": "int", "trigger": "optional text"}},
        "playbook": {},
        "tag": {},
    },
    "entries": {
        "playbook": {
            "angel": {"text": "A medic.\n\n![[entries.move where playbook == angel]]"},
            "driver": {},
        },
        "move": {
            "mend": {"playbook": "angel", "harm": 0, "text": "Close a wound.[^a]\n\n[^a]: Slowly."},
            "smite": {"playbook": "angel", "harm": 3, "text": "Open one."},
            "ram": {"playbook": "driver", "harm": 2, "text": "Drive at it."},
        },
        "tag": {"loud": {}},
    },
    "sections": {"book": {"pick": "playbook"}, "moves": {"pick": "move"}},
    "stages": {"making": {"buy": {"book": {}, "moves": {}}}},
    "chapters": {"one": {"file": "one.md"}, "two": {"file": "parts/02 more.md"}},
}


def files(text="", two="", **more):
    return {"book/rulebook.yaml": GAME | more, "book/one.md": text, "book/parts/02 more.md": two}


def chapter(tmp_path, text, two=""):
    page = published(tmp_path, files(text, two))["site/book/chapters/one.html"]
    return page.partition("<main")[2].partition('<nav class="turn"')[0]


def problems(tmp_path, book):
    for name, content in book.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(
            content if isinstance(content, str) else json.dumps(content), "utf-8"
        )
    found = rulewright.check(tmp_path / "book")
    return [(it.severity, it.code, it.place.line, it.place.column) for it in found]


def menu(page):
    nav = page.partition('<nav id="menu"')[2].partition("</nav>")[0]
    groups = re.findall(r"<p>(.*?)</p>\s*<ul>(.*?)</ul>", nav, re.DOTALL)
    return [(title, re.findall(r">([^<>]+)</a>", links)) for title, links in groups]


def test_the_usual_menu_puts_what_a_sheet_can_buy_first(tmp_path):
    groups = dict(menu(published(tmp_path, files())["site/book/index.html"]))
    assert (groups["Look up"], groups["Other lists"]) == (["Playbooks", "Moves"], ["Tags"])


def test_an_author_groups_orders_and_hides_and_every_address_stays(tmp_path):
    own = {
        "at_the_table": ["two", "move", "angel"],
        "rules": {"name": "Back matter", "pages": ["credits"]},
        "hidden": ["tag", "sections"],
    }
    plain = published(tmp_path / "plain", files())
    out = published(tmp_path / "own", files(site={"menu": own}))
    assert menu(out["site/book/index.html"]) == [
        ("Read", ["One"]),
        ("At the table", ["Two", "Moves", "Angel"]),
        ("Back matter", ["Credits", "Index"]),
        ("Characters", ["Stage by stage"]),
        ("Look up", ["Playbooks"]),
        ("Tools", ["All lists", "Character builder", "The whole book, to print"]),
    ]
    assert 'href="sections.html"' in out["site/book/glossary.html"]
    assert out.keys() == plain.keys()
    order = re.findall(r'<h\d id="([^"]+)" class="title"', out["site/book/book.html"])
    assert order[:4] == ["chapters.one", "chapters.two", "kinds.move", "entries.move.mend"]
    assert len(order) == len(set(order)) and "entries.tag.loud" in order


def test_an_overlay_may_remove_what_the_menu_of_its_base_lists(tmp_path):
    overlay = {"extends": "book", "remove": ["kinds.tag", "entries.tag"]}
    book = files(site={"menu": {"lists": ["tag", "move"]}}) | {"house.yaml": overlay}
    page = published(tmp_path, book, "house.yaml")["site/house/index.html"]
    assert dict(menu(page))["Lists"] == ["Moves"]


@pytest.mark.parametrize(
    ("page", "code"),
    [("mvoe", "unknown_id"), ("glosary", "unknown_id"), ("kinds.move.fields.harm", "type_error")],
)
def test_a_menu_names_pages(tmp_path, page, code):
    assert [it[1] for it in problems(tmp_path, files(site={"menu": {"x": [page]}}))] == [code]


def test_a_playbook_is_embedded_with_its_moves(tmp_path):
    page = chapter(tmp_path, "## Playbooks\n\n![[angel]]")
    titles = re.findall(r'class="embedded">\s*<h(\d)><a [^>]*>(\w+)', page)
    assert titles == [("3", "Angel"), ("4", "Mend"), ("4", "Smite")]
    assert "Open one." in page and "Slowly." in page and "Drive at it." not in page
    assert page.index("Once only") < page.index("Close a wound."), "its own rules come first"


@pytest.mark.parametrize(
    ("where", "rows"),
    [("harm >= 2", ["Smite", "Ram"]), ("this in [mend, ram]", ["Mend", "Ram"])],
)
def test_a_list_is_filtered_by_a_formula(tmp_path, where, rows):
    page = chapter(tmp_path, f"![[kinds.move where {where}]]")
    assert re.findall(r'<th scope="row"><a [^>]*>(\w+)', page) == rows


@pytest.mark.parametrize(
    ("embed", "found"),
    [
        ("move where hram > 1", ("error", "unknown_id", 1, 15)),
        ("move where count(moves) > 1", ("error", "type_error", 1, 15)),
        ("move where harm > 9", ("warning", "dead_link", 1, 15)),
        ("angel where true", ("error", "type_error", 1, 4)),
        ("entries.mvoe", ("error", "unknown_id", 1, 12)),
    ],
)
def test_a_wrong_embed_is_reported_in_place(tmp_path, embed, found):
    assert problems(tmp_path, files(f"![[{embed}]]")) == [found]


def test_a_filter_without_a_value_is_an_error(tmp_path):
    [(severity, *_)] = problems(tmp_path, files("![[move where 6 / harm > 1]]"))
    assert severity == "error"


def test_entries_that_embed_each_other_end_in_a_link(tmp_path):
    ring = {"tag": {"a": {"text": "First. ![[b]]"}, "b": {"text": "Second. ![[a]] ![[b]]"}}}
    page = published(tmp_path, files("![[a]]", entries=ring))["site/book/chapters/one.html"]
    assert "First." in page and "Second." not in page and "entries/tag/b.html" in page


def test_footnotes_are_numbered_as_they_are_read_and_an_unused_one_stays_private(tmp_path):
    text = (
        "One[^z] two[^a] again[^z].\n\n[^a]: See [[ram]].\n\n    More.\n[^z]: {{ 2 + 3 }} dice.\n"
        "[^draft]: HUSH and [it][more]\n\n    HUSH\n\n[more]: https://HUSH.example\n"
    )
    out = published(tmp_path, files(text))
    said = reading(tmp_path / "out/site/book/chapters/one.html")
    assert "One1 two2 again1." in said and "5 dice. ↑\nSee Ram. More. ↑" in said
    assert "One[^1] two[^2] again[^1].\n\n[^1]: 5 dice." in out["docs/book/chapters/one.md"]
    assert holding(out, "HUSH") == []


def test_a_side_note_has_a_title_and_may_hold_an_embed(tmp_path):
    text = "> [!TIP] For the *GM*\n> Be kind.\n> ![[ram]]\n> Then stop.\n\n> [!NOTE]\n> Brief."
    first, second = chapter(tmp_path, text).split('<div class="callout note" role="note">')[1:]
    assert '<p class="callout-title">For the <em>GM</em></p>' in first
    assert "Drive at it." in first and "<p>Then stop.</p>\n</div>" in first
    assert '<p class="callout-title">Note</p>' in second and "blockquote" not in first


def test_a_field_of_text_is_markdown_and_a_short_one_starts_no_list(tmp_path):
    triggers = {"a": "When you **act**, see [[b]]", "b": "1. or *2*", "c": "Pick:\n\n- x\n- y"}
    moves = {id: {"playbook": "p", "harm": 1, "trigger": it} for id, it in triggers.items()}
    out = published(tmp_path, files(entries={"playbook": {"p": {}}, "move": moves}))
    a, b, c = (out[f"site/book/entries/move/{id}.html"] for id in triggers)
    assert 'you <strong>act</strong>, see <a href="../../entries/move/b.html">B</a>' in a
    assert "<dd>1. or <em>2</em></dd>" in b
    assert "<h2>Trigger</h2>\n<p>Pick:</p>\n<ul><li><p>x</p>" in c


def test_brackets_in_a_field_that_mean_nothing_are_only_a_warning(tmp_path):
    move = {"playbook": "p", "harm": 1, "trigger": "Roll [[1d6]] {{ twice"}
    result = build_files(tmp_path, files(entries={"playbook": {"p": {}}, "move": {"a": move}}))
    assert [(it.severity, it.code) for it in result.problems] == [("warning", "shown_as_written")]
    assert move["trigger"] in reading(tmp_path / "out/site/book/entries/move/a.html")


@pytest.mark.parametrize(
    "code",
    [
        "~~~\n[[x]] {{ y }}\n~~~",
        "Say:\n\n    [[x]] {{ y }}",
        "- item\n\n      [[x]] {{ y }}",
        "> ~~~\n> [[x]] {{ y }}",
        "````\n```\n[[x]] {{ y }}\n````",
        "```\n" + "long\n" * 1200 + "[[x]] {{ y }}\n```",
    ],
    ids=range(6),
)
def test_nothing_is_expanded_in_code(tmp_path, code):
    page = chapter(tmp_path, f"A stray ` mark.\n\n[[ram]]\n\n{code}\n\nAnd [[smite]] `.")
    assert "[[x]] {{ y }}</code></pre>" in page
    assert "move/ram.html" in page and "move/smite.html" in page


def test_links_reach_headings(tmp_path):
    two = "# Two\n\n## Hit & run, 2.0!\n\nCafé\n----\n\n## Take {{ 1 + 1 }}\n\n## Café"
    far = ["hit--run-20", "caf%C3%A9", "take-2", "café-1", "two"]
    links = " ".join(f"[x](<parts/02 more.md#{it}>)" for it in far)
    page = chapter(tmp_path, f"{links} [x](#Later-on)\n\n# Later *on*", two)
    slugs = ["hit_run_2_0", "caf%C3%A9", "take_2", "caf%C3%A9-2"]
    assert re.findall(r'<a href="../chapters/([^"]*)">x', page) == [
        *(f"two.html#chapters.two.text.{slug}" for slug in slugs),
        "two.html",
        "one.html#chapters.one.text.later_on",
    ]
    assert rulewright.check(tmp_path / "book") == ()


def test_what_leads_nowhere_is_reported_where_it_stands(tmp_path):
    text = (
        "[a](#gone) [b](two.md#gone)\n![c](c.png) [d](/d) e[^e]\n"
        "A <name> is fine, `<b>` and \\<i> too, <b>not</b> this."
    )
    dead = [("warning", "dead_link", *at) for at in [(1, 5), (1, 16), (2, 6), (2, 17), (2, 22)]]
    assert problems(tmp_path, files(text)) == [*dead, ("warning", "shown_as_written", 3, 39)]


def test_files_are_found_in_any_spelling_and_only_those_in_use_are_published(tmp_path):
    text = "![a](café.svg) [![b](art/MAP.svg)](<Hand out.pdf>) <!-- [c](gm.pdf) -->"
    style = "@font-face { src: url(fonts/ink.woff2) }"
    names = ("café.svg", "Art/map.SVG", "hand out.pdf", "gm.pdf", "plot.pdf", "fonts/Ink.woff2")
    book = files(text, site={"stylesheet": "é.css"}) | {normalize("NFD", "book/é.css"): style}
    book |= {normalize("NFD", f"book/{it}"): it for it in (*names, "spare.ttf", "fonts/OFL.txt")}
    out = published(tmp_path, book)
    assets = sorted(path.partition("assets/")[2] for path in out if "site/book/assets/" in path)
    assert assets == ["Art/map.SVG", "café.svg", "fonts/Ink.woff2", "hand out.pdf", "é.css"]
    assert "url(fonts/Ink.woff2)" in out["site/book/assets/é.css"]
    linked = '<a href="../assets/hand%20out.pdf"><img src="../assets/Art/map.SVG" alt="b"></a>'
    assert linked in out["site/book/chapters/one.html"]
    [unlinked] = rulewright.check(tmp_path / "book")
    assert (unlinked.severity, unlinked.code) == ("warning", "stray_file")
    assert "plot.pdf" in unlinked.message
