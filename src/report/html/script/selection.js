// The report's data, and the part of it that the filters leave.

/* global byId, FILTERS */
/* exported data, SEVERITIES, SHOWS, select, findingsOf, countFindings, countPods */

const data = JSON.parse(byId("data").textContent);

const SEVERITIES = ["error", "warning", "note"];
const VERDICTS = ["stranded", "unknown", "lands"];
const SHOWS = {
  stranded: { label: "Stranded", test: (pod) => pod.verdict === "stranded" },
  problems: { label: "Stranded or unknown", test: (pod) => pod.verdict !== "lands" },
  tight: { label: "Tight fits", test: (pod) => pod.isTight },
  changed: { label: "Changed", test: (pod) => Boolean(pod.before) },
};

function prepareCluster(cluster) {
  const seen = new Map();
  cluster.pools.forEach((pool, position) => (pool.position = position));
  for (const pod of cluster.pods) {
    const owner = pod.release ?? pod.namespace;
    const path = [cluster.name, owner, pod.name].filter(Boolean).join("/");
    const repeats = seen.get(path) ?? 0;
    seen.set(path, repeats + 1);
    Object.assign(pod, { cluster, owner, path, key: repeats ? `${path}#${repeats}` : path, parts: [] });
  }
}

/** Turns a finding's positions into the things themselves, and tells each pod of its findings. */
function prepareCard(card, isOld) {
  card.isOld = isOld;
  for (const part of [...card.parts, ...card.roots]) {
    part.card = card;
    part.clusters = part.clusters.map((position) => data.clusters[position]);
    part.pods = part.pods.map((position) => part.clusters[0].pods[position]);
    part.pools = part.pools.map((position) => part.clusters[0].pools[position]);
  }
  for (const part of card.parts) part.pods.forEach((pod) => pod.parts.push(part));
}

data.clusters.forEach(prepareCluster);
data.findings.forEach((card) => prepareCard(card, false));
data.base?.findings.forEach((card) => prepareCard(card, true));

/** One finding for each card among the parts, weightiest first. It is as severe as the worst of them. */
function findingsOf(parts) {
  const byCard = Map.groupBy(parts, (part) => part.card);
  const findings = [...byCard].map(([card, own]) => ({ card, parts: own, severity: own[0].severity }));
  const weight = (finding) => SEVERITIES.indexOf(finding.severity);
  return findings.sort((a, b) => weight(a) - weight(b));
}

const countFindings = (findings) =>
  Object.fromEntries(SEVERITIES.map((severity) => [severity, findings.filter((each) => each.severity === severity).length]));

const countPods = (pods) => ({
  stranded: pods.filter(SHOWS.stranded.test).length,
  unknown: pods.filter((pod) => pod.verdict === "unknown").length,
  tight: pods.filter(SHOWS.tight.test).length,
  changed: pods.filter(SHOWS.changed.test).length,
});

function podOrder(pod) {
  const isFaulty = pod.parts.some((part) => part.severity === "error");
  return VERDICTS.indexOf(pod.verdict) * 8 + (isFaulty ? 0 : 4) + (pod.before ? 0 : 2) + (pod.isTight ? 0 : 1);
}

/** Whether the texts hold every word of the search. */
function holdsSearch(state, texts) {
  const text = texts.join(" ").toLowerCase();
  return (state.q ?? "").toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

const saysSearch = (state, part) =>
  holdsSearch(state, [part.card.rule, part.card.message, part.message, ...part.places.map((place) => place.name)]);

function narrow(cluster, state) {
  const isPicked = (pod) => (!state.release || pod.release === state.release) && (SHOWS[state.show]?.test?.(pod) ?? true);
  const picked = cluster.pods.filter(isPicked);
  const pods = picked.filter((pod) => holdsSearch(state, [pod.path, pod.verdict]));
  let pools = cluster.pools.filter((pool) => !state.pool || pool.name === state.pool);
  if (!cluster.pods.length) {
    pools = pools.filter((pool) => holdsSearch(state, [cluster.name, pool.name, pool.machines, ...pool.taints, ...pool.labels]));
  }
  pods.sort((a, b) => podOrder(a) - podOrder(b));
  const picksPods = state.release || state.show;
  const isPickedOut = (state.pool && !pools.length) || (picksPods && !picked.length);
  const hasRows = pods.length > 0 || (!cluster.pods.length && pools.length > 0) || !state.q;
  return { cluster, pools, pods, picked: new Set(picked), onShow: new Set(pods), isPickedOut, hasRows, parts: [] };
}

/** A finding goes with its pods. One that has none goes with its pools, or else with its cluster. */
function isKept(part, view, state) {
  if (part.pods.length) {
    const pods = saysSearch(state, part) ? view.picked : view.onShow;
    return part.pods.some((pod) => pods.has(pod));
  }
  if (state.pool && part.pools.length && !part.pools.some((pool) => pool.name === state.pool)) return false;
  return view.hasRows || saysSearch(state, part);
}

/** The clusters on show, each with its pods, pools and findings; and all the findings on show. */
function select(state) {
  const named = data.clusters.filter((cluster) => !state.cluster || cluster.name === state.cluster);
  const views = named.map((cluster) => narrow(cluster, state)).filter((view) => !view.isPickedOut);
  const picksAny = FILTERS.some((name) => name !== "q" && state[name]);
  const parts = [];
  for (const part of data.findings.flatMap((card) => card.parts)) {
    const homes = views.filter((view) => part.clusters.includes(view.cluster) && isKept(part, view, state));
    homes.forEach((view) => view.parts.push(part));
    if (homes.length || (!part.clusters.length && !picksAny && saysSearch(state, part))) parts.push(part);
  }
  const clusters = views.filter((view) => view.hasRows || view.parts.length);
  clusters.forEach((view) => (view.findings = findingsOf(view.parts)));
  return { clusters, findings: findingsOf(parts) };
}
