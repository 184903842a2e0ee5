"""The JavaScript package: the runtime that reads bundles, and its types."""

from __future__ import annotations

import json
from importlib import resources

_PACKAGE = resources.files(__package__) / "package"
_MANIFEST = {
    "description": "Judges character sheets and rolls dice by a Rulewright bundle",
    "license": "MIT",
    "type": "module",
    "sideEffects": False,
    "engines": {"node": ">=20"},
    "types": "./index.d.ts",
    "exports": {
        ".": {"types": "./index.d.ts", "default": "./src/index.js"},
        "./books/*": {"types": "./books/*.d.ts"},
    },
}


def runtime_modules() -> dict[str, str]:
    """By file name. `index.js` is the way in."""
    files = sorted((_PACKAGE / "src").iterdir(), key=lambda file: file.name)
    return {file.name: file.read_text(encoding="utf-8") for file in files}


def package_files(version: str) -> dict[str, str]:
    """All that belongs to no one book."""
    manifest = {"name": "rulewright-runtime", "version": version, **_MANIFEST}
    return {
        "package.json": json.dumps(manifest, indent=2) + "\n",
        **{n: (_PACKAGE / n).read_text(encoding="utf-8") for n in ("index.d.ts", "bundle.d.ts")},
        **{f"src/{name}": source for name, source in runtime_modules().items()},
    }
