// How the whole character stands: whether it is legal, and each problem with a way to it.
import { within } from "./data.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { problemItem, remedies, toneOf } from "./problems.js";
import { bundle } from "./rules.js";
import { stepAt } from "./step.js";
import { counted } from "./wording.js";

/** @typedef {import("./draft.js").Draft} Draft */

const MOST_LISTED = 30;
const ORDER = ["error", "todo", "warning", "notice"];

/** @param {Verdict} verdict */
export function standingOf({ valid, problems }) {
  const errors = problems.filter((problem) => toneOf(problem) === "error").length;
  if (errors > 0) return { tone: "error", text: counted(errors, "problem") };
  if (!valid) return { tone: "todo", text: "Not finished" };
  const unspent = problems.some(({ code }) => code === "unspent");
  return unspent
    ? { tone: "todo", text: "Legal, with points to spend" }
    : { tone: "good", text: "Legal" };
}

/** @param {Draft} draft @param {Problem} problem */
function visit(draft, problem) {
  const step = stepAt(draft.sheet, problem.path);
  if (!step) return;
  const section = bundle.sections.find(
    (it) => within(problem.path, step.pathOf(it)) || problem.rule === `sections.${it.id}.required`,
  );
  closeDialog();
  draft.panels.set(`${step.stage.id}.${section?.id}`, true);
  draft.go(step.stage.id, step.index);
  const selector = section ? `.panel[data-key="${CSS.escape(section.id)}"]` : ".stage-title";
  const place = document.querySelector(selector);
  const target = place?.querySelector("summary, button, input") ?? place;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  place?.scrollIntoView();
}

/** @param {Draft} draft @param {Problem[]} problems */
export function overview(draft, problems) {
  const sorted = [...problems].sort((a, b) => ORDER.indexOf(toneOf(a)) - ORDER.indexOf(toneOf(b)));
  const items = sorted.slice(0, MOST_LISTED).map((problem) => {
    const step = stepAt(draft.sheet, problem.path);
    return step
      ? problemItem(
          problem,
          button(`Go to ${step.title}`, () => visit(draft, problem), { class: "quiet" }),
        )
      : problemItem(problem, ...remedies(draft, problem));
  });
  const more = sorted.length - items.length;
  return (
    items.length > 0 &&
    h("ul", { class: "problems" }, items, more > 0 && h("li", {}, `And ${more} more.`))
  );
}

/** On a phone there is room only for a button that opens the list. @param {Draft} draft */
export function standingView(draft) {
  const { tone, text } = standingOf(draft.verdict);
  const open = () => {
    const list = overview(draft, draft.verdict.problems) || "Nothing is wrong or missing.";
    openDialog(text, h("div", { class: "ask-body" }, list));
  };
  return h(
    "div",
    { class: "standing", role: "status" },
    button(text, open, { class: `verdict ${tone}` }),
  );
}
