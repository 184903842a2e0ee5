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
  const hopeless = waiting.filter((_, position) => !journal.passes(tests[position]));
  for (const undo of undoings.reverse()) undo();
  const suspects = hopeless.length ? hopeless : waiting;
  return suspects.find((purchase) => purchase.terms.grants.length) ?? suspects[0];
}
