"""Times the language server, from a change to its diagnostics."""

import contextlib
import json
import os
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any


class Session:
    def __init__(self, folder: Path) -> None:
        self.server = subprocess.Popen([os.environ["TAINTCONV"], "lsp"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send("initialize", {"capabilities": {}, "rootUri": folder.resolve().as_uri()}, id=1)

    def send(self, method: str, params: Any, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for_diagnostics(self, uri: str, version: int) -> None:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            params = json.loads(self.server.stdout.read(length + 2)).get("params", {})
            if (params.get("uri"), params.get("version")) == (uri, version):
                return

    def processor_seconds(self) -> float:
        """Those of the server, and of the copies of itself in which it evaluates Jsonnet."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                fields = path.read_text().rsplit(")", 1)[1].split()
                if str(self.server.pid) in (path.parent.name, fields[1]):
                    ticks += int(fields[11]) + int(fields[12])
        return ticks / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.server.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def with_a_changed_value(text: str, number: int) -> str:
    """Types a number at the end of a value, of a taint or a toleration if there is one."""
    setting = r"""(?m)^[ -]*"?{}"? *[:=] *["']?[A-Za-z][\w./ -]*(?=["']?,? *$)"""
    for name in ("value", "key", r"[\w./-]*(?:name|Name|type|Url)", r"[\w./-]+"):
        for found in re.finditer(setting.format(name), text):
            if not found[0].endswith(("true", "false", "null")):
                return f"{text[:found.end()]}{number}{text[found.end():]}"
    raise ValueError("the file has no value to change")


def measure(folder: Path, files: list[Path], edits: int) -> str:
    """Opens the files, and types into each in turn. The folder needs no taintconv.yaml."""
    session, times, memory = Session(folder), [], []
    texts = {file.resolve().as_uri(): file.read_text() for file in files}
    for uri, text in texts.items():
        session.send("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 0, "text": text}})
        session.wait_for_diagnostics(uri, 0)
    before = session.processor_seconds()
    for version in range(1, edits + 1):
        uri = list(texts)[version % len(texts)]
        change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": with_a_changed_value(texts[uri], version)}]}
        started = time.perf_counter()
        session.send("textDocument/didChange", change)
        session.wait_for_diagnostics(uri, version)
        times.append((time.perf_counter() - started) * 1000)
        if version in (edits // 10, edits):
            memory.append(session.megabytes())
    spent = session.processor_seconds() - before
    session.server.communicate()
    return (f"From a keystroke to its diagnostics: {statistics.median(times):.1f} ms at the median, and "
            f"{statistics.quantiles(times, n=20)[-1]:.1f} ms at the 95th percentile. "
            f"That takes {spent * 1000 / edits:.1f} ms of processor time on average. "
            f"The server has {memory[0]:.0f} MB after {edits // 10:,} edits, and {memory[1]:.0f} MB after {edits:,}.")
