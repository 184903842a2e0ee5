"""The JavaScript package: the runtime that reads bundles, and its types."""

from __future__ import annotations

import json
from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable

from packaging.version import Version

_PACKAGE = resources.files("rulewright") / "js" / "runtime"
_MANIFEST = {
    "description": "Judges character sheets and rolls dice by a Rulewright bundle",
    "license": "MIT",
    "type": "module",
    "sideEffects": False,
    "engines": {"node": ">=20"},
    "types": "./index.d.ts",
    "exports": {
        ".": {"types": "./index.d.ts", "default": "./src/index.js"},
        "./src/index.js": {"types": "./index.d.ts", "default": "./src/index.js"},
        "./index.d.ts": "./index.d.ts",
        "./bundle.d.ts": "./bundle.d.ts",
        **{f"./books/*{ending}": "./books/*.d.ts" for ending in ("", ".js", ".d.ts")},
        "./package.json": "./package.json",
    },
}


def runtime_modules() -> dict[str, str]:
    """By path. `index.js` is the way in."""
    return dict(_modules(_PACKAGE / "src"))


def _modules(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, str]]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from _modules(item, f"{prefix}{item.name}/")
        else:
            yield prefix + item.name, item.read_text(encoding="utf-8")


def package_files(version: str, **stated: object) -> dict[str, str]:
    """All that belongs to no one book. What is `stated` goes into `package.json`."""
    manifest = {"name": "rulewright-runtime", "version": _semver(version), **_MANIFEST, **stated}
    return {
        "package.json": json.dumps(manifest, indent=2) + "\n",
        **{n: (_PACKAGE / n).read_text(encoding="utf-8") for n in ("index.d.ts", "bundle.d.ts")},
        **{f"src/{name}": source for name, source in runtime_modules().items()},
    }


def _semver(pep_440: str) -> str:
    """`2.0rc1` as `2.0.0-rc.1`. Semver has no place for a later part but the build's name."""
    version = Version(pep_440)
    early = [*(version.pre or ()), *(() if version.dev is None else ("dev", version.dev))]
    late = [*version.release[3:], *(() if version.post is None else ("post", version.post))]
    late += [version.local] if version.local else []
    tails = (sign + ".".join(map(str, it)) for sign, it in (("-", early), ("+", late)) if it)
    return f"{version.major}.{version.minor}.{version.micro}{''.join(tails)}"
