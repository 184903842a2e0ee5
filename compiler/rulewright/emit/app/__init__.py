"""The character builder and the dice roller, which run a book's bundle in its site."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from functools import partial
from importlib import resources

from ..lazy import Content
from .linker import link

_HERE = resources.files(__package__)


def app_files(
    runtime: Callable[[], Mapping[str, str]], bundle: Callable[[], str]
) -> dict[str, Callable[[], Content]]:
    """What makes each file, given what makes the runtime's modules and the bundle's text."""

    def rules() -> str:
        text = json.dumps(bundle(), ensure_ascii=False)
        linked = link(runtime(), "index.js")
        return f"globalThis.rulewright = {{\nruntime: {linked},\nbundle: {text},\n}};\n"

    def builder() -> str:
        notice = "// Begins with js-yaml. Its licence is in js-yaml.LICENSE.txt."
        library = _read("vendor/js-yaml.js").partition("//# sourceMappingURL")[0]
        return f"{notice}\n{library}\n{_script('builder.js')}"

    return {
        "app/app.css": partial(_read, "app.css"),
        "app/builder.js": builder,
        "app/js-yaml.LICENSE.txt": partial(_read, "vendor/js-yaml.LICENSE.txt"),
        "app/roller.js": partial(_script, "roller.js"),
        "app/rules.js": rules,
    }


def _read(path: str) -> str:
    return _HERE.joinpath(path).read_text(encoding="utf-8")


def _script(entry: str) -> str:
    modules = {file.name: _read(f"src/{file.name}") for file in (_HERE / "src").iterdir()}
    return f"{link(modules, entry)};\n"
