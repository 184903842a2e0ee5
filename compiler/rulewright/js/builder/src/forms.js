// A form for any typed value: choices, the fields of custom entries, and the inputs of rolls.
import { copiesIn, copyMeant, referenceTo } from "./copies.js";
import { asList, asMapping, asText, isEmpty, isTrue, read, same, write } from "./data.js";
import { button, fill, h, newId } from "./dom.js";
import { roughly } from "./exact.js";
import { kept } from "./kept.js";
import { commas, say } from "./messages.js";
import { questions, readPick, writePick } from "./pick-data.js";
import { customKind, entriesOf, named, runtime, sectionAt } from "./rules.js";
import {
  blurb,
  capital,
  entryFacts,
  factLine,
  figure,
  nounOf,
  showValue,
  spaced,
} from "./wording.js";

/**
 * `value` gives what a sheet would write, or `undefined` for nothing.
 * @template [T=unknown]
 * @typedef {{element: HTMLElement, value: () => T}} Control
 */
/** @typedef {Pick<Field, "name" | "min" | "max"> & {required: boolean, id?: string, fits?: (answer: unknown) => boolean, owned?: OwnedPick[]}} Ask */

const OWN = "*";
const MOST_TRIED = 100;

/**
 * Keys of `given` that are no fields stay as they are.
 * @param {readonly Field[]} fields
 * @param {Mapping} given
 * @param {(field: Field, answer: unknown) => boolean} [allows] sorts the answers that a field lists
 * @param {OwnedPick[]} [owned] what a choice may refer to
 * @returns {Control<Mapping>}
 */
export function recordForm(fields, given, allows, owned) {
  const parts = fields.map((field) => {
    const stated = read(given, field, fields);
    const id = newId();
    const required = !field.optional && field.default === undefined;
    const fits = field.type.item ? undefined : allows?.bind(null, field);
    const input = control(field.type, stated ?? field.default, {
      ...field,
      required,
      id,
      fits,
      owned,
    });
    const untouched = input.value();
    const value = () => {
      const now = input.value();
      if (same(now, untouched) && (stated !== undefined || !required)) return stated;
      return isEmpty(now) && field.optional && !field.default ? undefined : now;
    };
    return { field, value, element: labelled(field, id, input.element) };
  });
  return {
    element: h(
      "div",
      { class: "fields" },
      parts.map((part) => part.element),
    ),
    value: () => parts.reduce((all, part) => write(all, part.field, part.value(), fields), given),
  };
}

/** @param {Field} field */
function rangeOf({ min, max }) {
  const [low, high] = [min, max].map(figure);
  if (low && high) return say("builder.range", { low, high });
  return low ? say("builder.range_from", { low }) : high && say("builder.range_to", { high });
}

/** @param {Field} field @param {string} id @param {HTMLElement} input */
function labelled(field, id, input) {
  const { base } = field.type;
  const hint = commas([rangeOf(field), field.optional && say("builder.optional")].filter(Boolean));
  const aside = hint && h("small", { class: "muted" }, ` ${hint}`);
  if (base === "list" || base === "map") {
    return h("fieldset", {}, h("legend", {}, field.name, aside), blurb(field), input);
  }
  const label = h("label", { for: id }, field.name);
  if (base === "bool") return h("div", { class: "field tick" }, input, label, blurb(field));
  return h(
    "div",
    { class: `field ${base}-field` },
    h("div", {}, label, aside),
    input,
    blurb(field),
  );
}

/** @param {Type} type @param {unknown} given @param {Ask} ask @returns {Control} */
function control(type, given, ask) {
  const { base, words } = type;
  if (base === "list" || base === "map") return severalControl(type, given, ask);
  if (base === "character") return characterControl(given, ask);
  if (type.section) return copyControl(type, given, ask);
  if (base === "entry" || base === "pick") return entryControl(type, given, ask);
  if (words)
    return select(
      words.map((id) => ({ id, name: spaced(id) })),
      given,
      ask,
    );
  if (base === "bool") {
    const box = h("input", {
      ...naming(ask),
      required: false,
      type: "checkbox",
      checked: isTrue(given),
    });
    return { element: box, value: () => box.checked };
  }
  const counting = base === "int" && roughly(ask.min ?? -1) >= 0;
  const input = h("input", {
    ...naming(ask),
    class: base === "text" ? undefined : "amount",
    placeholder: type.dice && say("builder.dice_prompt"),
    inputmode: counting && "numeric",
    autocomplete: "off",
    value: asText(given),
  });
  // `required` takes spaces for an answer.
  input.oninput = () =>
    input.setCustomValidity(
      ask.required && /^\s+$/.test(input.value) ? say("builder.only_spaces") : "",
    );
  const value = () => {
    const text = input.value.trim() || undefined;
    return base === "text" ? text : (runtime.parseNumber(text) ?? text);
  };
  return { element: input, value };
}

/** @param {Ask} ask */
const naming = ({ id, name, required }) => ({ id, required, "aria-label": id ? undefined : name });

/** @param {readonly Named[]} things @param {unknown} given @param {Ask} ask */
function select(things, given, ask) {
  const found = isEmpty(given) ? { id: "" } : named(things, given);
  const unknown = found ? [] : [{ id: asText(given), name: asText(given) }];
  const tried = things.length > MOST_TRIED ? [] : things;
  const unfit = tried.filter(({ id }) => id !== OWN && ask.fits?.(id) === false);
  // If none fits, the fault lies elsewhere.
  const refused = unfit.length < things.length ? unfit : [];
  const blank = {
    id: "",
    name: ask.required ? say("builder.ask_choose") : say("builder.no_answer"),
  };
  /** @param {Named} thing */
  const option = ({ id, name }) => h("option", { value: id }, name);
  const element = h(
    "select",
    { ...naming(ask), value: (found ?? unknown[0]).id },
    [blank, ...unknown, ...things.filter((it) => !refused.includes(it))].map(option),
    refused.length > 0 && h("optgroup", { label: say("builder.not_allowed") }, refused.map(option)),
  );
  return { element, value: () => element.value || undefined };
}

/** A kept character by its key, or a blank sheet. @param {unknown} given @param {Ask} ask @returns {Control} */
function characterControl(given, ask) {
  const all = [...kept().characters, { id: OWN, name: say("builder.blank_character") }];
  const which = select(all, same(given, {}) ? OWN : given, ask);
  return {
    element: h("div", { class: "which" }, which.element),
    value: () => (which.value() === OWN ? {} : which.value()),
  };
}

/** One of the character's own picks. @type {typeof control} */
function copyControl(type, given, ask) {
  const home = sectionAt(type.section ?? "");
  const copies = copiesIn(home, ask.owned ?? []);
  const { entry, answers } = readPick(type, given, home);
  const meant = isEmpty(given) ? undefined : copyMeant(home, copies, writePick(entry, answers));
  const all = copies.map((copy) => ({
    name: copy.label,
    value: copy === meant ? given : referenceTo(copy),
  }));
  if (!meant && !isEmpty(given)) all.unshift({ name: showValue(type, given), value: given });
  const options = all.map((it, at) => ({ ...it, id: `${at}` }));
  const fits =
    ask.fits && ((/** @type {unknown} */ id) => ask.fits?.(all[Number(id)].value) !== false);
  const which = select(options, options.find(({ value }) => value === given)?.id, { ...ask, fits });
  return {
    element: h("div", { class: "which" }, which.element),
    value: () => all[Number(which.value())]?.value,
  };
}

/** An entry with its description, and for a pick its own questions. @type {typeof control} */
function entryControl(type, given, ask) {
  const entries = entriesOf(type);
  const pick = type.base === "pick" ? readPick(type, given) : undefined;
  const own = pick && customKind(type) ? [{ id: OWN, name: say("builder.own_answer") }] : [];
  const first = pick?.custom ? OWN : (pick?.entry?.id ?? pick?.name ?? given);
  const which = select([...entries, ...own], first, ask);
  const below = h("div", { class: "below" });
  let value = /** @type {() => unknown} */ (which.value);

  /** @param {Mapping} answers */
  function show(answers) {
    const entry = entries.find(({ id }) => id === which.value());
    const form =
      pick && (entry || which.value() === OWN)
        ? recordForm(questions(type, entry), answers, undefined, ask.owned)
        : null;
    value = form ? () => writePick(entry, form.value()) : which.value;
    fill(below, entry && [factLine(entryFacts(entry)), blurb(entry)], form?.element);
  }

  which.element.oninput = () => show({});
  show(pick?.answers ?? {});
  return { element: h("div", { class: "which" }, which.element, below), value: () => value() };
}

/** A list or a map, as rows that can be added and removed. @type {typeof control} */
function severalControl(type, given, ask) {
  const { item = type } = type;
  const isMap = type.base === "map";
  const noun = isMap ? nounOf(type) : item.kinds ? nounOf(item) : { of: "value" };
  /** @type {Map<HTMLElement, () => [unknown, unknown]>} */
  const rows = new Map();
  const list = h("div", { class: "rows" });
  const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

  /** @param {unknown} key @param {unknown} value */
  function add(key, value) {
    const name = capital(say("builder.item", noun));
    const keyInput = isMap
      ? control({ ...type, base: "entry" }, key, { name, required: true })
      : null;
    const input = control(item, value, {
      ...ask,
      id: undefined,
      name: isMap ? say("builder.value_of_item", noun) : name,
      required: true,
    });
    const remove = () => {
      rows.delete(row);
      row.remove();
      more.focus();
      changed();
    };
    const row = h(
      "div",
      { class: "row" },
      keyInput?.element,
      input.element,
      button("×", remove, { "aria-label": say("builder.remove_item", noun) }),
    );
    rows.set(row, () => [keyInput ? keyInput.value() : null, input.value()]);
    list.append(row);
    return row;
  }

  const more = button(say("builder.add_item", noun), () => {
    const counts = isMap && (item.base === "int" || item.base === "number");
    add(undefined, counts ? 1 : undefined)
      .querySelector("select")
      ?.focus();
    changed();
  });
  if (isMap) for (const [key, value] of Object.entries(asMapping(given))) add(key, value);
  else for (const value of asList(given)) add(undefined, value);

  const value = () => {
    const pairs = [...rows.values()].map((pair) => pair());
    const filled = pairs.filter((pair) => !pair.includes(undefined));
    refuseRepeats(isMap ? [...rows.keys()] : [], noun);
    return isMap ? Object.fromEntries(filled) : filled.map(([, each]) => each);
  };
  return { element: h("div", {}, list, more), value };
}

/** A second row for one key would silently replace the first. @param {HTMLElement[]} rows @param {import("./wording.js").Noun} noun */
function refuseRepeats(rows, noun) {
  const keys = rows.flatMap((row) => row.querySelector("select") ?? []);
  for (const key of keys) {
    const repeated = keys.find((other) => other.value === key.value) !== key;
    key.setCustomValidity(repeated ? say("builder.repeated_item", noun) : "");
  }
}
