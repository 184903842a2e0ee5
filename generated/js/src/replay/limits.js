// How much of each limit a character has used, whether or not it is past it.

import { find } from "../values/calls.js";
import { toJson } from "../values/things.js";
import { beforeStep, tryStep } from "./offers.js";
import { blankJournal, turns, untilStopped } from "./sheets.js";

/** @import { Limit } from "../../index.js" */
/** @import { Book } from "../values/book.js" */

/**
 * At the end of a step, which is found as for `offers`. The stage may also be `start`.
 * @param {Book} book @param {unknown} sheet @param {{stage?: string, step?: number}} where
 * @returns {Limit[]}
 */
export function limits(book, sheet, { stage, step }) {
  const journal = stage === "start" ? atStart(book, sheet) : atStep(book, sheet, stage, step);
  return (journal?.limits ?? []).map((limit) => ({
    ...limit,
    pick: limit.pick?.join(".") ?? null,
    used: toJson(limit.used),
    allowed: toJson(limit.allowed),
  }));
}

/** @param {Book} book @param {unknown} sheet */
function atStart(book, sheet) {
  const journal = blankJournal(book);
  journal.limits = [];
  untilStopped(journal, () => turns(journal, sheet).next());
  return journal;
}

/** @param {Book} book @param {unknown} sheet @param {string} [stage] @param {number} [step] */
function atStep(book, sheet, stage, step) {
  const wanted =
    stage === undefined ? book.rules.stages.at(-1) : find(book, book.stages, stage, "stage");
  const reached = beforeStep(book, sheet, wanted, step);
  return reached && tryStep(...reached, reached[1][1], true);
}
