"""A stand-in for an editor. It counts in UTF-16, with none of the server's own arithmetic."""

import asyncio
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from lsprotocol import types as lsp

ODD = "\N{GAME DIE}\N{DRAGON} e\N{COMBINING ACUTE ACCENT}te\N{COMBINING ACUTE ACCENT} 乱"
"""Astral, decomposed and wide. It stands wherever the project's files say `<odd>`."""

RULES, ENTRIES = "rules/trail/rulebook.yaml", "rules/trail/entries.yaml"
CHAPTER, SHEET = "rules/trail/chapters/walking.md", "rules/trail/sheets/ada.yaml"
OVERLAY, LOOSE_SHEET = "rules/trail_hard/rulebook.yaml", "party/bo.json"
FILES = (RULES, ENTRIES, CHAPTER, SHEET, OVERLAY, LOOSE_SHEET)


def write_project(root):
    shutil.copytree(Path(__file__).with_name("project"), root)
    for path in (root / name for name in FILES):
        path.write_bytes(path.read_bytes().replace(b"<odd>", ODD.encode()))
    return root


def position(text, index):
    *above, line = re.split("\r?\n", text[:index])
    return lsp.Position(len(above), len(line.encode("utf-16-le", "surrogatepass")) // 2)


def index(text, at):
    lines = re.split("(?<=\n)", text)
    head = lines[at.line].encode("utf-16-le")[: 2 * at.character].decode("utf-16-le")
    return sum(map(len, lines[: at.line])) + len(head)


class Editor:
    def __init__(self, client, root):
        self.client, self.root = client, root
        self.open, self.version = {}, 0

    def uri(self, name):
        return (self.root / name).as_uri()

    def name(self, uri):
        return Path(url2pathname(urlsplit(uri).path)).relative_to(self.root).as_posix()

    def text(self, name):
        return self.open[name] if name in self.open else (self.root / name).read_bytes().decode()

    def type(self, name, text):
        self.version += 1
        if name in self.open:
            document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri(name))
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            params = lsp.DidChangeTextDocumentParams(document, [change])
            self.client.text_document_did_change(params)
        else:
            item = lsp.TextDocumentItem(self.uri(name), "yaml", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.open[name] = text

    def replace(self, name, old, new):
        """Types without saving. A `|` in the new text is the cursor, which this returns."""
        text = self.text(name)
        assert text.count(old) == 1
        before, _, after = text.partition(old)
        head, _, tail = new.partition("|")
        self.type(name, before + head + tail + after)
        return self.document(name), position(self.open[name], len(before + head))

    def cursor(self, name, marked):
        """At the `|` in a piece of the file."""
        return self.replace(name, marked.replace("|", ""), marked)

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def save(self, name):
        (self.root / name).write_bytes(self.open[name].encode())
        self.client.text_document_did_save(lsp.DidSaveTextDocumentParams(self.document(name)))

    def close(self, name):
        del self.open[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    def under(self, name, range):
        text = self.text(name)
        return text[index(text, range.start) : index(text, range.end)]

    def places(self, locations):
        named = ((self.name(it.uri), it.range) for it in locations)
        return sorted((name, at.start.line + 1, self.under(name, at)) for name, at in named)

    async def actions(self, name):
        whole = lsp.Range(lsp.Position(0, 0), lsp.Position(10_000, 0))
        params = lsp.CodeActionParams(self.document(name), whole, lsp.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    async def problems(self, name):
        await self.actions(name)  # the server publishes what is due before it answers this
        return self.shown(name)

    def shown(self, name):
        found = self.client.diagnostics.get(self.uri(name), ())
        return [(it.code, self.under(name, it.range)) for it in found]

    async def until_shown(self, name):
        async with asyncio.timeout(300):
            while not self.shown(name):
                await self.client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return self.shown(name)

    async def completions(self, cursor):
        return await self.client.text_document_completion_async(lsp.CompletionParams(*cursor))

    async def hover(self, cursor):
        return await self.client.text_document_hover_async(lsp.HoverParams(*cursor))

    async def colours(self, name):
        """Each token's line, text and type."""
        params = lsp.SemanticTokensParams(self.document(name))
        data = (await self.client.text_document_semantic_tokens_full_async(params)).data
        legend = self.client.abilities.semantic_tokens_provider.legend.token_types
        line, column, found = 0, 0, []
        for down, across, length, type, _ in (data[at : at + 5] for at in range(0, len(data), 5)):
            line, column = line + down, across + (0 if down else column)
            where = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
            found.append((line + 1, self.under(name, where), legend[type]))
        return found

    async def definitions(self, cursor):
        params = lsp.DefinitionParams(*cursor)
        return self.places(await self.client.text_document_definition_async(params))

    async def references(self, cursor, declaration=True):
        params = lsp.ReferenceParams(lsp.ReferenceContext(declaration), *cursor)
        return self.places(await self.client.text_document_references_async(params))

    async def rename(self, cursor, new):
        return self.apply(
            await self.client.text_document_rename_async(lsp.RenameParams(*cursor, new))
        )

    def apply(self, edit):
        """The names of the files that it changes."""
        for uri, edits in edit.changes.items():
            text = typed = self.text(self.name(uri))
            for each in reversed(edits):
                start, end = index(typed, each.range.start), index(typed, each.range.end)
                text = text[:start] + each.new_text + text[end:]
            self.type(self.name(uri), text)
        return set(map(self.name, edit.changes))
