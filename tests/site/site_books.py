"""The books whose sites are tested, and a quick way to read a built page."""

import html
import json
import re
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent

MARKUP = (
    "\"'></title></svg><img src=x onerror=ran=1><script>ran=1</script>"
    " | *a* [b](javascript:ran=1) `c` &amp; <!--"
)
PROSE = f"""Said {MARKUP}

<div onclick="ran=1">raw</div>

[one](javascript:ran=1) [two](data:text/html,x) <javascript:ran=1> [three](//far.example/x)
[four](https://far.example/"onmouseover="ran=1) ![five](x"onerror="ran=1)

## Heading {MARKUP}

| `<b>` | <i>x</i> |
|---|---|
| <u>y</u> | z |

```
</pre><script>ran=1</script>
```
"""


def write_book(folder, book):
    folder.mkdir(parents=True)
    (folder / "rulebook.yaml").write_text(json.dumps(book), encoding="utf-8")
    return folder


def write_marked_up_book(folder):
    """Markup wherever an author can write."""
    told = {"name": MARKUP, "text": PROSE}
    spell = {**told, "motto": MARKUP, "school": "air", "credit": {"source": MARKUP}}
    rule = {"rule": "count(spells) < 9", "message": MARKUP}
    book = {
        "id": "marked_up",
        "title": MARKUP,
        "version": MARKUP,
        "text": PROSE + f"\n[[spark|{MARKUP.partition(' |')[0]}]] {{{{ spark.motto }}}}",
        "credits": [MARKUP],
        "licence": MARKUP,
        "chapters": {"one": {"name": MARKUP, "file": "one.md"}},
        "kinds": {
            "school": {},
            "spell": {
                **told,
                "plural": MARKUP,
                "fields": {
                    "school": {"type": "school", "name": MARKUP},
                    "motto": {"type": "text", **told},
                    "size": {"type": "int", "default": 1, "name": MARKUP},
                },
            },
        },
        "entries": {
            "school": {"air": told, "fire": {}},
            "spell": {
                "spark": {**spell, "formerly": ["glint"], "rulings": ["first"]},
                "flame": {**spell, "requires": ["spark", rule]},
                "blaze": {**spell, "school": "fire", "requires": "spark or flame"},
            },
        },
        "sections": {"spells": {"pick": "spell", **told}},
        "stages": {"making": {**told, "buy": {"spells": {"pay": {"points": 1}}}}},
        "budgets": {"points": {**told, "allowed": 3}},
        "checks": {"few": {**rule, "name": MARKUP}},
        "derived": {"known": {**told, "value": "count(spells)"}},
        "tables": {
            "omens": {
                **told,
                "key": {"name": MARKUP, "from": 1, "to": 2},
                "value": {"type": "text", "name": MARKUP},
                "rows": {"1-2": MARKUP},
            }
        },
        "rolls": {"cast": {**told, "result": "if 1d2 == 1 then omens(1) else '<b>'"}},
        "rulings": {"first": {"name": MARKUP, "problem": PROSE, "reading": PROSE}},
        "examples": [{"sheet": "sheets/ada.yaml", "valid": True, "text": PROSE}],
    }
    write_book(folder, book)
    (folder / "one.md").write_text(PROSE, encoding="utf-8")
    (folder / "sheets").mkdir()
    sheet = {"rulebook": "marked_up", "name": MARKUP, "making": {"spells": ["spark"]}}
    (folder / "sheets/ada.yaml").write_text(json.dumps(sheet), encoding="utf-8")
    return folder


def write_large_book(folder):
    """One tree of 150 feats, a chain of 100, and 50 that all need the same one."""
    needs = {f"branch_{n}": f"branch_{n // 3}" for n in range(1, 150)}
    needs |= {f"link_{n}": f"link_{n - 1}" for n in range(1, 100)}
    needs |= {f"spoke_{n}": f"hub and (branch_{n} or link_{n})" for n in range(50)}
    feats = {id: {"requires": rule} for id, rule in needs.items()}
    book = {
        "id": "large",
        "kinds": {"feat": {}},
        "entries": {"feat": {"branch_0": {}, "link_0": {}, "hub": {}, **feats}},
        "sections": {"feats": {"pick": "feat"}},
        "stages": {"play": {"buy": {"feats": {}}}},
    }
    return write_book(folder, book)


@cache
def source(file):
    return file.read_text(encoding="utf-8")


@cache
def anchors(file):
    return [html.unescape(id) for id in re.findall(r'<[^<>]*\sid="([^"]*)"', source(file))]


def reading(file):
    """The words of a page's own content, with a line for each block."""
    main = source(file).partition("<main")[2].partition(">")[2].partition("</main>")[0]
    lines = re.sub(r"</(dt|dd|th|td)>|<br>", " ", main)
    return re.sub(" +", " ", html.unescape(re.sub("<[^>]*>", "", lines)))
