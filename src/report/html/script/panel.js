// The panel at the foot of the window: the chosen cell's reason, and its pod's findings.

/* global byId, element, prose, link, addressOf, amendState, data, findingsOf, findingCard, settingList */
/* exported ANSWERS, answerAtTheBase, openPanel, enterPanel, closePanel, leavePanel */

const ANSWERS = {
  y: { mark: "✓", style: "yes", words: "lands on" },
  t: { mark: "≈", style: "tight", words: "is a tight fit on" },
  "?": { mark: "?", style: "unknown", words: "may or may not land on" },
  n: { mark: "–", style: "no", words: "cannot land on" },
  x: { mark: "–", style: "no", words: "cannot land on" },
};
const OLD_ANSWERS = { y: "it could land there", "?": "that was unknown", n: "it could not land there" };
const VERDICT_WORDS = { lands: "has a pool", unknown: "may or may not have a pool", stranded: "can land on no pool" };

let chosenCell = null;

/** The cell's letter at the base, if it was another. A base has only `y`, `?` and `n`. */
function answerAtTheBase(pod, pool) {
  const old = pod.before?.answers?.[pool.position];
  return old === pod.answers[pool.position].replace("t", "y").replace("x", "n") ? undefined : old;
}

const fact = (term, description) => [element("dt", {}, term), element("dd", {}, description)];

function aboutCell(pod, pool) {
  const reason = data.reasons[pod.reasons[pool.position]];
  const old = answerAtTheBase(pod, pool);
  const words = ANSWERS[pod.answers[pool.position]].words;
  return [
    element("h2", {}, element("bdi", {}, pod.path), " ", element("em", {}, words), " ", element("bdi", {}, pool.name)),
    element(
      "dl",
      {},
      reason && fact("Reason", prose(reason)),
      old && fact("At the base", OLD_ANSWERS[old]),
      fact("Pool's taints", settingList(pool.taints)),
      pool.place && fact("Pool's file", element("code.place", {}, pool.place)),
    ),
  ];
}

function aboutPod(pod) {
  const pools = pod.cluster.pools.filter((pool) => "yt".includes(pod.answers[pool.position]));
  const isNew = pod.before && !pod.before.verdict && !pod.before.answers;
  return [
    element("h2", {}, element("bdi", {}, pod.path), " ", element("em", {}, VERDICT_WORDS[pod.verdict])),
    element(
      "dl",
      {},
      pools.length > 0 && fact("Lands on", pools.map((pool) => pool.name).join(", ")),
      isNew && fact("At the base", "it was not there"),
      pod.before?.verdict && fact("Verdict at the base", pod.before.verdict),
    ),
  ];
}

function ownFindings(pod, pool) {
  const isAboutPool = (finding) => finding.severity !== "note" && finding.parts.some((part) => part.pools.includes(pool));
  const findings = findingsOf(pod.parts);
  findings.sort((a, b) => (b.severity === "error") - (a.severity === "error") || isAboutPool(b) - isAboutPool(a));
  if (findings.length) return findings.map((finding, position) => findingCard(finding, position === 0));
  const ignored = pod.verdict !== "lands" && data.ignored > 0 ? " It may be among the ignored ones." : "";
  return [element("p.quiet", {}, `No finding names this pod.${ignored}`)];
}

/** `pool` is absent for a row's own heading. */
function openPanel(cell, pod, pool) {
  chosenCell?.removeAttribute("aria-selected");
  chosenCell = cell;
  cell.ariaSelected = "true";
  const cluster = pod.cluster.name;
  const shortcuts = element(
    "p.actions",
    {},
    pod.release && link(addressOf({ cluster, release: pod.release }), "Only this release"),
    pool && link(addressOf({ cluster, pool: pool.name }), "Only this pool"),
  );
  byId("reason").replaceChildren(...(pool ? aboutCell(pod, pool) : aboutPod(pod)), shortcuts);
  byId("own-findings").replaceChildren(...ownFindings(pod, pool));
  byId("panel").hidden = false;
  for (const id of ["panel", "reason", "own-findings"]) byId(id).scrollTop = 0;
  amendState({ pod: pod.key, on: pool?.name }, false);
}

const enterPanel = () => (byId("own-findings").querySelector("summary") ?? byId("own-findings")).focus();

function closePanel() {
  chosenCell?.removeAttribute("aria-selected");
  byId("panel").hidden = true;
}

/** Closes it at the user's wish, and hands the keyboard back to the grid. */
function leavePanel() {
  if (byId("panel").contains(document.activeElement)) chosenCell.focus();
  closePanel();
  amendState({ pod: "", on: "" }, false);
}
