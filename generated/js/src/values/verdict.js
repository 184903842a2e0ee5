// Problems and ledger lines, and their form in a verdict.

import { asData } from "../messages/messages.js";
import { linkOf } from "./address.js";
import { cached } from "./catalog.js";
import { numberToJson } from "./numbers.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { LedgerLine, Problem, Severity } from "../../index.js" */
/** @import { Num } from "./numbers.js" */

/** @typedef {readonly (string | number)[]} Path */
/**
 * @typedef {object} Finding
 * @property {Severity} severity
 * @property {string} code
 * @property {Path} path
 * @property {Words} words
 * @property {string | null} rule
 * @property {Words[]} notes
 */
/**
 * @typedef {object} Line what is free or granted has no budget
 * @property {Path} path
 * @property {Words} item
 * @property {string} [budget]
 * @property {Num} [cost]
 * @property {[name: string, change: Num][]} [adjustments]
 * @property {string} [grantedBy]
 */

/** @param {Path} path @param {Path} start */
export const startsWith = (path, start) => start.every((key, at) => path[at] === key);

/** Equal for equal paths. @param {Path} path */
export const pathKey = (path) => JSON.stringify(path);

/** An error as a warning. @param {Finding} problem @returns {Finding} */
export const softened = (problem) =>
  problem.severity === "error" ? { ...problem, severity: "warning" } : problem;

/** A verdict has no place for the message behind a problem, so it is a hidden property. */
const WORDS = Symbol("words");

/** By rule. A list of offers cites the same few hundreds of times. @type {Map<string, string>} */
const LINKS = new Map();

/** What a problem from this runtime says, as data by which to compare it. @param {Problem} problem */
export const contentOf = (problem) => asData(Reflect.get(problem, WORDS));

/** @param {Finding} problem @returns {Problem} */
export function problemToJson({ severity, code, path, words, notes, rule }) {
  const link = rule && cached(LINKS, rule, () => linkOf(rule));
  const problem = {
    severity,
    code,
    path: path.join("."),
    line: null,
    column: null,
    message: `${words}`,
    notes: notes.map(String),
    rule,
    link,
  };
  return Object.defineProperty(problem, WORDS, { value: words });
}

/** @param {Line} line */
export function lineToJson({ path, item, budget, cost = 0, adjustments, grantedBy }) {
  /** @type {LedgerLine} */
  const line = {
    path: path.join("."),
    item: `${item}`,
    budget: budget ?? null,
    cost: numberToJson(cost),
  };
  if (adjustments?.length) {
    line.adjustments = adjustments.map(([name, change]) => ({
      name,
      change: numberToJson(change),
    }));
  }
  if (grantedBy !== undefined) line.granted_by = grantedBy;
  return line;
}
