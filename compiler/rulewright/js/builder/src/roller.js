// Live dice on the page of a roll or of a table.
import { at } from "./data.js";
import { fill, h } from "./dom.js";
import { roughly } from "./exact.js";
import { recordForm } from "./forms.js";
import { say, sayWith } from "./messages.js";
import { book, bundle, entriesOf, runtime } from "./rules.js";
import { nameOf, storedCharacters } from "./storage.js";
import { capital, facts, sentence, showValue, spaced } from "./wording.js";

/** @typedef {import("rulewright-runtime").Throw} Throw */
/** @typedef {import("rulewright-runtime").Thrown & {result: Child, brief: string}} Outcome */

const MOST_DICE_SHOWN = 120;
const MOST_REMEMBERED = 12;

for (const place of document.querySelectorAll(".roller")) {
  const table = bundle.tables.find(({ id }) => id === place.getAttribute("data-table"));
  const roll = bundle.rolls.find(
    ({ id }) => id === (table?.roll ?? place.getAttribute("data-roll")),
  );
  if (roll) fill(place, rollerView(roll, table));
}

/** Something to start from, so that the first press rolls. @param {Field} field */
function firstValue({ type, min, max }) {
  if (type.dice) return "2d6";
  if (type.base !== "int" && type.base !== "number")
    return type.words?.[0] ?? (type.base === "entry" ? entriesOf(type)[0]?.id : undefined);
  if (min !== undefined && roughly(min) > 1) return min;
  return max !== undefined && roughly(max) < 1 ? max : 1;
}

/**
 * @param {typeof bundle.rolls[0]} roll
 * @param {typeof bundle.tables[0]} [table]
 */
function rollerView(roll, table) {
  const fields = table ? [] : (roll.inputs ?? []);
  const required = fields.filter((field) => !field.optional && field.default === undefined);
  // The page describes each input already.
  const inputs = recordForm(
    fields.map((field) => ({ ...field, text: undefined })),
    Object.fromEntries(required.map((field) => [field.id, firstValue(field)])),
  );
  const characters = roll.reads_character ? storedCharacters() : [];
  const who = h(
    "select",
    {},
    characters.map(({ sheet }) => h("option", {}, nameOf(sheet))),
    h("option", {}, say("builder.blank_character")),
  );
  const real = h("input", { placeholder: say("builder.faces_prompt"), autocomplete: "off" });
  const output = h("div", { class: "outcome", role: "status" });
  const earlier = h("p", { class: "muted" });
  /** @type {string[]} */
  const history = [];

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    try {
      const options = { faces: facesOf(real.value), sheet: characters[who.selectedIndex]?.sheet };
      const outcome = table ? draw(table, options) : throwDice(roll, inputs.value(), options);
      fill(output, outcome.result, diceView(outcome));
      fill(
        earlier,
        history.length > 0 &&
          say("builder.earlier_results", { results: history.slice(0, MOST_REMEMBERED) }),
      );
      history.unshift(outcome.brief);
    } catch (error) {
      if (!(error instanceof runtime.InputError || error instanceof runtime.RuleError)) throw error;
      fill(output, h("p", { class: "bad" }, sentence(error.message)));
    }
  }

  return h(
    "form",
    {
      class: "app card",
      "aria-label": table ? say("builder.draw_form") : say("builder.roll_form"),
      onsubmit,
    },
    inputs.element,
    h(
      "div",
      { class: "throw" },
      h(
        "button",
        { type: "submit", class: "primary" },
        table ? say("builder.draw") : say("builder.roll"),
      ),
      roll.reads_character && h("label", {}, sayWith("builder.roll_for", { character: who })),
      h("label", { class: "muted" }, sayWith("builder.score_real_dice", { faces: real })),
    ),
    output,
    earlier,
  );
}

/** Commas part the faces. So do spaces among numbers, but a name may have spaces. @param {string} text */
function facesOf(text) {
  const faces = text.split(/[,;]/).flatMap((part) => {
    const words = part.split(/\s+/).filter(Boolean);
    return words.every((word) => runtime.parseNumber(word) !== null) ? words : [part.trim()];
  });
  return faces.length > 0 ? faces : undefined;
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
  const [first, ...others] = table.columns;
  const rows = drawn.rows.map(({ key, cells, depth }) => {
    const stated = others.filter((it) => it.id !== table.again && at(cells, it.id) !== it.default);
    return {
      depth,
      key: showValue(table.key.type, key),
      title: showValue(first.type, at(cells, first.id)),
      rest: facts(stated, { ...cells }).join(" · "),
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

/** @param {Outcome} outcome */
function diceView({ faces, sides, dice: ids }) {
  const dice = faces.slice(0, MOST_DICE_SHOWN).map((face, index) => {
    const listed = bundle.rolls.find(({ id }) => id === ids?.[index]);
    return h(
      "li",
      {},
      h("b", {}, listed ? showValue(listed.gives, face) : `${face}`),
      " ",
      h("small", {}, listed?.name ?? say("builder.die", { sides: sides[index] })),
    );
  });
  const more = faces.length - dice.length;
  return (
    dice.length > 0 &&
    h(
      "ul",
      { class: "dice", "aria-label": say("builder.dice") },
      dice,
      more > 0 && h("li", {}, say("builder.more_dice", { count: more })),
    )
  );
}
