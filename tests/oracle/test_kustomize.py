"""Seeded stacks of overlays, judged from their files and from what `kustomize build` makes of them."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

TIERS = ["a", "b", "c"]
POOLS = {
    "version": 1,
    "pools": [
        {"name": f"{label}-{taint}", "labels": {"tier": label, "disk": taint}, "taints": [f"tier={taint}:NoSchedule"]}
        for label in TIERS
        for taint in TIERS
    ]
    + [{"name": "plain"}],
}
KINDS = [("apps/v1", "Deployment"), ("apps/v1", "StatefulSet"), ("apps/v1", "DaemonSet"), ("argoproj.io/v1alpha1", "Rollout")]
SPEC = "/spec/template/spec"
LOCAL = "config.kubernetes.io/local-config"
# The keys below these are the user's own, and keep their letter case.
FREE_FORM = {"pairs", "commonLabels", "commonAnnotations", "annotations"}


class Generator:
    def __init__(self, seed, folder):
        self.random, self.folder, self.objects = random.Random(seed), folder, []

    def maybe(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.random.random() < chance}

    def toleration(self):
        return {"key": "tier", "value": self.random.choice(TIERS), "effect": "NoSchedule"}

    def container(self, name):
        cpu = f"{self.random.randint(1, 9)}00m"
        return {"name": name, "image": "x", "resources": {"requests": self.maybe(0.7, cpu=cpu, memory="1Gi")}}

    def workload(self, name):
        version, kind = self.random.choice(KINDS)
        spec = {"containers": [self.container(each) for each in self.random.sample(["main", "side"], self.random.randint(1, 2))]}
        spec |= self.maybe(0.6, tolerations=[self.toleration()], nodeSelector={"tier": self.random.choice(TIERS)})
        metadata = {"name": name, "labels": {"team": self.random.choice(TIERS)}, **self.maybe(0.2, namespace="own")}
        if self.random.random() < 0.15:
            metadata["annotations"] = {LOCAL: self.random.choice(["true", "false", "yes"])}
        self.objects.append({"apiVersion": version, "kind": kind, "metadata": metadata})
        return {**self.objects[-1], "spec": {"template": {"spec": spec}}}

    def merge_patch(self):
        pick = self.random.choice
        head = pick(self.objects)
        head = {**head, "metadata": {key: value for key, value in head["metadata"].items() if key in ("name", "namespace")}}
        if self.random.random() < 0.05:
            return {**head, "$patch": "delete"}
        selector = pick([None, {"disk": pick(TIERS)}, {"tier": None}, {"tier": pick(TIERS)}, {"$patch": "replace", "disk": "a"}, {"$patch": "delete"}])
        containers = [[self.container(pick(["main", "side", "new"]))], [self.container("only"), {"$patch": "replace"}]]
        if head["kind"] == "Rollout":
            containers.pop()
        else:
            containers.append([self.container("main"), {"name": "side", "$patch": "delete"}])
        spec = self.maybe(0.5, tolerations=pick([None, [], [self.toleration()]]), nodeSelector=selector, containers=pick(containers))
        return {**head, "spec": {"template": {"spec": spec or {"tolerations": [self.toleration()]}}}}

    def json_patch(self):
        operations = [
            {"op": "add", "path": f"{SPEC}/tolerations", "value": [self.toleration()]},
            {"op": "add", "path": f"{SPEC}/tolerations/-", "value": self.toleration()},
            {"op": "add", "path": f"{SPEC}/nodeSelector", "value": {"disk": self.random.choice(TIERS)}},
            {"op": "replace", "path": f"{SPEC}/nodeSelector", "value": {"tier": self.random.choice(TIERS)}},
            {"op": "replace", "path": f"{SPEC}/containers/0/resources", "value": {"requests": {"cpu": "2"}}},
            {"op": "copy", "from": f"{SPEC}/containers/0/resources", "path": f"{SPEC}/containers/1/resources"},
            {"op": "move", "from": f"{SPEC}/containers/0", "path": f"{SPEC}/containers/-"},
            {"op": "remove", "path": f"{SPEC}/tolerations"},
        ]
        return self.random.choices(operations, [4, 1, 4, 3, 3, 1, 1, 1], k=self.random.randint(1, 2))

    def target(self):
        pick = self.random.choice
        selector = pick(["team=a", "team!=a", "team in (a,b)", "stage", "!stage", "team notin (c),stage=one"])
        fields = self.maybe(0.3, kind=pick(["Deployment", "Deployment|StatefulSet", ".*Set"]), labelSelector=selector, group="apps")
        fields |= self.maybe(0.3, name=pick(["api", "web", "p-.*", "api|job", ".*-s"]), namespace=pick(["own", "default", "moved"]))
        return fields or {"version": "v1"}

    def patch(self, folder, index):
        is_json = self.random.random() < 0.4
        body = self.json_patch() if is_json else self.merge_patch()
        entry = {"target": self.target()} if is_json or self.random.random() < 0.3 else {}
        if not is_json and "target" in entry and self.random.random() < 0.3:
            body["metadata"]["name"] = f"new-{folder[4:]}{index}"
            entry |= self.maybe(0.7, options={"allowNameChange": True})
        if self.random.random() < 0.5:
            return {**entry, "patch": json.dumps(body)}
        self.write(f"{folder}/patch{index}.yaml", body)
        return {**entry, "path": f"patch{index}.yaml"}

    def field_specs(self):
        spec = {"path": f"{SPEC[1:]}/nodeSelector", **self.maybe(0.6, create=True)}
        return [spec | self.maybe(0.4, kind=self.random.choice(KINDS)[1], group="apps")]

    def labels(self):
        pick = self.random.choice
        entry = {"pairs": pick([{"stage": "one"}, {"tier": pick(TIERS)}, {"disk": pick(TIERS)}])}
        return [entry | self.maybe(0.6, fields=self.field_specs()) | self.maybe(0.3, includeSelectors=True, includeTemplates=True)]

    def replacement(self):
        pick, pod = self.random.choice, "spec.template.spec"
        tier = {"kind": "ConfigMap", "name": "settings", "fieldPath": pick(["data.tier", "data.[far.tier]", "data.from_env"])}
        part = {"kind": "ConfigMap", "fieldPath": "data.pair", "options": {"delimiter": "/", "index": pick([0, 1])}}
        cpu = {"kind": "ConfigMap", "fieldPath": "data.cpu"}
        source, path, creates = pick(
            [
                (pick([tier, part]), f"{pod}.nodeSelector.{pick(['tier', 'disk'])}", True),
                ({"name": "api", "fieldPath": "metadata.labels.team"}, f"{pod}.nodeSelector.disk", True),
                ({"name": "web", "fieldPath": f"{pod}.tolerations"}, f"{pod}.tolerations", True),
                (tier, f"{pod}.tolerations.{pick(['0', '*', '[key=tier]', '[key=ie]'])}.value", False),
                (cpu, f"{pod}.containers.{pick(['0', '*'])}.resources.requests.cpu", True),
            ]
        )
        select = pick([{"kind": "Deployment"}, {"name": "job"}, {"group": "apps"}, {"labelSelector": "team=b"}])
        target = {"select": select, "fieldPaths": [path], "options": {"create": creates}}
        return {"source": source, "targets": [target | self.maybe(0.3, reject=[pick([{"name": "api"}, {"labelSelector": "team=a"}])])]}

    def plugin(self):
        pick = self.random.choice
        kind, settings = pick(
            [
                ("LabelTransformer", {"labels": {"disk": pick(TIERS)}, "fieldSpecs": self.field_specs()}),
                ("PatchTransformer", {"patch": json.dumps(self.json_patch()), "target": self.target()}),
                ("PrefixSuffixTransformer", {"prefix": "q-", "fieldSpecs": [{"path": "metadata/name"}]}),
                ("NamespaceTransformer", self.maybe(0.5, unsetOnly=True)),
                ("ReplacementTransformer", {"replacements": [self.replacement()]}),
            ]
        )
        return {"apiVersion": "builtin", "kind": kind, "metadata": {"name": "it", "namespace": "far"}, **settings}

    def settings(self, folder):
        pick = self.random.choice
        literals = [f"tier={pick(TIERS)}", f'far.tier="{pick(TIERS)}"', f"pair={pick(TIERS)}/{pick(TIERS)}", f"cpu={pick('123')}"]
        self.write(f"{folder}/settings.env", f"# a comment\n\n  from_env={pick(TIERS)}\n")
        entry = {"name": "settings", "literals": literals, "envs": ["settings.env"]}
        if folder == "app/base":
            return [entry]
        return [pick([{**entry, "behavior": "replace"}, {"name": "settings", "behavior": "merge", "literals": literals[:1]}])]

    def respelled(self, value):
        if isinstance(value, list):
            return [self.respelled(item) for item in value]
        if not isinstance(value, dict):
            return value
        spellings = [str.lower, str.upper, str.title] + [str] * 12
        return {self.random.choice(spellings)(key): inner if key in FREE_FORM else self.respelled(inner) for key, inner in value.items()}

    def layer(self, folder, **fields):
        pick = self.random.choice
        fields["patches"] = [self.patch(folder, index) for index in range(pick([0, 0, 1, 2]))]
        fields |= self.maybe(0.25, namePrefix="p-", nameSuffix="-s", namespace="moved", labels=self.labels())
        fields |= self.maybe(0.1, replicas=[{"name": pick(["api", "web"]), "count": 0}], commonLabels={"disk": pick(TIERS)})
        fields |= self.maybe(0.15, replacements=[self.replacement()], transformers=["plugin.yaml"], configurations=["configuration.yaml"])
        fields |= self.maybe(0.02, commonAnnotations={LOCAL: "false"})
        fields |= self.maybe(1 if folder == "app/base" else 0.2, configMapGenerator=self.settings(folder))
        if "transformers" in fields:
            self.write(f"{folder}/plugin.yaml", self.plugin())
        if "configurations" in fields:
            self.write(f"{folder}/configuration.yaml", {pick(["commonLabels", "labels", "templateLabels"]): self.field_specs()})
        self.write(f"{folder}/kustomization.yaml", self.respelled(fields))

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1))

    def build(self):
        for name in ("api", "web", "job"):
            self.write(f"app/base/{name}.yaml", self.workload(name))
        self.layer("app/base", resources=["api.yaml", "web.yaml", "job.yaml"])
        self.layer("app/extra", apiVersion="kustomize.config.k8s.io/v1alpha1", kind="Component")
        self.layer("app/middle", resources=["../base"], components=["../extra"])
        self.layer("app/top", resources=["../middle"])
        self.write("pools.yaml", POOLS)


def judged(folder, source, stdin=""):
    command = [os.environ["TAINTCONV"], "check", "pools.yaml", source, "--format", "json"]
    report = json.loads(subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, check=False).stdout)
    fields = ("kind", "namespace", "verdict", "pools", "requests")
    return {pod["name"]: {field: pod[field] for field in fields} for pod in report["workloads"]}


class Kustomize(unittest.TestCase):
    def test_a_search_judges_what_kustomize_builds(self):
        seeds, built = int(os.environ.get("KUSTOMIZE_SEEDS", "400")), 0
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as scratch, self.subTest(seed=seed):
                Generator(seed, Path(scratch)).build()
                real = subprocess.run(["kustomize", "build", "app/top"], cwd=scratch, capture_output=True, text=True, check=False)
                if real.returncode == 0:
                    built += 1
                    self.assertEqual(judged(scratch, "app"), judged(scratch, "-", real.stdout))
        print(f"{built} of {seeds} stacks build")
        self.assertGreater(built, seeds / 3)
