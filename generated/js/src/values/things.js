// Values as formulas see them: entries, maps and picks.

import { joined, message, word } from "../messages/messages.js";
import { inWords, isNumber, numberToJson } from "./numbers.js";

/** @import { Book } from "./book.js" */

/** What a character shows of itself as a value. */
export class Someone {
  name = "";
  /** False for the blank that stands in for an input or a link that is left out. */
  present = true;
}

/** An entry with its choices answered, or a custom entry with its fields, as plain data. */
export class Pick {
  /**
   * @param {string} kind @param {string} id a custom entry's name
   * @param {ReadonlyMap<string, any>} values
   */
  constructor(kind, id, values, custom = false) {
    this.kind = kind;
    this.id = id;
    this.values = values;
    this.custom = custom;
  }
}

const [NOTHING_STATED, NO_ANSWERS] = [new Set(), new Map()];

/** An entry, perhaps with its choices answered. Things are equal if their keys are. */
export class Thing {
  custom = false;
  granted = false;
  quantity = 1;
  /** Tells an owned pick from its other copies. */
  mark = "";
  /** @type {Thing | null} */
  owner = null;
  /** The fields and choices that have a value. @type {Map<string, any>} */
  values = new Map();
  /** @type {ReadonlySet<string>} */
  stated = NOTHING_STATED;
  /** Its choices or custom fields, as plain data. @type {ReadonlyMap<string, any>} */
  answers = NO_ANSWERS;
  /** Those of its answers that the rules gave. @type {readonly string[]} */
  recorded = [];

  /**
   * @param {string} kind
   * @param {string} key the id of a printed entry, `id.answer` for a specialty, `*name` for a
   *   custom entry, and empty if blank
   */
  constructor(kind, key = "", name = "") {
    this.kind = kind;
    this.key = key;
    this.id = key;
    this.name = name;
  }

  /** @param {Partial<Thing>} [changes] @returns {Thing} */
  but(changes) {
    return Object.assign(new Thing(this.kind), this, { values: new Map(this.values) }, changes);
  }

  /**
   * A copy with these values, of which `answers` are stated.
   * @param {Iterable<[string, any]>} values @param {ReadonlyMap<string, any>} answers
   */
  having(values, answers = new Map()) {
    const twin = this.but({
      answers: new Map([...this.answers, ...answers]),
      stated: new Set([...this.stated, ...answers.keys()]),
    });
    for (const [id, value] of values) twin.set(id, value);
    return twin;
  }

  /** @param {string} id @param {any} value */
  set(id, value) {
    if (id === "quantity") this.quantity = value;
    else this.values.set(id, value);
  }
}

/**
 * A map whose keys are entries, and which is looked up by their keys.
 * @template V
 */
export class ThingMap {
  /** Shared with its copies until one of them gains a key. @type {Map<string, Thing>} */
  #things = new Map();
  #shared = false;
  /** @type {Map<string, V>} */
  #values = new Map();

  /** @param {Iterable<readonly [Thing, V]>} items */
  constructor(items = []) {
    for (const [thing, value] of items) this.set(thing, value);
  }

  copy() {
    /** @type {ThingMap<V>} */
    const twin = new ThingMap();
    twin.#things = this.#things;
    twin.#values = new Map(this.#values);
    twin.#shared = this.#shared = true;
    return twin;
  }

  get size() {
    return this.#values.size;
  }

  /** @param {string} key */
  has(key) {
    return this.#values.has(key);
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key);
  }

  /** @param {Thing} thing @param {V} value */
  set(thing, value) {
    if (!this.#things.has(thing.key)) {
      if (this.#shared) [this.#things, this.#shared] = [new Map(this.#things), false];
      this.#things.set(thing.key, thing);
    }
    this.#values.set(thing.key, value);
  }

  things(most = this.size) {
    const all = this.#things.values();
    if (most >= this.size) return [...all];
    return Array.from({ length: most }, () => /** @type {Thing} */ (all.next().value));
  }

  values() {
    return [...this.#values.values()];
  }

  /** @returns {Iterator<readonly [Thing, V]>} */
  [Symbol.iterator]() {
    const values = this.values();
    return this.things()
      .map((thing, at) => /** @type {const} */ ([thing, values[at]]))
      .values();
  }
}

/** @param {Thing | string} value */
export const keyOf = (value) => (value instanceof Thing ? value.key : value);

/** @param {unknown} value */
export const isEmptyCollection = (value) =>
  value instanceof ThingMap ? !value.size : Array.isArray(value) && !value.length;

/** @param {any} value @returns {any} */
export function toJson(value) {
  if (value instanceof Thing) return (value.custom ? value.name : value.key) || null;
  if (isNumber(value)) return numberToJson(value);
  if (value instanceof Someone) return value.name || null;
  if (value instanceof Pick) {
    const values = toJson(value.values);
    if (value.custom) return { name: value.id, ...values };
    return value.values.size ? { [value.id]: values } : value.id;
  }
  if (value instanceof Map || value instanceof ThingMap) {
    return Object.fromEntries([...value].map(([key, item]) => [toJson(key), toJson(item)]));
  }
  return Array.isArray(value) ? value.map(toJson) : value;
}

/** A value in a sentence. @param {any} value @returns {string} */
export function show(value) {
  if (value instanceof Thing || value instanceof Someone)
    return value.name || `${message("common.none")}`;
  if (typeof value === "string") return word(value);
  if (typeof value === "boolean") return `${message(value ? "common.yes" : "common.no")}`;
  if (isNumber(value)) return inWords(value);
  const items =
    value instanceof ThingMap
      ? Array.from(value, ([key, item]) =>
          message("common.entry_with_figure", { entry: show(key), figure: show(item) }),
        )
      : value.map(show);
  return joined("commas", items) || `${message("common.none")}`;
}

/** @param {Book} book @param {Thing} a @param {Thing} b @param {string[]} choices */
export const alike = (book, a, b, choices) =>
  choices.every((id) => book.answer(a, id) === book.answer(b, id));

/**
 * Whether `thing` is that entry, with every answer that `pattern` states.
 * @param {Book} book @param {Thing} pattern @param {Thing} thing @returns {boolean}
 */
export function fits(book, pattern, thing) {
  if (pattern.key !== thing.key) return false;
  const choices = [...pattern.answers.keys()].filter((id) => id !== "quantity" && id !== "text");
  return pattern.custom || choices.every((id) => agrees(book, pattern, thing, id));
}

/** @param {Book} book @param {Thing} pattern @param {Thing} thing @param {string} id */
function agrees(book, pattern, thing, id) {
  const [wanted, found] = [pattern, thing].map((it) => book.attribute(it, id));
  if (found instanceof Thing && found.mark && !wanted.mark) return fits(book, wanted, found);
  return alike(book, pattern, thing, [id]);
}
