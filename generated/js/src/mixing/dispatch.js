// Hands each call to the mix of books that its sheets name.

import { Language, speaking } from "../messages/messages.js";
import { cached } from "../values/catalog.js";
import { ClashError } from "../values/errors.js";
import { asMap, asText } from "../values/raw.js";
import { problemToJson } from "../values/verdict.js";

/** @import { Bundle } from "../../bundle.js" */
/** @import { Rulebook } from "../../index.js" */
/** @import { Shelf } from "./shelf.js" */

/** @param {unknown} sheet @returns {string[]} */
export const booksOn = (sheet) =>
  [...asMap(sheet)].flatMap(([key, books]) =>
    key.toLowerCase() === "rulebook" && Array.isArray(books)
      ? books.flatMap((it) => asText(it) ?? [])
      : [],
  );

/** @param {ClashError} clash @returns {any} */
function refusal({ words, causes: notes }) {
  const problem = { code: "books_clash", path: ["rulebook"], words, notes, rule: null };
  const problems = [problemToJson({ severity: "error", ...problem })];
  const empty = { budgets: {}, character: {}, effective: {}, picks: [], ledger: [] };
  return { sheet: null, valid: false, problems, ...empty };
}

/** @param {Shelf} shelf @param {(bundle: Bundle) => Omit<Rulebook, "mixed">} open @returns {Rulebook} */
export function withExpansions(shelf, open) {
  /** @type {Map<string, Omit<Rulebook, "mixed"> | ClashError>} */
  const mixes = new Map();
  /** @param {string[]} names */
  const mixOf = (names) => {
    const ids = shelf.expansions(names);
    const found = cached(mixes, ids.join(), () => {
      try {
        if (!ids.length) return open(shelf.book);
        // An expansion may lack the book's language.
        const { language, messages, words } = shelf.book;
        const mix = speaking(new Language(shelf.book), () => shelf.mix(ids));
        return open(
          language ? { ...mix, language, messages, words: { ...words, ...mix.words } } : mix,
        );
      } catch (error) {
        if (error instanceof ClashError) return error;
        throw error;
      }
    });
    if (found instanceof ClashError) throw found;
    return found;
  };
  /** @param {string[]} ids @returns {Rulebook} */
  const mixed = (ids) => {
    const own = { ...mixOf(ids), mixed };
    return shelf.books.size > 1 ? dispatching(own, (names) => mixOf([...ids, ...names])) : own;
  };
  return mixed([]);
}

/** @param {Rulebook} own @param {(names: string[]) => Omit<Rulebook, "mixed">} mixOf @returns {Rulebook} */
function dispatching(own, mixOf) {
  /** @param {any} options @param {unknown[]} given sheets, their names, or other inputs */
  const bookOf = (options, ...given) => {
    const named = asMap(options?.sheets);
    const sheets = [options?.sheet, ...given].flat();
    return mixOf(sheets.flatMap((it) => booksOn(typeof it === "string" ? named.get(it) : it)));
  };
  /** @param {unknown} inputs */
  const values = (inputs) => [...asMap(inputs).values()];
  return {
    ...own,
    validate(sheet) {
      try {
        return bookOf({ sheet }).validate(sheet);
      } catch (error) {
        if (error instanceof ClashError) return refusal(error);
        throw error;
      }
    },
    offers: (sheet, where) => bookOf({ sheet }).offers(sheet, where),
    offersInSlices: (sheet, where) => bookOf({ sheet }).offersInSlices(sheet, where),
    limits: (sheet, where) => bookOf({ sheet }).limits(sheet, where),
    questions: (sheet) => bookOf({ sheet }).questions(sheet),
    evaluate: (id, inputs, how) => bookOf(how, ...values(inputs)).evaluate(id, inputs, how),
    roll: (id, inputs, how) => bookOf(how, ...values(inputs)).roll(id, inputs, how),
    draw: (id, how) => bookOf(how).draw(id, how),
    act: (id, inputs, how) => bookOf(how, ...values(inputs)).act(id, inputs, how),
    turnOrder: (fighters, inputs, how) => bookOf(how, fighters).turnOrder(fighters, inputs, how),
    status: (sheet, how) => bookOf(how, sheet).status(sheet, how),
    layout: (sheet, how) => bookOf(how, sheet).layout(sheet, how),
  };
}
