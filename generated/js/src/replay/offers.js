// What a character can buy next, for how much, and why not.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { find } from "../values/calls.js";
import { cached } from "../values/catalog.js";
import { InputError } from "../values/errors.js";
import { add, less, max, subtract } from "../values/numbers.js";
import { toJson } from "../values/things.js";
import { problemToJson, startsWith } from "../values/verdict.js";
import { Gaps, identity } from "./gaps.js";
import { Journal } from "./journal.js";
import { familyOf, Recording } from "./lookalikes.js";
import { buyOf } from "./prices.js";
import { StepDraft } from "./proposals.js";
import { blankJournal, turns, untilStopped } from "./sheets.js";
import { playStep } from "./steps.js";

/** @import { Section, Stage } from "../../bundle.js" */
/** @import { Offer, Where } from "../../index.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Turn } from "./sheets.js" */
/** @import { Finding, Path } from "../values/verdict.js" */
/** @import { Appraiser } from "./appraisals.js" */
/** @import { Supposed } from "./faults.js" */
/** @import { Progress } from "./progress.js" */

/** @typedef {[Progress, Turn]} Reached */

/**
 * The character just before a step of the stage: its only one, number `step`, or a new one.
 * Undefined if the sheet never gets there.
 * @param {Book} book @param {unknown} sheet @param {Stage | undefined} wanted @param {number} [step]
 * @param {Supposed} [supposed] @returns {Reached | undefined}
 */
export function beforeStep(book, sheet, wanted, step, supposed) {
  const journal = blankJournal(book, supposed);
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
export const tryStep = (progress, turn, step, measuring = false) =>
  played(new Journal(progress.fork()), turn, step, measuring);

/** @param {Journal} journal @param {Turn} turn @param {unknown} step @param {boolean} measuring */
function played(journal, [stage, , path], step, measuring) {
  journal.quoting = true;
  if (measuring) journal.limits = [];
  untilStopped(journal, () => playStep(journal, stage, step, path));
  return journal;
}

/**
 * Each printed entry that the stage sells, or that a grant may ask for, tried on its own.
 * It yields between trials.
 * @param {Book} book @param {unknown} sheet @param {Where} where @returns {Generator<void, Offer[], void>}
 */
export function* offers(book, sheet, { stage, step, section }) {
  const { sections, stages } = book.rules;
  const asked = section === undefined ? sections : [find(book, book.sections, section, "section")];
  const wanted = stage === undefined ? stages.at(-1) : find(book, book.stages, stage, "stage");
  const reached = beforeStep(book, sheet, wanted, step);
  if (!reached) return [];
  yield;
  const shop = new Shop(reached, (supposed) => beforeStep(book, sheet, wanted, step, supposed));
  const found = [];
  for (const each of asked)
    if (buyOf(reached[1][0], each) || shop.asked.has(each.id)) found.push(yield* shop.of(each));
  return found.flat();
}

/** @param {Finding} problem */
const placed = ({ code, rule, path }) => JSON.stringify([code, rule, path]);

/** @param {Journal} journal */
const spentIn = ({ progress }) =>
  new Map(
    Array.from(progress.character.accounts, ([id, { spent, pastSpent }]) => [
      id,
      add(spent, pastSpent),
    ]),
  );

/** How far past its limits a rule is. @param {Journal} journal @param {string | null} rule */
const excessOf = ({ limits = [] }, rule) =>
  limits
    .filter((limit) => limit.rule === rule)
    .map(({ used, allowed }) => max(subtract(used, allowed ?? used), 0))
    .reduce(add, 0);

/**
 * A trial that lookalikes share, with its new errors before and after the pick's own.
 * @typedef {{trial: Recording, cost: Offer["cost"], before: Finding[], after: Finding[]}} Model
 */
/** `models` are by the outcome of an appraisal, with a gap for a trial that could not be shared. @typedef {{appraiser?: Appraiser, models: Map<string | undefined, (Model | undefined)[]>}} Family */
const MOST_MODELS = 4;

/**
 * The keys of the picks of which a step has gained, lost or altered a copy.
 * @param {Progress} before @param {Progress} after @param {Section} section
 */
function changed(before, after, section) {
  const [old, held] = [new Set(before.held(section)), after.held(section)];
  const gained = held.filter((holding) => !old.delete(holding));
  return new Set([...gained, ...old].map(({ thing }) => thing.key));
}

/** Compares a step as it stands with the same step and one purchase more. */
class Shop {
  /** @type {Map<string, Reached | undefined>} */
  #supposing = new Map();

  /** @param {Reached} reached @param {(supposed: Supposed) => Reached | undefined} reach */
  constructor(reached, reach) {
    const [progress, turn] = reached;
    this.reached = reached;
    this.reach = reach;
    this.draft = new StepDraft(progress, turn, (step) => tryStep(progress, turn, step).progress);
    this.now = tryStep(progress, turn, this.draft.step, true);
    this.asked = new Set(this.now.step.questions.map(({ grant }) => grant.to));
    this.spent = spentIn(this.now);
    this.gaps = new Gaps(this.now, (supposed) => this.suppose(this.draft.step, supposed));
    const errors = [...this.now.problems, ...this.gaps.unmendable()].filter(
      ({ severity }) => severity === "error",
    );
    this.standing = new Set(errors.map(placed));
    // These are judged on a total, and point at whatever crosses it.
    const closing = [...progress.book.rules.checks, ...(turn[0].checks ?? [])];
    /** @param {Finding} problem */
    const isOfTotal = ({ code, rule }) =>
      code === "over_budget" || code === "over_limit" || closing.some((it) => it.address === rule);
    this.failing = new Set(errors.filter(isOfTotal).map(({ rule }) => rule));
  }

  /** @param {unknown} step @param {Supposed} supposed */
  suppose(step, supposed) {
    const key = JSON.stringify([...supposed]);
    const reached = cached(this.#supposing, key, () => this.reach(supposed));
    return reached ? tryStep(...reached, step) : blankJournal(this.now.book);
  }

  /** @param {Section} section @returns {Generator<void, Offer[], void>} */
  *of(section) {
    const alike = this.mayShare(section);
    /** @type {Map<string, Family>} */
    const families = new Map();
    // What happens to their other copies in this step may depend on one more.
    const touched = changed(this.reached[0], this.now.progress, section);
    const tried = [];
    yield;
    for (const it of this.draft.proposals(section)) {
      if (this.now.book.entryOf(it.thing)?.retired) continue;
      yield;
      const shares = alike && !touched.has(it.thing.key);
      const { cost, errors } = (shares && this.byLikeness(section, families, it)) || this.try(it);
      tried.push({ it, cost, errors });
    }
    yield;
    // What is wrong without a choice, and with every choice, is the fault of none.
    // One with open choices has been tried without some rules.
    const judged = tried.filter(({ it }) => !it.choices.length);
    const shared = (this.now.progress.faults.gaps.has(section.id) ? this.gaps.asItStands : [])
      .map(identity)
      .filter((key) => judged.every(({ errors }) => errors.some((it) => identity(it) === key)));
    return tried.map(({ it: { thing, choices, rating, specialty }, cost, errors }) => {
      const problems = shared.length
        ? errors.filter((it) => !shared.includes(identity(it)))
        : errors;
      return {
        section: section.id,
        kind: thing.kind,
        id: thing.id,
        name: thing.name,
        specialty: specialty ?? null,
        rating: toJson(rating ?? null),
        cost: { ...cost },
        choices,
        available: !problems.length,
        problems: problems.map(problemToJson),
      };
    });
  }

  /** Not where the replay itself asks which pick it is. @param {Section} section */
  mayShare(section) {
    const buy = buyOf(this.reached[1][0], section);
    const plain = !(section.single || section.source || section.records || section.dormant);
    const sold = section.form === "picks" && buy && !buy.replaces;
    return plain && sold && !this.asked.has(section.id) && !this.now.progress.faults.gaps.size;
  }

  /**
   * From the trial of a lookalike, or else from one that later picks may share.
   * @param {Section} section @param {Map<string, Family>} families
   * @param {{thing: Thing, step: () => unknown, path: Path}} proposal
   */
  byLikeness(section, families, proposal) {
    const { thing } = proposal;
    const { book, progress } = this.now;
    const terms = book.terms(section, thing);
    const name = familyOf(book, terms, thing);
    if (!name) return undefined;
    const family = cached(families, name, () => ({ models: new Map() }));
    const appraisal = family.appraiser?.of(thing, terms);
    const models = cached(family.models, appraisal?.outcome, () => []);
    const own = appraisal?.problems ?? [];
    if (own.some(({ rule, code }) => this.failing.has(rule) || code === "rule_error"))
      return undefined;
    const model = appraisal && models.find((it) => it?.trial.holdsFor(appraisal));
    if (model) {
      const errors = own.filter(({ severity }) => severity === "error");
      return { cost: model.cost, errors: [...model.before, ...errors, ...model.after] };
    }
    const noRoom = !appraisal && (family.appraiser || progress.copies(section, thing));
    if (noRoom || models.length >= MOST_MODELS) return undefined;
    const trial = new Recording(this.reached[0].fork(), proposal.path);
    const { cost, errors } = this.try(proposal, trial);
    const again = trial.isShareable && trial.appraiser?.of(thing, terms);
    if (again) {
      const end = trial.firstProblem + again.problems.length;
      const [before, after] = [
        trial.problems.slice(0, trial.firstProblem),
        trial.problems.slice(end),
      ].map((part) => part.filter((it) => errors.includes(it)));
      cached(family.models, again.outcome, () => []).push({ trial, cost, before, after });
      family.appraiser ??= trial.appraiser;
    } else models.push(undefined);
    return { cost, errors };
  }

  /** @param {{step: () => unknown, path: Path}} proposal */
  try(proposal, journal = new Journal(this.reached[0].fork())) {
    const [step, path] = [proposal.step(), proposal.path];
    const trial = played(journal, this.reached[1], step, this.failing.size > 0);
    /** @type {[string, Num][]} */
    const cost = Array.from(spentIn(trial), ([id, n]) => [
      id,
      subtract(n, this.spent.get(id) ?? 0),
    ]);
    /** @param {Finding} problem */
    const isNew = (problem) => {
      const { severity, code, rule } = problem;
      if (severity !== "error" || code === "missing_choice" || code === "missing_section")
        return false;
      if (this.failing.has(rule)) {
        const paid = cost.some(([id, n]) => less(0, n) && rule === addressOf("budgets", id));
        return paid || less(excessOf(this.now, rule), excessOf(trial, rule));
      }
      return startsWith(problem.path, path) || !this.standing.has(placed(problem));
    };
    const heldBack = new Gaps(trial, (supposed) => this.suppose(step, supposed)).unmendable(isNew);
    return {
      cost: toJson(new Map(cost.filter(([, amount]) => amount))),
      errors: [...trial.problems.filter(isNew), ...heldBack],
    };
  }
}
