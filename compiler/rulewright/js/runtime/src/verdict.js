// Problems and ledger lines, and their form in a verdict.

import { numberToJson } from "./numbers.js";

/** @import { LedgerLine, Problem, Severity } from "../index.js" */
/** @import { Num } from "./numbers.js" */

/** @typedef {readonly (string | number)[]} Path */
/**
 * @typedef {object} Finding
 * @property {Severity} severity
 * @property {string} code
 * @property {Path} path
 * @property {string} message
 * @property {string | null} rule
 * @property {string[]} notes
 */
/**
 * @typedef {object} Line what is free or granted has no budget
 * @property {Path} path
 * @property {string} item
 * @property {string} [budget]
 * @property {Num} [cost]
 * @property {[name: string, change: Num][]} [adjustments]
 * @property {string} [grantedBy]
 */

/** @param {Path} path @param {Path} start */
export const startsWith = (path, start) => start.every((key, at) => path[at] === key);

/** Windows keeps some names for devices, so their files gain a `-`. @param {string} id */
const fileName = (id) => id.replace(/^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$/i, "$&-");

/** Where the reference site shows a rule. @param {string} rule */
function pageOf(rule) {
  const parts = rule.split(".");
  const depth =
    parts[0] === "entries" ? 3 : ["kinds", "stages", "sections"].includes(parts[0]) ? 2 : 1;
  return `${parts.slice(0, depth).map(fileName).join("/")}.html#${rule}`;
}

/** @param {Finding} problem @returns {Problem} */
export function problemToJson({ severity, code, path, message, notes, rule }) {
  const link = rule && pageOf(rule);
  return {
    severity,
    code,
    path: path.join("."),
    line: null,
    column: null,
    message,
    notes,
    rule,
    link,
  };
}

/** @param {Line} line */
export function lineToJson({ path, item, budget, cost = 0, adjustments, grantedBy }) {
  /** @type {LedgerLine} */
  const line = { path: path.join("."), item, budget: budget ?? null, cost: numberToJson(cost) };
  if (adjustments?.length) {
    line.adjustments = adjustments.map(([name, change]) => ({
      name,
      change: numberToJson(change),
    }));
  }
  if (grantedBy !== undefined) line.granted_by = grantedBy;
  return line;
}
