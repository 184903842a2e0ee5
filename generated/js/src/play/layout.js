// A character's printed sheet, as data that any format can set. Every figure has its bonuses.

import { joined, message } from "../messages/messages.js";
import { answersOf } from "../replay/binding.js";
import { poolEntries } from "../replay/state.js";
import { describe } from "../replay/vacancy.js";
import { addressOf } from "../values/address.js";
import { labelOf } from "../values/catalog.js";
import { attempt } from "../values/errors.js";
import { atMost, equal, floor, isNumber, max } from "../values/numbers.js";
import { isEmptyCollection, keyOf, show, toJson } from "../values/things.js";
import { problemsOf } from "./actions.js";
import { poolStatus } from "./status.js";

/** @import { Block, Cell, Definition, Section, Shown } from "../../bundle.js" */
/** @import { Layout, LayoutRow } from "../../index.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Actor, Cast } from "./cast.js" */

const MOST_DOTS = 12;
const NO_VALUE = "\u2013";

/** @param {Cast} cast @param {unknown} sheet @returns {Layout} */
export function layout(cast, sheet) {
  const [actor, { rules }] = [cast.actor(sheet), cast.book];
  const blocks = (rules.sheet ?? []).flatMap((block) => {
    const rows = (block.show ?? []).flatMap((shown) => new Rows(actor, block, shown).all());
    const { name = "", wide = false, columns = [] } = block;
    return rows.length ? { name, wide, columns: [...columns], rows } : [];
  });
  return { name: actor.character.name, rulebook: rules.name, problems: problemsOf(cast), blocks };
}

/** @param {any} value */
const isBlank = (value) => keyOf(value) === "" || isEmptyCollection(value);

/** A figure that has no value, or is blank, is a dash. @param {() => unknown} figure */
function said(figure) {
  const value = attempt(figure, () => "");
  return isBlank(value) ? NO_VALUE : show(value);
}

class Rows {
  /** @param {Actor} actor @param {Block} block @param {Shown} shown */
  constructor({ state, character }, block, shown) {
    this.state = state;
    this.character = character;
    this.book = character.book;
    this.block = block;
    this.shown = shown;
  }

  all() {
    const rows = this.state.journal.guard([], () => [...this.#rows()]) ?? [];
    const stated = rows.map((row) => Object.entries(row).filter(([, it]) => !isBlank(it ?? "")));
    return /** @type {LayoutRow[]} */ (
      stated.map((keys) => /** @type {object} */ (Object.fromEntries(keys)))
    );
  }

  /** @returns {Generator<object>} */
  *#rows() {
    const { book, character } = this;
    const { what, id = "", entries } = this.shown;
    if (what === "derived") {
      const value = book.derived.at(id);
      yield { name: value.name, value: said(() => this.#derived(id, value, null)) };
    } else if (what === "budget") {
      const name = message("verdict.sheet_left", { budget: book.budgets.at(id).name });
      yield { name: `${name}`, value: said(() => character.left(id)) };
    } else if (what === "pool") {
      const pool = book.pools.at(id);
      for (const [key, entry] of pool.section ? poolEntries(character, pool) : [[null, null]]) {
        const { name, ...track } = poolStatus(character, pool, key, entry);
        if (track.max !== 0) yield { name, track };
      }
    } else if (entries) {
      for (const thing of character.run(entries))
        if (this.#isShown(thing)) yield this.#entry(thing);
    } else {
      const [section, held] = [book.sections.at(id), character.now.get(id)];
      if (section.form === "ratings") yield* this.#ratings(section);
      else if (section.form === "picks") yield* this.#picks(section);
      else if (held) yield { name: section.name, value: show(held) };
    }
  }

  /** @param {string} name @param {Definition} definition @param {Thing | null} of */
  #derived(name, { body }, of) {
    const found = this.character.run(body, ...(of ? [of] : []));
    return isNumber(found) ? this.character.withBonuses(found, name, of) : found;
  }

  /** @param {Thing} thing */
  #isShown(thing) {
    return !this.shown.where || this.character.run(this.shown.where, thing);
  }

  /** @param {Cell} cell @param {Thing} thing */
  #cell({ value, derived = "" }, thing) {
    if (value) return this.character.run(value, thing);
    return this.#derived(
      derived,
      /** @type {Definition} */ (this.book.kindValues.get(derived)),
      thing,
    );
  }

  /** @param {Thing} thing */
  #entry(thing, name = thing.name) {
    const { lines } = this.block;
    return {
      name,
      cells: this.shown.cells?.map((cell) => said(() => this.#cell(cell, thing))),
      about: lines && this.book.entryOf(thing) && addressOf("entries", thing.kind, thing.id),
      line: lines && thing.custom ? thing.answers.get("text") : null,
    };
  }

  /** One at 0 is left out, unless there are dots to fill or a `where` asks for it. @param {Section} section */
  *#ratings(section) {
    const { character, block } = this;
    for (const [thing, plain] of character.now.get(section.id)) {
      const rating = character.withBonuses(plain, section.id, thing);
      const label = labelOf(section, rating);
      const listed = rating || plain || typeof label === "string" || block.dots || this.shown.where;
      if (!(listed && this.#isShown(thing))) continue;
      const rule = this.book.terms(section, thing).max;
      const most = max(max(rule ? character.run(rule, thing) : 0, rating), 1);
      const dotted =
        block.dots && typeof rating === "number" && rating >= 0 && atMost(most, MOST_DOTS);
      yield {
        ...this.#entry(thing),
        value: show(label),
        plain: equal(plain, rating) ? null : show(labelOf(section, plain)),
        dots: dotted ? [rating, floor(most)] : null,
      };
    }
  }

  /** @param {Section} section */
  *#picks(section) {
    const { book, state } = this;
    for (const { key, thing, dormant } of state.journal.progress.held(section)) {
      if (!this.#isShown(thing)) continue;
      const row = this.#entry(thing, `${describe(book, thing)}`);
      const alone = section.single &&
        !this.block.columns && { name: section.name, value: row.name };
      const [notes, timer] = [
        dormant ? [message("verdict.sheet_dormant")] : [],
        state.timers.get(key),
      ];
      if (timer)
        notes.push(
          message("verdict.sheet_lasts", {
            time: book.times.at(timer.time).name,
            count: timer.left,
          }),
        );
      const answers = answersOf(thing, (id) => id !== "quantity");
      const printed = answers.size ? { [thing.id]: toJson(answers) } : thing.id;
      const pick = thing.custom ? thing.name : printed;
      yield { ...row, ...alone, note: joined("commas", notes), section: section.id, pick };
    }
  }
}
