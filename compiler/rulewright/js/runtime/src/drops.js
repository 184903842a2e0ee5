// Dropping picks, and what is refunded.

import { describe, fits, release } from "./grants.js";
import { Journal, testsOf } from "./journal.js";
import { divide, multiply, negate } from "./numbers.js";
import { Bill, countAgainstLimit } from "./prices.js";
import { buyOf } from "./ratings.js";
import { losing } from "./support.js";

/** @import { Section, Sell } from "../bundle.js" */
/** @import { Holding } from "./progress.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

/**
 * A pick from `start` has no history, so it counts as bought at this stage's price.
 * @param {Journal} journal @param {Section} section @param {Holding} holding
 */
function priceNow({ book, progress, step }, section, { key, thing, path }) {
  const buy = buyOf(book.stages.at(step.stage), section);
  if (!buy) return [];
  const trial = new Journal(progress.fork());
  trial.step.stage = step.stage;
  trial.progress.update(section, key, null);
  const bill = new Bill(trial, path);
  bill.charge(section, buy, [thing, book.blank(section.type)], thing.quantity);
  return [...bill.costs];
}

/**
 * Drops the latest picks that fit: one, or in a section with quantities as many as it says.
 * @param {Journal} journal @param {Section} section @param {Sell} sell @param {Thing} wanted
 * @param {Path} path
 */
export function drop(journal, section, sell, wanted, path) {
  const { book, progress } = journal;
  const fitting = progress
    .held(section)
    .filter(({ thing }) => thing.quantity > 0 && fits(book, wanted, thing));
  const bought = fitting.filter((held) => !held.source);
  const owned = bought.reduce((total, held) => total + held.thing.quantity, 0);
  let left = wanted.quantity;
  if (owned < left) {
    let message = `${describe(book, wanted)} is not owned, so it cannot be dropped`;
    if (owned) {
      message = `only ${owned} of ${wanted.name} can be dropped, not ${left}`;
    } else if (fitting.length) {
      message = `${wanted.name} was granted by ${fitting[0].grantedBy}, and goes only with that`;
    }
    journal.report("not_owned", path, message);
    const paid = sell.refund_paid && buyOf(book.stages.at(journal.step.stage), section)?.pay;
    for (const { budget } of [...(sell.refund ?? []), ...(paid || [])])
      journal.step.unrefunded.add(budget);
    return;
  }
  countAgainstLimit(journal, sell.limit, "sell", section, path);
  losing(journal, section, path, () => {
    for (const holding of bought.reverse()) {
      if (left <= 0) break;
      const count = Math.min(left, holding.thing.quantity);
      left -= count;
      sellBack(journal, section, sell, holding, count, path);
    }
  });
}

/**
 * @param {Journal} journal @param {Section} section @param {Sell} sell @param {Holding} holding
 * @param {number} count @param {Path} path
 */
function sellBack(journal, section, sell, holding, count, path) {
  const { book, progress } = journal;
  const { thing, paid = [] } = holding;
  journal.review(testsOf(sell.requires, thing), thing.name, path, false);
  const share = divide(count, thing.quantity);
  const bill = new Bill(journal, path);
  bill.refund(sell, [thing], count);
  for (const [budget, cost] of sell.refund_paid
    ? (paid ?? priceNow(journal, section, holding))
    : []) {
    if (!progress.account(budget).closed) bill.spend(budget, negate(multiply(cost, share)));
  }
  bill.post(`Drop ${describe(book, thing.but({ quantity: count }))}`);
  giveUp(journal, section, holding, count, path);
}

/**
 * Removes some of a pick's quantity, or the pick.
 * @param {Journal} journal @param {Section} section @param {Holding} holding
 * @param {number} count @param {Path} path
 */
export function giveUp(journal, section, holding, count, path) {
  const { thing, paid = [] } = holding;
  const quantity = thing.quantity - count;
  if (Math.min(quantity, thing.quantity) <= 0) {
    release(journal, section, holding, path);
    return;
  }
  const share = divide(quantity, thing.quantity);
  journal.progress.update(section, holding.key, {
    ...holding,
    thing: thing.but({ quantity, answers: new Map(thing.answers).set("quantity", quantity) }),
    paid: paid?.map(([budget, cost]) => [budget, multiply(cost, share)]) ?? null,
  });
  journal.changed(path);
}
