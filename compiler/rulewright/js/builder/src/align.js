// Sequence alignment (Needleman-Wunsch): which item of a list became which item of its next version.
// The cost is the product of the lengths of the parts that differ, up to MOST_PAIRS.
import { at, isEmpty, isMapping, same } from "./data.js";

const MOST_PAIRS = 250_000;
/** Any mapping may have been edited into another, but what two share counts for far more. */
const BOTH_MAPPINGS = 1 / 1024;

/** How many values two versions share. @param {unknown} a @param {unknown} b @returns {number} */
function shared(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) {
    const others = new Set(b.map((item) => JSON.stringify(item)));
    return a.filter((item) => others.has(JSON.stringify(item))).length;
  }
  if (!isMapping(a) || !isMapping(b)) return Number(same(a, b));
  const keys = Object.keys(a).filter((key) => at(b, key) !== undefined);
  return keys.reduce((sum, key) => sum + BOTH_MAPPINGS + shared(a[key], b[key]), 0);
}

/** Zero if the one is no version of the other. @param {unknown} a @param {unknown} b */
function likeness(a, b) {
  if (!isMapping(a) || !isMapping(b)) return Number(same(a, b));
  const unchanged = !isEmpty(a) && same(a, b);
  return BOTH_MAPPINGS + shared(a, b) + Number(unchanged);
}

/**
 * For each item of `after`, its index in `before`, or -1 if it is new. The indices ascend.
 * @param {readonly unknown[]} before
 * @param {readonly unknown[]} after
 */
export function align(before, after) {
  const origins = after.map(() => -1);
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  /** A blank item says too little to be recognised by. @param {number} i @param {number} j */
  const unchanged = (i, j) =>
    start < Math.min(oldEnd, newEnd) && !isEmpty(before[i]) && same(before[i], after[j]);
  for (; unchanged(start, start); start++) origins[start] = start;
  while (unchanged(oldEnd - 1, newEnd - 1)) origins[--newEnd] = --oldEnd;

  const [olds, news] = [before.slice(start, oldEnd), after.slice(start, newEnd)];
  const pairs = olds.length * news.length > MOST_PAIRS ? equalPairs : bestPairs;
  for (const [i, j] of pairs(olds, news)) origins[start + j] = start + i;
  return origins;
}

/** Of equally good pairings, the earliest. @param {unknown[]} olds @param {unknown[]} news */
function* bestPairs(olds, news) {
  const scores = olds.map((old) => news.map((item) => likeness(old, item)));
  const best = [...olds, null].map(() => new Float64Array(news.length + 1));
  for (let i = olds.length - 1; i >= 0; i--) {
    for (let j = news.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(scores[i][j] + best[i + 1][j + 1], best[i + 1][j], best[i][j + 1]);
    }
  }
  for (let [i, j] = [0, 0]; i < olds.length && j < news.length; ) {
    if (scores[i][j] > 0 && best[i][j] === scores[i][j] + best[i + 1][j + 1]) yield [i++, j++];
    else if (best[i][j] === best[i + 1][j]) i++;
    else j++;
  }
}

/** In linear time: only the items that have neither changed nor moved. @type {typeof bestPairs} */
function* equalPairs(olds, news) {
  for (const [i, old] of olds.entries()) if (same(old, news[i])) yield [i, i];
}
