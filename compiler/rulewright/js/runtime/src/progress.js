// How far a character has come: what it holds, what it has spent, and why.

import { totalBonus } from "./bonuses.js";
import { add, subtract } from "./numbers.js";
import { ThingMap } from "./things.js";

/** @import { Formula, Section } from "../bundle.js" */
/** @import { Book } from "./book.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Thing } from "./things.js" */
/** @import { Path } from "./verdict.js" */

/**
 * @typedef {object} Holding
 * @property {string} key
 * @property {Thing} thing
 * @property {Path} path
 * @property {string} [source] the key of the holding, or the rank of a rating, that granted it
 * @property {string} [grantedBy]
 * @property {[budget: string, cost: Num][] | null} [paid] null for a pick from `start`
 * @property {boolean} [dormant]
 */
/**
 * What a grant added to a rating or, with no entry, to a budget.
 * `slack`, for a grant that raises to a level, is how far above that the rating already was.
 * @typedef {{source: string, to: string, entry: Thing | null, amount: Num, slack?: Num}} Gain
 */
/** Each section as formulas see it. @typedef {Map<string, any>} Views */

export class Account {
  /** @type {Num} */
  spent = 0;
  /** Allowed by grants and by `start`, beyond the budget's formula. @type {Num} */
  extra = 0;
  /** Overspending that needs no further report. @type {Num} */
  forgiven = 0;
  closed = false;
  /** @type {Num} */
  pastAllowed = 0;
  /** @type {Num} */
  pastSpent = 0;
}

/** @param {Section} section @param {Thing} entry */
export const ratingKey = (section, entry) => `${section.id}.${entry.key}`;

/**
 * @template V
 * @param {Map<string, V>} map @param {(value: V) => V} copy
 */
function copyOf(map, copy) {
  /** @type {Map<string, V>} */
  const twin = new Map();
  for (const [key, value] of map) twin.set(key, copy(value));
  return twin;
}

/** @param {any} view */
const copyView = (view) =>
  view instanceof ThingMap ? view.copy() : Array.isArray(view) ? [...view] : view;

export class Progress {
  /** @type {ReadonlySet<string>} */
  options = new Set();
  /** What `gm(...)` answers. */
  approved = true;
  /** @type {Views} */
  now = new Map();
  /** @type {Views} */
  step = new Map();
  /** @type {Views} */
  stage = new Map();
  /** @type {Map<string, Holding[]>} */
  holdings = new Map();
  /** @type {Map<string, Account>} */
  accounts = new Map();
  /** @type {Gain[]} */
  gains = [];
  serial = 0;
  /** Those that read the character. @type {Map<string, {section: Section, entry: Thing, base: Num}>} */
  bases = new Map();
  /** Ratings that stay put when their base moves. @type {Set<string>} */
  pinned = new Set();
  /** Ratings of which some has been sold. @type {Set<string>} */
  lowered = new Set();
  /** Sections with something that could not be read. Rules about them are not held against it. @type {Set<string>} */
  unread = new Set();
  /** Standing faults by rule, so that each is reported once; for a limit, by how much. @type {Map<string, Num>} */
  reported = new Map();

  /** @param {Book} book */
  constructor(book) {
    this.book = book;
  }

  /** A character with nothing bought. @param {Book} book */
  static blank(book) {
    const progress = new Progress(book);
    for (const span of /** @type {const} */ (["now", "step", "stage"])) progress.begin(span);
    for (const { id, form } of book.rules.sections)
      if (form === "picks") progress.holdings.set(id, []);
    for (const { id } of book.rules.budgets) progress.accounts.set(id, new Account());
    for (const moving of book.rules.moving_bases) {
      const section = book.sections.at(moving.section);
      const entry = book.link(section.type, moving.entry);
      progress.bases.set(ratingKey(section, entry), { section, entry, base: 0 });
    }
    return progress;
  }

  /** @param {"now" | "step" | "stage"} span */
  begin(span) {
    const { book } = this;
    this[span] = new Map();
    for (const section of book.rules.sections) {
      if (span !== "now" && !section.tracked?.includes(span)) continue;
      let view = section.form === "number" || section.single ? book.blank(section.type) : [];
      if (section.form === "ratings") {
        view = (span === "now" ? book.fixedBases(section) : book.zeros(section)).copy();
      }
      this[span].set(section.id, view);
    }
  }

  /** @returns {Progress} */
  fork() {
    return Object.assign(new Progress(this.book), this, {
      now: copyOf(this.now, copyView),
      step: copyOf(this.step, copyView),
      stage: copyOf(this.stage, copyView),
      holdings: copyOf(this.holdings, (held) => [...held]),
      accounts: copyOf(this.accounts, (account) => ({ ...account })),
      gains: [...this.gains],
      bases: new Map(this.bases),
      lowered: new Set(this.lowered),
      unread: new Set(this.unread),
      reported: new Map(this.reported),
    });
  }

  /** @param {Formula} formula @param {unknown[]} args */
  run(formula, ...args) {
    return this.book.run(formula, this, ...args);
  }

  /** @param {Section} section @returns {ThingMap<Num>} */
  ratings(section) {
    return this.now.get(section.id);
  }

  /** @param {Section} section */
  held(section) {
    return this.holdings.get(section.id) ?? [];
  }

  /** @param {string} budget */
  account(budget) {
    return /** @type {Account} */ (this.accounts.get(budget));
  }

  /** @param {string} budget @returns {Num} */
  allowed(budget) {
    const { closed, extra, pastAllowed } = this.account(budget);
    const { allowed } = this.book.budgets.at(budget);
    return closed ? pastAllowed : add(allowed ? this.run(allowed) : 0, extra);
  }

  /** @param {string} budget */
  spent(budget) {
    const { closed, spent, pastSpent } = this.account(budget);
    return closed ? pastSpent : spent;
  }

  /** @param {string} budget */
  left(budget) {
    return this.account(budget).closed ? 0 : subtract(this.allowed(budget), this.spent(budget));
  }

  /** @param {string} to @param {Thing | null} entry @returns {Num} */
  bonus(to, entry) {
    return totalBonus(this, to, entry);
  }

  /** @param {Section} section @param {Thing} entry */
  base(section, entry) {
    const moving = this.bases.get(ratingKey(section, entry));
    return moving?.base ?? this.book.fixedBases(section).get(entry.key) ?? 0;
  }

  /**
   * A specialty or an unlisted id joins the section when it is first asked for.
   * @param {Section} section @param {Thing} entry @returns {Num}
   */
  rating(section, entry) {
    const rating = this.ratings(section).get(entry.key);
    if (rating !== undefined) return rating;
    const rule = this.book.terms(section, entry).base;
    const base = rule ? this.run(rule, entry) : 0;
    this.ratings(section).set(entry, base);
    if (rule) this.bases.set(ratingKey(section, entry), { section, entry, base });
    return base;
  }

  moveBases() {
    for (const [key, { section, entry, base: before }] of this.bases) {
      const base = this.run(/** @type {Formula} */ (this.book.terms(section, entry).base), entry);
      this.bases.set(key, { section, entry, base });
      if (this.pinned.has(key)) continue;
      this.ratings(section).set(entry, add(this.rating(section, entry), subtract(base, before)));
    }
  }

  /**
   * Notes a purchase for the formulas that read `step.` or `stage.`.
   * @param {Section} section @param {Thing | null} entry @param {Num} amount
   */
  track({ id, form, single, tracked = [] }, entry, amount = 0) {
    for (const span of tracked) {
      const view = this[span].get(id);
      if (!entry) this[span].set(id, add(view, amount));
      else if (form === "ratings") view.set(entry, add(view.get(entry.key) ?? 0, amount));
      else if (single) this[span].set(id, entry);
      else view.push(entry);
    }
  }

  newKey() {
    return `#${++this.serial}`;
  }

  /** @param {Section} section @param {Holding} holding */
  hold(section, holding) {
    this.held(section).push(holding);
    if (section.single) this.now.set(section.id, holding.thing);
    else this.now.get(section.id).push(holding.thing);
  }

  /** @param {Section} section @param {Holding[]} holdings */
  rehold(section, holdings) {
    this.holdings.set(section.id, holdings);
    const things = holdings.filter((holding) => !holding.dormant).map((holding) => holding.thing);
    this.now.set(
      section.id,
      section.single ? (things.at(-1) ?? this.book.blank(section.type)) : things,
    );
  }

  /**
   * Replaces one holding, or removes it.
   * @param {Section} section @param {string} key @param {Holding | null} holding
   */
  update(section, key, holding) {
    this.rehold(
      section,
      this.held(section).flatMap((held) => (held.key === key ? (holding ?? []) : held)),
    );
  }
}
