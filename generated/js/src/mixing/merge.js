// A three-way merge of bundles: what each of two expansions did to their common base.

import { BY_ID, isData, isObject, same } from "./walk.js";

/** @import { Json } from "./walk.js" */

/** The two cannot be joined. */
export class Conflict extends Error {}

/** Where the two differ only in how a rule is shown, either will do. */
const SHOWN = new Set(["sheet", "shortfall", "message", "shows"]);
/** What both add to these counts twice. */
const EFFECTS = ["grants", "bonuses"];
const IDS = ["id", "section", "budget", "at", "key", "address"];

/** @param {Json} base @param {Json} ours @param {Json} theirs @returns {Json} */
export const mergeBundles = (base, ours, theirs) => merge(base, ours, theirs, []);

/**
 * @param {any} base @param {any} ours @param {any} theirs @param {string[]} path
 * @param {number} [ids] how many levels from here are keyed by an author's ids
 * @returns {any}
 */
function merge(base, ours, theirs, path, ids = 0) {
  const key = path.at(-1) ?? "";
  if (same(base, theirs)) return ours;
  if (same(base, ours)) return theirs;
  if (Array.isArray(ours ?? theirs) && (key !== "tree" || ids) && key !== "clauses")
    return mergeLists(base ?? [], ours ?? [], theirs ?? [], path);
  if (ours === undefined || theirs === undefined) return base === undefined ? ours : undefined;
  if (!isObject(ours) || !isObject(theirs)) {
    if (key === "tree" && !ids && !same(ours, theirs) && !path.some((it) => SHOWN.has(it)))
      throw new Conflict();
    return ours;
  }
  if (key === "requires" && ours.paths) return mergePaths(base, ours, theirs);
  const merged = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])].map((inner) => {
    const sides = [base, ours, theirs].map((it) =>
      it && Object.hasOwn(it, inner) ? it[inner] : undefined,
    );
    const keyed = isData(inner, sides[1]) ? Infinity : BY_ID.has(inner) ? 1 : 0;
    const below = ids ? ids - 1 : keyed + Number(inner === "entries");
    return [inner, merge(sides[0], sides[1], sides[2], [...path, inner], below)];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** What makes an item of one list the same item in another. @param {any} item @param {string[]} path */
function identity(item, path) {
  if (!isObject(item)) return JSON.stringify(item);
  if (path.at(-1) === "requires") return item.paths ? "paths" : JSON.stringify(item.holds.tree);
  if (path.at(-1) === "moving_bases") return `${item.section}.${item.entry}`;
  if (path.at(-1) === "sheet") return item.id ?? `${item.name}`;
  const key = path.at(-1) === "show" ? undefined : IDS.find((key) => key in item);
  const plain = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    ["english", "reads", "cells"].includes(key) ? undefined : value;
  return key ? `${item[key]}` : JSON.stringify(item, plain);
}

/** @param {any[]} base @param {any[]} ours @param {any[]} theirs @param {string[]} path */
function mergeLists(base, ours, theirs, path) {
  const [old, own, other] = [base, ours, theirs].map((items) => {
    /** @type {Map<string, any>} */
    const found = new Map();
    for (const item of items) {
      let key = identity(item, path);
      while (found.has(key)) key += "+";
      found.set(key, item);
    }
    return found;
  });
  const name = path.at(-1) ?? "";
  const merged = [...own]
    .filter(([key]) => other.has(key) || !old.has(key))
    .map(([key, item]) => {
      const joined = other.has(key) ? merge(old.get(key), item, other.get(key), path) : item;
      return { key, item: joined };
    });
  const keys = [...other.keys()];
  // What an expansion adds goes last, unless it stands before something of the base.
  const tail = keys.findLastIndex((key) => old.has(key));
  for (const [position, key] of keys.entries()) {
    if (old.has(key) || (own.has(key) && !EFFECTS.includes(name))) continue;
    const before = () => merged.findIndex((it) => it.key === keys[position - 1]) + 1;
    merged.splice(position > tail ? merged.length : before(), 0, { key, item: other.get(key) });
  }
  const items = merged.map(({ item }) => item);
  return name === "requires" ? renumbered(items) : items;
}

/** A requirement's address has its place in the list. @param {Json[]} conditions */
function renumbered(conditions) {
  const stated = conditions.filter(({ paths }) => !paths);
  const numbered = stated.map((condition, position) => {
    const number = stated.length > 1 ? `.${position}` : "";
    const address = condition.address.replace(/(?<=\.requires)(\.\d+)?$/, number);
    return { ...condition, address };
  });
  return [...conditions.filter(({ paths }) => paths), ...numbered];
}

/** Both may lead new paths to one entry. @param {Json | undefined} base @param {Json} ours @param {Json} theirs */
function mergePaths(base, ours, theirs) {
  /** @param {Json | undefined} condition @returns {Json[]} */
  const ways = (condition) =>
    (condition?.paths ?? []).map((/** @type {string[]} */ path, /** @type {number} */ at) => {
      const { tree } = /** @type {Json} */ (condition).holds;
      return { id: path.join(), path, tree: condition?.paths.length > 1 ? tree[at + 1] : tree };
    });
  const merged = mergeLists(ways(base), ways(ours), ways(theirs), ["paths"]);
  const tree = merged.length > 1 ? ["or", ...merged.map((way) => way.tree)] : merged[0].tree;
  return { ...ours, paths: merged.map(({ path }) => path), holds: { ...ours.holds, tree } };
}
