// Dice that fall at random, or as real ones did.

import { message } from "../messages/messages.js";
import { InputError, RuleError } from "../values/errors.js";
import { compare, sum } from "../values/numbers.js";

/** @import { Num } from "../values/numbers.js" */

const MOST_DICE = 1000;
const MOST_SIDES = 1000;
const MOST_FACES = 100_000;

/** `place` is where the rulebook asks for them. */
export class Dice {
  /** @type {number[]} */
  faces = [];
  /** @type {number[]} */
  sides = [];
  #work = 0;
  #given;
  #random;

  /** @param {{faces?: readonly number[], random?: () => number}} source */
  constructor({ faces, random = Math.random }) {
    if (faces !== undefined && !Array.isArray(faces)) {
      throw new InputError("`faces` is a list of whole numbers");
    }
    this.#given = faces;
    this.#random = random;
  }

  /** @param {number} sides */
  #fall(sides) {
    if (!this.#given) return 1 + Math.floor(this.#random() * sides);
    const position = this.faces.length;
    if (position === this.#given.length) {
      throw new InputError(message("verdict.too_few_faces", { given: position, sides }));
    }
    const face = this.#given[position];
    if (!Number.isInteger(face) || face < 1 || face > sides) {
      throw new InputError(
        message("verdict.impossible_face", { position: position + 1, face: `${face}`, sides }),
      );
    }
    return face;
  }

  /** Counts dice or rounds, so that every roll ends. @param {number} work @param {string} place */
  spend(work, place) {
    this.#work += work;
    if (this.#work > MOST_FACES) {
      throw new RuleError(message("verdict.endless_roll", { most: MOST_FACES }), place);
    }
  }

  /** @param {Num} count @param {Num} sides @param {string} place */
  sum(count, sides, place) {
    checkCount(count, place);
    if (typeof sides !== "number" || sides < 1 || sides > MOST_SIDES) {
      throw new RuleError(message("verdict.dice_sides", { most: MOST_SIDES, sides }), place);
    }
    const roll = () => {
      const face = this.#fall(sides);
      this.faces.push(face);
      this.sides.push(sides);
      return face;
    };
    return this.keep(count, true, count, roll, place);
  }

  /**
   * The sum of the highest, or the lowest, of several results.
   * @param {Num} keep @param {boolean} highest @param {Num} count @param {() => Num} item
   * @param {string} place
   */
  keep(keep, highest, count, item, place) {
    checkCount(count, place);
    this.spend(count, place);
    const results = Array.from({ length: count }, () => item()).sort(compare);
    if (highest) results.reverse();
    return sum(results.filter((_, position) => compare(position, keep) < 0));
  }

  /** The faces that fell, once the roll is over. */
  finish() {
    const [used, given] = [this.faces.length, this.#given?.length ?? 0];
    if (used < given) {
      throw new InputError(message("verdict.too_many_faces", { used, given }));
    }
    return { faces: this.faces, sides: this.sides };
  }
}

/** @param {Num} count @param {string} place @returns {asserts count is number} */
function checkCount(count, place) {
  if (typeof count !== "number" || count < 0 || count > MOST_DICE) {
    throw new RuleError(message("verdict.dice_count", { most: MOST_DICE, count }), place);
  }
}
