// Raising and lowering ratings, and adding to a section that is one number.

import { move, ratingChange, rise } from "./grants.js";
import { MOST_PURCHASES, TooLong, testsOf } from "./journal.js";
import {
  add,
  atMost,
  divide,
  equal,
  inWords,
  less,
  max,
  min,
  modulo,
  subtract,
} from "./numbers.js";
import { outside } from "./parts.js";
import { Bill, countAgainstLimit } from "./prices.js";
import { ratingKey } from "./progress.js";
import { losing } from "./support.js";

/** @import { Buy, Section, Stage } from "../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

/** How a stage sells a section, if it does. @param {Stage} stage @param {Section} section */
export const buyOf = (stage, section) => stage.buy?.find((buy) => buy.section === section.id);
/** @param {Stage} stage @param {Section} section */
export const sellOf = (stage, section) => stage.sell?.find((sell) => sell.section === section.id);

export class RatingPurchase {
  done = false;
  /** How far it may rise, once its limits have been checked. @type {Num | null} */
  legal = null;

  /**
   * @param {Journal} journal @param {Section} section @param {Buy} buy @param {Thing} entry
   * @param {Num} target @param {Path} path
   */
  constructor(journal, section, buy, entry, target, path) {
    this.section = section;
    this.buy = buy;
    this.entry = entry;
    this.target = target;
    this.path = path;
    this.terms = journal.book.terms(section, entry);
  }

  /** @param {Journal} journal */
  tests(journal) {
    const current = journal.progress.rating(this.section, this.entry);
    return [...this.saleTests(current), ...this.ownTests(journal, current)];
  }

  /** @param {Num} current */
  saleTests(current) {
    const { section, buy, entry, terms } = this;
    return [
      ...testsOf(section.requires, entry),
      ...testsOf(buy.requires, entry, current, add(current, terms.increment)),
    ];
  }

  /** @param {Journal} journal @param {Num} current */
  ownTests({ progress }, current) {
    const { section, entry, terms } = this;
    const opening = atMost(current, progress.base(section, entry))
      ? [...terms.requires, ...terms.checks]
      : [];
    return testsOf(
      [...opening, ...terms.requiresBetween(current, add(current, terms.increment))],
      entry,
    );
  }

  /** @param {Journal} journal */
  assume({ progress }) {
    const { section, entry } = this;
    const current = progress.rating(section, entry);
    progress.ratings(section).set(entry, this.target);
    return () => progress.ratings(section).set(entry, current);
  }

  /** @param {Journal} journal */
  advance(journal, forced = false) {
    const { section, entry, terms, target, path } = this;
    const first = journal.progress.rating(section, entry);
    if (this.legal === null && less(target, first)) this.lower(journal, first);
    if (atMost(target, first)) {
      this.done = true;
      return true;
    }
    this.legal ??= this.checkLimits(journal, first);
    const bill = new Bill(journal, path);
    let current = first;
    let stuck = false;
    while (!stuck && atMost(add(current, terms.increment), this.legal)) {
      stuck = !this.buyOne(journal, bill, current, forced);
      if (!stuck) current = add(current, terms.increment);
    }
    if (!stuck) this.done = true;
    if (!stuck && less(current, target)) {
      // Past a limit that has been reported: the figure stands, and is not priced.
      current = target;
      journal.progress.ratings(section).set(entry, target);
      journal.step.unpriced = true;
      journal.changed(path);
    }
    const moved = !equal(current, first);
    if (moved && !journal.starting) bill.post(ratingChange(entry, first, current));
    return moved;
  }

  /**
   * One increment. False if it must wait.
   * @param {Journal} journal @param {Bill} bill @param {Num} current @param {boolean} forced
   */
  buyOne(journal, bill, current, forced) {
    const { section, buy, entry, terms, path } = this;
    const tests = this.tests(journal);
    if (!forced && !journal.passes(tests)) return false;
    if (tests.length && (forced || journal.needsReview(tests))) {
      if (journal.review(this.saleTests(current), entry.name, path, false)) {
        journal.review(this.ownTests(journal, current), entry.name, path);
      } else {
        bill.excused = true;
      }
    }
    if (!countAgainstLimit(journal, buy.limit, "buy", section, path)) bill.excused = true;
    const next = add(current, terms.increment);
    bill.charge(section, buy, [entry, current, next]);
    if (!journal.starting) journal.progress.track(section, entry, terms.increment);
    rise(journal, section, terms, entry, next, path);
    return true;
  }

  /** @param {Journal} journal @param {Num} current */
  checkLimits(journal, current) {
    const { section, buy, entry, target, path } = this;
    let legal = journal.starting ? target : this.checkScale(journal, true);
    const cap = journal.value(buy.max, path, target, entry);
    if (equal(legal, target) && less(cap, target) && !journal.unsure(buy.max)) {
      const stage = journal.book.stages.at(journal.step.stage);
      const message = `${stage.name} takes ${entry.name} to ${inWords(cap)} at most, not ${inWords(target)}`;
      if (journal.report("over_maximum", path, message, `stages.${stage.id}.buy.${section.id}.max`))
        legal = cap;
    }
    if (equal(legal, target) && !this.onIncrement(journal, current)) legal = current;
    if (less(MOST_PURCHASES, divide(subtract(min(legal, target), current), this.terms.increment))) {
      throw new TooLong(path);
    }
    if (!less(legal, target)) return legal;
    // Grants of a refused figure would only set off further errors.
    journal.doubtGrants(this.terms.grants);
    return this.terms.grants.length ? current : min(legal, cap);
  }

  /**
   * Reports a target past its absolute limit, and gives the nearest that is allowed.
   * @param {Journal} journal @param {boolean} rising @returns {Num}
   */
  checkScale(journal, rising) {
    const { section, entry, terms, target, path } = this;
    const rule = rising ? terms.max : terms.min;
    const bound = journal.value(rule, path, rising ? target : 0, entry);
    const passed = rising ? outside(target, null, bound) : outside(target, bound, null);
    if (!passed || journal.doubts(rule)) return target;
    const message = `${entry.name} must be ${passed.words}, not ${inWords(target)}`;
    const code = rising ? "over_maximum" : "under_minimum";
    if (rising) journal.progress.reported.set(ratingKey(section, entry), 1);
    if (!journal.report(code, path, message, `sections.${section.id}.${passed.side}`))
      return target;
    journal.step.doubted.add(section.id);
    return bound;
  }

  /** @param {Journal} journal @param {Num} current */
  onIncrement(journal, current) {
    const { section, entry, target, path } = this;
    const { increment } = this.terms;
    if (modulo(subtract(target, current), increment) === 0 || journal.starting) return true;
    const message = `${entry.name} moves in steps of ${inWords(increment)}, so it cannot go from ${inWords(current)} to ${inWords(target)}`;
    journal.report("off_increment", path, message, `sections.${section.id}.increment`);
    return false;
  }

  /** @param {Journal} journal @param {Num} first */
  lower(journal, first) {
    const { section, entry, terms, target, path } = this;
    if (journal.starting) return;
    const stage = journal.book.stages.at(journal.step.stage);
    const sell = sellOf(stage, section);
    if (!sell) {
      const message = `${entry.name} is already ${inWords(first)}, and ${stage.name} cannot lower it`;
      const notes = ["a sheet gives the new rating, not the difference"];
      if (
        journal.progress.unread.has(section.id) ||
        journal.unsure(terms.base) ||
        journal.report("rating_lowered", path, message, `stages.${stage.id}`, notes)
      )
        return;
    } else if (
      !equal(this.checkScale(journal, false), target) ||
      !this.onIncrement(journal, first)
    ) {
      return;
    }
    const bill = new Bill(journal, path);
    journal.progress.lowered.add(ratingKey(section, entry));
    losing(journal, section, path, () => {
      for (let current = first; less(target, current); ) {
        const next = max(subtract(current, terms.increment), target);
        journal.countPurchase(path);
        if (sell) {
          journal.review(testsOf(sell.requires, entry, current, next), entry.name, path, false);
          countAgainstLimit(journal, sell.limit, "sell", section, path);
          bill.refund(sell, [entry, current, next]);
        }
        journal.progress.track(section, entry, subtract(next, current));
        move(journal, section, entry, next, path);
        current = next;
      }
    });
    bill.post(ratingChange(entry, first, target));
  }
}

/** @param {Journal} journal @param {Section} section @param {Buy} buy @param {Num} amount @param {Path} path */
export function addNumber(journal, section, buy, amount, path) {
  const { book, progress } = journal;
  const bill = new Bill(journal, path);
  const low = journal.value(section.scale?.min, path, null, amount);
  // `start` holds the total of many steps, and the maximum is that of one.
  const repeated =
    journal.starting && book.rules.stages.some((stage) => stage.repeats && buyOf(stage, section));
  const passed = outside(
    amount,
    low,
    repeated ? null : journal.value(section.scale?.max, path, null, amount),
  );
  if (passed) {
    const message = `${section.name} must be ${passed.words}, not ${inWords(amount)}`;
    bill.excused = journal.report(
      "out_of_range",
      path,
      message,
      `sections.${section.id}.${passed.side}`,
    );
    if (bill.excused) journal.step.doubted.add(section.id);
  }
  if (amount === 0) return;
  const tests = [...testsOf(section.requires, amount), ...testsOf(buy.requires, amount)];
  if (!journal.review(tests, section.name, path, false)) bill.excused = true;
  if (!journal.starting) {
    bill.charge(section, buy, [amount]);
    bill.post(`${section.name} ${inWords(amount)}`);
    progress.track(section, null, amount);
  }
  progress.now.set(section.id, add(progress.now.get(section.id), amount));
  journal.changed(path);
}
