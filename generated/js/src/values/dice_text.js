// Dice that a rulebook or a sheet writes as a value, such as `2d6+1`.

/** @typedef {{count: number, sides: number, plus: number}} DiceText */

const DICE = /^(?:([0-9]{0,3})d([1-9][0-9]{0,2})([+-][0-9]{1,6})?|([+-]?[0-9]{1,6}))$/;

/** @type {DiceText} */
export const NO_DICE = { count: 0, sides: 1, plus: 0 };

/** A plain number is no dice and that much more. @param {string} text @returns {DiceText | null} */
export function parseDice(text) {
  const plain = text.replace(/[\u2212\u2013]/g, "-").replaceAll("D", "d");
  const found = DICE.exec(plain.replaceAll(" ", ""));
  if (!found) return null;
  const [, count, sides, more, alone] = found;
  const plus = Number(alone ?? more) || 0;
  return alone ? { ...NO_DICE, plus } : { count: Number(count || 1), sides: Number(sides), plus };
}

/** @param {DiceText} dice */
export function showDice({ count, sides, plus }) {
  return count ? `${count}d${sides}${plus > 0 ? "+" : ""}${plus || ""}` : `${plus}`;
}
