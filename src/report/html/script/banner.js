// The outcome of the whole report, whatever the filters are.

/* global byId, element, count, tally, data, select, countFindings, countPods */
/* exported drawBanner */

const TONE_MARKS = { broken: "✕", doubtful: "!", clear: "✓", neutral: "i" };

const haveNoPool = (pods) => `${count(pods, "pod")} ${pods === 1 ? "has" : "have"} no pool`;

function outcomeOfChange(pods, { error, warning }) {
  const isNewlyStranded = (pod) => pod.verdict === "stranded" && pod.before && pod.before.verdict !== "stranded";
  const stranded = pods.filter(isNewlyStranded).length;
  if (error) return ["broken", `The change ${stranded ? `strands ${count(stranded, "pod")}` : `brings ${count(error, "error")}`}`];
  if (warning) return ["doubtful", `The change brings ${count(warning, "warning")}`];
  return [data.isAllClear || !pods.length ? "clear" : "doubtful", "The change brings no error or warning"];
}

function outcomeOfCheck({ error, stranded, unknown }) {
  if (data.isAllClear) return ["clear", `Every pod has a pool${data.ignored ? ", apart from what is ignored" : ""}`];
  if (stranded) return [error ? "broken" : "doubtful", haveNoPool(stranded)];
  if (error) return ["broken", count(error, "error")];
  if (unknown) return ["doubtful", `${count(unknown, "pod")} may or may not have a pool`];
  return ["doubtful", "Every pod that was read lands, but doubts remain"];
}

/** A tone and a headline. */
function outcome(pods, counts) {
  const { error, warning } = counts;
  if (data.migration?.isWritten) return [warning ? "doubtful" : "clear", "The move is written"];
  if (data.migration) return [error ? "broken" : "doubtful", "No file was changed"];
  if (data.base) return outcomeOfChange(pods, counts);
  if (pods.length) return outcomeOfCheck(counts);
  if (error) return ["broken", count(error, "error")];
  if (data.causes.length) {
    const pending = new Set(data.causes.map((cause) => cause.heading)).size;
    return ["doubtful", pending === 1 ? `Cause: ${data.causes[0].kind}` : `The causes for ${count(pending, "pod")}`];
  }
  if (warning) return ["doubtful", count(warning, "warning")];
  // No pod was judged, so this must not look like an all-clear.
  const pools = data.clusters.flatMap((cluster) => cluster.pools).length;
  return ["neutral", pools ? `${count(pools, "pool")}, and no error or warning` : "No error or warning"];
}

function scope(pods) {
  const named = data.clusters.filter((cluster) => cluster.name);
  const pools = data.clusters.flatMap((cluster) => cluster.pools);
  const things = [[named.length, "cluster"], [pools.length, "pool"], [pods.length, "pod"], ...data.validated];
  return [
    ...things.filter(([number]) => number).map(([number, noun]) => count(number, noun)),
    data.unreadPlaces > 0 && `${count(data.unreadPlaces, "place")} not read`,
    data.ignored > 0 && `${count(data.ignored, "finding")} ignored`,
    data.base && "only new findings",
  ];
}

function drawBanner() {
  const pods = data.clusters.flatMap((cluster) => cluster.pods);
  const { error, warning } = countFindings(select({}).findings);
  const counts = { error, warning, ...countPods(pods) };
  const [tone, headline] = outcome(pods, counts);
  document.title = `${TONE_MARKS[tone]} ${headline} · taintconv`;
  byId("banner").className = tone;
  byId("banner").replaceChildren(
    element("span.emblem", { ariaHidden: "true" }, TONE_MARKS[tone]),
    element("div", {}, element("h1", {}, headline), element("p", {}, ["taintconv", ...scope(pods)].filter(Boolean).join(" · "))),
    tally(counts),
  );
}
