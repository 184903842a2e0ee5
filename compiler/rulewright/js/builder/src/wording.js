// The book's texts and a sheet's values, as a player reads them.
import { asList, asMapping, asText, at, isEmpty, isTrue, read } from "./data.js";
import { h } from "./dom.js";
import { minus, roughly } from "./exact.js";
import { readPick } from "./pick-data.js";
import { bundle, entriesOf, kindsOf, named, runtime, urlOf } from "./rules.js";

const INLINE =
  /\\(?<escaped>.)|!?\[(?<label>(?:\\.|[^\]\\])*)\]\((?<target>[^)]*)\)|`(?<code>[^`]+)`|\*\*(?<strong>.+?)\*\*|\*(?<em>\S[^*]*)\*|&lt;/gs;

/** It opens beside the builder, so a half-filled form stays. @param {string} address @param {Child} text */
export const ruleLink = (address, text) => h("a", { href: urlOf(address), target: "_blank" }, text);

/** @param {string} markdown @returns {Child[]} */
function inline(markdown) {
  const children = [];
  let done = 0;
  for (const found of markdown.matchAll(INLINE)) {
    const { escaped, label, target, code, strong, em } = found.groups ?? {};
    children.push(markdown.slice(done, found.index));
    done = found.index + found[0].length;
    if (target?.startsWith("rule:")) children.push(ruleLink(target.slice(5), inline(label)));
    else if (code) children.push(h("code", {}, code));
    else if (strong || em) children.push(h(strong ? "strong" : "em", {}, inline(strong ?? em)));
    else children.push(label === undefined ? (escaped ?? "<") : inline(label));
  }
  return [...children, markdown.slice(done)];
}

/** The first paragraph of a thing's text. @param {{text?: string}} thing */
export const blurb = ({ text }) =>
  text && h("p", { class: "blurb" }, inline(text.trim().split(/\n\s*\n/)[0]));

/** The validator's words, in which backticks mark ids. @param {string} message */
export const sentence = (message) =>
  capital(/[.!?]$/.test(message) ? message : `${message}.`)
    .split("`")
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} id */
export const spaced = (id) => capital(id.replaceAll("_", " "));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} value */
export function figure(value) {
  const number = runtime.parseNumber(value);
  return number === null ? asText(value) : runtime.showNumber(number);
}

/** @param {string} id */
export const budgetName = (id) => named(bundle.budgets, id)?.name ?? id;

/** Only a plainly regular plural is made singular. @param {Exact} amount @param {string} id */
function amountOf(amount, id) {
  const name = budgetName(id);
  return `${figure(amount)} ${amount === 1 ? name.replace(/(?<=[^aeiosuy])s$/, "") : name}`;
}

/** Empty if it is free. @param {Quote["cost"]} cost */
export const price = (cost) =>
  Object.entries(cost)
    .filter(([, amount]) => amount)
    .map(([id, amount = 0]) =>
      roughly(amount) < 0 ? `${amountOf(minus(0, amount), id)} back` : amountOf(amount, id),
    )
    .join(", ");

/** A discount or a surcharge. @param {{name: string, change: Exact}} adjustment */
export const adjusted = ({ name, change }) =>
  `${name} ${roughly(change) < 0 ? `−${figure(minus(0, change))}` : `+${figure(change)}`}`;

/** @param {Type} type @param {unknown} value @returns {string} */
export function showValue(type, value) {
  const { base, item = type } = type;
  if (isEmpty(value)) return "none";
  if (base === "bool") return isTrue(value) ? "yes" : "no";
  if (base === "int" || base === "number") return figure(value);
  if (base === "entry") return named(entriesOf(type), value)?.name ?? spaced(asText(value));
  if (base === "text") return type.words ? spaced(asText(value)) : asText(value);
  if (base === "pick") {
    const { name, fields, answers } = readPick(type, value);
    const details = facts(fields, answers).join("; ");
    return details ? `${name} (${details})` : name;
  }
  const shown =
    base === "list"
      ? asList(value).map((each) => showValue(item, each))
      : Object.entries(asMapping(value)).map(
          ([key, each]) => `${showValue({ ...type, base: "entry" }, key)} ${showValue(item, each)}`,
        );
  return shown.join(", ");
}

/** Each field that has something to say. @param {readonly Field[]} fields @param {Mapping} values */
export const facts = (fields, values) =>
  fields.flatMap((field) => {
    const value = read(values, field, fields);
    if (field.type.base === "bool") return isTrue(value) ? [field.name] : [];
    const usual = value === field.default && (value === 0 || field.id === "quantity");
    return isEmpty(value) || usual ? [] : [`${field.name}: ${showValue(field.type, value)}`];
  });

/** What a printed entry states. @param {Entry} entry */
export function entryFacts(entry) {
  const fields = kindsOf({ base: "entry", kinds: [entry.kind] })[0].fields ?? [];
  return facts(
    fields.filter((field) => at(entry.fields, field.id) !== field.default),
    entry.fields,
  );
}

/** @param {Child[]} parts */
export function factLine(parts) {
  const shown = parts.filter(Boolean);
  return (
    shown.length > 0 &&
    h(
      "p",
      { class: "facts-line" },
      shown.map((part, index) => [index > 0 && " · ", part]),
    )
  );
}
