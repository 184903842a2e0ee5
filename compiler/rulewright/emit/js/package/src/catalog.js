// A rulebook's kinds and entries, arranged for looking up.

import { Index } from "./names.js";

/** @import { Bundle, Entry, Field, Section } from "../bundle.js" */

/** @type {Field} */
const QUANTITY = { id: "quantity", name: "Quantity", type: { base: "int" }, default: 1, min: 1 };

/** @param {Field} field */
export const isRequired = (field) => !field.optional && field.default === undefined;

/**
 * The value at a key, made when it is first asked for.
 * @template K, V
 * @param {Map<K, V>} cache @param {K} key @param {() => NoInfer<V>} make @returns {V}
 */
export function cached(cache, key, make) {
  let value = cache.get(key);
  if (value === undefined) {
    value = make();
    cache.set(key, value);
  }
  return value;
}

export class Catalog {
  /** @type {Map<string, Entry[]>} */
  #printed = new Map();
  /** @type {Map<string, Index<Entry>>} */
  #entries = new Map();

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.kinds = new Index(bundle.kinds);
    for (const entry of bundle.entries) cached(this.#printed, entry.kind, () => []).push(entry);
  }

  /** @param {readonly string[]} [kinds] */
  entries(kinds = []) {
    const make = () => new Index(kinds.flatMap((kind) => this.#printed.get(kind) ?? []));
    return cached(this.#entries, kinds.join(), make);
  }

  /** @param {readonly string[]} [kinds] */
  noun(kinds = []) {
    return kinds.map((kind) => this.kinds.at(kind).name.toLowerCase()).join(" or ");
  }

  /**
   * What a player answers, in order: the entry's own, its kind's, the section's.
   * @param {string} kind @param {Entry} [entry] @param {Section} [section]
   */
  choices(kind, entry, section) {
    const sources = section?.entry_rules === false ? [] : [entry, this.kinds.at(kind)];
    const choices = [...sources, section].flatMap((source) => source?.choices ?? []);
    return section?.quantity ? [...choices, QUANTITY] : choices;
  }
}
