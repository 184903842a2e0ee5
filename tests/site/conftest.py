"""One build of every book, shared by all the tests of the site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import rulewright
from rulewright.project import outputs
from rulewright.project.build import write_books
from rulewright.project.outputs import BookOutputs
from shipped_books import SHIPPED, shipped_outputs
from site_books import HERE, write_large_book, write_marked_up_book


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    result = rulewright.build(
        HERE / "orchard",
        HERE / "windfall.yaml",
        write_marked_up_book(folder / "marked_up"),
        write_large_book(folder / "large"),
        out=folder / "out",
    )
    assert result.ok, [problem.message for problem in result.problems]
    # tests/checks puts the shipped books through the checks.
    shared = {id(it.book): it for it in map(shipped_outputs, SHIPPED)}
    with pytest.MonkeyPatch.context() as patch:  # other tests need the same pages and bundles
        patch.setattr(outputs, "BookOutputs", lambda it, *_: shared.get(id(it)) or BookOutputs(it))
        write_books([it.book for it in shared.values()], folder / "out", gm=False, keep_others=True)
    return folder / "out"


@pytest.fixture(scope="session")
def site(built):
    return built / "site"


@pytest.fixture(scope="session")
def on_disk(site):
    return site.as_uri()


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def hosted(built):
    """The sites, two folders deep on a plain static host."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=built.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/out/site"
        server.shutdown()
