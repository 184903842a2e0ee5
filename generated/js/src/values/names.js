// Finding a thing by what someone typed for it. Text is measured and ordered by code point.

// biome-ignore lint/suspicious/noControlCharactersInRegex: these separators count as white space
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

const SIGN_OR_GAP =
  /((?<=[\p{L}\p{N}])-(?!\P{White_Space})|(?<![\p{L}\p{N}])-(?=\p{Nd})|(?!\u2044)[\p{Sm}\p{Sc}\p{So}#%*])|[^\p{L}\p{N}\p{M}]/gu;

/** @param {string} text */
export function strip(text) {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text[start])) start++;
  while (start < end && SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

/**
 * The same for `Owl's Eye` and `owls_eye`, but not for `Charm +1` and `Charm -1`.
 * @param {string} text
 */
export function fold(text) {
  const lower = text.normalize("NFKC").toLowerCase();
  const plain = lower.replace(/['\u2019]|[\ufe00-\ufe0f]/g, "").replace(/[\u2212\u2013]/g, "-");
  // A mark is part of its letter, a sign is a word of its own, and the rest is a gap.
  const spelt = plain.replace(SIGN_OR_GAP, (_, sign) => (sign ? `_${sign}_` : "_"));
  return spelt.replace(/_+/g, "_").replace(/^_|_$/g, "") || lower;
}

/** @param {string} a @param {string} b */
export function compareText(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/**
 * Edits from one to the other; swapping two neighbours counts as one.
 * @param {string[]} a @param {string[]} b
 */
function distance(a, b) {
  /** @type {number[]} */
  let before = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, x] of a.entries()) {
    const row = [i + 1];
    for (const [j, y] of b.entries()) {
      const best = Math.min(last[j + 1] + 1, row[j] + 1, last[j] + Number(x !== y));
      const swapped = i > 0 && j > 0 && x === b[j - 1] && y === a[i - 1];
      row.push(swapped ? Math.min(best, before[j - 1] + 1) : best);
    }
    [before, last] = [last, row];
  }
  return last[b.length];
}

/**
 * The first of the nearest ids, if a slip of the fingers could explain the difference.
 * @param {string} typed @param {Iterable<string>} ids
 */
export function closest(typed, ids, mostEdits = 2) {
  const folded = [...fold(typed)];
  let nearest = null;
  let reach = Math.min(mostEdits, Math.floor(folded.length / 3));
  for (const id of ids) {
    if (Math.abs([...id].length - folded.length) > reach) continue;
    const edits = distance(folded, [...id.toLowerCase()]);
    if (edits <= reach) [nearest, reach] = [id, edits - 1];
  }
  return nearest;
}

/**
 * Things by id, by former id, and by id or name in any spelling.
 * @template {{id: string, name: string, formerly?: string[], names?: string[]}} T
 */
export class Index {
  /** @type {Map<string, T> | undefined} */
  #byFormerId;
  /** @type {Map<string, T[]> | undefined} */
  #bySpelling;

  /** @param {readonly T[]} things */
  constructor(things) {
    this.byId = new Map(things.map((thing) => [thing.id, thing]));
  }

  /** For an id that the rulebook itself gives. @param {string} id */
  at(id) {
    return /** @type {T} */ (this.byId.get(id));
  }

  get byFormerId() {
    this.#byFormerId ??= new Map(
      [...this.byId.values()].flatMap((thing) =>
        (thing.formerly ?? []).map((old) => [fold(old), thing]),
      ),
    );
    return this.#byFormerId;
  }

  /** An id wins over another thing's name, and that over a translated one. Two may clash. */
  get bySpelling() {
    if (!this.#bySpelling) {
      const [found, translated] = [new Map(), new Map()];
      for (const thing of this.byId.values()) {
        const [name, ...others] = (thing.names ?? [thing.name]).map(fold);
        found.set(name, [...(found.get(name) ?? []), thing]);
        for (const it of new Set(others))
          translated.set(it, [...(translated.get(it) ?? []), thing]);
      }
      for (const [name, things] of translated) if (!found.has(name)) found.set(name, things);
      for (const [id, thing] of this.byId) found.set(fold(id), [thing]);
      this.#bySpelling = found;
    }
    return this.#bySpelling;
  }
}
