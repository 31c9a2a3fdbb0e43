// One cluster's pods against its pools.

/* global element, badge, paged, ANSWERS, answerAtTheBase, openPanel, enterPanel */
/* exported grid, legend */

const ROWS_AT_A_TIME = 100;
const MOST_WIDE_COLUMNS = 5;
/** A row's name and its verdict. */
const LEADING_CELLS = 2;
const FAULT = { mark: "✕", style: "fault" };

const changeMark = (properties = { ariaHidden: "true" }) => element("span.delta", properties, "Δ");

function answerCell(pod, pool, isChosen) {
  const letter = pod.answers[pool.position];
  const isAtFault = letter === "x" && pod.parts.some((part) => part.severity !== "note" && part.pools.includes(pool));
  const { mark, style } = isAtFault ? FAULT : ANSWERS[letter];
  const old = answerAtTheBase(pod, pool);
  const words = [`${ANSWERS[letter].words} ${pool.name}`, isAtFault && "because of a fault", old && "changed"];
  const properties = { tabIndex: -1, ariaLabel: words.filter(Boolean).join(", "), id: isChosen ? "chosen" : "" };
  return element(`td.${style}${old ? ".changed" : ""}`, properties, old && changeMark(), mark);
}

function podRow(pod, pools, state) {
  const isChosen = pod.key === state.pod;
  const chosenPool = isChosen && pools.find((pool) => pool.name === state.on);
  const name = [pod.owner && element("span.quiet", {}, `${pod.owner}/`), pod.name];
  const verdict = pod.verdict === "lands" ? "lands" : badge(pod.verdict, pod.verdict);
  return element(
    "tr",
    {},
    element("th", { scope: "row", tabIndex: -1, id: isChosen && !chosenPool ? "chosen" : "" }, name),
    element("td.verdict", { tabIndex: -1 }, verdict, pod.isTight && badge("tight", "tight"), pod.before && badge("changed", "changed")),
    pools.map((pool) => answerCell(pod, pool, pool === chosenPool)),
  );
}

function poolHeading(pool) {
  const mark = pool.change && changeMark({ role: "img", ariaLabel: pool.change, title: pool.change });
  const name = element("span", {}, mark, pool.name);
  return element("th.pool", { scope: "col" }, name, pool.taints.map((taint) => element("small", {}, taint)));
}

function neighbour(cell, key) {
  const row = cell.parentElement;
  const rows = row.parentElement.rows;
  const rowsAway = (steps) => rows[Math.max(0, Math.min(rows.length - 1, row.sectionRowIndex + steps))].cells[cell.cellIndex];
  return {
    ArrowLeft: cell.previousElementSibling ?? cell,
    ArrowRight: cell.nextElementSibling ?? cell,
    ArrowUp: rowsAway(-1),
    ArrowDown: rowsAway(1),
    PageUp: rowsAway(-10),
    PageDown: rowsAway(10),
    Home: row.firstElementChild,
    End: row.lastElementChild,
  }[key];
}

/** Scrolls the cell clear of the grid's own headings, and of the panel. */
function reveal(cell) {
  const table = cell.closest("table");
  const namesWidth = cell.cellIndex ? cell.parentElement.cells[0].offsetWidth : 0;
  table.parentElement.style.scrollPadding = `${table.tHead.offsetHeight}px 0 0 ${namesWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function respond(body, pods, pools) {
  // The grid is one stop for the Tab key: the cell that was last visited.
  let stop = body.rows[0].cells[0];
  stop.tabIndex = 0;
  const choose = (cell) => {
    stop.tabIndex = -1;
    stop = cell;
    stop.tabIndex = 0;
    openPanel(cell, pods[cell.parentElement.sectionRowIndex], pools[cell.cellIndex - LEADING_CELLS]);
    reveal(cell);
  };
  body.addEventListener("focusin", ({ target }) => choose(target));
  body.addEventListener("click", () => body.contains(document.activeElement) && !stop.ariaSelected && choose(stop));
  body.addEventListener("keydown", (event) => {
    // Alt with an arrow is Back or Forward.
    if (event.altKey || event.metaKey) return;
    const next = neighbour(event.target, event.key);
    if (next) {
      event.preventDefault();
      next.focus({ preventScroll: true });
    } else if (event.key === "Enter") {
      event.preventDefault();
      choose(event.target);
      enterPanel();
    }
  });
}

function grid({ cluster, pods, pools }, state) {
  const body = element("tbody");
  const size = Math.max(ROWS_AT_A_TIME, pods.findIndex((pod) => pod.key === state.pod) + 1);
  const more = paged(pods, size, body, (pod) => podRow(pod, pools, state));
  respond(body, pods, pools);
  const headings = ["Pod", "Verdict"].map((text) => element("th", { scope: "col" }, text));
  const table = element(
    pools.length > MOST_WIDE_COLUMNS ? "table.grid.upright" : "table.grid",
    { role: "grid", ariaLabel: `The pods and pools of ${cluster.name ?? "the cluster"}` },
    element("thead", {}, element("tr", {}, headings, pools.map(poolHeading))),
    body,
  );
  return [element("div.scroller", {}, table), more];
}

function legend(hasBase) {
  const entry = ({ mark, style }, words) => element("li", {}, element(`span.${style}`, {}, mark), words);
  return element(
    "ul.legend",
    { ariaLabel: "Legend" },
    entry(ANSWERS.y, "lands"),
    entry(ANSWERS.t, "tight fit"),
    entry(ANSWERS["?"], "unknown"),
    entry(ANSWERS.n, "cannot land"),
    entry(FAULT, "kept off by a fault"),
    hasBase && entry({ mark: changeMark(), style: "changed" }, "changed"),
    element("li", {}, "Choose a cell for its reason. Arrow keys move, and Enter goes to the finding."),
  );
}
