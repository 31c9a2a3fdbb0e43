// What only some commands give: the causes of `why`, a comparison, a move and a diff.

/* global element, prose, section, scroller, data */
/* exported causeSections, resultSections */

const DIFF_STYLES = { "+": ".added", "-": ".removed", "@": ".quiet" };

function causeCard(cause, position) {
  return element(
    "article.cause",
    {},
    element("h3", {}, position ? "Or: " : "Cause: ", cause.kind),
    element("p", {}, prose(cause.summary)),
    cause.evidence.map((words) => element("blockquote", {}, words)),
    cause.notes.map((note) => element("p.quiet", {}, prose(note))),
    cause.remedy && element("p.help", {}, element("b", {}, "To do "), prose(cause.remedy)),
  );
}

function causeSections() {
  const byPod = Map.groupBy(data.causes, (cause) => cause.heading);
  return [...byPod].map(([heading, causes]) => section(prose(heading), causes.map(causeCard)));
}

const lineList = (lines) => element("ul.lines", {}, lines.map((line) => element("li", {}, prose(line))));

function baseSections({ changes, consequences }) {
  const nothing = element("p.quiet", {}, "It moves no pod, and alters no pool's taints or labels.");
  return [
    section("What the change does", changes.length ? lineList(changes) : nothing),
    consequences.length > 0 && section("What applying it will do", lineList(consequences)),
  ];
}

function moveSection(title, [headings, ...rows]) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text[0] + text.slice(1).toLowerCase())));
  const body = rows.map((cells) => element("tr", {}, cells.map((text) => element("td", {}, text))));
  const table = element("table.list", {}, element("thead", {}, head), element("tbody", {}, body));
  return rows.length > 0 && section(title, scroller(title, table));
}

function diffSection(lines) {
  const drawn = lines.map((line) => element(`span${DIFF_STYLES[line[0]] ?? ""}`, {}, `${line}\n`));
  return section("What would change in the files", element("pre.diff", {}, drawn));
}

function resultSections() {
  const sections = data.base ? baseSections(data.base) : [];
  if (data.migration) {
    const [pools, pods] = data.migration.tables;
    sections.push(moveSection("The new pools", pools), moveSection("Where the pods go", pods));
  }
  if (data.diff.length) sections.push(diffSection(data.diff));
  return sections.filter(Boolean);
}
