// One step of a sheet: what it says, and what would come of saying something else.

import { addressOf } from "rulewright-runtime/values/address.js";
import { contentOf } from "rulewright-runtime/values/verdict.js";
import {
  asList,
  asMapping,
  isEmpty,
  keyFor,
  read,
  unlessEmpty,
  within,
  word,
  write,
} from "./data.js";
import { minus, roughly } from "./exact.js";
import { say } from "./messages.js";
import { bundle, judge, limitsOf, offersOf, questionsOf } from "./rules.js";

/** `start` is edited like a stage in which everything is free. @type {Stage} */
export const START = {
  id: "start",
  name: say("builder.start"),
  text: say("builder.start_text"),
  buy: bundle.sections.filter(({ play }) => !play).map(({ id }) => ({ section: id })),
};

export const NAME = word("name");
export const NOTES = word("notes");
export const OPTIONS = word("options");
export const DROP = word("drop");
export const WAIVE = word("waive");
/** A sheet's own key yields to a stage of that name. @param {string} key @returns {string} */
const unclaimed = (key) =>
  bundle.stages.some(({ id }) => id.toLowerCase() === key) ? unclaimed(`${key}_`) : key;
/** The key of what has happened in play. It is that of the finished character, and no step changes it. */
export const STATE = unclaimed("state");
export const SHEET_KEYS = [
  word("rulebook"),
  word("version"),
  NAME,
  NOTES,
  OPTIONS,
  START,
  ...bundle.stages,
];
const STEP_KEYS = [NOTES, DROP, ...bundle.sections, WAIVE];

/** @param {string} path */
export const isOfState = (path) => within(path.toLowerCase(), STATE);

/** An empty `start` would count as none, so it has blank notes for as long. @param {Mapping} raw */
export function startSaying(raw) {
  const rest = raw.notes === "" ? write(raw, NOTES, undefined) : raw;
  return isEmpty(rest) ? { notes: "" } : rest;
}

/** The stages that this sheet goes through. @param {Mapping} sheet */
export function stagesOf(sheet) {
  if (isEmpty(read(sheet, START))) return bundle.stages;
  const first = bundle.stages.findIndex(
    (it) => it.repeats || !isEmpty(read(sheet, it, SHEET_KEYS)),
  );
  return [START, ...(first < 0 ? [] : bundle.stages.slice(first))];
}

/** @param {Mapping} sheet @param {Stage} stage */
export const stepsOf = (sheet, stage) => asList(read(sheet, stage, SHEET_KEYS));

/** The step that a verdict's path lies in. @param {Mapping} sheet @param {string} path */
export function stepAt(sheet, path) {
  const stage = stagesOf(sheet).find((it) => within(path, keyFor(sheet, it, SHEET_KEYS)));
  return stage && new Step(sheet, stage, Number(path.split(".")[1]) || 0);
}

export class Step {
  /** @type {Verdict | undefined} */
  #verdict;
  /** @type {Limit[] | undefined} */
  #limits;

  /** @param {Mapping} sheet @param {Stage} stage @param {number} index */
  constructor(sheet, stage, index) {
    const stated = read(sheet, stage, SHEET_KEYS);
    const key = keyFor(sheet, stage, SHEET_KEYS);
    this.sheet = sheet;
    this.stage = stage;
    this.steps = asList(stated);
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    this.listed = Array.isArray(stated) || (Boolean(stage.repeats) && isEmpty(stated));
    this.path = this.listed ? `${key}.${this.index}` : key;
    this.raw = asMapping(this.steps[this.index]);
  }

  get title() {
    return this.stage.repeats
      ? say("builder.step_of_stage", { stage: this.stage.name, number: this.index + 1 })
      : this.stage.name;
  }

  /** The verdict on the sheet as far as the end of this step. */
  get verdict() {
    this.#verdict ??= judge(this.upToHere());
    return this.#verdict;
  }

  /** How much of each limit is used at the end of this step. */
  get limits() {
    this.#limits ??= limitsOf(this.upToHere(), this.#where);
    return this.#limits;
  }

  get #where() {
    return { stage: this.stage.id, step: this.stage.repeats ? this.index : undefined };
  }

  /** How far past its limits a rule is, if it has any. @param {string | null} rule */
  #excess(rule) {
    const gaps = this.limits.flatMap(({ rule: its, pick, used, allowed }) =>
      its === rule && pick === null && allowed !== null ? roughly(minus(used, allowed)) : [],
    );
    return gaps.length > 0 ? gaps.reduce((sum, gap) => sum + Math.max(gap, 0), 0) : undefined;
  }

  /** @param {Named} section */
  get(section) {
    return read(this.raw, section, STEP_KEYS);
  }

  /** @param {Named} section */
  pathOf(section) {
    return `${this.path}.${keyFor(this.raw, section, STEP_KEYS)}`;
  }

  /** This step, in a sheet on which the section says that. @param {Named} section @param {unknown} value */
  with(section, value) {
    return this.#saying(write(this.raw, section, unlessEmpty(value), STEP_KEYS));
  }

  /** This step without the sections that apply after this one. @param {Section} section */
  through(section) {
    const later = bundle.sections.slice(bundle.sections.indexOf(section) + 1);
    return this.#saying(later.reduce((raw, it) => write(raw, it, undefined, STEP_KEYS), this.raw));
  }

  /** @param {Mapping} raw */
  #saying(raw) {
    const steps = [...this.steps];
    steps[this.index] = raw;
    const lone = this.stage === START ? startSaying(raw) : unlessEmpty(raw);
    return new Step(this.withSteps(this.listed ? steps : lone), this.stage, this.index);
  }

  /** The sheet with other steps in this stage. @param {unknown} steps */
  withSteps(steps) {
    return write(this.sheet, this.stage, steps, SHEET_KEYS);
  }

  /** The sheet without what comes later, and without the free text that no price depends on. */
  upToHere() {
    const raw = this.stage === START ? this.raw : write(this.raw, NOTES, undefined);
    const steps = [...this.steps.slice(0, this.index), raw];
    const later = SHEET_KEYS.slice(SHEET_KEYS.indexOf(this.stage) + 1);
    const pairs = Object.entries(this.withSteps(this.listed ? steps : raw));
    const sheet = Object.fromEntries(pairs.filter(([key]) => !isOfState(key)));
    return [NAME, NOTES, ...later].reduce(
      (rest, key) => write(rest, key, undefined, SHEET_KEYS),
      sheet,
    );
  }

  /** What the other version of this step adds to this one. @param {Step} other @returns {Quote} */
  quote(other) {
    const standing = new Set(this.verdict.problems.map(identity));
    /** A total that is broken already has other figures now, but is no worse. @param {Problem} problem */
    const isInherited = ({ code, rule }) => {
      /** @param {Problem} it */
      const isAlike = (it) => it.code === code && it.rule === rule && within(it.path, this.path);
      if (!this.verdict.problems.some(isAlike)) return false;
      const budget = bundle.budgets.find(({ id }) => addressOf("budgets", id) === rule);
      if (budget) return roughly(cost[budget.id]) <= 0;
      const [before, after] = [this.#excess(rule), other.#excess(rule)];
      return before !== undefined && after !== undefined && after <= before;
    };
    const cost = Object.fromEntries(
      Object.entries(other.verdict.budgets).map(([id, { spent }]) => [
        id,
        minus(spent, this.verdict.budgets[id].spent),
      ]),
    );
    const problems = other.verdict.problems.filter(
      (problem) =>
        problem.severity === "error" &&
        !isUnfinished(problem) &&
        within(problem.path, other.path) &&
        !standing.has(identity(problem)) &&
        !isInherited(problem),
    );
    return { cost, problems };
  }

  /** The price of each printed entry, by id. @param {Section} section */
  offers(section) {
    const where = { ...this.#where, section: section.id };
    const offers = this.stage === START ? [] : offersOf(this.upToHere(), where);
    return new Map(offers.filter((it) => it.specialty === null).map((it) => [it.id, it]));
  }

  /** A finished character may have what is no longer sold. @param {Entry} entry */
  isOnOffer(entry) {
    return this.stage === START || !entry.retired;
  }

  /** What the grants of this step ask of the section. @param {Section} section */
  questions(section) {
    const asked = section.asked ? questionsOf(this.upToHere()) : [];
    return asked.filter((it) => it.section === section.id && within(it.path, this.path));
  }

  /** The ids of the budgets that pay for the section here. @param {Section} section */
  paying(section) {
    const terms = this.stage.buy?.find((it) => it.section === section.id);
    return [...(terms?.use_first ?? []), ...(terms?.pay ?? [])].map((it) => it.budget);
  }

  /** @param {Section} section */
  sells(section) {
    return Boolean(this.stage.buy?.some((terms) => terms.section === section.id));
  }

  /** @param {Section} section */
  buysBack(section) {
    return Boolean(this.stage.sell?.some((terms) => terms.section === section.id));
  }

  /** Whether a pick that is bought here may take the place of one that is owned. @param {Section} section @param {Kind} kind */
  mayReplace(section, kind) {
    const terms = this.stage.buy?.find((it) => it.section === section.id);
    return (
      this.stage !== START &&
      Boolean(terms?.replaces ?? (section.entry_rules !== false && kind.replaces))
    );
  }

  /** A drop comes before all else in its step. @param {OwnedPick} pick */
  mayDrop({ section, path, granted_by }) {
    const terms = this.stage.sell?.find((it) => it.section === section);
    return Boolean(terms && (terms.granted || !granted_by)) && !within(path, this.path);
  }

  /** The ledger's lines for something in this step. @param {string} path */
  lines(path) {
    return this.verdict.ledger.filter((line) => within(line.path, path));
  }
}

/** What is wrong, wherever on the sheet it is. @param {Problem} problem */
export const identity = (problem) =>
  JSON.stringify([problem.code, problem.rule, contentOf(problem)]);

/** A grant waits for the player. The rule is the section of its answers. @param {Problem} problem */
export const isQuestion = ({ code, rule }) => code === "missing_choice" && rule !== null;

/** A badge, a budget or a prompt says this already. @param {Problem} problem */
export const isEvident = (problem) =>
  problem.code === "missing_section" || problem.code === "unspent" || isQuestion(problem);

/** Something is still to do, as on a blank sheet. That is no mistake. @param {Problem} problem */
export const isUnfinished = (problem) =>
  isEvident(problem) ||
  (problem.severity === "error" &&
    judge({}).problems.some((it) => identity(it) === identity(problem)));
