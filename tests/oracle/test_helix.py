"""The language server in real Helix, on a terminal, set up by the very lines of docs/editors.md."""

import os
import pty
import re
import select
import shutil
import signal
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

from support import REPOSITORY

POOL = """resource "aws_eks_node_group" "user" {
  node_group_name = "user"
  taint {
    key    = "course"
    effect = /* 😀 */ "NO_SCHEDULE"
  }
}
"""
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
# The server's count of findings stands between the line ending and the file's name.
CONFIG = 'editor.statusline.left = ["file-line-ending", "workspace-diagnostics", "file-name"]'


class Helix(unittest.TestCase):
    def start(self, file):
        home = file.parent
        set_up = (REPOSITORY / "docs/editors.md").read_text().split("```toml\n")[1].split("```")[0]
        (home / ".config/helix").mkdir(parents=True)
        (home / ".config/helix/languages.toml").write_text(set_up)
        (home / ".config/helix/config.toml").write_text(CONFIG)
        self.terminal, its_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        termios.tcsetwinsize(its_end, (24, 160))
        environment = {"HOME": str(home), "PATH": str(home / "bin"), "TERM": "xterm-256color"}
        (home / "bin").mkdir()
        (home / "bin/taintconv").symlink_to(Path(os.environ["TAINTCONV"]).resolve())
        self.helix = subprocess.Popen(
            [shutil.which("hx"), file.name], cwd=home, env=environment, stdin=its_end, stdout=its_end, stderr=its_end, start_new_session=True
        )
        os.close(its_end)
        self.addCleanup(self.helix.wait)
        self.addCleanup(self.helix.kill)

    def press(self, keys, until):
        """Waits for Helix to draw the pattern. It draws only the cells that change, but all of them after SIGCONT."""
        os.write(self.terminal, keys.encode())
        drawn, deadline = b"", time.monotonic() + 60
        while not re.search(until, text := ESCAPES.sub("", drawn.decode(errors="replace"))):
            self.assertLess(time.monotonic(), deadline, f"Helix did not draw {until!r}, but:\n{text[-4000:]}")
            if select.select([self.terminal], [], [], 0.5)[0]:
                drawn += os.read(self.terminal, 65536)
            else:
                self.helix.send_signal(signal.SIGCONT)

    def test_a_mistake_appears_its_quick_fix_is_applied_and_it_goes(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory()), "main.tf")
        file.write_text(POOL.replace("NO_SCHEDULE", "NoSchedule"))
        self.start(file)
        self.press("", until=r"LF +W +● 1 +main.tf")
        self.press("]d", until="effect-spelling")
        self.press(" a", until="Write .*NO_SCHEDULE")
        self.press("\r", until=r"LF +main.tf")
        self.press(":write\r", until="written")
        self.assertEqual(file.read_text(), POOL)
