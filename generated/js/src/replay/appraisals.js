// What the replay would make of each of many picks in one place, before it is held.
//
// Picks with no conditions of their own meet the same tests and prices. Where those give the same
// results, one appraisal serves them all, and only its refusals are worded again.

import { attempt } from "../values/errors.js";
import { inWords, subtract } from "../values/numbers.js";
import { Journal } from "./journal.js";
import { PickPurchase } from "./picks.js";
import { isFull } from "./vacancy.js";

/** @import { Formula } from "../../bundle.js" */
/** @import { Terms } from "../values/terms.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Finding } from "../values/verdict.js" */
/** @import { Test } from "./step_record.js" */

/** `outcome` is all that the rest of the step can learn from it. @typedef {{thing: Thing, outcome: string, problems: Finding[], refused: Test[]}} Appraisal */

/** For the picks of one family, in the place of a purchase whose turn has come. */
export class Appraiser {
  /** The shared tests and prices, with their arguments after the pick. @type {[Formula, unknown[]][] | undefined} */
  #rules;
  /** By the results of those. @type {Map<string | undefined, Appraisal>} */
  #known = new Map();
  #own;
  #progress;
  #before;
  #aside;

  /** @param {Journal} journal @param {PickPurchase} purchase */
  constructor(journal, purchase) {
    this.#own = purchase;
    this.#progress = journal.progress.fork();
    this.#before = new Journal(this.#progress).rewind(journal);
    this.#aside = new Journal(this.#progress);
  }

  /** Undefined if there is no room for it. @param {Thing} entry @param {Terms} terms */
  of(entry, terms) {
    const { section, thing: own } = this.#own;
    const pick = { kind: entry.kind, id: entry.id, values: own.answers, custom: false };
    const thing = own.answers.size ? this.#progress.book.make(pick) : entry;
    if (isFull(this.#progress, section, terms, thing)) return undefined;
    if (terms.ownConditions) return this.#afresh(thing);
    const results = this.#results(thing);
    const known = this.#known.get(results);
    if (known) return this.#restated(known, thing);
    const appraisal = this.#afresh(thing);
    if (results && [0, appraisal.problems.length].includes(appraisal.refused.length))
      this.#known.set(results, appraisal);
    return appraisal;
  }

  /** @param {Thing} thing */
  #purchase(thing) {
    const { section, buy, path, flawed } = this.#own;
    return new PickPurchase(this.#aside, section, buy, thing, path, flawed);
  }

  /** @param {Thing} thing @returns {Appraisal} */
  #afresh(thing) {
    const journal = this.#aside.rewind(this.#before);
    const purchase = this.#purchase(thing);
    const forced = !purchase.isReady(journal);
    const { costs, excused } = purchase.appraise(journal, forced);
    const refused = journal.step.refused.map(({ test }) => test);
    let outcome = `${forced} ${refused.length > 0} ${journal.isFaulty(purchase.path)} ${excused}`;
    for (const [budget, cost] of costs) {
      const account = this.#progress.character.account(budget);
      account.spent = subtract(account.spent, cost);
      outcome += ` ${budget} ${inWords(cost)}`;
    }
    return { thing, outcome, problems: journal.problems, refused };
  }

  /** Undefined where they would not settle the appraisal. @param {Thing} thing */
  #results(thing) {
    const { section, buy } = this.#own;
    const { book, character } = this.#progress;
    if (!this.#rules) {
      const tests = this.#purchase(thing).tests(this.#aside);
      if (section.adjustments || buy.use_first || this.#aside.needsReview(tests)) return undefined;
      this.#rules = tests.map(([{ holds }, args]) => [holds, args.slice(1)]);
      for (const { amount } of buy.pay ?? [])
        this.#rules.push([amount, [book.blank(section.type)]]);
    }
    const rules = this.#rules;
    const run = () => {
      let results = `${thing.quantity}`;
      for (const [rule, rest] of rules) {
        const result = character.run(rule, thing, ...rest);
        results += `,${typeof result === "boolean" ? result : inWords(result)}`;
      }
      return results;
    };
    return attempt(run, () => undefined);
  }

  /** @param {Appraisal} known @param {Thing} thing @returns {Appraisal} */
  #restated({ outcome, problems, refused: theirs }, thing) {
    if (!theirs.length) return { thing, outcome, problems, refused: theirs };
    const journal = this.#aside.rewind(this.#before);
    /** @type {Test[]} */
    const refused = theirs.map(([condition, args]) => [condition, args.with(0, thing)]);
    for (const [condition, args] of refused)
      journal.refuse(condition, args, thing.name, this.#own.path);
    return { thing, outcome, problems: journal.problems, refused };
  }
}
