// A finding as a card, and the list of them.

/* global element, count, prose, badge, link, section, disclosure, paged, addressOf, addressOfPod, data, SEVERITIES */
/* exported findingCard, findingsSection */

const CARDS_AT_A_TIME = 25;
const FEW_CARDS = 3;
const MOST_ROOTS = 3;
const MOST_NAMED_CLUSTERS = 3;

function placeBlock(place) {
  const [before, marked, after] = place.quote ?? [];
  const caption = [element("code.place", {}, place.name), place.label && element("span", {}, prose(place.label))];
  return element(
    "figure",
    {},
    element("figcaption", {}, caption),
    place.quote && element("pre", {}, before, element("mark", {}, marked), after),
    place.path && element("pre", {}, "at ", element("mark", {}, place.path), " in its output"),
  );
}

/** `label` is for the part's own place. The others have theirs. */
const placeBlocks = (part, label) => part.places.map((place) => placeBlock({ label, ...place }));

/** The parts that tell where to edit: the roots in these clusters, each place once, or else the first. */
function leadsOf({ card, parts }) {
  const roots = card.roots.filter((root) => parts.some((part) => part.clusters[0] === root.clusters[0]));
  const byPlace = Map.groupBy(roots, (root) => root.places[0]?.name);
  return roots.length ? [...byPlace.values()].map(([first]) => first) : [parts[0]];
}

function clusterNames(parts) {
  const names = [...new Set(parts.flatMap((part) => part.clusters.map((cluster) => cluster.name)))].filter(Boolean);
  return names.length > MOST_NAMED_CLUSTERS ? count(names.length, "cluster") : names.join(", ");
}

/** A link to what the part is about. */
function subjectLink({ pods, pools, clusters }) {
  if (pods.length) {
    const pool = pools.find((each) => pods[0].answers[each.position] !== "n");
    return link(addressOfPod(pods[0], pool), pods[0].path, pods.length > 1 && ` and ${pods.length - 1} more`);
  }
  const name = clusters.length === 1 && clusters[0].name;
  return name && link(addressOf({ cluster: name }), name);
}

function partList(parts) {
  const list = element("ul.parts");
  const item = (part) =>
    element(
      "li",
      {},
      subjectLink(part),
      element("p", {}, prose(part.message)),
      part.places.length > 0 && element("code.place", {}, part.places[0].name),
    );
  return [list, paged(parts, CARDS_AT_A_TIME, list, item)];
}

function copyButton(card) {
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy as text");
  button.onclick = async () => {
    await navigator.clipboard.writeText(card.text.join("\n"));
    button.textContent = "Copied";
  };
  return button;
}

function cardBody({ card, parts }, leads) {
  const [lead] = leads;
  const isAlone = parts.length === 1 && leads.length <= MOST_ROOTS;
  const isRoot = lead !== parts[0];
  const hasOwnWords = (!isRoot || parts.length === 1) && parts[0].message !== card.message;
  const all = [...leads.slice(MOST_ROOTS), ...parts];
  return [
    ...leads.slice(0, MOST_ROOTS).flatMap((each) => placeBlocks(each, isRoot && "the likely cause")),
    ...lead.help.map((lines) => element("p.help", {}, element("b", {}, "Help "), prose(lines.join("\n")))),
    ...(isRoot && isAlone ? placeBlocks(parts[0], "where it shows") : []),
    hasOwnWords && element("p.quiet", {}, parts.length > 1 && "For one: ", prose(parts[0].message)),
    !isAlone && disclosure("details.plain", `Where it shows (${all.length})`, () => partList(all), false),
    element("p.actions", {}, isAlone && subjectLink(parts[0]), copyButton(card)),
  ];
}

function findingCard(finding, open) {
  const { card, parts, severity } = finding;
  const leads = leadsOf(finding);
  const [place] = leads[0].places;
  const notes = [clusterNames(parts), card.rule, card.isOld && "also in the base"].filter(Boolean);
  const summary = [
    badge(severity, severity),
    element("span.message", {}, prose(card.message)),
    element("span.facts", {}, place && element("code.place", {}, place.name), notes.map((note) => element("span", {}, note))),
  ];
  return disclosure(`details.finding.${severity}`, summary, () => cardBody(finding, leads), open);
}

function severityGroup(severity, findings, isFirst) {
  const drawBody = () => {
    const list = element("div");
    const isOpen = (position) => isFirst && position === 0 && severity !== "note";
    return [list, paged(findings, CARDS_AT_A_TIME, list, (finding, position) => findingCard(finding, isOpen(position)))];
  };
  const open = severity === "error" || findings.length <= FEW_CARDS || (isFirst && severity === "warning");
  return disclosure("details.group", element("h3", {}, count(findings.length, severity)), drawBody, open);
}

function findingsSection(findings) {
  const groups = SEVERITIES.map((severity) => [severity, findings.filter((finding) => finding.severity === severity)]);
  const present = groups.filter(([, own]) => own.length);
  const none = data.findings.length ? "None for these filters." : "None.";
  return section(
    data.base ? "New findings" : "Findings",
    present.map(([severity, own], position) => severityGroup(severity, own, position === 0)),
    !findings.length && element("p.quiet", {}, none),
  );
}
