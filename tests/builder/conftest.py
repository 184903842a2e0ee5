from functools import cache

import pytest
from builder_player import Player, location_of
from linking import link_scripts
from rulewright.project.book import compiled
from rulewright.project.outputs import BookOutputs
from shipped_books import SHIPPED, shipped_outputs

# What the builder and the roller load. Writing no more of a site keeps these tests quick.
NEEDED = ("app/", "assets/", "builder.html", "rolls/", "static/", "tables/")


@pytest.fixture(scope="session")
def site_of(node, tmp_path_factory):
    """The folder of a book's site, and the paths of all that the whole site has.

    Its scripts are linked, but for the tests that ask for the site `as_shipped`.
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
        if not as_shipped:
            link_scripts(folder)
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
