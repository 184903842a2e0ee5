// Working out what a purchase costs, and writing it in the ledger.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { cached } from "../values/catalog.js";
import { bounded } from "../values/functions.js";
import {
  add,
  atMost,
  divide,
  less,
  max,
  min,
  multiply,
  negate,
  subtract,
} from "../values/numbers.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { Buy, Formula, Price, Section, Stage } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Line, Path } from "../values/verdict.js" */

/** For a stage of one step, and for one that repeats. */
const LIMITS = {
  buy: ["verdict.stage_buys", "verdict.step_buys"],
  sell: ["verdict.stage_sells", "verdict.step_sells"],
};

/** How a stage sells a section, if it does. @param {Stage} stage @param {Section} section */
export const buyOf = (stage, section) => stage.buy?.find((buy) => buy.section === section.id);
/** @param {Stage} stage @param {Section} section */
export const sellOf = (stage, section) => stage.sell?.find((sell) => sell.section === section.id);

/** The cost of one item on a sheet, which may be several increments. */
export class Bill {
  /** @type {Map<string, Num>} */
  costs = new Map();
  /** The purchase was refused outright, so its cost is no second mistake. */
  excused = false;
  /** By budget, and then by the name of the adjustment. @type {Map<string, Map<string, Num>>} */
  #changes = new Map();
  #journal;
  #path;
  #line;

  /** @param {Journal} journal @param {Path} path */
  constructor(journal, path) {
    this.#journal = journal;
    this.#path = path;
    this.#line = journal.ledger.length;
  }

  /** @param {string} budget @param {Num} cost */
  spend(budget, cost, unsure = false) {
    const account = this.#journal.progress.character.account(budget);
    account.spent = bounded(add(account.spent, cost));
    if (less(0, cost) && (this.excused || unsure))
      this.#journal.progress.faults.forgive(addressOf("budgets", budget), cost);
    this.costs.set(budget, add(this.costs.get(budget) ?? 0, cost));
  }

  /** @param {Section} section @param {Buy} buy @param {unknown[]} args */
  charge({ id, adjustments = [] }, buy, args, quantity = 1) {
    const journal = this.#journal;
    const { progress } = journal;
    const { pay } = buy;
    if (!pay) return;
    journal.guard(this.#path, () => {
      // All prices are fixed before any is paid, so that their order does not matter.
      const prices = new Map(
        pay.map(({ budget, amount }) => [budget, progress.run(amount, ...args)]),
      );
      let unsure = pay.some(({ amount }) => journal.unsure(amount));
      for (const { name, stages, when, price: adjusted } of adjustments) {
        if (stages && !stages.includes(journal.step.pricedAs.get(id) ?? journal.step.stage))
          continue;
        unsure ||= journal.unsure(when);
        for (const [budget, price] of prices) {
          if (when && !progress.run(when, ...args, price)) continue;
          prices.set(budget, progress.run(adjusted, ...args, price));
          const changes = cached(this.#changes, budget, () => new Map());
          const change = multiply(subtract(prices.get(budget), price), quantity);
          changes.set(name, add(changes.get(name) ?? 0, change));
        }
      }
      for (const [budget, price] of prices) {
        const owed = multiply(price, quantity);
        this.spend(
          budget,
          budget === pay[0].budget ? this.#useFirst(buy, args, owed) : owed,
          unsure,
        );
      }
    });
  }

  /** @param {Buy} buy @param {unknown[]} args @param {Num} price @returns {Num} what is still owed */
  #useFirst(buy, args, price) {
    const { progress } = this.#journal;
    let owed = price;
    for (const { budget, when, worth: rule } of buy.use_first ?? []) {
      if (when && !progress.run(when, ...args)) continue;
      const worth = rule ? progress.run(rule, ...args) : 1;
      const used = min(progress.character.left(budget), less(0, worth) ? divide(owed, worth) : 0);
      if (less(0, used)) {
        this.spend(budget, used);
        owed = subtract(owed, multiply(used, worth));
      }
    }
    return owed;
  }

  /** @param {Price[] | undefined} prices @param {unknown[]} args */
  refund(prices = [], args = [], quantity = 1) {
    const amounts = prices.map(({ amount }) => this.#journal.value(amount, this.#path, 0, ...args));
    for (const [at, { budget }] of prices.entries()) {
      this.spend(budget, negate(multiply(amounts[at], quantity)));
    }
  }

  /**
   * What a lapsed budget paid is gone, but what it received is still owed.
   * @param {Iterable<[string, Num]>} costs @param {Num} share
   */
  repay(costs, share = 1) {
    for (const [budget, cost] of costs) {
      if (less(cost, 0) || !this.#journal.progress.character.account(budget).closed)
        this.spend(budget, negate(multiply(cost, share)));
    }
  }

  /** Its lines go before those of whatever it granted. @param {Words} item */
  post(item) {
    const path = this.#path;
    /** @type {Line[]} */
    const lines = [];
    for (const [budget, cost] of this.costs) {
      const adjustments = [...(this.#changes.get(budget) ?? [])].filter(([, change]) => change);
      if (cost || adjustments.length) lines.push({ path, item, budget, cost, adjustments });
    }
    this.#journal.ledger.splice(this.#line, 0, ...(lines.length ? lines : [{ path, item }]));
  }
}

/**
 * Counts one purchase or sale in this step. False if it is one too many.
 * @param {Journal} journal @param {Formula | undefined} limit @param {"buy" | "sell"} action
 * @param {Section} section @param {Path} path
 */
export function countAgainstLimit(journal, limit, action, section, path) {
  if (!limit) return true;
  const { step } = journal;
  const rule = addressOf("stages", step.stage, action, section.id, "limit");
  const count = (step.counts.get(rule) ?? 0) + 1;
  step.counts.set(rule, count);
  const most = journal.value(limit, path, count);
  if (atMost(count, most) || journal.doubts(limit)) return true;
  if (step.isNews(rule)) {
    const stage = journal.book.stages.at(step.stage);
    const key = LIMITS[action][stage.repeats ? 1 : 0];
    journal.report(
      "over_limit",
      path,
      message(key, { stage: stage.name, section: section.name, most: max(most, 0) }),
      rule,
    );
  }
  return Boolean(journal.waiver(rule));
}
