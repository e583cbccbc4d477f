"""Label a PHP project's calls with the definitions that the language server Intelephense names.

    npm install intelephense
    python label_php.py node_modules/.bin/intelephense PROJECT_FOLDER > NAME.jsonl

The folder must hold only the code that is to be labelled. A call for which the server names several definitions, or
none, is left out.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

CALL = re.compile(r"(?<![\w$])(?<!function )(?<!function &)([A-Za-z_]\w*)\((?!\.\.\.\))")
COMMENT = re.compile(r"\s*(?:\*|/\*|//|#(?!\[))")
DECLARATION = re.compile(r"\b(?:function &?|class )(\w+)")


class Server:
    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen([program, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._requests = 0

    def send(self, **message: Any) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def wait_for(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        output = self._process.stdout
        assert output
        while True:
            length = int(output.readline().split(b":")[1])
            output.readline()
            message: dict[str, Any] = json.loads(output.read(length))
            if is_wanted(message):
                return message

    def ask(self, method: str, **params: Any) -> Any:
        self._requests += 1
        self.send(id=self._requests, method=method, params=params)
        return self.wait_for(lambda reply: "method" not in reply and reply.get("id") == self._requests).get("result")

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()


def rows(server: Server, root: Path, path: Path) -> Iterator[list[Any]]:
    document, text = {"uri": path.as_uri()}, path.read_text()
    opened = {**document, "languageId": "php", "version": 1, "text": text}
    server.send(method="textDocument/didOpen", params={"textDocument": opened})
    for row, line in enumerate(text.split("\n")):
        for call in () if COMMENT.match(line) else CALL.finditer(line):
            position = {"line": row, "character": call.start()}
            places = server.ask("textDocument/definition", textDocument=document, position=position) or []
            found = [definition(root, place) for place in places]
            # For `new`, the server names both the class and its constructor.
            found = [each for each in found if each and each[2] == "__construct"] or found
            if len(found) == 1:
                yield [str(path.relative_to(root)), row + 1, found[0][2] if found[0] else call[1], found[0]]
    server.send(method="textDocument/didClose", params={"textDocument": document})


def definition(root: Path, place: dict[str, Any]) -> tuple[str, int, str] | None:
    """The server's range may start at a comment or an attribute, so the line is that of the name."""
    path = Path(unquote(place["uri"].removeprefix("file://")))
    if not path.is_relative_to(root):
        return None
    lines = path.read_text().split("\n")
    for row in range(place["range"]["start"]["line"], place["range"]["end"]["line"] + 1):
        if not COMMENT.match(lines[row]) and (declared := DECLARATION.search(lines[row])):
            return str(path.relative_to(root)), row + 1, declared[1]
    return None


def main() -> None:
    server, root = Server(sys.argv[1]), Path(sys.argv[2]).resolve()
    with tempfile.TemporaryDirectory() as storage:
        options = {"storagePath": storage, "globalStoragePath": storage}
        server.ask("initialize", processId=None, rootUri=root.as_uri(), capabilities={}, initializationOptions=options)
        server.send(method="initialized", params={})
        server.wait_for(lambda message: message.get("method") == "indexingEnded")
        for path in sorted(root.rglob("*.php")):
            for row in rows(server, root, path):
                print(json.dumps(row))
        server.stop()


if __name__ == "__main__":
    main()
