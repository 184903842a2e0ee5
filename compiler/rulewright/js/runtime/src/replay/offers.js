// What a character can buy next, for how much, and why not.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { find } from "../values/calls.js";
import { InputError } from "../values/errors.js";
import { add, less, subtract } from "../values/numbers.js";
import { toJson } from "../values/things.js";
import { problemToJson, startsWith } from "../values/verdict.js";
import { Journal } from "./journal.js";
import { buyOf } from "./prices.js";
import { Progress } from "./progress.js";
import { StepDraft } from "./proposals.js";
import { turns, untilStopped } from "./sheets.js";
import { playStep } from "./steps.js";

/** @import { Section, Stage } from "../../bundle.js" */
/** @import { Offer, Where } from "../../index.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Turn } from "./sheets.js" */
/** @import { Finding, Path } from "../values/verdict.js" */

/**
 * The character just before a step of the stage: its only one, number `step`, or a new one.
 * Undefined if the sheet never gets there.
 * @param {Book} book @param {unknown} sheet @param {Stage | undefined} wanted @param {number} [step]
 * @returns {[Progress, Turn] | undefined}
 */
function beforeStep(book, sheet, wanted, step) {
  const journal = new Journal(Progress.blank(book));
  return untilStopped(journal, () => {
    let played = 0;
    for (const [stage, raw, path] of turns(journal, sheet)) {
      if (stage === wanted) {
        const last = !(stage.repeats && path.length);
        if (step === played || (last && step === undefined)) {
          return [journal.progress, [stage, raw, path.length ? path : [stage.id, played]]];
        }
        if (last)
          throw new InputError(message("verdict.no_such_step", { stage: stage.name, step }));
        played++;
      }
      if (path.length) playStep(journal, stage, raw, path);
    }
    return undefined;
  });
}

/** Plays a step on a copy of the character. @param {Progress} progress @param {Turn} turn @param {unknown} step */
function tryStep(progress, [stage, , path], step) {
  const journal = new Journal(progress.fork());
  journal.quoting = true;
  untilStopped(journal, () => playStep(journal, stage, step, path));
  return journal;
}

/**
 * Each printed entry that the stage sells, or that a grant may ask for, tried on its own.
 * @param {Book} book @param {unknown} sheet @param {Where} where
 */
export function offers(book, sheet, { stage, step, section }) {
  const { sections, stages } = book.rules;
  const asked = section === undefined ? sections : [find(book, book.sections, section, "section")];
  const wanted = stage === undefined ? stages.at(-1) : find(book, book.stages, stage, "stage");
  const reached = beforeStep(book, sheet, wanted, step);
  if (!reached) return [];
  const shop = new Shop(...reached);
  return asked
    .filter((each) => buyOf(reached[1][0], each) || shop.asked.has(each.id))
    .flatMap((each) => shop.of(each));
}

/** @param {Finding} problem */
const identity = ({ code, rule, path }) => JSON.stringify([code, rule, path]);

/** @param {Journal} journal */
const errorsOf = ({ problems }) => problems.filter(({ severity }) => severity === "error");

/** @param {Journal} journal */
const spentIn = ({ progress }) =>
  new Map(
    Array.from(progress.character.accounts, ([id, { spent, pastSpent }]) => [
      id,
      add(spent, pastSpent),
    ]),
  );

/** Compares a step as it stands with the same step and one purchase more. */
class Shop {
  /** @param {Progress} progress @param {Turn} turn */
  constructor(progress, turn) {
    /** @param {unknown} step */
    this.play = (step) => tryStep(progress, turn, step);
    this.draft = new StepDraft(progress, turn, (step) => this.play(step).progress);
    const now = this.play(this.draft.step);
    this.asked = new Set(now.step.questions.map(({ grant }) => grant.to));
    this.spent = spentIn(now);
    this.standing = new Set(errorsOf(now).map(identity));
    // These are judged when the step ends, and point at whatever it then holds.
    const closing = [...progress.book.rules.checks, ...(turn[0].checks ?? [])];
    this.failing = new Set(
      errorsOf(now)
        .filter(
          ({ code, rule }) => code === "over_budget" || closing.some((c) => c.address === rule),
        )
        .map(({ rule }) => rule),
    );
  }

  /** @param {Section} section @returns {Offer[]} */
  of(section) {
    return this.draft
      .proposals(section)
      .map(({ thing, step, path, choices, rating, specialty }) => {
        const trial = this.play(step);
        /** @type {[string, Num][]} */
        const cost = Array.from(spentIn(trial), ([id, n]) => [
          id,
          subtract(n, this.spent.get(id) ?? 0),
        ]);
        const problems = errorsOf(trial)
          .filter((problem) => this.isNew(problem, path, cost))
          .filter(({ code }) => code !== "missing_choice" && code !== "missing_section");
        return {
          section: section.id,
          kind: thing.kind,
          id: thing.id,
          name: thing.name,
          specialty: specialty ?? null,
          rating: toJson(rating ?? null),
          cost: toJson(new Map(cost.filter(([, amount]) => amount))),
          choices,
          available: !problems.length,
          problems: problems.map(problemToJson),
        };
      });
  }

  /** @param {Finding} problem @param {Path} own @param {[string, Num][]} cost */
  isNew(problem, own, cost) {
    if (this.failing.has(problem.rule)) {
      return cost.some(
        ([id, amount]) => less(0, amount) && problem.rule === addressOf("budgets", id),
      );
    }
    return startsWith(problem.path, own) || !this.standing.has(identity(problem));
  }
}
