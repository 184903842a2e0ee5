// Live dice on the page of a roll or of a table.
import { copiesIn, referenceTo } from "./copies.js";
import { at, isEmpty, same } from "./data.js";
import { button, fill, h } from "./dom.js";
import { roughly } from "./exact.js";
import { recordForm } from "./forms.js";
import { kept, watchKept } from "./kept.js";
import { say, sayWith } from "./messages.js";
import { book, bundle, entriesOf, makeRoomFor, runtime, sectionAt } from "./rules.js";
import { diceView, realDice, refusalView } from "./throws.js";
import { capital, facts, showValue, spaced } from "./wording.js";

/** @typedef {import("rulewright-runtime").Throw} Throw */
/** @typedef {import("rulewright-runtime").Thrown & {result: Child, brief: string}} Outcome */

const MOST_REMEMBERED = 12;

/** Of each roller that reads a character. @type {(() => void)[]} */
const refreshers = [];

for (const place of document.querySelectorAll(".roller")) {
  const table = bundle.tables.find(({ id }) => id === place.getAttribute("data-table"));
  const roll = bundle.rolls.find(
    ({ id }) => id === (table?.roll ?? place.getAttribute("data-roll")),
  );
  if (roll) fill(place, rollerView(roll, table));
}
if (refreshers.length > 0) {
  const renew = async () => {
    await makeRoomFor([...kept().sheets.values()]);
    for (const refresh of refreshers) refresh();
  };
  watchKept(renew);
  renew();
}

/** Something to start from, so that the first press rolls. @param {Field} field @param {OwnedPick[]} owned */
function firstValue({ type, min, max }, owned) {
  if (type.section) return copiesIn(sectionAt(type.section), owned).map(referenceTo)[0];
  if (type.base === "character") return {};
  if (type.dice) return "2d6";
  if (type.base !== "int" && type.base !== "number")
    return type.words?.[0] ?? (type.base === "entry" ? entriesOf(type)[0]?.id : undefined);
  if (min !== undefined && roughly(min) > 1) return min;
  return max !== undefined && roughly(max) < 1 ? max : 1;
}

/** With those of play. A sheet that cannot be opened is explained when it rolls. @param {string} key */
function picksOf(key) {
  try {
    return key ? book.status(key, { sheets: kept().sheets }).picks : [];
  } catch (error) {
    if (error instanceof runtime.InputError || error instanceof runtime.RuleError) return [];
    throw error;
  }
}

/**
 * Who rolls, and with what. It follows the kept characters, and keeps the answers that still fit.
 * @param {Field[]} fields @param {boolean} readsCharacter
 */
function inputsForm(fields, readsCharacter) {
  const types = fields.map(({ type }) => type.item ?? type);
  const hasRoller = readsCharacter || types.some(({ section }) => section);
  const [who, place] = [h("select", { onchange: choose }), h("div", {})];
  /** @type {string | undefined} */
  let chosen;
  /** @type {unknown} */
  let offered;
  let value = /** @type {() => Mapping} */ (() => ({}));

  function choose() {
    chosen = who.value;
    refresh();
  }

  function refresh() {
    const { characters } = kept();
    const all = [...characters, { id: "", name: say("builder.blank_character") }];
    const { id: key } = all.find(({ id }) => id === chosen) ?? all[0];
    const owned = types.some(({ section }) => section) ? picksOf(key) : [];
    if (same(offered, [characters, key, owned])) return;
    offered = [characters, key, owned];
    fill(
      who,
      all.map(({ id, name }) => h("option", { value: id, selected: id === key }, name)),
    );
    const before = value();
    /** @param {Type} type @param {unknown} answer @returns {boolean} */
    const isGone = (type, answer) => {
      if (type.item)
        return Array.isArray(answer) && answer.some((it) => isGone(type.item ?? type, it));
      if (type.section)
        return !copiesIn(sectionAt(type.section), owned).some((it) =>
          same(referenceTo(it), answer),
        );
      return (
        type.base === "character" && !isEmpty(answer) && !characters.some(({ id }) => id === answer)
      );
    };
    const given = fields.map((field) => {
      const answer = at(before, field.id);
      if (answer !== undefined && !isGone(field.type, answer)) return [field.id, answer];
      const required = !field.optional && field.default === undefined;
      return [field.id, required ? firstValue(field, owned) : undefined];
    });
    // The page describes each input already.
    const plain = fields.map((field) => ({ ...field, text: undefined }));
    const form = recordForm(plain, Object.fromEntries(given), undefined, owned);
    value = form.value;
    fill(place, form.element);
  }

  refresh();
  if (hasRoller || types.some(({ base }) => base === "character")) refreshers.push(refresh);
  return {
    element: [
      hasRoller && h("label", { class: "who" }, sayWith("builder.roll_for", { character: who })),
      place,
    ],
    value: () => ({
      inputs: value(),
      sheet: (hasRoller && who.value) || undefined,
      sheets: kept().sheets,
    }),
  };
}

/**
 * @param {typeof bundle.rolls[0]} roll
 * @param {typeof bundle.tables[0]} [table]
 */
function rollerView(roll, table) {
  const form = inputsForm(table ? [] : (roll.inputs ?? []), Boolean(roll.reads_character));
  const output = h("div", { class: "outcome", role: "status" });
  const earlier = h("p", { class: "muted" });
  /** @type {string[]} */
  const history = [];
  /** As they were when the roll began, since its dice were asked for by them. @type {ReturnType<typeof form.value>} */
  let asked;

  /** @param {Throw} dice */
  function outcomeOf(dice) {
    const { inputs, ...characters } = asked;
    const options = { ...characters, ...dice };
    return table ? draw(table, options) : throwDice(roll, inputs, options);
  }

  /** @param {Outcome} outcome */
  function show(outcome) {
    const results = history.slice(0, MOST_REMEMBERED);
    fill(output, outcome.result, diceView(outcome));
    fill(earlier, results.length > 0 && say("builder.earlier_results", { results }));
    history.unshift(outcome.brief);
  }

  const real = realDice(outcomeOf, show);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    real.stop();
    asked = form.value();
    try {
      show(outcomeOf({}));
    } catch (error) {
      fill(output, refusalView(error));
    }
  }

  function throwReal() {
    fill(output);
    asked = form.value();
    real.start();
  }

  const label = table ? say("builder.draw_form") : say("builder.roll_form");
  return h(
    "form",
    { class: "app card", "aria-label": label, onsubmit },
    h("div", { oninput: real.stop }, form.element),
    h(
      "div",
      { class: "throw" },
      h(
        "button",
        { type: "submit", class: "primary" },
        table ? say("builder.draw") : say("builder.roll"),
      ),
      button(say("builder.score_real_dice"), throwReal),
    ),
    real.element,
    output,
    earlier,
  );
}

/** @param {typeof bundle.rolls[0]} roll @param {Mapping} inputs @param {Throw} options @returns {Outcome} */
function throwDice(roll, inputs, options) {
  const rolled = book.roll(roll.id, inputs, options);
  const { parts } = roll.gives;
  if (!parts) {
    const brief = capital(showValue(roll.gives, rolled.result));
    return { ...rolled, brief, result: h("strong", { class: "result" }, brief) };
  }
  const shown = parts.map(({ id, type }) => capital(showValue(type, at(rolled.result, id))));
  const results = parts.map(({ id }, position) =>
    h("div", {}, h("dt", {}, spaced(id)), h("dd", { class: "result" }, shown[position])),
  );
  return { ...rolled, brief: shown.join(" / "), result: h("dl", { class: "results" }, results) };
}

/** @param {typeof bundle.tables[0]} table @param {Throw} options @returns {Outcome} */
function draw(table, options) {
  const drawn = book.draw(table.id, options);
  const rows = drawn.rows.map(({ key, cells, depth }) => {
    const stated = table.columns.filter(({ id, default: usual }, position) => {
      const value = at(cells, id);
      return id !== table.again && !isEmpty(value) && (position === 0 || value !== usual);
    });
    // A figure or a tick from a later column would mean nothing without its name.
    const head = stated.find(
      (it) => it === table.columns[0] || it.type.kinds || it.type.base === "text",
    );
    const rest = facts(
      stated.filter((it) => it !== head),
      { ...cells },
    );
    const title = head ? showValue(head.type, at(cells, head.id)) : rest.shift();
    const count = Number(at(cells, table.again ?? "") ?? 0);
    return {
      depth,
      key: showValue(table.key.type, key),
      title: title ?? (count > 0 ? say("builder.draw_again", { count }) : say("builder.empty_row")),
      rest: rest.join(" · "),
    };
  });
  const items = rows.map(({ depth, key, title, rest }) =>
    h(
      "li",
      { style: `--depth: ${depth}` },
      sayWith("builder.drawn_row", { key, row: h("strong", {}, title) }),
      rest && h("small", {}, rest),
    ),
  );
  return { ...drawn, brief: rows[0].key, result: h("ul", { class: "drawn" }, items) };
}
