// Real dice, asked for in rounds as they are thrown at the table.
//
// The roll is run again after each round. A part that meets an unthrown die stops, and the parts
// that do not depend on it go on, so one run finds all that can be thrown together. Each part keeps
// its own faces, so a die of a later round does not move those of the others.

import { message } from "../messages/messages.js";
import { cached } from "../values/catalog.js";
import { InputError } from "../values/errors.js";
import { Dice, facesShown, givenFace, tooFew } from "./sources.js";

/** @import { Wanted } from "../../index.js" */
/** @import { Die, Face, Label } from "./sources.js" */

/** The faces of one part, and its parts at each time that it divides. @typedef {{faces: Face[], forks: Part[][]}} Part */
/**
 * What dice are for. `site` tells the operands of a formula apart; within a pool, nothing else does.
 * @typedef {{who: string, steps: string[], roll: string, site: string, pooled: boolean}} Purpose
 */
/** Like dice, each with the part that waits for it. @typedef {{purpose: Purpose, waiting: [Part, Die][]}} Group */

/** One for all, as it is thrown for each die. */
const UNTHROWN = new Error("a die has yet to be thrown");

/** @returns {Part} */
const newPart = () => ({ faces: [], forks: [] });

export class DiceWanted extends InputError {
  name = "DiceWanted";

  /** @param {import("../messages/messages.js").Words} words @param {Wanted[]} wanted */
  constructor(words, wanted) {
    super(words);
    this.wanted = wanted;
  }
}

class ThrownDice extends Dice {
  /** @type {Map<string, Group>} */
  groups = new Map();
  /** @type {Purpose} */
  #purpose = { who: "", steps: [], roll: "", site: "", pooled: false };
  #at;

  /** @param {Part} whole @param {unknown[]} faces all that were given */
  constructor(whole, faces) {
    super({ faces });
    this.#at = { part: whole, faces: 0, forks: 0 };
  }

  /** @param {Die} die */
  next(die) {
    const [{ part }, purpose] = [this.#at, this.#purpose];
    if (this.#at.faces < part.faces.length) return part.faces[this.#at.faces++];
    const key = JSON.stringify([purpose, die.sides, die.id, die.faces && facesShown(die.faces)]);
    cached(this.groups, key, () => ({ purpose, waiting: [] })).waiting.push([part, die]);
    throw UNTHROWN;
  }

  /** @template T @param {(() => T)[]} works @param {boolean} alike */
  together(works, alike) {
    const [at, purpose] = [this.#at, this.#purpose];
    at.part.forks[at.forks] ??= works.map(newPart);
    /** @type {T[]} */
    const results = [];
    for (const [index, part] of at.part.forks[at.forks++].entries()) {
      this.#at = { part, faces: 0, forks: 0 };
      this.#purpose = {
        ...purpose,
        ...(alike ? { pooled: true } : { site: `${purpose.site} ${index}` }),
      };
      try {
        results.push(works[index]());
      } catch (error) {
        if (error !== UNTHROWN) throw error;
      }
    }
    [this.#at, this.#purpose] = [at, purpose];
    if (results.length < works.length) throw UNTHROWN;
    return results;
  }

  /** @template T @param {Label} label @param {() => T} work */
  under({ who, step, roll }, work) {
    const outer = this.#purpose;
    const steps = step ? [...outer.steps, step] : outer.steps;
    const named = !outer.pooled && { steps, roll: roll ?? outer.roll };
    this.#purpose = { ...outer, ...named, who: who ?? outer.who };
    const result = work();
    this.#purpose = outer;
    return result;
  }
}

/** Equal for the rounds of one throw. @param {Group} group */
const throwOf = ({ purpose: { who, steps, roll }, waiting: [[, { sides, id }]] }) =>
  JSON.stringify([who, steps, roll, sides, id]);

/** @param {Group} group @param {boolean} more @returns {Wanted} */
function described({ purpose: { who, steps, roll }, waiting }, more) {
  const [[, { sides, id = null, faces = [] }]] = waiting;
  return {
    count: waiting.length,
    sides,
    die: id,
    faces: facesShown(faces),
    more,
    who,
    purpose: steps.at(-1) ?? roll,
  };
}

/**
 * Gives what `work` does once it has all its dice. It must be pure.
 * @template T @param {readonly (readonly unknown[])[]} throws @param {(dice: Dice) => T} work
 */
export function inRounds(throws, work) {
  if (!(Array.isArray(throws) && throws.every(Array.isArray)))
    throw new InputError("`throws` is a list of lists of faces");
  const [whole, faces, seen] = [newPart(), throws.flat(), new Set()];
  for (let used = 0; ; ) {
    const dice = new ThrownDice(whole, faces);
    try {
      return work(dice);
    } catch (error) {
      if (error !== UNTHROWN) throw error;
    }
    const groups = [...dice.groups.values()];
    const left = groups.slice(throws.length - used);
    if (left.length) {
      const wanted = left.map((group) => described(group, seen.has(throwOf(group))));
      throw new DiceWanted(tooFew(left[0].waiting[0][1], faces.length), wanted);
    }
    for (const group of groups) {
      const [given, count] = [throws[used++], group.waiting.length];
      if (given.length > count)
        throw new InputError(
          message("verdict.too_many_faces", { used: count, given: given.length }),
        );
      for (const [at, [part, die]] of group.waiting.entries())
        part.faces.push(givenFace(die, given, at));
      seen.add(throwOf(group));
    }
  }
}
