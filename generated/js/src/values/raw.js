// Looking at data of any shape, as it comes from a sheet or a caller.

import { message } from "../messages/messages.js";
import { strip } from "./names.js";
import { digits, LARGEST } from "./numbers.js";

/** @typedef {[key: string, value: unknown]} Pair */

/**
 * An object or, to keep keys such as `3` in their order, a `Map`.
 * @param {unknown} raw @returns {raw is object}
 */
export const isMapping = (raw) => typeof raw === "object" && raw !== null && !Array.isArray(raw);

/** @param {object} mapping @returns {Pair[]} */
export function pairs(mapping) {
  if (mapping instanceof Map) {
    return Array.from(mapping, ([key, value]) => [
      typeof key === "string" ? key : (asText(key) ?? ""),
      value,
    ]);
  }
  return Object.entries(mapping).filter(([, value]) => value !== undefined);
}

/** Empty for anything but a mapping. @param {unknown} raw */
export const asMap = (raw) => new Map(isMapping(raw) ? pairs(raw) : []);

/** @param {unknown} raw */
export function isEmpty(raw) {
  if (typeof raw === "string") return !strip(raw);
  if (Array.isArray(raw)) return !raw.length;
  return isMapping(raw) ? !pairs(raw).length : raw === null || raw === undefined;
}

/** @param {unknown} raw @returns {string | null} */
export function asText(raw) {
  if (typeof raw === "string") return strip(raw.normalize("NFC"));
  if (typeof raw === "boolean") return `${raw}`;
  if (typeof raw !== "number" && typeof raw !== "bigint") return null;
  const text = typeof raw === "number" ? digits(raw) : `${raw}`;
  return /^-?[0-9]+$/.test(text) && Math.abs(Number(raw)) > LARGEST
    ? `${message("verdict.huge_number")}`
    : text;
}

/** @param {unknown} raw */
export function quoted(raw) {
  const text = asText(raw);
  if (text === null && isEmpty(raw)) return message("verdict.found_nothing");
  if (text === null)
    return message(isMapping(raw) ? "verdict.found_mapping" : "verdict.found_list");
  const letters = [...text];
  if (letters.length <= 60) return message("verdict.found_text", { text });
  return message("verdict.found_long_text", { start: letters.slice(0, 57).join("") });
}
