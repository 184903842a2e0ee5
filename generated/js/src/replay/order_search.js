// Finding an order for the purchases of a `start`, where one of them can shut out another.
//
// A depth-first search over what has been bought. It tries first the moves that take no waiting
// purchase further from its requirements, so it seldom backtracks.

import { less, sum } from "../values/numbers.js";
import { takeLegal } from "./ordering.js";

/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Purchase } from "./ordering.js" */

/**
 * `shortfalls` has each waiting purchase for which order matters.
 * @typedef {{state: Journal, left: Purchase[], order: number[], shortfalls: Map<number, Num>}} Node
 */

const MOST_MOVES_TRIED = 5_000;
/** After a dead end, with no better order found. An illegal start would otherwise take them all. */
const MOST_MOVES_IN_VAIN = 300;
/** Moves times purchases, as each move copies the character. */
const MOST_WORK = 1_000_000;
/** A large rating or number rises in about this many moves. */
export const SLICES = 64;

/** @param {Purchase} purchase @returns {Purchase} */
export const copy = (purchase) =>
  Object.assign(Object.create(Object.getPrototypeOf(purchase)), purchase);

/**
 * Whether the listed order leaves something waiting that an earlier place might let in.
 * @param {Journal} journal @param {Purchase[]} purchases
 */
function orderMayHelp(journal, purchases) {
  const trial = journal.trial();
  return takeLegal(trial, purchases.map(copy))
    .flatMap((purchase) => purchase.tests(trial))
    .some(
      (test) =>
        (test[0].order_matters || test[0].address.includes(".ranks.")) && !trial.passes([test]),
    );
}

/**
 * The positions of the purchases to advance first. If none will do, the best that was found.
 * @param {Journal} journal @param {Purchase[]} purchases
 */
export function findOrder(journal, purchases) {
  const fragile = [...purchases.keys()].filter((at) => purchases[at].isFragile(journal));
  if (!fragile.length || !orderMayHelp(journal, purchases)) return [];
  const most = Math.min(MOST_MOVES_TRIED, Math.floor(MOST_WORK / purchases.length));
  let tries = most;
  const seen = new Set();
  const preferred = new Set([...fragile, ...[...purchases.keys()].reverse()]);

  /** @param {Journal} state @param {Purchase[]} left @param {number[]} order @returns {Node} */
  const node = (state, left, order) => {
    const shortfalls = new Map();
    for (const at of fragile.filter((at) => !left[at].done)) {
      const failed = left[at].tests(state).filter((test) => !state.passes([test]));
      shortfalls.set(at, sum(failed.map((test) => state.shortfall(test))));
    }
    return { state, left, order, shortfalls };
  };

  /** @param {Node} parent */
  function* children(parent) {
    const harmful = [];
    for (const at of preferred) {
      const [purchase, order] = [parent.left[at], [...parent.order, at]];
      if (purchase.done || seen.size >= tries || !purchase.isReady(parent.state)) continue;
      const reached = order.toSorted().join();
      if (seen.has(reached)) continue;
      seen.add(reached);
      const [state, left] = [parent.state.trial(), parent.left.with(at, copy(purchase))];
      left[at].advance(state, false, SLICES);
      const child = node(state, left, order);
      const harms = [...child.shortfalls].some(
        ([other, gap]) => other !== at && less(parent.shortfalls.get(other) ?? 0, gap),
      );
      if (harms) harmful.push(child);
      else yield child;
    }
    yield* harmful;
  }

  let best = node(journal, purchases, []);
  for (const stack = [children(best)]; stack.length && best.shortfalls.size; ) {
    const { value: child } = stack[stack.length - 1].next();
    if (!child) {
      stack.pop();
      tries = Math.min(tries, seen.size + MOST_MOVES_IN_VAIN);
      continue;
    }
    stack.push(children(child));
    if (child.shortfalls.size < best.shortfalls.size) [best, tries] = [child, most];
  }
  return best.order;
}
