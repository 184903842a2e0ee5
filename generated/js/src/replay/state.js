// Play state: what a sheet says of its pools, of the sections of play, and of its links.

import { message } from "../messages/messages.js";
import { cached } from "../values/catalog.js";
import { RuleError } from "../values/errors.js";
import { fold, Index } from "../values/names.js";
import { add, less } from "../values/numbers.js";
import { entriesOf, marksOf, poolKey } from "../values/pools.js";
import { asMap, isEmpty, isMapping } from "../values/raw.js";
import { fits, toJson } from "../values/things.js";
import { answersOf, asGranted, unrecorded } from "./binding.js";
import { release, take } from "./grants.js";
import { Journal, TooLong, testsOf } from "./journal.js";
import { Step } from "./step_record.js";
import { isFull, roomFor } from "./vacancy.js";

/** @import { Pool, Section } from "../../bundle.js" */
/** @import { Character } from "../values/character.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Holding, Progress } from "./progress.js" */
/** @import { Found, Given } from "../values/reader.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** @typedef {{time: string, left: Num}} Timer */

const [SPENT, GAINED] = ["spent", "gained"];

/** @param {Pool} pool */
const keyOfPool = (pool) => (pool.starts_empty ? GAINED : SPENT);
/** @param {string} id */
const named = (id) => ({ id, name: id });

/** A character in play. The journal has only what is wrong with its state. */
export class State {
  /** By the key of a holding. @type {Map<string, Timer>} */
  timers = new Map();
  /** @type {Found} */
  links = new Map();
  /** The keys that are for people and for apps. @type {Map<string, unknown>} */
  notes = new Map();

  /** @param {Progress} progress */
  constructor(progress) {
    this.journal = new Journal(progress);
    this.character = progress.character;
  }

  /**
   * Adds a pick to a section of play, or finds it there. Null if it is refused.
   * Unless it is already `earned`, its prerequisites must hold.
   * @param {Section} section @param {Thing} given @param {Path} path @returns {Holding | null}
   */
  put(section, given, path, earned = true) {
    const { journal } = this;
    const { book, progress } = journal;
    const [terms, held] = [book.terms(section, given), [...progress.held(section)]];
    const twin = held.find(({ thing }) => fits(book, unrecorded(section, given), thing));
    if (twin && !section.source && isFull(progress, section, terms, twin.thing)) return twin;
    for (const old of section.single ? held : []) this.remove(section, old, path);
    const thing = asGranted(journal, section, given, path).but({ granted: false });
    const requires = earned ? [] : [...(section.requires ?? []), ...terms.requires];
    if (!roomFor(journal, section, terms, thing, path)) return null;
    if (!journal.review(testsOf([...terms.checks, ...requires], thing), thing.name, path, false))
      return null;
    const holding = { key: progress.newKey(), thing, path };
    take(journal, section, terms, holding);
    return holding;
  }

  /** @param {Section} section @param {Holding} holding @param {Path} path */
  remove(section, holding, path) {
    this.timers.delete(holding.key);
    if (this.journal.progress.holding(section, holding.key))
      release(this.journal, section, holding, path);
  }

  /**
   * Moves a pool away from its start, or with less than 0 back.
   * @param {Pool} pool @param {Thing | null} entry @param {string} sort @param {Num} amount
   */
  mark(pool, entry, sort, amount) {
    const { character } = this;
    const marks = new Map(marksOf(character, pool, entry));
    marks.set(sort, add(marks.get(sort) ?? 0, amount));
    character.pools = new Map(character.pools).set(poolKey(character, pool, entry), marks);
  }

  /** As a sheet has it, without what is fresh and rested. @returns {Record<string, unknown>} */
  written() {
    const { book, progress } = this.journal;
    const state = new Map();
    for (const pool of book.pools.byId.values()) {
      const found = this.#writtenPool(pool);
      if (found) cached(state, keyOfPool(pool), () => new Map()).set(pool.id, found);
    }
    for (const section of book.rules.sections.filter(({ play }) => play)) {
      const picks = progress
        .held(section)
        .filter(({ source }) => !source)
        .map((holding) => this.#writtenPick(section, holding));
      if (picks.length) state.set(section.id, section.single ? picks[0] : picks);
    }
    const links = Array.from(this.links, ([id, [raw]]) => [id, raw]);
    return { ...toJson(state), ...Object.fromEntries([...links, ...this.notes]) };
  }

  /** 0 if it is at its start. @param {Pool} pool */
  #writtenPool(pool) {
    /** @param {[string, unknown][]} items */
    const stated = (items) =>
      items.some(([, it]) => it) ? new Map(items.filter(([, it]) => it)) : 0;
    /** @param {Thing | null} entry */
    const figures = (entry) => {
      const marks = marksOf(this.character, pool, entry);
      return pool.sorts
        ? stated(pool.sorts.map(({ id }) => [id, marks.get(id)]))
        : (marks.get("") ?? 0);
    };
    if (!pool.section) return figures(null);
    return stated(poolEntries(this.character, pool).map(([name, entry]) => [name, figures(entry)]));
  }

  /** @param {Section} section @param {Holding} holding */
  #writtenPick({ choices = [], source }, { key, thing }) {
    /** @type {unknown} */
    let pick = thing.answers.size ? new Map([[thing.id, thing.answers]]) : thing.id;
    if (thing.custom) {
      const stated = answersOf(thing, (id) => !source || choices.some((it) => it.id === id));
      pick = new Map([["name", thing.name], ...stated]);
    }
    const timer = this.timers.get(key);
    return timer ? { pick: toJson(pick), lasts: { [timer.time]: toJson(timer.left) } } : pick;
  }
}

/**
 * Each entry that has the pool, and what a sheet calls it. A second copy is `sword 2`.
 * @param {Character} character @param {Pool} pool @returns {[string, Thing][]}
 */
export function poolEntries(character, pool) {
  const [copies, taken] = [new Map(), new Set()];
  return entriesOf(character, pool).map((entry) => {
    const plain = toJson(entry);
    let name = plain;
    while (taken.has(fold(name))) {
      copies.set(plain, (copies.get(plain) ?? 1) + 1);
      name = `${plain} ${copies.get(plain)}`;
    }
    taken.add(fold(name));
    return [name, entry];
  });
}

/**
 * Changes the character. What cannot be read is reported and left out.
 * @param {Progress} progress @param {unknown} raw @param {Path} path
 */
export function readState(progress, raw = null, path = []) {
  const state = new State(progress);
  const [{ journal }, { sections, links = [], pools = [] }] = [state, progress.book.rules];
  const { reader } = journal;
  journal.step = new Step("", path);
  journal.starting = true; // so that a pick keeps the records that it states
  progress.faults.unread.clear();
  const items = reader.mapping(raw, path, "state");
  state.notes = new Map(
    items.filter(([key]) => key.startsWith("_") || key.toLowerCase() === "notes"),
  );
  const ofPlay = sections.filter(({ play }) => play);
  const parts = new Index([named(SPENT), named(GAINED), ...ofPlay, ...links]);
  const rest = items.filter(([key]) => !state.notes.has(key));
  const keyed = reader.keyed(parts, rest, path, { what: "state" }, "unknown_key");
  const found = new Map([...keyed].filter(([, [given]]) => !isEmpty(given)));
  for (const { id } of links) {
    const given = found.get(id);
    if (given) state.links.set(id, given);
  }
  try {
    for (const section of ofPlay) {
      const given = found.get(section.id);
      if (given) readPicks(state, section, ...given);
    }
  } catch (error) {
    if (!(error instanceof TooLong || error instanceof RuleError)) throw error;
  }
  for (const key of [SPENT, GAINED]) {
    const given = found.get(key);
    if (!given) continue;
    const index = new Index(pools.filter((pool) => keyOfPool(pool) === key));
    const listed = reader.mapping(...given, "pools");
    for (const [id, stated] of reader.keyed(
      index,
      listed,
      given[1],
      { what: "pool" },
      "unknown_id",
    ))
      readPool(state, index.at(id), ...stated);
  }
  journal.starting = false;
  return state;
}

/** @param {State} state @param {Section} section @param {unknown} raw @param {Path} path */
function readPicks(state, section, raw, path) {
  const { book, reader } = state.journal;
  for (const [item, at] of reader.items(raw, path)) {
    const keys = asMap(item);
    const timed = keys.size === 2 && keys.has("pick") && keys.has("lasts");
    const timer = timed && readTimer(state.journal, keys.get("lasts"), [...at, "lasts"]);
    const here = timed ? [...at, "pick"] : at;
    const pick = reader.pick(section.type.kinds, timed ? keys.get("pick") : item, here, section);
    const holding = pick && state.put(section, book.make(pick), here);
    if (holding && timer) state.timers.set(holding.key, timer);
  }
}

/** @param {Journal} journal @param {unknown} raw @param {Path} path @returns {Timer | null} */
function readTimer({ book, reader }, raw, path) {
  const items = reader.mapping(raw, path, "lasts");
  if (items.length > 1) reader.expected("lasts", raw, path);
  const [first] = reader.keyed(book.times, items, path, { what: "time" }, "unknown_id");
  const left = first ? reader.number(...first[1], false) : null;
  return left === null ? null : { time: first[0], left };
}

/** @param {State} state @param {Pool} pool @param {unknown} raw @param {Path} path */
function readPool(state, pool, raw, path) {
  const { reader } = state.journal;
  /** @param {Index<{id: string, name: string}>} index @param {string} what @param {Given} given */
  const keyed = (index, what, given) =>
    reader.keyed(
      index,
      reader.mapping(...given, "pools"),
      given[1],
      { what, of: pool.name },
      "unknown_id",
    );
  const entries = new Map(pool.section ? poolEntries(state.character, pool) : []);
  /** @type {Found} */
  const each = pool.section
    ? keyed(new Index([...entries.keys()].map(named)), "holder", [raw, path])
    : new Map([["", [raw, path]]]);
  for (const [name, given] of each) {
    const bySort =
      pool.sorts && isMapping(given[0])
        ? keyed(new Index(pool.sorts), "sort", given)
        : new Map([[pool.sorts?.[0].id ?? "", given]]);
    for (const [sort, [figure, at]] of bySort) {
      const amount = isEmpty(figure) ? 0 : reader.number(figure, at, !pool.fractional);
      if (amount && less(amount, 0))
        reader.fault("out_of_range", at, message("verdict.negative_mark", { pool: pool.name }));
      else if (amount) state.mark(pool, entries.get(name) ?? null, sort, amount);
    }
  }
}
