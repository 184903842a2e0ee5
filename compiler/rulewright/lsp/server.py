"""One handler for each notification and request of the Language Server Protocol."""

from __future__ import annotations

import gc
import logging

from lsprotocol import types as lsp

from ..formula.types import in_words, is_known
from ..mentions import Offer
from ..model import Rulebook
from .colours import COLOURS, colours
from .completion import complete
from .hover import describe
from .names import Names, name_at, reach_of
from .problems import fixes
from .rename import Refusal, id_to_rename, rename
from .session import Session, path_of
from .text import Span

server = Session()

_WATCHED = "**/*.{yaml,yml,json,md,markdown,po,csv,tsv,xlsx,ods}"
_Cursor = (
    lsp.HoverParams
    | lsp.DefinitionParams
    | lsp.ReferenceParams
    | lsp.PrepareRenameParams
    | lsp.RenameParams
)


def serve() -> None:
    gc.freeze()
    gc.set_threshold(500_000, 2, 2)  # each keystroke leaves a model behind
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
    server.start_io()


def _is_a_fault(record: logging.LogRecord) -> bool:
    """Editors show the log. A refusal is an answer, and a late cancellation is usual."""
    refused = record.exc_info and isinstance(record.exc_info[1], Refusal)
    return record.levelno >= logging.ERROR and not refused


@server.feature(lsp.INITIALIZED)
def _initialized(_: lsp.InitializedParams) -> None:
    server.folders_changed()
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher(_WATCHED)])
        wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(lsp.RegistrationParams([wish]))


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def _folders_changed(_: lsp.DidChangeWorkspaceFoldersParams) -> None:
    server.folders_changed()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.edited(params.text_document.uri, params.text_document.version)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.edited(params.text_document.uri, params.text_document.version)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.closed(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.saved([params.text_document.uri])


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    server.saved(change.uri for change in params.changes)


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "["]))
def _completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    point = server.point(params.text_document.uri, params.position)
    if point is None:
        return []
    word, offers, model = complete(server.project, point)
    range = server.range(word)
    return [_item(offer, range, model) for offer in offers]


def _item(offer: Offer, range: lsp.Range, model: Rulebook | None) -> lsp.CompletionItem:
    about = model.about.get(offer.address) if model and offer.address else None
    kinds = lsp.CompletionItemKind
    details = [about.name] if about else []
    if offer.inputs is not None:
        kind, details = kinds.Function, [f"{offer.text}({offer.inputs})"]
    elif offer.address.group == "entries":
        kind = kinds.EnumMember
    else:
        kind = kinds.Field if offer.address.parent.id == "fields" else kinds.Variable
    if offer.type and is_known(offer.type):
        details.append(in_words(offer.type).replace("`", ""))
    return lsp.CompletionItem(
        offer.text,
        kind=kind,
        detail=": ".join(details) or None,
        sort_text=f"{not offer.fits:d}{offer.text}",
        text_edit=lsp.TextEdit(range, offer.text),
    )


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(COLOURS, []))
def _colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    data: list[int] = []
    if path := path_of(params.text_document.uri):
        text, last = server.project.buffers.text(path), lsp.Position(0, 0)
        for span, colour in colours(server.project, path, text):
            where = text.range(span)
            down = where.start.line - last.line
            across = where.start.character - (0 if down else last.character)
            length = where.end.character - where.start.character
            data += (down, across, length, COLOURS.index(colour), 0)
            last = where.start
    return lsp.SemanticTokens(data)


def _name(params: _Cursor) -> tuple[Names, Span] | None:
    point = server.point(params.text_document.uri, params.position)
    names, span = name_at(server.project, point) if point else (Names(), None)
    return span and (names, span)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    if name := _name(params):
        words = lsp.MarkupContent(lsp.MarkupKind.Markdown, describe(*name))
        return lsp.Hover(words, server.range(name[1]))
    return None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    name = _name(params)
    return server.locations(name[0].definitions(name[1])) if name else []


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    if (name := _name(params)) is None:
        return []
    names, span = name
    if declarations := names.definitions(span):
        files, id = [it.path for it in declarations], names.written[declarations[0]]
        names = reach_of(server.project, files, id, names.written[span]).names
    found = names.references(span)
    wanted = params.context.include_declaration
    return server.locations(it for it in found if wanted or not names.declares(it))


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    if name := _name(params):
        id = id_to_rename(server.project, *name)
        return lsp.PrepareRenamePlaceholder(server.range(name[1]), id)
    return None


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    server.project.look_again()
    name = _name(params)
    return name and server.workspace_edit(rename(server.project, *name, params.new_name))


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    if (path := path_of(params.text_document.uri)) is None:
        return []
    server.publish()
    text, wanted = server.project.buffers.text(path), params.range
    return [
        lsp.CodeAction(
            f"Change to `{edit.text}`",
            lsp.CodeActionKind.QuickFix,
            [server.diagnostic(problem, text)],
            is_preferred=True,
            edit=server.workspace_edit({path: [edit]}),
        )
        for problem in server.problems.get(path, ())
        if wanted.start.line <= problem.span.line - 1 <= wanted.end.line
        for edit in fixes(problem, text)
    ]
