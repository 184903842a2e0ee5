// Who acts when.

import { message } from "../messages/messages.js";
import { readInputs } from "../values/calls.js";
import { InputError } from "../values/errors.js";
import { compare } from "../values/numbers.js";
import { toJson } from "../values/things.js";
import { problemsOf, Scene, workOut } from "./actions.js";

/** @import { Ordered } from "../../index.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Cast } from "./cast.js" */

/** Dice that cannot break a tie leave it standing. */
const MOST_REROLLS = 100;

/**
 * `inputs` are those of each fighter. All roll in the order given, and then each tie.
 * @param {Cast} cast @param {readonly unknown[]} fighters @param {readonly unknown[]} inputs @param {Dice} dice
 * @returns {Ordered}
 */
export function turnOrder(cast, fighters, inputs, dice) {
  const { book } = cast;
  if (!book.rules.turn_order) throw new InputError(message("verdict.no_turn_order"));
  if (!Array.isArray(fighters)) throw new InputError("`fighters` is a list of sheets");
  const { roll, inputs: fields = [], ties = [], again, lowest_first } = book.rules.turn_order;
  const actors = Array.from(fighters, (sheet, at) => cast.actor(sheet, `${at}`));
  const args = actors.map(({ name, character }, at) =>
    readInputs(book, name, fields, cast.opened(fields, inputs[at], `${at}.`), character),
  );
  const deciders = [roll, ...ties, ...Array(again ? MOST_REROLLS : 0).fill(roll)];
  /** @type {Num[][]} */
  const figures = actors.map(() => []);
  const { log } = new Scene(cast, dice);
  /** @type {number[][]} */
  const turns = [];
  const pending = actors.length ? [[...actors.keys()]] : [];
  for (let tied = pending.pop(); tied; tied = pending.pop()) {
    const depth = figures[tied[0]].length;
    if (depth && (tied.length === 1 || depth === deciders.length)) {
      turns.push(tied);
      continue;
    }
    /** @param {number} at */
    const decide = (at) => {
      figures[at].push(workOut(deciders[depth], actors[at], dice, args[at]));
      log.figure("turn_order", actors[at], deciders[depth].name, figures[at][depth]);
    };
    dice.together(
      tied.map((at) => () => dice.under({ who: actors[at].name }, () => decide(at))),
      false,
    );
    /** @param {number} a @param {number} b */
    const lastFirst = (a, b) =>
      compare(figures[a][depth], figures[b][depth]) * (lowest_first ? -1 : 1);
    for (const [place, at] of tied.sort(lastFirst).entries()) {
      if (!place || lastFirst(tied[place - 1], at)) pending.push([]);
      pending[pending.length - 1].push(at);
    }
  }
  const order = turns.flatMap((together, before) =>
    together.map((who) => ({
      turn: before + 1,
      who,
      name: actors[who].name,
      figures: toJson(figures[who]),
    })),
  );
  return { order, ...dice.finish(), log: log.lines, problems: problemsOf(cast) };
}
