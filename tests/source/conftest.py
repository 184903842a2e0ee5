import textwrap

import pytest
from rulewright.diagnostics import Report
from rulewright.source import load_source


class Shelf:
    """A folder of books, beside a folder of shipped ones."""

    def __init__(self, root):
        self.root = root
        self.report = Report()

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            data = textwrap.dedent(content).encode() if isinstance(content, str) else content
            path.write_bytes(data)

    def load(self, name, files=None, parsed=None):
        self.write(files or {})
        self.report = Report()
        return load_source(self.root / name, self.report, self.root / "shipped", parsed=parsed)

    def book(self, text):
        return self.load("book", {"book/rulebook.yaml": text})

    @property
    def problems(self):
        """Each as `code file:line:column`."""
        return sorted(f"{d.code} {d.place.label.split('/')[-1]}" for d in self.report.diagnostics)

    @property
    def only(self):
        [problem] = self.report.diagnostics
        return problem


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)
