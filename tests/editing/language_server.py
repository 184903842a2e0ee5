"""Just enough of an editor to talk to the real YAML language server."""

import itertools
import json
import subprocess
from pathlib import Path

SERVER = Path(__file__).parents[2] / "node_modules/yaml-language-server/bin/yaml-language-server"
CURSOR = "¦"


class Editor:
    def __init__(self, folder, schemas):
        self.folder = folder
        # No schema is ever fetched: the store and the other built-in sources are off.
        self.settings = {
            "schemas": schemas,
            "schemaStore": {"enable": False},
            "kubernetesCRDStore": {"enable": False},
            **dict.fromkeys(("validate", "hover", "completion"), True),
        }
        self.ids = itertools.count()
        self.process = subprocess.Popen(
            ["node", SERVER, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.ask(
            "initialize",
            rootUri=folder.as_uri(),
            workspaceFolders=[{"uri": folder.as_uri(), "name": folder.name}],
            capabilities={"workspace": {"configuration": True}},
        )
        self.send(method="initialized", params={})
        self.receive(lambda message: message.get("method") == "workspace/configuration")
        self.ask("yaml/get/all/jsonSchemas", folder.as_uri())

    def close(self):
        self.process.kill()
        self.process.communicate()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def receive(self, is_wanted):
        while True:
            header, _blank = self.process.stdout.readline(), self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(int(header.split()[1])))
            if message.get("method") == "workspace/configuration":
                sections = [item["section"] for item in message["params"]["items"]]
                result = [self.settings if name == "yaml" else {} for name in sections]
                self.send(id=message["id"], result=result)
            elif "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            if is_wanted(message):
                return message

    def ask(self, method, *positional, **params):
        id = f"request {next(self.ids)}"
        self.send(id=id, method=method, params=positional or params)
        return self.receive(lambda message: message.get("id") == id)["result"]

    def open(self, path, text):
        uri = (self.folder / path).as_uri()
        document = {"uri": uri, "languageId": "yaml", "version": 1, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": document})
        return uri

    def complaints(self, files):
        """By path, for the files that have any: each line number and message."""
        waiting = {self.open(path, text): path for path, text in files.items()}
        found = {}
        while waiting:
            report = self.receive(lambda m: m.get("method") == "textDocument/publishDiagnostics")
            path = waiting.pop(report["params"]["uri"], None)
            problems = report["params"]["diagnostics"]
            if path and problems:
                found[path] = [(it["range"]["start"]["line"] + 1, it["message"]) for it in problems]
        return found

    def at_cursor(self, method, folder, text):
        uri = self.open(f"{folder}/new_{next(self.ids)}.yaml", text.replace(CURSOR, ""))
        lines = text.partition(CURSOR)[0].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return self.ask(f"textDocument/{method}", textDocument={"uri": uri}, position=position)

    def completions(self, folder, text):
        return {item["label"] for item in self.at_cursor("completion", folder, text)["items"]}

    def hover(self, folder, text):
        return self.at_cursor("hover", folder, text)["contents"]["value"].replace("\\", "")
