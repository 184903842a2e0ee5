// Dice that fall at random, or as real ones did.

import { message } from "../messages/messages.js";
import { InputError, RuleError } from "../values/errors.js";
import { fold, strip } from "../values/names.js";
import { compare, equal, isNumber, readNumber, sum } from "../values/numbers.js";
import { show, toJson } from "../values/things.js";

/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @typedef {Num | Thing | string | boolean} Face */

const MOST_DICE = 1000;
const MOST_SIDES = 1000;
const MOST_FACES = 100_000;
/** What these dice have printed on their highest face. */
const ZEROS = new Map([
  [10, "0"],
  [100, "00"],
]);

/** `place` is where the rulebook asks for them. */
export class Dice {
  /** `die` is the id of the roll that lists the face. @type {{face: Face, sides: number, die?: string}[]} */
  #fallen = [];
  #work = 0;
  #given;
  #random;

  /** @param {{faces?: readonly unknown[], random?: () => number}} source */
  constructor({ faces, random = Math.random }) {
    if (faces !== undefined && !Array.isArray(faces)) {
      throw new InputError("`faces` is a list of the faces that the dice show");
    }
    this.#given = faces;
    this.#random = random;
  }

  /** @param {number} sides */
  #fall(sides) {
    if (!this.#given) return 1 + Math.floor(this.#random() * sides);
    const position = this.#fallen.length;
    if (position === this.#given.length) {
      throw new InputError(message("verdict.too_few_faces", { given: position, sides }));
    }
    const typed = String(this.#given[position]);
    const face = ZEROS.get(sides) === strip(typed) ? sides : readNumber(typed);
    if (typeof face !== "number" || face < 1 || face > sides) {
      throw new InputError(
        message("verdict.impossible_face", { position: position + 1, face: typed, sides }),
      );
    }
    return face;
  }

  /** @param {Face[]} faces */
  #fallOn(faces) {
    if (!this.#given) return faces[this.#fall(faces.length) - 1];
    const position = this.#fallen.length;
    const shown = () => [...new Map(faces.map((face) => [toJson(face), show(face)])).values()];
    if (position === this.#given.length) {
      throw new InputError(
        message("verdict.too_few_listed_faces", { given: position, faces: shown() }),
      );
    }
    const typed = String(this.#given[position]);
    const face = faceTyped(faces, typed);
    if (face === undefined) {
      throw new InputError(
        message("verdict.unlisted_face", { position: position + 1, face: typed, faces: shown() }),
      );
    }
    return face;
  }

  /** One die with listed faces. @param {Face[]} faces @param {string} place */
  face(faces, place) {
    this.spend(1, place);
    const face = this.#fallOn(faces);
    this.#fallen.push({ face, sides: faces.length, die: place.replace(/^rolls\./, "") });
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
      this.#fallen.push({ face, sides });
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

  /** Those that have fallen since the first `count`. @param {number} count */
  facesAfter(count) {
    return this.#fallen.slice(count).map(({ face }) => toJson(face));
  }

  /** The faces that fell, once the roll is over. */
  finish() {
    const [used, given] = [this.#fallen.length, this.#given?.length ?? 0];
    if (used < given) {
      throw new InputError(message("verdict.too_many_faces", { used, given }));
    }
    const dice = this.#fallen.map(({ die }) => die ?? null);
    return {
      faces: this.facesAfter(0),
      sides: this.#fallen.map(({ sides }) => sides),
      ...(dice.some(Boolean) && { dice }),
    };
  }
}

/**
 * The face itself wins over another spelling of one, and that over its name.
 * @param {Face[]} faces @param {string} typed
 */
function faceTyped(faces, typed) {
  const [number, folded] = [readNumber(typed), fold(typed)];
  return (
    faces.find((face) =>
      isNumber(face) ? isNumber(number) && equal(face, number) : toJson(face) === typed,
    ) ??
    faces.find((face) => !isNumber(face) && fold(`${toJson(face)}`) === folded) ??
    faces.find((face) => !isNumber(face) && fold(show(face)) === folded)
  );
}

/** @param {Num} count @param {string} place @returns {asserts count is number} */
function checkCount(count, place) {
  if (typeof count !== "number" || count < 0 || count > MOST_DICE) {
    throw new RuleError(message("verdict.dice_count", { most: MOST_DICE, count }), place);
  }
}
