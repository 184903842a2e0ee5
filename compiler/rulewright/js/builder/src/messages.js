// The builder's words, from the catalogue's parts `builder` and `sheet`, and those that the runtime has.
import { CATALOGUE } from "rulewright-runtime/messages/english.js";
import { joined, Message } from "rulewright-runtime/messages/messages.js";
import "./rules.js";

const catalogue = { ...CATALOGUE, builder: builderMessages, sheet: sheetMessages };

/** @param {string} key @param {Record<string, unknown>} values */
export const say = (key, values = {}) => `${new Message(key, values, catalogue)}`;

/** @param {unknown} value */
const isContent = (value) => value instanceof Node || Array.isArray(value);

/**
 * A message whose placeholders may hold elements, or lists of elements and text.
 * @param {string} key @param {Record<string, Child>} values @returns {Child[]}
 */
export const sayWith = (key, values) =>
  new Message(key, values, catalogue).pieces(isContent).filter(Boolean);

/** @param {unknown[]} items */
export const commas = (items) => joined("commas", items);
