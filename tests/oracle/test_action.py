"""The action and the release: their steps on local repositories and a loopback server, and actionlint."""

import functools
import hashlib
import http.server
import os
import shutil
import subprocess
import tarfile
import tempfile
import threading
import tomllib
import unittest
from pathlib import Path

import yaml
from github_runner import run_action
from support import REPOSITORY, run

PACKAGE = tomllib.loads((REPOSITORY / "Cargo.toml").read_text())["package"]
TAG = f"v{PACKAGE['version']}"
SOURCE_FOLDERS = [name[1:] for name in PACKAGE["include"] if (REPOSITORY / name[1:]).is_dir()]
NO_COMMIT = "0" * 40
POOLS = "version: 1\npools:\n- name: core\n- {name: gpu, labels: {a: gpu}, taints: ['gpu:NoSchedule']}\n"
PLAN = "version: 1\nclusters:\n- {name: prod, pools: [pools.yaml], manifests: [apps]}\n"
TOLERATION = "  tolerations: [{key: gpu, operator: Exists}]\n"


def pod(name, more=""):
    """Stranded, unless it gets the toleration."""
    return f"kind: Pod\nmetadata: {{name: {name}}}\nspec:\n  nodeSelector: {{a: gpu}}\n{more}"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def program(path, script):
    write(path, f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def git(folder, *arguments, stdin=""):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.invalid", "-c", "commit.gpgsign=false"]
    return run("git", *identity, *arguments, cwd=folder, stdin=stdin).strip()


def stranded(job):
    """The pods that got an error on their file."""
    files = (line.split("=")[1].split(",")[0] for line in job.log.splitlines() if line.startswith("::error file="))
    return sorted(Path(file).stem for file in files)


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Case(unittest.TestCase):
    """A copy of the action, a server for its releases, and a user's repository with one old fault."""

    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.action, self.origin, self.workspace = (self.top / name for name in ("the action", "origin", "work"))
        self.assets = self.top / "served/owner/taintconv/releases/download" / TAG
        self.path = f"{self.top}/bin:/usr/bin:/bin"
        self.copy_the_action()
        self.stand_in_for_the_builders()
        self.serve()
        self.origin.mkdir()
        git(self.origin, "init", "-q", "-b", "main")
        files = {"taintconv.yaml": PLAN, "pools.yaml": POOLS, "apps/old.yaml": pod("old")}
        self.first = self.commit(files | {"apps/fine.yaml": pod("fine", TOLERATION)})

    def copy_the_action(self):
        shutil.copytree(REPOSITORY / ".github", self.action / ".github")
        for name in ("action.yml", "Cargo.toml", "Cargo.lock", "build.rs", "LICENSE"):
            shutil.copy(REPOSITORY / name, self.action)
        for name in [*SOURCE_FOLDERS, "editors/vscode"]:
            write(self.action / name / "a file", name)

    def stand_in_for_the_builders(self):
        """Each makes a taintconv that says where it came from and how it was called, then runs the real one."""
        for source in ("released", "built"):
            says = f'[ "$1" = --version ] || {{ printf "{source}"; printf " [%s]" "$@"; echo; }}'
            program(self.top / source, f'{says}\nexec "{Path(os.environ["TAINTCONV"]).resolve()}" "$@"')
        find = 'while [ "$1" != {} ]; do shift; done'.format
        cargo = f'echo "cargo in $PWD"; {find("--root")}; install -D {self.top}/built "$2/bin/taintconv"'
        maturin = f'install -D {self.top}/released target/release/taintconv; {find("--out")}; : >"$2/taintconv-0.whl"'
        program(self.top / "bin/cargo", cargo)
        program(self.top / "bin/maturin", maturin)
        program(self.top / "bin/npm", f'echo "npm $*"; [ "$1" = ci ] && exit; {find("--out")}; : >"$2"')
        program(self.top / "bin/gh", 'echo "gh $*"')

    def serve(self):
        handler = functools.partial(QuietFiles, directory=self.top / "served")
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        self.server_url = f"http://127.0.0.1:{server.server_port}"

    def release_step(self, step, tag=TAG):
        command = ["bash", self.action / ".github/scripts/release.sh", step, tag, self.assets]
        env = {"PATH": self.path, "GITHUB_REPOSITORY": "owner/taintconv"}
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    def release(self):
        for step in ("build", "checksums"):
            done = self.release_step(step)
            self.assertEqual(done.returncode, 0, done.stderr)

    def commit(self, files):
        for name, text in files.items():
            write(self.origin / name, text)
        git(self.origin, "add", ".")
        git(self.origin, "commit", "-q", "--allow-empty", "-m", "parent of nothing\n\nparent 123")
        return git(self.origin, "rev-parse", "HEAD")

    def add_empty_commits(self, branch, number):
        entry = f"commit refs/heads/{branch}\ncommitter a <a@example.invalid> 1 +0000\ndata 0\n"
        git(self.origin, "fast-import", "--quiet", stdin=f"{entry}from refs/heads/{branch}^0\n{entry * (number - 1)}")

    def branch_with_a_fault(self):
        """Since the fork, main has mended the old fault. Against main's tip, that would count as new."""
        git(self.origin, "switch", "-qc", "topic")
        self.commit({"apps/new.yaml": pod("new")})
        head = self.commit({"README": "a later commit"})
        git(self.origin, "switch", "-q", "main")
        self.commit({"apps/old.yaml": pod("old", TOLERATION)})
        return head

    def check_out(self, commit="HEAD", ref="refs/heads/main", whole=False, below="."):
        """The commands of actions/checkout."""
        self.sha, self.ref = git(self.origin, "rev-parse", commit), ref
        shutil.rmtree(self.workspace, ignore_errors=True)
        clone = self.workspace / below
        clone.mkdir(parents=True)
        git(clone, "init", "-q")
        git(clone, "remote", "add", "origin", self.origin.as_uri())
        local = ref.replace("refs/heads/", "refs/remotes/origin/").replace("refs/pull/", "refs/remotes/pull/")
        wanted = ["+refs/heads/*:refs/remotes/origin/*"] if whole else ["--depth=1", f"+{self.sha}:{local}"]
        git(clone, "fetch", "-q", "--no-tags", "origin", *wanted)
        on_a_branch = ["-B", ref.removeprefix("refs/heads/")] if ref.startswith("refs/heads/") else []
        git(clone, "checkout", "-q", "--force", *on_a_branch, local)

    def job(self, event_name="schedule", event=None, repository="owner/taintconv", **inputs):
        github = {"event_name": event_name, "ref": self.ref, "sha": self.sha, "server_url": self.server_url}
        github["event"] = {"repository": {"default_branch": "main"}, **(event or {})}
        github["action_repository"] = repository
        return run_action(self.action, self.workspace, github, inputs, self.path)

    def push(self, before, **inputs):
        flags = {"created": before == NO_COMMIT, "forced": inputs.pop("forced", False)}
        return self.job("push", {"before": before, **flags}, **inputs)

    def expect(self, job, status, pods, *texts):
        self.assertEqual((job.status, stranded(job)), (status, pods), job.log)
        for text in texts:
            self.assertIn(text, job.log)


class Events(Case):
    def pull_request(self, base, head, name="pull_request"):
        return self.job(name, {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}})

    def test_a_pull_request_answers_for_nothing_that_its_target_has_gained_since(self):
        head = self.branch_with_a_fault()
        self.commit({"apps/theirs.yaml": pod("theirs")})
        git(self.origin, "switch", "-q", "--detach")
        git(self.origin, "merge", "-q", "--no-ff", "-m", "trial", "topic")
        self.check_out(ref="refs/pull/1/merge")
        job = self.pull_request(self.first, head)
        self.expect(job, 1, ["new"], "::error file=apps/new.yaml,line=")
        self.assertIn("## taintconv: 1 error, 0 warnings that are new", job.summary)
        self.assertEqual(job.log.count("[check]"), 1)
        self.assertEqual(git(self.workspace, "status", "--porcelain"), "")

    def test_a_pull_requests_own_head_is_compared_with_its_fork(self):
        head = self.branch_with_a_fault()
        self.check_out(head, "refs/pull/1/head")
        self.expect(self.pull_request(git(self.origin, "rev-parse", "main"), head), 1, ["new"])

    def test_pull_request_target_does_not_pass_off_the_target_as_the_change(self):
        self.check_out()
        self.expect(self.pull_request(self.first, "1" * 40, "pull_request_target"), 1, ["old"], "not what is checked")

    def test_a_merge_group_and_a_push_cover_all_their_commits(self):
        self.commit({"apps/new.yaml": pod("new")})
        self.commit({})
        self.check_out(ref="refs/heads/gh-readonly-queue/main/pr-1")
        self.expect(self.job("merge_group", {"merge_group": {"base_sha": self.first}}), 1, ["new"])
        self.check_out()
        self.expect(self.push(self.first), 1, ["new"])

    def test_an_old_fault_passes(self):
        self.commit({"README": ""})
        self.check_out()
        job = self.push(self.first)
        self.expect(job, 0, [])
        self.assertIn("The change moves no pod", job.summary)

    def test_a_new_or_rewritten_branch_is_compared_with_its_fork_however_far_back(self):
        self.branch_with_a_fault()
        self.check_out("topic", "refs/heads/topic")
        self.expect(self.push(NO_COMMIT), 1, ["new"], f"Comparing with {self.first}")
        self.add_empty_commits("main", 150)
        self.check_out("topic", "refs/heads/topic")
        self.expect(self.push("1" * 40, forced=True), 1, ["new"], f"Comparing with {self.first}")

    def test_a_rewritten_default_branch_has_a_base_for_as_long_as_the_server_keeps_it(self):
        before = self.commit({"apps/old.yaml": pod("old", TOLERATION)})
        git(self.origin, "reset", "-q", "--hard", self.first)
        self.commit({"apps/new.yaml": pod("new")})
        self.check_out()
        self.expect(self.push(before, forced=True), 1, ["new"])
        self.expect(self.push("1" * 40, forced=True), 1, ["new", "old"], "Reporting every finding")

    def test_with_no_base_every_finding_counts(self):
        self.check_out()
        self.expect(self.push(NO_COMMIT), 1, ["old"])
        self.expect(self.job("workflow_dispatch"), 1, ["old"], "event has no base")
        self.expect(self.push(self.first, base="none"), 1, ["old"])

    def test_a_base_out_of_reach_fails_and_a_whole_clone_needs_no_server(self):
        self.branch_with_a_fault()
        for whole, expected in [(False, (2, [], "fetch-depth: 0")), (True, (1, ["new"]))]:
            self.check_out("topic", "refs/heads/topic", whole)
            git(self.workspace, "remote", "set-url", "origin", str(self.top / "gone"))
            self.expect(self.push(NO_COMMIT), *expected)


class Inputs(Case):
    def test_path_and_base_choose_the_clone_and_the_branch(self):
        self.branch_with_a_fault()
        for base in ("main", "origin/main"):
            self.check_out("topic", "refs/heads/topic", below="-a b")
            self.expect(self.job(path="-a b", base=base), 1, ["new"], "file=apps/new.yaml,")

    def test_helm_is_used_where_it_is_and_both_it_and_the_summary_can_be_turned_off(self):
        self.check_out()
        self.assertEqual("[--render]" in self.job().log, bool(shutil.which("helm", path=self.path)))
        (self.top / "bin/helm").symlink_to(shutil.which("helm"))
        self.expect(self.job(), 1, ["old"], "[--render]")
        job = self.job(render="false", summary="false")
        self.assertEqual((job.status, "[--render]" in job.log, job.summary), (1, False, ""))
        self.expect(self.job(render="yes"), 2, [], "write true or false")

    def test_inputs_are_text(self):
        self.check_out()
        text = "a b; touch mark $(touch mark) `touch mark` '\" * \\"
        self.expect(self.job(args=f" --strict\r\n\n--cluster\n{text}\n"), 2, [], f"[--strict] [--cluster] [{text}]\n")
        for name in ("path", "base", "render", "summary"):
            job = self.job(**{name: text})
            self.expect(job, 2, [], "::error title=taintconv::")
        for base in ("--upload-pack=false", "main:refs/heads/made"):
            self.expect(self.job(base=base), 2, [], f"Cannot fetch {base}")
        self.assertEqual((list(self.top.rglob("mark")), git(self.workspace, "branch")), ([], "* main"))


class Binaries(Case):
    def setUp(self):
        super().setUp()
        self.release()
        self.check_out()
        self.archive = next(self.assets.glob("*.tar.gz"))

    def test_a_release_of_the_same_source_is_used_and_put_on_the_path(self):
        write(self.action / "README.md", "Only the manual has changed.")
        job = self.job()
        self.expect(job, 1, ["old"], "released [check] [--repo] [.]")
        self.assertNotIn("cargo in", job.log)
        self.assertRegex(job.added_path, r"/taintconv-[0-9a-f]{64}/bin\n$")

    def test_a_checksum_that_differs_or_is_missing_fails_with_no_fallback(self):
        sums, intact = self.assets / "SHA256SUMS", self.archive.read_bytes()
        self.archive.write_bytes(intact + b"\0")
        jobs = [self.job()]
        self.archive.write_bytes(intact)
        sums.write_text("".join(line for line in sums.read_text().splitlines(True) if "tar.gz" not in line))
        jobs.append(self.job())
        sums.unlink()
        for job in [*jobs, self.job()]:
            self.expect(job, 2, [], "was not used")
            self.assertNotRegex(job.log, r"cargo in|\[check]")

    def test_any_other_source_is_built_once_though_the_check_fails(self):
        for name in ["Cargo.lock", "Cargo.toml", "build.rs", *(f"{folder}/a file" for folder in SOURCE_FOLDERS)]:
            with (self.action / name).open("a") as file:
                file.write("# changed\n")
            self.expect(self.job(), 1, ["old"], "source is not that of", f"cargo in {self.action}\n", "built [check]")
        again = self.job()
        self.expect(again, 1, ["old"], "built [check]")
        self.assertNotIn("cargo in", again.log)

    def test_it_builds_where_no_release_serves(self):
        self.expect(self.job(repository="fork/taintconv"), 1, ["old"], "cannot be had", "built [check]")
        self.expect(self.job(repository=None), 1, ["old"], "local folder", "built [check]")
        program(self.top / "bin/uname", "case $1 in -s) echo Linux ;; *) echo riscv64 ;; esac")
        self.expect(self.job(), 1, ["old"], "linux-riscv64.tar.gz cannot be had", "cargo in")

    def test_it_builds_where_the_released_binary_does_not_run(self):
        program(self.top / "released", f'[ -z "$RUNNER_TEMP" ] && echo "taintconv {PACKAGE["version"]}"')
        self.release()
        self.expect(self.job(), 1, ["old"], "does not run on this system", "built [check]")


class Release(Case):
    def test_it_has_a_binary_a_wheel_and_an_extension_each_with_its_checksum(self):
        self.assertRegex(self.release_step("build").stdout, r"npm ci\nnpm run package -- --binary /.* --target linux-")
        self.release_step("checksums")
        files = sorted(file for file in self.assets.iterdir() if file.name != "SHA256SUMS")
        self.assertEqual(sorted(file.suffix for file in files), ["", ".gz", ".vsix", ".whl"])
        expected = [f"{hashlib.sha256(file.read_bytes()).hexdigest()} *{file.name}" for file in files]
        self.assertCountEqual((self.assets / "SHA256SUMS").read_text().splitlines(), expected)
        with tarfile.open(next(self.assets.glob("*.tar.gz"))) as archive:
            self.assertEqual(archive.getnames(), ["LICENSE", "taintconv"])
        published = self.release_step("publish").stdout
        self.assertTrue(published.startswith(f"gh release create {TAG} ") and "SHA256SUMS" in published, published)

    def test_a_tag_of_another_version_makes_nothing(self):
        for step in ("build", "checksums", "publish"):
            done = self.release_step(step, "v999.0.0")
            self.assertEqual((done.returncode, done.stdout, self.assets.exists()), (2, "", False))
            self.assertIn("Cargo.toml has version", done.stderr)


class Lint(unittest.TestCase):
    """actionlint reads only the outline of an action, so its steps are also made a workflow's."""

    def complaints(self, old="", new=""):
        top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        git(top, "init", "-q")
        texts = {name: (REPOSITORY / name).read_text() for name in ("action.yml", ".github/workflows/release.yml")}
        self.assertIn(old, "".join(texts.values()))
        for name, text in texts.items():
            write(top / name, text.replace(old, new))
        action = yaml.safe_load((top / "action.yml").read_text())
        inputs = {name: {"type": "string"} for name in action["inputs"]}
        user = [{"uses": "./", "with": dict.fromkeys(["path", "base", "render", "summary", "args"], "a")}]
        for name, steps in {"steps": action["runs"]["steps"], "user": user}.items():
            jobs = {name: {"runs-on": "ubuntu-latest", "steps": steps}}
            workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs}
            write(top / f".github/workflows/{name}.yml", yaml.safe_dump(workflow))
        done = subprocess.run(["actionlint", "-oneline"], cwd=top, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1 if done.stdout else 0, done.stderr)
        return done.stdout

    def test_actionlint_is_content(self):
        self.assertEqual(self.complaints(), "")

    def test_actionlint_sees_a_fault_in_each_part(self):
        for old, new, complaint in [
            ("inputs.render", "inputs.rendre", 'property "rendre" is not defined'),
            ("steps.base.", "steps.bass.", 'property "bass" is not defined'),
            ("key: ", "keys: ", 'input "keys" is not defined'),
            ('"$GITHUB_ACTION_PATH/.github/scripts/check.sh"', "$GITHUB_ACTION_PATH/check.sh", "SC2086"),
            ("  summary:", "  summery:", 'input "summary" is not defined'),
            ("using: composite", "using: compost", "compost"),
            ("contents: write", "content: write", 'unknown permission scope "content"'),
        ]:
            with self.subTest(new):
                self.assertIn(complaint, self.complaints(old, new))
