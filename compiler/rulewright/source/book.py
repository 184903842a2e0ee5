"""A rulebook's files as one tree, ready for the model."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from ..diagnostics import Place
from ..messages.language import ENGLISH, Language
from ..runtime.values.address import Address
from ..runtime.values.rules import EarlierEdition
from .languages import Catalogues
from .po import WORD, Key
from .tree import Keys, Scalar


@dataclass(frozen=True)
class OverlayChange:
    """One difference between an overlay and its base."""

    address: Address
    """Dotted, as deep as the change went: `entries.spell.spark.cost`."""
    action: Literal["added", "changed", "removed"]
    book: str


class Credit(NamedTuple):
    """Where one thing comes from."""

    address: Address
    source: str
    licence: str


class Attribution(NamedTuple):
    """What a base says of itself, whatever the books above it say."""

    id: str
    name: str
    licence: str
    credits: tuple[str, ...]
    things: tuple[Credit, ...]
    version: str = ""


class Secrets(NamedTuple):
    things: frozenset[Address] = frozenset()
    """With the entries of a secret kind. An example is at `examples.N`."""
    passages: tuple[str, ...] = ()
    former: frozenset[Address] = frozenset()
    """What a base kept secret, and an overlay has revealed or removed."""

    @property
    def any(self) -> bool:
        return bool(self.things or self.passages)


class Erratum(NamedTuple):
    """One place where a text was reworded, with the words around it."""

    before: str
    old: str
    new: str
    after: str


class Amendment(NamedTuple):
    """One difference between two editions, in a reader's words."""

    action: str
    address: Address
    name: str
    noun: str
    part: str
    old: str | None = None
    new: str | None = None
    errata: tuple[Erratum, ...] = ()


class Revision(NamedTuple):
    """An edition, and how it differs from the one before."""

    version: str
    amendments: tuple[Amendment, ...] = ()
    breaks_sheets: bool = False


Translation = Mapping[Key, Scalar]


@dataclass(frozen=True)
class Translations:
    texts: Mapping[str, Translation] = field(default_factory=dict)
    """By tag. A book's own win over those of its bases."""
    own: Mapping[str, Place] = field(default_factory=dict)
    """The file of each language that this book itself has, and so is published in."""

    def of(self, key: Key) -> list[str]:
        """A name in each language that has it, on one line."""
        found = (texts.get(key) for _, texts in sorted(self.texts.items()))
        return [" ".join(name.split()) for name in found if name]


@dataclass(frozen=True)
class Source:
    id: str
    tree: Keys
    """All files and overlays merged, in their final order, without `extends`, `change`, `remove`
    and `after`. It has the shape that the schema describes: what broke the schema is cut out."""
    broken: frozenset[Address]
    """Addresses of the things that were cut out (`formulas.x`, `entries.spell.y`). The model is
    silent about references to them."""
    chapters: Mapping[str, Scalar]
    """The Markdown of each chapter, by id, without its front matter."""
    sheets: Mapping[str, Keys]
    """Each sheet that an example names, by the path written there."""
    assets: Mapping[str, bytes]
    """Images, stylesheets, fonts and handouts, by their path in the folder; an overlay's win."""
    bases: tuple[str, ...]
    """Ids of every book that this one extends, the deepest first."""
    changes: tuple[OverlayChange, ...]
    attributions: tuple[Attribution, ...]
    """One for each of `bases`."""
    language: Language = ENGLISH
    """That of its readers."""
    languages: tuple[str, ...] = ("en",)
    """The tag of the one that it is written in, and then of each that it is translated into."""
    catalogues: Catalogues = Catalogues({})
    translations: Translations = Translations()
    translation: Translation | None = None
    """The one to apply. With any, even an empty one, the model lists what there is to translate."""
    origins: Mapping[Address, str] = field(default_factory=dict)
    """The id of the book that added each thing."""
    base_tree: Keys | None = None
    """Of an overlay: the rules as they stood before any was applied, without the examples."""
    linked: frozenset[str] = frozenset()
    """The bases whose text has been left out, since their own sites have it."""
    releases: tuple[Path, ...] = ()
    """The bundles that it keeps. The next two are worked out from them, once it is compiled."""
    history: tuple[Revision, ...] = ()
    """The oldest first. The last has the version of the one before, if that was not raised."""
    editions: tuple[EarlierEdition, ...] = ()
    secrets: Secrets = Secrets()
    """They are still in the tree and the chapters, until `without_secrets` takes them out."""

    def in_language(self, tag: str) -> Source:
        translation = self.translations.texts.get(tag)
        words = {
            text: str(it) for (context, text), it in (translation or {}).items() if context == WORD
        }
        language = self.catalogues.language(tag)
        language = replace(language, words=words) if words else language
        return replace(self, language=language, translation=translation)
