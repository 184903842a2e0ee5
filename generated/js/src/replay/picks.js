// Buying picks.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { less, sum } from "../values/numbers.js";
import { fits } from "../values/things.js";
import { checkRecords, unrecorded, withRecords, withReferences } from "./binding.js";
import { giveUp } from "./drops.js";
import { measurePick } from "./gauges.js";
import { take } from "./grants.js";
import { testsOf } from "./journal.js";
import { partBreaches, partKeys, partTests } from "./parts.js";
import { Bill, buyOf, countAgainstLimit } from "./prices.js";
import { assuming } from "./progress.js";
import { losing } from "./support.js";
import { describe, misplacedChoices, roomFor } from "./vacancy.js";

/** @import { Buy, Section } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Holding } from "./progress.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** Each `old`, with how many are bought in its place. @typedef {[old: Thing, count: number][]} Portions */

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
    this.hasGrants = this.terms.grants.length > 0;
    this.stated = thing;
    this.binds = Boolean(section.source || section.records || this.terms.references.length);
  }

  /** What it refers to and what it records are as the character now stands. @param {Journal} journal */
  bind(journal) {
    const { section } = this;
    this.thing = withReferences(journal, section, this.terms, this.stated);
    if (!section.records) return;
    const [[old]] = this.portions(journal, this.replaced(journal));
    this.thing = withRecords(journal, section, this.thing, old, this.path);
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

  /**
   * The exchange is one for one.
   * @param {Journal} journal @param {Holding | undefined} replaced @returns {Portions}
   */
  portions({ book }, replaced) {
    const [blank, count] = [book.blank(this.section.type), this.thing.quantity];
    if (!replaced) return [[blank, count]];
    const rest = count - replaced.thing.quantity;
    return rest > 0
      ? [
          [replaced.thing, count - rest],
          [blank, rest],
        ]
      : [[replaced.thing, count]];
  }

  /** @param {Portions} portions */
  saleTests(portions) {
    const tests = testsOf(this.section.requires, this.thing);
    for (const [old] of portions) tests.push(...testsOf(this.buy.requires, this.thing, old));
    return this.answered(tests);
  }

  /** A rule that reads a missing answer could only echo that fault. @param {import("./step_record.js").Test[]} tests */
  answered(tests) {
    if (!this.flawed) return tests;
    const missing = this.terms.requiredChoices.filter((id) => !this.thing.stated.has(id));
    return tests.filter(([{ answers = [] }]) => !answers.some((id) => missing.includes(id)));
  }

  /** @param {Journal} journal @param {boolean} checked */
  ownTests({ book, progress }, checked) {
    const { terms, thing } = this;
    if (this.flawed && thing.custom) return [];
    let conditions = checked ? terms.requires.concat(terms.checks) : terms.requires;
    if (terms.ranks.length) {
      const taken = progress.lines(this.section, thing);
      conditions = conditions.concat(terms.requiresBetween(taken, taken + 1));
    }
    const tests = testsOf(conditions, thing);
    if (checked && book.nested(thing.kind).length) tests.push(...partTests(book, thing));
    return this.answered(tests);
  }

  /** @param {Journal} journal */
  tests(journal) {
    if (this.binds) this.bind(journal);
    const portions = this.portions(journal, this.replaced(journal));
    return [...this.saleTests(portions), ...this.ownTests(journal, !this.flawed)];
  }

  /** @param {Journal} journal */
  assume({ progress }) {
    return progress.assume(this.section, this.thing);
  }

  /** @param {Journal} journal */
  isReady(journal) {
    if (this.grantedTwin(journal)) return true;
    if (!journal.passes(this.tests(journal)) && !this.replacedBefore(journal)) return false;
    const { section, terms, thing } = this;
    if (!terms.rankedChoices.length) return true;
    return !misplacedChoices(terms, thing, journal.progress.lines(section, thing) + 1).length;
  }

  /** @param {Journal} journal */
  isFragile(journal) {
    return (
      this.terms.ranks.some((rank) => rank.requires) ||
      this.terms.orderMatters(this.section) ||
      this.tests(journal).some(([it]) => it.order_matters)
    );
  }

  /** @param {Journal} journal */
  advance(journal, forced = false) {
    journal.watch?.(this);
    if (!forced && !this.isReady(journal)) return false;
    if (this.binds) this.bind(journal);
    const { section, terms, thing, path } = this;
    const { book, progress } = journal;
    this.done = true;
    const twin = this.grantedTwin(journal);
    if (twin) {
      journal.step.listed.add(twin.key);
      progress.update(section, twin.key, {
        ...twin,
        path,
        thing: thing.but({ granted: true, mark: twin.thing.mark }),
      });
      return true;
    }
    if (journal.limits) measurePick(journal, section, thing, path);
    if (terms.replaces.length || this.buy.replaces)
      journal.countSearch(progress.held(section).length);
    const replaced = this.replaced(journal);
    if (!roomFor(journal, section, terms, thing, path, replaced)) return true;
    const bill = this.appraise(journal, forced, replaced);
    if (!journal.starting) {
      const [pick, old] = [describe(book, thing), replaced && describe(book, replaced.thing)];
      bill.post(old ? message("verdict.replacement", { pick, old }) : pick);
      progress.track(section, thing);
    }
    const tradedFor = replaced && this.sourceOfDiscount(journal, replaced);
    const finish = () => {
      journal.step.buyingOff = true;
      if (replaced) giveUp(journal, section, replaced, thing.quantity, path);
      journal.step.buyingOff = false;
      const gone = replaced?.thing.key === thing.key && !progress.holding(section, replaced.key);
      const paid = journal.starting ? null : [...bill.costs];
      const holding = { key: progress.newKey(), thing, path, tradedFor, paid };
      take(journal, section, terms, holding, undefined, gone ? replaced.thing.mark : "");
    };
    if (replaced) losing(journal, section, path, finish);
    else finish();
    return true;
  }

  /**
   * Reports what stands against it, and charges its price.
   * @param {Journal} journal @param {boolean} forced @param {Holding} [replaced]
   */
  appraise(journal, forced, replaced) {
    const { section, thing, path } = this;
    const portions = this.portions(journal, replaced);
    const bill = new Bill(journal, path);
    bill.excused =
      this.refused(journal, portions, forced || journal.needsReview(this.tests(journal))) ||
      (this.flawed && !journal.quoting);
    checkRecords(journal, section, this.stated, thing, path);
    for (const [old, count] of journal.starting ? [] : portions)
      bill.charge(section, this.buy, [thing, old], count);
    return bill;
  }

  /**
   * The source that granted what is traded in, if the price is the lower for that.
   * @param {Journal} journal @param {Holding} replaced
   */
  sourceOfDiscount(journal, replaced) {
    const source = replaced.source || replaced.tradedFor;
    /** @param {Thing} old */
    const price = (old) =>
      sum(
        (this.buy.pay ?? []).map(({ amount }) =>
          journal.value(amount, this.path, 0, this.thing, old),
        ),
      );
    return source && less(price(replaced.thing), price(journal.book.blank(this.section.type)))
      ? source
      : "";
  }

  /** In `start`, what a pick required may be gone because the pick replaced it. @param {Journal} journal */
  replacedBefore(journal) {
    const { section, terms, thing, path } = this;
    if (!journal.starting) return false;
    const ofStages = journal.book.rules.stages.flatMap((it) => buyOf(it, section)?.replaces ?? []);
    const rules = [...terms.replaces, ...ofStages];
    if (!rules.length) return false;
    const undoings = journal.book
      .things(section.type.kinds)
      .flatMap((old) =>
        rules.some((rule) => journal.value(rule, path, false, thing, old))
          ? journal.progress.assume(section, old)
          : [],
      );
    return assuming(undoings, () => journal.passes(this.tests(journal)));
  }

  /**
   * Reports what stands against it. True if the stage would not sell it at all.
   * @param {Journal} journal @param {Portions} portions @param {boolean} review
   */
  refused(journal, portions, review) {
    const { section, thing, path } = this;
    let sold = !review || journal.review(this.saleTests(portions), thing.name, path, false);
    if (sold) {
      const checked = !this.flawed && this.partsFit(journal);
      const answered = !review || this.reviewOwn(journal, checked);
      sold = countAgainstLimit(journal, this.buy.limit, "buy", section, path) && answered;
    }
    if (!sold && section.limit)
      journal.progress.faults.forgive(addressOf("sections", section.id, "limit"), 1);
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
    if (!journal.book.nested(this.thing.kind).length) return true;
    const breaches = journal.guard(this.path, () => partBreaches(journal.progress, this.thing));
    const standing = breaches?.filter(({ code, words, rule, part }) =>
      journal.report(code, this.pathOf(journal, part), words, rule),
    );
    return standing?.length === 0;
  }

  /** In `start`, a listed pick may be the very one that another has already granted. @param {Journal} journal */
  grantedTwin({ book, progress, starting, step }) {
    const { section, thing } = this;
    if (!starting || !progress.character.owns(section.id, thing.key)) return undefined;
    return progress
      .held(section)
      .find(
        (held) =>
          held.source &&
          !step.listed.has(held.key) &&
          fits(book, unrecorded(section, held.thing), thing),
      );
  }
}
