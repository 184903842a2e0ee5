import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from builder_player import Player, location_of
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from shipped_books import SHIPPED, shipped_outputs
from thoroughness import sized

ROOT = Path(__file__).parents[2]
JS = ROOT / "compiler/rulewright/js"
# What the builder and the roller load. Writing no more of a site keeps these tests quick.
NEEDED = ("app/", "assets/", "builder.html", "rolls/", "static/", "tables/")
SCRIPTS = ("app/rules.js", "app/builder.js", "app/roller.js")


@cache
def linked(module):
    """A statement that runs the module, with all that it imports."""
    command = [
        ROOT / "node_modules/.bin/esbuild",
        JS / "builder/src" / module,
        *("--bundle", "--format=esm", "--minify-whitespace", "--ignore-annotations"),
        f"--alias:rulewright-runtime={JS / 'runtime/src'}",
        f"--alias:yaml={JS / 'builder/vendor/yaml/dist/index.js'}",
    ]
    source = subprocess.check_output(command, encoding="utf-8")
    return f"(async () => {{ 'use strict'; {source} }})();"


def without_loader(script):
    """The site's script, with its modules linked in place of their texts and es-module-shims."""
    shims = (JS / "builder/vendor/es-module-shims/es-module-shims.js").read_text("utf-8")
    script = re.sub(
        r"(?ms)^Object\.assign\(moduleSources, .*?^\}\);", "", script.replace(shims, "")
    )
    return re.sub(r'importShim\("file:///app/(.*?)"\);', lambda it: linked(it[1]), script)


@pytest.fixture(scope="session")
def site_of(node, tmp_path_factory):
    """The folder of a book's site, and the paths of all that the whole site has.

    Fetching 200 modules one by one is most of a page's load, so the quick run links them first,
    but for the tests that ask for the site `as_shipped`.
    """

    @cache
    def files_of(book):
        outputs = (
            shipped_outputs(book) if book in SHIPPED else BookOutputs(compiled(location_of(book)))
        )
        return outputs.site

    @cache
    def write(book, as_shipped=False):
        site, folder = files_of(book), tmp_path_factory.mktemp("site")
        for path in site:
            if path.startswith(NEEDED) and "search-index" not in path:
                content = site[path]
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(
                    content.encode() if isinstance(content, str) else content
                )
        for script in () if as_shipped else sized(SCRIPTS, ()):
            (folder / script).write_text(without_loader(site[script]), "utf-8")
        return folder, set(site)

    return write


@pytest.fixture
def play(new_page, site_of, tmp_path):
    """Opens a page of a book's site from the disk, in a browser that has never seen it."""

    def start(book, path="builder.html", script=None, **options):
        page = new_page(**options)
        if script:
            page.add_init_script(script)
        page.goto((site_of(book)[0] / path).as_uri())
        page.wait_for_selector(".app")
        return Player(page, tmp_path)

    return start
