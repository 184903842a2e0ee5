// Three-way merge: the change from `base` to `mine`, made to `theirs`, which is another descendant
// of `base`. What only one side has changed is always kept. Where both have changed one value in
// different ways, `mine` stands and the conflict is counted.
import { align } from "./align.js";
import { asList, asMapping, at, isEmpty, isMapping, same } from "./data.js";
import { rewrite } from "./rewrite.js";
import { bundle, named } from "./rules.js";
import { lineBreakOf, tryParse } from "./yaml.js";

/** A sheet, and the text that gives it its comments and layout. @typedef {{sheet: Mapping, original: string}} Content */
/** @typedef {{conflicts: number}} Tally */

/** @param {Content} base @param {Content} mine @param {Content} theirs @returns {{merged: Content} & Tally} */
export function merge(base, mine, theirs) {
  const tally = { conflicts: 0 };
  const sheet = asMapping(mergeValues(base.sheet, mine.sheet, theirs.sheet, tally));
  const original = mergeLayouts(base.original, mine.original, theirs.original, sheet, tally);
  return { merged: { sheet, original }, ...tally };
}

/** Written around the same values, the texts differ in comments and layout alone. @param {string} base @param {string} mine @param {string} theirs @param {Mapping} sheet @param {Tally} tally */
function mergeLayouts(base, mine, theirs, sheet, tally) {
  if (base === theirs) return mine;
  if (base === mine || mine === theirs) return theirs;
  const [old, own, other] = [base, mine, theirs].map((it) => rewrite(sheet, it).split(/\r\n?|\n/));
  const text = mergeLists(old, own, other, tally).join(lineBreakOf(theirs));
  if (same(tryParse(text)?.sheet, sheet)) return text;
  tally.conflicts++;
  return mine;
}

/** @param {unknown} base @param {unknown} mine @param {unknown} theirs @param {Tally} tally @param {boolean} whole it is one choice, with no parts @returns {unknown} */
function mergeValues(base, mine, theirs, tally, whole = false) {
  if (same(base, theirs)) return mine;
  if (same(base, mine) || same(mine, theirs)) return theirs;
  // The builder leaves an empty list or mapping off the sheet, so what is absent counts as empty.
  const versions = [base, mine, theirs].filter((it) => !isEmpty(it));
  let merged;
  if (!whole && versions.some(Array.isArray)) {
    merged = mergeLists(asList(base), asList(mine), asList(theirs), tally);
  } else if (!whole && versions.every(isMapping)) {
    merged = mergeMappings(asMapping(base), asMapping(mine), asMapping(theirs), tally);
  } else {
    tally.conflicts++;
    return mine;
  }
  return isEmpty(merged) && (mine === undefined || theirs === undefined) ? undefined : merged;
}

/** @param {Mapping} base @param {Mapping} mine @param {Mapping} theirs @param {Tally} tally */
function mergeMappings(base, mine, theirs, tally) {
  const pairs = Object.keys({ ...theirs, ...mine }).map((key) => {
    const versions = [base, mine, theirs].map((it) => at(it, key));
    const contested = !same(versions[0], versions[1]) && !same(versions[0], versions[2]);
    // A stage with no steps is shown as one blank step, which both sides may have filled in.
    const repeats = contested && named(bundle.stages, key)?.repeats;
    const [old, own, other] = versions.map((it) => (repeats && isEmpty(it) ? [{}] : it));
    return [key, mergeValues(old, own, other, tally, named(bundle.sections, key)?.single)];
  });
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** Items are followed by what they are, not by their index. @param {unknown[]} base @param {unknown[]} mine @param {unknown[]} theirs @param {Tally} tally */
function mergeLists(base, mine, theirs, tally) {
  const [own, other] = [changesOf(base, mine), changesOf(base, theirs)];
  /** @param {number} index */
  const survivor = (index) => {
    const [old, a, b] = [base[index], own.kept.get(index), other.kept.get(index)];
    const item = mergeValues(old, a, b, tally, a === undefined || b === undefined);
    return item === undefined ? [] : [item];
  };
  /** @param {number} index */
  const added = (index) => [...other.added[index], ...own.added[index]];
  return [
    ...base.flatMap((_, index) => [...added(index), ...survivor(index)]),
    ...added(base.length),
  ];
}

/** What became of each item, and what is new before each and at the end. @param {unknown[]} before @param {unknown[]} after */
function changesOf(before, after) {
  const kept = new Map();
  /** @type {unknown[][]} */
  const added = [...before, null].map(() => []);
  let next = before.length;
  for (const [index, origin] of [...align(before, after).entries()].reverse()) {
    if (origin < 0) added[next].push(after[index]);
    else {
      kept.set(origin, after[index]);
      next = origin;
    }
  }
  return { kept, added: added.map((items) => items.reverse()) };
}
