"""Builds books with a catalogue that has no Latin letter: `pseudo_translation.py OUT BOOK...`.

It is a program because the compiler keeps what it has once put in words.
"""

import re
import string
import sys
from pathlib import Path

import rulewright
from rulewright import messages

CYRILLIC = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))


def disguised(entry):
    if isinstance(entry, dict):
        return {form: text if form == "by" else disguised(text) for form, text in entry.items()}
    return re.sub(r"(\{.*?\})|\w+", lambda found: found[1] or found[0].translate(CYRILLIC), entry)


if __name__ == "__main__":
    for file in Path(messages.__file__).parent.glob("en/*.json"):
        entries = messages.language.catalogue(file.stem)
        entries.update({name: disguised(entry) for name, entry in entries.items()})
    out, *books = map(Path, sys.argv[1:])
    assert rulewright.build(*books, out=out).ok
