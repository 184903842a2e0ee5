"""Fetching 200 modules one by one is most of a builder's load, so the quick run links them."""

import re
import subprocess
from functools import cache
from pathlib import Path

from thoroughness import sized

ROOT = Path(__file__).parents[1]
JS = ROOT / "compiler/rulewright/js"
SCRIPTS = ("rules.js", "builder.js", "roller.js")


@cache
def linked(module):
    """A statement that runs the module, with all that it imports."""
    command = [
        ROOT / "node_modules/.bin/esbuild",
        JS / "builder/src" / module,
        *("--bundle", "--format=esm", "--minify-whitespace", "--ignore-annotations"),
        f"--alias:rulewright-runtime={JS / 'runtime/src'}",
        f"--alias:yaml={JS / 'builder/vendor/yaml/dist/index.js'}",
    ]
    source = subprocess.check_output(command, encoding="utf-8")
    return f"(async () => {{ 'use strict'; {source} }})();"


def without_loader(script):
    """The site's script, with its modules linked in place of their texts and es-module-shims."""
    shims = (JS / "builder/vendor/es-module-shims/es-module-shims.js").read_text("utf-8")
    script = re.sub(
        r"(?ms)^Object\.assign\(moduleSources, .*?^\}\);", "", script.replace(shims, "")
    )
    return re.sub(r'importShim\("file:///app/(.*?)"\);', lambda it: linked(it[1]), script)


def link_scripts(folder):
    """Those of every site in the folder. The long run leaves them as they are shipped."""
    for name in sized(SCRIPTS, ()):
        for script in folder.glob(f"**/app/{name}"):
            script.write_text(without_loader(script.read_text("utf-8")), "utf-8")
