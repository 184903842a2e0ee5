// Reading and changing a sheet's data. A change makes a copy, and keeps every key that it is not about.
import { named } from "./rules.js";

/** @param {unknown} value @returns {value is Mapping} */
export const isMapping = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
export const isScalar = (value) => value !== undefined && typeof value !== "object";

/** @param {unknown} value */
export const isEmpty = (value) =>
  value === undefined ||
  value === null ||
  value === "" ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** @param {unknown} value @returns {Mapping} */
export const asMapping = (value) => (isMapping(value) ? value : {});

/** One value is a list of one. @param {unknown} value @returns {unknown[]} */
export const asList = (value) => (Array.isArray(value) ? value : isEmpty(value) ? [] : [value]);

/** @param {unknown} value */
export const asText = (value) =>
  isEmpty(value) ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

/** @param {unknown} value */
export const isTrue = (value) => /^(true|yes|on)$/i.test(asText(value));

/** @param {unknown} mapping @param {string} key */
export const at = (mapping, key) =>
  isMapping(mapping) && Object.hasOwn(mapping, key) ? mapping[key] : undefined;

/** A scalar is its text, so `3` and `"3"` are the same. @param {unknown} a @param {unknown} b @returns {boolean} */
export function same(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => same(item, b[index]));
  }
  if (!isMapping(a) || !isMapping(b))
    return isScalar(a) && isScalar(b) ? `${a}` === `${b}` : a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], at(b, key)));
}

/** A key that every rulebook has, such as `notes`. @param {string} id @returns {Named} */
export const word = (id) => ({ id, name: id });

/**
 * The key under which a mapping has the thing, or would have it.
 * @param {Mapping} mapping
 * @param {Named} thing
 * @param {readonly Named[]} among all that a key could mean, in the book's order
 */
export function keyFor(mapping, thing, among = [thing]) {
  if (Object.hasOwn(mapping, thing.id)) return thing.id;
  /** @param {string} key */
  const means = (key) => !key.startsWith("_") && named([thing], key) && named(among, key) === thing;
  return Object.keys(mapping).find(means) ?? thing.id;
}

/** @param {Mapping} mapping @param {Named} thing @param {readonly Named[]} [among] */
export const read = (mapping, thing, among) => at(mapping, keyFor(mapping, thing, among));

/**
 * A new key goes where the book's order puts it, and `undefined` removes one.
 * @param {Mapping} mapping
 * @param {Named} thing
 * @param {unknown} value
 * @param {readonly Named[]} among
 * @returns {Mapping}
 */
export function write(mapping, thing, value, among = [thing]) {
  const key = keyFor(mapping, thing, among);
  const pairs = Object.entries(mapping);
  const old = pairs.findIndex(([other]) => other === key);
  const later = new Set(among.slice(among.indexOf(thing) + 1).map(({ id }) => id));
  const place = old >= 0 ? old : pairs.findIndex(([other]) => later.has(other));
  /** @type {[string, unknown][]} */
  const added = value === undefined ? [] : [[key, value]];
  pairs.splice(place >= 0 ? place : pairs.length, old >= 0 ? 1 : 0, ...added);
  return Object.fromEntries(pairs);
}

/** @template T @param {T} value */
export const unlessEmpty = (value) => (isEmpty(value) ? undefined : value);

/** @param {string} path @param {string} outer */
export const within = (path, outer) => path === outer || path.startsWith(`${outer}.`);

/**
 * The data without what a verdict's path points at.
 * @param {unknown} data
 * @param {string} path
 * @returns {unknown}
 */
export function without(data, path) {
  if (typeof data !== "object" || data === null) return data;
  const pairs = Object.entries(data)
    .filter(([key]) => key !== path)
    .map(([key, item]) => [
      key,
      within(path, key) ? without(item, path.slice(key.length + 1)) : item,
    ]);
  return Array.isArray(data) ? pairs.map(([, item]) => item) : Object.fromEntries(pairs);
}
