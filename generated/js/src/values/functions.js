// The operations of the formula language that need only the values of their operands.

import { message } from "../messages/messages.js";
import { NO_DICE, parseDice } from "./dice_text.js";
import { RuleError } from "./errors.js";
import { fold } from "./names.js";
import {
  abs,
  add,
  atMost,
  bottom,
  ceil,
  compare,
  divide,
  equal,
  floor,
  isNumber,
  less,
  max,
  min,
  modulo,
  multiply,
  negate,
  ratio,
  subtract,
  sum,
  top,
} from "./numbers.js";
import { isEmptyCollection, keyOf, Someone, Thing, ThingMap } from "./things.js";

/** @import { Code } from "./formulas.js" */
/** @import { Num } from "./numbers.js" */

const LONGEST_RANGE = 10_000;
const LARGEST_BITS = 1000;
const DEEPEST_RECURSION = 50;
const TOO_LARGE = 1n << BigInt(LARGEST_BITS);
const HALF = ratio(1n, 2n);

/** @param {Num} divisor @param {string} place */
function nonzero(divisor, place) {
  if (divisor === 0) throw new RuleError(message("verdict.division_by_zero"), place);
  return divisor;
}

/** For figures that are fed back into formulas, and so could grow without end. @param {Num} number */
export function bounded(number) {
  if (typeof number !== "number" && (top(abs(number)) >= TOO_LARGE || number.bottom >= TOO_LARGE)) {
    throw new RuleError(message("verdict.figure_too_large"));
  }
  return number;
}

/** @param {Num} base @param {Num} exponent @param {string} place */
export function power(base, exponent, place) {
  const size = Math.max(...[top(abs(base)), bottom(base)].map((n) => n.toString(2).length)) - 1;
  if (less(LARGEST_BITS, multiply(size, abs(exponent)))) {
    throw new RuleError(message("verdict.power_too_large", { base, exponent }), place);
  }
  const factor = less(exponent, 0) ? divide(1, nonzero(base, place)) : base;
  const times = top(abs(exponent));
  return ratio(top(factor) ** times, bottom(factor) ** times);
}

/** @param {Num} first @param {Num} last @param {string} place */
function range(first, last, place) {
  const length = max(add(subtract(last, first), 1), 0);
  if (typeof length !== "number" || length > LONGEST_RANGE) {
    throw new RuleError(message("verdict.range_too_long", { most: LONGEST_RANGE }), place);
  }
  return Array.from({ length }, (_, offset) => add(first, offset));
}

/** @param {Num} number */
function roundHalfEven(number) {
  const up = floor(add(number, HALF));
  return modulo(up, 2) === 0 ? up : ceil(subtract(number, HALF));
}

/** @param {any} a @param {any} b @returns {boolean} */
export function equals(a, b) {
  if (a instanceof Thing) return a.key === keyOf(b);
  if (isNumber(a)) return equal(a, b);
  if (Array.isArray(a)) return a.length === b.length && a.every((item, at) => equals(item, b[at]));
  if (a instanceof ThingMap) {
    return (
      a.size === b.size && [...a].every(([{ key }, item]) => b.has(key) && equals(item, b.get(key)))
    );
  }
  return keyOf(a) === keyOf(b);
}

/** @param {any} item @param {any} holder a list, a map or a single pick */
export function holds(item, holder) {
  if (holder instanceof ThingMap) return holder.has(keyOf(item));
  return holder.some((/** @type {any} */ held) => equals(held, item));
}

/** Whether they are one copy. A printed entry stands for any copy of it. @param {Thing} a @param {Thing} b */
export const same = (a, b) => a.key === b.key && (a.mark === b.mark || !a.mark || !b.mark);

/**
 * For a formula that uses itself, whose one input is an entry. It ends, and soon, as each entry
 * is worked out once in the course of the outermost call.
 * @param {Code} code @param {string} place @param {unknown} blank @returns {Code}
 */
export function recursive(code, place, blank) {
  /** Null while an entry is under way. @type {Map<Thing, unknown>} */
  const known = new Map();
  let depth = 0;
  return (frame) => {
    const thing = /** @type {Thing} */ (frame.locals[0]);
    if (depth && !thing.key) return blank;
    if (known.get(thing) === null)
      throw new RuleError(message("verdict.ring", { name: thing.name }), place);
    if (known.has(thing)) return known.get(thing);
    if (depth > DEEPEST_RECURSION)
      throw new RuleError(
        message("verdict.too_deep", { name: thing.name, most: DEEPEST_RECURSION }),
        place,
      );
    known.set(thing, null);
    depth++;
    try {
      const value = code(frame);
      known.set(thing, isNumber(value) ? bounded(value) : value);
      return value;
    } finally {
      if (--depth === 0) known.clear();
    }
  };
}

/** @param {any[]} items */
function distinct(items) {
  const seen = new Set();
  return items.filter((item) => {
    const key = item instanceof Someone ? item : String(keyOf(item));
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * From the first section that has it; for an entry with specialties, the highest.
 * @param {Thing} entry @param {ThingMap<Num>[]} sections
 */
export function ratingOf({ key }, ...sections) {
  for (const ratings of sections) {
    const rating = ratings.get(key);
    if (rating !== undefined) return rating;
  }
  if (!key) return 0;
  const specialties = sections.flatMap((ratings) => [...ratings]).filter(([{ id }]) => id === key);
  return specialties.length ? specialties.map(([, rating]) => rating).reduce(max) : 0;
}

/** Each is given the formula's address after its operands. @type {Record<string, (...values: any[]) => any>} */
export const FUNCTIONS = {
  not: (value) => !value,
  neg: negate,
  abs,
  floor,
  ceil,
  trunc: (number) => (less(number, 0) ? ceil(number) : floor(number)),
  round_half_up: (number) => floor(add(number, HALF)),
  round_half_down: (number) => ceil(subtract(number, HALF)),
  round_half_even: roundHalfEven,
  given: (value) =>
    value instanceof Someone ? value.present : Boolean(keyOf(value)) && !isEmptyCollection(value),
  id: (thing) => thing.id,
  keys: (map) => map.things(),
  values: (map) => map.values(),
  sum,
  count: (items) => items.length ?? items.size,
  min: (numbers) => (numbers.length ? numbers.reduce(min) : 0),
  max: (numbers) => (numbers.length ? numbers.reduce(max) : 0),
  sort: (numbers) => [...numbers].sort(compare),
  reverse: (items) => [...items].reverse(),
  distinct,
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": (a, b, place) => divide(a, nonzero(b, place)),
  mod: (a, b, place) => modulo(a, nonzero(b, place)),
  "==": equals,
  "!=": (a, b) => !equals(a, b),
  "<": less,
  "<=": atMost,
  ">": (a, b) => less(b, a),
  ">=": (a, b) => atMost(b, a),
  in: holds,
  join: (a, b) => [...a, ...b],
  range,
  position: (item, /** @type {unknown[]} */ items) => items.findIndex((it) => equals(it, item)) + 1,
  same,
  among: (thing, /** @type {Thing[]} */ things) => things.some((it) => same(thing, it)),
  alike: (a, b) => fold(a) === fold(b),
  dice_count: (text) => (parseDice(text) ?? NO_DICE).count,
  dice_sides: (text) => (parseDice(text) ?? NO_DICE).sides,
  dice_plus: (text) => (parseDice(text) ?? NO_DICE).plus,
  at_least: (count, conditions) => atMost(count, conditions.filter(Boolean).length),
};
