// What must hold at the end of every step: budgets, limits and the rulebook's checks.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { labelOf } from "../values/catalog.js";
import { Account } from "../values/character.js";
import { add, atMost, ceil, less, max, subtract } from "../values/numbers.js";
import { startsWith } from "../values/verdict.js";
import { breachOf } from "./faults.js";
import { measureChecks } from "./gauges.js";
import { lowest } from "./grants.js";
import { ratingKey } from "./progress.js";
import { noteWaived, staysWaived } from "./waivers.js";

/** @import { Budget, Condition, Section } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

const subject = () => message("verdict.this_character");

/** @param {Journal} journal @param {Budget} budget */
export function allowed(journal, { id }) {
  const { progress, step } = journal;
  return (
    journal.guard(step.path, () => progress.character.allowed(id)) ?? progress.character.spent(id)
  );
}

/** @param {Journal} journal */
export function checkBudgets(journal) {
  const { book, progress, step } = journal;
  for (const budget of book.rules.budgets) {
    const [account, rule] = [
      progress.character.account(budget.id),
      addressOf("budgets", budget.id),
    ];
    const [spent, most] = account.closed
      ? [add(account.pastSpent, account.spent), max(account.pastAllowed, account.pastSpent)]
      : [account.spent, allowed(journal, budget)];
    const excess = subtract(subtract(spent, progress.faults.reported.get(rule) ?? 0), most);
    if (atMost(excess, 0)) {
      progress.faults.waived.delete(rule);
    } else if (!progress.faults.wasWaived(rule, excess, spent)) {
      const echo = journal.doubts(budget.allowed) || step.unrefunded.has(budget.id);
      const words = message("verdict.over_budget", { budget: budget.name, spent, allowed: most });
      if (echo || journal.report("over_budget", crossing(journal, budget, excess), words, rule))
        progress.faults.forgive(rule, excess);
      else progress.faults.waived.set(rule, [excess, spent]);
    }
  }
}

/**
 * The purchase of this step that took the budget past its limit.
 * @param {Journal} journal @param {Budget} budget @param {Num} excess
 */
function crossing({ ledger, step }, { id }, excess) {
  let [found, over] = [step.path, excess];
  for (const { budget, cost = 0, path } of ledger.slice(step.firstLine).reverse()) {
    if (budget !== id) continue;
    over = subtract(over, cost);
    if (less(0, cost)) found = path;
    if (atMost(over, 0)) break;
  }
  return found;
}

/**
 * Judges what is left, and starts the budget anew or closes it.
 * @param {Journal} journal @param {Budget} budget @param {Path} path @param {boolean} closed
 */
export function lapse(journal, budget, path, closed) {
  const account = journal.progress.character.account(budget.id);
  if (account.closed) return;
  const most = allowed(journal, budget);
  checkLeftover(journal, budget, subtract(most, account.spent), path);
  journal.progress.faults.mend(addressOf("budgets", budget.id));
  const { periods, lapsed } = journal.progress;
  const period = periods.get(budget.id) ?? 0;
  periods.set(budget.id, period + 1);
  if (less(0, account.extra))
    lapsed.set(`${budget.id} ${period}`, max(subtract(most, account.spent), 0));
  Object.assign(account, new Account(), {
    closed,
    pastAllowed: add(account.pastAllowed, most),
    pastSpent: add(account.pastSpent, account.spent),
  });
}

/** @param {Journal} journal @param {Budget} budget @param {Num} left @param {Path} path */
export function checkLeftover(journal, { id, name, leftover }, left, path) {
  if (!leftover || atMost(left, 0) || journal.progress.faults.unread.size || journal.step.unpriced)
    return;
  const forbidden = leftover === "forbid";
  const words = message(forbidden ? "verdict.must_be_spent" : "verdict.left_unspent", {
    budget: name,
    left,
  });
  journal.report(
    "unspent",
    path,
    words,
    addressOf("budgets", id),
    [],
    forbidden ? "error" : "warning",
  );
}

/** @param {Journal} journal @param {Section} section */
export function checkLimit(journal, section) {
  const { progress, step } = journal;
  const [count, rule] = [progress.bought(section), addressOf("sections", section.id, "limit")];
  const most = count && journal.value(section.limit, step.path, count);
  const over = subtract(count, max(most, 0));
  const excess = subtract(over, progress.faults.reported.get(rule) ?? 0);
  if (atMost(excess, 0)) {
    progress.faults.waived.delete(rule);
  } else if (!progress.faults.wasWaived(rule, excess, count)) {
    const echo = journal.doubts(section.limit) || step.doubted.has(section.id);
    const bought = progress.held(section).filter((holding) => !holding.source);
    const first = bought
      .slice(-Number(ceil(excess)))
      .find(({ path }) => startsWith(path, step.path));
    const words = message("verdict.over_limit", { section: section.name, count, most });
    if (echo || journal.report("over_limit", (first ?? step).path, words, rule))
      progress.faults.reported.set(rule, over);
    else progress.faults.waived.set(rule, [excess, count]);
  }
}

/** A maximum may fall, and a base may carry its rating past either limit. @param {Journal} journal */
export function checkRatings(journal) {
  const { book, progress, step } = journal;
  const { faults } = progress;
  for (const section of book.rules.sections) {
    if (section.form !== "ratings" || section.steady) continue;
    for (const [entry, rating] of progress.ratings(section)) {
      const rule = less(0, rating) ? book.terms(section, entry).max : undefined;
      const most = journal.value(rule, step.path, rating, entry);
      if (less(most, rating) || faults.reported.size || faults.waived.size)
        checkBound(journal, section, entry, "max", most);
      if (progress.fallen.size && progress.fallen.has(ratingKey(section, entry)))
        checkBound(journal, section, entry, "min", lowest(journal, section, entry));
    }
  }
  progress.fallen.clear();
}

/** A rating may be on its way up to its minimum until the sheet ends, and 0 is no rating. @param {Journal} journal */
export function checkMinima(journal, onlyWaived = false) {
  const { book, progress, step } = journal;
  for (const section of book.rules.sections) {
    if (onlyWaived && !journal.waiver(addressOf("sections", section.id, "min"))) continue;
    for (const [entry, rating] of section.form === "ratings" ? progress.ratings(section) : []) {
      const rule = rating && book.terms(section, entry).min;
      if (rule)
        checkBound(journal, section, entry, "min", journal.value(rule, step.path, rating, entry));
    }
  }
}

/** @param {Journal} journal @param {Section} section @param {Thing} entry @param {"min" | "max"} side @param {Num} bound */
function checkBound(journal, section, entry, side, bound) {
  const { book, progress, step } = journal;
  const rating = progress.rating(section, entry);
  const { key, figures } = breachOf(section.id, entry, side, rating, bound);
  if (atMost(figures[0], 0)) {
    progress.faults.mend(key);
  } else if (!progress.faults.reported.has(key) && !progress.faults.wasWaived(key, ...figures)) {
    const terms = book.terms(section, entry);
    const echo =
      journal.doubts(terms[side]) ||
      journal.doubts(terms.base) ||
      progress.faults.unread.has(section.id);
    const code = side === "max" ? "over_maximum" : "under_minimum";
    const words = message("verdict.carried_out_of_range", {
      name: entry.name,
      figure: labelOf(section, rating),
      side,
      bound: labelOf(section, bound),
    });
    const stands =
      echo || journal.report(code, step.path, words, addressOf("sections", section.id, side));
    progress.faults.noteBreach({ key, figures }, stands);
  }
}

/** @param {Journal} journal @param {Section} section @returns {boolean} */
export function isMissing(journal, section) {
  return (
    !journal.progress.held(section).length &&
    !journal.progress.faults.reported.has(addressOf("sections", section.id, "required")) &&
    !journal.progress.faults.waived.has(addressOf("sections", section.id, "required")) &&
    !journal.progress.faults.unread.has(section.id) &&
    !journal.unsure(section.required) &&
    journal.value(section.required, journal.step.path, false)
  );
}

/** @param {Journal} journal @param {Section} section */
export function reportMissing(journal, section) {
  const [{ progress, step }, { id, name }] = [journal, section];
  const [rule, path] = [addressOf("sections", id, "required"), step.paths.get(id) ?? step.path];
  if (
    journal.report(
      "missing_section",
      path,
      message("verdict.missing_section", { section: name }),
      rule,
      [message("verdict.write_section", { id })],
    )
  ) {
    progress.faults.reported.set(rule, 1);
    progress.faults.unread.add(id);
    if (section.single) progress.faults.gaps.set(id, step.path);
  } else {
    progress.faults.waived.set(rule, []);
  }
}

/**
 * A check that goes on failing is one mistake, or stays waived while it gets no worse.
 * @param {Journal} journal @param {Condition[]} checks
 */
export function runChecks(journal, checks = []) {
  const { step, progress } = journal;
  if (journal.limits) measureChecks(journal, checks);
  for (const check of checks) {
    const { address, about = "", holds } = check;
    const path = step.paths.get(about) ?? step.path;
    if (journal.value(holds, path, true)) {
      progress.faults.mend(address);
      if (check.approvals) journal.review([[check, []]], subject(), path);
    } else if (!progress.faults.reported.has(address)) {
      if (staysWaived(journal, check)) continue;
      if (journal.doubts(holds) || journal.refuse(check, [], subject(), path))
        progress.faults.reported.set(address, 1);
      else noteWaived(journal, check);
    }
  }
}
