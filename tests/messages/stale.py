"""Lists what the shipped catalogues lack, have too much of, or have from an earlier English.

An entry counts as changed if its English is not what it was when that translated file was last
committed. `python tests/messages/stale.py` prints them, and fails if there are any.
"""

import json
import subprocess
from pathlib import Path

from rulewright import messages
from rulewright.messages.locales import shipped_tags

HOME = Path(messages.__file__).parent


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=HOME, capture_output=True).stdout.decode()


def findings(tag):
    for file in sorted(HOME.glob("en/*.json")):
        translated = HOME / tag / file.name
        now = json.loads(file.read_bytes())
        own = json.loads(translated.read_bytes()) if translated.exists() else {}
        commit = git("log", "-1", "--format=%H", "--", translated).strip()
        then = json.loads(commit and git("show", f"{commit}:./en/{file.name}") or "{}")
        for name in now | own:
            if name not in now:
                yield "surplus", f"{file.stem}.{name}", own[name]
            elif name not in own:
                yield "missing", f"{file.stem}.{name}", now[name]
            elif then.get(name, now[name]) != now[name]:
                yield "changed", f"{file.stem}.{name}", now[name]


if __name__ == "__main__":
    found = [(tag, *it) for tag in shipped_tags() if tag != "en" for it in findings(tag)]
    for tag, state, key, entry in found:
        print(tag, state, key, json.dumps(entry, ensure_ascii=False))
    raise SystemExit(bool(found))
