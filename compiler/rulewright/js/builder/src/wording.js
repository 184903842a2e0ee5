// The book's texts and a sheet's values, as a player reads them.

import { noun, spoken, word } from "rulewright-runtime/messages/messages.js";
import { addressOf } from "rulewright-runtime/values/address.js";
import { asList, asMapping, asText, at, isEmpty, isTrue, read } from "./data.js";
import { h } from "./dom.js";
import { minus, roughly } from "./exact.js";
import { commas, say } from "./messages.js";
import { readPick } from "./pick-data.js";
import { bundle, entriesOf, kindsOf, named, runtime, sectionAt, urlOf } from "./rules.js";

const INLINE =
  /\\(?<escaped>.)|!?\[(?<label>(?:\\.|[^\]\\])*)\]\((?<target>[^)]*)\)|`(?<code>[^`]+)`|\*\*(?<strong>.+?)\*\*|\*(?<em>\S[^*]*)\*|&lt;/gs;
const LINKS = /!?\[\[(?:[^\]|]*\.)?([^\]|.]+)(?:\|([^\]]+))?\]\]/g;
const NOTE_MARKS = /^\[\^[^\]\s]+\]:[\s\S]*|\[\^[^\]\s]+\]|^> ?(?:\[!\w+\])?/gm;

/** It opens beside the builder, so a half-filled form stays. @param {string} address @param {Child} text */
export function ruleLink(address, text) {
  const href = urlOf(address);
  return href ? h("a", { href, target: "_blank" }, text) : h("span", {}, text);
}

/** @param {Entry} entry @param {Child} text */
export const entryLink = ({ kind, id }, text) => ruleLink(addressOf("entries", kind, id), text);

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
export function blurb({ text }) {
  const first = text?.trim().split(/\n\s*\n/)[0];
  return first && h("p", { class: "blurb" }, inline(first.replace(NOTE_MARKS, "")));
}

/** The validator's words, in which backticks mark ids. @param {string} message */
export const sentence = (message) =>
  capital(/[.!?]$/.test(message) ? message : say("builder.sentence", { words: message }))
    .split("`")
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} id */
export const spaced = (id) => capital(word(id).replaceAll("_", " "));

/**
 * The arguments of a message about a sort of thing. `of` chooses its form, and only a `kind` has a
 * name. That comes as written and in lower case, since languages differ in which a sentence takes.
 * @typedef {{of: string, name?: string, noun?: string}} Noun
 */

/** @param {string} name @returns {Noun} */
export const nounFrom = (name) => ({ of: "kind", name, noun: noun(name) });

/** @param {Type} type @returns {Noun} */
export function nounOf(type) {
  const kinds = kindsOf(type);
  return kinds.length === 1 ? nounFrom(kinds[0].name) : { of: "entry" };
}

/** @param {unknown} value */
export function figure(value) {
  const number = runtime.parseNumber(value);
  return number === null ? asText(value) : runtime.showNumber(number);
}

/** A label or a word of a `one of`, with all that a sheet may call it. @param {string} id */
const wordNamed = (id) => ({
  id,
  name: id,
  names: /** @type {string[] | undefined} */ (at(bundle.word_names, id)),
});

/** A number, or a label of the section's ladder; null for anything else. @param {Section} section @param {unknown} value */
export function parseRating({ ladder = [] }, value) {
  const rungs = ladder.map(({ label, at }) => ({ ...wordNamed(label), at }));
  return (
    runtime.parseNumber(value) ?? (isEmpty(value) ? undefined : named(rungs, value))?.at ?? null
  );
}

/** By its label, if it has one. @param {Section} section @param {unknown} value */
export function showRating(section, value) {
  const rating = parseRating(section, value);
  const rung = section.ladder?.find(({ at }) => at === rating);
  return rung ? word(rung.label) : figure(value);
}

/** The arguments of a message about an amount. `count` chooses its form. @param {Exact} count */
export const amounting = (count) => ({ count, amount: figure(count) });

/** @param {Exact} amount @param {string} id */
function payment(amount, id) {
  const budget = named(bundle.budgets, id)?.name ?? id;
  // A budget has one name. Only a plainly regular English plural is made singular.
  const guessed = spoken().primary === "en" ? budget.replace(/(?<=[^aeiosuy])s$/, "") : budget;
  const names = { budget, singular: at(bundle.singulars, budget) ?? guessed };
  return roughly(amount) < 0
    ? say("builder.refund", { ...names, ...amounting(minus(0, amount)) })
    : say("builder.cost", { ...names, ...amounting(amount) });
}

/** Empty if it is free. @param {Quote["cost"]} cost */
export const price = (cost) =>
  commas(Object.entries(cost).flatMap(([id, amount]) => (amount ? payment(amount, id) : [])));

/** A discount or a surcharge. @param {{name: string, change: Exact}} adjustment */
export const adjusted = ({ name, change }) =>
  roughly(change) < 0
    ? say("builder.discount", { name, amount: figure(minus(0, change)) })
    : say("builder.surcharge", { name, amount: figure(change) });

/** @param {Type} type @param {unknown} value @param {Section} [home] of a pick @returns {string} */
export function showValue(type, value, home) {
  const { base, item = type } = type;
  if (isEmpty(value)) return say("common.none");
  if (base === "bool") return say(isTrue(value) ? "common.yes" : "common.no");
  if (base === "int" || base === "number") return figure(value);
  if (base === "entry" && !home)
    return named(entriesOf(type), value)?.name ?? spaced(asText(value));
  if (base === "character") return asText(value);
  if (base === "text") return type.words ? spaced(asText(value)) : asText(value);
  if (base === "pick" || home) {
    const { name, fields, answers } = readPick(
      type,
      value,
      type.section ? sectionAt(type.section) : home,
    );
    const details = facts(fields, answers);
    return details.length > 0 ? say("builder.with_details", { name, details }) : name;
  }
  const shown =
    base === "list"
      ? asList(value).map((each) => showValue(item, each))
      : Object.entries(asMapping(value)).map(([key, each]) =>
          say("common.entry_with_figure", {
            entry: showValue({ ...type, base: "entry" }, key),
            figure: showValue(item, each),
          }),
        );
  return commas(shown);
}

/** Each field that has something to say. @param {readonly Field[]} fields @param {Mapping} values */
export const facts = (fields, values) =>
  fields.flatMap((field) => {
    const value = read(values, field, fields);
    if (field.type.base === "bool") return isTrue(value) ? [field.name] : [];
    const usual = value === field.default && (value === 0 || field.id === "quantity");
    return isEmpty(value) || usual
      ? []
      : [say("builder.fact", { field: field.name, value: showValue(field.type, value) })];
  });

/** What a printed entry states. @param {Entry} entry @param {readonly Field[]} chosen what a pick answers for itself */
export function entryFacts(entry, chosen = []) {
  const fields = kindsOf({ base: "entry", kinds: [entry.kind] })[0].fields ?? [];
  return facts(
    fields.filter(
      (field) =>
        at(entry.fields, field.id) !== field.default && !chosen.some(({ id }) => id === field.id),
    ),
    Object.fromEntries(
      fields.map(({ id, type }) => {
        const value = at(entry.fields, id);
        return [id, type.base === "text" && !type.words && value ? plain(asText(value)) : value];
      }),
    ),
  );
}

/** The words of a field of text, without its markup. @param {string} markdown */
function plain(markdown) {
  const worded = markdown.replace(LINKS, (_, id, label) => label ?? spaced(id));
  return h("span", {}, inline(worded)).textContent;
}

/** The derived values that a verdict has for one entry. @param {string} kind @param {unknown} values */
export function derivedFacts(kind, values) {
  const owners = bundle.kinds.filter(({ id, members }) => id === kind || members?.includes(kind));
  return owners
    .flatMap(({ derived = [] }) => derived)
    .filter(({ id }) => !isEmpty(at(values, id)))
    .map(({ id, name, gives }) =>
      say("builder.fact", { field: name, value: showValue(gives, at(values, id)) }),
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
