// What happens at the table becomes one edit of everyone whom it changes, and one event of the log.
import { cached } from "rulewright-runtime/values/catalog.js";
import { keptSheets, keptWith, sheetAfter, stateOf } from "../cast.js";
import { asMapping, same } from "../data.js";
import { book, bundle, isRefusal } from "../rules.js";

/** @import { Acted, Logged, Status } from "rulewright-runtime" */
/** @import { Editor } from "../editor.js" */
/** @import { Character } from "../storage.js" */

/**
 * @typedef {object} Happening
 * @property {string[]} keys of the characters in it
 * @property {Logged[]} lines
 * @property {string} [title] if its first line does not say what it is
 * @property {string} [action] its id
 * @property {string[]} [pair] the keys of who acted and of the target
 * @property {{key: string, turn: number, figure: Exact}[]} [order] if it is a roll for the order of turns
 */

export const ACTIONS = (bundle.actions ?? []).filter(({ inner }) => !inner);
export const SECTIONS = bundle.sections.filter(({ play }) => play);

/** @param {Problem} problem */
export const isError = ({ severity }) => severity === "error";

/** Every kept character as it is now. Changes gather here until they are committed. */
export class Table {
  /** @type {Map<string, Status>} */
  #statuses = new Map();

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.before = keptWith(editor.character);
    this.kept = this.before;
    this.key = editor.character.key;
  }

  get sheets() {
    return keptSheets(this.kept);
  }

  /** For a look at the figures, which a broken link should not bar. */
  get lenient() {
    return { sheets: keptSheets(this.kept, { dropBroken: true }) };
  }

  /** @param {unknown} key */
  find(key) {
    return this.kept.find((it) => it.key === key);
  }

  /** Undefined if it cannot be worked out. @param {string} key @returns {Status | undefined} */
  statusOf(key) {
    try {
      return cached(this.#statuses, key, () => book.status(key, this.lenient));
    } catch (error) {
      if (isRefusal(error)) return undefined;
      throw error;
    }
  }

  /** Those in the log, and the one on show. The latest order of turns comes first. */
  get seated() {
    const { log } = this.editor;
    const order = log.findLast((it) => it.order)?.order ?? [];
    const keys = [...order.map(({ key }) => key), ...log.flatMap((it) => it.keys), this.key];
    return [...new Set(keys)].flatMap((key) => {
      const character = this.find(key);
      return character ? { character, place: order.find((it) => it.key === key) } : [];
    });
  }

  /** @param {string} key @param {Mapping} sheet */
  put(key, sheet) {
    this.#statuses.clear();
    this.kept = this.kept.map((it) => (it.key === key ? { ...it, sheet } : it));
  }

  /** Gives the keys of all who had a part. @param {Pick<Acted, "states" | "sources">} acted */
  takeIn({ states, sources }) {
    for (const [role, key] of Object.entries(sources)) {
      const character = /** @type {Character} */ (this.find(key));
      const sheet = sheetAfter(character, asMapping(states[role]), this.kept);
      if (!same(stateOf(sheet), stateOf(character.sheet))) this.put(key, sheet);
    }
    return Object.values(sources);
  }

  /** False if the player was asked, and declined. @param {Happening} event */
  commit(event) {
    const [own, ...others] = this.before.map((before, at) => ({ before, after: this.kept[at] }));
    const changed = others.filter(({ before, after }) => before !== after);
    return this.editor.edit({ ...own, others: changed, event });
  }

  /** For what the runtime has no line for. @param {string} text @param {string} [opponent] */
  commitSaying(text, opponent) {
    const line = { id: "", who: "", text, value: null, faces: [], details: [], depth: 0 };
    const pair = opponent ? [this.key, opponent] : undefined;
    return this.commit({ keys: pair ?? [this.key], pair, lines: [{ ...line, what: "text" }] });
  }
}
