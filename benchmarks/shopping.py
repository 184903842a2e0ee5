"""What a player waits for, with the level 5 caster: `offers`, and a click in the builder."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .classes import write_classes
from .clicking import longest_tasks
from .measuring import Ratio, built_package, cold_build, per_call

_IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
const [runtime, bundle, text] = process.argv.slice(1);
const book = (await import(runtime)).loadRulebook(readFileSync(bundle, "utf8"));
const sheet = JSON.parse(text);
function seconds(call, times) {
  const start = performance.now();
  for (let n = 0; n < times; n++) call(sheet);
  return (performance.now() - start) / times / 1e3;
}
const round = () => [seconds(book.offers, 1), seconds(book.validate, 20)];
const rounds = Array.from({ length: 30 }, round);
const best = [0, 1].map((at) => Math.min(...rounds.map((times) => times[at])));
console.log(JSON.stringify([book.offers(sheet).length, ...best]));
"""


def offers(scratch: Path) -> Iterator[Ratio]:
    sheet, out = write_classes(scratch / "classes"), scratch / "generated"
    rules = built_package(scratch / "classes", out, "classes_rules")
    if not rules.validate(sheet).valid:
        raise RuntimeError("the caster is refused")
    times = per_call(partial(rules.offers, sheet), partial(rules.validate, sheet), rounds=10)
    files = ((out / "js/src/index.js").as_uri(), str(out / "bundles/classes.json"))
    script = ["node", "--input-type=module", "-e", _IN_JAVASCRIPT, *files, json.dumps(sheet)]
    for language, (count, offering, validating) in {
        "Python": (len(rules.offers(sheet)), *times),
        "JavaScript": json.loads(subprocess.check_output(script)),
    }.items():
        what = f"{count:,} offers for a level 5 caster in {language}, in validations"
        detail = f"{offering * 1e3:.0f} ms against {validating * 1e3:.1f} ms"
        yield Ratio(what, offering / validating, detail, at_most=14)


def click(scratch: Path) -> Iterator[Ratio]:
    sheet = scratch / "caster.json"
    sheet.write_text(json.dumps(write_classes(scratch / "classes")), encoding="utf-8")
    cold_build(scratch / "classes", scratch / "generated")
    builder = scratch / "generated/site/classes/builder.html"
    tasks = longest_tasks(builder, sheet, slowdown=4)
    worst = max(tasks, key=tasks.__getitem__)
    what = f"longest task of {len(tasks)} clicks at a quarter of the speed, share of 100 ms"
    yield Ratio(what, tasks[worst] / 100, f"{tasks[worst]:.0f} ms at {worst}", at_most=1)
