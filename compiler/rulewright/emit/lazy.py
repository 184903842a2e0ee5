"""Files that are made when they are read, so that an editing loop pays only for what it shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

Content = str | bytes


class LazyFiles(Mapping[str, Content]):
    def __init__(self, makers: Mapping[str, Callable[[], Content]]) -> None:
        self._makers = makers

    def __getitem__(self, path: str) -> Content:
        return self._makers[path]()

    def __contains__(self, path: object) -> bool:
        return path in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)
