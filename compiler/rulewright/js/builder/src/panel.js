// The frame around one section of a step: its heading, its budgets, its rules and its problems.

import { addressOf } from "rulewright-runtime/values/address.js";
import { balancesView } from "./budgets.js";
import {
  asList,
  asMapping,
  asText,
  at,
  isEmpty,
  read,
  unlessEmpty,
  within,
  write,
} from "./data.js";
import { button, h, typed } from "./dom.js";
import { limitsIn, limitsView } from "./limits.js";
import { commas, say } from "./messages.js";
import { picksView } from "./picks.js";
import { problemList, reasons, toneOf } from "./problems.js";
import { headingsOf, ratedIn, ratingOf, ratingsView } from "./ratings.js";
import { bundle, entriesOf, kindsOf, named, runtime } from "./rules.js";
import { isEvident, OPTIONS, SHEET_KEYS } from "./step.js";
import { blurb, figure, showRating } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */
/** @typedef {import("./budgets.js").Balance} Balance */

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {Balance[]} balances @param {boolean} unfolded */
export function panel(snapshot, step, section, balances, unfolded) {
  const path = step.pathOf(section);
  const all = snapshot.verdict.problems;
  const problems = all.filter((it) => within(it.path, path) && !isEvident(it));
  const needed = all.some(
    (it) => it.rule === addressOf("sections", section.id, "required") && within(it.path, step.path),
  );
  const errors = problems.filter((it) => toneOf(it) === "error").length;
  const warnings = problems.filter((it) => toneOf(it) === "warning").length;
  const closed = closedView(snapshot, step, section);
  const checks = [...(step.stage.checks ?? []), ...bundle.checks];
  const [kind, otherKind] = kindsOf(section.type);
  const described =
    section.text || !kind || otherKind || section.entry_rules === false ? section : kind;
  const about = [described, ...checks.filter((it) => it.about === section.id)].map(blurb);
  // A limit with the name of a group of ratings stands beside that group.
  const groups = section.form === "ratings" ? headingsOf(section) : [];
  const limits = limitsIn(step, section).filter(({ name }) => !groups.includes(name));
  const heading = [
    h("h3", {}, section.name),
    needed && h("span", { class: "badge" }, say("builder.required")),
    errors > 0 &&
      h("span", { class: "badge bad" }, say("builder.problem_count", { count: errors })),
    warnings > 0 &&
      h("span", { class: "badge" }, say("builder.warning_count", { count: warnings })),
    !closed && [balancesView(step, section, balances), limitsView(step, limits)],
  ];
  const attributes = {
    class: `panel card ${section.form}-panel${closed ? " closed" : ""}`,
    "data-key": section.id,
  };
  if (section.form !== "ratings") {
    const view = section.form === "picks" ? picksView : numberView;
    const head = h("div", { class: "panel-head" }, heading);
    return h(
      "div",
      attributes,
      head,
      closed || about,
      problemList(snapshot, problems),
      view(snapshot, step, section),
    );
  }
  if (closed) return h("div", attributes, h("div", { class: "panel-head" }, heading), closed);
  const key = `${step.stage.id}.${section.id}`;
  const open = snapshot.editor.panels.get(key) ?? (unfolded || errors + warnings > 0);
  snapshot.editor.panels.set(key, open);
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    snapshot.editor.panels.set(key, !open);
    snapshot.editor.render();
  };
  return h(
    "details",
    { ...attributes, open },
    h("summary", { class: "panel-head", onclick }, heading, !open && digest(step, section)),
    open && [about, ratingsView(snapshot, step, section), problemList(snapshot, problems)],
  );
}

/**
 * Why this character can have nothing at all in an empty section, found by trying one thing.
 * @param {Snapshot} snapshot @param {Step} step @param {Section} section
 */
function closedView(snapshot, step, section) {
  const general = section.requires?.filter(({ holds }) => !holds.takes?.length) ?? [];
  if (general.length === 0 || !isEmpty(step.get(section))) return false;
  const [first] = entriesOf(section.type);
  const owned = !isEmpty(at(step.verdict.character, section.id));
  if (!first || owned) return false;
  const trial = step.with(section, section.form === "picks" ? first.id : { [first.id]: 1 });
  const { problems } = step.quote(trial);
  const broken = general.find(({ address }) => problems.some(({ rule }) => rule === address));
  if (!broken) return false;
  const [operation, id] = asList(broken.holds.tree);
  const option = operation === "option" && named(bundle.options, id);
  if (!option) return reasons(problems.filter(({ rule }) => rule === broken.address));
  const options = [...asList(read(snapshot.sheet, OPTIONS)), option.id];
  const use = () => snapshot.change({ sheet: write(snapshot.sheet, OPTIONS, options, SHEET_KEYS) });
  return h(
    "p",
    { class: "blurb" },
    say("builder.optional_rule"),
    " ",
    button(say("builder.use_option", { option: option.name }), use, { class: "quiet" }),
  );
}

/** What a folded panel holds. @param {Step} step @param {Section} section */
function digest(step, section) {
  const stated = asMapping(step.get(section));
  const parts = ratedIn(section, stated).flatMap((rated) => {
    const rating = ratingOf(section, stated, rated);
    return isEmpty(rating)
      ? []
      : [
          say("common.entry_with_figure", {
            entry: rated.name,
            figure: showRating(section, rating),
          }),
        ];
  });
  return parts.length > 0 && h("span", { class: "digest" }, commas(parts));
}

/** Only a plain whole number is converted, so that `4.` can still become `4.5`. @param {string} label @param {unknown} value @param {(value: unknown) => void} set */
export const amountInput = (label, value, set) =>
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

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
function numberView(snapshot, step, section) {
  /** @param {unknown} value */
  const set = (value) =>
    snapshot.change({ sheet: step.with(section, value).sheet }, step.pathOf(section));
  const total = at(step.verdict.character, section.id);
  // Earlier steps and grants add to it.
  const differs = total !== (runtime.parseNumber(step.get(section) || 0) ?? total);
  return h(
    "div",
    { class: "figure-input" },
    amountInput(section.name, step.get(section), set),
    (step.index > 0 || differs) &&
      total !== undefined &&
      h("small", { class: "muted" }, say("builder.total_so_far", { total: figure(total) })),
  );
}
