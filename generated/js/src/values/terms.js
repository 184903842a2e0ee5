// The rules that bear on one entry in one section: its own, its kind's and the section's.

import { addressOf } from "./address.js";
import { isRequired } from "./catalog.js";
import { atMost, exact, less } from "./numbers.js";

/** @import { Entry, Field, Kind, Repeat, Section } from "../../bundle.js" */
/** @import { Num } from "./numbers.js" */

/** @template T @param {T[]} first @param {T[]} second */
const both = (first = [], second = []) => (second.length ? first.concat(second) : first);

export class Terms {
  /**
   * @param {Kind} kind @param {Entry | undefined} entry @param {Section | undefined} section
   * @param {Field[]} choices
   */
  constructor(kind, entry, section, choices) {
    const applies = section?.entry_rules !== false;
    /** @type {Partial<Entry>} */
    const own = (applies && entry) || {};
    /** @type {Partial<Kind>} */
    const shared = applies ? kind : {};
    this.address = entry ? addressOf("entries", kind.id, entry.id) : addressOf("kinds", kind.id);
    this.choices = choices;
    /** At every rank. */
    this.requiredChoices = choices
      .filter((it) => isRequired(it) && it.rank === undefined)
      .map(({ id }) => id);
    this.rankedChoices = choices.filter(({ rank }) => rank !== undefined);
    /** Its choices that refer to owned picks. */
    this.references = choices.filter(({ type }) => (type.item ?? type).section);
    this.requires = both(shared.requires, own.requires);
    this.checks = both(both(shared.checks, own.checks), section?.checks);
    this.grants = both(shared.grants, own.grants);
    this.bonuses = both(shared.bonuses, own.bonuses);
    this.replaces = [own.replaces, shared.replaces].filter((it) => it !== undefined);
    this.ranks = (own.ranks ?? []).map((rank) => ({ ...rank, at: exact(rank.at) }));
    /** It may have something to meet. */
    this.conditional =
      this.requires.length + this.checks.length + this.ranks.length > 0 ||
      Boolean(section?.requires);
    this.ownConditions = Boolean(own.requires || own.checks);
    /** Taking it does no more than taking another of its kind, its bonuses aside. */
    this.inert =
      this.grants.length + this.ranks.length + this.replaces.length + this.references.length ===
        0 &&
      !own.choices &&
      !(entry && choices.some(({ id }) => Object.hasOwn(entry.fields, id)));
    this.bonusTargets = [...new Set(this.bonuses.map(({ to }) => to))].sort();

    /** @type {Repeat} */
    this.repeat =
      own.repeat ??
      section?.repeat ??
      shared.repeat ??
      (section?.quantity || section?.source ? {} : { max: 1 });
    this.repeatRule = entry ? addressOf(this.address, "repeat") : this.address;

    const scale = { ...section?.scale, ...shared.rated, ...own.rated };
    this.min = scale.min;
    this.max = scale.max;
    this.base = scale.base;
    this.increment = exact(scale.increment ?? 1);
  }

  /** Whether gaining something else can make one of its conditions fail. @param {Section} section */
  orderMatters(section) {
    const lists = [
      section.requires,
      this.requires,
      this.checks,
      ...this.ranks.map((it) => it.requires),
    ];
    return lists.some((conditions) => conditions?.some((it) => it.order_matters));
  }

  /** The grants of one increment, or of one more holding. @param {Num} low @param {Num} high */
  grantsBetween(low, high) {
    if (!this.ranks.length) return this.grants;
    return [...this.grants, ...this.ranksBetween(low, high).flatMap((rank) => rank.grants ?? [])];
  }

  /** The ranks above `low`, up to `high`. @param {Num} low @param {Num} high */
  ranksBetween(low, high) {
    return this.ranks.filter((rank) => less(low, rank.at) && atMost(rank.at, high));
  }

  /** @param {Num} low @param {Num} high */
  requiresBetween(low, high) {
    if (!this.ranks.length) return [];
    return this.ranksBetween(low, high).flatMap((rank) => rank.requires ?? []);
  }
}
