import os
import subprocess
import sys
from pathlib import Path

import pytest
import rulewright
from rulewright.project import cache


@pytest.fixture
def house(project, monkeypatch):
    """House rules whose code is in the cache."""
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("cache"))
    project.write("house/rulebook.yaml", "extends: ../rules/demo")
    assert allowed() == 10
    assert cache.recall([Path("house")], "")
    return project


def allowed():
    return rulewright.validate("house", "ash.yaml").budgets["points"].allowed


def test_validate_with_unchanged_rules_loads_no_compiler(house):
    arguments = ["-X", "importtime", "-m", "rulewright", "validate", "house", "ash.yaml"]
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=True)
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "rulewright.project.cache" in imported
    assert not imported & {"lark", "jsonschema", "networkx", "jinja2", "icepool", "rich"}


def test_an_edit_to_a_base_is_seen_whatever_its_size_and_time(house):
    stamp = os.stat("rules/demo/rulebook.yaml").st_mtime_ns
    house.edit("allowed: 10", "allowed: 11")
    os.utime("rules/demo/rulebook.yaml", ns=(stamp, stamp))
    assert allowed() == 11


def test_a_new_file_is_seen(house):
    house.write("house/more.yaml", "change: {budgets.points.allowed: 12}")
    assert allowed() == 12


def test_a_nearer_base_of_the_same_name_is_seen(house):
    house.write("house/rulebook.yaml", "extends: demo")
    assert allowed() == 10
    house.write("demo/rulebook.yaml", house.rules.replace("allowed: 10", "allowed: 13"))
    assert allowed() == 13


def test_another_compiler_does_not_use_the_entry(house, monkeypatch):
    monkeypatch.setattr(cache, "_compiler", lambda: "another")
    assert cache.recall([Path("house")], "") is None


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff\x00"])
def test_a_damaged_entry_is_a_miss(house, damage):
    for entry in Path("cache").rglob("programs/*"):
        entry.write_bytes(damage)
    assert allowed() == 10


def test_a_cache_that_cannot_be_written_does_no_harm(house, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("ash.yaml"))
    assert allowed() == 10
