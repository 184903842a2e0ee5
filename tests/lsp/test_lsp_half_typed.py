"""Whatever is typed, each request is answered, and each range lies in the text."""

import random
import re

import pytest
from lsp_editor import FILES, position
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from rulewright.runtime.values.names import fold
from thoroughness import sized

pytestmark = pytest.mark.asyncio(loop_scope="session")

ROUNDS = sized(12, 100)
STRAYS = [
    *":-,[]{}()'\"#&*!|>.`\\\t\n\0\ufeff\u2028\u0301\N{GAME DIE}",
    *(": ", "{{", "[[", "<<: ", "---\n", " for x in ", " if ", "\r\n", "  ", "=", "1/0"),
]


def half_typed(text, chance):
    """A text, and the place of the cursor in it."""
    at = chance.choice([word.end() for word in re.finditer(r"\w+|\S", text)])
    at -= chance.choice([0, 0, 1])
    line_end, head = text.index("\n", at) if "\n" in text[at:] else at, text[:at]
    head += "".join(chance.choices(STRAYS, k=chance.choice([0, 0, 1, 2])))
    return head + chance.choice(["", text[line_end:], text[at + 3 :], text[at:]]), len(head)


@pytest.mark.parametrize("name", FILES)
async def test_every_request_is_answered(editor, name):
    chance, sound, complaints = random.Random(name), editor.text(name), 0
    for _ in range(ROUNDS):
        text, at = half_typed(sound, chance)
        editor.type(name, text)
        cursor = editor.document(name), position(text, at)
        complaints += bool(await editor.problems(name))  # this fails on a range outside the text
        for item in await editor.completions(cursor):
            assert item.text_edit.range.start <= cursor[1] <= item.text_edit.range.end
        await editor.hover(cursor)
        assert all(word.strip() for _, word, _ in await editor.colours(name))
        for _, _, word in (*await editor.definitions(cursor), *await editor.references(cursor)):
            # A stray mark makes another spelling of a name, such as `creation&`.
            assert re.fullmatch(r"\w+", word if word in sound else fold(word))
        try:
            await editor.client.text_document_rename_async(lsp.RenameParams(*cursor, "other"))
        except JsonRpcException as error:
            assert error.code == lsp.LSPErrorCodes.RequestFailed
    assert complaints
    editor.type(name, sound)
    assert await editor.problems(name) == []
