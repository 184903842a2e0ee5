"""The last commit against the last release, on books that both can compile."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from .classes import write_classes
from .editing import edits, wait_for_edits
from .measuring import Ratio, best, cold_build, per_call, process
from .synthetic import write_rulebook

_RELEASE = "9d2bf32"
_OFFERS_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const [text, ...outs] = process.argv.slice(1);
const sheet = JSON.parse(text);
const books = [];
for (const out of outs) {
  const { loadRulebook } = await import(pathToFileURL(`${out}/js/src/index.js`));
  books.push(loadRulebook(readFileSync(`${out}/bundles/classes.json`, "utf8")));
}
function seconds(book) {
  const start = performance.now();
  book.offers(sheet);
  return (performance.now() - start) / 1e3;
}
const rounds = Array.from({ length: 30 }, () => books.map(seconds));
console.log(JSON.stringify(books.map((_, at) => Math.min(...rounds.map((times) => times[at])))));
"""


def _install(source: Path, environment: Path) -> str:
    venv.create(environment)
    pip = [sys.executable, "-m", "pip", "--python", str(environment), "install", "--quiet"]
    subprocess.run([*pip, source], check=True)
    return str(environment / "bin" / "rulewright")


def _installed(scratch: Path) -> tuple[tuple[str, str], Path]:
    """The last commit's command and the release's, each installed as users do, and the release's
    `ranma`. Today's has far more rules."""
    commands = []
    for commit in ("HEAD", _RELEASE):
        source = scratch / commit
        subprocess.run(["git", "clone", "-qn", Path(__file__).parents[1], source], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=source, check=True)
        commands.append(_install(source, scratch / f"environment-{commit}"))
    return (commands[0], commands[1]), source / "rules" / "ranma"


def _cost(what: str, ours: float, theirs: float, unit: str = "s") -> Ratio:
    detail = f"{ours:.3g} {unit} against {theirs:.3g} {unit}"
    return Ratio(f"{what}, times the release's", ours / theirs, detail, at_most=1)


def compiler(scratch: Path) -> Iterator[Ratio]:
    commands, ranma = _installed(scratch)
    book = write_rulebook(scratch / "checked", 10_000)
    ours, theirs = best(*(partial(process, it, "check", book) for it in commands), rounds=5)
    yield _cost("check of 10,000 entries: time", ours.seconds, theirs.seconds)
    for size, rounds in ((2_000, 5), (20_000, 2)):
        book = write_rulebook(scratch / f"built{size}", size)
        ours, theirs = best(
            *(partial(cold_build, book, None, it) for it in commands), rounds=rounds
        )
        yield _cost(f"build of {size:,} entries: time", ours.seconds, theirs.seconds)
    # A child's peak counts this process's memory too, which hides that of a small build.
    yield _cost(f"build of {size:,} entries: memory", ours.megabytes, theirs.megabytes, "MB")
    own, other = (edits(ranma, scratch / side) for side in ("ours", "theirs"))
    for name, edit in own.items():
        pause = cold_build(edit.file.parent).seconds
        rounds = 19 if name == "ranma" else 9  # a short wait has more noise
        new, old = wait_for_edits({commands[0]: edit, commands[1]: other[name]}, pause, rounds)
        yield _cost(f"serve on {name}: from save to page", new, old)


def _both_packages(book: Path, commands: tuple[str, str], scratch: Path) -> list[Any]:
    """Built in `ours` and `theirs`, and imported under names of their own."""
    packages = []
    for out, command in zip((scratch / "ours", scratch / "theirs"), commands, strict=True):
        cold_build(book, out, command)
        name = f"{out.name}_{book.name}"
        shutil.copytree(out / "python" / f"{book.name}_rules", scratch / name / name)
        sys.path.insert(0, str(scratch / name))
        packages.append(import_module(name))
    return packages


def runtimes(scratch: Path) -> Iterator[Ratio]:
    commands, ranma = _installed(scratch)
    names = ("combatant", "noncombatant", "veteran")
    sheets = [YAML(typ="safe").load(ranma / "sheets" / f"{name}.yaml") for name in names]

    def accepts(rules: Any, sheets: list[Any]) -> None:
        if not all(rules.validate(sheet).valid for sheet in sheets):
            raise RuntimeError("a legal sheet is refused")

    packages = _both_packages(ranma, commands, scratch)
    ours, theirs = per_call(*(partial(accepts, rules, sheets) for rules in packages))
    yield _cost("validator on three ranma sheets: time", ours * 1e3, theirs * 1e3, "ms")

    caster = write_classes(scratch / "classes", play=False)
    packages = _both_packages(scratch / "classes", commands, scratch)
    for rules in packages:
        accepts(rules, [caster])
    [count] = {len(rules.offers(caster)) for rules in packages}
    script = ["node", "--input-type=module", "-e", _OFFERS_IN_JAVASCRIPT, json.dumps(caster)]
    for language, (ours, theirs) in {
        "Python": per_call(*(partial(rules.offers, caster) for rules in packages), rounds=15),
        "JavaScript": json.loads(subprocess.check_output([*script, "ours", "theirs"], cwd=scratch)),
    }.items():
        what = f"{count:,} offers for a level 5 caster in {language}, times as fast as the release"
        yield Ratio(what, theirs / ours, f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms", 10)
