// Whether a merged bundle still has everything that its rules name.

import { definitionsOf, eachPart, operations } from "./walk.js";

/** @import { Json } from "./walk.js" */

/** @type {Record<string, string>} */
const GROUP_OF = {
  entries: "kinds",
  section: "sections",
  option: "options",
  budget: "budgets",
  pool: "pools",
  link: "links",
  table: "tables",
};
const OF_EVERY_ENTRY = ["name", "granted", "quantity", "owner"];
const LINK = /\]\(rule:(entries\.[^.)]+\.[^.)]+|[^.)]+\.[^.)]+)/g;

/** @param {Json} bundle */
export function isWhole(bundle) {
  const definitions = definitionsOf(bundle);
  const known = new Set();
  for (const [group, things] of Object.entries(bundle)) {
    for (const it of Array.isArray(things) ? things : [])
      known.add(group === "checks" ? it.address : `${group}.${it.id}`);
  }
  for (const { id, order = [] } of bundle.kinds)
    for (const entry of order) known.add(`entries.${id}.${entry}`);
  const fields = new Set(OF_EVERY_ENTRY);
  for (const { attributes = {} } of bundle.kinds)
    for (const id of Object.keys(attributes)) fields.add(id);

  /** @param {any[]} operation */
  const fits = ([op, id, ...rest]) => {
    if (op === "entry") return known.has(`entries.${id}.${rest[0]}`);
    if (op === "field" || op === "stated") return fields.has(id);
    if (op === "call" || op === "derived" || op === "roll") {
      const used = definitions.get(`${op} ${id}`);
      return used && (used.inputs?.length ?? 0) === rest.length;
    }
    const group = Object.hasOwn(GROUP_OF, op) && GROUP_OF[op];
    return !group || known.has(`${group}.${id}`);
  };
  /** @param {Json} part @returns {Generator<boolean>} */
  function* findings(part) {
    for (const operation of operations(part.tree)) yield Boolean(fits(operation));
    for (const kind of part.base ? (part.kinds ?? []) : []) yield known.has(`kinds.${kind}`);
    if (part.budget) yield known.has(`budgets.${part.budget}`);
    if (part.section) yield known.has(`sections.${part.section}`);
    if (part.action) yield ["sections", "budgets"].some((it) => known.has(`${it}.${part.to}`));
    for (const [, address] of `${part.text ?? ""}`.matchAll(LINK))
      yield known.has(address) || !Object.hasOwn(bundle, address.split(".")[0]);
  }
  const { changes: _changes, actions: _actions, sheet: _sheet, ...rules } = bundle;
  let whole = Object.keys(bundle.entries).every((kind) => known.has(`kinds.${kind}`));
  for (const { id, paths = [] } of bundle.kinds)
    whole &&= paths.flat().every((/** @type {string} */ it) => known.has(`entries.${id}.${it}`));
  eachPart(rules, (part) => {
    whole &&= [...findings(part)].every(Boolean);
  });
  return whole;
}
