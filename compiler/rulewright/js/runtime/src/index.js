import { InputError } from "./errors.js";
import { inWords, numberToJson, readNumber } from "./numbers.js";
import { quoted } from "./raw.js";

export { BundleError, InputError, RuleError } from "./errors.js";
export { fold } from "./names.js";
export { FORMAT, loadRulebook } from "./rulebook.js";

/** @param {unknown} typed */
export function parseNumber(typed) {
  const number = readNumber(typed);
  return number === null ? null : numberToJson(number);
}

/** @param {number | string} written */
export function showNumber(written) {
  const number = readNumber(written);
  if (number === null) throw new InputError(`expected a number, but found ${quoted(written)}`);
  return inWords(number);
}
