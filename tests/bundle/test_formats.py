"""A bundle says format 2 only where a runtime of format 1 would misjudge it."""

import pytest
from ruamel.yaml import YAML
from rulewright.emit.bundle.versions import format_of
from rulewright.project.book import compiled

BASE = """
kinds: {job: {}, feat: {}, stat: {}}
entries:
  stat: {might: {}}
  feat: {dodge: {bonuses: [{add: 1, to: stats.might}]}}
  job: {guard: {grants: [{give: dodge, to: feats}]}}
sections: {stats: {rate: stat}, jobs: {pick: job}, feats: {pick: feat}}
stages: {life: {buy: {stats: {}, jobs: {}}}}
"""
GIVES = "{grants: [{give: dodge, to: feats%s}]}"


@pytest.mark.parametrize(
    ("path", "value", "format"),
    [
        ("derived", "{lift: effective(stats.might)}", 1),
        ("formulas", "{big: {inputs: {s: 'one of a, b'}, value: s > a}}", 1),
        ("entries.job.spy", GIVES % "", 2),
        ("entries.job.guard.repeat", "true", 2),
        ("entries.job.guard", "{repeat: true, " + (GIVES % ", when: not feats.dodge")[1:], 1),
        ("entries.job.guard", "{repeat: true, " + (GIVES % ", when: stats.might > 1")[1:], 2),
        ("entries.feat.dodge.bonuses", "[{set: 1, to: stats.might}]", 2),
        ("kinds.feat", "{derived: {worth: 1}}", 2),
        ("sections.stats.ladder", "[low, high]", 2),
        ("stages.life.any_order", "true", 2),
        ("pools", "{luck: 3}", 2),
    ],
)
def test_the_format_is_the_lowest_that_will_do(tmp_path, path, value, format):
    yaml = YAML(typ="safe")
    rules = node = yaml.load(BASE)
    *parents, last = path.split(".")
    for key in parents:
        node = node[key]
    node[last] = yaml.load(value)
    yaml.dump(rules, tmp_path / "rulebook.yaml")
    assert format_of(compiled(tmp_path).model) == format
