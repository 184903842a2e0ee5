// Playing one step of a stage.

import { codes, message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { compare } from "../values/numbers.js";
import { isEmpty } from "../values/raw.js";
import { Thing } from "../values/things.js";
import { AmountPurchase } from "./amounts.js";
import { withReferences } from "./binding.js";
import {
  checkBudgets,
  checkLimit,
  checkMinima,
  checkRatings,
  isMissing,
  lapse,
  reportMissing,
  runChecks,
} from "./closing.js";
import { drop } from "./drops.js";
import { doubtsOfStageChecks, suppose } from "./gaps.js";
import { measureSections, measureStage } from "./gauges.js";
import { settle, takeLegal } from "./ordering.js";
import { buyOf, sellOf } from "./prices.js";
import { readDrops, readPicks, readRatings } from "./purchases.js";
import {
  hasAnswers,
  leftToBuy,
  onlyAnswers,
  reportUnanswered,
  setAnswersAside,
} from "./questions.js";
import { RatingPurchase } from "./ratings.js";
import { Step } from "./step_record.js";
import { endOfList, reportLosses, wake } from "./support.js";
import { readWaivers } from "./waivers.js";

/** @import { Buy, Section, Stage } from "../../bundle.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Test } from "./step_record.js" */
/** @import { Purchase } from "./ordering.js" */
/** @import { Pair } from "../values/raw.js" */
/** @import { Found } from "../values/reader.js" */
/** @import { Finding, Path } from "../values/verdict.js" */

/** A test that failed, with its problem and its section. @typedef {{problem: Finding, test: Test, home: Section}} Refusal */

/** No price, and no refund. @type {Buy} */
export const FREE = { section: "" };

/**
 * A step's sections by id, and the keys among `own` that it has.
 * @param {Journal} journal @param {unknown} raw @param {Path} path @param {string[]} own
 */
export function splitStep({ book, reader, progress }, raw, path, own) {
  const { errors } = reader;
  const items = reader.mapping(raw, path, "step");
  if (errors !== reader.errors)
    for (const { id } of book.rules.sections) progress.faults.unread.add(id);
  /** @type {Found} */
  const special = new Map();
  /** @type {Pair[]} */
  const rest = [];
  for (const [key, value] of items) {
    const lower = key.toLowerCase();
    if (book.sections.byId.has(key)) rest.push([key, value]);
    else if (own.includes(lower)) reader.note(special, lower, value, [...path, key]);
    else if (!key.startsWith("_") && lower !== "name" && lower !== "notes") rest.push([key, value]);
  }
  const keyed = reader.keyed(book.sections, rest, path, { what: "section" }, "unknown_key");
  for (const [id, [, here]] of keyed) {
    const { play, name } = book.sections.at(id);
    if (!play) continue;
    keyed.delete(id);
    const advice = message("verdict.write_in_state", { key: book.stateKey });
    reader.fault("not_in_stage", here, message("verdict.of_play", { section: name }), advice);
  }
  return { found: new Map([...keyed].filter(([, [given]]) => !isEmpty(given))), special };
}

/**
 * Reads the step under way: where its sections are, and what it waives.
 * @param {Journal} journal @param {unknown} raw @param {string[]} own
 */
export function openStep(journal, raw, own) {
  const { found, special } = splitStep(journal, raw, journal.step.path, ["waive", ...own]);
  for (const [id, [, here]] of found) journal.step.paths.set(id, here);
  const waive = special.get("waive");
  if (waive) readWaivers(journal, ...waive);
  return { found, special };
}

/** @param {Journal} journal @param {Stage} stage @param {unknown} raw @param {Path} path */
export function playStep(journal, stage, raw, path) {
  const {
    progress,
    book: { rules },
  } = journal;
  journal.step = new Step(stage.id, path, journal.ledger.length);
  progress.character.begin("step");
  progress.character.stepNumber++;
  journal.changed(path);
  const { found, special } = openStep(journal, raw, ["drop"]);
  const drops = special.get("drop");
  const required = requiredIn(journal, stage);
  if (drops) {
    required.push(...rules.sections.filter((section) => progress.held(section).length));
    dropAll(journal, stage, ...drops);
  }
  journal.step.refused = [];
  suppose(journal, found);
  setAnswersAside(
    journal,
    found,
    (section) => buyOf(stage, section),
    (trial) => buyAll(trial, stage, found),
  );
  buyAll(journal, stage, found, required);
  if (journal.step.answers.size) buyAll(journal, stage, leftToBuy(journal, found));
  reportUnanswered(journal);
  wake(journal);
  if (journal.step.suspects.size) reportLosses(journal);
  closeStep(journal, required);
  const { unread, supposed } = progress.faults;
  if (supposed.size) progress.faults.unread = doubtsOfStageChecks(journal);
  runChecks(journal, stage.checks);
  progress.faults.unread = unread;
  if (journal.limits) measureStage(journal, stage);
  for (const budget of rules.budgets) {
    if (budget.resets === "step" && budget.stages?.includes(stage.id))
      lapse(journal, budget, path, false);
  }
}

/**
 * The sections that may be required, of those that this stage is the first to sell.
 * @param {Journal} journal @param {Stage} stage
 */
export function requiredIn({ book: { rules } }, stage) {
  return rules.sections.filter(
    (section) => section.required && rules.stages.find((s) => buyOf(s, section)) === stage,
  );
}

/** @param {Journal} journal @param {Section[]} required */
export function closeStep(journal, required) {
  const { rules } = journal.book;
  for (const section of rules.sections) {
    if (required.includes(section) && isMissing(journal, section)) reportMissing(journal, section);
    if (section.limit) checkLimit(journal, section);
  }
  if (journal.limits) measureSections(journal);
  checkRatings(journal);
  if (journal.step.waivers.size) checkMinima(journal, true);
  checkBudgets(journal);
  runChecks(journal, rules.checks);
}

/** @param {Journal} journal @param {Stage} stage @param {Found} found @param {Section[]} required */
function buyAll(journal, stage, found, required = []) {
  const { sections } = journal.book.rules;
  if (stage.any_order) {
    const purchases = sections.flatMap((section) => {
      const given = found.get(section.id);
      return given ? readSection(journal, stage, section, ...given) : [];
    });
    setPatience(purchases, true);
    settleWaking(journal, purchases);
    return;
  }
  const missing = [];
  /** @type {Refusal[]} */
  let early = [];
  for (const [position, section] of sections.entries()) {
    const given = found.get(section.id);
    if (given) {
      settleWaking(journal, readSection(journal, stage, section, ...given));
      if (early.length || journal.step.refused.length)
        early = explainOrder(journal, early, section);
    } else if (
      required.includes(section) &&
      staysMissing(journal, stage, found, sections.slice(position))
    ) {
      // Known now, so that what follows from the gap is not reported as well.
      missing.push(section);
      journal.loseTrack(section);
    }
  }
  for (const section of missing) {
    journal.progress.faults.unread.delete(section.id);
    reportMissing(journal, section);
  }
}

/**
 * Adds a note to each earlier refusal that this section would have met. Gives the rest.
 * @param {Journal} journal @param {Refusal[]} early @param {Section} section
 */
function explainOrder(journal, early, section) {
  const recent = journal.step.refused.splice(0).map((it) => ({ ...it, home: section }));
  return [...early, ...recent].filter(({ problem, test: [condition, args], home }) => {
    const [thing] = args;
    const refers = thing instanceof Thing && condition.code === "not_owned";
    const terms = refers ? journal.book.terms(home, thing) : undefined;
    const now =
      refers && terms?.references.length ? [withReferences(journal, home, terms, thing)] : args;
    if (!journal.passes([[condition, now]])) return true;
    if (home !== section && !journal.unsure(condition.holds))
      problem.notes.push(
        message("verdict.comes_later", { section: home.name, later: section.name }),
      );
    return false;
  });
}

/**
 * Of the first section. The others may yet grant its pick, or do away with the need.
 * @param {Journal} journal @param {Stage} stage @param {Found} found @param {Section[]} sections
 */
function staysMissing(journal, stage, found, [section, ...later]) {
  if (!isMissing(journal, section) || journal.waiver(addressOf("sections", section.id, "required")))
    return false;
  const trial = journal.trial();
  for (const other of later) {
    const given = found.get(other.id);
    if (given) settleWaking(trial, readSection(trial, stage, other, ...given));
  }
  trial.progress.faults.unread = journal.progress.faults.unread;
  return isMissing(trial, section);
}

/** @param {Journal} journal @param {Stage} stage @param {Section} section @param {unknown} raw @param {Path} path @returns {Purchase[]} */
function readSection(journal, stage, section, raw, path) {
  const { progress, reader } = journal;
  const buy = buyOf(stage, section) ?? FREE;
  const unsold = buy === FREE;
  if (section.form === "ratings") {
    const ratings = readRatings(journal, section, buy, raw, path);
    // Lowering has an error of its own, and a stage that sells a section may restate it.
    const asks = () => {
      const changes = ratings.map((it) => compare(it.target, progress.rating(section, it.entry)));
      const restated = !sellOf(stage, section) && ratings.some(({ target }) => target !== 0);
      return changes.some((change) => change > 0) || (restated && !changes.some(Boolean));
    };
    if (unsold && asks()) {
      const terms = notHere(journal, stage, section, path);
      for (const rating of ratings) rating.buy = terms;
    }
    return ratings;
  }
  if (section.form === "picks") {
    const buys = unsold && !onlyAnswers(journal, raw, path);
    return readPicks(
      journal,
      section,
      buys ? notHere(journal, stage, section, path) : buy,
      raw,
      path,
    );
  }
  const amount = reader.number(raw, path, section.type.base === "int");
  if (amount === null) {
    progress.faults.unread.add(section.id);
    return [];
  }
  const terms = unsold && amount ? notHere(journal, stage, section, path) : buy;
  return [new AmountPurchase(journal, section, terms, amount, path)];
}

/**
 * What waits may need a dormant pick that the others have woken.
 * @param {Journal} journal @param {Purchase[]} purchases
 */
function settleWaking(journal, purchases) {
  let waiting = takeLegal(journal, purchases);
  while (waiting.length && (wake(journal) || setPatience(waiting, false))) {
    waiting = takeLegal(journal, waiting);
  }
  settle(journal, waiting);
  endOfList(journal);
  wake(journal);
}

/**
 * Of the ratings. True if that changes any.
 * @param {Purchase[]} purchases @param {boolean} patient
 */
function setPatience(purchases, patient) {
  const ratings = purchases.filter((it) => it instanceof RatingPurchase);
  const changed = ratings.filter((it) => it.patient !== patient);
  for (const rating of changed) rating.patient = patient;
  return changed.length > 0;
}

/** The earlier stages from the latest back, and then the later ones. @param {Journal} journal @param {Stage} stage */
function nearestFirst({ book: { rules } }, stage) {
  const at = rules.stages.indexOf(stage);
  return [...rules.stages.slice(0, at).reverse(), ...rules.stages.slice(at)];
}

/**
 * If the GM waives that, the price is that of the last stage to sell it, or else the next.
 * @param {Journal} journal @param {Stage} stage @param {Section} section @param {Path} path
 * @returns {Buy}
 */
function notHere(journal, stage, section, path) {
  const { stages } = journal.book.rules;
  const others = stages.filter((other) => buyOf(other, section));
  const notes = others.length
    ? [message("verdict.belongs_in", { stages: codes(others.map(({ id }) => id)) })]
    : [];
  if (hasAnswers(journal, path)) notes.unshift(message("verdict.more_than_given"));
  const words = message("verdict.not_bought_here", { section: section.name, stage: stage.name });
  if (
    journal.report(
      "not_in_stage",
      path,
      words,
      addressOf("stages", stage.id),
      notes,
      "error",
      `buy.${section.id}`,
    )
  ) {
    journal.step.doubted.add(section.id);
    return FREE;
  }
  const nearest = nearestFirst(journal, stage).find((it) => buyOf(it, section));
  if (nearest) journal.step.pricedAs.set(section.id, nearest.id);
  const { pay, use_first } = (nearest && buyOf(nearest, section)) ?? FREE;
  return { ...FREE, pay, use_first };
}

/** @param {Journal} journal @param {Stage} stage @param {unknown} raw @param {Path} path */
function dropAll(journal, stage, raw, path) {
  const { found } = splitStep(journal, raw, path, []);
  for (const section of journal.book.rules.sections) {
    const given = found.get(section.id);
    if (!given) continue;
    const [picks, here] = given;
    if (section.form !== "picks") {
      const advice = message("verdict.write_lower");
      journal.reader.fault(
        "wrong_type",
        here,
        message("verdict.nothing_to_drop", { section: section.name }),
        advice,
      );
      continue;
    }
    let sell = sellOf(stage, section);
    const words = message("verdict.not_dropped_here", { section: section.name, stage: stage.name });
    if (
      !sell &&
      journal.report(
        "not_in_stage",
        here,
        words,
        addressOf("stages", stage.id),
        [],
        "error",
        `sell.${section.id}`,
      )
    ) {
      journal.step.doubted.add(section.id);
    } else if (!sell) {
      const [nearest] = nearestFirst(journal, stage).flatMap((it) => sellOf(it, section) ?? []);
      sell = {
        ...FREE,
        refund: nearest?.refund,
        refund_paid: nearest?.refund_paid,
        granted: nearest?.granted,
      };
    }
    for (const [thing, at] of readDrops(journal, section, picks, here))
      drop(journal, section, sell ?? FREE, thing, at);
    endOfList(journal);
  }
}
