// The faults of an unfinished sheet that no way of finishing it would mend.
//
// While a required section is missing, a replay enforces no rule that its pick might satisfy. For a
// section of a single pick that can be settled by cases: a depth-first search plays the sheet again
// with each choice in the gap. A fault is reported if the sheet as it stands has it, and so does
// every completion. So leaving the pick out of a legal sheet still gives one error.
//
// It costs one more replay where nothing was held back, and gives up on what is open at `MOST_WORK`.

import { addressOf } from "../values/address.js";
import { isRequired } from "../values/catalog.js";
import { pathKey } from "../values/verdict.js";

/** @import { Field, Section } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Found } from "../values/reader.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Finding } from "../values/verdict.js" */
/** @import { Supposed } from "./faults.js" */
/** @import { Journal } from "./journal.js" */

const [EMPTY, INVENTED] = ["", "*"];
/** In purchases and steps. */
const MOST_WORK = 200_000;
const WORK_OF_A_REPLAY = 500;
const MOST_ANSWERS = 50;
const UNFINISHED = ["missing_section", "missing_choice", "unspent"];

/** Fills the gaps of the step under way as the trial supposes. @param {Journal} journal @param {Found} found */
export function suppose(journal, found) {
  const { book, progress, step } = journal;
  for (const [id, [path, pick]] of progress.faults.supposed) {
    if (pathKey(path) !== pathKey(step.path)) continue;
    const { type, entry_rules } = book.sections.at(id);
    if (pick === EMPTY) {
      progress.faults.waived.set(addressOf("sections", id, "required"), []);
    } else if (pick === INVENTED) {
      progress.faults.unread.add(id);
      for (const kind of entry_rules === false ? [] : (type.kinds ?? []))
        journal.doubtGrants(book.kinds.at(kind).grants ?? [], book.blank(type));
    } else {
      found.set(id, [pick, [...path, id]]);
    }
  }
}

/** They judge what was bought, which the grants of an invented entry come too late to change. @param {Journal} journal */
export function doubtsOfStageChecks({ book, progress: { faults }, step }) {
  const unread = new Set(faults.unread);
  const bought = [];
  for (const { id, tracked } of book.rules.sections) {
    const [path = [], pick] = faults.supposed.get(id) ?? [];
    if (pick === INVENTED && pathKey(path) === pathKey(step.path))
      for (const earlier of bought) unread.delete(earlier);
    else if (tracked?.length) bought.push(id);
  }
  return unread;
}

/** A limit points at the purchase that crosses it, which depends on how high it is. @param {Finding} problem */
export function identity({ code, rule, path }) {
  const ofTheStep = ["over_budget", "over_limit", "waived"].includes(code);
  const keys = ofTheStep ? path.slice(0, typeof path[1] === "number" ? 2 : 1) : path;
  return JSON.stringify([code, rule, keys]);
}

/** @param {Journal} journal */
const identities = ({ problems }) => new Set(problems.map(identity));

/** @param {Finding} problem */
const isFault = ({ severity, code }) =>
  severity === "error" ? !UNFINISHED.includes(code) : ["failed_check", "waived"].includes(code);

export class Gaps {
  #journal;
  #play;
  #work = 0;
  /** @type {Finding[] | undefined} */
  #asItStands;

  /** `play` does again what gave `journal`, with suppositions. @param {Journal} journal @param {(supposed: Supposed) => Journal} play */
  constructor(journal, play) {
    this.#journal = journal;
    this.#play = play;
  }

  /** The problems if the gaps stayed empty, and excused nothing. */
  get asItStands() {
    const { gaps } = this.#journal.progress.faults;
    if (!gaps.size) return this.#journal.problems;
    this.#asItStands ??= this.#play(
      new Map(Array.from(gaps, ([id, path]) => [id, [path, EMPTY]])),
    ).problems;
    return this.#asItStands;
  }

  /** Those that the journal held back. @param {(problem: Finding) => boolean} matters */
  unmendable(matters = Boolean) {
    if (!this.#journal.progress.faults.gaps.size) return [];
    const known = identities(this.#journal);
    const suspects = this.asItStands.filter(
      (problem) => isFault(problem) && !known.has(identity(problem)) && matters(problem),
    );
    const certain = this.#inEveryCase(suspects, new Map(), this.#journal);
    return suspects.filter((problem) => certain.includes(problem));
  }

  /** @param {Finding[]} suspects @param {Supposed} supposed @param {Journal} trial @returns {Finding[]} */
  #inEveryCase(suspects, supposed, trial) {
    const found = identities(trial);
    const certain = suspects.filter((problem) => found.has(identity(problem)));
    let doubtful = suspects.filter((problem) => !certain.includes(problem));
    const gap = [...trial.progress.faults.gaps].find(([id]) => !supposed.has(id));
    if (!gap || !doubtful.length) return certain;
    const [id, path] = gap;
    for (const pick of picksFor(trial.book, trial.book.sections.at(id))) {
      if (!doubtful.length || this.#work > MOST_WORK) return certain;
      const more = new Map(supposed).set(id, [path, pick]);
      const played = this.#play(more);
      this.#work += WORK_OF_A_REPLAY + played.purchases + played.progress.character.stepNumber;
      doubtful = this.#inEveryCase(doubtful, more, played);
    }
    return [...certain, ...doubtful];
  }
}

/**
 * As a sheet writes them. An invented entry stands for the printed ones with no effects of their own.
 * @param {Book} book @param {Section} section
 */
function* picksFor(book, section) {
  const invented = section.type.kinds?.some((kind) => book.kinds.at(kind).custom);
  if (invented) yield INVENTED;
  for (const thing of book.things(section.type.kinds)) {
    const { grants, bonuses, ranks } = book.terms(section, thing);
    const own = grants.length > (book.kinds.at(thing.kind).grants?.length ?? 0);
    if (!invented || own || bonuses.length || ranks.length) yield* answered(book, section, thing);
  }
}

/** A choice that stays open puts in doubt what depends on it. @param {Book} book @param {Section} section @param {Thing} thing */
function answered(book, section, thing) {
  /** @type {[string, unknown][][]} */
  let ways = [[]];
  for (const choice of book.terms(section, thing).choices) {
    const answers = answersTo(book, choice);
    if (!answers.length || ways.length * answers.length > MOST_ANSWERS) continue;
    /** @type {[string, unknown][][]} */
    const endings = answers.map((answer) => [[choice.id, answer]]);
    if (!isRequired(choice)) endings.push([]);
    ways = ways.flatMap((way) => endings.map((ending) => [...way, ...ending]));
  }
  return ways.map((way) => (way.length ? { [thing.id]: Object.fromEntries(way) } : thing.id));
}

/** All of them, or none if they cannot be listed. @param {Book} book @param {Field} choice @returns {readonly unknown[]} */
function answersTo(book, { type, recorded, rank }) {
  if (recorded || (rank ?? 1) !== 1) return [];
  if (type.base === "bool") return [true, false];
  return type.base === "entry" ? book.things(type.kinds).map(({ id }) => id) : (type.words ?? []);
}
