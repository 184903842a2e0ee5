"""What a player waits for, in the builder, with the level 5 caster."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from .classes import write_classes
from .clicking import longest_tasks
from .measuring import Ratio, cold_build


def click(scratch: Path) -> Iterator[Ratio]:
    sheet = scratch / "caster.json"
    sheet.write_text(json.dumps(write_classes(scratch / "classes")), encoding="utf-8")
    cold_build(scratch / "classes", scratch / "generated")
    builder = scratch / "generated/site/classes/builder.html"
    tasks = longest_tasks(builder, sheet, slowdown=4)
    worst = max(tasks, key=tasks.__getitem__)
    what = f"longest task of {len(tasks)} clicks at a quarter of the speed, share of 100 ms"
    yield Ratio(what, tasks[worst] / 100, f"{tasks[worst]:.0f} ms at {worst}", at_most=1)
