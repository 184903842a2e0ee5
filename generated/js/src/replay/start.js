// `start`: a character with no history.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { labelOf } from "../values/catalog.js";
import { Account } from "../values/character.js";
import { add, equal, LARGEST, less, max, modulo, negate, subtract } from "../values/numbers.js";
import { isEmpty } from "../values/raw.js";
import { AmountPurchase } from "./amounts.js";
import { allowed } from "./closing.js";
import { suppose } from "./gaps.js";
import { lowest } from "./grants.js";
import { copy, findOrder, SLICES } from "./order_search.js";
import { settle } from "./ordering.js";
import { couldBeGranted, Grantable, warnOfOrphans } from "./origins.js";
import { ratingKey } from "./progress.js";
import { readPicks, readRatings } from "./purchases.js";
import { leftToBuy, reportUnanswered, setAnswersAside } from "./questions.js";
import { Step } from "./step_record.js";
import { closeStep, FREE, openStep, requiredIn } from "./steps.js";

/** @import { Stage } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Purchase } from "./ordering.js" */
/** @import { PickPurchase } from "./picks.js" */
/** @import { RatingPurchase } from "./ratings.js" */
/** @import { Found } from "../values/reader.js" */
/** @import { Path } from "../values/verdict.js" */

/** @param {Journal} journal @param {unknown} raw @param {Path} path @param {Stage[]} skipped */
export function playStart(journal, raw, path, skipped) {
  const { rules } = journal.book;
  journal.step = new Step("", path);
  journal.starting = true;
  const words = message("verdict.unchecked_history");
  journal.report("unchecked_history", path, words, null, [], "notice");
  const { found, special } = openStep(journal, raw, [
    "budgets",
    ...rules.budgets.map(({ id }) => id.toLowerCase()),
  ]);
  suppose(journal, found);
  setAnswersAside(
    journal,
    found,
    () => true,
    (trial) => play(trial, found),
  );
  const { amounts, ratings, picks } = play(journal, found);
  if (journal.step.answers.size) picks.push(...play(journal, leftToBuy(journal, found)).picks);
  reportUnanswered(journal);
  for (const rating of ratings) checkRating(journal, rating);
  warnOfOrphans(journal, amounts, ratings, picks);
  openBudgets(journal, special, skipped);
  closeStep(
    journal,
    skipped.flatMap((stage) => requiredIn(journal, stage)),
  );
  journal.starting = false;
}

/** @param {Journal} journal @param {Found} found */
function play(journal, found) {
  const amounts = [];
  const ratings = [];
  const picks = [];
  for (const section of journal.book.rules.sections) {
    const given = found.get(section.id);
    if (!given) continue;
    if (section.form === "ratings") {
      ratings.push(...readRatings(journal, section, FREE, ...given));
    } else if (section.form === "picks") {
      picks.push(...readPicks(journal, section, FREE, ...given));
    } else {
      const amount = journal.reader.number(...given, section.type.base === "int");
      if (amount !== null)
        amounts.push(new AmountPurchase(journal, section, FREE, amount, given[1]));
    }
  }
  takeAll(journal, amounts, ratings, picks);
  return { amounts, ratings, picks };
}

/** @param {Journal} journal @param {AmountPurchase[]} amounts @param {RatingPurchase[]} ratings @param {PickPurchase[]} picks */
function takeAll(journal, amounts, ratings, picks) {
  const { progress, step } = journal;
  // A stated rating is final: a base that moves later does not carry it along.
  for (const { section, entry } of ratings) {
    progress.rating(section, entry);
    progress.pinned.add(ratingKey(section, entry));
  }
  journal.changed(step.path);
  const grantable = new Grantable(journal, ratings, picks);
  for (const rating of ratings) rating.grantable = grantable.of(rating) ?? 0;
  const all = arrangements(journal, amounts, ratings, picks);
  take(journal, all.find((it) => all.length > 1 && take(journal.trial(), it.map(copy))) ?? all[0]);
  for (const { section, entry, target } of ratings) progress.ratings(section).set(entry, target);
  journal.changed(step.path);
  progress.pinned.clear();
  progress.fallen.clear();
  for (const { section, entry, history } of progress.histories.values())
    history.fit(progress.rating(section, entry), lowest(journal, section, entry));
}

/**
 * A pick that another may grant goes after it, and a rating after what may move its base.
 * Picks whose grants have conditions go last of their like, or else first.
 * @param {Journal} journal @param {AmountPurchase[]} amounts @param {RatingPurchase[]} ratings
 * @param {PickPurchase[]} picks @returns {Purchase[][]}
 */
function arrangements(journal, amounts, ratings, picks) {
  const granted = couldBeGranted(journal, ratings, picks);
  const [fixed, moving] = [false, true].map((moves) =>
    ratings.filter(
      ({ section, entry }) => journal.progress.bases.has(ratingKey(section, entry)) === moves,
    ),
  );
  /** @param {PickPurchase} pick */
  const depth = ({ section, thing }) => granted.get(ratingKey(section, thing)) ?? 0;
  /** @param {PickPurchase} pick */
  const conditional = ({ terms }) => Number(terms.grants.some(({ when }) => when));
  return (picks.some(conditional) ? [1, -1] : [1]).map((sign) => [
    ...amounts,
    ...fixed,
    ...picks.toSorted((a, b) => depth(a) - depth(b) || sign * (conditional(a) - conditional(b))),
    ...moving,
  ]);
}

/** True if the journal has no error then. @param {Journal} journal @param {Purchase[]} purchases */
function take(journal, purchases) {
  for (const position of findOrder(journal, purchases))
    purchases[position].advance(journal, false, SLICES);
  settle(
    journal,
    purchases.filter((purchase) => !purchase.done),
  );
  return journal.problems.every(({ severity }) => severity !== "error");
}

/** @param {Journal} journal @param {RatingPurchase} rating */
function checkRating(journal, rating) {
  const { section, entry, target, path } = rating;
  if ([true, false].some((rising) => !equal(rating.checkScale(journal, rising), target))) return;
  const { increment } = rating.terms;
  if (
    increment !== 1 &&
    modulo(subtract(target, journal.progress.base(section, entry)), increment)
  ) {
    const words = message("verdict.starts_off_increment", {
      name: entry.name,
      increment,
      figure: labelOf(section, target),
    });
    journal.report("off_increment", path, words, addressOf("sections", section.id, "increment"));
  }
}

/**
 * What the skipped stages allowed is gone, but for what the sheet says is unspent.
 * @param {Journal} journal @param {Found} special @param {Stage[]} skipped
 */
function openBudgets(journal, special, skipped) {
  const { book, reader, progress } = journal;
  const [listing, at] = special.get("budgets") ?? [null, []];
  const items = reader.mapping(listing, at, "unspent");
  /** @type {Found} */
  const unspent = new Map();
  for (const { id } of book.rules.budgets) {
    const given = special.get(id.toLowerCase());
    if (given) unspent.set(id, given);
  }
  for (const [id, given] of reader.keyed(book.budgets, items, at, { what: "budget" }, "unknown_id"))
    reader.note(unspent, id, ...given);
  const past = new Set(skipped.map(({ id }) => id));
  for (const budget of book.rules.budgets) {
    const { id, name, until = "", resets, stages = [] } = budget;
    const account = Object.assign(progress.character.account(id), new Account());
    const fresh = until && !stages.some((stage) => past.has(stage));
    const [raw, path] = unspent.get(id) ?? [null, []];
    if (!resets && !(fresh && isEmpty(raw))) account.extra = negate(allowed(journal, budget));
    const amount = isEmpty(raw) ? 0 : reader.number(raw, path, false);
    if (amount === null || less(amount, 0)) {
      if (amount !== null)
        reader.fault("out_of_range", path, message("verdict.negative_unspent", { budget: name }));
      progress.faults.forgive(addressOf("budgets", id), LARGEST);
    } else {
      account.extra = add(account.extra, amount);
    }
    if (past.has(until)) Object.assign(account, { closed: true, pastAllowed: max(amount ?? 0, 0) });
  }
}
