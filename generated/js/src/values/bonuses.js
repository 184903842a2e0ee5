// The one fold of bonuses over a figure, worked out afresh each time.

import { bounded } from "./functions.js";
import {
  abs,
  add,
  atMost,
  equal,
  floor,
  less,
  max,
  min,
  multiply,
  negate,
  subtract,
} from "./numbers.js";

/** @import { Bonus, Grant } from "../../bundle.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Character } from "./character.js" */
/** @import { Thing } from "./things.js" */

/** @typedef {{bonus: Bonus, source: Thing, amount: Num}} Found */
/**
 * Each has the figure after it. A bonus does not count if a stronger one stands in its place.
 * @typedef {Found & {counts: boolean, value: Num}} Applied
 * A step that no one bonus makes.
 * @typedef {{why: "max" | "rounding", value: Num, type?: string, most?: Num}} Trimmed
 * @typedef {{value: Num, trace: (Applied | Trimmed)[]}} Total
 */

/** In the order in which they apply. @type {Record<string, (value: Num, amount: Num) => Num>} */
const OPERATIONS = {
  set: (_, amount) => amount,
  add,
  multiply: (value, amount) => bounded(multiply(value, amount)),
  at_least: max,
  at_most: min,
};

/**
 * The arguments for each time that a grant or a bonus applies, or would but for its `when`.
 * @param {Bonus | Grant} effect @param {Character} character @param {Thing} source
 * @param {unknown[]} inputs
 */
export function* occasions({ each, when }, character, source, always = false, inputs = []) {
  const first = [source, ...inputs];
  const all = each
    ? Array.from(character.run(each, ...first), (item) => [...first, item])
    : [first];
  for (const args of all) if (always || !when || character.run(when, ...args)) yield args;
}

/** @param {Character} character @param {string} to */
function active(character, to) {
  /** @type {[Bonus, Thing][]} */
  const found = [];
  for (const { section, ids } of character.book.bonusSources(to)) {
    const rated = section.form === "ratings";
    const view = character.now.get(section.id);
    if (view.length === 0) continue;
    let taken;
    for (const thing of rated ? view.things() : section.single ? [view] : view) {
      if (!thing.key || (ids && !ids.has(thing.id))) continue;
      const series = rated ? thing.key : character.book.series(section, thing);
      taken ??= new Map();
      taken.set(series, (taken.get(series) ?? 0) + 1);
      const { bonuses, ranks } = character.book.terms(section, thing);
      const level = (rated ? view : taken).get(series);
      if (less(0, level)) for (const bonus of bonuses) found.push([bonus, thing]);
      for (const rank of ranks) {
        if (rank.bonuses && (rated ? atMost : equal)(rank.at, level))
          for (const bonus of rank.bonuses) found.push([bonus, thing]);
      }
    }
  }
  return found;
}

/**
 * On one entry's rating or value; or, with no entry, on that derived value.
 * @param {Character} character @param {string} to @param {Thing | null} entry @param {string[]} without
 * @param {unknown[]} inputs
 */
function applying(character, to, entry, without, inputs) {
  const byCopy = character.book.kindValues.has(to);
  let copy = entry?.mark ?? "";
  /** The mark of what it aims at; null if that is another. @param {Bonus} bonus @param {unknown[]} args */
  const aim = (bonus, args) => {
    if (!entry || !bonus.entry) return "";
    /** @type {Thing} */
    const { kind, key, mark } = character.run(bonus.entry, ...args);
    if (byCopy && (kind !== entry.kind || (copy && mark && mark !== copy))) return null;
    return key === entry.key || key === entry.id ? mark : null;
  };
  /** @type {Found[]} */
  const found = [];
  for (const [bonus, source] of active(character, to)) {
    if (bonus.to !== to || without.includes(bonus.type ?? "")) continue;
    // The target comes first: the condition of a bonus on another rating may read this one.
    const first = bonus.each ? "" : aim(bonus, [source]);
    for (const args of first === null ? [] : occasions(bonus, character, source, false, inputs)) {
      const mark = bonus.each ? aim(bonus, args) : first;
      if (mark === null) continue;
      copy ||= mark; // a printed entry stands for one of its copies
      found.push({ bonus, source, amount: character.run(bonus.amount, ...args) });
    }
  }
  return found;
}

/** Which way a bonus pulls, and how hard. @param {Found} found */
function strength({ bonus: { operation }, amount }) {
  if (operation && operation !== "multiply")
    return { up: true, pull: operation === "at_most" ? negate(amount) : amount };
  const pull = operation ? subtract(amount, 1) : amount;
  return { up: less(0, pull), pull: abs(pull) };
}

/** Of a type that does not stack, only the strongest each way counts; and only one sets. @param {Found[]} found */
function counting(found) {
  /** @type {Map<unknown, Found>} */
  const strongest = new Map();
  for (const it of found) {
    const [{ operation, stacks, type }, { up, pull }] = [it.bonus, strength(it)];
    const rivals = operation === "set" ? "" : stacks === false ? `${up} ${type}` : it;
    const best = strongest.get(rivals);
    if (!best || less(strength(best).pull, pull)) strongest.set(rivals, it);
  }
  return new Set(strongest.values());
}

/**
 * Order by order, and within one operation by operation.
 * @param {Character} character @param {Num} plain @param {string} to @param {Thing | null} entry
 * @param {string[]} without types to leave out
 * @param {unknown[]} inputs those of the roll that `to` is a step of
 * @returns {Total}
 */
export function foldBonuses(character, plain, to, entry, without, inputs = []) {
  const types = character.book.bonusTypes.byId;
  const found = applying(character, to, entry, without, inputs);
  if (!found.length) return { value: plain, trace: [] };
  /** @param {Found} it */
  const orderOf = ({ bonus }) => types.get(bonus.type ?? "")?.order ?? 0;
  let value = plain;
  /** @type {Total["trace"]} */
  const trace = [];
  for (const order of [...new Set(found.map(orderOf))].sort((a, b) => a - b)) {
    for (const [operation, apply] of Object.entries(OPERATIONS)) {
      const group = found.filter(
        (it) => orderOf(it) === order && (it.bonus.operation ?? "add") === operation,
      );
      if (!group.length) continue;
      /** @type {Map<string, Num>} */
      const added = new Map();
      const winners = counting(group);
      for (const it of group) {
        const [{ type }, counts] = [it.bonus, winners.has(it)];
        if (counts) value = apply(value, it.amount);
        if (counts && type && operation === "add")
          added.set(type, add(added.get(type) ?? 0, it.amount));
        trace.push({ ...it, counts, value });
      }
      for (const [type, total] of added) {
        const cap = types.get(type)?.max;
        const most = cap ? character.run(cap) : total;
        if (atMost(total, most)) continue;
        value = subtract(value, subtract(total, most));
        trace.push({ why: "max", value, type, most });
      }
      if (group[0].bonus.whole && !equal(value, floor(value))) {
        value = floor(value);
        trace.push({ why: "rounding", value });
      }
    }
  }
  return { value, trace };
}
