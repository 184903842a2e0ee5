// Calling a rulebook's formulas, rolls and tables with inputs as people type them.

import { message } from "../messages/messages.js";
import { InputError } from "./errors.js";
import { quoted } from "./raw.js";
import { Reader } from "./reader.js";
import { fits, Someone } from "./things.js";

/** @import { Definition, Field, Named, Row, Table } from "../../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Character } from "./character.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Words } from "../messages/messages.js" */
/** @import { Index } from "./names.js" */
/** @import { Thing } from "./things.js" */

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

/** @param {string} input @param {Words} fault */
export const faultOfInput = (input, fault) =>
  new InputError(message("verdict.fault_of_input", { input, fault }));

/** @param {Book} book @param {Character | null} character @param {Field} field @param {string} id @param {Thing} wanted */
function owned(book, character, field, id, wanted) {
  const held = [character?.now.get(id) ?? []].flat();
  const found = wanted.key ? held.find((thing) => fits(book, wanted, thing)) : wanted;
  if (found) return found;
  const source = book.sections.at(id).name;
  throw faultOfInput(field.id, message("verdict.not_in_source", { name: wanted.name, source }));
}

/**
 * In their order. Those that are characters must have been opened.
 * @param {Book} book @param {string} owner @param {Field[]} fields @param {unknown} inputs
 * @param {Character | null} character
 */
export function readInputs(book, owner, fields, inputs, character) {
  const reader = strictReader(book);
  const values = reader.record(fields, reader.mapping(inputs, [], "inputs"), [], owner, "input");
  return fields.map((field) => {
    const { id, type } = field;
    const value = values.has(id) ? book.link(type, values.get(id)) : book.blank(type);
    const [items, { section, base }] = [[value].flat(), type.item ?? type];
    if (section) {
      const found = items.map((item) => owned(book, character, field, section, item));
      return type.item ? found : found[0];
    }
    for (const item of base === "character" ? items : [])
      if (!(item instanceof Someone))
        throw faultOfInput(id, message("verdict.no_sheet", { found: quoted(item) }));
    return value;
  });
}

/**
 * Runs a formula or, with dice, a roll.
 * @param {Character} character @param {Definition} definition @param {unknown} inputs @param {Dice} [dice]
 */
export function call(character, { name, body, inputs: fields = [] }, inputs, dice) {
  const { book } = character;
  return book.codeOf(body)({
    character,
    dice,
    locals: readInputs(book, name, fields, inputs, character),
  });
}

/** @param {Book} book @param {Row} row @param {Field[]} columns */
export const cellsOf = (book, row, columns) =>
  new Map(columns.map((column) => [column.id, book.cell(row, column)]));

/** The row for `inputs.key`; of a table with no named columns, its value. @param {Book} book @param {Table} table @param {unknown} inputs */
export function lookUp(book, table, inputs) {
  const asked = [{ id: "key", name: table.key.name, type: table.key.type }];
  const [key] = readInputs(book, table.name, asked, inputs, null);
  const cells = cellsOf(book, book.row(table, key), table.columns);
  return cells.size === 1 && cells.has("value") ? cells.get("value") : cells;
}
