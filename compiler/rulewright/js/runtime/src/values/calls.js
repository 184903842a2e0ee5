// Calling a rulebook's formulas, rolls and tables with inputs as people type them.

import { message } from "../messages/messages.js";
import { InputError } from "./errors.js";
import { Reader } from "./reader.js";

/** @import { Definition, Field, Named, Row, Table } from "../../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Character } from "./character.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Index } from "./names.js" */

/** @param {Book} book */
function strictReader(book) {
  return new Reader(book, ({ severity, path, atKey, words, advice }) => {
    if (severity !== "error") return;
    const fault =
      path.length && !atKey
        ? message("verdict.fault_of_input", { input: path.at(-1), fault: words })
        : words;
    throw new InputError(
      advice ? message("verdict.fault_with_help", { fault, help: advice }) : fault,
    );
  });
}

/**
 * @template {Named} T
 * @param {Book} book @param {Index<T>} index @param {unknown} id @param {string} what
 */
export function find(book, index, id, what, of = "") {
  return /** @type {T} */ (strictReader(book).find(index, id, [], { what, of }));
}

/** @param {Book} book @param {Field[]} fields @param {unknown} inputs @param {string} owner */
function bind(book, fields, inputs, owner) {
  const reader = strictReader(book);
  const values = reader.record(fields, reader.mapping(inputs, [], "inputs"), [], owner, "input");
  return fields.map(({ id, type }) =>
    values.has(id) ? book.link(type, values.get(id)) : book.blank(type),
  );
}

/**
 * Runs a formula or, with dice, a roll.
 * @param {Character} character @param {Definition} definition @param {unknown} inputs @param {Dice} [dice]
 */
export function call(character, { name, body, inputs: fields = [] }, inputs, dice) {
  const { book } = character;
  return book.codeOf(body)({ character, dice, locals: bind(book, fields, inputs, name) });
}

/** @param {Book} book @param {Row} row @param {Field[]} columns */
export const cellsOf = (book, row, columns) =>
  new Map(columns.map((column) => [column.id, book.cell(row, column)]));

/** The row for `inputs.key`; of a table with no named columns, its value. @param {Book} book @param {Table} table @param {unknown} inputs */
export function lookUp(book, table, inputs) {
  const [key] = bind(
    book,
    [{ id: "key", name: table.key.name, type: table.key.type }],
    inputs,
    table.name,
  );
  const cells = cellsOf(book, book.row(table, key), table.columns);
  return cells.size === 1 && cells.has("value") ? cells.get("value") : cells;
}
