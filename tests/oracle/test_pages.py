"""The Markdown report in GitHub's own parser."""

import json
import os
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

import cmarkgfm

MARKUP = "</script><img src=x onerror=document.title=1> `a` ``` \\| | [b](https://example.invalid) **c** /* data */ <!--"
POOLS = {"version": 1, "pools": [{"name": "plain"}, {"name": "batch", "labels": {"tier": "batch"}, "taints": ["tier:NoSchedule"]}]}


def report(folder, form, *arguments):
    command = [os.environ["TAINTCONV"], "check", *arguments, "--format", form, "-o", f"report.{form}"]
    assert subprocess.run(command, cwd=folder).returncode < 2
    return folder / f"report.{form}"


def small_report(folder, form):
    specs = {"web": {}, MARKUP: {"nodeSelector": {"tier": "batch"}}}
    pods = [{"kind": "Pod", "metadata": {"name": name}, "spec": spec} for name, spec in specs.items()]
    (folder / "pools.json").write_text(json.dumps(POOLS))
    (folder / "pods.json").write_text(json.dumps(pods))
    return report(folder, form, "pools.json", "pods.json")


class Pages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_in_markdown_input_stays_text(self):
        tags, texts = set(), []
        parser = HTMLParser()
        parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
        source = small_report(self.folder, "markdown").read_text()
        parser.feed(cmarkgfm.github_flavored_markdown_to_html(source, options=cmarkgfm.Options.CMARK_OPT_UNSAFE))
        self.assertEqual(tags, {"h2", "p", "table", "thead", "tbody", "tr", "th", "td", "code", "pre"})
        self.assertGreater(sum("onerror" in text for text in texts), 1)
