"""The HTML report of several clusters, in real Chromium."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from support import REPOSITORY

sys.path.append(str(REPOSITORY / "tests/bench"))
import inputs

PHONE = {"width": 390, "height": 700}
LAPTOP = {"width": 1280, "height": 800}
MARKUP = "</script><img src=x onerror=document.title=1> `a` /* data */ <!-- &x=#"
TURNED, TURNED_AS_SHOWN = "a\u202eb\x1b[31mc\u200f", r"a\u{202e}b\u{1b}[31mc\u{200f}"
USER_TAINT, MISTYPED = "hub.jupyter.org/dedicated=user:NoSchedule", "hub.jupyter.org/dedicatd=user:NoSchedule"

PROD_POOLS = """\
version: 1
pools:
  - {name: core, labels: {hub.jupyter.org/node-purpose: core}}
  - name: user
    labels: {hub.jupyter.org/node-purpose: user}
    taints: ["%s"]
""" + "".join(f"  - {{name: user-extra-{n}}}\n" for n in range(12))

EU_POOLS = """\
variable "team" {}
resource "google_container_node_pool" "user" {
  name = "user"
  node_config {
    machine_type = "n2-standard-4"
    labels       = { "hub.jupyter.org/node-purpose" = "user" }
  }
}
resource "google_container_node_pool" "shared" {
  name = "shared"
  node_config {
    taint {
      key    = "team"
      value  = var.team
      effect = "NO_SCHEDULE"
    }
  }
}
"""

LOGS = """\
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec: {template: {spec: {tolerations: [{key: hub.jupyter.org/dedicated, value: user}]}}}
"""

PROD_RELEASES = ["hub", "hub2", "course", "staging"]
VALUES = "singleuser:\n  nodeSelector: {hub.jupyter.org/node-purpose: user}\n"
EVENTS = """\
Name:         web-1
Namespace:    shop
Status:       Pending
Events:
  Type     Reason            Age  From               Message
  ----     ------            ---- ----               -------
  Warning  FailedScheduling  1m   default-scheduler  0/3 nodes are available: 3 Insufficient memory.
"""


def pod(name, **spec):
    return json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": spec})


def asking_for(memory):
    return [{"name": "main", "resources": {"requests": {"memory": memory}}}]


def write_fleet(folder, taint):
    """`taint` is that of the user pool of prod. Of the other clusters, only lab has faults."""

    def releases(*names):
        return [{"name": name, "chart": "jupyterhub", "values": ["values.yaml"]} for name in names]

    clusters = [
        {"name": "prod-eu", "pools": ["eu"], "manifests": ["eu.yaml"], "releases": releases("hub")},
        {"name": "lab", "pools": ["lab.json"], "manifests": ["lab.yaml"]},
        {"name": "prod", "pools": ["prod.yaml"], "manifests": ["logs.yaml"], "releases": releases(*PROD_RELEASES)},
    ]
    lab_pools = [{"name": "plain"}, {"name": TURNED, "labels": {"tier": "batch"}, "taints": ["tier:NoSchedule"]}]
    lab_pods = [
        pod("web"),
        pod(MARKUP, nodeSelector={"tier": "batch"}),
        pod(TURNED),
        pod("refused", tolerations=[{"key": "tier", "operator": "Exist"}], password="hunter2"),
    ]
    files = {
        "taintconv.yaml": json.dumps({"version": 1, "clusters": clusters}),
        "values.yaml": VALUES,
        "prod.yaml": PROD_POOLS % taint,
        "logs.yaml": LOGS,
        "eu/main.tf": EU_POOLS,
        "eu.yaml": pod("snug", containers=asking_for("13000Mi")),
        "lab.json": json.dumps({"version": 1, "pools": lab_pools}),
        "lab.yaml": "\n---\n".join(lab_pods),
    }
    (folder / "eu").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        write_fleet(cls.folder / "base", USER_TAINT)
        write_fleet(cls.folder / "now", MISTYPED)
        cls.broken = cls.report("broken", "check")
        cls.compared = cls.report("compared", "check", "--base", "../base")
        chromium = cls.enterClassContext(sync_playwright()).chromium
        cls.browser = chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))

    @classmethod
    def report(cls, name, *arguments, within="now", stdin=""):
        command = [os.environ["TAINTCONV"], *arguments, "--format", "html"]
        done = subprocess.run(command, cwd=cls.folder / within, input=stdin, capture_output=True, text=True, check=False)
        assert done.returncode < 2, done.stderr
        file = cls.folder / f"{name}.html"
        file.write_text(done.stdout)
        return file

    def open(self, file, fragment="", viewport=LAPTOP):
        """Every test also holds that the page loads nothing, and throws nothing."""
        self.page = self.enterContext(self.browser.new_page(viewport=viewport))
        mishaps = []
        self.page.on("request", lambda request: request.url.startswith(file.as_uri()) or mishaps.append(request.url))
        self.page.on("pageerror", lambda error: mishaps.append(error))
        self.addCleanup(self.assertEqual, mishaps, [])
        self.page.goto(file.as_uri() + fragment)
        return self.page

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def pick(self, name, value):
        self.page.select_option(f"[name={name}]", value)

    def cluster(self, name):
        return self.page.locator(".cluster").filter(has=self.page.get_by_role("heading", name=name, exact=True))

    def row(self, name):
        return self.page.locator(".grid tr").filter(has=self.page.get_by_role("rowheader", name=name, exact=True))

    def assert_in_sight(self, selector):
        """Nothing lies over it, at its middle or near either side."""
        is_on_top = """element => {
            const box = element.getBoundingClientRect();
            return [box.left + 4, box.left + box.width / 2, box.right - 4]
                .every(x => element.contains(document.elementFromPoint(x, box.top + box.height / 2)));
        }"""
        self.assertTrue(self.page.locator(selector).first.evaluate(is_on_top), selector)

    def test_a_broken_report_shows_its_fault_and_the_line_without_scrolling(self):
        page = self.open(self.broken)
        # The user pod and the two image pullers of four releases, and two pods of lab.
        self.assertEqual((self.texts("h1"), page.get_attribute("#banner", "class")), (["14 pods have no pool"], "broken"))
        self.assertIn("likely a typo", self.texts(".finding .message")[0])
        self.assertEqual(self.texts(".finding .facts .place")[0], "prod.yaml:6")
        self.assert_in_sight(".finding .facts .place")
        self.assertEqual(self.texts(".cluster h3"), ["prod", "lab", "prod-eu"])

    def test_a_sound_report_looks_sound(self):
        page = self.open(self.report("sound", "check", "--cluster", "prod", within="base"))
        self.assertEqual((self.texts("h1"), page.get_attribute("#banner", "class")), (["Every pod has a pool"], "clear"))

    def test_a_filter_keeps_the_findings_of_the_pods_on_show(self):
        # The text of the finding names only the first few releases.
        for fragment in ["#cluster=prod&release=staging", "#q=prod%2Fstaging%2Fsingleuser", "#release=staging&show=stranded"]:
            self.open(self.broken, fragment)
            self.assertEqual(self.texts(".finding.error .facts .place"), ["prod.yaml:6"], fragment)
        self.open(self.broken, "#cluster=prod-eu&release=hub")
        self.assertEqual(self.texts(".finding.error"), [])

    def test_clusters_releases_and_pools_are_picked_exactly(self):
        self.open(self.broken)
        self.pick("cluster", "prod")
        self.assertEqual(self.texts(".cluster h3"), ["prod"])
        self.pick("release", "hub")
        self.assertEqual({name.split("/")[0] for name in self.texts(".grid tbody th")}, {"hub"})
        self.pick("pool", "user")
        self.assertEqual(self.texts(".pool > span"), ["user"])
        self.assertEqual(self.row("hub/singleuser").locator("td").all_text_contents(), ["✕stranded", "✕"])

    def test_back_and_reload_keep_the_state(self):
        page = self.open(self.broken)
        self.pick("cluster", "prod")
        page.locator("[name=q]").press_sequentially("hub2/sing")
        self.row("hub2/singleuser").locator(".fault").click()
        page.reload()
        self.assertEqual(self.texts(".grid tbody th"), ["hub2/singleuser"])
        expect(page.locator("#reason h2")).to_have_text("prod/hub2/singleuser cannot land on user")
        page.go_back()
        expect(page.locator("[name=q]")).to_have_value("")
        self.assertEqual(self.texts(".cluster h3"), ["prod"])
        page.go_back()
        expect(page.locator(".cluster")).to_have_count(3)

    def test_a_stranded_pod_and_its_cells_lead_to_the_finding(self):
        page = self.open(self.broken)
        for name, cell, place in [
            ("course/singleuser", "th", "prod.yaml:6"),
            ("course/singleuser", ".fault", "prod.yaml:6"),
            (MARKUP, ".verdict", "lab.yaml:3"),
            ("refused", ".verdict", "lab.yaml:7"),
        ]:
            self.row(name).locator(cell).click()
            self.assertEqual(self.texts("#panel .finding.error .facts .place"), [place], name)
        self.row("web").locator("th").click()
        self.assertEqual(page.locator("#panel .finding").count(), 0)

    def test_a_finding_leads_to_its_pods(self):
        page = self.open(self.broken)
        page.get_by_text("Where it shows").first.click()
        page.get_by_role("link", name="prod/staging/singleuser").first.click()
        expect(page.locator("#reason h2")).to_have_text("prod/staging/singleuser cannot land on user")

    def test_nothing_covers_the_reason_or_the_focused_cell(self):
        for viewport in [LAPTOP, PHONE]:
            page = self.open(self.broken, viewport=viewport)
            page.locator(".grid tbody th").first.focus()
            for key in ["End", "PageDown", "PageDown", "PageDown", *["ArrowLeft"] * 12, "PageUp", "PageUp", "PageUp"]:
                page.keyboard.press(key)
                self.assert_in_sight(":focus")
            for heading in page.locator(".grid thead").all():
                heading.evaluate("it => scrollBy(0, it.getBoundingClientRect().top - reason.getBoundingClientRect().top - 10)")
                self.assert_in_sight("#reason h2")

    def test_findings_do_not_overflow_sideways(self):
        page = self.open(self.broken, viewport=PHONE)
        while (closed := page.locator("#findings details:not([open]) > summary")).count():
            closed.first.click()
        too_wide = "all => all.filter(it => it.clientWidth && it.scrollWidth > it.clientWidth + 1).map(it => it.tagName)"
        self.assertEqual(page.eval_on_selector_all("html, #findings *", too_wide), [])

    def test_the_keyboard_reaches_each_finding_and_each_reason(self):
        page = self.open(self.broken, "#cluster=lab")
        reached = []
        while not page.locator(".grid :focus").count():
            page.keyboard.press("Tab")
            reached += self.texts("summary:focus .message")
        self.assertEqual((reached, len(reached)), (self.texts("#findings .message"), 2))
        page.keyboard.press("ArrowRight")
        page.keyboard.press("ArrowRight")
        self.assertIn("the pool does not match tier=batch", page.text_content("#reason"))
        page.keyboard.press("Enter")
        self.assertIn("lab.yaml:3", page.text_content("#panel :focus"))
        page.keyboard.press("Escape")
        expect(page.locator("#panel")).to_be_hidden()
        self.assertEqual(page.get_attribute(":focus", "aria-label"), "cannot land on plain")

    def test_the_counts_in_headings_are_those_of_the_lists(self):
        def counted(heading):
            pairs = re.findall(r"(\d+) (error|warning|stranded)", " ".join(heading.all_text_contents()))
            return {kind: int(number) for number, kind in pairs}

        def listed():
            selectors = {"error": ".finding.error", "warning": ".finding.warning", "stranded": ".verdict .stranded"}
            return {kind: number for kind, selector in selectors.items() if (number := page.locator(selector).count())}

        page = self.open(self.broken)
        self.assertEqual(counted(page.locator("#banner .tally")), listed())
        headings = {name: counted(self.cluster(name).locator(".tally")) for name in ["prod", "lab", "prod-eu"]}
        self.assertEqual(headings["lab"], {"error": 2, "stranded": 2})
        self.assertIn("warning", headings["prod"])
        for name, numbers in headings.items():
            self.pick("cluster", name)
            self.assertEqual(numbers, listed(), name)
            numbers.pop("stranded", None)
            self.assertEqual(numbers, counted(page.locator(".group h3")), name)

    def test_a_tight_fit_is_marked(self):
        self.open(self.broken, "#show=tight")
        self.assertEqual((self.texts(".grid tbody th"), self.texts("td.tight")), (["snug"], ["≈"]))

    def test_with_a_base_the_cells_that_changed_are_marked(self):
        page = self.open(self.compared)
        self.assertEqual(self.texts("h1"), ["The change strands 12 pods"])
        self.assertEqual(self.row("hub/singleuser").locator("td.changed").all_text_contents(), ["Δ✕"])
        labels = page.eval_on_selector_all("td.changed", "all => all.map(cell => cell.ariaLabel)")
        self.assertEqual({label.split(",")[0] for label in labels}, {"cannot land on user"})
        self.assertEqual(self.cluster("prod-eu").locator(".changed").count(), 0)

    def test_with_a_base_an_old_fault_is_not_listed_but_its_pod_leads_to_it(self):
        self.open(self.compared, "#cluster=lab")
        self.assertEqual(self.texts("#findings .finding"), [])
        self.row("refused").locator("th").click()
        self.assertRegex(self.texts("#panel .facts")[0], "lab.yaml:7.*also in the base")

    def test_a_taint_with_an_unknown_value_is_shown(self):
        self.open(self.broken, "#cluster=prod-eu&pod=prod-eu/snug&on=shared")
        self.assertEqual(self.texts("#reason .settings li"), ["team=?:NoSchedule (unresolved)"])
        self.assertEqual(self.texts(".pool small"), ["team=?:NoSchedule (unresolved)"])

    def test_names_stay_text_and_controls_are_escaped(self):
        page = self.open(self.broken, "#cluster=lab")
        self.assertCountEqual(self.texts(".grid tbody th"), [MARKUP, TURNED_AS_SHOWN, "refused", "web"])
        self.pick("pool", TURNED_AS_SHOWN)
        self.row(MARKUP).locator(".fault").click()
        page.reload()
        self.assertEqual(self.texts("#reason h2"), [f"lab/{MARKUP} cannot land on {TURNED_AS_SHOWN}"])
        self.assertNotRegex(page.content(), "[\u202e\x1b\u200f]")
        self.assertEqual(page.locator("img").count(), 0)

    def test_a_line_with_a_secret_is_quoted_only_in_part(self):
        self.open(self.broken, "#cluster=lab&pod=lab/refused")
        self.assertEqual(self.texts("#panel pre"), ['"Exist"'])
        self.assertNotIn("hunter2", self.broken.read_text())

    def test_why_gives_the_cause(self):
        page = self.open(self.report("why", "why", "-", stdin=EVENTS))
        self.assertEqual(self.texts("h2"), ["`web-1` is Pending (namespace `shop`)"])
        self.assertIn("Insufficient memory", page.text_content(".cause blockquote"))
        self.assertIn("To do", page.text_content(".cause"))

    def test_pools_and_validate_list_the_pools(self):
        for command in ["pools", "validate"]:
            self.open(self.report(command, command, "--repo", "."), "#cluster=prod-eu")
            self.assertCountEqual(self.texts("tbody th > span"), ["user", "shared"], command)
            self.assertIn("n2-standard-4", self.page.text_content("tbody"))
            self.assertIn("team=?:NoSchedule (unresolved)", self.texts("td"))

    def test_taint_and_migrate_show_what_they_would_write(self):
        rename = ["taint", "rename", "hub.jupyter.org/dedicatd", "hub.jupyter.org/dedicated", "--cluster", "prod"]
        self.open(self.report("taint", *rename, "--dry-run"))
        self.assertEqual(self.texts(".diff .added")[1:], [f'+    taints: ["{USER_TAINT}"]\n'])
        (self.folder / "old").mkdir()
        (self.folder / "old/main.tf").write_text(EU_POOLS.replace("var.team", '"a"'))
        self.open(self.report("migrate", "migrate", ".", "--to", "eks-tf", "-o", "../new.tf", "--dry-run", within="old"))
        self.assertEqual(self.texts("h1"), ["No file was changed"])
        self.assertIn("n2-standard-4", self.texts("#results td"))

    def test_three_thousand_pods_stay_quick(self):
        (self.folder / "large").mkdir()
        inputs.fleet(self.folder / "large", 1)
        file = self.report("large", "check", within="large")
        started = time.monotonic()
        page = self.open(file)
        self.assertIn("3,060 pods", page.text_content("#matches"))
        page.fill("[name=q]", "hub169 size3")
        self.assertEqual(page.locator("tbody tr").count(), 3)
        self.assertLess(time.monotonic() - started, 5)
