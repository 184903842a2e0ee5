// Taking a pick or an increment in, carrying out its grants, and ending them.

import { message } from "../messages/messages.js";
import { addressOf } from "../values/address.js";
import { occasions } from "../values/bonuses.js";
import { cached, labelOf } from "../values/catalog.js";
import { bounded } from "../values/functions.js";
import { add, atMost, equal, less, max, min, negate, subtract } from "../values/numbers.js";
import { fits } from "../values/things.js";
import { asGranted, checkRecords, renewReferences, unrecorded, withAnswers } from "./binding.js";
import { breachOf } from "./faults.js";
import { History } from "./history.js";
import { testsOf } from "./journal.js";
import { ratingKey } from "./progress.js";
import { asBefore, ask, leavesOpen } from "./questions.js";
import { checkRankChoices, describe, isFull, roomFor } from "./vacancy.js";

/** @import { Formula, Grant, Section } from "../../bundle.js" */
/** @import { Effect } from "./history.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { BudgetGrant, Claim, MadeGrant, Holding, RatingGrant } from "./progress.js" */
/** @import { Terms } from "../values/terms.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** `loose`: it can be given up, or what granted it can. @typedef {{key: string, thing: Thing, path: Path, depth: number, loose: boolean}} Grantor */
/** @typedef {Grant & {entry: Formula, amount: Formula}} FullGrant */

const DEEPEST_GRANT = 50;

/** @param {Section} section @param {Thing} entry @param {Num} before @param {Num} after */
export const ratingChange = (section, entry, before, after) =>
  message("verdict.rating_change", {
    name: entry.name,
    before: labelOf(section, before),
    after: labelOf(section, after),
  });

/**
 * A rating below this has had points sold that it no longer has.
 * @param {Journal} journal @param {Section} section @param {Thing} entry
 */
export function lowest(journal, section, entry) {
  const least = journal.value(journal.book.terms(section, entry).min, journal.step.path, 0, entry);
  return min(least, journal.progress.base(section, entry));
}

/**
 * With the `mark` of the copy that it replaces, what referred to that refers to this.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Holding} taken @param {Grantor} [giver]
 */
export function take(journal, section, terms, taken, giver, mark = "") {
  const [{ progress }, { key, path }] = [journal, taken];
  const thing =
    section.marked && !section.source ? taken.thing.but({ mark: mark || key }) : taken.thing;
  const holding = { ...taken, thing };
  if (mark) renewReferences(journal, thing);
  journal.countPurchase(path);
  const rank = progress.lines(section, thing) + 1;
  checkRankChoices(journal, terms, holding, rank);
  progress.hold(section, holding);
  progress.faults.waived.delete(addressOf("sections", section.id, "required"));
  journal.changed(path);
  const [depth, loose] = giver
    ? [giver.depth + 1, giver.loose]
    : [0, journal.book.isSoldBack(section)];
  carryOut(journal, terms.grantsBetween(rank - 1, rank), { key, thing, path, depth, loose });
}

/**
 * Raises a rating by one increment or less. Up to its base, that grants nothing.
 * @param {Journal} journal @param {Section} section @param {Terms} terms @param {Thing} entry
 * @param {Num} next @param {Path} path
 */
export function rise(journal, section, terms, entry, next, path, depth = 0) {
  const { progress } = journal;
  const current = progress.rating(section, entry);
  progress.ratings(section).set(entry, next);
  journal.countPurchase(path);
  journal.changed(path);
  if (!(terms.grants.length || terms.ranks.length) || atMost(next, progress.base(section, entry)))
    return;
  // A base that fell may have carried the rating below a rank whose grants still stand.
  const rating = ratingKey(section, entry);
  const below = progress.granting.get(rating);
  const reached = terms.ranksBetween(current, next).filter(({ at }) => !below?.ranks?.includes(at));
  const grants = [...terms.grants, ...reached.flatMap((rank) => rank.grants ?? [])];
  if (!grants.length) return;
  const [key, ranks] = [
    progress.newKey(),
    [...(below?.ranks ?? []), ...reached.map(({ at }) => at)],
  ];
  const [low, high] = [current, next].map((it) => subtract(it, progress.drift.get(rating) ?? 0));
  progress.granting.set(rating, { low, high, mark: key, below, ranks });
  carryOut(journal, grants, {
    key,
    thing: entry,
    path,
    depth,
    loose: journal.book.isSoldBack(section),
  });
}

/** @param {Journal} journal @param {Grantor} source @param {MadeGrant} grant */
function note({ progress: { grantsMade } }, { key }, grant) {
  grantsMade.set(key, [...(grantsMade.get(key) ?? []), grant]);
}

/** @param {Journal} journal @param {Grant[]} grants @param {Grantor} source */
function carryOut(journal, grants, source) {
  if (source.depth > DEEPEST_GRANT && grants.length) {
    const words = message("verdict.granted_too_deeply", {
      name: source.thing.name,
      most: DEEPEST_GRANT,
    });
    journal.report("too_large", source.path, words);
    return;
  }
  journal.granting.push(source.key);
  for (const grant of /** @type {FullGrant[]} */ (grants)) {
    const apply =
      grant.action === "give" ? give : grant.action === "fund" ? fund : grant.entry ? rate : addTo;
    journal.guard(source.path, () => {
      for (const args of occasions(grant, journal.progress.character, source.thing))
        apply(journal, grant, args, source);
    });
  }
  journal.granting.pop();
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Grantor} source */
function fund(journal, grant, args, source) {
  const { book, progress } = journal;
  const amount = bounded(progress.run(grant.amount, ...args));
  note(journal, source, {
    form: "budget",
    to: grant.to,
    amount,
    period: progress.periods.get(grant.to) ?? 0,
  });
  if (!amount || journal.starting) return;
  const account = progress.character.account(grant.to);
  account.extra = add(account.extra, amount);
  const key = less(0, amount) ? "verdict.budget_gains" : "verdict.budget_loses";
  const item = message(key, { budget: book.budgets.at(grant.to).name, amount });
  journal.ledger.push({ path: source.path, item, grantedBy: source.thing.name });
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Grantor} source */
function addTo(journal, { to, amount: rule }, args, source) {
  const amount = bounded(journal.progress.run(rule, ...args));
  note(journal, source, { form: "number", to, amount });
  // A stated total includes it.
  if (!(journal.starting && journal.step.paths.has(to)))
    moveNumber(journal, to, amount, source.path, source.thing.name);
}

/** @param {Journal} journal @param {string} id @param {Num} amount @param {Path} path @param {string} [grantedBy] */
function moveNumber(journal, id, amount, path, grantedBy) {
  journal.progress.add(id, amount);
  journal.changed(path);
  if (!amount || journal.starting) return;
  const key = less(0, amount) ? "verdict.budget_gains" : "verdict.budget_loses";
  const item = message(key, { budget: journal.book.sections.at(id).name, amount });
  journal.ledger.push({ path, item, grantedBy });
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Grantor} source */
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
        .filter(
          (it) =>
            it.id === target.key && less(progress.base(section, it), progress.rating(section, it)),
        )
    : [target];
  for (const entry of entries) {
    // Nobody can tell how much of a stated rating such a grant gave.
    if (journal.starting && grant.action !== "add") continue;
    const before = progress.rating(section, entry);
    const effect = effectOf(journal, section, entry, grant, amount, source);
    const after = add(before, historyOf(journal, section, entry).record(effect, before));
    note(journal, source, { form: "rating", to: section.id, entry, serial: effect.serial });
    if (equal(after, before) || journal.starting) continue;
    journal.ledger.push({
      path,
      item: ratingChange(section, entry, before, after),
      grantedBy: source.thing.name,
    });
    const base = progress.base(section, entry);
    if (atMost(before, base) && less(base, after))
      journal.review(testsOf(terms.checks, entry), entry.name, path);
    move(journal, section, entry, after, path, source.depth + 1);
  }
}

/** @param {Journal} journal @param {Section} section @param {Thing} entry */
function historyOf({ progress }, section, entry) {
  const begun = () => ({ section, entry, history: new History() });
  return cached(progress.histories, ratingKey(section, entry), begun).history;
}

/**
 * A grant, with the limits at which it stops.
 * @param {Journal} journal @param {Section} section @param {Thing} entry @param {Grant} grant
 * @param {Num} amount @param {Grantor} source @returns {Effect}
 */
function effectOf(journal, section, entry, { action }, amount, { key, path, loose }) {
  const { book, progress } = journal;
  /** @type {Effect} */
  const effect = {
    serial: ++progress.serial,
    source: key,
    action: "add",
    amount,
    limit: null,
    loose,
  };
  if (journal.starting) return effect;
  const [terms, before] = [book.terms(section, entry), progress.rating(section, entry)];
  const most = journal.value(terms.max, path, null, entry);
  const least = journal.value(terms.min, path, 0, entry);
  if (action === "add") return { ...effect, limit: less(0, amount) ? most : least };
  const level = max(amount, min(least, before));
  return {
    ...effect,
    action: action === "set" ? "set" : "raise",
    amount: most === null ? level : min(level, max(most, before)),
    limit: min(lowest(journal, section, entry), before),
  };
}

/**
 * Sets a rating, and starts or ends the grants of each increment on the way.
 * @param {Journal} journal @param {Section} section @param {Thing} entry @param {Num} next
 * @param {Path} path
 */
export function move(journal, section, entry, next, path, depth = 0) {
  const { book, progress } = journal;
  const [terms, rating] = [book.terms(section, entry), ratingKey(section, entry)];
  let left = subtract(next, progress.rating(section, entry));
  if (less(0, left) && (terms.grants.length || terms.ranks.length)) {
    while (less(0, left)) {
      const gain = min(left, terms.increment);
      rise(journal, section, terms, entry, add(progress.rating(section, entry), gain), path, depth);
      left = subtract(left, gain);
    }
    return;
  }
  progress.ratings(section).set(entry, next);
  journal.changed(path);
  const level = subtract(next, progress.drift.get(rating) ?? 0);
  const top = () => progress.granting.get(rating);
  for (let last = top(); last && less(level, last.high); last = top()) {
    progress.granting.set(rating, last.below);
    journal.countPurchase(path);
    endGrants(journal, last.mark, path, false, depth);
  }
}

/** @param {Journal} journal @param {FullGrant} grant @param {unknown[]} args @param {Grantor} source */
function give(journal, grant, args, source) {
  const { book, progress } = journal;
  const section = book.sections.at(grant.to);
  const named = progress.run(grant.entry, ...args);
  /** @type {Thing[]} */
  const given = grant.choose ? [...named] : [named];
  if (grant.choose && journal.scouting && grant.entry.reads?.includes(section.id))
    given.push(...asBefore(journal, section).run(grant.entry, ...args));
  const choices = Object.entries(grant.choices ?? {});
  /** @param {Thing} thing */
  const withChoices = (thing) =>
    withAnswers(
      thing,
      choices.map(([id, rule]) => [id, progress.run(rule, ...args)]),
    );
  const options = given
    .filter(({ key }) => key)
    .map((it) => (choices.length ? withChoices(it) : it));
  const asks = grant.asks && options.length > 0 && leavesOpen(book, section, options[0]);
  let answered = false;
  if (grant.choose || asks) {
    const count = grant.choose ? progress.run(grant.choose, ...args) : 1;
    for (const [thing, path] of ask(journal, grant, options, count, source)) {
      handOver(journal, section, thing, source, path, { shared: true, listed: true });
      answered = true;
    }
  }
  for (const thing of grant.choose || answered ? [] : options) {
    // One that is left open can only share a copy that another source has had answered.
    if (!asks || isFull(progress, section, book.terms(section, thing), thing))
      handOver(journal, section, thing, source, source.path, { shared: grant.shared });
  }
}

/**
 * If it may be `shared`, a copy that another source gave will do where there is no room.
 * @param {Journal} journal @param {Section} section @param {Thing} given @param {Grantor} source
 * @param {Path} path @param {{shared?: boolean, listed?: boolean}} manner
 */
function handOver(journal, section, given, source, path, { shared, listed }) {
  const { book, progress, step } = journal;
  const [terms, thing] = [book.terms(section, given), asGranted(journal, section, given, path)];
  const claim = { source: source.key, name: source.thing.name, asleep: false };
  if (listed) checkRecords(journal, section, given, thing, path);
  else if (journal.scouting) step.given.add(ratingKey(section, thing));
  if (progress.copies(section, thing)) {
    const [pattern, held] = [unrecorded(section, thing), progress.held(section)];
    journal.countSearch(held.length);
    const twins = held.filter((holding) => fits(book, pattern, holding.thing));
    /** @param {Holding} holding */
    const isOwn = ({ claims }) => claims?.some((it) => it.source === source.key && !it.asleep);
    let twin = journal.starting && !listed ? twins.find((it) => !it.source) : undefined;
    if (twin) step.listed.add(twin.key);
    else if (shared && isFull(progress, section, terms, thing))
      twin = twins.find((it) => it.source && !(listed && isOwn(it)));
    if (twin && listed && !journal.starting) {
      const words = message("verdict.gift_held", { name: thing.name, source: twin.grantedBy });
      journal.report("repeated_pick", path, words, null, [], "warning");
    }
    if (twin) {
      if (journal.granting.includes(twin.key)) return; // or the two would keep each other for ever
      note(journal, source, { form: "pick", to: section.id, key: twin.key });
      reassign(journal, section, twin, [...(twin.claims ?? []), claim], path);
      return;
    }
  }
  if (!roomFor(journal, section, terms, thing, path)) return;
  journal.review(testsOf(terms.checks, thing), thing.name, path);
  if (!journal.starting)
    journal.ledger.push({ path, item: describe(book, thing), grantedBy: claim.name });
  const key = progress.newKey();
  if (listed && journal.starting) step.listed.add(key);
  note(journal, source, { form: "pick", to: section.id, key });
  const holding = { key, thing, path, source: source.key, grantedBy: claim.name, claims: [claim] };
  take(journal, section, terms, holding, source);
}

/**
 * Gives a pick other sources. It sleeps when they all do, and goes with the last.
 * @param {Journal} journal @param {Section} section @param {Holding} holding @param {Claim[]} claims
 * @param {Path} path
 */
function reassign(journal, section, holding, claims, path, depth = 0) {
  if (!claims.length) {
    const item = message("verdict.lose", { pick: describe(journal.book, holding.thing) });
    journal.ledger.push({ path, item, grantedBy: holding.grantedBy });
    release(journal, section, holding, path, depth);
    return;
  }
  const { source, name, asleep } = claims.find((claim) => !claim.asleep) ?? claims[0];
  const slept = Boolean(holding.claims?.every((claim) => claim.asleep));
  const thing = holding.thing.but({ granted: true });
  const moved = { ...holding, thing, source, grantedBy: name, paid: [], claims };
  journal.progress.update(section, holding.key, moved);
  if (asleep !== slept && asleep !== Boolean(holding.dormant))
    setDormant(journal, section, moved, asleep, path);
}

/**
 * Removes a pick, and whatever it granted. Later copies of it each go down one rank.
 * @param {Journal} journal @param {Section} section @param {Holding} holding @param {Path} path
 */
export function release(journal, section, holding, path, depth = 0) {
  const [{ book, progress }, { key, thing }] = [journal, holding];
  const terms = book.terms(section, thing);
  const after = terms.ranks.length
    ? progress.held(section).slice(progress.position(section, key) + 1)
    : [];
  const series = book.series(section, thing);
  const later = after.filter((other) => book.series(section, other.thing) === series);
  progress.update(section, key, null);
  endGrants(journal, key, path, holding.dormant, depth);
  const first = progress.lines(section, thing) - later.length + 1;
  for (const [offset, other] of later.entries()) {
    const rank = first + offset;
    if (terms.ranks.some(({ at, grants }) => grants && (at === rank || at === rank + 1)))
      grantAnew(journal, section, other.key, terms.grantsBetween(rank - 1, rank), path);
  }
}

/**
 * Puts these in the place of the grants that a holding has made.
 * @param {Journal} journal @param {Section} section @param {string} key @param {Grant[]} grants
 * @param {Path} path
 */
export function grantAnew(journal, section, key, grants, path) {
  const holding = journal.progress.holding(section, key);
  if (!holding) return;
  endGrants(journal, key, path, holding.dormant);
  carryOut(journal, grants, { key, thing: holding.thing, path, depth: 0, loose: true });
  if (holding.dormant) setDormant(journal, section, holding, true, path);
}

/** @param {Journal} journal @param {string} key @param {Path} path */
function endGrants(journal, key, path, asleep = false, depth = 0) {
  const { book, progress, step } = journal;
  const made = progress.grantsMade.get(key) ?? [];
  progress.grantsMade.delete(key);
  for (const grant of made.toReversed()) {
    if (grant.form === "rating") revise(journal, grant, "ended", path, depth + 1);
    if (grant.form === "budget" && !asleep) defund(journal, grant, path);
    if (grant.form === "number" && !asleep)
      moveNumber(journal, grant.to, negate(grant.amount), path);
  }
  for (const grant of made) {
    if (grant.form === "used" && (grant.refunded || step.refunding) && !step.buyingOff) {
      const words = message("verdict.granted_and_used", { name: grant.name });
      journal.report("still_needed", path, words, addressOf("sections", grant.to));
    }
    if (grant.form !== "pick") continue;
    const section = book.sections.at(grant.to);
    const holding = progress.holding(section, grant.key);
    const heir =
      !holding && !step.buyingOff && progress.held(section).find((it) => it.tradedFor === key);
    if (holding) {
      const claims = (holding.claims ?? []).filter(({ source }) => source !== key);
      reassign(journal, section, holding, claims, path, depth);
    } else if (heir) {
      const words = message("verdict.granted_and_traded", { name: heir.thing.name });
      journal.report("still_needed", path, words, addressOf("sections", section.id));
    }
  }
  journal.changed(path);
}

/**
 * Notes for its sources that some of a granted pick has been dropped.
 * @param {Journal} journal @param {Section} section @param {Holding} holding @param {boolean} refunded
 */
export function useUp({ progress: { grantsMade } }, section, { thing, claims = [] }, refunded) {
  for (const { source } of claims) {
    const before = grantsMade.get(source) ?? [];
    const earlier = before.find((it) => it.form === "used");
    if (earlier && (earlier.refunded || !refunded)) continue;
    const others = before.filter((it) => it !== earlier);
    grantsMade.set(source, [
      ...others,
      { form: "used", to: section.id, name: thing.name, refunded },
    ]);
  }
}

/**
 * If the budget has lapsed since, the grant can come back only out of what was left.
 * @param {Journal} journal @param {BudgetGrant} grant @param {Path} path
 */
function defund(journal, { to, amount, period }, path) {
  const { book, progress, step } = journal;
  const [account, unspent] = [
    progress.character.account(to),
    progress.lapsed.get(`${to} ${period}`),
  ];
  if (period === (progress.periods.get(to) ?? 0)) {
    account.extra = subtract(account.extra, amount);
  } else if (unspent !== undefined && !step.buyingOff) {
    progress.lapsed.set(`${to} ${period}`, max(subtract(unspent, amount), 0));
    const words = message("verdict.granted_and_spent", { budget: book.budgets.at(to).name });
    if (less(unspent, amount)) journal.report("over_budget", path, words, addressOf("budgets", to));
  }
}

/**
 * While a pick sleeps, so do its grants.
 * @param {Journal} journal @param {Section} section @param {Holding} holding
 * @param {boolean} dormant @param {Path} path
 */
export function setDormant(journal, section, holding, dormant, path) {
  const { book, progress } = journal;
  progress.update(section, holding.key, { ...holding, dormant });
  const made = progress.grantsMade.get(holding.key) ?? [];
  for (const grant of dormant ? made.toReversed() : made) {
    if (grant.form === "rating") {
      revise(journal, grant, dormant ? "asleep" : "awake", path);
    } else if (grant.form === "budget") {
      const account = progress.character.account(grant.to);
      if (grant.period === (progress.periods.get(grant.to) ?? 0))
        account.extra = (dormant ? subtract : add)(account.extra, grant.amount);
    } else if (grant.form === "number") {
      progress.add(grant.to, dormant ? negate(grant.amount) : grant.amount);
    } else if (grant.form === "pick") {
      const home = book.sections.at(grant.to);
      const granted = progress.holding(home, grant.key);
      const claims = (granted?.claims ?? []).map((claim) =>
        claim.source === holding.key ? { ...claim, asleep: dormant } : claim,
      );
      if (granted) reassign(journal, home, granted, claims, path);
    }
  }
  journal.changed(path);
}

/**
 * @param {Journal} journal @param {RatingGrant} grant @param {"ended" | "asleep" | "awake"} state
 * @param {Path} path
 */
function revise(journal, { to, entry, serial }, state, path, depth = 0) {
  const { book, progress } = journal;
  const section = book.sections.at(to);
  const [history, before] = [historyOf(journal, section, entry), progress.rating(section, entry)];
  let after = add(before, history.revise(serial, state));
  journal.countPurchase(path, history.work);
  const most = max(before, journal.value(book.terms(section, entry).max, path, after, entry));
  if (less(most, after)) {
    /** @type {Effect} */
    const cap = { serial: ++progress.serial, source: "", action: "cap", amount: most, limit: null };
    after = add(after, history.record(cap, after));
  }
  const least = lowest(journal, section, entry);
  if (less(after, min(before, least))) {
    const words = message("verdict.granted_and_sold", { name: entry.name });
    if (journal.report("under_minimum", path, words, addressOf("sections", to, "min")))
      after = min(before, least);
    else progress.faults.noteBreach(breachOf(to, entry, "min", after, least), false);
  }
  if (equal(after, before)) return;
  journal.ledger.push({ path, item: ratingChange(section, entry, before, after) });
  move(journal, section, entry, after, path, depth);
}
