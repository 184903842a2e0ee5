// The public face of a loaded bundle. `index.d.ts` documents it.

import { draw } from "./dice/draws.js";
import { Dice } from "./dice/sources.js";
import { offers } from "./replay/offers.js";
import { questionsToJson } from "./replay/questions.js";
import { replay } from "./replay/sheets.js";
import { summarise } from "./replay/summary.js";
import { Book } from "./values/book.js";
import { call, find, lookUp } from "./values/calls.js";
import { Character } from "./values/character.js";
import { BundleError } from "./values/errors.js";
import { toJson } from "./values/things.js";

/** @import { Bundle } from "../bundle.js" */
/** @import { Rulebook } from "../index.js" */

export const FORMAT = 2;

const PARTS = [
  ...["kinds", "entries", "sections", "stages", "budgets", "checks", "options"],
  ...["bonus_types", "derived", "formulas", "rolls", "tables", "bases", "moving_bases"],
];

/** @param {any} data @returns {Bundle} */
function readBundle(data) {
  let bundle = data;
  try {
    if (typeof data === "string") bundle = JSON.parse(data.replace(/^\ufeff/, ""));
  } catch (cause) {
    throw new BundleError("this is not a Rulewright bundle: the text is not JSON", { cause });
  }
  if (Number.isInteger(bundle?.format) && bundle.format > FORMAT) {
    throw new BundleError(
      `this bundle has format ${bundle.format}, and this runtime reads formats up to ${FORMAT}; use the runtime that was built with the bundle`,
    );
  }
  const lacking =
    Number.isInteger(bundle?.format) && bundle.format > 0
      ? PARTS.find((key) => typeof (bundle[key] ?? 0) !== "object")
      : "format";
  if (lacking) {
    throw new BundleError(`this is not a Rulewright bundle: it has no valid \`${lacking}\``);
  }
  return bundle;
}

/** @param {Bundle} bundle */
function openBook(bundle) {
  try {
    return new Book(bundle);
  } catch (cause) {
    throw new BundleError("this bundle is damaged: it does not fit its schema", { cause });
  }
}

/** A sheet's character, legal or not; with no sheet, a blank one. @param {Book} book @param {unknown} sheet */
const characterOf = (book, sheet) =>
  sheet === undefined ? Character.blank(book) : replay(book, sheet).progress.character;

/** @param {unknown} data @returns {Rulebook} */
export function loadRulebook(data) {
  const bundle = readBundle(data);
  const book = openBook(bundle);
  /** @param {string} id */
  const entriesOf = (id) => {
    const kind = find(book, book.kinds, id, "kind");
    return { kind, index: book.entries(kind.members ?? [kind.id]) };
  };
  /** @param {string} of @param {string} id */
  const entry = (of, id) => {
    const { kind, index } = entriesOf(of);
    return find(book, index, id, "entry", book.noun([kind.id]));
  };

  return {
    bundle,
    validate: (sheet) => summarise(replay(book, sheet)),
    offers: (sheet, where = {}) => offers(book, sheet, where),
    questions: (sheet) => questionsToJson(replay(book, sheet)),
    evaluate(id, inputs, { sheet } = {}) {
      const found = find(book, book.callables, id, "formula");
      return toJson(
        "rows" in found
          ? lookUp(book, found, inputs)
          : call(characterOf(book, sheet), found, inputs),
      );
    },
    roll(id, inputs, options = {}) {
      const dice = new Dice(options);
      const roll = find(book, book.rolls, id, "roll");
      const value = toJson(call(characterOf(book, options.sheet), roll, inputs, dice));
      const named = roll.gives.parts?.map(({ id }, position) => [id, value[position]]);
      return { result: named ? Object.fromEntries(named) : value, ...dice.finish() };
    },
    draw(id, options = {}) {
      const dice = new Dice(options);
      const rows = draw(
        characterOf(book, options.sheet),
        find(book, book.tables, id, "table"),
        dice,
      );
      return { result: rows[0].key, rows, ...dice.finish() };
    },
    entries: (kind) => [...entriesOf(kind).index.byId.values()],
    entry,
    choices(section, kind, id) {
      const printed = id === undefined ? undefined : entry(kind, id);
      const home = section ? find(book, book.sections, section, "section") : undefined;
      return book.choices(printed?.kind ?? entriesOf(kind).kind.id, printed, home);
    },
  };
}
