// Going through a bundle as plain JSON.

/** @typedef {Record<string, any>} Json */

/** @param {unknown} value @returns {value is Json} */
export const isObject = (value) => !!value && typeof value === "object" && !Array.isArray(value);

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/** These are keyed by an author's ids, so a key such as `tree` means nothing there. */
export const BY_ID = new Set(["entries", "attributes", "choices", "records", "former_ids"]);

/** Whether a key holds an author's values. @param {string} key @param {unknown} value */
export const isData = (key, value) =>
  ["cells", "default", "cost", "source"].includes(key) || (key === "fields" && isObject(value));

/**
 * Every object of the format's own.
 * @param {Json} bundle @param {(part: Json) => void} visit
 */
export function eachPart(bundle, visit) {
  /** @param {unknown} value */
  const walk = (value) => {
    if (Array.isArray(value)) value.forEach(walk);
    if (!isObject(value)) return;
    visit(value);
    for (const [key, inner] of Object.entries(value)) {
      if (key === "tree" || isData(key, inner)) continue;
      if (key === "entries") walk(Object.values(inner).map(Object.values));
      else walk(BY_ID.has(key) && isObject(inner) ? Object.values(inner) : inner);
    }
  };
  walk(bundle);
}

/** Each operation of a tree. @param {any} tree @returns {Generator<any[]>} */
export function* operations(tree) {
  if (!Array.isArray(tree)) return;
  yield tree;
  for (const operand of tree.slice(tree[0] === "repeat" ? 2 : 1)) yield* operations(operand);
}

/** What `call`, `derived` and `roll` can name, by operation and id. @param {Json} bundle */
export function definitionsOf({ formulas, derived, rolls, kinds }) {
  /** @type {Map<string, Json>} */
  const found = new Map();
  for (const [op, group] of Object.entries({ call: formulas, derived, roll: rolls }))
    for (const it of group) found.set(`${op} ${it.id}`, it);
  for (const kind of kinds)
    for (const it of kind.derived ?? []) found.set(`derived ${kind.id}.${it.id}`, it);
  return found;
}
