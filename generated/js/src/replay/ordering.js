// The forgiving order: a purchase waits until its requirements hold.

import { assuming } from "./progress.js";

/** @import { Journal } from "./journal.js" */
/** @import { Test } from "./step_record.js" */

/**
 * @typedef {object} Purchase
 * @property {boolean} done
 * @property {boolean} hasGrants
 * @property {(journal: Journal) => boolean} isReady whether its next increment is legal now
 * @property {(journal: Journal) => boolean} isFragile whether gaining something else can make it illegal
 * @property {(journal: Journal) => Test[]} tests what must hold for its next increment
 * @property {(journal: Journal, forced?: boolean, share?: number) => boolean} advance buys as much
 *   as it legally can, or all of it with what is wrong reported, but stops after about one
 *   `share`-th of the whole; true if any
 * @property {(journal: Journal) => () => void} assume lets formulas see it as bought, until the
 *   function that it gives is called
 */

/** How many mistakes, or losses, of one list are each judged alone. The rest go in groups. */
export const ONE_AT_A_TIME = 16;

/** Groups double in size, so that a list of n mistakes takes log n rounds more. @param {number} judged */
export const groupSize = (judged) => Math.max(1, judged - ONE_AT_A_TIME);

/**
 * Goes through the purchases until a pass takes none, and returns what is left.
 * @param {Journal} journal @param {Purchase[]} purchases
 */
export function takeLegal(journal, purchases) {
  let waiting = purchases;
  for (let moved = true; waiting.length && moved; ) {
    moved = waiting.map((purchase) => purchase.advance(journal)).includes(true);
    waiting = waiting.filter((purchase) => !purchase.done);
  }
  return waiting;
}

/** @param {Journal} journal @param {Purchase[]} purchases */
export function settle(journal, purchases) {
  let waiting = takeLegal(journal, purchases);
  for (let blamed = 0; waiting.length; ) {
    for (const purchase of culprits(journal, waiting).slice(0, groupSize(blamed))) {
      blamed++;
      purchase.advance(journal);
      if (!purchase.done) purchase.advance(journal, true);
    }
    waiting = takeLegal(
      journal,
      waiting.filter((purchase) => !purchase.done),
    );
  }
}

/**
 * The purchases to blame: those that would fail even if all the others were bought.
 * @param {Journal} journal @param {Purchase[]} waiting
 */
function culprits(journal, waiting) {
  const all = waiting.map((purchase) => ({ purchase, tests: purchase.tests(journal) }));
  const undoings = waiting.map((purchase) => purchase.assume(journal));
  const hopeless = assuming(undoings, () => all.filter(({ tests }) => !journal.passes(tests)));
  // In a ring, one that counts the others is likelier at fault than one that names another.
  return weightiestFirst(hopeless.length ? hopeless : all, ({ purchase, tests }) => [
    purchase.hasGrants,
    tests.some(([condition]) => condition.holds.reads),
    !journal.passes(tests),
  ]).map(({ purchase }) => purchase);
}

/**
 * Each reason outweighs all those after it.
 * @template T
 * @param {T[]} items @param {(item: T) => boolean[]} reasons
 */
export function weightiestFirst(items, reasons) {
  return items
    .map((item) => ({ item, weight: reasons(item).reduce((sum, it) => 2 * sum + Number(it), 0) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ item }) => item);
}
