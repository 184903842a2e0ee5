// The characters of one call, each replayed once however many sheets link to it.

import { message } from "../messages/messages.js";
import { replay } from "../replay/sheets.js";
import { readState } from "../replay/state.js";
import { faultOfInput } from "../values/calls.js";
import { cached } from "../values/catalog.js";
import { Character } from "../values/character.js";
import { InputError } from "../values/errors.js";
import { fold, Index, strip } from "../values/names.js";
import { asMap, isEmpty, isMapping, pairs, quoted } from "../values/raw.js";

/** @import { Field } from "../../bundle.js" */
/** @import { Book } from "../values/book.js" */
/** @import { Journal } from "../replay/journal.js" */

const MOST_CHARACTERS = 200;

/** A path from a folder, without `.`, doubled `/`, or any `..` that can go. @param {string} folder @param {string} name */
function resolved(folder, name) {
  const path = name.startsWith("/") ? name : folder + name;
  const [root] = /** @type {string[]} */ (/^(\/\/(?!\/)|\/|)/.exec(path));
  /** @type {string[]} */
  const parts = [];
  for (const part of path.split("/").filter((it) => it && it !== ".")) {
    if (part === ".." && (root || (parts.length && parts.at(-1) !== ".."))) parts.pop();
    else parts.push(part);
  }
  return root + parts.join("/") || ".";
}

export class Actor {
  /** @type {Map<string, Actor[]>} */
  linked = new Map();

  /**
   * @param {string} role how it was first reached: `actor`, an input, `targets.0` or `actor.crew`
   * @param {string} source the name of its sheet, if it was given by one
   * @param {string} folder its links are relative to this
   * @param {Journal} journal of its history
   */
  constructor(role, source, folder, journal) {
    this.role = role;
    this.source = source;
    this.folder = folder;
    /** The errors of its history. With any, its figures are a best effort. */
    this.history = journal.problems.filter(({ severity }) => severity === "error");
    this.state = readState(journal.progress, ...journal.state);
    this.character = this.state.character;
    this.name = this.character.name || role;
  }

  /** Its state, with that of each linked sheet that stands inside it. @param {Actor[]} around @returns {Record<string, unknown>} */
  written(around = []) {
    const [state, key] = [this.state.written(), this.character.book.stateKey];
    /** @param {unknown} raw @param {Actor} actor */
    const renewed = (raw, actor) => {
      if (!isMapping(raw) || actor === this || around.includes(actor)) return raw;
      const sheet = pairs(raw).filter(([name]) => name.toLowerCase() !== key);
      const inner = actor.written([...around, this]);
      if (!isEmpty(inner)) sheet.push([key, inner]);
      return raw instanceof Map ? new Map(sheet) : Object.fromEntries(sheet);
    };
    for (const [id, actors] of this.linked) {
      const raw = state[id];
      if (Array.isArray(raw)) state[id] = raw.map((it, at) => renewed(it, actors[at]));
      else if (actors.length) state[id] = renewed(raw, actors[0]);
    }
    return state;
  }
}

export class Cast {
  /** By a sheet, or its name. @type {Map<unknown, Actor>} */
  #known = new Map();
  #sheets;
  /** @type {((actor: Actor) => void) | null} */
  onEntry = null;

  /** @param {Book} book @param {unknown} sheets by name */
  constructor(book, sheets) {
    this.book = book;
    this.#sheets = asMap(sheets);
  }

  get actors() {
    return [...this.#known.values()];
  }

  /** Undefined for a blank. @param {Character} character */
  actorOf(character) {
    return this.actors.find((actor) => actor.character === character);
  }

  /** @param {unknown} sheet a mapping, or a name among the sheets */
  actor(sheet, role = "actor", folder = "") {
    const source = typeof sheet === "string" ? resolved(folder, strip(sheet)) : "";
    const known = this.#known.get(source || sheet);
    if (known) return known;
    const found = source ? this.#sheets.get(source) : sheet;
    if (!isMapping(found))
      throw faultOfInput(role, message("verdict.no_sheet", { found: quoted(sheet) }));
    if (this.#known.size === MOST_CHARACTERS)
      throw new InputError(message("verdict.too_many_characters", { most: MOST_CHARACTERS }));
    const home = source ? source.slice(0, source.lastIndexOf("/") + 1) : folder;
    const actor = new Actor(role, source, home, replay(this.book, found));
    this.#known.set(source || sheet, actor);
    actor.character.links = (id) => this.#linked(actor, id);
    this.onEntry?.(actor);
    return actor;
  }

  /** With no sheet, a blank one. @param {unknown} sheet */
  character(sheet) {
    if (sheet === undefined || sheet === null) return Character.blank(this.book);
    const named = typeof sheet === "string" ? this.#sheets.get(resolved("", strip(sheet))) : null;
    if (!isMapping(sheet) && (named ?? null) === null)
      throw new InputError(message("verdict.not_a_sheet"));
    return this.actor(sheet).character;
  }

  /** @param {unknown} raw @param {string} role @param {string} folder */
  #several(raw, role, folder) {
    if (Array.isArray(raw))
      return Array.from(raw, (sheet, at) => this.actor(sheet, `${role}.${at}`, folder));
    return (raw ?? "") === "" ? [] : [this.actor(raw, role, folder)];
  }

  /** @param {Actor} actor @param {string} id */
  #linked(actor, id) {
    const open = () =>
      this.#several(actor.state.links.get(id)?.[0], `${actor.role}.${id}`, actor.folder);
    return cached(actor.linked, id, open).map(({ character }) => character);
  }

  /** The same inputs, with a character in place of each sheet. @param {Field[] | undefined} fields @param {unknown} inputs */
  opened(fields, inputs, prefix = "") {
    if (!isMapping(inputs)) return inputs;
    const [index, opened] = [new Index(fields ?? []), asMap(inputs)];
    for (const [key, raw] of opened) {
      const field = index.byFormerId.get(fold(key)) ?? index.bySpelling.get(fold(key))?.[0];
      if (!field || (field.type.item ?? field.type).base !== "character") continue;
      if (isEmpty(raw) && !isMapping(raw)) continue;
      const found = this.#several(raw, prefix + field.id, "").map(({ character }) => character);
      opened.set(key, field.type.item || found.length !== 1 ? found : found[0]);
    }
    return opened;
  }
}
