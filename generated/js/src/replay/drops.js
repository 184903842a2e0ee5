// Dropping picks, and what is refunded.

import { message } from "../messages/messages.js";
import { occasions } from "../values/bonuses.js";
import { attempt } from "../values/errors.js";
import { divide, less, multiply, sum } from "../values/numbers.js";
import { fits, toJson } from "../values/things.js";
import { marksInUse } from "./binding.js";
import { grantAnew, release, useUp } from "./grants.js";
import { testsOf } from "./journal.js";
import { weightiestFirst } from "./ordering.js";
import { Bill, buyOf, countAgainstLimit } from "./prices.js";
import { losing } from "./support.js";
import { describe } from "./vacancy.js";

/** @import { Grant, Section, Sell } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Holding } from "./progress.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/**
 * A pick from `start` has no history, so it counts as bought at this stage's price.
 * @param {Journal} journal @param {Section} section @param {Holding} holding
 */
function priceNow(journal, section, { key, thing, path }) {
  const { book, step } = journal;
  const buy = buyOf(book.stages.at(step.stage), section);
  if (!buy) return [];
  const trial = journal.trial();
  trial.progress.update(section, key, null);
  const bill = new Bill(trial, path);
  bill.charge(section, buy, [thing, book.blank(section.type)], thing.quantity);
  return [...bill.costs];
}

/**
 * Drops one pick that fits, or a quantity: spare ones first, bought ones, the latest.
 * @param {Journal} journal @param {Section} section @param {Sell} sell @param {Thing} wanted
 * @param {Path} path
 */
export function drop(journal, section, sell, wanted, path) {
  const { book, progress } = journal;
  const held = progress.held(section);
  journal.countSearch(held.length);
  const fitting = held.filter(({ thing }) => thing.quantity > 0 && fits(book, wanted, thing));
  const grantedBy = fitting.find((holding) => holding.grantedBy)?.grantedBy;
  const inUse = section.marked && fitting.length > 1 ? marksInUse(journal, section) : new Set();
  const droppable = fitting.filter(({ source }) => sell.granted || !source).reverse();
  /** @type {Holding[]} */
  const going = [];
  let [owned, left] = [0, wanted.quantity];
  for (const holding of weightiestFirst(droppable, ({ thing, source }) => [
    !inUse.has(thing.mark),
    !source,
  ])) {
    if (owned >= left) break;
    going.push(holding);
    owned += holding.thing.quantity;
  }
  if (owned < left) {
    let words = message("verdict.not_owned", { pick: describe(book, wanted) });
    if (owned) {
      words = message("verdict.too_few_owned", { name: wanted.name, owned, count: left });
    } else if (grantedBy) {
      words = message("verdict.granted_stays", { name: wanted.name, source: grantedBy });
    }
    if (!progress.faults.unread.has(section.id)) journal.report("not_owned", path, words);
    const paid = sell.refund_paid && buyOf(book.stages.at(journal.step.stage), section)?.pay;
    for (const { budget } of [...(sell.refund ?? []), ...(paid || [])])
      journal.step.unrefunded.add(budget);
    return;
  }
  countAgainstLimit(journal, sell.limit, "sell", section, path);
  losing(journal, section, path, () => {
    for (const holding of going) {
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
  const { book, step } = journal;
  const { thing, paid = [] } = holding;
  journal.review(testsOf(sell.requires, thing), thing.name, path, false);
  const share = divide(count, thing.quantity);
  const bill = new Bill(journal, path);
  bill.refund(sell.refund, [thing], count);
  bill.repay(sell.refund_paid ? (paid ?? priceNow(journal, section, holding)) : [], share);
  bill.post(message("verdict.drop", { pick: describe(book, thing.but({ quantity: count })) }));
  const cost = sum(bill.costs.values());
  if (holding.source) useUp(journal, section, holding, less(cost, 0));
  [step.buyingOff, step.refunding] = [less(0, cost), less(cost, 0)];
  giveUp(journal, section, holding, count, path);
  step.buyingOff = step.refunding = false;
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
  /** @type {Holding} */
  const rest = {
    ...holding,
    thing: thing.but({ quantity, answers: new Map(thing.answers).set("quantity", quantity) }),
    paid: paid?.map(([budget, cost]) => [budget, multiply(cost, share)]) ?? null,
  };
  journal.progress.update(section, holding.key, rest);
  journal.changed(path);
  if (journal.progress.grantsMade.has(holding.key)) regrant(journal, section, thing, rest, path);
}

/**
 * Grants that depend on a pick's quantity are made again for what is left of it.
 * @param {Journal} journal @param {Section} section @param {Thing} whole @param {Holding} rest
 * @param {Path} path
 */
function regrant(journal, section, whole, rest, path) {
  const [{ book, progress }, { key, thing }] = [journal, rest];
  const earlier = progress.held(section).slice(0, progress.position(section, key));
  const series = book.series(section, whole);
  const rank = earlier.filter((holding) => book.series(section, holding.thing) === series).length;
  const grants = book.terms(section, whole).grantsBetween(rank, rank + 1);
  if (outcomes(journal, grants, whole) === outcomes(journal, grants, thing)) return;
  grantAnew(journal, section, key, grants, path);
}

/** @param {Journal} journal @param {Grant[]} grants @param {Thing} source */
function outcomes({ progress }, grants, source) {
  /** @param {Grant} grant */
  const of = (grant) =>
    Array.from(occasions(grant, progress.character, source), (args) =>
      [grant.entry, grant.amount, grant.choose, ...Object.values(grant.choices ?? {})].map(
        (rule) => rule && progress.run(rule, ...args),
      ),
    );
  return JSON.stringify(
    toJson(
      attempt(
        () => grants.flatMap(of),
        () => [],
      ),
    ),
  );
}
