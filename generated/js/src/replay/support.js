// What becomes of the things that depended on a pick or a rating that is lost.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { cached } from "../values/catalog.js";
import { add, less, negate, subtract } from "../values/numbers.js";
import { setDormant } from "./grants.js";
import { Journal, testsOf } from "./journal.js";
import { groupSize, ONE_AT_A_TIME, weightiestFirst } from "./ordering.js";
import { ratingKey } from "./progress.js";
import { describe } from "./vacancy.js";

/** @import { Condition, Section } from "../../bundle.js" */
/** @import { Test } from "./step_record.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Holding } from "./progress.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/**
 * A pick, or a rating above its base.
 * @typedef {{key: string, section: Section, thing: Thing, tests: Test[], holding?: Holding}} Dependant
 */

/** @param {Journal} journal @param {Section} section @param {boolean} dormant */
function dependentPicks({ book, progress }, section, dormant) {
  const ranks = new Map();
  return progress.held(section).flatMap((holding) => {
    const { key, thing, source } = holding;
    const series = book.series(section, thing);
    const rank = (ranks.get(series) ?? 0) + 1;
    ranks.set(series, rank);
    const terms = book.terms(section, thing);
    if (Boolean(holding.dormant) !== dormant || !(dormant || source || terms.conditional))
      return [];
    const requires = source
      ? []
      : [section.requires ?? [], terms.requires, terms.requiresBetween(rank - 1, rank)];
    return {
      key,
      section,
      thing,
      holding,
      tests: testsOf([...terms.checks, ...requires.flat()], thing),
    };
  });
}

/** @param {Journal} journal @param {Section} section @returns {Dependant[]} */
function dependentRatings({ book, progress }, section) {
  return [...progress.ratings(section)].flatMap(([thing, rating]) => {
    const terms = book.terms(section, thing);
    const base = terms.conditional ? progress.base(section, thing) : rating;
    if (!less(base, rating)) return [];
    const conditions = [
      section.requires ?? [],
      terms.requires,
      terms.checks,
      terms.requiresBetween(base, rating),
    ];
    return {
      key: ratingKey(section, thing),
      section,
      thing,
      tests: testsOf(conditions.flat(), thing),
    };
  });
}

/** Conditions with only some of their clauses, so that each is compiled once. @type {WeakMap<Condition, Map<string, Condition>>} */
const NARROWED = new WeakMap();

/**
 * Without the conditions, or the clauses of them, that are excused.
 * @param {Test[]} tests @param {ReadonlySet<string> | undefined} excused @returns {Test[]}
 */
function unexcused(tests, excused) {
  if (!excused?.size) return tests;
  return tests
    .filter(([{ address }]) => !excused.has(address))
    .map(([condition, args]) => [narrowed(condition, excused), args]);
}

/** @param {Condition} condition @param {ReadonlySet<string>} excused @returns {Condition} */
function narrowed(condition, excused) {
  const { address, clauses = [], holds } = condition;
  const kept = [...clauses.keys()].filter((at) => !excused.has(`${address} ${at}`));
  if (kept.length === clauses.length) return condition;
  const known = NARROWED.get(condition) ?? new Map();
  NARROWED.set(condition, known);
  const [, ...operands] = /** @type {any[]} */ (holds.tree);
  /** @type {any} */
  const tree = ["and", ...operands.map((it, at) => (kept.includes(at) ? it : true))];
  return cached(known, kept.join(), () => ({ ...condition, holds: { ...holds, tree } }));
}

/** What would let these tests pass: each clause that fails, or else the whole condition. @param {Journal} journal @param {Test[]} failed */
const excusesFor = (journal, failed) =>
  failed.flatMap((test) => {
    const clauses = journal.unmet(test).map((at) => `${test[0].address} ${at}`);
    return clauses.length ? clauses : [test[0].address];
  });

/**
 * Takes everything away and puts it back as its prerequisites return, so that nothing can lean on
 * what leans on it. Gives what had to be forced back, with any tests that it failed.
 * @param {Journal} journal
 */
function forcedBack(journal, maySleep = false) {
  const { excused, suspects } = journal.step;
  const { sections } = journal.book.rules;
  const trial = new Journal(journal.progress.fork());
  const { progress } = trial;
  /** @type {Dependant[]} */
  let waiting = sections
    .flatMap((s) =>
      s.form === "ratings" ? dependentRatings(journal, s) : dependentPicks(journal, s, false),
    )
    .map((it) => ({ ...it, tests: unexcused(it.tests, excused.get(it.key)) }))
    .filter(({ tests, holding }) => tests.length || holding?.source);
  journal.countSearch([...progress.holdings.values()].reduce((n, held) => n + held.length, 0));
  const absent = new Set(waiting.map(({ key }) => key));
  for (const section of sections) if (section.form === "picks") progress.withdraw(section, absent);
  /** What each brings with it. @type {Map<string, [Section, Thing, Num][]>} */
  const points = new Map(waiting.map(({ key }) => [key, []]));
  /** @param {Section} section @param {Thing} entry @param {Num} amount */
  const shift = (section, entry, amount) =>
    progress.ratings(section).set(entry, add(progress.rating(section, entry), amount));
  /** @param {string} key @param {Section} section @param {Thing} entry @param {Num} amount */
  const withhold = (key, section, entry, amount) => {
    points.get(key)?.push([section, entry, amount]);
    shift(section, entry, negate(amount));
  };
  for (const { section, entry, history } of progress.histories.values()) {
    for (const { source, gave } of history.effects)
      if (absent.has(source)) withhold(source, section, entry, gave);
  }
  /** @param {string} key */
  const numbersOf = (key) =>
    (progress.grantsMade.get(key) ?? []).filter((it) => it.form === "number");
  for (const { key, section, thing, holding } of waiting) {
    for (const { to, amount } of numbersOf(key)) progress.add(to, negate(amount));
    if (holding) continue;
    withhold(
      key,
      section,
      thing,
      subtract(progress.rating(section, thing), progress.base(section, thing)),
    );
  }

  /** @param {Dependant} dependant */
  const restore = ({ key, section, holding }) => {
    absent.delete(key);
    for (const point of points.get(key) ?? []) shift(...point);
    for (const { to, amount } of numbersOf(key)) progress.add(to, amount);
    if (holding) progress.hold(section, holding);
  };
  /** @param {Dependant} dependant */
  const hasSource = ({ holding }) =>
    holding?.claims?.some(({ source, asleep }) => !asleep && !absent.has(source)) ?? true;
  /** @param {Dependant} dependant */
  const sleeps = ({ section }) => maySleep && Boolean(section.dormant);
  const whole = new Journal(journal.progress);
  /** @param {Dependant} one */
  const urgency = (one) => {
    // These can be stuck though nothing was lost, and what leans on them must not be excused.
    const failed = maySleep ? [] : one.tests.filter((test) => !trial.passes([test]));
    return [
      hasSource(one),
      !whole.passes(one.tests),
      suspects.has(one.key),
      sleeps(one),
      !one.holding && failed.some(([condition]) => condition.address.includes(".ranks.")),
      failed.some(([condition]) => condition.order_matters),
    ];
  };

  const forced = [];
  while (waiting.length) {
    for (const dependant of waiting) {
      if (hasSource(dependant) && trial.passes(dependant.tests)) restore(dependant);
    }
    if (absent.size === waiting.length) {
      for (const stuck of weightiestFirst(waiting, urgency).slice(0, groupSize(forced.length))) {
        const failed = stuck.tests.filter((test) => !trial.passes([test]));
        forced.push({ ...stuck, failed, excuses: excusesFor(trial, failed) });
        if (sleeps(stuck) && failed.length) absent.delete(stuck.key);
        else restore(stuck);
      }
    }
    waiting = waiting.filter(({ key }) => absent.has(key));
  }
  return forced;
}

/**
 * Excuses what now fails through no loss of this step; or only of holdings since a serial.
 * False if everything has its prerequisites.
 * @param {Journal} journal
 */
function excuse(journal, since = -1) {
  const { step } = journal;
  const lapses = forcedBack(journal);
  for (const { key, holding, excuses } of lapses) {
    if (step.suspects.has(key) || !(since < 0 || (holding && Number(key.slice(1)) > since)))
      continue;
    for (const it of excuses) cached(step.excused, key, () => new Set()).add(it);
  }
  return lapses.length > 0;
}

/**
 * Notes what loses its prerequisites in `work`, or puts it to sleep where that is allowed.
 * @param {Journal} journal @param {Section} lost @param {Path} path @param {() => void} work
 */
export function losing(journal, lost, path, work) {
  if (!lost.needed || (lost.form === "picks" && journal.step.doubted.has(lost.id))) return work();
  const { progress, step } = journal;
  if (!step.unjudged) {
    excuse(journal);
    step.unjudged = [step.losses < ONE_AT_A_TIME ? path : path.slice(0, -1), progress.serial];
  }
  step.losses++;
  work();
  if (step.losses <= ONE_AT_A_TIME) judgeLosses(journal);
}

/** Judges together the losses of a long list. @param {Journal} journal */
export function endOfList(journal) {
  judgeLosses(journal);
  journal.step.losses = 0;
}

/** @param {Journal} journal */
function judgeLosses(journal) {
  const { book, progress, step } = journal;
  if (!step.unjudged) return;
  const [path, serial] = step.unjudged;
  step.unjudged = null;
  // What replaces a pick may well have required it.
  if (progress.serial > serial && !excuse(journal, serial)) return;
  for (let slept = true; slept; ) {
    slept = false;
    for (const { key, section } of forcedBack(journal, true).filter((it) => it.failed.length)) {
      const held = section.dormant && progress.holding(section, key);
      if (!section.dormant && !step.suspects.has(key)) step.suspects.set(key, path);
      if (!held || held.dormant) continue;
      setDormant(
        journal,
        section,
        { ...held, excused: new Set(step.excused.get(key)) },
        true,
        path,
      );
      const words = message("verdict.dormant", { pick: describe(book, held.thing) });
      journal.report("dormant", path, words, addressOf("sections", section.id), [], "notice");
      slept = true;
    }
  }
}

/** Wakes each dormant pick whose prerequisites have returned. True if any. @param {Journal} journal */
export function wake(journal) {
  const { book, progress, step } = journal;
  const { sections } = book.rules;
  let any = false;
  for (let woke = true; woke && progress.hasDormant; ) {
    woke = false;
    const sleepers = sections.flatMap((section) => dependentPicks(journal, section, true));
    const asleep = new Set(sleepers.map(({ key }) => key));
    for (const { key, section, holding, tests: all } of sleepers) {
      const tests = unexcused(all, holding.excused);
      const held =
        !asleep.has(holding.source ?? "") &&
        journal.passes(tests) &&
        progress.holding(section, key);
      if (!held) continue;
      if (step.waivers.size) journal.review(tests, held.thing.name, step.path);
      setDormant(journal, section, held, false, step.path);
      woke = any = true;
    }
  }
  return any;
}

/** At the end of a step: what lost its prerequisites in it and has not got them back. @param {Journal} journal */
export function reportLosses(journal) {
  for (const { key, thing, failed } of forcedBack(journal)) {
    const path = journal.step.suspects.get(key);
    if (!path) continue;
    for (const [{ english, address }] of failed) {
      const words = message("verdict.still_needed", { name: thing.name, requirement: english });
      if (journal.report("still_needed", path, words, address)) break;
    }
  }
}
