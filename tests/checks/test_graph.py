"""The prerequisite graph, as the API returns it and the command prints it."""

import json
from xml.etree import ElementTree

import networkx as nx
import pytest
import rulewright
from click.testing import CliRunner
from rulewright.cli import app

NAME = 'A "b" \\N <i>&amp;'
FEATS = {
    "root": {"name": NAME, "grants": [{"add": 1, "to": "skills.lore"}]},
    "left": {"requires": "root", "excludes": "right"},
    "right": {"requires": "root and skills.lore >= 2"},
    "top": {"requires": "(left or right) and not lone"},
    "lone": {},
    "wide": {"requires": "count(s for s in spells where s.hot) >= 6"},
}


@pytest.fixture
def book(tmp_path):
    spells = {f"s{n}": {"hot": n < 10} for n in range(12)}
    sections = {"skills": {"rate": "skill"}, "feats": {"pick": "feat"}, "spells": {"pick": "spell"}}
    rules = {
        "id": "game",
        "kinds": {"skill": {}, "feat": {}, "spell": {"fields": {"hot": "bool"}}},
        "entries": {"skill": {"lore": {}}, "feat": FEATS, "spell": spells},
        "paths": {"spell": [["s0", "s1", "s2"]]},
        "sections": sections,
        "stages": {"play": {"repeats": True, "buy": {id: {} for id in sections}}},
    }
    (tmp_path / "rulebook.yaml").write_text(json.dumps(rules))
    return tmp_path


def printed(book, *arguments):
    result = CliRunner().invoke(app, ["graph", str(book), *arguments])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_edges_run_from_the_prerequisite(book):
    graph, found = rulewright.graph(book), {}
    for source, target, data in graph.edges(data=True):
        flags = [name for name in ("necessary", "direct", "counted") if data[name]]
        found[source.split(".")[2], target.split(".")[2]] = (
            data["relation"],
            data.get("rating"),
            *flags,
        )
    plain = "requires", None, "necessary", "direct"
    assert found == {
        **dict.fromkeys([("root", "left"), ("root", "right"), ("s0", "s1"), ("s1", "s2")], plain),
        ("s0", "s2"): ("requires", None, "necessary"),
        ("lore", "right"): ("requires", 2, "necessary", "direct"),
        ("root", "lore"): ("grants", None, "necessary", "direct"),
        **dict.fromkeys([("left", "right"), ("right", "left")], ("excludes", *plain[1:])),
        **dict.fromkeys([("left", "top"), ("right", "top")], ("requires", None, "direct")),
        **{(f"s{n}", "wide"): ("requires", None, "direct", "counted") for n in range(10)},
    }
    either = [{"has": f"entries.feat.{id}", "level": 1} for id in ("left", "right")]
    needs = graph.nodes["entries.feat.top"]["needs"]
    assert needs["at_least"] == 2 and {"at_least": 1, "of": either} in needs["of"]
    assert {"lacks": "entries.feat.lone", "level": 1} in needs["of"]
    assert graph.nodes["entries.feat.wide"]["needs"]["at_least"] == 6


def test_a_part_is_picked_by_kind_or_around_an_entry(book):
    def ids(**which):
        return {node.split(".")[2] for node in rulewright.graph(book, **which)}

    assert ids(kind="feat") == set(FEATS)
    assert ids(around="top") == {"top", "left", "right", "root", "lore"}
    assert ids(around="feat.left", kind="feat") == {"left", "root", "top", "right"}
    for wrong in ({"kind": "faet"}, {"around": "lefty"}):
        with pytest.raises(rulewright.UsageError, match="there is no"):
            rulewright.graph(book, **wrong)


def test_every_format_reads_back_with_the_authors_text(book):
    graph = rulewright.graph(book)
    from_json = nx.node_link_graph(json.loads(printed(book, "--format", "json")), edges="edges")
    assert nx.utils.graphs_equal(from_json, graph)
    from_xml = nx.parse_graphml(printed(book, "--format", "graphml"), force_multigraph=True)
    assert sorted(from_xml.edges()) == sorted(graph.edges())
    assert from_xml.nodes["entries.feat.root"]["name"] == NAME
    drawing = ElementTree.fromstring(printed(book, "--format", "svg"))
    assert NAME in [text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text")]
    assert '"entries.feat.root" -> "entries.feat.left";' in printed(book)


def test_needs_are_in_the_books_order_whatever_was_read_before(tmp_path):
    feats = {
        "first": {"requires": "skills.song >= 2"},
        "either": {"requires": "skills.song >= 2 or skills.lore >= 3"},
    }
    rules = {
        "kinds": {"skill": {}, "feat": {}},
        "entries": {"skill": {"lore": {}, "song": {}}, "feat": feats},
        "sections": {"skills": {"rate": "skill"}, "feats": {"pick": "feat"}},
        "stages": {"play": {"repeats": True, "buy": {"skills": {}, "feats": {}}}},
    }
    (tmp_path / "rulebook.yaml").write_text(json.dumps(rules))
    assert rulewright.graph(tmp_path).nodes["entries.feat.either"]["needs"]["of"] == [
        {"has": "entries.skill.lore", "level": 3},
        {"has": "entries.skill.song", "level": 2},
    ]
