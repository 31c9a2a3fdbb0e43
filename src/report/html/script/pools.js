// What a pool is: its machines, taints and labels.

/* global element, badge, scroller */
/* exported settingList, poolTable */

function settingList(settings) {
  if (!settings.length) return element("span.quiet", {}, "none");
  return element("ul.settings", {}, settings.map((setting) => element("li", {}, element("code", {}, setting))));
}

const nodeFacts = ({ provider, size, roles }) => [provider, size && `size ${size}`, roles && `for ${roles}`].filter(Boolean);

function poolTable(cluster, pools) {
  const headings = ["Pool", "Nodes", "Taints", "Labels"];
  const row = (pool) =>
    element(
      "tr",
      {},
      element(
        "th",
        { scope: "row" },
        element("span", {}, pool.name),
        pool.change && badge("changed", pool.change),
        pool.place && element("small", {}, pool.place),
      ),
      element("td", {}, pool.machines, nodeFacts(pool).map((fact) => element("small", {}, fact))),
      element("td", {}, settingList(pool.taints)),
      element("td", {}, settingList(pool.labels)),
    );
  const head = element("thead", {}, element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text))));
  const table = element("table.list", {}, head, element("tbody", {}, pools.map(row)));
  return scroller(`The pools of ${cluster.name ?? "the cluster"}`, table);
}
