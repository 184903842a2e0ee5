// Raising and lowering ratings.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { labelOf } from "../values/catalog.js";
import {
  abs,
  add,
  atMost,
  divide,
  equal,
  less,
  max,
  min,
  modulo,
  multiply,
  subtract,
  sum,
} from "../values/numbers.js";
import { outside } from "../values/reader.js";
import { breachOf } from "./faults.js";
import { lowest, move, ratingChange, rise } from "./grants.js";
import { MOST_PURCHASES, TooLong, testsOf } from "./journal.js";
import { Bill, countAgainstLimit, sellOf } from "./prices.js";
import { ratingKey } from "./progress.js";
import { losing } from "./support.js";

/** @import { Buy, Price, Section } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

export class RatingPurchase {
  done = false;
  /** How far it may rise. Null until it has begun. @type {Num | null} */
  legal = null;
  checked = false;
  /** It rises as far as its limits allow, and waits for other purchases to lift them. */
  patient = false;
  /** In `start`: how much of it grants may have given, which needs no prerequisites. @type {Num} */
  grantable = 0;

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
    this.hasGrants = this.terms.grants.length > 0;
  }

  /** @param {Journal} journal */
  isReady(journal) {
    const reached = atMost(this.target, journal.progress.rating(this.section, this.entry));
    return reached || journal.passes(this.tests(journal));
  }

  isFragile() {
    return this.terms.orderMatters(this.section);
  }

  /** @param {Journal} journal */
  tests(journal) {
    const current = journal.progress.rating(this.section, this.entry);
    const gained =
      journal.starting && subtract(current, journal.progress.base(this.section, this.entry));
    if (gained !== false && less(gained, this.grantable)) return [];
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
  advance(journal, forced = false, share = 1) {
    const { section, entry, target, path } = this;
    const before = journal.progress.rating(section, entry);
    // In `start`, a base gives its points without a purchase.
    const first = journal.starting
      ? max(before, min(journal.progress.base(section, entry), target))
      : before;
    journal.progress.ratings(section).set(entry, first);
    if (this.legal === null && less(target, first)) this.lower(journal, first);
    if (atMost(target, first)) {
      this.done = true;
      return true;
    }
    if (this.legal === null || !this.checked) {
      this.legal = this.patient ? this.room(journal, first) : target;
      this.checked = atMost(target, this.legal);
      if (this.checked) this.legal = this.checkLimits(journal, first);
    }
    const bill = new Bill(journal, path);
    bill.excused = journal.progress.faults.unmade.has(section.id); // it may have started higher
    let current = first;
    let stuck = false;
    while (!stuck && less(current, this.legal)) {
      const enough =
        share > 1 && atMost(max(abs(target), 1), multiply(subtract(current, first), share));
      stuck = enough || !this.buyOne(journal, bill, current, this.legal, forced);
      if (!stuck) current = journal.progress.rating(section, entry);
    }
    if (!stuck) this.done = this.checked || atMost(target, current);
    if (this.done && less(current, target)) {
      // Past a limit that has been reported: the figure stands, and is not priced.
      current = target;
      journal.progress.ratings(section).set(entry, target);
      journal.step.unpriced = true;
      journal.changed(path);
    }
    const moved = !equal(current, before);
    if (moved && !journal.starting) bill.post(ratingChange(section, entry, first, current));
    return moved;
  }

  /**
   * The highest figure that its limits allow as things stand.
   * @param {Journal} journal @param {Num} current
   */
  room(journal, current) {
    const { terms, buy, entry, target, path } = this;
    const most = min(
      journal.value(terms.max, path, target, entry),
      journal.value(buy.max, path, target, entry),
    );
    if (atMost(target, most)) return most;
    return subtract(most, modulo(subtract(most, current), terms.increment));
  }

  /**
   * One increment. False if it must wait.
   * @param {Journal} journal @param {Bill} bill @param {Num} current @param {Num} last
   * @param {boolean} forced
   */
  buyOne(journal, bill, current, last, forced) {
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
    const next = min(add(current, terms.increment), last);
    const traded = journal.book.isRefunded(section) && !journal.starting;
    const soFar = journal.book.isRepaid(section) && new Map(bill.costs);
    bill.charge(
      section,
      buy,
      traded ? this.trade(journal, buy.pay, current, next) : [entry, current, next],
    );
    if (soFar) {
      const [{ payments }, rating] = [journal.progress, ratingKey(section, entry)];
      /** @type {[string, Num][]} */
      const costs = Array.from(bill.costs, ([id, cost]) => [
        id,
        subtract(cost, soFar.get(id) ?? 0),
      ]);
      payments.set(rating, { costs: journal.starting ? null : costs, below: payments.get(rating) });
    }
    if (!journal.starting) journal.progress.track(section, entry, subtract(next, current));
    rise(journal, section, terms, entry, next, path);
    return true;
  }

  /**
   * The arguments that price one increment. Grants and bases shift a rating, so it could be bought
   * low and sold high. One that undoes an earlier one is priced at no better a level than that one.
   * @param {Journal} journal @param {Price[] | undefined} prices @param {Num} current @param {Num} next
   */
  trade(journal, prices, current, next) {
    const [{ trades }, { entry, path }] = [journal.progress, this];
    const [rating, rising] = [ratingKey(this.section, entry), less(current, next)];
    const [top, mark, args] = [
      trades.get(rating),
      rising ? "bought" : "sold",
      [entry, current, next],
    ];
    const undoes = top && top.mark !== mark;
    const shift = undoes || rising ? 0 : this.borrowed(journal, next);
    const [low, high] = undoes
      ? [top.low, top.high]
      : [min(current, next), max(current, next)].map((it) => subtract(it, shift));
    trades.set(rating, undoes ? top.below : { low, high, mark, below: top });
    const earlier = rising ? [entry, low, high] : [entry, high, low];
    const [now, then] = [args, earlier].map((its) =>
      sum((prices ?? []).map(({ amount }) => journal.value(amount, path, 0, ...its))),
    );
    return (rising ? less(now, then) : less(then, now)) ? earlier : args;
  }

  /**
   * Undoes the latest increment that was bought. One from `start` has this stage's price.
   * @param {Journal} journal @param {Num} current @param {Num} next @returns {Iterable<[string, Num]>}
   */
  paid(journal, current, next) {
    const [{ progress }, { section, entry }] = [journal, this];
    const rating = ratingKey(section, entry);
    const top = progress.payments.get(rating);
    if (!top) return [];
    progress.payments.set(rating, top.below);
    if (top.costs) return top.costs;
    const granted = progress.histories.get(rating)?.history.total ?? 0;
    if (less(next, add(progress.base(section, entry), granted))) return [];
    const trial = journal.trial();
    trial.progress.ratings(section).set(entry, next);
    const bill = new Bill(trial, this.path);
    bill.charge(section, this.buy, [entry, next, current]);
    return bill.costs;
  }

  /**
   * How far grants that can be given up have lifted a point that was never bought.
   * @param {Journal} journal @param {Num} next
   */
  borrowed(journal, next) {
    const { section, entry } = this;
    const effects =
      journal.progress.histories.get(ratingKey(section, entry))?.history.effects ?? [];
    const lift = sum(effects.flatMap(({ loose, gave }) => (loose ? gave : [])));
    return less(0, lift) && atMost(lift, subtract(next, lowest(journal, section, entry)))
      ? lift
      : 0;
  }

  /** @param {Journal} journal @param {Num} current */
  checkLimits(journal, current) {
    const { section, buy, entry, target, path } = this;
    let legal = journal.starting ? target : this.checkScale(journal, true);
    const cap = journal.value(buy.max, path, target, entry);
    if (equal(legal, target) && less(cap, target) && !journal.unsure(buy.max)) {
      const stage = journal.book.stages.at(journal.step.stage);
      const words = message("verdict.over_stage_maximum", {
        stage: stage.name,
        name: entry.name,
        bound: labelOf(section, cap),
        figure: labelOf(section, target),
      });
      if (
        journal.report(
          "over_maximum",
          path,
          words,
          addressOf("stages", stage.id, "buy", section.id, "max"),
        )
      )
        legal = cap;
    }
    if (equal(legal, target) && !this.onIncrement(journal, current)) legal = current;
    const room = MOST_PURCHASES - journal.purchases;
    if (less(room, divide(subtract(min(legal, target), current), this.terms.increment))) {
      throw new TooLong(path);
    }
    if (!less(legal, target)) return legal;
    // Grants of a refused figure would only set off further errors.
    journal.doubtGrants(this.terms.grants, entry);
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
    const words = message("verdict.out_of_range", {
      name: entry.name,
      figure: labelOf(section, target),
      side: passed.side,
      bound: labelOf(section, bound),
    });
    const code = rising ? "over_maximum" : "under_minimum";
    const stands = journal.report(
      code,
      path,
      words,
      addressOf("sections", section.id, passed.side),
    );
    journal.progress.faults.noteBreach(
      breachOf(section.id, entry, passed.side, target, bound),
      stands,
    );
    if (!stands) return target;
    journal.step.doubted.add(section.id);
    return bound;
  }

  /** @param {Journal} journal @param {Num} current */
  onIncrement(journal, current) {
    const { section, entry, target, path } = this;
    const { increment } = this.terms;
    if (modulo(subtract(target, current), increment) === 0 || journal.starting) return true;
    const words = message("verdict.off_increment", {
      name: entry.name,
      increment,
      current: labelOf(section, current),
      figure: labelOf(section, target),
    });
    return !journal.report(
      "off_increment",
      path,
      words,
      addressOf("sections", section.id, "increment"),
    );
  }

  /** @param {Journal} journal @param {Num} first */
  lower(journal, first) {
    const { section, entry, terms, target, path } = this;
    if (journal.starting) return;
    const stage = journal.book.stages.at(journal.step.stage);
    const sell = sellOf(stage, section);
    if (!sell) {
      const words = message("verdict.rating_lowered", {
        name: entry.name,
        current: labelOf(section, first),
        stage: stage.name,
      });
      const notes = [message("verdict.not_the_difference")];
      const [{ reported, unread }, key] = [
        journal.progress.faults,
        `${section.id} ${entry.key} lowered`,
      ];
      if (
        unread.has(section.id) ||
        journal.unsure(terms.base) ||
        atMost(reported.get(key) ?? first, target)
      )
        return;
      if (
        journal.report(
          "rating_lowered",
          path,
          words,
          addressOf("stages", stage.id),
          notes,
          "error",
          `sell.${section.id}`,
        )
      ) {
        reported.set(key, target); // later steps may build on the figure as written
        return;
      }
    }
    if (!equal(this.checkScale(journal, false), target) || !this.onIncrement(journal, first))
      return;
    const bill = new Bill(journal, path);
    losing(journal, section, path, () => {
      for (let current = first; less(target, current); ) {
        const next = max(subtract(current, terms.increment), target);
        journal.countPurchase(path);
        if (sell) {
          journal.review(testsOf(sell.requires, entry, current, next), entry.name, path, false);
          countAgainstLimit(journal, sell.limit, "sell", section, path);
        }
        if (journal.book.isRefunded(section))
          bill.refund(sell?.refund, this.trade(journal, sell?.refund, current, next));
        if (journal.book.isRepaid(section)) {
          const costs = this.paid(journal, current, next);
          bill.repay(sell?.refund_paid ? costs : []);
        }
        journal.progress.track(section, entry, subtract(next, current));
        move(journal, section, entry, next, path);
        current = min(next, journal.progress.rating(section, entry));
      }
    });
    bill.post(ratingChange(section, entry, first, target));
  }
}
