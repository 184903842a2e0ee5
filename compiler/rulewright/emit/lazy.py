"""Files that are made when they are read, so that an editing loop pays only for what it shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..messages import speaking, spoken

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


class InLanguage(Mapping[str, Content]):
    """Lazy files, each made in the language that is spoken now."""

    def __init__(self, files: Mapping[str, Content]) -> None:
        self._files, self._language = files, spoken()

    def __getitem__(self, path: str) -> Content:
        with speaking(self._language):
            return self._files[path]

    def __contains__(self, path: object) -> bool:
        with speaking(self._language):
            return path in self._files

    def __iter__(self) -> Iterator[str]:
        with speaking(self._language):
            return iter(list(self._files))

    def __len__(self) -> int:
        return sum(1 for _ in self)
