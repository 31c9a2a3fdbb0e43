"""Our schemas in a second validator, and in the language server that editors use."""

import json
import subprocess
import threading
import unittest

import jsonschema

from support import REPOSITORY


def validator(name):
    return jsonschema.Draft7Validator(json.loads((REPOSITORY / f"schemas/{name}.schema.json").read_text()))


def rows(name):
    return [json.loads(line) for line in (REPOSITORY / f"tests/recorded/validity/{name}.jsonl").read_text().split("\n")[:-1]]


class SecondValidator(unittest.TestCase):
    def test_every_schema_is_draft_07(self):
        for path in (REPOSITORY / "schemas").iterdir():
            jsonschema.Draft7Validator.check_schema(json.loads(path.read_text()))

    def test_verdicts_are_the_api_servers(self):
        taints, tolerations = validator("taints"), validator("tolerations")
        # No schema can say that two entries must differ in key or effect.
        distinct = [r for r in rows("taints") if len({(t.get("key"), t.get("effect")) for t in r["taints"]}) == len(r["taints"])]
        self.assertGreater(len(distinct), 400)
        self.assertEqual([r for r in distinct if taints.is_valid(r["taints"]) != r["valid"]], [])
        self.assertEqual([r for r in rows("tolerations") if tolerations.is_valid([r["toleration"]]) != r["valid"]], [])


class LanguageServer(unittest.TestCase):
    SETTINGS = {"validate": True, "hover": True, "completion": True, "schemaStore": {"enable": False},
                "kubernetesCRDStore": {"enable": False}}

    def setUp(self):
        command = ["unshare", "-rn", "yaml-language-server", "--stdio"]
        self.server = self.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        watchdog = threading.Timer(60, self.server.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.addCleanup(self.server.kill)
        self.opened = 0
        self.ask("initialize", {"processId": None, "rootUri": None, "capabilities": {"workspace": {"configuration": True}}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, is_wanted):
        while True:
            headers = b"".join(iter(lambda: self.server.stdout.readline().strip(), b""))
            message = json.loads(self.server.stdout.read(int(headers.split(b":")[1])))
            if "method" in message and "id" in message:
                sections = message.get("params", {}).get("items", [])
                self.send({"id": message["id"], "result": [self.SETTINGS if s["section"] == "yaml" else {} for s in sections]})
            elif is_wanted(message):
                return message

    def ask(self, method, params):
        self.send({"id": method, "method": method, "params": params})
        return self.wait_for(lambda message: message.get("id") == method)["result"]

    def open(self, schema, text):
        """Gives the document, and its diagnostics as (line, message). Line 1 is the first of `text`."""
        self.opened += 1
        uri = f"file:///opened/{self.opened}.yaml"
        text = f"# yaml-language-server: $schema={REPOSITORY}/schemas/{schema}.schema.json\n{text}"
        self.send({"method": "textDocument/didOpen",
                   "params": {"textDocument": {"uri": uri, "languageId": "yaml", "version": 1, "text": text}}})
        published = self.wait_for(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                                  and message["params"]["uri"] == uri)
        return {"uri": uri}, [(d["range"]["start"]["line"], d["message"]) for d in published["params"]["diagnostics"]]

    def test_the_wrong_spelling_is_underlined_and_the_right_one_offered(self):
        group = "nodegroupName: a\nunknown: 1\ntaints:\n  - key: a\n    effect: "
        self.assertEqual(self.open("eks", group + "NO_SCHEDULE\n")[1], [])
        document, [(line, message)] = self.open("eks", group + "NoSchedule\n")
        self.assertEqual(line, 5)
        self.assertIn("NO_SCHEDULE", message)
        hover = self.ask("textDocument/hover", {"textDocument": document, "position": {"line": 5, "character": 6}})
        self.assertIn("pods that do not tolerate", hover["contents"]["value"])
        document, _ = self.open("eks", group)
        offered = self.ask("textDocument/completion", {"textDocument": document, "position": {"line": 5, "character": 12}})
        self.assertEqual({item["label"] for item in offered["items"]}, {"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"})

    def test_patterns_and_conditions_give_readable_messages(self):
        self.assertEqual(self.open("canonical", (REPOSITORY / "docs/examples/pools.yaml").read_text())[1], [])
        for schema, text, expected in [
            ("taints", "- {key: a b, effect: NoSchedule}", "A key is `name` or `prefix/name`"),
            ("kops", "spec: {taints: ['a=b:NO_SCHEDULE']}", "A taint is `key=value:Effect`"),
            ("jupyterhub", "singleuser: {extraTolerations: [{key: a, operator: Exists, value: b}]}", "takes no value"),
            ("daskhub", "dask-gateway: {gateway: {tolerations: [{key: a, value: true}]}}", "string"),
        ]:
            self.assertIn(expected, " ".join(message for _, message in self.open(schema, text)[1]))
