// The public face of a loaded bundle. `index.d.ts` documents it.

import { draw } from "./dice/draws.js";
import { inRounds } from "./dice/rounds.js";
import { Dice } from "./dice/sources.js";
import { Language, speaking } from "./messages/messages.js";
import { withExpansions } from "./mixing/dispatch.js";
import { Shelf } from "./mixing/shelf.js";
import { act } from "./play/actions.js";
import { Cast } from "./play/cast.js";
import { layout } from "./play/layout.js";
import { status } from "./play/status.js";
import { turnOrder } from "./play/turns.js";
import { limits } from "./replay/limits.js";
import { offers } from "./replay/offers.js";
import { questionsToJson } from "./replay/questions.js";
import { replay, validate } from "./replay/sheets.js";
import { Book } from "./values/book.js";
import { call, find, lookUp } from "./values/calls.js";
import { BundleError } from "./values/errors.js";
import { toJson } from "./values/things.js";

/** @import { Bundle } from "../bundle.js" */
/** @import { Rulebook, Throw } from "../index.js" */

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
    const language = new Language(bundle);
    return { language, book: speaking(language, () => new Book(bundle)) };
  } catch (cause) {
    throw new BundleError("this bundle is damaged: it does not fit its schema", { cause });
  }
}

/** @param {unknown} data @param {{expansions?: unknown[]}} [others] @returns {Rulebook} */
export function loadRulebook(data, { expansions = [] } = {}) {
  const bundle = readBundle(data);
  return withExpansions(new Shelf(bundle, expansions.map(readBundle)), single);
}

/** @param {Bundle} bundle @returns {Omit<Rulebook, "mixed">} */
function single(bundle) {
  const { book, language } = openBook(bundle);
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
  /** @template T @param {Throw} options @param {(cast: Cast, dice: Dice) => T} work */
  const throwing = (options, work) => {
    /** @param {Dice} dice */
    const run = (dice) => work(new Cast(book, options.sheets), dice);
    return options.throws === undefined ? run(new Dice(options)) : inRounds(options.throws, run);
  };

  /** @type {Omit<Rulebook, "bundle" | "mixed">} */
  const methods = {
    validate: (sheet) => validate(book, sheet),
    offers(sheet, where = {}) {
      const work = offers(book, sheet, where);
      for (;;) {
        const { done, value } = work.next();
        if (done) return value;
      }
    },
    *offersInSlices(sheet, where = {}) {
      const work = offers(book, sheet, where);
      for (;;) {
        const { done, value } = speaking(language, () => work.next());
        if (done) return value;
        yield;
      }
    },
    limits: (sheet, where = {}) => limits(book, sheet, where),
    questions: (sheet) => questionsToJson(replay(book, sheet)),
    evaluate(id, inputs, { sheet, sheets } = {}) {
      const cast = new Cast(book, sheets);
      const character = cast.character(sheet);
      const found = find(book, book.callables, id, "formula");
      return toJson(
        "rows" in found
          ? lookUp(book, found, inputs)
          : call(character, found, cast.opened(found.inputs, inputs)),
      );
    },
    roll: (id, inputs, options = {}) =>
      throwing(options, (cast, dice) => {
        const character = cast.character(options.sheet);
        const roll = find(book, book.rolls, id, "roll");
        const value = toJson(call(character, roll, cast.opened(roll.inputs, inputs), dice));
        const named = roll.gives.parts?.map(({ id }, position) => [id, value[position]]);
        return { result: named ? Object.fromEntries(named) : value, ...dice.finish() };
      }),
    draw: (id, options = {}) =>
      throwing(options, (cast, dice) => {
        const rows = draw(
          cast.character(options.sheet),
          find(book, book.tables, id, "table"),
          dice,
        );
        return { result: rows[0].key, rows, ...dice.finish() };
      }),
    act: (id, inputs, options) =>
      throwing(options ?? {}, (cast, dice) => act(cast, id, options?.sheet, inputs, dice)),
    turnOrder: (fighters, inputs = [], options = {}) =>
      throwing(options, (cast, dice) => turnOrder(cast, fighters, inputs, dice)),
    status: (sheet, { sheets } = {}) => status(new Cast(book, sheets), sheet),
    layout: (sheet, { sheets } = {}) => layout(new Cast(book, sheets), sheet),
    entries: (kind) => [...entriesOf(kind).index.byId.values()],
    entry,
    choices(section, kind, id) {
      const printed = id === undefined ? undefined : entry(kind, id);
      const home = section ? find(book, book.sections, section, "section") : undefined;
      return book.choices(printed?.kind ?? entriesOf(kind).kind.id, printed, home);
    },
  };
  const spoken = Object.entries(methods).map(([name, method]) => [
    name,
    (/** @type {unknown[]} */ ...given) =>
      speaking(language, () => Reflect.apply(method, undefined, given)),
  ]);
  return { bundle, ...Object.fromEntries(spoken) };
}
