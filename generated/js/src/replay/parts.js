// The rules of the picks and parts inside an entry's fields and choices.

import { codes, message } from "../messages/messages.js";
import { isNumber } from "../values/numbers.js";
import { asMap } from "../values/raw.js";
import { outside } from "../values/reader.js";
import { Thing, ThingMap } from "../values/things.js";
import { testsOf } from "./journal.js";

/** @import { Words } from "../messages/messages.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Test } from "./step_record.js" */
/** @import { Progress } from "./progress.js" */
/** @import { Terms } from "../values/terms.js" */

/** @typedef {{code: string, rule: string, words: Words}} Breach */

/**
 * Each pick or part, and its value if it is the key of a map.
 * @param {Book} book @param {Thing} owner @returns {(readonly [Thing, unknown])[]}
 */
function inside(book, owner) {
  /** @param {string} name @returns {(readonly [Thing, unknown])[]} */
  const held = (name) => {
    const value = book.attribute(owner, name);
    if (value instanceof ThingMap) return [...value];
    return [value]
      .flat()
      .filter((item) => item instanceof Thing && item.key)
      .map((item) => [item, null]);
  };
  return book.nested(owner.kind).flatMap(held);
}

/**
 * The way to a part from its owner on the sheet, as far as it is written with plain ids.
 * @param {Book} book @param {Thing} owner @param {Thing} part @param {unknown} written
 */
export function partKeys(book, owner, part, written) {
  /** @type {(string | number)[]} */
  let keys = [];
  for (const name of book.nested(owner.kind)) {
    const value = book.attribute(owner, name);
    const isMap = value instanceof ThingMap;
    const at = (isMap ? value.things() : Array.isArray(value) ? value : []).lastIndexOf(part);
    if (at >= 0) keys = [...(owner.custom ? [] : [owner.id]), name, isMap ? part.id : at];
  }
  let node = written;
  for (const [depth, key] of keys.entries()) {
    /** @type {Map<unknown, unknown>} */
    const held = Array.isArray(node) ? new Map(node.entries()) : asMap(node);
    if (!held.has(key)) return keys.slice(0, depth);
    node = held.get(key);
  }
  return keys;
}

/**
 * A part must meet its `requires` and `checks`; any other pick, its `checks`.
 * @param {Book} book @param {Thing} owner @returns {Test[]}
 */
export function partTests(book, owner, depth = 8) {
  return (depth ? inside(book, owner) : []).flatMap(([thing]) => {
    const { checks, requires } = book.terms(undefined, thing);
    const isPart = book.kinds.at(thing.kind).part_of === owner.kind;
    return [
      ...testsOf(isPart ? [...checks, ...requires] : checks, thing),
      ...partTests(book, thing, depth - 1),
    ];
  });
}

/**
 * Parts that repeat too often, or whose number is out of bounds. May throw `RuleError`.
 * @param {Progress} progress @param {Thing} owner
 */
export function partBreaches(progress, owner) {
  const { book } = progress;
  /** @type {(Breach & {part: Thing})[]} */
  const breaches = [];
  const seen = new Map();
  /** @param {string[]} key */
  const count = (...key) => {
    const text = JSON.stringify(key);
    return seen.set(text, (seen.get(text) ?? 0) + 1).get(text);
  };
  for (const [part, amount] of inside(book, owner)) {
    if (book.kinds.at(part.kind).part_of !== owner.kind) continue;
    const terms = book.terms(undefined, part);
    const answers = (terms.repeat.per ?? []).map((id) => book.answer(part, id));
    const repeat = repeatBreach(
      terms,
      part,
      count(part.kind, part.key),
      count(part.kind, part.key, "", ...answers),
    );
    if (repeat) breaches.push({ ...repeat, part });
    if (!isNumber(amount)) continue;
    const [low, high] = [terms.min, terms.max].map((rule) =>
      rule ? progress.run(rule, part) : null,
    );
    const bound = outside(amount, low, high);
    if (bound) {
      const words = message("verdict.part_out_of_range", {
        name: part.name,
        owner: owner.name,
        ...bound,
      });
      breaches.push({ code: "out_of_range", rule: terms.address, words, part });
    }
  }
  return breaches;
}

/**
 * `copies` of the entry would be held, and `alike` of them with the same answers.
 * @param {Terms} terms @param {Thing} thing @param {number} copies @param {number} alike
 * @returns {Breach | null}
 */
export function repeatBreach(terms, thing, copies, alike) {
  const { max, per, max_each: maxEach = 1 } = terms.repeat;
  const { name } = thing;
  let words = null;
  if (max !== undefined && copies > max) {
    words = message("verdict.repeated", { name, most: max });
  } else if (per && alike > maxEach) {
    words = message("verdict.repeated_alike", { name, most: maxEach, choices: codes(per) });
  }
  return words && { code: "repeated_pick", rule: terms.repeatRule, words };
}
