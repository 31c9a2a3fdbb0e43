"""The Terraform that `migrate` writes and edits, against OpenTofu and the real providers."""

import shutil
import unittest

from support import REPOSITORY, Tofu, our_pools, planned_pools, taintconv

HUB = REPOSITORY / "docs/examples/move"
POD = """resource "kubernetes_pod_v1" "cheap" {
  metadata {
    name = "cheap"
  }
  spec {
    node_selector = {
      "eks.amazonaws.com/capacityType" = "SPOT" # batch work
      "kubernetes.io/os"               = "linux"
    }
    toleration {
      key      = "hub.jupyter.org/dedicated"
      operator = "Exists"
    }
  }
}
"""


def hardware(plan):
    """The machine type of each planned pool, with the GPUs that are attached to it."""
    found = []
    for change in plan["resource_changes"]:
        after = change["change"]["after"]
        config = (after.get("node_config") or [after])[0]
        machine = config.get("machine_type") or config.get("vm_size") or config["instance_types"][0]
        found.append(" ".join([machine, *(gpu["type"] for gpu in config.get("guest_accelerator") or [])]))
    return found


class Moving(unittest.TestCase):
    def test_a_hub_goes_round_the_three_clouds_both_ways(self):
        t4 = {"gke": "nvidia-tesla-t4", "eks": "g4dn.", "aks": "_T4_"}
        for clouds in (("gke", "aks", "eks"), ("aks", "gke", "eks")):
            with Tofu() as apps:
                values, pools = apps.root / "hub.yaml", HUB / "cluster.yaml"
                shutil.copy(HUB / "hub.yaml", values)
                pods = apps.root / "pods.tf"
                pods.write_text(POD)
                for cloud in clouds:
                    with self.subTest(clouds=clouds, cloud=cloud), Tofu() as tofu:
                        new = tofu.root / "main.tf"
                        taintconv("migrate", str(pools), str(pods), "-f", str(values), "--to", f"{cloud}-tf", "-o", str(new))
                        shutil.copy(REPOSITORY / "providers" / cloud / "example.tfvars", tofu.root / "a.auto.tfvars")
                        tofu("fmt", "-check", "-diff")
                        plan = tofu.plan()
                        self.assertEqual(planned_pools(plan), our_pools(str(new)))
                        self.assertEqual(sum(t4[cloud] in machine for machine in hardware(plan)), 1)

                        self.assertIn("# batch work", pods.read_text())
                        apps("fmt", "-check", "-diff")
                        apps("init")
                        apps("validate")
                        folder = apps.root.parent / cloud
                        folder.mkdir()
                        pools = shutil.copy(new, folder)
