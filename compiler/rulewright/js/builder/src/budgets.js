// What is left to spend in a step.

import { addressOf } from "rulewright-runtime/values/address.js";
import { write } from "./data.js";
import { h } from "./dom.js";
import { minus, roughly } from "./exact.js";
import { say, sayWith } from "./messages.js";
import { bundle, runtime } from "./rules.js";
import { memoize } from "./slices.js";
import { SHEET_KEYS } from "./step.js";
import { amounting, figure, ruleLink } from "./wording.js";

/** @typedef {import("./step.js").Step} Step */
/** @typedef {{budget: Budget, allowed: Exact, left: Exact}} Balance */

const FEW = 2;

const shortened = memoize((/** @type {number} */ stages) =>
  runtime.loadRulebook({ ...bundle, stages: bundle.stages.slice(0, stages) }),
);

/** The totals if the game ended after so many stages. */
const totalsAfter = memoize(
  (/** @type {number} */ stages, /** @type {Mapping} */ sheet) =>
    shortened(stages).validate(sheet).budgets,
);

/** A verdict adds up all the lives of a budget that resets, so the earlier ones are taken off. @param {Step} step @param {Budget} budget */
function presentLife(step, budget) {
  const stages = bundle.stages.indexOf(step.stage);
  const earlier = budget.resets === "step" ? step.steps.slice(0, step.index) : [];
  const sheet = step.upToHere();
  const now = totalsAfter(stages + 1, sheet)[budget.id];
  const past = write(sheet, step.stage, earlier.length > 0 ? earlier : undefined, SHEET_KEYS);
  const before = totalsAfter(stages + Math.sign(earlier.length), past)[budget.id];
  return { allowed: minus(now.allowed, before.allowed), spent: minus(now.spent, before.spent) };
}

/** @param {Step} step @returns {Balance[]} */
export function balances(step) {
  const all = bundle.budgets
    .filter((budget) => budget.stages?.includes(step.stage.id))
    .map((budget) => {
      const { allowed, spent } = budget.resets
        ? presentLife(step, budget)
        : step.verdict.budgets[budget.id];
      return { budget, allowed, left: minus(allowed, spent) };
    });
  return all.length > FEW ? all.filter(({ allowed, left }) => allowed !== 0 || left !== 0) : all;
}

/** @param {Balance} balance */
const leftText = ({ left }) =>
  roughly(left) < 0
    ? say("builder.over", amounting(minus(0, left)))
    : say("builder.left", amounting(left));

/** @param {Balance} balance */
const standing = ({ left }) => ["over", "spent", "open"][Math.sign(roughly(left)) + 1];

/** What is left of each budget that pays for the section. @param {Step} step @param {Section} section @param {Balance[]} list */
export const balancesView = (step, section, list) =>
  list
    .filter(({ budget }) => step.paying(section).includes(budget.id))
    .map((it) =>
      h(
        "span",
        { class: `balance ${standing(it)}` },
        say("builder.balance", { budget: it.budget.name, balance: leftText(it) }),
      ),
    );

/** @param {Balance[]} list */
export const budgetsView = (list) =>
  list.length > 0 &&
  h(
    "ul",
    { class: "budgets", "aria-label": say("builder.budgets"), tabindex: 0 },
    list.map((balance) => {
      const { budget, allowed, left } = balance;
      const share = roughly(left) < 0 ? 1 : Math.min(1, roughly(left) / (roughly(allowed) || 1));
      const words = sayWith("builder.balance_of", {
        balance: h("b", {}, leftText(balance)),
        allowed: figure(allowed),
      });
      return h(
        "li",
        { class: `budget ${standing(balance)}`, "data-key": budget.id, style: `--share: ${share}` },
        ruleLink(addressOf("budgets", budget.id), budget.name),
        " ",
        h(
          "span",
          {},
          words.map((it) => (typeof it === "string" ? h("small", {}, it) : it)),
        ),
      );
    }),
  );
