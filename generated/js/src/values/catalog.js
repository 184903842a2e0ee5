// A rulebook's kinds and entries, arranged for looking up.

import { joined, message, noun, word } from "../messages/messages.js";
import { Index } from "./names.js";
import { equal, exact } from "./numbers.js";

/** @import { Bonus, Bundle, Entry, Field, Section } from "../../bundle.js" */
/** @import { Num } from "./numbers.js" */
/** @typedef {{section: Section, ids: Set<string> | null}} BonusSource null: every entry */

/** @type {Field} */
const QUANTITY = { id: "quantity", name: "", type: { base: "int" }, default: 1, min: 1 };

/** @param {Field} field */
export const isRequired = (field) => !field.optional && field.default === undefined;

/** A rating as people say it. @param {Section} section @param {Num} rating */
export const labelOf = ({ ladder }, rating) => {
  const rung = ladder?.find(({ at }) => equal(exact(at), rating));
  return rung ? word(rung.label) : rating;
};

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
  /** A sheet knows it by its id alone, which is the same in every language. @type {Field} */
  #quantity = { ...QUANTITY, name: `${message("verdict.quantity_name")}`, names: ["quantity"] };
  /** @type {Map<string, Index<Entry>>} */
  #entries = new Map();

  /** @type {Map<string, BonusSource[]>} */
  #bonusSources = new Map();

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.kinds = new Index(bundle.kinds);
    this.sections = new Index(bundle.sections);
    /** Every printed entry, in the book's order. */
    this.printed = bundle.kinds.flatMap((kind) => this.#listed(bundle, kind.id));
    this.rules = bundle;
  }

  /** @param {Bundle} bundle @param {string} kind */
  #listed({ entries }, kind) {
    return (this.kinds.at(kind).order ?? []).map((id) => entries[kind][id]);
  }

  /** @param {readonly string[]} [kinds] */
  entries(kinds = []) {
    const make = () => new Index(kinds.flatMap((kind) => this.#listed(this.rules, kind)));
    return cached(this.#entries, kinds.length === 1 ? kinds[0] : kinds.join(), make);
  }

  /** The labels of a ladder, or the words of a `one of`. @param {readonly string[]} words */
  words(words) {
    const known = this.rules.word_names ?? {};
    const names = (/** @type {string} */ id) => (Object.hasOwn(known, id) ? known[id] : undefined);
    return new Index(words.map((id) => ({ id, name: id, names: names(id) })));
  }

  /** @param {readonly string[]} [kinds] */
  noun(kinds = []) {
    return joined(
      "or",
      kinds.map((kind) => noun(this.kinds.at(kind).name)),
    );
  }

  /** The sections whose entries give bonuses to a section or a derived value. @param {string} to */
  bonusSources(to) {
    /** @param {{bonuses?: Bonus[]}} rules */
    const targets = ({ bonuses = [] }) => bonuses.some((bonus) => bonus.to === to);
    return cached(this.#bonusSources, to, () =>
      this.rules.sections.flatMap(
        /** @returns {BonusSource | []} */ (section) => {
          const kinds = section.entry_rules === false ? [] : (section.type.kinds ?? []);
          if (kinds.some((id) => targets(this.kinds.at(id)))) return { section, ids: null };
          const givers = [...this.entries(kinds).byId.values()].filter(
            (entry) => targets(entry) || entry.ranks?.some(targets),
          );
          return givers.length ? { section, ids: new Set(givers.map(({ id }) => id)) } : [];
        },
      ),
    );
  }

  /**
   * What a player answers, in order: the entry's own, its kind's, the section's.
   * @param {string} kind @param {Entry} [entry] @param {Section} [section] @returns {Field[]}
   */
  choices(kind, entry, section) {
    const sources = section?.entry_rules === false ? [] : [entry, this.kinds.at(kind)];
    const choices = [...sources, section].flatMap((source) => source?.choices ?? []);
    if (section?.quantity) choices.push(this.#quantity);
    if (!section?.source) return choices;
    // Those of the pick that is meant, of which a sheet states enough to tell it apart.
    const theirs = this.choices(kind, entry, this.sections.at(section.source))
      .filter((choice) => choice !== this.#quantity)
      .map(({ default: _default, rank: _rank, recorded: _recorded, ...choice }) => choice);
    return [
      ...choices,
      ...theirs.map((choice) => /** @type {Field} */ ({ ...choice, optional: true })),
    ];
  }
}
