// What becomes of the things that depended on a pick or a rating that is lost.

import { describe, setDormant } from "./grants.js";
import { Journal, testsOf } from "./journal.js";
import { add, less, negate, subtract } from "./numbers.js";
import { foremost } from "./ordering.js";
import { ratingKey } from "./progress.js";

/** @import { Section } from "../bundle.js" */
/** @import { Test } from "./journal.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Holding } from "./progress.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

/**
 * A pick, or a rating above its base.
 * @typedef {{key: string, section: Section, thing: Thing, tests: Test[], holding?: Holding}} Dependant
 */

/** @param {Journal} journal @param {Section} section @param {boolean} dormant */
function dependentPicks({ book, progress }, section, dormant) {
  const ranks = new Map();
  return progress.held(section).flatMap((holding) => {
    const { key, thing, source } = holding;
    const rank = (ranks.get(thing.key) ?? 0) + 1;
    ranks.set(thing.key, rank);
    if (Boolean(holding.dormant) !== dormant) return [];
    const terms = book.terms(section, thing);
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
    const base = progress.base(section, thing);
    if (!less(base, rating)) return [];
    const terms = book.terms(section, thing);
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

/**
 * Takes everything away and puts it back as its prerequisites return, so that nothing can lean on
 * what leans on it. Gives what had to be forced back, with the tests that it failed.
 * @param {Journal} journal
 */
function unsupported(journal, maySleep = false) {
  const { excused, suspects } = journal.step;
  const { sections } = journal.book.rules;
  const trial = new Journal(journal.progress.fork());
  const { progress } = trial;
  /** @type {Dependant[]} */
  let waiting = sections
    .flatMap((s) =>
      s.form === "ratings" ? dependentRatings(journal, s) : dependentPicks(journal, s, false),
    )
    .filter(({ tests, holding }) => tests.length || holding?.source);
  const absent = new Set(waiting.map(({ key }) => key));
  for (const section of sections.filter(({ form }) => form === "picks")) {
    progress.rehold(
      section,
      progress.held(section).filter(({ key }) => !absent.has(key)),
    );
  }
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
  for (const { source, to, entry, amount } of progress.gains) {
    if (entry && absent.has(source)) withhold(source, journal.book.sections.at(to), entry, amount);
  }
  for (const { key, section, thing, holding } of waiting) {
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
    if (holding) progress.hold(section, holding);
  };
  /** @param {Dependant} dependant */
  const hasSource = ({ holding }) => !absent.has(holding?.source ?? "");
  /** @param {Dependant} dependant */
  const sleeps = ({ section }) => maySleep && Boolean(section.dormant);
  /** @param {Dependant} one */
  const urgency = (one) => [
    excused.has(one.key),
    hasSource(one),
    suspects.has(one.key),
    sleeps(one),
  ];

  const forced = [];
  while (waiting.length) {
    for (const dependant of waiting) {
      if (hasSource(dependant) && trial.passes(dependant.tests)) restore(dependant);
    }
    if (absent.size === waiting.length) {
      const stuck = foremost(waiting, urgency);
      forced.push({ ...stuck, failed: stuck.tests.filter((test) => !trial.passes([test])) });
      if (sleeps(stuck) && !excused.has(stuck.key)) absent.delete(stuck.key);
      else restore(stuck);
    }
    waiting = waiting.filter(({ key }) => absent.has(key));
  }
  return forced;
}

/**
 * Notes what loses its prerequisites in `work`, or puts it to sleep where that is allowed.
 * @param {Journal} journal @param {Section} lost @param {Path} path @param {() => void} work
 */
export function losing(journal, lost, path, work) {
  if (!lost.needed || (lost.form === "picks" && journal.step.doubted.has(lost.id))) return work();
  const { book, progress, step } = journal;
  const { serial } = progress;
  for (const { key } of unsupported(journal)) if (!step.suspects.has(key)) step.excused.add(key);
  work();
  // What replaces a pick may well have required it.
  for (let n = serial + 1; n <= progress.serial; n++) step.excused.add(`#${n}`);
  for (const { key, section, thing } of unsupported(journal, true)) {
    if (step.excused.has(key)) continue;
    const held = progress.held(section).find((holding) => holding.key === key);
    if (!section.dormant) {
      if (!step.suspects.has(key)) step.suspects.set(key, path);
    } else if (held && !held.dormant) {
      setDormant(journal, section, held, true, path);
      const message = `${describe(book, thing)} lies dormant until its prerequisites return`;
      journal.report("dormant", path, message, `sections.${section.id}`, [], "notice");
    }
  }
}

/** Wakes each dormant pick whose prerequisites have returned. @param {Journal} journal */
export function wake(journal) {
  const { sections } = journal.book.rules;
  const anyAsleep = () =>
    sections.some((s) => s.dormant && journal.progress.held(s).some((held) => held.dormant));
  while (anyAsleep()) {
    const sleepers = sections.flatMap((section) => dependentPicks(journal, section, true));
    const asleep = new Set(sleepers.map(({ key }) => key));
    const ready = sleepers.find(
      ({ holding, tests }) => !asleep.has(holding.source ?? "") && journal.passes(tests),
    );
    if (!ready) return;
    setDormant(journal, ready.section, ready.holding, false, journal.step.path);
  }
}

/** At the end of a step: what lost its prerequisites in it and has not got them back. @param {Journal} journal */
export function reportLosses(journal) {
  for (const { key, thing, failed } of unsupported(journal)) {
    const path = journal.step.suspects.get(key);
    if (!path || !failed.length) continue;
    const [[{ english, address }]] = failed;
    journal.report(
      "still_needed",
      path,
      `${thing.name} depends on this: it needs ${english}`,
      address,
    );
  }
}
