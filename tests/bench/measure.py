"""Prints the table of docs/performance.md."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import inputs
from support import Tofu, run

# One `helm template` of the jupyterhub chart on two cores, with Helm 4.2.0. The chart is not ours to ship.
HELM_SECONDS = 0.114


@dataclass
class Work:
    title: str
    make: Callable[[Path, int], None]
    arguments: str
    # What the output must hold at a given scale: a text, and how often.
    answer: Callable[[int], tuple[str, int]]
    # A command, or a stated time in seconds.
    peer: str | float


WORKS = [
    Work("`gke-to-k8s` on one pool", inputs.one_pool, "gke-to-k8s pool.yaml",
         lambda scale: ("effect: NoSchedule", 2 * scale), "yq .config.taints pool.yaml"),
    Work("`pools` on 5,000 nodes", inputs.node_list, "pools nodes.json",
         lambda _: ("taint hub.jupyter.org/dedicated=pool-", 10), "jq '.items[].spec.taints' nodes.json"),
    Work("`pools` on a Terraform root", inputs.terraform_root, "pools .",
         lambda scale: ("taint dedicated=pool", 9 * scale), "unshare -rn sh -c 'rm -rf .terraform*; tofu init && tofu test'"),
    Work("`check` of one release", inputs.one_release, "check pools.yaml -f values.yaml",
         lambda scale: (f" {6 + 12 * scale} landed, 0 stranded", 1), HELM_SECONDS),
    Work("`check` of 30 clusters, 170 hubs", inputs.fleet, "check",
         lambda scale: (f" {18 * 170 * scale} landed, 0 stranded", 1), 170 * HELM_SECONDS),
]


def seconds(command: str, place: Tofu) -> float:
    report = Path(place.scratch.name, "times.json")
    run("hyperfine", "-N", "--warmup=2", "--min-runs=5", "--max-runs=300", f"--export-json={report}", command, cwd=place.root, env=place.env)
    return float(json.loads(report.read_text())["results"][0]["median"])


def megabytes(command: str, place: Tofu) -> float:
    """A child starts with its parent's peak, so a fresh, small interpreter starts this one. That floor is about 8 MB."""
    probe = ("import os, sys; null = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]\n"
             "print(os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=null), 0)[2].ru_maxrss)")
    return int(run(sys.executable, "-ISc", probe, *shlex.split(command), cwd=place.root, env=place.env)) / 1000


def row(work: Work) -> str:
    command, ours, cells = f"{shlex.quote(os.environ['TAINTCONV'])} {work.arguments}", [], []
    for scale in (1, 10):
        with Tofu() as place:
            work.make(place.root, scale)
            text, times = work.answer(scale)
            assert run(*shlex.split(command), cwd=place.root).count(text) == times, f"{work.title}: a wrong answer"
            ours.append((seconds(command, place), megabytes(command, place)))
            if scale == 1:
                size = sum(path.stat().st_size for path in place.root.iterdir())
                place.mock_providers()
                peer = seconds(work.peer, place) if isinstance(work.peer, str) else work.peer
                peer_memory = f", {megabytes(work.peer, place):.0f} MB" if isinstance(work.peer, str) else " (stated)"
                cells = [work.title, f"{size / 1000:,.1f} kB", f"{ours[0][0] * 1000:,.1f} ms, {ours[0][1]:.0f} MB",
                         f"{peer * 1000:,.1f} ms{peer_memory}", f"{peer / ours[0][0]:.1f}x"]
    growth = f"{ours[1][0] / ours[0][0]:.1f}x time, {ours[1][1] / ours[0][1]:.1f}x memory"
    return f"| {' | '.join([*cells, growth])} |"


print("| Work | Input | taintconv | Peer | Faster by | At ten times the size |\n|---|---|---|---|---|---|")
for each in WORKS:
    print(row(each), flush=True)
