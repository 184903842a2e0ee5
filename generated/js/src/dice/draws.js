// Drawing from a table, and following the rows that say to draw again.

import { message } from "../messages/messages.js";
import { call, cellsOf } from "../values/calls.js";
import { InputError, RuleError } from "../values/errors.js";
import { toJson } from "../values/things.js";

/** @import { Table } from "../../bundle.js" */
/** @import { Character } from "../values/character.js" */
/** @import { Dice } from "./sources.js" */

const MOST_DRAWS = 1000;

/**
 * The rows in the order drawn: each is followed by all that it led to.
 * @param {Character} character @param {Table} table @param {Dice} dice
 */
export function draw(character, table, dice) {
  const { book } = character;
  if (!table.roll) throw new InputError(message("verdict.no_roll", { table: table.name }));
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
      throw new RuleError(
        message("verdict.too_many_draws", { table: table.name, most: MOST_DRAWS }),
      );
    }
    depths.push(...Array(further).fill(depth + 1));
  }
  return rows;
}
