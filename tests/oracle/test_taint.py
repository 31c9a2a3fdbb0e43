"""Terraform that `taintconv taint` and `--fix` have edited, against OpenTofu."""

import json
import unittest

from support import REPOSITORY, Tofu, planned_pools, taintconv

POOLS = json.dumps({"version": 1, "pools": [
    {"name": "core", "machineTypes": ["n2-standard-4", "m6i.xlarge", "Standard_D4s_v5"]},
    {"name": "user", "labels": {"pool": "user"}, "machineTypes": ["n2-standard-4", "m6i.xlarge", "Standard_D4s_v5"]},
]})
STEPS = [
    (["add", "team=geo:NoSchedule", "--onto", "user"], ["team=geo:NoSchedule"]),
    (["add", "a.b/drain:NoExecute", "--onto", "user"], ["team=geo:NoSchedule", "a.b/drain:NoExecute"]),
    (["rename", "team", "example.org/team=010"], ["example.org/team=010:NoSchedule", "a.b/drain:NoExecute"]),
    (["remove", "a.b/drain"], ["example.org/team=010:NoSchedule"]),
]
PODS = """
resource "kubernetes_daemon_set_v1" "logs" {
  metadata { name = "logs" }
  spec {
    selector { match_labels = { app = "logs" } }
    template {
      metadata { labels = { app = "logs" } }
      spec {
        container {
          name  = "logs"
          image = "logs"
        }
      }
    }
  }
}

resource "helm_release" "bare" {
  name    = "bare"
  chart   = "jupyterhub"
  version = "4.2.0"
  set     = [{ name = "singleuser.nodeSelector.pool", value = "user" }]
}

resource "helm_release" "heredoc" {
  name    = "heredoc"
  chart   = "jupyterhub"
  version = "4.2.0"
  values = [<<-EOT
    singleuser:
      nodeSelector: {pool: user}
  EOT
  ]
}

resource "helm_release" "encoded" {
  name    = "encoded"
  chart   = "jupyterhub"
  version = "4.2.0"
  values = [yamlencode({
    singleuser = {
      nodeSelector = { pool = "user" }
    }
  })]
}
"""


class Edits(unittest.TestCase):
    def edit_and_plan(self, tofu):
        tofu("fmt", "-check", "-diff", "-recursive")
        before = planned_pools(tofu.plan())
        for arguments, _ in STEPS:
            taintconv("taint", *arguments, str(tofu.root))
            tofu("fmt", "-check", "-diff", "-recursive")
        before["user"]["taints"] = sorted(before["user"]["taints"] + STEPS[-1][1])
        self.assertEqual(planned_pools(tofu.plan()), before)

    def test_roots_as_teams_write_them_plan_just_the_new_taint(self):
        for root in sorted(path for path in (REPOSITORY / "tests/edits").iterdir() if path.is_dir()):
            with self.subTest(root.name), Tofu(root) as tofu:
                self.edit_and_plan(tofu)

    def test_the_tfvars_of_our_modules_plan_just_the_new_taint(self):
        for cloud in ("gke", "eks", "aks"):
            with self.subTest(cloud), Tofu(REPOSITORY / "providers" / cloud) as tofu:
                (tofu.root / "example.tfvars").rename(tofu.root / "a.auto.tfvars")
                taintconv("tfvars", "--provider", cloud, "-o", str(tofu.root / "pools.auto.tfvars"), stdin=POOLS)
                self.edit_and_plan(tofu)

    def test_releases_and_workloads_in_terraform_stay_valid_and_formatted(self):
        with Tofu(REPOSITORY / "tests/edits/one-line") as tofu:
            (tofu.root / "pods.tf").write_text(PODS)
            tofu("init")
            for arguments, taints in STEPS:
                taintconv("taint", *arguments, str(tofu.root))
                tofu("fmt", "-check", "-diff")
                text = (tofu.root / "pods.tf").read_text()
                self.assertEqual(text.count("NoSchedule") + text.count("NoExecute"), 4 * len(taints), text)
            tofu("validate")
