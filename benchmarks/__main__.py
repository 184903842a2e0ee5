"""Runs the benchmarks that are named, or all of them."""

from __future__ import annotations

import compileall
import sys
import tempfile
from pathlib import Path

import rulewright

from . import compiling, editing, generated_code, released, shopping

BENCHMARKS = {
    "check": compiling.check,
    "spells": compiling.spells,
    "classes": compiling.classes,
    "build": compiling.build,
    "growth": compiling.growth,
    "serve": editing.serve,
    "lsp": editing.lsp,
    "validate": editing.validate,
    "formulas": generated_code.formulas,
    "validator": generated_code.validator,
    "click": shopping.click,
    "release_compiler": released.compiler,
    "release_runtime": released.runtimes,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(
            f"there is no benchmark {', '.join(sorted(unknown))}; there is {', '.join(BENCHMARKS)}"
        )
    # pip has done this for the peers, but does not for an editable install.
    compileall.compile_dir(Path(rulewright.__file__).parent, quiet=1)
    for name in names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            for ratio in BENCHMARKS[name](Path(scratch)):
                target = f">= {ratio.at_least}" if ratio.at_least else f"<= {ratio.at_most:.2g}"
                verdict = "met" if ratio.met else "MISSED"
                print(
                    f"{ratio.value:7.2f}  {target:7} {verdict:6}  {ratio.what} ({ratio.detail})",
                    flush=True,
                )


main(sys.argv[1:])
