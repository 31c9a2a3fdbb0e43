// The list of clusters, the worst first.

/* global element, count, tally, link, section, disclosure, addressOf, data, countFindings, countPods, poolTable, grid, legend */
/* exported clustersSection */

const MOST_OPEN_CLUSTERS = 3;

function countsOf(view) {
  const { error, warning } = countFindings(view.findings);
  return { error, warning, ...countPods(view.pods) };
}

function worstFirst(a, b) {
  const differences = ["stranded", "error", "changed", "unknown", "warning"].map((kind) => b.counts[kind] - a.counts[kind]);
  return differences.find(Boolean) ?? 0;
}

function clusterBody(view, state) {
  const { cluster, pods, pools } = view;
  const drawPools = () => poolTable(cluster, pools);
  const isOneOfSeveral = cluster.name && !state.cluster && data.clusters.length > 1;
  const alone = addressOf({ ...state, cluster: cluster.name, pod: "", on: "" });
  const only = isOneOfSeveral && element("p.actions", {}, link(alone, "Only this cluster, with its findings"));
  if (!cluster.pods.length) return [pools.length ? drawPools() : element("p.quiet", {}, "It has no pools."), only];
  return [
    ...(pods.length ? grid(view, state) : [element("p.quiet", {}, "No pod matches.")]),
    pools.length > 0 && disclosure("details.plain", "The pools' machines, taints and labels", drawPools, false),
    only,
  ];
}

function clusterDetails(view, state, open) {
  const { cluster, pods, pools, counts } = view;
  const size = [cluster.pods.length > 0 && count(pods.length, "pod"), count(pools.length, "pool")];
  const summary = [
    element("h3", {}, cluster.name ?? "The cluster"),
    " ",
    tally(counts),
    element("span.size", {}, size.filter(Boolean).join(" · ")),
  ];
  const holdsChosenPod = pods.some((pod) => pod.key === state.pod);
  return disclosure(`details.cluster${counts.error ? ".error" : ""}`, summary, () => clusterBody(view, state), open || holdsChosenPod);
}

function clustersSection(views, state) {
  const sorted = views.map((view) => ({ ...view, counts: countsOf(view) })).sort(worstFirst);
  const hasPods = data.clusters.some((cluster) => cluster.pods.length);
  // Among many grids, open ones would hide the list.
  const isOpen = !hasPods || sorted.length <= MOST_OPEN_CLUSTERS;
  return section(
    hasPods ? "Pods and pools" : "Pools",
    hasPods && sorted.length > 0 && legend(Boolean(data.base)),
    sorted.map((view) => clusterDetails(view, state, isOpen)),
    !sorted.length && element("p.quiet", {}, "None for these filters."),
  );
}
