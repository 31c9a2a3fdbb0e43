// The filters, and drawing the page for the state in its URL.

/* global byId, count, FILTERS, readState, amendState, data, SHOWS, select, findingsSection, closePanel, leavePanel */
/* global clustersSection, causeSections, resultSections, drawBanner */

const control = (name) => byId("filters").querySelector(`[name=${name}]`);
const hasClusters = data.clusters.some((cluster) => cluster.pools.length || cluster.pods.length);

/** A value from the URL is offered even if the report lacks it, so that the empty page explains itself. */
function offer(name, values, chosen, labelOf = (value) => value) {
  const all = [...new Set([...values, chosen])].filter(Boolean);
  control(name).replaceChildren(new Option("All", ""), ...all.map((value) => new Option(labelOf(value), value)));
  control(name).value = chosen ?? "";
  control(name).parentElement.hidden = !all.length;
}

function drawFilters(state) {
  const sorted = (things, field) => things.map((thing) => thing[field]).sort();
  const clusters = data.clusters.filter((cluster) => !state.cluster || cluster.name === state.cluster);
  const pods = clusters.flatMap((cluster) => cluster.pods);
  const shows = Object.keys(SHOWS).filter((name) => pods.length && (name !== "changed" || data.base));
  offer("cluster", sorted(data.clusters, "name"), state.cluster);
  offer("release", sorted(pods, "release"), state.release);
  offer("pool", sorted(clusters.flatMap((cluster) => cluster.pools), "name"), state.pool);
  offer("show", shows, state.show, (name) => SHOWS[name]?.label ?? name);
  if (control("q").value !== (state.q ?? "")) control("q").value = state.q ?? "";
  byId("clear").hidden = !FILTERS.some((name) => state[name]);
}

function matches({ clusters, findings }) {
  const total = (field) => clusters.reduce((sum, view) => sum + view[field].length, 0);
  const hasPods = data.clusters.some((cluster) => cluster.pods.length);
  const rows = hasPods ? count(total("pods"), "pod") : count(total("pools"), "pool");
  return `${hasClusters ? `${rows} and ` : ""}${count(findings.length, "finding")} on show`;
}

function draw() {
  const state = readState();
  const selected = select(state);
  closePanel();
  drawFilters(state);
  byId("matches").textContent = matches(selected);
  if (data.findings.length || data.base) byId("findings").replaceChildren(findingsSection(selected.findings));
  if (hasClusters) byId("clusters").replaceChildren(clustersSection(selected.clusters, state));
  byId("chosen")?.focus();
}

/** A release or a pool stays picked only if the new cluster has one of that name. */
function pickCluster(name) {
  const { release, pool } = readState();
  const clusters = data.clusters.filter((cluster) => !name || cluster.name === name);
  return {
    cluster: name,
    release: clusters.some((cluster) => cluster.pods.some((pod) => pod.release === release)) && release,
    pool: clusters.some((cluster) => cluster.pools.some((each) => each.name === pool)) && pool,
  };
}

byId("filters").addEventListener("input", ({ target: { name, value } }) => {
  // A search is one step for Back, however many keys it takes.
  const isAStep = name !== "q" || !readState().q;
  amendState({ ...(name === "cluster" ? pickCluster(value) : { [name]: value }), pod: "", on: "" }, isAStep);
  draw();
});

addEventListener("hashchange", () => {
  draw();
  // The link that was followed is gone, and the keyboard needs a place to go on from.
  if (!byId("chosen") && !document.activeElement.matches("select, input")) byId("matches").focus();
});

addEventListener("keydown", ({ key }) => key === "Escape" && !byId("panel").hidden && leavePanel());
byId("close").onclick = leavePanel;

drawBanner();
byId("filters").hidden = !hasClusters && !data.findings.length;
byId("causes").append(...causeSections());
byId("results").append(...resultSections());
draw();
