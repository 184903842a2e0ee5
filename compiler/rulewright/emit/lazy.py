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


class WithFolders(Mapping[str, Content]):
    """Files, and beside them folders of others. A folder is not looked at until it is asked for."""

    def __init__(
        self,
        files: Mapping[str, Content],
        folders: Mapping[str, Callable[[], Mapping[str, Content]]],
    ) -> None:
        self._files, self._folders = files, folders

    def _find(self, path: str) -> tuple[Mapping[str, Content], str]:
        folder, _, rest = path.partition("/")
        return (self._folders[folder](), rest) if folder in self._folders else (self._files, path)

    def __getitem__(self, path: str) -> Content:
        files, inside = self._find(path)
        return files[inside]

    def __contains__(self, path: object) -> bool:
        files, inside = self._find(str(path))
        return inside in files

    def __iter__(self) -> Iterator[str]:
        yield from self._files
        for folder, files in self._folders.items():
            yield from (f"{folder}/{path}" for path in files())

    def __len__(self) -> int:
        return sum(1 for _ in self)
