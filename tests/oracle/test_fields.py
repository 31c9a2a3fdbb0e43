"""The tables of fields hold every field that the vendors' own schemas have."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import Tofu, run

UNLISTED = "does not know the field"
SAMPLES = {"string": "a", "boolean": True, "integer": 1}
FILES = {
    "pools.yaml": "version: 1\npools: [{name: plain}]\n",
    "apps/pod.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n",
}
FLUX_SPECS = {
    "HelmRelease": {"chart": {"spec": {"chart": "jupyterhub"}}},
    "Kustomization": {"path": "./apps"},
}
# An entry of `set` that has no name is refused for that first.
ENTRY = {"name": "a"}
PROVIDER = 'terraform {\n required_providers {\n helm = { source = "hashicorp/helm" }\n }\n}\n'


def report(name, text):
    with tempfile.TemporaryDirectory() as folder:
        for path, content in {**FILES, name: text}.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_text(content)
        command = [os.environ["TAINTCONV"], "check", "--repo", folder, "--format", "json"]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def one_field_each(schema):
    """For each field of the schema, at any depth, a value that sets only it."""
    if schema.get("type") == "array":
        return [[item] for item in one_field_each(schema["items"])]
    if "properties" not in schema:
        return [SAMPLES.get(schema.get("type"), {"a": "a"})]
    fields = schema["properties"].items()
    return [{name: value} for name, own in fields for value in one_field_each(own)]


def merged(base, more):
    if not (isinstance(base, dict) and isinstance(more, dict)):
        return more
    return base | {name: merged(base.get(name), value) for name, value in more.items()}


class Flux(unittest.TestCase):
    def unlisted(self, api_version, kind, spec):
        spec = merged(FLUX_SPECS[kind], spec)
        document = {"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}, "spec": spec}
        return UNLISTED in report("flux/object.yaml", json.dumps(document))

    def test_every_field_of_the_crds_is_listed(self):
        export = run("unshare", "-rn", "flux", "install", "--export")
        wanted = 'select(.kind == "CustomResourceDefinition") | .spec'
        crds = [json.loads(line) for line in run("yq", "-o=json", "-I=0", wanted, stdin=export).splitlines()]
        for kind in FLUX_SPECS:
            [crd] = [crd for crd in crds if crd["names"]["kind"] == kind]
            for version in crd["versions"]:
                api_version = f"{crd['group']}/{version['name']}"
                specs = one_field_each(version["schema"]["openAPIV3Schema"]["properties"]["spec"])
                self.assertGreater(len(specs), 30)
                self.assertTrue(self.unlisted(api_version, kind, {"madeUp": "a"}))
                self.assertEqual([spec for spec in specs if self.unlisted(api_version, kind, spec)], [])


class HelmProvider(unittest.TestCase):
    def unlisted(self, arguments):
        release = {"name": "a", "chart": "jupyterhub"} | arguments
        return UNLISTED in report("tf/main.tf.json", json.dumps({"resource": {"helm_release": {"a": release}}}))

    def test_every_argument_of_a_release_is_listed(self):
        with Tofu() as tofu:
            (tofu.root / "main.tf").write_text(PROVIDER)
            tofu("init", "-no-color")
            [provider] = json.loads(tofu("providers", "schema", "-json"))["provider_schemas"].values()
        block = provider["resource_schemas"]["helm_release"]["block"]
        arguments = []
        for name, schema in (block["attributes"] | block.get("block_types", {})).items():
            parts = schema.get("nested_type", schema.get("block", {})).get("attributes", {})
            arguments += [{name: [ENTRY | {part: "a"}]} for part in parts] or [{name: "a"}]
        self.assertGreater(len(arguments), 40)
        self.assertTrue(self.unlisted({"made_up": "a"}))
        self.assertTrue(self.unlisted({"set": [ENTRY | {"made_up": "a"}]}))
        self.assertEqual([each for each in arguments if self.unlisted(each)], [])
