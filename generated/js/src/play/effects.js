// What an action does to one character's pools, picks and timers.

import { message } from "../messages/messages.js";
import { checkLimit } from "../replay/closing.js";
import { describe } from "../replay/vacancy.js";
import { addressOf } from "../values/address.js";
import { bounded, same } from "../values/functions.js";
import { add, atMost, equal, less, max, min, negate, subtract } from "../values/numbers.js";
import { entriesOf, figureOf, limit, marksOf } from "../values/pools.js";

/** @import { Pool, Section } from "../../bundle.js" */
/** @import { Holding } from "../replay/progress.js" */
/** @import { Timer } from "../replay/state.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Actor } from "./cast.js" */
/** @import { Log } from "./log.js" */

/** @param {Pool} pool @param {Thing | null} entry */
export const poolName = ({ name }, entry) =>
  entry?.key ? `${message("verdict.answered", { name, answers: [entry.name] })}` : name;

/**
 * As far as its limits allow. Without a sort, a loss is of the first, and a gain mends each.
 * @param {Log} log @param {Actor} actor @param {Pool} pool @param {Thing | null} entry @param {Num} wanted
 */
export function changePool(log, actor, pool, entry, wanted, sort = "") {
  const { state, character } = actor;
  const [before, marks] = [
    figureOf(character, pool, "left", entry),
    marksOf(character, pool, entry),
  ];
  const sorts = sort ? [sort] : (pool.sorts?.map(({ id }) => id) ?? [""]);
  let change = wanted;
  if (less(change, 0))
    change = max(change, min(subtract(limit(character, pool.min, entry) ?? 0, before), 0));
  if (pool.starts_empty) {
    const [most, sum] = [limit(character, pool.max, entry), add(before, change)];
    const after = bounded(most === null ? sum : min(sum, max(most, 0)));
    state.mark(pool, entry, "", subtract(after, marks.get("") ?? 0));
  } else if (less(change, 0)) {
    state.mark(pool, entry, sorts[0], negate(change));
  } else {
    for (const id of sorts) {
      const mended = min(change, marks.get(id) ?? 0);
      state.mark(pool, entry, id, negate(mended));
      change = subtract(change, mended);
    }
  }
  const after = figureOf(character, pool, "left", entry);
  if (equal(after, before)) return;
  const sortName = pool.sorts?.find(({ id }) => id === sort)?.name ?? "";
  const words = message(sortName ? "verdict.log_pool_sort" : "verdict.log_pool", {
    who: actor.name,
    pool: poolName(pool, entry),
    before,
    after,
    sort: sortName,
  });
  log.add("pool", addressOf("pools", pool.id), actor, words, after);
}

/**
 * A pick that is there already lasts for the longer of the two times, or else the new one.
 * @param {Log} log @param {Actor} actor @param {Section} section @param {Thing} thing @param {Timer | null} wanted
 */
export function give(log, actor, section, thing, wanted) {
  const { journal, timers } = actor.state;
  const { book, progress } = journal;
  const before = [...progress.held(section)];
  const holding = actor.state.put(section, thing, journal.step.path, false);
  if (!holding) return;
  for (const gone of before.filter(({ key }) => !progress.holding(section, key)))
    logLoss(log, actor, section, gone, "verdict.log_loses");
  if (section.limit) checkLimit(journal, section);
  const old = timers.get(holding.key);
  let timer = wanted;
  if (timer && old?.time === timer.time) timer = less(timer.left, old.left) ? old : timer;
  else if (!old && before.some(({ key }) => key === holding.key)) timer = null;
  if (timer) timers.set(holding.key, timer);
  else timers.delete(holding.key);
  const words = message(timer ? "verdict.log_gains_for" : "verdict.log_gains", {
    who: actor.name,
    pick: describe(book, holding.thing),
    section: section.name,
    time: timer ? book.times.at(timer.time).name : "",
    count: timer?.left ?? 0,
  });
  log.add("pick", addressOf("sections", section.id), actor, words, true);
}

/** @param {Log} log @param {Actor} actor @param {Section} section @param {Holding} holding @param {string} key */
function logLoss(log, actor, section, { thing }, key) {
  const pick = describe(actor.character.book, thing);
  const words = message(key, { who: actor.name, pick, section: section.name });
  log.add("pick", addressOf("sections", section.id), actor, words, false);
}

/** @param {Log} log @param {Actor} actor @param {Section} section @param {Holding} holding @param {string} key */
function takeAway(log, actor, section, holding, key) {
  actor.state.remove(section, holding, actor.state.journal.step.path);
  logLoss(log, actor, section, holding, key);
}

/**
 * Every copy of a printed entry, one owned pick, or with null all that the section holds.
 * @param {Log} log @param {Actor} actor @param {Section} section @param {Thing | null} thing
 */
export function remove(log, actor, section, thing) {
  for (const holding of [...actor.state.journal.progress.held(section)]) {
    if (!holding.source && (!thing || same(thing, holding.thing)))
      takeAway(log, actor, section, holding, "verdict.log_loses");
  }
}

/** @param {Log} log @param {Actor} actor @param {string} id @param {Num} count */
export function passTime(log, actor, id, count) {
  const { state, character } = actor;
  const { book, progress } = state.journal;
  const { name, ends = [] } = book.times.at(id);
  const words = message("verdict.log_time", { who: actor.name, time: name, count });
  log.add("time", addressOf("times", id), actor, words, count);
  /** @param {Pool | Section} it */
  const isReset = ({ resets = [] }) => resets.some((time) => time === id || ends.includes(time));
  // Pools go first, as one may belong to a pick that is about to end.
  for (const pool of book.rules.pools?.filter(isReset) ?? []) {
    for (const entry of pool.section ? entriesOf(character, pool) : [null]) {
      const moved = figureOf(character, pool, "spent", entry);
      changePool(log, actor, pool, entry, pool.starts_empty ? negate(moved) : moved);
    }
  }
  for (const section of book.rules.sections.filter(({ play }) => play)) {
    for (const holding of [...progress.held(section)]) {
      const timer = state.timers.get(holding.key);
      if (timer?.time === id) timer.left = subtract(timer.left, count);
      const ended = timer && (atMost(timer.left, 0) || ends.includes(timer.time));
      if (!holding.source && (ended || isReset(section)))
        takeAway(log, actor, section, holding, "verdict.log_ends");
    }
  }
}
