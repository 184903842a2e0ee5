// Saves a sheet as the YAML that it was opened from, with only the changed lines written anew.
import { asMapping, isEmpty, isMapping, same } from "./data.js";
import { outline } from "./outline.js";
import { parseSheet, SheetError, toYaml } from "./yaml.js";

/** @typedef {import("./outline.js").Item} Item */
/** An item from its key or dash to the end of its last line, and the comment lines above it. */
/** @typedef {Item & {above: string, stop: number}} Chunk */

/** @param {Mapping} sheet @param {string} original */
export function rewrite(sheet, original) {
  const before = parseSheet(original);
  const source = new Source(original);
  const { items } = source.root;
  if (items && same(before, sheet)) return original;
  // An alias is spelt out only if what it repeats has changed.
  for (const attempt of items ? [source, new Source(original, { spellOut: true })] : []) {
    const patched = attempt.patch(items ?? [], before, sheet);
    if (readsAs(patched, sheet)) return patched;
  }
  // Written on one line, or in a style too rare to follow: the comments gather at the top.
  return [...source.comments(0, original.length), toYaml(sheet)].join("\n");
}

/** @param {string} text @param {Mapping} sheet */
function readsAs(text, sheet) {
  try {
    return same(parseSheet(text), sheet);
  } catch (error) {
    if (error instanceof SheetError) return false;
    throw error;
  }
}

class Source {
  /** @param {string} text */
  constructor(text, { spellOut = false } = {}) {
    const { root, masked } = outline(text);
    this.text = text;
    this.spellOut = spellOut;
    this.root = root;
    this.masked = masked;
  }

  /** @param {Item[]} items @param {Mapping} before @param {Mapping} after */
  patch(items, before, after) {
    const top = this.lineStart(items[0].start);
    const end = this.stop(this.root.end, this.text.length);
    const body = this.collection(items, top, end, before, after);
    return `${this.text.slice(0, top)}${body}${this.text.slice(end) || "\n"}`;
  }

  /** @param {number} from @param {number} to */
  comments(from, to) {
    return [...this.masked.slice(from, to).matchAll(/#.*/g)].map(([comment]) => comment);
  }

  /** @param {number} at */
  lineStart(at) {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  /** The end of the last line before `limit` that is neither blank nor a comment. @param {number} least @param {number} limit */
  stop(least, limit) {
    const lines = this.masked.slice(this.lineStart(least - 1), limit).split("\n");
    while (lines.length > 1 && /^(\s*(#.*)?|\.\.\.|---)$/.test(lines[lines.length - 1]))
      lines.pop();
    return this.lineStart(least - 1) + lines.join("\n").length;
  }

  /**
   * @param {Item[]} items
   * @param {number} from the start of the first line that belongs to them
   * @param {number} to
   * @param {unknown} before
   * @param {unknown} after
   * @returns {string}
   */
  collection(items, from, to, before, after) {
    const indent = " ".repeat(items[0].start - this.lineStart(items[0].start));
    let reached = from;
    const chunks = items.map((item, index) => {
      const following = items[index + 1];
      const stop = this.stop(item.end, following ? this.lineStart(following.start) : to);
      const above = this.text.slice(reached, Math.max(reached, this.lineStart(item.start)));
      reached = stop + 1;
      return { ...item, above, stop };
    });
    const pairs = Array.isArray(after)
      ? pairItems(chunks, /** @type {unknown[]} */ (before), after)
      : pairKeys(chunks, asMapping(before), asMapping(after));
    const used = new Set(pairs.map(({ chunk }) => chunk));
    // A comment above something that is gone may be a heading for what follows.
    let orphans = "";
    for (const chunk of chunks) {
      if (used.has(chunk)) [chunk.above, orphans] = [orphans + chunk.above, ""];
      else if (chunk.above.trim()) orphans += chunk.above;
    }
    const lines = pairs.map((pair) => (pair.chunk?.above ?? "") + indent + this.item(pair, indent));
    return [...lines, ...(orphans ? [orphans.trimEnd()] : [])].join("\n");
  }

  /** @param {Pair} pair @param {string} indent */
  item({ chunk, key, old, value }, indent) {
    const fresh = toYaml(key === undefined ? [value] : { [key]: value })
      .replace(/\n$/, "")
      .replace(/\n(?=.)/g, `\n${indent}`);
    if (!chunk) return fresh;
    if (same(old, value) && !(this.spellOut && chunk.value.aliased))
      return this.text.slice(chunk.start, chunk.stop);
    const inner = chunk.value.items;
    const alike = Array.isArray(old) ? Array.isArray(value) : isMapping(value);
    if (inner && alike && !isEmpty(value)) {
      const first = inner[0].start;
      const sharesLine = this.lineStart(first) <= chunk.start;
      const from = sharesLine ? first : this.text.indexOf("\n", chunk.start) + 1;
      const body = this.collection(inner, from, chunk.stop, old, value);
      return this.text.slice(chunk.start, from) + (sharesLine ? body.trimStart() : body);
    }
    const comments = this.comments(chunk.start, chunk.stop);
    if (comments.length === 1 && !fresh.includes("\n")) return `${fresh}  ${comments[0]}`;
    return [...comments, fresh].join(`\n${indent}`);
  }
}

/** @typedef {{chunk?: Chunk, key?: string, old?: unknown, value: unknown}} Pair */

/** @param {Chunk[]} chunks @param {Mapping} before @param {Mapping} after @returns {Pair[]} */
function pairKeys(chunks, before, after) {
  const byKey = new Map(chunks.map((chunk) => [chunk.key, chunk]));
  return Object.entries(after).map(([key, value]) => ({
    chunk: byKey.get(key),
    key,
    old: before[key],
    value,
  }));
}

/** An item is paired with its equal, or else with one that has a key in common. @param {Chunk[]} chunks @param {unknown[]} before @param {unknown[]} after */
function pairItems(chunks, before, after) {
  /** @type {Pair[]} */
  const pairs = after.map((value) => ({ value }));
  const unused = new Set(before.keys());
  /** @param {unknown} item */
  const keys = (item) => (isMapping(item) ? Object.keys(item) : [item]);
  /** @type {typeof same} */
  const related = (a, b) => keys(a).some((key) => keys(b).includes(key));
  for (const fits of [same, related]) {
    for (const pair of pairs.filter(({ chunk }) => !chunk)) {
      const index = [...unused].find((candidate) => fits(before[candidate], pair.value));
      if (index === undefined) continue;
      unused.delete(index);
      Object.assign(pair, { chunk: chunks[index], old: before[index] });
    }
  }
  return pairs;
}
