// What happened in an action, with each figure that led to it.

import { message, word } from "../messages/messages.js";
import { abs, less } from "../values/numbers.js";
import { show, toJson } from "../values/things.js";

/** @import { Logged } from "../../index.js" */
/** @import { Dice } from "../dice/sources.js" */
/** @import { Words } from "../messages/messages.js" */
/** @import { Applied, Total, Trimmed } from "../values/bonuses.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Num } from "../values/numbers.js" */
/** @import { Thing } from "../values/things.js" */
/** @import { Actor } from "./cast.js" */

export class Log {
  /** @type {Logged[]} */
  lines = [];
  depth = 0;
  #book;
  #dice;
  #thrown = 0;
  #explained = new Set();

  /** @param {Book} book @param {Dice} dice */
  constructor(book, dice) {
    this.#book = book;
    this.#dice = dice;
  }

  /** @param {Actor} actor */
  listen(actor) {
    actor.character.note = (...figure) => this.#noted(actor, ...figure);
  }

  /**
   * @param {Logged["what"]} what @param {string} id @param {Actor} actor @param {Words} words
   * @param {unknown} value @param {Words[]} details
   */
  add(what, id, actor, words, value = null, details = []) {
    const faces = this.#dice.facesAfter(this.#thrown);
    this.#thrown += faces.length;
    this.lines.push({
      what,
      id,
      who: actor.role,
      text: `${words}`,
      value: toJson(value),
      faces,
      details: details.map(String),
      depth: this.depth,
    });
  }

  /** @param {string} id @param {Actor} actor @param {Words} name @param {unknown} value @param {Words[]} details */
  figure(id, actor, name, value, details = []) {
    const words = message("verdict.log_figure", { who: actor.name, name, value: show(value) });
    this.add("figure", id, actor, words, value, details);
  }

  /** @param {Actor} actor @param {string} to @param {Thing | null} entry @param {Num} plain @param {Total} total */
  #noted(actor, to, entry, plain, { value, trace }) {
    const book = this.#book;
    /** @type {Words} */
    let name;
    if (to.startsWith("rolls.")) {
      const [, roll, step] = to.split(".");
      name = step ? word(step).replaceAll("_", " ") : book.rolls.at(roll).name;
    } else {
      const key = JSON.stringify([actor.role, to, entry?.key, `${value}`]);
      if (this.#explained.has(key)) return;
      this.#explained.add(key);
      const ofKind = book.kindValues.get(to);
      name = entry?.key ? entry.name : book.callables.at(to).name;
      if (ofKind) name = message("verdict.answered", { name: ofKind.name, answers: [name] });
    }
    const first = trace.length ? [message("verdict.log_plain", { value: plain })] : [];
    this.figure(to, actor, name, value, [...first, ...trace.map((step) => this.#step(step))]);
  }

  /** @param {Applied | Trimmed} step */
  #step(step) {
    if ("why" in step) {
      const type = this.#book.bonusTypes.byId.get(step.type ?? "")?.name ?? "";
      return message("verdict.log_trim", { ...step, type });
    }
    const { bonus, source, amount, counts, value } = step;
    /** @type {string} */
    let op = counts ? (bonus.operation ?? "add") : "outdone";
    if (op === "add" && less(amount, 0)) op = "subtract";
    const size = op === "subtract" ? abs(amount) : amount;
    return message("verdict.log_bonus", { op, source: source.name, size, value });
  }
}
