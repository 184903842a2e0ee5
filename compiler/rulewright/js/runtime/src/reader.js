// The one reader of typed values, for printed entries, custom entries, choices and inputs.

import { isRequired } from "./catalog.js";
import { closest, fold, Index } from "./names.js";
import { abs, bottom, exact, inWords, LARGEST, less, readNumber, top } from "./numbers.js";
import { asMap, asText, isEmpty, isMapping, pairs, quoted } from "./raw.js";
import { Pick } from "./things.js";

/** @import { Entry, Field, Named, Section, Type } from "../bundle.js" */
/** @import { Severity } from "../index.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Pair } from "./raw.js" */
/** @import { Path } from "./verdict.js" */

/**
 * @typedef {object} Fault
 * @property {string} code
 * @property {Path} path
 * @property {string} message
 * @property {string} help
 * @property {Severity} severity
 * @property {boolean} atKey the last key of the path is at fault, not its value
 */
/** @typedef {[raw: unknown, path: Path]} Given */
/** @typedef {Map<string, Given>} Found */

export const LONGEST_LIST = 1000;
const DEEPEST_PATH = 40;
const LISTED_IDS = 8;
const INVENT = "write `{name: ...}`, with its fields, for one of your own";
const TRUTH = new Map(
  Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }),
);
/** @type {Field} */
const DESCRIPTION = { id: "text", name: "Text", type: { base: "text" }, optional: true };

/** What a list or a map holds. @param {Type} type */
export const itemOf = (type) => /** @type {Type} */ (type.item);

/** Each method reports what is wrong and returns its best reading, or null if there is none. */
export class Reader {
  errors = 0;
  /** How many of the errors were typos whose meaning was plain. */
  guesses = 0;

  /** @param {Catalog} catalog @param {(fault: Fault) => void} report */
  constructor(catalog, report) {
    this.catalog = catalog;
    this.report = report;
  }

  /** @param {string} code @param {Path} path @param {string} message */
  fault(code, path, message, help = "", atKey = false) {
    this.errors++;
    this.report({ code, path, message, help, severity: "error", atKey });
    return null;
  }

  /** @param {string} what @param {unknown} raw @param {Path} path */
  expected(what, raw, path, help = "") {
    return this.fault("wrong_type", path, `expected ${what}, but found ${quoted(raw)}`, help);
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
    const message = `${quoted(text)} is now called \`${renamed.id}\``;
    this.report({ code: "renamed_id", path, message, help: "", severity: "notice", atKey });
    return [renamed];
  }

  /**
   * After a likely typo, the thing that was meant, so that the mistake goes no further.
   * @template {Named} T
   * @param {Index<T>} index @param {unknown} raw @param {Path} path @param {string} noun
   * @returns {T | null}
   */
  find(index, raw, path, noun, atKey = false, code = "unknown_id", otherwise = "") {
    if (typeof raw === "string" && index.byId.has(raw)) return index.at(raw);
    const text = asText(raw);
    if (!text) return this.expected(`the id of one ${noun}`, raw, path);
    const found = this.#known(index, text, path, atKey);
    if (found.length === 1) return found[0];
    if (found.length) {
      const help = `write ${found.map((thing) => `\`${thing.id}\``).join(" or ")}`;
      const message = `more than one ${noun} is called ${quoted(text)}`;
      return this.fault("ambiguous_name", path, message, help, atKey);
    }
    const meant = closest(text, index.byId.keys());
    let help = otherwise;
    if (meant !== null) {
      help = `did you mean \`${meant}\`?`;
      this.guesses++;
    } else if (!otherwise && index.byId.size && index.byId.size <= LISTED_IDS) {
      help = `write one of ${Array.from(index.byId.keys(), (id) => `\`${id}\``).join(", ")}`;
    }
    this.fault(code, path, `there is no ${noun} called ${quoted(text)}`, help, atKey);
    return meant === null ? null : index.at(meant);
  }

  /**
   * A mapping's values and their paths, by the id that each key stands for.
   * @template {Named} T
   * @param {Index<T>} index @param {Pair[]} items @param {Path} path
   * @param {string} noun @param {string} code
   */
  keyed(index, items, path, noun, code) {
    /** @type {Found} */
    const found = new Map();
    for (const [key, raw] of items) {
      const here = [...path, key];
      const errors = this.errors;
      const thing = this.find(index, key, here, noun, true, code);
      if (thing && !found.has(thing.id)) {
        found.set(thing.id, [raw, here]);
      } else if (thing && errors === this.errors) {
        this.fault("duplicate_key", here, `${thing.name} is given twice`, "", true);
      }
    }
    return found;
  }

  /** @param {unknown} raw @param {Path} path @param {string} what */
  mapping(raw, path, what) {
    if (isMapping(raw)) return this.#short(pairs(raw), path);
    if (!isEmpty(raw)) this.expected(what, raw, path);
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
    const message = `this has ${items.length} items, and the most is ${LONGEST_LIST}`;
    this.fault("too_large", path, message);
    return [];
  }

  /** @param {unknown} raw @param {Path} path @param {boolean} whole */
  number(raw, path, whole) {
    const number = readNumber(raw);
    if (number === null || (whole && bottom(number) !== 1n)) {
      return this.expected(whole ? "a whole number" : "a number", raw, path);
    }
    if (top(abs(number)) > LARGEST || bottom(number) > LARGEST) {
      const message = `a number is at most ${LARGEST}, above and below its line`;
      return this.fault("too_large", path, message);
    }
    return number;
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
        return this.pick(type.kinds, raw, path);
      case "list":
        return this.items(raw, path)
          .map(([item, at]) => this.value(itemOf(type), item, at, field))
          .filter((item) => item !== null);
      case "map":
        return this.#map(type, raw, path, field);
      case "bool":
        return (
          TRUTH.get(asText(raw)?.toLowerCase() ?? "") ??
          this.expected("`true` or `false`", raw, path)
        );
    }
    if (type.words) {
      const words = new Index(type.words.map((word) => ({ id: word, name: word })));
      return this.find(words, raw, path, "possible answer")?.id ?? null;
    }
    const help = "if it has a colon or starts with a bracket, quote it";
    return asText(raw) ?? this.expected("text", raw, path, help);
  }

  /** @param {Field} field @param {Num} number @param {Path} path */
  #bound(field, number, path) {
    let bound;
    if (field.min !== undefined && less(number, exact(field.min))) {
      bound = `at least ${inWords(exact(field.min))}`;
    } else if (field.max !== undefined && less(exact(field.max), number)) {
      bound = `at most ${inWords(exact(field.max))}`;
    }
    if (bound)
      this.fault("out_of_range", path, `${field.name} must be ${bound}, not ${inWords(number)}`);
  }

  /** @param {Type} type @param {unknown} raw @param {Path} path @param {Field} [field] */
  #map(type, raw, path, field) {
    const index = this.catalog.entries(type.kinds);
    const noun = this.catalog.noun(type.kinds);
    const items = this.mapping(raw, path, `a mapping from each ${noun} to its value`);
    const found = this.keyed(index, items, path, noun, "unknown_id");
    const values = new Map();
    for (const id of (found.size > 1 ? index.byId : found).keys()) {
      const given = found.get(id);
      const value = given ? this.value(itemOf(type), ...given, field) : null;
      if (value !== null && value !== 0) values.set(id, value);
    }
    return values;
  }

  /** @param {string[] | undefined} kinds @param {unknown} raw @param {Path} path */
  entry(kinds, raw, path, atKey = false, help = "") {
    const index = this.catalog.entries(kinds);
    if (typeof raw === "string" && index.byId.has(raw)) return index.at(raw);
    return this.find(index, raw, path, this.catalog.noun(kinds), atKey, "unknown_id", help);
  }

  /**
   * The fields or choices of `owner`, in their declared order and with their defaults.
   * @param {Field[]} fields @param {Pair[]} items @param {Path} path
   * @param {string} owner @param {string} noun
   */
  record(fields, items, path, owner, noun) {
    const errors = this.errors;
    const found = this.keyed(new Index(fields), items, path, `${noun} of ${owner}`, "unknown_key");
    const allKeysKnown = errors === this.errors;
    /** @type {Map<string, any>} */
    const values = new Map();
    for (const field of fields) {
      const [raw, here] = found.get(field.id) ?? [null, path];
      const emptyIsAValue = field.type.item && found.has(field.id);
      let value = null;
      if (emptyIsAValue || !isEmpty(raw)) {
        value = this.value(field.type, raw, here, field);
      } else if (field.default !== undefined) {
        value = this.value(field.type, field.default, here);
      } else if (isRequired(field) && field.rank === undefined && allKeysKnown) {
        this.fault(`missing_${noun}`, path, `${owner} needs the ${noun} \`${field.id}\``);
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
      return this.fault("too_large", path, "picks are nested too deeply here");
    }
    const keys = asMap(raw);
    if (keys.has("name")) return this.#custom(kinds, keys, path, section);
    if (keys.size > 1) {
      const help = "write `id` or `{id: {choice: value}}`; a custom entry needs a `name`";
      return this.fault("wrong_type", path, `expected one pick, but found ${keys.size} keys`, help);
    }
    const [[key, answers] = []] = keys;
    const here = key === undefined ? path : [...path, key];
    const custom = kinds?.some((id) => this.catalog.kinds.at(id).custom);
    const entry = this.entry(kinds, key ?? raw, here, here !== path, custom ? INVENT : "");
    if (!entry) return null;
    const choices = this.catalog.choices(entry.kind, entry, section);
    return new Pick(entry.kind, entry.id, this.#answers(entry, choices, answers, path, here));
  }

  /**
   * @param {Entry} entry @param {Field[]} choices @param {unknown} answers
   * @param {Path} path of the pick @param {Path} here of its answers
   */
  #answers(entry, choices, answers, path, here) {
    if (isEmpty(answers)) return this.record(choices, [], path, entry.name, "choice");
    if (!choices.length) {
      this.fault("unknown_key", here, `${entry.name} has no choices`, `write just \`${entry.id}\``);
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
      const message = `a sheet cannot invent its own ${this.catalog.noun(kinds)}`;
      return this.fault("custom_not_allowed", path, message, "write the id of a printed one");
    }
    const name = asText(raw.get("name"));
    if (!name) return this.expected("a name", raw.get("name"), [...path, "name"]);
    const all = [...(kind.fields ?? []), ...this.catalog.choices(kind.id, undefined, section)];
    const fields = new Index(all.filter((field) => field.custom !== false)).byId;
    const items = this.mapping(raw, path, "fields").filter(
      ([key]) => key !== "name" && (fields.has(key) || !key.startsWith("_")),
    );
    const values = this.record([...fields.values(), DESCRIPTION], items, path, name, "field");
    return new Pick(kind.id, name, values, true);
  }
}
