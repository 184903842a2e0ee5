// What a verdict says of the whole character: its derived values, and how it was bought.
import { at } from "./data.js";
import { h } from "./dom.js";
import { say } from "./messages.js";
import { bundle } from "./rules.js";
import { stepAt } from "./step.js";
import { adjusted, price, showValue } from "./wording.js";

/** @param {[Child, Child][]} pairs */
const pairList = (pairs) =>
  pairs.length > 0 &&
  h(
    "dl",
    { class: "pairs" },
    pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** @param {Verdict} verdict @returns {[string, string][]} */
const derivedValues = (verdict) =>
  bundle.derived.map(({ id, name, gives }) => [name, showValue(gives, at(verdict.character, id))]);

/** @param {Verdict} verdict */
export const derivedView = (verdict) => pairList(derivedValues(verdict));

/** @param {string} title @param {Child} content */
const block = (title, content) => h("div", { class: "block" }, h("h3", {}, title), content);

/** @param {Mapping} sheet @param {Verdict} verdict */
export function ledgerView(sheet, verdict) {
  /** @type {Map<string | undefined, {title: string, lines: [Child, Child][]}>} */
  const steps = new Map();
  for (const { path, item, budget, cost, adjustments = [], granted_by } of verdict.ledger) {
    const paid = [
      granted_by
        ? say("builder.granted_by", { source: granted_by })
        : budget && price({ [budget]: cost }),
      ...adjustments.map(adjusted),
    ];
    const step = stepAt(sheet, path);
    const group = steps.get(step?.path) ?? { title: step?.title ?? "", lines: [] };
    group.lines.push([item, paid.filter(Boolean).join(" · ")]);
    steps.set(step?.path, group);
  }
  return (
    steps.size > 0 &&
    h(
      "div",
      { class: "ledger card" },
      h("h2", {}, say("builder.ledger")),
      [...steps.values()].map(({ title, lines }) => block(title, pairList(lines))),
    )
  );
}
