"""Gives a copy of a book a translation, and a catalogue, that have no Latin letter."""

import json
import re
import shutil
import string

import polib
import rulewright
from rulewright.messages.locales import shipped_entries

TAG = "qaa"
"""Reserved for private use."""
CYRILLIC = str.maketrans(
    string.ascii_letters, "".join(chr(first + at) for first in (0x430, 0x410) for at in range(26))
)
PLACEHOLDERS = r"\{\w+(?::\w+)?\}"
MARKS = r"(?s:\{\{.*?\}\}|!\[\[.*?\]\])|\[\[[^\]|]*|\]\(.*?\)|\[\^.*?\]|\[![A-Za-z]+\]|&\w+;"


def disguised(text, kept):
    if isinstance(text, dict):
        return {form: it if form == "by" else disguised(it, kept) for form, it in text.items()}
    return re.sub(rf"({kept})|\w+", lambda found: found[1] or found[0].translate(CYRILLIC), text)


def pseudo_translated(book, folder):
    copy = shutil.copytree(book, folder / book.name, ignore=shutil.ignore_patterns("*.po"))
    entries = {key: disguised(it, PLACEHOLDERS) for key, it in shipped_entries("en").items()}
    (copy / "messages.yaml").write_text(json.dumps({"messages": {TAG: entries}}), "utf-8")
    po = polib.pofile(str(rulewright.translate(copy, TAG).file))
    for entry in po:
        entry.msgstr = disguised(entry.msgid, MARKS)
    po.save()
    return copy
