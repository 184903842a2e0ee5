"""The author's own files in a site: those that its texts, its logo and its stylesheet use."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, unquote

from ...pages.assets import published_paths
from ...pages.reference import Reference
from ...source.spellings import Spellings

_TAKE_PATHS = ("url", "src", "image", "image-set", "-webkit-image-set")


class SiteAssets:
    def __init__(self, reference: Reference) -> None:
        self._all, look = reference.book.assets, reference.book.site
        self._stylesheets: dict[str, _Stylesheet] = {}
        spellings = Spellings(self._all)
        used, waiting = set(reference.assets), [look.logo, look.stylesheet]
        while waiting:
            path = waiting.pop()
            if path in self._all and path not in used:
                used.add(path)
                if path.lower().endswith(".css"):
                    self._stylesheets[path] = _Stylesheet(path, self._all[path], spellings)
                    waiting += self._stylesheets[path].links.values()
        self.paths = {path: f"assets/{to}" for path, to in published_paths(used).items()}
        """From each path in the book's folder to the one in the site."""

    def url(self, path: str) -> str:
        """Empty for no path."""
        return quote(self.paths.get(path, ""))

    def content(self, path: str) -> bytes:
        stylesheet = self._stylesheets.get(path)
        return stylesheet.published(self.paths) if stylesheet else self._all[path]


class _Stylesheet:
    def __init__(self, path: str, data: bytes, files: Spellings) -> None:
        # Few books have a stylesheet, and the others need not wait for this import.
        import tinycss2.bytes

        self._path, self._data = path, data
        text, self._encoding = tinycss2.bytes.decode_stylesheet_bytes(data)
        self._tokens = tinycss2.parse_component_value_list(text)
        self._written = [(token, self._target(token.value)) for token in _urls(self._tokens)]
        self.links = {target: files.first([target]) for _, target in self._written}
        """From each path as it is written to the file that it means."""

    def _target(self, url: str) -> str:
        file = unquote(url.partition("#")[0].partition("?")[0].strip())
        path = posixpath.normpath(posixpath.join("assets", posixpath.dirname(self._path), file))
        return path.removeprefix("assets/") if path.startswith("assets/") else ""

    def published(self, paths: Mapping[str, str]) -> bytes:
        """As it was written, unless it names a file that is published under another name."""
        import tinycss2

        found = ((token, name, self.links[name]) for token, name in self._written)
        moved = [(it, to) for it, name, to in found if to and paths[to] != f"assets/{name}"]
        for token, target in moved:
            url = quote(posixpath.relpath(paths[target], posixpath.dirname(paths[self._path])))
            url += quote("".join(token.value.partition("#")[1:]), safe="#%")
            token.representation = f"url({url})" if token.type == "url" else f'"{url}"'
        if not moved:
            return self._data
        return str(tinycss2.serialize(self._tokens)).encode(self._encoding.codec_info.name)


def _urls(tokens: list[Any]) -> Iterator[Any]:
    """The tokens that name a file, at any depth."""
    waiting = [(tokens, False)]
    while waiting:
        tokens, takes_paths = waiting.pop()
        imports = False
        for token in tokens:
            if token.type == "url" or (token.type == "string" and (takes_paths or imports)):
                yield token
            elif token.type == "function":
                waiting.append((token.arguments, token.lower_name in _TAKE_PATHS))
            elif token.type.endswith("block"):
                waiting.append((token.content, False))
            if token.type not in ("whitespace", "comment"):
                imports = token.type == "at-keyword" and token.lower_value == "import"
