// Showing a problem with a link to its rule, and the ways out of it.

import { addressOf } from "rulewright-runtime/values/address.js";
import { contentOf } from "rulewright-runtime/values/verdict.js";
import { asList, asMapping, same, without } from "./data.js";
import { dialogForm, openDialog, submit } from "./dialog.js";
import { button, h } from "./dom.js";
import { recordForm } from "./forms.js";
import { say } from "./messages.js";
import { bundle, urlOf } from "./rules.js";
import { inNextTask } from "./slices.js";
import { identity, isEvident, isOfState, isUnfinished, stepAt, WAIVE } from "./step.js";
import { ruleLink, sentence } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** Puts a reason into a longer sentence. @typedef {(reason: Child) => Child} Frame */

/** These point at something that no control of the builder may stand for. */
const STRAY = [
  "unknown_id",
  "unknown_key",
  "duplicate_key",
  "wrong_type",
  "rating_lowered",
  "unused_waiver",
];

/** @param {Problem} problem */
export const toneOf = (problem) => (isUnfinished(problem) ? "todo" : problem.severity);

/** @param {Problem} problem @param {Child} text */
const withLink = ({ rule }, text) => [
  text,
  rule && urlOf(rule) && [" ", ruleLink(rule, say("builder.see_rule"))],
];

/** @param {Problem} problem @param {Child[]} actions */
export function problemItem(problem, ...actions) {
  // The notes on what is unfinished say what to type into a file.
  const notes = isEvident(problem) ? [] : problem.notes;
  return h(
    "li",
    { class: `problem ${toneOf(problem)}` },
    withLink(problem, sentence(problem.message)),
    notes.map((note) => h("small", {}, sentence(note))),
    actions.some(Boolean) && h("span", { class: "actions" }, actions),
  );
}

/** Why something cannot be taken. @param {Problem} problem @param {Frame} frame */
function reason(problem, frame) {
  const short =
    problem.code === "over_budget" &&
    bundle.budgets.find(({ id }) => addressOf("budgets", id) === problem.rule);
  return h(
    "li",
    { class: short ? "reason dear" : "reason" },
    withLink(
      problem,
      short ? say("builder.not_enough", { budget: short.name }) : frame(sentence(problem.message)),
    ),
    problem.notes.map((note) => h("small", {}, sentence(note))),
  );
}

/** Refusals with the same gist read alike. @param {Problem} problem */
const gist = (problem) =>
  problem.code === "over_budget" ? problem.rule : JSON.stringify(contentOf(problem));

/** What stands in the way of so many lines is said once. @param {Problem[][]} refusals @param {number} least */
export function sharedProblems(refusals, least) {
  /** @type {Map<string | null, Problem[]>} */
  const groups = new Map();
  for (const problem of refusals.flat()) {
    const key = gist(problem);
    const alike = groups.get(key) ?? [];
    alike.push(problem);
    groups.set(key, alike);
  }
  return [...groups.values()].filter((alike) => alike.length >= least).map(([first]) => first);
}

/** @param {Problem[]} problems @param {Problem[]} shared */
export const besides = (problems, shared) =>
  problems.filter((it) => !shared.some((other) => gist(other) === gist(it)));

/** @param {Problem[]} problems @param {Frame} frame */
export const reasons = (problems, frame = (it) => it) =>
  problems.length > 0 &&
  h(
    "ul",
    { class: "reasons" },
    problems.map((it) => reason(it, frame)),
  );

/** The problems of one part of the sheet, each with what can be done about it. @param {Snapshot} snapshot @param {Problem[]} problems */
export const problemList = (snapshot, problems) =>
  problems.length > 0 &&
  h(
    "ul",
    { class: "problems" },
    problems.map((it) => problemItem(it, ...remedies(snapshot, it))),
  );

/** @param {Snapshot} snapshot @param {Problem} problem */
export function remedies(snapshot, problem) {
  if (isOfState(problem.path)) return [];
  const sheet = STRAY.includes(problem.code) && asMapping(without(snapshot.sheet, problem.path));
  const waivable = problem.rule && problem.severity === "error" && !isEvident(problem);
  return [
    sheet &&
      !same(sheet, snapshot.sheet) &&
      button(say("builder.take_off"), () => snapshot.change({ sheet }), {
        class: "quiet",
        "data-key": JSON.stringify([problem.path, identity(problem)]),
      }),
    waivable &&
      button(say("builder.ask_waiver"), () => askWaiver(snapshot, problem), { class: "quiet" }),
  ];
}

/** @param {Snapshot} snapshot @param {Problem} problem */
function askWaiver(snapshot, problem) {
  const form = recordForm(
    [{ id: "reason", name: say("builder.waiver_reason"), type: { base: "text" } }],
    {},
  );
  const send = () => {
    const step = stepAt(snapshot.sheet, problem.path);
    const waivers = [...asList(step?.get(WAIVE)), { rule: problem.rule, ...form.value() }];
    return step && snapshot.change({ sheet: step.with(WAIVE, waivers).sheet });
  };
  const body = [h("ul", { class: "problems" }, problemItem(problem)), form.element];
  openDialog(say("builder.waiver_title"), dialogForm(send, body, submit(say("builder.waive"))));
}

/** Says why not, and leaves the last word to the player. @param {string} title @param {Quote} quote @param {() => unknown} proceed */
export function explainRefusal(title, quote, proceed) {
  const anyway = h("button", { type: "submit" }, say("builder.do_anyway"));
  const note = h("span", { class: "muted" }, say("builder.will_be_illegal"));
  const form = dialogForm(proceed, reasons(quote.problems), note, anyway);
  inNextTask(() => openDialog(title, form));
}
