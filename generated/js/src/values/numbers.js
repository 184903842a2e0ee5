// Exact numbers. A safe integer is a plain number, and anything else is a `Ratio`.

import { strip } from "./names.js";

/** @import { Exact } from "../../bundle.js" */
/** @typedef {number | Ratio} Num */

export const LARGEST = 10 ** 12;
const LONGEST = 40;
const SAFE = BigInt(Number.MAX_SAFE_INTEGER);

const VULGAR = /[¼-¾⅐-⅞]/g;
const DECIMAL = /^([+-]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]{1,2}))?$/;
const FRACTION = /^([+-]?) *(?:([0-9]+) +)?([0-9]+) *\/ *([0-9]+)$/;

/** In lowest terms, with a positive denominator. Make one with `ratio`. */
export class Ratio {
  /** @param {bigint} top @param {bigint} bottom */
  constructor(top, bottom) {
    this.top = top;
    this.bottom = bottom;
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}

/** @param {bigint} above @param {bigint} below @returns {Num} */
export function ratio(above, below = 1n) {
  let [a, b] = [above < 0n ? -above : above, below < 0n ? -below : below];
  while (b) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  const divisor = below < 0n ? -a : a;
  const [whole, part] = [above / divisor, below / divisor];
  return part === 1n && -SAFE <= whole && whole <= SAFE ? Number(whole) : new Ratio(whole, part);
}

/** @param {Num} n */
export const top = (n) => (typeof n === "number" ? BigInt(n) : n.top);
/** @param {Num} n */
export const bottom = (n) => (typeof n === "number" ? 1n : n.bottom);
/** @param {unknown} value @returns {value is Num} */
export const isNumber = (value) => typeof value === "number" || value instanceof Ratio;

/** @param {Num} a @param {Num} b @returns {Num} */
export function add(a, b) {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  if (a === 0 || b === 0) return a || b;
  return ratio(top(a) * bottom(b) + top(b) * bottom(a), bottom(a) * bottom(b));
}

/** @param {Num} a @param {Num} b @returns {Num} */
export function multiply(a, b) {
  // Adding 0 turns a negative zero into a plain one.
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) {
    return a * b + 0;
  }
  if (a === 1 || b === 1) return a === 1 ? b : a;
  return ratio(top(a) * top(b), bottom(a) * bottom(b));
}

/** @param {Num} n @returns {Num} */
export const negate = (n) => (typeof n === "number" ? 0 - n : new Ratio(-n.top, n.bottom));
/** @param {Num} a @param {Num} b */
export const subtract = (a, b) => add(a, negate(b));
/** @param {Num} a @param {Num} b not zero */
export function divide(a, b) {
  if (typeof a === "number" && typeof b === "number" && a % b === 0) return a / b + 0;
  return ratio(top(a) * bottom(b), bottom(a) * top(b));
}

/** It has the sign of the divisor. @param {Num} a @param {Num} b not zero */
export const modulo = (a, b) => subtract(a, multiply(b, floor(divide(a, b))));
/** @param {Iterable<Num>} numbers */
export const sum = (numbers) => [...numbers].reduce(add, 0);

/** @param {Num} n @returns {Num} */
export function floor(n) {
  if (typeof n === "number") return n;
  return ratio(n.top / n.bottom - (n.top % n.bottom < 0n ? 1n : 0n));
}

/** @param {Num} n */
export const ceil = (n) => negate(floor(negate(n)));

/** Below, at or above zero, as `a` is to `b`. @param {Num} a @param {Num} b */
export function compare(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return Number(top(a) * bottom(b) - top(b) * bottom(a));
}

/** @param {Num} a @param {Num} b */
export const equal = (a, b) => compare(a, b) === 0;
/** @param {Num} a @param {Num} b */
export const less = (a, b) => compare(a, b) < 0;
/** @param {Num} a @param {Num} b */
export const atMost = (a, b) => compare(a, b) <= 0;
/** @param {Num} a @param {Num} b */
export const min = (a, b) => (less(b, a) ? b : a);
/** @param {Num} a @param {Num} b */
export const max = (a, b) => (less(a, b) ? b : a);
/** @param {Num} n */
export const abs = (n) => max(n, negate(n));

/** A floating-point number in digits, as every runtime writes it. @param {number} number */
export function digits(number) {
  if (!Number.isFinite(number)) return `${number}`.toLowerCase().replace("infinity", "inf");
  if (number === 0 || Math.abs(number) >= 1e-4) return `${number}`;
  return number.toExponential().replace(/-([0-9])$/, "-0$1");
}

/** `+2`, `4.5`, `9/2`, `4½` or `4 1/2`; null for anything else. @param {unknown} typed */
export function readNumber(typed) {
  if (typeof typed === "bigint") return ratio(typed);
  if (typeof typed !== "number" && typeof typed !== "string") return null;
  if (typeof typed === "number" && Number.isSafeInteger(typed)) return typed + 0;
  const written = typeof typed === "number" ? digits(typed) : typed;
  if (written.length > LONGEST) return null;
  // Without the space, normalising would turn 4½ into 41/2.
  const text = strip(written.replace(VULGAR, " $&").normalize("NFKC"))
    .replaceAll("\u2044", "/")
    .replaceAll("\u2212", "-");
  const decimal = DECIMAL.exec(text);
  if (decimal) {
    const [, sign, whole, places, exponent = "0"] = decimal;
    const shift = BigInt(Number(exponent) - places.length);
    const figures = BigInt(sign + whole + places);
    return shift < 0n ? ratio(figures, 10n ** -shift) : ratio(figures * 10n ** shift);
  }
  const fraction = FRACTION.exec(text);
  if (!fraction || BigInt(fraction[4]) === 0n) return null;
  const [, sign, whole = "0", above, below] = fraction;
  const size = add(ratio(BigInt(whole)), ratio(BigInt(above), BigInt(below)));
  return sign === "-" ? negate(size) : size;
}

/** A number of a bundle or a verdict. @param {Exact} written @returns {Num} */
export function exact(written) {
  if (typeof written === "number") return written;
  const [above, below = "1"] = written.split("/");
  return ratio(BigInt(above), BigInt(below));
}

/** @param {Num} number @returns {Exact} */
export const numberToJson = (number) => (typeof number === "number" ? number : `${number}`);

/** For people: `4`, `1/2`, `4 1/2`. @param {Num} number */
export function inWords(number) {
  if (typeof number === "number") return `${number}`;
  const whole = floor(abs(number));
  const rest = subtract(abs(number), whole);
  if (!whole || !rest) return `${number}`;
  return `${less(number, 0) ? "-" : ""}${whole} ${rest}`;
}
