// Adding up bonuses, afresh each time.

import { add, atMost, equal, less, max, min, sum } from "./numbers.js";

/** @import { Bonus, Grant } from "../bundle.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Thing } from "./things.js" */

/**
 * The arguments for each time that a grant or a bonus applies, or would but for its `when`.
 * @param {Bonus | Grant} effect @param {Progress} progress @param {Thing} source
 */
export function* occasions({ each, when }, progress, source, always = false) {
  const all = each ? Array.from(progress.run(each, source), (item) => [source, item]) : [[source]];
  for (const args of all) if (always || !when || progress.run(when, ...args)) yield args;
}

/** @param {Progress} progress @param {string} to @returns {Generator<[Bonus, Thing]>} */
function* active(progress, to) {
  for (const { section, ids } of progress.book.bonusSources(to)) {
    const rated = section.form === "ratings";
    const view = progress.now.get(section.id);
    const taken = new Map();
    for (const thing of rated ? view.things() : [view].flat()) {
      if (!thing.key || (ids && !ids.has(thing.id))) continue;
      taken.set(thing.key, (taken.get(thing.key) ?? 0) + 1);
      const { bonuses, ranks } = progress.book.terms(section, thing);
      const level = (rated ? view : taken).get(thing.key);
      const reached = ranks.filter((rank) => (rated ? atMost : equal)(rank.at, level));
      for (const bonus of less(0, level) ? bonuses : []) yield [bonus, thing];
      for (const bonus of reached.flatMap((rank) => rank.bonuses ?? [])) yield [bonus, thing];
    }
  }
}

/**
 * On one rating of the section `to`, or with no entry on that derived value.
 * @param {Progress} progress @param {string} to @param {Thing | null} entry
 */
export function totalBonus(progress, to, entry) {
  /** @param {Bonus} bonus @param {unknown[]} args */
  const misses = (bonus, args) =>
    entry && bonus.entry && ![entry.key, entry.id].includes(progress.run(bonus.entry, ...args).key);
  /** @type {Num} */
  let total = 0;
  const [best, worst] = [new Map(), new Map()];
  for (const [bonus, source] of active(progress, to)) {
    // The target comes first: the condition of a bonus on another rating may read this one.
    if (bonus.to !== to || (!bonus.each && misses(bonus, [source]))) continue;
    for (const args of occasions(bonus, progress, source)) {
      if (misses(bonus, args)) continue;
      const amount = progress.run(bonus.amount, ...args);
      if (bonus.stacks === false) {
        best.set(bonus.type, max(best.get(bonus.type) ?? 0, amount));
        worst.set(bonus.type, min(worst.get(bonus.type) ?? 0, amount));
      } else {
        total = add(total, amount);
      }
    }
  }
  return sum([total, ...best.values(), ...worst.values()]);
}
