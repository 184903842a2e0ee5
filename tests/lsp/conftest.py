"""One server for all these tests, and a fresh project in it for each."""

import sys

import pytest_asyncio
import pytest_lsp
from lsp_editor import Editor, write_project
from lsprotocol import types as lsp

SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "rulewright", "lsp"])


@pytest_lsp.fixture(scope="session", config=SERVER)
async def client(lsp_client: pytest_lsp.LanguageClient):
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    answer = await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    lsp_client.abilities = answer.capabilities
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, tmp_path):
    def change_folders(added, removed):
        event = lsp.WorkspaceFoldersChangeEvent(added, removed)
        client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(event))

    editor = Editor(client, write_project(tmp_path / "my jeu é"))
    folder = lsp.WorkspaceFolder(editor.root.as_uri(), "project")
    change_folders([folder], [])
    yield editor
    for name in list(editor.open):
        editor.close(name)
    change_folders([], [folder])
    assert client.messages == []  # pygls shows the error of a notification as a message
