// The rules that bear on one entry in one section: its own, its kind's and the section's.

import { addressOf } from "./address.js";
import { atMost, exact, less } from "./numbers.js";

/** @import { Entry, Field, Kind, Repeat, Section } from "../../bundle.js" */
/** @import { Num } from "./numbers.js" */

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
    /** Its choices that refer to owned picks. */
    this.references = choices.filter(({ type }) => (type.item ?? type).section);
    this.requires = [shared, own].flatMap((rules) => rules.requires ?? []);
    this.checks = [shared, own, section].flatMap((rules) => rules?.checks ?? []);
    this.grants = [shared, own].flatMap((rules) => rules.grants ?? []);
    this.bonuses = [shared, own].flatMap((rules) => rules.bonuses ?? []);
    this.replaces = [own, shared].flatMap((rules) => rules.replaces ?? []);
    this.ranks = (own.ranks ?? []).map((rank) => ({ ...rank, at: exact(rank.at) }));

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
    return [...this.grants, ...this.ranksBetween(low, high).flatMap((rank) => rank.grants ?? [])];
  }

  /** The ranks above `low`, up to `high`. @param {Num} low @param {Num} high */
  ranksBetween(low, high) {
    return this.ranks.filter((rank) => less(low, rank.at) && atMost(rank.at, high));
  }

  /** @param {Num} low @param {Num} high */
  requiresBetween(low, high) {
    return this.ranksBetween(low, high).flatMap((rank) => rank.requires ?? []);
  }
}
