// What must hold at the end of every step: budgets, limits and the rulebook's checks.

import { add, atMost, ceil, inWords, less, max, subtract } from "./numbers.js";
import { Account, ratingKey } from "./progress.js";
import { startsWith } from "./verdict.js";

/** @import { Budget, Condition, Section } from "../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Path } from "./verdict.js" */

const SUBJECT = "This character";

/** @param {Journal} journal @param {Budget} budget */
export function allowed(journal, { id }) {
  const { progress, step } = journal;
  return journal.guard(step.path, () => progress.allowed(id)) ?? progress.spent(id);
}

/** @param {Journal} journal */
export function checkBudgets(journal) {
  for (const budget of journal.book.rules.budgets) {
    const account = journal.progress.account(budget.id);
    if (account.closed) continue;
    const most = allowed(journal, budget);
    const excess = subtract(subtract(account.spent, account.forgiven), most);
    if (atMost(excess, 0)) continue;
    if (!journal.doubts(budget.allowed) && !journal.step.unrefunded.has(budget.id)) {
      const message = `${budget.name}: ${inWords(account.spent)} spent, but only ${inWords(most)} allowed`;
      journal.report(
        "over_budget",
        crossing(journal, budget, excess),
        message,
        `budgets.${budget.id}`,
      );
    }
    account.forgiven = add(account.forgiven, excess);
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
  const account = journal.progress.account(budget.id);
  if (account.closed) return;
  const most = allowed(journal, budget);
  checkLeftover(journal, budget, subtract(most, account.spent), path);
  Object.assign(account, new Account(), {
    closed,
    pastAllowed: add(account.pastAllowed, most),
    pastSpent: add(account.pastSpent, account.spent),
  });
}

/** @param {Journal} journal @param {Budget} budget @param {Num} left @param {Path} path */
export function checkLeftover(journal, { id, name, leftover }, left, path) {
  if (!leftover || atMost(left, 0) || journal.progress.unread.size || journal.step.unpriced) return;
  const forbidden = leftover === "forbid";
  const message = `${name}: ${inWords(left)} ${forbidden ? "must be spent" : "left unspent"}`;
  journal.report("unspent", path, message, `budgets.${id}`, [], forbidden ? "error" : "warning");
}

/** @param {Journal} journal @param {Section} section */
export function checkLimit(journal, section) {
  const { progress, step } = journal;
  const bought = progress.held(section).filter((holding) => !holding.source);
  if (!bought.length) return;
  const rule = `sections.${section.id}.limit`;
  const most = journal.value(section.limit, step.path, bought.length);
  const over = subtract(bought.length, max(most, 0));
  const excess = subtract(over, progress.reported.get(rule) ?? 0);
  if (atMost(excess, 0)) return;
  progress.reported.set(rule, over);
  if (journal.doubts(section.limit) || step.doubted.has(section.id)) return;
  const first = bought.slice(-Number(ceil(excess))).find(({ path }) => startsWith(path, step.path));
  const message = `${section.name}: ${bought.length} owned, but only ${inWords(most)} allowed`;
  journal.report("over_limit", (first ?? step).path, message, rule);
}

/** A maximum may fall, and a base may carry its rating up. @param {Journal} journal */
export function checkMaxima(journal) {
  const { book, progress, step } = journal;
  for (const { section, entry, rule } of book.movingMaxima) {
    const [rating, key] = [progress.rating(section, entry), ratingKey(section, entry)];
    const most = less(0, rating) ? journal.value(rule, step.path, rating, entry) : rating;
    if (atMost(rating, most)) {
      progress.reported.delete(key);
    } else if (!progress.reported.has(key)) {
      progress.reported.set(key, 1);
      if (journal.doubts(rule)) continue;
      const message = `${entry.name} is ${inWords(rating)}, and can now be ${inWords(most)} at most`;
      journal.report("over_maximum", step.path, message, `sections.${section.id}.max`);
    }
  }
}

/** @param {Journal} journal @param {Section} section @returns {boolean} */
export function isMissing(journal, section) {
  return (
    !journal.progress.held(section).length &&
    !journal.progress.reported.has(`sections.${section.id}.required`) &&
    !journal.progress.unread.has(section.id) &&
    !journal.unsure(section.required) &&
    journal.value(section.required, journal.step.path, false)
  );
}

/** @param {Journal} journal @param {Section} section */
export function reportMissing(journal, { id, name }) {
  const rule = `sections.${id}.required`;
  journal.progress.reported.set(rule, 1);
  const path = journal.step.paths.get(id) ?? journal.step.path;
  journal.report("missing_section", path, `${name} must be chosen`, rule, [`add \`${id}\``]);
}

/**
 * A check that goes on failing is one mistake; but a waiver covers only its own step.
 * @param {Journal} journal @param {Condition[]} checks
 */
export function runChecks(journal, checks = []) {
  const {
    step,
    progress: { reported },
  } = journal;
  for (const check of checks) {
    const { address, about = "", holds } = check;
    const path = step.paths.get(about) ?? step.path;
    if (journal.value(holds, path, true)) {
      reported.delete(address);
      if (check.approvals) journal.review([[check, []]], SUBJECT, path);
    } else if (!reported.has(address) || (reported.get(address) === 0 && step.paths.has(about))) {
      reported.set(
        address,
        Number(journal.doubts(holds) || journal.refuse(check, [], SUBJECT, path)),
      );
    }
  }
}

/** @param {Journal} journal */
export function checkWaivers(journal) {
  for (const { rule, path, used } of journal.step.waivers) {
    if (used) continue;
    const notes = ["a waiver names the `rule` of a problem in the verdict"];
    journal.report(
      "unused_waiver",
      path,
      `this step breaks no rule called \`${rule}\``,
      null,
      notes,
      "warning",
    );
  }
  journal.step.waivers = [];
}
