import { message } from "./messages/messages.js";
import { InputError } from "./values/errors.js";
import { inWords, numberToJson, readNumber } from "./values/numbers.js";
import { quoted } from "./values/raw.js";

export { DiceWanted } from "./dice/rounds.js";
export { FORMAT, loadRulebook } from "./rulebook.js";
export { BundleError, ClashError, InputError, RuleError } from "./values/errors.js";
export { fold } from "./values/names.js";

/** @param {unknown} typed */
export function parseNumber(typed) {
  const number = readNumber(typed);
  return number === null ? null : numberToJson(number);
}

/** @param {number | string} written */
export function showNumber(written) {
  const number = readNumber(written);
  if (number === null)
    throw new InputError(message("verdict.expected", { what: "number", found: quoted(written) }));
  return inWords(number);
}
