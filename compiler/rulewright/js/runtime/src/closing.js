// What must hold at the end of every step: budgets, limits and the rulebook's checks.

import { lowest } from "./grants.js";
import { add, atMost, ceil, inWords, less, max, subtract } from "./numbers.js";
import { Account, breachFigures, ratingKey } from "./progress.js";
import { startsWith } from "./verdict.js";

/** @import { Budget, Condition, Section } from "../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

const SUBJECT = "This character";

/** @param {Journal} journal @param {Budget} budget */
export function allowed(journal, { id }) {
  const { progress, step } = journal;
  return journal.guard(step.path, () => progress.allowed(id)) ?? progress.spent(id);
}

/**
 * Whether an earlier step's waiver left the rule broken, and none of the figures has grown.
 * @param {Journal} journal @param {string} key @param {Num[]} figures
 */
function wasWaived({ progress: { waived } }, key, ...figures) {
  if (waived.get(key)?.every((then, at) => atMost(figures[at], then))) waived.set(key, figures);
  else waived.delete(key);
  return waived.has(key);
}

/** @param {Journal} journal */
export function checkBudgets(journal) {
  const { book, progress, step } = journal;
  for (const budget of book.rules.budgets) {
    const [account, rule] = [progress.account(budget.id), `budgets.${budget.id}`];
    const [spent, most] = account.closed
      ? [add(account.pastSpent, account.spent), max(account.pastAllowed, account.pastSpent)]
      : [account.spent, allowed(journal, budget)];
    const excess = subtract(subtract(spent, account.forgiven), most);
    if (atMost(excess, 0)) {
      progress.waived.delete(rule);
    } else if (!wasWaived(journal, rule, excess, spent)) {
      const echo = journal.doubts(budget.allowed) || step.unrefunded.has(budget.id);
      const message = `${budget.name}: ${inWords(spent)} spent, but only ${inWords(most)} allowed`;
      if (echo || journal.report("over_budget", crossing(journal, budget, excess), message, rule))
        account.forgiven = add(account.forgiven, excess);
      else progress.waived.set(rule, [excess, spent]);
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
  const account = journal.progress.account(budget.id);
  if (account.closed) return;
  const most = allowed(journal, budget);
  checkLeftover(journal, budget, subtract(most, account.spent), path);
  journal.progress.waived.delete(`budgets.${budget.id}`);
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
  const [count, rule] = [progress.bought(section), `sections.${section.id}.limit`];
  const most = count && journal.value(section.limit, step.path, count);
  const over = subtract(count, max(most, 0));
  const excess = subtract(over, progress.reported.get(rule) ?? 0);
  if (atMost(excess, 0)) {
    progress.waived.delete(rule);
  } else if (!wasWaived(journal, rule, excess, count)) {
    const echo = journal.doubts(section.limit) || step.doubted.has(section.id);
    const bought = progress.held(section).filter((holding) => !holding.source);
    const first = bought
      .slice(-Number(ceil(excess)))
      .find(({ path }) => startsWith(path, step.path));
    const message = `${section.name}: ${count} owned, but only ${inWords(most)} allowed`;
    if (echo || journal.report("over_limit", (first ?? step).path, message, rule))
      progress.reported.set(rule, over);
    else progress.waived.set(rule, [excess, count]);
  }
}

/** A maximum may fall, and a base may carry its rating past either limit. @param {Journal} journal */
export function checkRatings(journal) {
  const { book, progress, step } = journal;
  for (const section of book.rules.sections) {
    if (section.form !== "ratings" || section.steady) continue;
    for (const [entry, rating] of progress.ratings(section)) {
      const rule = less(0, rating) ? book.terms(section, entry).max : undefined;
      checkBound(journal, section, entry, "max", journal.value(rule, step.path, rating, entry));
      if (progress.fallen.has(ratingKey(section, entry)))
        checkBound(journal, section, entry, "min", lowest(journal, section, entry));
    }
  }
  progress.fallen.clear();
}

/** A rating may be on its way up to its minimum until the sheet ends, and 0 is no rating. @param {Journal} journal */
export function checkMinima(journal) {
  const { book, progress, step } = journal;
  for (const section of book.rules.sections) {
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
  const [key, rating] = [`${ratingKey(section, entry)}.${side}`, progress.rating(section, entry)];
  const figures = breachFigures(side, rating, bound);
  if (atMost(figures[0], 0)) {
    progress.reported.delete(key);
    progress.waived.delete(key);
  } else if (!progress.reported.has(key) && !wasWaived(journal, key, ...figures)) {
    const terms = book.terms(section, entry);
    const echo =
      journal.doubts(terms[side]) || journal.doubts(terms.base) || progress.unread.has(section.id);
    const [code, words] =
      side === "max"
        ? ["over_maximum", `can now be ${inWords(bound)} at most`]
        : ["under_minimum", `must be at least ${inWords(bound)}`];
    const message = `${entry.name} is ${inWords(rating)}, and ${words}`;
    const stands =
      echo || journal.report(code, step.path, message, `sections.${section.id}.${side}`);
    progress.noteBreach(section, entry, side, rating, bound, stands);
  }
}

/** @param {Journal} journal @param {Section} section @returns {boolean} */
export function isMissing(journal, section) {
  return (
    !journal.progress.held(section).length &&
    !journal.progress.reported.has(`sections.${section.id}.required`) &&
    !journal.progress.waived.has(`sections.${section.id}.required`) &&
    !journal.progress.unread.has(section.id) &&
    !journal.unsure(section.required) &&
    journal.value(section.required, journal.step.path, false)
  );
}

/** @param {Journal} journal @param {Section} section */
export function checkRequired(journal, section) {
  if (!isMissing(journal, section)) return;
  const [{ progress, step }, { id, name }] = [journal, section];
  const [rule, path] = [`sections.${id}.required`, step.paths.get(id) ?? step.path];
  if (journal.report("missing_section", path, `${name} must be chosen`, rule, [`add \`${id}\``])) {
    progress.reported.set(rule, 1);
    progress.unread.add(id);
  } else {
    progress.waived.set(rule, []);
  }
}

/**
 * A check that goes on failing is one mistake, or stays waived while it gets no worse.
 * @param {Journal} journal @param {Condition[]} checks
 */
export function runChecks(journal, checks = []) {
  const { step, progress } = journal;
  for (const check of checks) {
    const { address, about = "", holds } = check;
    const path = step.paths.get(about) ?? step.path;
    if (journal.value(holds, path, true)) {
      progress.reported.delete(address);
      progress.waived.delete(address);
      if (check.approvals) journal.review([[check, []]], SUBJECT, path);
    } else if (!progress.reported.has(address)) {
      const shortfall = journal.shortfall([check, []]);
      // With no measure of it, it may have got worse.
      if (!check.shortfall && holds.reads?.some((id) => step.paths.has(id)))
        progress.waived.delete(address);
      if (wasWaived(journal, address, shortfall)) continue;
      if (journal.doubts(holds) || journal.refuse(check, [], SUBJECT, path))
        progress.reported.set(address, 1);
      else progress.waived.set(address, [shortfall]);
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
