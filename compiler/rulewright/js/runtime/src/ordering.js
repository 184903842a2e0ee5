// The forgiving order: a purchase waits until its requirements hold.

/** @import { Journal, Test } from "./journal.js" */
/** @import { Terms } from "./terms.js" */

/**
 * @typedef {object} Purchase
 * @property {boolean} done
 * @property {Terms} terms
 * @property {(journal: Journal) => Test[]} tests what must hold for its next increment
 * @property {(journal: Journal, forced?: boolean) => boolean} advance buys as much as it legally
 *   can, or all of it with what is wrong reported; true if any
 * @property {(journal: Journal) => () => void} assume lets formulas see it as bought, until the
 *   function that it gives is called
 */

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
  while (waiting.length) {
    root(journal, waiting).advance(journal, true);
    waiting = takeLegal(
      journal,
      waiting.filter((purchase) => !purchase.done),
    );
  }
}

/**
 * The purchase to blame: one that the others would not help, since they may be waiting for it.
 * @param {Journal} journal @param {Purchase[]} waiting
 */
function root(journal, waiting) {
  const tests = waiting.map((purchase) => purchase.tests(journal));
  const undoings = waiting.map((purchase) => purchase.assume(journal));
  const hopeless = tests.map((its) => !journal.passes(its));
  for (const undo of undoings.reverse()) undo();
  // In a ring, one that counts the others is likelier at fault than one that names another.
  const counts = tests.map((its) => its.some(([condition]) => condition.holds.reads));
  return foremost(waiting, (purchase, at) => [
    hopeless[at],
    purchase.terms.grants.length > 0,
    counts[at],
  ]);
}

/**
 * The first item with the weightiest reasons. Each reason outweighs all those after it.
 * @template T
 * @param {T[]} items @param {(item: T, position: number) => boolean[]} reasons
 */
export function foremost(items, reasons) {
  const weights = items.map((item, at) =>
    reasons(item, at).reduce((weight, reason) => 2 * weight + Number(reason), 0),
  );
  return items[weights.indexOf(weights.reduce((a, b) => Math.max(a, b)))];
}
