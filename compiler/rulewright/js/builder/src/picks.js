// A section of picks: what this step takes, what is owned besides, and what it gives up.
import { answer, choose } from "./chooser.js";
import { asList, asMapping, at, read, unlessEmpty, within, write } from "./data.js";
import { button, forItem, h } from "./dom.js";
import { plus } from "./exact.js";
import { limitsAt, limitsView } from "./limits.js";
import { say } from "./messages.js";
import { readPick, written } from "./pick-data.js";
import { editPick, forThePlayer, slotOf } from "./pick-form.js";
import { explainRefusal } from "./problems.js";
import { bundle } from "./rules.js";
import { whenAnswered } from "./slices.js";
import { DROP, isUnfinished } from "./step.js";
import {
  adjusted,
  amounting,
  derivedFacts,
  entryLink,
  factLine,
  facts,
  nounFrom,
  nounOf,
  price,
} from "./wording.js";

/** @typedef {import("./editor.js").Snapshot} Snapshot */
/** @typedef {import("./step.js").Step} Step */

/** The name, and the answers below it. @param {Section} section @param {unknown} raw @param {Child[]} more */
function pickLabel(section, raw, ...more) {
  const { entry, name, fields, answers } = readPick(section.type, raw, section);
  return h(
    "div",
    { class: "what" },
    h("strong", {}, entry ? entryLink(entry, name) : name),
    factLine([...facts(fields, answers), ...more]),
  );
}

/** @param {OwnedPick | undefined} pick */
const pickValues = (pick) => {
  const values = pick ? derivedFacts(pick.kind, pick.derived) : [];
  return values.map((text) => h("span", { class: "value" }, text));
};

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
    ...step
      .questions(section)
      .filter(({ open }) => open !== 0)
      .map((it) => questionLine(snapshot, step, section, it)),
  ];
  const [text, label] = chooserLabels(section, items.length > 0);
  return [
    lines.length > 0 && h("ul", { class: "picks" }, lines),
    step.sells(section) &&
      button(text, () => choose(snapshot, step, section), {
        class: "add",
        "aria-label": label,
      }),
  ];
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {Question} question */
function questionLine(snapshot, step, section, question) {
  const { source, options, open } = question;
  const words =
    options.length === 1
      ? say("builder.gift_to_fill_in", { source, name: options[0].name })
      : say("builder.gifts_to_choose", { source, ...amounting(open) });
  return h(
    "li",
    { class: "question todo" },
    h("div", { class: "what" }, words),
    button(say("builder.ask_choose"), () => answer(snapshot, step, section, question), {
      class: "primary",
      "aria-label": say("builder.choose_gift", {
        name: options.length === 1 ? options[0].name : section.name,
        source,
      }),
    }),
  );
}

/** The text of the button that opens the chooser, and its spoken name. @param {Section} section @param {boolean} filled */
function chooserLabels(section, filled) {
  if (!section.single) {
    const values = { ...nounOf(section.type), section: section.name };
    return [say("builder.ask_add"), say("builder.add_pick", values)];
  }
  const noun = nounFrom(section.name);
  return filled
    ? [say("builder.ask_change"), say("builder.change_pick", noun)]
    : [say("builder.ask_choose"), say("builder.choose_pick", noun)];
}

/** What the ledger says of one purchase. @param {Step} step @param {string} path @param {string} [giver] of the purchase itself */
function receipt(step, path, giver) {
  const lines = step.lines(path);
  /** @type {Map<string, Exact>} */
  const cost = new Map();
  for (const { budget, cost: amount } of lines) {
    if (budget) cost.set(budget, plus(cost.get(budget) ?? 0, amount));
  }
  const grants = lines
    .filter(({ granted_by }) => granted_by && granted_by !== giver)
    .map((line) => line.item);
  return [
    giver && say("builder.granted_by", { source: giver }),
    price(Object.fromEntries(cost)),
    ...lines.flatMap((line) => line.adjustments ?? []).map(adjusted),
    grants.length > 0 && say("builder.gives", { grants }),
  ];
}

/** @param {Snapshot} snapshot @param {Step} step @param {Section} section @param {number} index @param {string} path */
function takenLine(snapshot, step, section, index, path) {
  const items = asList(step.get(section));
  const { entry, custom, name } = readPick(section.type, items[index], section);
  const question = step.questions(section).find(({ answers }) => answers.includes(path));
  const slot = { ...slotOf(step, section, index), question };
  const owned = step.verdict.picks.find(
    (it) => it.section === section.id && it.path === path && it.name === name,
  );
  const remove = () =>
    snapshot.change({
      sheet: step.with(
        section,
        items.filter((_, other) => other !== index),
      ).sheet,
    });
  const faulty = snapshot.verdict.problems.some(
    (it) => it.severity === "error" && !isUnfinished(it) && within(it.path, path),
  );
  const editable = (entry || custom) && forThePlayer(slot, entry).length > 0;
  return h(
    "li",
    { class: faulty ? "pick faulty" : "pick" },
    pickLabel(
      section,
      items[index],
      ...pickValues(owned),
      ...limitsView(step, editable ? limitsAt(step, path) : []),
      ...receipt(step, path, question?.source),
    ),
    editable &&
      button(say("builder.edit"), () => editPick(snapshot, slot, items[index]), {
        "aria-label": say("builder.edit_named", { name }),
      }),
    button("×", remove, {
      class: "remove",
      "aria-label": say("builder.remove_named", { name }),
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
    else explainRefusal(say("builder.cannot_give_up", { name: pick.name }), quote, proceed);
  };
  const origin = pick.granted_by
    ? say("builder.granted_by", { source: pick.granted_by })
    : say("builder.taken_earlier");
  const text = say(several ? "builder.give_up_one" : "builder.give_up");
  const label = say(several ? "builder.give_up_one_named" : "builder.give_up_named", {
    name: pick.name,
  });
  return h(
    "li",
    { class: "owned" },
    pickLabel(
      section,
      written(pick),
      ...pickValues(pick),
      origin,
      pick.dormant && say("builder.dormant"),
    ),
    step.mayDrop(pick) &&
      button(text, () => whenAnswered(giveUp), { "aria-label": label, "data-key": pick.name }),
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
    pickLabel(section, drops[index], say("builder.given_up"), ...refund),
    button(say("builder.keep"), keep, {
      "aria-label": say("builder.keep_named", { name }),
      ...forItem(index, drops),
    }),
  );
}
