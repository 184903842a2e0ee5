// How much of each limit is used, shown where it is spent.

import { addressOf } from "rulewright-runtime/values/address.js";
import { h } from "./dom.js";
import { minus, roughly } from "./exact.js";
import { say } from "./messages.js";
import { figure } from "./wording.js";

/** @typedef {import("./step.js").Step} Step */

/** Those of the section as a whole; with null, those of no one section. @param {Step} step @param {Section | null} section */
export const limitsIn = (step, section) =>
  step.limits.filter((it) => it.section === (section?.id ?? null) && it.pick === null);

/** Those of the pick at a path. @param {Step} step @param {string} path */
export const limitsAt = (step, path) => step.limits.filter(({ pick }) => pick === path);

/** @param {Limit} limit */
const figures = ({ used, allowed }) =>
  allowed === null
    ? figure(used)
    : say("builder.used_of", { used: figure(used), allowed: figure(allowed) });

/** @param {Limit} limit @param {string} text */
function badge({ used, allowed }, text) {
  const over = allowed !== null && roughly(minus(used, allowed)) > 0;
  return h("span", { class: over ? "limit over" : "limit" }, text);
}

/** For beside a heading that names it. @param {Limit} limit */
export const bareLimit = (limit) => badge(limit, figures(limit));

/** @param {Step} step @param {Limit} limit */
function words(step, limit) {
  const values = { name: limit.name, figures: figures(limit) };
  const section = limit.section ?? "";
  /** @param {string} action */
  const ofStep = (action) => addressOf("stages", step.stage.id, action, section, "limit");
  if (limit.rule === ofStep("buy")) return say("builder.limit_of_step", values);
  if (limit.rule === ofStep("sell")) return say("builder.limit_of_sales", values);
  const ofSection = limit.rule === addressOf("sections", section, "limit");
  return ofSection ? say("builder.limit_of_section", values) : say("builder.limit", values);
}

/** @param {Step} step @param {Limit[]} limits */
export const limitsView = (step, limits) => limits.map((it) => badge(it, words(step, it)));
