"""No Markdown, in any place that takes text, stops a build."""

import pytest
from publishing import everywhere, published

AWKWARD = {
    "empty": "",
    "blank": " \n\t\n",
    "only a comment": "<!-- x -->",
    "only a definition": "[a]: b",
    "headings": "# Ada\n\n# Ada\n\n#\n\n###### ...\n\nB\n===\n\n# [[spark]] {{ 1 }}\n\n[up](#ada)",
    "only a list": "- \n-\n\n999999999. a\n\n>\n\n---",
    "tables": "|\n|-|\n\n| | |\n|-|-:|\n\n| a |\n|---|\n| b | c |\n| ![[tables.omens]] |",
    "embeds": "![[kinds.spell]]\n\n> ![[tables.omens]]\n\n# ![[tables.omens]] *![[kinds.spell]]*",
    "links": "[]() ![]() [a](#) [b](.md) [c](//[) ![d](/) ![e](%00) <https://[> [f]({{ 1 }})",
    "marks": "\ue0000\ue001 &#xe000;99999999999999&#xe001; &#0; &#xd800; \u2028 \\",
    "open code": "```\n[[spark]]",
    "deep quotes": ">" * 1000 + " Deep",
    "deep lists": "- " * 1000 + "Deep",
    "deep emphasis": "*" * 1200 + "Deep" + "*" * 1200,
    "deep mixed emphasis": "*a _b " * 300 + "Deep" + " b_ a*" * 300,
    "deep images": "![ " * 100 + "Deep" + "](a)" * 100,
}


@pytest.mark.parametrize("name", AWKWARD)
def test_it_builds(tmp_path, name):
    ending = "\n\nThe end." * name.startswith("deep")
    page = published(tmp_path, everywhere(AWKWARD[name] + ending))["site/book/chapters/one.html"]
    assert ("Deep" in page and "The end." in page) == bool(ending)


def test_an_examples_heading_is_shown(tmp_path):
    page = published(tmp_path, everywhere("# Her story"))["site/book/sheets/ada.html"]
    assert "<h2>Her story</h2>" in page
