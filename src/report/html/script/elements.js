// The small pieces that the page is built from. Text is only ever put in as text.

/* exported byId, element, count, prose, badge, tally, link, section, disclosure, paged, scroller */

const MARKS = { error: "✕", stranded: "✕", warning: "!", unknown: "?", note: "i", tight: "≈", changed: "Δ", clear: "✓" };

const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** `name` is a tag and its classes, as in `p.quiet`. A child that is false, null or empty is left out. */
function element(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  if (classes.length) made.className = classes.join(" ");
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** A sentence, with what it quotes set as code. */
const prose = (text) => text.split(/(`[^`]+`)/).map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));

const badge = (kind, text) => element(`span.badge.${kind}`, {}, element("b", { ariaHidden: "true" }, MARKS[kind]), text);

/** A badge for each kind that there is any of. */
function tally(numbers) {
  const words = (kind, number) =>
    ["error", "warning", "note"].includes(kind) ? count(number, kind) : `${number.toLocaleString("en")} ${kind}`;
  const present = Object.entries(numbers).filter(([, number]) => number);
  return element("span.tally", {}, ...present.map(([kind, number]) => [badge(kind, words(kind, number)), " "]));
}

const link = (href, ...children) => element("a", { href }, ...children);
const section = (title, ...children) => element("section", {}, element("h2", {}, title), ...children);

/** Its body is drawn when it is first opened, so a large fleet stays quick. */
function disclosure(name, summary, drawBody, open) {
  const details = element(name, { open }, element("summary", {}, summary));
  const fill = () => {
    if (details.open && details.children.length === 1) details.append(element("div.body", {}, drawBody()));
  };
  details.addEventListener("toggle", fill);
  fill();
  return details;
}

/** Draws `size` of the items into `holder`, and gives the button that draws as many more. */
function paged(items, size, holder, draw) {
  const button = element("button.more", { type: "button" });
  let drawn = 0;
  const drawNext = () => {
    const page = items.slice(drawn, drawn + size).map((item, index) => draw(item, drawn + index));
    holder.append(...page);
    drawn += page.length;
    button.textContent = `Show more (${items.length - drawn} left)`;
    button.hidden = drawn === items.length;
    return page;
  };
  button.onclick = () => drawNext()[0].querySelector("summary, a, [tabindex]")?.focus();
  drawNext();
  return button;
}

/** For what may be wider than the page. The keyboard can scroll it. */
const scroller = (label, content) => element("div.scroller", { tabIndex: 0, role: "region", ariaLabel: label }, content);
