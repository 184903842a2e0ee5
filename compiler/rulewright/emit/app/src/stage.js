// One stage: its steps, and a panel for each section of the step on show.
import { leftText, standing } from "./budgets.js";
import {
  asList,
  asMapping,
  asText,
  at,
  isEmpty,
  read,
  unlessEmpty,
  within,
  word,
  write,
} from "./data.js";
import { button, h, typed } from "./dom.js";
import { picksView } from "./picks.js";
import { problemList } from "./problems.js";
import { ratedIn, ratingOf, ratingsView } from "./ratings.js";
import { bundle, entriesOf, runtime } from "./rules.js";
import { isUnfinished, NOTES, START, WAIVE } from "./step.js";
import { blurb, figure, ruleLink } from "./wording.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./budgets.js").Balance} Balance */

/** With no more lines than this, all the ratings of a step start unfolded. */
const FEW_RATINGS = 24;
const UNSPENT = word("budgets");

/** @param {Draft} draft @param {Step} step @param {Balance[]} balances */
export function stageView(draft, step, balances) {
  const { stage } = step;
  const sections = bundle.sections.filter(
    (it) => step.sells(it) || step.buysBack(it) || !isEmpty(step.get(it)),
  );
  const ofStep = draft.verdict.problems.filter(
    (it) =>
      within(it.path, step.path) &&
      !isUnfinished(it) &&
      !sections.some((s) => within(it.path, step.pathOf(s))),
  );
  const rated = sections.filter(({ form }) => form === "ratings");
  const few = rated.flatMap(({ type }) => entriesOf(type)).length <= FEW_RATINGS;
  return [
    h(
      "h2",
      { class: "stage-title", tabindex: -1 },
      stage === START ? stage.name : ruleLink(`stages.${stage.id}`, stage.name),
    ),
    blurb(stage),
    (stage.repeats || step.steps.length > 1) && stepsView(draft, step),
    problemList(draft, ofStep),
    sections.map((section) => panel(draft, step, section, balances, few || section === rated[0])),
    stage === START && unspentView(draft, step),
    waiversView(draft, step),
  ];
}

/** @param {Draft} draft @param {Step} step */
function stepsView(draft, step) {
  const steps = step.steps.length > 0 ? step.steps : [{}];
  const add = () => draft.change({ sheet: step.withSteps([...steps, {}]), step: steps.length });
  const rest = steps.filter((_, index) => index !== step.index);
  const remove = () => draft.change({ sheet: step.withSteps(unlessEmpty(rest)) });
  const prefix = step.path.replace(/\d+$/, "");
  const failed = draft.verdict.problems.filter(
    (it) => it.severity === "error" && !isUnfinished(it),
  );
  return h(
    "div",
    { class: "steps" },
    h(
      "div",
      { class: "buttons", role: "group", "aria-label": "Steps" },
      steps.map((_, index) =>
        button(`Step ${index + 1}`, () => draft.go(step.stage.id, index), {
          "data-key": index,
          class:
            failed.some((it) => within(it.path, step.listed ? prefix + index : step.path)) &&
            "faulty",
          "aria-current": index === step.index && "step",
        }),
      ),
      step.stage.repeats && button("Add a step", add, { class: "add" }),
    ),
    h(
      "div",
      { class: "step-notes" },
      h("input", {
        "aria-label": "Notes on this step",
        placeholder: "What happened? (optional)",
        value: asText(step.get(NOTES)),
        oninput: (/** @type {Event} */ event) =>
          draft.change({ sheet: step.with(NOTES, typed(event)).sheet }, step.pathOf(NOTES)),
      }),
      step.steps.length > 0 && button("Remove this step", remove, { class: "quiet" }),
    ),
  );
}

/** @param {Draft} draft @param {Step} step @param {Section} section @param {Balance[]} balances @param {boolean} unfolded */
function panel(draft, step, section, balances, unfolded) {
  const path = step.pathOf(section);
  const all = draft.verdict.problems;
  const problems = all.filter((it) => within(it.path, path) && !isUnfinished(it));
  const needed = all.some(
    (it) => it.rule === `sections.${section.id}.required` && within(it.path, step.path),
  );
  const terms = step.stage.buy?.find((it) => it.section === section.id);
  const paying = [...(terms?.use_first ?? []), ...(terms?.pay ?? [])].map((it) => it.budget);
  const heading = [
    h("h3", {}, section.name),
    needed && h("span", { class: "badge" }, "Required"),
    balances
      .filter(({ budget }) => balances.length > 1 && paying.includes(budget.id))
      .map((it) =>
        h("span", { class: `purse ${standing(it)}` }, `${it.budget.name}: ${leftText(it)}`),
      ),
  ];
  const attributes = { class: `panel card ${section.form}-panel`, "data-key": section.id };
  if (section.form !== "ratings") {
    const view = section.form === "picks" ? picksView : numberView;
    const head = h("div", { class: "panel-head" }, heading);
    return h(
      "div",
      attributes,
      head,
      blurb(section),
      problemList(draft, problems),
      view(draft, step, section),
    );
  }
  const key = `${step.stage.id}.${section.id}`;
  const open =
    draft.panels.get(key) ?? (unfolded || problems.some((it) => it.severity === "error"));
  draft.panels.set(key, open);
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    draft.panels.set(key, !open);
    draft.render();
  };
  return h(
    "details",
    { ...attributes, open },
    h("summary", { class: "panel-head", onclick }, heading, !open && digest(step, section)),
    open && [blurb(section), ratingsView(draft, step, section), problemList(draft, problems)],
  );
}

/** What a folded panel holds. @param {Step} step @param {Section} section */
function digest(step, section) {
  const stated = asMapping(step.get(section));
  const parts = ratedIn(section, stated).flatMap((rated) => {
    const rating = ratingOf(section, stated, rated);
    return isEmpty(rating) ? [] : [`${rated.name} ${figure(rating)}`];
  });
  return parts.length > 0 && h("span", { class: "digest" }, parts.join(", "));
}

/** Only a plain whole number is converted, so that `4.` can still become `4.5`. @param {string} label @param {unknown} value @param {(value: unknown) => void} set */
const amountInput = (label, value, set) =>
  h("input", {
    class: "amount",
    "aria-label": label,
    autocomplete: "off",
    placeholder: "0",
    value: asText(value),
    oninput: (/** @type {Event} */ event) => {
      const number = runtime.parseNumber(typed(event));
      set(number !== null && `${number}` === typed(event) ? number : unlessEmpty(typed(event)));
    },
  });

/** @param {Draft} draft @param {Step} step @param {Section} section */
function numberView(draft, step, section) {
  /** @param {unknown} value */
  const set = (value) =>
    draft.change({ sheet: step.with(section, value).sheet }, step.pathOf(section));
  const total = at(step.verdict.character, section.id);
  return h(
    "div",
    { class: "figure-input" },
    amountInput(section.name, step.get(section), set),
    step.index > 0 &&
      total !== undefined &&
      h("small", { class: "muted" }, `${figure(total)} so far`),
  );
}

/** @param {Draft} draft @param {Step} step */
function unspentView(draft, step) {
  const unspent = asMapping(step.get(UNSPENT));
  const lasting = bundle.budgets.filter((it) => !it.resets && (!it.until || read(unspent, it)));
  const lines = lasting.map((budget) => {
    /** @param {unknown} value */
    const set = (value) =>
      draft.change({ sheet: step.with(UNSPENT, write(unspent, budget, value)).sheet }, budget.id);
    return h(
      "label",
      { class: "figure-input" },
      amountInput(`Unspent ${budget.name}`, read(unspent, budget), set),
      budget.name,
    );
  });
  return lines.length > 0 && h("div", { class: "panel card" }, h("h3", {}, "Still unspent"), lines);
}

/** @param {Draft} draft @param {Step} step */
function waiversView(draft, step) {
  const waivers = asList(step.get(WAIVE));
  const lines = waivers.map((waiver, index) => {
    const rest = waivers.filter((_, other) => other !== index);
    const remove = () => draft.change({ sheet: step.with(WAIVE, rest).sheet });
    const stated = asMapping(waiver);
    const pairs = "rule" in stated ? [[stated.rule, stated.reason]] : Object.entries(stated);
    return h(
      "li",
      { class: "pick" },
      h(
        "div",
        { class: "what" },
        pairs.map(([rule, why]) =>
          h("div", {}, asText(why), " ", ruleLink(asText(rule), "See the rule")),
        ),
      ),
      button("×", remove, { class: "remove", "aria-label": "Remove this waiver" }),
    );
  });
  return (
    lines.length > 0 &&
    h(
      "div",
      { class: "panel card" },
      h("h3", {}, "Waived by the GM"),
      h("ul", { class: "picks" }, lines),
    )
  );
}
