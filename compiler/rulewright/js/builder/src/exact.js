// Sums of exact numbers, which the runtime gives as whole numbers or as text such as "9/2".
import { runtime } from "./rules.js";

/** @param {Exact} number */
function parts(number) {
  const [above, below = "1"] = String(number).split("/");
  return [BigInt(above), BigInt(below)];
}

/** @param {Exact} a @param {Exact} b @param {bigint} sign @returns {Exact} */
function combine(a, b, sign) {
  const [[p, q], [r, s]] = [parts(a), parts(b)];
  const sum = `${p * s + sign * r * q}/${q * s}`;
  return runtime.parseNumber(sum) ?? sum;
}

/** @param {Exact} a @param {Exact} b */
export const plus = (a, b) => combine(a, b, 1n);

/** @param {Exact} a @param {Exact} b */
export const minus = (a, b) => combine(a, b, -1n);

/** Near enough for a sign or the length of a bar. @param {Exact} number */
export function roughly(number) {
  const [above, below] = parts(number);
  return Number(above) / Number(below);
}
