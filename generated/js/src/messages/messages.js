// Putting a message in words. The compiler's `messages/__init__.py` describes the catalogue.

import { inWords, isNumber } from "../values/numbers.js";
import { CATALOGUE } from "./english.js";

/** Plain text is an author's or a player's own. @typedef {Message | string} Words */
/** @typedef {Record<string, Record<string, string | Record<string, string>>>} Catalogue */

const PLACEHOLDER = /\{(\w+)(?::(\w+))?\}/g;
const ENGLISH_PLURALS = new Intl.PluralRules("en");

/** A bundle's sentences over the English ones, with its plural rules. */
export class Language {
  /** @param {Pick<import("../../bundle.js").Bundle, "language" | "messages" | "words">} bundle */
  constructor({ language = "en", messages = {}, words = {} }) {
    this.tag = language;
    this.primary = language.split("-")[0];
    this.messages = messages;
    this.words = new Map(Object.entries(words));
    this.plurals = language === "en" ? ENGLISH_PLURALS : new Intl.PluralRules([language, "en"]);
  }
}

let current = new Language({});

export const spoken = () => current;

/** For a page, which has one book. @param {Language} language */
export function alwaysSpeak(language) {
  current = language;
}

/**
 * Runs `work`, whose messages are in this language for good.
 * @template T @param {Language} language @param {() => T} work
 */
export function speaking(language, work) {
  const before = current;
  current = language;
  try {
    return work();
  } finally {
    current = before;
  }
}

/** One of a book's bare words, such as `at_a_price`, as its translation has it. @param {string} text */
export const word = (text) =>
  current.words.size ? (current.words.get(text.replaceAll("_", " ").trim()) ?? text) : text;

/** A name as it stands inside a sentence. @param {string} name */
export const noun = (name) =>
  ["de", "gsw", "lb", "nds"].includes(current.primary) ? name : name.toLowerCase();

/** @type {Map<string, string[]>} */
const SPLIT = new Map();

/** Words, a placeholder's name and its joint, and so on. @param {string} template */
function splitTemplate(template) {
  if (!SPLIT.has(template)) SPLIT.set(template, template.split(PLACEHOLDER));
  return /** @type {string[]} */ (SPLIT.get(template));
}

/** Something to say. As a string, it is in words. */
export class Message {
  /** @param {string} key @param {Record<string, any>} values @param {Catalogue} catalogue */
  constructor(key, values, catalogue = CATALOGUE) {
    this.key = key;
    this.values = values;
    this.catalogue = catalogue;
    this.language = current;
  }

  get template() {
    const [part, name] = this.key.split(".");
    const own = this.language.messages[this.key];
    const entry = own ?? this.catalogue[part][name];
    if (typeof entry === "string") return entry;
    const value = this.values[entry.by];
    const plurals = own || !(part in CATALOGUE) ? this.language.plurals : ENGLISH_PLURALS;
    return (
      entry[value] ??
      entry[typeof value === "number" ? plurals.select(value) : "other"] ??
      entry.other
    );
  }

  /**
   * Stretches of words, and between them the values that are to stay as they are.
   * @param {(value: unknown) => boolean} stays
   * @returns {any[]}
   */
  pieces(stays) {
    const split = splitTemplate(this.template);
    const pieces = [];
    let words = split[0];
    for (let at = 1; at < split.length; at += 3) {
      const [value, joint] = [this.values[split[at]], split[at + 1]];
      if (joint) words += speaking(this.language, () => joined(joint, value));
      else if (!stays(value)) words += worded(value);
      else {
        pieces.push(words, value);
        words = "";
      }
      words += split[at + 2];
    }
    pieces.push(words);
    return pieces;
  }

  /** @returns {string} */
  toString() {
    return this.pieces(() => false)[0];
  }
}

/** Keys and arguments as plain data, the same in every language. @param {unknown} value @returns {unknown} */
export function asData(value) {
  if (value instanceof Message) return [value.key, ...Object.values(value.values).map(asData)];
  return Array.isArray(value) ? value.map(asData) : worded(value);
}

/** @param {unknown} value */
const worded = (value) => (isNumber(value) ? inWords(value) : `${value}`);

/** @param {string} key @param {Record<string, unknown>} values */
export const message = (key, values = {}) => new Message(key, values);

/** Ids, each marked as something to type. @param {Iterable<string>} texts */
export const codes = (texts) => Array.from(texts, (text) => message("common.code", { text }));

/** @param {string} joint an entry of the catalogue's `common` part @param {unknown[]} items */
export function joined(joint, items) {
  const words = items.map(worded);
  if (words.length < 2) return words.join("");
  const [between, last] = ["other", "last"].map((place) =>
    message(`common.${joint}`, { place }).template.replace(PLACEHOLDER, ""),
  );
  if (current.primary !== "es") return words.slice(0, -1).join(between) + last + words.at(-1);
  return words.reduce(
    (list, item, at) => list + inSpanish(at < words.length - 1 ? between : last, item) + item,
  );
}

/** Before their own sounds, "y" becomes "e" and "o" becomes "u". @param {string} joint @param {string} item */
function inSpanish(joint, item) {
  if (/^h?[ií](?![aeo])/i.test(item)) return joint.replace(/ y $/, " e ");
  return /^(h?[oó]|8)/i.test(item) ? joint.replace(/ o $/, " u ") : joint;
}
