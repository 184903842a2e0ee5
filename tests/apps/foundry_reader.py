"""A module as Foundry would find it, after its packs have been through the published packer."""

import json
import re
import subprocess
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

LINK = re.compile(r"@UUID\[([^#\]]+)(?:#([^\]]+))?\]\{([^}]+)\}")
COLLECTIONS = {
    "JournalEntry": ("journal", "pages", "JournalEntryPage"),
    "RollTable": ("tables", "results", "TableResult"),
}


def repacked(pack):
    with TemporaryDirectory() as scratch:
        script = Path(__file__).with_name("repack.mjs")
        return json.loads(subprocess.check_output(["node", script, pack, scratch]))


class Html(HTMLParser):
    """Enrichers search each of the `texts` on its own."""

    def __init__(self, source):
        super().__init__()
        self.texts, self.tags = [], []
        self.feed(source)
        self.close()
        self.links = [found for text in self.texts for found in LINK.findall(text)]
        for _, it in self.tags:
            if "data-link" in it:
                self.links.append((it["data-uuid"], it.get("data-hash", ""), None))
        self.shown = "".join(LINK.sub(r"\3", text) for text in self.texts)
        self.headings = [it.get("id") for tag, it in self.tags if re.fullmatch(r"h\d", tag)]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


class Module:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.manifest = json.loads((self.folder / "module.json").read_bytes())
        self.by_uuid, self.html, self.folders = {}, {}, {}
        self.journals, self.tables = {}, {}
        """By name."""
        for pack in self.manifest["packs"]:
            self._read(pack)

    def _read(self, pack):
        """With what the packer lets through in silence: bad ids and keys, and orphans."""
        found = repacked(self.folder / pack["path"])
        assert found["ours"] == found["theirs"]
        collection, embedded, embedded_type = COLLECTIONS[pack["type"]]
        for key, record in found["ours"].items():
            assert re.fullmatch("[A-Za-z0-9]{16}", record["_id"]) and key.endswith(record["_id"])
            assert record["_stats"]["coreVersion"] == self.manifest["compatibility"]["minimum"]
        for it in found["documents"]:
            assert it["name"].strip()
            if it["_key"] == f"!folders!{it['_id']}":
                assert it["type"] == pack["type"]
                self.folders[it["_id"]] = it
                continue
            assert it["_key"] == f"!{collection}!{it['_id']}" and it[embedded]
            uuid = f"Compendium.{self.manifest['id']}.{pack['name']}.{pack['type']}.{it['_id']}"
            self.by_uuid[uuid] = it
            self.html[uuid] = Html(it.get("description", ""))
            (self.journals if collection == "journal" else self.tables)[it["name"]] = it
            for part in it[embedded]:
                assert part["_key"] == f"!{collection}.{embedded}!{it['_id']}.{part['_id']}"
                source = part["text"]["content"] if embedded == "pages" else part["description"]
                own = f"{uuid}.{embedded_type}.{part['_id']}"
                self.by_uuid[own], self.html[own] = part, Html(source)
        assert {it.get("folder") for it in found["documents"]} <= {None, *self.folders}

    def page(self, name):
        return Html(self.journals[name]["pages"][0]["text"]["content"])

    def links(self):
        """All of them, each checked."""
        links = [link for html in self.html.values() for link in html.links]
        for uuid, anchor, _ in links:
            assert uuid in self.by_uuid
            assert not anchor or self.html[uuid].headings.count(anchor) == 1
        for text in (text for html in self.html.values() for text in html.texts):
            assert not re.search(r"@\w+\[", LINK.sub("", text))
        return links

    def odds(self, name):
        """The chance of each result's text, by trying every throw of the table's formula."""
        table, chances = self.tables[name], Counter()
        ranges = [(it["range"], Html(it["description"]).shown) for it in table["results"]]
        totals = _totals(table["formula"])
        for total, ways in totals.items():
            [text] = [text for (low, high), text in ranges if low <= total <= high]
            chances[text] += Fraction(ways, totals.total())
        assert all(low in totals and high in totals for (low, high), _ in ranges)
        return chances


def _totals(formula):
    terms = []
    for term in formula.replace(" - ", " + -").split(" + "):
        if re.fullmatch(r"-?\d+", term):
            terms.append([int(term)])
            continue
        pattern = r"(\d+)d(\d+)(?:k([hl])(\d+))?(?: \* (\d+))?"
        count, sides, end, keep, times = re.fullmatch(pattern, term).groups()
        throws = product(range(1, int(sides) + 1), repeat=int(count))
        kept = (sorted(it, reverse=end == "h")[: int(keep or count)] for it in throws)
        terms.append([sum(it) * int(times or 1) for it in kept])
    return Counter(map(sum, product(*terms)))
