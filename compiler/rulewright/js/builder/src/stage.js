// One stage: its steps, and a panel for each section of the step on show.

import { addressOf } from "rulewright-runtime/values/address.js";
import {
  asList,
  asMapping,
  asText,
  isEmpty,
  read,
  unlessEmpty,
  within,
  word,
  write,
} from "./data.js";
import { button, forItem, h, typed } from "./dom.js";
import { limitsIn, limitsView } from "./limits.js";
import { say } from "./messages.js";
import { amountInput, panel } from "./panel.js";
import { problemList } from "./problems.js";
import { bundle, entriesOf } from "./rules.js";
import { restartable } from "./slices.js";
import { isEvident, isUnfinished, NOTES, START, WAIVE } from "./step.js";
import { blurb, ruleLink } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./budgets.js").Balance} Balance */

/** With no more lines than this, all the ratings of a step start unfolded. */
const FEW_RATINGS = 24;
const UNSPENT = word("budgets");

/** @param {Snapshot} snapshot @param {Step} step @param {Balance[]} balances @returns {import("./slices.js").Work<Child[]>} */
export function* stageView(snapshot, step, balances) {
  const { stage } = step;
  const sections = yield* restartable(() =>
    bundle.sections.filter(
      (it) =>
        step.sells(it) ||
        step.buysBack(it) ||
        !isEmpty(step.get(it)) ||
        step.questions(it).length > 0,
    ),
  );
  const ofStep = snapshot.verdict.problems.filter(
    (it) =>
      within(it.path, step.path) &&
      !isEvident(it) &&
      !sections.some((s) => within(it.path, step.pathOf(s))),
  );
  const rated = sections.filter(({ form }) => form === "ratings");
  const few = rated.flatMap(({ type }) => entriesOf(type)).length <= FEW_RATINGS;
  const limits = yield* restartable(() => limitsIn(step, null));
  const panels = [];
  for (const section of sections) {
    const unfolded = few || section === rated[0];
    panels.push(yield* restartable(() => panel(snapshot, step, section, balances, unfolded)));
  }
  return [
    h(
      "h2",
      { class: "stage-title", tabindex: -1 },
      stage === START ? stage.name : ruleLink(addressOf("stages", stage.id), stage.name),
    ),
    blurb(stage),
    (stage.repeats || step.steps.length > 1) && stepsView(snapshot, step),
    h("p", { class: "limits" }, limitsView(step, limits)),
    problemList(snapshot, ofStep),
    panels,
    stage === START && unspentView(snapshot, step),
    waiversView(snapshot, step),
  ];
}

/** @param {Snapshot} snapshot @param {Step} step */
function stepsView(snapshot, step) {
  const steps = step.steps.length > 0 ? step.steps : [{}];
  const add = () => snapshot.change({ sheet: step.withSteps([...steps, {}]), step: steps.length });
  const rest = steps.filter((_, index) => index !== step.index);
  const remove = () => snapshot.change({ sheet: step.withSteps(unlessEmpty(rest)) });
  const prefix = step.path.replace(/\d+$/, "");
  const failed = snapshot.verdict.problems.filter(
    (it) => it.severity === "error" && !isUnfinished(it),
  );
  return h(
    "div",
    { class: "steps" },
    h(
      "div",
      { class: "buttons", role: "group", "aria-label": say("builder.steps") },
      steps.map((_, index) =>
        button(
          say("builder.step", { number: index + 1 }),
          () => snapshot.editor.go(step.stage.id, index),
          {
            "data-key": index,
            "data-mark": say("builder.faulty_step_mark"),
            class:
              failed.some((it) => within(it.path, step.listed ? prefix + index : step.path)) &&
              "faulty",
            "aria-current": index === step.index && "step",
          },
        ),
      ),
      step.stage.repeats && button(say("builder.add_step"), add, { class: "add" }),
    ),
    h(
      "div",
      { class: "step-notes" },
      h("input", {
        "aria-label": say("builder.step_notes"),
        placeholder: say("builder.step_notes_prompt"),
        value: asText(step.get(NOTES)),
        oninput: (/** @type {Event} */ event) =>
          snapshot.change({ sheet: step.with(NOTES, typed(event)).sheet }, step.pathOf(NOTES)),
      }),
      step.steps.length > 0 &&
        button(say("builder.remove_step"), remove, {
          class: "quiet",
          ...forItem(step.index, steps),
        }),
    ),
  );
}

/** @param {Snapshot} snapshot @param {Step} step */
function unspentView(snapshot, step) {
  const unspent = asMapping(step.get(UNSPENT));
  const lasting = bundle.budgets.filter((it) => !it.resets && (!it.until || read(unspent, it)));
  const lines = lasting.map((budget) => {
    /** @param {unknown} value */
    const set = (value) =>
      snapshot.change(
        { sheet: step.with(UNSPENT, write(unspent, budget, value)).sheet },
        budget.id,
      );
    return h(
      "label",
      { class: "figure-input" },
      amountInput(say("builder.unspent", { budget: budget.name }), read(unspent, budget), set),
      budget.name,
    );
  });
  return (
    lines.length > 0 &&
    h("div", { class: "panel card" }, h("h3", {}, say("builder.still_unspent")), lines)
  );
}

/** @param {Snapshot} snapshot @param {Step} step */
function waiversView(snapshot, step) {
  const waivers = asList(step.get(WAIVE));
  const lines = waivers.map((waiver, index) => {
    const rest = waivers.filter((_, other) => other !== index);
    const remove = () => snapshot.change({ sheet: step.with(WAIVE, rest).sheet });
    const stated = asMapping(waiver);
    const pairs = "rule" in stated ? [[stated.rule, stated.reason]] : Object.entries(stated);
    return h(
      "li",
      { class: "pick" },
      h(
        "div",
        { class: "what" },
        pairs.map(([rule, why]) =>
          h("div", {}, asText(why), " ", ruleLink(asText(rule), say("builder.see_rule"))),
        ),
      ),
      button("×", remove, {
        class: "remove",
        "aria-label": say("builder.remove_waiver"),
        ...forItem(index, waivers),
      }),
    );
  });
  return (
    lines.length > 0 &&
    h(
      "div",
      { class: "panel card" },
      h("h3", {}, say("builder.waivers")),
      h("ul", { class: "picks" }, lines),
    )
  );
}
