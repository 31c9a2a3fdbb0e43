"""Runs the steps of a composite action as GitHub's runner does, as far as action.yml needs it."""

import json
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

BASH = ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c"]


@dataclass
class Job:
    status: int = 0
    log: str = ""
    summary: str = ""
    added_path: str = ""


def lookup(path: str, contexts: dict[str, Any]) -> str:
    """Only property paths are understood, so any other expression fails the test."""
    assert re.fullmatch(r"[\w.-]+", path) and path.split(".")[0] in contexts, path
    value: Any = contexts
    for name in path.split("."):
        value = (value or {}).get(name)
    return json.dumps(value) if isinstance(value, bool) else value or ""


def expand(texts: dict[str, str], contexts: dict[str, Any]) -> dict[str, str]:
    return {key: re.sub(r"\$\{\{ (.*?) }}", lambda it: lookup(it[1], contexts), text) for key, text in texts.items()}


def holds(condition: str, contexts: dict[str, Any]) -> bool:
    sides = (clause.split(" != ") for clause in condition.split(" && "))
    return all(lookup(path, contexts) != literal.strip("'") for path, literal in sides)


def use_cache(action: str, options: dict[str, str], cache: Path) -> dict[str, str]:
    stored = cache / options["key"]
    if action.startswith("actions/cache/save@"):
        shutil.copytree(options["path"], stored)
        return {}
    assert action.startswith("actions/cache/restore@"), action
    if not stored.exists():
        return {}
    shutil.copytree(stored, options["path"])
    return {"cache-hit": "true"}


def run_action(action: Path, workspace: Path, github: dict[str, Any], inputs: dict[str, str], path: str) -> Job:
    """Each call is a job on a fresh runner. They share only the cache, which lies beside the action."""
    manifest = yaml.safe_load((action / "action.yml").read_text())
    defaults = {name: about["default"] for name, about in manifest["inputs"].items()}
    assert inputs.keys() <= defaults.keys()
    contexts: dict[str, Any] = {"github": github, "inputs": defaults | inputs, "steps": {}}
    job = Job()
    with tempfile.TemporaryDirectory(prefix="runner temp") as temp:
        files = {name: Path(temp, name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH")}
        env = {f"GITHUB_{name.upper()}": github[name] for name in ("event_name", "ref", "sha", "server_url")}
        env |= {name: str(file) for name, file in files.items()}
        env |= {"PATH": path, "RUNNER_TEMP": temp, "GITHUB_ACTION_PATH": str(action)}
        for step in manifest["runs"]["steps"]:
            if job.status or ("if" in step and not holds(step["if"], contexts)):
                continue
            if "uses" in step:
                outputs = use_cache(step["uses"], expand(step["with"], contexts), action.parent / "cache")
            else:
                assert step["shell"] == "bash" and "${{" not in step["run"]
                for file in files.values():
                    file.write_text("")
                done = subprocess.run(
                    [*BASH, step["run"]],
                    cwd=workspace,
                    env=env | expand(step.get("env", {}), contexts),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    timeout=120,
                    check=False,
                )
                job.status = done.returncode
                job.log += done.stdout
                job.summary += files["GITHUB_STEP_SUMMARY"].read_text()
                job.added_path += files["GITHUB_PATH"].read_text()
                outputs = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
            contexts["steps"][step.get("id")] = {"outputs": outputs}
    return job
