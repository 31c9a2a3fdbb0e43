"""The starters and the profiles, against OpenTofu, KubeSpawner, dask-gateway and the figures of real nodes."""

import asyncio
import copy
import json
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from dask_gateway_server.backends.kubernetes.backend import KubeClusterConfig
from kubernetes_asyncio.client import ApiClient
from kubespawner import KubeSpawner
from support import REPOSITORY, Tofu, our_pools, planned_pools, run, taintconv
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

CLOUDS = ("gke", "eks", "aks")
PER_NODE = {"eighth": 8, "quarter": 4, "half": 2, "whole": 1}
SPOT = "kubernetes.azure.com/scalesetpriority"


def values_of(path):
    return json.loads(run("yq", "--output-format", "json", str(path)))


async def user_pod(profiles, slug):
    config = Config({"KubeSpawner": {"mem_guarantee": "1G", "profile_list": copy.deepcopy(profiles)}})
    with mock.patch("kubespawner.spawner.load_config"), mock.patch("kubespawner.spawner.shared_client"):
        spawner = KubeSpawner(config=config, _mock=True)
    spawner.user_options = {"profile": slug}
    await spawner.load_user_options()
    async with ApiClient() as client:
        return client.sanitize_for_serialization(await spawner.get_pod_manifest())


def in_units(quantity):
    for suffix, factor in (("Ki", 2**10), ("Mi", 2**20), ("Gi", 2**30), ("m", Decimal("0.001"))):
        if str(quantity).endswith(suffix):
            return Decimal(quantity.removesuffix(suffix)) * factor
    return Decimal(str(quantity))


class Starters(unittest.TestCase):
    def starter(self, cloud):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        taintconv("new", str(folder), "--provider", cloud)
        return folder

    def test_each_is_formatted_and_plans_the_pools_of_its_pool_file(self):
        for cloud in CLOUDS:
            folder = self.starter(cloud)
            with self.subTest(cloud), Tofu(folder / "terraform") as tofu:
                tofu("fmt", "-check", "-diff")
                wanted = our_pools(str(folder / "pools.yaml"))
                self.assertEqual(list(wanted), ["core", "user", "gpu", "dask"])
                if cloud == "aks":
                    # The module declares what AKS adds to a spot pool.
                    wanted["dask"]["labels"][SPOT] = "spot"
                    wanted["dask"]["taints"].append(f"{SPOT}=spot:NoSchedule")
                self.assertEqual(planned_pools(tofu.plan()), wanted)

    def test_the_pod_that_kubespawner_makes_of_each_profile_fits_just_its_pool(self):
        for cloud in CLOUDS:
            folder = self.starter(cloud)
            profiles = values_of(folder / "helm/jupyterhub.yaml")["singleuser"]["profileList"]
            self.assertEqual(len(profiles), 5)
            for slug in (profile["slug"] for profile in profiles):
                pod, pool = asyncio.run(user_pod(profiles, slug)), slug.split("-")[0]
                report = taintconv("check", str(folder / "terraform"), "-", "--strict", "--json", stdin=json.dumps(pod))
                (judged,) = json.loads(report)["workloads"]
                self.assertEqual((judged["pools"], judged["room"]), ([pool], "fits"), (cloud, slug))
                limits = pod["spec"]["containers"][0]["resources"]["limits"]
                self.assertEqual(limits.get("nvidia.com/gpu"), "1" if pool == "gpu" else None)

    def test_the_stated_largest_worker_is_the_largest_that_the_gateway_allows(self):
        folder = self.starter("gke")
        (folder / "config.py").write_text(values_of(folder / "helm/dask-gateway.yaml")["gateway"]["extraConfig"]["options"])
        options = PyFileConfigLoader(str(folder / "config.py")).load_config().Backend.cluster_options
        most = options.parse_options({field.field: field.max for field in options.fields})
        worker = KubeClusterConfig(**options.get_configuration(most, SimpleNamespace()))
        (stated,) = values_of(folder / "taintconv.yaml")["clusters"][0]["largest"]
        self.assertEqual([worker.worker_cores, worker.worker_memory], [in_units(stated["requests"][name]) for name in ("cpu", "memory")])
        self.assertEqual([worker.worker_cores_limit, worker.worker_memory_limit], [worker.worker_cores, worker.worker_memory])


class Profiles(unittest.TestCase):
    def test_all_of_a_share_fit_on_each_real_node_beside_the_daemon_sets_that_are_allowed_for(self):
        rows = [line.split("\t") for line in (REPOSITORY / "tests/recorded/allocatable.tsv").read_text().splitlines()]
        self.assertGreater(len(rows), 40)
        for machine, _, cpu, memory, *_ in rows:
            pools = json.dumps({"version": 1, "pools": [{"name": "user", "machineTypes": [machine]}]})
            profiles = json.loads(taintconv("tolerations", "--for", "profiles", "--json", stdin=pools))["singleuser"]["profileList"]
            room = {"cpu": in_units(cpu) - in_units("400m"), "memory": in_units(memory) - in_units("700Mi")}
            for slug in (profile["slug"] for profile in profiles):
                requests = asyncio.run(user_pod(profiles, slug))["spec"]["containers"][0]["resources"]["requests"]
                for resource, left in room.items():
                    together = in_units(requests[resource]) * PER_NODE[slug.split("-")[1]]
                    self.assertTrue(left * Decimal("0.7") < together <= left, (machine, slug, resource, together, left))
