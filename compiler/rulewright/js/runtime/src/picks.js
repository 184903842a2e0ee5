// Buying picks.

import { giveUp } from "./drops.js";
import { describe, earlierPicks, fits, roomFor, take } from "./grants.js";
import { testsOf } from "./journal.js";
import { add } from "./numbers.js";
import { partBreaches, partKeys, partTests } from "./parts.js";
import { Bill, countAgainstLimit } from "./prices.js";
import { losing } from "./support.js";

/** @import { Buy, Section } from "../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

export class PickPurchase {
  done = false;

  /**
   * @param {Journal} journal @param {Section} section @param {Buy} buy @param {Thing} thing
   * @param {Path} path
   * @param {boolean} flawed a fault in its choices has been reported, so checks would only echo it
   * @param {unknown} [written] as the sheet has it
   */
  constructor(journal, section, buy, thing, path, flawed, written) {
    this.section = section;
    this.buy = buy;
    this.thing = thing;
    this.path = path;
    this.flawed = flawed;
    this.written = written;
    this.terms = journal.book.terms(section, thing);
  }

  /** @param {Journal} journal */
  replaced(journal) {
    const rules = this.terms.replaces.concat(this.buy.replaces ?? []);
    if (!rules.length || journal.starting) return undefined;
    return journal.progress
      .held(this.section)
      .find((old) =>
        rules.some((rule) => journal.value(rule, this.path, false, this.thing, old.thing)),
      );
  }

  /** @param {Thing} old */
  saleTests(old) {
    return [
      ...testsOf(this.section.requires, this.thing),
      ...testsOf(this.buy.requires, this.thing, old),
    ];
  }

  /** @param {Journal} journal @param {boolean} checked */
  ownTests({ book, progress }, checked) {
    const { terms, thing } = this;
    if (this.flawed && thing.custom) return [];
    const taken = terms.ranks.length && earlierPicks(progress, this.section, thing).length;
    const conditions = [
      terms.requires,
      checked ? terms.checks : [],
      terms.requiresBetween(taken, taken + 1),
    ];
    return [...testsOf(conditions.flat(), thing), ...(checked ? partTests(book, thing) : [])];
  }

  /** @param {Journal} journal */
  tests(journal) {
    const old = this.replaced(journal)?.thing ?? journal.book.blank(this.section.type);
    return [...this.saleTests(old), ...this.ownTests(journal, !this.flawed)];
  }

  /** @param {Journal} journal */
  assume({ progress }) {
    const { section, thing, path } = this;
    progress.hold(section, { key: progress.newKey(), thing, path });
    return () => {
      progress.held(section).pop();
      if (section.single) progress.rehold(section, progress.held(section));
      else progress.now.get(section.id).pop();
    };
  }

  /** @param {Journal} journal */
  advance(journal, forced = false) {
    const { section, terms, thing, path } = this;
    const { book, progress } = journal;
    if (journal.starting && this.claimGranted(journal)) return true;
    const tests = this.tests(journal);
    if (!forced && !journal.passes(tests) && !this.replacedBefore(journal)) return false;
    this.done = true;
    const replaced = this.replaced(journal);
    if (!roomFor(journal, section, terms, thing, path, replaced)) return true;
    const old = replaced?.thing ?? book.blank(section.type);
    const bill = new Bill(journal, path);
    bill.excused =
      this.refused(journal, old, forced || journal.needsReview(tests)) ||
      (this.flawed && !journal.quoting);
    if (!journal.starting) {
      bill.charge(section, this.buy, [thing, old], thing.quantity);
      bill.post(describe(book, thing) + (replaced ? `, in place of ${describe(book, old)}` : ""));
      progress.track(section, thing);
    }
    const finish = () => {
      if (replaced) giveUp(journal, section, replaced, thing.quantity, path);
      take(journal, section, terms, {
        key: progress.newKey(),
        thing,
        path,
        paid: journal.starting ? null : [...bill.costs],
      });
    };
    if (replaced) losing(journal, section, path, finish);
    else finish();
    return true;
  }

  /** In `start`, what a pick required may be gone because the pick replaced it. @param {Journal} journal */
  replacedBefore(journal) {
    const { section, buy, terms, thing, path } = this;
    if (!journal.starting || !terms.replaces.length) return false;
    const undoings = journal.book
      .things(section.type.kinds)
      .flatMap((old) =>
        terms.replaces.some((rule) => journal.value(rule, path, false, thing, old))
          ? new PickPurchase(journal, section, buy, old, path, false).assume(journal)
          : [],
      );
    const passes = journal.passes(this.tests(journal));
    for (const undo of undoings.reverse()) undo();
    return passes;
  }

  /**
   * Reports what stands against it. True if the stage would not sell it at all.
   * @param {Journal} journal @param {Thing} old @param {boolean} review
   */
  refused(journal, old, review) {
    const { section, thing, path } = this;
    let sold = !review || journal.review(this.saleTests(old), thing.name, path, false);
    if (sold) {
      const checked = !this.flawed && this.partsFit(journal);
      const answered = !review || this.reviewOwn(journal, checked);
      sold = countAgainstLimit(journal, this.buy.limit, "buy", section, path) && answered;
    }
    if (!sold && section.limit) {
      const [{ reported }, rule] = [journal.progress, `sections.${section.id}.limit`];
      reported.set(rule, add(reported.get(rule) ?? 0, 1));
    }
    return !sold;
  }

  /**
   * False if an answer is refused, which may be all that is wrong with the price.
   * @param {Journal} journal @param {boolean} checked
   */
  reviewOwn(journal, checked) {
    const refused = this.ownTests(journal, checked).filter(([condition, args]) => {
      const path = this.pathOf(journal, /** @type {Thing} */ (args[0]));
      return !journal.review([[condition, args]], this.thing.name, path);
    });
    return refused.every(([{ code }]) => code !== "invalid_choice");
  }

  /** @param {Journal} journal @param {Thing} part */
  pathOf({ book }, part) {
    return [...this.path, ...partKeys(book, this.thing, part, this.written)];
  }

  /** @param {Journal} journal */
  partsFit(journal) {
    const breaches = journal.guard(this.path, () => partBreaches(journal.progress, this.thing));
    const standing = breaches?.filter(({ code, message, rule, part }) =>
      journal.report(code, this.pathOf(journal, part), message, rule),
    );
    return standing?.length === 0;
  }

  /** In `start`, a listed pick may be the very one that another has already granted. @param {Journal} journal */
  claimGranted({ book, progress, step }) {
    const { section, thing, path } = this;
    const holding = progress
      .held(section)
      .find((held) => held.source && !step.listed.has(held.key) && fits(book, held.thing, thing));
    if (holding) {
      step.listed.add(holding.key);
      progress.update(section, holding.key, {
        ...holding,
        path,
        thing: thing.but({ granted: true }),
      });
      this.done = true;
    }
    return this.done;
  }
}
