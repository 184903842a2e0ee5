"""Writes the runtime's part of the message catalogue as a JavaScript module."""

import json
from pathlib import Path

from rulewright.messages.language import RUNTIME_PARTS, catalogue

TARGET = Path(__file__).parents[2] / "compiler/rulewright/js/runtime/src/messages/english.js"


def module():
    parts = {part: catalogue(part) for part in RUNTIME_PARTS}
    return (
        "// Generated from the compiler's `messages/en/` by `python tests/js/catalogue.py`.\n\n"
        '/** @type {import("./messages.js").Catalogue} */\n'
        f"export const CATALOGUE = {json.dumps(parts, indent=2, ensure_ascii=False)};\n"
    )


if __name__ == "__main__":
    TARGET.write_text(module(), "utf-8")
