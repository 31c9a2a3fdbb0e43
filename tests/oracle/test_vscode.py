"""The packaged extension in real VS Code: code-server on loopback, in Chromium."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from support import REPOSITORY, run, taintconv

EXTENSION = REPOSITORY / "editors/vscode"
PATIENCE = 90  # Seconds. Only a test that fails waits so long.
POOL = """resource "aws_eks_node_group" "user" {
  node_group_name = "user"
  taint {
    key    = "course"
    effect = /* 😀 */ "NO_SCHEDULE"
  }
}
"""
MISTAKE = POOL.replace("NO_SCHEDULE", "NoSchedule")
USER_SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.hover.delay": 3_600_000,  # A tooltip would cover the next thing to click.
    "workbench.startupEditor": "none",
}


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class VSCode(unittest.TestCase):
    """Each test has a window of its own, which starts in Restricted Mode."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.workspace, cls.on_path, cls.runs, cls.messages = (cls.scratch / name for name in ("workspace", "bin", "runs", "messages"))
        cls.workspace.mkdir()
        write(cls.scratch / "data/User/settings.json", json.dumps(USER_SETTINGS))
        cls.install(cls.package())
        cls.address = cls.serve()
        cls.browser = cls.enterClassContext(sync_playwright()).chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )

    @classmethod
    def plant(cls, file, name):
        """Writes a program that notes its name and what the editor sends, and is otherwise taintconv."""
        runs, messages, real = (shlex.quote(str(path)) for path in (cls.runs, cls.messages, Path(os.environ["TAINTCONV"]).resolve()))
        write(file, f'#!/bin/bash\necho {name} >>{runs}\n[[ $1 == lsp ]] && exec < <(tee -a {messages})\nexec {real} "$@"\n')
        file.chmod(0o755)

    @classmethod
    def package(cls):
        if subprocess.run(["npm", "ls"], cwd=EXTENSION, capture_output=True, check=False).returncode != 0:
            run("npm", "ci", cwd=EXTENSION)
        binary, vsix = cls.scratch / "binary", cls.scratch / "taintconv.vsix"
        cls.plant(binary, "bundled")
        binary.chmod(0o644)  # As it comes out of a CI artifact.
        target = "linux-" + run("node", "--print", "process.arch").strip()
        run("npm", "run", "package", "--", "--binary", str(binary), "--target", target, "--out", str(vsix), cwd=EXTENSION)
        return vsix

    @classmethod
    def install(cls, vsix):
        program = Path(shutil.which("code-server"))
        cls.code_server = [str(program), "--user-data-dir", f"{cls.scratch}/data", "--extensions-dir", f"{cls.scratch}/extensions"]
        cls.environment = {
            "HOME": str(cls.scratch),
            # code-server's own Node.js is beside it. The dot is for the extension to pass over.
            "PATH": f"{program.parent}:/usr/bin:/bin:.:{cls.on_path}",
            "EXTENSIONS_GALLERY": "{}",
            "VSCODE_CLI": "1",  # Keeps this PATH, in place of a login shell's.
        }
        run(*cls.code_server, "--install-extension", str(vsix), env=cls.environment)
        [cls.installed] = (cls.scratch / "extensions").glob("taintconv.taintconv-*")

    @classmethod
    def serve(cls):
        log = cls.scratch / "log"
        options = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"]
        with log.open("w") as output:
            server = subprocess.Popen(
                cls.code_server + options, cwd=cls.workspace, env=cls.environment, stdout=output, stderr=output, start_new_session=True
            )
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(os.killpg, server.pid, signal.SIGKILL)
        return wait_until(lambda: re.search(r"http://127\.0\.0\.1:\d+/", log.read_text()), "code-server")[0]

    def setUp(self):
        self.runs.write_text("")
        self.messages.write_text("")
        self.page = self.enterContext(self.browser.new_context()).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        self.addCleanup(expect.set_options, timeout=None)
        self.underlines = self.page.locator(".editor-instance").locator(".squiggly-error, .squiggly-warning")

    def open_window(self, folder, file):
        self.page.goto(f"{self.address}?folder={folder}")
        self.open_file(file)

    def open_file(self, name):
        self.page.get_by_role("treeitem", name=name).dblclick()
        expect(self.page.locator(f'.editor-instance .monaco-editor[data-uri$="/{name}"] .view-line').first).to_be_visible()

    def command(self, title):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{title}")
        self.page.locator(".quick-input-list").get_by_text(title, exact=True).click()

    def expect_message(self, text):
        expect(self.page.locator(".notifications-toasts").get_by_text(text).first).to_be_visible()

    def go_to_the_problem(self, text):
        expect(self.underlines).to_have_count(1)
        self.page.keyboard.press("F8")
        expect(self.page.locator(".marker-widget")).to_contain_text(text)
        self.page.keyboard.press("Escape")

    def programs_run(self):
        return set(self.runs.read_text().split())

    def test_the_version_is_the_crates(self):
        version = json.loads((self.installed / "package.json").read_text())["version"]
        self.assertEqual(f"taintconv {version}\n", taintconv("--version"))

    def test_editing_with_the_bundled_server(self):
        folder = self.scratch / "editing"
        write(folder / "main.tf", MISTAKE)
        # Only the schema minds this: the server leaves a file without taints alone.
        write(folder / "gpu.taintconv-eks.json", '{"labels": []}\n')
        self.plant(self.on_path / "taintconv", "on-path")
        self.addCleanup((self.on_path / "taintconv").unlink)
        self.open_window(folder, "main.tf")

        # A mistake is underlined, its quick fix is applied, and it goes.
        self.go_to_the_problem("effect-spelling")
        # The light bulb's own search would cancel one that began before it.
        expect(self.page.locator(".editor-instance .lightBulbWidget")).to_be_visible()
        self.page.keyboard.press("Control+.")
        expect(self.page.locator(".action-widget .focused")).to_contain_text("NO_SCHEDULE")
        self.page.keyboard.press("Enter")
        expect(self.underlines).to_have_count(0)
        self.page.keyboard.press("Control+s")
        wait_until(lambda: (folder / "main.tf").read_text() == POOL, "the fix to be saved")
        self.assertEqual(self.programs_run(), {"bundled"})

        self.open_file("gpu.taintconv-eks.json")
        self.go_to_the_problem("Incorrect type. Expected one of object, null")

        # VS Code does not say when its watcher is ready, so folders keep coming until the server hears of one.
        def hears_of_a_new_folder():
            tempfile.mkdtemp(prefix="cluster-", dir=folder)
            time.sleep(1)
            return re.search(r'didChangeWatchedFiles.*/cluster-\w+","type":1', self.messages.read_text())

        wait_until(hears_of_a_new_folder, "the server to hear of a new folder")

    def test_finding_the_server_before_and_after_trust(self):
        def set_path(value):
            write(self.workspace / ".vscode/settings.json", json.dumps({"taintconv.path": str(value)}))

        # What is left is the package that has no binary.
        hidden = (self.installed / "server").rename(self.scratch / "hidden")
        self.addCleanup(hidden.rename, self.installed / "server")
        write(self.workspace / "main.tf", MISTAKE)
        self.plant(self.workspace / "taintconv", "working-directory")
        self.plant(self.workspace / "tools/taintconv", "setting")
        set_path(self.workspace / "tools/taintconv")
        self.open_window(self.workspace, "main.tf")
        self.expect_message("The taintconv program was not found. Install it on PATH")
        self.assertEqual(self.programs_run(), set())

        self.plant(self.on_path / "taintconv", "on-path")
        self.addCleanup((self.on_path / "taintconv").unlink)
        self.command("taintconv: Restart Server")
        expect(self.underlines).to_have_count(1)
        self.assertEqual(self.programs_run(), {"on-path"})

        self.page.locator(".statusbar").get_by_text("Restricted Mode").click()
        self.page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
        wait_until(lambda: "setting" in self.programs_run(), "the trusted workspace's program")
        expect(self.underlines).to_have_count(1)

        set_path("tools/missing")
        self.expect_message(f"The setting taintconv.path names {self.workspace}/tools/missing, which does not exist")
        expect(self.underlines).to_have_count(0)
        set_path("/bin/true")
        self.expect_message("/bin/true does not run as taintconv. Correct the setting")
