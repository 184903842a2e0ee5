// The figures of a pool, from what a character has spent of it or gained.

import { same } from "./functions.js";
import { max, min, subtract, sum } from "./numbers.js";
import { Thing, ThingMap } from "./things.js";

/** @import { Formula, Pool } from "../../bundle.js" */
/** @import { Character } from "./character.js" */
/** @import { Num } from "./numbers.js" */

/** How far a pool is from its start, by sort. Without sorts, the one key is empty. @typedef {ReadonlyMap<string, Num>} Marks */

/** Those that each have this pool. @param {Character} character @param {Pool} pool @returns {Thing[]} */
export function entriesOf(character, { section = "" }) {
  const held = character.now.get(section);
  if (held instanceof Thing) return held.key ? [held] : [];
  return held instanceof ThingMap ? held.things() : [...held];
}

/** A printed entry stands for the first copy of it that is held. @param {Character} character @param {Pool} pool @param {Thing | null} entry */
export function poolKey(character, pool, entry) {
  if (!entry) return pool.id;
  const owned = entriesOf(character, pool).find((it) => same(it, entry)) ?? entry;
  return `${pool.id} ${owned.mark || owned.key}`;
}

/** @param {Character} character @param {Pool} pool @param {Thing | null} entry @returns {Marks} */
export const marksOf = (character, pool, entry) =>
  character.pools.get(poolKey(character, pool, entry)) ?? new Map();

/** @param {Character} character @param {Formula | undefined} rule @param {Thing | null} entry @returns {Num | null} */
export const limit = (character, rule, entry) =>
  rule ? character.run(rule, ...(entry ? [entry] : [])) : null;

/**
 * @param {Character} character @param {Pool} pool @param {string} name `left`, `max`, `spent`, or `spent.SORT`
 * @param {Thing | null} entry @returns {Num}
 */
export function figureOf(character, pool, name, entry) {
  const [marks, [figure, sort]] = [marksOf(character, pool, entry), name.split(".")];
  const moved = sort ? (marks.get(sort) ?? 0) : sum(marks.values());
  if (figure === "spent") return moved;
  const most = limit(character, pool.max, entry);
  if (figure === "max") return most ?? 0;
  if (pool.starts_empty) return most === null ? moved : min(moved, most);
  return max(subtract(most ?? 0, moved), limit(character, pool.min, entry) ?? 0);
}
