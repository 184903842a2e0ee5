// The finished character, made from the verdict, for the screen and for paper.
import { asList, asMapping, asText, at, isEmpty, read } from "./data.js";
import { h } from "./dom.js";
import { minus } from "./exact.js";
import { say } from "./messages.js";
import { readPick, written } from "./pick-data.js";
import { pickLabel, pickValues } from "./picks.js";
import { grouped, ratedIn, ratedValues, ratingOf } from "./ratings.js";
import { bundle, named } from "./rules.js";
import { NOTES, OPTIONS, stepAt } from "./step.js";
import { nameOf } from "./storage.js";
import { adjusted, entryFacts, figure, price, showRating, showValue } from "./wording.js";

/** @param {[Child, Child][]} pairs @param {string} style */
const pairList = (pairs, style = "") =>
  pairs.length > 0 &&
  h(
    "dl",
    { class: `pairs ${style}` },
    pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** @param {Verdict} verdict @returns {[string, string][]} */
const derivedValues = (verdict) =>
  bundle.derived.map(({ id, name, gives }) => [name, showValue(gives, at(verdict.character, id))]);

/** @param {Verdict} verdict */
export const derivedView = (verdict) => pairList(derivedValues(verdict));

/** @param {Verdict} verdict @param {Section} section */
function ratingsBlock(verdict, section) {
  const plain = asMapping(at(verdict.character, section.id));
  const changed = asMapping(at(verdict.effective, section.id));
  const lines = ratedIn(section, plain, changed).flatMap((rated) => {
    const [rating, effective] = [plain, changed].map((it) => ratingOf(section, it, rated));
    if (rating === undefined && effective === undefined) return [];
    const bonus =
      effective !== undefined &&
      h("small", {}, " ", say("builder.with_bonuses", { rating: showRating(section, effective) }));
    return [{ rated, value: [showRating(section, rating ?? 0), bonus] }];
  });
  return grouped(section, lines).map(([heading, group]) => [
    heading && h("h4", {}, heading),
    pairList(
      group.map(({ rated, value }) => [[rated.name, ratedValues(verdict, section, rated)], value]),
    ),
  ]);
}

/** @param {Verdict} verdict @param {Section} section */
function picksBlock(verdict, section) {
  const lines = verdict.picks
    .filter((pick) => pick.section === section.id)
    .map((pick) => {
      const { entry, fields } = readPick(section.type, written(pick), section);
      const printed = entry && section.entry_rules !== false ? entryFacts(entry, fields) : [];
      const origin = pick.granted_by && say("builder.granted_by", { source: pick.granted_by });
      return h(
        "li",
        {},
        pickLabel(
          section,
          written(pick),
          ...printed,
          ...pickValues(pick),
          origin,
          pick.dormant && say("builder.dormant"),
        ),
      );
    });
  return lines.length > 0 ? [h("ul", {}, lines)] : [];
}

/** @param {string} title @param {Child} content */
const block = (title, content) =>
  content &&
  !(Array.isArray(content) && content.length === 0) &&
  h("div", { class: "block" }, h("h3", {}, title), content);

/** @param {Mapping} sheet @param {Verdict} verdict */
export function sheetView(sheet, verdict) {
  const options = asList(read(sheet, OPTIONS)).map(
    (id) => named(bundle.options, id)?.name ?? asText(id),
  );
  /** @type {[string, string][]} */
  const totals = [];
  for (const { id, name, form } of bundle.sections) {
    const total = at(verdict.character, id);
    if (form === "number" && total) totals.push([name, figure(total)]);
  }
  for (const { id, name, until, resets } of bundle.budgets) {
    const { allowed, spent } = verdict.budgets[id];
    if (!until && !resets && allowed !== spent)
      totals.push([say("builder.budget_left", { budget: name }), figure(minus(allowed, spent))]);
  }
  const notes = read(sheet, NOTES);
  return h(
    "article",
    { class: "character card" },
    h("h2", {}, nameOf(sheet)),
    h(
      "p",
      { class: "muted" },
      [
        bundle.name,
        options.length > 0 && say("builder.options_in_force", { options }),
        !verdict.valid && say("builder.illegal"),
      ]
        .filter(Boolean)
        .join(" · "),
    ),
    pairList(derivedValues(verdict), "tiles"),
    h(
      "div",
      { class: "blocks" },
      bundle.sections.map(
        (it) =>
          it.form !== "number" &&
          block(it.name, (it.form === "picks" ? picksBlock : ratingsBlock)(verdict, it)),
      ),
      block(say("builder.totals"), pairList(totals)),
      block(say("builder.notes"), !isEmpty(notes) && h("p", { class: "notes" }, asText(notes))),
    ),
  );
}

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
      h(
        "div",
        { class: "blocks" },
        [...steps.values()].map(({ title, lines }) => block(title, pairList(lines))),
      ),
    )
  );
}
