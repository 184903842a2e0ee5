// An expansion may be published without the prose of its bases. A mix takes that from them.

import { isObject } from "./walk.js";

const PROSE = ["text", "problem", "reading"];
/** What stands for a long field of text. */
const LEFT_OUT = "…";

/** A part of a bundle, with the prose that the same part of its base has. @param {any} own @param {any} base @returns {any} */
export function unabridged(own, base) {
  if (own === LEFT_OUT && typeof base === "string") return base;
  if (Array.isArray(own) && Array.isArray(base)) {
    const byId = new Map(base.map((item) => [item?.id, item]));
    return own.map((item, at) => unabridged(item, item?.id ? byId.get(item.id) : base[at]));
  }
  if (!isObject(own) || !isObject(base)) return own;
  const whole = { ...own };
  for (const [key, theirs] of Object.entries(base)) {
    if (PROSE.includes(key) && typeof theirs === "string" && !own[key]) whole[key] = theirs;
    else if (Object.hasOwn(own, key) && key !== "tree") whole[key] = unabridged(own[key], theirs);
  }
  return whole;
}
