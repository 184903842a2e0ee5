// What a replay remembers of earlier mistakes and waivers, so that each is reported once.

import { add, atMost, multiply, subtract } from "../values/numbers.js";

/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/**
 * What some steps did: each rating with its figure before, and the keys of new holdings.
 * @typedef {{section: import("../../bundle.js").Section, entry: Thing, old: Num, rose: boolean}} Moved
 * @typedef {{ratings: Moved[], picks: Set<string>}} Changes
 */

/** By section: the step that leaves it out, and the pick to try there. @typedef {Map<string, [Path, unknown]>} Supposed */

export class StandingFaults {
  /** Sections with something unreadable in them. Rules that read them are not enforced. @type {Set<string>} */
  unread = new Set();
  /** Sections that a mistake kept grants from, with the picks that they may have given. @type {Map<string, readonly Thing[]>} */
  unmade = new Map();
  /** The sections of a single pick that are missing, each with its step. @type {Map<string, Path>} */
  gaps = new Map();
  /** In a trial of `gaps.js`. @type {Supposed} */
  supposed = new Map();
  /** By rule. For a limit or a budget, by how much it is broken. @type {Map<string, Num>} */
  reported = new Map();
  /** Those that the GM allowed, with the figures that must not grow. @type {Map<string, Num[]>} */
  waived = new Map();
  /** For a waived check: the changes without which it would hold. @type {Map<string, Changes>} */
  causes = new Map();

  /** @returns {StandingFaults} */
  copy() {
    return Object.assign(new StandingFaults(), {
      unread: new Set(this.unread),
      unmade: new Map(this.unmade),
      gaps: new Map(this.gaps),
      supposed: this.supposed,
      reported: new Map(this.reported),
      waived: new Map(this.waived),
      causes: new Map(this.causes),
    });
  }

  /** That much more of a limit or a budget needs no further report. @param {string} rule @param {Num} excess */
  forgive(rule, excess) {
    this.reported.set(rule, add(this.reported.get(rule) ?? 0, excess));
  }

  /** @param {string} key */
  mend(key) {
    this.reported.delete(key);
    this.waived.delete(key);
    this.causes.delete(key);
  }

  /**
   * Whether an earlier step's waiver left the rule broken, and no figure has grown since.
   * @param {string} key @param {Num[]} figures
   */
  wasWaived(key, ...figures) {
    const { waived } = this;
    if (waived.get(key)?.every((then, at) => atMost(figures[at], then))) waived.set(key, figures);
    else waived.delete(key);
    return waived.has(key);
  }

  /** @param {{key: string, figures: Num[]}} breach @param {boolean} stands */
  noteBreach({ key, figures }, stands) {
    if (stands) this.reported.set(key, 1);
    else this.waived.set(key, figures);
  }
}

/**
 * The key of a rating's `min` or `max`; how far past it the rating is, and how far that way.
 * @param {string} section @param {Thing} entry @param {string} side @param {Num} rating @param {Num} bound
 */
export const breachOf = (section, entry, side, rating, bound) => ({
  key: `${section} ${entry.key} ${side}`,
  figures: [subtract(rating, bound), rating].map((it) => multiply(side === "max" ? 1 : -1, it)),
});
