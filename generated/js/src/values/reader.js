// The one reader of typed values, for printed entries, custom entries, choices and inputs.

import { codes, message } from "../messages/messages.js";
import { isRequired } from "./catalog.js";
import { parseDice, showDice } from "./dice_text.js";
import { closest, fold, Index } from "./names.js";
import { abs, bottom, exact, LARGEST, less, readNumber, top } from "./numbers.js";
import { asMap, asText, isEmpty, isMapping, pairs, quoted } from "./raw.js";
import { Pick } from "./things.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { Entry, Field, Named, Section, Type } from "../../bundle.js" */
/** @import { Severity } from "../../index.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Pair } from "./raw.js" */
/** @import { Path } from "./verdict.js" */

/**
 * @typedef {object} Fault
 * @property {string} code
 * @property {Path} path
 * @property {Words} words
 * @property {Words} advice
 * @property {Severity} severity
 * @property {boolean} atKey the last key of the path is at fault, not its value
 */
/** One of the forms of `verdict.unknown`, and its kind or owner. @typedef {{what: string, of?: string}} Sought */
/** @typedef {[raw: unknown, path: Path]} Given */
/** @typedef {Map<string, Given>} Found */

export const LONGEST_LIST = 1000;
const DEEPEST_PATH = 40;
const LISTED_IDS = 8;
const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }),
);
/** @type {Field} */
const DESCRIPTION = { id: "text", name: "Text", type: { base: "text" }, optional: true };

/** What a list or a map holds. @param {Type} type */
export const itemOf = (type) => /** @type {Type} */ (type.item);

/** A reference is read as a pick of a section that takes from another. @param {Type} type @returns {Section | undefined} */
const pointerOf = (type) =>
  type.section
    ? { id: "", name: "", form: "picks", type, entry_rules: false, source: type.section }
    : undefined;

/**
 * Which bound a number passes.
 * @param {Num} figure @param {Num | null} low @param {Num | null} high
 */
export function outside(figure, low, high) {
  if (low !== null && less(figure, low)) return { figure, side: "min", bound: low };
  if (high !== null && less(high, figure)) return { figure, side: "max", bound: high };
  return null;
}

/** Each method reports what is wrong and returns its best reading, or null if there is none. */
export class Reader {
  errors = 0;
  /** How many of the errors were typos whose meaning was plain. */
  guesses = 0;

  /**
   * Unless `whole`, a record may leave out anything, and gets no defaults.
   * @param {Catalog} catalog @param {(fault: Fault) => void} report
   */
  constructor(catalog, report, whole = true) {
    this.whole = whole;
    this.catalog = catalog;
    this.report = report;
  }

  /** @param {string} code @param {Path} path @param {Words} words @param {Words} advice */
  fault(code, path, words, advice = "", atKey = false) {
    this.errors++;
    this.report({ code, path, words, advice, severity: "error", atKey });
    return null;
  }

  /** @param {string} what a form of `verdict.expected` @param {unknown} raw @param {Path} path @param {Words} advice */
  expected(what, raw, path, advice = "", kind = "") {
    return this.fault(
      "wrong_type",
      path,
      message("verdict.expected", { what, kind, found: quoted(raw) }),
      advice,
    );
  }

  /**
   * What a spelling may mean. A former id brings a notice.
   * @template {Named} T
   * @param {Index<T>} index @param {string} text @param {Path} path @param {boolean} atKey
   */
  #known(index, text, path, atKey) {
    if (index.byId.has(text)) return [index.at(text)];
    const folded = fold(text);
    const renamed = index.byFormerId.get(folded);
    if (!renamed) return index.bySpelling.get(folded) ?? [];
    const words = message("verdict.renamed", { found: quoted(text), id: renamed.id });
    this.report({ code: "renamed_id", path, words, advice: "", severity: "notice", atKey });
    return [renamed];
  }

  /**
   * After a likely typo, the thing that was meant, so that the mistake goes no further.
   * @template {Named} T
   * @param {Index<T>} index @param {unknown} raw @param {Path} path @param {Sought} sought
   * @param {Words} otherwise @returns {T | null}
   */
  find(index, raw, path, sought, atKey = false, code = "unknown_id", otherwise = "") {
    if (typeof raw === "string" && index.byId.has(raw)) return index.at(raw);
    const text = asText(raw);
    const asked = { ...sought, found: quoted(raw) };
    if (!text) return this.fault("wrong_type", path, message("verdict.expected_id", asked));
    const found = this.#known(index, text, path, atKey);
    if (found.length === 1) return found[0];
    if (found.length) {
      const either = message("verdict.write_either", { ids: codes(found.map(({ id }) => id)) });
      return this.fault("ambiguous_name", path, message("verdict.ambiguous", asked), either, atKey);
    }
    const meant = closest(text, index.byId.keys());
    let advice = otherwise;
    if (meant !== null) {
      advice = message("verdict.did_you_mean", { id: meant });
      this.guesses++;
    } else if (!otherwise && index.byId.size && index.byId.size <= LISTED_IDS) {
      advice = message("verdict.write_one_of", { ids: codes(index.byId.keys()) });
    }
    this.fault(code, path, message("verdict.unknown", asked), advice, atKey);
    return meant === null ? null : index.at(meant);
  }

  /**
   * A mapping's values and their paths, by the id that each key stands for.
   * @template {Named} T
   * @param {Index<T>} index @param {Pair[]} items @param {Path} path
   * @param {Sought} sought @param {string} code
   */
  keyed(index, items, path, sought, code) {
    /** @type {Found} */
    const found = new Map();
    for (const [key, raw] of items) {
      const here = [...path, key];
      const errors = this.errors;
      const thing = this.find(index, key, here, sought, true, code);
      if (thing && !found.has(thing.id)) {
        found.set(thing.id, [raw, here]);
      } else if (thing && errors === this.errors) {
        this.fault(
          "duplicate_key",
          here,
          message("verdict.given_twice", { name: thing.name }),
          "",
          true,
        );
      }
    }
    return found;
  }

  /**
   * Adds to `found` a key that has several spellings.
   * @param {Found} found @param {string} id @param {unknown} raw @param {Path} path
   */
  note(found, id, raw, path) {
    if (found.has(id))
      this.fault("duplicate_key", path, message("verdict.given_twice", { name: id }), "", true);
    else found.set(id, [raw, path]);
  }

  /** @param {unknown} raw @param {Path} path @param {string} what */
  mapping(raw, path, what, kind = "") {
    if (isMapping(raw)) return this.#short(pairs(raw), path);
    if (!isEmpty(raw)) this.expected(what, raw, path, "", kind);
    return [];
  }

  /**
   * A list's items and their paths. One value is a list of one.
   * @param {unknown} raw @param {Path} path @returns {Given[]}
   */
  items(raw, path) {
    if (!Array.isArray(raw)) return isEmpty(raw) ? [] : [[raw, path]];
    return Array.from(this.#short(raw, path), (item, position) => [item, [...path, position]]);
  }

  /** @template T @param {T[]} items @param {Path} path */
  #short(items, path) {
    if (items.length <= LONGEST_LIST) return items;
    const words = message("verdict.too_many_items", { count: items.length, most: LONGEST_LIST });
    this.fault("too_large", path, words);
    return [];
  }

  /** @param {unknown} raw @param {Path} path @param {boolean} whole */
  number(raw, path, whole) {
    const number = readNumber(raw);
    if (number === null || (whole && bottom(number) !== 1n)) {
      return this.expected(whole ? "whole_number" : "number", raw, path);
    }
    if (top(abs(number)) > LARGEST || bottom(number) > LARGEST) {
      const words = message("verdict.number_too_large", { most: LARGEST });
      return this.fault("too_large", path, words);
    }
    return number;
  }

  /** A number, or a label of the section's ladder. @param {Section} section @param {unknown} raw @param {Path} path */
  rating({ ladder, fractional }, raw, path) {
    if (!ladder || readNumber(raw) !== null) return this.number(raw, path, !fractional);
    const labels = this.catalog.words(ladder.map(({ label }) => label));
    const found = this.find(labels, raw, path, { what: "rating" });
    const rung = ladder.find(({ label }) => label === found?.id) ?? null;
    return rung && exact(rung.at);
  }

  /**
   * @param {Type} type @param {unknown} raw @param {Path} path
   * @param {Field} [field] bounds each number @returns {any}
   */
  value(type, raw, path, field) {
    switch (type.base) {
      case "int":
      case "number": {
        const number = this.number(raw, path, type.base === "int");
        if (number !== null && field) this.#bound(field, number, path);
        return number;
      }
      case "entry":
        return this.entry(type.kinds, raw, path)?.id ?? null;
      case "pick":
        return this.pick(type.kinds, raw, path, pointerOf(type));
      case "character":
        if (Array.isArray(raw) || typeof raw === "number" || typeof raw === "boolean")
          this.expected("sheet", raw, path);
        return raw; // a sheet, its name, or a character: whoever calls must open it
      case "list":
        return this.items(raw, path)
          .map(([item, at]) => this.value(itemOf(type), item, at, field))
          .filter((item) => item !== null);
      case "map":
        return this.#map(type, raw, path, field);
      case "bool":
        return TRUTH.get(asText(raw)?.toLowerCase() ?? "") ?? this.expected("truth", raw, path);
    }
    if (type.dice) {
      const dice = parseDice(asText(raw) ?? "");
      return dice ? showDice(dice) : this.expected("dice", raw, path);
    }
    if (type.words) {
      const words = this.catalog.words(type.words);
      return this.find(words, raw, path, { what: "answer" })?.id ?? null;
    }
    return asText(raw) ?? this.expected("text", raw, path, message("verdict.write_quoted"));
  }

  /** @param {Field} field @param {Num} number @param {Path} path */
  #bound(field, number, path) {
    const [low, high] = [field.min, field.max].map((it) => (it === undefined ? null : exact(it)));
    const passed = outside(number, low, high);
    if (passed)
      this.fault(
        "out_of_range",
        path,
        message("verdict.out_of_range", { name: field.name, ...passed }),
      );
  }

  /** @param {Type} type @param {unknown} raw @param {Path} path @param {Field} [field] */
  #map(type, raw, path, field) {
    const index = this.catalog.entries(type.kinds);
    const noun = this.catalog.noun(type.kinds);
    const items = this.mapping(raw, path, "map", noun);
    const found = this.keyed(index, items, path, { what: "entry", of: noun }, "unknown_id");
    const values = new Map();
    for (const id of (found.size > 1 ? index.byId : found).keys()) {
      const given = found.get(id);
      const value = given ? this.value(itemOf(type), ...given, field) : null;
      if (value !== null && value !== 0) values.set(id, value);
    }
    return values;
  }

  /** @param {string[] | undefined} kinds @param {unknown} raw @param {Path} path @param {Words} advice */
  entry(kinds, raw, path, atKey = false, advice = "") {
    const index = this.catalog.entries(kinds);
    if (typeof raw === "string" && index.byId.has(raw)) return index.at(raw);
    return this.find(
      index,
      raw,
      path,
      { what: "entry", of: this.catalog.noun(kinds) },
      atKey,
      "unknown_id",
      advice,
    );
  }

  /**
   * The fields or choices of `owner`, in their declared order and with their defaults.
   * @param {Field[]} fields @param {Pair[]} items @param {Path} path
   * @param {string} owner @param {string} what
   */
  record(fields, items, path, owner, what) {
    const errors = this.errors;
    const found = this.keyed(new Index(fields), items, path, { what, of: owner }, "unknown_key");
    const allKeysKnown = errors === this.errors;
    /** @type {Map<string, any>} */
    const values = new Map();
    for (const field of fields) {
      const [raw, here] = found.get(field.id) ?? [null, path];
      const emptyIsAValue = field.type.item && found.has(field.id);
      let value = null;
      if (emptyIsAValue || !isEmpty(raw)) {
        value = this.value(field.type, raw, here, field);
      } else if (!this.whole) {
        continue;
      } else if (field.default !== undefined) {
        value = this.value(field.type, field.default, here);
      } else if (isRequired(field) && field.rank === undefined && allKeysKnown) {
        this.fault(
          `missing_${what}`,
          path,
          message("verdict.unanswered", { what, owner, id: field.id }),
        );
      }
      if (value !== null) values.set(field.id, value);
    }
    return values;
  }

  /**
   * @param {string[] | undefined} kinds @param {unknown} raw @param {Path} path
   * @param {Section} [section]
   */
  pick(kinds, raw, path, section) {
    if (path.length > DEEPEST_PATH) {
      return this.fault("too_large", path, message("verdict.nested_too_deeply"));
    }
    const keys = asMap(raw);
    if (keys.has("name")) return this.#custom(kinds, keys, path, section);
    if (keys.size > 1) {
      const words = message("verdict.several_keys", { count: keys.size });
      return this.fault("wrong_type", path, words, message("verdict.write_pick"));
    }
    const [[key, answers] = []] = keys;
    const here = key === undefined ? path : [...path, key];
    const custom = kinds?.some((id) => this.catalog.kinds.at(id).custom);
    if (custom && section?.source && !this.#isPrinted(kinds, key ?? raw)) {
      const [own, [first] = []] = [asMap(answers), section.choices];
      if (first && !own.size && !isEmpty(answers)) own.set(first.id, answers);
      return this.#custom(kinds, own.set("name", key ?? raw), here, section);
    }
    const entry = this.entry(
      kinds,
      key ?? raw,
      here,
      here !== path,
      custom ? message("verdict.write_custom") : "",
    );
    if (!entry) return null;
    const choices = this.catalog.choices(entry.kind, entry, section);
    return new Pick(entry.kind, entry.id, this.#answers(entry, choices, answers, path, here));
  }

  /** @param {string[] | undefined} kinds @param {unknown} raw */
  #isPrinted(kinds, raw) {
    const [index, spelling] = [this.catalog.entries(kinds), fold(asText(raw) ?? "")];
    return index.bySpelling.has(spelling) || index.byFormerId.has(spelling);
  }

  /**
   * @param {Entry} entry @param {Field[]} choices @param {unknown} answers
   * @param {Path} path of the pick @param {Path} here of its answers
   */
  #answers(entry, choices, answers, path, here) {
    if (isEmpty(answers)) return this.record(choices, [], path, entry.name, "choice");
    if (!choices.length) {
      this.fault(
        "unknown_key",
        here,
        message("verdict.no_choices", { name: entry.name }),
        message("verdict.write_just", { id: entry.id }),
      );
      return new Map();
    }
    if (isMapping(answers)) {
      const items = this.mapping(answers, here, "choices");
      return this.record(choices, items, here, entry.name, "choice");
    }
    const [choice, ...others] = choices;
    const first = this.value(choice.type, answers, here, choice);
    const rest = this.record(others, [], here, entry.name, "choice");
    return first === null ? rest : new Map([[choice.id, first], ...rest]);
  }

  /**
   * @param {string[] | undefined} kinds @param {Map<string, unknown>} raw @param {Path} path
   * @param {Section} [section]
   */
  #custom(kinds, raw, path, section) {
    const kind = kinds?.map((id) => this.catalog.kinds.at(id)).find(({ custom }) => custom);
    if (!kind) {
      const words = message("verdict.custom_not_allowed", { kind: this.catalog.noun(kinds) });
      return this.fault("custom_not_allowed", path, words, message("verdict.write_printed"));
    }
    const name = asText(raw.get("name"));
    if (!name) return this.expected("name", raw.get("name"), [...path, "name"]);
    const stated = section?.source ? [] : (kind.fields ?? []); // it is owned already
    const all = [...stated, ...this.catalog.choices(kind.id, undefined, section)];
    const fields = new Index(all.filter((field) => field.custom !== false)).byId;
    const items = this.mapping(raw, path, "fields").filter(
      ([key]) => key !== "name" && (fields.has(key) || !key.startsWith("_")),
    );
    const values = this.record([...fields.values(), DESCRIPTION], items, path, name, "field");
    return new Pick(kind.id, name, values, true);
  }
}
