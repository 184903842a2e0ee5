// The grants that bear on one rating, kept so that any of them can be taken back.
//
// A rating is a fold over its grants, with what was bought and sold between them. Ending one works
// the later ones out again, so the rating comes to what it would be had that grant never been made.

import { add, equal, less, max, min, negate, subtract, sum } from "../values/numbers.js";

/** @import { Num } from "../values/numbers.js" */

/**
 * @typedef {object} Effect
 * @property {number} serial
 * @property {string} source
 * @property {"add" | "raise" | "set" | "cap"} action a `cap` holds back what would pass the
 *   maximum now that an earlier grant has ended
 * @property {Num} amount
 * @property {Num | null} limit where an `add` stops; for `raise` and `set`, the level below which
 *   points have been sold
 * @property {boolean} [asleep]
 * @property {boolean} [loose] its source can be given up
 */
/** `own` is the rating when it was made, less what grants had given. @typedef {Effect & {own: Num, gave: Num}} Made */

/** What it does to that rating. @param {Effect} effect @param {Num} rating @returns {Num} */
function change({ action, amount, limit, asleep }, rating) {
  if (asleep) return 0;
  if (action === "cap") return min(subtract(amount, rating), 0);
  if (limit === null) return amount;
  if (action === "add") {
    const room = subtract(limit, rating);
    return less(0, amount) ? min(amount, max(room, 0)) : max(amount, min(room, 0));
  }
  const gap = subtract(amount, max(rating, limit));
  return action === "set" ? gap : max(gap, 0);
}

export class History {
  /** @type {Made[]} */
  effects = [];
  /** @type {Num} */
  total = 0;
  /** How many effects the last revision went through. */
  work = 0;
  /** `up` or `down` while all effects have added in full that way, and then `other`. */
  way = "";

  /** @returns {History} */
  copy() {
    return Object.assign(new History(), this, { effects: [...this.effects] });
  }

  /** Gives what it does to the rating. @param {Effect} effect @param {Num} rating */
  record(effect, rating) {
    const gave = change(effect, rating);
    this.effects.push({ ...effect, own: subtract(rating, this.total), gave });
    this.total = add(this.total, gave);
    const way = less(gave, 0) ? "down" : "up";
    const inFull = effect.action === "add" && equal(gave, effect.amount);
    this.way = inFull && (this.way || way) === way ? way : "other";
    return gave;
  }

  /**
   * Gives what that does to the rating.
   * @param {number} serial @param {"ended" | "asleep" | "awake"} state
   */
  revise(serial, state) {
    const { effects } = this;
    const first = effects.findLastIndex((effect) => effect.serial === serial);
    const old = effects[first];
    effects[first] = { ...old, asleep: state !== "awake" };
    let shift = negate(old.gave);
    this.work = 0;
    if (state !== "awake" && (!old.gave || this.way !== "other")) {
      effects[first].gave = 0;
    } else {
      this.work = effects.length - first - 1;
      let given = subtract(this.total, sum(effects.slice(first).map(({ gave }) => gave)));
      for (let at = first; at < effects.length; at++) {
        const effect = effects[at];
        const gave = change(effect, add(effect.own, given));
        effects[at] = { ...effect, gave };
        given = add(given, gave);
        if (!equal(gave, effect.amount) && !effect.asleep) this.way = "other";
      }
      shift = subtract(given, this.total);
    }
    if (state === "ended") effects.splice(first, 1);
    while (effects.at(-1)?.action === "cap" && !effects.at(-1)?.gave) effects.pop();
    this.total = add(this.total, shift);
    return shift;
  }

  /**
   * For a rating that is stated with its grants included: they gave no more than it has.
   * @param {Num} rating @param {Num} lowest
   */
  fit(rating, lowest) {
    let excess = max(subtract(min(lowest, rating), subtract(rating, this.total)), 0);
    this.total = subtract(this.total, excess);
    for (const [at, effect] of [...this.effects.entries()].reverse()) {
      const cut = min(excess, max(effect.gave, 0));
      const gave = subtract(effect.gave, cut);
      excess = subtract(excess, cut);
      this.effects[at] = { ...effect, amount: gave, gave, own: subtract(rating, this.total) };
    }
  }
}
