// Replaying a whole sheet, stage by stage.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { RuleError } from "../values/errors.js";
import { subtract } from "../values/numbers.js";
import { isEmpty, quoted } from "../values/raw.js";
import { softened } from "../values/verdict.js";
import { allowed, checkLeftover, checkMinima, lapse } from "./closing.js";
import { checkRulebooks, noteEdition } from "./editions.js";
import { Gaps, identity } from "./gaps.js";
import { Journal, MOST_PURCHASES, TooLong } from "./journal.js";
import { Progress } from "./progress.js";
import { playStart } from "./start.js";
import { readState } from "./state.js";
import { playStep, requiredIn } from "./steps.js";
import { summarise } from "./summary.js";
import { endWaivers } from "./waivers.js";

/** @import { Stage } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Supposed } from "./faults.js" */
/** @import { Pair } from "../values/raw.js" */
/** @import { Found, Given } from "../values/reader.js" */
/** @import { Path } from "../values/verdict.js" */

/** A step of the sheet that is about to be played. @typedef {[stage: Stage, raw: unknown, path: Path]} Turn */

const SHEET_FORMAT = 1;
const MOST_STEPS = 20_000;
const SHEET_KEYS = ["name", "notes", "rulebook", "options", "format", "version", "start", "picks"];

/** A verdict for any value at all. @param {Book} book @param {unknown} sheet */
export function validate(book, sheet) {
  const journal = replay(book, sheet);
  if (journal.progress.faults.gaps.size) judgeUnfinished(journal, sheet);
  if (journal.state.length) {
    // Play never changes whether the history is legal.
    const faults = readState(journal.progress.fork(), ...journal.state).journal.problems;
    journal.problems = journal.problems.concat(faults.map(softened));
  }
  noteEdition(journal, sheet);
  return summarise(journal);
}

/** @param {Journal} journal @param {unknown} sheet */
function judgeUnfinished(journal, sheet) {
  const gaps = new Gaps(journal, (supposed) => replay(journal.book, sheet, supposed));
  const heldBack = gaps.unmendable();
  // A waiver is not idle just because its rule was not enforced.
  const idle = new Set(gaps.asItStands.map(identity));
  journal.problems = journal.problems
    .filter((it) => it.code !== "unused_waiver" || idle.has(identity(it)))
    .concat(heldBack);
}

/** @param {Book} book @param {Supposed} [supposed] */
export function blankJournal(book, supposed) {
  const journal = new Journal(Progress.blank(book));
  if (supposed) journal.progress.faults.supposed = supposed;
  return journal;
}

/** @param {Book} book @param {unknown} sheet @param {Supposed} [supposed] */
export function replay(book, sheet, supposed) {
  const journal = blankJournal(book, supposed);
  untilStopped(journal, () => {
    for (const turn of turns(journal, sheet)) if (turn[2].length) playStep(journal, ...turn);
  });
  return journal;
}

/**
 * Reports whatever ends a replay early.
 * @template T
 * @param {Journal} journal @param {() => T} work
 */
export function untilStopped(journal, work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooLong) {
      const words = message("verdict.too_many_purchases", { most: MOST_PURCHASES });
      journal.report("too_large", error.path, words);
    } else if (error instanceof RuleError) {
      journal.report(
        "rule_error",
        journal.step.path,
        message("verdict.rule_error", { cause: error.words }),
      );
    } else {
      throw error;
    }
    return undefined;
  }
}

/**
 * Each step for the caller to play, with all that lies between the steps done here.
 * A stage that repeats ends with a turn that has no path: the place where a new step would go.
 * @param {Journal} journal @param {unknown} sheet @returns {Generator<Turn>}
 */
export function* turns(journal, sheet) {
  const {
    progress,
    book: { rules },
  } = journal;
  const { stages, own } = readSheet(journal, sheet);
  if (journal.reader.errors && !stages.size && !own.size) return;
  journal.changed([]);
  const start = own.get("start");
  const skipped = start ? stagesSkipped(journal, stages) : 0;
  if (start) playStart(journal, ...start, rules.stages.slice(0, skipped));
  for (const stage of rules.stages.slice(skipped)) {
    progress.character.begin("stage");
    const [raw, path] = stages.get(stage.id) ?? [null, [stage.id]];
    for (const step of stepsOf(journal, stage, raw, path)) {
      endWaivers(journal);
      yield [stage, ...step];
    }
    if (stage.repeats) yield [stage, null, []];
    closeStage(journal, stage, path);
  }
  checkMinima(journal);
  endWaivers(journal);
}

/** @param {Journal} journal @param {Stage} stage @param {Path} path */
function closeStage(journal, stage, path) {
  const {
    progress,
    step,
    book: { rules },
  } = journal;
  for (const budget of rules.budgets) {
    const closed = budget.until === stage.id;
    if (closed || (budget.resets === "stage" && budget.stages?.includes(stage.id)))
      lapse(journal, budget, path, closed);
  }
  for (const budget of stage === rules.stages.at(-1) ? rules.budgets : []) {
    if (!budget.leftover || budget.resets || budget.until) continue;
    const left = subtract(allowed(journal, budget), progress.character.spent(budget.id));
    checkLeftover(journal, budget, left, step.path.length ? step.path : path);
  }
}

/** @param {Journal} journal @param {Stage} stage @param {unknown} raw @param {Path} path @returns {Given[]} */
function stepsOf(journal, stage, raw, path) {
  if (isEmpty(raw))
    return stage.repeats && !requiredIn(journal, stage).length ? [] : [[null, path]];
  if (!Array.isArray(raw)) return [[raw, path]];
  if (raw.length > MOST_STEPS) {
    journal.reader.fault(
      "too_large",
      path,
      message("verdict.too_many_steps", { most: MOST_STEPS }),
    );
    return [];
  }
  if (raw.length > 1 && !stage.repeats) {
    endWaivers(journal); // those of the step before do not reach this far
    const words = message("verdict.stage_is_one_step", { stage: stage.name, count: raw.length });
    journal.report("too_many_steps", [...path, 1], words, addressOf("stages", stage.id));
  }
  return Array.from(raw, (step, position) => [step, [...path, position]]);
}

/**
 * `start` stands in for every stage before the first that repeats, or that the sheet has.
 * @param {Journal} journal @param {Found} stages
 */
function stagesSkipped(journal, stages) {
  const every = journal.book.rules.stages;
  for (const [position, stage] of every.entries()) {
    const [raw, path] = stages.get(stage.id) ?? [null, []];
    if (!isEmpty(raw) && position === 0 && !stage.repeats) {
      const words = message("verdict.start_with_history", { stage: stage.name });
      journal.report("start_with_history", path, words, addressOf("stages", stage.id));
    } else if (!isEmpty(raw) || stage.repeats) {
      return position;
    }
  }
  return every.length;
}

/** @param {Journal} journal @param {unknown} sheet */
function readSheet(journal, sheet) {
  const { book, reader, header: own } = journal;
  /** @type {Pair[]} */
  const rest = [];
  for (const [key, value] of reader.mapping(sheet, [], "sheet")) {
    if (key.toLowerCase() === book.stateKey) {
      journal.state = isEmpty(value) ? [] : [value, [key]];
    } else if (
      book.stages.byId.has(key) ||
      !(SHEET_KEYS.includes(key.toLowerCase()) || key.startsWith("_"))
    ) {
      rest.push([key, value]);
    } else if (!key.startsWith("_") && !isEmpty(value)) {
      reader.note(own, key.toLowerCase(), value, [key]);
    }
  }
  const [name, picks, rulebook, format] = ["name", "picks", "rulebook", "format"].map((key) =>
    own.get(key),
  );
  if (name) journal.progress.character.name = reader.value({ base: "text" }, ...name) ?? "";
  if (picks) reader.fault("unknown_key", picks[1], message("verdict.picks_on_sheet"));
  if (rulebook) checkRulebooks(journal, ...rulebook);
  if (format && (reader.number(...format, true) || SHEET_FORMAT) !== SHEET_FORMAT) {
    const words = message("verdict.unknown_format", {
      found: quoted(format[0]),
      format: SHEET_FORMAT,
    });
    reader.fault("unknown_format", format[1], words);
  }
  const options = reader.items(...(own.get("options") ?? [null, []]));
  journal.progress.character.options = new Set(
    options.flatMap((given) => reader.find(book.options, ...given, { what: "option" })?.id ?? []),
  );
  return { stages: reader.keyed(book.stages, rest, [], { what: "stage" }, "unknown_key"), own };
}
