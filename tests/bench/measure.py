"""Prints the table of docs/performance.md."""

import json
import os
import shlex
import shutil
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import inputs
import keystrokes
from support import Tofu, run

# A folder with the jupyterhub chart, which is not ours to ship.
CHART = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else None
HELM = f"helm template hub {shlex.quote(str(CHART))} -f" if CHART else None
# A checkout of 2i2c-org/infrastructure.
REAL_FLEET = Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else None
REAL_HUBS = 171
ROUNDS = 5


@dataclass
class Work:
    title: str
    make: Callable[[Path, int], None]
    arguments: str
    # What the output must hold at a given scale: a text, and how often.
    answer: Callable[[int], tuple[str, int]]
    peer: str | None
    # How often the peer would have to run to do the same.
    peer_runs: int = 1


WORKS = [
    Work("`gke-to-k8s` on one pool", inputs.one_pool, "gke-to-k8s pool.yaml",
         lambda scale: ("effect: NoSchedule", 2 * scale), "yq .config.taints pool.yaml"),
    Work("`pools` on 5,000 nodes", inputs.node_list, "pools nodes.json",
         lambda _: ("taint hub.jupyter.org/dedicated=pool-", 10), "jq '.items[].spec.taints' nodes.json"),
    Work("`pools` on a Terraform root", inputs.terraform_root, "pools .",
         lambda scale: ("taint dedicated=pool", 9 * scale), "unshare -rn sh -c 'rm -rf .terraform*; tofu init && tofu test'"),
    Work("`check` of one release", inputs.one_release, "check pools.yaml -f values.yaml",
         lambda scale: (f" {6 + 12 * scale} landed, 0 stranded", 1), HELM and f"{HELM} values.yaml"),
    Work("`check` of 30 clusters, 170 hubs", inputs.fleet, "check",
         lambda scale: (f" {18 * 170 * scale} landed, 0 stranded", 1), HELM and f"{HELM} common.yaml -f hub0.yaml", 170),
    Work("`validate` of 5,000 files with 50 roots", inputs.repository, "validate .",
         lambda scale: (f"Checked {50 * scale} pools", 1), None),
]


def seconds(commands: list[tuple[str, Tofu]]) -> list[float]:
    """The median of each. A shared machine's speed drifts, so the commands take turns."""
    times: list[list[float]] = [[] for _ in commands]
    os.sync()
    for _ in range(ROUNDS):
        for (command, place), own in zip(commands, times):
            report = Path(place.scratch.name, "times.json")
            runs = 30 if own and own[0] < 0.1 else 2
            run("hyperfine", "-N", "--warmup=1", f"--runs={runs}", f"--export-json={report}", command, cwd=place.root, env=place.env)
            own += json.loads(report.read_text())["results"][0]["times"]
    return [statistics.median(own) for own in times]


def megabytes(command: str, place: Tofu) -> float:
    """A child starts with its parent's peak, so a fresh, small interpreter starts this one. That floor is about 8 MB."""
    probe = ("import os, sys; null = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]\n"
             "print(os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=null), 0)[2].ru_maxrss)")
    return int(run(sys.executable, "-ISc", probe, *shlex.split(command), cwd=place.root, env=place.env)) / 1000


def row(work: Work) -> str:
    command = f"{shlex.quote(os.environ['TAINTCONV'])} {work.arguments}"
    with Tofu() as small, Tofu() as large:
        for scale, place in ((1, small), (10, large)):
            work.make(place.root, scale)
            text, times = work.answer(scale)
            assert run(*shlex.split(command), cwd=place.root).count(text) == times, f"{work.title}: a wrong answer"
        size = sum(path.stat().st_size for path in small.root.rglob("*") if path.is_file())
        memory, large_memory = megabytes(command, small), megabytes(command, large)
        if work.peer:
            small.mock_providers()
        ours, large_ours, *peers = seconds([(command, small), (command, large)] + ([(work.peer, small)] if work.peer else []))
        against = ["", ""]
        if work.peer:
            peer = peers[0] * work.peer_runs
            against = [f"{peer * 1000:,.1f} ms, {megabytes(work.peer, small):.0f} MB", f"{peer / ours:.1f}x"]
    cells = [work.title, f"{size / 1000:,.1f} kB", f"{ours * 1000:,.1f} ms, {memory:.0f} MB", *against,
             f"{large_ours / ours:.1f}x time, {large_memory / memory:.1f}x memory"]
    return f"| {' | '.join(cells)} |"


def real_fleet(checkout: Path) -> None:
    """With the taintconv.yaml that `init` drafts, and with none."""
    check = f"{shlex.quote(os.environ['TAINTCONV'])} check --repo ."
    with Tofu() as surveyed, Tofu() as stated, Tofu() as hub:
        for place in (surveyed, stated):
            shutil.copytree(checkout, place.root, symlinks=True, dirs_exist_ok=True)
        run(os.environ["TAINTCONV"], "init", cwd=stated.root)
        inputs.one_release(hub.root, 1)
        answers = [json.loads(run(*shlex.split(check), "--json", cwd=place.root))["workloads"] for place in (surveyed, stated)]
        assert answers[0] == answers[1] and len(answers[0]) > 10 * REAL_HUBS, "the real fleet: a wrong answer"
        *ours, helm = seconds([(check, stated), (check, surveyed), (f"{HELM} values.yaml", hub)])
        print(f"\n| `check` | taintconv | Faster than {REAL_HUBS} runs of `helm template`, by |\n|---|---|---|")
        for title, place, time in zip(("From the `taintconv.yaml` that `init` drafts", "With no config"), (stated, surveyed), ours):
            print(f"| {title} | {time * 1000:,.0f} ms, {megabytes(check, place):.0f} MB | {helm * REAL_HUBS / time:.0f}x |")
        # The own values file of every tenth hub, so each cluster counts by its number of hubs.
        files = [file for file in sorted(stated.root.glob("config/clusters/*/*.values.yaml"))
                 if not any(word in file.name for word in ("secret", "common", "support")) and "name: " in file.read_text()]
        print(f"\n{keystrokes.measure(stated.root, files[::10], 1000)}")


print("| Work | Input | taintconv | Peer | Faster by | At ten times the size |\n|---|---|---|---|---|---|")
for each in WORKS:
    print(row(each), flush=True)
with Tofu() as scratch:
    inputs.fleet(scratch.root, 1)
    print(f"\n{keystrokes.measure(scratch.root, sorted(scratch.root.glob('hub*.yaml')), 10_000)}")
if REAL_FLEET:
    real_fleet(REAL_FLEET)
