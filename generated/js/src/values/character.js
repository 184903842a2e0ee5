// A character as a value: all that a formula can read, and nothing of how it was bought.

import { foldBonuses } from "./bonuses.js";
import { cached } from "./catalog.js";
import { add, subtract } from "./numbers.js";
import { Someone, ThingMap } from "./things.js";

/** @import { Formula } from "../../bundle.js" */
/** @import { Total } from "./bonuses.js" */
/** @import { Marks } from "./pools.js" */
/** @import { Book } from "./book.js" */
/** @import { Num } from "./numbers.js" */
/** @import { Thing } from "./things.js" */

/** Each section as formulas see it. @typedef {Map<string, any>} Views */

const NO_MARKS = new Map();

export class Account {
  /** @type {Num} */
  spent = 0;
  /** Allowed by grants and by `start`, beyond the budget's formula. @type {Num} */
  extra = 0;
  closed = false;
  /** @type {Num} */
  pastAllowed = 0;
  /** @type {Num} */
  pastSpent = 0;
}

/**
 * @template V
 * @param {Map<string, V> | undefined} map @param {(value: V) => V} copy
 */
export function copyOf(map, copy) {
  /** @type {Map<string, V>} */
  const twin = new Map();
  map?.forEach((value, key) => {
    twin.set(key, copy(value));
  });
  return twin;
}

/** @param {any} view */
const copyView = (view) =>
  view instanceof ThingMap ? view.copy() : Array.isArray(view) ? view.slice() : view;

export class Character extends Someone {
  /** @type {ReadonlySet<string>} */
  options = new Set();
  /** What `gm(...)` answers. */
  approved = true;
  /** The place of this step among the steps of the sheet. */
  stepNumber = 0;
  /** @type {Views} */
  now = new Map();
  /** @type {Views} */
  step = new Map();
  /** @type {Views} */
  stage = new Map();
  /** @type {Map<string, Account>} */
  accounts = new Map();
  /** For each section of picks, how often each is held, dormant ones aside. @type {Map<string, Map<string, number>>} */
  owned = new Map();
  /** By pool and entry. It is replaced, never changed. @type {ReadonlyMap<string, Marks>} */
  pools = NO_MARKS;
  /** @type {((link: string) => Character[]) | null} */
  links = null;
  /**
   * Told of each figure that an action's log should explain.
   * @type {((to: string, entry: Thing | null, plain: Num, total: Total) => void) | null}
   */
  note = null;

  /** @param {Book} book */
  constructor(book) {
    super();
    this.book = book;
  }

  /** With nothing bought, and its moving bases not yet worked out. @param {Book} book */
  static unbought(book) {
    const character = new Character(book);
    for (const span of /** @type {const} */ (["now", "step", "stage"])) character.begin(span);
    for (const { id } of book.rules.budgets) character.accounts.set(id, new Account());
    return character;
  }

  /** @param {Book} book */
  static blank(book) {
    const character = Character.unbought(book);
    for (const moving of book.rules.moving_bases) {
      const section = book.sections.at(moving.section);
      const entry = book.link(section.type, moving.entry);
      const { base } = book.terms(section, entry);
      if (base) character.now.get(section.id).set(entry, character.run(base, entry));
    }
    return character;
  }

  /** @param {Book} book */
  static nobody(book) {
    return Object.assign(Character.blank(book), { present: false });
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

  /** @returns {Character} */
  copy() {
    return Object.assign(new Character(this.book), this, {
      now: copyOf(this.now, copyView),
      step: copyOf(this.step, copyView),
      stage: copyOf(this.stage, copyView),
      accounts: copyOf(this.accounts, (account) => ({ ...account })),
      owned: copyOf(this.owned, (counts) => new Map(counts)),
    });
  }

  /** @param {Formula} formula @param {unknown[]} args */
  run(formula, ...args) {
    return this.book.codeOf(formula)({ character: this, locals: args });
  }

  /** A section as a formula sees it. @param {"now" | "step" | "stage"} span @param {string} section */
  view(span, section) {
    return this[span].get(section);
  }

  /** @param {string} section @param {string} key */
  owns(section, key) {
    return Boolean(this.owned.get(section)?.has(key));
  }

  /** @param {string} section @param {string} key @param {number} change */
  countOwned(section, key, change) {
    const counts = cached(this.owned, section, () => new Map());
    const count = (counts.get(key) ?? 0) + change;
    if (count) counts.set(key, count);
    else counts.delete(key);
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

  /** @param {Num} plain @param {string} to @param {Thing | null} entry @param {string[]} without @returns {Num} */
  withBonuses(plain, to, entry, without = []) {
    const total = foldBonuses(this, plain, to, entry, without);
    if (total.trace.length) this.note?.(to, entry, plain, total);
    return total.value;
  }

  /** One step of a roll, with the bonuses that are aimed at it. @param {Num} plain @param {string} to @param {unknown[]} inputs */
  figure(plain, to, inputs) {
    const total = foldBonuses(this, plain, to, null, [], inputs);
    this.note?.(to, null, plain, total);
    return total.value;
  }
}
