"""The book as the public gets it. This is the one place where secrets are taken out.

The public model is built from the result, so a back end never has a secret to leave out.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from urllib.parse import unquote

from ..runtime.values.address import Address
from ..runtime.values.names import fold
from .book import OverlayChange, Secrets, Source
from .example_sheets import linked_sheets, sheets_of
from .folder import STYLESHEETS
from .passages import without_passages
from .secrets import every_thing, scalars
from .spellings import loosely
from .text import decode
from .tree import Items, Keys, Scalar, Tree


def without_secrets(source: Source) -> Source:
    """The very same source, if it has none."""
    if source.secrets == Secrets():
        return source
    secret = source.secrets.things
    gone = {id(it) for address, _, it in every_thing(source.tree) if address in secret}
    tree = _without_passages(source.tree)
    for address in secret:
        if address.group != "examples":
            _holder(tree, address).pop(Scalar(address.id), None)
        if address.parent == "kinds":
            for top in ("entries", "paths"):
                tree.mapping(top).pop(Scalar(address.id), None)
    if isinstance(examples := tree.get("examples"), Items):
        pairs = zip(source.tree["examples"], examples, strict=True)
        examples[:] = [copy for written, copy in pairs if id(written) not in gone]
    _drop_trade(tree, secret)
    _drop_rows(tree, source)
    _drop_pages(tree, source)
    _shorten_paths(tree, source)
    chapters = {
        id: without_passages(text)
        for id, text in source.chapters.items()
        if Address("chapters", id) not in secret
    }
    return replace(
        source,
        tree=tree,
        base_tree=_base_tree(source),
        chapters=chapters,
        sheets=_sheets(tree, source.sheets),
        assets=_assets(source, tree, chapters),
        changes=tuple(dict.fromkeys(_changes(source, tree))),
        attributions=tuple(
            base._replace(
                things=tuple(
                    it for it in base.things if secret.isdisjoint((it.address, it.address.thing))
                )
            )
            for base in source.attributions
        ),
        origins={at: book for at, book in source.origins.items() if at not in secret},
        secrets=Secrets(),
    )


def _base_tree(source: Source) -> Keys | None:
    """The public never had what an overlay reveals, so it is not told what that was before."""
    if source.base_tree is None:
        return None
    secrets = source.secrets._replace(things=source.secrets.things | source.secrets.former)
    base = replace(source, tree=source.base_tree, base_tree=None, secrets=secrets, assets={})
    return without_secrets(base).tree


def _without_passages(keys: Keys) -> Keys:
    """A copy that shares no list or mapping with it."""

    def copy(tree: Tree) -> Tree:
        if isinstance(tree, Scalar):
            return without_passages(tree)
        if isinstance(tree, Keys):
            return _without_passages(tree)
        return Items.at(tree.place, map(copy, tree))

    return Keys.at(keys.place, ((key, copy(value)) for key, value in keys.items()))


def _holder(tree: Keys, address: Address) -> Keys:
    for key in address.parent.parts:
        tree = tree.mapping(key)
    return tree


def spellings(id: str, thing: Tree) -> set[str]:
    """The ways in which a value may name it, folded."""
    more = (*thing.words("name"), *thing.words("formerly")) if isinstance(thing, Keys) else ()
    return set(map(fold, (id, *more)))


def _secret_spellings(source: Source, kind: str) -> set[str]:
    """Those that name only secret entries of a kind or a family."""
    members = source.tree.mapping("kinds").mapping(kind).words("any_of")
    found: dict[bool, set[str]] = {True: set(), False: set()}
    for member in map(str, members or (kind,)):
        for id, entry in source.tree.mapping("entries").mapping(member).items():
            found[Address("entries", member, id) in source.secrets.things] |= spellings(id, entry)
    return found[True] - found[False]


def _drop_trade(tree: Keys, secret: frozenset[Address]) -> None:
    """A stage must name a secret section in order to sell it."""
    stages = tree.mapping("stages")
    for trade in (stages.mapping(id).mapping(key) for id in stages for key in ("buy", "sell")):
        trade.refill(it for it in trade.items() if Address("sections", it[0]) not in secret)


def _drop_rows(tree: Keys, source: Source) -> None:
    """A table by kind must have a row for each entry, secret or not."""
    tables = tree.mapping("tables")
    for table in map(tables.mapping, tables):
        for kind in table.words("key") or table.mapping("key").words("type"):
            hidden, rows = _secret_spellings(source, kind), table.mapping("rows")
            rows.refill(row for row in rows.items() if fold(row[0]) not in hidden)


def _drop_pages(tree: Keys, source: Source) -> None:
    """The menu may give a secret its place. A group of nothing else goes, with its name."""
    secret = source.secrets.things
    names: dict[bool, set[str]] = {True: set(), False: set()}
    menu = tree.mapping("site").mapping("menu")
    for address, id, thing in every_thing(source.tree) if menu else ():
        for its in (id, *(thing.words("formerly") if isinstance(thing, Keys) else ())):
            whole = address.parent / its
            names[address in secret] |= {its, whole, whole.removeprefix("entries.")}
    hidden = names[True] - names[False]
    for group in list(menu):
        holder, key = (menu.mapping(group), "pages") if menu.mapping(group) else (menu, group)
        listed = holder.words(key)
        if kept := [page for page in listed if page not in hidden]:
            holder[holder.key(key)] = Items.at(kept[0].place, kept)
        elif listed:
            del menu[group]


def _shorten_paths(tree: Keys, source: Source) -> None:
    """A path may end in secrets. One before a public entry stays, for the model to report."""
    for kind, paths in tree.mapping("paths").items():
        if not isinstance(paths, Items):
            continue
        hidden, kept = _secret_spellings(source, kind), []
        later = {str(id) for path in paths if isinstance(path, Items) for id in path[1:]}
        for path in (path for path in paths if isinstance(path, Items)):
            length = len(path)
            while path and fold(str(path[-1])) in hidden:
                path.pop()
            # What is left of it says something if it has two entries, or frees one of its paths.
            if len(path) == length or len(path) > 1 or later.intersection(map(str, path)):
                kept.append(path)
        paths[:] = kept


def _sheets(tree: Keys, sheets: Mapping[str, Keys]) -> dict[str, Keys]:
    examples = (it for it in tree.get("examples") or () if isinstance(it, Keys))
    named = [name for example in examples for name in sheets_of(example)]
    for name in named:
        named += (it for it in linked_sheets(name, sheets[name]) if it not in named)
    return {name: _without_passages(sheet) for name, sheet in sheets.items() if name in named}


def _assets(source: Source, tree: Keys, chapters: Mapping[str, Scalar]) -> dict[str, bytes]:
    """Without the files that only secrets name."""
    styles = [
        decode(data, "replace")
        for path, data in source.assets.items()
        if path.lower().endswith(STYLESHEETS)
    ]
    whole = loosely(unquote("\n".join(scalars(source.tree, *source.chapters.values()))))
    public = loosely(unquote("\n".join([*scalars(tree, *chapters.values()), *styles])))
    return {
        path: data
        for path, data in source.assets.items()
        if (name := loosely(posixpath.basename(path))) in public or name not in whole
    }


def _changes(source: Source, public: Keys) -> Iterator[OverlayChange]:
    """What an overlay reveals is new to the public, and what it hides or removes goes unsaid."""
    secrets = source.secrets
    shown = {address for address, _, _ in every_thing(public)}
    hidden_ids = {it.id for it in (secrets.things | secrets.former) - shown}
    for change in source.changes:
        thing, parts = change.address.thing, change.address.parts
        if thing in secrets.former and thing in shown:
            yield OverlayChange(thing, "added", change.book)
        elif hidden_ids.isdisjoint(parts[len(thing.parts) if thing in shown else 1 :]):
            yield change
