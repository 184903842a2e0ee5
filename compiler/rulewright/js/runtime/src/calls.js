// Calling a rulebook's formulas, rolls and tables with inputs as people type them.

import { InputError, RuleError } from "./errors.js";
import { Progress } from "./progress.js";
import { Reader } from "./reader.js";
import { replay } from "./replay.js";
import { toJson } from "./things.js";

/** @import { Definition, Field, Named, Row, Table } from "../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Dice } from "./dice.js" */
/** @import { Index } from "./names.js" */

const MOST_DRAWS = 1000;

/** @param {Book} book */
function strictReader(book) {
  return new Reader(book, ({ severity, path, atKey, message, help }) => {
    if (severity !== "error") return;
    const where = path.length && !atKey ? `${path.at(-1)}: ` : "";
    throw new InputError(where + message + (help ? `; ${help}` : ""));
  });
}

/**
 * @template {Named} T
 * @param {Book} book @param {Index<T>} index @param {unknown} id @param {string} noun
 */
export function find(book, index, id, noun) {
  return /** @type {T} */ (strictReader(book).find(index, id, [], noun));
}

/** A sheet's character, legal or not; with no sheet, a blank one. @param {Book} book @param {unknown} sheet */
export function characterOf(book, sheet) {
  if (sheet !== undefined) return replay(book, sheet).progress;
  const progress = Progress.blank(book);
  progress.moveBases();
  return progress;
}

/** @param {Book} book @param {Field[]} fields @param {unknown} inputs @param {string} owner */
function bind(book, fields, inputs, owner) {
  const reader = strictReader(book);
  const values = reader.record(
    fields,
    reader.mapping(inputs, [], "inputs by name"),
    [],
    owner,
    "input",
  );
  return fields.map(({ id, type }) =>
    values.has(id) ? book.link(type, values.get(id)) : book.blank(type),
  );
}

/**
 * Runs a formula or, with dice, a roll.
 * @param {Progress} character @param {Definition} definition @param {unknown} inputs @param {Dice} [dice]
 */
export function call(character, { name, body, inputs: fields = [] }, inputs, dice) {
  const { book } = character;
  return book.codeOf(body)({ character, dice, locals: bind(book, fields, inputs, name) });
}

/** @param {Book} book @param {Row} row @param {Field[]} columns */
const cellsOf = (book, row, columns) =>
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

/**
 * The rows in the order drawn: each is followed by all that it led to.
 * @param {Progress} character @param {Table} table @param {Dice} dice
 */
export function draw(character, table, dice) {
  const { book } = character;
  if (!table.roll)
    throw new InputError(`the table ${table.name} has no \`roll\`, so it cannot be drawn from`);
  const rows = [];
  const depths = [0];
  for (let depth = depths.pop(); depth !== undefined; depth = depths.pop()) {
    const key = call(character, book.rolls.at(table.roll), {}, dice);
    const row = book.row(table, key);
    const cells = cellsOf(
      book,
      row,
      table.columns.filter(({ id }) => Object.hasOwn(row.cells, id)),
    );
    rows.push({ key: toJson(key), cells: toJson(cells), depth });
    const further = Math.max(cells.get(table.again ?? "") ?? 0, 0);
    if (rows.length + depths.length + further > MOST_DRAWS) {
      throw new RuleError(`the table ${table.name} calls for more than ${MOST_DRAWS} draws`);
    }
    depths.push(...Array(further).fill(depth + 1));
  }
  return rows;
}
