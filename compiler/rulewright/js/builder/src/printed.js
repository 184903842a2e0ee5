// The printed sheet: the runtime's rows, in the markup of `emit/sheet/printed.html`.
import { keptSheets, keptWith } from "./cast.js";
import { fill, h, morph } from "./dom.js";
import { say } from "./messages.js";
import { book, isRefusal } from "./rules.js";
import { sentence } from "./wording.js";

/** @typedef {import("rulewright-runtime").Layout} Layout */
/** @typedef {import("rulewright-runtime").LayoutRow} Row */
/** @template [T=void] @typedef {import("./slices.js").Work<T>} Work */

/** @param {number} from @param {number} to @param {number} filled */
const marks = (from, to, filled) =>
  Array.from({ length: to - from }, (_, at) => h("i", { class: from + at < filled && "on" }));

/** @param {Row} row @returns {Child} */
function figureOf({ dots, track, value }) {
  if (dots)
    return h(
      "span",
      { class: "dots", role: "img", "aria-label": value },
      marks(0, dots[1], dots[0]),
    );
  if (track) return [h("b", {}, `${track.left}`), track.max !== null && ` / ${track.max}`];
  return value && h("b", {}, value);
}

/** In fives. @param {NonNullable<Row["track"]>} track */
function boxesOf({ left, max, starts_empty }) {
  if (typeof left !== "number" || typeof max !== "number") return false;
  if (max <= 0 || max > printedSheet.mostBoxes) return false;
  return Array.from({ length: Math.ceil(max / 5) }, (_, at) =>
    h("span", {}, marks(5 * at, Math.min(5 * at + 5, max), starts_empty ? left : max - left)),
  );
}

/** @param {Row} row */
function lineOf({ about, line }) {
  if (!about) return line;
  const [, kind, id] = about.split(".");
  const entry = book.entry(kind, id);
  return entry.line ?? entry.text;
}

/** @param {Row} row @param {string[]} columns */
function rowView(row, columns) {
  const colspan = columns.length + 2;
  const boxes = row.track && boxesOf(row.track);
  const line = lineOf(row);
  const plain = row.plain && [" ", h("small", {}, say("sheet.plain", { plain: row.plain }))];
  return h(
    "tbody",
    {},
    h(
      "tr",
      {},
      h("th", { scope: "row" }, row.name, row.note && [" ", h("small", {}, row.note)]),
      h("td", {}, figureOf(row), plain),
      columns.map((_, at) => h("td", {}, row.cells?.[at])),
    ),
    boxes && h("tr", { class: "boxes", "aria-hidden": true }, h("td", { colspan }, boxes)),
    line && h("tr", { class: "line" }, h("td", { colspan }, line)),
  );
}

/** @param {Layout["blocks"][0]} block */
const blockView = ({ name, wide, columns, rows }) =>
  h(
    "table",
    { class: wide && "wide" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "col", colspan: 2 }, name),
        columns.map((column) => h("th", { scope: "col" }, column)),
      ),
    ),
    rows.map((row) => rowView(row, columns)),
  );

/** @param {import("./storage.js").Character} character @returns {Work<Child>} */
export function* printedView(character) {
  const sheets = keptSheets(keptWith(character), { dropBroken: true });
  yield;
  try {
    const { name, rulebook, blocks } = book.layout(character.key, { sheets });
    yield;
    return [
      h("header", {}, h("h1", {}, name), h("p", {}, rulebook)),
      h("div", { class: "blocks" }, blocks.map(blockView)),
    ];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return sentence(error.message);
  }
}

/**
 * In a shadow tree, which the site's own styles do not reach.
 * @param {Element} paper @param {Child} printed
 * @param {boolean} isNew it has only now come into sight, and is laid out a table at a time
 * @returns {Work}
 */
export function* showPrinted(paper, printed, isNew) {
  const shadow = paper.shadowRoot ?? paper.attachShadow({ mode: "open" });
  const sheet = h("div", { class: "printed" }, printed);
  const blocks = sheet.querySelector(".blocks");
  const tables = isNew && blocks ? [...blocks.children] : [];
  for (const table of tables) table.remove();
  // Until it is whole, this keeps what follows it out of sight.
  if (isNew) blocks?.setAttribute("style", "margin-bottom: 200vh");
  if (isNew || !shadow.lastElementChild) fill(shadow, h("style", {}, printedSheet.style), sheet);
  else morph(shadow.lastElementChild, sheet);
  for (const table of tables) {
    paper.getBoundingClientRect();
    yield;
    blocks?.append(table);
  }
  blocks?.removeAttribute("style");
}
