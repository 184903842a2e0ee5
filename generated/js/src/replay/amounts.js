// Adding to a section that is one number.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { abs, ceil, divide, min, negate, subtract } from "../values/numbers.js";
import { outside } from "../values/reader.js";
import { testsOf } from "./journal.js";
import { Bill, buyOf } from "./prices.js";

/** @import { Buy, Section } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Path } from "../values/verdict.js" */

export class AmountPurchase {
  done = false;
  hasGrants = false;

  /** @param {Journal} journal @param {Section} section @param {Buy} buy @param {Num} amount @param {Path} path */
  constructor(journal, section, buy, amount, path) {
    this.section = section;
    this.buy = buy;
    this.amount = amount;
    this.left = amount;
    this.path = path;
    this.inRange = this.checkRange(journal);
  }

  /** @param {Journal} journal */
  checkRange(journal) {
    const { section, amount, path } = this;
    const low = journal.value(section.scale?.min, path, null, amount);
    // `start` holds the total of many steps, and the maximum is that of one.
    const repeated =
      journal.starting &&
      journal.book.rules.stages.some((stage) => stage.repeats && buyOf(stage, section));
    const passed = outside(
      amount,
      low,
      repeated ? null : journal.value(section.scale?.max, path, null, amount),
    );
    if (!passed) return true;
    const words = message("verdict.out_of_range", { name: section.name, ...passed });
    if (
      !journal.report("out_of_range", path, words, addressOf("sections", section.id, passed.side))
    )
      return true;
    journal.step.doubted.add(section.id);
    return false;
  }

  tests() {
    const { section, buy, amount } = this;
    return amount ? [...testsOf(section.requires, amount), ...testsOf(buy.requires, amount)] : [];
  }

  /** @param {Journal} journal */
  isReady(journal) {
    return journal.passes(this.tests());
  }

  isFragile() {
    return this.tests().some(([condition]) => condition.order_matters);
  }

  /** @param {Journal} journal */
  assume({ progress }) {
    progress.add(this.section.id, this.left);
    return () => progress.add(this.section.id, negate(this.left));
  }

  /** @param {Journal} journal */
  advance(journal, forced = false, share = 1) {
    const { section, path } = this;
    if (!forced && !this.isReady(journal)) return false;
    const amount = min(this.left, ceil(divide(abs(this.amount), share)));
    this.left = subtract(this.left, amount);
    this.done = !this.left;
    const bill = new Bill(journal, path);
    bill.excused = !(journal.review(this.tests(), section.name, path, false) && this.inRange);
    if (amount && !journal.starting) {
      bill.charge(section, this.buy, [amount]);
      bill.post(message("common.entry_with_figure", { entry: section.name, figure: amount }));
      journal.progress.track(section, null, amount);
    }
    journal.progress.add(section.id, amount);
    journal.changed(path);
    return true;
  }
}
