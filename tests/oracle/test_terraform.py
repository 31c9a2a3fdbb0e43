"""The Terraform that we read and write, against OpenTofu and the real providers."""

import base64
import json
import unittest

from support import REPOSITORY, Tofu, our_pools, planned_pools, taintconv

POOLS = json.dumps({"version": 1, "pools": [
    {"name": "core", "size": {"desired": 2}},
    {"name": "user", "labels": {"hub.jupyter.org/node-purpose": "user", "for": "true", "a": "010"},
     "taints": ["hub.jupyter.org/dedicated=user:NoSchedule", "drain:NoExecute", "drain:PreferNoSchedule"],
     "size": {"min": 0, "max": 4}, "machineTypes": ["n2-highmem-4", "r6i.xlarge", "Standard_E4s_v5"]},
    {"name": "gpu", "taints": ["nvidia.com/gpu=present:NoSchedule"], "gpu": {"model": "nvidia-l4"},
     "machineTypes": ["g2-standard-4", "g4dn.xlarge", "Standard_NC4as_T4_v3"]},
]})
CLOUDS = ("gke", "eks", "aks")


class Reading(unittest.TestCase):
    def test_the_recorded_expressions_are_still_opentofus_answers(self):
        with Tofu(REPOSITORY / "tests/recorded/expressions") as tofu:
            for line in (REPOSITORY / "tests/recorded/expressions.tsv").read_text().splitlines():
                expression, recorded = line.split("\t")
                with self.subTest(expression):
                    text = tofu("console", stdin=f'try(base64encode(jsonencode({expression})), "ZXJyb3I=")\n')
                    self.assertEqual(base64.b64decode(json.loads(text.splitlines()[-1])).decode(), recorded)

    def test_roots_and_their_plans_give_the_pools_that_opentofu_plans(self):
        for folder in sorted((REPOSITORY / "tests/recorded/terraform").iterdir()):
            with self.subTest(folder.name), Tofu(folder) as tofu:
                plan = tofu.plan()
                self.assertEqual(our_pools(str(folder)), planned_pools(plan))
                ours = json.loads(taintconv("pools", "--json", stdin=json.dumps(plan)))["pools"]
                self.assertEqual({pool["name"]: len(pool["taints"]) for pool in ours},
                                 {name: len(pool["taints"]) for name, pool in planned_pools(plan).items()})


class Writing(unittest.TestCase):
    def test_our_modules_plan_the_pools_that_went_in(self):
        for cloud, ending in zip(CLOUDS * 2, ["tfvars"] * 3 + ["tfvars.json"] * 3):
            with self.subTest(cloud=cloud, ending=ending), Tofu(REPOSITORY / "providers" / cloud) as tofu:
                taintconv("tfvars", "--provider", cloud, "-o", str(tofu.root / f"pools.{ending}"), stdin=POOLS)
                tofu("fmt", "-check", "-diff")
                plan = tofu.plan("-var-file=example.tfvars", f"-var-file=pools.{ending}")
                self.assertEqual(planned_pools(plan), our_pools(stdin=POOLS))

    def test_our_modules_refuse_a_bad_taint(self):
        for cloud in CLOUDS:
            with self.subTest(cloud), Tofu(REPOSITORY / "providers" / cloud) as tofu:
                text = taintconv("tfvars", "--provider", cloud, stdin=POOLS)
                (tofu.root / "pools.auto.tfvars").write_text(text.replace("nvidia.com/gpu", "a b/c/d"))
                with self.assertRaisesRegex(AssertionError, "Invalid value for variable"):
                    tofu.plan("-var-file=example.tfvars")

    def test_resources_are_formatted_and_plan_the_pools_that_went_in(self):
        for cloud, name in zip(CLOUDS * 2, ["main.tf"] * 3 + ["main.tf.json"] * 3):
            with self.subTest(cloud=cloud, name=name), Tofu() as tofu:
                taintconv("convert", "--to", f"{cloud}-tf", "-o", str(tofu.root / name), stdin=POOLS)
                (tofu.root / "a.auto.tfvars").write_text((REPOSITORY / "providers" / cloud / "example.tfvars").read_text())
                tofu("fmt", "-check", "-diff")
                self.assertEqual(planned_pools(tofu.plan()), our_pools(stdin=POOLS))

    def test_fragments_module_inputs_and_tolerations_pass_the_providers(self):
        def fragment(cloud):
            return taintconv("convert", "--to", f"{cloud}-tf", "--taints-only", "--pool", "user", stdin=POOLS)

        tolerations = taintconv("tolerations", "--for", "terraform", "--onto", "user", "--pin", stdin=POOLS)
        spread = taintconv("tolerations", "--for", "terraform", "--pin", stdin=json.dumps({"version": 1, "pools": [
            {"name": name, "labels": {"a": name}} for name in "xy"]}))
        with Tofu() as tofu:
            for name, text in [("gke", fragment("gke")), ("aks", fragment("aks")), ("tolerations", tolerations)]:
                self.assertEqual(tofu("fmt", "-", stdin=text), text, name)
            for module in ("gke-module", "eks-module"):
                taintconv("convert", "--to", module, "-o", str(tofu.root / f"{module}.auto.tfvars"), stdin=POOLS)
            tofu("fmt", "-check", "-diff")
            pods = "".join(f'resource "kubernetes_pod_v1" "{name}" {{\nmetadata {{ name = "a" }}\nspec {{\n{spec}}}\n}}\n'
                           for name, spec in [("a", tolerations), ("b", spread)])
            (tofu.root / "main.tf").write_text(pods + f"""
                resource "google_container_node_pool" "a" {{\ncluster = "a"\nnode_config {{\n{fragment("gke")}}}\n}}
                resource "aws_eks_node_group" "a" {{
                  cluster_name = "a"\nnode_role_arn = "arn:aws:iam::123456789012:role/a"\nsubnet_ids = ["a"]
                  scaling_config {{\nmin_size = 1\nmax_size = 1\ndesired_size = 1\n}}\n{fragment("eks")}}}
                variable "id" {{}}
                resource "azurerm_kubernetes_cluster_node_pool" "a" {{\nname = "a"\nkubernetes_cluster_id = var.id\n{fragment("aks")}}}
                variable "node_pools" {{ type = list(map(any)) }}
                variable "node_pools_labels" {{ type = map(map(string)) }}
                variable "node_pools_taints" {{ type = map(list(object({{ key = string, value = string, effect = string }}))) }}
                variable "eks_managed_node_groups" {{
                  type = map(object({{ taints = optional(map(object({{ key = string, value = string, effect = string }}))) }}))
                }}
            """)
            tofu("init")
            tofu("validate")
            counts = '"${length(var.node_pools_taints.user)} ${length(var.eks_managed_node_groups.user.taints)}"'
            self.assertEqual(tofu("console", "-var=id=a", stdin=counts).strip(), '"3 3"')

    def test_text_from_the_input_stays_text(self):
        name = 'a"${b}%{if c}$${d}\\n\n\té'
        pools = json.dumps({"version": 1, "pools": [{"name": name, "taints": ["a:NoSchedule"]}]})
        with Tofu() as tofu:
            taintconv("tfvars", "--provider", "aks", "--variable", "t", "-o", str(tofu.root / "a.auto.tfvars"), stdin=pools)
            (tofu.root / "main.tf").write_text('variable "t" {}\n')
            encoded = tofu("console", stdin="base64encode(keys(var.t)[0])")
            self.assertEqual(base64.b64decode(json.loads(encoded)).decode(), name)
