"""Runs taintconv and the real programs for the oracle tests."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
EFFECTS = {"NO_SCHEDULE": "NoSchedule", "PREFER_NO_SCHEDULE": "PreferNoSchedule", "NO_EXECUTE": "NoExecute"}
POOL_FIELDS = {
    "google_container_node_pool": ("name", "labels", "taint"),
    "aws_eks_node_group": ("node_group_name", "labels", "taint"),
    "azurerm_kubernetes_cluster_node_pool": ("name", "node_labels", "node_taints"),
}
Pools = dict[str, dict[str, Any]]


def run(*command: str, stdin: str = "", cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, input=stdin, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, f"{command} gave {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def taintconv(*arguments: str, stdin: str = "") -> str:
    return run(os.environ["TAINTCONV"], *arguments, stdin=stdin)


def spell(taint: str | dict[str, str]) -> str:
    if isinstance(taint, str):
        return taint.replace("=:", ":")
    value = f"={taint['value']}" if taint.get("value") else ""
    return f"{taint['key']}{value}:{EFFECTS.get(taint['effect'], taint['effect'])}"


def our_pools(*arguments: str, stdin: str = "") -> Pools:
    pools = json.loads(taintconv("pools", "--json", *arguments, stdin=stdin))["pools"]
    assert all(pool["resolved"] for pool in pools), pools
    return {pool["name"]: {"labels": pool["labels"], "taints": sorted(map(spell, pool["taints"]))} for pool in pools}


class Tofu:
    """A scratch root module. OpenTofu runs there with local providers, in a namespace that has no network."""

    def __init__(self, copy_of: Path | None = None) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.root, mirror, config = (Path(self.scratch.name, name) for name in ("root", "mirror", "config.tfrc"))
        self.root.mkdir()
        if copy_of:
            shutil.copytree(copy_of, self.root, dirs_exist_ok=True)
        plugins = Path(os.environ["TF_PLUGINS"], "registry.terraform.io").resolve()
        # OpenTofu follows a link only at the platform's folder.
        for build in plugins.glob("*/*/*/*"):
            link = mirror / "registry.opentofu.org" / build.relative_to(plugins)
            link.parent.mkdir(parents=True)
            link.symlink_to(build)
        config.write_text(f'provider_installation {{\n  filesystem_mirror {{ path = "{mirror}" }}\n}}\n')
        self.env = {**os.environ, "TF_CLI_CONFIG_FILE": str(config)}

    def __enter__(self) -> "Tofu":
        return self

    def __exit__(self, *_: object) -> None:
        self.scratch.cleanup()

    def __call__(self, *arguments: str, stdin: str = "") -> str:
        return run("unshare", "-rn", "tofu", *arguments, stdin=stdin, cwd=self.root, env=self.env)

    def mock_providers(self) -> None:
        text = "".join(path.read_text() for path in self.root.rglob("*.tf*") if path.is_file())
        mocks = [f'mock_provider "{name}" {{}}\n' for name in ("google", "aws", "azurerm") if f'"{name}_' in text]
        (self.root / "pools.tftest.hcl").write_text("".join(mocks) + 'run "pools" {\n  command = plan\n}\n')

    def plan(self, *options: str) -> dict[str, Any]:
        self.mock_providers()
        self("init", "-no-color")
        messages = map(json.loads, self("test", "-json", "-verbose", *options).splitlines())
        plan: dict[str, Any] = next(message["test_plan"] for message in messages if "test_plan" in message)
        return plan


def planned_pools(plan: dict[str, Any]) -> Pools:
    pools = {}
    for change in (change for change in plan["resource_changes"] if change["type"] in POOL_FIELDS):
        name, labels, taints = POOL_FIELDS[change["type"]]
        after = change["change"]["after"]
        config = (after.get("node_config") or [after])[0]
        pools[after[name]] = {"labels": config.get(labels) or {}, "taints": sorted(map(spell, config.get(taints) or []))}
    return pools
