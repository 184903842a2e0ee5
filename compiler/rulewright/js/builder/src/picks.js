// A section of picks: what this step takes, what is owned besides, and what it gives up.
import { choose } from "./chooser.js";
import { asList, asMapping, at, read, unlessEmpty, within, write } from "./data.js";
import { button, forItem, h } from "./dom.js";
import { plus } from "./exact.js";
import { readPick } from "./pick-data.js";
import { editPick } from "./pick-form.js";
import { explainRefusal } from "./problems.js";
import { addressOf, bundle, nounOf } from "./rules.js";
import { DROP } from "./step.js";
import { adjusted, factLine, facts, price, ruleLink } from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */

/** An owned pick as a sheet would write it. @param {OwnedPick} pick */
export const written = ({ id, name, choices, fields }) =>
  id === null ? { name, ...fields } : { [id]: choices };

/** The name, and the answers below it. @param {Section} section @param {unknown} raw @param {Child[]} more */
export function pickLabel(section, raw, ...more) {
  const { entry, name, fields, answers } = readPick(section.type, raw, section);
  return h(
    "div",
    { class: "what" },
    h("strong", {}, entry ? ruleLink(addressOf(entry), name) : name),
    factLine([...facts(fields, answers), ...more]),
  );
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section */
export function picksView(snapshot, step, section) {
  const stated = step.get(section);
  const items = asList(stated);
  const path = step.pathOf(section);
  const others = step.verdict.picks.filter(
    (pick) => pick.section === section.id && !within(pick.path, path),
  );
  const lines = [
    ...others.map((pick) => ownedLine(snapshot, step, section, pick)),
    ...dropsOf(step, section).map((_, index) => droppedLine(snapshot, step, section, index)),
    ...items.map((_, index) =>
      takenLine(snapshot, step, section, index, Array.isArray(stated) ? `${path}.${index}` : path),
    ),
  ];
  const noun = section.single ? section.name.toLowerCase() : nounOf(section.type);
  const verb = section.single ? (items.length > 0 ? "Change" : "Choose") : "Add";
  return [
    lines.length > 0 && h("ul", { class: "picks" }, lines),
    step.sells(section) &&
      button(`${verb}…`, () => choose(snapshot, step, section), {
        class: "add",
        "aria-label": `${verb} ${section.single || noun !== "entry" ? noun : `to ${section.name}`}`,
      }),
  ];
}

/** What the ledger says of one purchase. @param {Step} step @param {string} path */
function receipt(step, path) {
  const lines = step.lines(path);
  /** @type {Map<string, Exact>} */
  const cost = new Map();
  for (const { budget, cost: amount } of lines) {
    if (budget) cost.set(budget, plus(cost.get(budget) ?? 0, amount));
  }
  const grants = lines.filter((line) => line.granted_by).map((line) => line.item);
  return [
    price(Object.fromEntries(cost)),
    ...lines.flatMap((line) => line.adjustments ?? []).map(adjusted),
    grants.length > 0 && `Gives ${grants.join(", ")}`,
  ];
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {number} index @param {string} path */
function takenLine(snapshot, step, section, index, path) {
  const items = asList(step.get(section));
  const { name, fields } = readPick(section.type, items[index], section);
  const remove = () =>
    snapshot.change({
      sheet: step.with(
        section,
        items.filter((_, other) => other !== index),
      ).sheet,
    });
  const faulty = snapshot.verdict.problems.some(
    (it) => it.severity === "error" && within(it.path, path),
  );
  return h(
    "li",
    { class: faulty ? "pick faulty" : "pick" },
    pickLabel(section, items[index], ...receipt(step, path)),
    fields.length > 0 &&
      button("Edit", () => editPick(snapshot, step, section, index), {
        "aria-label": `Edit ${name}`,
      }),
    button("×", remove, {
      class: "remove",
      "aria-label": `Remove ${name}`,
      ...forItem(index, items),
    }),
  );
}

/** @param {Step} step @param {Section} section */
const dropsOf = (step, section) =>
  asList(read(asMapping(step.get(DROP)), section, bundle.sections));

/** @param {Step} step @param {Section} section @param {unknown[]} drops */
const dropping = (step, section, drops) =>
  step.with(DROP, write(asMapping(step.get(DROP)), section, unlessEmpty(drops), bundle.sections));

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {OwnedPick} pick */
function ownedLine(snapshot, step, section, pick) {
  const several = Number(at(pick.choices ?? pick.fields, "quantity")) > 1;
  const giveUp = () => {
    const { quantity: _, ...choices } = pick.choices ?? {};
    const one = pick.id && unlessEmpty(choices) ? { [pick.id]: choices } : (pick.id ?? pick.name);
    const after = dropping(step, section, [...dropsOf(step, section), one]);
    const quote = step.quote(after);
    const proceed = () => snapshot.change({ sheet: after.sheet });
    if (quote.problems.length === 0) proceed();
    else explainRefusal(`${pick.name} cannot be given up`, quote, proceed);
  };
  const origin = pick.granted_by ? `From ${pick.granted_by}` : "Taken earlier";
  const label = several ? "Give up one" : "Give up";
  return h(
    "li",
    { class: "owned" },
    pickLabel(section, written(pick), origin, pick.dormant && "Dormant"),
    step.buysBack(section) &&
      !pick.granted_by &&
      button(label, giveUp, { "aria-label": `${label} ${pick.name}`, "data-key": pick.name }),
  );
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {number} index */
function droppedLine(snapshot, step, section, index) {
  const drops = dropsOf(step, section);
  const rest = drops.filter((_, other) => other !== index);
  const { name } = readPick(section.type, drops[index], section);
  const refund = receipt(step, `${step.pathOf(DROP)}.${section.id}.${index}`);
  const keep = () => snapshot.change({ sheet: dropping(step, section, rest).sheet });
  return h(
    "li",
    { class: "dropped" },
    pickLabel(section, drops[index], "Given up", ...refund),
    button("Keep", keep, { "aria-label": `Keep ${name}`, ...forItem(index, drops) }),
  );
}
