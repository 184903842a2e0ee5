// The one fold of bonuses over a figure, worked out afresh each time.

import { abs, add, atMost, equal, less } from "./numbers.js";

/** @import { Bonus, Grant } from "../../bundle.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Character } from "./character.js" */
/** @import { Thing } from "./things.js" */

/**
 * The arguments for each time that a grant or a bonus applies, or would but for its `when`.
 * @param {Bonus | Grant} effect @param {Character} character @param {Thing} source
 */
export function* occasions({ each, when }, character, source, always = false) {
  const all = each ? Array.from(character.run(each, source), (item) => [source, item]) : [[source]];
  for (const args of all) if (always || !when || character.run(when, ...args)) yield args;
}

/** @param {Character} character @param {string} to @returns {Generator<[Bonus, Thing]>} */
function* active(character, to) {
  for (const { section, ids } of character.book.bonusSources(to)) {
    const rated = section.form === "ratings";
    const view = character.now.get(section.id);
    const taken = new Map();
    for (const thing of rated ? view.things() : [view].flat()) {
      if (!thing.key || (ids && !ids.has(thing.id))) continue;
      taken.set(thing.key, (taken.get(thing.key) ?? 0) + 1);
      const { bonuses, ranks } = character.book.terms(section, thing);
      const level = (rated ? view : taken).get(thing.key);
      const reached = ranks.filter((rank) => (rated ? atMost : equal)(rank.at, level));
      for (const bonus of less(0, level) ? bonuses : []) yield [bonus, thing];
      for (const bonus of reached.flatMap((rank) => rank.bonuses ?? [])) yield [bonus, thing];
    }
  }
}

/**
 * On one rating of the section `to`, or with no entry on that derived value. Of a type that does
 * not stack, only the best bonus and the worst penalty count.
 * @param {Character} character @param {Num} plain @param {string} to @param {Thing | null} entry
 */
export function foldBonuses(character, plain, to, entry) {
  /** @param {Bonus} bonus @param {unknown[]} args */
  const misses = (bonus, args) =>
    entry &&
    bonus.entry &&
    ![entry.key, entry.id].includes(character.run(bonus.entry, ...args).key);
  const trace = [];
  const strongest = new Map();
  for (const [bonus, source] of active(character, to)) {
    // The target comes first: the condition of a bonus on another rating may read this one.
    if (bonus.to !== to || (!bonus.each && misses(bonus, [source]))) continue;
    for (const args of occasions(bonus, character, source)) {
      if (misses(bonus, args)) continue;
      const amount = character.run(bonus.amount, ...args);
      const applied = { bonus, source, amount, counts: bonus.stacks !== false };
      trace.push(applied);
      const group = `${less(0, amount)} ${bonus.type}`;
      const rival = strongest.get(group);
      if (!rival || less(abs(rival.amount), abs(amount))) strongest.set(group, applied);
    }
  }
  for (const applied of strongest.values()) applied.counts = true;
  const value = trace.reduce((total, it) => (it.counts ? add(total, it.amount) : total), plain);
  return { value, trace };
}
