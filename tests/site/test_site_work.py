"""One page costs one page, so that an editing loop stays quick in a large book."""

from rulewright.emit.site import site_files
from rulewright.graphs.graph import PrerequisiteGraph
from rulewright.pages.reference import Reference
from rulewright.project.book import compiled
from site_books import source, write_large_book


def test_one_entry_reads_only_the_rules_around_it(site, tmp_path, monkeypatch):
    book = compiled(write_large_book(tmp_path / "large"))
    read, read_rule = set(), PrerequisiteGraph.need_of

    def noting(graph, listing, condition):
        read.add(listing.id)
        return read_rule(graph, listing, condition)

    monkeypatch.setattr(PrerequisiteGraph, "need_of", noting)
    path = "entries/feat/link_70.html"
    assert site_files(Reference(book.model, book.program), {})[path] == source(
        site / "large" / path
    )
    assert read == {"link_70", "link_71"}
