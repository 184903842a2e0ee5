// What the compiler settles from a whole book, settled again for a mix of books.

import { Catalog } from "../values/catalog.js";
import { Terms } from "../values/terms.js";
import { Conflict } from "./merge.js";
import { definitionsOf, eachPart, operations, same } from "./walk.js";

/** @import { Json } from "./walk.js" */

/** The sections in which an entry counts as itself. @param {Json[]} sections @param {string} kind */
const holders = (sections, kind) =>
  sections
    .filter((it) => it.form === "picks" && it.entry_rules !== false && it.type.kinds.includes(kind))
    .map(({ id }) => id);

/**
 * A copy that can be merged: as if compiled for these sections, and without defaults.
 * @param {Json} original @param {Json[]} sections
 */
export function unlinked({ source: _source, ...original }, sections) {
  /** @type {Json} */
  const bundle = structuredClone(original);
  /** @param {any} tree @param {string[]} pinned @returns {any} */
  const rewritten = (tree, pinned) => {
    if (!Array.isArray(tree)) return tree;
    const asks = tree[0] === "or" ? tree.slice(1) : [tree];
    const [op, entry] = Array.isArray(asks[0]) ? asks[0] : [];
    if (op === "owns" && entry[0] === "entry") {
      const anywhere = (/** @type {string[]} */ ids) =>
        ids.map((id) => ["owns", entry, ["section", id]]);
      const own = holders(bundle.sections, entry[1]);
      if (same(asks, anywhere(own)) && !pinned.includes(`${own[0]}.${entry[2]}`)) {
        const ways = anywhere(holders(sections, entry[1]));
        return ways.length > 1 ? ["or", ...ways] : (ways[0] ?? tree);
      }
    }
    return tree.map((part) => rewritten(part, pinned));
  };
  eachPart(bundle, (part) => {
    if ("tree" in part) part.tree = rewritten(part.tree, part.pinned ?? []);
  });
  for (const entry of entriesOf(bundle)) {
    for (const id of entry.defaulted ?? []) delete entry.fields[id];
    delete entry.defaulted;
    delete entry.prices; // another expansion may change them, and offers have the true ones
  }
  return bundle;
}

/** @param {Json} bundle @returns {Json[]} */
const entriesOf = ({ entries }) => Object.values(entries).flatMap(Object.values);

/** Completes a merged bundle in place. @param {Json} mix @param {Json[]} sides */
export function link(mix, sides) {
  fillDefaults(mix);
  openPaths(mix);
  noteUsage(mix, sides);
  spreadReads(mix, sides);
  spreadMovingBases(mix);
}

/** @param {Json} mix */
function fillDefaults(mix) {
  for (const { id: kind, fields = [], choices = [], order = [] } of mix.kinds) {
    const homes = mix.sections.filter((/** @type {Json} */ it) => it.type.kinds?.includes(kind));
    const shared = [...choices, ...homes.flatMap((/** @type {Json} */ it) => it.choices ?? [])];
    for (const entry of order.map((/** @type {string} */ id) => mix.entries[kind][id])) {
      const known = new Set(fields.map((/** @type {Json} */ { id }) => id));
      if (Object.keys(entry.fields).some((id) => !known.has(id))) throw new Conflict();
      for (const { id, optional, default: value } of fields) {
        if (Object.hasOwn(entry.fields, id)) continue;
        const chosen = [...shared, ...(entry.choices ?? [])].some((it) => it.id === id);
        if (value === undefined && !optional && !chosen) throw new Conflict();
        if (value === undefined) continue;
        entry.fields[id] = value;
        entry.defaulted = [...(entry.defaulted ?? []), id];
      }
    }
  }
}

/** An entry that starts a path needs no other, though the other book leads one to it. @param {Json} mix */
function openPaths(mix) {
  for (const { id: kind, paths = [] } of mix.kinds) {
    for (const [first] of paths) {
      const entry = mix.entries[kind][first];
      if (entry?.requires)
        entry.requires = entry.requires.filter((/** @type {Json} */ it) => !it.paths);
    }
  }
}

/** A replay skips the work that no rule needs, so what either book needs is done. @param {Json} mix @param {Json[]} sides */
function noteUsage(mix, sides) {
  /** @type {Json[]} */
  const all = sides.flatMap(({ sections }) => sections);
  const marked = new Set(all.flatMap((it) => (it.marked ? it.type.kinds : [])));
  for (const section of mix.sections) {
    const versions = all.filter(({ id }) => id === section.id);
    section.needed = true;
    if (versions.length < sides.length || versions.some((it) => !it.steady)) delete section.steady;
    if (versions.some((it) => it.asked)) section.asked = true;
    if (section.form === "picks" && section.type.kinds.some(marked.has, marked))
      section.marked = true;
    const tracked = versions.flatMap((it) => it.tracked ?? []);
    if (tracked.length) section.tracked = [...new Set(tracked)];
  }
}

/** A rule may use a formula that the other book has changed. @param {Json} mix @param {Json[]} sides */
function spreadReads(mix, sides) {
  const [definitions, ...before] = [mix, ...sides].map(definitionsOf);
  /** The sections that each formula reads through changed ones; null if it uses none. @type {Map<Json, string[] | null>} */
  const known = new Map();
  const open = new Set();
  /** @param {Json} formula @returns {string[] | null} */
  const changedReads = (formula) => {
    if (known.has(formula)) return known.get(formula) ?? null;
    open.add(formula);
    /** @type {string[] | null} */
    let reads = null;
    for (const [op, id] of operations(formula.tree)) {
      const key = `${op} ${id}`;
      const used = typeof id === "string" ? definitions.get(key) : undefined;
      if (!used || (used.body === formula && used.recursive)) continue;
      if (open.has(used.body)) throw new Conflict();
      const inner = changedReads(used.body);
      const old = before.flatMap((side) => side.get(key) ?? []);
      if (inner || old.some(({ body }) => !same(body.tree, used.body.tree)))
        reads = [...(reads ?? []), ...(inner ?? []), ...(used.body.reads ?? [])];
    }
    open.delete(formula);
    known.set(formula, reads);
    return reads;
  };
  eachPart(mix, (part) => {
    if (part.holds && part.code !== "excluded" && changedReads(part.holds))
      part.order_matters = true;
    const more = "tree" in part ? changedReads(part) : null;
    if (more?.length) part.reads = [...new Set([...(part.reads ?? []), ...more])].sort();
  });
}

/** One book's entries may take a base that the other made depend on the character. @param {Json} mix */
function spreadMovingBases(mix) {
  const catalog = new Catalog(/** @type {any} */ (mix));
  /** @type {{section: string, entry: string}[]} */
  const moving = mix.moving_bases;
  for (const section of catalog.rules.sections.filter(({ form }) => form === "ratings")) {
    const { byId } = catalog.entries(section.type.kinds);
    /** @param {string} id */
    const baseOf = (id) => {
      const entry = byId.get(id);
      if (!entry) throw new Conflict();
      const choices = catalog.choices(entry.kind, entry, section);
      return !choices.length && new Terms(catalog.kinds.at(entry.kind), entry, section, []).base;
    };
    const listed = moving.filter((it) => it.section === section.id);
    const last = new Map(listed.map((it) => [baseOf(it.entry), it]));
    const ids = new Set(listed.map(({ entry }) => entry));
    for (const entry of [...byId.keys()].filter((id) => !ids.has(id))) {
      const base = baseOf(entry);
      if (!base || !(last.has(base) || base.reads)) continue;
      const like = last.get(base);
      moving.splice(like ? moving.indexOf(like) : moving.length, 0, { section: section.id, entry });
    }
  }
}
