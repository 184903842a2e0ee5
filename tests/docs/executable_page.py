"""Follow a Markdown page as a reader would, in an empty folder.

Three kinds of fenced block are steps. Any other block is only read.

- A block whose first line is `# some/file.yaml` (or `// file.js`, `<!-- file.md -->`) is that file.
- A `diff` block with such a first line edits the file: its `-` and context lines must occur once.
- In a `console` block each `$` line is run, and must print the lines under it. `...` stands for
  any text. A command may exit with a failure only if the output shown has the word "error".
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner
from markdown_it import MarkdownIt
from rulewright.cli import app

FILE_NAME = re.compile(r"(?:#|//|<!--) ([\w./-]+\.\w+)(?: -->)?")
PLAIN_CALL = re.compile(r"rulewright( [\w./,=-]+| '[^']*')*")
"""One in which a shell would only split the words."""
PROGRESS = re.compile(r"^(Checking|Comparing with|Writing) (\S+|the module)\n", re.MULTILINE)
"""A command prints these only once it has run for some seconds, as any may on a busy machine."""
SETTINGS = {"NO_COLOR": "1", "COLUMNS": "100"}


class Reader:
    def __init__(self, folder):
        self.folder = folder
        self.commands_run = 0

    def follow(self, page):
        for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
            if block.type != "fence":
                continue
            place = f"{page.name}:{block.map[0] + 1}"
            first_line, _, rest = block.content.partition("\n")
            named = FILE_NAME.fullmatch(first_line)
            if block.info == "console":
                for exchange in re.split(r"^\$ ", block.content, flags=re.MULTILINE)[1:]:
                    command, _, shown = exchange.partition("\n")
                    self._run(command, shown, place)
            elif named and block.info == "diff":
                self._edit(self.folder / named[1], rest, place)
            elif named:
                file = self.folder / named[1]
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(block.content, encoding="utf-8")

    def _edit(self, file, diff, place):
        text = file.read_text(encoding="utf-8")
        for hunk in re.split(r"^@@.*\n", diff, flags=re.MULTILINE):
            lines = hunk.splitlines()
            old = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("+")) + "\n"
            new = "".join(f"\n{line[1:]}" for line in lines if not line.startswith("-")) + "\n"
            assert text.count(old) == 1, f"{place}: {file.name} must have this once:{old}"
            text = text.replace(old, new)
        file.write_text(text, encoding="utf-8")

    def _run(self, command, shown, place):
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return
        run = _in_this_process if PLAIN_CALL.fullmatch(command) else _in_a_shell
        status, output = run(command, self.folder)
        self.commands_run += 1
        printed = _trimmed(PROGRESS.sub("", output))
        report = f"{place}: `{command}` exited with {status} and printed:\n{printed}"
        pattern = ".*".join(map(re.escape, _trimmed(shown).split("...")))
        assert re.fullmatch(pattern, printed, flags=re.DOTALL), report
        assert status == 0 or "error" in shown, report


def _in_this_process(command, folder):
    """Starting Python would take longer than most commands do."""
    name, *arguments = shlex.split(command)
    with chdir(folder):
        done = CliRunner(env=SETTINGS).invoke(
            app, arguments, catch_exceptions=False, prog_name=name
        )
    return done.exit_code, done.output


def _in_a_shell(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | SETTINGS | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    return done.returncode, done.stdout


def _trimmed(output):
    return "\n".join(line.rstrip() for line in output.splitlines()).strip("\n")
