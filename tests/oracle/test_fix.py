"""`check --fix` on seeded bases that several overlays share, held to what `kustomize build` makes of the result."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import run

TIERS = ["a", "b", "c"]
POOLS = {
    "version": 1,
    "pools": [{"name": "plain"}]
    + [{"name": tier, "labels": {"tier": tier}, "taints": [f"for-{tier}=yes:NoSchedule"]} for tier in TIERS],
}
LISTS = [
    "",
    "      tolerations: []\n",
    "      tolerations:\n      - key: own # kept\n        operator: Exists\n",
    "      tolerations: [{key: own, operator: Exists}]\n",
]


def deployment(name, tier, tolerations):
    return (
        f"apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {name}\nspec:\n  template:\n    spec:\n"
        f"      nodeSelector: {{tier: {tier}}}\n{tolerations}      containers: [{{name: main, image: example.org/app}}]\n"
    )


def write_repository(chance, top):
    """Gives the overlays. Each reaches the base by some spelling of its path, and may move a workload."""
    names = [f"app{index}" for index in range(chance.randint(1, 3))]
    text = "---\n".join(deployment(name, chance.choice(TIERS), chance.choice(LISTS)) for name in names)
    (top / "base").mkdir()
    (top / "base/apps.yaml").write_bytes(text.replace("\n", chance.choice(["\n", "\r\n"])).encode())
    (top / "base/kustomization.yaml").write_text("resources: [apps.yaml]\n")
    (top / "linked").symlink_to("base")
    (top / "pools.json").write_text(json.dumps(POOLS))
    overlays = [top / f"overlay{index}" for index in range(chance.randint(2, 4))]
    for overlay in overlays:
        base = chance.choice(["../base", "../linked", f"../{overlay.name}/../base"])
        kustomization = {"resources": [base], "namespace": overlay.name}
        if chance.random() < 0.5:
            move = {"op": "replace", "path": "/spec/template/spec/nodeSelector/tier", "value": chance.choice(TIERS)}
            kustomization["patches"] = [{"target": {"name": chance.choice(names)}, "patch": json.dumps([move])}]
        overlay.mkdir()
        (overlay / "kustomization.yaml").write_text(json.dumps(kustomization))
    return overlays


def pod_specs(overlay):
    built = run("kustomize", "build", str(overlay))
    lines = run("yq", "--output-format=json", "--indent=0", ".spec.template.spec", stdin=built)
    return [json.loads(line) for line in lines.splitlines()]


def fix(top, *flags):
    command = [os.environ["TAINTCONV"], "check", ".", "--fix", *flags]
    return subprocess.run(command, cwd=top, stdin=subprocess.DEVNULL, capture_output=True, check=False)


class SharedBases(unittest.TestCase):
    def test_each_overlay_builds_and_its_pods_tolerate_their_pool_once(self):
        for seed in range(20):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as scratch:
                top = Path(scratch)
                overlays = write_repository(random.Random(seed), top)
                before = [spec for overlay in overlays for spec in pod_specs(overlay)]
                done = fix(top)
                self.assertEqual(done.returncode, 0, done.stdout.decode())
                after = [spec for overlay in overlays for spec in pod_specs(overlay)]
                for old, new in zip(before, after, strict=True):
                    kept, tolerations = old.pop("tolerations", []), new.pop("tolerations")
                    keys = [toleration["key"] for toleration in tolerations]
                    self.assertEqual((new, tolerations[: len(kept)]), (old, kept))
                    self.assertIn(f"for-{new['nodeSelector']['tier']}", keys)
                    self.assertEqual(len(keys), len(set(keys)))
                fixed = (top / "base/apps.yaml").read_bytes()
                fix(top)
                self.assertEqual((top / "base/apps.yaml").read_bytes(), fixed)

    def test_git_makes_the_same_file_from_the_diff_of_a_dry_run(self):
        for seed in range(20):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as scratch:
                dry, real = Path(scratch, "dry"), Path(scratch, "real")
                for top in (dry, real):
                    top.mkdir()
                    write_repository(random.Random(seed), top)
                diff = fix(dry, "--dry-run").stdout.split(b"WORKLOAD")[0]
                subprocess.run(["git", "apply", "--unidiff-zero", "--whitespace=nowarn"], cwd=dry, input=diff, check=True)
                fix(real)
                self.assertEqual((dry / "base/apps.yaml").read_bytes(), (real / "base/apps.yaml").read_bytes())
