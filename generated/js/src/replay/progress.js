// A character in the course of a replay, with where each of its picks and points came from.

import { Character, copyOf } from "../values/character.js";
import { add, equal, less, subtract } from "../values/numbers.js";
import { StandingFaults } from "./faults.js";

/** @import { Formula, Section } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { History } from "./history.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing, ThingMap } from "../values/things.js" */
/** @import { Path } from "../values/verdict.js" */

/** One source that gives a pick. @typedef {{source: string, name: string, asleep: boolean}} Claim */
/**
 * @typedef {object} Holding
 * @property {string} key
 * @property {Thing} thing
 * @property {Path} path
 * @property {string} [source] the key of the holding, or the rank of a rating, that granted it
 * @property {string} [grantedBy]
 * @property {[budget: string, cost: Num][] | null} [paid] null for a pick from `start`
 * @property {boolean} [dormant]
 * @property {string} [tradedFor] the source of a granted pick that was traded in, and lowered its price
 * @property {ReadonlySet<string>} [excused] while dormant: conditions that it need not meet to wake
 * @property {Claim[]} [claims] every source that gives it; it stays while any of them is left
 */
/**
 * One thing that a source has granted. `to` is the section or the budget.
 * @typedef {{form: "rating", to: string, entry: Thing, serial: number}} RatingGrant
 * `period` is how often the budget had lapsed by then.
 * @typedef {{form: "budget", to: string, amount: Num, period: number}} BudgetGrant
 * A pick is `used` once some of it has been dropped.
 * @typedef {RatingGrant | BudgetGrant
 *   | {form: "number", to: string, amount: Num}
 *   | {form: "pick", to: string, key: string}
 *   | {form: "used", to: string, name: string, refunded: boolean}} MadeGrant
 */
/**
 * What the top increment of a rating cost; null for one from `start`.
 * @typedef {{costs: [budget: string, cost: Num][] | null, below?: Payment}} Payment
 */
/**
 * The top of a stack, which forks of a character can share.
 * `ranks` are those whose grants it has made, or one below it.
 * @typedef {{low: Num, high: Num, mark: string, below?: Increment, ranks?: Num[]}} Increment
 */

/** @param {Section} section @param {Thing} entry */
export const ratingKey = (section, entry) => `${section.id}.${entry.key}`;

export class Progress {
  /** @type {StandingFaults} */
  faults;
  /** @type {Map<string, Holding[]>} */
  holdings;
  /** Counts of holdings; see `#count`. @type {Map<string, number>} */
  tallies;
  /** By the key of their source. @type {Map<string, readonly MadeGrant[]>} */
  grantsMade;
  /** @type {Map<string, {section: Section, entry: Thing, history: History}>} */
  histories;
  /** The increments that made grants, marked with their key as a source. @type {Map<string, Increment | undefined>} */
  granting;
  /** The increments that are `bought`, or else `sold`, and not undone. @type {Map<string, Increment | undefined>} */
  trades;
  /** @type {Map<string, Payment | undefined>} */
  payments;
  /** How far its base has carried a rating. @type {Map<string, Num>} */
  drift;
  /** How often each budget has lapsed. @type {Map<string, number>} */
  periods;
  /** What was unspent at the end of each period that had grants. @type {Map<string, Num>} */
  lapsed;
  /** @type {number} */
  serial;
  /** Those that read the character. @type {Map<string, {section: Section, entry: Thing, base: Num}>} */
  bases;
  /** Ratings that stay put when their base moves. @type {Set<string>} */
  pinned;
  /** Ratings that their base has carried down in this step. @type {Set<string>} */
  fallen;

  /** @param {Character} character @param {Progress} [from] the one that it is a fork of */
  constructor(character, from) {
    this.character = character;
    this.book = character.book;
    this.faults = from?.faults.copy() ?? new StandingFaults();
    this.holdings = copyOf(from?.holdings, (held) => held.slice());
    this.tallies = new Map(from?.tallies);
    this.grantsMade = new Map(from?.grantsMade);
    this.histories = copyOf(from?.histories, (it) => ({ ...it, history: it.history.copy() }));
    this.granting = new Map(from?.granting);
    this.trades = new Map(from?.trades);
    this.payments = new Map(from?.payments);
    this.drift = new Map(from?.drift);
    this.periods = new Map(from?.periods);
    this.lapsed = new Map(from?.lapsed);
    this.serial = from?.serial ?? 0;
    this.bases = new Map(from?.bases);
    this.pinned = from?.pinned ?? new Set();
    this.fallen = new Set(from?.fallen);
  }

  /** A character with nothing bought. @param {Book} book */
  static blank(book) {
    const progress = new Progress(Character.unbought(book));
    for (const { id, form } of book.rules.sections)
      if (form === "picks") progress.holdings.set(id, []);
    for (const moving of book.rules.moving_bases) {
      const section = book.sections.at(moving.section);
      const entry = book.link(section.type, moving.entry);
      progress.bases.set(ratingKey(section, entry), { section, entry, base: 0 });
    }
    return progress;
  }

  /** @returns {Progress} */
  fork() {
    return new Progress(this.character.copy(), this);
  }

  /** @param {Formula} formula @param {unknown[]} args */
  run(formula, ...args) {
    return this.book.codeOf(formula)({ character: this.character, locals: args });
  }

  /** @param {Section} section @returns {ThingMap<Num>} */
  ratings(section) {
    return this.character.now.get(section.id);
  }

  /** @param {Section} section */
  held(section) {
    return this.holdings.get(section.id) ?? [];
  }

  /** @param {Section} section @param {Thing} entry @returns {Num} */
  base(section, entry) {
    const moving = this.bases.get(ratingKey(section, entry));
    const known = moving?.base ?? this.book.fixedBases(section).get(entry.key);
    if (known !== undefined) return known;
    const rule = this.book.terms(section, entry).base;
    return rule ? this.run(rule, entry) : 0;
  }

  /**
   * A specialty or an unlisted id joins the section when it is first asked for.
   * @param {Section} section @param {Thing} entry @returns {Num}
   */
  rating(section, entry) {
    const rating = this.ratings(section).get(entry.key);
    if (rating !== undefined) return rating;
    const base = this.base(section, entry);
    this.ratings(section).set(entry, base);
    if (!section.steady && this.book.terms(section, entry).base)
      this.bases.set(ratingKey(section, entry), { section, entry, base });
    return base;
  }

  moveBases() {
    for (const [key, { section, entry, base: before }] of this.bases) {
      const base = this.run(/** @type {Formula} */ (this.book.terms(section, entry).base), entry);
      if (equal(base, before)) continue;
      this.bases.set(key, { section, entry, base });
      if (this.pinned.has(key)) continue;
      const shift = subtract(base, before);
      this.ratings(section).set(entry, add(this.rating(section, entry), shift));
      this.drift.set(key, add(this.drift.get(key) ?? 0, shift));
      if (less(shift, 0)) this.fallen.add(key);
    }
  }

  /** To a section that is one number. @param {string} section @param {Num} amount */
  add(section, amount) {
    this.character.now.set(section, add(this.character.now.get(section), amount));
  }

  /**
   * Notes a purchase for the formulas that read `step.` or `stage.`.
   * @param {Section} section @param {Thing | null} entry @param {Num} amount
   */
  track({ id, form, single, tracked = [] }, entry, amount = 0) {
    for (const span of tracked) {
      const view = this.character[span].get(id);
      if (!entry) this.character[span].set(id, add(view, amount));
      else if (form === "ratings") view.set(entry, add(view.get(entry.key) ?? 0, amount));
      else if (single) this.character[span].set(id, entry);
      else view.push(entry);
    }
  }

  newKey() {
    return `#${++this.serial}`;
  }

  /** How many holdings count towards its rank, if it has ranks. A quantity is one. @param {Section} section @param {Thing} thing */
  lines(section, thing) {
    return this.tallies.get(`${section.id} lines ${this.book.series(section, thing)}`) ?? 0;
  }

  get hasDormant() {
    return Boolean(this.tallies.get(" dormant"));
  }

  /** How many holdings were not granted. @param {Section} section */
  bought(section) {
    return this.tallies.get(section.id) ?? 0;
  }

  /**
   * How many of an entry there are, with the same answers to those choices.
   * @param {Section} section @param {Thing} thing @param {string[]} per
   */
  copies(section, thing, per = []) {
    // That spares making a key for most of a long list.
    if (!this.character.owned.get(section.id)?.has(thing.key) && !this.hasDormant) return 0;
    return this.tallies.get(this.#copyKey(section, thing, per)) ?? 0;
  }

  /** @param {Section} section @param {Thing} thing @param {string[]} per */
  #copyKey(section, thing, per) {
    if (!per.length) return `${section.id} copies ${thing.key}`;
    return JSON.stringify([section.id, thing.key, ...per.map((id) => this.book.answer(thing, id))]);
  }

  /** @param {Section} section @param {Holding} holding @param {number} sign */
  #count(section, { thing, source, dormant }, sign) {
    /** @param {string} key @param {number} count */
    const tally = (key, count) =>
      this.tallies.set(key, (this.tallies.get(key) ?? 0) + sign * count);
    const { repeat, ranks, rankedChoices } = this.book.terms(section, thing);
    if (!source) tally(section.id, 1);
    if (dormant) tally(" dormant", 1);
    if (ranks.length || rankedChoices.length)
      tally(`${section.id} lines ${this.book.series(section, thing)}`, 1);
    if (!dormant) this.character.countOwned(section.id, thing.key, sign);
    tally(this.#copyKey(section, thing, []), thing.quantity);
    if (repeat.per) tally(this.#copyKey(section, thing, repeat.per), thing.quantity);
  }

  /** The holding must be awake. @param {Section} section @param {Holding} holding */
  hold(section, holding) {
    this.held(section).push(holding);
    this.#count(section, holding, 1);
    if (section.single) this.character.now.set(section.id, holding.thing);
    else this.character.now.get(section.id).push(holding.thing);
  }

  /**
   * Lets formulas see a pick as held, until the function that it gives is called.
   * @param {Section} section @param {Thing} thing
   */
  assume(section, thing) {
    this.hold(section, { key: "assumed", thing, path: [] });
    return () => this.update(section, "assumed", null);
  }

  /** The search starts from the latest, which is the one that usually goes. @param {Section} section @param {string} key */
  position(section, key) {
    return this.held(section).findLastIndex((holding) => holding.key === key);
  }

  /** @param {Section} section @param {string} key @returns {Holding | undefined} */
  holding(section, key) {
    return this.held(section)[this.position(section, key)];
  }

  /**
   * Replaces one holding, or removes it.
   * @param {Section} section @param {string} key @param {Holding | null} holding
   */
  update(section, key, holding) {
    const [held, view, at] = [
      this.held(section),
      this.character.now.get(section.id),
      this.position(section, key),
    ];
    const inStep = !section.single && view.length === held.length;
    this.#count(section, held[at], -1);
    if (holding) this.#count(section, holding, 1);
    held.splice(at, 1, ...(holding ? [holding] : []));
    if (inStep) view.splice(at, 1, ...(holding && !holding.dormant ? [holding.thing] : []));
    else this.#show(section);
  }

  /** Removes many holdings at once. @param {Section} section @param {Set<string>} keys */
  withdraw(section, keys) {
    const held = this.held(section);
    for (const holding of held) if (keys.has(holding.key)) this.#count(section, holding, -1);
    this.holdings.set(
      section.id,
      held.filter(({ key }) => !keys.has(key)),
    );
    this.#show(section);
  }

  /** @param {Section} section */
  #show(section) {
    const things = this.held(section).flatMap(({ thing, dormant }) => (dormant ? [] : thing));
    this.character.now.set(
      section.id,
      section.single ? (things.at(-1) ?? this.book.blank(section.type)) : things,
    );
  }
}

/**
 * Does the work while things are assumed.
 * @template T
 * @param {(() => void)[]} undoings @param {() => T} work
 */
export function assuming(undoings, work) {
  try {
    return work();
  } finally {
    for (const undo of undoings.toReversed()) undo();
  }
}
