// Taking a pick in, carrying out its grants, and ending them.

import { occasions } from "./bonuses.js";
import { isRequired } from "./catalog.js";
import { bounded } from "./functions.js";
import { testsOf } from "./journal.js";
import { add, atMost, equal, inWords, less, max, min, negate, subtract } from "./numbers.js";
import { repeatBreach, sameAnswers } from "./parts.js";
import { ratingKey } from "./progress.js";
import { isEmptyCollection, keyOf, show, toJson } from "./things.js";

/** @import { Formula, Grant, Section } from "../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Breach } from "./parts.js" */
/** @import { Gain, Holding, Progress } from "./progress.js" */
/** @import { Terms } from "./terms.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

/** @typedef {{key: string, thing: Thing, path: Path, depth: number}} Source */
/** @typedef {Grant & {entry: Formula, amount: Formula}} FullGrant */

const DEEPEST_GRANT = 50;

/** @param {Section} section @param {Thing} entry @param {Num} rating */
const rankKey = (section, entry, rating) => `${ratingKey(section, entry)}@${rating}`;

/** A pick's name with its short answers. @param {Book} book @param {Thing} thing */
export function describe(book, thing) {
  if (thing.custom || !thing.answers.size) return thing.name;
  const choices = [...thing.answers.keys()].filter((choice) => choice !== "quantity");
  const values = choices.map((choice) => book.attribute(thing, choice));
  const answers = values.filter((value) => !isEmptyCollection(value)).map(show);
  const name = answers.length ? `${thing.name} (${answers.join(", ")})` : thing.name;
  return thing.quantity === 1 ? name : `${name} x ${thing.quantity}`;
}

/** @param {Thing} entry @param {Num} before @param {Num} after */
export const ratingChange = (entry, before, after) =>
  `${entry.name} ${inWords(before)} to ${inWords(after)}`;

/**
 * Whether `thing` is that entry, with every answer that `pattern` states.
 * @param {Book} book @param {Thing} pattern @param {Thing} thing
 */
export function fits(book, pattern, thing) {
  if (pattern.key !== thing.key) return false;
  const choices = [...pattern.answers.keys()].filter((id) => id !== "quantity" && id !== "text");
  return pattern.custom || sameAnswers(book, pattern, thing, choices);
}

/** @param {Progress} progress @param {Section} section @param {Thing} thing @param {Holding} [without] */
export function earlierPicks(progress, section, thing, without) {
  const same = progress
    .held(section)
    .filter((held) => held.thing.key === thing.key && held !== without);
  return same.map((held) => held.thing);
}

/**
 * Reports a pick that repeats too often, or that finds its single section filled.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} thing
 * @param {Path} path @param {Holding} [replacing]
 */
export function roomFor(journal, section, terms, thing, path, replacing) {
  const { book, progress } = journal;
  const [first] = progress.held(section);
  /** @type {Breach | null} */
  let breach = null;
  if (section.single && first && !replacing) {
    if (journal.step.doubted.has(section.id)) return false;
    const message = `${section.name} holds one pick, and already has ${first.thing.name}`;
    breach = { code: "already_filled", rule: `sections.${section.id}.single`, message };
  } else if (terms.repeat.max !== undefined || terms.repeat.per) {
    breach = repeatBreach(book, terms, thing, earlierPicks(progress, section, thing, replacing));
  }
  if (!breach || !journal.report(breach.code, path, breach.message, breach.rule)) return true;
  // It cannot be held, so what would have followed from it is left unjudged.
  progress.unread.add(section.id);
  journal.doubtGrants(terms.grants);
  return false;
}

/** @param {Journal} journal @param {Section} section @param {Terms} terms @param {Holding} holding */
export function take(journal, section, terms, holding, depth = 0) {
  const { key, thing, path } = holding;
  journal.countPurchase(path);
  const rank = checkRankChoices(journal, section, terms, holding);
  const ranked = terms.ranks.flatMap(({ at, grants = [] }) => (at === rank ? grants : []));
  journal.progress.hold(section, holding);
  journal.changed(path);
  carryOut(journal, [...terms.grants, ...ranked], { key, thing, path, depth });
}

/**
 * Which time this is that the pick is taken, if that matters.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Holding} holding
 */
function checkRankChoices({ progress, reader }, section, terms, { thing, path }) {
  const ranked = terms.choices.filter((choice) => choice.rank !== undefined);
  if (!ranked.length && !terms.ranks.length) return 0;
  const rank = earlierPicks(progress, section, thing).length + 1;
  for (const choice of ranked) {
    const answered = thing.answers.has(choice.id);
    if (choice.rank === rank && isRequired(choice) && !answered) {
      reader.fault(
        "missing_choice",
        path,
        `${thing.name} needs the choice \`${choice.id}\` at rank ${rank}`,
      );
    } else if (choice.rank !== rank && choice.default === undefined && answered) {
      const message = `${thing.name} has the choice \`${choice.id}\` at rank ${choice.rank}, not ${rank}`;
      reader.fault("unknown_key", path, message);
    }
  }
  return rank;
}

/**
 * Raises a rating by one increment or less, with the grants of doing so.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} entry
 * @param {Num} next @param {Path} path
 */
export function rise(journal, section, terms, entry, next, path, depth = 0) {
  const current = journal.progress.rating(section, entry);
  journal.progress.ratings(section).set(entry, next);
  journal.countPurchase(path);
  journal.changed(path);
  const ranked = terms.ranksBetween(current, next).flatMap((rank) => rank.grants ?? []);
  const source = { key: rankKey(section, entry, next), thing: entry, path, depth };
  carryOut(journal, [...terms.grants, ...ranked], source);
}

/** @param {Journal} journal @param {Grant[]} grants @param {Source} source */
function carryOut(journal, grants, source) {
  if (source.depth > DEEPEST_GRANT && grants.length) {
    const message = `${source.thing.name} is granted through more than ${DEEPEST_GRANT} other grants`;
    journal.report("too_large", source.path, message);
    return;
  }
  for (const grant of /** @type {FullGrant[]} */ (grants)) {
    const apply = grant.action === "give" ? give : grant.action === "fund" ? fund : rate;
    journal.guard(source.path, () => {
      for (const args of occasions(grant, journal.progress, source.thing))
        apply(journal, grant, args, source);
    });
  }
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Source} source */
function fund(journal, grant, args, source) {
  const { book, progress } = journal;
  const amount = bounded(progress.run(grant.amount, ...args));
  progress.gains.push({ source: source.key, to: grant.to, entry: null, amount });
  if (!amount || journal.starting) return;
  const account = progress.account(grant.to);
  account.extra = add(account.extra, amount);
  const item = `${book.budgets.at(grant.to).name} ${less(0, amount) ? "+" : ""}${inWords(amount)}`;
  journal.ledger.push({ path: source.path, item, grantedBy: source.thing.name });
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Source} source */
function rate(journal, grant, args, source) {
  const { book, progress } = journal;
  const { path } = source;
  const section = book.sections.at(grant.to);
  /** @type {Thing} */
  const target = progress.run(grant.entry, ...args);
  const amount = bounded(progress.run(grant.amount, ...args));
  if (!target.key) return;
  const terms = book.terms(section, target);
  const everySpecialty = terms.choices.length && target.key === target.id;
  const entries = everySpecialty
    ? progress
        .ratings(section)
        .things()
        .filter(({ id }) => id === target.key)
    : [target];
  for (const entry of entries) {
    const gain = { source: source.key, to: section.id, entry, amount };
    if (journal.starting) {
      if (grant.action === "add") progress.gains.push(gain);
      continue;
    }
    const before = progress.rating(section, entry);
    let after =
      grant.action === "add"
        ? add(before, amount)
        : grant.action === "raise"
          ? max(before, amount)
          : amount;
    if (less(before, after)) {
      after = max(before, min(after, journal.value(terms.max, path, after, entry)));
    } else if (less(after, before)) {
      after = min(before, max(after, journal.value(terms.min, path, 0, entry)));
    }
    const slack = grant.action === "add" ? undefined : subtract(after, min(after, amount));
    progress.gains.push({ ...gain, amount: subtract(after, before), slack });
    if (equal(after, before)) continue;
    journal.ledger.push({
      path,
      item: ratingChange(entry, before, after),
      grantedBy: source.thing.name,
    });
    const base = progress.base(section, entry);
    if (atMost(before, base) && less(base, after))
      journal.review(testsOf(terms.checks, entry), entry.name, path);
    move(journal, section, entry, after, path, source.depth + 1);
  }
}

/**
 * Sets a rating, and starts or ends the grants of each rank on the way.
 * @param {Journal} journal @param {Section} section @param {Thing} entry @param {Num} next
 * @param {Path} path
 */
export function move(journal, section, entry, next, path, depth = 0) {
  const terms = journal.book.terms(section, entry);
  let current = journal.progress.rating(section, entry);
  const hasGrants = terms.grants.length || terms.ranks.length;
  if (less(next, current) || !hasGrants) {
    journal.progress.ratings(section).set(entry, next);
    journal.changed(path);
  }
  while (hasGrants && less(next, current)) {
    journal.countPurchase(path);
    endGrants(journal, rankKey(section, entry, current), path, depth);
    current = max(subtract(current, terms.increment), next);
  }
  while (hasGrants && less(current, next)) {
    current = min(add(current, terms.increment), next);
    rise(journal, section, terms, entry, current, path, depth);
  }
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Source} source */
function give(journal, grant, args, source) {
  const { book, progress } = journal;
  const { path } = source;
  const section = book.sections.at(grant.to);
  /** @type {Thing} */
  const given = progress.run(grant.entry, ...args);
  if (!given.key) return;
  const terms = book.terms(section, given);
  const [answers, stated] = [new Map(given.answers), new Set(given.stated)];
  const thing = given.but({ granted: true, answers, stated });
  const { choices = {} } = grant;
  for (const choice of terms.choices) {
    let value;
    if (Object.hasOwn(choices, choice.id)) {
      value = progress.run(choices[choice.id], ...args);
    } else if (!given.answers.has(choice.id) && choice.default !== undefined) {
      value = book.link(choice.type, book.defaultOf(choice));
    } else {
      continue;
    }
    thing.set(choice.id, value);
    if (keyOf(value) === "") continue;
    answers.set(choice.id, toJson(value));
    stated.add(choice.id);
  }

  const origin = { source: source.key, grantedBy: source.thing.name };
  const holding = { key: progress.newKey(), thing, path, ...origin };
  const twin =
    journal.starting &&
    progress.held(section).find((held) => !held.source && fits(book, thing, held.thing));
  if (twin) {
    progress.update(section, twin.key, {
      ...twin,
      ...origin,
      thing: twin.thing.but({ granted: true }),
    });
    journal.step.listed.add(twin.key);
  } else if (roomFor(journal, section, terms, thing, path)) {
    journal.review(testsOf(terms.checks, thing), thing.name, path);
    if (!journal.starting)
      journal.ledger.push({ path, item: describe(book, thing), grantedBy: origin.grantedBy });
    take(journal, section, terms, holding, source.depth + 1);
  }
}

/** @param {Progress} progress @param {string} key */
function grantedBy(progress, key) {
  return progress.book.rules.sections.flatMap((section) =>
    progress
      .held(section)
      .flatMap((holding) => (holding.source === key ? { section, holding } : [])),
  );
}

/**
 * Removes a pick, and whatever it granted.
 * @param {Journal} journal @param {Section} section @param {Holding} holding @param {Path} path
 */
export function release(journal, section, holding, path, depth = 0) {
  journal.progress.update(section, holding.key, null);
  endGrants(journal, holding.key, path, depth, !holding.dormant);
}

/** @param {Journal} journal @param {string} key @param {Path} path @param {number} depth */
function endGrants(journal, key, path, depth, undo = true) {
  const { book, progress } = journal;
  const latest = () => progress.gains.findLastIndex((gain) => gain.source === key);
  for (let at = latest(); at >= 0; at = latest()) {
    const [gain] = progress.gains.splice(at, 1);
    if (!undo) continue;
    checkNotSold(journal, gain, path);
    shift(journal, gain, negate(handOver(progress.gains, at, gain)), path, depth + 1);
  }
  for (const { section, holding } of grantedBy(progress, key)) {
    journal.ledger.push({
      path,
      item: `Lose ${describe(book, holding.thing)}`,
      grantedBy: holding.grantedBy,
    });
    release(journal, section, holding, path, depth);
  }
  journal.changed(path);
}

/**
 * Later grants that raise the rating to a level make up for an ended one. Gives the rest.
 * @param {Gain[]} gains @param {number} first @param {Gain} ended
 */
function handOver(gains, first, ended) {
  let lost = ended.amount;
  for (let at = first; at < gains.length && less(0, lost); at++) {
    const later = gains[at];
    if (later.slack === undefined || later.to !== ended.to || later.entry?.key !== ended.entry?.key)
      continue;
    const spare = min(lost, later.slack);
    const amount = add(later.amount, subtract(lost, spare));
    gains[at] = { ...later, amount, slack: subtract(later.slack, spare) };
    lost = spare;
  }
  return lost;
}

/**
 * Selling granted points and then dropping their source would make points from nothing.
 * @param {Journal} journal @param {Gain} gain @param {Path} path
 */
function checkNotSold(journal, { to, entry, amount }, path) {
  const { book, progress } = journal;
  if (!entry) return;
  const section = book.sections.at(to);
  if (!progress.lowered.has(ratingKey(section, entry))) return;
  const least = journal.value(book.terms(section, entry).min, path, 0, entry);
  if (less(subtract(progress.rating(section, entry), amount), least)) {
    const message = `this granted ${entry.name} that has since been sold, so it cannot be taken back`;
    journal.report("under_minimum", path, message, `sections.${section.id}.min`);
  }
}

/**
 * While a pick sleeps, so do its grants.
 * @param {Journal} journal @param {Section} section @param {Holding} holding
 * @param {boolean} dormant @param {Path} path
 */
export function setDormant(journal, section, holding, dormant, path) {
  const { progress } = journal;
  progress.update(section, holding.key, { ...holding, dormant });
  for (const gain of progress.gains.filter(({ source }) => source === holding.key)) {
    shift(journal, gain, dormant ? negate(gain.amount) : gain.amount, path);
  }
  for (const granted of grantedBy(progress, holding.key)) {
    if (Boolean(granted.holding.dormant) === dormant) continue;
    setDormant(journal, granted.section, granted.holding, dormant, path);
  }
  journal.changed(path);
}

/** @param {Journal} journal @param {Gain} gain @param {Num} amount @param {Path} path */
function shift(journal, { to, entry }, amount, path, depth = 0) {
  const { book, progress } = journal;
  if (!entry) {
    progress.account(to).extra = add(progress.account(to).extra, amount);
    return;
  }
  const section = book.sections.at(to);
  const terms = book.terms(section, entry);
  const before = progress.rating(section, entry);
  let after = max(add(before, amount), min(before, journal.value(terms.min, path, 0, entry)));
  after = min(after, max(before, journal.value(terms.max, path, after, entry)));
  if (!equal(after, before))
    journal.ledger.push({ path, item: ratingChange(entry, before, after) });
  move(journal, section, entry, after, path, depth);
}
