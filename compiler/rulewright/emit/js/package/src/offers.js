// What a character can buy next, for how much, and why not.

import { isRequired } from "./catalog.js";
import { Journal } from "./journal.js";
import { add, numberToJson, subtract } from "./numbers.js";
import { Progress } from "./progress.js";
import { buyOf } from "./ratings.js";
import { asMap, isEmpty } from "./raw.js";
import { turns, untilStopped } from "./replay.js";
import { playStep } from "./steps.js";
import { toJson } from "./things.js";
import { problemToJson } from "./verdict.js";

/** @import { Section, Stage } from "../bundle.js" */
/** @import { Offer } from "../index.js" */
/** @import { Book } from "./book.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Turn } from "./replay.js" */
/** @import { Thing } from "./things.js" */
/** @import { Finding } from "./verdict.js" */

/**
 * The character just before a step of the stage: its only one, the one at `position`, or a new
 * one. Undefined if the sheet never gets there.
 * @param {Book} book @param {unknown} sheet @param {Stage} wanted @param {number} [position]
 * @returns {[Progress, Turn] | undefined}
 */
function beforeStep(book, sheet, wanted, position) {
  const journal = new Journal(Progress.blank(book));
  return untilStopped(journal, () => {
    let played = 0;
    for (const [stage, raw, path] of turns(journal, sheet)) {
      if (stage === wanted && (!stage.repeats || !path.length || played++ === position)) {
        return [journal.progress, [stage, raw, path.length ? path : [stage.id]]];
      }
      if (path.length) playStep(journal, stage, raw, path);
    }
    return undefined;
  });
}

/** Plays a step on a copy of the character. @param {Progress} progress @param {Turn} turn @param {unknown} step */
function tryStep(progress, [stage, , path], step) {
  const journal = new Journal(progress.fork());
  untilStopped(journal, () => playStep(journal, stage, step, path));
  return journal;
}

/** @param {Finding} problem */
const identity = ({ code, rule, path }) => JSON.stringify([code, rule, path]);

/** @param {Journal} journal @param {string} budget */
const spentOn = ({ progress }, budget) =>
  add(progress.spent(budget), progress.account(budget).pastSpent);

/**
 * Each printed entry that the stage sells, tried on its own.
 * @param {Book} book @param {unknown} sheet @param {Stage} stage @param {number | undefined} position
 * @param {Section[]} sections @returns {Offer[]}
 */
export function offers(book, sheet, stage, position, sections) {
  const reached = beforeStep(book, sheet, stage, position);
  if (!reached) return [];
  const step = asMap(reached[1][1]);
  const now = tryStep(...reached, step);
  const standing = new Set(now.problems.map(identity));
  return sections
    .filter((section) => buyOf(stage, section))
    .flatMap((section) =>
      Array.from(
        additions(now.progress, section, step.get(section.id)),
        ([thing, rating, wanted]) => {
          const trial = tryStep(...reached, new Map(step).set(section.id, wanted));
          const errors = trial.problems.filter((problem) => problem.severity === "error");
          const costs = book.rules.budgets.map(({ id }) => [
            id,
            subtract(spentOn(trial, id), spentOn(now, id)),
          ]);
          const asks = errors.some((problem) => problem.code === "missing_choice");
          const problems = errors.filter(
            (problem) =>
              !["missing_choice", "missing_section"].includes(problem.code) &&
              !standing.has(identity(problem)),
          );
          return {
            section: section.id,
            kind: thing.kind,
            id: thing.id,
            name: thing.name,
            rating: toJson(rating),
            cost: Object.fromEntries(costs.filter(([, cost]) => cost).map(toJson)),
            choices: asks
              ? book
                  .terms(section, thing)
                  .choices.filter(isRequired)
                  .map(({ id }) => id)
              : [],
            available: !problems.length,
            problems: problems.map(problemToJson),
          };
        },
      ),
    );
}

/**
 * Each thing to try, and what the section of the step would then say.
 * @param {Progress} progress @param {Section} section @param {unknown} stated
 * @returns {Generator<[Thing, Num | null, unknown]>}
 */
function* additions(progress, section, stated) {
  const { book } = progress;
  const things = book.things(section.type.kinds);
  if (section.form === "picks") {
    const listed = isEmpty(stated) ? [] : [stated].flat();
    for (const thing of things)
      yield [thing, null, section.single ? thing.id : [...listed, thing.id]];
  } else if (section.form === "ratings") {
    for (const [thing, current] of progress.ratings(section)) {
      const rating = add(current, book.terms(section, thing).increment);
      const [given, figure, [specialty]] = [
        asMap(stated),
        numberToJson(rating),
        thing.answers.values(),
      ];
      const value =
        thing.key === thing.id ? figure : asMap(given.get(thing.id)).set(specialty, figure);
      yield [thing, rating, given.set(thing.id, value)];
    }
    for (const thing of things) {
      if (book.terms(section, thing).choices.length)
        yield [thing, null, asMap(stated).set(thing.id, 1)];
    }
  }
}
