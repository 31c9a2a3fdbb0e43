"""Our Nodes and tolerations, against a real API server and scheduler. tests/oracle/control-plane starts them."""

import json
import time
import unittest

from support import our_pools, run, taintconv

POOLS = json.dumps({"version": 1, "pools": [
    {"name": "user", "labels": {"pool": "user", "odd": "yes"},
     "taints": ["hub.jupyter.org/dedicated=user:NoSchedule", "drain:NoExecute"]},
    {"name": "dask", "labels": {"pool": "dask"}, "taints": ["k8s.dask.org_dedicated=010:NoSchedule", "spot=true:NoSchedule"]},
]})


def pod(name, pool, tolerations):
    lines = "".join(f"  {line}\n" for line in tolerations.splitlines())
    return (f"apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\n"
            f"spec:\n  containers: [{{name: a, image: a}}]\n  nodeSelector: {{pool: {pool}}}\n{lines}---\n")


def decisions():
    """For each pod that the scheduler has judged, its node, or None."""
    pods = json.loads(run("kubectl", "get", "pods", "-o", "json"))["items"]
    judged = (pod for pod in pods if any(c["type"] == "PodScheduled" for c in pod["status"].get("conditions", [])))
    return {pod["metadata"]["name"]: pod["spec"].get("nodeName") for pod in judged}


class Scheduling(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.nodes = taintconv("convert", "--to", "k8s", stdin=POOLS)
        run("kubectl", "create", "-f", "-", stdin=cls.nodes)
        room = json.dumps({"status": {"allocatable": {"pods": "10"}, "capacity": {"pods": "10"}}})
        run("kubectl", "patch", "node", "user", "dask", "--subresource=status", "--type=merge", "-p", room)

    def test_pods_are_bound_with_our_tolerations_and_pending_without(self):
        user, dask = (taintconv("tolerations", "--onto", name, stdin=POOLS) for name in ("user", "dask"))
        pods = pod("user", "user", user) + pod("dask", "dask", dask) + pod("bare", "user", "") + pod("other", "dask", user)
        run("kubectl", "create", "-f", "-", stdin=pods)
        wanted, deadline = {"user": "user", "dask": "dask", "bare": None, "other": None}, time.monotonic() + 60
        while decisions() != wanted and time.monotonic() < deadline:
            time.sleep(0.3)
        self.assertEqual(decisions(), wanted)
        for text in (self.nodes + "---\n" + pods, run("kubectl", "describe", "nodes") + run("kubectl", "describe", "pods")):
            report = json.loads(run("sh", "-c", '"$TAINTCONV" check --json; [ $? = 1 ]', stdin=text))
            self.assertEqual({w["name"]: (w["pools"] or [None])[0] for w in report["workloads"]}, wanted)

    def test_what_kubectl_prints_of_our_nodes_gives_the_pools_that_went_in(self):
        for command in (["get", "nodes", "-o", "json"], ["get", "nodes", "-o", "yaml"], ["describe", "nodes"]):
            self.assertEqual(our_pools(stdin=run("kubectl", *command)), our_pools(stdin=POOLS), command)

    def test_kubectl_takes_the_commands_that_we_write(self):
        run("sh", "-ec", taintconv("convert", "--to", "kubectl", stdin=POOLS))
        self.assertEqual(our_pools(stdin=run("kubectl", "get", "nodes", "-o", "json")), our_pools(stdin=POOLS))
