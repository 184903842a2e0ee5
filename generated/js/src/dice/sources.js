// Dice that fall at random, or as real ones did.

import { message } from "../messages/messages.js";
import { InputError, RuleError } from "../values/errors.js";
import { fold, strip } from "../values/names.js";
import { compare, equal, isNumber, readNumber, sum } from "../values/numbers.js";
import { show, toJson } from "../values/things.js";

/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @typedef {Num | Thing | string | boolean} Face */
/** `id` is that of the roll that lists the `faces`. @typedef {{sides: number, faces?: Face[], id?: string}} Die */
/** The name of a character, a step or a roll. @typedef {{who?: string, step?: string, roll?: string}} Label */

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
  /** @type {{face: Face, die: Die}[]} */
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

  /** @param {Die} die @returns {Face} */
  next(die) {
    if (this.#given) return givenFace(die, this.#given, this.#fallen.length);
    const index = Math.floor(this.#random() * die.sides);
    return die.faces ? die.faces[index] : index + 1;
  }

  /**
   * Parts of a roll of which none needs another's dice. If `alike`, they are the dice of one pool.
   * @template T @param {(() => T)[]} parts @param {boolean} _alike
   */
  together(parts, _alike) {
    return parts.map((part) => part());
  }

  /** A part of a roll, and what a player knows it by. @template T @param {Label} _label @param {() => T} part */
  under(_label, part) {
    return part();
  }

  /** @param {Die} die */
  #fall(die) {
    const face = this.next(die);
    this.#fallen.push({ face, die });
    return face;
  }

  /** One die with listed faces. @param {Face[]} faces @param {string} place */
  face(faces, place) {
    this.spend(1, place);
    return this.#fall({ sides: faces.length, faces, id: place.replace(/^rolls\./, "") });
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
    const roll = () => /** @type {number} */ (this.#fall({ sides }));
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
    const results = this.together(Array(count).fill(item), true).sort(compare);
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
    const dice = this.#fallen.map(({ die }) => die.id ?? null);
    return {
      faces: this.facesAfter(0),
      sides: this.#fallen.map(({ die }) => die.sides),
      ...(dice.some(Boolean) && { dice }),
    };
  }
}

/** Each face once. @param {Face[]} faces */
export const facesShown = (faces) => [
  ...new Map(faces.map((face) => [toJson(face), show(face)])).values(),
];

/** Why the roll cannot go on. @param {Die} die @param {number} given */
export const tooFew = ({ sides, faces }, given) =>
  faces
    ? message("verdict.too_few_listed_faces", { given, faces: facesShown(faces) })
    : message("verdict.too_few_faces", { given, sides });

/** What was typed for a die, at that place in a list. @param {Die} die @param {readonly unknown[]} given @param {number} at */
export function givenFace(die, given, at) {
  if (at === given.length) throw new InputError(tooFew(die, at));
  const [{ sides, faces }, typed] = [die, String(given[at])];
  const wrong = { position: at + 1, face: typed };
  if (faces) {
    const face = faceTyped(faces, typed);
    if (face !== undefined) return face;
    throw new InputError(message("verdict.unlisted_face", { ...wrong, faces: facesShown(faces) }));
  }
  const face = ZEROS.get(sides) === strip(typed) ? sides : readNumber(typed);
  if (typeof face === "number" && face >= 1 && face <= sides) return face;
  throw new InputError(message("verdict.impossible_face", { ...wrong, sides }));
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
