// How the whole character stands: whether it is legal, and each problem with a way to it.

import { addressOf } from "rulewright-runtime/values/address.js";
import { within } from "./data.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { say } from "./messages.js";
import { problemItem, remedies, toneOf } from "./problems.js";
import { bundle } from "./rules.js";
import { isQuestion, stepAt } from "./step.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */

const MOST_LISTED = 30;
const ORDER = ["error", "todo", "warning", "notice"];

/** @param {Verdict} verdict */
function standingOf({ valid, problems }) {
  const errors = problems.filter((problem) => toneOf(problem) === "error").length;
  if (errors > 0) return { tone: "error", text: say("builder.problem_count", { count: errors }) };
  if (!valid) return { tone: "todo", text: say("builder.unfinished") };
  const warnings = problems.filter((problem) => toneOf(problem) === "warning").length;
  if (warnings > 0)
    return { tone: "warning", text: say("builder.legal_with_warnings", { count: warnings }) };
  const unspent = problems.some(({ code }) => code === "unspent");
  return unspent
    ? { tone: "todo", text: say("builder.legal_with_unspent") }
    : { tone: "good", text: say("builder.legal") };
}

/** Where a problem is mended. @param {Step} step @param {Problem} problem */
function sectionOf(step, problem) {
  const { path, rule } = problem;
  if (isQuestion(problem))
    return bundle.sections.find(({ id }) => rule === addressOf("sections", id));
  const check = [...(step.stage.checks ?? []), ...bundle.checks].find((it) => it.address === rule);
  return bundle.sections.find(
    (it) =>
      within(path, step.pathOf(it)) ||
      rule === addressOf("sections", it.id, "required") ||
      check?.about === it.id,
  );
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} [section] */
function visit(snapshot, step, section) {
  closeDialog();
  snapshot.editor.panels.set(`${step.stage.id}.${section?.id}`, true);
  snapshot.editor.go(step.stage.id, step.index, () => turnTo(section));
}

/** @param {Section} [section] */
function turnTo(section) {
  const selector = section ? `.panel[data-key="${CSS.escape(section.id)}"]` : ".stage-title";
  const place = document.querySelector(selector);
  const target =
    place?.querySelector(".question button") ??
    place?.querySelector("summary, button, input") ??
    place;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  place?.scrollIntoView();
}

/** @param {Snapshot} snapshot @param {Problem[]} problems */
export function overview(snapshot, problems) {
  const sorted = [...problems].sort((a, b) => ORDER.indexOf(toneOf(a)) - ORDER.indexOf(toneOf(b)));
  const items = sorted.slice(0, MOST_LISTED).map((problem) => {
    const step = stepAt(snapshot.sheet, problem.path);
    if (!step) return problemItem(problem, ...remedies(snapshot, problem));
    const section = sectionOf(step, problem);
    const label = section
      ? say("builder.go_to_section", { step: step.title, section: section.name })
      : say("builder.go_to_step", { step: step.title });
    return problemItem(
      problem,
      button(label, () => visit(snapshot, step, section), { class: "quiet" }),
    );
  });
  const more = sorted.length - items.length;
  return (
    items.length > 0 &&
    h(
      "ul",
      { class: "problems" },
      items,
      more > 0 && h("li", {}, say("builder.more_problems", { count: more })),
    )
  );
}

/** On a phone there is room only for a button that opens the list. @param {Snapshot} snapshot */
export function standingView(snapshot) {
  const { tone, text } = standingOf(snapshot.verdict);
  const open = () => {
    const list = overview(snapshot, snapshot.verdict.problems) || say("builder.no_problems");
    openDialog(text, h("div", { class: "ask-body" }, list));
  };
  return h(
    "div",
    { class: "standing", role: "status" },
    button(text, open, { class: `verdict ${tone}` }),
  );
}
